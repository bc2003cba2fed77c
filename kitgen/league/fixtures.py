"""Keep a league: what is to be played, entering and playing games, taking them back, and the odds."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, groupby
from statistics import fmean
from typing import ClassVar

import numpy as np

from kitgen.game.basic import BasicGame
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import How, League, LogEntry, Score, hosts
from kitgen.game.meeting import Terms
from kitgen.game.messages import option
from kitgen.game.records import Game
from kitgen.league import schedule
from kitgen.league.options import runs_within
from kitgen.league.quick_chart import quick_scores
from kitgen.league.schedule import Bracket, Standing, numbered_games, round_name
from kitgen.model.arrays import Ints
from kitgen.model.basic.pages import team_page
from kitgen.model.forecast import matchups_of
from kitgen.sim.basic import BasicMatch
from kitgen.sim.bulk import Arena
from kitgen.sim.engine.state import AWAY, HOME, POINTS
from kitgen.store.bundled import data_table

MOST_ODDS_RUNS = 100_000
MOST_ODDS_RECORDS = 10_000_000  # runs times teams, all in memory at once: about a gigabyte


@dataclass(frozen=True)
class Fixture:
    """A game with its number and its round."""

    number: int
    round: str
    game: Game
    playoff: bool = False

    @property
    def teams(self) -> set[str]:
        return {self.game.home, self.game.away}

    def as_row(self) -> dict[str, object]:
        """With the column names of a file of scores."""
        game = self.game
        teams = {"home": game.home, "away": game.away, "neutral": game.neutral}
        points = {"home_pts": game.home_points, "away_pts": game.away_points}
        return {"game": self.number, "round": self.round, **teams, **points}


Referee = Callable[[Sequence[Fixture], np.random.Generator], list[Score]]  # plays the games of one round


@dataclass(frozen=True)
class Leader:
    """A player's points in the games for which they were kept."""

    HEADINGS: ClassVar = ("A game", "Games", "Points", "Best")

    name: str
    team: str
    points_a_game: float
    games: int
    points: int
    best: int  # in one game

    @property
    def figures(self) -> tuple[str, ...]:
        """As they are shown under the `HEADINGS`."""
        return f"{self.points_a_game:.1f}", str(self.games), str(self.points), str(self.best)


@dataclass(frozen=True)
class State:
    """Where a league stands."""

    season: tuple[Fixture, ...]  # the games before the playoffs, played or not
    standings: tuple[Standing, ...]  # best first
    bracket: Bracket  # blank until the season is over
    playoffs: tuple[Fixture, ...]  # as far as their teams are known
    next: Fixture | None  # in the earliest unfinished round, the user's own game if there is one
    champion: str | None


def league_state(league: League) -> State:
    """Work out a league's standings, its playoffs, and its next game or its champion."""
    scores, games = league.scores(), ((at, game) for at, own in enumerate(league.rounds, 1) for game in own)
    season = tuple(
        Fixture(number, f"Round {at}", schedule.scored(game, scores.get(number)))
        for number, (at, game) in enumerate(games, 1)
    )
    table = schedule.standings((each.game for each in season), league.teams)
    seeds = [row.team for row in table] if season else league.teams
    over = all(each.game.played for each in season)
    bracket = schedule.draw_bracket(league.playoffs, seeds if over else (), scores, len(season) + 1)
    playoffs = tuple(
        Fixture(number, round_name(bracket, at), game, True) for at, number, game in numbered_games(bracket)
    )
    due = [each for each in season + playoffs if not each.game.played]
    mine = [each for each in due if each.round == due[0].round and each.teams & set(league.mine)]
    coming, winner = next(iter(mine + due), None), bracket[-1][0].winner
    return State(season, table, bracket, playoffs, coming, winner.team if winner else None)


def league_games(league: League, team: str | None = None, *, played_too: bool = False) -> list[Fixture]:
    """List the games that are still to be played, by one team or by all, as far as their teams are known."""
    state, name = league_state(league), team and league.chart.team(team).name
    games = (each for each in state.season + state.playoffs if played_too or not each.game.played)
    return [each for each in games if not name or name in each.teams]


def league_leaders(league: League) -> list[Leader]:
    """Return every player whose points were kept, playoffs included, with the best average first."""
    scores, kept = league.scores(), defaultdict(list)
    for fixture in league_games(league, played_too=True):
        if score := scores.get(fixture.number):
            sides = (fixture.game.home, score.home_players), (fixture.game.away, score.away_players)
            for team, players in sides:
                for name, points in (players or {}).items():
                    kept[name, team].append(points)
    found = [Leader(*who, fmean(own), len(own), sum(own), max(own)) for who, own in kept.items()]
    return sorted(found, key=lambda each: (-each.points_a_game, -each.games, each.name))


def enter(
    league: League, points: dict[str, int], players: Mapping[str, dict[str, int]], number: int | None = None
) -> League:
    """Record two teams' points, and their players', for their next meeting or the game with this number."""
    meetings = [each for each in league_games(league, played_too=True) if each.teams == set(points)]
    unplayed = (each for each in meetings if not each.game.played and number in (None, each.number))
    if (fixture := next(unplayed, None)) is None:
        raise InputError(_why_not_open(" and ".join(points), meetings, number))
    home, away = fixture.game.home, fixture.game.away
    score = Score(fixture.number, points[home], points[away], players.get(home), players.get(away))
    if score.home == score.away and (fixture.playoff or not league.chart.has_ties):
        raise InputError(f"This game cannot end {score.home}-{score.away}. Play overtime, and then enter it.")
    return replace(league, log=(*league.log, LogEntry("hand", (score,))))


def _why_not_open(both: str, meetings: Sequence[Fixture], number: int | None) -> str:
    if not meetings:
        return f"{both} are not due to meet. `kitgen league games` lists what is to be played."
    if number is not None and number not in (numbers := [each.number for each in meetings]):
        return f"{both} do not meet in game {number}. Choose from {', '.join(map(str, numbers))}."
    last = number or meetings[-1].number
    return (
        f"{both} have played {'game ' + str(number) if number else 'every game between them'}. "
        "To change a score, take it back first: `kitgen league undo LEAGUE " + option("game", last) + "`."
    )


def play(league: League, how: How, kit: Kit | None, rounds: int | None = 1, mine_too: bool = False) -> League:
    """Play so many rounds, or all that can be, as one entry. With no kit, they go by the quick chart."""
    referee: Referee = partial(_by_chart, league)
    if kit and how == "basic":
        referee = partial(_by_pages, kit)
    elif kit:
        referee = partial(_in_full, kit, Arena.of_teams(kit.rules, kit.teams))
    added: list[Score] = []
    begun: set[str] = set()
    now, waiting = league, () if mine_too else league.mine
    while True:
        due = [each for each in league_games(now) if each.teams.isdisjoint(waiting)]
        before = len(added)
        for name, group in groupby(due, lambda fixture: fixture.round):
            if name in begun or rounds is None or len(begun) < rounds:
                begun.add(name)
                added += _settled(list(group), referee, league.seed)
        if len(added) == before:
            return now
        now = replace(league, log=(*league.log, LogEntry(how, tuple(added))))


def _by_chart(league: League, due: Sequence[Fixture], random: np.random.Generator) -> list[Score]:
    pairs = [(league.rated[each.game.home], league.rated[each.game.away], each.game.neutral) for each in due]
    scoring = [home.scoring + away.scoring for home, away, _ in pairs]
    finals = quick_scores(league.chart, [league.chart.spread(*pair) for pair in pairs], scoring, random)
    return [Score(each.number, *final) for each, final in zip(due, finals.tolist(), strict=True)]


def _in_full(kit: Kit, arena: Arena, due: Sequence[Fixture], random: np.random.Generator) -> list[Score]:
    matchups = matchups_of((each.game for each in due), (team.name for team in kit.teams))
    played = arena.play(matchups, 1, int(random.integers(1 << 62)))

    def players(at: int) -> dict[str, int]:  # a team plays once in a round, so its tally is that game's
        planned, tallies = kit.teams[at].plan.time_on_floor(), played.player_tallies(at, kit.teams[at])
        return {name: int(own[POINTS]) for name, own in tallies.items() if name in planned or own[POINTS]}

    return [
        Score(each.number, int(home), int(away), players(matchup.home), players(matchup.away))
        for each, matchup, (home, away) in zip(due, matchups, played.points, strict=True)
    ]


def _by_pages(kit: Kit, due: Sequence[Fixture], random: np.random.Generator) -> list[Score]:
    scores = []
    for each in due:
        home, away = (team_page(kit, kit.team(name)) for name in (each.game.home, each.game.away))
        game = BasicGame((home, away), Terms(neutral=each.game.neutral))
        match = BasicMatch(game, int(random.integers(1 << 62)))
        match.play()
        players = ({name: sum(own) for name, own in match.box_score(side).items()} for side in (HOME, AWAY))
        scores.append(Score(each.number, *match.score, *players))
    return scores


def _settled(due: Sequence[Fixture], referee: Referee, seed: int) -> list[Score]:
    """Play one round. If a playoff game is tied, its round is played again."""
    random = np.random.default_rng([seed, due[0].number])
    while True:
        scores = referee(due, random)
        if not (due[0].playoff and any(score.home == score.away for score in scores)):
            return scores


def undo(league: League, number: int | None = None) -> League:
    """Take back the last entry, or one game, provided that no playoff score rests on it."""
    if number is None:
        if not league.log:
            raise InputError("Nothing has been played yet, so there is nothing to undo.")
        return replace(league, log=league.log[:-1])
    if number not in league.scores():
        listing = "`kitgen league games " + option("all") + "`"
        raise InputError(f"Game {number} has no score to undo. " + listing + " lists the numbers.")
    entries = (
        replace(entry, scores=tuple(score for score in entry.scores if score.game != number))
        for entry in league.log
    )
    undone = replace(league, log=tuple(entry for entry in entries if entry.scores))
    if unseeded := undone.scores().keys() - {
        fixture.number for fixture in league_games(undone, played_too=True)
    }:
        raise InputError(
            f"Playoff games rest on game {number}. Undo them first, from game {max(unseeded)} back; "
            "plain `kitgen league undo` takes back the last entry."
        )
    return undone


@dataclass(frozen=True)
class Odds:
    """A team's chances of reaching the playoffs and the final, and of the title."""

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
        self.ratings = np.array([league.rated[name].rating for name in league.teams])
        self.scoring = np.array([league.rated[name].scoring for name in league.teams])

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
        for fixture in league_state(self.league).season:
            home, away = place[fixture.game.home], place[fixture.game.away]
            sides = np.full(self.runs, home), np.full(self.runs, away)
            points = self.play(fixture.number, *sides, fixture.game.neutral).T
            for team, own, other in ((home, *points), (away, *points[::-1])):
                totals[:, team] += schedule.record([(own, other)])
        last_resort = np.argsort(np.argsort(teams)) if self.league.rounds else np.arange(len(teams))
        keys = np.broadcast_arrays(last_resort[:, None], *reversed(Standing("", *totals).order))
        return np.lexsort(keys, axis=0).T, totals[0]

    def series(self, first_game: int, better: Ints, worse: Ints) -> Ints:
        """1 where the better seed wins. Games that were not needed cannot change who did."""
        playoffs = self.league.playoffs
        won = np.zeros(self.runs, dtype=np.int64)
        for number, at_home in enumerate(hosts(playoffs.best_of), first_game):
            home, away = (better, worse) if at_home else (worse, better)
            points = self.play(number, home, away, playoffs.neutral)
            while number not in self.known and (tied := points[:, 0] == points[:, 1]).any():
                points[tied] = self.play(number, home[tied], away[tied], playoffs.neutral)
            won += (points[:, 0] > points[:, 1]) == at_home
        return (2 * won > playoffs.best_of).astype(np.int64)


def league_odds(league: League, runs: int | None = None, seed: int = 0) -> list[Odds]:
    """Play out the rest of a league many times by its chart, and list the likeliest champion first."""
    most = min(MOST_ODDS_RUNS, MOST_ODDS_RECORDS // len(league.teams))
    runs = runs_within(data_table("quick")["league"]["odds_runs"] if runs is None else runs, most)
    futures, playoffs, run = _Futures(league, runs, seed), league.playoffs, np.arange(runs)
    order, wins = futures.season()
    numbers = count(league.scheduled + 1, playoffs.best_of)
    alive = finalists = np.tile(
        np.array(schedule.seed_order(playoffs.teams))[:, None] - 1, runs
    )  # seeds, from 0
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
