"""Cells as people write them: text, numbers, pairs, clocks, colors, yes and no."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

import ftfy
from PIL import ImageColor

from kitgen.stats.limits import BOUNDS, LIMITS
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.columns import key
from kitgen.stats.tables.headers import Table
from kitgen.store.bundled import data_table

PAIR = re.compile(r"([\d.,]+)\s*(?:[-–—−/]|of|for)\s*([\d.,]+)")

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ",."}
_FRACTION = {mark: re.compile(rf"[-+]?(0?\{mark}\d+|\d+\{mark}(\d\d?|\d{{4,}})) ?%?") for mark in ",."}
_SPACED = re.compile(r"(?<=\d)[\s'’](?=\d{3}\b)")
_CLOCK = re.compile(r"(\d{1,6})(?:\.0+)?:([0-5]?\d|60)(?::([0-5]\d|60))?(?:\.\d+)?", re.ASCII)
_ISO_CLOCK = re.compile(r"PT(\d+)M(\d+)(?:\.\d+)?S")
_DATE = re.compile(r"\d+\.?[-/ ][^\W\d]{3,4}\b.*|[^\W\d]{3,4}[-/ ]\d+|\d+([-/.])\d+\1\d+.*")


class BadCell(ValueError):
    """Says what is wrong with a cell and how to mend it, in words that follow the cell's text."""


@cache
def words(kind: str) -> frozenset[str]:
    return frozenset(data_table("reading")["cells"][kind])


@cache
def pattern(kind: str) -> re.Pattern[str]:
    return re.compile(data_table("reading")["patterns"][kind], re.IGNORECASE)


def is_blank(cell: str) -> bool:
    return not cell or cell.casefold() in words("blank") or bool(pattern("absent").match(cell))


def truth(cell: str) -> bool | None:
    return True if cell.casefold() in words("yes") else False if cell.casefold() in words("no") else None


def text(cell: str) -> str:
    """On one line, in NFC, with garbled UTF-8 put right, and with the apostrophe that a keyboard types."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", ftfy.fix_encoding(cell)).replace("’", "'")
    return " ".join(cell.split())


def color(cell: str) -> str | None:
    """A color's name or digits, as #rrggbb."""
    digits = cell.removeprefix("0x").removeprefix("#")
    spelled = f"#{digits}" if re.fullmatch("[0-9a-fA-F]{6}", digits) else cell
    for name in (data_table("reading")["colors"].get(key(cell), spelled), key(cell)):
        try:
            channels = ImageColor.getrgb(name)[:3]
        except ValueError:
            continue
        return "#{:02x}{:02x}{:02x}".format(*channels) if max(channels) < 256 else None
    return None


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark that these cells put before fractions, or "" if they do not show it."""
    distinct = set(cells)
    shown = [mark for mark in ".," if any(map(_FRACTION[mark].fullmatch, distinct))]
    return shown[0] if len(shown) == 1 else ""


def thousands_mark(cells: Iterable[str], file_decimal: str) -> str:
    """Whether 1,234 or 1.234 is over a thousand depends on the rest of its column, and then of its file."""
    distinct = set(cells)
    large = any(cell.isdecimal() and float(cell) > BOUNDS["average"] for cell in distinct)
    for mark in ",.":
        grouped, fractions = (any(map(form[mark].fullmatch, distinct)) for form in (_GROUPED, _FRACTION))
        if grouped and not fractions and (large or mark != (file_decimal or ".")):
            return mark
    return ""


def signed_number(cell: str, thousands: str = "") -> float:
    plain = _SPACED.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").rstrip("*†")
    if "," in plain and "." in plain:
        thousands = min(",.", key=plain.index)
    if thousands and (grouped := _GROUPED[thousands].match(plain)):
        plain = grouped[0].replace(thousands, "") + plain[grouped.end() :]
    plain = plain.replace(",", ".")
    if _NUMBER.fullmatch(plain):
        if abs(float(plain)) > LIMITS["figure"]:
            raise BadCell("is far too large. Correct it")
        return float(plain)
    if _DATE.fullmatch(cell):
        raise BadCell(
            "is a date: a spreadsheet turns figures such as 3-7 into dates. Format the column as text and "
            "type it again, or give makes and attempts a column each"
        )
    if cell.startswith("="):
        raise BadCell("is a formula. Save the file from a spreadsheet, so that it holds the result")
    raise BadCell("is not a number. Correct it, or leave it blank")


def number(cell: str, thousands: str = "") -> float:
    value = signed_number(cell, thousands)
    if value < 0:
        raise BadCell("is negative. Make it 0 or more")
    return abs(value)


def clocks_as_minutes(cells: Sequence[str]) -> list[str]:
    """A spreadsheet takes 34:12 for hours and saves 34:12:00, so hours count only where seconds occur."""
    clocks = {cell: found for cell in set(cells) if (found := _CLOCK.fullmatch(cell))}
    has_hours = any(found[3] not in (None, "00") for found in clocks.values())
    minutes = {}
    for cell, found in clocks.items():
        value = int(found[1]) + int(found[2]) / 60
        minutes[cell] = f"{value * 60 + int(found[3]) / 60 if has_hours and found[3] else value:.4f}"
    for cell in set(cells):
        if iso := _ISO_CLOCK.fullmatch(cell):
            minutes[cell] = f"{float(iso[1]) + float(iso[2]) / 60:.4f}"
    return [minutes.get(cell, cell) for cell in cells]


def read_numbers(
    table: Table,
    field: str,
    log: Log,
    *,
    cells: Sequence[str] | None = None,
    decimal: str = "",
    remedy: str = "",
) -> list[float | None]:
    """A column of numbers from 0 up. A blank is None, and so is a bad cell, which is logged."""
    cells = table.cells(field) if cells is None else cells
    thousands = thousands_mark(cells, decimal)
    values: dict[str, float | None] = {}
    faults = {}
    for cell in set(cells):
        try:
            values[cell] = None if is_blank(cell) else number(cell, thousands)
        except BadCell as fault:
            values[cell], faults[cell] = None, fault
    for row, cell in zip(table.rows, cells, strict=True) if faults else ():
        if cell in faults:
            log.problem(
                f"{table.at(row.number, field)}: {quoted(cell)} {faults[cell]}.",
                f"bad {field}",
                row.number,
                remedy,
            )
    return [values[cell] for cell in cells]
