"""What pages of tables share: the table itself, lines of prose, and numbers as they are printed."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Align, Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.look import Colors

GUTTER = 10.0
PADDING = 2.5
LINE = 1.18  # from one line of prose to the next, in type sizes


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
    padding: float = PADDING,
) -> list[Box]:
    """A heading and rows, `pitch` apart from the top of the room. Returns each row's box."""
    theme, colors = pdf.look.theme, colors or pdf.look.colors()
    head, grouped = top_of(room, heading_pitch or pitch), any(column.group for column in columns)
    lines = [top_of(below(room, head.height + at * pitch), pitch) for at in range(len(rows))]
    frame = top_of(room, head.height + len(rows) * pitch)
    for line in lines[1::2]:
        pdf.box(line, theme.wash)
    pdf.box(head, colors.band)
    places = list(zip(columns, across(frame, [column.share for column in columns]), strict=True))
    inner = [place.inset(padding * (column.align != "center")) for column, place in places]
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
            pdf.text(
                (own[0].x + own[-1].right) / 2, head.top - 9.5, group, "bold", 8, colors.on_band, "center"
            )
            pdf.line(own[0].x, frame.y, own[0].x, frame.top)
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
    """One long table, cut into equal parts that stand next to each other."""
    length = -(-len(rows) // tables)
    for part, place in zip(in_batches(rows, length), across(room, [1] * tables, GUTTER / 2), strict=False):
        table(pdf, place, columns, part, pitch, size)


def signed(number: float, places: int | None = None) -> str:
    """With a plus or a true minus sign."""
    text = f"{number:+zg}" if places is None else f"{number:+z.{places}f}"
    return text[1:] if float(text) == 0 else text.replace("-", "−")
