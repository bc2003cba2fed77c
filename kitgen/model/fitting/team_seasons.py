"""A team's season: its players' totals, and how many games they amount to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kitgen.game.line import Entry
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline, Rules
from kitgen.game.team import Player
from kitgen.model.players.profile import Profile, average
from kitgen.model.players.ratings import Rating

OVERTIME_ALLOWANCE = 1.007  # minutes really played, over the regulation minutes
WHOLE_ROSTER = 11  # players: a shorter list may be only the best of a team
UNLISTED_SCORING = 0.8  # how the players left off such a list score, a minute, beside those on it
FEWEST_RESULTS = 4
LEAST_COVER = 1 / 3  # of a team's season: fewer results say less about it than its totals do


@dataclass(frozen=True)
class Season:
    total: Profile
    games: float
    points_allowed: float | None = None  # a game

    @property
    def a_game(self) -> Profile:
        return self.total * (1 / self.games)

    def is_covered_by(self, results: int) -> bool:
        return results >= max(LEAST_COVER * self.games, min(FEWEST_RESULTS, self.games), 1)


def team_season(
    roster: Sequence[Entry | Player], ratings: Sequence[Rating], baseline: Baseline, rules: Rules
) -> Season:
    total = sum((rating.season for rating in ratings), Profile())
    if not (total.points and total.minutes):
        return Season(average(baseline) * (POSITIONS * rules.minutes / BASELINE_MINUTES), 1)
    by_minutes = total.minutes / (POSITIONS * rules.minutes * OVERTIME_ALLOWANCE)
    most, whole = max(rating.games or 0 for rating in ratings), round(by_minutes)
    if any(each.grades for each in roster):
        return Season(total, by_minutes)
    if not any(each.source.minutes for each in roster):
        # Minutes that were guessed from plays are trusted only when they show more than one team's worth.
        return Season(total, by_minutes if by_minutes > 1.5 * most else most)
    if whole >= max(most, 1) and abs(by_minutes - whole) < 0.015 * whole:
        return Season(total, whole)
    unlisted = max(most - by_minutes, 0) if len(roster) < WHOLE_ROSTER else 0
    return Season(total, by_minutes + (1 - UNLISTED_SCORING) * unlisted)


def stand_in_season(real: Season) -> Season:
    """For a lone team's average opponent, who scores and allows what that team allowed."""
    scored = real.a_game.points
    return replace(real, total=real.total * ((real.points_allowed or scored) / scored))
