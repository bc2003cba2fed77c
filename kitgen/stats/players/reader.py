"""Files of players' statistics or grades, read into entries and the results that their rows hold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from kitgen.game.errors import InputError, suggest
from kitgen.game.line import GRADES
from kitgen.game.messages import option
from kitgen.game.records import Game
from kitgen.game.rules import POSITIONS
from kitgen.stats.inputs import AS_USUAL, BASES, ReadOptions, Source, Upload
from kitgen.stats.log import ColumnUse, Log, Reading
from kitgen.stats.players.lines import ABOUT_THE_GAME, read_lines
from kitgen.stats.players.people import identify, name_everyone
from kitgen.stats.players.player_tables import ONLY_GRADES, is_grade_sheet, player_tables
from kitgen.stats.players.roster import distinct_rows, refuse_mixed_seasons, roster
from kitgen.stats.results.reader import GAME_COLUMNS, games_in
from kitgen.stats.tables.cells import grades_in, team_from_title, text
from kitgen.stats.tables.columns import NAMES, Column, key
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.seasons import pick_season, pick_stage, year_of
from kitgen.stats.tables.sheets import Row
from kitgen.stats.teams import teams_described

_MINUTES_SLACK = 0.03  # each player's minutes may be rounded


def read_players(
    sources: Sequence[Source], options: ReadOptions = AS_USUAL, scheduled: Mapping[str, str] | None = None
) -> Reading:
    """Read files of players. `scheduled` has the stages that a schedule gives to games, by their ids."""
    if not sources:
        raise InputError("No players file was given. Name one, or run kitgen init for a blank sheet.")
    log = Log(options.strict)
    problems: list[str] = []
    tables, seasons = _tables_of(sources, options, log, problems)
    tables, stage = pick_stage(tables, options.stage, scheduled) if tables else ([], "")
    frames, uses, teams = [], [], []
    for table in tables:
        try:
            read = _read_grades if is_grade_sheet(table, options.basis) else read_lines
            rows, basis = read(table, options.basis)
            frames.append(rows.assign(where=rows.index.map(table.at), file=table.label, year=table.year))
            teams += teams_described(table, ["team"])
            uses.append(_column_use(table, basis))
        except InputError as error:
            problems += error.problems
        problems += log.take_problems()
    if problems:
        raise InputError(*problems)
    _check_map(options.columns or {}, uses)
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
        basis=bases.pop() if len(bases) == 1 else "mixed",
        season=seasons.pop() if len(seasons) == 1 else "",
        games=_results_of(rows),
        teams=tuple(teams),
        stage=stage,
    )


def _tables_of(
    sources: Sequence[Source], options: ReadOptions, log: Log, problems: list[str]
) -> tuple[list[Table], set[str]]:
    """Find every file's tables of the wanted season, and its names. A file's faults add to `problems`."""
    tables: list[Table] = []
    seasons = set()
    for source in sources:
        try:
            own, season = pick_season(player_tables(source, options, log), options.season)
        except InputError as error:
            problems += error.problems
            continue
        given, taken = source.team if isinstance(source, Upload) else "", {each.team for each in tables}
        for table in own:
            table.team, table.year = _own_team(table, own, taken, given), year_of(table, season)
        tables += own
        seasons.add(season)
    return tables, seasons


def _own_team(table: Table, siblings: Sequence[Table], taken: set[str], given: str) -> str:
    """The team of a table that names none: from its file or sheet, or else from the line above it."""
    shares_sheet = sum(each.title == table.title for each in siblings) > 1 and "game" not in table
    title = text(table.above[-1].cells[0]) if shares_sheet and table.above else table.title
    name = text(given) or team_from_title(title)
    return next(each for each in (name, *(f"{name} {n + 2}" for n in range(len(taken)))) if each not in taken)


def _read_grades(table: Table, basis: str | None) -> tuple[pd.DataFrame, str]:
    table, people = identify(table, GRADES, names_suffice=True)
    if people.empty:
        raise table.without_any("player")
    told = f"the figures were read as {BASES['grades']}."
    if basis or table.has_any(*ONLY_GRADES):
        table.note(told)
    else:
        table.warn(f"{told} If they are baskets made, add a column of games.")
    people["grades"] = pd.Series({row.number: grades_in(table, row) for row in table.rows}, dtype=object)
    people = name_everyone(table, people)
    return people.drop(index=list(table.log.forgive(table.label, len(people))), errors="ignore"), "grades"


def _column_use(table: Table, basis: str) -> ColumnUse:
    on_grade_sheets = (*GRADES, *NAMES, "team", "position", "number", "season", "id")
    used = {
        name: column
        for name, column in table.columns.items()
        if (name in on_grade_sheets if basis == "grades" else name not in ONLY_GRADES)
    }
    pairs = [
        (column.header or f"column {column.place + 1}", f"{name} ({column.unit})" if column.unit else name)
        for name, column in used.items()
    ]
    unused = [each.header for each in replace(table, columns=used).unused() if each.header]
    unused = [header for header in unused if header not in dict(pairs)]  # or read in another form
    return ColumnUse(table.label, tuple(pairs), tuple(unused), basis)


def _check_map(columns: Mapping[str, str], uses: Sequence[ColumnUse]) -> None:
    headers = [header for use in uses for header in (*(their for their, _ in use.used), *use.unused)]
    known = {key(header) for header in headers}
    lost = [their for their in columns if key(their) not in known and not key(their).startswith("column")]
    if lost:
        told = f' names a column "{lost[0]}", which is not there. {suggest(lost[0], headers)}'
        raise InputError(option("map") + told)


def _results_of(rows: pd.DataFrame) -> tuple[Game, ...]:
    """The games whose two scores are known. One that does not say who was at home is neutral."""
    rows = rows[rows["game"].notna() & (rows["game"] != "") & (rows["team"] != "")]
    if rows.empty:
        return ()
    by_side = rows.groupby(["game", "team"], sort=False)
    sides = by_side[[name for name in ABOUT_THE_GAME if name in rows]].first().astype(object).fillna("")
    if "team_points" not in sides:
        whole = (by_side.size() >= POSITIONS) & _has_all_its_minutes(by_side["minutes"].sum())
        sides["team_points"] = by_side["points"].sum().map("{:.0f}".format).where(whole, "")
    sides = sides.reset_index("team").rename(columns={"game_id": "game"})
    header = ["game id" if name == "game" else name for name in sides.columns]
    columns = {name: Column(place, header[place]) for place, name in enumerate(sides.columns)}
    lines = [Row(number, cells) for number, cells in enumerate(sides.to_numpy().tolist(), 1)]
    games = games_in(Table("", "", lines, "", GAME_COLUMNS, Log(), header, columns), usual_site="neutral")
    return tuple(game for game in games if game.home_points != game.away_points and game.home != game.away)


def _has_all_its_minutes(minutes: "pd.Series[float]") -> "pd.Series[bool]":
    """Whole teams all play as long, but for overtime. The players of a partial list do not sum to a score."""
    usual = minutes.median()
    alike = ((minutes - usual).abs() <= _MINUTES_SLACK * usual).mean() > 0.5
    return (minutes >= (1 - _MINUTES_SLACK) * usual) & alike
