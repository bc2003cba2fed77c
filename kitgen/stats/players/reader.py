"""Files of players' statistics or grades, read into entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from kitgen.game.errors import InputError, suggest
from kitgen.game.line import GRADES, Entry
from kitgen.game.records import Game, TeamFacts
from kitgen.game.text.messages import option
from kitgen.stats.files.sheets import Source, Upload
from kitgen.stats.log import Log
from kitgen.stats.players.basis import BASES
from kitgen.stats.players.box_scores import results_of
from kitgen.stats.players.grade_sheet import read_grades
from kitgen.stats.players.lines import read_lines
from kitgen.stats.players.people import identify, name_everyone
from kitgen.stats.players.player_tables import ONLY_GRADES, is_grade_sheet, player_tables, players_vocabulary
from kitgen.stats.players.roster import distinct_rows, roster
from kitgen.stats.players.seasons import pick_season, refuse_mixed_seasons, year_of
from kitgen.stats.tables.cells import text
from kitgen.stats.tables.columns import NAMES, Vocabulary, key
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.names import team_from_title
from kitgen.stats.tables.team_columns import teams_described


@dataclass(frozen=True)
class ColumnUse:
    """Which of a file's columns became what."""

    file: str
    used: tuple[tuple[str, str], ...]  # their column, our field
    unused: tuple[str, ...]
    basis: str


@dataclass(frozen=True)
class Reading:
    entries: tuple[Entry, ...]  # season totals
    notes: tuple[str, ...] = ()  # every row dropped or mended, with why
    warnings: tuple[str, ...] = ()  # those of the notes that could be a misreading
    columns: tuple[ColumnUse, ...] = ()
    basis: str = "totals"  # one of BASES, or "mixed" if the files differ
    season: str = ""
    games: tuple[Game, ...] = ()  # the results that rows for each game hold
    teams: tuple[TeamFacts, ...] = ()  # the teams' other names and colors, where the rows give them


def read_players(
    sources: Sequence[Source],
    *,
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> Reading:
    """Read one or more files. `columns` maps their column names to our fields, or to "ignore".

    With `strict`, one impossible row refuses the file.
    """
    if not sources:
        raise InputError("No players file was given. Name one, or run kitgen init for a blank sheet.")
    basis = _known_basis(basis)
    vocabulary = players_vocabulary(columns)
    log = Log(strict)
    frames, uses, seasons = [], [], set()
    taken: set[str] = set()
    teams: list[TeamFacts] = []
    problems: list[str] = []
    for source in sources:
        try:
            tables, its_season = pick_season(
                player_tables(source, vocabulary, basis, log, encoding), season, log
            )
            seasons.add(its_season)
            given = source.team if isinstance(source, Upload) else ""
            own_teams = [_own_team(table, tables, taken, given) for table in tables]
            taken.update(own_teams)
            for table, own_team in zip(tables, own_teams, strict=True):
                rows, its_basis = _read_table(table, own_team, vocabulary, basis, log)
                where, year = [table.at(row) for row in rows.index], year_of(table, its_season)
                frames.append(rows.assign(where=where, file=table.label, year=year))
                teams += teams_described(table, ["team"], vocabulary)
                uses.append(_column_use(table, its_basis))
        except InputError as error:
            problems += error.problems
        problems += log.take_problems()
    if problems:
        raise InputError(*problems)
    _check_map(columns or {}, uses)
    rows = distinct_rows(pd.concat(frames, ignore_index=True), log)
    refuse_mixed_seasons(rows)
    entries = roster(rows, log)
    log.stop_at_problems()
    bases = {use.basis for use in uses}
    return Reading(
        entries,
        log.notes,
        log.warnings,
        tuple(uses),
        bases.pop() if len(bases) == 1 else "mixed",
        seasons.pop() if len(seasons) == 1 else "",
        results_of(rows),
        tuple(teams),
    )


def _known_basis(basis: str | None) -> str | None:
    names = {key(name): name for name in BASES}
    if basis is not None and key(basis) not in names:
        raise InputError(f'There is no basis "{basis}". {suggest(basis, BASES)}')
    return basis and names[key(basis)]


def _own_team(table: Table, siblings: Sequence[Table], taken: set[str], given: str) -> str:
    """The team of a table that names none: from its file or sheet, or else from the line above it."""
    shares_sheet = sum(each.title == table.title for each in siblings) > 1 and "game" not in table
    name = text(given) or team_from_title(
        text(table.above[-1].cells[0]) if shares_sheet and table.above else table.title
    )
    return next(each for each in (name, *(f"{name} {n + 2}" for n in range(len(taken)))) if each not in taken)


def _read_table(
    table: Table, own_team: str, vocabulary: Vocabulary, basis: str | None, log: Log
) -> tuple[pd.DataFrame, str]:
    if not is_grade_sheet(table, vocabulary, basis):
        return read_lines(table, own_team, basis, log)
    table, people = identify(table.without_overflow(log), GRADES, own_team, log, names_suffice=True)
    if people.empty:
        raise InputError(f"{table.label} has column names but no players. Add a row for each player.")
    told = f"{table.label}: the figures were read as {BASES['grades']}."
    if basis or any(name in table for name in ONLY_GRADES):
        log.note(told)
    else:
        log.warn(f"{told} If they are baskets made, add a column of games.")
    people["grades"] = pd.Series(read_grades(table, log), index=people.index, dtype=object)
    people = name_everyone(table, people, log)
    return people.drop(index=list(log.forgive(table.label, len(people))), errors="ignore"), "grades"


def _column_use(table: Table, basis: str) -> ColumnUse:
    on_grade_sheets = (*GRADES, *NAMES, "team", "position", "number", "season", "id")
    used = {
        name: column
        for name, column in table.columns.items()
        if (name in on_grade_sheets if basis == "grades" else name not in ONLY_GRADES)
    }
    places = {column.place for column in used.values()}
    return ColumnUse(
        table.label,
        tuple(
            (
                column.header or f"column {column.place + 1}",
                f"{name} ({column.unit})" if column.unit else name,
            )
            for name, column in used.items()
        ),
        tuple(header for place, header in enumerate(table.header) if header and place not in places),
        basis,
    )


def _check_map(columns: Mapping[str, str], uses: Sequence[ColumnUse]) -> None:
    headers = [header for use in uses for header in (*(their for their, _ in use.used), *use.unused)]
    known = {key(header) for header in headers}
    lost = [their for their in columns if key(their) not in known and not key(their).startswith("column")]
    if lost:
        raise InputError(
            *(
                option("map") + f' names a column "{their}", which is not there. {suggest(their, headers)}'
                for their in lost
            )
        )
