"""The files that each kind of layout makes of the cards, and the guide that says how to print an order."""

from collections.abc import Mapping, Sequence

from kitgen.game.kit import Kit, kit_title
from kitgen.game.progress import Progress
from kitgen.render import order
from kitgen.render.canvas.markdown import Book
from kitgen.render.canvas.pdf import read_pdf
from kitgen.render.cards.front import PlayerCard, teams_of
from kitgen.render.layouts import services, sheets
from kitgen.render.layouts.booklet import booklet_pdf, cover_of, cover_pdf, half_size, reference_pdf
from kitgen.render.layouts.layout import Layout
from kitgen.render.layouts.team_table import team_tables_pdf
from kitgen.render.layouts.tuck_box import dividers_pdf, tuck_box_pdf
from kitgen.render.look import Look
from kitgen.render.rulebook.document import rule_book_pdf


def layout_files(
    kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress
) -> dict[str, bytes]:
    """Draw the cards in a layout, with whatever else belongs to that layout alone."""
    match layout.kind:
        case "grid":
            return {order.CARDS.file: sheets.one_sided_pdf(cards, look, layout, progress)}
        case "duplex":
            return _two_sided_files(cards, look, layout, progress)
        case "fold":
            return {order.CARDS.file: sheets.fold_pdf(cards, look, layout, progress)}
        case "sheet":
            return {order.CARDS.file: team_tables_pdf(cards, look, layout)}
        case "shop":
            return {order.CARDS.file: services.shop_pdf(cards, look, layout, progress)}
        case "images":
            return services.image_files(cards, look, layout, progress)
        case "tts":
            return services.tabletop_files(cards, look, layout, cover_of(kit, cards).title, progress)
        case "box":
            return _box_files(kit, cards, look, layout) | _two_sided_files(cards, look, layout, progress)


def _two_sided_files(
    cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress
) -> dict[str, bytes]:
    return {
        order.CARDS.file: sheets.duplex_pdf(cards, look, layout, progress),
        order.CALIBRATION.file: sheets.calibration_pdf(look, layout),
    }


def _box_files(kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout) -> dict[str, bytes]:
    cover, small = cover_of(kit, cards), half_size(look)
    rules = rule_book_pdf(kit, small, teams_of(cards))
    return {
        order.TUCK_BOX.file: tuck_box_pdf(kit, cards, look, layout),
        order.DIVIDERS.file: dividers_pdf(cards, look, layout),
        order.REFERENCE_CARDS.file: reference_pdf(kit.rules, look, layout),
        order.BOOKLET.file: booklet_pdf("Rule booklet", [cover_pdf(cover, small), rules]),
        order.COVER.file: cover_pdf(cover, look),
    }


def guide_pdf(kit: Kit, files: Mapping[str, bytes], cards: int, look: Look, layout: Layout) -> bytes:
    """Draw the page that says what to print on what, and how many, for an order's files."""
    rows = [
        page._asdict() | {"pages": len(read_pdf(files[page.file]).pages)}
        for page in order.IN_AN_ORDER
        if page.file in files
    ]
    facts = {
        "files": rows,
        "cards": cards,
        "card_inches": " × ".join(f"{side / 72:g}" for side in look.card),
        "card_advice": layout.advice,
        "paper": look.paper.title,
        "kind": layout.kind,
        "kids": look.kids,
        "bound": order.WHOLE_KIT.file in files,
    }
    book = Book(look, order.GUIDE.title, kit_title(kit), size=10.5, columns=1)
    book.add("print-guide.md.j2", facts)
    return book.finish()
