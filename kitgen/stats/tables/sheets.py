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
from dataclasses import dataclass, replace
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kitgen.game.errors import InputError, suggest
from kitgen.stats.inputs import LIMITS, MEGABYTE, Source, Upload, check_shape, file_name, long_cell, too_large
from kitgen.stats.log import Log
from kitgen.stats.tables.text import HeaderScore, decode, markup_tables, split_text

STANDARD_INPUT = "standard input"

_MOST_BYTES = LIMITS["file_mb"] * MEGABYTE
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_RULED_LINE = re.compile(r"[-=+:_| ]*|```\w*")
_WEB_PAGE = re.compile(r"\s*<(!|\?xml|(html|head|body|meta|div|table|style)\b)", re.IGNORECASE)
ZIP_MARK = b"PK\x03\x04"
GZIP_MARK = b"\x1f\x8b"
XLS_MARK = b"\xd0\xcf\x11\xe0"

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


@dataclass(frozen=True)
class Sheet:
    """The rows of one text file, one table of a web page, or one sheet of a workbook."""

    label: str  # how messages name it
    title: str  # the file's name without its ending, or the name of one sheet among several
    rows: list[Row]  # without the blank ones
    file_title: str = ""


@dataclass(frozen=True)
class OpenedFile(Upload):
    """A file that has been parsed, and that any reader can be given without its being parsed again."""

    sheets: tuple[Sheet, ...] = ()


def open_file(source: Source, score: HeaderScore, log: Log, encoding: str | None = None) -> OpenedFile:
    """Parse a file, to be handed to several readers."""
    team = source.team if isinstance(source, Upload) else ""
    return OpenedFile(file_name(source), b"", team, tuple(open_sheets(source, score, log, encoding)))


def open_sheets(source: Source, score: HeaderScore, log: Log, encoding: str | None = None) -> list[Sheet]:
    """Parse a file into its sheets. What a file is depends on what is in it, and never on its name."""
    if isinstance(source, OpenedFile):
        return list(source.sheets)
    file, content = _fetch(source)
    title = "" if file == STANDARD_INPUT else PurePath(file.removesuffix(".gz")).stem
    if content.startswith(GZIP_MARK) and len(content) <= _MOST_BYTES:
        content = gunzipped(content, file, _MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise too_large(file, f"is larger than {LIMITS['file_mb']} MB")
    if content.startswith(ZIP_MARK) and (members := _zipped_files(content, file)):
        sheets = []
        for name, member in members.items():
            label = f"{name} in {file}"
            sheets += _text_sheets(
                decode(member, label, log, encoding), label, PurePath(name).stem, score, log
            )
    elif content.startswith((ZIP_MARK, XLS_MARK)):
        grids = {name: grid for name, grid in _workbook_sheets(content, file).items() if grid}
        sheets = [
            _sheet(f'{file}, sheet "{name}"', name, grid) if len(grids) > 1 else _sheet(file, title, grid)
            for name, grid in grids.items()
        ]
    elif content.startswith(_PARQUET_MARK):
        sheets = [_sheet(file, title, _parquet_rows(content, file))]
    else:
        sheets = _text_sheets(decode(content, file, log, encoding), file, title, score, log)
    sheets = [_unpack_one_column(sheet, score, log) for sheet in sheets if sheet.rows]
    if not sheets:
        raise InputError(f"{file} is empty. It needs a row of column names, and rows below that.")
    check_shape(file, sum(len(sheet.rows) for sheet in sheets) - 1, 1)
    return [replace(sheet, file_title=title) for sheet in sheets]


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


def _text_sheets(text: str, file: str, title: str, score: HeaderScore, log: Log) -> list[Sheet]:
    if re.match(r'\s*(\{\s*"|\[\s*[\[{])', text):
        raise InputError(f"{file} is JSON, not a table. Save the table as CSV or .xlsx.")
    if not _WEB_PAGE.match(text):
        return [_sheet(file, title, split_text(text, file, score, log))]
    grids = markup_tables(text, file)
    return [
        _sheet(f"{file}, table {number}" if len(grids) > 1 else file, title, grid)
        for number, grid in enumerate(grids, 1)
    ]


def _sheet(label: str, title: str, grid: Iterable[list[str]]) -> Sheet:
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
    return Sheet(label, title, rows)


def _clean(cell: str) -> str:
    """Without padding, or the ="00" and '00 by which a spreadsheet is told that a cell is text."""
    cell = _INVISIBLE.sub("", cell).strip()
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return cell[1:] if re.fullmatch(r"'([=+\-@].*|[\d.,/:-]+)", cell) else cell


def _unpack_one_column(sheet: Sheet, score: HeaderScore, log: Log) -> Sheet:
    """A spreadsheet that expects another separator puts each whole line in its first column."""
    if any(any(row.cells[1:]) for row in sheet.rows):
        return sheet
    lines = {row.number: row.cells[0] for row in sheet.rows}
    text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
    unpacked = _sheet(sheet.label, sheet.title, split_text(text, sheet.label, score, Log()))
    if not any(score(row.cells) > 1 for row in unpacked.rows[:20]):
        return sheet
    log.note(f"{sheet.label}: each row was all in one cell, and was split into columns.")
    return unpacked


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


def _archive(content: bytes, file: str) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > LIMITS["unpacked_mb"] * MEGABYTE:
        raise too_large(file, f"unpacks to more than {LIMITS['unpacked_mb']} MB")
    return archive


def gunzipped(content: bytes, file: str, most: int) -> bytes:
    """Unpack no more than the first `most` bytes."""
    with _opening(file), gzip.open(io.BytesIO(content)) as packed:
        return packed.read(most)


def _zipped_files(content: bytes, file: str) -> dict[str, bytes] | None:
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


def _workbook_sheets(content: bytes, file: str) -> dict[str, list[list[str]]]:
    """The visible sheets, with every cell as text."""
    with _opening(file), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The default load_merged_cells")  # either default serves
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
