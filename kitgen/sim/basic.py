"""Play the basic game's printed pages: one game a card at a time, for people to follow, or many at once."""

import math
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from kitgen.game.basic import MOST_ROWS, BasicGame, Flip
from kitgen.game.deck import DECK_SIZE
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress, quietly
from kitgen.sim import compiled
from kitgen.sim.bulk import CHUNK, SEED_MASK, Floats
from kitgen.sim.engine import basic_game as engine
from kitgen.sim.engine.chance import start_generator
from kitgen.sim.engine.loops import Integers
from kitgen.sim.engine.state import AWAY, HOME, NONE
from kitgen.sim.match import Stacked


def _table(game: BasicGame, shared_deck: bool = False, sharp: int | None = None) -> engine.BasicState:
    """Lay two pages on the engine's table. The side numbered `sharp` has the sharp coach."""
    sides = []
    for at, page in enumerate(game.teams):
        side = engine.BasicSide(
            rows=len(page.players),
            crunch=list(page.crunch),
            starts=list(game.starts(at)),
            taken_out=[card in game.teams[1 - at].takes_out for card in range(DECK_SIZE)],
            sharp=at == sharp,
        )
        side.circles[Flip.TWO], side.circles[Flip.MISS] = list(page.blocks), list(game.rebounds(at))
        for place, row in enumerate(page.players):
            side.run_ends[place], side.boxes[place] = list(accumulate(row.chart.counts)), list(row.boxes)
        sides.append(side)
    return engine.BasicState(
        sides,
        shared_deck=shared_deck,
        first_quarter=game.quarters[0],
        opens_with_flip=game.opens_with_flip,
        wins_ties=NONE if game.wins_ties is None else game.wins_ties,
        kids=game.terms.kids,
    )


@dataclass(frozen=True)
class BasicTurn:
    side: int  # who had the ball: 0 home, 1 away
    period: int  # from 1; crunch time is 5, and is played again as 6 and up
    player: str
    flips: tuple[tuple[int, Flip], ...]  # each card and its result; circles cancelled all but the last
    rallying: bool  # the team was behind in crunch time, by enough for a rally
    score: tuple[int, int]

    @property
    def points(self) -> int:
        return self.flips[-1][1].points


class BasicMatch:
    """One game in play. A turn is `shoot`, then `cancel` for each circle spent, then `write_in`."""

    def __init__(
        self, game: BasicGame, seed: int = 0, stacked: Stacked | None = None, *, shared_deck: bool = False
    ) -> None:
        self.game, self.state = game, _table(game)
        self.turns: list[BasicTurn] = []
        self.flips: list[tuple[int, Flip]] = []  # of the turn in hand
        self.out_of_cards = False
        self._row = NONE
        self.state.shared_deck = (stacked or Stacked()).lay(self.state.decks, shared_deck)
        start_generator(self.state.generator, seed & SEED_MASK, 0)
        engine.tip_off(self.state)
        home, away = self.state.sides
        self.teams = game.teams[HOME].name, game.teams[AWAY].name
        self.start = home.start, away.start  # the score before the first turn
        self.opening_cards = home.opening_card, away.opening_card  # which gave a short game its start
        if game.opens_with_flip and NONE in self.opening_cards:
            raise InputError("A short game begins with a flip for each team. Stack a card for each.")

    @property
    def score(self) -> tuple[int, int]:
        return self.state.sides[HOME].score, self.state.sides[AWAY].score

    @property
    def stopped(self) -> bool:
        """The game is over, or a stacked deck has run out."""
        return bool(self.state.over or self.out_of_cards)

    @property
    def winner(self) -> int | None:
        return self.state.winner if self.state.over else None

    @property
    def shooter(self) -> str:
        return self.game.teams[self.state.ball].players[self._row].name

    @property
    def may_cancel(self) -> int | None:
        """The side that has a circle for the card just flipped."""
        side = NONE if self.out_of_cards else engine.canceller(self.state, self.flips[-1][1])
        return None if side == NONE else side

    @property
    def rallying(self) -> bool:
        """Whether the team with the ball has a rally."""
        return bool(engine.is_rallying(self.state))

    @property
    def periods(self) -> range:
        """Those that have begun, from 0."""
        return range(self.game.quarters[0], self.state.period + 1)

    def empty_boxes(self, side: int) -> list[int]:
        """Count the empty boxes on each row of a page, in this period."""
        return self.state.sides[side].empty[: len(self.game.teams[side].players)]

    def box_score(self, side: int) -> dict[str, list[int]]:
        """Give each player's points in each of the `periods`."""
        lines = {row.name: [0] * len(self.periods) for row in self.game.teams[side].players}
        for turn in self.turns:
            if turn.side == side:
                lines[turn.player][self.periods.index(turn.period - 1)] += turn.points
        return lines

    def play(self) -> list[BasicTurn]:
        """Let the solitaire coaches play to the end, and give every turn."""
        while not self.stopped:
            self.shoot()
            while self.may_cancel is not None:
                self.cancel()
            self.write_in()
        return self.turns

    def shoot(self, row: int | None = None) -> None:
        """Flip for the player on this row of the page, or for the solitaire coach's choice."""
        if self.stopped:
            raise InputError("The game is over. Start another.")
        if row is not None and not dict(enumerate(self.empty_boxes(self.state.ball))).get(row):
            raise InputError("That player has no empty box. Pick another.")
        self._row, self.flips = engine.pick_player(self.state) if row is None else row, []
        self._flip()

    def cancel(self) -> None:
        """Spend a circle on the card just flipped, and flip again."""
        engine.cancel(self.state, self.flips[-1][1])
        self._flip()

    def write_in(self) -> BasicTurn | None:
        """End the turn with the last card flipped. Give the turn, or None if the cards have run out."""
        if self.out_of_cards:
            return None
        side, period, player, rallying = self.state.ball, self.state.period, self.shooter, self.rallying
        engine.write_in(self.state, self._row, self.flips[-1][1])
        self.turns.append(BasicTurn(side, period + 1, player, tuple(self.flips), rallying, self.score))
        return self.turns[-1]

    def _flip(self) -> None:
        result = engine.flip(self.state, self._row)
        self.out_of_cards = result == NONE
        if not self.out_of_cards:
            self.flips.append((self.state.card, Flip(result)))


@dataclass(frozen=True)
class BasicTotals:
    """Means over many games. Pairs are (home, away), and scores include the start."""

    points: tuple[float, float]
    regulation_points: tuple[float, float]  # after the first crunch time
    home_wins: float
    overtimes: float  # the share of games in which crunch time was played again
    margin_sd: float
    player_points: Floats  # [side, row of its page]

    @property
    def margin(self) -> float:
        return self.points[0] - self.points[1]


def play_basic_games(
    game: BasicGame,
    runs: int,
    seed: int = 0,
    *,
    shared_deck: bool = False,
    sharp: int | None = None,
    progress: Progress = quietly,
) -> BasicTotals:
    """Play many games. A seed gives the same ones on any number of threads.

    The solitaire coach has both teams, unless the side numbered `sharp` is coached as well as we can.
    """
    table, play_pages = _table(game, shared_deck, sharp), compiled.loop(engine.play_pages)
    size, totals = compiled.affordable(CHUNK), np.zeros((2, engine.TOTALS), np.int64)

    def play_chunk(first: int) -> Integers:
        own = np.zeros_like(totals)
        play_pages(compiled.seated([table]), seed & SEED_MASK, first, min(first + size, runs), own)
        return own

    for done, more in enumerate(compiled.in_parallel(play_chunk, range(0, runs, size)), 1):
        totals += more
        progress("Playing games", min(done * size, runs), runs)
    means, halves = totals / runs, [game.handicap(side) % 1 for side in (HOME, AWAY)]
    variance = means[HOME, engine.SQUARED_MARGIN] - np.ptp(means[:, engine.SCORE]) ** 2
    return BasicTotals(
        points=tuple((means[:, engine.SCORE] + halves).tolist()),
        regulation_points=tuple((means[:, engine.REGULATION_SCORE] + halves).tolist()),
        home_wins=float(means[HOME, engine.WINS]),
        overtimes=float(means[HOME, engine.OVERTIMES]),
        margin_sd=math.sqrt(max(variance, 0) * runs / max(runs - 1, 1)),
        player_points=means[:, :MOST_ROWS],
    )
