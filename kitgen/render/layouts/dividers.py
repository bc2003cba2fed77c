"""Team dividers: a little taller than the cards, so that the team's name stands above them."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.game.text.words import counted
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import MM, Box, Size, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableCell, TableColumn, signed, table
from kitgen.render.canvas.text import LEADING, SMALLEST
from kitgen.render.cards.front import SAFE, PlayerCard, by_team
from kitgen.render.cards.words import position_letters
from kitgen.render.layouts.grid import draw_guides, fit_grid
from kitgen.render.layouts.layout import Layout
from kitgen.render.look import Colors, Look

_TALLEST_LINE = 19.0
_HEADING = 11.5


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
            position_letters(each.positions[0]),
            colors.strong,
            (each.name, each.name.split()[-1]),
            signed(figures.draft_value, 1),
        )
        for _, each, figures in cards
    ]
    draw_list(pdf, box, (counted(len(cards), "CARD", "CARDS"), "DRAFT VALUE"), entries, colors)


def draw_list(
    pdf: Pdf, box: Box, headings: tuple[str, str], entries: Sequence[ListRow], colors: Colors
) -> None:
    """A line for each entry under a left and a right heading, as far as there is room."""
    most = int((box.height - _HEADING) / (SMALLEST * LEADING))
    shown = entries if len(entries) <= most else entries[: most - 1]
    rows: list[Sequence[str | TableCell]] = [
        (
            TableCell(sign, "display", color),
            pdf.look.type.first_that_fits(names, "body", box.width - 56),
            figure,
        )
        for sign, color, names, figure in shown
    ]
    rows += [("", f"and {len(entries) - len(shown)} more")] * (len(shown) < len(entries))
    columns = [TableColumn("", 18), TableColumn("", box.width - 51, "left"), TableColumn("", 33, "right")]
    pitch = min(_TALLEST_LINE, (box.height - _HEADING) / len(rows))
    table(pdf, box, columns, rows, pitch, min(9.5, pitch / LEADING), _HEADING, colors=colors)
    pdf.text(box.x + 3, box.top - 8.5, headings[0], "display", 8, colors.on_band)
    pdf.text(box.right - 3, box.top - 8.5, headings[1], "display", 8, colors.on_band, "right")
