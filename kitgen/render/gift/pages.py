"""The page of a gift that opens the full game, with the card of the person whom it is for."""

from reportlab.platypus import Frame, PageTemplate, Spacer

from kitgen.render.canvas.page import HEADING, draw_heading
from kitgen.render.canvas.paper import Box, below
from kitgen.render.canvas.pdf import Pdf, outline
from kitgen.render.canvas.prose import Figure, Prose, pour
from kitgen.render.cards.front import draw_front
from kitgen.render.gift.cover import Front as Front
from kitgen.render.look import Look

TITLE = "Ready for more?"
_TYPE = 14
_GAP = 36.0


def own_card_pdf(front: Front, look: Look) -> bytes:
    pdf = Pdf(look, TITLE)
    room = below(pdf.page, HEADING).inset(_GAP)
    page = PageTemplate(
        "", [Frame(*room, 0, 0, 0, 0)], onPage=lambda *_: draw_heading(pdf, TITLE, "The full game")
    )

    def draw_card() -> None:
        pdf.path(outline(Box(0, 0, *look.card)), stroke=look.theme.ink, dash=3)
        draw_front(pdf, front.card)

    words = Prose(look, room.width, _TYPE * look.theme.type_scale).flowables(front.beside_card)
    return pour(pdf, [*words, Spacer(0, _GAP), Figure(*look.card, draw_card)], [page])
