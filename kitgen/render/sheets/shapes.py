"""What the sheets are made of: boxes for a pencil, lines of the clock, and die faces."""

from collections.abc import Mapping, Sequence

from kitgen.game.rules import FACES
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST

SIDE_LETTERS = ("H", "V")
_LETTER_WIDTH = 10.0
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]


def centered(pdf: Pdf, box: Box, text: str, size: float, color: str | None = None) -> None:
    """A short text that is known to fit."""
    pdf.text(box.center, box.middle - size * CAP_HEIGHT / 2, text, "display", size, color, "center")


def faint(pdf: Pdf) -> str:
    """For numbers that a pencil writes over."""
    return mix(pdf.look.theme.muted, WHITE, 0.2)


def draw_clock_line(
    pdf: Pdf, box: Box, numbers: Sequence[int], marks: Mapping[tuple[int, int], str] | None = None
) -> None:
    """Numbered boxes in two rows, home over visitors. `marks` are pencilled in, by side and number."""
    theme = pdf.look.theme
    grid = box._replace(x=box.x + _LETTER_WIDTH, width=box.width - _LETTER_WIDTH)
    width, height = grid.width / len(numbers), grid.height / 2
    pdf.box(grid._replace(height=height), theme.wash)
    for side, letter in enumerate(SIDE_LETTERS):
        y = grid.top - (side + 1) * height
        centered(pdf, Box(box.x, y, _LETTER_WIDTH - 2, height), letter, 8, theme.muted)
        for at, number in enumerate(numbers):
            cell = Box(grid.x + at * width, y, width, height)
            if mark := (marks or {}).get((side, number)):
                centered(pdf, cell, mark, min(11, width * 0.75), theme.accent)
            else:
                pdf.text(cell.x + 1.2, cell.top - 6.2, str(number), size=SMALLEST, color=faint(pdf))
    for at in range(1, len(numbers)):
        pdf.line(grid.x + at * width, grid.y, grid.x + at * width, grid.top)
    pdf.line(grid.x, grid.middle, grid.right, grid.middle)
    pdf.box(grid, stroke=theme.muted, weight=0.7)


def draw_foul_boxes(pdf: Pdf, first: Box, count: int, trouble: int | None = None) -> None:
    """A player's fouls, from this box rightward. The last is heavier, and all after `trouble` are shaded."""
    theme = pdf.look.theme

    def draw() -> None:
        for at in range(count - 1):
            fill = theme.results.foul if trouble and at >= trouble else WHITE
            pdf.box(first._replace(x=at * first.width, y=0), fill, theme.line)
        pdf.box(first._replace(x=(count - 1) * first.width, y=0), theme.results.foul, theme.ink, 0.7)

    with pdf.at(first.x, first.y):
        pdf.repeated(("fouls", first.width, first.height, count, trouble), draw)


def draw_die(pdf: Pdf, box: Box, face: int, color: str, *, solid: bool = False) -> None:
    """One face, in a square box."""

    def draw() -> None:
        pdf.box(Box(-5, -5, 10, 10), color if solid else WHITE, color, 0.55, radius=2)
        pips = _CORNERS[: face // 2 * 2] + [(0, 0)] * (face % 2)
        spread = 2.65 if face == FACES else 2.4
        for x, y in pips:
            pdf.circle(x * 2.4, y * spread, 1.05, WHITE if solid else color)

    with pdf.at(box.center, box.middle, scale=box.width / 10):
        pdf.repeated(("die", face, color, solid), draw)
