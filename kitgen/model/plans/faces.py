"""Whose card each die face reads in each stretch: everyone gets his touches, and few markers move."""

from collections.abc import Sequence
from itertools import combinations, permutations, product

import numpy as np

from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.model.plans.lineups import COSTS, Grid
from kitgen.model.plans.shares import TUNING, Share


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
