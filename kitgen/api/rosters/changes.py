"""Change a roster. Every call takes the `SaveOptions`, and reads names and numbers as people type them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, get_args

from kitgen.api.rosters import SaveOptions
from kitgen.api.rosters.saving import RosterChange, changing
from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.line import Entry, Grades, Line
from kitgen.game.options import take
from kitgen.game.soundness import MAKES_AND_ATTEMPTS
from kitgen.game.team import Player, Rotation, Team
from kitgen.game.text.naming import meant, words_of
from kitgen.game.text.words import listed
from kitgen.model import roster_moves
from kitgen.stats.inputs import BOUNDS, ReadOptions, Source, parse_color
from kitgen.stats.tables import cells
from kitgen.store.history import HISTORY_FILE
from kitgen.store.kit_file import KitSource

LONGEST_NAME = 80
LONGEST_SEASON = 82  # games, as in the NBA


def sit(kit: KitSource, team: str, player: str, **saving: Any) -> RosterChange:
    """Take a player out of the games. He stays with the team, and can be brought back."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} sits out for {own.title}.", roster_moves.sit(kit, own, who)

    return changing(kit, change, SaveOptions(**saving))


def bring_back(kit: KitSource, team: str, player: str, **saving: Any) -> RosterChange:
    """Bring back a player who is sitting out, or who left the team in mid-season."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} is back for {own.title}.", roster_moves.bring_back(kit, own, who)

    return changing(kit, change, SaveOptions(**saving))


def trade(
    kit: KitSource, team: str, player: str, other_team: str, other_player: str, **saving: Any
) -> RosterChange:
    """Swap two teams' players."""

    def change(kit: Kit) -> tuple[str, Kit]:
        (one, sent), (other, received) = _find(kit, team, player), _find(kit, other_team, other_player)
        summary = f"{sent.name} goes to {other.title}, and {received.name} to {one.title}."
        return summary, roster_moves.exchange(kit, one, sent, other, received)

    return changing(kit, change, SaveOptions(**saving))


def move(kit: KitSource, team: str, player: str, to_team: str, **saving: Any) -> RosterChange:
    """Send a player to another team, for nothing."""

    def change(kit: Kit) -> tuple[str, Kit]:
        (own, who), other = _find(kit, team, player), kit.team(to_team)
        return f"{who.name} leaves {own.title} for {other.title}.", roster_moves.exchange(
            kit, own, who, other, None
        )

    return changing(kit, change, SaveOptions(**saving))


def add_player(
    kit: KitSource,
    team: str,
    name: str,
    *,
    position: str = "",
    number: str = "",
    grades: Grades | None = None,
    line: Line | None = None,
    file: Source | None = None,
    **options: Any,
) -> RosterChange:
    """Add a new card, from `grades`, from a `line` of season totals, or from his row in a players `file`.

    With none of the three he is an average player at his position. A file is read with the `ReadOptions`.
    """
    if sum(each is not None for each in (grades, line, file)) > 1:
        raise InputError("A card is made from grades, from a line or from a file. Give only one of them.")
    name, reading = _name(name), take(ReadOptions, options)
    year: str | None
    if file:
        entry, year = _entry_in(file, name, reading)
    elif line:
        entry, year = Entry(name, team, line), ""
    else:
        entry, year = Entry(name, team, grades=grades or Grades()), None
    entry = replace(
        entry, position=_position(position) or entry.position, number=_number(number) or entry.number
    )

    def change(kit: Kit) -> tuple[str, Kit]:
        own = kit.team(team)
        if line:
            _refuse_impossible(line, own)
        return f"{entry.name} joins {own.title}.", roster_moves.add(kit, own, entry, year)

    return changing(kit, change, SaveOptions(**options))


def remove_player(kit: KitSource, team: str, player: str, **saving: Any) -> RosterChange:
    """Take a player and his photo out of the kit. Only its undo history keeps his line."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} is removed from {own.title}.", roster_moves.remove(kit, own, who)

    done = changing(kit, change, SaveOptions(**saving))
    if not done.folder:
        return done
    note = (
        "The line and any photo are gone from the kit, and printing again clears its pages. "
        f"Only the undo history still knows the line: to forget it, delete {done.folder / HISTORY_FILE}."
    )
    return replace(done, notes=(*done.notes, note))


def set_player(
    kit: KitSource,
    team: str,
    player: str,
    *,
    name: str | None = None,
    number: str | None = None,
    minutes: float | Literal["usual"] | None = None,
    **saving: Any,
) -> RosterChange:
    """Set a player's name, number, or `minutes` a game, to the nearest stretch. His touches follow."""
    if name is None and number is None and minutes is None:
        raise InputError("There is nothing to set. Give a name, a number or minutes.")

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        new, done = who, []
        if name is not None:
            new = replace(new, name=_name(name))
            done.append(f"is now called {new.name}")
        if number is not None:
            new = replace(new, number=_number(number))
            done.append(f"wears {new.number or 'no number'}")
        kit = roster_moves.relabeled(kit, own, who, new.name, new.number)
        if minutes is not None:
            wanted = None if minutes == "usual" else minutes
            kit = roster_moves.with_minutes(kit, *_find(kit, own.name, new.name), wanted)
            done.append(
                f"plays {'the usual' if wanted is None else f'about {wanted:g}'} minutes for {own.title}"
            )
        return f"{who.name} {listed(done)}.", kit

    return changing(kit, change, SaveOptions(**saving))


def set_team(
    kit: KitSource, team: str, *, name: str | None = None, colors: Sequence[str] = (), **saving: Any
) -> RosterChange:
    """Set the `name` that is printed, and one or two `colors`, such as "navy" or "#ffd700".

    The team still answers to its first name, by which results and saved leagues know it.
    """
    if len(colors) > 2 or not (colors or name is not None):
        raise InputError("Give the team a name, or one or two colors.")

    def change(kit: Kit) -> tuple[str, Kit]:
        own, done = kit.team(team), []
        was = own.title
        if name is not None:
            own = _renamed(kit, own, _name(name))
            done.append(f"is now printed as {own.title}")
        if colors:
            first, second, *_ = (*map(parse_color, colors), "")
            own = replace(own, color=first, second_color=second)
            done.append(f"wears {listed(colors)}")
        return f"{was} {listed(done)}.", kit.with_team(own)

    return changing(kit, change, SaveOptions(**saving))


def _renamed(kit: Kit, team: Team, title: str) -> Team:
    """Its short name is still printed only if the new title holds it, or is the team's real one."""
    others = (each for each in kit.teams if each.name != team.name)
    if any(title.casefold() in (each.name.casefold(), each.title.casefold()) for each in others):
        raise InputError(f'Another team is called "{title}". Choose a different name.')
    words = set(words_of(title))
    is_itself = set(words_of(team.name)) <= words or words <= set(words_of(" ".join(team.other_names)))
    return replace(team, full_name=title, short_name="" if words and is_itself else title)


def plan_team(kit: KitSource, team: str, rotation: Rotation = "full-strength", **saving: Any) -> RosterChange:
    """Write the team's plan afresh from its players' statistics. Its roster changes stay."""
    if rotation not in get_args(Rotation):
        raise InputError(f'There is no rotation "{rotation}". {suggest(rotation, get_args(Rotation))}')

    def change(kit: Kit) -> tuple[str, Kit]:
        if rotation == "playoff" and kit.rules.everyone_plays:
            raise InputError(
                f"Under {kit.rules.title} rules everyone plays, so there is no short playoff rotation. "
                "Plan the team at full strength instead."
            )
        after = roster_moves.with_rotation(kit, kit.team(team), rotation)
        return f"{after.team(team).title}: {after.team(team).plan_note}.", after

    return changing(kit, change, SaveOptions(**saving))


def _find(kit: Kit, team: str, player: str) -> tuple[Team, Player]:
    own = kit.team(team)
    return own, own.member(player)


def _entry_in(file: Source, typed: str, options: ReadOptions) -> tuple[Entry, str]:
    """Of a player's rows for several teams, the one with the most games; and its year, if that is known."""
    from kitgen.stats.season_files import read_files

    read = read_files(file, options)
    known = list(dict.fromkeys((each.name,) for each in read.entries))
    (name,) = known[meant(typed, known, "The file", "player")]
    rows = (each for each in read.entries if each.name == name)
    return max(rows, key=lambda each: each.source.games or 0), str(read.year or "")


def _refuse_impossible(totals: Line, team: Team) -> None:
    """A line that gives no games is taken to be of a season as long as the team's."""
    for fewer, more in (*MAKES_AND_ATTEMPTS, ("threes", "field_goals"), ("starts", "games")):
        part, whole = getattr(totals, fewer), getattr(totals, more)
        if part is not None and whole is not None and part > whole:
            raise InputError(f'The line has more "{fewer}" than "{more}". Correct one of them.')
    if totals.points is None and totals.field_goals is None:
        raise InputError('The line needs "points" or "field_goals", as a total for the season.')
    makes = (totals.field_goals, totals.threes, totals.free_throws)
    field_goals, threes, free_throws = (each or 0 for each in makes)
    made = 2 * max(field_goals, threes) + threes + free_throws
    if totals.points is not None and (totals.points < made or (None not in makes and totals.points > made)):
        raise InputError(f"The line has {totals.points:g} points, but its shots make {made:g}. Correct one.")
    longest = max(each.source.games or 0 for each in team.everyone) or LONGEST_SEASON
    scored = replace(totals, points=totals.points or made)
    _refuse_too_many(scored, longest if totals.games is None else totals.games)


def _refuse_too_many(totals: Line, games: float) -> None:
    most = {figure: average for figure, (average, _) in BOUNDS["most_a_game"].items()}
    most |= {attempts: most["points"] for _, attempts in MAKES_AND_ATTEMPTS}
    for figure, average in most.items():
        if (total := getattr(totals, figure) or 0) > average * games + BOUNDS["one_great_game"] * bool(games):
            raise InputError(
                f"{total:g} {figure.replace('_', ' ')} in {games:g} games is more than anyone can have. "
                f'Correct "{figure}" or "games".'
            )
    if totals.minutes and (totals.points or 0) > BOUNDS["points_in_a_burst"] + 3 * totals.minutes:
        raise InputError(
            f"{totals.minutes:g} minutes are too few for {totals.points:g} points. Give the season's total."
        )


def _name(typed: str) -> str:
    tidy = cells.text(typed)
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} letters, and this one has {len(tidy)}.")
    if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in tidy):
        raise InputError(f"The name {tidy!a} has a sign that cannot be printed. Type it again.")
    return tidy


def _number(typed: str) -> str:
    """A blank is no number."""
    text = cells.text(str(typed))
    if text and not cells.jersey(text):
        raise InputError(f'"{text}" is not a shirt number. Give up to three digits.')
    return cells.jersey(text)


def _position(typed: str) -> str:
    if typed and not cells.position(typed):
        raise InputError(f'"{typed}" is not a position. Give PG, SG, SF, PF, C, G or F.')
    return cells.position(typed)
