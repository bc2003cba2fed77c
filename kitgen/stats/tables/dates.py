"""Dates and seasons in their usual spellings."""

import datetime
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from dateutil.parser import parse

from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import is_blank, words
from kitgen.stats.tables.headers import Table

_UNLIKE = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))  # in year, month and day
_TIME = re.compile(r"[T\s,]+\d{1,2}:\d\d.*")
_SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)
_SEASON = re.compile(r"(?<!\d)2?((?:19|20)\d\d)(?:\s*[-–/]\s*(\d{4}|\d\d))?(?!\d)|^(\d\d)[-–/](\d\d)$")
_WHOLE_DATE = re.compile(r"\d{4}([-_.])\d\d?\1\d\d?|\d\d?([-_. ])(\d\d?|[A-Za-z]{3})\2\d{4}")
_LONGEST_SEASON = 366  # days: the NBA's of 2019-20 took 355
_OFF_SEASON = 60  # days, at least
_OCTOBER = 10


def season_year(season: str) -> int | None:
    """The year in which a season ends: 2019 for "2018-19". None if it names no year."""
    found = _SEASON.search(season)
    if found is None:
        return None
    return _full_year(int(found[4])) if found[4] else int(found[1]) + bool(found[2])


def season_of_dates(dates: Iterable[str]) -> int | None:
    """The year in which the season of these dates ends, if they are one season's. Winter ends next year."""
    days = sorted(map(datetime.date.fromisoformat, set(filter(None, dates))))
    if not days or (days[-1] - days[0]).days > _LONGEST_SEASON:
        return None
    return days[0].year + 1 if days[0].month >= _OCTOBER else days[-1].year


def season_in_name(file: str) -> int | None:
    """The season in a name such as nba-1996. A whole date is only the day on which the file was saved."""
    return season_year(_WHOLE_DATE.sub(" ", file))


def _full_year(year: int) -> int:
    return year + (2000 if year < 46 else 1900)  # the NBA began in 1946


def _date(cell: str, day_first: bool) -> datetime.date | None:
    """The parser would fill in a missing part, and swap a day and month that cannot be. Neither is a date."""
    plain = _TIME.sub("", cell)
    if re.fullmatch(r"\d{5}([.,]\d+)?", plain):
        return _SPREADSHEET_DAY_ZERO + datetime.timedelta(int(plain[:5]))
    day_first = day_first and not plain[:4].isdecimal()
    try:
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


def seasons_by_date(cells: Iterable[str]) -> dict[str, str]:
    """The season of each date. Dates that span more than a year are parted at their long gaps."""
    distinct = list(dict.fromkeys(cells))
    days = {cell: day for cell, day in zip(distinct, _readings(distinct)[0], strict=True) if day}
    whole = season_of_dates(map(str, days.values()))
    runs: list[list[str]] = []
    for cell in sorted(days, key=days.__getitem__):
        if not runs or (not whole and (days[cell] - days[runs[-1][-1]]).days > _OFF_SEASON):
            runs.append([])
        runs[-1].append(cell)
    years = [season_of_dates(str(days[cell]) for cell in run) for run in runs]
    # A lone date in another year is a typing slip.
    return {c: str(year) for run, year in zip(runs, years, strict=True) if year and run[1:] for c in run}


def read_dates(table: Table, log: Log) -> list[str]:
    """YYYY-MM-DD, or "" where there is none. The whole column settles whether the day comes first."""
    cells = table.cells("date")
    dates, others = _readings(cells)
    doubtful = _fit(dates)[0] == _fit(others)[0]
    for row, cell, date, other in zip(table.numbers, cells, dates, others, strict=True):
        where = f"{table.at(row, 'date')}: {quoted(cell)}"
        if date is None and not is_blank(cell) and cell.casefold() not in words("unplayed"):
            log.warn(f"{where} is not a whole date, and was left out. Write it as 2024-01-31.", "date")
        elif doubtful and date != other:
            doubtful = False
            log.warn(f"{where} was read as {date}, but could be {other}. Write dates as 2024-01-31.")
    return [date.isoformat() if date else "" for date in dates]
