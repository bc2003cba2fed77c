"""Any file that holds tables, as sheets of numbered rows of text.

Workbooks and archives are opened only once they are known to be of a sane size.
"""

import datetime
import gzip
import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kitgen.game.errors import InputError, suggest
from kitgen.stats.inputs import LIMITS, MEGABYTE, Source, Upload, check_shape, long_cell, too_large
from kitgen.stats.log import Log
from kitgen.stats.tables.text import HeaderScore, decode, markup_tables, split_text

STANDARD_INPUT = "standard input"

_MOST_BYTES = LIMITS["file_mb"] * MEGABYTE
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_RULED_LINE = re.compile(r"[-=+:_| ]*|```\w*")
_WEB_PAGE = re.compile(r"\s*<(!|\?xml|(html|head|body|meta|div|table|style)\b)", re.IGNORECASE)
_ZIP_MARK = b"PK\x03\x04"
_GZIP_MARK = b"\x1f\x8b"
_XLS_MARK = b"\xd0\xcf\x11\xe0"
_PARQUET_MARK = b"PAR1"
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


class Row(NamedTuple):
    """The cells of one row."""

    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass
class Sheet:
    """The rows of one text file, one table of a web page, or one sheet of a workbook."""

    label: str  # how messages name it
    title: str  # the file's name without its ending, or the name of one sheet among several
    rows: list[Row]  # without the blank ones
    file_title: str  # the same as `title`, unless this is one sheet among several


@dataclass(frozen=True)
class OpenedFile(Upload):
    """A file that has been parsed, and that any reader can be given without its being parsed again."""

    sheets: tuple[Sheet, ...] = ()


def open_file(source: Source, score: HeaderScore, log: Log, encoding: str | None = None) -> OpenedFile:
    """Parse a file into its sheets. What a file is depends on what is in it, and never on its name."""
    if isinstance(source, OpenedFile):
        return source
    file, content = _fetch(source)
    title = "" if file == STANDARD_INPUT else PurePath(file.removesuffix(".gz")).stem
    sheets = []
    for label, name, grid in _grids(unpacked(content, file), file, score, log, encoding):
        if rows := _rows(label, grid):
            sheets.append(Sheet(label, name or title, _unpack_one_column(label, rows, score, log), title))
    if not sheets:
        raise InputError(f"{file} is empty. It needs a row of column names, and rows below that.")
    check_shape(file, sum(len(sheet.rows) for sheet in sheets) - 1, 1)
    return OpenedFile(file, b"", source.team if isinstance(source, Upload) else "", tuple(sheets))


def unpacked(content: bytes, file: str) -> bytes:
    """Return a file's bytes, gunzipped if need be, or refuse a file that is too large."""
    if content.startswith(_GZIP_MARK) and len(content) <= _MOST_BYTES:
        with _opening(file), gzip.open(io.BytesIO(content)) as packed:
            content = packed.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise too_large(file, f"is larger than {LIMITS['file_mb']} MB")
    return content


def _grids(
    content: bytes, file: str, score: HeaderScore, log: Log, encoding: str | None
) -> Iterator[tuple[str, str, Iterable[list[str]]]]:
    """Yield each sheet's label, its own name if it has one, and its cells."""
    texts = _zipped_texts(content, file) if content.startswith(_ZIP_MARK) else {}
    if content.startswith(_PARQUET_MARK):
        yield file, "", _parquet_rows(content, file)
    elif content.startswith((_ZIP_MARK, _XLS_MARK)) and not texts:
        sheets = _workbook_sheets(content, file)
        for name, grid in sheets.items():
            yield (f'{file}, sheet "{name}"', name, grid) if len(sheets) > 1 else (file, "", grid)
    else:
        for name, member in (texts or {"": content}).items():
            label, title = f"{name} in {file}" if name else file, PurePath(name).stem
            text = decode(member, label, log, encoding)
            if re.match(r'\s*(\{\s*"|\[\s*[\[{])', text):
                raise InputError(f"{label} is JSON, not a table. Save the table as CSV or .xlsx.")
            grids = (
                markup_tables(text, label) if _WEB_PAGE.match(text) else [split_text(text, label, score, log)]
            )
            for number, cells in enumerate(grids, 1):
                yield f"{label}, table {number}" if len(grids) > 1 else label, title, cells


def _fetch(source: Source) -> tuple[str, bytes]:
    most = _MOST_BYTES + 1
    if isinstance(source, Upload):
        return source.name, source.content
    if str(source) == "-":
        return STANDARD_INPUT, sys.stdin.buffer.read(most)
    path = Path(source)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            return str(path), file.read(most)
    except FileNotFoundError:
        hint = suggest(path.name, (each.name for each in path.parent.glob("*.*")))
        fix = hint if hint.startswith("Did you mean") else "Check its name and its folder."
        raise InputError(f"Cannot find the file {path}. {fix}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path} ({error}). Close any program that has it open.") from error


def _rows(label: str, grid: Iterable[list[str]]) -> list[Row]:
    rows = []
    texts: dict[str, str] = {}  # most cells repeat, so each text is cleaned and kept once
    for number, raw in enumerate(grid, 1):
        for cell in set(raw).difference(texts):
            if len(cell) > LIMITS["cell_characters"]:
                raise long_cell(label, number)
            texts[cell] = _clean(cell)
        cells = [texts[cell] for cell in raw]
        if not all(map(_RULED_LINE.fullmatch, cells)):
            if not any(cells[LIMITS["columns"] :]):
                del cells[LIMITS["columns"] :]
            rows.append(Row(number, cells))
            check_shape(label, len(rows) - 1, len(cells))
    return rows


def _clean(cell: str) -> str:
    """Without padding, or the ="00" and '00 by which a spreadsheet is told that a cell is text."""
    cell = _INVISIBLE.sub("", cell).strip()
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return cell[1:] if re.fullmatch(r"'([=+\-@].*|[\d.,/:-]+)", cell) else cell


def _unpack_one_column(label: str, rows: list[Row], score: HeaderScore, log: Log) -> list[Row]:
    """A spreadsheet that expects another separator puts each whole line in its first column."""
    if any(any(row.cells[1:]) for row in rows):
        return rows
    lines = {row.number: row.cells[0] for row in rows}
    text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
    split = _rows(label, split_text(text, label, score, Log()))
    if not any(score(row.cells) > 1 for row in split[:20]):
        return rows
    log.note(f"{label}: each row was all in one cell, and was split into columns.")
    return split


@contextmanager
def _opening(file: str) -> Iterator[None]:
    """Damaged files raise errors of many kinds, and calamine's panics are not even Exceptions."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise InputError(
            f"{file} is damaged, or locked with a password. Open it, and save it again as CSV or .xlsx."
        ) from error


def _zipped_texts(content: bytes, file: str) -> dict[str, bytes]:
    """The text files nearest the top of a ZIP file. A workbook has none, and only its size is checked."""
    with _opening(file), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LIMITS["unpacked_mb"] * MEGABYTE:
            raise too_large(file, f"unpacks to more than {LIMITS['unpacked_mb']} MB")
        if _WORKBOOK_PARTS & set(archive.namelist()):
            for name in archive.namelist():  # reading a part also fails if it is larger than it claims
                (_check_ods_extent if name == "content.xml" else _check_extent)(archive.read(name), file)
            return {}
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


def _workbook_sheets(content: bytes, file: str) -> dict[str, list[list[str]]]:
    """The visible sheets, with every cell as text."""
    with _opening(file), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The default load_merged_cells")  # either default serves
        sheets = {}
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            for about in book.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_name(about.name)
                    check_shape(file, sheet.total_height, sheet.total_width)
                    if rows := sheet.to_python(skip_empty_area=False):
                        sheets[about.name] = [[_as_text(cell) for cell in row] for row in rows]
        return sheets


def _parquet_rows(content: bytes, file: str) -> Iterator[list[str]]:
    from arro3.io import read_parquet  # seldom needed

    with _opening(file):
        batches = read_parquet(io.BytesIO(content))
        header, rows = batches.schema.names, 0
        yield header
        for batch in batches:
            rows += batch.num_rows
            check_shape(file, rows, len(header))
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield ["" if cell is None else _as_text(cell) for cell in row]


def _check_extent(part: bytes, file: str) -> None:
    """Calamine sets memory aside for every cell up to the farthest, so find that one first."""
    rows, letters = 0, set()
    for place in _CELL_PLACE.finditer(part) if b"sheetData" in part else ():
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
