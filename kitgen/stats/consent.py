"""Whether a row of a list of subscribers says that its address may be written to."""

import re
from collections import defaultdict
from functools import lru_cache

from kitgen.stats.files.sheets import Row
from kitgen.stats.log import Log, name_rows, quoted
from kitgen.stats.tables.cells import is_blank, truth
from kitgen.stats.tables.columns import Vocabulary
from kitgen.stats.tables.headers import Table
from kitgen.store.bundled import data_table


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(patterns)})\b")


_WORDS = data_table("subscribers")
_LAPSED, _PLAINLY_LAPSED, _CURRENT = (
    _any_of(_WORDS[kind]) for kind in ("lapsed", "plainly_lapsed", "current")
)
_HEADINGS = {field: _any_of(patterns) for field, patterns in _WORDS["headings"].items()}
_FIELDS = ("status", "disabled", "enabled", "unsubscribed_on", "cleaned_on")


class Consent:
    """Reads every column of one table, whatever it is called, since any one of them may say no."""

    def __init__(self, table: Table, vocabulary: Vocabulary) -> None:
        meanings = list(enumerate(map(vocabulary.meaning, table.header)))
        self._columns = {
            at: meaning.field for at, meaning in meanings if meaning and meaning.field in _FIELDS
        }
        self._guessed = {at: _guess_field(table.header[at]) for at, meaning in meanings if not meaning}
        self._columns |= {at: field for at, field in self._guessed.items() if field != "other"}
        self._lapsed_by_guess: dict[int, list[int]] = defaultdict(list)  # rows, by column
        self._table = table
        # Mailchimp names each file of its export for a status, and people name a workbook's sheets so.
        named = re.match(r"((?:un|non)?subscribed|cleaned)(?:_members|_email|_segment|$)", table.title, re.I)
        self._file_status = named[1] if named else ""
        self._unknown: dict[str, list[int]] = defaultdict(list)

    def has_lapsed(self, row: Row) -> bool:
        if _says_lapsed("status", self._file_status):
            return True
        if self._table.overflow(row):  # its cells are out of their columns
            return any(_LAPSED.fullmatch(_plain(cell)) for cell in row.cells)
        said = {
            at: _says_lapsed(field, row.cells[at])
            for at, field in self._columns.items()
            if at < len(row.cells)
        }
        if against := [at for at, lapsed in said.items() if lapsed]:
            if all(at in self._guessed for at in against):
                self._lapsed_by_guess[against[0]].append(row.number)
            return True
        for cell in dict.fromkeys(row.cells[at] for at, lapsed in said.items() if lapsed is None):
            self._unknown[cell].append(row.number)
        return False

    def say_doubts(self, log: Log) -> None:
        """Once every row has been read."""
        table = self._table
        # An empty column of leaving dates says that nobody has left. An empty one of statuses says nothing.
        speaks = any(
            field not in ("status", "enabled") or any(table.cells_at(at))
            for at, field in self._columns.items()
            if field
        )
        for at, rows in self._lapsed_by_guess.items():
            log.warn(
                f"{table.label}, {name_rows(rows)}: no gift, because the column {quoted(table.header[at])} "
                "says that the address has lapsed. If it means something else, delete that column.",
                "lapsed by another column",
            )
        if table.rows and not (speaks or self._file_status or self._lapsed_by_guess):
            log.warn(
                f"{table.label} gives no status for anyone, so everyone in it gets a gift. "
                "Make sure that it holds nobody who has left or never confirmed."
            )
        for status, rows in self._unknown.items():
            log.warn(
                f"{table.label}, {name_rows(rows)}: the status {quoted(status)} is unknown, and was "
                'taken as subscribed. If it means otherwise, change it to "unsubscribed".',
                "unknown status",
            )


def _plain(status: str) -> str:
    return re.sub(r"[\W_]+", " ", status.casefold()).strip()


def _guess_field(heading: str) -> str:
    """Blank is for a heading that tells us nothing."""
    words = _plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))
    return next((field for field, pattern in _HEADINGS.items() if pattern.search(words)), "")


@lru_cache(maxsize=256)
def _says_lapsed(field: str, cell: str) -> bool | None:
    """None is for a word that we do not know."""
    if not field:  # it may be a remark or a link, in which "left" or "spam" means nothing
        plain = _plain(" ".join(word for word in cell.split() if not re.search("@|://", word)))
        return bool(_LAPSED.fullmatch(plain) or _PLAINLY_LAPSED.search(plain))
    if _LAPSED.search(_plain(cell)):
        return True
    if is_blank(cell):
        return False
    if (flag := truth(cell)) is not None:
        return flag != (field in ("status", "enabled"))
    if _CURRENT.fullmatch(_plain(cell)):
        return False
    if field == "enabled" and re.search(r"\d{4}|\d[/.]\d+[/.]\d", cell):  # the date of joining
        return False
    return None if field in ("status", "enabled") else True  # the date of leaving, or its reason
