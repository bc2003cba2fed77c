"""Deal a pool of cards into even teams."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.team import Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.cards.regrade import with_new_teammates
from kitgen.model.cards.value import Yardstick
from kitgen.model.fitting.even_up import even_up
from kitgen.model.fitting.team_fit import finished, with_home_cards
from kitgen.model.plans.rotation import game_plan
from kitgen.model.plans.shares import Role
from kitgen.model.players import positions
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of

LEAST_TIME = 0.5  # of the pool's mean minutes a game: in a scrimmage everyone plays
SIZE_COST = 2.0  # points a game that a team gives for a whole position's difference in its mean size
STAR_COST = 0.02  # and for each play a game by which its players' real total differs


def deal(
    kit: Kit, pool: Sequence[Player], names: Sequence[str], seed: int = 0, progress: Progress = quietly
) -> Kit:
    """A kit of new teams. Cards keep their ladders and claims, but for the rebound runs."""
    refuse_small_pool(len(pool), len(names))
    roles = _roles(kit, pool)
    hands = _hands(_traits(kit, pool, roles), len(names), seed)
    pace = round(fmean(team.pace for team in kit.teams))
    home_cards = round(fmean(sum(row.home_cards for row in team.plan.stretches) for team in kit.teams))
    estimated = any(team.defense_estimated for team in kit.teams)

    def team(name: str, hand: Sequence[int]) -> Team:
        own = [roles[at] for at in hand]
        players = with_new_teammates(kit, [pool[at] for at in hand])
        plan = with_home_cards(game_plan(own), home_cards)
        made = finished(name, pace, players, [role.size for role in own], plan)
        return replace(made, generated=True, defense_estimated=estimated)

    dealt = replace(kit, teams=tuple(map(team, names, hands)), printed=(), results=(), outsiders=())
    return even_up(dealt, seed, progress)


def refuse_small_pool(players: int, teams: int) -> None:
    if players < POSITIONS * teams:
        raise InputError(
            f"{teams} teams need {POSITIONS * teams} players, and the pool has {players}. "
            "Add players, or ask for fewer teams."
        )


def _roles(kit: Kit, pool: Sequence[Player]) -> list[Role]:
    """By the game rather than the season, since the players come from different seasons' worth of games."""
    ratings = [rating_of(kit, player) for player in pool]
    most_games = max(rating.games or 1 for rating in ratings)
    minutes = [rating.season.minutes / (rating.games or most_games) for rating in ratings]
    least = LEAST_TIME * fmean(minutes) or 1
    return [
        Role(
            player.name,
            positions.size(player.position, rating.season, kit.era_of(player).baseline),
            max(own, least),
            None,
            max(own, least) * ratio(rating.topped_up.plays, rating.topped_up.minutes),
            points_a_turn=1,
        )
        for player, rating, own in zip(pool, ratings, minutes, strict=True)
    ]


def _traits(kit: Kit, pool: Sequence[Player], roles: Sequence[Role]) -> Floats:
    """For each player, figures that add up over a team: see `_profile`."""
    yardstick = Yardstick.of(kit)
    return np.array(
        [
            (
                role.turns * yardstick.a_touch(player, own_rebounds=False),
                role.turns,
                role.minutes * (yardstick.a_stretch(player) + yardstick.rebounding(player)),
                role.minutes * role.size,
                role.minutes,
            )
            for player, role in zip(pool, roles, strict=True)
        ]
    )


def _profile(totals: Floats) -> Floats:
    """A team's strength, size and depth, each in points a game, from the sum of its players' traits."""
    offense, turns, defense, size, minutes = np.moveaxis(totals, -1, 0)
    strength = STRETCHES * (FACES * offense / turns + POSITIONS * defense / minutes)
    return np.stack([strength, SIZE_COST * size / minutes, STAR_COST * turns], axis=-1)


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
