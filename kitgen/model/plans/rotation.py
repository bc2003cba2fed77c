"""Game plans: who is on the floor in each stretch, and whose card each die face reads."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise, product

from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.team import GamePlan, Stretch
from kitgen.model.plans.shares import TUNING, Role, allot, by_size, starters

MIDDLE = range(1, STRETCHES - 1)  # the starters play the first and last stretches
AFTER_HALFTIME = STRETCHES // 2
SUBSTITUTES = 3
Grid = list[list[int]]  # [stretch][position]


def game_plan(roles: Sequence[Role]) -> GamePlan:
    """A plan with no home cards or end-game orders yet."""
    first_five = starters(roles)
    allotted = {role: share for role, share in allot(roles, first_five).items() if share[0]}
    rotation = list(allotted)
    lineups = _lineups(rotation, [rotation.index(role) for role in first_five], allotted)
    faces = _faces(lineups, [allotted[role][1] for role in rotation])
    usage = [touches / played for played, touches in allotted.values()]
    stretches = tuple(
        Stretch(tuple(rotation[at].name for at in lineup), die_faces(counts, [usage[at] for at in lineup]))
        for lineup, counts in zip(lineups, faces, strict=True)
    )
    bench = sorted((role for role in roles if role not in first_five), key=lambda role: -role.minutes)
    return GamePlan(
        stretches, tuple(_substitutes(bench[:7], position) for position in range(1, POSITIONS + 1))
    )


def _lineups(rotation: list[Role], first_five: list[int], allotted: Mapping[Role, tuple[int, int]]) -> Grid:
    # Lay the players end to end by size and cut the row into five positions. Nobody has more than
    # one position's length, so whoever is cut in two is never needed in both places at once.
    row = [
        at
        for at in map(rotation.index, by_size(rotation))
        for _ in range(allotted[rotation[at]][0] - 2 * (at in first_five))
    ]
    lineups = [first_five, *(row[at :: len(MIDDLE)] for at in range(len(MIDDLE))), first_five]
    usage = [touches / played for played, touches in allotted.values()]

    def awkwardness(lineup: list[int], stretch: int) -> float:
        rested = sum(at not in first_five for at in lineup) if stretch == AFTER_HALFTIME else 0
        return (sum(usage[at] for at in lineup) - FACES) ** 2 + 2.5 * rested

    def around(a: int, b: int, position: int) -> float:
        changes = sum(before[position] != after[position] for before, after in pairwise(lineups))
        return awkwardness(lineups[a], a) + awkwardness(lineups[b], b) + 0.3 * changes

    improved = True
    while improved:
        improved = False
        for position, (a, b) in product(range(POSITIONS), combinations(MIDDLE, 2)):
            one, other = lineups[a][position], lineups[b][position]
            if one in lineups[b] or other in lineups[a]:
                continue
            before = around(a, b, position)
            lineups[a][position], lineups[b][position] = other, one
            if around(a, b, position) < before - 1e-9:
                improved = True
            else:
                lineups[a][position], lineups[b][position] = one, other
    return lineups


def _faces(lineups: Grid, touches: Sequence[int]) -> Grid:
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


def die_faces(counts: Sequence[int], usage: Sequence[float]) -> tuple[int, ...]:
    """Each face stays with its own position where it can, so markers seldom move. The star gets the 6."""
    busiest_first = sorted(range(POSITIONS), key=lambda at: (-counts[at], -usage[at]))
    focus, *extra = (at for at in busiest_first for _ in range(counts[at] - 1))
    return (*((at if counts[at] else extra.pop()) + 1 for at in range(POSITIONS)), focus + 1)


def _substitutes(bench: Sequence[Role], position: int) -> tuple[str, ...]:
    ranked = sorted(enumerate(bench), key=lambda each: abs(each[1].size - position) + 0.25 * each[0])
    return tuple(role.name for _, role in ranked[:SUBSTITUTES])
