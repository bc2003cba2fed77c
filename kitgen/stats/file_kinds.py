"""Files that are given together, told apart into players, results and teams."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kitgen.game.line import GRADES
from kitgen.stats.files.sheets import Source, open_sheets
from kitgen.stats.log import Log
from kitgen.stats.players.player_tables import players_vocabulary
from kitgen.stats.results.reader import games_vocabulary, has_sides
from kitgen.stats.tables.columns import NAMES
from kitgen.stats.tables.headers import Table, tables_in
from kitgen.stats.teams import TEAM_NAMES, teams_vocabulary

_ROWS_ENOUGH = 1_000
_SCORING = {"points", "field_goals", "twos", *GRADES}
_ABOUT_A_TEAM = {*TEAM_NAMES, "color", "points_allowed"}


@dataclass(frozen=True)
class SortedFiles:
    players: list[Source] = field(default_factory=list)
    results: list[Source] = field(default_factory=list)
    teams: list[Source] = field(default_factory=list)


def sort_files(
    sources: Sequence[Source], columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> SortedFiles:
    """By their columns. A lone file, standard input and a file of no known kind are taken for players."""
    files = SortedFiles()
    for source in sources:
        kind = kind_of(source, columns, encoding) if len(sources) > 1 else ""
        {"results": files.results, "teams": files.teams}.get(kind, files.players).append(source)
    return files


def kind_of(source: Source, columns: Mapping[str, str] | None = None, encoding: str | None = None) -> str:
    """One of "players", "results" and "teams", or "" if it is not known."""
    if str(source) == "-":
        return ""  # it can be read only once
    vocabularies = players_vocabulary(columns), games_vocabulary(), teams_vocabulary()
    sheets = open_sheets(source, lambda row: max(each.score(row) for each in vocabularies), Log(), encoding)
    tops = [replace(sheet, rows=sheet.rows[:_ROWS_ENOUGH]) for sheet in sheets]
    players, games, teams = (
        [table for sheet in tops for table in tables_in(sheet, each, Log())] for each in vocabularies
    )
    # A team's box score may call the team's column "name", but has no more than two rows for a game.
    if any(table.columns.keys() & NAMES and table.columns.keys() & _SCORING for table in players):
        return "results" if any(map(_has_a_row_a_side, games)) else "players"
    if any(map(has_sides, games)):
        return "results"
    return "teams" if any(map(_lists_teams, teams)) else ""


def _has_a_row_a_side(table: Table) -> bool:
    named = "team" in table and table.columns["team"].header.casefold() == "name" and "game" in table
    return named and 2 * len(set(table.cells("game"))) >= len(table.rows)


def _lists_teams(table: Table) -> bool:
    once_each = all(len(set(table.cells(name))) > len(table.rows) / 2 for name in TEAM_NAMES if name in table)
    return once_each and ("team" in table or len(table.columns.keys() & _ABOUT_A_TEAM) > 1)
