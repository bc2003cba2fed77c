"""What pages of tables share: a heading, lines of prose, and ruled tables that run in columns."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Align, Pdf

MARGIN = 27.0
GUTTER = 10.0
PADDING = 2.5
LINE = 1.18  # from one line of prose to the next, in type sizes


class TableColumn(NamedTuple):
    heading: str
    share: float  # of the table's width, beside the other columns'
    align: Align = "center"
    style: Style = "body"


def head_page(pdf: Pdf, title: str, subject: str, remark: str = "") -> Box:
    """Start a page, and return the room under its heading."""
    theme = pdf.look.theme
    page = Box(0, 0, *pdf.size).inset(MARGIN)
    used = pdf.text(page.x, page.top - 19, title, "display", 24) + 2 * GUTTER
    beside = Box(page.x + used, page.top - 12, page.width - used, 13)
    pdf.fitted(beside, subject, "display", 12, theme.accent, "right")
    pdf.fitted(beside._replace(y=page.top - 22, height=10), remark, "body", 8, theme.muted, "right")
    pdf.line(page.x, page.top - 26, page.right, page.top - 26, theme.ink, 1.2)
    return page._replace(height=page.height - 33)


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
    rows: Sequence[Sequence[str]],
    pitch: float,
    size: float = 8,
    heading_pitch: float | None = None,
) -> list[Box]:
    """A heading and rows, `pitch` apart from the top of the room. Returns each row's box."""
    theme, colors = pdf.look.theme, pdf.look.colors()
    lines = [top_of(room, heading_pitch or pitch)]
    lines += [top_of(below(room, lines[0].height + at * pitch), pitch) for at in range(len(rows))]
    pdf.box(lines[0], fill=colors.band)
    for line in lines[2::2]:
        pdf.box(line, fill=theme.wash)
    for at, column in enumerate(across(room, [each.share for each in columns])):
        heading, _, align, style = columns[at]
        inner = column._replace(x=column.x + PADDING, width=column.width - 2 * PADDING)
        cells = [
            (inner if align != "center" else column)._replace(y=line.y, height=line.height) for line in lines
        ]
        pdf.fitted(cells[0], heading, "bold", min(size, 9), colors.on_band, align)
        for cell, row in zip(cells[1:], rows, strict=True):
            pdf.fitted(cell, row[at], style, size, None, align)
    pdf.box(top_of(room, room.top - lines[-1].y), stroke=theme.line)
    pdf.line(room.x, lines[0].y, room.right, lines[0].y, colors.strong)
    return lines[1:]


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
