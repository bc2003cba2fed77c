"""What every command shares: output, progress, and the exit status for bad input."""

import json
import re
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kitgen.game.progress import Progress

CHECK_FAILED = 1
BAD_INPUT = 2
WIDEST_TABLE = 1000  # characters, so that a narrow terminal never cuts a name or a figure
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # all but tab and newline

KitFolder = Annotated[Path, typer.Argument(metavar="KIT", help="A kit's folder.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Force = Annotated[bool, typer.Option("--force", help="Replace edited files and files that are not kitgen's.")]
Paper = Annotated[str | None, typer.Option(metavar="letter|a4", help="Paper size.", show_default=False)]


def harmless(text: object) -> str:
    """Names come from people's files, and a terminal would obey the control characters in them."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def say(text: str = "") -> None:
    typer.echo(harmless(text))


def say_aside(text: str, end: str = "\n") -> None:
    """To standard error, so that it never mixes with JSON."""
    typer.echo(harmless(text) + end, err=True, nl=False)


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        say_aside(f"Note: {note}")


def say_json(value: object) -> None:
    typer.echo(json.dumps(value, default=str, allow_nan=False))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Columns of plain text. The first `left` of them are set flush left, and the rest flush right."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(justify="left" if at < left else "right") for at in range(len(header))]
    table = Table.grid(*columns, padding=(0, 2))
    for row in (header, *rows):
        table.add_row(*(Text(harmless(cell)) for cell in row))
    for line in Console(width=WIDEST_TABLE).render_lines(table, pad=False):
        say("".join(part.text for part in line).rstrip())


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere a line for each task. Both go to standard error."""
    if not sys.stderr.isatty():
        yield _announcer()
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        line = bar.add_task("", total=None)
        yield lambda task, done, total: bar.update(
            line, description=harmless(task), completed=done, total=total
        )


def _announcer() -> Progress:
    announced = set()

    def announce(task: str, done: int, total: int) -> None:
        if task not in announced:
            announced.add(task)
            say_aside(f"{task} ...")

    return announce


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)
