"""Delimited text: read into rows of cells whatever separates them, and written as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from kitgen.stats.limits import check_shape, long_cell
from kitgen.stats.log import Log

HeaderScore = Callable[[Sequence[str]], int]  # how many of a row's cells are column names that we know

_ALIGNED = "  "  # columns lined up with two spaces or more
_SEPARATORS = (",", "\t", ";", "|", _ALIGNED, " ")
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 20_000
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def spreadsheet_csv(rows: Iterable[Sequence[str]], *, quote_all: bool = False) -> bytes:
    """A CSV file that a spreadsheet opens with its accents whole, and in which it runs no formula."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(
        [f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def split_text(text: str, file: str, score: HeaderScore, log: Log) -> Iterator[list[str]]:
    # A spreadsheet may save a million empty rows below the table.
    end = len(text.rstrip(",;\t\r\n "))
    text = text[:end] + re.split("[\r\n]", text[end:], maxsplit=1)[0]
    check_shape(file, max(text.count("\n"), text.count("\r")), 1)
    lines = io.StringIO(text, newline=None).readlines()
    sample = [line[:_SAMPLE_CHARACTERS] for line in lines if line.strip()][:_SAMPLE_LINES]
    separator = max(_SEPARATORS, key=lambda each: _fit(sample, each, score))
    if separator == _ALIGNED:
        return (_split_line(line, separator) for line in lines)
    if separator == " ":
        spaced = (re.sub(r"(?<=[a-z])--(?=[A-Z])", " ", line) for line in lines)  # as in "Min--Avg"
        return _rejoin_names([_split_line(line, separator) for line in spaced], score)
    return _records(lines, separator, file, log)


def _split_line(line: str, separator: str) -> list[str]:
    if separator == _ALIGNED:
        return re.split(r"\s{2,}", line.strip())
    try:
        return next(csv.reader([line.strip(" \n")], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _fit(sample: Sequence[str], separator: str, score: HeaderScore) -> tuple[int, int]:
    """The right separator brings out a header, and rows of one width."""
    rows = [_split_line(line, separator) for line in sample]
    known = max(map(score, rows), default=0)
    if separator == " ":  # any title splits into words, so spaces must also bring out figures
        figures = sum(sum(cell[:1].isdigit() for cell in row) > 1 for row in rows)
        plain = not any(mark in line for line in sample[-3:] for mark in "\t;|") and 2 * figures >= len(rows)
        return (known - 1 if plain else -1), 0
    return known, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _records(lines: Sequence[str], separator: str, file: str, log: Log) -> Iterator[list[str]]:
    at = row = width = 0
    while at < len(lines):
        row += 1
        cells, taken = lines[at].rstrip("\n").split(separator), 1
        if '"' in lines[at]:
            rest = (lines[each] for each in range(at, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
            try:
                record = next(reader)
            except csv.Error:
                raise long_cell(file, row) from None
            if _swallows_rows(lines[at : at + reader.line_num], separator, width):
                log.warn(f'{file}, row {row}: a quotation mark (") is never closed. Take it out.', "quote")
            else:
                cells, taken = record, reader.line_num
        at, width = at + taken, len(cells)
        yield cells


def _swallows_rows(lines: Sequence[str], separator: str, width: int) -> bool:
    """A cell may hold line breaks, but not lines that are rows in their own right."""
    if len(lines) == 1:
        return False
    never_closed = sum(line.count('"') for line in lines) % 2 == 1
    return never_closed or (width > 2 and all(line.count(separator) >= width - 1 for line in lines))


def _rejoin_names(rows: Sequence[list[str]], score: HeaderScore) -> Iterator[list[str]]:
    """Where single spaces separate cells, a row's only run of several words is one cell."""
    width = len(max(rows[:_SAMPLE_LINES], key=score, default=[]))
    for row in rows:
        runs = [(wordy, list(run)) for wordy, run in groupby(row, key=lambda cell: cell[:1].isalpha())]
        joined = [cell for wordy, run in runs for cell in ([" ".join(run)] if wordy else run)]
        yield joined if len(row) > width == len(joined) else row
