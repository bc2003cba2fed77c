"""A team's season: its players' totals, and how many games they amount to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median, pstdev

from kitgen.game.line import FIGURES, Entry, Line
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline, Rules
from kitgen.game.team import Player
from kitgen.model.players.profile import Profile, average
from kitgen.model.players.ratings import Rating

OVERTIME_ALLOWANCE = 1.007  # minutes really played, over the regulation minutes
WHOLE_ROSTER = 11  # players: a shorter list may be only the best of a team
UNLISTED_SCORING = 0.8  # how the players left off such a list score, a minute, beside those on it
FEWEST_RESULTS = 4
LEAST_COVER = 1 / 3  # of a team's season: fewer results say less about it than its totals do
FASTEST_SCORING = 3.3  # points a minute, and
MOST_USED = 13  # players a game: beyond either, a list with no minutes may hold more than one team
LEAST_ATTENDANCE = 0.8  # the share of a team's games that its most constant player is in, at the least
GAMES_TO_A_COINCIDENCE = 40  # for each so many, one more player may share a team's most games by chance
MANY_TEAMS = 4  # and a third of the league


@dataclass(frozen=True)
class Season:
    total: Profile
    games: float
    points_allowed: float | None = None  # a game
    measured: frozenset[str] = frozenset(FIGURES)  # the figures that most of its lines have

    @property
    def has_shots(self) -> bool:
        """Without attempts, nothing tells a team that shoots well from one that shoots often."""
        return "field_goal_attempts" in self.measured

    @property
    def a_game(self) -> Profile:
        return self.total * (1 / self.games)

    def is_covered_by(self, results: int) -> bool:
        return results >= max(LEAST_COVER * self.games, min(FEWEST_RESULTS, self.games), 1)


def league_seasons(
    rosters: Mapping[str, Sequence[Entry | Player]],
    ratings: Mapping[str, Sequence[Rating]],
    baseline: Baseline,
    rules: Rules,
) -> dict[str, Season]:
    """Where a team's lines have no minutes, the other teams help to say how many games it played."""
    alone = len(rosters) == 1
    seasons = {name: team_season(own, ratings[name], baseline, rules, alone) for name, own in rosters.items()}
    untimed = {
        name: [each.source.games or 0 for each in rosters[name]]
        for name, season in seasons.items()
        if "minutes" not in season.measured and any(rating.season.points for rating in ratings[name])
    }
    if alone or not untimed:
        return seasons
    counted = {name: games for name, games in untimed.items() if any(games)}
    usual = median(seasons[name].games for name in counted or untimed)
    games = dict.fromkeys(untimed, usual) | _team_games(counted)
    return seasons | {name: replace(seasons[name], games=own) for name, own in games.items()}


def _team_games(played: Mapping[str, Sequence[float]]) -> dict[str, float]:
    """From each player's games. In a long season many teams have nobody who was in them all.

    So all may have played the longest season on file, but for a team on which several players agree on fewer.
    They did if many teams reach it, or if teams then use more nearly the same number of players a game.
    """
    most = {name: max(games) for name, games in played.items()}
    longest = max(most.values(), default=0)
    by_chance = 2 + longest // GAMES_TO_A_COINCIDENCE
    common = {
        name: longest if top >= LEAST_ATTENDANCE * longest and played[name].count(top) <= by_chance else top
        for name, top in most.items()
    }
    if list(most.values()).count(longest) >= max(MANY_TEAMS, len(most) / 3):
        return common

    def unevenness(games: Mapping[str, float]) -> float:
        used = [sum(own) / games[name] for name, own in played.items()]
        return pstdev(used) / fmean(used) if used else 0

    return min(most, common, key=unevenness)


def team_season(
    roster: Sequence[Entry | Player],
    ratings: Sequence[Rating],
    baseline: Baseline,
    rules: Rules,
    alone: bool = True,
) -> Season:
    total = sum((rating.season for rating in ratings), Profile())
    graded = [each.grades is not None and each.source == Line() for each in roster]
    lines = [each.source for each in roster if each.source != Line()]
    measured = frozenset(
        name
        for name in FIGURES
        if 2 * (sum(graded) + sum(getattr(line, name) is not None for line in lines))
        > sum(graded) + len(lines)
    )
    if not (total.points and total.minutes):
        return Season(average(baseline) * (POSITIONS * rules.minutes / BASELINE_MINUTES), 1, None, measured)
    by_minutes = total.minutes / (POSITIONS * rules.minutes * OVERTIME_ALLOWANCE)
    most, whole = max(rating.games or 0 for rating in ratings), round(by_minutes)
    if any(line.minutes for line in lines) and not any(graded):
        unlisted = max(most - by_minutes, 0) if len(roster) < WHOLE_ROSTER else 0
        exact = whole >= max(most, 1) and abs(by_minutes - whole) < 0.015 * whole
        games = whole if exact else by_minutes + (1 - UNLISTED_SCORING) * unlisted
    else:
        # Minutes that were guessed from plays are trusted only when they show more than one team's worth.
        used = sum(line.games or 0 for line in lines)
        too_much = total.points > FASTEST_SCORING * rules.minutes * most or used > MOST_USED * most
        pool = alone and too_much and by_minutes > 1.5 * most
        games = by_minutes if any(graded) or pool or not most else most
    return Season(total, games, None, measured)


def stand_in_season(real: Season) -> Season:
    """For a lone team's average opponent, who scores and allows what that team allowed."""
    scored = real.a_game.points
    return replace(real, total=real.total * ((real.points_allowed or scored) / scored))
