"""What each team should score and allow: a schedule with scores, real where the results reach."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kitgen.game.records import Game, appearances, played_among
from kitgen.model.arrays import Floats
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.fitting.team_estimates import estimate_teams
from kitgen.model.fitting.team_seasons import Season
from kitgen.model.strength.forecast import matchups_of, spread_schedule
from kitgen.sim.bulk import Matchup
from kitgen.store.bundled import data_table

TUNING = data_table("model")["refit"]
MOST_RATED_TEAMS = 1200
TELLS_DEFENSE = frozenset(("field_goal_attempts", "turnovers", "steals"))  # it takes all three
LOWEST_SCORE = 0.25  # of a team's own points a game, whomever it meets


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
