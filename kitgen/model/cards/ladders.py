"""From a target to whole-number ladders: search those near the exact shares, and keep the nearest few."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kitgen.game.card import Card
from kitgen.game.deck import DECK_SIZE, free_throw_misses
from kitgen.game.odds import Output
from kitgen.game.soundness import FEWEST_ENDINGS
from kitgen.game.team import Player
from kitgen.model.arrays import Floats
from kitgen.model.cards.fouls import Fouling
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import Rating
from kitgen.store.bundled import data_table

ERRORS = data_table("model")["card_errors"]
ROUNDING = data_table("model")["rounding"]
MOST_COMMON_FOULS = 20
BLOCK = 64  # players searched at once

# Steps from the whole number nearest each exact count: three, two, shooting foul, foul, turnover, free throw.
_STEPS = np.array(list(product((-1, 0, 1), (-2, -1, 0, 1, 2), *[(-1, 0, 1)] * 3, (-1, 0)))).T
# [free_throw, n]: how many of the ladder's first n cards are missed free throws.
_MISSES_ABOVE = np.array(
    [
        np.bincount(np.array(free_throw_misses(good), int) + 1, minlength=DECK_SIZE + 1).cumsum()
        for good in range(DECK_SIZE + 1)
    ]
)


@dataclass(frozen=True)
class Aim:
    target: Output
    free_throw_rate: float

    @classmethod
    def of(cls, rating: Rating, correction: float) -> "Aim":
        return cls(rating.target(correction), rating.free_throw_rate)


@dataclass(frozen=True)
class CandidateLadder:
    """A ladder whose misses are not yet divided, with what one turn yields."""

    three: int
    two: int
    shooting_foul: int
    foul: int
    turnover: int
    free_throw: int
    cost: float  # how far it lies from its target
    points: float
    plays: float

    @property
    def misses(self) -> int:
        return DECK_SIZE - self.three - self.two - self.shooting_foul - self.foul - self.turnover

    @property
    def most_rebounds(self) -> int:
        return min(self.misses, DECK_SIZE - FEWEST_ENDINGS - self.foul)

    def rebounds_at(self, share: float) -> int:
        return min(round(share * self.misses), self.most_rebounds)

    def card(self, rebound: int, target: Output) -> Card:
        """Divide the misses so that his three-point percentage comes out right."""
        missed_threes = target.three_attempts - target.threes
        if self.three and target.threes:
            wanted = self.three * missed_threes / target.threes + ROUNDING["covered_missed_threes"]
        else:
            wanted = self.misses * ratio(missed_threes, target.misses)
        lost = self.misses - rebound
        missed_three = min(round(wanted * ratio(lost, self.misses)), lost)
        runs = (self.three, self.two, self.shooting_foul, self.foul, self.turnover)
        return Card(*runs, rebound, lost - missed_three, missed_three)

    def given_to(self, player: Player, rebound_share: float, target: Output) -> Player:
        card = self.card(self.rebounds_at(rebound_share), target)
        return replace(player, card=card, free_throw=self.free_throw)


def search(aims: Sequence[Aim], fouling: Fouling) -> list[list[CandidateLadder]]:
    """Each player's best few ladders, best first."""
    return [found for at in range(0, len(aims), BLOCK) for found in _search(aims[at : at + BLOCK], fouling)]


def exact_counts(aim: Aim, fouling: Fouling) -> list[float]:
    """Playing cards, unrounded, for threes, twos, shooting fouls, fouls, turnovers and free throws."""
    target = aim.target
    attempts_a_foul = fouling.bonus.attempts(aim.free_throw_rate)
    common = fouling.common_per_play * target.plays
    # Someone who seldom gets to the line draws fewer common fouls too, or the bonus alone would overpay him.
    common = min(common, ratio(target.free_throw_attempts, attempts_a_foul, common))
    shooting = (target.free_throw_attempts - common * attempts_a_foul) / 2
    turns = target.shots + target.turnovers + shooting + common
    counts = [
        DECK_SIZE * each / turns for each in (target.threes, target.twos, shooting, common, target.turnovers)
    ]
    counts[3] = min(counts[3], MOST_COMMON_FOULS)
    # The foul card is usually a good free throw, and it has left the deck. The half rounds up.
    return [*counts, min(aim.free_throw_rate * (DECK_SIZE - 1) + 1.5, DECK_SIZE)]


def _search(aims: Sequence[Aim], fouling: Fouling) -> list[list[CandidateLadder]]:
    exact = np.array([exact_counts(aim, fouling) for aim in aims]).T[:, :, None]
    counts = np.round(exact).astype(np.int16) + _STEPS[:, None, :].astype(np.int16)
    three, two, shooting_foul, foul, turnover, free_throw = counts
    shots = DECK_SIZE - shooting_foul - foul - turnover
    playable = (counts.min(axis=0) >= 0) & (shots >= three + two) & ((three == 0) | (exact[0] > 0))

    made, attempts = _free_throws(np.clip(counts, 0, DECK_SIZE), fouling)
    points = 3 * three + 2 * two + made
    plays = np.maximum(shots + turnover + attempts / 2, 1e-9)
    figures = {
        "points_per_100": 100 * points / plays,
        "field_goal_percent": 100 * (three + two) / np.maximum(shots, 1),
        "threes_per_100": 100 * three / plays,
        "free_throw_attempts_per_100": 100 * attempts / plays,
        "turnovers_per_100": 100 * turnover / plays,
    }
    errors = {name: each - [[getattr(aim.target, name)] for aim in aims] for name, each in figures.items()}
    rate = np.where(attempts > 0, made / np.maximum(attempts, 1e-9), free_throw / DECK_SIZE)
    errors["free_throw_percent"] = 100 * (rate - [[aim.free_throw_rate] for aim in aims])
    errors["common_fouls"] = foul - exact[3]
    cost = np.where(playable, sum((error / ERRORS[name]) ** 2 for name, error in errors.items()), np.inf)

    # Points come first: a ladder that is wide in points is kept only if none is nearer.
    off = np.where(playable, np.abs(errors["points_per_100"]), np.inf)
    cost[off > np.maximum(off.min(axis=1, keepdims=True), ROUNDING["widest_points_error"])] = np.inf
    best = np.argsort(cost, axis=1, kind="stable")[:, : ROUNDING["candidates"]]
    players = np.arange(len(aims))[:, None]
    ladders = np.moveaxis(counts[:, players, best], 0, -1).tolist()
    yields = np.stack([each[players, best] for each in (cost, points / DECK_SIZE, plays / DECK_SIZE)], -1)
    return [
        [
            CandidateLadder(*ladder, *rest)
            for ladder, rest in zip(own, own_yields, strict=True)
            if rest[0] < np.inf
        ]
        for own, own_yields in zip(ladders, yields.tolist(), strict=True)
    ]


def _free_throws(counts: NDArray[np.int16], fouling: Fouling) -> tuple[Floats, Floats]:
    """Free throws made and attempted over the 52 cards."""
    three, two, shooting_foul, foul, _, good = counts
    edges = np.minimum(np.cumsum([three + two, shooting_foul, foul], axis=0), DECK_SIZE)
    bad_shooting, bad_common = np.diff(_MISSES_ABOVE[good, edges], axis=0)
    # Summed over a run's cards: the chance that the first free throw is good.
    first_shooting = (shooting_foul * (good - 1) + bad_shooting) / (DECK_SIZE - 1)
    first_common = (foul * (good - 1) + bad_common) / (DECK_SIZE - 1)
    both_common = (foul * (good - 1.0) * (good - 2) + 2 * bad_common * (good - 1)) / 51 / 50
    made = 2 * first_shooting + fouling.bonus.made(first_common, both_common)
    return made, 2 * shooting_foul + fouling.bonus.attempts(first_common, foul)
