"""Each team's chances, from playing the rest of a league by the quick chart many times."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from kitgen.game.leagues.saved_league import League
from kitgen.league.quick.play import quick_scores
from kitgen.league.season.bracket import BETTER_SEED_HOSTS, seed_order
from kitgen.league.season.fixtures import season_fixtures
from kitgen.league.season.standings import Standing, record
from kitgen.model.arrays import Ints


@dataclass(frozen=True)
class Odds:
    team: str
    wins: float  # at the season's end, on average
    playoffs: float
    final: float
    title: float


class _Futures:
    """Many copies of a league. Teams are known by their places in `league.teams`."""

    def __init__(self, league: League, runs: int, seed: int) -> None:
        self.league, self.runs, self.random = league, runs, np.random.default_rng(seed)
        self.known = league.scores()
        rated = {team.name: team for team in league.chart.teams}
        self.ratings = np.array([rated[name].rating for name in league.teams])
        self.scoring = np.array([rated[name].scoring for name in league.teams])

    def play(self, number: int, home: Ints, away: Ints, neutral: bool) -> Ints:
        if score := self.known.get(number):
            return np.tile((score.home, score.away), (len(home), 1))
        chart = self.league.chart
        spreads = np.round(self.ratings[home] - self.ratings[away] + (0 if neutral else chart.home_edge), 6)
        return quick_scores(chart, spreads, self.scoring[home] + self.scoring[away], self.random)

    def season(self) -> tuple[Ints, Ints]:
        """For each run, the teams in the order of the standings; and each team's wins."""
        teams = self.league.teams
        place = {name: at for at, name in enumerate(teams)}
        totals = np.zeros((5, len(teams), self.runs), dtype=np.int64)
        for fixture in season_fixtures(self.league):
            game = fixture.game
            home, away = place[game.home], place[game.away]
            points = self.play(
                fixture.number, np.full(self.runs, home), np.full(self.runs, away), game.neutral
            ).T
            for team, own, other in ((home, *points), (away, *points[::-1])):
                totals[:, team] += record([(own, other)])
        last_resort = np.argsort(np.argsort(teams)) if self.league.rounds else np.arange(len(teams))
        keys = np.broadcast_arrays(last_resort[:, None], *reversed(Standing("", *totals).order))
        return np.lexsort(keys, axis=0).T, totals[0]

    def series(self, first_game: int, better: Ints, worse: Ints) -> Ints:
        """1 where the better seed wins. Games that were not needed cannot change who did."""
        playoffs = self.league.playoffs
        won = np.zeros(self.runs, dtype=np.int64)
        for number, host in enumerate(BETTER_SEED_HOSTS[playoffs.best_of], first_game):
            home, away = (better, worse) if host == "H" else (worse, better)
            points = self.play(number, home, away, playoffs.neutral)
            while number not in self.known and (tied := points[:, 0] == points[:, 1]).any():
                points[tied] = self.play(number, home[tied], away[tied], playoffs.neutral)
            won += (points[:, 0] > points[:, 1]) == (host == "H")
        return (2 * won > playoffs.best_of).astype(np.int64)


def title_odds(league: League, runs: int, seed: int = 0) -> list[Odds]:
    """The likeliest champion first."""
    futures, playoffs, run = _Futures(league, runs, seed), league.playoffs, np.arange(runs)
    order, wins = futures.season()
    numbers = count(league.scheduled + 1, playoffs.best_of)
    alive = finalists = np.tile(np.array(seed_order(playoffs.teams))[:, None] - 1, runs)  # seeds, from 0
    while len(alive) > 1:
        finalists, winners = alive, []
        for better, worse in np.sort(alive.reshape(-1, 2, runs), axis=1):
            bye = worse[0] >= playoffs.teams
            won = 1 if bye else futures.series(next(numbers), order[run, better], order[run, worse])
            winners.append(np.where(won, better, worse))
        alive = np.array(winners)
    through, final, title = (
        np.bincount(teams.ravel(), minlength=len(league.teams)) / runs
        for teams in (order[:, : playoffs.teams], order[run, finalists], order[run, alive])
    )
    rows = np.column_stack([wins.mean(axis=1), through, final, title]).tolist()
    odds = [Odds(team, *row) for team, row in zip(league.teams, rows, strict=True)]
    return sorted(odds, key=lambda each: (-each.title, -each.final, -each.playoffs, -each.wins))
