"""A league that is kept between sittings. Only its entries change; everything else follows from them."""

from dataclasses import dataclass
from typing import Literal

from kitgen.game.errors import BrokenRule
from kitgen.game.leagues.chart import Chart
from kitgen.game.records import Game

MOST_PLAYOFF_TEAMS = 68
LONGEST_SERIES = 7
MOST_POINTS = 9999

How = Literal["hand", "quick", "full"]


@dataclass(frozen=True)
class Playoffs:
    """A seeded knockout. The better seed is at home first, and for the deciding game."""

    teams: int
    best_of: int = 1
    neutral: bool = False

    def __post_init__(self) -> None:
        if not 2 <= self.teams <= MOST_PLAYOFF_TEAMS:
            raise BrokenRule(f"A bracket cannot hold {self.teams} teams. Make it 2 to {MOST_PLAYOFF_TEAMS}.")
        if self.best_of not in range(1, LONGEST_SERIES + 1, 2):
            raise BrokenRule(f"A series cannot be the best of {self.best_of}. Make it 1, 3, 5 or 7.")


@dataclass(frozen=True)
class Score:
    game: int  # its number on the schedule, from 1; the playoffs' numbers follow
    home: int
    away: int

    def __post_init__(self) -> None:
        for points in (self.home, self.away):
            if not 0 <= points <= MOST_POINTS:
                raise BrokenRule(f"A team cannot score {points}. Give points from 0 to {MOST_POINTS}.")


@dataclass(frozen=True)
class LogEntry:
    """The scores that one command added, and that one undo takes back."""

    how: How
    scores: tuple[Score, ...]


@dataclass(frozen=True, kw_only=True)
class League:
    title: str
    paper: str = "letter"
    seed: int = 0
    teams: tuple[str, ...]  # best rated first
    mine: tuple[str, ...] = ()  # the teams whose games wait to be played by hand
    playoffs: Playoffs
    log: tuple[LogEntry, ...] = ()
    rounds: tuple[tuple[Game, ...], ...]  # with none, the playoffs are seeded by rating
    chart: Chart

    def __post_init__(self) -> None:
        named = {team for games in self.rounds for game in games for team in (game.home, game.away)}
        rated = {team.name for team in self.chart.teams}
        if strangers := (named | set(self.mine)) - set(self.teams) | set(self.teams) - rated:
            raise BrokenRule(f'"{min(strangers)}" is not one of the league\'s teams. Check its spelling.')
        if self.playoffs.teams > len(set(self.teams)):
            raise BrokenRule(
                f"A league of {len(self.teams)} teams cannot send {self.playoffs.teams} to the playoffs. "
                f"Make it {len(self.teams)} or fewer."
            )
        if self.seed < 0:
            raise BrokenRule(f'"seed" is {self.seed}. Make it 0 or more.')

    @property
    def scheduled(self) -> int:
        return sum(map(len, self.rounds))

    def scores(self) -> dict[int, Score]:
        return {score.game: score for entry in self.log for score in entry.scores}

    def title_of(self, team: str) -> str:
        return self.chart.team(team).title
