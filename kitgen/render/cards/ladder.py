"""The ladder: a column for each suit, cut into runs that each show their result and range."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from kitgen.game.card import Card, Outcome
from kitgen.game.deck import HOME_CARDS, RANKS, SUIT_SIZE, SUITS, Span, spans
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.paper import Box, across, down
from kitgen.render.canvas.pdf import Pdf, polyline
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST, Typesetter
from kitgen.render.cards import words
from kitgen.render.cards.words import CALLED_THREE, HOME, WAS_A_THREE
from kitgen.render.look import Colors

_HEADING_ROWS = 1.3  # the height of the suits above the columns
_RANKS_WIDTH = 0.075  # at most, as a share of the whole
_MARK = 4.3  # points

Marks = Mapping[str, Sequence[int]]  # the playing cards that carry each sign


class Run(NamedTuple):
    """Neighboring cards of one suit that have one result."""

    outcome: Outcome
    first: int
    length: int

    @property
    def span(self) -> Span:
        return spans(range(self.first, self.first + self.length))[0]

    @property
    def sign(self) -> str:
        return words.KEEP_BALL if self.outcome.keeps_ball else ""


def runs(table: Sequence[Outcome]) -> list[Run]:
    """Cut a ladder into runs. Both kinds of rebound make one: they differ only in the box score."""
    shown = (Outcome.REBOUND_TWO if each is Outcome.REBOUND_THREE else each for each in table)
    found, first = [], 0
    for (_, outcome), cards in groupby((card // SUIT_SIZE, outcome) for card, outcome in enumerate(shown)):
        found.append(Run(outcome, first, count := len(list(cards))))
        first += count
    return found


def card_marks(card: Card, home_cards: int = len(HOME_CARDS)) -> Marks:
    """List the playing cards that carry each sign, if the player's team uses so many home cards."""
    return {
        HOME: HOME_CARDS[:home_cards],
        CALLED_THREE: card.called_threes,
        WAS_A_THREE: [at for at, each in enumerate(card.ladder()) if each is Outcome.REBOUND_THREE],
    }


def draw_ladder(pdf: Pdf, box: Box, table: Sequence[Outcome], marks: Marks, *, bits: bool = True) -> None:
    """Fill a box with 52 results. `bits` marks those that take one bit."""
    grid = _grid(box)
    marked = [(card, sign) for sign, cards in marks.items() for card in cards]
    with pdf.inside(grid, radius=3):
        for run in runs(table):
            own = tuple(mark for mark in marked if 0 <= mark[0] - run.first < run.length)
            pdf.copied((grid, run, own, bits), partial(_draw_run, pdf, grid, run, own, bits))
    pdf.repeated(("ladder", box), lambda: _frame(pdf, box, grid))


def cell_of(box: Box, card: int) -> Box:
    """Return where a playing card lies on the ladder that fills this box."""
    return _cells(_grid(box), card, 1)


def _grid(box: Box) -> Box:
    row = box.height / (SUIT_SIZE + _HEADING_ROWS)
    ranks = min(row * 1.05, box.width * _RANKS_WIDTH)
    return Box(box.x + ranks, box.y, box.width - ranks, row * SUIT_SIZE)


def _cells(grid: Box, first: int, length: int) -> Box:
    row, column = grid.height / SUIT_SIZE, grid.width / len(SUITS)
    suit, rank = divmod(first, SUIT_SIZE)
    return Box(grid.x + suit * column, grid.top - (rank + length) * row, column, length * row)


def _frame(pdf: Pdf, box: Box, grid: Box) -> None:
    """Draw the ranks beside the grid, the suits above it, and its outline."""
    theme, row = pdf.look.theme, grid.height / SUIT_SIZE
    size = max(SMALLEST, min(row * 0.8, (grid.x - box.x) * 0.78))
    for at, cell in enumerate(down(grid._replace(x=box.x, width=grid.x - box.x - 0.5), SUIT_SIZE)):
        pdf.box(cell, WHITE if at % 2 else theme.wash)
        pdf.centered(cell, RANKS[at], size)
    for suit, column in zip(SUITS, across(grid, [1] * len(SUITS)), strict=True):
        pdf.text(column.center, grid.top + row * 0.22, suit, size=row * 1.22, align="center")
    pdf.box(grid, stroke=theme.ink, weight=0.8, radius=3)


def _draw_run(pdf: Pdf, grid: Box, run: Run, marks: Sequence[tuple[int, str]], bits: bool) -> None:
    """A home card's sign is at the right of its row, and the others are at the left."""
    box, ground = _cells(grid, run.first, run.length), pdf.look.theme.ground(run.outcome)
    size, pale_ink = _MARK * max(1, grid.height / SUIT_SIZE / 11), mix(text_on(ground), ground, 0.25)
    pdf.box(box, ground, pdf.look.theme.ink, 0.4)
    if bits and run.outcome.bits == 1:
        draw_one_bit(pdf, box, 0.75 * size, pale_ink)
    left = right = 1.0  # what the words must keep clear of at each side
    for card, sign in marks:
        reach = size * 0.5 if sign == WAS_A_THREE else size + 0.8
        if sign == HOME:
            right, x = reach + 0.3, box.right - reach / 2 - 0.5
        else:
            left, x = reach + 0.3, box.x + reach / 2 + 0.5
        pdf.sign(x, _cells(grid, card, 1).middle, sign, size / CAP_HEIGHT, pale_ink)
    write = _side_by_side if run.length == 1 else _stacked
    write(pdf, run, Box(box.x + left, box.y, box.width - left - right, box.height), box.center)


def _label(type: Typesetter, outcome: Outcome, width: float, size: float) -> str:
    label = words.LABELS[outcome]
    return label if type.width(label, "display", size) <= width else words.SHORT_LABELS.get(outcome, label)


def _start(width: float, room: Box, center: float) -> float:
    """Words are centered in their column, unless a mark pushes them aside."""
    if width >= room.width:
        return room.center - width / 2
    return max(room.x, min(center - width / 2, room.right - width))


def _stacked(pdf: Pdf, run: Run, room: Box, center: float) -> None:
    """Write a run's result over its range."""
    type, ink, row = pdf.look.type, text_on(pdf.look.theme.ground(run.outcome)), room.height / run.length
    label, cards = _label(type, run.outcome, room.width, SMALLEST), f"{run.span.ranks} {run.sign}".strip()
    label_width, cards_width = type.width(label, "display", 1), type.width(cards, "body", 1)
    label_rows = min(1.7, run.length * 0.5) if run.outcome in (Outcome.THREE, Outcome.TWO) else 0.92
    cards_rows, leading = (0.86, 0.85) if run.length > 2 else (0.78, 0.76)
    upper = max(SMALLEST, min(row * label_rows, (room.width - 3) / label_width))
    lower = max(SMALLEST, min(row * cards_rows, (room.width - 3) / cards_width))
    step = 0.27 * upper + leading * lower  # from baseline to baseline
    y = room.middle + (step - upper * CAP_HEIGHT) / 2
    pdf.text(_start(label_width * upper, room, center), y, label, "display", upper, ink)
    pdf.text(_start(cards_width * lower, room, center), y - step, cards, "body", lower, ink)


def _side_by_side(pdf: Pdf, run: Run, room: Box, center: float) -> None:
    """Write the result and the rank of a run of one card."""
    type, ink, rank = pdf.look.type, text_on(pdf.look.theme.ground(run.outcome)), run.span.ranks + run.sign
    rank_width, least = type.width(rank, "body", 1), max(SMALLEST, room.height * 0.65)
    label = _label(type, run.outcome, room.width - (rank_width + 0.3) * least, least)
    both = type.width(label, "display", 1) + rank_width
    size = max(SMALLEST, min(room.height * 0.84, (room.width - 2) / (both + 0.45)))
    gap = min(0.45 * size, max(0.6, room.width - both * size))
    x, y = _start(both * size + gap, room, center), room.middle - size * CAP_HEIGHT / 2
    x += pdf.text(x, y, label, "display", size, ink)
    pdf.text(x + gap, y, rank, "body", size, ink)


def draw_one_bit(pdf: Pdf, cell: Box, size: float, color: str) -> None:
    """Darken a cell's top right corner."""
    x, y = cell.right, cell.top
    pdf.path(polyline([(x, y), (x - size, y), (x, y - size)]), color)


def draw_little_card(pdf: Pdf, table: Sequence[Outcome], colors: Colors) -> None:
    """Draw a card's colors without its words, 100 wide and 140 high, standing on the origin."""
    theme = pdf.look.theme
    pdf.box(Box(-50, 0, 100, 140), WHITE, theme.ink, 0.6, radius=6)
    pdf.box(Box(-44, 117, 88, 17), colors.band, colors.strong, 0.6, radius=2.5)
    pdf.box(Box(-39, 123, 46, 5), colors.on_band, radius=2.5)
    pdf.circle(35, 125.5, 4.5, colors.on_band)
    for run in runs(table):
        pdf.box(
            _cells(Box(-44, 22, 88, 90), run.first, run.length), theme.ground(run.outcome), theme.ink, 0.4
        )
    pdf.box(Box(-44, 6, 88, 12), colors.pale, radius=2)
