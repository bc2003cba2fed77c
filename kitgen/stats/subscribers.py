"""Lists of subscribers, as newsletter services export them, and who in them wants mail.

The words for yes, for leaving and for the columns that hold them are in data/subscribers.toml.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from kitgen.game.errors import InputError, suggest
from kitgen.game.line import Grades
from kitgen.game.naming import words_of
from kitgen.stats.inputs import ListOptions, Source
from kitgen.stats.log import Log, name_rows, quoted, some
from kitgen.stats.tables.cells import full_names, grades_in, is_blank, jersey, position, text
from kitgen.stats.tables.columns import Column, Vocabulary
from kitgen.stats.tables.headers import Table, table_of, tables_in
from kitgen.stats.tables.sheets import Row, Sheet, open_file
from kitgen.store.bundled import data_table

_ADDRESS = r"""[^\s@<>,;:"()\[\]\\]+@(?:[\w-]+\.)+[\w-]{2,}"""
_EMAIL = re.compile(
    rf"(?:mailto:)?(?P<bare>{_ADDRESS})|(?P<name>[^<>@]*)<(?:mailto:)?(?P<bracketed>{_ADDRESS})>", re.I
)
_LONGEST_EMAIL = 400  # characters, with a name before it
_DATE = re.compile(r"\b(19|20)\d\d\b|^\d\d? \w+ \d\d\b|^[34]\d{4}\b")  # the last is a spreadsheet's own form
_DATES = "gives a date of leaving"
_MAILCHIMP_FILE = re.compile(r"(?:(?:un|non)subscribed|cleaned)(?:_members|_email|_segment|$)", re.I)
_WORDS = data_table("subscribers")
_USUAL = ListOptions()


@dataclass(frozen=True)
class Subscriber:
    row: int
    email: str
    name: str = ""
    first_name: str = ""  # if the list has a column for it
    team: str = ""  # their favorite
    position: str = ""
    number: str = ""
    grades: Grades | None = None
    cells: Mapping[str, str] = field(default_factory=dict)  # their row with a clean address, by heading
    lapsed: str = ""  # why they would have been held back


@dataclass(frozen=True)
class HeldBack:
    """One cause for sending nothing, and everyone whom it affects."""

    column: str  # blank if the cause is the name of their file
    value: str
    reason: str
    rows: list[int] = field(default_factory=list)
    emails: list[str] = field(default_factory=list)

    @property
    def accept(self) -> str:
        """What to accept so that they get their gifts, or "" if no one value is the cause."""
        return f"{self.column}={self.value}" if self.column and _DATES not in self.reason else ""

    def __str__(self) -> str:
        return f"Held back {some(self.emails)} ({name_rows(self.rows)}): {self.reason}."


@dataclass(frozen=True)
class Subscribers:
    people: tuple[Subscriber, ...] = ()
    held_back: tuple[HeldBack, ...] = ()
    problems: tuple[str, ...] = ()  # one for each row that was skipped
    notes: tuple[str, ...] = ()  # guesses about the file as a whole

    @property
    def lapsed(self) -> int:
        """How many addresses were held back."""
        return len({email for each in self.held_back for email in each.emails})


def read_subscribers(source: Source, options: ListOptions = _USUAL) -> Subscribers:
    """Read a list, and hold back every address that any of its rows does not show to want mail.

    A bad or repeated row is reported and skipped, and never stops the rest.
    """
    log = Log()
    tables = _tables_of_addresses(source, log, options.encoding)
    headings = [heading for table in tables for heading in table.header]
    for heading in options.ignore:
        if _plain(heading) not in map(_plain, headings):
            raise InputError(f"The list has no column {quoted(heading)}. {suggest(heading, headings)}")
    held_back = _held_back(tables, options)
    reasons = {email: each.reason for each in held_back for email in each.emails}
    people: dict[str, Subscriber] = {}
    problems = []
    for table in tables:
        for row, name in zip(table.rows, full_names(table), strict=True):
            address = _address_in(table, row)
            if address in reasons and not options.keep_lapsed:
                continue
            if earlier := people.get(address):
                problems.append(f"{table.at(row.number)}: {address} is a duplicate of row {earlier.row}.")
                continue
            try:
                people[address] = _subscriber(table, row, name, reasons.get(address, ""))
            except InputError as error:
                problems.append(" ".join(error.problems))
    left_out = () if options.keep_lapsed else held_back
    return Subscribers(tuple(people.values()), left_out, tuple(problems), log.warnings)


def _tables_of_addresses(source: Source, log: Log, encoding: str | None) -> list[Table]:
    vocabulary = Vocabulary(("subscribers", "grades"), ("email",), {})
    sheets = open_file(source, vocabulary.score, log, encoding).sheets
    found = [table for sheet in sheets for table in _tables(sheet, vocabulary, log)]
    if tables := [table for table in found if "email" in table]:
        return tables
    raise InputError(
        f'{found[0].label} has no column of email addresses. {found[0].listing()} Call one "email".'
    )


def _tables(sheet: Sheet, vocabulary: Vocabulary, log: Log) -> list[Table]:
    """The sheet's tables. Addresses are known by their looks, under any column name or under none."""
    first = next((at for at, row in enumerate(sheet.rows) if any(map(_email, row.cells))), None)
    if first is None or any("email" in vocabulary.match(row.cells) for row in sheet.rows[:first]):
        return list(tables_in(sheet, vocabulary, log))
    rows, cells = sheet.rows[first:], sheet.rows[first].cells
    place = next(place for place, cell in enumerate(cells) if _email(cell))
    above = sheet.rows[first - 1].cells if first else []
    if len(above) >= len(cells) and not any("@" in cell for cell in above):
        header = above
    elif all(_email(cell) for row in rows for cell in row.cells[1:] if cell) and not place:
        header = ["email"]  # addresses alone, down the page or across it
        rows = [Row(row.number, [cell]) for row in sheet.rows for cell in row.cells if cell]
    else:
        width = max(len(row.cells) for row in rows)
        header = ["name" if width == 2 else f"column {at + 1}" for at in range(width)]
        header[place], rows = "email", sheet.rows
    return [table_of(sheet, vocabulary, log, header, rows).reading(email=Column(place, header[place]))]


def _email(cell: str) -> re.Match[str] | None:
    return _EMAIL.fullmatch(cell.rstrip(",; ")) if len(cell) < _LONGEST_EMAIL else None


def _address_in(table: Table, row: Row) -> str:
    """A row's address in lower case, even if the row is a bad one. With no address, it is the row's place."""
    cells = row.cells if table.overflow(row) else row.cells[table.columns["email"].place :][:1]
    found = re.search(_ADDRESS, " ".join(cells)[:_LONGEST_EMAIL])
    return found[0].casefold() if found else table.at(row.number)


def _subscriber(table: Table, row: Row, name: str, lapsed: str) -> Subscriber:
    if fault := table.overflow(row):
        raise InputError(fault)
    cells = row.cells + [""] * len(table.header)
    fields = {name: cells[column.place] for name, column in table.columns.items()}
    found = _email(fields["email"])
    if found is None:
        what = f"{quoted(fields['email'])} is not an email address" if fields["email"] else "it is blank"
        raise InputError(f"{table.at(row.number, 'email')}: {what}. Correct it, or delete the row.")
    email = cells[table.columns["email"].place] = found["bare"] or found["bracketed"]
    by_heading: dict[str, str] = {}
    for place, heading in enumerate(table.header):
        by_heading[f"{heading} (column {place + 1})" if heading in by_heading else heading] = cells[place]
    name = name or text(found["name"] or "").strip('" ')
    if name.casefold() in ("null", "n/a") or any(map(_email, name.split())):
        name = ""
    grades = grades_in(table, row)
    table.log.stop_at_problems()
    team = text(fields.get("team", ""))
    return Subscriber(
        row.number,
        email,
        name,
        first_name=text(fields.get("first_name", "")) if name else "",
        team="" if is_blank(team) else team,
        position=position(fields.get("position", "")),
        number=jersey(fields.get("number", "")),
        grades=None if grades == Grades() else grades,
        cells=by_heading,
        lapsed=lapsed,
    )


# Consent


def _held_back(tables: Sequence[Table], options: ListOptions) -> tuple[HeldBack, ...]:
    """Every cause for sending nothing, in all the tables. A row may have several."""
    causes: dict[str, HeldBack] = {}
    for table in tables:
        for row, heading, value, reason in _objections(table, options):
            cause = causes.setdefault(reason, HeldBack(heading, value, reason))
            cause.rows.append(row.number)
            cause.emails.append(_address_in(table, row))
    kinds = {_kind_of_column(table, place) for table in tables for place in range(len(table.header))}
    if not causes and kinds.isdisjoint(("leaving", "consent", "status")):
        tables[0].log.warn(f"{tables[0].label} gives no status for anyone, so everyone in it gets a gift.")
    return tuple(causes.values())


def _objections(table: Table, options: ListOptions) -> Iterator[tuple[Row, str, str, str]]:
    """Each row that should get no mail, with the heading and the cell that say so, and the reason."""
    one_sheet_of_several = table.file_title not in ("", table.title)
    if _MAILCHIMP_FILE.match(table.title) or (one_sheet_of_several and _is(table.title, "left", "refused")):
        yield from ((row, "", "", f"they are in {table.label}") for row in table.rows)
        return
    headings = list(map(_plain, table.header))
    accepted = {tuple(map(_plain, each.split("=", 1))) for each in options.accept}
    for place, heading in enumerate(table.header):
        if headings[place] in map(_plain, options.ignore):
            continue
        cells = list(map(text, table.cells_at(place)))
        if headings[place] == "patron status" and "free member" in headings:  # as Patreon has it
            free = table.cells_at(headings.index("free member"))
            cells = ["member" if _is(flag, "true") else cell for cell, flag in zip(cells, free, strict=True)]
        faults = _faults(_kind_of_column(table, place), headings[place], set(cells))
        for row, cell in zip(table.rows, cells, strict=True):
            if cell in faults:
                value = "" if _is(cell, "blank") else cell
                if accepted.isdisjoint({(_plain(value),), (headings[place], _plain(value))}):
                    yield row, heading, value, f"the column {quoted(heading)} {faults[cell]}"
    for row in filter(table.overflow, table.rows):
        if any(_is(cell, "left", "refused") for cell in row.cells[len(table.header) :]):
            yield row, "", "", "a cell past the last column says that they have left"


def _kind_of_column(table: Table, place: int) -> str:
    """One of the kinds under [headings] in the data, or "personal" for a name or the like, or "notes"."""
    heading = _plain(table.header[place])
    if place == table.columns["email"].place:
        return "other"
    for kind, patterns in _WORDS["headings"].items():
        if _has(heading, patterns + _WORDS["cells"]["left"] if kind == "leaving" else patterns):
            return str(kind)
    cells = table.cells_at(place)
    if _is(heading, "flag_headings") and any(_is(cell, "true", "false") for cell in cells):
        return "consent"
    statuses = sum(_is(cell, "subscribed", "left") for cell in cells)
    if 2 * statuses >= len(cells) and any(_is(cell, "subscribed") for cell in cells):
        return "status"
    personal = (table.columns[name].place for name in ("name", "first_name", "last_name") if name in table)
    return "personal" if place in personal else "notes"


def _faults(kind: str, heading: str, cells: set[str]) -> dict[str, str]:
    """Those of a column's cells that bar a gift, each with the end of a sentence that says why."""
    blanks = {cell for cell in cells if _is(cell, "blank")}
    filled = cells - blanks
    if kind == "other":
        faults = {}
    elif kind == "leaving":
        faults = {cell: f"says {quoted(cell)}" for cell in filled if not _is(cell, "false")}
        faults |= {cell: _DATES for cell in faults if _DATE.search(_plain(cell))}
    elif kind in ("consent", "status"):
        refusals = {cell for cell in filled if _is(cell, "false", "left", "refused")}
        ticks = {cell for cell in filled if _means_yes(cell, kind, heading)}
        faults = {cell: f"says {quoted(cell)}, which is not known to mean yes" for cell in filled - ticks}
        faults |= {cell: f"says {quoted(cell)}" for cell in refusals}
        if ticks or (kind == "consent" and filled - refusals):  # a tick may be one that we do not know
            faults |= dict.fromkeys(blanks, "is blank, and is filled in for others")
    else:
        said = {cell for cell in filled if kind == "notes" and _is(cell, "left", "refused")}
        faults = {cell: f"says {quoted(cell)}" for cell in filled if cell in said or _speaks_of_leaving(cell)}
    return faults


def _means_yes(cell: str, kind: str, heading: str) -> bool:
    if kind == "consent" and _DATE.search(_plain(cell)):
        return not _has(_plain(cell), _WORDS["cells"]["left"] + _WORDS["cells"]["refused"] + ["no", "not"])
    return _is(cell, "true", "subscribed", "agreed") or _has(_plain(cell), _WORDS["services"].get(heading))


def _speaks_of_leaving(note: str) -> bool:
    words = (word for word in note.split() if not re.search("@|://", word))  # links and addresses say nothing
    return _has(_plain(" ".join(words)), _WORDS["notes"]["leaving"])


@lru_cache(maxsize=4096)
def _plain(cell: str) -> str:
    """A cell or a heading as the data spells it. A sign that stands alone, such as a tick, is kept.

    >>> _plain("doNotContact"), _plain("Désabonné!"), _plain("✓")
    ('do not contact', 'desabonne', '✓')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’.]", " ", text(cell))
    return " ".join(words_of(spaced)) or cell.strip("\ufe0f ")


def _is(cell: str, *kinds: str) -> bool:
    """Whether the whole cell is a word of one of these kinds, under [cells] in the data."""
    return any(_pattern(*_WORDS["cells"][kind]).fullmatch(_plain(cell)) for kind in kinds)


def _has(words: str, patterns: Sequence[str] | None) -> bool:
    return bool(patterns and _pattern(*patterns).search(words))


@lru_cache
def _pattern(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)({'|'.join(patterns)})(?!\w)")
