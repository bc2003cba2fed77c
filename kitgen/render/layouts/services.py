"""Cards for others to print or show: a shop's press PDF, images for print services, Tabletop Simulator."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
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
from kitgen.render.layouts.sheets import DRAWING, TITLE
from kitgen.render.look import Look
from kitgen.store.folder import slug

IMAGES = "images"
TABLETOP = "tts"
_DECKS_IN_A_ROW = 10
_DECK_SPACING = (3.0, 4.0)  # in the table's units


def _with_bleed(cards: Sequence[PlayerCard], look: Look, bleed: float, progress: Progress) -> bytes:
    """A page for each side of each card, back then front."""
    trim = Box(bleed, bleed, *look.card)
    page = Size(trim.right + bleed, trim.top + bleed)
    pdf = Pdf(look, TITLE, page)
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
    """Draw a page for each side of each card, in CMYK."""
    return _with_bleed(cards, replace(look, press=True), layout.bleed_inches * INCH, progress)


def image_files(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> dict[str, bytes]:
    """Draw a PNG of each side of each card. A front and its back have one name, in two folders."""
    files = {}
    digits = max(3, len(str(len(cards))))
    for service, bleed in layout.services.items():
        width = round((look.card.width / INCH + 2 * bleed) * layout.dots_per_inch)
        pictures = page_pictures(_with_bleed(cards, look, bleed * INCH, quietly), width)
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
    most_columns, most_rows = layout.sheet_cells
    batches = [batch for own in by_team(cards) for batch in in_batches(own, most_columns * most_rows - 1)]
    files, decks = {}, []
    for number, batch in enumerate(batches, 1):
        progress("Making deck sheets", number - 1, len(batches))
        cells = len(batch) + 1
        columns = min(most_columns, max(2, ceil(sqrt(cells * 1.4)), ceil(cells / most_rows)))
        rows = max(2, ceil(cells / columns))
        grid = Grid(Size(columns * look.card.width, rows * look.card.height), look.card, columns, rows)
        sheet: dict[str, Any] = {
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": False,
            "UniqueBack": True,
        }
        for key, side, draw in (("FaceURL", "faces", draw_front), ("BackURL", "backs", draw_back)):
            name = f"{slug(f'{number:02} {batch[0].team.short_title}')}-{side}.png"
            files[f"{TABLETOP}/{name}"] = _sheet(batch, look, layout, grid, draw)
            sheet[key] = f"{layout.image_url.rstrip('/')}/{name}"
        decks.append(_deck(number, batch, sheet))
    saved = {"SaveName": title, "ObjectStates": decks}
    files[f"{TABLETOP}/decks.json"] = json.dumps(saved, indent=1, ensure_ascii=False).encode()
    how = look.templates.find("tts/README.txt").read_bytes()
    return files | {
        f"{TABLETOP}/README.txt": how.replace(b"IMAGE_URL", layout.image_url.rstrip("/").encode())
    }


def _sheet(
    cards: Sequence[PlayerCard],
    look: Look,
    layout: Layout,
    grid: Grid,
    draw: Callable[[Pdf, PlayerCard], None],
) -> bytes:
    pdf = Pdf(look, "Deck sheet", grid.page)
    for at, card in enumerate(cards):
        with pdf.at(*grid.slot(at)[:2]):
            draw(pdf, card)
    pdf.box(grid.slot(grid.cells - 1), look.colors(cards[0].team).strong)  # the hidden face
    per_point = min(layout.dots_per_inch / INCH, layout.sheet_pixels / max(grid.page))
    (picture,) = page_pictures(pdf.finish(), int(look.card.width * per_point + 1e-6) * grid.columns)
    return png(picture, per_point * INCH)


def _deck(number: int, cards: Sequence[PlayerCard], sheet: dict[str, Any]) -> dict[str, Any]:
    """A card's id is 100 times its sheet's number, plus its place on the sheet."""
    row, column = divmod(number - 1, _DECKS_IN_A_ROW)
    place = {"posX": column * _DECK_SPACING[0], "posY": 1, "posZ": -row * _DECK_SPACING[1]}
    shared = {
        "Transform": place | {"rotX": 0, "rotY": 180, "rotZ": 0, "scaleX": 1, "scaleY": 1, "scaleZ": 1},
        "CustomDeck": {str(number): sheet},
        "HideWhenFaceDown": False,  # or a card that lies face down shows the hidden face, not its back
    }
    held: list[dict[str, Any]] = [
        {
            "Name": "Card",
            "Nickname": player.name,
            "Description": position_name(player),
            "CardID": 100 * number + at,
        }
        | shared
        for at, (_, player, _) in enumerate(cards)
    ]
    if len(held) == 1:
        return held[0]  # the simulator has no deck of one card
    ids = [card["CardID"] for card in held]
    return {
        "Name": "DeckCustom",
        "Nickname": cards[0].team.title,
        **shared,
        "DeckIDs": ids,
        "ContainedObjects": held,
    }
