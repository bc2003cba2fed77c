"""Who each row of a table is about, and which rows are about nobody."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

import pandas as pd

from kitgen.stats.inputs import BOUNDS
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import (
    figure,
    full_names,
    is_blank,
    jersey,
    pattern,
    position,
    split_from_names,
    team_from_title,
    text,
    tidy_names,
)
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.sheets import Row

_FIGURE = re.compile(r"(?!(?:[\W\d]*[^\W\d]){6})\D*\d")  # a digit, and fewer than six letters
_PLAIN_NAME = re.compile(r"[^\s:]+( [^\s:]+){0,4}")  # as against a remark, such as "Source: the scorebook"


def identify(
    table: Table, figures: Sequence[str], log: Log, *, names_suffice: bool = False
) -> tuple[Table, pd.DataFrame]:
    """The players' rows, and their name, team, position, number and id by row number."""
    headings = {} if "team" in table else _team_headings(table)
    table = table.keeping(_players_rows(table, figures, headings, names_suffice, log))
    names, parts = split_from_names(table, full_names(table), log)
    people = pd.DataFrame(
        {
            "name": tidy_names(table, names, log),
            "team": parts.get("team") or _teams(table, headings, log),
            "position": _positions(table, parts.get("position") or table.cells("position"), log),
            "number": [jersey(cell) for cell in parts.get("number") or table.cells("number")],
            "id": ["" if is_blank(cell) else cell for cell in parts.get("id") or table.cells("id")],
        },
        index=table.numbers,
        dtype=object,
    )
    return table, people


def _players_rows(
    table: Table, figures: Sequence[str], headings: dict[int, str], names_suffice: bool, log: Log
) -> list[bool]:
    """A row with no figures is a player only if it has a team, a jersey or the like."""
    places = [table.columns[name].place for name in figures if name in table]
    labels = [table.cells(name) for name in ("team", "position", "number", "id")]
    names = full_names(table)
    subtotals, splits, with_own_rows = (
        _subtotals(table),
        _splits(table, names),
        _teams_with_rows(table, names),
    )
    keep = []
    for row, name, team, *others in zip(table.rows, names, *labels, strict=True):
        has_figures = any(place < len(row.cells) and _FIGURE.match(row.cells[place]) for place in places)
        is_name = _PLAIN_NAME.fullmatch(name) is not None
        keep.append(False)
        if _is_summary(row, name) or (name == team and team in with_own_rows):
            log.note(_dropped(table, row, name, "it is about a whole team or league"))
        elif row.number in subtotals:
            log.note(_dropped(table, row, name, "it sums up other rows"))
        elif row.number in splits:
            log.note(_dropped(table, row, name, "it is a part of the line above it"))
        elif row.number in headings:
            log.note(_dropped(table, row, name, "it names the team below it"))
        elif has_figures or (is_name and (team or any(others) or names_suffice)):
            keep[-1] = True
        elif is_name:
            log.warn(_dropped(table, row, name, "it has no figures"), "no figures")
        else:
            log.note(_dropped(table, row, name, "it has no figures"))
    return keep


def _dropped(table: Table, row: Row, name: str, why: str) -> str:
    return f"{table.at(row.number)}: dropped {quoted(name or next(filter(None, row.cells)))}, as {why}."


def _is_summary(row: Row, name: str) -> bool:
    """Where spaces part the cells, a total's label slips into the empty column of jerseys."""
    labels = row.cells if not name or name[0].isdigit() else [name]
    return any(pattern("summary").fullmatch(label.strip(" .:*")) for label in labels)


def _teams_with_rows(table: Table, names: Sequence[str]) -> set[str]:
    """Find the teams that have a row under their own name. A player of that name scores as a player does."""
    rows = list(zip(names, table.cells("team"), table.cells("points"), strict=True))
    points = {team: [0.0, 0.0] for name, team, _ in rows if name and name == team}  # the others', and its own
    for name, team, cell in rows:
        if team in points:
            points[team][name == team] += figure(cell) or 0
    return {
        team
        for team, (others, own) in points.items()
        if others and not 0 < own < BOUNDS["team_share"] * others
    }


def _subtotals(table: Table) -> set[int]:
    """The rows that say "Total" where others name a game or a season."""
    found = set()
    for name in ("game", "date", "opponent", "season"):
        cells = table.cells(name)
        marks = {cell for cell in set(cells) if pattern("several_games").fullmatch(cell.strip(" .:*"))}
        if set(cells) - marks - {""}:
            found |= {row for row, cell in zip(table.numbers, cells, strict=True) if cell in marks}
    return found


def _splits(table: Table, names: Sequence[str]) -> set[int]:
    """Lines such as "Home" or "Last 5": one label under several of a team's players, with fewer games."""
    if "games" not in table:
        return set()
    games = [int(digits[0]) if (digits := re.match(r"\d{1,6}", cell)) else 0 for cell in table.cells("games")]
    numbers = table.numbers
    uses = Counter(zip(names, table.cells("team"), strict=True))
    labels = {name for (name, _), count in uses.items() if name and count > 2}
    players = list(accumulate((-1 if name in labels else at for at, name in enumerate(names)), max))
    under = defaultdict(list)
    for at, (name, player) in enumerate(zip(names, players, strict=True)):
        if name in labels:
            under[name].append((at, player))
    return {
        numbers[at]
        for lines in under.values()
        if len({player for _, player in lines} - {-1}) == len(lines)
        and all(games[at] <= games[player] for at, player in lines)
        and any(games[at] < games[player] for at, player in lines)
        for at, _ in lines
    }


def _team_headings(table: Table) -> dict[int, str]:
    """Where teams are listed one under another, the row at which each begins."""
    lone = {row.number: next(filter(None, row.cells)) for row in table.rows if sum(map(bool, row.cells)) == 1}
    if not (table.rows and table.rows[0].number in lone):
        repeats = set(table.repeats)
        lone = {number: title for number, title in lone.items() if {number + 1, number + 2} & repeats}
        if lone:
            lone = {0: table.above[-1].cells[0] if table.above else team_from_title(table.title)} | lone
    last_player = max((row.number for row in table.rows if row.number not in lone), default=0)
    headings = {
        number: re.sub(r"(?i)^team: *", "", text(title))
        for number, title in lone.items()
        if number < last_player and not pattern("summary").fullmatch(title)
    }
    return headings if len(set(headings.values())) > 1 else {}


def _teams(table: Table, headings: dict[int, str], log: Log) -> list[str]:
    cells = ["" if is_blank(cell) else text(cell) for cell in table.cells("team")]
    if headings:
        log.warn(
            f"{table.label}: the lines {', '.join(map(quoted, headings.values()))} were taken for teams."
        )
        return list(pd.Series(headings).reindex(table.numbers, method="ffill").fillna(table.team))
    if not any(cells):
        log.warn(
            f"{table.label} names no team, so its players are on {quoted(table.team)}. Add a Team column to "
            "change that.",
            "own team",
        )
        return [table.team] * len(cells)
    named = [cell for cell in cells if cell]
    if cells[0] and len(named) == len(set(named)) <= len(cells) / 2:
        log.warn(f"{table.label}: each blank in {table.heading('team')} was read as the team above it.")
        for at in range(1, len(cells)):
            cells[at] = cells[at] or cells[at - 1]
    return cells


def _positions(table: Table, cells: Sequence[str], log: Log) -> list[str]:
    known = {cell: position(cell) for cell in dict.fromkeys(cells)}
    if sum(cell.isdecimal() and not ours for cell, ours in known.items()) > 1:
        return [""] * len(cells)  # places in a ranking
    unknown = [quoted(cell) for cell, ours in known.items() if not ours and not is_blank(cell)]
    if unknown:
        log.warn(
            f"{table.label}, column {table.heading('position')}: left out {', '.join(unknown[:5])}. "
            "The positions are PG, SG, SF, PF, C, G and F."
        )
    return [known[cell] for cell in cells]


def name_everyone(table: Table, people: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Let a jersey stand in for a missing name, and log the rows that have neither."""
    people = people.copy()
    for row in people.index[(people["name"] == "") | (people["team"] == "")]:
        name, team, number = people.loc[row, ["name", "team", "number"]]
        if not name and number:
            people.loc[row, "name"] = f"No. {number}"
            log.warn(f'{table.at(row)} has no name, so the player is "No. {number}".', "no name")
        elif not name:
            log.problem(
                f"{table.at(row, 'name')}: the name is blank. Fill it in, or delete the row.", "no name", row
            )
        if name and not team:
            log.warn(f"{table.at(row, 'team')}: {name} has no team, and is a free agent.", "free agent")
    return people
