"""The planner: a roster and its wishes in, a game plan out.

Each player's `Role` says how much time and how many touches he wants. A game has too few or too many of both,
so `season_wishes` or `game_wishes` settles who starts and who gives way. `game_plan` rounds those wishes to
whole stretches and touches, and has `lineups` place them.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from kitgen.game.rules import FACES, POSITIONS, SPARE_TOUCHES, STRETCHES
from kitgen.game.team import EndGame, GamePlan, Player, Stretch, Team
from kitgen.model.lineups import SLOTS, STARTED, TUNING, Share, dice, lineups, started
from kitgen.model.profile import ratio
from kitgen.store.bundled import data_table

TOUCHES = STRETCHES * FACES
MOST_PLAYERS = SLOTS - POSITIONS  # the starters, who open and close, and a reserve in each other place
TINY = 1e-6
DRIFT_COST = 0.15  # of each touch moved between the core and the bench, beside the core's error in touches
SUBSTITUTES = 3
BENCH = 7  # the reserves from whom they are chosen
MARKED_FIRST = (0, 4, 2, 6, 1, 5, 3, 7)  # the order in which stretches get a home card or a teamwork card


@dataclass(frozen=True)
class Role:
    """What a player wants of a plan: a season's totals, or one game's in stretches and touches."""

    name: str
    size: float  # from 1, a point guard's, to 5, a center's
    minutes: float
    starts: float | None
    turns: float  # as many as his card needs to score his points
    points_a_turn: float
    promised: bool = False  # he plays and gets the ball, however little he did in the season
    core: bool = False  # he plays, and his share of the points is rounded before the bench's
    set_stretches: int | None = None
    set_touches: int | None = None

    def with_time(self, stretches: float) -> "Role":
        """The same role for this long. He is as busy as ever while he is on the floor."""
        return replace(self, minutes=stretches, turns=self.turns * ratio(stretches, self.minutes))


class NoPlanFits(Exception):
    """The stretches that were set leave the floor with too few players, or too many."""


def game_plan(roster: Sequence[Role], wishes: Sequence[Role]) -> GamePlan:
    """Plan a game in which the `wishes` are met as nearly as can be. They begin with the starters'.

    The substitutes come from the whole `roster`.
    """
    stretches = _stretches(wishes)
    counts = zip(wishes, stretches, _touches(wishes, stretches), strict=True)
    shares = {role.name: Share(role.size, played, touches) for role, played, touches in counts if played}
    names = list(shares)
    fives = [tuple(names[at] for at in lineup) for lineup in lineups(list(shares.values()))]
    rows = tuple(map(Stretch, fives, dice(fives, {name: share.touches for name, share in shares.items()})))
    orders = {name: (low, high) for name, (low, high) in data_table("model")["end_game"].items()}
    return GamePlan(rows, substitutes(roster, rows[0].lineup), EndGame(None, **orders))


def with_touches(plan: GamePlan, wishes: Sequence[Role]) -> GamePlan:
    """The same lineups, with the die faces shared out again by these wishes."""
    time, fives = plan.time_on_floor(), [row.lineup for row in plan.stretches]
    counts = zip(wishes, _touches(wishes, [time[role.name] for role in wishes]), strict=True)
    touches = Counter({role.name: count for role, count in counts})
    if touches == plan.touches():
        return plan
    rows = zip(plan.stretches, dice(fives, touches), strict=True)
    return replace(plan, stretches=tuple(replace(row, die=die) for row, die in rows))


def season_wishes(roster: Sequence[Role]) -> list[Role]:
    """The most-used keep their real shares of a season. A few more cover for those who are left out."""
    by_minutes = sorted(roster, key=lambda role: -role.minutes)
    by_turns = sorted(roster, key=lambda role: -role.turns)
    busiest = [role for ranked in (by_minutes, by_turns) for role in ranked[: TUNING["core"]] if role.minutes]
    promised = [role for role in by_minutes if role.promised]
    core = list(dict.fromkeys([*_starters(roster), *busiest, *promised]))[:MOST_PLAYERS]
    others = [role for role in by_minutes if role not in core]
    bench = others[: max(TUNING["rotation"] - len(core), 1)]

    def boosted(role: Role, figure: str) -> float:
        boost = ratio(*(sum(getattr(each, figure) for each in group) for group in (others, bench)))
        return float(getattr(role, figure) * min(boost, TUNING["most_bench_boost"]))

    return [replace(role, core=True) for role in core] + [
        replace(role, minutes=boosted(role, "minutes"), turns=boosted(role, "turns"), promised=False)
        for role in bench
    ]


def game_wishes(ranked: Sequence[Role]) -> list[Role]:
    """Fit roles for one game into it. Stretches that were set come first, and the last in rank give way."""
    fixed = [role.with_time(role.set_stretches) for role in ranked if role.set_stretches is not None]
    free = max(SLOTS - sum(role.minutes for role in fixed), 0)
    roles = fixed + _filling([role for role in ranked if role.set_stretches is None], free)
    playing = sorted(roles, key=lambda role: -role.minutes)
    playing = playing[: max(sum(role.minutes >= 0.5 for role in roles), POSITIONS)]
    # Only a starter can play more than the middle stretches, and he must play all the others.
    must_start = [role for role in fixed if role.minutes > STRETCHES - len(STARTED)]
    order = dict.fromkeys([*must_start, *_starters(playing), *playing, *roles])
    five = [role for role in order if role not in fixed or role.minutes >= len(STARTED)][:POSITIONS]
    if len(five) < POSITIONS or len(must_start) > POSITIONS:
        raise NoPlanFits
    return _by_size(five) + [role for role in roles if role not in five]


def _filling(roles: Sequence[Role], slots: float) -> list[Role]:
    """If they want too much time, the last give way. If too little, those with most to spare play more."""
    if sum(role.minutes for role in roles) >= slots:
        given = []
        for role in roles:
            given.append(role.with_time(min(role.minutes, slots)))
            slots -= given[-1].minutes
        return given

    def stretched(time: float, odds: float) -> float:
        return STRETCHES * odds * time / (STRETCHES - time + odds * time)

    odds = 1.0
    while odds < 1 / TINY**2 and sum(stretched(role.minutes, odds) for role in roles) < slots:
        odds *= 1.02
    return [role.with_time(stretched(role.minutes, odds)) for role in roles]


def _starters(roles: Sequence[Role]) -> list[Role]:
    """The five who started most, allowing for a lineup that makes sense. Point guard first."""
    most_minutes = max(role.minutes for role in roles)
    most_starts = max(role.starts or 0 for role in roles)

    def seniority(role: Role) -> float:
        return 2 * ratio(role.starts or 0, most_starts) + ratio(role.minutes, most_minutes)

    def merit(five: list[Role]) -> float:
        misfits = (abs(role.size - position) for position, role in enumerate(_by_size(five), 1))
        return sum(map(seniority, five)) - sum(2 * max(misfit - 1.5, 0) + 0.05 * misfit for misfit in misfits)

    ranked = sorted(roles, key=seniority, reverse=True)
    five, bench = ranked[:POSITIONS], ranked[POSITIONS : TUNING["core"]]
    swaps = [[*five[:out], *five[out + 1 :], other] for out in range(POSITIONS) for other in bench]
    return _by_size(max([five, *swaps], key=merit))


def _by_size(roles: Sequence[Role]) -> list[Role]:
    return sorted(roles, key=lambda role: role.size)


def _stretches(wishes: Sequence[Role]) -> list[int]:
    starters_own = len(started(sum(role.core or role.promised for role in wishes)))

    def limits(place: int, role: Role) -> tuple[int, int]:
        if role.set_stretches is not None:
            return role.set_stretches, role.set_stretches
        if place < POSITIONS:
            return starters_own, STRETCHES
        return int((role.core or role.promised) and place < MOST_PLAYERS), STRETCHES - starters_own

    least, most = zip(*(limits(place, role) for place, role in enumerate(wishes)), strict=True)
    if not sum(least) <= SLOTS <= sum(most):
        raise NoPlanFits
    return apportion([role.minutes + TINY for role in wishes], SLOTS, least, most)


def _touches(wishes: Sequence[Role], stretches: Sequence[int]) -> list[int]:
    """Touches that were set come first. The rest lean toward the core or the bench, if that rounds better."""
    room = {role.name: played * TUNING["most_faces"] for role, played in zip(wishes, stretches, strict=True)}
    fixed = {
        role.name: min(role.set_touches, room[role.name], TOUCHES // 2)
        for role in wishes
        if role.set_touches is not None
    }
    roles = [role for role in wishes if role.name not in fixed and room[role.name]]
    left = TOUCHES - sum(fixed.values())
    core_turns, bench_turns = (
        sum(role.turns + TINY for role in roles if role.core == core) for core in (True, False)
    )
    core_share = left * ratio(core_turns, core_turns + bench_turns)

    def trial(lean: int) -> dict[str, int]:
        for_core = min(core_share + lean, left)
        rates = {True: ratio(for_core, core_turns), False: ratio(left - for_core, bench_turns)}
        wanted = [rates[role.core] * (role.turns + TINY) for role in roles]
        least, most = [int(role.promised) for role in roles], [room[role.name] for role in roles]
        return dict(zip((role.name for role in roles), apportion(wanted, left, least, most), strict=True))

    def error(touches: dict[str, int]) -> float:
        played = {role: touches[role.name] for role in roles if role.core}
        points = [(own * role.points_a_turn, role.turns * role.points_a_turn) for role, own in played.items()]
        scale = ratio(sum(own for own, _ in points), sum(real for _, real in points))
        drift = abs(sum(played.values()) - core_share)
        return sum(abs(own - real * scale) for own, real in points) + DRIFT_COST * drift

    given = fixed | min(map(trial, (0, -1, 1, -2, 2) if core_turns else (0,)), key=error)
    return [given.get(role.name, 0) for role in wishes]


def apportion(weights: Sequence[float], total: int, least: Sequence[int], most: Sequence[int]) -> list[int]:
    """Whole numbers within their limits that sum to `total`, as near as can be to the weights' shares.

    >>> apportion([5, 3, 2], 7, [0, 0, 2], [7, 7, 7])
    [3, 2, 2]
    """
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


def substitutes(roster: Sequence[Role], starting: Collection[str]) -> tuple[tuple[str, ...], ...]:
    """For each position, the reserves who suit it best and play most."""
    bench = sorted((role for role in roster if role.name not in starting), key=lambda role: -role.minutes)

    def behind(position: int) -> tuple[str, ...]:
        ranked = sorted(enumerate(bench[:BENCH]), key=lambda at: abs(at[1].size - position) + 0.25 * at[0])
        return tuple(role.name for _, role in ranked[:SUBSTITUTES])

    return tuple(map(behind, range(1, POSITIONS + 1)))


def with_marked_cards(plan: GamePlan, kind: str, count: int) -> GamePlan:
    """Spread `count` "home_cards" or "teamwork" cards over the stretches. Poor teamwork is negative."""
    each, more = divmod(abs(count), STRETCHES)
    rows = []
    for at, row in enumerate(plan.stretches):
        cards = each + (at in MARKED_FIRST[:more])
        rows.append(replace(row, **{kind: cards if count > 0 else -cards}))  # type: ignore[arg-type]
    return replace(plan, stretches=tuple(rows))


def with_plan(team: Team, plan: GamePlan) -> Team:
    """The team with this plan's lineups and dice. Its marked cards and its end-game orders stay."""
    rows = zip(team.plan.stretches, plan.stretches, strict=True)
    stretches = tuple(replace(old, lineup=new.lineup, die=new.die) for old, new in rows)
    return with_limits(replace(team, plan=replace(plan, stretches=stretches, end_game=team.plan.end_game)))


def with_limits(team: Team) -> Team:
    """The team with its plan's limits on its players, and its shooter. Nothing on a card changes."""
    touches, played = team.plan.touches(), _positions_played(team)
    players = tuple(
        replace(
            player,
            covers=tuple(sorted(set(played[player.name]) - set(player.positions))),
            stretches=max(len(played[player.name]), 1),
            touches=touches[player.name] + SPARE_TOUCHES,
        )
        for player in team.players
    )
    return with_shooter(replace(team, players=players))


def with_positions(team: Team, roster: Sequence[Role]) -> Team:
    """Print on each card where the plan plays him, most first, and the two positions nearest his size."""
    played, sizes = _positions_played(team), {role.name: role.size for role in roster}

    def positions(planned: list[int], size: float) -> tuple[int, ...]:
        nearest = sorted(range(1, POSITIONS + 1), key=lambda position: abs(position - size))[:2]
        by_use = sorted(set(planned), key=lambda position: (-planned.count(position), abs(position - size)))
        first, *others = dict.fromkeys(by_use + nearest)
        return (first, *sorted(others))

    players = (
        replace(each, positions=positions(played[each.name], sizes[each.name])) for each in team.players
    )
    return with_limits(replace(team, players=tuple(players)))


def _positions_played(team: Team) -> dict[str, list[int]]:
    played: dict[str, list[int]] = {player.name: [] for player in team.players}
    for row in team.plan.stretches:
        for position, name in enumerate(row.lineup, 1):
            played[name].append(position)
    return played


def with_shooter(team: Team) -> Team:
    """Give the last three to someone who is used to the ball, takes threes and makes them, if anyone does."""

    def trust(player: Player) -> float:
        good = player.card.three + len(player.card.called_threes)
        return math.sqrt(player.card.three) * (max(player.touches, 1) * good) ** 2

    closing = team.lineups()[-1]
    best = max(closing, key=trust)
    orders = replace(team.plan.end_game, shooter=closing.index(best) + 1 if trust(best) else None)
    return replace(team, plan=replace(team.plan, end_game=orders))
