"""Any file that holds tables, as sheets of numbered rows of text."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from kitgen.game.errors import InputError, suggest
from kitgen.stats.files.decoding import decode
from kitgen.stats.files.delimited import HeaderScore, split_text
from kitgen.stats.files.markup import markup_tables
from kitgen.stats.files.workbooks import (
    GZIP_MARK,
    XLS_MARK,
    ZIP_MARK,
    gunzipped,
    workbook_sheets,
    zipped_files,
)
from kitgen.stats.inputs import Source, Sources, Upload, file_name, listed_sources, name_with_folder  # noqa
from kitgen.stats.limits import LIMITS, MEGABYTE, check_shape, long_cell, too_large
from kitgen.stats.log import Log

STANDARD_INPUT = "standard input"

_MOST_BYTES = LIMITS["file_mb"] * MEGABYTE
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_RULED_LINE = re.compile(r"[-=+:_| ]*|```\w*")
_WEB_PAGE = re.compile(r"\s*<(!|\?xml|(html|head|body|meta|div|table|style)\b)", re.IGNORECASE)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    label: str  # how messages name it
    title: str  # the file's name without its ending, or the name of one sheet among several
    rows: list[Row]  # without the blank ones
    file_title: str = ""


def open_sheets(source: Source, score: HeaderScore, log: Log, encoding: str | None = None) -> list[Sheet]:
    """What a file is depends on what is in it, and never on its name."""
    file, content = _fetch(source)
    title = "" if file == STANDARD_INPUT else PurePath(file.removesuffix(".gz")).stem
    if content.startswith(GZIP_MARK) and len(content) <= _MOST_BYTES:
        content = gunzipped(content, file, _MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise too_large(file, f"is larger than {LIMITS['file_mb']} MB")
    if content.startswith(ZIP_MARK) and (members := zipped_files(content, file)):
        sheets = []
        for name, member in members.items():
            label = f"{name} in {file}"
            sheets += _text_sheets(
                decode(member, label, log, encoding), label, PurePath(name).stem, score, log
            )
    elif content.startswith((ZIP_MARK, XLS_MARK)):
        grids = {name: grid for name, grid in workbook_sheets(content, file).items() if grid}
        sheets = [
            _sheet(f'{file}, sheet "{name}"', name, grid) if len(grids) > 1 else _sheet(file, title, grid)
            for name, grid in grids.items()
        ]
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
