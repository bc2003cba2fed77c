"""Deal a pool of cards into even teams, and take out what is left by moving die faces."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.rules import POSITIONS
from kitgen.game.team import Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.forecast import CardValues, face_counts
from kitgen.model.lineups import TUNING, die_faces
from kitgen.model.planner import (
    Role,
    game_plan,
    season_wishes,
    with_limits,
    with_marked_cards,
    with_positions,
)
from kitgen.model.rotations import usual_roles
from kitgen.model.team_strength import average_team, margins, strengths, with_level
from kitgen.model.worth import with_strength, worth_a_minute, worth_in_plan

LEAST_TIME = 0.5  # of the pool's mean minutes a game: in a scrimmage everyone plays
SIZE_COST = 2.0  # points a game that a team gives for a whole position's difference in its mean size
STAR_COST = 0.04  # and for each touch a game by which its players' real total differs
ROUNDS = 4  # of moving faces, each from a new forecast
WORTHWHILE = 0.002  # squared points a game: a smaller gain is not worth disturbing a plan
MOST_MOVES = 40  # a team, a round


def deal(
    kit: Kit, pool: Sequence[Player], names: Sequence[str], seed: int = 0, progress: Progress = quietly
) -> Kit:
    """A kit of new teams. Cards keep their ranges and claims."""
    refuse_small_pool(len(pool), len(names))
    pool = [replace(player, left_for="", minutes=None) for player in pool]
    roles, usual = _roles(kit, pool), average_team(kit)
    home_cards = sum(row.home_cards for row in usual.plan.stretches)
    estimated = any(team.defense_estimated for team in kit.teams)

    def team(name: str, hand: Sequence[int]) -> Team:
        own, players = [roles[at] for at in hand], [pool[at] for at in hand]
        plan = with_marked_cards(game_plan(own, season_wishes(own)), "home_cards", home_cards)
        made = Team(name=name, pace=usual.pace, players=tuple(players), plan=plan, generated=True)
        return with_positions(replace(made, defense_estimated=estimated), own)

    teams = list(map(team, names, _hands(_traits(kit, pool, roles), len(names), seed)))
    kit = replace(kit, teams=tuple(teams), printed=(), results=(), outsiders=())
    # Everyone has new teammates, so teamwork cards set the teams as far apart as their players' worth does.
    worths = np.array([worth_in_plan(kit, each) for each in teams])
    wanted = worths - worths.mean() + strengths(kit, teams).mean()
    kit = replace(kit, teams=tuple(with_strength(kit, *pair) for pair in zip(teams, wanted, strict=True)))
    for done in range(ROUNDS):
        progress("Evening the teams", done, ROUNDS)
        kit = replace(kit, teams=_nearer_even(kit))
    return with_level(kit)


def refuse_small_pool(players: int, teams: int) -> None:
    if players < POSITIONS * teams:
        raise InputError(
            f"{teams} teams need {POSITIONS * teams} players, and the pool has {players}. "
            "Add players, or ask for fewer teams."
        )


def _roles(kit: Kit, pool: Sequence[Player]) -> list[Role]:
    """By the game rather than the season, since the players come from different seasons' worth of games."""
    roles = usual_roles(kit, pool)
    least = LEAST_TIME * fmean(role.minutes for role in roles)
    return [replace(role.with_time(max(role.minutes, least)), starts=None) for role in roles]


def _traits(kit: Kit, pool: Sequence[Player], roles: Sequence[Role]) -> Floats:
    """For each player, figures that add up over a team: see `_profile`."""
    whole_game = POSITIONS * kit.rules.minutes
    return np.array(
        [
            (
                role.minutes * whole_game * worth_a_minute(kit, player),
                role.turns,
                role.minutes * role.size,
                role.minutes,
            )
            for player, role in zip(pool, roles, strict=True)
        ]
    )


def _profile(totals: Floats) -> Floats:
    """A team's worth, size and depth, each in points a game, from the sum of its players' traits."""
    worth, turns, sizes, minutes = np.moveaxis(totals, -1, 0)
    return np.stack([worth / minutes, SIZE_COST * sizes / minutes, STAR_COST * turns], axis=-1)


def _hands(traits: Floats, teams: int, seed: int) -> list[list[int]]:
    """Shuffle and deal, then swap players between two teams for as long as that makes any two more alike."""
    order = np.random.default_rng(seed).permutation(len(traits))
    hands = [order[at::teams].copy() for at in range(teams)]
    usual = _profile(traits.sum(axis=0) / teams)
    improved = True
    while improved:
        improved = False
        for at, one in enumerate(hands):
            for other in hands[:at]:
                gained = traits[other][None] - traits[one][:, None]
                totals = np.array([traits[one].sum(axis=0), traits[other].sum(axis=0)])
                after = np.stack([totals[0] + gained, totals[1] - gained])
                unevenness = ((_profile(after) - usual) ** 2).sum(axis=(0, -1))
                if unevenness.min() < ((_profile(totals) - usual) ** 2).sum() - 1e-4:
                    mine, theirs = np.unravel_index(unevenness.argmin(), unevenness.shape)
                    one[mine], other[theirs] = other[theirs], one[mine]
                    improved = True
    return [sorted(hand.tolist()) for hand in hands]


def _unevenness(edges: Floats) -> Floats:
    """Over a team's opponents, in squared points, weighing the worst pairing most."""
    unevenness: Floats = np.sqrt((edges**4).mean(axis=0))
    return unevenness


def _nearer_even(kit: Kit) -> tuple[Team, ...]:
    """Move die faces, each of which is worth its taker's ladder and his defender's claims.

    The average team is one more opponent, so that the ratings come out level too.
    Arrays are [team, stretch, position].
    """
    values, everyone = CardValues(kit), [*kit.teams, average_team(kit)]
    edges = margins(kit, everyone)
    edges[:-1, -1] -= edges[:-1, -1].mean()
    own, soft = (
        np.array([[list(map(value, lineup)) for lineup in team.lineups()] for team in everyone])
        for value in (values.a_touch, values.against)
    )
    faces = face_counts([team.plan for team in kit.teams])
    for _, at in product(range(MOST_MOVES), range(len(kit.teams))):
        points = own[at] + soft  # [opponent, stretch, position]
        gain = points[:, :, None, :] - points[:, :, :, None]  # [opponent, stretch, from, to]
        gain[at] = 0
        cost = _unevenness(edges[at][:, None, None, None] + gain)
        # Leaving a player with no face is a last resort.
        cost += 5 * WORTHWHILE * (faces[at] == 1)[:, :, None]
        cost[(faces[at] == 0)[:, :, None] | (faces[at] >= TUNING["most_faces"])[:, None, :]] = np.inf
        if cost.min() < _unevenness(edges[at]) - WORTHWHILE:
            row, giver, taker = np.unravel_index(cost.argmin(), cost.shape)
            faces[at, row, giver] -= 1
            faces[at, row, taker] += 1
            edges[at] += gain[:, row, giver, taker]
            edges[:, at] = -edges[at]

    def with_faces(team: Team, counts: list[list[int]], points: list[list[float]]) -> Team:
        rows = zip(team.plan.stretches, counts, points, strict=True)
        stretches = tuple(replace(row, die=die_faces(each, value)) for row, each, value in rows)
        return with_limits(replace(team, plan=replace(team.plan, stretches=stretches)))

    return tuple(map(with_faces, kit.teams, faces.tolist(), own.tolist()))
