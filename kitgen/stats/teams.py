"""Files of teams' full names, colors and points allowed."""

import math
import re
from dataclasses import dataclass
from statistics import median

from kitgen.game.errors import InputError
from kitgen.game.records import TeamFacts
from kitgen.stats.files.sheets import Source
from kitgen.stats.limits import BOUNDS
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import color, is_blank, pattern, read_numbers, text
from kitgen.stats.tables.columns import Vocabulary
from kitgen.stats.tables.headers import Table, read_tables

TEAM_NAMES = ("code", "team", "full_name")  # the first that a file has is its own name for a team
_BETWEEN_COLORS = re.compile(r"/|;|&| and |,(?! ?\d)")


@dataclass(frozen=True)
class TeamsReading:
    teams: tuple[TeamFacts, ...]
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # those of the notes that could be a misreading


def teams_vocabulary() -> Vocabulary:
    return Vocabulary(("teams",), TEAM_NAMES)


def read_teams(source: Source, *, encoding: str | None = None) -> TeamsReading:
    log = Log()
    tables = read_tables(source, teams_vocabulary(), log, encoding)
    usable = [table for table in tables if any(name in table for name in TEAM_NAMES)]
    if not usable:
        raise InputError(
            f'{tables[0].label} has no column of teams. {tables[0].listing()} Call one "team", and spell '
            "the teams in it as the players file does."
        )
    teams: dict[str, TeamFacts] = {}
    for table in usable:
        for row, team in _read_table(table.without_overflow(log), log).items():
            if teams.setdefault(team.name, team) != team:
                log.problem(
                    f"{table.at(row)}: {quoted(team.name)} has an earlier row that differs. Keep one.",
                    "twice",
                )
    log.stop_at_problems()
    if not teams:
        raise InputError(f"{usable[0].label} has column names but no teams. Add a row for each team.")
    return TeamsReading(tuple(teams.values()), log.notes, log.warnings)


def _read_table(table: Table, log: Log) -> dict[int, TeamFacts]:
    short, *longer = (name for name in TEAM_NAMES if name in table)
    keep = []
    for row, name in zip(table.rows, table.cells(short), strict=True):
        remark = len(table.columns) > 1 and not any(row.cells[1:]) and (":" in name or name.count(" ") > 3)
        keep.append(bool(name) and not remark and not pattern("summary").fullmatch(name))
        if not keep[-1]:
            log.note(
                f"{table.at(row.number)}: dropped {quoted(next(filter(None, row.cells)))}, as it is no team."
            )
    table = table.keeping(keep)
    games = read_numbers(table, "games", log)
    if "games" not in table and "wins" in table and "losses" in table:
        records = zip(read_numbers(table, "wins", log), read_numbers(table, "losses", log), strict=True)
        games = [(wins or 0) + (losses or 0) for wins, losses in records]
    colors = _colors(table, log)
    columns = (
        [text(cell).strip("*") for cell in table.cells(short)],
        [
            "" if is_blank(cell) else text(cell).strip("*")
            for cell in table.cells(longer[-1] if longer else "")
        ],
        [first for first, _ in colors],
        games,
        _allowed_a_game(table, games, log),
        [second for _, second in colors],
        [
            tuple(text(cell).strip("*") for cell in cells)
            for cells in zip(*map(table.cells, (short, *longer)), strict=True)
        ],
    )
    return dict(zip(table.numbers, map(TeamFacts, *columns), strict=True))


def _colors(table: Table, log: Log) -> list[tuple[str, str]]:
    """Each team's two, from a column each or from one of "Navy / Gold"."""
    pairs = []
    for row, both, own in zip(table.numbers, table.cells("color"), table.cells("second_color"), strict=True):
        first, second, *_ = (
            part.strip() for part in [*_BETWEEN_COLORS.split("" if is_blank(both) else both), ""]
        )
        for name, cell in (("color", first), ("second_color", own)):
            if not is_blank(cell) and color(cell) is None:
                log.problem(
                    f'{table.at(row, name)}: {quoted(cell)} is not a color. Write "navy" or "#14508c".',
                    "color",
                )
        pairs.append((color(first) or "", color(own) or color(second) or ""))
    return pairs


def _allowed_a_game(table: Table, games: list[float | None], log: Log) -> list[float | None]:
    in_thousands = any(re.fullmatch(r"\d\.\d{3}", cell) for cell in table.cells("points_allowed"))
    allowed = read_numbers(table, "points_allowed", log, decimal="," if in_thousands else "")
    if not any(allowed):
        return [None] * len(allowed)
    in_total = _are_totals(table, allowed, games, log)
    least, most = BOUNDS["team_points"]
    averages: list[float | None] = []
    for row, points, played in zip(table.numbers, allowed, games, strict=True):
        where = table.at(row, "points_allowed")
        average = (points / played if points and played else None) if in_total else points or None
        if points and average is None:
            log.problem(
                f'{where}: a season total needs the games played. Give them in a column "games".', "games"
            )
        elif average and not least / 3 < average < most * 1.5:
            log.problem(
                f"{where}: that is {average:.1f} points a game. Correct it, or the games played.", "odd"
            )
        averages.append(average)
    return averages


def _are_totals(table: Table, allowed: list[float | None], games: list[float | None], log: Log) -> bool:
    column, heading = table.columns["points_allowed"], table.heading("points_allowed")
    least, most = BOUNDS["team_points"]
    middle = median(points for points in allowed if points)
    a_game = middle / median([played for played in games if played] or [1])
    if column.unit or any(points % 1 for points in allowed if points):
        in_total = column.unit == "totals"
    elif middle > most or a_game < least or a_game == middle:
        in_total = middle > most
    else:
        usual = BOUNDS["usual_team_points"]
        in_total = abs(math.log(a_game / usual)) < abs(math.log(middle / usual))
        log.warn(
            f'{table.label}: {heading} could be totals or averages. To settle it, put "total" or "per game" '
            "in the column's name."
        )
    log.note(f"{table.label}: {heading} was read as {'season totals' if in_total else 'averages a game'}.")
    return in_total
