"""From a player's card to his chart, and from a page of charts to its exact odds."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import floor, sqrt
from typing import NamedTuple
from zlib import crc32

import numpy as np

from kitgen.game.basic import NO_CIRCLES, QUARTERS, Flip, ShotChart, TeamPage
from kitgen.game.card import Card, exact_output
from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import Bonus
from kitgen.game.team import Team
from kitgen.model.arrays import Floats
from kitgen.model.profile import ratio
from kitgen.store.bundled import data_table

TUNING = data_table("basic")
NEGLIGIBLE = 1e-4  # a chance of still holding a circle


class Guard(NamedTuple):
    """All that one page does to the other team's score."""

    takes_out: tuple[int, ...]
    blocks: tuple[int, ...]  # in each period


def _endings(card: Card, free_throw: int, bonus: Bonus) -> list[float]:
    """Give a chart before rounding. Results that keep the ball drop out, and free throws are summed."""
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
    """Make a card's chart, from the whole numbers that come nearest: in points, then result by result."""
    *scoring, lost, _ = _endings(card, free_throw, bonus)

    def error(counts: tuple[int, ...]) -> float:
        three, two, one = counts[0] - scoring[0], counts[1] - scoring[1], counts[2] - scoring[2]
        points = 3 * three + 2 * two + one
        return float(TUNING["charts"]["points_weight"] * points**2 + three**2 + two**2 + one**2)

    near = (range(max(floor(exact) - 1, 0), floor(exact) + 3) if exact else [0] for exact in scoring)
    three, two, one = min((counts for counts in product(*near) if sum(counts) <= DECK_SIZE), key=error)
    left = DECK_SIZE - three - two - one
    turnovers = min(round(lost), left)
    return ShotChart(three, two, one, turnovers, left - turnovers)


def kids_charts(team: Team) -> dict[str, ShotChart]:
    """Give each child a chart, by name. All are equally good, and real threes earn the most +3s."""
    threes = any(player.card.three for player in team.players)
    charts = [
        ShotChart(*counts) for counts in TUNING["kids"]["charts" if threes else "charts_without_threes"]
    ]
    by_range = sorted(team.players, key=lambda each: (-(each.source.threes or 0), crc32(each.name.encode())))
    return {player.name: charts[at * len(charts) // len(by_range)] for at, player in enumerate(by_range)}


def mean_points(page: TeamPage, against: Guard, houses: Sequence[int] = NO_CIRCLES) -> Floats:
    """Work out what the solitaire coach scores with a page and these house Rebounds, as [period, row].

    It is exact but for rallies and ties, which add their usual share to crunch time.
    """
    chances = tuple(_chances(row.chart, against.takes_out) for row in page.players)
    quarters = zip(*(row.boxes for row in page.players), strict=True)
    orders = [*map(_solitaire_order, quarters), page.crunch]
    periods = zip(orders, np.add(page.rebounds, houses).tolist(), against.blocks, strict=True)
    points = np.array([_period_points(chances, *period) for period in periods])
    points[QUARTERS] *= TUNING["page"]["crunch_factor"]
    return points


def early_spread(page: TeamPage, against: Guard) -> float:
    """Work out the SD of a page's score after three quarters. A deck that is dealt down evens out luck."""
    cards = [card for card in range(DECK_SIZE) if card not in against.takes_out]
    values = np.array([[flip.points for flip in row.chart.ladder()] for row in page.players])[:, cards]
    variance = 0.0
    for quarter in range(QUARTERS - 1):
        boxes = np.array([row.boxes[quarter] for row in page.players])
        flips = boxes * (1 + (page.rebounds[quarter] + against.blocks[quarter]) / boxes.sum())
        variance += (len(cards) * flips @ values.var(axis=1) - (flips @ values).var()) / (len(cards) - 1)
    return sqrt(max(variance, 0))


def _solitaire_order(boxes: Sequence[int]) -> tuple[int, ...]:
    return tuple(row for lap in range(max(boxes)) for row, count in enumerate(boxes) if count > lap)


@lru_cache(maxsize=1024)
def _chances(chart: ShotChart, taken_out: tuple[int, ...]) -> tuple[float, ...]:
    """Give the chance of each `Flip`, from a deck that lacks these cards."""
    results = [flip for card, flip in enumerate(chart.ladder()) if card not in taken_out]
    return tuple(results.count(flip) / len(results) for flip in Flip)


@lru_cache(maxsize=256)  # a fit asks about the same quarter many times
def _period_points(
    chances: Sequence[Sequence[float]], order: Sequence[int], rebounds: int, blocks: int
) -> list[float]:
    """Give each row's mean points, by following the chance of each count of Rebounds and Blocks left."""
    points, circles_left = [0.0] * len(chances), {(rebounds, blocks): 1.0}
    for row in order:
        three, two, one, _, miss = chances[row]
        flipping, circles_left = defaultdict(float, circles_left), {}
        while flipping:
            rebounds, blocks = left = max(flipping)
            chance = flipping.pop(left)
            rebounded, blocked = miss if rebounds else 0, two if blocks else 0
            if rebounded:
                flipping[rebounds - 1, blocks] += chance * rebounded
            if blocked:
                flipping[rebounds, blocks - 1] += chance * blocked
            points[row] += chance * (3 * three + 2 * (two - blocked) + one)
            if chance > NEGLIGIBLE:
                circles_left[left] = chance * (1 - rebounded - blocked)
    return points
