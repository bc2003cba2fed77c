"""Which of a file's tables hold players."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from operator import itemgetter

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES
from kitgen.game.text.messages import option
from kitgen.stats.files.sheets import Source
from kitgen.stats.log import Log, quoted
from kitgen.stats.players.column_mends import holds_names, mend_columns, unread_threes
from kitgen.stats.players.shots import how_to_give_threes
from kitgen.stats.tables.cells import pattern
from kitgen.stats.tables.columns import COUNTS, NAMES, Column, Vocabulary, key, known_names
from kitgen.stats.tables.dates import season_year
from kitgen.stats.tables.headers import Table, read_tables
from kitgen.stats.tables.names import full_names

TEAMS_NOT_PLAYERS = "is a table of teams, not of players. Export one with a row for each player."
ONLY_GRADES = tuple(name for name in GRADES if name not in COUNTS)
_ONLY_STATISTICS = ("points", "field_goals", "field_goal_attempts", "three_attempts", "free_throw_attempts")


def players_vocabulary(columns: Mapping[str, str] | None = None) -> Vocabulary:
    return Vocabulary(("people", "players", "grades", "box_scores"), NAMES, columns)


def player_tables(
    source: Source, vocabulary: Vocabulary, basis: str | None, log: Log, encoding: str | None = None
) -> list[Table]:
    """The tables to read. Those that are about the same players become one."""
    tables = [
        mend_columns(table, vocabulary, log) for table in read_tables(source, vocabulary, log, encoding)
    ]
    if len({table.title for table in tables}) > 1 and not any("games" in table for table in tables):
        tables = [
            _as_one_game(each) if pattern("one_game").fullmatch(each.title) else each for each in tables
        ]
    tables.sort(key=lambda table: -len(table.columns))
    if basis != "game-rows":
        tables = _join_alike(tables, log)
    faults = [_why_not_players(table, vocabulary, basis) for table in tables]
    if all(faults):
        raise InputError(faults[0])
    for table, fault in zip(tables, faults, strict=True):
        if fault and table.rows:
            log.warn(f"{_naming(table)} was left out, as it has no players' statistics.", "table")
    return [table for table, fault in zip(tables, faults, strict=True) if not fault]


def _naming(table: Table) -> str:
    return f"{table.label}: the table from row {table.rows[0].number}"


def _join_alike(tables: list[Table], log: Log) -> list[Table]:
    """Sites split a team's figures over several tables, and give them again as averages or for playoffs."""
    kept: list[Table] = []
    homes: dict[tuple[str, str, int | None], int] = {}
    for table in tables:
        people = [(*who, season_year(table.title)) for who in _who(table) if who[0]]
        home, shared = max(
            Counter(homes[who] for who in people if who in homes).items(), key=itemgetter(1), default=(0, 0)
        )
        if shared > len(people) / 2 and "date" not in table and "game" not in table:
            kept[home] = _with_columns_from(table, kept[home], log)
        else:
            homes |= dict.fromkeys(people, len(kept))
            kept.append(table)
    return kept


def _who(table: Table) -> list[tuple[str, str]]:
    return list(zip(full_names(table), table.cells("team"), strict=True))


def _with_columns_from(other: Table, table: Table, log: Log) -> Table:
    """The fuller table, with the columns that it lacks, or has only as averages."""
    names = [
        name
        for name, column in other.columns.items()
        if name not in NAMES
        and (name not in table or (table.columns[name].unit == "per-game" and not column.unit))
    ]
    cells = dict(zip(_who(other), zip(*map(other.cells, names), strict=True), strict=False))
    if not names or any(count > 1 for who, count in Counter(_who(other)).items() if who[0]):
        log.warn(
            f"{_naming(other)} was left out, as its players are in another table. To read it, save it as a "
            "file of its own.",
            "table",
        )
        return table
    log.warn(
        f"{_naming(other)} gave {', '.join(map(other.heading, names))} to another table of its players.",
        "join",
    )
    columns = {
        name: replace(other.columns[name], place=len(table.header) + at) for at, name in enumerate(names)
    }
    return table.widened(columns, [list(cells.get(who, [""] * len(names))) for who in _who(table)])


def is_grade_sheet(table: Table, vocabulary: Vocabulary, basis: str | None) -> bool:
    """Twos, threes and free throws are grades only under those very names, and away from statistics."""
    if basis is not None:
        return basis == "grades"
    if any(name in table for name in _ONLY_STATISTICS):
        return False
    headers = [table.columns[name].header for name in GRADES if name in table]
    spelled_as_grades = all(
        key(each) in known_names("grades") or vocabulary.is_chosen(each) for each in headers
    )
    only_grades = any(name in table for name in ONLY_GRADES)
    return bool(headers) and spelled_as_grades and (only_grades or "games" not in table)


def _why_not_players(table: Table, vocabulary: Vocabulary, basis: str | None) -> str:
    """The refusal that a table has earned, or "" if it can be read."""
    label, map_points = table.label, option("map", '"Their column=points"') + "."
    if not table.columns:
        return (
            f"{label} has no row of column names that kitgen knows. {table.listing()} Put names such as "
            "Player, Games and Points in the first row, or say what yours mean: " + map_points
        )
    if not any(name in table for name in NAMES):
        if "team" in table and len(set(table.cells("team"))) == len(table.rows) > 1:
            return f"{label} {TEAMS_NOT_PLAYERS}"
        guess = next(
            (column.header for column in table.unused() if holds_names(table, column)), "Their column"
        )
        return (
            f'{label} has no column of player names. {table.listing()} Add one called "Player", or say '
            "which it is: " + option("map", f'"{guess}=name"') + "."
        )
    scores = "points" in table or ("free_throws" in table and ("field_goals" in table or "twos" in table))
    if is_grade_sheet(table, vocabulary, basis):
        if not any(name in table for name in GRADES):
            return f"{label} has no columns of grades. Call them {', '.join(GRADES)}."
    elif not any(name in table for name in COUNTS):
        return (
            f"{label} is a roster with no statistics columns. {table.listing()} Export the table of totals "
            "or averages, or say which column holds the points: " + map_points
        )
    elif not scores:
        return (
            f'{label} has no column of points. {table.listing()} Add one called "PTS", or say which it is: '
            + map_points
        )
    elif column := unread_threes(table, vocabulary):
        found = f"{label} has no points and no threes made, but {quoted(column)} may be about threes. "
        if vocabulary.meaning(column):
            return found + how_to_give_threes()
        return (
            found + how_to_give_threes(column) + " If not, add " + option("map", f'"{column}=ignore"') + "."
        )
    return "" if table.rows else f"{label} has column names but no players. Add a row for each player."


def _as_one_game(table: Table) -> Table:
    """A scorebook may have a sheet for each game."""
    game = {"game": Column(len(table.header), "the sheet's name")}
    return replace(table, title=table.file_title).widened(game, [[table.title]] * len(table.rows))
