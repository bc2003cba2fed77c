"""How a player is used in a game that he plays, and how such uses are fitted into one game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from kitgen.game.kit import Kit
from kitgen.game.odds import exact_output
from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.team import GamePlan, Player, Team
from kitgen.model.fitting.team_fit import finished
from kitgen.model.plans.shares import SLOTS, TINY, TOUCHES, TUNING, Role, Share, apportion, by_size, starters
from kitgen.model.players import positions
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of

BY_THE_GAME = TUNING["by_the_game"]


def usual_roles(kit: Kit, players: Sequence[Player], among: Sequence[Player]) -> list[Role]:
    """Roles for one game: minutes are counted in stretches, and turns in the touches of the team `among`."""
    seasons = [(rating_of(kit, each).season, _points_a_turn(kit, each)) for each in among]
    turns = sum(ratio(season.points, points, season.plays) for season, points in seasons)
    minutes = sum(season.minutes for season, _ in seasons)
    most_games = max(rating_of(kit, each).games or 1 for each in among)
    roles = []
    for player in players:
        rating, era, points = rating_of(kit, player), kit.era_of(player), _points_a_turn(kit, player)
        games, line = rating.games or most_games, rating.topped_up
        # A game or two of long minutes is no place in the rotation.
        proven = min(games / (BY_THE_GAME["proving_share"] * most_games), 1)
        time = min(max(proven * rating.season.minutes / games / era.rules.minutes, TINY), 1) * STRETCHES
        usage = ratio(ratio(line.points, points, line.plays) * minutes, line.minutes * turns, 1)
        starts = time / STRETCHES if player.source.starts is None else player.source.starts / games
        size = positions.size(player.position, rating.season, era.baseline)
        role = Role(player.name, size, time, proven * starts, time * usage * FACES / POSITIONS, points)
        roles.append(
            replace(with_time(role, max(time, 1)), promised=True) if kit.rules.everyone_plays else role
        )
    return roles


def _points_a_turn(kit: Kit, player: Player) -> float:
    return exact_output(player.card, player.free_throw, kit.bonus).points


def with_time(role: Role, stretches: float) -> Role:
    """He is as busy as ever while he is on the floor."""
    return replace(role, minutes=stretches, turns=role.turns * ratio(stretches, role.minutes))


def filling(roles: Sequence[Role], slots: float = SLOTS) -> list[Role]:
    """If they want too much time, the last give way. If too little, those with most to spare play more."""
    if sum(role.minutes for role in roles) >= slots:
        given = []
        for role in roles:
            given.append(with_time(role, min(role.minutes, slots)))
            slots -= given[-1].minutes
        return given

    def stretched(time: float, odds: float) -> float:
        return STRETCHES * odds * time / (STRETCHES - time + odds * time)

    odds = 1.0
    while odds < 1 / TINY**2 and sum(stretched(role.minutes, odds) for role in roles) < slots:
        odds *= 1.02
    return [with_time(role, stretched(role.minutes, odds)) for role in roles]


def shares_of(
    roles: Sequence[Role], set_times: Collection[str] = (), set_touches: Mapping[str, int] | None = None
) -> list[Share]:
    """Whole stretches and touches, starters first. Those in `set_times` get just what their roles say."""
    pinned = {} if roles[0].promised else set_touches or {}
    playing = sorted(roles, key=lambda role: -role.minutes)
    playing = playing[: max(sum(role.minutes >= 0.5 for role in roles), POSITIONS)]
    five = starters(playing)
    # Only a starter can play more than the middle stretches, and he must play the first and the last.
    set_roles = [role for role in playing if role.name in set_times]
    must = [role for role in set_roles if role.minutes > STRETCHES - 2]
    order = [*must, *five, *playing, *roles]
    five = [role for role in dict.fromkeys(order) if role.name not in set_times or role.minutes >= 2]
    five = by_size(five[:POSITIONS])
    everyone = five + [role for role in roles if role not in five]
    limits = [
        (round(role.minutes),) * 2
        if role.name in set_times
        else (2, STRETCHES)
        if role in five
        else (int(role.promised and at < SLOTS - POSITIONS), STRETCHES - 2)
        for at, role in enumerate(everyone)
    ]
    least, most = zip(*limits, strict=True)
    stretches = apportion([role.minutes for role in everyone], SLOTS, least, most)
    used = [(role, played) for role, played in zip(everyone, stretches, strict=True) if played]
    room = {role.name: played * TUNING["most_faces"] for role, played in used}
    touches = {name: min(count, room[name], TOUCHES // 2) for name, count in pinned.items() if name in room}
    others = [role for role, _ in used if role.name not in touches]
    counts = apportion(
        [role.turns + TINY for role in others],
        TOUCHES - sum(touches.values()),
        [int(role.promised) for role in others],
        [room[role.name] for role in others],
    )
    touches |= {role.name: count for role, count in zip(others, counts, strict=True)}
    return [Share(role, played, touches[role.name]) for role, played in used]


def with_plan(team: Team, roles: Sequence[Role], plan: GamePlan) -> Team:
    """With the plan's limits on its cards, and its shooter. The home cards and other orders stay."""
    rows = zip(plan.stretches, team.plan.stretches, strict=True)
    plan = replace(plan, stretches=tuple(replace(new, home_cards=old.home_cards) for new, old in rows))
    sizes = {role.name: role.size for role in roles}
    made = finished(team.name, team.pace, team.players, [sizes[each.name] for each in team.players], plan)
    orders = replace(team.plan.end_game, shooter=made.plan.end_game.shooter)
    return replace(team, players=made.players, plan=replace(made.plan, end_game=orders))
