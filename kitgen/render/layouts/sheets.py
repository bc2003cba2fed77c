"""Sheets of cards to cut out at home: one-sided, two-sided with a calibration sheet, or folded over."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from kitgen.game.progress import Progress, quietly
from kitgen.render.canvas.color import BLACK
from kitgen.render.canvas.paper import MM, Box, Size, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.back import draw_back
from kitgen.render.cards.front import PlayerCard, draw_front
from kitgen.render.layouts.layout import MOST_OFFSET_MM, Grid, Layout, draw_guides, fit_grid
from kitgen.render.look import Look
from kitgen.render.order import CARDS

T = TypeVar("T")
Drawing = Callable[[Pdf, T], None]  # of one side of a card, from the origin

DRAWING = "Drawing the cards"
_SCALE_AWAY = 22 * MM  # from the middle of the page to each scale


def card_sheets_pdf(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> bytes:
    """Draw sheets of fronts, with backs behind them or folded over above them if the layout has any."""
    folded = layout.kind == "fold"
    grid = fold_grid(look, layout) if folded else fit_grid(look, look.card, layout)
    pdf = Pdf(look, CARDS.title, grid.page)
    sides = ("front", "back") if layout.is_two_sided else ("front",)
    pages = [(side, batch) for batch in in_batches(cards, grid.cells) for side in sides]
    if layout.by_hand:
        pages.sort(key=lambda page: page[0] == "back")
    elif layout.is_two_sided:
        pdf.ask_for_duplex(layout.flip)
    for done, (side, batch) in enumerate(pages):
        progress(DRAWING, done * len(cards) // len(pages), len(cards))
        if side == "back":  # with no cut marks, which a drift would show
            for at, card in enumerate(batch):
                with pdf.at(*behind(grid.slot(at), grid.page, layout)):
                    draw_back(pdf, card)
        else:
            draw_sheet(pdf, grid, batch, draw_front, draw_back if folded else None)
        pdf.end_page()
    return pdf.finish()


def draw_sheet(
    pdf: Pdf, grid: Grid, cards: Sequence[T], front: Drawing[T], back: Drawing[T] | None = None
) -> None:
    """Fill a page's cells, and mark the cuts. A back stands upside down above its front, to be folded."""
    theme = pdf.look.theme
    for at, card in enumerate(cards):
        slot = grid.slot(at)
        with pdf.at(slot.x, slot.y):
            front(pdf, card)
        if back:
            with pdf.at(slot.right, slot.top, turn=180):
                back(pdf, card)
            for x in (slot.x, slot.right):  # the cuts' other ends, once the sheet is folded
                pdf.line(x, slot.middle - 6, x, slot.middle + 6, theme.ink)
        if back and not at % grid.columns:
            for edge, outward in ((grid.box.x, -1), (grid.box.right, 1)):
                pdf.line(edge, slot.middle, edge + 22 * outward, slot.middle, theme.ink, dash=2)
                pdf.text(edge + 12 * outward, slot.middle + 3, "fold", "body", 7, theme.muted, "center")
    draw_guides(pdf, grid, len(cards))


def behind(slot: Box, page: Size, layout: Layout) -> tuple[float, float, float]:
    """Return the origin and turn of what is printed behind a slot, so that the two have the same top."""
    right, up = (each * MM for each in layout.offset_mm)
    turns_sideways = (layout.flip == "long") == (page.height > page.width)
    if turns_sideways:
        return page.width - slot.right + right, slot.y + up, 0
    return slot.right + right, page.height - slot.y + up, 180


def fold_grid(look: Look, layout: Layout) -> Grid:
    """Lay out cells that are each a front with its back above it."""
    return fit_grid(look, Size(look.card.width, 2 * look.card.height), layout)


def calibration_pdf(look: Look, layout: Layout) -> bytes:
    """Draw one two-sided sheet that measures how far a printer's backs land from its fronts."""
    grid = fit_grid(look, look.card, layout)
    pdf = Pdf(look, "Duplex calibration", grid.page)
    pdf.ask_for_duplex(layout.flip)
    x, y = grid.page.width / 2, grid.page.height / 2
    corner = Box(grid.box.x + 20, grid.box.top - 60, 40, 40)
    printing = f"Print this file at 100%, on both sides of one sheet, flipped on the {layout.flip} edge."
    _explain(pdf, "Calibration: front", [printing, "Then turn the sheet over."])
    pdf.box(corner.inset(5), BLACK)
    pdf.line(x - 35 * MM, y, x + 35 * MM, y, BLACK, 1)
    pdf.line(x, y - 35 * MM, x, y + 35 * MM, BLACK, 1)
    draw_guides(pdf, grid, 0)
    pdf.end_page()

    other = "short" if layout.flip == "long" else "long"
    steps = [
        "1. Hold the sheet up to a light, with this side toward you and these words upright.",
        f"2. The black square should show inside the frame. If it is elsewhere, flip on the {other} edge.",
        "3. Read where the upright line crosses the scale X, and where the level line crosses the scale Y.",
        "4. Print again with X,Y as the offset, such as 1.5,-2. The lines then cross in the ring.",
    ]
    _explain(pdf, "Calibration: back", steps)
    with pdf.at(*behind(corner, grid.page, layout)):
        pdf.box(Box(0, 0, corner.width, corner.height), stroke=BLACK, weight=1)
    with pdf.at(x, y):
        _scales(pdf)
        pdf.circle(layout.offset_mm[0] * MM, layout.offset_mm[1] * MM, 1.5 * MM, stroke=BLACK, weight=0.8)
    return pdf.finish()


def _explain(pdf: Pdf, title: str, steps: list[str]) -> None:
    x, y = pdf.size.width / 2 - 225, pdf.size.height / 2 + 195
    pdf.text(x, y, title, "display", 20)
    for at, step in enumerate(steps):
        pdf.text(x, y - 24 - 16 * at, step, size=10.5)


def _scales(pdf: Pdf) -> None:
    """Millimeters right of the page's middle, and above it."""
    for millimeters in range(-MOST_OFFSET_MM, MOST_OFFSET_MM + 1):
        along, reach = millimeters * MM, 5 if millimeters % 2 else 8 if millimeters % 4 else 12
        pdf.line(along, _SCALE_AWAY, along, _SCALE_AWAY + reach, BLACK)
        pdf.line(_SCALE_AWAY, along, _SCALE_AWAY + reach, along, BLACK)
        if not millimeters % 4:
            pdf.text(along, _SCALE_AWAY + 15, str(millimeters), size=8, align="center")
            pdf.text(_SCALE_AWAY + 23, along - 2.7, str(millimeters), size=8, align="right")
    beyond = (MOST_OFFSET_MM + 3) * MM
    pdf.text(-beyond, _SCALE_AWAY, "X", "display", 14, align="right")
    pdf.text(_SCALE_AWAY + 6, -beyond - 9, "Y", "display", 14, align="center")
