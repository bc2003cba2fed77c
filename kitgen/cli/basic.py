"""`kitgen basic`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import CHECK_FAILED, AsJson, Force, KitFolder, Paper, say, say_json, warn
from kitgen.cli.printing import Logos, Photos, Templates, Theme

if TYPE_CHECKING:
    from kitgen.game.basic import BasicTeam


def basic(
    kit: KitFolder,
    home: Annotated[str, typer.Argument(metavar="HOME", help="The home team.")],
    away: Annotated[str, typer.Argument(metavar="AWAY", help="The visitors. Name a team twice to split it.")],
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="Where to write, if not the kit's folder."),
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Also write basic-game.html, to play on a phone.")
    ] = False,
    short: Annotated[
        bool, typer.Option("--short", help="The last quarter, from the expected score.")
    ] = False,
    neutral: Annotated[bool, typer.Option("--neutral", help="No home advantage.")] = False,
    handicap: Annotated[bool, typer.Option("--handicap", help="Give both teams an even chance.")] = False,
    kids: Annotated[
        bool, typer.Option("--kids", help="A short, even game in which every child plays.")
    ] = False,
    away_kit: Annotated[Path | None, typer.Option(metavar="KIT", help="The visitors' kit.")] = None,
    paper: Paper = None,
    theme: Theme = None,
    templates: Templates = None,
    logos: Logos = None,
    photos: Photos = None,
    seed: Annotated[int, typer.Option(min=0, help="For the check. The pages are always the same.")] = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print the basic game for two teams: one page for each coach."""
    from kitgen.sim.compiled import engine_notes

    printed = api.print_basic(
        kit,
        home,
        away,
        out,
        away_kit=away_kit,
        neutral=neutral,
        handicap=handicap,
        short=short,
        kids=kids,
        web=web,
        seed=seed,
        force=force,
        paper=paper,
        theme=theme,
        templates=templates,
        logos=logos,
        photos=photos,
    )
    check = printed.check
    notes = [*printed.notes, *map(str, check.findings), *engine_notes()]
    warn(notes)
    if as_json:
        teams = [_team_json(team) for team in printed.game.teams]
        say_json(
            asdict(check) | {"passed": check.passed, "teams": teams, "files": printed.paths, "notes": notes}
        )
    elif check.passed:
        say(f"{check} {check.teams[0]} wins {check.home_wins:.0%} of the time.")
        say(f"Print {printed.paths[0]} at 100% (actual size), and give each coach a page.")
        if web:
            say(f"Or open {printed.paths[1]} in any browser.")
    if not check.passed:
        raise typer.Exit(CHECK_FAILED)


def _team_json(team: "BasicTeam") -> dict[str, object]:
    return {
        "name": team.name,
        "start": team.start,
        "crunch": [team.players[at].name for at in team.crunch],
        "players": [
            {
                "name": row.name,
                "chart": vars(row.chart),
                "boxes": row.boxes,
                "blocks": row.blocks,
                "rebounds": row.rebounds,
            }
            for row in team.players
        ],
    }
