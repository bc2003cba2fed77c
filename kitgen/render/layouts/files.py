"""The files that each kind of layout makes."""

from collections.abc import Sequence

from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.render.cards.front import PlayerCard, teams_of
from kitgen.render.layouts import services, sheets
from kitgen.render.layouts.booklet import booklet_pdf, cover_of, cover_pdf, half_size, reference_pdf
from kitgen.render.layouts.layout import Layout
from kitgen.render.layouts.sheets import calibration_pdf
from kitgen.render.layouts.team_page import team_pages_pdf
from kitgen.render.layouts.tuck_box import dividers_pdf, tuck_box_pdf
from kitgen.render.look import Look
from kitgen.render.rulebook.document import rule_book_pdf

CARDS_FILE = "cards.pdf"
IMAGE_FOLDERS = (services.IMAGES, services.TABLETOP)


def layout_files(
    kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress
) -> dict[str, bytes]:
    match layout.kind:
        case "grid":
            return {CARDS_FILE: sheets.one_sided_pdf(cards, look, layout, progress)}
        case "duplex":
            return {
                CARDS_FILE: sheets.duplex_pdf(cards, look, layout, progress),
                "calibration.pdf": calibration_pdf(look, layout),
            }
        case "fold":
            return {CARDS_FILE: sheets.fold_pdf(cards, look, layout, progress)}
        case "sheet":
            return {CARDS_FILE: team_pages_pdf(cards, look, layout)}
        case "shop":
            return {CARDS_FILE: services.shop_pdf(cards, look, layout, progress)}
        case "images":
            return services.image_files(cards, look, layout, progress)
        case "tts":
            return services.tabletop_files(cards, look, layout, cover_of(kit, cards).title, progress)
        case "box":
            return _box_files(kit, cards, look, layout)


def _box_files(kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout) -> dict[str, bytes]:
    cover, small = cover_of(kit, cards), half_size(look)
    rules = rule_book_pdf(kit, small, teams_of(cards))
    return {
        "tuck-box.pdf": tuck_box_pdf(kit, cards, look, layout),
        "dividers.pdf": dividers_pdf(cards, look, layout),
        "reference-cards.pdf": reference_pdf(kit.rules, look, layout),
        "booklet.pdf": booklet_pdf("Rule booklet", [cover_pdf(cover, small), rules]),
        "cover.pdf": cover_pdf(cover, look),
    }
