"""Workbooks (.xlsx, .xls, .ods) and archives, opened only once they are known to be of a sane size."""

import datetime
import gzip
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kitgen.game.errors import InputError
from kitgen.stats.limits import LIMITS, MEGABYTE, check_shape, too_large

ZIP_MARK = b"PK\x03\x04"
GZIP_MARK = b"\x1f\x8b"
XLS_MARK = b"\xd0\xcf\x11\xe0"

_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_CELL_PLACE = re.compile(rb"""\sr=["']([A-Z]*)(\d{1,9})["'](?![^<>]{0,200}/>)""")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")
# A clock of more than 24 hours comes as a date, counted from one of these. Excel has a 29 February 1900.
_DAYS_ZERO = (
    (datetime.datetime(1900, 3, 1), datetime.datetime(1899, 12, 31)),
    (datetime.datetime(1901, 1, 1), datetime.datetime(1899, 12, 30)),
    (datetime.datetime(1905, 1, 1), datetime.datetime(1904, 1, 1)),
)


@contextmanager
def _opening(file: str) -> Iterator[None]:
    """Damaged files raise errors of many kinds, and calamine's panics are not even Exceptions."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        raise InputError(
            f"{file} is damaged, or locked with a password. Open it, and save it again as CSV or .xlsx."
        ) from error


def _archive(content: bytes, file: str) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > LIMITS["unpacked_mb"] * MEGABYTE:
        raise too_large(file, f"unpacks to more than {LIMITS['unpacked_mb']} MB")
    return archive


def gunzipped(content: bytes, file: str, most: int) -> bytes:
    """No more than the first `most` bytes."""
    with _opening(file), gzip.open(io.BytesIO(content)) as packed:
        return packed.read(most)


def zipped_files(content: bytes, file: str) -> dict[str, bytes] | None:
    """The text files nearest the top of a ZIP file, or None if it is a workbook."""
    with _opening(file), _archive(content, file) as archive:
        if _WORKBOOK_PARTS & set(archive.namelist()):
            return None
        paths = {name: PurePosixPath(name) for name in archive.namelist()}
        depths = {
            name: len(path.parts)
            for name, path in paths.items()
            if path.suffix.lower() in (".csv", ".tsv", ".txt") and not path.name.startswith(".")
        }
        if not depths:
            raise InputError(f"{file} holds no CSV file. Export the table as CSV or .xlsx.")
        top = min(depths.values())
        return {paths[name].name: archive.read(name) for name, depth in depths.items() if depth == top}


def workbook_sheets(content: bytes, file: str) -> dict[str, list[list[str]]]:
    """The visible sheets, with every cell as text."""
    with _opening(file):
        if content.startswith(ZIP_MARK):
            _check_extent(content, file)
        sheets = {}
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            for about in book.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_name(about.name)
                    check_shape(file, sheet.total_height, sheet.total_width)
                    rows = sheet.to_python(skip_empty_area=False)
                    sheets[about.name] = [[_as_text(cell) for cell in row] for row in rows]
        return sheets


def _check_extent(content: bytes, file: str) -> None:
    """Calamine sets memory aside for every cell up to the farthest, so find that one first."""
    with _archive(content, file) as archive:
        for name in archive.namelist():
            part = archive.read(name)  # which also fails if the part is larger than it claims
            if name == "content.xml":
                _check_ods_extent(part, file)
            elif b"sheetData" in part:
                rows, letters = 0, set()
                for place in _CELL_PLACE.finditer(part):
                    if place[1]:
                        rows = max(rows, int(place[2]))
                        letters.add(place[1])
                check_shape(file, rows, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:4])))


def _check_ods_extent(part: bytes, file: str) -> None:
    rows = columns = widest = 0
    for found in _ODS_PART.finditer(part):
        kind, attributes = found[1], found[2] or b""
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if kind == b"table":
            rows = widest = 0
        elif kind == b"table-row":
            rows, columns = rows + times, 0
        else:
            columns += times
            if b"value" in attributes:
                widest = max(widest, columns)
                check_shape(file, rows, widest)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.10f}".rstrip("0").rstrip(".")
    if isinstance(cell, datetime.date) and cell.year in (1900, 1904):
        moment = datetime.datetime(*cell.timetuple()[:6])
        cell = moment - next(zero for until, zero in _DAYS_ZERO if moment < until)
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell)
