"""The off-season's improvement cards, to cut out."""

from collections.abc import Sequence

from kitgen.league.dynasty.off_season_rules import Improvement
from kitgen.render.canvas.color import WHITE, mix, readable, text_on
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.layouts.grid import draw_guides, fit_grid
from kitgen.render.layouts.layout import load_layout
from kitgen.render.look import Look

EDGE = 9.0  # of white, so that a crooked cut does no harm
COSTS = {(True, False): "touches", (False, True): "stretches", (True, True): "touches + stretches"}


def improvement_cards(look: Look, deck: Sequence[Improvement]) -> bytes:
    grid = fit_grid(look, look.card, load_layout("home", look.templates).margins_mm)
    pdf = Pdf(look, "Improvement cards", grid.page)
    for page in in_batches(deck, grid.cells):
        for at, card in enumerate(page):
            _card(pdf, grid.slot(at).inset(EDGE), card)
        draw_guides(pdf, grid, len(page))
        pdf.end_page()
    return pdf.finish()


def _card(pdf: Pdf, face: Box, card: Improvement) -> None:
    theme = pdf.look.theme
    color = (
        theme.neutral
        if card.offense and card.defense
        else theme.accent
        if card.offense
        else theme.team_colors[0]
    )
    band, strong = color if theme.solid else WHITE, readable(color)
    ink = text_on(band) if theme.solid else strong
    with pdf.inside(face, 7):
        pdf.box(top_of(face, 46), fill=band, stroke=strong)
    pdf.box(face, stroke=strong, weight=1.2, radius=7)
    room = face.inset(8)
    pdf.fitted(top_of(room, 9), "GAMBLE" if card.risk else "IMPROVEMENT", "bold", 7.5, ink)
    pdf.fitted(top_of(below(room, 11), 22), card.name, "display", 19, ink)

    marks = [(side, count) for side, count in (("Offense", card.offense), ("Defense", card.defense)) if count]
    for (side, count), place in zip(
        marks, across(top_of(below(room, 46), 82), [1] * len(marks)), strict=True
    ):
        pdf.circle(
            place.center, place.top - 33, 31, mix(color, WHITE, 0.9 if theme.solid else 1), strong, 1.5
        )
        pdf.text(place.center, place.top - 45.5, f"{count:+}", "display", 36, strong, "center")
        pdf.text(place.center, place.y + 3, side, "display", 13, strong, "center")
    pdf.fitted(top_of(below(room, 133), 26), card.story, "italic", 9.5, theme.muted, "center")

    terms = {
        "Costs": COSTS[bool(card.offense), bool(card.defense)],
        "Busts on": f"your number + {card.risk}" if card.risk else "your number",
    }
    for at, (name, words) in enumerate(terms.items()):
        row = Box(room.x, room.y + 24 * (1 - at), room.width, 24)
        pdf.line(row.x, row.top, row.right, row.top)
        pdf.fitted(row, name, "body", 9, theme.muted)
        pdf.fitted(row._replace(x=row.x + 38, width=row.width - 38), words, "bold", 11, None, "right")
