"""A table's figures as the file gives them: a row for each row, and NaN for a blank."""

import re
from collections.abc import Sequence

import pandas as pd

from kitgen.game.text.messages import option
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import PAIR, clocks_as_minutes, decimal_mark, is_blank, read_numbers, truth
from kitgen.stats.tables.columns import COUNTS, key
from kitgen.stats.tables.headers import Table

NUMBERS = ("games", "starts", *COUNTS)
SHOTS = (  # made, attempted, share
    ("field_goals", "field_goal_attempts", "field_goal_percent"),
    ("twos", "two_attempts", "two_percent"),
    ("threes", "three_attempts", "three_percent"),
    ("free_throws", "free_throw_attempts", "free_throw_percent"),
)
SHOT_COUNTS = [name for made, tried, _ in SHOTS for name in (made, tried)]
PAIRED = {"games": "starts"} | {made: tried for made, tried, _ in SHOTS}

_SPREADSHEET_DATES = range(36_526, 73_051)  # the years 2000 to 2099, as a spreadsheet counts days


def read_figures(table: Table, log: Log) -> pd.DataFrame:
    """A bad cell is logged, and its row left out if it is of scoring. Wholly blank columns are left out."""
    cells = {name: table.cells(name) for name in NUMBERS if name in table}
    shares = {share: table.cells(share) for _, _, share in SHOTS if share in table}
    decimal = decimal_mark(cell for column in (cells | shares).values() for cell in set(column))
    bad = _short_rows(table, log)
    _report_twin_columns(table, log)
    if "minutes" in cells:
        cells["minutes"] = clocks_as_minutes(cells["minutes"])
    _blank_excuses(cells)
    if "starts" in cells:
        said = {cell: truth(cell) for cell in set(cells["starts"])}
        cells["starts"] = [cell if said[cell] is None else f"{said[cell]:d}" for cell in cells["starts"]]
    figures = {}
    for name, column in cells.items():
        for part, texts in _split_pairs(table, name, column, bad, log).items():
            texts = _without_overcorrections(table, name, texts, log)
            remedy = "" if name in ("points", *SHOT_COUNTS) else "It was read as blank."
            values = read_numbers(table, name, log, cells=texts, decimal=decimal, remedy=remedy)
            unread = {cell for cell, value in zip(texts, values, strict=True) if value is None}
            if unread := {cell for cell in unread if not (remedy or is_blank(cell))}:
                bad.update(row for row, cell in zip(table.numbers, texts, strict=True) if cell in unread)
            figures[part] = values
    frame = pd.DataFrame(figures, index=table.numbers, dtype=float)
    for name, column in shares.items():
        frame[name] = _shares(table, name, column)
    return frame.drop(index=list(bad)).dropna(axis="columns", how="all")


def _blank_excuses(cells: dict[str, list[str]]) -> None:
    """Words for the minutes or across the row, with nothing counted, say why a game was missed."""
    counts = {name: column for name, column in cells.items() if name in COUNTS}
    first = counts.get("minutes") or counts.get("points", [])
    excuses = {cell for cell in set(first) if re.match(r"[^\W\d].*[^\W\d]", cell)}
    for at, excuse in enumerate(first) if excuses else ():
        if excuse in excuses:
            others = [column[at] for column in counts.values() if column[at] != excuse]
            across = "minutes" in counts or len(counts) - len(others) > 1
            if across and not any(re.search("[1-9]", cell) for cell in others):
                for column in cells.values():
                    column[at] = "" if column[at] == excuse else column[at]


def _without_overcorrections(table: Table, name: str, cells: list[str], log: Log) -> list[str]:
    """A scorer who takes back a play that was never entered leaves a count of -1."""
    slips = {cell for cell in set(cells) if re.fullmatch(r"[-−][12](\.0+)?", cell)}
    for row, cell in zip(table.numbers, cells, strict=True) if slips else ():
        if cell in slips:
            fault = f"{table.at(row, name)}: {quoted(cell)} is negative. Make it 0 or more."
            log.problem(fault, f"bad {name}", row, "It was read as 0.")
    return ["0" if cell in slips else cell for cell in cells]


def _split_pairs(table: Table, name: str, cells: list[str], bad: set[int], log: Log) -> dict[str, list[str]]:
    """A column of "3-7" is a column of makes and a column of attempts."""
    if name not in PAIRED or PAIRED[name] in table:
        return {name: cells}
    pairs = {cell: found.groups() for cell in set(cells) if (found := PAIR.fullmatch(cell))}
    if not pairs and not key(table.columns[name].header).endswith(("ma", "fga", "fta", "pa")):
        return {name: cells}
    for row, cell in zip(table.numbers, cells, strict=True):
        if cell.isdecimal() and float(cell) > 0:
            dated = len(cell) == 5 and int(cell) in _SPREADSHEET_DATES
            what = "a date, as a spreadsheet counts them" if dated else "one figure where two are needed"
            log.problem(
                f"{table.at(row, name)}: {quoted(cell)} is {what}. Format the column as text, "
                "and type it as 3-7.",
                "pair",
                row,
            )
            bad.add(row)
    return {
        name: [pairs[cell][0] if cell in pairs else cell for cell in cells],
        PAIRED[name]: [pairs[cell][1] if cell in pairs else "" for cell in cells],
    }


def _shares(table: Table, name: str, cells: Sequence[str]) -> "pd.Series[float]":
    """0.45, 45 and 45% are one share. Shares only check and sharpen the counts, so a bad one is a blank."""
    plain = [cell.rstrip("% ").replace(",", ".") for cell in cells]
    values = pd.to_numeric(pd.Series(plain, index=table.numbers, dtype=object), errors="coerce").astype(float)
    values = values.mask(
        (values > 1) | pd.Series(["%" in cell for cell in cells], table.numbers, bool), values / 100
    )
    return values.where(values.between(0, 1))


def _short_rows(table: Table, log: Log) -> set[int]:
    """Blank cells at the end of a row may be left off, but a row that stops short of its points is cut."""
    places = [column.place for name, column in table.columns.items() if name in NUMBERS]
    first, last = min(places), max(places)
    cut = set()
    for number, cells in table.rows:
        if len(cells) > last or not any(
            cell.strip("0.") and not is_blank(cell) for cell in cells[first + 3 :]
        ):
            continue
        short = (
            f"{table.at(number)} has fewer cells than the header ({len(cells)} against {len(table.header)})"
        )
        if "points" in table and len(cells) <= table.columns["points"].place:
            log.problem(
                f"{short}, so it is cut short or shifted. Fill in the missing cells.", "short", number
            )
            cut.add(number)
        else:
            log.warn(f"{short}. The last were read as blank: see that none is missing in between.", "short")
    return cut


def _report_twin_columns(table: Table, log: Log) -> None:
    names = {key(column.header): name for name, column in table.columns.items() if name in NUMBERS}
    for twin in table.unused():
        name = names.get(key(twin.header))
        if name and twin.header and table.cells_at(twin.place) != table.cells(name):
            log.warn(
                f"{table.label} has two different columns called {quoted(twin.header)}, and column "
                f"{table.columns[name].place + 1} was read. Choose the other with "
                + option("map", f'"column {twin.place + 1}={name}"')
                + ".",
                "twins",
            )


def sum_rows(table: Table, people: pd.DataFrame, figures: pd.DataFrame, log: Log) -> list[int]:
    """Rows that are the sum of a team's others, whatever they are called."""
    added = figures.filter(["points", "field_goals", "field_goal_attempts", "free_throw_attempts"]).fillna(0)
    teams = people["team"].replace("", None).ffill().fillna("").loc[added.index]
    by_team = added.groupby(teams)
    is_sum = (2 * added == by_team.transform("sum")).all(axis="columns") & (added > 0).any(axis="columns")
    is_sum &= (added > 0).any(axis="columns").groupby(teams).transform("sum") > 3
    if len(added.columns) < 2:  # one star may well score half the points, but he is not listed last
        is_sum &= ~teams.duplicated(keep="last")
    for row in added.index[is_sum]:
        name = quoted(str(people.at[row, "name"]) or "the row")
        log.warn(f"{table.at(row)}: dropped {name}, as it is the sum of the team's other rows.", "sum")
    return list(added.index[is_sum])
