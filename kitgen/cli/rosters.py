"""`kitgen roster` and `kitgen combine`."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from kitgen import api
from kitgen.api.options import PublishOptions
from kitgen.api.rosters import SaveOptions
from kitgen.cli.building import Out, show_built
from kitgen.cli.console import AsJson, KitFolder, progress_bar, say, say_json, say_table
from kitgen.cli.flags import with_flags
from kitgen.game.errors import InputError, suggest
from kitgen.game.line import FIGURES, GRADES
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Player, Rotation, Team
from kitgen.stats.inputs import ReadOptions

TeamName = Annotated[str, typer.Argument(metavar="TEAM", show_default=False)]
PlayerName = Annotated[str, typer.Argument(metavar="PLAYER", show_default=False)]
Number = Annotated[str | None, typer.Option(metavar="N", help="The number on the shirt.")]
Repeated = list[str] | None

commands = typer.Typer(
    help="Ask what if: sit a player, make a trade, or plan a team anew. Every change can be undone.",
    no_args_is_help=True,
)


@commands.command()
def show(kit: KitFolder, team: TeamName, as_json: AsJson = False) -> None:
    """List a team's players, and the changes made to the kit."""
    from kitgen.model.worth import worth

    loaded, changes = api.load_kit(kit), api.changes_made(kit)
    own = loaded.team(team)
    time, touches = own.plan.time_on_floor(), own.plan.touches()
    rows = [
        {
            "name": each.name,
            "position": each.position,
            "status": _status(own, each),
            "number": each.number,
            "minutes": time[each.name] * loaded.rules.minutes / STRETCHES,
            "touches": touches[each.name],
            "worth": worth(loaded, each),
        }
        for each in sorted(own.everyone, key=lambda each: (-time[each.name], -touches[each.name]))
    ]
    if as_json:
        return say_json({"team": own.name, "rotation": own.rotation, "players": rows, "changes": changes})
    say(f"{own.title}. {own.plan_note}.\n")
    cells = [[f"{cell:g}" if isinstance(cell, float) else cell for cell in row.values()] for row in rows]
    say_table(("Player", "Pos", "", "No", "Minutes", "Touches", "Worth"), cells, left=3)
    if changes:
        say("\nChanges to the kit, oldest first:" + "".join(f"\n- {each}" for each in changes))
    return None


def _status(team: Team, player: Player) -> str:
    if player in team.sitting:
        return "sitting out"
    if player.minutes is not None:
        return "minutes set"
    return (
        f"left for {player.left_for}"
        if team.has_left(player) and not team.plan.stretches_of(player.name)
        else ""
    )


@commands.command()
@with_flags
def sit(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Take a player out of the games, as if injured."""
    _show_change(api.sit(kit, team, player, **vars(saving)), as_json)


@commands.command()
@with_flags
def back(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Bring back a player who is sitting out, or who left in mid-season."""
    _show_change(api.bring_back(kit, team, player, **vars(saving)), as_json)


@commands.command()
@with_flags
def trade(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    other_team: TeamName,
    other_player: PlayerName,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Swap two teams' players."""
    _show_change(api.trade(kit, team, player, other_team, other_player, **vars(saving)), as_json)


@commands.command()
@with_flags
def move(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    to_team: Annotated[str, typer.Argument(metavar="NEW-TEAM", show_default=False)],
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Send a player to another team, for nothing."""
    _show_change(api.move(kit, team, player, to_team, **vars(saving)), as_json)


@commands.command()
@with_flags
def add(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    *,
    position: Annotated[str, typer.Option(metavar="POS", help="PG, SG, SF, PF, C, G or F.")] = "",
    number: Number = None,
    grade: Annotated[
        Repeated, typer.Option(metavar="NAME=N", help=f"From 1 to 10: {', '.join(GRADES)}. May be repeated.")
    ] = None,
    stat: Annotated[
        Repeated, typer.Option(metavar="NAME=N", help="A season total, such as points=410. May be repeated.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="A players file with this player's row.")
    ] = None,
    reading: ReadOptions,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Make a card for a new player, from grades or statistics."""
    grades = api.Grades(**_figures("grade", grade, GRADES)) if grade else None
    line = api.Line(**_figures("stat", stat, FIGURES)) if stat else None
    added = api.add_player(
        kit,
        team,
        player,
        position=position,
        number=number or "",
        grades=grades,
        line=line,
        file=file,
        **vars(reading) | vars(saving),
    )
    _show_change(added, as_json)


@commands.command()
@with_flags
def remove(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Take a player out of the kit."""
    _show_change(api.remove_player(kit, team, player, **vars(saving)), as_json)


@commands.command("player")
@with_flags
def set_player(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    *,
    name: Annotated[str | None, typer.Option(help="A new name.")] = None,
    number: Number = None,
    minutes: Annotated[str | None, typer.Option(metavar="N|usual", help="Minutes a game.")] = None,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Set a player's name, number or share of the game."""
    try:
        share: float | Literal["usual"] | None = (
            "usual" if minutes == "usual" else None if minutes is None else float(minutes)
        )
    except ValueError as error:
        raise InputError(f'--minutes is "{minutes}". Give minutes a game, such as 30, or "usual".') from error
    _show_change(
        api.set_player(kit, team, player, name=name, number=number, minutes=share, **vars(saving)),
        as_json,
    )


@commands.command("team")
@with_flags
def set_team(
    kit: KitFolder,
    team: TeamName,
    *,
    name: Annotated[str | None, typer.Option(help="The name to print.")] = None,
    color: Annotated[
        Repeated, typer.Option(help='Such as navy or "#ffd700". Repeat it for a second.')
    ] = None,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Set a team's name or colors."""
    _show_change(api.set_team(kit, team, name=name, colors=color or (), **vars(saving)), as_json)


@commands.command()
@with_flags
def plan(
    kit: KitFolder,
    team: TeamName,
    *,
    full_strength: Annotated[
        bool,
        typer.Option(
            "--full-strength/--season-average", help="As it was when healthy, or over its whole season."
        ),
    ] = True,
    playoff: Annotated[bool, typer.Option("--playoff", help="A short rotation, of at most eight.")] = False,
    saving: SaveOptions,
    as_json: AsJson = False,
) -> None:
    """Write a team's game plan anew."""
    rotation: Rotation = "playoff" if playoff else "full-strength" if full_strength else "season"
    _show_change(api.plan_team(kit, team, rotation, **vars(saving)), as_json)


@commands.command()
@with_flags
def undo(kit: KitFolder, saving: SaveOptions, as_json: AsJson = False) -> None:
    """Take back the last change."""
    _show_change(api.undo_change(kit, **vars(saving)), as_json)


def combine(
    teams: Annotated[
        list[str], typer.Argument(metavar="KIT TEAM KIT TEAM ...", help="Each team, after its kit's folder.")
    ],
    out: Out,
    publishing: PublishOptions,
    as_json: AsJson = False,
) -> None:
    """Put teams from several kits into one. The first kit's rules hold."""
    if len(teams) % 2:
        raise InputError(
            'Name a kit before each team, as in: output/1996 CHI output/2019 "Golden State Warriors"'
        )
    pairs = list(zip(teams[::2], teams[1::2], strict=True))
    with progress_bar() as progress:
        built = api.combine(pairs, out, progress=progress, **vars(publishing))
    names = [team.name for team in built.kit.teams]
    if not as_json:
        say(f"Teams: {', '.join(names)}\n")
    show_built(built, as_json, names=names)


def _figures(flag: str, pairs: Iterable[str], known: Sequence[str]) -> dict[str, float]:
    figures = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        if (name := name.lower().replace("-", "_").replace(" ", "_")) not in known:
            raise InputError(f'--{flag} knows no "{name}". {suggest(name, known, len(known))}')
        try:
            figures[name] = float(value)
        except ValueError as error:
            raise InputError(f'--{flag} "{pair}" needs a number, as in --{flag} {name}=7.') from error
    return figures


def _show_change(change: "api.RosterChange", as_json: bool) -> None:
    if as_json:
        about = {"summary": change.summary, "kit": change.folder, "team_sheets": change.team_sheets}
        found = {name: list(map(asdict, getattr(change, name))) for name in ("effects", "cards", "minutes")}
        return say_json(about | found | {"notes": change.notes})
    say("\n".join(change.sentences))
    if change.teams:
        printed = [team.name for team in change.kit.printed_teams]
        wanted = [] if set(change.teams) <= set(printed) else dict.fromkeys([*printed, *change.teams])
        command = [
            "kitgen",
            "print",
            str(change.folder),
            *(part for name in wanted for part in ("--team", name)),
        ]
        say(f"For the new pages: {shlex.join(command)}")
    return None
