"""Tables within a sheet: where each header is, and the rows under it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from operator import ne

from kitgen.game.errors import InputError
from kitgen.stats.inputs import LIMITS, Source, too_large
from kitgen.stats.log import Log, name_rows, quoted
from kitgen.stats.tables.columns import Column, Vocabulary
from kitgen.stats.tables.sheets import Row, Sheet, open_file

_TITLE_ROWS = 60  # how far down the first header may be


@dataclass
class Table(Sheet):
    """A header, the fields that its columns hold, and the rows under it. It reports to its `log`."""

    vocabulary: Vocabulary
    log: Log
    header: list[str]
    columns: dict[str, Column]  # by our field
    above: list[Row] = field(default_factory=list)  # title lines
    repeats: list[int] = field(default_factory=list)  # the rows where the header came again
    team: str = ""  # whose rows these are, if they do not say
    year: int = 0  # of its season, if that is known

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    @property
    def numbers(self) -> list[int]:
        return [row.number for row in self.rows]

    def cells_at(self, place: int) -> list[str]:
        return [row.cells[place] if place < len(row.cells) else "" for row in self.rows]

    def cells(self, name: str) -> list[str]:
        """List a field's cells, all blank if the file lacks it."""
        return self.cells_at(self.columns[name].place) if name in self else [""] * len(self.rows)

    def across(self, *names: str) -> Iterator[tuple[str, ...]]:
        """Yield each row's cells in these fields."""
        return zip(*map(self.cells, names), strict=True)

    def numbered(self, cells: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Pair a column's cells with the numbers of their rows."""
        return zip(self.numbers, cells, strict=True)

    def heading(self, name: str) -> str:
        """Quote a field's column as the file spells it."""
        return quoted(self.columns[name].header if name in self else name.replace("_", " "))

    def keeping(self, wanted: Iterable[object]) -> "Table":
        return replace(self, rows=[row for row, keep in zip(self.rows, wanted, strict=True) if keep])

    def with_column(self, name: str, cells: Iterable[str], header: str = "", unit: str = "") -> "Table":
        """Add a field's column, or replace it. It stands before any cells that run past the header."""
        width = len(self.header)
        column = Column(width, header or self.heading(name).strip('"'), unit)
        rows = [
            Row(number, [*(own + [""] * width)[:width], cell, *own[width:]])
            for (number, own), cell in zip(self.rows, cells, strict=True)
        ]
        return replace(
            self, header=[*self.header, column.header], columns=self.columns | {name: column}, rows=rows
        )

    def reading(self, **columns: Column) -> "Table":
        """Read these fields from other columns."""
        return replace(self, columns=self.columns | columns)

    def has_any(self, *names: str) -> bool:
        return not self.columns.keys().isdisjoint(names)

    def every_column(self) -> list[Column]:
        return [Column(place, name) for place, name in enumerate(self.header)]

    def unused(self) -> list[Column]:
        used = {column.place for column in self.columns.values()}
        return [column for column in self.every_column() if column.place not in used]

    def rivals(self, name: str) -> list[Column]:
        """List the columns that name a field too, but lost to the one that is read."""
        return [
            c for c in self.unused() if (means := self.vocabulary.meaning(c.header)) and means.field == name
        ]

    def listing(self) -> str:
        """Show the user which row was taken for the header."""
        names = [quoted(name, 30) for name in self.header if name]
        return f"Its columns are {', '.join(names[:15])}{' and more' if len(names) > 15 else ''}."

    def overflow(self, row: Row) -> str:
        """Say what is wrong with a row that runs past the header, or "" if it does not."""
        if not any(row.cells[len(self.header) :]):
            return ""
        return (
            f"{self.at(row.number)} has more cells than the header ({len(row.cells)} against "
            f"{len(self.header)}), so its columns may be shifted. Take out the extra cell, or put "
            "quotation marks around a name or number that holds the separator."
        )

    def without_overflow(self) -> "Table":
        faults = list(map(self.overflow, self.rows))
        for row, fault in self.numbered(faults):
            if fault:
                self.log.problem(fault, "overflow", row)
        return self.keeping(not fault for fault in faults)

    def at(self, row: int = 0, name: str = "") -> str:
        """Name a place: the table, and perhaps a row and a field's column."""
        place = f"{self.label}, row {row}" if row else self.label
        return f"{place}, column {self.heading(name)}" if name in self else place

    def note(self, text: str) -> None:
        self.log.note(f"{self.label}: {text}")

    def warn(self, text: str, row: int = 0, name: str = "") -> None:
        """Warn of a place. Warnings that differ only in what they count and quote are of one kind."""
        self.log.warn(f"{self.at(row, name)}: " + text, re.sub(r'"[^"]*"|[\d.,]+', "", text))

    def tell_of_rows(self, rows: Iterable[int], text: str, *, warn: bool = True) -> None:
        """Give one warning, or only a note, for all of these rows, if there are any."""
        if numbers := list(rows):
            (self.log.warn if warn else self.log.note)(f"{self.label}, {name_rows(numbers)}: {text}")

    def dropped(self, row: Row, why: str, name: str = "") -> str:
        """Say why a row was dropped."""
        return f"{self.at(row.number)}: dropped {quoted(name or next(filter(None, row.cells)))}, as {why}."

    def problem(self, text: str, row: int = 0, name: str = "", remedy: str = "") -> None:
        """Log something impossible. The problems of one column are of one kind."""
        self.log.problem(f"{self.at(row, name)}: " + text, name or "row", row, remedy)

    def without_any(self, thing: str) -> InputError:
        """Make the refusal of a table that has no player, game or team."""
        return InputError(f"{self.label} has column names but no {thing}s. Add a row for each {thing}.")


def read_tables(source: Source, vocabulary: Vocabulary, log: Log, encoding: str | None = None) -> list[Table]:
    """Find a file's tables: at least one for each sheet, even if no column of it is known."""
    tables: list[Table] = []
    for sheet in open_file(source, vocabulary.score, log, encoding).sheets:
        found = tables_in(_upright(sheet, vocabulary, log), vocabulary, log)
        tables += islice(found, LIMITS["tables"] + 1 - len(tables))
    if len(tables) > LIMITS["tables"]:
        raise too_large(tables[0].label, f"is among more than {LIMITS['tables']:,} tables in one file")
    return tables


def _upright(sheet: Sheet, vocabulary: Vocabulary, log: Log) -> Sheet:
    """A sheet may have its column names down the side, and a column for each player."""
    rows = sheet.rows
    if len(rows) > _TITLE_ROWS or any(vocabulary.score(row.cells) > 1 for row in rows):
        return sheet
    columns = [list(cells) for cells in zip_longest(*(row.cells for row in rows), fillvalue="")]
    if vocabulary.score(next(filter(any, columns))) < max(2, len(rows) / 2):
        return sheet
    log.warn(f"{sheet.label} has its column names down the side, so each of its columns was read as a row.")
    turned = [Row(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]
    return replace(sheet, label=f"{sheet.label} (rows and columns swapped)", rows=turned)


def table_of(sheet: Sheet, vocabulary: Vocabulary, log: Log, header: list[str], rows: list[Row]) -> Table:
    """Make a table of some of a sheet's rows."""
    columns = vocabulary.match(header)
    return Table(sheet.label, sheet.title, rows, sheet.file_title, vocabulary, log, header, columns)


def tables_in(sheet: Sheet, vocabulary: Vocabulary, log: Log) -> Iterator[Table]:
    """Find the tables that stand one under another in a sheet."""
    rows = sheet.rows
    top = range(min(len(rows), _TITLE_ROWS))
    at = next((at for at in top if _is_header(rows[at].cells, vocabulary)), None)
    if at is None:
        at = max(top, key=lambda at: (vocabulary.score(rows[at].cells), sum(map(bool, rows[at].cells)) > 1))
        if _is_data(rows[at].cells, vocabulary):
            header = [f"column {place + 1}" for place in range(max(len(row.cells) for row in rows))]
            yield table_of(sheet, vocabulary, log, header, rows)
            return
    above = rows[:at]
    while at < len(rows):
        header_rows, columns = _header_rows(above, rows[at : at + 2], vocabulary)
        pairs = zip_longest(header_rows[-1].cells, header_rows[0].cells, fillvalue="")
        table = table_of(sheet, vocabulary, log, [low or high for low, high in pairs], [])
        table.columns, table.above = columns, [row for row in above if row not in header_rows]
        at += sum(row.number >= rows[at].number for row in header_rows)
        while at < len(rows):
            if any(_repeats(rows[at].cells, row.cells, table) for row in header_rows):
                table.repeats.append(rows[at].number)
            elif _is_header(rows[at].cells, vocabulary) and _may_follow(rows[at - 1], rows[at], table):
                break
            else:
                table.rows.append(_divider_once(rows[at]))
            at += 1
        titled = at < len(rows) and table.rows and not any(table.rows[-1].cells[1:])
        above = [table.rows.pop()] if titled else []
        _allow_for_row_names(table)
        table.tell_of_rows((row.number for row in table.above), "dropped, as a title.", warn=False)
        table.tell_of_rows(table.repeats, "dropped, as the header again.", warn=False)
        yield table


def _is_header(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    if sum(map(str.isdigit, cells)) > 1 or vocabulary.score(cells) < 3:
        return False
    if any(cell.endswith(":") for cell in cells) and not all(cell.endswith(":") for cell in cells if cell):
        return False  # a form's heading, such as "Team:, Owls, Season:, 2024"
    return any(subject in vocabulary.match(cells) for subject in vocabulary.subjects)


def _is_data(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Rows may be pasted with no header. A position, or a stray word, is no column's name there."""
    known = [meaning for cell in cells if len(cell) > 2 and (meaning := vocabulary.meaning(cell))]
    figures = sum(cell.replace(".", "").isdigit() for cell in cells)
    return figures > 0 and (not known or (figures > 4 * len(known) and any("." in cell for cell in cells)))


def _divider_once(row: Row) -> Row:
    """A merged cell across the table, such as a month, may be saved in every one of its columns."""
    filled = [cell for cell in row.cells if cell]
    return Row(row.number, filled[:1]) if len(filled) > 2 and len(set(filled)) == 1 else row


def _may_follow(before: Row, row: Row, table: Table) -> bool:
    """A row such as "Team A, Team B, H" is no header: a new one is set apart, or resembles the last."""
    set_apart = row.number > before.number + 1 or not any(before.cells[1:])
    return set_apart or len(row.cells) != len(table.header) or any(set(row.cells) & set(table.header))


def _repeats(cells: list[str], header: list[str], table: Table) -> bool:
    """A program that gathered the rows may have added their number, season or team to a header too."""
    if cells == header:
        return True
    if len(cells) != len(header) or sum(map(ne, cells, header)) > min(2, sum(map(bool, header)) - 3):
        return False
    fixed = [column.place for name, column in table.columns.items() if name not in ("season", "team", "date")]
    return all(cells[place] == header[place] for place in fixed if 0 < place < len(header))


def _header_rows(
    above: list[Row], rows: list[Row], vocabulary: Vocabulary
) -> tuple[list[Row], dict[str, Column]]:
    """The header is the first of `rows`, with the row above or below it if that tells more."""
    choices = [rows[:1]]
    if above and any(above[-1].cells[1:]):
        choices.insert(0, [above[-1], rows[0]])
    if len(rows) > 1 and not any(cell.replace(".", "").isdigit() for cell in rows[1].cells):
        choices.append(rows)
    found = [(each, vocabulary.match(each[-1].cells, each[0].cells if each[1:] else ())) for each in choices]
    return max(found, key=lambda pair: len(pair[1]))


def _allow_for_row_names(table: Table) -> None:
    """R numbers its rows in a first column for which the header has no cell."""
    numbered = table.cells_at(0) == [str(count + 1) for count in range(len(table.rows))]
    one_wider = len(table.rows) > 1 and all(table.cells_at(len(table.header)))
    if numbered and one_wider and table.header[0] and not any(table.cells_at(len(table.header) + 1)):
        table.header.insert(0, "")
        table.columns = table.vocabulary.match(table.header)
