"""How many stretches and touches each player gets, so that minutes and points come out right."""

from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.model.players.profile import ratio
from kitgen.store.bundled import data_table

TUNING = data_table("plans")
SLOTS = STRETCHES * POSITIONS
TOUCHES = STRETCHES * FACES
TINY = 1e-6
DRIFT_COST = 0.15  # of each touch moved between the core and the bench, beside the core's error in touches


@dataclass(frozen=True)
class Role:
    """What a plan needs to know about a player. Totals are for the season."""

    name: str
    size: float
    minutes: float
    starts: float | None
    turns: float  # as many as his card needs to score his points
    points_a_turn: float
    windfall: float = 0  # touches that he gains in play, or loses, through foul-outs and the end game
    promised: bool = False  # he plays and gets the ball, however little he did in the season


@dataclass(frozen=True)
class Share:
    """A player's part in one game."""

    role: Role
    stretches: int
    touches: int

    @property
    def usage(self) -> float:
        """Die faces a stretch."""
        return self.touches / self.stretches


def apportion(weights: Sequence[float], total: int, least: Sequence[int], most: Sequence[int]) -> list[int]:
    """Whole numbers within their limits that sum to `total`, as near as can be to the weights' shares."""
    whole = sum(weights)
    counts = list(least)
    # Each unit goes to whoever is furthest short of his share.
    shortfalls = [
        (count - total * ratio(weight, whole), at)
        for at, weight in enumerate(weights)
        for count in range(least[at], most[at])
    ]
    for _, at in sorted(shortfalls)[: max(total - sum(least), 0)]:
        counts[at] += 1
    return counts


def starters(roles: Sequence[Role]) -> list[Role]:
    """The five who started most, allowing for a lineup that makes sense. Point guard first."""
    most_minutes = max(role.minutes for role in roles)
    most_starts = max(role.starts or 0 for role in roles)

    def seniority(role: Role) -> float:
        return 2 * ratio(role.starts or 0, most_starts) + ratio(role.minutes, most_minutes)

    def worth(five: list[Role]) -> float:
        misfits = (abs(role.size - position) for position, role in enumerate(by_size(five), 1))
        return sum(map(seniority, five)) - sum(2 * max(misfit - 1.5, 0) + 0.05 * misfit for misfit in misfits)

    ranked = sorted(roles, key=seniority, reverse=True)
    five, bench = ranked[:POSITIONS], ranked[POSITIONS : TUNING["core"]]
    swaps = [[*five[:out], *five[out + 1 :], other] for out in range(POSITIONS) for other in bench]
    return by_size(max([five, *swaps], key=worth))


def by_size(roles: Sequence[Role]) -> list[Role]:
    return sorted(roles, key=lambda role: role.size)


def allot(roles: Sequence[Role], first_five: Sequence[Role]) -> dict[Role, tuple[int, int]]:
    """Stretches and touches for each player in the rotation.

    The core keep their real shares. The rest of the rotation cover for those who are left out.
    """
    by_minutes = sorted(roles, key=lambda role: -role.minutes)
    by_turns = sorted(roles, key=lambda role: -role.turns)
    busiest = [role for ranked in (by_minutes, by_turns) for role in ranked[: TUNING["core"]] if role.minutes]
    promised = [role for role in by_minutes if role.promised]
    core = list(dict.fromkeys([*first_five, *busiest, *promised]))[: SLOTS - POSITIONS]
    others = [role for role in by_minutes if role not in core]
    bench = others[: max(TUNING["rotation"] - len(core), 1)]
    rotation = core + bench

    def weights(figure: str) -> list[float]:
        boost = ratio(*(sum(getattr(role, figure) for role in group) for group in (others, bench)))
        boost = min(boost, TUNING["most_bench_boost"])
        return [getattr(role, figure) * (1 if role in core else boost) + TINY for role in rotation]

    least = [2 if role in first_five else int(role in core) for role in rotation]
    most = [STRETCHES if role in first_five else STRETCHES - 2 for role in rotation]
    stretches = apportion(weights("minutes"), SLOTS, least, most)
    turns = [weight * (played > 0) for weight, played in zip(weights("turns"), stretches, strict=True)]
    touches = _touches(rotation, len(core), turns, [played * TUNING["most_faces"] for played in stretches])
    return dict(zip(rotation, zip(stretches, touches, strict=True), strict=True))


def _touches(rotation: Sequence[Role], core: int, turns: Sequence[float], most: Sequence[int]) -> list[int]:
    """Lean a little toward the core or the bench, if that lets the core's shares round better."""

    windfalls = [role.windfall for role in rotation]
    least = [min(int(role.promised), limit) for role, limit in zip(rotation, most, strict=True)]

    def error(touches: list[int]) -> float:
        points = [
            (count + role.windfall) * role.points_a_turn
            for count, role in zip(touches, rotation, strict=True)
        ]
        real = [role.turns * role.points_a_turn for role in rotation[:core]]
        scale = ratio(sum(points[:core]), sum(real))
        drift = abs(
            sum(touches[:core]) + sum(windfalls[:core]) - TOUCHES * ratio(sum(turns[:core]), sum(turns))
        )
        return (
            sum(abs(own - each * scale) for own, each in zip(points, real, strict=False)) + DRIFT_COST * drift
        )

    def trial(lean: int) -> list[int]:
        for_core = min(TOUCHES * ratio(sum(turns[:core]), sum(turns)) + lean, TOUCHES)
        shares = [
            total * ratio(each, sum(group))
            for total, group in ((for_core, turns[:core]), (TOUCHES - for_core, turns[core:]))
            for each in group
        ]
        wanted = [max(share - windfall, 0) for share, windfall in zip(shares, windfalls, strict=True)]
        return apportion(wanted, TOUCHES, least, most)

    return min(map(trial, (0, -1, 1, -2, 2)), key=error)
