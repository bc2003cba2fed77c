"""The two pages of a gift that are one person's own: the cover, and the letter with their card."""

import io
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate, Spacer, Table

from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import INCH, Box, Size, below, top_of
from kitgen.render.canvas.pdf import Pdf, outline
from kitgen.render.canvas.pictures import picture_jpeg
from kitgen.render.canvas.prose import Figure, Prose, pour
from kitgen.render.cards.front import PlayerCard, draw_front
from kitgen.render.layouts.cover import GAME, MARGIN, Cover, draw_cover
from kitgen.render.look import Look

_LOGO = Size(170, 54)
_LETTER_MARGIN = 0.85 * INCH
_LETTER_TYPE = 13.5
_NOTE_TYPE = 11
_GAP = 22.0


class Front(NamedTuple):
    """All that is printed on the two pages."""

    title: str
    subtitle: str
    edition: str
    giver: str
    letter: str  # Markdown
    beside_card: str  # Markdown
    card: PlayerCard


def logo_jpeg(path: Path) -> bytes:
    """The giver's logo, made ready once for all the gifts."""
    return picture_jpeg(path, _LOGO)


def front_pdf(front: Front, teammates: list[PlayerCard], logo: bytes | None, look: Look) -> bytes:
    """A letter that is too long for its page runs on to another."""
    pdf = Pdf(look, f"{GAME}: {front.title}")
    page = Box(0, 0, *pdf.size).inset(_LETTER_MARGIN)
    room = below(page, _LOGO.height + 26)
    pages = [
        PageTemplate("cover", [Frame(*page)], onPage=lambda *_: _cover(pdf, front, teammates)),
        PageTemplate(
            "letter", [Frame(*room, 0, 0, 0, 0)], onPage=lambda *_: _letterhead(pdf, page, front, logo)
        ),
    ]
    letter = Prose(look, room.width, _LETTER_TYPE * look.theme.type_scale).flowables(front.letter)
    story = [
        NextPageTemplate("letter"),
        PageBreak(),
        *letter,
        Spacer(0, _GAP),
        _own_card(pdf, room.width, front),
    ]
    return pour(pdf, story, pages)


def _cover(pdf: Pdf, front: Front, teammates: list[PlayerCard]) -> None:
    box, team = Box(0, 0, *pdf.size).inset(MARGIN), front.card.team
    colors = pdf.look.colors(team)
    draw_cover(pdf, box, Cover(front.title, front.subtitle, teammates, team), radius=10)
    if front.edition:
        width = pdf.look.type.width(front.edition, "display", 14) + 28
        seal = Box(box.center - width / 2, box.top - 52, width, 28)
        pdf.box(seal, WHITE, colors.strong, 1, radius=14)
        pdf.fitted(seal, front.edition, "display", 14, colors.strong, "center")
    if front.giver:
        line = Box(box.x + 40, box.y + 16, box.width - 80, 22)
        pdf.fitted(line, f"A gift from {front.giver}", "bold", 14, colors.on_band, "center")


def _letterhead(pdf: Pdf, page: Box, front: Front, logo: bytes | None) -> None:
    head, color = top_of(page, _LOGO.height), pdf.look.colors(front.card.team).strong
    words = head._replace(width=head.width - (_LOGO.width + 12) * bool(logo))
    pdf.fitted(
        below(words, 4)._replace(y=head.y + 17, height=34),
        front.giver or "A game for you",
        "display",
        26,
        color,
    )
    pdf.fitted(words._replace(height=14), front.edition, "body", 10, pdf.look.theme.muted)
    if logo:
        place = head._replace(x=head.right - _LOGO.width, width=_LOGO.width)
        pdf.canvas.drawImage(ImageReader(io.BytesIO(logo)), *place, preserveAspectRatio=True, anchor="e")
    pdf.line(head.x, head.y - 6, head.right, head.y - 6, color, 1.5)


def _own_card(pdf: Pdf, width: float, front: Front) -> Flowable:
    card = pdf.look.card

    def draw() -> None:
        pdf.path(outline(Box(0, 0, *card)), stroke=pdf.look.theme.ink, dash=3)
        draw_front(pdf, front.card)

    rest = width - card.width - _GAP
    words = Prose(pdf.look, rest, _NOTE_TYPE * pdf.look.theme.type_scale).flowables(front.beside_card)
    style: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")),
    ]
    return Table([[Figure(*card, draw), "", words or ""]], [card.width, _GAP, rest], style=style)
