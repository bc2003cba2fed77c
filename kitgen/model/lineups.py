"""Where a plan puts its players' time and touches: the lineups, and whose card each die face reads.

Players are numbered, and the five starters come first, point guard to center.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.model.arrays import Floats
from kitgen.store.bundled import data_table

TUNING = data_table("plans")
COSTS = TUNING["costs"]
SLOTS = STRETCHES * POSITIONS
STARTED = [0, STRETCHES // 2, STRETCHES - 1]  # the starters begin both halves and finish the game
MIDDLE = [at for at in range(STRETCHES) if at not in STARTED]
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

    @property
    def usage(self) -> float:
        """Die faces a stretch."""
        return self.touches / self.stretches


def lineups(shares: Sequence[Share]) -> Grid:
    """Who is on the floor in each stretch: short rests, few cards to move, and somebody to take the shots.

    The search takes the cheapest exchange that is not a step back, until a few in a row bring nothing better.
    """
    cost = _cost(shares)
    best = held = np.ravel(_by_size(shares))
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
    smallest_first = sorted(range(len(shares)), key=lambda at: shares[at].size)
    row = [at for at in smallest_first for _ in range(shares[at].stretches - len(STARTED) * (at < POSITIONS))]
    middle = {stretch: row[at :: len(MIDDLE)] for at, stretch in enumerate(MIDDLE)}
    return [middle.get(stretch, [*range(POSITIONS)]) for stretch in range(STRETCHES)]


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
    usage, sizes = np.array([(share.usage, share.size) for share in shares], np.float32).T
    positions = np.arange(1, POSITIONS + 1, dtype=np.float32)[:, None]
    too_long = sliding_window_view(np.arange(STRETCHES), TUNING["longest_rest"] + 1)

    def cost(slots: Slots) -> Floats:
        floors = slots.reshape(STRETCHES, POSITIONS, -1)
        players = digits.take(floors)
        fives = np.bitwise_or.reduce(players, axis=1)
        absent = ~np.bitwise_or.reduce(fives[too_long], axis=1)
        misfit = np.maximum(np.abs(sizes.take(floors[MIDDLE]) - positions) - 1, 0)
        total = (
            (players[1:] != players[:-1]).sum(axis=(0, 1), dtype=np.uint8)
            + COSTS["star_rest"] * np.bitwise_count(absent & stars).sum(axis=0)
            + COSTS["star_rest"] * np.bitwise_count(~(fives[1:] | fives[:-1]) & short_rests).sum(axis=0)
            + COSTS["long_rest"] * np.bitwise_count(absent & regulars).sum(axis=0)
            + COSTS["no_scorer"] * (fives & scorers == 0).sum(axis=0)
            + COSTS["crowding"] * ((usage.take(floors[MIDDLE]).sum(axis=1) - FACES) ** 2).sum(axis=0)
            + COSTS["size"] * (misfit**2).sum(axis=(0, 1))
        )
        return np.where((np.bitwise_count(fives) == POSITIONS).all(axis=0), total.round(3), np.inf)

    return cost


@cache
def _exchanges() -> Slots:
    """Ways to rearrange the middle stretches, each as the slots that the players come from."""
    middle = np.arange(SLOTS).reshape(STRETCHES, POSITIONS)[MIDDLE]

    def moves() -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        # Two stretches change places, or two runs of one or two stretches at nearby positions.
        for parts in (middle, middle.reshape(-1, 1), sliding_window_view(middle, 2, axis=0).reshape(-1, 2)):
            for one, other in combinations(parts.tolist(), 2):
                if abs(one[0] % POSITIONS - other[0] % POSITIONS) <= 2 and not set(one) & set(other):
                    yield one + other, other + one
        # Some of one position's players each come on a stretch sooner, or later.
        for column in middle.T.tolist():
            for first, last in combinations(range(len(MIDDLE)), 2):
                run = column[first : last + 1]
                yield from ((run, run[shift:] + run[:shift]) for shift in (1, -1))

    def order(places: Sequence[int], sources: Sequence[int]) -> tuple[int, ...]:
        moved = dict(zip(places, sources, strict=True))
        return tuple(moved.get(slot, slot) for slot in range(SLOTS))

    return np.array(sorted({order(*move) for move in moves()})).T.copy()


def dice(lineups: Grid, shares: Sequence[Share]) -> list[tuple[int, ...]]:
    """For each stretch, the position that each face reads."""
    usage = [[shares[at].usage for at in lineup] for lineup in lineups]
    counts = _steadied(lineups, _spread(lineups, [share.touches for share in shares]), usage)
    rows: list[tuple[int, ...]] = [()]
    for own, busy in zip(counts, usage, strict=True):
        rows.append(die_faces(own, busy, rows[-1]))
    return rows[1:]


def _spread(lineups: Grid, touches: Sequence[int]) -> Grid:
    """Spread each player's touches evenly, then pass faces between stretches until each has six."""
    faces = [[0] * POSITIONS for _ in lineups]
    for player, count in enumerate(touches):
        places = [(at, lineup.index(player)) for at, lineup in enumerate(lineups) if player in lineup]
        for _ in range(count):
            at, position = min(places, key=lambda place: (faces[place[0]][place[1]], sum(faces[place[0]])))
            faces[at][position] += 1

    while crowded := [at for at, row in enumerate(faces) if sum(row) > FACES]:
        for (giver, taker), source, goal in _cheapest_passes(lineups, faces, crowded[0]):
            faces[source][lineups[source].index(giver)] -= 1
            faces[goal][lineups[goal].index(taker)] += 1
    return faces


def _cheapest_passes(lineups: Grid, faces: Grid, start: int) -> list[tuple[tuple[int, int], int, int]]:
    """A chain of ((giver, taker), from, to) that moves one face from `start` to a stretch that lacks one.

    A player passes to himself, which keeps his total. Only as a last resort does he pass to another.
    """
    routes: dict[int, tuple[float, list[tuple[tuple[int, int], int, int]]]] = {start: (0, [])}
    done: set[int] = set()
    while True:
        source = min((at for at in routes if at not in done), key=lambda at: routes[at][0])
        spent, route = routes[source]
        if sum(faces[source]) < FACES:
            return route
        done.add(source)
        givers = [(player, has) for player, has in zip(lineups[source], faces[source], strict=True) if has]
        for goal in set(range(STRETCHES)) - done:
            for (giver, has), (taker, holds) in product(givers, zip(lineups[goal], faces[goal], strict=True)):
                if holds < TUNING["most_faces"]:
                    cost = spent + max(holds + 1 - has, 0) + 0.01 + 100 * (giver != taker)
                    if goal not in routes or cost < routes[goal][0]:
                        routes[goal] = (cost, [*route, ((giver, taker), source, goal)])


def _steadied(lineups: Grid, faces: Grid, usage: Sequence[Sequence[float]]) -> Grid:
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
