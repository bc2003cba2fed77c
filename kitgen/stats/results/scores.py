"""The scores in a table of games: a column for each side, or one of "85-72"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from kitgen.stats.limits import BOUNDS
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import is_blank, read_numbers, words
from kitgen.stats.tables.columns import Column, key, known_names
from kitgen.stats.tables.headers import Table

Score = tuple[int | None, int | None]

_BOTH = re.compile(
    r"(?:([WLT]),? ?)?(\d{1,4}) ?[-–—:] ?(\d{1,4})(?:[ ,/]*(?:\(?\d?\s?[a-z]{1,3}\)?))?", re.IGNORECASE
)
_WON = re.compile(r"([WLT]|win|won|loss|lost|tie)?( ?\(?\d?OT\)?)?", re.IGNORECASE)
_GOALS = ("g", "r")  # goals or runs, if there are two such columns; one "G" numbers the games
_OVERTIME = re.compile(r"( \(?\d?| ?\(?)ot\)?$", re.IGNORECASE)


def read_scores(table: Table, sides: Sequence[str], log: Log) -> list[Score]:
    """Each row's points for the two `sides`, in that order, or two Nones if it is unplayed."""
    names = [f"{side}_points" for side in sides]
    if not all(name in table for name in names):
        table = replace(table, columns=table.columns | _beside_the_teams(table, sides))
    if not any(name in table for name in names):
        return _in_one_column(table, sides, log)
    if lacking := [name for name in names if name not in table]:
        log.problem(
            f'{table.label} has scores for one side only. {table.listing()} Add a column "{lacking[0]}".'
        )
        return [(None, None)] * len(table.rows)
    cells = [
        ["" if _unplayed(cell) else _OVERTIME.sub("", cell) for cell in table.cells(name)] for name in names
    ]
    points = [read_numbers(table, name, log, cells=each) for name, each in zip(names, cells, strict=True)]
    usual = median([value for each in points for value in each if value is not None] or [0])
    scores: list[Score] = []
    for at, (row, first, second) in enumerate(zip(table.numbers, *points, strict=True)):
        for side, value in enumerate((first, second)):
            where = table.at(row, names[side])
            if value is not None and value % 1:
                log.problem(f"{where}: {value:g} is not a whole score. Correct it.", "fraction", row)
            elif value is not None and value > BOUNDS["usual_scores"] * usual + BOUNDS["usual_team_points"]:
                log.problem(f"{where}: {value:g} is far above every usual score. Correct it.", "high", row)
            elif not cells[side][at] and cells[1 - side][at]:
                log.problem(
                    f"{where}: the score is blank, but the other side's is not. Give both or neither.",
                    "half",
                    row,
                )
        scores.append((None, None) if first is None or second is None else (int(first), int(second)))
    return scores


def _unplayed(cell: str) -> bool:
    return is_blank(cell) or cell.casefold() in words("unplayed") | words("no_score")


def _beside_the_teams(table: Table, sides: Sequence[str]) -> dict[str, Column]:
    """Two columns with one name, as in "Visitor, PTS, Home, PTS", go to the teams in order."""
    names = known_names("games")
    alike = [
        Column(place, header)
        for place, header in enumerate(table.header)
        if (meaning := names.get(key(header).rstrip("12")))
        and meaning.field == "score"
        and key(header) != "result"
    ]
    goals = [Column(place, header) for place, header in enumerate(table.header) if key(header) in _GOALS]
    alike = alike or goals
    if len(alike) == 2 and all(side in table for side in sides):
        in_order = sorted(sides, key=lambda side: table.columns[side].place)
        return {f"{side}_points": column for side, column in zip(in_order, alike, strict=True)}
    return {}


def _wins(table: Table, sides: Sequence[str]) -> list[str]:
    """A team's log may have its W or L in a column of its own."""
    columns = (table.cells_at(column.place) for column in table.unused() if "team" in sides)
    letters = ([cell[:1] for cell in cells] for cells in columns if all(map(_WON.fullmatch, cells)))
    return next(filter(any, letters), [""] * len(table.rows))


def _in_one_column(table: Table, sides: Sequence[str], log: Log) -> list[Score]:
    """The team in the earlier column comes first, unless a W or an L says otherwise."""
    turned = (
        all(side in table for side in sides) and table.columns[sides[0]].place > table.columns[sides[1]].place
    )
    scores: list[Score] = []
    for row, cell, letter in zip(table.numbers, table.cells("score"), _wins(table, sides), strict=True):
        found = _BOTH.fullmatch(cell)
        if found is None:
            if not _unplayed(cell) and any(map(str.isdigit, cell)):
                log.problem(
                    f"{table.at(row, 'score')}: {quoted(cell)} is not a score such as 85-72. If a "
                    "spreadsheet made it a date, format the column as text and type it again.",
                    "score",
                    row,
                )
            scores.append((None, None))
            continue
        pair = [int(found[2]), int(found[3])]
        if letter := (found[1] or letter).upper():
            pair.sort(reverse=letter == "W")
        scores.append((pair[1], pair[0]) if turned else (pair[0], pair[1]))
    firsts_won = [
        (first > second) != turned for first, second in scores if first is not None and second is not None
    ]
    if firsts_won and all(firsts_won) and len(firsts_won) > 5 and "home" in sides:
        log.problem(
            f"{table.label}, column {table.heading('score')}: the higher score always comes first, so it "
            'does not show who won. Give the columns "home_pts" and "away_pts".'
        )
    return scores
