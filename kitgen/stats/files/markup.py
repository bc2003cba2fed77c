"""Tables in HTML or in Excel's XML, which web sites often name .xls."""

from html.parser import HTMLParser

from kitgen.game.errors import InputError
from kitgen.stats.limits import LIMITS, check_shape

_ROWS = ("tr", "row")
_CELLS = ("td", "th", "cell")
_UNSEEN = ("script", "style", "sup", "comment")


def markup_tables(text: str, file: str) -> list[list[list[str]]]:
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
        self.unseen = False
        self.covered_until: dict[int, int] = {}  # column -> the last row that a cell above reaches

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self.cell, self.covered_until = None, {}
        elif tag in _ROWS and self.tables:
            self.tables[-1].append([])
        elif tag in _CELLS and self.tables and self.tables[-1]:
            spans = {name: text for name, text in attrs if text and text.isdecimal() and len(text) < 9}
            self._open_cell({name: min(int(text), LIMITS["columns"]) for name, text in spans.items()})
        elif tag in _UNSEEN:
            self.unseen = True
        elif tag == "br":
            self.handle_data(" ")

    def _open_cell(self, spans: dict[str, int]) -> None:
        table = self.tables[-1]
        row = table[-1]
        while self.covered_until.get(len(row), 0) >= len(table) or len(row) + 1 < spans.get("ss:index", 0):
            row.append([])
        self.cell, self.unseen = [], False
        for place in range(max(spans.get("colspan", 1), spans.get("ss:mergeacross", 0) + 1)):
            self.covered_until[len(row)] = len(table) + spans.get("rowspan", 1) - 1
            row.append([] if place else self.cell)
        check_shape(self.file, len(table), len(row))

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self.unseen = False
        elif tag in _CELLS or tag in _ROWS or tag == "table":
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None and not self.unseen:
            self.cell.append(data)
