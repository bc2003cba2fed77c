"""Who is on the floor in each stretch: short rests, few cards to move, and somebody to take the shots.

Players are numbered, and the five starters come first, point guard to center.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.model.arrays import Floats
from kitgen.model.plans.shares import SLOTS, TUNING, Share

COSTS = TUNING["costs"]
MIDDLE = STRETCHES - 2  # the starters play the first and last stretches
MOST_USED = 3
AFTER_HALFTIME = STRETCHES // 2
MOST_STEPS = 100
Grid = list[list[int]]  # [stretch][position]
Slots = NDArray[np.intp]  # [slot, trial], with a slot for each stretch and position


def lineups(shares: Sequence[Share], earlier: Grid | None = None) -> Grid:
    """Take the cheapest exchange that is not a step back, until a few in a row bring nothing better.

    `earlier` lineups, made for the same stretches, are a good place to start.
    """
    cost = _cost(shares)
    best = held = np.ravel(earlier or _by_size(shares))
    seen = list(cost(held[:, None]))
    while len(seen) <= MOST_STEPS:
        trials = held[_exchanges()]
        costs = cost(trials)
        costs[np.isin(costs, seen)] = np.inf
        if (least := costs.min()) == np.inf:
            break
        held = trials[:, costs.argmin()]
        best = held if least < min(seen) else best
        seen.append(least)
        idle = len(seen) - 1 - int(np.argmin(seen))
        if idle >= TUNING["patience"] and min(seen) < COSTS["star_rest"]:
            break
    return list(best.reshape(STRETCHES, POSITIONS).tolist())


def _by_size(shares: Sequence[Share]) -> Grid:
    """Lay the players end to end by size, and cut the row into five positions.

    Nobody has more than one position's length, so whoever is cut in two is never needed in both at once.
    """
    smallest_first = sorted(range(len(shares)), key=lambda at: shares[at].role.size)
    row = [at for at in smallest_first for _ in range(shares[at].stretches - 2 * (at < POSITIONS))]
    return [[*range(POSITIONS)], *(row[at::MIDDLE] for at in range(MIDDLE)), [*range(POSITIONS)]]


def _cost(shares: Sequence[Share]) -> Callable[[Slots], Floats]:
    """What some lineups cost, in cards moved. A set of players is a number, with a binary digit for each."""
    digits = (1 << np.arange(len(shares))).astype(np.min_scalar_type(1 << len(shares)))
    uses = np.array([(share.stretches, share.touches) for share in shares])
    regulars = digits @ (uses[:, 0] >= TUNING["regular_stretches"])
    # The most used, by time or by touches. Whoever ties with the last of them counts too.
    stars = regulars & digits @ (uses >= np.sort(uses, axis=0)[-MOST_USED]).any(axis=1)
    scorers = digits[np.argsort(-uses[:, 1], kind="stable")[:2]].sum()
    usage, sizes = np.array([(share.usage, share.role.size) for share in shares], np.float32).T
    positions = np.arange(1, POSITIONS + 1, dtype=np.float32)[:, None]
    too_long = sliding_window_view(np.arange(STRETCHES), TUNING["longest_rest"] + 1)

    def cost(slots: Slots) -> Floats:
        floors = slots.reshape(STRETCHES, POSITIONS, -1)
        players = digits.take(floors)
        fives = np.bitwise_or.reduce(players, axis=1)
        absent = ~np.bitwise_or.reduce(fives[too_long], axis=1)
        misfit = np.maximum(np.abs(sizes.take(floors[1:-1]) - positions) - 1, 0)
        total = (
            (players[1:] != players[:-1]).sum(axis=(0, 1), dtype=np.uint8)
            + COSTS["star_rest"] * np.bitwise_count(absent & stars).sum(axis=0)
            + COSTS["long_rest"] * np.bitwise_count(absent & regulars).sum(axis=0)
            + COSTS["rested_after_halftime"] * np.bitwise_count(fives[AFTER_HALFTIME] & ~fives[0])
            + COSTS["no_scorer"] * (fives & scorers == 0).sum(axis=0)
            + COSTS["crowding"] * ((usage.take(floors[1:-1]).sum(axis=1) - FACES) ** 2).sum(axis=0)
            + COSTS["size"] * (misfit**2).sum(axis=(0, 1))
        )
        return np.where((np.bitwise_count(fives) == POSITIONS).all(axis=0), total.round(3), np.inf)

    return cost


@cache
def _exchanges() -> Slots:
    """Ways to rearrange the middle stretches, each as the slots that the players come from."""
    middle = np.arange(SLOTS).reshape(STRETCHES, POSITIONS)[1:-1]

    def moves() -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        # Two stretches change places, or two runs of one or two stretches at nearby positions.
        for parts in (middle, middle.reshape(-1, 1), sliding_window_view(middle, 2, axis=0).reshape(-1, 2)):
            for one, other in combinations(parts.tolist(), 2):
                if abs(one[0] % POSITIONS - other[0] % POSITIONS) <= 2 and not set(one) & set(other):
                    yield one + other, other + one
        # Some of one position's players each come on a stretch sooner, or later.
        for column in middle.T.tolist():
            for first, last in combinations(range(MIDDLE), 2):
                run = column[first : last + 1]
                yield from ((run, run[shift:] + run[:shift]) for shift in (1, -1))

    def order(places: Sequence[int], sources: Sequence[int]) -> tuple[int, ...]:
        moved = dict(zip(places, sources, strict=True))
        return tuple(moved.get(slot, slot) for slot in range(SLOTS))

    return np.array(sorted({order(*move) for move in moves()})).T.copy()
