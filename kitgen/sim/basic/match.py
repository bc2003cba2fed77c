"""One basic game, a card at a time, for people to follow. It runs the engine uncompiled."""

from dataclasses import dataclass

from kitgen.game.basic import BasicGame, Flip
from kitgen.game.errors import InputError
from kitgen.sim.basic.setup import basic_state
from kitgen.sim.bulk import SEED_MASK
from kitgen.sim.engine import basic_coach, basic_rules
from kitgen.sim.engine.chance import start_generator
from kitgen.sim.engine.state import AWAY, HOME, NONE
from kitgen.sim.match import Stacked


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
    """A turn is `shoot`, then `cancel` for each circle spent, then `write_in`. `step` does all three."""

    def __init__(
        self, game: BasicGame, seed: int = 0, stacked: Stacked | None = None, *, shared_deck: bool = False
    ) -> None:
        self.game, self.state = game, basic_state(game)
        self.turns: list[BasicTurn] = []
        self.flips: list[tuple[int, Flip]] = []  # of the turn in hand
        self.out_of_cards = False
        self._row = NONE
        self.state.shared_deck = (stacked or Stacked()).lay(self.state.decks, shared_deck)
        start_generator(self.state.generator, seed & SEED_MASK, 0)
        basic_rules.tip_off_basic(self.state)

    @property
    def teams(self) -> tuple[str, str]:
        return self.game.teams[HOME].name, self.game.teams[AWAY].name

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
        if self.out_of_cards or not basic_rules.may_cancel(self.state, result := self.flips[-1][1]):
            return None
        return self.state.ball if result is Flip.MISS else 1 - self.state.ball

    @property
    def rallying(self) -> bool:
        """Whether the team with the ball has a rally."""
        return bool(basic_rules.is_rallying(self.state))

    @property
    def periods(self) -> range:
        """Those that have begun, from 0."""
        return range(self.game.quarters[0], self.state.period + 1)

    def empty_boxes(self, side: int) -> list[int]:
        """For each row of a page, in this period."""
        return self.state.sides[side].empty[: len(self.game.teams[side].players)]

    def box_score(self, side: int) -> dict[str, list[int]]:
        """Each player's points in each of the `periods`."""
        lines = {row.name: [0] * len(self.periods) for row in self.game.teams[side].players}
        for turn in self.turns:
            if turn.side == side:
                lines[turn.player][self.periods.index(turn.period - 1)] += turn.points
        return lines

    def play(self) -> list[BasicTurn]:
        while not self.stopped:
            self.step()
        return self.turns

    def step(self) -> BasicTurn | None:
        """The solitaire coaches' next turn, or None if the cards run out during it."""
        self.shoot()
        while self.may_cancel is not None:
            self.cancel()
        return self.write_in()

    def shoot(self, row: int | None = None) -> None:
        """Flip for the player on this row of the page, or for the solitaire coach's choice."""
        if self.stopped:
            raise InputError("The game is over. Start another.")
        if row is not None and not dict(enumerate(self.empty_boxes(self.state.ball))).get(row):
            raise InputError("That player has no empty box. Pick another.")
        self._row, self.flips = basic_coach.pick_player(self.state) if row is None else row, []
        self._flip()

    def cancel(self) -> None:
        basic_rules.cancel(self.state, self.flips[-1][1])
        self._flip()

    def write_in(self) -> BasicTurn | None:
        if self.out_of_cards:
            return None
        side, period, player, rallying = self.state.ball, self.state.period, self.shooter, self.rallying
        basic_rules.write_in(self.state, self._row, self.flips[-1][1])
        self.turns.append(BasicTurn(side, period + 1, player, tuple(self.flips), rallying, self.score))
        return self.turns[-1]

    def _flip(self) -> None:
        result = basic_rules.flip(self.state, self._row)
        self.out_of_cards = result == NONE
        if not self.out_of_cards:
            self.flips.append((self.state.card, Flip(result)))
