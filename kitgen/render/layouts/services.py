"""Cards for others to print or show: a shop's press PDF, images for print services, Tabletop Simulator."""

import json
from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from typing import Any

from kitgen.game.progress import Progress, quietly
from kitgen.render.canvas.paper import INCH, Box, Size, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.pictures import page_pictures, png
from kitgen.render.cards.back import draw_back
from kitgen.render.cards.front import PlayerCard, by_team, draw_front
from kitgen.render.cards.words import position_name
from kitgen.render.layouts.layout import Grid, Layout
from kitgen.render.layouts.sheets import DRAWING
from kitgen.render.look import Look
from kitgen.render.order import CARDS
from kitgen.store.folder import slug

IMAGES = "images"
TABLETOP = "tts"
_DECKS_IN_A_ROW = 10
_DECK_SPACING = (3.0, 4.0)  # in the table's units


def shop_pdf(cards: Sequence[PlayerCard], look: Look, inches: float, progress: Progress = quietly) -> bytes:
    """Draw a page for each side of each card, back then front, with so many inches of bleed."""
    bleed = inches * INCH
    trim = Box(bleed, bleed, *look.card)
    page = Size(trim.right + bleed, trim.top + bleed)
    pdf = Pdf(look, CARDS.title, page)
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


def image_files(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> dict[str, bytes]:
    """Draw a PNG of each side of each card. A front and its back have one name, in two folders."""
    files = {}
    digits = max(3, len(str(len(cards))))
    for service, bleed in layout.services.items():
        width = round((look.card.width / INCH + 2 * bleed) * layout.dots_per_inch)
        pictures = page_pictures(shop_pdf(cards, look, bleed), width)
        for page, picture in enumerate(pictures):
            at, is_front = divmod(page, 2)
            progress(f"Making images for {service}", at, len(cards))
            name = slug(f"{at + 1:0{digits}} {cards[at].team.short_title} {cards[at].player.name}")
            side = "fronts" if is_front else "backs"
            files[f"{IMAGES}/{service}/{side}/{name}.png"] = png(picture, layout.dots_per_inch)
    return files


def card_picture(card: PlayerCard, look: Look, width: int, *, back: bool = False) -> bytes:
    """Draw a PNG of one side, as it is when cut out."""
    pdf = Pdf(look, card.player.name, look.card)
    (draw_back if back else draw_front)(pdf, card)
    (picture,) = page_pictures(pdf.finish(), width)
    return png(picture, width / look.card.width * INCH)


def tabletop_files(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, title: str, progress: Progress = quietly
) -> dict[str, bytes]:
    """Make a deck for each team. The saved object finds the sheets under the layout's `image_url`."""
    (most_columns, most_rows), address = layout.sheet_cells, layout.image_url.rstrip("/")
    batches = [batch for own in by_team(cards) for batch in in_batches(own, most_columns * most_rows - 1)]
    files, decks = {}, []
    for number, batch in enumerate(batches, 1):
        progress("Making deck sheets", number - 1, len(batches))
        cells = len(batch) + 1
        columns = min(most_columns, max(2, ceil(sqrt(cells * 1.4)), ceil(cells / most_rows)))
        rows = max(2, ceil(cells / columns))
        grid = Grid(Size(columns * look.card.width, rows * look.card.height), look.card, columns, rows)
        name = slug(f"{number:02} {batch[0].team.short_title}")
        faces, backs = f"{name}-faces.png", f"{name}-backs.png"
        files[faces], files[backs] = _sheets(batch, look, layout, grid)
        sheet = {"NumWidth": columns, "NumHeight": rows, "BackIsHidden": False, "UniqueBack": True}
        urls = {"FaceURL": f"{address}/{faces}", "BackURL": f"{address}/{backs}"}
        decks.append(_deck(number, batch, sheet | urls))
    saved = {"SaveName": title, "ObjectStates": decks}
    files["decks.json"] = json.dumps(saved, indent=1, ensure_ascii=False).encode()
    how = look.templates.find("tts/README.txt").read_bytes()
    files["README.txt"] = how.replace(b"IMAGE_URL", address.encode())
    return {f"{TABLETOP}/{name}": content for name, content in files.items()}


def _sheets(cards: Sequence[PlayerCard], look: Look, layout: Layout, grid: Grid) -> list[bytes]:
    """Draw a PNG of the faces, and one of the backs."""
    pdf = Pdf(look, "Deck sheets", grid.page)
    for draw in (draw_front, draw_back):
        for at, card in enumerate(cards):
            with pdf.at(*grid.slot(at)[:2]):
                draw(pdf, card)
        pdf.box(grid.slot(grid.cells - 1), look.colors(cards[0].team).strong)  # the hidden face
        pdf.end_page()
    per_point = min(layout.dots_per_inch / INCH, layout.sheet_pixels / max(grid.page))
    width = int(look.card.width * per_point + 1e-6) * grid.columns
    return [png(picture, per_point * INCH) for picture in page_pictures(pdf.finish(), width)]


def _deck(number: int, cards: Sequence[PlayerCard], sheet: Mapping[str, object]) -> dict[str, Any]:
    """A card's id is 100 times its sheet's number, plus its place on the sheet."""
    row, column = divmod(number - 1, _DECKS_IN_A_ROW)
    place = {"posX": column * _DECK_SPACING[0], "posY": 1, "posZ": -row * _DECK_SPACING[1]}
    shared: dict[str, Any] = {
        "Transform": place | {"rotX": 0, "rotY": 180, "rotZ": 0, "scaleX": 1, "scaleY": 1, "scaleZ": 1},
        "CustomDeck": {str(number): sheet},
        "HideWhenFaceDown": False,  # or a card that lies face down shows the hidden face, not its back
    }
    held = [
        {"Name": "Card", "Nickname": player.name, "Description": position_name(player), "CardID": id} | shared
        for id, (_, player, _) in enumerate(cards, 100 * number)
    ]
    if len(held) == 1:
        return held[0]  # the simulator has no deck of one card
    deck = {"Name": "DeckCustom", "Nickname": cards[0].team.title, **shared}
    return deck | {"DeckIDs": [card["CardID"] for card in held], "ContainedObjects": held}
