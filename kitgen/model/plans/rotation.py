"""Game plans: who is on the floor in each stretch, and whose card each die face reads."""

from collections.abc import Collection, Sequence

from kitgen.game.rules import POSITIONS
from kitgen.game.team import GamePlan, Stretch
from kitgen.model.plans.faces import dice
from kitgen.model.plans.faces import die_faces as die_faces
from kitgen.model.plans.lineups import lineups
from kitgen.model.plans.shares import Role, Share, allot, starters

SUBSTITUTES = 3
BENCH = 7  # the reserves from whom they are chosen


def game_plan(roles: Sequence[Role], earlier: GamePlan | None = None) -> GamePlan:
    """For the season's average game. It has no home cards or end-game orders yet.

    An `earlier` plan for the same minutes shortens the search for lineups.
    """
    five = starters(roles)
    allotted = allot(roles, five)
    used = [*five, *(role for role, (played, _) in allotted.items() if played and role not in five)]
    return plan_of([Share(role, *allotted[role]) for role in used], roles, earlier)


def plan_of(shares: Sequence[Share], roles: Sequence[Role], earlier: GamePlan | None = None) -> GamePlan:
    """`shares` begin with the starters', point guard first. `roles` are the whole roster's."""
    names = [share.role.name for share in shares]
    start = [list(map(names.index, row.lineup)) for row in earlier.stretches] if earlier else None
    floors = lineups(shares, start)
    stretches = tuple(
        Stretch(tuple(names[at] for at in lineup), die)
        for lineup, die in zip(floors, dice(floors, shares), strict=True)
    )
    return GamePlan(stretches, substitutes(roles, stretches[0].lineup))


def substitutes(roles: Sequence[Role], starting: Collection[str]) -> tuple[tuple[str, ...], ...]:
    """For each position, the reserves who suit it best and play most."""
    bench = sorted((role for role in roles if role.name not in starting), key=lambda role: -role.minutes)

    def behind(position: int) -> tuple[str, ...]:
        ranked = sorted(enumerate(bench[:BENCH]), key=lambda at: abs(at[1].size - position) + 0.25 * at[0])
        return tuple(role.name for _, role in ranked[:SUBSTITUTES])

    return tuple(map(behind, range(1, POSITIONS + 1)))
