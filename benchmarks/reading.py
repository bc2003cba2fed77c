"""How reading a players file grows with its rows, beside pandas.read_csv on the same file.

Run: python benchmarks/reading.py
"""

import csv
import io
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

import pandas as pd

from kitgen.game.errors import InputError
from kitgen.stats.files.sheets import Upload
from kitgen.stats.inputs import LIMITS
from kitgen.stats.players.reader import read_players
from kitgen.store.bundled import DATA

SIZES = (12_500, 25_000, 50_000)
HEADER, *DEMO = csv.reader((DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines())
GAMES, MINUTES = HEADER.index("G"), HEADER.index("MP")


def league(rows: int, averages: bool) -> bytes:
    """The demo league over and over, under new team names."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for count, (name, team, *rest) in enumerate(islice(cycle(DEMO), rows)):
        row = [name, f"{team} {count // len(DEMO)}", *rest]
        if averages:
            row[MINUTES:] = [f"{int(cell) / int(row[GAMES]):.1f}" for cell in row[MINUTES:]]
        writer.writerow(row)
    return text.getvalue().encode()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(InputError):
        work()
    return time.process_time() - start


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    read_players([DATA / "demo" / "players.csv"])
    print("basis        rows  CPU s  µs a row  read_csv s  peak MB")
    for basis in ("totals", "per-game"):
        for rows in SIZES:
            content = league(rows, averages=basis == "per-game")
            read = partial(read_players, [Upload("league.csv", content)])
            assert rows > SIZES[0] or len(read().entries) == rows
            ours, plain = seconds(read), seconds(partial(pd.read_csv, io.BytesIO(content)))
            memory = f"{megabytes(read):.0f}" if basis == "totals" else ""
            print(f"{basis:8} {rows:8,} {ours:6.2f} {ours / rows * 1e6:9.0f} {plain:11.2f} {memory:>8}")
    too_long = Upload("league.csv", league(LIMITS["rows"] + 1, averages=False))
    print(f"Refusing {LIMITS['rows'] + 1:,} rows: {seconds(partial(read_players, [too_long])):.2f} s")


if __name__ == "__main__":
    main()
