"""What files say of teams: a teams file, and the several columns that a feed gives each team."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from kitgen.game.errors import InputError
from kitgen.game.records import TeamFacts
from kitgen.stats.colors import read_color
from kitgen.stats.inputs import BOUNDS, Source
from kitgen.stats.log import Log, Reading, quoted
from kitgen.stats.tables.cells import is_blank, pattern, read_numbers, text
from kitgen.stats.tables.columns import Column, Vocabulary, key
from kitgen.stats.tables.headers import Table, read_tables

TEAM_NAMES = ("code", "team", "full_name")  # the first that a file has is its own name for a team
_BETWEEN_COLORS = re.compile(r"/|;|&| and |,(?! ?\d)")
_LONGEST_CODE = 4
_TEAMS_A_PLACE = 1.5  # with more, the places are where the games were played


def teams_vocabulary() -> Vocabulary:
    """Return the column names of a teams file."""
    return Vocabulary(("teams",), TEAM_NAMES)


def read_teams(source: Source) -> Reading:
    """Read a file of teams' full names, colors and points allowed."""
    log = Log()
    tables = read_tables(source, teams_vocabulary(), log)
    usable = [table for table in tables if table.has_any(*TEAM_NAMES)]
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
    return Reading(teams=tuple(teams.values()), notes=log.notes, warnings=log.warnings)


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
    allowed, colors, teams = _allowed_a_game(table, games, log), _colors(table, log), {}
    for at, cells in enumerate(zip(*map(table.cells, (short, *longer)), strict=True)):
        names = tuple(text(cell).strip("*") for cell in cells)
        full_name = names[-1] if longer and not is_blank(names[-1]) else ""
        color, second_color = colors[at]
        teams[table.rows[at].number] = TeamFacts(
            names[0], full_name, color, games[at], allowed[at], second_color, names
        )
    return teams


def _colors(table: Table, log: Log) -> list[tuple[str, str]]:
    """Each team's two, from a column each or from one of "Navy / Gold"."""
    pairs = []
    for row, both, own in zip(table.numbers, table.cells("color"), table.cells("second_color"), strict=True):
        first, second, *_ = (
            part.strip() for part in [*_BETWEEN_COLORS.split("" if is_blank(both) else both), ""]
        )
        for name, cell in (("color", first), ("second_color", own)):
            if not is_blank(cell) and read_color(cell) is None:
                log.problem(
                    f'{table.at(row, name)}: {quoted(cell)} is not a color. Write "navy" or "#14508c".',
                    "color",
                )
        pairs.append((read_color(first) or "", read_color(own) or read_color(second) or ""))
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


def _is(kind: str, column: Column) -> bool:
    return pattern(kind).search(key(column.header)) is not None


def with_whole_names(table: Table, sides: Sequence[str], vocabulary: Vocabulary, log: Log) -> Table:
    """Put each team's place or code before its name, where one mascot stands for two teams."""
    sides = [side for side in sides if side in table]
    if not sides or not all(_is("mascot_column", table.columns[side]) for side in sides):
        return table
    for kind in ("place_column", "code_column"):
        found = [[c for c in table.rivals(side, vocabulary) if _is(kind, c)] for side in sides]
        if not all(found):
            continue
        pairs = [
            list(zip(table.cells_at(columns[0].place), table.cells(side), strict=True))
            for side, columns in zip(sides, found, strict=True)
        ]
        teams = {pair for each in pairs for pair in each if all(pair)}
        shared = {name for name, count in Counter(name for _, name in teams).items() if count > 1}
        if shared and len(teams) < _TEAMS_A_PLACE * len(dict(teams)):
            log.note(f"{table.label}: several teams are {quoted(min(shared))}, and were kept apart.")
            renamed = {name for _, name in teams} if kind == "place_column" else shared
            for side, own in zip(sides, pairs, strict=True):
                table = table.with_column(
                    side, [f"{place} {name}".strip() if name in renamed else name for place, name in own]
                )
            break
    return table


def teams_described(table: Table, sides: Sequence[str], vocabulary: Vocabulary) -> list[TeamFacts]:
    """Gather the other names and the colors that the rows give, where each team has its own."""
    names: dict[str, set[str]] = defaultdict(set)
    full_names = {}
    for side in filter(table.__contains__, sides):
        for column in table.rivals(side, vocabulary):
            pairs = {
                (text(a), text(b))
                for a, b in set(zip(table.cells(side), table.cells_at(column.place), strict=True))
            }
            if len(pairs) > len(dict(pairs)):
                continue  # it differs within a team, as the players' colleges do
            for team, other in sorted(pair for pair in pairs if not is_blank(pair[1])):
                before_mascot = _is("place_column", column) and other not in team
                names[team] |= {other, f"{other} {team}"} if before_mascot else {other}
                if len(team) <= _LONGEST_CODE < len(other) and _is("mascot_column", column) and " " in other:
                    full_names[team] = other
    uses = Counter(other for others in names.values() for other in others)
    painted = set(zip(*map(table.cells, ("team", "color", "second_color")), strict=True))
    colors = {text(team): (one, two) for team, one, two in sorted(painted) if one}
    teams = []
    for team in sorted({*names, *colors} - {""}):
        color, second = (read_color(cell) or "" for cell in colors.get(team, ("", "")))
        own = tuple(sorted(other for other in names[team] if uses[other] == 1))
        teams.append(TeamFacts(team, full_names.get(team, ""), color, second_color=second, other_names=own))
    return teams
