"""A tuck box as deep as its cards need, and the dividers that stand between the teams in it."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.text.words import counted
from kitgen.render.canvas.color import BLACK, WHITE
from kitgen.render.canvas.paper import MM, Box, Size, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableCell, TableColumn, signed, table
from kitgen.render.canvas.text import LEADING, SMALLEST
from kitgen.render.cards.front import SAFE, PlayerCard, by_team
from kitgen.render.cards.words import GAME, position_letters
from kitgen.render.layouts.booklet import REFERENCE_CARDS, Cover, cover_of, draw_cover
from kitgen.render.layouts.layout import Layout, draw_guides, draw_ruler, fit_grid
from kitgen.render.look import Colors, Look

_TUCK = 14 * MM  # the tongue on the lid and on the base
_GLUE = 10 * MM
_NOTCH = 8 * MM  # the radius of the cut for a thumb
_NOTES = 30.0  # room under the drawing for the ruler and the instructions
_HOW = "Print on card stock. Cut the solid lines, fold on the dashes, and glue the flap inside the back."
_TALLEST_LINE = 19.0
_HEADING = 11.5


class Net(NamedTuple):
    """The box, flat. Its panels from the left are back, side, front, side and the glue flap."""

    width: float
    height: float
    depth: float

    @property
    def size(self) -> Size:
        return Size(2 * (self.width + self.depth) + _GLUE, self.height + 2 * (self.depth + _TUCK))


def net_for(pieces: int, look: Look, layout: Layout) -> Net:
    """Measure a box for so many cards and dividers."""
    room = (layout.slack_mm + 2 * layout.board_mm) * MM
    return Net(
        look.card.width + room,
        look.card.height + layout.tab_mm * MM + room,
        pieces * layout.card_mm * MM + room,
    )


def _pieces(cards: Sequence[PlayerCard]) -> int:
    return len(cards) + len(by_team(cards)) + REFERENCE_CARDS


def _page_and_capacity(look: Look, layout: Layout) -> tuple[Size, int]:
    """The paper upright or on its side, whichever makes the deeper box, and how many pieces that holds."""
    empty, (side, top) = net_for(0, look, layout).size, (2 * margin * MM for margin in layout.margins_mm)

    def capacity(page: Size) -> int:
        spare = min(page.width - side - empty.width, page.height - top - _NOTES - empty.height)
        return int(spare / 2 / (layout.card_mm * MM))

    page = max(look.paper.size, look.paper.size.turned, key=capacity)
    if capacity(page) <= 1 + REFERENCE_CARDS:
        raise InputError(
            f"No box fits on {look.paper.title} paper. Make the layout's margins or thicknesses smaller."
        )
    return page, capacity(page)


def _boxfuls(cards: Sequence[PlayerCard], capacity: int) -> list[list[PlayerCard]]:
    """Teams stay whole, unless one is too thick by itself."""
    boxes: list[list[PlayerCard]] = [[]]
    for own in by_team(cards):
        for batch in in_batches(own, capacity - 1 - REFERENCE_CARDS):
            if _pieces([*boxes[-1], *batch]) > capacity:
                boxes.append([])
            boxes[-1] += batch
    return boxes


def tuck_box_pdf(kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout) -> bytes:
    """Draw a box on one page. A set that is too thick for one box gets several."""
    page, capacity = _page_and_capacity(look, layout)
    pdf = Pdf(look, "Tuck box", page)
    for held in _boxfuls(cards, capacity):
        net, bottom = net_for(_pieces(held), look, layout), layout.margins_mm[1] * MM
        left = (page.width - net.size.width) / 2
        with pdf.at(left, (page.height + _NOTES - net.height) / 2):
            _decorate(pdf, net, cover_of(kit, held))
            _cuts_and_folds(pdf, net)
        pdf.text(left, bottom + 18, f"{_HOW} Depth {net.depth / MM:.1f} mm.", size=8)
        draw_ruler(pdf, left, bottom)
        pdf.end_page()
    return pdf.finish()


def _decorate(pdf: Pdf, net: Net, cover: Cover) -> None:
    width, height, depth = net
    colors, front = pdf.look.colors(cover.team), Box(width + depth, 0, width, height)
    pdf.box(Box(0, 0, 2 * (width + depth), height), colors.band)
    draw_cover(pdf, front, cover)
    _back(pdf, Box(0, 0, width, height), cover)
    for x, y, turn, length in (
        (width + depth, 0, 90, height),
        (front.right, height, -90, height),
        (width, height + depth, 180, width),  # the lid
        (front.x, -depth, 0, width),  # the base
    ):
        with pdf.at(x, y, turn):
            strip = Box(0, 0, length, depth)
            pdf.box(strip, colors.band)
            if depth > SMALLEST + 5:
                words = Box(8, 2, length - 16, depth - 4)
                pdf.fitted(words, cover.title, "display", min(20, depth * 0.55), colors.on_band, "center")
    pdf.text(
        front.right + depth + _GLUE / 2,
        height / 2,
        "glue",
        size=8,
        color=pdf.look.theme.muted,
        align="center",
    )


def _back(pdf: Pdf, box: Box, cover: Cover) -> None:
    colors = pdf.look.colors(cover.team)
    panel = box.inset(13)
    pdf.box(panel, WHITE, colors.strong, radius=5)
    inner = panel.inset(9)
    pdf.fitted(inner._replace(y=inner.top - 18, height=18), GAME, "display", 17, colors.strong)
    pitch = "Roll a die, turn a card, and read the player's card. Each one plays like the real season."
    pdf.fitted(inner._replace(y=inner.top - 58, height=38), pitch, size=9.5)
    needs = "For one or two coaches. Add a deck of playing cards and a die each, and a pencil."
    pdf.fitted(inner._replace(height=26), needs, "italic", 8.5, pdf.look.theme.muted)
    room = inner._replace(y=inner.y + 30, height=inner.height - 92)
    if cover.team:
        draw_roster(pdf, room, cover.cards)
    else:
        entries = [
            ListRow("●", pdf.look.colors(team).strong, (team.title, team.short_title), str(len(own)))
            for own in by_team(cover.cards)
            for team in [own[0].team]
        ]
        draw_list(pdf, room, ("IN THIS BOX", "CARDS"), entries, colors)


def _cuts_and_folds(pdf: Pdf, net: Net) -> None:
    width, height, depth = net
    front, far = width + depth, 2 * (width + depth)
    for x, y, turn in ((0, height, 0), (front + width, 0, 180)):
        with pdf.at(x, y, turn):
            _lid(pdf, net)
    for x in (width, front + width):
        for start, y, turn in ((x, height, 0), (x + depth, 0, 180)):
            with pdf.at(start, y, turn):
                _dust_flap(pdf, depth)
    for x in (width, front, front + width, far):
        _fold(pdf, x, 0, x, height)
    with pdf.at(front + width / 2, height):
        pdf.path(
            _written(-_NOTCH, 0, "m", -_NOTCH, -_NOTCH * 4 / 3, _NOTCH, -_NOTCH * 4 / 3, _NOTCH, 0, "c"),
            WHITE,
            BLACK,
        )
        for side in (-1, 1):
            _cut(pdf, (side * _NOTCH, 0), (side * width / 2, 0))
    _cut(pdf, (0, height), (0, 0), (width, 0))
    _cut(pdf, (far, 0), (far + _GLUE, 8), (far + _GLUE, height - 8), (far, height))


def _lid(pdf: Pdf, net: Net) -> None:
    """A lid and its tongue, hinged along the x axis."""
    width, _, depth = net
    tip, curve = depth + _TUCK, _TUCK * 0.8
    left = _written(0, 0, "m", 0, depth, "l", 1.5, depth, "l", 1.5, tip, curve, tip, "v")
    right = _written(width - 1.5, tip, width - 1.5, depth, "y", width, depth, "l", width, 0, "l")
    pdf.path(_written(left, width - curve, tip, "l", right), stroke=BLACK)
    _fold(pdf, 0, 0, width, 0)
    _fold(pdf, 0, depth, width, depth)


def _dust_flap(pdf: Pdf, depth: float) -> None:
    slant = min(depth / 5, 6)
    _cut(pdf, (0, 0), (slant, _TUCK * 0.8), (depth - slant, _TUCK * 0.8), (depth, 0))
    _fold(pdf, 0, 0, depth, 0)


def _written(*parts: float | str) -> str:
    """Numbers and operators as a path."""
    return " ".join(part if isinstance(part, str) else f"{part:.2f}" for part in parts)


def _cut(pdf: Pdf, *points: tuple[float, float]) -> None:
    pdf.path(" ".join(_written(x, y, "l" if at else "m") for at, (x, y) in enumerate(points)), stroke=BLACK)


def _fold(pdf: Pdf, x: float, y: float, to_x: float, to_y: float) -> None:
    """Dark dashes on a light line, which show on any color."""
    pdf.line(x, y, to_x, to_y, WHITE)
    pdf.line(x, y, to_x, to_y, BLACK, dash=3)


class ListRow(NamedTuple):
    sign: str
    color: str  # of the sign
    names: Sequence[str]  # the first that fits is printed
    figure: str


def dividers_pdf(cards: Sequence[PlayerCard], look: Look, layout: Layout) -> bytes:
    """Draw a divider for each team, a little taller than the cards, so that its name stands above them."""
    tab = layout.tab_mm * MM
    grid = fit_grid(look, Size(look.card.width, look.card.height + tab), layout.margins_mm)
    pdf = Pdf(look, "Team dividers", grid.page)
    for teams in in_batches(by_team(cards), grid.cells):
        for at, own in enumerate(teams):
            _divider(pdf, grid.slot(at), tab, own)
        draw_guides(pdf, grid, len(teams))
        pdf.end_page()
    return pdf.finish()


def _divider(pdf: Pdf, box: Box, tab: float, cards: Sequence[PlayerCard]) -> None:
    team = cards[0].team
    colors, safe = pdf.look.colors(team), box.inset(SAFE)
    pdf.box(box, colors.band)
    name = safe._replace(y=box.top - tab, height=tab - 2)
    pdf.fitted(name, team.title, "display", name.height * 0.85, colors.on_band, "center")
    panel = safe._replace(height=name.y - 8 - safe.y)
    pdf.box(panel, WHITE, colors.strong, radius=4)
    draw_roster(pdf, panel.inset(6), cards)


def draw_roster(pdf: Pdf, box: Box, cards: Sequence[PlayerCard]) -> None:
    """List one team's cards, with their positions and draft values."""
    colors = pdf.look.colors(cards[0].team)
    entries = [
        ListRow(
            position_letters(each.positions[0]),
            colors.strong,
            (each.name, each.name.split()[-1]),
            signed(figures.draft_value, 1),
        )
        for _, each, figures in cards
    ]
    draw_list(pdf, box, (counted(len(cards), "CARD", "CARDS"), "DRAFT VALUE"), entries, colors)


def draw_list(
    pdf: Pdf, box: Box, headings: tuple[str, str], entries: Sequence[ListRow], colors: Colors
) -> None:
    """Draw a line for each entry under a left and a right heading, as far as there is room."""
    most = int((box.height - _HEADING) / (SMALLEST * LEADING))
    shown = entries if len(entries) <= most else entries[: most - 1]
    rows: list[Sequence[str | TableCell]] = [
        (
            TableCell(sign, "display", color),
            pdf.look.type.first_that_fits(names, "body", box.width - 56),
            figure,
        )
        for sign, color, names, figure in shown
    ]
    if len(shown) < len(entries):
        rows.append(("", f"and {len(entries) - len(shown)} more"))
    columns = [TableColumn("", 18), TableColumn("", box.width - 51, "left"), TableColumn("", 33, "right")]
    pitch = min(_TALLEST_LINE, (box.height - _HEADING) / len(rows))
    table(pdf, box, columns, rows, pitch, min(9.5, pitch / LEADING), _HEADING, colors=colors)
    pdf.text(box.x + 3, box.top - 8.5, headings[0], "display", 8, colors.on_band)
    pdf.text(box.right - 3, box.top - 8.5, headings[1], "display", 8, colors.on_band, "right")
