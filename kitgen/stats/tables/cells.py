"""Cells as people write them: text, numbers, clocks, yes and no, names, positions and grades."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES, HIGHEST_GRADE, LOWEST_GRADE, Entry, Grades
from kitgen.stats.inputs import BOUNDS, LIMITS
from kitgen.stats.log import Log, name_rows, quoted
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
_ISO_CLOCK = re.compile(r"PT(\d+)M(\d+)(?:\.\d+)?S")
_DATE = re.compile(r"\d+\.?[-/ ][^\W\d]{3,4}\b.*|[^\W\d]{3,4}[-/ ]\d+|\d+([-/.])\d+\1\d+.*")
UNNAMED_TEAM = "My Team"

_WORD = re.compile(r"[^\W\d_]+")
_TWICE = re.compile(r"(.{5,60}?) ?#?\d{1,2} ?\1")  # college sites repeat the name after the jersey
# What some sites write in the same cell as the name. It counts only if most of the column has it.
_BESIDE_THE_NAME = {
    "number": re.compile(r"#?(?P<part>\d{1,2})[ .-]+(?P<name>\D.*)"),
    "position": re.compile(r"(?P<name>.{1,40} .{1,40}?),? (?P<part>PG|SG|SF|PF|C|G|F) ?\*?"),
    "team": re.compile(
        r"(?P<name>.{1,40} .{0,40}?(?:[a-zà-ž.]|III?|IV))(?P<part>[A-Z]{2,4}(?:/[A-Z]{2,4})*)"
    ),
}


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
    """The mark that these cells put before fractions, or "" if they do not show it."""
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


def number(cell: str, thousands: str = "") -> float:
    """Read a number from 0 up, or raise `BadCell`."""
    value = signed_number(cell, thousands)
    if value < 0:
        raise BadCell("is negative. Make it 0 or more")
    return abs(value)


def clocks_as_minutes(cells: Sequence[str]) -> list[str]:
    """Turn clocks into minutes. A spreadsheet saves 34:12 as 34:12:00, so hours count only with seconds."""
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


@cache
def _positions() -> dict[str, str]:
    return {word: ours for ours, theirs in data_table("reading")["positions"].items() for word in theirs}


def position(cell: str) -> str:
    """One position or two joined by "-", or "" if the cell names none."""
    plain = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".0").replace(".", "")
    parts = re.split(r"[-–/,;|&]| or ", plain)
    found = "-".join(filter(None, (_positions().get(part.strip()) for part in parts)))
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
    return name if _WORD.search(name) else f"{UNNAMED_TEAM} {name}".strip()


def full_names(table: Table) -> list[str]:
    """List the names, from one column or two. Beside "First name", "Name" is the last."""
    firsts, lasts, names = (
        [text(cell) for cell in table.cells(field)] for field in ("first_name", "last_name", "name")
    )
    joined = []
    for first, last, name in zip(firsts, lasts, names, strict=True):
        whole = name and ((first and last) or (first or last).casefold() in name.casefold())
        joined.append(name if whole else f"{first or name} {last or (first and name)}".strip())
    return joined


def split_from_names(table: Table, names: Sequence[str], log: Log) -> tuple[list[str], dict[str, list[str]]]:
    """The names alone, and the ids, numbers, positions or teams that shared their cells."""
    parts = {}
    if any("\\" in name for name in names):
        parts["id"] = [name.partition("\\")[2] for name in names]
        names = _mend(
            table, names, lambda name: name.partition("\\")[0].strip(), "took off the site's id", log
        )
    for field, form in _BESIDE_THE_NAME.items():
        found = [form.fullmatch(name) for name in names] if field not in table else []
        if sum(map(bool, found)) > max(0.8 * len(names), 2):
            parts[field] = [each["part"] if each else "" for each in found]
            shorter = {each[0]: each["name"] for each in found if each}
            names = [shorter.get(name, name) for name in names]
            log.warn(
                f"{table.label}: each {field} was taken from the name, as in {quoted(next(iter(shorter)))}."
            )
    return list(names), parts


def tidy_names(table: Table, names: Sequence[str], log: Log) -> list[str]:
    """Put names as they are printed: without marks or all capitals, and with the first name first."""
    names = _mend(table, names, _without_marks, "took off a star, class year or web code", log)
    names = _mend(table, names, _first_name_first, "put the first name first", log)
    if sum(any(map(_is_shouted, _WORD.findall(name))) for name in names) > 0.8 * len(names):
        names = _mend(table, names, _without_capitals, "turned capitals into small letters", log)
    lost = [name for name in names if re.search(r"\w\?|\?\w|\ufffd", name)]
    if lost:
        log.warn(
            f"{table.label}: letters were lost from {len(set(lost))} of the names when it was saved, as in "
            f'{quoted(lost[0])}. Type them again, and save the file as "CSV UTF-8".'
        )
    return names


def _mend(table: Table, names: Sequence[str], mend: Callable[[str], str], what: str, log: Log) -> list[str]:
    mended = {name: mend(name) or name for name in set(names)}
    changed = {row: name for row, name in zip(table.numbers, names, strict=True) if mended[name] != name}
    if changed:
        first = next(iter(changed.values()))
        log.note(
            f"{table.label}, {name_rows(changed)}: {what}, so {quoted(first)} is {quoted(mended[first])}."
        )
    return [mended[name] for name in names]


def _without_marks(name: str) -> str:
    name = re.sub(r"&#?\w{2,8};", lambda code: html.unescape(code[0]), name).strip("*†‡^ ")
    name = re.sub(r"(\[\w{1,2}\]){1,3}$", "", name).strip("*†‡^ ")  # footnotes
    if twice := _TWICE.fullmatch(name):
        name = twice[1]
    start, bracket, tag = name.removesuffix(")").rpartition("(")
    return text(re.sub(r"\.{3,}$", "", start if bracket and pattern("name_tag").fullmatch(tag) else name))


def _first_name_first(name: str) -> str:
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) < 2:
        return name
    is_suffix = pattern("name_suffix").fullmatch
    if len(parts) == 2 and parts[1] == "JR" and " " not in parts[0]:
        return f"JR {parts[0]}"  # initials
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    rest = [part for part in parts if part not in suffixes]
    if len(rest) != 2:
        return name
    last, (first, *more) = rest[0], rest[1].split()
    if more and is_suffix(more[-1]):
        suffixes.append(more.pop())
    return " ".join([first, *more, last, *suffixes])


def _is_shouted(word: str) -> bool:
    return word.isupper() and len(word) > 2 and word != "III"


def _without_capitals(name: str) -> str:
    def calm(found: re.Match[str]) -> str:
        word = found[0]
        initials = len(word) == 2 and found.start() == 0 and (word[1] == "J" or not set(word) & set("AEIOUY"))
        if not word.isupper() or initials or word in ("II", "III", "IV"):
            return word
        return "Mc" + word[2:].capitalize() if word.startswith("MC") else word.capitalize()

    return _WORD.sub(calm, name.replace("İ", "I"))


def grades_csv(rows: Iterable[tuple[Entry, Grades]]) -> bytes:
    """Write a sheet of grades that can be read back."""
    lines = [("name", "team", "position", "number", *GRADES)]
    for who, grades in rows:
        marks = ("" if grade is None else f"{round(grade, 2):g}" for grade in vars(grades).values())
        lines.append((who.name, who.team, who.position, who.number, *marks))
    return spreadsheet_csv(lines)


def grades_in(table: Table, row: Row) -> Grades:
    """Read one row's grades, or refuse those that are none."""
    grades, faults = {}, []
    for name, column in table.columns.items():
        cell = row.cells[column.place] if name in GRADES and column.place < len(row.cells) else ""
        if not is_blank(cell):
            try:
                grades[name] = signed_number(cell.removesuffix("/10"))
            except BadCell:
                grades[name] = 0
            if not LOWEST_GRADE <= grades[name] <= HIGHEST_GRADE:
                faults.append(
                    f"{table.at(row.number, name)}: {quoted(cell)} is not a grade. Make it {LOWEST_GRADE} to "
                    f"{HIGHEST_GRADE}, or leave it blank."
                )
    if faults:
        raise InputError(*faults)
    return Grades(**grades)


def read_grades(table: Table, log: Log) -> list[Grades]:
    """Read every row's grades, and log those that are none."""
    grades = []
    for row in table.rows:
        try:
            grades.append(grades_in(table, row))
        except InputError as error:
            grades.append(Grades())
            for problem in error.problems:
                log.problem(problem, "grade")
    return grades
