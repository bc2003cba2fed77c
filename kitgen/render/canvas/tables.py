"""Figures on a page: tables, plain charts that read in gray, and the lines of words beside them."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kitgen.render.canvas.fonts import Point, Style
from kitgen.render.canvas.paper import Box, across, below, down, in_batches, top_of
from kitgen.render.canvas.pdf import Align, Pdf, polyline
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.look import Colors

GUTTER = 10.0
PADDING = 2.5
LINE = 1.18  # from one line of prose to the next, in type sizes
Range = tuple[float, float]
LABEL_SIZE = 7.5


class TableColumn(NamedTuple):
    heading: str
    share: float  # of the table's width, beside the other columns'
    align: Align = "center"
    style: Style = "body"
    size: float = 0  # of its type, if not the table's
    group: str = ""  # a heading that it shares with its neighbors, above their own


class TableCell(NamedTuple):
    """A text in a style or color other than its column's."""

    text: str
    style: Style | None = None
    color: str | None = None


def prose(pdf: Pdf, room: Box, text: str, size: float = 8.5, style: Style = "body") -> Box:
    """Write at the top of the room, and return what is left of it."""
    lines = pdf.look.type.wrap(text, style, size, room.width)
    for at, line in enumerate(lines):
        pdf.text(room.x, room.top - size * (0.85 + at * LINE), line, style, size)
    return below(room, len(lines) * size * LINE + 3)


def table(
    pdf: Pdf,
    room: Box,
    columns: Sequence[TableColumn],
    rows: Sequence[Sequence[str | TableCell]],
    pitch: float,
    size: float = 8,
    heading_pitch: float | None = None,
    *,
    colors: Colors | None = None,
) -> list[Box]:
    """Draw a heading and rows, `pitch` apart from the top of the room, and return each row's box."""
    theme, colors = pdf.look.theme, colors or pdf.look.colors()
    head, grouped = top_of(room, heading_pitch or pitch), any(column.group for column in columns)
    lines = down(below(room, head.height), len(rows), pitch)
    frame = top_of(room, head.height + len(rows) * pitch)
    for line in lines[1::2]:
        pdf.box(line, theme.wash)
    pdf.box(head, colors.band)
    places = list(zip(columns, across(frame, [column.share for column in columns]), strict=True))
    inner = [place if column.align == "center" else place.inset(PADDING) for column, place in places]
    for column, (x, _, width, _) in zip(columns, inner, strict=True):
        if grouped:
            label = Box(x, head.y + 3.5, width, SMALLEST * CAP_HEIGHT)
            pdf.fitted(label, column.heading, "body", SMALLEST, colors.on_band, column.align)
        else:
            label = head._replace(x=x, width=width)
            pdf.fitted(label, column.heading, "bold", min(size, 9), colors.on_band, column.align)
    for line, row in zip(lines, rows, strict=True):
        for column, (x, _, width, _), cell in zip(columns, inner, row, strict=False):
            text, style, color = (cell, None, None) if isinstance(cell, str) else cell
            box = Box(x, line.y, width, pitch)
            pdf.fitted(box, text, style or column.style, column.size or size, color, column.align)
    for group, members in groupby(places, lambda each: each[0].group):
        own = [place for _, place in members]
        if group:
            left, right = own[0].x, own[-1].right
            pdf.text((left + right) / 2, head.top - 9.5, group, "bold", 8, colors.on_band, "center")
            pdf.line(left, frame.y, left, frame.top)
    pdf.box(frame, stroke=theme.line)
    if not (grouped and theme.solid):
        pdf.line(room.x, head.y, room.right, head.y, colors.strong)
    return lines


def side_by_side(
    pdf: Pdf,
    room: Box,
    columns: Sequence[TableColumn],
    rows: Sequence[Sequence[str]],
    tables: int,
    pitch: float,
    size: float = 8,
) -> None:
    """Draw one long table, cut into equal parts that stand next to each other."""
    length = -(-len(rows) // tables)
    for part, place in zip(in_batches(rows, length), across(room, [1] * tables, GUTTER / 2), strict=False):
        table(pdf, place, columns, part, pitch, size)


def signed(number: float, places: int | None = None) -> str:
    """Write a number with a plus or a true minus sign."""
    text = f"{number:+zg}" if places is None else f"{number:+z.{places}f}"
    return text[1:] if float(text) == 0 else text.replace("-", "−")


def ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Return round numbers within the range: steps of 1, 2 or 5 times a power of ten."""
    rough = max((high - low) / most, 1 if whole else 1e-9)
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    return [round(at * step, 9) for at in range(math.ceil(low / step), math.floor(high / step) + 1)]


def padded(values: Iterable[float], share: float = 0.08) -> Range:
    """Return a range that holds the values, with a little air."""
    ordered = sorted(values)
    air = (ordered[-1] - ordered[0]) * share or 1
    return ordered[0] - air, ordered[-1] + air


class Plot:
    """Making one draws its title and axes within `box`. Its methods take the data's own units."""

    def __init__(
        self, pdf: Pdf, box: Box, title: str, x: Range, y: Range, *, x_label: str = "", whole_x: bool = False
    ) -> None:
        self.pdf, self._x, self._y, theme = pdf, x, y, pdf.look.theme
        foot = 22 if x_label else 12
        self.area = area = Box(box.x + 24, box.y + foot, box.width - 28, box.height - foot - 18)
        pdf.fitted(top_of(box, 13), title, "display", 11)
        for value in ticks(*y, max(2, int(area.height / 18))):
            level = self.place((x[0], value))[1]
            pdf.line(area.x, level, area.right, level, weight=0.3)
            pdf.text(area.x - 4, level - 2.5, f"{value:g}", "body", LABEL_SIZE, theme.muted, "right")
        for value in ticks(*x, max(2, int(area.width / 28)), whole_x):
            along = self.place((value, y[0]))[0]
            pdf.line(along, area.y, along, area.y - 2.5, theme.muted)
            pdf.text(along, area.y - 11, f"{value:g}", "body", LABEL_SIZE, theme.muted, "center")
        pdf.line(area.x, area.y, area.right, area.y, theme.muted)
        pdf.text(area.center, box.y + 1, x_label, "body", LABEL_SIZE, theme.muted, "center")

    def place(self, point: Point) -> Point:
        """Return where a point lies on the page."""
        along, up = (
            (value - low) / (high - low) for value, (low, high) in zip(point, (self._x, self._y), strict=True)
        )
        return self.area.x + along * self.area.width, self.area.y + up * self.area.height

    def line(
        self, points: Iterable[Point], color: str | None = None, weight: float = 1.5, dash: float = 0
    ) -> None:
        """Join the points with a line."""
        path = polyline(map(self.place, points))
        self.pdf.path(f"1 j {path}", None, color or self.pdf.look.theme.ink, weight, dash)

    def level(self, y: float, label: str = "") -> None:
        """Draw a dashed line across the plot, such as a limit."""
        muted = self.pdf.look.theme.muted
        self.line([(self._x[0], y), (self._x[1], y)], muted, 0.7, dash=2.5)
        self.label((self._x[1], y), label, "right")

    def dots(self, points: Iterable[Point], color: str | None = None, radius: float = 2) -> None:
        """Draw a dot at each point."""
        # Each is a stroke of almost no length with round ends, since there may be thousands.
        path = " ".join(f"{x:.1f} {y:.1f} m {x:.1f}1 {y:.1f} l" for x, y in map(self.place, points))
        if path:
            self.pdf.path(f"1 J {path}", None, color or self.pdf.look.theme.ink, 2 * radius)

    def bars(self, points: Iterable[Point], width: float) -> None:
        """Draw a bar from the foot of the plot up to each point."""
        for x, y in points:
            (left, _), (right, top) = self.place((x - width / 2, y)), self.place((x + width / 2, y))
            self.pdf.box(Box(left, self.area.y, right - left, top - self.area.y), self.pdf.look.theme.line)

    def label(self, point: Point, text: str, align: Align = "left") -> None:
        """Write just above a point."""
        x, y = self.place(point)
        self.pdf.text(x, y + 2.5, text, "italic", LABEL_SIZE, self.pdf.look.theme.muted, align)


def ranked_bars(pdf: Pdf, box: Box, title: str, rows: Sequence[tuple[str, float]], pitch: float = 14) -> None:
    """Draw a name, a bar and its figure on each row, from the top down."""
    pdf.fitted(top_of(box, 13), title, "display", 11)
    longest, start = max((value for _, value in rows), default=0) or 1, box.x + 0.45 * box.width
    for at, (name, value) in enumerate(rows, 1):
        row = Box(box.x, box.top - 18 - at * pitch, start - box.x - 5, pitch)
        length = (box.right - start - 20) * value / longest
        pdf.fitted(row, name, size=8.5, align="right")
        pdf.box(Box(start, row.y + 0.15 * pitch, length, 0.7 * pitch), pdf.look.theme.accent)
        pdf.text(start + length + 3, row.middle - 2.9, f"{value:g}", "bold", 8.5)
