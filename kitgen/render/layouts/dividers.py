"""Team dividers: a little taller than the cards, so that the team's name stands above them."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.game.words import counted
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import MM, Box, Size, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import LEADING, SMALLEST
from kitgen.render.cards.front import SAFE, PlayerCard, by_team
from kitgen.render.layouts.grid import draw_guides, fit_grid
from kitgen.render.layouts.layout import Layout
from kitgen.render.look import Colors, Look

_TALLEST_LINE = 19.0


class ListRow(NamedTuple):
    sign: str
    color: str  # of the sign
    names: Sequence[str]  # the first that fits is printed
    figure: str


def dividers_pdf(cards: Sequence[PlayerCard], look: Look, layout: Layout) -> bytes:
    tab = layout.tab_mm * MM
    grid = fit_grid(look, Size(look.card.width, look.card.height + tab), layout.margins_mm)
    pdf = Pdf(look, "Team dividers", grid.page)
    for teams in in_batches(by_team(cards), grid.cells):
        for at, own in enumerate(teams):
            _divider(pdf, grid.slot(at), tab, own)
        draw_guides(pdf, grid, len(teams))
        pdf.end_page()
    return pdf.finish()


def _divider(pdf: Pdf, box: Box, tab: float, cards: Sequence[PlayerCard]) -> None:
    team = cards[0].team
    colors, safe = pdf.look.colors(team), box.inset(SAFE)
    pdf.box(box, colors.band)
    name = safe._replace(y=box.top - tab, height=tab - 2)
    pdf.fitted(name, team.title, "display", name.height * 0.85, colors.on_band, "center")
    panel = safe._replace(height=name.y - 8 - safe.y)
    pdf.box(panel, WHITE, colors.strong, radius=4)
    draw_roster(pdf, panel.inset(6), cards)


def draw_roster(pdf: Pdf, box: Box, cards: Sequence[PlayerCard]) -> None:
    colors = pdf.look.colors(cards[0].team)
    entries = [
        ListRow(
            str(each.positions[0]),
            colors.strong,
            (each.name, each.name.split()[-1]),
            f"{each.stretches} · {each.touches}",
        )
        for _, each, _ in cards
    ]
    draw_list(pdf, box, (counted(len(cards), "CARD", "CARDS"), "STRETCHES · TOUCHES"), entries, colors)


def draw_list(
    pdf: Pdf, box: Box, headings: tuple[str, str], entries: Sequence[ListRow], colors: Colors
) -> None:
    """A line for each entry under a left and a right heading, as far as there is room."""
    pdf.text(box.x, box.top - 7, headings[0], "display", 8, colors.strong)
    pdf.text(box.right, box.top - 7, headings[1], "display", 8, colors.strong, "right")
    box = box._replace(height=box.height - 11)
    most = int(box.height / (SMALLEST * LEADING))
    shown = entries if len(entries) <= most else entries[: most - 1]
    height = min(_TALLEST_LINE, box.height / min(most, len(entries)))
    size = min(9.5, height / LEADING)
    lines = [box._replace(y=box.top - at * height, height=height) for at in range(1, most + 1)]
    for at, (line, entry) in enumerate(zip(lines, shown, strict=False)):
        pdf.box(line, None if at % 2 else colors.pale)
        pdf.fitted(line._replace(x=line.x + 2), entry.sign, "display", size, entry.color)
        name = line._replace(x=line.x + 10, width=line.width - 36)
        pdf.fitted(name, pdf.look.type.first_that_fits(entry.names, "body", name.width), size=size)
        pdf.fitted(line._replace(x=line.x - 2), entry.figure, size=size, align="right")
    if more := len(entries) - len(shown):
        pdf.fitted(lines[-1], f"and {more} more", "italic", size, align="center")
