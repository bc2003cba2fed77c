"""What each team did in its season, and so what it should score and allow.

Its players' totals make a `Season`. What those leave out is estimated by a regression on whichever figures
were measured, taken from one covariance of real teams. `Targets` is then a schedule with scores, which are
real where the results reach.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median, pstdev

import numpy as np

from kitgen.game.line import FIGURES, Entry, Line
from kitgen.game.records import Game, appearances, played_among
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline, Rules
from kitgen.game.team import Player
from kitgen.model.arrays import Floats
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.forecast import matchups_of, spread_schedule
from kitgen.model.profile import Profile, average
from kitgen.model.ratings import Rating
from kitgen.sim.bulk import Matchup
from kitgen.store.bundled import data_table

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
TEAM_FIGURES = data_table("team-figures")
COVARIANCE = np.array(TEAM_FIGURES["covariance"])
# Each figure as a sum of those in the covariance.
PARTS = dict(zip(TEAM_FIGURES["figures"], np.eye(len(COVARIANCE)), strict=True))
PARTS["rebounds"] = PARTS["offensive_rebounds"] + PARTS["defensive_rebounds"]
PLAYS = PARTS["field_goal_attempts"] + PARTS["free_throw_attempts"] / 2 + PARTS["turnovers"]
IN_POINTS = ("points", "allowed")
TUNING = data_table("model")["refit"]
MOST_RATED_TEAMS = 1200
TELLS_DEFENSE = frozenset(("field_goal_attempts", "turnovers", "steals"))  # it takes all three
LOWEST_SCORE = 0.25  # of a team's own points a game, whomever it meets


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


@dataclass(frozen=True)
class TeamEstimates:
    """A figure a game for each team. One that was measured is given as it stands."""

    allowed: Floats
    plays: Floats
    doubt: Floats  # how far such an estimate of points allowed is usually off; 0 if they are known


def estimate_teams(seasons: Sequence[Season]) -> TeamEstimates:
    measured = list(map(_measured, seasons))
    means = {
        name: fmean(own[name] for own in measured if name in own) for name in set[str]().union(*measured)
    }
    points, plays = means["points"], fmean(season.a_game.plays for season in seasons)
    rows = []
    for season, own in zip(seasons, measured, strict=True):
        seen = np.array([PARTS[name] for name in own])
        unusual = [(own[name] - means[name]) * (1 if name in IN_POINTS else points / plays) for name in own]
        slopes = np.linalg.solve(seen @ COVARIANCE @ seen.T + TEAM_FIGURES["ridge"] * np.eye(len(own)), seen)
        expected = unusual @ slopes @ COVARIANCE
        unexplained = COVARIANCE - COVARIANCE @ seen.T @ slopes @ COVARIANCE
        allowed, tempo = 1 + np.clip(
            np.array([PARTS["allowed"], PLAYS]) @ expected / points,
            -TEAM_FIGURES["widest"],
            TEAM_FIGURES["widest"],
        )
        rows.append(
            (
                season.points_allowed or allowed * points,
                season.a_game.plays if season.has_shots else tempo * plays,
                0 if season.points_allowed else np.sqrt(PARTS["allowed"] @ unexplained @ PARTS["allowed"]),
            )
        )
    return TeamEstimates(*np.array(rows).T)


def _measured(season: Season) -> dict[str, float]:
    line = vars(season.a_game.line())
    known = {name: line[name] for name in PARTS if name in season.measured or name == "points"}
    return known | ({"allowed": season.points_allowed} if season.points_allowed else {})


@dataclass(frozen=True)
class Targets:
    matchups: list[Matchup]
    scores: Floats  # [matchup, (home, away)]
    from_results: list[bool]  # for each team
    uneven: bool  # teams met very different opponents, so their lines need correcting
    claims: float  # points a game that the kit's claims add to: nothing, unless it is part of a wider league
    home_edge: float  # the league's usual one, for when every game was on a neutral court


@dataclass(frozen=True)
class StrengthsInResults:
    """Some teams against the average team in a file of results, in points a game."""

    level: float
    offense: Floats
    defense: Floats  # more is worse
    opponents: Floats  # the mean strength of those whom each one met


def season_targets(seasons: Mapping[str, Season], results: Sequence[Game], home_edge: float) -> Targets:
    names, results = list(seasons), [game for game in results if game.played]
    among = played_among(results, seasons)
    covered = _covered(seasons, among)
    among = [game for game in among if covered[game.home] or covered[game.away]]
    matchups, scores = matchups_of(among, names), _scores(among)

    scored = np.array([season.a_game.points for season in seasons.values()])
    allowed = estimate_teams(list(seasons.values())).allowed
    lift, opponents, claims = allowed - allowed.mean(), np.zeros(1), 0.0
    if not any(each.points_allowed or each.measured >= TELLS_DEFENSE for each in seasons.values()):
        # Too little is known to place these teams in a wider league, so they score their points against each
        # other. None meets its own defense.
        scored += lift / max(len(names) - 1, 1)
    if _shows_a_wider_league(seasons, results):
        rated = _strengths(results, names)
        scored, lift, opponents = rated.level + rated.offense, rated.defense, rated.opponents
        claims = float((rated.defense - rated.offense).mean() / 2)  # half of their edge is defense
    elif among:
        opponents = _strengths(among, [name for name in names if covered[name]]).opponents

    # A team with too few results meets the others in made-up games that end as its season suggests.
    for game in spread_schedule(len(names), 8 if among else 30):
        if not (covered[names[game.home]] and covered[names[game.away]]):
            matchups.append(game)
            neutral = scored[[game.home, game.away]] + lift[[game.away, game.home]]
            neutral = np.maximum(neutral, LOWEST_SCORE * scored[[game.home, game.away]])
            scores.append((neutral[0] + home_edge / 2, neutral[1] - home_edge / 2))
    uneven = bool(np.sqrt(np.mean(opponents**2)) > TUNING["uneven_schedule"])
    return Targets(matchups, np.array(scores), list(covered.values()), uneven, claims, home_edge)


def _covered(seasons: Mapping[str, Season], results: Sequence[Game]) -> dict[str, bool]:
    played = appearances(results)
    return {name: season.is_covered_by(played[name]) for name, season in seasons.items()}


def _scores(results: Sequence[Game]) -> list[tuple[float, float]]:
    return [(float(game.home_points or 0), float(game.away_points or 0)) for game in results]


def _shows_a_wider_league(seasons: Mapping[str, Season], results: Sequence[Game]) -> bool:
    """Whether teams with no players here met each other often enough to be rated."""
    outsiders = len(appearances(results).keys() - seasons.keys())
    elsewhere = sum(game.home not in seasons and game.away not in seasons for game in results)
    return 0 < 2 * outsiders <= min(elsewhere, 2 * MOST_RATED_TEAMS) and all(
        _covered(seasons, results).values()
    )


def _strengths(results: Sequence[Game], names: Sequence[str]) -> StrengthsInResults:
    everyone, scores = list(appearances(results)), _scores(results)
    schedule, level = ScheduleMeans(matchups_of(results, everyone)), float(np.mean(scores))
    rated = schedule.correct(np.array(scores) - level, home_court=True)
    offense, defense = (
        each - np.average(each, weights=schedule.games) for each in (rated.offense, rated.defense)
    )
    own = [everyone.index(name) for name in names]
    return StrengthsInResults(
        level, offense[own], defense[own], (schedule.opponents @ (offense - defense))[own]
    )
