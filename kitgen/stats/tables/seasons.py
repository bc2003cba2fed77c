"""When a row's game was played: its date, its season and its stage."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import quantiles

from dateutil.parser import parse

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.words import counted, listed
from kitgen.stats.inputs import BOUNDS, STAGES
from kitgen.stats.log import quoted
from kitgen.stats.tables.cells import is_blank, is_unplayed, pattern
from kitgen.stats.tables.columns import key, map_option
from kitgen.stats.tables.headers import Table
from kitgen.store.bundled import data_table

_UNLIKE = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))  # in year, month and day
_TIME = re.compile(r"[T\s,]+\d{1,2}:\d\d.*")
_SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)
_SEASON = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:\s*[-–/]\s*(\d{4}|\d\d))?(?!\d)|^(\d\d)[-–/](\d\d)$")
_WHOLE_DATE = re.compile(r"\d{4}([-_.])\d\d?\1\d\d?|\d\d?([-_. ])(\d\d?|[A-Za-z]{3})\2\d{4}")
_LONGEST_SEASON = 366  # days: the NBA's of 2019-20 took 355
_OFF_SEASON = 60  # days, at least
_OCTOBER = 10
_A_LEAGUE = 6  # teams, at least
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# NBA.com's ids. A season's is its stage and its first year. A game's is its league, stage, year and number.
_SEASON_ID = re.compile(r"([1-6])((?:19|20)\d\d)")
_GAME_ID = re.compile(r"(?P<league>00|1[03-6]|20)?(?P<stage>[1-6])\d\d0[01]\d{3}")
_WNBA_ID = "10"
_STAGES = data_table("reading")["stages"]
_NOT_COUNTED = {"playoffs": "the playoffs", "exhibition": "exhibitions", "regular": "the regular season"}


def season_year(season: str) -> int | None:
    """Find the year in which a season ends: 2019 for "2018-19". None if it names no year."""
    found = _SEASON.search(season)
    if found is None:
        return None
    return _full_year(int(found[4])) if found[4] else int(found[1]) + bool(found[2])


def season_of_dates(dates: Iterable[str]) -> int | None:
    """Find the year in which these dates' season ends, if they are of one. Winter ends next year."""
    days = sorted(map(datetime.date.fromisoformat, set(filter(None, dates))))
    if not days or (days[-1] - days[0]).days > _LONGEST_SEASON:
        return None
    return days[0].year + 1 if days[0].month >= _OCTOBER else days[-1].year


def season_in_name(file: str) -> int | None:
    """Find the season in a name such as nba-1996. A whole date is only the day when the file was saved."""
    plain = _WHOLE_DATE.sub(" ", file)
    for first, last in re.findall(r"(?<!\d)((?:19|20)\d\d)[_ .]?(\d{4}|\d\d)(?!\d)", plain):
        if str(int(first) + 1).endswith(last):  # as in 2022_23
            return int(first) + 1
    return season_year(plain)


def _full_year(year: int) -> int:
    return year + (2000 if year < 46 else 1900)  # the NBA began in 1946


def _date(cell: str, day_first: bool) -> datetime.date | None:
    """The parser would fill in a missing part, and swap a day and month that cannot be. Neither is a date."""
    plain = _TIME.sub("", cell)
    if re.fullmatch(r"\d{5}([.,]\d+)?", plain):
        return _SPREADSHEET_DAY_ZERO + datetime.timedelta(int(plain[:5]))
    day_first = day_first and not plain[:4].isdecimal()
    try:
        if _ISO_DATE.fullmatch(plain):
            return datetime.date.fromisoformat(plain)
        (date,) = {
            parse(plain, default=each, dayfirst=day_first, fuzzy=True, ignoretz=True) for each in _UNLIKE
        }
        date = date.replace(year=date.year if str(date.year) in plain else _full_year(date.year % 100))
    except (ValueError, ArithmeticError):
        return None
    lead = re.search(r"(?<!\d)(\d\d?)[-/.]\d\d?[-/.]\d", plain)
    return None if lead and int(lead[1]) != (date.day if day_first else date.month) else date.date()


def _fit(dates: list[datetime.date | None]) -> tuple[int, int]:
    """The right order reads every date, and keeps neighboring rows near each other."""
    read = [date for date in dates if date]
    return -len(read), sum(abs((later - earlier).days) for earlier, later in pairwise(read))


def _readings(cells: Sequence[str]) -> list[list[datetime.date | None]]:
    """With the day first and with the month first, the likelier before the other."""
    readings = {}
    for day_first in (True, False) if any("." in cell for cell in cells) else (False, True):
        known = {cell: _date(cell, day_first) for cell in set(cells)}
        readings[day_first] = [known[cell] for cell in cells]
    return sorted(readings.values(), key=_fit)


def days_of(cells: Iterable[str]) -> dict[str, datetime.date]:
    """Read each cell that is a date."""
    distinct = list(dict.fromkeys(cells))
    return {cell: day for cell, day in zip(distinct, _readings(distinct)[0], strict=True) if day}


def seasons_by_date(cells: Iterable[str]) -> dict[str, str]:
    """Find the season of each date. Dates that span more than a year are parted at their long gaps."""
    days = days_of(cells)
    whole = season_of_dates(map(str, days.values()))
    runs: list[list[str]] = []
    for cell in sorted(days, key=days.__getitem__):
        if not runs or (not whole and (days[cell] - days[runs[-1][-1]]).days > _OFF_SEASON):
            runs.append([])
        runs[-1].append(cell)
    years = [season_of_dates(str(days[cell]) for cell in run) for run in runs]
    # A lone date in another year is a typing slip.
    return {c: str(year) for run, year in zip(runs, years, strict=True) if year and run[1:] for c in run}


def read_dates(table: Table) -> list[str]:
    """List the dates as YYYY-MM-DD, or "" for none. The whole column settles whether the day comes first."""
    cells = table.cells("date")
    dates, others = _readings(cells)
    doubtful = _fit(dates)[0] == _fit(others)[0]
    for row, cell, date, other in zip(table.numbers, cells, dates, others, strict=True):
        if date is None and not is_unplayed(cell):
            table.warn(
                f"{quoted(cell)} is not a whole date, and was left out. Write it as 2024-01-31.", row, "date"
            )
        elif doubtful and date != other:
            doubtful, told = False, f"{quoted(cell)} was read as {date}, but could be {other}."
            table.warn(f"{told} Write dates as 2024-01-31.", row, "date")
    return [date.isoformat() if date else "" for date in dates]


def season_names(table: Table) -> list[str]:
    """List each row's season as the file names it, or as people do where the file has NBA.com's ids."""
    names = {cell: cell.removesuffix(".0") for cell in set(table.cells("season"))}
    for cell, name in names.items():
        if found := _SEASON_ID.fullmatch(name):
            in_summer = any(game[:2] == _WNBA_ID and len(game) == 10 for game in table.cells("game"))
            names[cell] = found[2] if in_summer else f"{found[2]}-{(int(found[2]) + 1) % 100:02}"
    return [names[cell] for cell in table.cells("season")]


def pick_season(tables: list[Table], wanted: str | None, *, any_one: bool = False) -> tuple[list[Table], str]:
    """Keep the rows of the season that is wanted, and name it. Sheets may be named for seasons.

    With `any_one`, tables that have just one season are kept, whatever they call it.
    """
    titles = {table.title for table in tables}
    by_sheet = len(titles) > 1 and all(map(season_year, titles))
    labels = [[table.title] * len(table.rows) if by_sheet else season_names(table) for table in tables]
    if not all(map(any, labels)):
        dated = seasons_by_date(cell for table in tables for cell in table.cells("date"))
        if len(set(dated.values())) > 1:
            labels = [[dated.get(cell, "") for cell in table.cells("date")] for table in tables]
    found = {label for each in labels for label in each if not is_blank(label)}
    seasons = sorted({label for label in found if season_year(label)} or found)
    if not seasons or (any_one and not seasons[1:]):
        return tables, wanted or ""
    matches = [label for label in seasons if wanted is None or _is_season(label, wanted, seasons)]
    if len(matches) != 1:
        trouble = (
            f"has no season {quoted(wanted)}. It holds" if wanted and not matches else "holds the seasons"
        )
        raise InputError(
            f"{tables[0].label} {trouble} {', '.join(seasons[:100])}. Choose one, as in "
            + option("season", quoted(seasons[-1]))
            + ". If these are not seasons, leave their column out with "
            + map_option("ignore", tables[0].heading("season")[1:-1])
        )
    others = set(seasons) - set(matches)
    return _without(tables, labels, others, f"of seasons other than {matches[0]}"), matches[0]


def _without(tables: Sequence[Table], labels: list[list[str]], unwanted: set[str], which: str) -> list[Table]:
    """Drop the rows that have an unwanted label, and the tables that then have none."""
    kept = []
    for table, own in zip(tables, labels, strict=True):
        kept.append(table.keeping(label not in unwanted for label in own))
        if dropped := len(table.rows) - len(kept[-1].rows):
            table.note(f"dropped {counted(dropped, 'row')} {which}.")
    return [table for table in kept if table.rows]


def _is_season(label: str, wanted: str, seasons: list[str]) -> bool:
    if wanted in seasons or season_year(wanted) is None:
        return label.casefold() == wanted.casefold()
    return season_year(label) == season_year(wanted)


def year_of(table: Table, season: str) -> int:
    """Find a table's season, by its column of seasons, its dates or its file's name. 0 if nothing tells."""
    if "date" in table and not season:
        return int(max(seasons_by_date(table.cells("date")).values(), default=0))
    return season_year(season) or season_in_name(table.file_title) or 0


def guests(games_played: Mapping[str, float]) -> list[str]:
    """List the teams with very few games: All-Star teams, and visitors from other divisions."""
    usual = quantiles(games_played.values())[-1] if len(games_played) >= _A_LEAGUE else 0
    return [team for team, games in games_played.items() if games < BOUNDS["guest_games"] * usual]


def stages(table: Table) -> list[str]:
    """List each row's stage: "regular", "playoffs" or "exhibition", or "" where nothing tells.

    Of several signs, the one that takes a game furthest from the regular season wins, since feeds file an
    all-star game or a cup final under the regular season.
    """
    signs = [_named_stages(table, name) for name in ("stage", "game_kind") if name in table]
    signs += [_stages_by_id(table), _all_star_games(table), _under_titles(table)]
    order = ["", "regular", "playoffs", "exhibition"]
    return [max(each, key=order.index) for each in zip(*signs, strict=True)]


def _named_stages(table: Table, name: str) -> list[str]:
    codes = _STAGES["espn"] if key(table.columns[name].header) == "seasontype" else {}
    known = {}
    for cell in set(table.cells(name)):
        named = (stage for stage, form in _STAGES["names"].items() if re.fullmatch(form, key(cell)))
        known[cell] = codes.get(cell.removesuffix(".0")) or next(named, "")
    return [known[cell] for cell in table.cells(name)]


def _stages_by_id(table: Table) -> list[str]:
    """Read NBA.com's ids. A spreadsheet takes the zeros off a game's, and its season's then vouch for it."""
    codes, known = _STAGES["nba"], {}
    for game, season in set(table.across("game", "season")):
        of_game, of_season = _GAME_ID.fullmatch(game), _SEASON_ID.fullmatch(season)
        if of_game and (of_game["league"] or of_season):
            summer_league = of_game["league"] in ("13", "14", "15", "16")
            known[game, season] = "exhibition" if summer_league else codes[of_game["stage"]]
        elif of_season:
            known[game, season] = codes[of_season[1]]
    return [known.get((game, season), "") for game, season in table.across("game", "season")]


def _all_star_games(table: Table) -> list[str]:
    """Mark the games that are between two guests."""
    games = list(table.across("game", "date"))
    sides = {(game, team) for game, team in zip(games, table.cells("team"), strict=True) if any(game)}
    visitors = set(guests(Counter(team for _, team in sides)))
    guests_in = Counter(game for game, team in sides if team in visitors)
    of_the_league = {game for game, team in sides if team not in visitors}
    return ["exhibition" if guests_in[game] > 1 and game not in of_the_league else "" for game in games]


def is_playoffs(title: str) -> bool:
    """Tell whether the name of a file, a sheet or a part of a list says that the playoffs follow."""
    return pattern("playoffs_title").fullmatch(key(title)) is not None


def _under_titles(table: Table) -> list[str]:
    """A list of games may have a row that says only "Playoffs", and so may the name of its sheet."""
    playoffs, found = is_playoffs(table.title), []
    for row in table.rows:
        found.append("playoffs" if playoffs else "")
        playoffs = playoffs or (not any(row.cells[1:]) and is_playoffs(row.cells[0]))
    return found


def pick_stage(
    tables: Sequence[Table], wanted: str, scheduled: Mapping[str, str] | None = None
) -> tuple[list[Table], str]:
    """Keep the rows of the stage that is wanted, or of the only kind there is, and name that stage.

    `scheduled` has the stages that a schedule gives to games, by their ids.
    """
    log, marks = tables[0].log, scheduled or {}
    labels = [list(map(marks.get, table.cells("game"), stages(table))) for table in tables]
    if wanted == "all" or not any(map(any, labels)):
        if wanted == "playoffs":
            log.warn(f"{tables[0].label} does not say which games are playoffs, so all of it was read.")
        return list(tables), wanted
    labels = [[stage or "regular" for stage in each] for each in labels]
    found = {stage for each in labels for stage in each}
    if wanted == "playoffs" and wanted not in found:
        raise InputError(f"{tables[0].label} has no playoff games. Leave out " + option("stage") + ".")
    chosen = next(stage for stage in (wanted, "playoffs", "exhibition") if stage in found)
    if left_out := [words for stage, words in _NOT_COUNTED.items() if stage in found - {chosen}]:
        log.warn(f"Left out {listed(left_out)}. To count every game, add " + option("stage", "all") + ".")
    if chosen != wanted:
        log.warn(f"There is no regular season here, so {_NOT_COUNTED[chosen]} were read.")
    kept = _without(tables, labels, found - {chosen}, f"outside {_NOT_COUNTED[chosen]}")
    return kept, chosen if chosen in STAGES else "all"


def main_split(table: Table) -> Table:
    """Where a player has lines such as "Overall", "Home" and "Away", keep those of the whole season."""
    splits = Counter(filter(None, table.cells("stage")))
    if len(splits) < 2 or len(set(stages(table)) - {""}) > 1:
        return table
    main = max(splits, key=lambda split: (bool(pattern("whole_season").fullmatch(split)), splits[split]))
    table.warn(
        f"only the rows whose {table.heading('stage')} is {quoted(main)} were read. "
        f"The other {splits.total() - splits[main]:,} were dropped."
    )
    return table.keeping(split in (main, "") for split in table.cells("stage"))
