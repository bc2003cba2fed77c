"""Dates and seasons in their usual spellings."""

import datetime
import re
from itertools import pairwise

from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import is_blank, words
from kitgen.stats.tables.headers import Table

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[T\s,]+\d{1,2}:\d\d.*")
_SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)
_SEASON = re.compile(r"(?<!\d)2?((?:19|20)\d\d)(?:\s*[-–/]\s*(\d{4}|\d\d))?(?!\d)|^(\d\d)[-–/](\d\d)$")


def season_year(season: str) -> int | None:
    """The year in which a season ends: 2019 for "2018-19". None if it names no year."""
    found = _SEASON.search(season)
    if found is None:
        return None
    return _full_year(int(found[4])) if found[4] else int(found[1]) + bool(found[2])


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 46 else 1900)  # the NBA began in 1946


def _date(cell: str, day_first: bool) -> datetime.date | None:
    plain = _TIME.sub("", cell).casefold()
    if re.fullmatch(r"\d{5}([.,]\d+)?", plain):
        return _SPREADSHEET_DAY_ZERO + datetime.timedelta(int(plain[:5]))
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    parts = [int(digits[:5]) for digits in re.findall(r"\d+", plain)]
    named = [_MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]+", plain) if word[:3] in _MONTHS]
    if named and len(parts) == 2:
        month = named[-1]
        year, day = parts if parts[0] > 31 else reversed(parts)
    elif len(parts) != 3:
        return None
    elif parts[0] > 31:
        year, month, day = parts
    else:
        day, month, year = parts if day_first else (parts[1], parts[0], parts[2])
    try:
        return datetime.date(_full_year(year), month, day)
    except ValueError:
        return None


def _fit(dates: list[datetime.date | None]) -> tuple[int, int]:
    """The right order reads every date, and keeps neighboring rows near each other."""
    read = [date for date in dates if date]
    return -len(read), sum(abs((later - earlier).days) for earlier, later in pairwise(read))


def read_dates(table: Table, log: Log) -> list[str]:
    """YYYY-MM-DD, or "" where there is none. The whole column settles whether the day comes first."""
    cells = table.cells("date")
    readings = {}
    for day_first in (True, False) if any("." in cell for cell in cells) else (False, True):
        known = {cell: _date(cell, day_first) for cell in set(cells)}
        readings[day_first] = [known[cell] for cell in cells]
    dates, others = sorted(readings.values(), key=_fit)
    doubtful = _fit(dates)[0] == _fit(others)[0]
    for row, cell, date, other in zip(table.numbers, cells, dates, others, strict=True):
        where = f"{table.at(row, 'date')}: {quoted(cell)}"
        if date is None and not is_blank(cell) and cell.casefold() not in words("unplayed"):
            log.warn(f"{where} is not a whole date, and was left out. Write it as 2024-01-31.", "date")
        elif doubtful and date != other:
            doubtful = False
            log.warn(f"{where} was read as {date}, but could be {other}. Write dates as 2024-01-31.")
    return [date.isoformat() if date else "" for date in dates]
