"""Which rows are real games: not dividers, forfeits, games to be decided, or a game's second listing."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from kitgen.game.records import Game
from kitgen.stats.log import Log, name_rows, quoted
from kitgen.stats.tables.cells import pattern, truth
from kitgen.stats.tables.columns import key
from kitgen.stats.tables.headers import Table

_HIGH_SCORING = 20  # points a game for both sides, above which no game ends 0-0
_NO_SHUTOUTS = 80  # and above which both sides always score
_MOST_FOR_A_FORFEIT = 30  # to 0: rule books record one as 1, 2 or 20, and local leagues as they like


def games_only(table: Table, sides: Sequence[str], scores: bool, log: Log) -> Table:
    """A schedule keeps the place of a game whose other side is not yet known."""
    keep = []
    for row, first, second in zip(table.rows, *map(table.cells, sides), strict=True):
        undecided = sum(pattern("undecided").fullmatch(team) is not None for team in (first, second))
        no_game = key(second) == "bye" or undecided > (0 if scores else 1)
        is_game = bool(second and (first or sides[0] not in table)) and not no_game
        if not (is_game or no_game) and (first or second) and sum(map(bool, row.cells)) > 2:
            side = sides[1] if first else sides[0]
            log.problem(
                f"{table.at(row.number, side)}: the team is blank. Fill it in, or delete the row.",
                "blank",
                row.number,
            )
        elif not is_game:
            log.note(
                f"{table.at(row.number)}: dropped {quoted(next(filter(None, row.cells)))}, as it is no game."
            )
        keep.append(is_game)
    return table.keeping(keep)


def without_forfeits(table: Table, sides: Sequence[str], log: Log) -> Table:
    """A forfeit's score says nothing of how good either team is."""
    teams = {table.columns[side].place for side in sides if side in table}
    marks = {cell for row in table.rows for at, cell in enumerate(row.cells) if at not in teams}
    marks = set(filter(pattern("forfeit").search, marks))
    marked = [
        bool(truth(flag) or marks.intersection(row.cells))
        for row, flag in zip(table.rows, table.cells("forfeit"), strict=True)
    ]
    if rows := table.keeping(marked).numbers:
        log.warn(f"{table.label}, {name_rows(rows)}: dropped, as a forfeit.")
    return table.keeping(not each for each in marked)


def without_empty_scores(table: Table, games: dict[int, Game], log: Log) -> dict[int, Game]:
    totals = {
        row: (game.home_points or 0) + (game.away_points or 0) for row, game in games.items() if game.played
    }
    usual = median([total for total in totals.values() if total] or [_HIGH_SCORING])
    empty = [row for row, total in totals.items() if not total and usual >= _HIGH_SCORING]
    if empty:
        log.warn(f"{table.label}, {name_rows(empty)}: a score of 0-0 was read as not yet played.")
    shut_out = [
        row for row, total in totals.items() if 0 < total <= _MOST_FOR_A_FORFEIT and usual >= _NO_SHUTOUTS
    ]
    if forfeits := [row for row in shut_out if not (games[row].home_points and games[row].away_points)]:
        log.warn(f"{table.label}, {name_rows(forfeits)}: dropped, as such a score is a forfeit.")
    games = games | {row: replace(games[row], home_points=None, away_points=None) for row in empty}
    return {row: game for row, game in games.items() if row not in forfeits}


def without_repeats(table: Table, games: dict[int, Game], one_sided: bool, log: Log) -> list[Game]:
    """A game may be listed from each team's side, or pasted twice."""
    teams = dict(zip(table.numbers, table.cells("team"), strict=True))
    listed_by: dict[object, str] = {}
    kept = []
    mirrored = []
    for row, game in games.items():
        same = (game.date, frozenset({(game.home, game.home_points), (game.away, game.away_points)}))
        if same in listed_by and one_sided and listed_by[same] != teams[row] and (game.date or game.played):
            mirrored.append(row)
        elif same in listed_by and game.date and game.played:
            log.warn(f"{table.at(row)}: dropped, as the same game with the same score came earlier.", "copy")
        else:
            listed_by[same] = teams[row]
            kept.append(game)
    if mirrored:
        log.note(f"{table.label}, {name_rows(mirrored)}: dropped, as the same games from the other side.")
    return kept
