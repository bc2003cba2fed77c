"""Fit a team's plan to a change in its roster.

Everything is worked out from the team's `original` and from who is there now, never from the changes on the
way. So a change and its opposite leave the team exactly as it was.
"""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.rules import POSITIONS, STRETCHES
from kitgen.game.team import Player, Team
from kitgen.game.text.words import listed
from kitgen.model.cards.regrade import misses_on
from kitgen.model.plans.rotation import plan_of, substitutes
from kitgen.model.plans.shares import SLOTS, Role
from kitgen.model.rosters.rebounds import with_rebounds_refitted
from kitgen.model.rosters.usual import filling, shares_of, usual_roles, with_plan, with_time

IN_RESERVE = 1e-3  # of his usual time, for someone outside the plan: enough to rank him


def record_of(player: Player, among: Sequence[Player]) -> Player | None:
    """The same player. A namesake, such as he himself with another team, has another line."""
    wanted = (player.name, player.source, player.era)
    return next((each for each in among if (each.name, each.source, each.era) == wanted), None)


def as_he_came(team: Team, player: Player) -> Player:
    """Without what roster changes have done to his card. Other edits stay."""
    was = team.original and record_of(player, team.original.everyone)
    if not was:
        return player
    edited = (was.card.counts[:5], misses_on(was.card)) != (player.card.counts[:5], misses_on(player.card))
    card = player.card if edited or player.house or player.by_hand != was.by_hand else was.card
    return replace(player, card=card, positions=was.positions, stretches=was.stretches, touches=was.touches)


def adjusted(kit: Kit, team: Team, players: Sequence[Player], sitting: Sequence[Player]) -> Team:
    """The team with this roster."""
    if len(players) < POSITIONS:
        raise InputError(
            f"That would leave {team.title} with {len(players)} players, and a game needs {POSITIONS}. "
            "Add a player, or bring one back, first."
        )
    original = team.original or team
    places = {player.name: at for at, player in enumerate(original.players)}
    players, sitting = (
        sorted(
            (as_he_came(team, each) for each in group),
            key=lambda each: (places.get(each.name, len(places)), each.name),
        )
        for group in (players, sitting)
    )
    team = replace(team, players=tuple(players), sitting=tuple(sitting), plan=original.plan, original=None)
    arrivals = [each for each in (*players, *sitting) if not record_of(each, original.players)]
    stayed = {each.name for each in players if each not in arrivals}
    if len(stayed) == len(players) == len(original.players) and all(each.minutes is None for each in players):
        return team
    # The original keeps the arrivals' cards, as they came, among those who take no part in it.
    team = replace(team, original=replace(original, sitting=tuple(arrivals)))
    roles = _roles(kit, team, original, stayed)
    team = _keeping_positions(_replanned(team, roles), players)
    return with_rebounds_refitted(kit, team, original, stayed)


def _keeping_positions(team: Team, printed: Sequence[Player]) -> Team:
    """A card that allows every position at which the new plan uses it need not be printed again."""
    places = {(name, at) for row in team.plan.stretches for at, name in enumerate(row.lineup, 1)}
    players = (
        replace(new, positions=old.positions)
        if all(at in old.positions for name, at in places if name == new.name)
        else new
        for new, old in zip(team.players, printed, strict=True)
    )
    return replace(team, players=tuple(players))


def _roles(kit: Kit, team: Team, original: Team, stayed: set[str]) -> list[Role]:
    """Those who stay keep their part in the plan, and arrivals want their usual part."""
    time, touches = original.plan.time_on_floor(), original.plan.touches()
    usual = usual_roles(kit, team.players, original.players)
    arrivals = [role for role in usual if role.name not in stayed]
    reserves = [role for role in usual if role.name in stayed and role.name not in time]
    # For each empty place the next man comes up. He takes half of the free time, and the others the rest.
    empty = len(time.keys() - stayed) - len(arrivals)
    next_up = sorted(reserves, key=lambda role: -role.minutes)[: max(empty, 0)]
    free = SLOTS - sum(time[name] for name in stayed) - sum(role.minutes for role in arrivals)

    def wanted(role: Role) -> Role:
        if role in arrivals:
            return role
        if role in next_up and free > 0:
            return with_time(role, min(role.minutes, free / 2 / len(next_up)))
        if role in reserves:
            return replace(with_time(role, IN_RESERVE * role.minutes), starts=0)
        starts = role.name in original.plan.stretches[0].lineup
        minutes = time[role.name] + IN_RESERVE * role.minutes / STRETCHES
        return replace(role, minutes=minutes, turns=touches[role.name], starts=float(starts))

    return [
        wanted(role)
        if player.minutes is None
        else with_time(wanted(role), round(STRETCHES * player.minutes / kit.rules.minutes))
        for player, role in zip(team.players, usual, strict=True)
    ]


def _replanned(team: Team, roles: Sequence[Role]) -> Team:
    plan, time = team.plan, team.plan.time_on_floor()
    kept = [role for role in roles if record_of(team.player(role.name), (team.original or team).players)]
    wanted = {role.name: round(role.minutes) for role in roles if round(role.minutes)}
    if wanted == time and wanted.keys() <= {role.name for role in kept}:  # only reserves came or went
        return with_plan(team, roles, replace(plan, substitutes=substitutes(roles, plan.stretches[0].lineup)))
    fixed = [role for role in roles if team.player(role.name).minutes is not None]
    others = sorted((role for role in roles if role not in fixed), key=lambda role: -role.minutes)
    given = fixed + filling(others, max(SLOTS - sum(role.minutes for role in fixed), 0))
    shares = shares_of(given, [role.name for role in fixed])
    if sum(share.stretches for share in shares) != SLOTS or min(s.stretches for s in shares[:POSITIONS]) < 2:
        raise InputError(
            f"With the minutes that are set for {listed([role.name for role in fixed])}, {team.title} cannot "
            "have five players on the floor all game. Change those minutes, or put them back to usual."
        )
    return with_plan(team, roles, plan_of(shares, roles))
