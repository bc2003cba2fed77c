"""Draw gifts, in this process or in several. Shared pages are drawn once, and bound into each gift."""

from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pypdf import PdfReader

from kitgen.game.figures import Figures, TeamFigures
from kitgen.game.kit import Kit
from kitgen.render.canvas.binding import bind, read_pdf
from kitgen.render.cards.front import PlayerCard
from kitgen.render.gift.pages import Front, front_pdf
from kitgen.render.layouts.cover import GAME
from kitgen.render.layouts.layout import DEFAULT_LAYOUT, load_layout
from kitgen.render.layouts.sheets import one_sided_pdf
from kitgen.render.look import make_look
from kitgen.render.sheets.team_sheets import team_sheets_pdf
from kitgen.render.workers import process_pool


class Order(NamedTuple):
    """One gift, checked and ready to draw."""

    front: Front
    teams: tuple[str, str]  # the subscriber's, and its opponent
    head_start: float  # that the first gives the second, with the subscriber's card in play
    stamp: str  # in hexadecimal; it changes with anything that would change the gift's pages


class Proof(NamedTuple):
    pdf: bytes
    notes: list[str]  # whatever could not be printed as it was written


@dataclass(frozen=True)
class SharedPages:
    """What all the gifts of an edition share. It can be sent to another process."""

    kit: Kit
    figures: Mapping[str, TeamFigures]
    look_options: Mapping[str, Any]
    rules: bytes
    score_sheets: bytes
    logo: bytes | None


class GiftDrawer:
    def __init__(self, shared: SharedPages) -> None:
        self._shared, self._look = shared, make_look(shared.kit, **shared.look_options)
        self._layout = load_layout(DEFAULT_LAYOUT, self._look.templates)
        self._rules, self._score_sheets = read_pdf(shared.rules), read_pdf(shared.score_sheets)
        self._card_pages = lru_cache(maxsize=1)(self._draw_cards)
        self._team_sheets = lru_cache(maxsize=8)(self._draw_sheets)

    def draw(self, order: Order) -> Proof:
        """Quickest when the gifts of one team come one after another."""
        parts: dict[str, bytes | PdfReader] = {
            "Letter": front_pdf(order.front, self._cards(order.teams[0]), self._shared.logo, self._look),
            "Rules": self._rules,
            "Player cards": self._card_pages(order.teams),
            "Team sheets": self._team_sheets(order.teams, order.head_start),
            "Score sheets": self._score_sheets,
        }
        return Proof(bind(f"{GAME}: {order.front.title}", parts, order.stamp), self._look.type.take_notes())

    def _cards(self, name: str) -> list[PlayerCard]:
        team, figures = self._shared.kit.team(name), self._shared.figures[name]
        return [PlayerCard(team, player, figures.players[player.name]) for player in team.players]

    def _draw_cards(self, names: tuple[str, str]) -> PdfReader:
        cards = [card for name in names for card in self._cards(name)]
        return read_pdf(one_sided_pdf(cards, self._look, self._layout))

    def _draw_sheets(self, names: tuple[str, str], head_start: float) -> PdfReader:
        kit, (own, other) = self._shared.kit, names
        figures = Figures(
            {name: self._shared.figures[name] for name in names},
            {(own, other) if head_start >= 0 else (other, own): abs(head_start)},
        )
        return read_pdf(team_sheets_pdf(kit, self._look, figures))


def draw_batches(
    shared: SharedPages, batches: Iterable[Sequence[Order]], processes: int
) -> Generator[list[Proof], None, None]:
    """In order. Only a few batches are ever in hand, however many there are."""
    if processes <= 1:
        drawer = GiftDrawer(shared)
        yield from ([drawer.draw(order) for order in batch] for batch in batches)
        return
    pool = process_pool(processes, _set_up, shared)
    waiting: deque[Future[list[Proof]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_draw, batch))
            if len(waiting) > 2 * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


_drawers: list[GiftDrawer] = []  # a worker has one


def _set_up(shared: SharedPages) -> None:
    _drawers.append(GiftDrawer(shared))


def _draw(batch: Sequence[Order]) -> list[Proof]:
    return [_drawers[0].draw(order) for order in batch]
