"""Cells as people write them: text, numbers, clocks, yes and no, names, positions and grades."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import filterfalse

from kitgen.game.line import GRADES, HIGHEST_GRADE, LOWEST_GRADE, Entry, Grades
from kitgen.stats.inputs import BOUNDS, LIMITS
from kitgen.stats.log import quoted
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.sheets import Row
from kitgen.stats.tables.text import spreadsheet_csv
from kitgen.store.bundled import data_table

PAIR = re.compile(r"([\d.,]+)\s*(?:[-–—−/]|of|for)\s*([\d.,]+)")

_CELLS_REMEMBERED = 16_384  # most of a large file's cells are repeats
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ",."}
_FRACTION = {mark: re.compile(rf"[-+]?(0?\{mark}\d+|\d+\{mark}(\d\d?|\d{{4,}})) ?%?") for mark in ",."}
_SPACED = re.compile(r"(?<=\d)[\s'’](?=\d{3}\b)")
_CLOCK = re.compile(r"(\d{1,6})(?:\.0+)?:([0-5]?\d|60)(?::([0-5]\d|60))?(?:\.\d+)?", re.ASCII)
_ISO_CLOCK = re.compile(r"^PT(\d+)M(\d+)(?:\.\d+)?S$")
_DATE = re.compile(r"\d+\.?[-/ ][^\W\d]{3,4}\b.*|[^\W\d]{3,4}[-/ ]\d+|\d+([-/.])\d+\1\d+.*")
_POSITIONS = {word: ours for ours, theirs in data_table("reading")["positions"].items() for word in theirs}
_SIGNED = ("home_favored_by", "spread")  # the fields that may be negative
_UNNAMED_TEAM = "My Team"


class BadCell(ValueError):
    """Says what is wrong with a cell and how to mend it, in words that follow the cell's text."""


@cache
def words(kind: str) -> frozenset[str]:
    """Return a list of words from data/reading.toml."""
    return frozenset(data_table("reading")["cells"][kind])


@cache
def pattern(kind: str) -> re.Pattern[str]:
    """Return a pattern from data/reading.toml."""
    return re.compile(data_table("reading")["patterns"][kind], re.IGNORECASE)


@lru_cache(maxsize=_CELLS_REMEMBERED)
def is_blank(cell: str) -> bool:
    """Tell whether a cell holds nothing, as a dash, "N/A" and "DNP" do."""
    return not cell or cell.casefold() in words("blank") or bool(pattern("absent").match(cell))


def is_unplayed(cell: str) -> bool:
    """Tell whether a cell is blank, or says that its game is still to come."""
    return is_blank(cell) or cell.casefold() in words("unplayed")


def truth(cell: str) -> bool | None:
    """Read yes or no, or None if the cell is neither."""
    return True if cell.casefold() in words("yes") else False if cell.casefold() in words("no") else None


@lru_cache(maxsize=_CELLS_REMEMBERED)
def text(cell: str) -> str:
    """Tidy a text: on one line, in NFC, with garbled UTF-8 put right and the keyboard's apostrophe."""
    if not cell.isascii():
        import ftfy  # slow to import, and most files need none of it

        cell = unicodedata.normalize("NFC", ftfy.fix_encoding(cell)).replace("’", "'")
    return " ".join(cell.split())


def decimal_mark(cells: Iterable[str]) -> str:
    """Find the mark that these cells put before fractions, or "" if they do not show it."""
    distinct = set(cells)
    shown = [mark for mark in ".," if any(map(_FRACTION[mark].fullmatch, distinct))]
    return shown[0] if len(shown) == 1 else ""


def thousands_mark(cells: Iterable[str], file_decimal: str) -> str:
    """Find the mark between thousands, from the rest of a column and then of its file."""
    distinct = set(cells)
    large = any(cell.isdecimal() and float(cell) > BOUNDS["average"] for cell in distinct)
    for mark in ",.":
        grouped, fractions = (any(map(form[mark].fullmatch, distinct)) for form in (_GROUPED, _FRACTION))
        if grouped and not fractions and (large or mark != (file_decimal or ".")):
            return mark
    return ""


def signed_number(cell: str, thousands: str = "") -> float:
    """Read a number in any usual spelling, or raise `BadCell`."""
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


def figure(cell: str) -> float | None:
    """Read a cell that may be a number, or None if it is not."""
    try:
        return signed_number(cell)
    except BadCell:
        return None


def clocks_as_minutes(cells: Sequence[str]) -> list[str]:
    """Turn clocks into minutes. A spreadsheet saves 34:12 as 34:12:00, so hours count only with seconds."""
    plain = {cell: _ISO_CLOCK.sub(lambda iso: f"{iso[1]}:{iso[2]}", cell) for cell in set(cells)}
    clocks = {cell: found for cell in plain if (found := _CLOCK.fullmatch(plain[cell]))}
    has_hours = any(found[3] not in (None, "00") for found in clocks.values())
    minutes = {}
    for cell, found in clocks.items():
        value = int(found[1]) + int(found[2]) / 60
        minutes[cell] = f"{value * 60 + int(found[3]) / 60 if has_hours and found[3] else value:.4f}"
    return [minutes.get(cell, cell) for cell in cells]


def read_numbers(
    table: Table, field: str, cells: Sequence[str] | None = None, decimal: str = "", remedy: str = ""
) -> list[float | None]:
    """Read a column of numbers. A blank is None, and so is a bad cell, which is logged."""
    cells = table.cells(field) if cells is None else cells
    thousands = thousands_mark(cells, decimal)
    values, faults = {}, {}
    for cell in filterfalse(is_blank, set(cells)):
        try:
            if (value := signed_number(cell, thousands)) < 0 and field not in _SIGNED:
                raise BadCell("is negative. Make it 0 or more")
            values[cell] = value or 0.0  # never -0
        except BadCell as fault:
            faults[cell] = fault
    for row, cell in table.numbered(cells) if faults else ():
        if cell in faults:
            table.problem(f"{quoted(cell)} {faults[cell]}.", row, field, remedy)
    return list(map(values.get, cells))


def position(cell: str) -> str:
    """Read one position or two joined by "-", or "" if the cell names none."""
    plain = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".0").replace(".", "")
    parts = re.split(r"[-–/,;|&]| or ", plain)
    found = "-".join(filter(None, (_POSITIONS.get(part.strip()) for part in parts)))
    return "-".join(list(dict.fromkeys(found.split("-")))[:2])


@lru_cache(maxsize=_CELLS_REMEMBERED)
def jersey(cell: str) -> str:
    """Read a jersey as text, so that 0 and 00 stay apart. Of "12/24", it is the home number."""
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), unicodedata.normalize("NFKC", cell))
    found = re.fullmatch(r"(?:#|no\.?)? ?(\d{1,3})(?:[.,]0+| ?[/,-] ?\d+)?", plain.casefold().strip("* "))
    return found[1] if found else ""


def team_from_title(title: str) -> str:
    """Name a team for a file: lincoln_high-stats (2) is about Lincoln High."""
    parts = re.split(r"[\s_]+|-(?!\d)|(?<!\d)-", re.sub(r"\(\d+\)", "", text(title)))
    kept = [part for part in parts if part and not pattern("file_name_filler").fullmatch(part)]
    name = " ".join(part.capitalize() if part.islower() else part for part in kept)
    return name if any(map(str.isalpha, name)) else f"{_UNNAMED_TEAM} {name}".strip()


def full_names(table: Table) -> list[str]:
    """List the names, from one column or two. Beside "First name", "Name" is the last."""
    joined = []
    for cells in table.across("first_name", "last_name", "name"):
        first, last, name = map(text, cells)
        whole = name and ((first and last) or (first or last).casefold() in name.casefold())
        joined.append(name if whole else f"{first or name} {last or (first and name)}".strip())
    return joined


def grades_csv(rows: Iterable[tuple[Entry, Grades]]) -> bytes:
    """Write a sheet of grades that can be read back."""
    lines = [("name", "team", "position", "number", *GRADES)]
    for who, grades in rows:
        marks = ("" if grade is None else f"{round(grade, 2):g}" for grade in vars(grades).values())
        lines.append((who.name, who.team, who.position, who.number, *marks))
    return spreadsheet_csv(lines)


def grades_in(table: Table, row: Row) -> Grades:
    """Read one row's grades, and log those that are none."""
    grades = {}
    for name, column in table.columns.items():
        cell = row.cells[column.place] if name in GRADES and column.place < len(row.cells) else ""
        if cell and LOWEST_GRADE <= (grade := figure(cell.removesuffix("/10")) or 0) <= HIGHEST_GRADE:
            grades[name] = grade
        elif not is_blank(cell):
            fix = f"Make it {LOWEST_GRADE} to {HIGHEST_GRADE}, or leave it blank."
            table.log.problem(f"{table.at(row.number, name)}: {quoted(cell)} is not a grade. {fix}", "grade")
    return Grades(**grades)
