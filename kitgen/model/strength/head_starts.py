"""How much better one team is than another on a neutral court, and the head start that evens them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.model.arrays import Floats
from kitgen.model.strength.forecast import spread_schedule
from kitgen.model.strength.margins import neutral_margins
from kitgen.sim import compiled
from kitgen.sim.bulk import Matchup, play_games
from kitgen.store.bundled import data_table

TUNING = data_table("model")["pairings"]


@dataclass(frozen=True)
class Pairings:
    """Arrays are [team, opponent]."""

    margins: Floats
    wins: Floats
    error: float  # a margin's standard error
    margin_sd: float  # of one game about its expected margin
    curve_error: float = 0  # what a win chance's standard error gains, if it is read off a normal curve


def pairings(kit: Kit, teams: Sequence[Team], games: int, seed: int) -> Pairings:
    """A few teams play each pairing out. Many are forecast, with a simulated correction for each team."""
    return _pairings(_only(kit, teams), games, seed)


def usual_games(teams: int) -> int:
    most = max(TUNING["most_games"], TUNING["games_a_team"] * teams)
    return int(min(TUNING["games_a_pairing"] * teams * (teams - 1) // 2, most))


def handicaps(kit: Kit, teams: Sequence[Team], effort: float = 1.0) -> Floats:
    """[team, opponent]: the head start to give the opponent, to the half point. Always the same for a kit."""
    return _handicaps(_only(kit, teams), effort)


def head_start(home: int, away: int, points: float) -> Matchup:
    """A neutral game in which the away team starts `points` ahead, or behind if they are negative."""
    return Matchup(home, away, neutral=True, home_start=max(-points, 0), away_start=max(points, 0))


def to_half_point(points: float) -> float:
    return round(2 * points) / 2


def _only(kit: Kit, teams: Sequence[Team]) -> Kit:
    return replace(kit, teams=tuple(teams), printed=(), results=(), outsiders=())


@lru_cache(maxsize=2)
def _handicaps(kit: Kit, effort: float) -> Floats:
    rules, teams = kit.rules, kit.teams
    table = _pairings(kit, round(effort * usual_games(len(teams))), 0)
    spread = max(table.margin_sd, 1)
    # On a whole number ties go to overtime, where the stronger team has an edge of this many points.
    tie_edge = normal(table.margins * np.sqrt(rules.overtime_minutes / rules.minutes) / spread) - 0.5
    starts = _nearest_start(table.margins, tie_edge)
    pairs = len(teams) * (len(teams) - 1) // 2
    runs = compiled.affordable(
        effort * min(TUNING["games_a_pairing"], TUNING["most_handicap_games"] // pairs)
    )
    if runs < TUNING["enough_games"]:
        return starts
    # A head start changes the end game, so try it, and move it by what the wins are off.
    schedule = [
        head_start(game.home, game.away, starts[game.home, game.away]) for game in spread_schedule(len(teams))
    ]
    wins = play_games(rules, teams, schedule, runs // 2, 1).home_wins
    off = _both_ways(schedule, wins - 0.5) / NormalDist(0, spread).pdf(0)
    # The table and these games each count by how sure they are.
    doubt, luck = table.error**2 + TUNING["forecast_error"] ** 2, np.pi / 2 * spread**2 / runs
    tried = _worth(starts, tie_edge) + off
    return _nearest_start(table.margins + doubt / (doubt + luck) * (tried - table.margins), tie_edge)


def _worth(starts: Floats, tie_edge: Floats) -> Floats:
    return np.where(starts % 1, starts, starts - tie_edge)


def _nearest_start(wanted: Floats, tie_edge: Floats) -> Floats:
    choices = (np.round(2 * wanted) + np.array([0, -1, 1])[:, None, None]) / 2
    best = np.abs(_worth(choices, tie_edge) - wanted).argmin(axis=0)
    nearest: Floats = np.choose(best, choices) + 0.0
    return nearest


def normal(sds: Floats) -> Floats:
    chances: Floats = np.vectorize(NormalDist().cdf)(sds)
    return chances


@lru_cache(maxsize=2)
def _pairings(kit: Kit, games: int, seed: int) -> Pairings:
    rules, teams, count = kit.rules, kit.teams, len(kit.teams)
    schedule = [head_start(game.home, game.away, 0) for game in spread_schedule(count)]
    runs = max(compiled.affordable(games) // len(schedule), 2)
    played = play_games(rules, teams, schedule, runs, seed)
    margin_sd = float(np.sqrt(np.mean(played.margin_sd**2)))
    if 2 * runs >= TUNING["enough_games"] and len(schedule) == count * (count - 1):
        wins = 0.5 + _both_ways(schedule, played.home_wins - 0.5)
        return Pairings(_both_ways(schedule, played.margin), wins, margin_sd / np.sqrt(2 * runs), margin_sd)

    margins = neutral_margins(kit)
    homes, aways = np.array([(game.home, game.away) for game in schedule]).T
    left = played.margin - margins[homes, aways]
    a_team = 2 * len(schedule) / count
    residuals = (np.bincount(homes, left) - np.bincount(aways, left)) / a_team * (count - 1) / count
    # Trust the residuals only so far as they stand out from their own luck.
    luck = margin_sd**2 / (a_team * runs)
    trust = max(1 - luck / max(float(residuals.var()), 1e-9), 0)
    margins += trust * (residuals[:, None] - residuals)
    error = float(np.sqrt(2 * max(trust, 0.5) * luck + TUNING["forecast_error"] ** 2))
    paces = np.array([team.pace for team in teams])
    wins = normal(margins / max(margin_sd, 1) / np.sqrt((paces[:, None] + paces) / (2 * paces.mean())))
    return Pairings(margins, wins, error, margin_sd, TUNING["curve_error"])


def _both_ways(schedule: Sequence[Matchup], home_edges: Floats) -> Floats:
    """[team, opponent]: the mean of a team's edge as the home side and as the away side."""
    homes, aways = np.array([(game.home, game.away) for game in schedule]).T
    edges = np.zeros((max(homes.max(), aways.max()) + 1,) * 2)
    edges[homes, aways] = home_edges
    means: Floats = (edges - edges.T) / 2
    return means
