"""What only its cells, or the columns around it, can tell about a column of a players table."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from kitgen.game.text.messages import option
from kitgen.stats.files.sheets import Row
from kitgen.stats.limits import BOUNDS
from kitgen.stats.log import Log, quoted
from kitgen.stats.players.row_numbers import PAIRED, SHOT_COUNTS
from kitgen.stats.tables.cells import BadCell, is_blank, number, pattern, thousands_mark
from kitgen.stats.tables.columns import COUNTS, NAMES, Column, Vocabulary, is_unnamed, key, known_names
from kitgen.stats.tables.dates import season_year
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.team_columns import with_whole_names

_LONGER_THAN_A_TEAM = 20  # rows; one team's jerseys may well run 1, 2, 3
_MISFITS = 0.2  # of a table's rows, which at this stage still include its totals and its slips


def mend_columns(table: Table, vocabulary: Vocabulary, log: Log) -> Table:
    columns = dict(table.columns)
    if columns and not any(name in table for name in NAMES):
        for column in table.unused():
            if is_unnamed(column.header) and holds_names(table, column):
                log.note(
                    f"{table.label}: column {column.place + 1} has no name, and holds the players' names."
                )
                columns["name"] = column
                break
    by_year = "season" in table and key(columns["season"].header) in ("year", "yr")
    if by_year and not any(map(season_year, set(table.cells("season")))):
        del columns["season"]  # class years
    if _numbers_count_rows(table) and not vocabulary.is_chosen(columns["number"].header):
        del columns["number"]
    table = with_whole_names(replace(table, columns=columns), ["team"], vocabulary, log)
    table = _with_doubtful_columns(table, vocabulary, log)
    table = _total_as_points(_add_up_game_columns(table, log), vocabulary, log)
    return _attempts_from_misses(table, vocabulary, log)


def unread_threes(table: Table, vocabulary: Vocabulary) -> str:
    """If neither points nor threes are known, a column that may be about threes, by its name or its place."""
    if "points" in table or "threes" in table or ("twos" in table and "field_goals" in table):
        return ""
    shown = [table.columns[name].header for name in ("three_attempts", "three_percent") if name in table]
    shots = [column.place for name, column in table.columns.items() if name in SHOT_COUNTS]
    likely = [
        column.header
        for column in table.unused()
        if not vocabulary.meaning(column.header)
        if pattern("threes_column").search(column.header)
        or (min(shots) < column.place < max(shots) and "".join(table.cells_at(column.place)).isdecimal())
    ]
    return "" if shown[1:] else next(iter(likely + shown), "")


def holds_names(table: Table, column: Column) -> bool:
    cells = [cell for cell in table.cells_at(column.place) if cell]
    return len({cell for cell in cells if re.search(r"[^\W\d]{2}", cell)}) > len(table.rows) / 2


def _numbers_count_rows(table: Table) -> bool:
    """In a list of leaders, "#" is the rank, which on a later page does not start at 1."""
    cells, teams = (table.cells(name)[:_LONGER_THAN_A_TEAM] for name in ("number", "team"))
    if not (cells and re.fullmatch("[0-9]{1,4}", cells[0])):
        return False
    counting = cells == [str(int(cells[0]) + at) for at in range(len(cells))]
    return counting and (len(cells) == _LONGER_THAN_A_TEAM or len(set(filter(None, teams))) > 2)


def _with_doubtful_columns(table: Table, vocabulary: Vocabulary, log: Log) -> Table:
    for column in table.unused():
        meaning = known_names("doubtful").get(key(column.header))
        if not meaning or meaning.field in table or vocabulary.is_chosen(column.header):
            continue
        could_be = _could_be_games if meaning.field == "games" else _could_be_blocks
        if could_be(table, _figures(table.cells_at(column.place))):
            log.warn(
                f"{table.label}: {quoted(column.header)} was read as {meaning.field}. "
                "If it is not, say so with " + option("map", f'"{column.header}=ignore"') + "."
            )
            table = replace(table, columns=table.columns | {meaning.field: column})
    return table


def _could_be_games(table: Table, figures: "pd.Series[float]") -> bool:
    """They are whole, whoever scored has some, and they hold his minutes and points."""
    points, minutes = (_figures(table.cells(name)) for name in ("points", "minutes"))
    impossible = (
        (figures % 1 > 0)
        | (figures > BOUNDS["games"])
        | ((points > 0) & ~(figures > 0))
        | (points > BOUNDS["average"] * figures)
        | (minutes > BOUNDS["minutes_a_game"] * figures)
    )
    is_one_game = "date" in table or "game" in table
    return not is_one_game and figures.max() > 1 and impossible.mean() <= _MISFITS


def _could_be_blocks(table: Table, figures: "pd.Series[float]") -> bool:
    """They stand among other defensive figures, and are far fewer than the points."""
    points = _figures(table.cells("points"))
    return "steals" in table and 0 < figures.sum() <= BOUNDS["blocks_a_point"] * points.sum()


def _figures(cells: Sequence[str]) -> "pd.Series[float]":
    """A cell that is no number is missing."""

    def figure(cell: str) -> float | None:
        try:
            return number(cell, thousands)
        except BadCell:
            return None

    thousands = thousands_mark(cells, "")
    return pd.Series(map(figure, cells), dtype=float)


def _total_as_points(table: Table, vocabulary: Vocabulary, log: Log) -> Table:
    """A scorebook calls the points "Total". Beside kinds of rebounds, it is their sum."""
    if any(name in table for name in ("points", "offensive_rebounds", "defensive_rebounds")):
        return table
    if not any(name in table for name in ("games", "field_goals", "twos")):
        return table
    open_columns = [*table.unused(), *filter(None, [table.columns.get("rebounds")])]
    totals = [each for each in open_columns if key(each.header) in ("total", "totals", "tot")]
    if len(totals) != 1 or vocabulary.is_chosen(totals[0].header):
        return table
    (total,) = totals
    log.warn(
        f"{table.label}: {quoted(total.header)} was read as points. If it is not, say so with "
        + option("map", f'"{total.header}=ignore"')
        + "."
    )
    others = {name: column for name, column in table.columns.items() if column != total}
    return replace(table, columns=others | {"points": total})


def _attempts_from_misses(table: Table, vocabulary: Vocabulary, log: Log) -> Table:
    """Scoring apps count makes and misses."""
    for column in table.unused():
        meaning = known_names("misses").get(key(column.header))
        if not meaning or vocabulary.is_chosen(column.header):
            continue
        made, tried = meaning.field, PAIRED[meaning.field]
        if made in table and tried not in table:
            rows = [
                Row(row, [_sum(makes, cell) if at == column.place else cell for at, cell in enumerate(cells)])
                for (row, cells), makes in zip(table.rows, table.cells(made), strict=True)
            ]
            log.note(f"{table.label}: attempts are {table.heading(made)} plus {quoted(column.header)}.")
            table = replace(table, columns=table.columns | {tried: column}, rows=rows)
    return table


def _sum(made: str, missed: str) -> str:
    """A bad cell is passed on, to be refused with its row and column."""
    try:
        counts = [number(cell) for cell in (made, missed) if not is_blank(cell)]
    except BadCell:
        return missed
    return f"{sum(counts):g}" if counts else ""


def _add_up_game_columns(table: Table, log: Log) -> Table:
    """A scorebook may have a column of points for each game."""
    places = [column.place for column in table.unused() if pattern("one_game").fullmatch(column.header)]
    if len(places) < 2 or "games" in table or any(name in table for name in COUNTS if name != "points"):
        return table
    added = []
    for cells in zip(*map(table.cells_at, places), strict=True):
        played = [cell for cell in cells if not is_blank(cell)]
        bad = [cell for cell in played if not (cell.isdecimal() and len(cell) < 4)]
        added.append(
            [str(len(played)), bad[0] if bad else str(sum(map(int, played)))] if played else ["", ""]
        )
    span, width = f"{table.header[places[0]]} to {table.header[places[-1]]}", len(table.header)
    log.warn(
        f"{table.label}: the columns {span} were read as points in each game, and a blank as a game missed."
    )
    return table.widened({"games": Column(width, span), "points": Column(width + 1, span, "totals")}, added)
