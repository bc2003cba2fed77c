"""Where a player belongs on the floor, from 1 (point guard) to 5 (center)."""

from statistics import fmean

from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline
from kitgen.model.players.profile import Profile, average, ratio

# A position's middle, and how far a player's style may move him from it.
LISTED = {
    "PG": (1, 0.4),
    "SG": (2, 0.4),
    "SF": (3, 0.4),
    "PF": (4, 0.4),
    "C": (5, 0.4),
    "G": (1.7, 1),
    "F": (3.8, 1),
}
PRIOR_MINUTES = 60


def size(position: str, season: Profile, baseline: Baseline) -> float:
    """His listed position, refined by his style: big men rebound and block, and guards pass and shoot."""
    style = _bigness(season + average(baseline, position) * (PRIOR_MINUTES / BASELINE_MINUTES), baseline)
    listed = [LISTED[name] for name in position.split("-") if name in LISTED]
    if not listed:
        return min(max(3 + 1.2 * style, 1), POSITIONS)
    reach = max(reach for _, reach in listed)
    unusual = style - _bigness(average(baseline, position), baseline)
    return fmean(middle for middle, _ in listed) + min(max(0.7 * unusual, -reach), reach)


def _bigness(profile: Profile, baseline: Baseline) -> float:
    usual = average(baseline)

    def against_usual(figure: str) -> float:
        rate = ratio(getattr(profile, figure), profile.minutes)
        return ratio(rate, getattr(usual, figure) / usual.minutes, 1) - 1

    weights = {"rebounds": 1.2, "blocks": 0.25, "assists": -0.6, "three_attempts": -0.2}
    return sum(weight * against_usual(figure) for figure, weight in weights.items())


def playable(own_size: float, planned: list[int]) -> tuple[int, ...]:
    """The positions on his card: where the plan plays him most, and the two that are nearest his size."""
    nearest = sorted(range(1, POSITIONS + 1), key=lambda position: abs(position - own_size))[:2]
    by_use = sorted(set(planned), key=lambda position: (-planned.count(position), abs(position - own_size)))
    first, *others = dict.fromkeys(by_use + nearest)
    return (first, *sorted(others))
