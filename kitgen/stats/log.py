"""What a reader hands back: what it read, and its notes, warnings and problems."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kitgen.game.errors import InputError
from kitgen.game.line import Entry
from kitgen.game.messages import option
from kitgen.game.records import Game, TeamFacts
from kitgen.game.words import listed
from kitgen.stats.inputs import BOUNDS

_PROBLEMS_OF_A_KIND = 25
_WARNINGS_OF_A_KIND = 3
_RUNS = 40
_NAMES = 3


@dataclass(frozen=True)
class ColumnUse:
    """Which of a file's columns became what."""

    file: str
    used: tuple[tuple[str, str], ...]  # their column, our field
    unused: tuple[str, ...]
    basis: str


@dataclass(frozen=True)
class Reading:
    """What was read from files of players, results or teams."""

    entries: tuple[Entry, ...] = ()  # season totals
    notes: tuple[str, ...] = ()  # every row dropped or mended, with why
    warnings: tuple[str, ...] = ()  # those of the notes that could be a misreading
    columns: tuple[ColumnUse, ...] = ()
    basis: str = "totals"  # one of BASES, or "mixed" if the files differ
    season: str = ""  # as the file names it
    games: tuple[Game, ...] = ()  # in the file's order
    teams: tuple[TeamFacts, ...] = ()  # their other names and colors
    stage: str = "regular"  # one of STAGES
    year: int | None = None  # in which the season ended
    credit: str = ""  # that the source of a download asks for


class _Remark(NamedTuple):
    text: str
    kind: str
    row: int = 0  # of a problem that may yet be forgiven
    remedy: str = ""


class Log:
    """A reader's notes, warnings and problems. Where many share a `kind`, they are cut short."""

    def __init__(self, strict: bool = False) -> None:
        self._strict = strict
        self._notes: list[str] = []
        self._warnings: list[_Remark] = []
        self._problems: list[_Remark] = []

    def note(self, text: str) -> None:
        """Record something that was dropped, mended or worked out."""
        self._notes.append(text)

    def warn(self, text: str, kind: str = "") -> None:
        """Record something that could be a misreading."""
        self.note(text)
        self._warnings.append(_Remark(text, kind or text))

    def take_from(self, *others: "Log | Reading") -> None:
        """Add the notes and warnings of other readers."""
        for other in others:
            self._notes += other.notes
            self._warnings += [_Remark(text, text) for text in other.warnings if text not in self.warnings]

    def problem(self, text: str, kind: str = "", row: int = 0, remedy: str = "") -> None:
        """Record something that stops the reading, once the other problems have been found.

        The problem of one `row` may be forgiven. The row is then left out, unless a `remedy` was applied.
        """
        self._problems.append(_Remark(text, kind or text, row, remedy))

    def lost_rows(self) -> set[int]:
        """Return the rows that have a problem with no remedy."""
        return {each.row for each in self._problems if each.row and not each.remedy}

    def forgive(self, label: str, rows: int) -> set[int]:
        """Turn the problems of a few of a table's rows into warnings, and return the rows to leave out."""
        slips, lost = [each for each in self._problems if each.row], self.lost_rows()
        faulty = sorted({each.row for each in slips})
        if self._strict or len(faulty) > BOUNDS["faulty_rows"] * rows:
            self._problems = [each._replace(row=0) for each in self._problems]
            return set()
        self._problems = [each for each in self._problems if not each.row]
        if faulty[1:]:
            self.warn(f"{label}, {name_rows(faulty)}: mended or left out, as they cannot be right.")
        for text, kind, row, remedy in slips:
            self.warn(text + " " + ("The row was left out." if row in lost else remedy), kind)
        return lost

    def take_problems(self, most_of_a_kind: int = _PROBLEMS_OF_A_KIND) -> tuple[str, ...]:
        """Return the problems so far, and forget them."""
        problems, self._problems = _first_of_each(self._problems, most_of_a_kind), []
        return problems

    def stop_at_problems(self) -> None:
        """Refuse the input if it has any problem."""
        if self._problems:
            raise InputError(*self.take_problems())

    @property
    def most_rows_of_a_kind(self) -> int:
        """The most rows that have problems of one kind."""
        slips = {(each.kind, each.row) for each in self._problems}
        return max(Counter(kind for kind, _ in slips).values(), default=0)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._notes)

    @property
    def warnings(self) -> tuple[str, ...]:
        return _first_of_each(self._warnings, _WARNINGS_OF_A_KIND)


def _first_of_each(remarks: Iterable[_Remark], most: int) -> tuple[str, ...]:
    kinds = defaultdict(list)
    for each in remarks:
        kinds[each.kind].append(each.text)
    shown = []
    for texts in kinds.values():
        shown += texts[:most]
        if len(texts) > most:
            shown[-1] += f" ({len(texts) - most:,} more like this.)"
    return tuple(shown)


def name_rows(numbers: Iterable[int]) -> str:
    """Write row numbers in runs, as in "rows 2–5, 9"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs[:_RUNS])
    if len(runs) > _RUNS:
        text += f" and {sum(last - first + 1 for first, last in runs[_RUNS:]):,} more"
    return f"row {text}" if text.isdigit() else f"rows {text}"


def cites_rows(message: str) -> bool:
    """Tell whether a message is about certain rows, and not about a file as a whole."""
    return re.search(r", rows? \d", message) is not None


def command(words: str) -> str:
    """Name one of kitgen's commands in a message."""
    return option(words.split()[0], spelled=f"`kitgen {words}`")


def some(names: Sequence[str]) -> str:
    """List the first few, as in "A, B, C and 9 more"."""
    return listed([*names[:_NAMES], f"{len(names) - _NAMES:,} more"] if names[_NAMES + 1 :] else names)


def quoted(text: str, longest: int = 60) -> str:
    """Quote a cell for a message: on one line, and cut if it is long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:longest])
    return f'"{shown}…"' if len(text) > longest else f'"{shown}"'
