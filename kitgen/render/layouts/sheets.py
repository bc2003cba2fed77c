"""Sheets of cards to cut out at home: one-sided, two-sided, or folded over."""

from collections.abc import Iterator, Sequence

from kitgen.game.progress import Progress, quietly
from kitgen.render.canvas.paper import MM, Box, Size, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.front import PlayerCard
from kitgen.render.layouts.faces import draw_back, draw_front
from kitgen.render.layouts.grid import Grid, draw_guides, fit_grid
from kitgen.render.layouts.layout import Layout
from kitgen.render.look import Look

TITLE = "Player cards"
DRAWING = "Drawing the cards"


def _pages(
    cards: Sequence[PlayerCard], grid: Grid, progress: Progress
) -> Iterator[list[tuple[Box, PlayerCard]]]:
    for page, batch in enumerate(in_batches(cards, grid.cells)):
        progress(DRAWING, page * grid.cells, len(cards))
        yield [(grid.slot(at), card) for at, card in enumerate(batch)]


def _fronts(pdf: Pdf, grid: Grid, placed: Sequence[tuple[Box, PlayerCard]]) -> None:
    for slot, card in placed:
        with pdf.at(slot.x, slot.y):
            draw_front(pdf, card)
    draw_guides(pdf, grid, len(placed))


def one_sided_pdf(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> bytes:
    grid = fit_grid(look, look.card, layout.margins_mm)
    pdf = Pdf(look, TITLE, grid.page)
    for placed in _pages(cards, grid, progress):
        _fronts(pdf, grid, placed)
        pdf.end_page()
    return pdf.finish()


def behind(slot: Box, page: Size, layout: Layout) -> tuple[float, float, float]:
    """The origin and turn of what is printed behind a slot, so that the two have the same top."""
    right, up = (each * MM for each in layout.offset_mm)
    turns_sideways = (layout.flip == "long") == (page.height > page.width)
    if turns_sideways:
        return page.width - slot.right + right, slot.y + up, 0
    return slot.right + right, page.height - slot.y + up, 180


def duplex_pdf(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> bytes:
    """The backs have no cut marks, which a drift would leave on the cards."""
    grid = fit_grid(look, look.card, layout.margins_mm)
    pdf = Pdf(look, TITLE, grid.page)
    if not layout.by_hand:
        pdf.ask_for_duplex(layout.flip)
    sides = [(is_back, placed) for placed in _pages(cards, grid, quietly) for is_back in (False, True)]
    if layout.by_hand:
        sides.sort(key=lambda side: side[0])
    for at, (is_back, placed) in enumerate(sides):
        progress(DRAWING, at * len(cards) // len(sides), len(cards))
        if is_back:
            for slot, card in placed:
                with pdf.at(*behind(slot, grid.page, layout)):
                    draw_back(pdf, card)
        else:
            _fronts(pdf, grid, placed)
        pdf.end_page()
    return pdf.finish()


def fold_pdf(cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly) -> bytes:
    grid = fold_grid(look, layout)
    pdf = Pdf(look, TITLE, grid.page)
    for placed in _pages(cards, grid, progress):
        _fronts(pdf, grid, placed)
        for slot, card in placed:
            with pdf.at(slot.right, slot.top, turn=180):
                draw_back(pdf, card)
        draw_folds(pdf, grid, [slot for slot, _ in placed])
        pdf.end_page()
    return pdf.finish()


def fold_grid(look: Look, layout: Layout) -> Grid:
    """Each cell is a front with its back above it."""
    return fit_grid(look, Size(look.card.width, 2 * look.card.height), layout.margins_mm)


def draw_folds(pdf: Pdf, grid: Grid, slots: Sequence[Box]) -> None:
    theme = pdf.look.theme
    for slot in slots:
        for x in (slot.x, slot.right):  # the cuts' other ends, once the sheet is folded
            pdf.line(x, slot.middle - 6, x, slot.middle + 6, theme.ink)
    for fold in sorted({slot.middle for slot in slots}):
        for edge, outward in ((grid.box.x, -1), (grid.box.right, 1)):
            pdf.line(edge, fold, edge + 22 * outward, fold, theme.ink, dash=2)
            pdf.text(edge + 12 * outward, fold + 3, "fold", size=7, color=theme.muted, align="center")
