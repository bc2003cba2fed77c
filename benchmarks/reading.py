"""How reading and building grow with a season's game rows, beside pandas.read_csv on the same file.

Each figure is of a process of its own, from its start to its end. Run: python -m benchmarks.reading
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.stats.publisher import SHARES, invented_season

SIZES = (20_000, 200_000)  # rows
GAMES_A_TEAM = 70
UNUSED_COLUMNS = 27  # so that a row is as wide and as long as one of SportsDataverse's


def write_season(rows: int, path: Path) -> None:
    games = rows // (2 * len(SHARES))
    teams = [f"Town{number} Owls" for number in range(round(2 * games / GAMES_A_TEAM))]
    header, *lines = invented_season(2024, teams, games)[0].decode().splitlines()
    with path.open("w", encoding="utf-8") as file:
        print(header, *(f"extra_{place}" for place in range(UNUSED_COLUMNS)), sep=",", file=file)
        for number, line in enumerate(lines):
            print(
                line,
                *(f"link/{place}/{number % 500:06}" for place in range(UNUSED_COLUMNS)),
                sep=",",
                file=file,
            )


def cost(*arguments: object) -> tuple[float, float]:
    """Run Python with these arguments, and return its CPU seconds and its peak megabytes."""
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    print("   rows  file MB  what        CPU s  peak MB")
    with tempfile.TemporaryDirectory() as folder:
        for rows in SIZES:
            file, kit = Path(folder, f"{rows}.csv"), Path(folder, f"kit-{rows}")
            write_season(rows, file)
            work = {
                "read_csv": ("-c", "import pandas, sys; pandas.read_csv(sys.argv[1])", file),
                "inspect": ("-m", "kitgen", "inspect", file),
                "build": ("-m", "kitgen", "build", file, "--rules", "ncaa-men", "--team", "Town1", "-o", kit),
            }
            for name, arguments in work.items():
                seconds, megabytes = cost(*arguments)
                print(
                    f"{rows:7,} {file.stat().st_size / 1e6:8.0f}  {name:9} {seconds:7.1f} {megabytes:8.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
