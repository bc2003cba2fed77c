"""Change a roster. A kit's folder is changed in place, unless `out` is given. A `Kit` is only returned."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Unpack, get_args

from kitgen.api.rosters import arguments
from kitgen.api.rosters.saving import RosterChange, SaveOptions, changing
from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.line import Entry, Grades, Line
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Player, Rotation, Team
from kitgen.game.text.words import counted, listed
from kitgen.model.rosters import moves
from kitgen.store.kit_file import KitSource

if TYPE_CHECKING:
    from kitgen.stats.files.sheets import Source


def sit(kit: KitSource, team: str, player: str, **saving: Unpack[SaveOptions]) -> RosterChange:
    """He stays with the team, and takes no part until he is brought back."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} sits out for {own.title}.", moves.sit(kit, own, who)

    return changing(kit, change, **saving)


def bring_back(kit: KitSource, team: str, player: str, **saving: Unpack[SaveOptions]) -> RosterChange:
    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        after = moves.bring_back(kit, own, who)
        return f"{who.name} is back for {_part(after, own, who.name)}.", after

    return changing(kit, change, **saving)


def trade(
    kit: KitSource, team: str, player: str, other_team: str, other_player: str, **saving: Unpack[SaveOptions]
) -> RosterChange:
    def change(kit: Kit) -> tuple[str, Kit]:
        (one, sent), (other, received) = _find(kit, team, player), _find(kit, other_team, other_player)
        after = moves.exchange(kit, one, sent, other, received)
        goes = f"{sent.name} goes to {_part(after, other, sent.name)}."
        return f"{goes} {received.name} goes to {_part(after, one, received.name)}.", after

    return changing(kit, change, **saving)


def move(kit: KitSource, team: str, player: str, to_team: str, **saving: Unpack[SaveOptions]) -> RosterChange:
    def change(kit: Kit) -> tuple[str, Kit]:
        (own, who), other = _find(kit, team, player), kit.team(to_team)
        after = moves.exchange(kit, own, who, other, None)
        return f"{who.name} leaves {own.title} for {_part(after, other, who.name)}.", after

    return changing(kit, change, **saving)


def add_player(
    kit: KitSource,
    team: str,
    name: str,
    *,
    position: str = "",
    number: str = "",
    grades: Grades | None = None,
    line: Line | None = None,
    file: "Source | None" = None,
    season: str | None = None,
    **saving: Unpack[SaveOptions],
) -> RosterChange:
    """A new card, from `grades`, from a `line` of season totals, or from his row in a players `file`.

    `season` chooses among a file's seasons. With none of the three he is an average player at his position.
    """
    if sum(each is not None for each in (grades, line, file)) > 1:
        raise InputError("A card is made from grades, from a line or from a file. Give only one of them.")
    name = arguments.name(name)
    entry, year = (
        arguments.entry_in(file, name, season)
        if file
        else (Entry(name, team, line or Line(), None if line else grades or Grades()), "" if line else None)
    )
    entry = replace(
        entry,
        position=arguments.position(position) or entry.position,
        number=arguments.number(number) or entry.number,
    )

    def change(kit: Kit) -> tuple[str, Kit]:
        own = kit.team(team)
        if line:
            arguments.refuse_impossible(line, own)
        after = moves.swap(kit, own, None, replace(moves.newcomer(kit, own, entry), season=year))
        return f"{entry.name} joins {_part(after, own, entry.name)}.", after

    return changing(kit, change, **saving)


def remove_player(kit: KitSource, team: str, player: str, **saving: Unpack[SaveOptions]) -> RosterChange:
    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} is removed from {own.title}.", moves.swap(kit, own, who, None)

    return changing(kit, change, **saving)


def set_player(
    kit: KitSource,
    team: str,
    player: str,
    *,
    name: str | None = None,
    number: str | None = None,
    minutes: float | Literal["usual"] | None = None,
    **saving: Unpack[SaveOptions],
) -> RosterChange:
    """`minutes` a game are his share of it, to the nearest stretch. His touches follow."""
    if name is None and number is None and minutes is None:
        raise InputError("There is nothing to set. Give a name, a number or minutes.")

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        new = replace(who, name=who.name if name is None else arguments.name(name))
        new = replace(new, number=who.number if number is None else arguments.number(number))
        kit = moves.relabeled(kit, own, who, new.name, new.number)
        done = [f"is now called {new.name}"] * (name is not None)
        done += [f"wears {new.number or 'no number'}"] * (number is not None)
        if minutes is not None:
            own, now = _find(kit, own.name, new.name)
            kit = moves.with_minutes(kit, own, now, None if minutes == "usual" else minutes)
            done.append(f"plays for {_part(kit, own, new.name)}")
        return f"{who.name} {listed(done)}.", kit

    return changing(kit, change, **saving)


def set_team(
    kit: KitSource,
    team: str,
    *,
    name: str | None = None,
    colors: Sequence[str] = (),
    **saving: Unpack[SaveOptions],
) -> RosterChange:
    """`name` is the one that is printed. Results and saved leagues still know the team by its short name.

    `colors` are one or two, such as "navy" or "#ffd700".
    """
    if len(colors) > 2 or not (colors or name is not None):
        raise InputError("Give the team a name, or one or two colors.")

    def change(kit: Kit) -> tuple[str, Kit]:
        own, done = kit.team(team), []
        was = own.title
        if name is not None:
            own = replace(own, full_name=arguments.name(name))
            others = (each for each in kit.teams if each.name != own.name)
            if any(own.title.casefold() in (each.name.casefold(), each.title.casefold()) for each in others):
                raise InputError(f'Another team is called "{own.title}". Choose a different name.')
            done.append(f"is now printed as {own.title}")
        if colors:
            first, second, *_ = (*map(arguments.color, colors), "")
            own = replace(own, color=first, second_color=second)
            done.append(f"wears {listed(colors)}")
        return f"{was} {listed(done)}.", kit.with_team(own)

    return changing(kit, change, **saving)


def plan_team(
    kit: KitSource, team: str, rotation: Rotation = "season", **saving: Unpack[SaveOptions]
) -> RosterChange:
    """Write the team's plan afresh from its players' statistics. Its roster changes stay."""
    if rotation not in get_args(Rotation):
        raise InputError(f'There is no rotation "{rotation}". {suggest(rotation, get_args(Rotation))}')

    def change(kit: Kit) -> tuple[str, Kit]:
        if rotation == "playoff" and kit.rules.everyone_plays:
            raise InputError(
                f"Under {kit.rules.title} rules everyone plays, so there is no short playoff rotation. "
                "Plan the team at full strength instead."
            )
        after = moves.with_rotation(kit, kit.team(team), rotation)
        own = after.team(team)
        return f"{own.title}: {own.plan_note}. It uses {len(own.plan.time_on_floor())} players.", after

    return changing(kit, change, **saving)


def _find(kit: Kit, team: str, player: str) -> tuple[Team, Player]:
    own = kit.team(team)
    return own, own.member(player)


def _part(kit: Kit, team: Team, name: str) -> str:
    """Such as "Chicago Bulls, with 36 minutes and 13 touches a game"."""
    plan = kit.team(team.name).plan
    if not (stretches := plan.stretches_of(name)):
        return f"{team.title}, as a reserve with no minutes in the plan"
    minutes, touches = stretches * kit.rules.minutes / STRETCHES, plan.touches_of(name)
    return f"{team.title}, with {minutes:g} minutes and {counted(touches, 'touch', 'touches')} a game"
