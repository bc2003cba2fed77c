"""Text files: decoded, and then split at their separators or their markup. CSV is also written here."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from html.parser import HTMLParser
from itertools import groupby

from charset_normalizer import from_bytes

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.stats.inputs import LIMITS, check_shape, long_cell
from kitgen.stats.log import Log, quoted
from kitgen.store.bundled import data_table

_ENCODINGS = data_table("reading")["encodings"]
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,30}[^\0-\x7f][^\0-@|]{0,40}")
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in which every comma and digit has a zero byte
_NARROW = ["utf_8", "cp1252", "latin_1"]  # allowed any more, the detector misreads names such as Peña
_STRAY_ZEROS = 3  # zero bytes that a text may have by accident
HeaderScore = Callable[[Sequence[str]], int]  # how many of a row's cells are column names that we know

_ALIGNED = "  "  # columns lined up with two spaces or more
_SEPARATORS = (",", "\t", ";", "|", _ALIGNED, " ")
_SURE_HEADER = 3  # known names in the first line, which settle the separator
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 20_000
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
_ROWS = ("tr", "row")
_CELLS = ("td", "th", "cell")
_UNSEEN = ("script", "style", "sup", "comment", "audio", "video", "noscript", "svg", "template", "select")
_EMPTY = ("img", "br", "input", "source", "hr", "wbr", "meta", "link")  # which have no end tag
_LOOKS = ("style", "class")
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden|\b(sr-only|visually-?hidden|screen-reader-text)")


def decode(content: bytes, file: str, log: Log, encoding: str | None = None) -> str:
    """Turn bytes into text. `encoding` is only for a file that is not Unicode, so it serves a mixed set."""
    allowed = _WIDE if content[:4096].rstrip(b"\0").count(0) > _STRAY_ZEROS else _NARROW
    matches = from_bytes(content, cp_isolation=allowed, threshold=10, preemptive_behaviour=False)
    # Text is never valid UTF-8 by chance, though the detector may find a rare name in it unlikely.
    found = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    start = str(found)[:4096].rstrip("\0")
    if found is None or start.startswith(("%PDF", "{\\rtf")) or start.count("\0") > _STRAY_ZEROS:
        raise InputError(f"{file} is not a table that kitgen can read. Save the table as CSV or .xlsx.")
    if found.encoding.startswith("utf") or content.isascii():
        return str(found)
    if encoding:
        try:
            return content.decode(encoding, "replace")
        except (LookupError, ValueError):
            raise InputError(f"There is no encoding {quoted(encoding)}. Name one such as cp1250.") from None
    words = list(dict.fromkeys(_ACCENTED_WORD.findall(str(found))))
    odd = list(filter(re.compile(_ENCODINGS["not_western"]).search, words))
    if len(odd) > _ENCODINGS["most_odd_words"] * len(words):
        raise _unknown_encoding(file, max(odd, key=len).encode(found.encoding))
    log.warn(
        f"{file} is not UTF-8, so it was read as Western European (Windows-1252), which gives "
        f'{quoted("".join(words[:1]))}. If names look wrong, save it as "CSV UTF-8", or name its '
        "encoding, as in " + option("encoding", "cp1250") + "."
    )
    return str(found)


def _unknown_encoding(file: str, word: bytes) -> InputError:
    """Show one of the file's words in each encoding that can spell it, for the user to choose from."""
    choices = [
        f"{quoted(spelled)} ({languages}): add " + option("encoding", encoding) + "."
        for encoding, languages in _ENCODINGS["choices"].items()
        if "\ufffd" not in (spelled := word.decode(encoding, "replace"))
    ]
    return InputError(
        f"{file} does not say which alphabet it is in, and its names do not look Western European. Save it "
        'as "CSV UTF-8", or choose the spelling that is right:',
        *choices,
    )


def spreadsheet_csv(rows: Iterable[Sequence[str]], *, quote_all: bool = False) -> bytes:
    """Write a CSV file that a spreadsheet opens with its accents whole, and in which it runs no formula."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(
        [f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def split_text(text: str, file: str, score: HeaderScore, log: Log) -> Iterator[list[str]]:
    """Split text into rows of cells, at whichever separator brings out a header."""
    end = len(text.rstrip(",;\t\r\n "))  # a spreadsheet may save a million empty rows below the table
    text = text[:end] + re.split("[\r\n]", text[end:], maxsplit=1)[0]
    check_shape(file, max(text.count("\n"), text.count("\r")), 1)
    lines = io.StringIO(text, newline=None).readlines()
    sample = [line[:_SAMPLE_CHARACTERS] for line in lines if line.strip()][:_SAMPLE_LINES]
    plain = (each for each in _SEPARATORS[:3] if sample and _fit(sample[:1], each, score)[0] >= _SURE_HEADER)
    separator = next(plain, None) or max(_SEPARATORS, key=lambda each: _fit(sample, each, score))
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


def markup_tables(text: str, file: str) -> list[list[list[str]]]:
    """Read the tables of a web page, or of Excel's XML, which sites often name .xls."""
    parser = _Tables(file)
    try:
        parser.feed(text)
        parser.close()
    except AssertionError:  # how the parser rejects a broken declaration
        raise InputError(f"{file} is a damaged web page. Save its table as CSV.") from None
    if not parser.tables:
        raise InputError(f"{file} is a web page with no table in it. Save the table as CSV.")
    return [[["".join(cell) for cell in row] for row in table] for table in parser.tables]


class _Tables(HTMLParser):
    """A merged cell keeps its text in its first place, as a spreadsheet does."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self.tables: list[list[list[list[str]]]] = []
        self.cell: list[str] | None = None
        self.unseen: list[str] = []  # the open tags, from the first whose text a browser does not show
        self.covered_until: dict[int, int] = {}  # column -> the last row that a cell above reaches

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        hidden = any(
            name == "hidden" or (name in _LOOKS and _HIDDEN.search(text or "")) for name, text in attrs
        )
        if tag == "table":
            self.tables.append([])
            self.cell, self.covered_until = None, {}
        elif tag in _ROWS and self.tables:
            self.tables[-1].append([])
        elif tag in _CELLS and self.tables and self.tables[-1]:
            spans = {name: text for name, text in attrs if text and text.isdecimal() and len(text) < 9}
            self._open_cell({name: min(int(text), LIMITS["columns"]) for name, text in spans.items()})
        elif tag == "br":
            self.handle_data(" ")
        elif tag not in _EMPTY and (self.unseen or tag in _UNSEEN or hidden):
            self.unseen.append(tag)

    def _open_cell(self, spans: dict[str, int]) -> None:
        table = self.tables[-1]
        row = table[-1]
        while self.covered_until.get(len(row), 0) >= len(table) or len(row) + 1 < spans.get("ss:index", 0):
            row.append([])
        self.cell, self.unseen = [], []
        for place in range(max(spans.get("colspan", 1), spans.get("ss:mergeacross", 0) + 1)):
            self.covered_until[len(row)] = len(table) + spans.get("rowspan", 1) - 1
            row.append([] if place else self.cell)
        check_shape(self.file, len(table), len(row))

    def handle_endtag(self, tag: str) -> None:
        if tag in self.unseen:
            while self.unseen.pop() != tag:  # and whatever was left open inside it
                pass
        elif tag in _CELLS or tag in _ROWS or tag == "table":
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None and not self.unseen:
            self.cell.append(data)
