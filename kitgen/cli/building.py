"""`kitgen demo` and `kitgen build`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.checking import finish, show_report
from kitgen.cli.console import AsJson, Force, Paper, Seed, progress_bar, say, say_json, warn
from kitgen.cli.reading import Basis, ColumnMap, Encoding, PlayersFiles, Season, Strict, parse_map

Out = Annotated[Path, typer.Option("-o", "--out", metavar="KIT", help="The folder to write.")]
NoPdf = Annotated[bool, typer.Option("--no-pdf", help="Write kit.json only.")]
RulesName = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="R",
        help="ncaa-men, ncaa-women, nba, wnba, fiba, high-school, youth, or a rules file. Else inferred.",
    ),
]


def demo(
    out: Out = Path("output/demo"),
    paper: Paper = None,
    no_pdf: NoPdf = False,
    seed: Seed = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Build and check a kit from the bundled, fictional league."""
    with progress_bar() as progress:
        built = api.demo(out, paper=paper, pdf=not no_pdf, seed=seed, force=force, progress=progress)
    show_built(built, as_json)


def build(
    players: PlayersFiles,
    out: Out,
    rules: RulesName = None,
    games: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="The season's results. May be repeated.")
    ] = None,
    teams: Annotated[
        str | None, typer.Option(metavar="FILE", help="Full names, colors, points allowed.")
    ] = None,
    team: Annotated[
        list[str] | None, typer.Option(metavar="T", help="Print only this team. May be repeated.")
    ] = None,
    title: Annotated[str | None, typer.Option(help='Printed on the pages, such as "NBA 2019".')] = None,
    paper: Paper = None,
    no_pdf: NoPdf = False,
    season: Season = None,
    column_map: ColumnMap = None,
    basis: Basis = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
    full_strength: Annotated[
        bool,
        typer.Option("--full-strength", help="Plan each team as it was when healthy, for a head-to-head."),
    ] = False,
    strict: Strict = False,
) -> None:
    """Turn a season's statistics into a checked, printable kit."""
    with progress_bar() as progress:
        built = api.build(
            players,
            out,
            rules=rules,
            games=games,
            teams=teams,
            printed=team or (),
            title=title,
            paper=paper,
            pdf=not no_pdf,
            season=season,
            columns=parse_map(column_map),
            basis=basis,
            encoding=encoding,
            strict=strict,
            full_strength=full_strength,
            processes=os.cpu_count() or 1,
            seed=seed,
            force=force,
            progress=progress,
        )
    show_built(built, as_json)


def show_built(built: "api.Built", as_json: bool, **more: object) -> None:
    from kitgen.api.checking import report_json
    from kitgen.store.kit_file import BASIC_FILE

    warn(built.notes)
    if as_json:
        about = {
            "kit": built.folder,
            "rules": built.kit.rules.name,
            "files": built.paths,
            "notes": built.notes,
        }
        say_json(report_json(built.report) | about | more)
    else:
        show_report(built.report, built.kit.printed)
        pages, bound = built.folder / BASIC_FILE, built.folder / "kit.pdf"
        say(f"\nWrote {', '.join(path.name for path in built.paths)} in {built.folder}.")
        if built.report.passed:
            say(
                f"The full game, with its cards and rules, is in {bound}.\n"
                f"To play now, print the two pages of {pages} at 100% (actual size)."
                if pages in built.paths
                else f"For pages: kitgen print {built.folder}"
            )
    finish(built.report)
