"""From a player's card to his chart: how a whole possession on that card ends."""

from functools import lru_cache
from itertools import product
from math import floor

from kitgen.game.basic import ShotChart
from kitgen.game.card import Card
from kitgen.game.deck import DECK_SIZE
from kitgen.game.odds import exact_output
from kitgen.game.rules import Bonus
from kitgen.model.players.profile import ratio
from kitgen.store.bundled import data_table

TUNING = data_table("basic")["charts"]


def endings(card: Card, free_throw: int, bonus: Bonus) -> list[float]:
    """A chart before rounding. Results that keep the ball drop out, and free throws are summed."""
    turn = exact_output(card, free_throw, bonus)
    good = ratio(turn.free_throws, turn.free_throw_attempts)
    two_shots = card.shooting_foul + card.foul * bonus.two_shots
    one_and_one = card.foul * bonus.one_and_one
    both = (two_shots + one_and_one) * good**2
    one = (2 * two_shots + one_and_one) * good * (1 - good)
    neither = two_shots + one_and_one - both - one
    counts = [card.three, card.two + both, one, card.turnover, card.miss + card.missed_three + neither]
    return [count * DECK_SIZE / sum(counts) for count in counts]


@lru_cache(maxsize=1 << 13)
def shot_chart(card: Card, free_throw: int, bonus: Bonus) -> ShotChart:
    """The whole numbers that come nearest: in points first, and then result by result."""
    *scoring, lost, _ = endings(card, free_throw, bonus)

    def error(counts: tuple[int, ...]) -> float:
        three, two, one = counts[0] - scoring[0], counts[1] - scoring[1], counts[2] - scoring[2]
        return float(TUNING["points_weight"] * (3 * three + 2 * two + one) ** 2 + three**2 + two**2 + one**2)

    near = (range(max(floor(exact) - 1, 0), floor(exact) + 3) if exact else [0] for exact in scoring)
    three, two, one = min((counts for counts in product(*near) if sum(counts) <= DECK_SIZE), key=error)
    left = DECK_SIZE - three - two - one
    turnovers = min(round(lost), left)
    return ShotChart(three, two, one, turnovers, left - turnovers)
