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

_LAPSED, _CURRENT = (
    re.compile(rf"\b({'|'.join(data_table('subscribers')[kind])})\b") for kind in ("lapsed", "current")
)
_FIELDS = ("status", "disabled", "enabled", "unsubscribed_on", "cleaned_on")


class Consent:
    """Reads every column of one table that speaks of it, since any one of them may say no."""

    def __init__(self, table: Table, vocabulary: Vocabulary) -> None:
        meanings = enumerate(map(vocabulary.meaning, table.header))
        self._columns = {
            at: meaning.field for at, meaning in meanings if meaning and meaning.field in _FIELDS
        }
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
        said = [
            (row.cells[at], _says_lapsed(field, row.cells[at]))
            for at, field in self._columns.items()
            if at < len(row.cells)
        ]
        if any(lapsed for _, lapsed in said):
            return True
        for cell in dict.fromkeys(cell for cell, lapsed in said if lapsed is None):
            self._unknown[cell].append(row.number)
        return False

    def say_doubts(self, log: Log) -> None:
        """Once every row has been read."""
        table = self._table
        # An empty column of leaving dates says that nobody has left. An empty one of statuses says nothing.
        speaks = any(
            field not in ("status", "enabled") or any(table.cells_at(at))
            for at, field in self._columns.items()
        )
        if table.rows and not speaks and not self._file_status:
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


@lru_cache(maxsize=256)
def _says_lapsed(field: str, cell: str) -> bool | None:
    """None is for a word that we do not know."""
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
