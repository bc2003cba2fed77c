"""The commands that ask what if: `kitgen roster`, `combine`, `balance` and `grades`."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Literal

import typer

from kitgen import api
from kitgen.api.options import PublishOptions, SaveOptions
from kitgen.cli.building import Out, show_built
from kitgen.cli.console import AsJson, Force, KitFolder, progress_bar, say, say_json, say_table
from kitgen.cli.flags import with_flags
from kitgen.game.errors import InputError, suggest
from kitgen.game.line import FIGURES, GRADES
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Player, Rotation, Team
from kitgen.stats.inputs import ReadOptions

TeamName = Annotated[str, typer.Argument(metavar="TEAM", show_default=False)]
NewTeam = Annotated[str, typer.Argument(metavar="NEW-TEAM", show_default=False)]
PlayerName = Annotated[str, typer.Argument(metavar="PLAYER", show_default=False)]
Number = Annotated[str | None, typer.Option(metavar="N", help="The number on the shirt.")]
Repeated = list[str] | None
GRADES_FILE = Path("grades.csv")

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
        say_json({"team": own.name, "rotation": own.rotation, "players": rows, "changes": changes})
        return
    say(f"{own.title}. {own.plan_note}.\n")
    cells = [[f"{cell:g}" if isinstance(cell, float) else cell for cell in row.values()] for row in rows]
    say_table(("Player", "Pos", "", "No", "Minutes", "Touches", "Worth"), cells, left=3)
    if changes:
        say("\nChanges to the kit, oldest first:" + "".join(f"\n- {each}" for each in changes))


def _status(team: Team, player: Player) -> str:
    if player in team.sitting:
        return "sitting out"
    if player.minutes is not None:
        return "minutes set"
    if team.has_left(player) and not team.plan.stretches_of(player.name):
        return f"plays for {player.left_for}"
    return ""


def _changes_roster(command: Callable[..., "api.RosterChange"]) -> None:
    """Add a command of this name, which takes `--json` too, and says what its change did."""

    @wraps(command)
    def run(as_json: bool, **given: object) -> None:
        _show_change(command(**given), as_json)

    as_json = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson)
    run.__signature__ = Signature([*signature(command).parameters.values(), as_json])  # type: ignore[attr-defined]
    commands.command(command.__name__.removesuffix("_command"))(with_flags(run))


@_changes_roster
def sit(kit: KitFolder, team: TeamName, player: PlayerName, saving: SaveOptions) -> "api.RosterChange":
    """Take a player out of the games, as if injured."""
    return api.sit(kit, team, player, **vars(saving))


@_changes_roster
def back(kit: KitFolder, team: TeamName, player: PlayerName, saving: SaveOptions) -> "api.RosterChange":
    """Bring back a player who is sitting out, or who left in mid-season."""
    return api.bring_back(kit, team, player, **vars(saving))


@_changes_roster
def trade(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    other_team: TeamName,
    other_player: PlayerName,
    saving: SaveOptions,
) -> "api.RosterChange":
    """Swap two teams' players."""
    return api.trade(kit, team, player, other_team, other_player, **vars(saving))


@_changes_roster
def move(
    kit: KitFolder, team: TeamName, player: PlayerName, to_team: NewTeam, saving: SaveOptions
) -> "api.RosterChange":
    """Send a player to another team, for nothing."""
    return api.move(kit, team, player, to_team, **vars(saving))


@_changes_roster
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
) -> "api.RosterChange":
    """Make a card for a new player, from grades or statistics."""
    grades = api.Grades(**_figures("grade", grade, GRADES)) if grade else None
    line = api.Line(**_figures("stat", stat, FIGURES)) if stat else None
    options = vars(reading) | vars(saving)
    return api.add_player(
        kit,
        team,
        player,
        position=position,
        number=number or "",
        grades=grades,
        line=line,
        file=file,
        **options,
    )


@_changes_roster
def remove(kit: KitFolder, team: TeamName, player: PlayerName, saving: SaveOptions) -> "api.RosterChange":
    """Take a player out of the kit, with his photo and its old pages."""
    return api.remove_player(kit, team, player, **vars(saving))


@_changes_roster
def player_command(
    kit: KitFolder,
    team: TeamName,
    player: PlayerName,
    *,
    name: Annotated[str | None, typer.Option(help="A new name.")] = None,
    number: Number = None,
    minutes: Annotated[str | None, typer.Option(metavar="N|usual", help="Minutes a game.")] = None,
    saving: SaveOptions,
) -> "api.RosterChange":
    """Set a player's name, number or share of the game."""
    share: float | Literal["usual"] | None = "usual" if minutes == "usual" else None
    if minutes is not None and not share:
        share = _number(minutes, f'--minutes is "{minutes}". Give minutes a game, such as 30, or "usual".')
    return api.set_player(kit, team, player, name=name, number=number, minutes=share, **vars(saving))


@_changes_roster
def team_command(
    kit: KitFolder,
    team: TeamName,
    *,
    name: Annotated[str | None, typer.Option(help="The name to print.")] = None,
    color: Annotated[Repeated, typer.Option(help='Such as navy or "#ffd700". Repeat it for two.')] = None,
    saving: SaveOptions,
) -> "api.RosterChange":
    """Set a team's name or colors."""
    return api.set_team(kit, team, name=name, colors=color or (), **vars(saving))


@_changes_roster
def plan(
    kit: KitFolder,
    team: TeamName,
    *,
    full_strength: Annotated[
        bool, typer.Option("--full-strength/--season-average", help="When healthy, or over its whole season.")
    ] = True,
    playoff: Annotated[bool, typer.Option("--playoff", help="A short rotation, of at most eight.")] = False,
    saving: SaveOptions,
) -> "api.RosterChange":
    """Write a team's game plan anew."""
    rotation: Rotation = "playoff" if playoff else "full-strength" if full_strength else "season"
    return api.plan_team(kit, team, rotation, **vars(saving))


@_changes_roster
def undo(kit: KitFolder, saving: SaveOptions) -> "api.RosterChange":
    """Take back the last change."""
    return api.undo_change(kit, **vars(saving))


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


def balance(
    pool: Annotated[str, typer.Argument(help="A kit's folder, a file of statistics or grades, or a season.")],
    out: Out,
    *,
    teams: Annotated[int | None, typer.Option(min=2, help="How many teams: 2, or one a name.")] = None,
    name: Annotated[Repeated, typer.Option(help="A new team's name. Give one for each team.")] = None,
    team: Annotated[Repeated, typer.Option(help="Pool this team's players. May be repeated.")] = None,
    player: Annotated[Repeated, typer.Option(help="Pool this player. May be repeated.")] = None,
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


def grades(
    kit: KitFolder,
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="FILE", help="The sheet to write.")
    ] = GRADES_FILE,
    force: Force = False,
) -> None:
    """Export a kit's ratings as grades from 1 to 10. Edit them, and build again."""
    say(f"Wrote {api.export_grades(kit, out, force=force)}. Edit it, then give it to `kitgen build`.")


def _figures(flag: str, pairs: Iterable[str], known: Sequence[str]) -> dict[str, float]:
    figures = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        if (name := name.lower().replace("-", "_").replace(" ", "_")) not in known:
            raise InputError(f'--{flag} knows no "{name}". {suggest(name, known, len(known))}')
        figures[name] = _number(value, f'--{flag} "{pair}" needs a number, as in --{flag} {name}=7.')
    return figures


def _number(typed: str, refusal: str) -> float:
    try:
        return float(typed)
    except ValueError as error:
        raise InputError(refusal) from error


def _show_change(change: "api.RosterChange", as_json: bool) -> None:
    if as_json:
        about = {name: getattr(change, name) for name in ("summary", "team_sheets", "minutes", "notes")}
        found = {name: list(map(asdict, getattr(change, name))) for name in ("effects", "cards")}
        say_json(about | found | {"kit": change.folder})
        return
    say("\n".join(change.sentences))
    if change.team_sheets:
        command = ["kitgen", "print", str(change.folder)]
        printed = [team.name for team in change.kit.printed_teams]
        if unprinted := [name for name in change.team_sheets if name not in printed]:
            command += [part for name in (*printed, *unprinted) for part in ("--team", name)]
        say(f"For the new pages: {shlex.join(command)}")
