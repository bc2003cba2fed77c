"""Cards for someone else to print: a press PDF for a shop, and images for the print services."""

from collections.abc import Sequence

from kitgen.game.progress import Progress, quietly
from kitgen.render.canvas.binding import page_pictures, png
from kitgen.render.canvas.paper import INCH, Box, Size
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.front import PlayerCard
from kitgen.render.layouts.faces import draw_back, draw_front
from kitgen.render.layouts.layout import Layout
from kitgen.render.layouts.sheets import DRAWING, TITLE
from kitgen.render.look import Look
from kitgen.store.folder import slug

FOLDER = "images"


def _with_bleed(
    cards: Sequence[PlayerCard], look: Look, bleed: float, press: bool, progress: Progress
) -> bytes:
    """A page for each side of each card, back then front."""
    trim = Box(bleed, bleed, *look.card)
    page = Size(trim.right + bleed, trim.top + bleed)
    pdf = Pdf(look, TITLE, page, press=press)
    pdf.canvas.setTrimBox((trim.x, trim.y, trim.right, trim.top))
    pdf.canvas.setBleedBox((0, 0, *page))
    for at, card in enumerate(cards):
        progress(DRAWING, at, len(cards))
        with pdf.at(bleed, bleed):
            draw_back(pdf, card, bleed)
        pdf.end_page()
        with pdf.at(bleed, bleed):
            draw_front(pdf, card)
        pdf.end_page()
    return pdf.finish()


def shop_pdf(cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly) -> bytes:
    return _with_bleed(cards, look, layout.bleed_inches * INCH, True, progress)


def image_files(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> dict[str, bytes]:
    """A front and its back have one name, in two folders, and sort in the same order."""
    files = {}
    digits = max(3, len(str(len(cards))))
    for service, bleed in layout.services.items():
        width = round((look.card.width / INCH + 2 * bleed) * layout.dots_per_inch)
        pictures = page_pictures(_with_bleed(cards, look, bleed * INCH, False, quietly), width)
        for page, picture in enumerate(pictures):
            at, is_front = divmod(page, 2)
            progress(f"Making images for {service}", at, len(cards))
            name = slug(f"{at + 1:0{digits}} {cards[at].team.name} {cards[at].player.name}")
            side = "fronts" if is_front else "backs"
            files[f"{FOLDER}/{service}/{side}/{name}.png"] = png(picture, layout.dots_per_inch)
    return files


def card_picture(card: PlayerCard, look: Look, width: int, *, back: bool = False) -> bytes:
    """A PNG of one side, as it is when cut out."""
    pdf = Pdf(look, card.player.name, look.card)
    (draw_back if back else draw_front)(pdf, card)
    (picture,) = page_pictures(pdf.finish(), width)
    return png(picture, width / look.card.width * INCH)
