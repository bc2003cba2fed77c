"""Lists of subscribers, as newsletter services export them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES, Grades
from kitgen.stats.files.sheets import Row, Sheet, Source, open_sheets
from kitgen.stats.log import Log, quoted
from kitgen.stats.players.grade_sheet import grades_in
from kitgen.stats.tables.cells import is_blank, text, truth, words
from kitgen.stats.tables.columns import Column, Vocabulary
from kitgen.stats.tables.headers import Table, tables_in
from kitgen.stats.tables.names import full_names, jersey, position

_ADDRESS = r"""[^\s@<>,;:"()\[\]\\]+@(?:[\w-]+\.)+[\w-]{2,}"""
_EMAIL = re.compile(rf"(?:mailto:)?(?P<bare>{_ADDRESS})|(?P<name>[^<>@]*)<(?P<bracketed>{_ADDRESS})>")
_LONGEST_EMAIL = 400  # characters, with a name before it


@dataclass(frozen=True)
class Subscriber:
    row: int
    email: str
    name: str = ""
    team: str = ""  # their favorite
    position: str = ""
    number: str = ""
    grades: Grades | None = None
    cells: tuple[str, ...] = ()  # their row as it came, one cell for each of `Subscribers.columns`


@dataclass(frozen=True)
class Subscribers:
    columns: tuple[str, ...]
    people: tuple[Subscriber, ...]
    lapsed: int = 0
    problems: tuple[str, ...] = ()  # one for each row that was skipped
    notes: tuple[str, ...] = ()  # guesses about the file as a whole


def read_subscribers(
    source: Source, *, keep_lapsed: bool = False, encoding: str | None = None
) -> Subscribers:
    """Read a list. A bad or repeated row is reported and skipped, and never stops the rest."""
    log = Log()
    vocabulary = Vocabulary(("subscribers", "grades"), ("email",))
    sheets = open_sheets(source, vocabulary.score, log, encoding)
    found = [table for sheet in sheets for table in _tables(sheet, vocabulary, log)]
    tables = [table for table in found if "email" in table]
    if not tables:
        raise InputError(
            f'{found[0].label} has no column of email addresses. {found[0].listing()} Call one "email".'
        )
    columns = list(dict.fromkeys(chain.from_iterable(map(_counted, tables))))
    people: dict[str, Subscriber] = {}
    problems, lapsed = [], 0
    for table in tables:
        places = {column: place for place, column in enumerate(_counted(table))}
        for row, name in zip(table.rows, full_names(table), strict=True):
            cells = row.cells + [""] * (len(table.header) - len(row.cells))
            fields = {field: cells[column.place] for field, column in table.columns.items()}
            if not keep_lapsed and not table.overflow(row) and _has_lapsed(fields, table.title):
                lapsed += 1
                continue
            try:
                person = _subscriber(table, row, name, fields)
            except InputError as error:
                problems.append(" ".join(error.problems))
                continue
            if earlier := people.get(person.email.casefold()):
                problems.append(
                    f"{table.at(row.number)}: {person.email} is a duplicate of row {earlier.row}."
                )
            else:
                own = tuple(cells[places[column]] if column in places else "" for column in columns)
                people[person.email.casefold()] = replace(person, cells=own)
    return Subscribers(
        tuple(name for name, _ in columns), tuple(people.values()), lapsed, tuple(problems), log.warnings
    )


def _counted(table: Table) -> Iterator[tuple[str, int]]:
    """Column names, with a count that keeps twins apart."""
    seen = Counter[str]()
    for name in table.header:
        seen[name] += 1
        yield name, seen[name]


def _email(cell: str) -> re.Match[str] | None:
    return _EMAIL.fullmatch(cell.rstrip(",;")) if len(cell) < _LONGEST_EMAIL else None


def _tables(sheet: Sheet, vocabulary: Vocabulary, log: Log) -> list[Table]:
    """Addresses are known by their looks, under any column name or under none."""
    first = next((at for at, row in enumerate(sheet.rows) if any(map(_email, row.cells))), None)
    if first is None or any("email" in vocabulary.match(row.cells) for row in sheet.rows[:first]):
        return list(tables_in(sheet, vocabulary, log))
    rows, cells = sheet.rows[first:], sheet.rows[first].cells
    place = next(place for place, cell in enumerate(cells) if _email(cell))
    above = sheet.rows[first - 1].cells if first else []
    if len(above) >= len(cells) and not any("@" in cell for cell in above):
        header = above
    elif all(_email(cell) for cell in cells if cell):  # addresses alone, down the page or across it
        header, place = ["email"], 0
        rows = [Row(row.number, [cell]) for row in sheet.rows for cell in row.cells if cell]
    else:
        header = [
            "email" if at == place else "name" if len(cells) == 2 else f"column {at + 1}"
            for at in range(len(cells))
        ]
        rows = sheet.rows
    columns = vocabulary.match(header) | {"email": Column(place, header[place])}
    return [Table(sheet.label, sheet.title, header, columns, rows=rows)]


def _has_lapsed(fields: dict[str, str], title: str) -> bool:
    """Mailchimp also names each file of its export for a status."""
    return (
        truth(fields.get("disabled", "")) is True
        or truth(fields.get("enabled", "")) is False
        or any(not is_blank(fields.get(name, "")) for name in ("unsubscribed_on", "cleaned_on"))
        or fields.get("status", "").casefold().replace("_", " ") in words("lapsed")
        or re.match(r"(unsubscribed|cleaned|nonsubscribed)_(members|email|segment)", title) is not None
    )


def _subscriber(table: Table, row: Row, name: str, fields: dict[str, str]) -> Subscriber:
    if fault := table.overflow(row):
        raise InputError(fault)
    found = _email(fields["email"])
    if found is None:
        what = (
            f"{quoted(fields['email'])} is not an email address"
            if fields["email"]
            else "the address is blank"
        )
        raise InputError(f"{table.at(row.number, 'email')}: {what}. Correct it, or delete the row.")
    email = found["bare"] or found["bracketed"]
    name = name or text(found["name"] or "").strip('" ')
    grades = grades_in(table, row) if any(fields.get(grade) for grade in GRADES) else Grades()
    team = text(fields.get("team", ""))
    return Subscriber(
        row.number,
        email,
        "" if name.casefold() in ("null", "n/a") or any(map(_email, name.split())) else name,
        "" if is_blank(team) else team,
        position(fields.get("position", "")),
        jersey(fields.get("number", "")),
        None if grades == Grades() else grades,
    )
