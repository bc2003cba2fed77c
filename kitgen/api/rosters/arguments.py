"""Names, lines, numbers, positions and colors, as people type them."""

from typing import TYPE_CHECKING

from anyascii import anyascii

from kitgen.game.errors import InputError, suggest
from kitgen.game.line import Entry, Line
from kitgen.game.soundness import MAKES_AND_ATTEMPTS
from kitgen.game.team import Player, Team
from kitgen.game.words import listed
from kitgen.stats.tables import cells, names

if TYPE_CHECKING:
    from kitgen.stats.files.sheets import Source

LONGEST_NAME = 80


def player_of(team: Team, typed: str) -> Player:
    """Those who are sitting out are found too."""
    meant = _meant(typed, [each.name for each in team.everyone], team.name)
    return next(each for each in team.everyone if each.name == meant)


def entry_in(file: "Source", typed: str, season: str | None) -> Entry:
    """Of a player's rows for several teams, the one with the most games."""
    from kitgen.api.reading import inspect

    entries = inspect(file, season=season).entries
    meant = _meant(typed, list(dict.fromkeys(each.name for each in entries)), "The file")
    return max((each for each in entries if each.name == meant), key=lambda each: each.source.games or 0)


def _meant(typed: str, known: list[str], holder: str) -> str:
    """Case and accents may be left out, and so may a first or last name, if only one player fits."""

    def words(name: str) -> set[str]:
        return set(anyascii(name).casefold().split())

    wanted = cells.text(typed)
    found = (
        [name for name in known if wanted in (name, cells.text(name))]
        or [name for name in known if words(wanted) == words(name)]
        or [name for name in known if words(wanted) and words(wanted) < words(name)]
    )
    if not found:
        raise InputError(f'{holder} has no player "{typed}". {suggest(wanted, known)}')
    if len(found) > 1:
        raise InputError(f'{holder} has {listed(found)}, so "{typed}" is not enough. Give the whole name.')
    return found[0]


def line(totals: Line) -> Line:
    """One that could have been played."""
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
    return totals


def name(typed: str) -> str:
    tidy = cells.text(typed)
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} letters, and this one has {len(tidy)}.")
    if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in tidy):
        raise InputError(f"The name {tidy!a} has a sign that cannot be printed. Type it again.")
    return tidy


def number(typed: str) -> str:
    """A blank is no number."""
    text = cells.text(str(typed))
    if text and not names.jersey(text):
        raise InputError(f'"{text}" is not a shirt number. Give up to three digits.')
    return names.jersey(text)


def position(typed: str) -> str:
    if typed and not names.position(typed):
        raise InputError(f'"{typed}" is not a position. Give PG, SG, SF, PF, C, G or F.')
    return names.position(typed)


def color(typed: str) -> str:
    if not (digits := cells.color(cells.text(typed))):
        raise InputError(f'"{typed}" is not a color. Give a name such as navy, or digits such as "#1d428a".')
    return digits
