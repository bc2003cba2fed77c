"""Draw gifts, in this process or in several. Shared pages are drawn once, and bound into each gift."""

import io
import re
from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2

from kitgen.game.figures import Figures, TeamFigures
from kitgen.game.kit import Kit
from kitgen.render.canvas.binding import PDFIUM_LOCK
from kitgen.render.cards.front import PlayerCard
from kitgen.render.gift.pages import Front, front_pdf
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
    def __init__(self, plates: SharedPages) -> None:
        self._plates, self._look = plates, make_look(plates.kit, **plates.look_options)
        self._layout = load_layout(DEFAULT_LAYOUT, self._look.templates)
        self._card_pages = lru_cache(maxsize=1)(self._draw_cards)
        self._team_sheets = lru_cache(maxsize=8)(self._draw_sheets)

    def draw(self, order: Order) -> Proof:
        """Quickest when the gifts of one team come one after another."""
        plates = self._plates
        front = front_pdf(order.front, self._cards(order.teams[0]), plates.logo, self._look)
        cards, sheets = self._card_pages(order.teams), self._team_sheets(order.teams, order.head_start)
        parts = [front, plates.rules, cards, sheets, plates.score_sheets]
        return Proof(_joined(parts, order.stamp), self._look.type.take_notes())

    def _cards(self, name: str) -> list[PlayerCard]:
        team, figures = self._plates.kit.team(name), self._plates.figures[name]
        return [PlayerCard(team, player, figures.players[player.name]) for player in team.players]

    def _draw_cards(self, names: tuple[str, str]) -> bytes:
        return one_sided_pdf([card for name in names for card in self._cards(name)], self._look, self._layout)

    def _draw_sheets(self, names: tuple[str, str], head_start: float) -> bytes:
        kit, (own, other) = self._plates.kit, names
        figures = Figures(
            {name: self._plates.figures[name] for name in names},
            {(own, other) if head_start >= 0 else (other, own): abs(head_start)},
        )
        return team_sheets_pdf(kit, self._look, figures)


def _joined(parts: Sequence[bytes], stamp: str) -> bytes:
    """One PDF with the first part's metadata, many times faster than `binding.bind` and without bookmarks.

    The stamp takes the place of the random file identifier that PDFium writes.
    """
    file = io.BytesIO()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(parts[0]) as whole:
        for part in parts[1:]:
            with pypdfium2.PdfDocument(part) as pages:
                whole.import_pages(pages)
        whole.save(file)
    body, word, trailer = file.getvalue().rpartition(b"trailer")
    return body + word + re.sub(rb"/ID\s*\[[^]]*]", f"/ID[<{stamp}><{stamp}>]".encode(), trailer)


def draw_batches(
    plates: SharedPages, batches: Iterable[Sequence[Order]], processes: int
) -> Generator[list[Proof], None, None]:
    """In order. Only a few batches are ever in hand, however many there are."""
    if processes <= 1:
        press = GiftDrawer(plates)
        yield from ([press.draw(order) for order in batch] for batch in batches)
        return
    pool = process_pool(processes, _set_up, plates)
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


_presses: list[GiftDrawer] = []  # a worker's one press


def _set_up(plates: SharedPages) -> None:
    _presses.append(GiftDrawer(plates))


def _draw(batch: Sequence[Order]) -> list[Proof]:
    return [_presses[0].draw(order) for order in batch]
