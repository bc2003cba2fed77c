"""From a point spread to a win chance."""

from statistics import NormalDist

import numpy as np

from kitgen.model.strength.team_ratings import Outcomes
from kitgen.store.bundled import data_table

LEAST_NOISE = 0.25  # points; keeps a file in which nothing ever varies from dividing by zero
_GRID = np.linspace(-5, 5, 1001)
_NORMAL = np.array([NormalDist().cdf(each) for each in _GRID])


def win_chance(spread: float, sigma: float) -> float:
    """A tie counts as half a win."""
    return NormalDist(0, sigma).cdf(spread)


def margin_noise(outcomes: Outcomes) -> float:
    """How far a margin usually falls from its spread, in points."""
    return max(float(np.sqrt(np.mean((outcomes.margins - outcomes.spreads) ** 2))), LEAST_NOISE)


def fit_sigma(outcomes: Outcomes) -> float:
    """The width of the normal curve that best explains who won."""
    won = (np.sign(outcomes.margins) + 1) / 2
    noise, doubt = margin_noise(outcomes), data_table("quick")["curve"]["doubt"]

    def surprise(stretch: float) -> float:
        chances = np.interp(outcomes.spreads / (noise * np.exp(stretch)), _GRID, _NORMAL)
        return float((stretch / doubt) ** 2 / 2 - won @ np.log(chances) - (1 - won) @ np.log1p(-chances))

    rough = min(np.linspace(-1, 1, 21), key=surprise)
    return float(noise * np.exp(min(rough + np.linspace(-0.1, 0.1, 41), key=surprise)))
