"""Does the simulator play each card at its exact odds? The two share no code, so each tests the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import NormalDist

import numpy as np

from kitgen.check.cards import Standard
from kitgen.check.report import SURE, Finding
from kitgen.game.deck import DECK_SIZE, label
from kitgen.game.progress import Progress
from kitgen.model.arrays import Floats
from kitgen.sim import compiled
from kitgen.sim.bulk import Drill, drill
from kitgen.sim.engine import loops, state
from kitgen.store.bundled import data_table

TUNING = data_table("check")["simulator"]
LARGEST_JUMP = 6  # about the most that one rare card adds to a deal
ENGINE_FAULT = "This is a fault in kitgen, not in the kit. Install kitgen again, and report it if it stays."

# What is tested, as the drill's columns that add up to it.
COUNTED = {
    "points": [state.POINTS],
    "threes": [state.THREE],
    "twos": [state.TWO],
    "missed twos": [state.MISS, state.REBOUND_TWO],
    "missed threes": [state.MISSED_THREE, state.REBOUND_THREE],
    "free throws": [state.FREE_THROWS],
    "free throw attempts": [state.FREE_THROW_ATTEMPTS],
    "turnovers": [state.TURNOVER],
    "rebounds": [state.REBOUND_TWO, state.REBOUND_THREE],
    "bits": [loops.BITS],
    "changes of possession": [loops.BALL_CHANGES],
}
SHOT_COLUMNS = [state.THREE, state.TWO, *COUNTED["missed twos"], *COUNTED["missed threes"]]


@dataclass(frozen=True)
class Trial:
    """Arrays have a row for each card."""

    drill: Drill
    points_per_100: Floats
    uncertainty: Floats
    failed: np.ndarray
    findings: list[Finding]


def try_cards(cards: Sequence[Standard], effort: float, seed: int, progress: Progress) -> Trial:
    """Play each card by itself, and find where its counts stray from its exact odds by more than luck."""
    fewest, most = TUNING["deals_a_card"]
    deals = max(compiled.affordable(effort * min(max(TUNING["deals"] / len(cards), fewest), most)), 30)
    played = _drill(cards, deals, seed, progress)
    means = played.sums / deals
    covariance = played.products / deals - means[:, :, None] * means[:, None, :]

    weights = np.array([np.isin(np.arange(loops.MEASURES), columns) for columns in COUNTED.values()], float)
    gaps = means @ weights.T - loops.DEAL_TURNS * np.array([_exact(each) for each in cards])
    variances = np.maximum(np.einsum("ti,cij,tj->ct", weights, covariance, weights), 0) / deals
    # Every test shares one allowance of false alarms.
    tests = gaps.size + len(COUNTED) + len(played.cards_drawn) + len(played.faces_rolled)
    z = -NormalDist().inv_cdf(TUNING["false_alarms"] / tests / 2)
    slack = z**2 * LARGEST_JUMP / (3 * deals)  # Bernstein's term, for counts too rare to be normal
    wide = np.abs(gaps) > z * np.sqrt(variances) + slack
    wide_together = np.abs(gaps.sum(axis=0)) > z * np.sqrt(variances.sum(axis=0)) + slack

    problems = list(_chance_problems(played, z))
    for test, name in enumerate(COUNTED):
        if wide[:, test].any() or wide_together[test]:
            worst = int((np.abs(gaps[:, test]) / np.sqrt(variances[:, test] + 1e-12)).argmax())
            problems.append(
                f"The simulator gives {'more' if gaps[worst, test] > 0 else 'fewer'} {name} than the exact "
                f"odds, most clearly for {cards[worst].player.name} ({cards[worst].team.name})."
            )
    findings = [Finding("true", "error", f"{problem} {ENGINE_FAULT}") for problem in problems]
    return Trial(played, *_points_per_100(means, covariance, deals), wide.any(axis=1), findings)


def _drill(cards: Sequence[Standard], deals: int, seed: int, progress: Progress) -> Drill:
    """Each card with its own season's bonus."""
    parts = [
        drill([each.player for each in own], bonus, deals, seed + at, progress)
        for at, (bonus, own) in enumerate(groupby(cards, lambda each: each.fouling.bonus))
    ]
    return Drill(
        deals,
        np.concatenate([part.sums for part in parts]),
        np.concatenate([part.products for part in parts]),
        np.sum([part.cards_drawn for part in parts], axis=0),
        np.sum([part.faces_rolled for part in parts], axis=0),
        sum(part.repeats for part in parts),
    )


def _exact(standard: Standard) -> list[float]:
    """A turn's mean of each thing in COUNTED."""
    card, turn = standard.player.card, standard.exact(standard.player)
    unshot_fouls = card.foul * standard.fouling.bonus.unshot
    return [
        turn.points,
        turn.threes,
        turn.twos,
        turn.two_attempts - turn.twos,
        turn.three_attempts - turn.threes,
        turn.free_throws,
        turn.free_throw_attempts,
        turn.turnovers,
        turn.rebounds,
        2 - (card.shooting_foul + card.foul + card.rebound) / DECK_SIZE,
        1 - (card.rebound + unshot_fouls) / DECK_SIZE,
    ]


def _chance_problems(played: Drill, z: float) -> list[str]:
    problems = ["The simulator drew a card twice between shuffles."] if played.repeats else []
    for counts, name in (
        (played.cards_drawn, label),
        (played.faces_rolled, lambda face: f"die face {face + 1}"),
    ):
        fair = counts.mean()
        worst = int(np.abs(counts - fair).argmax())
        if abs(counts[worst] - fair) > z * np.sqrt(fair) + z**2 / 3:
            problems.append(
                f"The simulator is biased: {name(worst)} came up {counts[worst]:,} times, "
                f"not about {fair:,.0f}."
            )
    return problems


def _points_per_100(means: Floats, covariance: Floats, deals: int) -> tuple[Floats, Floats]:
    """The simulated figure and its uncertainty, as a ratio of two means."""
    plays = np.isin(np.arange(loops.MEASURES), [*SHOT_COLUMNS, state.TURNOVER]).astype(float)
    plays[state.FREE_THROW_ATTEMPTS] = 0.5
    mean_plays = np.maximum(means @ plays, 1e-9)
    rate = means[:, state.POINTS] / mean_plays
    leftover = (np.arange(loops.MEASURES) == state.POINTS) - rate[:, None] * plays
    variance = np.maximum(np.einsum("ci,cij,cj->c", leftover, covariance, leftover), 0)
    return 100 * rate, 100 * SURE * np.sqrt(variance / deals) / mean_plays
