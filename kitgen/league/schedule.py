"""The shape of a season: who plays whom, the league table, and the playoffs' bracket."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from kitgen.game.league import Playoffs, Score, hosts
from kitgen.game.records import Game
from kitgen.store.bundled import data_table

Round = tuple[Game, ...]  # no team plays twice in one
TIEBREAKS = "Point difference, then points scored, break a tie."  # `Standing.order`, in print
LAST_ROUNDS = ("Final", "Semifinals", "Quarterfinals")


def rounds(teams: Sequence[str], meetings: int = 2) -> tuple[Round, ...]:
    """Make a round robin in which no team's home and away games differ by more than one."""
    there = _circle(teams)
    back = list(map(_returned, there))
    return tuple(games for meeting in range(meetings) for games in (back if meeting % 2 else there))


def _circle(teams: Sequence[str], most_rounds: int | None = None) -> list[Round]:
    """The circle method. In each round one team on the circle meets the team in the middle, or rests."""
    size = len(teams) - 1 + len(teams) % 2
    found = []
    for turn in range(size)[:most_rounds]:
        meeting = [((turn + step) % size, (turn - step) % size, step) for step in range(1, size // 2 + 1)]
        if size < len(teams):
            meeting.append((turn, size, turn))
        pairs = [(one, other) if host % 2 else (other, one) for one, other, host in meeting]
        found.append(tuple(Game(teams[home], teams[away]) for home, away in pairs))
    return found


def usual_rounds(teams: Sequence[str], seed: int = 0) -> tuple[Round, ...]:
    """Schedule home and away against everyone or, if that is too many games, against a random part."""
    limits = data_table("quick")["league"]
    if 2 * (len(teams) - 1) <= limits["most_games_a_team"]:
        return rounds(teams)
    there = _circle(random.Random(seed).sample(teams, len(teams)), limits["cut_games_a_team"] // 2)
    return (*there, *map(_returned, there))


def in_rounds(games: Iterable[Game]) -> tuple[Round, ...]:
    """Cut a schedule into rounds, without its scores. One starts whenever a team is due to play again."""
    found: list[list[Game]] = []
    busy: set[str] = set()
    for game in games:
        if not found or game.home in busy or game.away in busy:
            found.append([])
            busy = set()
        found[-1].append(Game(game.home, game.away, neutral=game.neutral, date=game.date))
        busy |= {game.home, game.away}
    return tuple(map(tuple, found))


def _returned(games: Round) -> Round:
    return tuple(Game(game.away, game.home) for game in games)


@dataclass(frozen=True)
class Standing:
    """A team's row of the table. Its properties also work on arrays, for many seasons at once."""

    team: str
    wins: int
    losses: int
    ties: int
    points_for: int
    points_against: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def share(self) -> float:
        """Of games won, with a tie as half a win. A team that has not played stands at one half."""
        idle = self.games == 0
        return (self.wins + (self.ties + idle) / 2) / (self.games + idle)

    @property
    def difference(self) -> int:
        return self.points_for - self.points_against

    @property
    def order(self) -> tuple[float, ...]:
        """The keys by which teams are ranked, lowest first."""
        return -self.share, -self.difference, -self.points_for


def standings(games: Iterable[Game], teams: Iterable[str] = ()) -> tuple[Standing, ...]:
    """Rank the teams by their `order`, and then by name.

    Unplayed games count for nothing. `teams` are listed even if no game names them.
    """
    scores: dict[str, list[tuple[int, int]]] = defaultdict(list, {team: [] for team in teams})
    for game in games:
        at_home, visiting = scores[game.home], scores[game.away]
        if game.home_points is not None and game.away_points is not None:
            at_home.append((game.home_points, game.away_points))
            visiting.append((game.away_points, game.home_points))
    table = [Standing(team, *record(played)) for team, played in scores.items()]
    return tuple(sorted(table, key=lambda row: (row.order, row.team)))


def record(scores: Iterable[Sequence[Any]]) -> list[Any]:
    """Count wins, losses, ties, and points for and against, from a team's (own, other) scores."""
    games = [(own > other, own < other, own == other, own, other) for own, other in scores]
    return [sum(column) for column in zip(*games, strict=True)] or [0] * 5


@dataclass(frozen=True)
class Seeded:
    """A line of the bracket."""

    seed: int
    team: str = ""  # blank until the season is over


@dataclass(frozen=True)
class Series:
    """Two lines of the bracket, and the games between their teams."""

    sides: tuple[Seeded | None, Seeded | None]  # as they stand on the page; None is not yet known
    first_game: int = 0  # its number; a bye has none
    games: tuple[Game, ...] = ()  # those played, and then the next if there is one
    winner: Seeded | None = None

    @property
    def bye(self) -> bool:
        return not self.first_game

    def wins(self, team: str) -> int:
        return next(row.wins for row in standings(self.games, [team]) if row.team == team)


Bracket = tuple[tuple[Series, ...], ...]  # by round


def usual_playoff_teams(teams: int) -> int:
    """Return how many of so many teams go to the playoffs."""
    sizes: list[list[int]] = data_table("quick")["league"]["playoff_teams"]
    return next((size for fewest, size in sizes if teams >= fewest), 2)


def seed_order(teams: int) -> list[int]:
    """List the seeds down the first round's lines. Those above `teams` are byes."""
    order = [1]
    while len(order) < teams:
        order = [seed for each in order for seed in (each, 2 * len(order) + 1 - each)]
    return order


def round_name(bracket: Bracket, at: int) -> str:
    """Name a round of the playoffs, counted from 0."""
    left = len(bracket) - 1 - at
    if left < len(LAST_ROUNDS):
        return LAST_ROUNDS[left]
    return "Opening round" if any(series.bye for series in bracket[at]) else f"Round of {2 << left}"


def draw_bracket(
    playoffs: Playoffs, seeds: Sequence[str], scores: Mapping[int, Score], first_game: int = 1
) -> Bracket:
    """Fill in the bracket as far as these scores take it. With no `seeds`, it is blank."""
    names = dict(enumerate(seeds, 1))
    order = seed_order(playoffs.teams)
    alive = [Seeded(seed, names.get(seed, "")) if seed <= playoffs.teams else None for seed in order]
    numbers = count(first_game, playoffs.best_of)
    rounds: list[tuple[Series, ...]] = []
    while len(alive) > 1:
        played = tuple(
            _series(playoffs, upper, lower, next(numbers), scores)
            if lower or rounds
            else Series((upper, None), winner=upper)
            for upper, lower in zip(alive[::2], alive[1::2], strict=True)
        )
        rounds.append(played)
        alive = [series.winner for series in played]
    return tuple(rounds)


def numbered_games(bracket: Bracket) -> Iterator[tuple[int, int, Game]]:
    """Yield each game whose teams are known, with its round, from 0, and its number."""
    for at, played in enumerate(bracket):
        for series in played:
            yield from ((at, number, game) for number, game in enumerate(series.games, series.first_game))


def _series(
    playoffs: Playoffs, upper: Seeded | None, lower: Seeded | None, first: int, scores: Mapping[int, Score]
) -> Series:
    series = Series((upper, lower), first)
    if not (upper and lower and upper.team):
        return series
    better, worse = sorted((upper, lower), key=lambda side: side.seed)
    for number, at_home in enumerate(hosts(playoffs.best_of), first):
        home, away = (better, worse) if at_home else (worse, better)
        game = scored(Game(home.team, away.team, neutral=playoffs.neutral), scores.get(number))
        series = replace(series, games=(*series.games, game))
        for side in (upper, lower):
            if 2 * series.wins(side.team) > playoffs.best_of:
                return replace(series, winner=side)
        if not game.played:
            break
    return series


def scored(game: Game, score: Score | None) -> Game:
    """Return a game with its score, if it has one."""
    return replace(game, home_points=score.home, away_points=score.away) if score else game
