"""Lists of subscribers, as newsletter services export them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES, Grades
from kitgen.stats.consent import Consent
from kitgen.stats.files.sheets import Row, Sheet, Source, open_sheets
from kitgen.stats.log import Log, quoted
from kitgen.stats.players.grade_sheet import grades_in
from kitgen.stats.tables.cells import is_blank, text
from kitgen.stats.tables.columns import Column, Vocabulary
from kitgen.stats.tables.headers import Table, tables_in
from kitgen.stats.tables.names import full_names, jersey, position

_ADDRESS = r"""[^\s@<>,;:"()\[\]\\]+@(?:[\w-]+\.)+[\w-]{2,}"""
_EMAIL = re.compile(
    rf"(?:mailto:)?(?P<bare>{_ADDRESS})|(?P<name>[^<>@]*)<(?:mailto:)?(?P<bracketed>{_ADDRESS})>", re.I
)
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
    cells: tuple[str, ...] = ()  # their row with a clean address, a cell for each of `Subscribers.columns`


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
    rows, lapsed = _consenting(tables, vocabulary, log, keep_lapsed)
    people: dict[str, Subscriber] = {}
    problems = []
    for table, row, name in rows:
        try:
            person = _subscriber(table, row, name)
        except InputError as error:
            problems.append(" ".join(error.problems))
            continue
        if earlier := people.get(person.email.casefold()):
            problems.append(f"{table.at(row.number)}: {person.email} is a duplicate of row {earlier.row}.")
        else:
            cells = list(row.cells)
            cells[table.columns["email"].place] = person.email
            own = dict(zip(_counted(table), cells, strict=False))
            people[person.email.casefold()] = replace(person, cells=tuple(own.get(at, "") for at in columns))
    return Subscribers(
        tuple(name for name, _ in columns), tuple(people.values()), lapsed, tuple(problems), log.warnings
    )


def _consenting(
    tables: Sequence[Table], vocabulary: Vocabulary, log: Log, keep_lapsed: bool
) -> tuple[list[tuple[Table, Row, str]], int]:
    """The rows that may be written to, with their names, and how many addresses may not.

    An address that has lapsed in any row has lapsed in all.
    """
    rows = []
    left: dict[str, str] = {}  # where each lapsed address first is
    for table in tables:
        consent = Consent(table, vocabulary)
        for row, name, cell in zip(table.rows, full_names(table), table.cells("email"), strict=True):
            found = re.search(
                _ADDRESS, (" ".join(row.cells) if table.overflow(row) else cell)[:_LONGEST_EMAIL]
            )
            address = found[0].casefold() if found else table.at(row.number)
            if not keep_lapsed and consent.has_lapsed(row):
                left.setdefault(address, table.at(row.number))
            else:
                rows.append((address, table, row, name))
        if not keep_lapsed:
            consent.say_doubts(log)
    for address, table, row, _ in rows:
        if address in left:
            log.warn(
                f"{table.at(row.number)} gets no gift, because {address} has lapsed in {left[address]}.",
                "lapsed elsewhere",
            )
    return [(table, row, name) for address, table, row, name in rows if address not in left], len(left)


def _counted(table: Table) -> Iterator[tuple[str, int]]:
    """Column names, with a count that keeps twins apart."""
    seen = Counter[str]()
    for name in table.header:
        seen[name] += 1
        yield name, seen[name]


def _email(cell: str) -> re.Match[str] | None:
    return _EMAIL.fullmatch(cell.rstrip(",; ")) if len(cell) < _LONGEST_EMAIL else None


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


def _subscriber(table: Table, row: Row, name: str) -> Subscriber:
    if fault := table.overflow(row):
        raise InputError(fault)
    cells = row.cells + [""] * len(table.header)
    fields = {field: cells[column.place] for field, column in table.columns.items()}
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
