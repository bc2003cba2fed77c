"""A boxed set's cover, rule booklet, reference cards, team dividers and tuck box."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pypdf import PdfWriter, Transformation

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.rules import Rules
from kitgen.game.words import counted
from kitgen.render import order
from kitgen.render.canvas.color import BLACK, WHITE
from kitgen.render.canvas.fonts import Point, Style
from kitgen.render.canvas.markdown import Markdown
from kitgen.render.canvas.page import Flow, draw_ball, height_of
from kitgen.render.canvas.paper import INCH, MM, Box, Size, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf, polyline, read_pdf, written
from kitgen.render.canvas.tables import TableCell, TableColumn, signed, table
from kitgen.render.canvas.text import LEADING, SMALLEST
from kitgen.render.cards.back import draw_court
from kitgen.render.cards.front import SAFE, PlayerCard, areas, by_team, draw_band, teams_of
from kitgen.render.cards.ladder import draw_little_card
from kitgen.render.cards.words import GAME, position_letters
from kitgen.render.layouts.layout import Layout, draw_ruler, fit_grid
from kitgen.render.layouts.sheets import draw_sheet, fold_grid
from kitgen.render.look import Colors, Look
from kitgen.render.rulebook import rule_book_pdf, rules_facts
from kitgen.render.wording import Wording

_FAN = ((0, 0), (-56, 17), (56, -17))  # each little card's shift and turn on a cover; the first lies on top
_REFERENCE_CARDS = 2
_REFERENCE_SIZES = (11, 10.5, 10, 9.5, 9, 8.6, 8.3, 8, 7.7)  # a table's type is smaller, and still 7 points
_TUCK = 14 * MM  # the tongue on the lid and on the base
_GLUE = 10 * MM
_NOTCH = 8 * MM  # the radius of the cut for a thumb
_NOTES = 30.0  # room under the drawing for the ruler and the instructions
_HOW = "Print on card stock. Cut the solid lines, fold on the dashes, and glue the flap inside the back."
_TALLEST_LINE = 19.0
_HEADING = 11.5


def box_files(kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout) -> dict[str, bytes]:
    """Draw all that a boxed set has beside its cards."""
    small = half_size(look)
    booklet = [_cover_pdf(kit, cards, small), rule_book_pdf(kit, small, teams_of(cards))]
    return {
        order.TUCK_BOX.file: tuck_box_pdf(kit, cards, look, layout),
        order.DIVIDERS.file: dividers_pdf(cards, look, layout),
        order.REFERENCE_CARDS.file: reference_pdf(kit.rules, look, layout),
        order.BOOKLET.file: booklet_pdf(booklet),
        order.COVER.file: _cover_pdf(kit, cards, look),
    }


def set_title(kit: Kit, cards: Sequence[PlayerCard]) -> str:
    """Name a set of cards: for its team, if it has only one, or else for its kit."""
    teams = teams_of(cards)
    return teams[0].title if len(teams) == 1 else kit_title(kit)


def _set_colors(pdf: Pdf, cards: Sequence[PlayerCard]) -> Colors:
    teams = teams_of(cards)
    return pdf.look.colors(teams[0] if len(teams) == 1 else None)


def _cover(pdf: Pdf, box: Box, kit: Kit, cards: Sequence[PlayerCard], radius: float = 0) -> None:
    """Fill a box with the cover: the three most used cards on a court, over the title."""
    teams, colors, unit = teams_of(cards), _set_colors(pdf, cards), box.width / 100
    foot = box.y + box.height * 0.45  # of the picture; the words are below
    draw_court(pdf, box, colors, foot - 6 * unit, radius)
    stars = sorted(cards, key=lambda card: -card.player.touches)[: len(_FAN)]
    size = min(unit * 0.3, (box.top - foot) / 190)
    with pdf.at(box.center, foot + 8 * unit, scale=size):
        for (shift, turn), card in reversed(list(zip(_FAN, stars, strict=False))):
            with pdf.at(shift, 0 if turn else 8, turn):
                draw_little_card(pdf, card.player.card.ladder(), pdf.look.colors(card.team))
    if len(teams) == 1 and (logo := pdf.look.logo(teams[0])):
        pdf.circle(box.center, foot + 6 * unit, 10 * unit, WHITE, colors.strong)
        pdf.picture(logo, Box(box.center - 7 * unit, foot - unit, 14 * unit, 14 * unit))
    else:
        draw_ball(pdf, box.center, foot + 6 * unit, 9 * unit)
    room = Box(box.x + 7 * unit, box.y, 86 * unit, foot - 8 * unit - box.y)

    def write(text: str, style: Style, size: float, bottom: float, height: float) -> None:
        line = room.strip(bottom * room.height, height * room.height)
        pdf.fitted(line, text, style, size * unit, colors.on_band, "center")

    who = " and ".join(team.title for team in teams) if len(teams) == 2 else f"{len(teams)} teams"
    write(GAME.upper(), "bold", 3.6, 0.8, 0.14)
    write(set_title(kit, cards), "display", 13, 0.33, 0.47)
    count = counted(len(cards), "player card").replace(" ", "\xa0")
    write(f"{kit_title(kit) if len(teams) == 1 else who} · {count}", "body", 3.6, 0.08, 0.25)


def _cover_pdf(kit: Kit, cards: Sequence[PlayerCard], look: Look) -> bytes:
    pdf = Pdf(look, set_title(kit, cards))
    _cover(pdf, Box(0, 0, *pdf.size).inset(INCH / 3), kit, cards, radius=10)
    return pdf.finish()


def half_size(look: Look) -> Look:
    """Return the look for a booklet's pages. Shrinking whole pages would make their type too small."""
    width, height = look.paper.size
    return replace(look, paper=look.paper._replace(size=Size(height / 2, width)))


def booklet_pdf(parts: Sequence[bytes]) -> bytes:
    """Put half-size pages two to a side, to be flipped on the short edge and folded into a booklet."""
    pages = [page for part in parts for page in read_pdf(part).pages]
    width, height = float(pages[0].mediabox.width), float(pages[0].mediabox.height)
    writer, with_blanks = PdfWriter(), -(-len(pages) // 4) * 4
    for early in range(with_blanks // 2):
        side, late = writer.add_blank_page(2 * width, height), with_blanks - 1 - early
        for half, at in enumerate((early, late) if early % 2 else (late, early)):
            if at < len(pages):
                side.merge_transformed_page(pages[at], Transformation().translate(half * width, 0))
        side.compress_content_streams()
    return written(writer, "Rule booklet", {"/Duplex": "/DuplexFlipShortEdge"})


def reference_pdf(rules: Rules, look: Look, layout: Layout) -> bytes:
    """Draw a reference card for each coach, in the largest type that fits, laid out to be folded over."""
    path = look.templates.find("rules/reference-card.md.j2")
    _, *parts = re.split(r"^# (.*)", Wording(path).fill(rules_facts(rules)), flags=re.MULTILINE)
    if len(parts) != 4:
        raise InputError(f'{path} needs two sides. Start each with a line such as "# A turn".')
    place, grid = areas(look.card), fold_grid(look, layout)
    pdf = Pdf(look, order.REFERENCE_CARDS.title, grid.page)
    room = place.footer._replace(height=place.band.y - 5 - place.footer.y)

    def side(title: str, markdown: str) -> None:
        draw_band(pdf, look.colors(), title, [f"Reference card · {rules.title}"])
        settings = (Markdown(look, room.width, size).strips(markdown) for size in _REFERENCE_SIZES)
        strips = next((each for each in settings if height_of(each) <= room.height), None)
        if strips is None:
            raise InputError(f'"{title}" in {path} is too long for a card. Shorten it.')
        Flow(pdf, lambda _: [room]).pour(strips)

    copies = range(min(_REFERENCE_CARDS, grid.cells))
    draw_sheet(pdf, grid, copies, lambda *_: side(*parts[:2]), lambda *_: side(*parts[2:]))
    return pdf.finish()


def dividers_pdf(cards: Sequence[PlayerCard], look: Look, layout: Layout) -> bytes:
    """Draw a divider for each team, a little taller than the cards, so that its name stands above them."""
    tab = layout.tab_mm * MM
    grid = fit_grid(look, Size(look.card.width, look.card.height + tab), layout)
    pdf, whole = Pdf(look, order.DIVIDERS.title, grid.page), Box(0, 0, *grid.cell)

    def divider(pdf: Pdf, own: Sequence[PlayerCard]) -> None:
        colors, name = look.colors(own[0].team), whole.inset(SAFE, 0).strip(look.card.height, tab - 2)
        pdf.box(whole, colors.band)
        pdf.fitted(name, own[0].team.title, "display", name.height * 0.85, colors.on_band, "center")
        panel = whole.inset(SAFE).strip(0, name.y - 8 - SAFE)
        pdf.box(panel, WHITE, colors.strong, radius=4)
        _contents(pdf, panel.inset(6), own)

    for teams in in_batches(by_team(cards), grid.cells):
        draw_sheet(pdf, grid, teams, divider)
        pdf.end_page()
    return pdf.finish()


def _contents(pdf: Pdf, box: Box, cards: Sequence[PlayerCard]) -> None:
    """List a set's teams, or the players of its only team, as far as there is room."""
    colors, teams, rows = _set_colors(pdf, cards), by_team(cards), list[Sequence[str | TableCell]]()

    def add(sign: str, color: str, names: Sequence[str], figure: str) -> None:
        name = pdf.look.type.first_that_fits(names, "body", box.width - 56)
        rows.append((TableCell(sign, "display", color), name, figure))

    if len(teams) == 1:
        left, right = counted(len(cards), "card"), "Draft"
        for _, player, figures in cards:
            names = (player.name, player.name.split()[-1])
            add(position_letters(player.positions[0]), colors.strong, names, signed(figures.draft_value, 1))
    else:
        left, right = "In this box", "Cards"
        for team, own in zip(teams_of(cards), teams, strict=True):
            add("●", pdf.look.colors(team).strong, (team.title, team.short_title), str(len(own)))
    most = int((box.height - _HEADING) / (SMALLEST * LEADING))
    if len(rows) > most:
        rows[most - 1 :] = [("", f"and {len(rows) - most + 1} more")]
    columns = [
        TableColumn("", 18),
        TableColumn(left, box.width - 51, "left"),
        TableColumn(right, 33, "right"),
    ]
    pitch = min(_TALLEST_LINE, (box.height - _HEADING) / len(rows))
    table(pdf, box, columns, rows, pitch, min(9.5, pitch / LEADING), _HEADING, colors=colors)


class Net(NamedTuple):
    """The box, flat. Its panels from the left are back, side, front, side and the glue flap."""

    width: float
    height: float
    depth: float

    @property
    def size(self) -> Size:
        return Size(2 * (self.width + self.depth) + _GLUE, self.height + 2 * (self.depth + _TUCK))


def tuck_box_pdf(kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout) -> bytes:
    """Draw a box on one page. A set that is too thick for one box gets several."""
    slack, thickness = (layout.slack_mm + 2 * layout.board_mm) * MM, layout.card_mm * MM
    empty = Net(look.card.width + slack, look.card.height + layout.tab_mm * MM + slack, slack)

    def capacity(page: Size) -> int:
        room = below(layout.room_on(page), _NOTES)
        return int(min(room.width - empty.size.width, room.height - empty.size.height) / 2 / thickness)

    page = max(look.paper.size, look.paper.size.turned, key=capacity)
    if capacity(page) <= 1 + _REFERENCE_CARDS:
        paper = look.paper.title
        raise InputError(f"No box fits on {paper} paper. Make the layout's margins or thicknesses smaller.")
    pdf = Pdf(look, "Tuck box", page)
    for held in _boxfuls(cards, capacity(page)):
        net = empty._replace(depth=slack + _pieces(held) * thickness)
        left, bottom = (page.width - net.size.width) / 2, layout.room_on(page).y
        with pdf.at(left, (page.height + _NOTES - net.height) / 2):
            _decorate(pdf, net, kit, held)
            _cuts_and_folds(pdf, net)
        pdf.text(left, bottom + 18, f"{_HOW} Depth {net.depth / MM:.1f} mm.", size=8)
        draw_ruler(pdf, left, bottom)
        pdf.end_page()
    return pdf.finish()


def _pieces(cards: Sequence[PlayerCard]) -> int:
    """Count the cards with their dividers and the reference cards."""
    return len(cards) + len(by_team(cards)) + _REFERENCE_CARDS


def _boxfuls(cards: Sequence[PlayerCard], capacity: int) -> list[list[PlayerCard]]:
    """Share the cards among boxes. Teams stay whole, unless one is too thick by itself."""
    boxes: list[list[PlayerCard]] = [[]]
    for own in by_team(cards):
        for batch in in_batches(own, capacity - 1 - _REFERENCE_CARDS):
            if _pieces([*boxes[-1], *batch]) > capacity:
                boxes.append([])
            boxes[-1] += batch
    return boxes


def _decorate(pdf: Pdf, net: Net, kit: Kit, cards: Sequence[PlayerCard]) -> None:
    width, height, depth = net
    colors, title, front = (
        _set_colors(pdf, cards),
        set_title(kit, cards),
        Box(width + depth, 0, width, height),
    )
    pdf.box(Box(0, 0, 2 * (width + depth), height), colors.band)
    _cover(pdf, front, kit, cards)
    _back(pdf, Box(0, 0, width, height).inset(13), cards)
    for x, y, turn, length in (
        (width + depth, 0, 90, height),
        (front.right, height, -90, height),
        (width, height + depth, 180, width),  # the lid
        (front.x, -depth, 0, width),  # the base
    ):
        with pdf.at(x, y, turn):
            pdf.box(side := Box(0, 0, length, depth), colors.band)
            if depth > SMALLEST + 5:
                pdf.fitted(
                    side.inset(8, 2), title, "display", min(20, depth * 0.55), colors.on_band, "center"
                )
    pdf.text(front.right + depth + _GLUE / 2, height / 2, "glue", "body", 8, pdf.look.theme.muted, "center")


def _back(pdf: Pdf, panel: Box, cards: Sequence[PlayerCard]) -> None:
    color, inner = _set_colors(pdf, cards).strong, panel.inset(9)
    pdf.box(panel, WHITE, color, radius=5)
    pdf.fitted(top_of(inner, 18), GAME, "display", 17, color)
    pitch = "Roll a die, turn a card, and read the player's card. Each one plays like the real season."
    pdf.fitted(top_of(below(inner, 20), 38), pitch, size=9.5)
    needs = "For one or two coaches. Add a deck of playing cards and a die each, and a pencil."
    pdf.fitted(inner.strip(0, 26), needs, "italic", 8.5, pdf.look.theme.muted)
    _contents(pdf, inner.strip(30, inner.height - 92), cards)


def _cuts_and_folds(pdf: Pdf, net: Net) -> None:
    width, height, depth = net
    front, far = width + depth, 2 * (width + depth)
    for x, y, turn in ((0, height, 0), (front + width, 0, 180)):
        with pdf.at(x, y, turn):
            _lid(pdf, width, depth)
    for x, y, turn in ((width, height, 0), (front, 0, 180), (front + width, height, 0), (far, 0, 180)):
        _fold(pdf, x, 0, x, height)
        with pdf.at(x, y, turn):  # a dust flap
            slant = min(depth / 5, 6)
            _cut(pdf, (0, 0), (slant, _TUCK * 0.8), (depth - slant, _TUCK * 0.8), (depth, 0))
            _fold(pdf, 0, 0, depth, 0)
    with pdf.at(front + width / 2, height):
        deep = -_NOTCH * 4 / 3
        pdf.path(f"{-_NOTCH} 0 m {-_NOTCH} {deep} {_NOTCH} {deep} {_NOTCH} 0 c", WHITE, BLACK)
        for side in (-1, 1):
            _cut(pdf, (side * _NOTCH, 0), (side * width / 2, 0))
    _cut(pdf, (0, height), (0, 0), (width, 0))
    _cut(pdf, (far, 0), (far + _GLUE, 8), (far + _GLUE, height - 8), (far, height))


def _lid(pdf: Pdf, width: float, depth: float) -> None:
    """Draw a lid and its round-cornered tongue, hinged along the x axis."""
    tip, curve = depth + _TUCK, _TUCK * 0.8
    left = f"0 0 m 0 {depth} l 1.5 {depth} l 1.5 {tip} {curve} {tip} v"
    right = f"{width - 1.5} {tip} {width - 1.5} {depth} y {width} {depth} l {width} 0 l"
    pdf.path(f"{left} {width - curve} {tip} l {right}", stroke=BLACK)
    for y in (0, depth):
        _fold(pdf, 0, y, width, y)


def _cut(pdf: Pdf, *points: Point) -> None:
    pdf.path(polyline(points), stroke=BLACK)


def _fold(pdf: Pdf, x: float, y: float, to_x: float, to_y: float) -> None:
    """Dark dashes on a light line, which show on any color."""
    pdf.line(x, y, to_x, to_y, WHITE)
    pdf.line(x, y, to_x, to_y, BLACK, dash=3)
