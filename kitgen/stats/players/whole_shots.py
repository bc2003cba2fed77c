"""The whole numbers of shots that best fit a line of rounded averages and percentages."""

import math
from typing import NamedTuple

_SHARE_ERROR = 0.005  # a percentage is trusted to about half a point
_REACH = 5  # makes to try on either side; 82 games of averages to one decimal are within 4.1


class Shots(NamedTuple):
    """One kind of shot, as the file gives it. NaN is a figure that it lacks."""

    made: float
    tried: float
    share: float
    slack: float  # how far rounding may have moved either count

    def fit(self, made: int) -> tuple[float, float]:
        """How badly that many makes fit, and the attempts that go best with them."""
        slack = max(self.slack, 0.5)
        cost = ((made - self.made) / slack) ** 2
        if math.isnan(self.tried):
            return cost, math.nan
        sharp = self.slack > 0 and self.share >= 0
        tried = made / self.share if sharp and made and self.share else self.tried
        tried = max(round(min(max(tried, self.tried - self.slack), self.tried + self.slack)), made)
        cost += ((tried - self.tried) / slack) ** 2
        if sharp:
            cost += (((made / tried if tried else 0) - self.share) / _SHARE_ERROR) ** 2
        return cost, tried

    def choices(self) -> dict[int, tuple[float, float]]:
        reach = min(math.ceil(self.slack + 0.5), _REACH)
        near = range(max(round(self.made) - reach, 0), round(self.made) + reach + 1)
        return {made: self.fit(made) for made in (0, 1, *near)}


def whole_shots(points: int, field_goals: Shots, threes: Shots, free_throws: Shots) -> list[float]:
    """Makes and attempts of each of the three kinds, which come to exactly `points`."""
    none_made = math.isnan(threes.made) or not (threes.made or threes.share > 0)
    three_choices = {0: (0.0, threes.fit(0)[1])} if none_made else threes.choices()
    free_choices = free_throws.choices()
    goal_fits: dict[int, tuple[float, float]] = {}
    best = (math.inf, 0, 0, 0)
    for three, (three_cost, _) in three_choices.items():
        for free, (free_cost, _) in free_choices.items():
            goals, odd = divmod(points - three - free, 2)
            if not odd and goals >= three and three_cost + free_cost < best[0]:
                if goals not in goal_fits:
                    goal_fits[goals] = field_goals.fit(goals)
                best = min(best, (goal_fits[goals][0] + three_cost + free_cost, goals, three, free))
    _, goals, three, free = best
    made_threes = math.nan if math.isnan(threes.made) else three
    return [goals, goal_fits[goals][1], made_threes, three_choices[three][1], free, free_choices[free][1]]
