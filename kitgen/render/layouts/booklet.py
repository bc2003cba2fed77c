"""What is read in a boxed set: its cover, its rules as a folded booklet, and its reference cards."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter, Transformation

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.rules import Rules
from kitgen.game.team import Team
from kitgen.game.text.words import counted
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.markdown import Markdown
from kitgen.render.canvas.page import Flow, draw_ball, height_of
from kitgen.render.canvas.paper import INCH, Box, Size
from kitgen.render.canvas.pdf import Pdf, written
from kitgen.render.cards.back import draw_court, draw_little_card
from kitgen.render.cards.front import PlayerCard, areas, draw_band, teams_of
from kitgen.render.cards.words import GAME
from kitgen.render.layouts.layout import Layout, draw_guides
from kitgen.render.layouts.sheets import draw_folds, fold_grid
from kitgen.render.look import Look
from kitgen.render.rulebook.document import rules_facts
from kitgen.render.wording import Wording

MARGIN = INCH / 3
_FAN = ((0, 0), (-56, 17), (56, -17))  # each little card's shift and turn; the first lies on top
REFERENCE_CARDS = 2
TEMPLATE = "rules/reference-card.md.j2"
_SIZES = (11, 10.5, 10, 9.5, 9, 8.6, 8.3, 8, 7.7)  # tables are set a little smaller, and still in 7 points


class Cover(NamedTuple):
    title: str
    subtitle: str
    cards: Sequence[PlayerCard]  # the three most used are fanned out on it
    team: Team | None = None  # whose color and logo it wears


def cover_of(kit: Kit, cards: Sequence[PlayerCard]) -> Cover:
    """Choose the words and the team for the cover of these cards."""
    teams = teams_of(cards)
    count = counted(len(cards), "player card")
    if len(teams) == 1:
        return Cover(teams[0].title, f"{kit_title(kit)} · {count}", cards, teams[0])
    who = " and ".join(team.title for team in teams) if len(teams) == 2 else f"{len(teams)} teams"
    return Cover(kit_title(kit), f"{who} · {count}", cards)


def draw_cover(pdf: Pdf, box: Box, cover: Cover, radius: float = 0) -> None:
    """Fill a box with the cover: three cards on a court, over the title."""
    colors, unit = pdf.look.colors(cover.team), box.width / 100
    foot = box.y + box.height * 0.45  # of the picture; the words are below
    draw_court(pdf, box, colors, foot - 6 * unit, radius)
    stars = sorted(cover.cards, key=lambda card: -card.player.touches)[: len(_FAN)]
    size = min(unit * 0.3, (box.top - foot) / 190)
    with pdf.at(box.center, foot + 8 * unit, scale=size):
        for (shift, turn), card in reversed(list(zip(_FAN, stars, strict=False))):
            with pdf.at(shift, 0 if turn else 8, turn):
                draw_little_card(pdf, card.player.card.ladder(), pdf.look.colors(card.team))
    if logo := cover.team and pdf.look.logo(cover.team):
        pdf.circle(box.center, foot + 6 * unit, 10 * unit, WHITE, colors.strong)
        pdf.picture(logo, Box(box.center - 7 * unit, foot - unit, 14 * unit, 14 * unit))
    else:
        draw_ball(pdf, box.center, foot + 6 * unit, 9 * unit)
    room = Box(box.x + 7 * unit, box.y, 86 * unit, foot - 8 * unit - box.y)

    def write(text: str, style: Style, size: float, bottom: float, height: float) -> None:
        line = room._replace(y=room.y + bottom * room.height, height=height * room.height)
        pdf.fitted(line, text, style, size * unit, colors.on_band, "center")

    write(GAME.upper(), "bold", 3.6, 0.8, 0.14)
    write(cover.title, "display", 13, 0.33, 0.47)
    write(cover.subtitle, "body", 3.6, 0.08, 0.25)


def cover_pdf(cover: Cover, look: Look) -> bytes:
    """Draw the cover on a page of its own."""
    pdf = Pdf(look, cover.title)
    draw_cover(pdf, Box(0, 0, *pdf.size).inset(MARGIN), cover, radius=10)
    return pdf.finish()


def half_size(look: Look) -> Look:
    """Return the look for a booklet's pages. Shrinking whole pages would make their type too small."""
    width, height = look.paper.size
    return replace(look, paper=look.paper._replace(size=Size(height / 2, width)))


def spreads(pages: int) -> list[tuple[int, int]]:
    """List the left and right page of each side, from 1. Numbers beyond `pages` are blank."""
    last = -(-pages // 4) * 4
    return [side for at in range(0, last // 2, 2) for side in ((last - at, 1 + at), (2 + at, last - 1 - at))]


def booklet_pdf(title: str, parts: Sequence[bytes]) -> bytes:
    """Put half-size pages two to a side, to be flipped on the short edge and folded into a booklet."""
    pages = [page for part in parts for page in PdfReader(io.BytesIO(part)).pages]
    width, height = float(pages[0].mediabox.width), float(pages[0].mediabox.height)
    writer = PdfWriter()
    for spread in spreads(len(pages)):
        side = writer.add_blank_page(2 * width, height)
        for half, number in enumerate(spread):
            if number <= len(pages):
                side.merge_transformed_page(pages[number - 1], Transformation().translate(half * width, 0))
        side.compress_content_streams()
    return written(writer, title, {"/Duplex": "/DuplexFlipShortEdge"})


def reference_pdf(rules: Rules, look: Look, layout: Layout) -> bytes:
    """Draw a reference card for each coach, laid out to be folded over."""
    path = look.templates.find(TEMPLATE)
    _, *parts = re.split(r"^# (.*)", Wording(path).fill(rules_facts(rules)), flags=re.MULTILINE)
    if len(parts) != 4:
        raise InputError(f'{path} needs two sides. Start each with a line such as "# A turn".')
    grid = fold_grid(look, layout)
    pdf = Pdf(look, "Reference cards", grid.page)
    slots = [grid.slot(at) for at in range(min(REFERENCE_CARDS, grid.cells))]
    for slot in slots:
        with pdf.at(slot.x, slot.y):
            _side(pdf, rules, *parts[:2])
        with pdf.at(slot.right, slot.top, turn=180):
            _side(pdf, rules, *parts[2:])
    draw_folds(pdf, grid, slots)
    draw_guides(pdf, grid, len(slots))
    return pdf.finish()


def _side(pdf: Pdf, rules: Rules, title: str, markdown: str) -> None:
    """Set in the largest type that fits."""
    band, *_, footer, _ = areas(pdf.look.card)
    room = footer._replace(height=band.y - 5 - footer.y)
    draw_band(pdf, pdf.look.colors(), title, [f"Reference card · {rules.title}"])
    for size in _SIZES:
        strips = Markdown(pdf.look, room.width, size).strips(markdown)
        if height_of(strips) <= room.height:
            Flow(pdf, lambda _: [room]).pour(strips)
            return
    raise InputError(f'"{title}" in {pdf.look.templates.find(TEMPLATE)} is too long for a card. Shorten it.')
