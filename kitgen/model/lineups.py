"""Where a plan puts its players' time and touches: the lineups, and whose card each die face reads.

In the search for lineups players are numbered, and the five starters come first, point guard to center.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice, permutations, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.model.arrays import Floats
from kitgen.store.bundled import data_table

TUNING = data_table("plans")
COSTS = TUNING["costs"]
SLOTS = STRETCHES * POSITIONS
STARTED = (0, STRETCHES // 2, STRETCHES - 1)  # the starters begin both halves and finish the game
MOST_USED = 3
MOST_STEPS = 100
Grid = list[list[int]]  # [stretch][position]
Slots = NDArray[np.intp]  # [slot, trial], with a slot for each stretch and position


@dataclass(frozen=True)
class Share:
    """A player's part in one game."""

    size: float
    stretches: int
    touches: int


def started(players: int) -> tuple[int, ...]:
    """The stretches that belong to the starters. They give up the second half's if so many must play."""
    return STARTED if players <= POSITIONS + POSITIONS * (STRETCHES - len(STARTED)) else STARTED[::2]


def lineups(shares: Sequence[Share]) -> Grid:
    """Who is on the floor in each stretch: short rests, few cards to move, and somebody to take the shots.

    The search takes the cheapest exchange that is not a step back, until a few in a row bring nothing better.
    """
    cost, middle = _cost(shares), tuple(at for at in range(STRETCHES) if at not in started(len(shares)))
    best = held = np.ravel(_by_size(shares, middle))
    seen = list(cost(held[:, None]))
    while len(seen) <= MOST_STEPS:
        trials = held[_exchanges(middle)]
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


def _by_size(shares: Sequence[Share], middle: Sequence[int]) -> Grid:
    """Lay the players end to end by size, and cut the row into five positions.

    Nobody has more than one position's length, so whoever is cut in two is never needed in both at once.
    """
    smallest_first = sorted(range(len(shares)), key=lambda at: shares[at].size)
    left = [
        share.stretches - (STRETCHES - len(middle) if at < POSITIONS else 0)
        for at, share in enumerate(shares)
    ]
    row = [at for at in smallest_first for _ in range(left[at])]
    fives = {stretch: row[at :: len(middle)] for at, stretch in enumerate(middle)}
    return [fives.get(stretch, [*range(POSITIONS)]) for stretch in range(STRETCHES)]


def _cost(shares: Sequence[Share]) -> Callable[[Slots], Floats]:
    """What some lineups cost, in cards moved. A set of players is a number, with a binary digit for each."""
    digits = (1 << np.arange(len(shares))).astype(np.min_scalar_type(1 << len(shares)))
    uses = np.array([(share.stretches, share.touches) for share in shares])
    regulars = digits @ (uses[:, 0] >= TUNING["regular_stretches"])
    # The most used, by time or by touches. Whoever ties with the last of them counts too.
    stars = regulars & digits @ (uses >= np.sort(uses, axis=0)[-MOST_USED]).any(axis=1)
    # Those who have the time for it rest one stretch at a time, and the best scorer needs a little less.
    short_rests = digits @ (uses[:, 0] + (uses[:, 1] == uses[:, 1].max()) >= TUNING["star_stretches"])
    scorers = digits[np.argsort(-uses[:, 1], kind="stable")[:2]].sum()
    usage, sizes = np.array([(share.touches / share.stretches, share.size) for share in shares], np.float32).T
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
            + COSTS["star_rest"] * np.bitwise_count(~(fives[1:] | fives[:-1]) & short_rests).sum(axis=0)
            + COSTS["long_rest"] * np.bitwise_count(absent & regulars).sum(axis=0)
            + COSTS["no_scorer"] * (fives & scorers == 0).sum(axis=0)
            + COSTS["crowding"] * ((usage.take(floors[1:-1]).sum(axis=1) - FACES) ** 2).sum(axis=0)
            + COSTS["size"] * (misfit**2).sum(axis=(0, 1))
        )
        return np.where((np.bitwise_count(fives) == POSITIONS).all(axis=0), total.round(3), np.inf)

    return cost


@cache
def _exchanges(stretches: tuple[int, ...]) -> Slots:
    """Ways to rearrange these stretches, each as the slots that the players come from."""
    middle = np.arange(SLOTS).reshape(STRETCHES, POSITIONS)[list(stretches)]

    def moves() -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        # Two stretches change places, or two runs of one or two stretches at nearby positions.
        for parts in (middle, middle.reshape(-1, 1), sliding_window_view(middle, 2, axis=0).reshape(-1, 2)):
            for one, other in combinations(parts.tolist(), 2):
                if abs(one[0] % POSITIONS - other[0] % POSITIONS) <= 2 and not set(one) & set(other):
                    yield one + other, other + one
        # Some of one position's players each come on a stretch sooner, or later.
        for column in middle.T.tolist():
            for first, last in combinations(range(len(stretches)), 2):
                run = column[first : last + 1]
                yield from ((run, run[shift:] + run[:shift]) for shift in (1, -1))

    def order(places: Sequence[int], sources: Sequence[int]) -> tuple[int, ...]:
        moved = dict(zip(places, sources, strict=True))
        return tuple(moved.get(slot, slot) for slot in range(SLOTS))

    return np.array(sorted({order(*move) for move in moves()})).T.copy()


def dice(lineups: Sequence[Sequence[str]], touches: Mapping[str, int]) -> list[tuple[int, ...]]:
    """For each stretch, the position that each face reads."""
    played = Counter(name for lineup in lineups for name in lineup)
    usage = [[touches[name] / played[name] for name in lineup] for lineup in lineups]
    rows: list[tuple[int, ...]] = [()]
    for counts, busy in zip(_steadied(lineups, _spread(lineups, touches), usage), usage, strict=True):
        rows.append(die_faces(counts, busy, rows[-1]))
    return rows[1:]


def _spread(lineups: Sequence[Sequence[str]], touches: Mapping[str, int]) -> Grid:
    """Spread each player's touches evenly over his stretches. Everyone has one before anyone has two."""
    rows = [Counter(dict.fromkeys(lineup, 0)) for lineup in lineups]

    def give(name: str, tried: set[int]) -> bool:
        """Give him a face. In a stretch that has six, a teammate makes room if he can have one elsewhere."""
        own = [
            at
            for at, row in enumerate(rows)
            if row.get(name, FACES) < TUNING["most_faces"] and at not in tried
        ]
        tried.update(own)
        for row in sorted((rows[at] for at in own), key=lambda row: (row[name], row.total())):
            if row.total() == FACES:
                row.subtract(
                    islice((other for other, has in row.most_common() if has and give(other, tried)), 1)
                )
            if row.total() < FACES:
                row[name] += 1
                return True
        return False

    busiest = [name for name, count in Counter(touches).most_common() if count]
    for name in busiest:
        give(name, set())
    for name in busiest:
        for _ in range(touches[name] - 1):
            give(name, set())
    for row in rows:
        while row.total() < FACES:  # these five have fewer touches than they must take
            row[min(row, key=row.__getitem__)] += 1
    return [list(row.values()) for row in rows]


def _steadied(lineups: Sequence[Sequence[str]], faces: Grid, usage: Sequence[Sequence[float]]) -> Grid:
    """Two players swap a face in one stretch and swap it back in another, for as long as that saves moves."""
    swaps = [
        [
            (early, lineups[early].index(giver), lineups[early].index(taker)),
            (late, lineups[late].index(taker), lineups[late].index(giver)),
        ]
        for early, late in combinations(range(STRETCHES), 2)
        for giver, taker in permutations(sorted(set(lineups[early]) & set(lineups[late])), 2)
    ]
    steps = np.zeros((len(swaps) + 1, STRETCHES, POSITIONS), int)  # the first changes nothing
    for stretch, giver, taker in np.array(swaps).transpose(1, 2, 0):
        steps[range(1, len(steps)), stretch, giver] = -1
        steps[range(1, len(steps)), stretch, taker] = 1
    held = np.array(faces)
    while True:
        tried = held + steps
        costs = np.abs(np.diff(tried, axis=1)).sum(axis=(1, 2)) / 2
        costs += COSTS["uneven_touches"] * ((tried - usage) ** 2).sum(axis=(1, 2))
        costs[((tried < 0) | (tried > TUNING["most_faces"])).any(axis=(1, 2))] = np.inf
        if costs.min() > costs[0] - 1e-9:
            return list(held.tolist())
        held = tried[costs.argmin()]


def die_faces(counts: Sequence[int], usage: Sequence[float], before: Sequence[int] = ()) -> tuple[int, ...]:
    """Each face goes with its own position, or else stays as `before`. The 6 is someone's second."""
    left, die = list(counts), [0] * FACES
    star = max(range(POSITIONS), key=lambda at: (counts[at], usage[at])) + 1
    focus = before[-1] if before and counts[before[-1] - 1] > 1 else star
    own = list(enumerate((*range(1, POSITIONS + 1), focus)))
    anywhere = product(range(FACES), range(1, POSITIONS + 1))
    for face, position in (own[-1], *own, *enumerate(before), *anywhere):
        if not die[face] and left[position - 1]:
            die[face] = position
            left[position - 1] -= 1
    return tuple(die)
