"""Names, lines, numbers, positions and colors, as people type them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kitgen.game.errors import InputError
from kitgen.game.line import Entry, Line
from kitgen.game.soundness import MAKES_AND_ATTEMPTS
from kitgen.game.team import Team
from kitgen.game.text.naming import meant
from kitgen.stats.limits import BOUNDS
from kitgen.stats.tables import cells, names

if TYPE_CHECKING:
    from kitgen.stats.files.sheets import Source

LONGEST_NAME = 80
LONGEST_SEASON = 82  # games, as in the NBA


def entry_in(file: "Source", typed: str, season: str | None) -> tuple[Entry, str]:
    """Of a player's rows for several teams, the one with the most games; and its year, if that is known."""
    from kitgen.stats.season_files import link_season, read_season

    files = read_season(file, season=season)
    known = list(dict.fromkeys((each.name,) for each in files.players.entries))
    (name,) = known[meant(cells.text(typed), known, "The file", "player")]
    rows = (each for each in files.players.entries if each.name == name)
    return max(rows, key=lambda each: each.source.games or 0), str(link_season(files).year or "")


def refuse_impossible(totals: Line, team: Team) -> None:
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
