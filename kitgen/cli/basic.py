"""`kitgen basic`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import CHECK_FAILED, AsJson, Force, KitFolder, say, say_json, warn
from kitgen.game.basic import TeamPage
from kitgen.game.deck import code
from kitgen.game.errors import InputError
from kitgen.game.meeting import Terms
from kitgen.game.words import listed
from kitgen.render.order import LookOptions

if TYPE_CHECKING:
    from kitgen.api.basic import PrintedBasic


def basic(
    kit: KitFolder,
    terms: Terms,
    look: LookOptions,
    home: Annotated[str | None, typer.Argument(metavar="[HOME]", help="The home team.")] = None,
    away: Annotated[
        str | None, typer.Argument(metavar="[AWAY]", help="The visitors. Name a team twice to split it.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="Where to write, if not the kit's folder."),
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Also write basic-game.html, to play on a phone.")
    ] = False,
    away_kit: Annotated[Path | None, typer.Option(metavar="KIT", help="The visitors' kit.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the check. The pages are always the same.")] = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print the basic game: a page for every team, or the two pages of one pairing."""
    if home and away:
        options = asdict(terms) | asdict(look)
        pairing = api.print_basic(
            kit, home, away, out, away_kit=away_kit, web=web, seed=seed, force=force, **options
        )
        _tell_pairing(pairing, as_json)
        return
    if home:
        raise InputError(f'Name the visitors after "{home}", or name no team to print every team\'s page.')
    of_a_pairing = asdict(terms) | {"kids": False, "web": web, "away-kit": away_kit}
    if given := [f"--{name}" for name, value in of_a_pairing.items() if value]:
        raise InputError(f"Name the home team and the visitors, or leave out {listed(given)}.")
    printed = api.print_team_pages(kit, out, kids=terms.kids, force=force, **asdict(look))
    warn(printed.notes)
    if as_json:
        teams = [_page_json(page, page.rebounds) for page in printed.pages]
        say_json({"teams": teams, "files": printed.paths, "notes": printed.notes})
    else:
        say(f"{printed.paths[0]} has a page for each of {len(printed.pages)} teams.")
        say("Any two make a game. Print them at 100% (actual size), and give each coach a page.")


def _tell_pairing(printed: "PrintedBasic", as_json: bool) -> None:
    from kitgen.sim.compiled import engine_notes

    check, game = printed.check, printed.game
    notes = [*printed.notes, *map(str, check.findings), *engine_notes()]
    warn(notes)
    if as_json:
        teams = [
            _page_json(page, game.rebounds(side), game.quarters[0])
            | {"start": game.handicap(side), "starts": game.starts(side)[::-1]}
            for side, page in enumerate(game.teams)
        ]
        found = {"passed": check.passed, "teams": teams, "eras": printed.eras and asdict(printed.eras)}
        say_json(asdict(check) | found | {"files": printed.paths, "notes": notes})
    elif check.passed:
        say(f"{check} {check.teams[0]} wins {check.home_wins:.0%} of the time.")
        for side, page in enumerate(game.teams):
            if game.handicap(side):
                say(f"{page.title} has a head start of {game.handicap(side):g}.")
        if printed.eras:
            say(str(printed.eras))
        pages, *others = printed.paths
        say(f"Print {pages} at 100% (actual size), and give each coach a page.")
        for path in others:
            is_web = path.suffix == ".html"
            say(f"Or open {path} in any browser." if is_web else f"For a series, print {path} too.")
    if not check.passed:
        raise typer.Exit(CHECK_FAILED)


def _page_json(page: TeamPage, rebounds: Sequence[int], first_quarter: int = 0) -> dict[str, object]:
    """Give a page's numbers, with the Rebounds that are in play, and nothing before the first quarter."""

    def played(counts: Sequence[int]) -> list[int]:
        return [count if period >= first_quarter else 0 for period, count in enumerate(counts)]

    return {
        "name": page.name,
        "rating": page.rating,
        "takes_out": [code(card) for card in page.takes_out],
        "circles": {"blocks": played(page.blocks), "rebounds": played(rebounds)},
        "home_rebounds": page.home_rebounds,
        "strip": page.strip[::-1],
        "home_strip": page.home_strip[::-1],
        "allows": page.allows,
        "crunch": [page.players[at].name for at in page.crunch],
        "players": [
            {
                "name": row.name,
                "chart": vars(row.chart),
                "boxes": played(row.boxes),
                "blocks": row.blocks,
                "rebounds": row.rebounds,
            }
            for row in page.players
        ],
    }
