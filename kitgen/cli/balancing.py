"""`kitgen handicap`, `kitgen balance`, `kitgen compare` and `kitgen grades`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.api.options import PublishOptions
from kitgen.cli.building import Out, show_built
from kitgen.cli.console import AsJson, Force, KitFolder, Paper, Seed, progress_bar, say, say_json, warn
from kitgen.cli.play.commands import AwayKit
from kitgen.game.errors import InputError
from kitgen.stats.inputs import ReadOptions

PROOF_GAMES = 20_000


def handicap(
    kit: KitFolder,
    team: str,
    opponent: str,
    away_kit: AwayKit = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Give the head start that evens a pairing on a neutral court, and try it."""
    from kitgen.sim.compiled import affordable

    game = api.meeting(kit, team, opponent, away_kit=away_kit, handicap=True)
    proof = api.simulate(game, affordable(PROOF_GAMES), seed=seed + 2)
    points = max(proof.start)
    given = proof.start.index(points)
    if as_json:
        say_json(
            {
                "handicap": points,
                "given_to": proof.teams[given],
                "home_wins": proof.home_wins,
                "runs": proof.runs,
                "eras": proof.eras and asdict(proof.eras),
            }
        )
        return
    tie = " The half point wins a tie." if points % 1 else ""
    say(
        f"Give {proof.teams[given]} a head start of {points:g}.{tie}"
        if points
        else "They are even as they stand."
    )
    say(f"{proof.teams[0]} then won {proof.home_wins:.1%} of {proof.runs:,} fresh games on a neutral court.")
    if proof.eras:
        say(str(proof.eras))


def balance(
    pool: Annotated[str, typer.Argument(help="A kit's folder, a file of statistics or grades, or a season.")],
    out: Out,
    *,
    teams: Annotated[
        int | None, typer.Option(min=2, help="How many teams to deal: 2, or one a name.")
    ] = None,
    name: Annotated[list[str] | None, typer.Option(help="A new team's name. Give one for each team.")] = None,
    team: Annotated[list[str] | None, typer.Option(help="Pool this team's players. May be repeated.")] = None,
    player: Annotated[list[str] | None, typer.Option(help="Pool this player. May be repeated.")] = None,
    rules: Annotated[str | None, typer.Option(help="For a file: as for `kitgen build`.")] = None,
    reading: ReadOptions,
    publishing: PublishOptions,
    as_json: AsJson = False,
) -> None:
    """Deal a pool of players into even teams, and write their kit."""
    if name and teams and len(name) != teams:
        raise InputError(
            f"--teams is {teams}, but --name is given {len(name)} times. Name every team, or none."
        )
    with progress_bar() as progress:
        built = api.balance(
            pool,
            out,
            teams=name or teams or 2,
            from_teams=team or (),
            players=player or (),
            rules=rules,
            progress=progress,
            **vars(reading) | vars(publishing),
        )
    rosters = {each.name: [who.name for who in each.players] for each in built.kit.teams}
    if not as_json:
        for title, names in rosters.items():
            say(f"{title}: {', '.join(names)}\n")
    show_built(built, as_json, rosters=rosters)


def compare(
    old: Annotated[Path, typer.Argument(help="The kit that is already printed.")],
    new: Annotated[Path, typer.Argument(help="The kit as it is now.")],
    out: Annotated[
        Path | None, typer.Option("-o", "--out", metavar="DIR", help="Print just the changed cards here.")
    ] = None,
    layout: Annotated[str, typer.Option(metavar="L", help="As for `kitgen print`.")] = "home",
    theme: Annotated[str | None, typer.Option(help="As for `kitgen print`.")] = None,
    paper: Paper = None,
    force: Force = False,
    as_json: AsJson = False,
    seed: Seed = 0,
) -> None:
    """See what differs between two kits and what it does to the teams, and reprint the changed cards."""
    found = api.compare(old, new, seed=seed)
    paths: list[Path] = []
    if out and found.to_reprint:
        printed = api.print_kit(
            new, out, players=found.to_reprint, layout=layout, theme=theme, paper=paper, force=force
        )
        warn(printed.notes)
        paths = printed.paths
    if as_json:
        say_json(asdict(found) | {"files": paths})
        return
    _show_comparison(found)
    if paths:
        say(
            f"Print {paths[0]} at 100% (actual size)."
            if len(paths) == 1
            else f"Wrote {len(paths)} files in {out}."
        )
    elif found.to_reprint:
        say("To print just those cards, add -o and a folder.")


def _show_comparison(found: "api.Comparison") -> None:
    for card in found.cards:
        say(f"{card.name} ({card.team}): {', '.join(card.details) or card.change}")
    for detail in found.team_details:
        say(detail)
    if found.rules:
        say(f"Rules: {', '.join(found.rules)}")
    if found.teams:
        say("On a neutral court:")
        say("".join(f"  {effect}\n" for effect in found.teams))
    say(f"Cards to reprint: {len(found.to_reprint)}." if found.cards else "No card has changed.")
    if found.team_sheets:
        say(f"Team sheets to reprint, with `kitgen print`: {', '.join(found.team_sheets)}.")
    if found.basic_game_changed:
        say("The basic game's two pages have changed too.")
    if found.rules_changed:
        say("The rules differ, so reprint the rule book and the score sheets.")


def grades(
    kit: KitFolder,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="FILE", help="The sheet to write.")] = Path(
        "grades.csv"
    ),
    force: Force = False,
) -> None:
    """Export a kit's ratings as grades from 1 to 10. Edit them, and build again."""
    say(f"Wrote {api.export_grades(kit, out, force=force)}. Edit it, then give it to `kitgen build`.")
