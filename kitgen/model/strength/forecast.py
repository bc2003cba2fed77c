"""Expected scores from the cards' exact odds, without playing.

It leaves out foul-outs, the end game and the luck of the deck, so it is usually within a point of
the simulator, and nearer than that in the margin.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from kitgen.game.card import CLAIMABLE, Card, Defense, Outcome
from kitgen.game.deck import DECK_SIZE, HOME_CARDS
from kitgen.game.odds import exact_output
from kitgen.game.records import Game
from kitgen.game.rules import FACES, POSITIONS, STRETCHES, Bonus
from kitgen.game.team import GamePlan, Player, Team
from kitgen.model.arrays import Floats, Ints
from kitgen.sim.bulk import Matchup

POINTS, BITS, ENDS, PLAYS = range(4)  # the measures of a turn; it ends the possession or it does not
EXTRA_BITS = 1.01  # a game's length over its eight stretches': the overrun of each half, the odd overtime
USUAL_FREE_THROW = 0.75
BLOCK = 2000  # matchups worked out at once


def _measures(outcome: Outcome, free_throw_rate: float, bonus: Bonus) -> tuple[float, float, float, float]:
    if outcome is Outcome.FOUL:
        attempts = bonus.attempts(free_throw_rate)
        return attempts * free_throw_rate, outcome.bits, 1 - bonus.unshot, attempts / 2
    points = 2 * free_throw_rate if outcome is Outcome.SHOOTING_FOUL else outcome.points
    return points, outcome.bits, not outcome.keeps_ball, 1


@lru_cache(maxsize=64)
def _by_outcome(bonus: Bonus) -> Floats:
    return np.divide([_measures(outcome, USUAL_FREE_THROW, bonus) for outcome in Outcome], DECK_SIZE)


@lru_cache(maxsize=1 << 14)
def attack(card: Card, free_throw: int, bonus: Bonus) -> Floats:
    """Rows of measures: his whole turn, then the part that comes from each claimable card and home card."""
    by_card = _by_outcome(bonus)[np.array(card.ladder())]
    whole, exact = by_card.sum(axis=0), exact_output(card, free_throw, bonus)
    whole[POINTS], whole[PLAYS] = exact.points, exact.plays
    return np.vstack([whole, by_card[list(CLAIMABLE + HOME_CARDS)]])


@lru_cache(maxsize=1 << 11)
def guard(defense: Defense, bonus: Bonus) -> tuple[Floats, Floats]:
    """Which claimable cards he takes, and the measures that he puts in their place."""
    claims = defense.claims()
    taken = np.array([card in claims for card in CLAIMABLE], float)
    return taken, _by_outcome(bonus)[list(claims.values())].sum(axis=0)


class Forecast:
    """Arrays are [team, stretch, ...]."""

    def __init__(self, teams: Sequence[Team], bonus: Bonus) -> None:
        lineups = [player for team in teams for player in on_floor(team)]
        shape = (len(teams), STRETCHES, POSITIONS)
        self.shares: Floats = face_counts([team.plan for team in teams]) / FACES
        self.pace = np.array([team.pace for team in teams], float)

        attacks = np.array([attack(each.card, each.free_throw, bonus) for each in lineups])
        attacks = attacks.reshape(*shape, -1, 4) * self.shares[..., None, None]
        self._turn = attacks[:, :, :, 0].sum(axis=2)
        self._claimable = attacks[:, :, :, 1 : 1 + len(CLAIMABLE)].reshape(*shape[:2], -1, 4)
        in_force = np.array([[row.home_cards for row in team.plan.stretches] for team in teams])
        gains = _by_outcome(bonus)[Outcome.TWO] - attacks[:, :, :, -len(HOME_CARDS) :].sum(axis=2)
        self._home_court = (gains * (in_force[..., None] > np.arange(len(HOME_CARDS)))[..., None]).sum(axis=2)

        guards = [guard(each.defense, bonus) for each in lineups]
        self._taken = np.array([taken for taken, _ in guards]).reshape(*shape[:2], 1, -1)
        self._given = np.array([given for _, given in guards]).reshape(*shape, 4)

    def by_stretch(self, matchups: Sequence[Matchup]) -> Floats:
        """[matchup, (home, away), stretch, measure]"""
        home, away, at_home = np.array([(each.home, each.away, not each.neutral) for each in matchups], int).T
        turns = np.stack([self._against(home, away), self._against(away, home)], axis=1)
        turns[:, 0] += self._home_court[home] * at_home[:, None, None]
        a_possession = turns / turns[..., ENDS, None]
        length = (self.pace[home] + self.pace[away]) * EXTRA_BITS
        possessions = length[:, None] / a_possession[..., BITS].sum(axis=1)
        totals: Floats = a_possession * possessions[:, None, :, None]
        return totals

    def points(self, matchups: Sequence[Matchup]) -> Floats:
        """[matchup, (home, away)]"""
        blocks = (matchups[at : at + BLOCK] for at in range(0, len(matchups), BLOCK))
        return np.concatenate([self.by_stretch(block)[..., POINTS].sum(axis=2) for block in blocks])

    def _against(self, offense: Ints, defense: Ints) -> Floats:
        lost = self._taken[defense] @ self._claimable[offense]
        given = self.shares[offense][:, :, None] @ self._given[defense]
        turn: Floats = self._turn[offense] + (given - lost)[:, :, 0]
        return turn


def on_floor(team: Team) -> list[Player]:
    """Who plays each position, stretch after stretch."""
    return [player for lineup in team.lineups() for player in lineup]


def face_counts(plans: Sequence[GamePlan]) -> Ints:
    """[plan, stretch, position]: how many of the die's faces read that position."""
    dice = np.array([[row.die for row in plan.stretches] for plan in plans])
    return np.asarray((dice[..., None] == np.arange(1, POSITIONS + 1)).sum(axis=2))


def matchups_of(games: Iterable[Game], teams: Iterable[str]) -> list[Matchup]:
    place = {name: at for at, name in enumerate(teams)}
    return [Matchup(place[game.home], place[game.away], game.neutral) for game in games]


def spread_schedule(teams: int, most_opponents: int = 30) -> list[Matchup]:
    """Home and away against every other team, or against an even sample of them in a large league."""
    gaps = np.unique(np.linspace(1, teams - 1, min(teams - 1, most_opponents)).round().astype(int))
    return [Matchup(home, (home + int(gap)) % teams) for gap in gaps for home in range(teams)]
