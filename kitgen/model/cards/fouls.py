"""How a league's fouls divide: common or shooting, and in the bonus or not."""

import math
from dataclasses import dataclass
from functools import lru_cache

from kitgen.game.kit import Era, Kit
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline, Bonus, Rules
from kitgen.model.players.profile import average, ratio
from kitgen.store.bundled import data_table

TUNING = data_table("model")["fouls"]
ROUNDS = 8
attempts_a_common_foul = Bonus.attempts  # its name in earlier releases


@dataclass(frozen=True)
class Fouling:
    bonus: Bonus
    common_per_play: float


def league_fouling(baseline: Baseline, rules: Rules) -> Fouling:
    """Common fouls are a fixed share of the real fouls. Shooting fouls supply the other free throws.

    More fouls mean more time in the bonus, and so fewer shooting fouls: go round until they agree.
    """
    team = average(baseline) * (POSITIONS * rules.minutes / BASELINE_MINUTES)
    common, fouls = TUNING["common_share"] * team.fouls, team.fouls
    first_is_good = ratio(team.free_throws, team.free_throw_attempts)
    bonus = Bonus()
    for _ in range(ROUNDS):
        bonus = bonus_shares(fouls / rules.periods, rules)
        from_common = common * bonus.attempts(first_is_good)
        fouls = (fouls + common + max(team.free_throw_attempts - from_common, 0) / 2) / 2
    return Fouling(bonus, common / team.plays)


@lru_cache(maxsize=64)
def _common_per_play(baseline: Baseline, rules: Rules) -> float:
    return league_fouling(baseline, rules).common_per_play


def kit_fouling(kit: Kit | Era) -> Fouling:
    return Fouling(kit.bonus, _common_per_play(kit.baseline, kit.rules))


def bonus_shares(fouls: float, rules: Rules) -> Bonus:
    """From a period's mean fouls. A deck deals them more evenly than chance would: a narrow binomial."""
    trials = min(math.ceil(fouls / (1 - TUNING["variance_over_mean"])) or 1, 500)
    chance = min(fouls / trials, 1)
    odds = [math.comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1)]

    def share_from(first: int) -> float:
        return min(ratio(sum(p * max(n - first + 1, 0) for n, p in enumerate(odds)), fouls), 0.99)

    two_shots = share_from(rules.two_shots_from)
    return Bonus(round(share_from(rules.bonus_from) - two_shots, 4), round(two_shots, 4))
