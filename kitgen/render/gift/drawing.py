"""Draw gifts, in this process or in several. Shared pages are drawn once, and bound into each gift."""

import gc
from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pypdf import PdfReader

from kitgen.game.basic import BasicGame
from kitgen.game.figures import Figures, TeamFigures
from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.render.basic.page import draw_basic_game
from kitgen.render.basic.web import basic_game_html
from kitgen.render.canvas.pdf import Pdf, bind, read_pdf
from kitgen.render.canvas.text import Faults, no_font_has
from kitgen.render.cards.front import PlayerCard
from kitgen.render.cards.words import GAME
from kitgen.render.gift.cover import Front, draw_cover
from kitgen.render.gift.pages import own_card_pdf
from kitgen.render.layouts.layout import DEFAULT_LAYOUT, load_layout
from kitgen.render.layouts.sheets import one_sided_pdf
from kitgen.render.look import Look, make_look
from kitgen.render.sheets.team_sheets import team_sheets_pdf
from kitgen.render.workers import process_pool


class Order(NamedTuple):
    """One gift, checked and ready to draw."""

    front: Front
    teams: tuple[str, str]  # the star's, and its opponent in the full game
    head_start: float  # that the first gives the second, with the star's card in play
    stamp: str  # in hexadecimal; it changes with anything that would change the gift's pages
    game: BasicGame | None = None  # without one, the gift is the full game alone

    @property
    def words(self) -> str:
        """All the text that is not ours."""
        pages = self.game.teams if self.game else ()
        return "".join([*self.front[:-1], *(row.name for page in pages for row in page.players)])


class _PdfAndNotes(NamedTuple):
    pdf: bytes
    notes: list[str]  # whatever could not be printed as it was written


class Proof(_PdfAndNotes):
    """It unpacks as the pair `pdf, notes`."""

    web = b""  # the basic game as an HTML file, if that was asked for


@dataclass(frozen=True)
class SharedPages:
    """What all the gifts of an edition share. It can be sent to another process."""

    kit: Kit
    figures: Mapping[str, TeamFigures]
    look_options: Mapping[str, Any]
    rules: bytes  # empty, as the score sheets are, if the gifts hold only the basic game
    score_sheets: bytes
    web: bool = False


class GiftDrawer:
    def __init__(self, shared: SharedPages) -> None:
        self._shared, self._look = shared, make_look(shared.kit, **shared.look_options)
        self._layout = load_layout(DEFAULT_LAYOUT, self._look.templates)
        self._read = cache(read_pdf)
        self._card_pages = lru_cache(maxsize=1)(self._draw_cards)
        self._team_sheets = lru_cache(maxsize=8)(self._draw_sheets)

    def draw(self, order: Order) -> Proof:
        proof, faults = self.draw_with_faults(order)
        missing = [no_font_has(faults.missing, "a box is printed in its place")] * bool(faults.missing)
        proof.notes.extend([*missing, *faults.notes.values()])
        return proof

    def draw_with_faults(self, order: Order) -> tuple[Proof, Faults]:
        """The proof has no notes. Quickest when the gifts of one team come one after another."""
        look, shared, game = self._look_for(order.teams), self._shared, order.game
        pdf = Pdf(look, ": ".join(filter(None, (look.title or GAME, order.front.title))))
        pdf.canvas.setKeywords(order.stamp)
        letter_pages = draw_cover(pdf, order.front, game, bool(shared.rules)) if game else 0
        if game:
            draw_basic_game(pdf, game)
        content = pdf.finish()
        if shared.rules:
            opening = {"Letter and basic game": content} if game else {}
            content = bind(pdf.title, {**opening, **self._full_game(order, look)}, order.stamp)
        proof = Proof(content, [])
        if game and shared.web:
            page = basic_game_html(game, look, recipient=order.front.title, giver=order.front.giver)
            proof.web = page.encode()
        faults = look.type.take_faults()
        if letter_pages > 1:
            faults.notes["letter", ""] = "The letter is too long for the cover, so it takes another page."
        return proof, faults

    def draw_batch(self, orders: Sequence[Order]) -> list[tuple[Proof, Faults]]:
        drawn = list(map(self.draw_with_faults, orders))
        gc.collect()  # a finished PDF is a megabyte of cycles, and our processes seldom collect
        return drawn

    def _full_game(self, order: Order, look: Look) -> dict[str, bytes | PdfReader]:
        """A guest's gift has only the cards that the plans use. A player's has those of all the teammates."""
        star = order.front.card
        whole = (star.team.name,) if star.player in star.team.players else ()
        return {
            "Your card": own_card_pdf(order.front, look),
            "Rules": self._read(self._shared.rules),
            "Player cards": self._card_pages(order.teams, whole),
            "Team sheets": self._team_sheets(order.teams, whole, order.head_start),
            "Score sheets": self._read(self._shared.score_sheets),
        }

    def _look_for(self, names: Sequence[str]) -> Look:
        return self._look.among(list(map(self._shared.kit.team, names)))

    def _teams(self, names: Sequence[str], whole: Sequence[str]) -> list[Team]:
        teams = map(self._shared.kit.team, names)
        return [team if team.name in whole else _as_planned(team) for team in teams]

    def _draw_cards(self, names: tuple[str, str], whole: tuple[str, ...]) -> PdfReader:
        cards = [
            PlayerCard(team, player, self._shared.figures[team.name].players[player.name])
            for team in self._teams(names, whole)
            for player in team.players
        ]
        return read_pdf(one_sided_pdf(cards, self._look_for(names), self._layout))

    def _draw_sheets(self, names: tuple[str, str], whole: tuple[str, ...], head_start: float) -> PdfReader:
        own, other = names
        figures = Figures(
            {name: self._shared.figures[name] for name in names},
            {(own, other) if head_start >= 0 else (other, own): abs(head_start)},
        )
        return read_pdf(
            team_sheets_pdf(self._shared.kit, self._look_for(names), figures, self._teams(names, whole))
        )


def _as_planned(team: Team) -> Team:
    """Without those whom the plan never puts on the floor, so that its sheet names nobody who has no card."""
    time = team.plan.time_on_floor()
    substitutes = tuple(tuple(name for name in names if time[name]) for names in team.plan.substitutes)
    players = tuple(player for player in team.players if time[player.name])
    return replace(team, players=players, plan=replace(team.plan, substitutes=substitutes))


def draw_batches(
    shared: SharedPages, batches: Iterable[Sequence[Order]], processes: int
) -> Generator[list[tuple[Proof, Faults]], None, None]:
    """In order. Only a few batches are ever in hand, however many there are."""
    if processes <= 1:
        drawer = GiftDrawer(shared)
        yield from map(drawer.draw_batch, batches)
        return
    pool = process_pool(processes, _set_up, shared)
    waiting: deque[Future[list[tuple[Proof, Faults]]]] = deque()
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


def _draw(batch: Sequence[Order]) -> list[tuple[Proof, Faults]]:
    return _drawers[0].draw_batch(batch)
