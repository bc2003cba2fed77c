"""`kitgen demo` and `kitgen build`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.api.options import FitOptions, PublishOptions
from kitgen.cli.checking import finish, show_findings
from kitgen.cli.console import AsJson, progress_bar, say, say_json, warn
from kitgen.cli.reading import PlayersFiles
from kitgen.render.order import BASIC_GAME, TEAM_PAGES, WHOLE_KIT
from kitgen.stats.inputs import ReadOptions

MOST_WARNINGS = 2
Out = Annotated[Path, typer.Option("-o", "--out", metavar="KIT", help="The folder to write.")]


def demo(publishing: PublishOptions, out: Out = Path("output/demo"), as_json: AsJson = False) -> None:
    """Build a kit of the bundled, fictional league."""
    with progress_bar() as progress:
        built = api.demo(out, progress=progress, **vars(publishing))
    show_built(built, as_json)


def build(
    players: PlayersFiles,
    *,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="KIT", help="The folder to write. Else one under output/."),
    ] = None,
    fitting: FitOptions,
    publishing: PublishOptions,
    reading: ReadOptions,
    as_json: AsJson = False,
) -> None:
    """Build a kit from a file of statistics, or a season such as wnba:2024."""
    options = vars(fitting) | vars(reading) | vars(publishing)
    with progress_bar() as progress:
        built = api.build(players, out, processes=os.cpu_count() or 1, progress=progress, **options)
    show_built(built, as_json)


def show_built(built: "api.Built", as_json: bool, **more: object) -> None:
    """Say what was read, the doubts that need the user, one verdict, and what to print now."""
    from kitgen.api.checking import report_json

    if built.summary and not as_json:
        say(built.summary)
    warn(built.notes)
    if as_json:
        about = {"kit": built.folder, "rules": built.kit.rules.name, "files": built.paths}
        say_json(report_json(built.report) | about | {"summary": built.summary, "notes": built.notes} | more)
    else:
        show_findings(built.report, built.report.found("warning"), MOST_WARNINGS, built.folder)
        say(_next_step(built))
    finish(built.report)


def _next_step(built: "api.Built") -> str:
    if not built.report.passed:
        return f"The kit is in {built.folder}. Mend it, and run: kitgen check {built.folder}"
    if built.folder / BASIC_GAME.file not in built.paths:
        return f"The kit is in {built.folder}. For its pages, run: kitgen print {built.folder}"
    return (
        f"To play now, print the two pages of {built.folder / BASIC_GAME.file} at actual size.\n"
        f"Beside it, {TEAM_PAGES.file} has a page for every team, and {WHOLE_KIT.file} the full game."
    )
