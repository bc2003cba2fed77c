"""The ladder: a column for each suit, cut into runs that each show their result and range."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import cos, pi, sin
from typing import NamedTuple

from kitgen.game.card import Card, Outcome
from kitgen.game.deck import HOME_CARDS, RANKS, SUIT_SIZE, SUITS, Span, spans
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST, Typesetter
from kitgen.render.cards import words
from kitgen.render.cards.words import CALLED_THREE, HOME, ONE_BIT, WAS_A_THREE

_HEADING_ROWS = 1.3  # the height of the suits above the columns
_RANKS_WIDTH = 0.075  # at most, as a share of the whole
_MARK = 4.3  # points
_LEFT_MARKS = (words.CALLED_THREE, words.WAS_A_THREE)

Marks = tuple[tuple[int, str], ...]  # a playing card and a sign on it
Polygon = list[tuple[float, float]]


class Run(NamedTuple):
    """Neighboring cards of one suit that have one result."""

    outcome: Outcome
    first: int
    length: int

    @property
    def cards(self) -> range:
        return range(self.first, self.first + self.length)

    @property
    def span(self) -> Span:
        return spans(self.cards)[0]

    @property
    def sign(self) -> str:
        return words.KEEP_BALL if self.outcome.keeps_ball else ""


class Word(NamedTuple):
    x: float
    y: float
    text: str
    style: Style
    size: float


class Cell(NamedTuple):
    box: Box
    words: tuple[Word, ...]
    marks: str  # a path


def runs(table: Sequence[Outcome]) -> list[Run]:
    """Cut a ladder into runs. Both kinds of rebound make one: they differ only in the box score."""
    shown = (Outcome.REBOUND_TWO if each is Outcome.REBOUND_THREE else each for each in table)
    found, first = [], 0
    for (_, outcome), cards in groupby((card // SUIT_SIZE, outcome) for card, outcome in enumerate(shown)):
        found.append(Run(outcome, first, count := len(list(cards))))
        first += count
    return found


def card_marks(card: Card, home_cards: int = len(HOME_CARDS)) -> dict[str, Sequence[int]]:
    """List the playing cards that carry each sign, if the player's team uses so many home cards."""
    return {
        words.HOME: HOME_CARDS[:home_cards],
        words.CALLED_THREE: card.called_threes,
        words.WAS_A_THREE: [at for at, each in enumerate(card.ladder()) if each is Outcome.REBOUND_THREE],
    }


def draw_ladder(
    pdf: Pdf, box: Box, table: Sequence[Outcome], marks: Mapping[str, Sequence[int]], *, bits: bool = True
) -> None:
    """Fill a box with 52 results. `bits` marks those that take one bit."""
    theme = pdf.look.theme
    grid = _grid(box)
    marked = [(card, sign) for sign, cards in marks.items() for card in cards]
    with pdf.inside(grid, radius=3):
        for run in runs(table):
            cards = run.cards
            cell = _lay_out(
                pdf.look.type, grid, run, tuple(each for each in marked if each[0] in cards), bits
            )
            ground = theme.ground(run.outcome)
            ink = text_on(ground)
            pdf.box(cell.box, ground, theme.ink, 0.4)
            if cell.marks:
                pdf.path(cell.marks, mix(ink, ground, 0.25))
            for word in cell.words:
                pdf.text(*word, ink)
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
    theme, row, column = pdf.look.theme, grid.height / SUIT_SIZE, grid.width / len(SUITS)
    size = max(SMALLEST, min(row * 0.8, (grid.x - box.x) * 0.78))
    for at, rank in enumerate(RANKS):
        y = grid.top - (at + 1) * row
        pdf.box(Box(box.x, y, grid.x - box.x - 0.4, row), WHITE if at % 2 else theme.wash)
        pdf.text(
            (box.x + grid.x - 0.6) / 2,
            y + (row - size * CAP_HEIGHT) / 2,
            rank,
            "display",
            size,
            align="center",
        )
    for at, suit in enumerate(SUITS):
        pdf.text(grid.x + (at + 0.5) * column, grid.top + row * 0.22, suit, size=row * 1.22, align="center")
    pdf.box(grid, stroke=theme.ink, weight=0.8, radius=3)


@lru_cache(maxsize=4096)
def _lay_out(type: Typesetter, grid: Box, run: Run, marks: Marks, bits: bool) -> Cell:
    box, row = _cells(grid, run.first, run.length), grid.height / SUIT_SIZE
    size = _MARK * max(1, row / 11)
    left = right = 1.0  # what the words must keep clear of at each side
    paths = []
    for card, sign in marks:
        reach = size * 0.5 if sign == words.WAS_A_THREE else size + 0.8
        if sign in _LEFT_MARKS:
            left, x = reach + 0.3, box.x + reach / 2 + 0.5
        else:
            right, x = reach + 0.3, box.right - reach / 2 - 0.5
        paths.append(mark_path(sign, x, box.top - (card - run.first + 0.5) * row, size))
    if bits and run.outcome.bits == 1:
        paths.append(mark_path(words.ONE_BIT, box.right, box.top, size))
    room = Box(box.x + left, box.y, box.width - left - right, box.height)
    place = _side_by_side if run.length == 1 else _stacked
    return Cell(box, place(type, run, room, box.center), " ".join(paths))


def _label(type: Typesetter, outcome: Outcome, width: float, size: float) -> str:
    label = words.LABELS[outcome]
    return label if type.width(label, "display", size) <= width else words.SHORT_LABELS.get(outcome, label)


def _start(width: float, room: Box, center: float) -> float:
    """Words are centered in their column, unless a mark pushes them aside."""
    return (
        max(room.x, min(center - width / 2, room.right - width))
        if width < room.width
        else room.center - width / 2
    )


def _stacked(type: Typesetter, run: Run, room: Box, center: float) -> tuple[Word, ...]:
    row = room.height / run.length
    basket = run.outcome in (Outcome.THREE, Outcome.TWO)
    label_rows = min(1.7, run.length * 0.5) if basket else 0.92
    lines: tuple[tuple[str, Style, float], ...] = (
        (_label(type, run.outcome, room.width, SMALLEST), "display", row * label_rows),
        (
            f"{run.span.ranks} {run.sign}".strip(),
            "body",
            row * (0.86 if run.length > 2 else 0.78),
        ),
    )
    sizes = [
        max(SMALLEST, min(size, (room.width - 3) / type.width(text, style, 1))) for text, style, size in lines
    ]
    step = 0.27 * sizes[0] + (0.85 if run.length > 2 else 0.76) * sizes[1]  # from baseline to baseline
    upper = room.middle + (step - sizes[0] * CAP_HEIGHT) / 2
    baselines = (upper, upper - step)
    return tuple(
        Word(_start(type.width(text, style, size), room, center), y, text, style, size)
        for (text, style, _), size, y in zip(lines, sizes, baselines, strict=True)
    )


def _side_by_side(type: Typesetter, run: Run, room: Box, center: float) -> tuple[Word, ...]:
    rank, sign = run.span.ranks, run.sign
    beside = type.width(rank + sign, "body", 1)
    least = max(SMALLEST, room.height * 0.65)
    label = _label(type, run.outcome, room.width - (beside + 0.3) * least, least)
    label_width = type.width(label, "display", 1)
    size = max(SMALLEST, min(room.height * 0.84, (room.width - 2) / (label_width + beside + 0.45)))
    gap = min(0.45 * size, max(0.6, room.width - (label_width + beside) * size))
    x = _start((label_width + beside) * size + gap, room, center)
    y = room.middle - size * CAP_HEIGHT / 2
    return Word(x, y, label, "display", size), Word(
        x + label_width * size + gap, y, rank + sign, "body", size
    )


def _star(points: int, outer: float, inner: float, y: float = 0) -> Polygon:
    radii = enumerate((outer, inner) * points)
    return [(r * sin(at * pi / points), y + r * cos(at * pi / points)) for at, r in radii]


def _mirrored(*half: tuple[float, float]) -> Polygon:
    return [*half, *((-x, y) for x, y in reversed(half))]


# Each is about one unit high, around the origin. The corner hangs from it.
_SHAPES = {
    HOME: [_mirrored((0, 0.5), (0.5, 0), (0.35, 0), (0.35, -0.48), (0.11, -0.48), (0.11, -0.14))],
    CALLED_THREE: [_star(5, 0.56, 0.25)],
    WAS_A_THREE: [_star(4, 0.13, 0.13, y) for y in (-0.4, 0, 0.4)],
    ONE_BIT: [[(0, 0), (-0.75, 0), (0, -0.75)]],
}


@lru_cache(maxsize=1024)
def mark_path(sign: str, x: float, y: float, size: float) -> str:
    """Return a sign as a path. It is a shape, since no type may be so small."""
    return " ".join(
        f"{x + size * dx:.2f} {y + size * dy:.2f} {'l' if at else 'm'}"
        for polygon in _SHAPES[sign]
        for at, (dx, dy) in enumerate(polygon)
    )
