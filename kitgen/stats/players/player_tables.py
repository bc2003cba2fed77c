"""Which of a file's tables hold players, and what only its cells can tell about a column."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import filterfalse

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES
from kitgen.stats.inputs import ReadOptions, Source
from kitgen.stats.log import Log, quoted
from kitgen.stats.players.figures import PAIRED, SHOT_COUNTS
from kitgen.stats.players.shots import how_to_give_threes
from kitgen.stats.tables.cells import figure, full_names, is_blank, pattern
from kitgen.stats.tables.columns import COUNTS, NAMES, Vocabulary, is_unnamed, key, known_names, map_option
from kitgen.stats.tables.headers import Table, read_tables
from kitgen.stats.tables.seasons import is_playoffs, season_year
from kitgen.stats.teams import with_whole_names

TEAMS_NOT_PLAYERS = "is a table of teams, not of players. Export one with a row for each player."
ONLY_GRADES = tuple(name for name in GRADES if name not in COUNTS)
_ONLY_STATISTICS = ("points", "field_goals", "field_goal_attempts", "three_attempts", "free_throw_attempts")
_LONGER_THAN_A_TEAM = 20  # rows; one team's jerseys may well run 1, 2, 3


def players_vocabulary(columns: Mapping[str, str] | None = None) -> Vocabulary:
    """Return the column names of a players file, with those that the user has mapped."""
    return Vocabulary(("people", "players", "grades", "box_scores"), NAMES, columns or {})


def player_tables(source: Source, options: ReadOptions, log: Log) -> list[Table]:
    """Find the tables to read. Those that are about the same players become one."""
    vocabulary = players_vocabulary(options.columns)
    tables = read_tables(source, vocabulary, log, options.encoding)
    tables = [mend_columns(table, vocabulary, log) for table in tables]
    if len({table.title for table in tables}) > 1 and not any("games" in table for table in tables):
        tables = list(map(_as_one_game, tables))
    tables.sort(key=lambda table: -len(table.columns))
    if options.basis != "game-rows" and tables[1:]:
        tables = _join_alike(tables)
    faults = [_why_not_players(table, options.basis) for table in tables]
    if all(faults):
        raise InputError(faults[0])
    for table, fault in zip(tables, faults, strict=True):
        if fault and table.rows:
            _tell_of(table, "was left out, as it has no players' statistics.")
    return [table for table, fault in zip(tables, faults, strict=True) if not fault]


def _tell_of(table: Table, text: str) -> None:
    table.warn(f"the table from row {table.rows[0].number} {text}")


def _join_alike(tables: list[Table]) -> list[Table]:
    """Sites split a team's figures over several tables, and give them again as averages."""
    kept: list[Table] = []
    homes: dict[tuple[str, str, object], int] = {}
    for table in tables:
        when = season_year(table.title), is_playoffs(table.title)
        people = [(*who, when) for who in _who(table) if who[0]]
        shared = Counter(homes[who] for who in people if who in homes).most_common(1)
        if shared and shared[0][1] > len(people) / 2 and not table.has_any("date", "game"):
            home = shared[0][0]
            kept[home] = _with_columns_from(table, kept[home])
        else:
            homes |= dict.fromkeys(people, len(kept))
            kept.append(table)
    return kept


def _who(table: Table) -> list[tuple[str, str]]:
    return list(zip(full_names(table), table.cells("team"), strict=True))


def _with_columns_from(other: Table, table: Table) -> Table:
    """The fuller table, with the columns that it lacks, or has only as averages."""
    names = [
        name
        for name, column in other.columns.items()
        if name not in NAMES
        and (name not in table or (table.columns[name].unit == "per-game" and not column.unit))
    ]
    if not names or any(count > 1 for who, count in Counter(_who(other)).items() if who[0]):
        why = "was left out, as its players are in another table."
        _tell_of(other, f"{why} To read it, save it as a file of its own.")
        return table
    _tell_of(other, f"gave {', '.join(map(other.heading, names))} to another table of its players.")
    for name in names:
        cells, column = dict(zip(_who(other), other.cells(name), strict=True)), other.columns[name]
        joined = [cells.get(who, "") for who in _who(table)]
        table = table.with_column(name, joined, column.header, column.unit)
    return table


def is_grade_sheet(table: Table, basis: str | None) -> bool:
    """Tell grades from statistics. Twos, threes and free throws are grades only under those very names."""
    if basis is not None:
        return basis == "grades"
    if table.has_any(*_ONLY_STATISTICS):
        return False
    headers = [table.columns[name].header for name in GRADES if name in table]
    as_grades = all(
        key(each) in known_names("grades") or table.vocabulary.is_chosen(each) for each in headers
    )
    return bool(headers) and as_grades and (table.has_any(*ONLY_GRADES) or "games" not in table)


def _why_not_players(table: Table, basis: str | None) -> str:
    """The refusal that a table has earned, or "" if it can be read."""
    label, map_points = table.label, map_option("points")
    if not table.columns:
        if all(map(is_unnamed, table.header)):
            return (
                f"{label} has no header: its first row is already figures. Add a row of column names such as "
                "Player, Games and Points above it, or name each by its place, as in "
                + map_option("name", "column 1")
            )
        return (
            f"{label} has no row of column names that kitgen knows. {table.listing()} Put names such as "
            "Player, Games and Points in the first row, or say what yours mean: " + map_points
        )
    if not table.has_any(*NAMES):
        if "team" in table and len(set(table.cells("team"))) == len(table.rows) > 1:
            return f"{label} {TEAMS_NOT_PLAYERS}"
        likely = (each.header for each in table.unused() if _holds_names(table.cells_at(each.place)))
        return (
            f'{label} has no column of player names. {table.listing()} Add one called "Player", or say '
            "which it is: " + map_option("name", next(likely, "Their column"))
        )
    scores = "points" in table or ("free_throws" in table and ("field_goals" in table or "twos" in table))
    if is_grade_sheet(table, basis):
        if not table.has_any(*GRADES):
            return f"{label} has no columns of grades. Call them {', '.join(GRADES)}."
    elif not scores:
        fault = (
            "has no column of points" if table.has_any(*COUNTS) else "is a roster with no statistics columns"
        )
        return (
            f'{label} {fault}. {table.listing()} Add points as "PTS", or say which holds them: ' + map_points
        )
    elif column := _unread_threes(table):
        found = f"{label} has no points and no threes made, but {quoted(column)} may be about threes. "
        if table.vocabulary.meaning(column):
            return found + how_to_give_threes()
        return found + how_to_give_threes(column) + " If not, add " + map_option("ignore", column)
    return "" if table.rows else str(table.without_any("player"))


def _as_one_game(table: Table) -> Table:
    """A scorebook may have a sheet for each game."""
    if not pattern("one_game").fullmatch(table.title):
        return table
    games = [table.title] * len(table.rows)
    return replace(table, title=table.file_title).with_column("game", games, "the sheet's name")


def mend_columns(table: Table, vocabulary: Vocabulary, log: Log) -> Table:
    """Settle the columns that only their cells, or the columns around them, can tell."""
    columns = dict(table.columns)
    for column in table.unused() if columns and not table.has_any(*NAMES) else ():
        if "name" not in columns and is_unnamed(column.header) and _holds_names(table.cells_at(column.place)):
            log.note(f"{table.label}: column {column.place + 1} has no name, and holds the players' names.")
            columns["name"] = column
    for column in () if "team" in table else table.unused():
        if pattern("team_column").search(key(column.header)) and not vocabulary.meaning(column.header):
            teams = set(filter(None, table.cells_at(column.place)))
            if 0 < len(teams) <= len(table.rows) / 2 and all(figure(team) is None for team in teams):
                columns.setdefault("team", column)
    by_year = "season" in table and key(columns["season"].header) in ("year", "yr")
    if by_year and not any(map(season_year, set(table.cells("season")))):
        del columns["season"]  # class years
    if _numbers_count_rows(table) and not vocabulary.is_chosen(columns["number"].header):
        del columns["number"]
    table = with_whole_names(replace(table, columns=columns), ["team"])
    return _attempts_from_misses(_total_as_points(_add_up_game_columns(table)))


def _unread_threes(table: Table) -> str:
    """If neither points nor threes are known, a column that may be about threes, by its name or its place."""
    if "points" in table or "threes" in table or ("twos" in table and "field_goals" in table):
        return ""
    shown = [table.columns[name].header for name in ("three_attempts", "three_percent") if name in table]
    shots = [column.place for name, column in table.columns.items() if name in SHOT_COUNTS]
    likely = [
        column.header
        for column in table.unused()
        if not table.vocabulary.meaning(column.header)
        if pattern("threes_column").search(column.header)
        or (min(shots) < column.place < max(shots) and "".join(table.cells_at(column.place)).isdecimal())
    ]
    return "" if shown[1:] else next(iter(likely + shown), "")


def _holds_names(cells: list[str]) -> bool:
    return len({cell for cell in cells if re.search(r"[^\W\d]{2}", cell)}) > len(cells) / 2


def _numbers_count_rows(table: Table) -> bool:
    """In a list of leaders, "#" is the rank, which on a later page does not start at 1."""
    cells, teams = (table.cells(name)[:_LONGER_THAN_A_TEAM] for name in ("number", "team"))
    if not (cells and re.fullmatch("[0-9]{1,4}", cells[0])):
        return False
    counting = cells == [str(int(cells[0]) + at) for at in range(len(cells))]
    return counting and (len(cells) == _LONGER_THAN_A_TEAM or len(set(filter(None, teams))) > 2)


def _total_as_points(table: Table) -> Table:
    """A scorebook calls the points "Total". Beside kinds of rebounds, it is their sum."""
    if table.has_any("points", "offensive_rebounds", "defensive_rebounds"):
        return table
    if not table.has_any("games", "field_goals", "twos"):
        return table
    open_columns = [*table.unused(), *filter(None, [table.columns.get("rebounds")])]
    totals = [each for each in open_columns if key(each.header) in ("total", "totals", "tot")]
    if len(totals) != 1 or table.vocabulary.is_chosen(totals[0].header):
        return table
    (total,) = totals
    told = f"{quoted(total.header)} was read as points."
    table.warn(f"{told} If it is not, say so with " + map_option("ignore", total.header))
    others = {name: column for name, column in table.columns.items() if column != total}
    return replace(table, columns=others | {"points": total})


def _attempts_from_misses(table: Table) -> Table:
    """Scoring apps count makes and misses."""
    for column in table.unused():
        meaning = known_names("misses").get(key(column.header))
        if not meaning or table.vocabulary.is_chosen(column.header):
            continue
        made, tried = meaning.field, PAIRED[meaning.field]
        if made in table and tried not in table:
            table.note(f"attempts are {table.heading(made)} plus {quoted(column.header)}.")
            attempts = map(_sum, table.cells(made), table.cells_at(column.place))
            table = table.with_column(tried, attempts, column.header)
    return table


def _sum(*cells: str) -> str:
    """Add up cells. A bad one is passed on, to be refused with its row and column."""
    counts = {cell: figure(cell) for cell in cells if not is_blank(cell)}
    bad = [cell for cell, count in counts.items() if count is None or count < 0]
    if bad or not counts:
        return "".join(bad[:1])
    return f"{sum(counts.get(cell) or 0 for cell in cells):g}"


def _add_up_game_columns(table: Table) -> Table:
    """A scorebook may have a column of points for each game."""
    places = [column.place for column in table.unused() if pattern("one_game").fullmatch(column.header)]
    if len(places) < 2 or "games" in table or any(name in table for name in COUNTS if name != "points"):
        return table
    played = [list(filterfalse(is_blank, cells)) for cells in zip(*map(table.cells_at, places), strict=True)]
    span = f"{table.header[places[0]]} to {table.header[places[-1]]}"
    table.warn(f"the columns {span} were read as points in each game, and a blank as a game missed.")
    table = table.with_column("games", [str(len(cells) or "") for cells in played], span)
    return table.with_column("points", [_sum(*cells) for cells in played], span, "totals")
