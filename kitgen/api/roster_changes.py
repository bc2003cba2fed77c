"""Change a roster, say what that did, and take it back.

Every call takes the `SaveOptions`, and reads names and numbers as people type them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, get_args

from kitgen.api.artwork import move_photos
from kitgen.api.comparing import CardChange, changed_cards, team_effects
from kitgen.api.options import SaveOptions
from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit, whereabouts
from kitgen.game.line import Entry, Grades, Line
from kitgen.game.naming import meant, words_of
from kitgen.game.options import take
from kitgen.game.rules import STRETCHES
from kitgen.game.soundness import MAKES_AND_ATTEMPTS
from kitgen.game.team import Player, Rotation, Team
from kitgen.game.words import counted, listed
from kitgen.model import roster_moves
from kitgen.model.team_strength import Effect, ratings
from kitgen.stats.inputs import BOUNDS, ReadOptions, Source, parse_color
from kitgen.stats.tables import cells
from kitgen.store.atomic import locked
from kitgen.store.folder import outdated_pages, write_files
from kitgen.store.history import (
    HISTORY_FILE,
    History,
    before_change,
    history_json,
    load_history,
    save_in_place,
)
from kitgen.store.kit_file import KitSource, as_kit, folder_of
from kitgen.store.kit_folder import write_kit
from kitgen.store.league_file import (
    DYNASTY_FILE,
    LEAGUE_FILE,
    dynasty_json,
    load_dynasty,
    load_league,
    save_league,
)

LONGEST_NAME = 80
LONGEST_SEASON = 82  # games, as in the NBA


@dataclass(frozen=True)
class RosterChange:
    """A change to a kit's rosters, and what came of it."""

    summary: str
    kit: Kit  # as it now stands
    folder: Path | None  # where it was written
    team_sheets: tuple[str, ...]  # the teams that changed, whose sheets must be printed again
    effects: tuple[Effect, ...]  # for those of them that now play differently
    cards: tuple[CardChange, ...]
    minutes: dict[str, dict[str, tuple[float, float]]]  # a game, before and after, by team and player
    notes: tuple[str, ...]

    @property
    def to_reprint(self) -> list[tuple[str, str]]:
        """The new and changed cards, for `print_kit`'s `players`."""
        return [(card.team, card.name) for card in self.cards if card.change != "removed"]

    @property
    def sentences(self) -> list[str]:
        """All of it, in words."""
        if not self.team_sheets:
            return [self.summary, "That is how it was already, so there is nothing to reprint."]
        titles, said = {name: self.kit.team(name).title for name in self.team_sheets}, [self.summary]
        for team, title in titles.items():
            said += [str(replace(each, team=title)) for each in self.effects if each.team == team]
            if moved := [f"{name} {old:g} → {new:g}" for name, (old, new) in self.minutes[team].items()]:
                said.append(f"Minutes a game: {', '.join(moved)}.")
        said.append(f"Reprint the team sheet and the team page of {listed(list(titles.values()))}.")
        if names := [name for _, name in self.to_reprint]:
            said.append(f"Reprint {counted(len(names), 'card')}: {listed(names)}.")
        return [*said, *self.notes]


def sit(kit: KitSource, team: str, player: str, **saving: Any) -> RosterChange:
    """Take a player out of the games. He stays with the team, and can be brought back."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} sits out for {own.title}.", roster_moves.sit(kit, own, who)

    return _change(kit, change, saving)


def bring_back(kit: KitSource, team: str, player: str, **saving: Any) -> RosterChange:
    """Bring back a player who is sitting out, or who left the team in mid-season."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} is back for {own.title}.", roster_moves.bring_back(kit, own, who)

    return _change(kit, change, saving)


def trade(
    kit: KitSource, team: str, player: str, other_team: str, other_player: str, **saving: Any
) -> RosterChange:
    """Swap two teams' players."""

    def change(kit: Kit) -> tuple[str, Kit]:
        (one, sent), (other, received) = _find(kit, team, player), _find(kit, other_team, other_player)
        summary = f"{sent.name} goes to {other.title}, and {received.name} to {one.title}."
        return summary, roster_moves.exchange(kit, one, sent, other, received)

    return _change(kit, change, saving)


def move(kit: KitSource, team: str, player: str, to_team: str, **saving: Any) -> RosterChange:
    """Send a player to another team, for nothing."""

    def change(kit: Kit) -> tuple[str, Kit]:
        (own, who), other = _find(kit, team, player), kit.team(to_team)
        summary = f"{who.name} leaves {own.title} for {other.title}."
        return summary, roster_moves.exchange(kit, own, who, other, None)

    return _change(kit, change, saving)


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
    position, number = _position(position) or entry.position, _number(number) or entry.number
    entry = replace(entry, position=position, number=number)

    def change(kit: Kit) -> tuple[str, Kit]:
        own = kit.team(team)
        if line:
            _refuse_impossible(line, own)
        return f"{entry.name} joins {own.title}.", roster_moves.add(kit, own, entry, year)

    return _change(kit, change, options)


def remove_player(kit: KitSource, team: str, player: str, **saving: Any) -> RosterChange:
    """Take a player out of the kit, with his photo and the pages that showed him. Its history remembers."""

    def change(kit: Kit) -> tuple[str, Kit]:
        own, who = _find(kit, team, player)
        return f"{who.name} is removed from {own.title}.", roster_moves.remove(kit, own, who)

    done = _change(kit, change, saving)
    if not done.folder:
        return done
    write_files(done.folder, {}, outdated=outdated_pages(done.folder))
    note = (
        "The line, any photo and the old pages are gone, but not what you printed into other folders. "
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

    return _change(kit, change, saving)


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

    return _change(kit, change, saving)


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

    return _change(kit, change, saving)


def undo_change(kit: KitSource, **options: Any) -> RosterChange:
    """Take back the last roster change that was saved in the kit's folder. Later edits to cards stay."""
    saving = SaveOptions(**options)
    with locked(_in_place(kit, saving)):
        before = as_kit(kit)
        history = load_history(folder_of(kit), before)
        if not history.roster_steps:
            raise InputError("This kit has no saved roster change to undo.")
        last = history.roster_steps[-1]
        after = as_kit(before_change(before, last, saving.force))
        history = history.without([last]).following(before, after)
        folder = _save(kit, before, after, history, saving, undoing=True)
    return _described(f"Undone: {last.summary}", before, after, folder)


def changes_made(kit: KitSource) -> list[str]:
    """List the roster changes that can be undone, oldest first."""
    return [step.summary for step in load_history(folder_of(kit), as_kit(kit)).roster_steps]


def _change(
    kit: KitSource, change: Callable[[Kit], tuple[str, Kit]], options: dict[str, Any]
) -> RosterChange:
    """Make and save a change, which returns a sentence on what was asked, and the changed kit."""
    saving = SaveOptions(**options)
    with locked(_in_place(kit, saving)):
        before = as_kit(kit)
        summary, after = change(before)
        history = load_history(folder_of(kit), before).with_change(summary, before, as_kit(after))
        folder = _save(kit, before, after, history, saving)
    return _described(summary, before, after, folder)


def _in_place(kit: KitSource, saving: SaveOptions) -> Path | None:
    folder, out = folder_of(kit), saving.out
    return folder if folder and (not out or Path(out).resolve() == folder.resolve()) else None


def _save(
    source: KitSource, before: Kit, after: Kit, history: History, saving: SaveOptions, undoing: bool = False
) -> Path | None:
    """Save the change in place or as a copy, and return the folder. A Kit with no `out` is not saved."""
    if folder := _in_place(source, saving):
        if after != before:
            _rate_league_again(folder, before, after)
            save_in_place(folder, after, history, undoing=undoing)
            move_photos(folder, before, after)
        return folder
    if not (out := saving.out):
        return None
    files = {HISTORY_FILE: history_json(history)}
    if (folder := folder_of(source)) and (dynasty := load_dynasty(folder)):
        files[DYNASTY_FILE] = dynasty_json(dynasty)
    recipe = " ".join(["roster:", *(step.summary for step in history.roster_steps)])
    write_kit(Path(out), after, recipe, files, force=saving.force)
    return Path(out)


def _rate_league_again(folder: Path, before: Kit, after: Kit) -> None:
    """Move the ratings of a league that is kept in the folder, so that its quick results and odds follow."""
    if (folder / LEAGUE_FILE).is_file():
        old, new = (ratings(kit, kit.teams) for kit in (before, after))
        gains = {team.name: now - was for team, was, now in zip(after.teams, old, new, strict=True)}
        league = load_league(folder)
        save_league(folder, replace(league, chart=league.chart.with_gains(gains)))


def _described(summary: str, before: Kit, after: Kit, folder: Path | None) -> RosterChange:
    changed = {new.name: (old, new) for old, new in zip(before.teams, after.teams, strict=True) if old != new}
    effects, cards = team_effects(before, after), changed_cards(before, after, changed)
    minutes = {name: _minutes_moved(*pair, after.rules.minutes) for name, pair in changed.items()}
    notes = [note for pair in changed.values() for note in _shared_numbers(*pair)]
    return RosterChange(summary, after, folder, tuple(changed), effects, cards, minutes, tuple(notes))


def _minutes_moved(before: Team, after: Team, game: float) -> dict[str, tuple[float, float]]:
    """The largest move comes first. A player who has a new name is known by it."""
    renamed = {name: new for (_, name), (_, new) in whereabouts([before], [after]).items()}
    old, new = before.plan.renamed(renamed).time_on_floor(), after.plan.time_on_floor()
    moved = (old - new) + (new - old)
    return {
        name: (game * old[name] / STRETCHES, game * new[name] / STRETCHES) for name, _ in moved.most_common()
    }


def _shared_numbers(before: Team, after: Team) -> Iterator[str]:
    def wearing(team: Team, number: str) -> list[str]:
        return [each.name for each in team.everyone if each.number == number]

    for number in dict.fromkeys(each.number for each in after.everyone if each.number):
        if len(names := wearing(after, number)) > max(len(wearing(before, number)), 1):
            yield f"{listed(names)} now share the number {number}. Give one of them another, if that matters."


def _renamed(kit: Kit, team: Team, title: str) -> Team:
    """Its short name is still printed only if the new title holds it, or is the team's real one."""
    others = (each for each in kit.teams if each.name != team.name)
    if any(title.casefold() in (each.name.casefold(), each.title.casefold()) for each in others):
        raise InputError(f'Another team is called "{title}". Choose a different name.')
    words = set(words_of(title))
    is_itself = set(words_of(team.name)) <= words or words <= set(words_of(" ".join(team.other_names)))
    return replace(team, full_name=title, short_name="" if words and is_itself else title)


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
