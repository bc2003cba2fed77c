"""A seeded knockout. The best seeds get the byes, and the top two can meet only in the final."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from kitgen.game.leagues.saved_league import Playoffs, Score
from kitgen.game.records import Game
from kitgen.store.bundled import data_table

LAST_ROUNDS = ("Final", "Semifinals", "Quarterfinals")
BETTER_SEED_HOSTS = {1: "H", 3: "HAH", 5: "HHAAH", 7: "HHAAHAH"}


@dataclass(frozen=True)
class Seeded:
    seed: int
    team: str = ""  # blank until the season is over


@dataclass(frozen=True)
class Series:
    sides: tuple[Seeded | None, Seeded | None]  # as they stand on the page; None is not yet known
    first_game: int = 0  # its number; a bye has none
    games: tuple[Game, ...] = ()  # those played, and then the next if there is one
    winner: Seeded | None = None

    @property
    def bye(self) -> bool:
        return not self.first_game

    def wins(self, team: str) -> int:
        return sum(_winner(game) == team for game in self.games)


Bracket = tuple[tuple[Series, ...], ...]  # by round


def usual_playoff_teams(teams: int) -> int:
    sizes: list[list[int]] = data_table("quick")["league"]["playoff_teams"]
    return next((size for fewest, size in sizes if teams >= fewest), 2)


def seed_order(teams: int) -> list[int]:
    """The seeds down the first round's lines. Those above `teams` are byes."""
    order = [1]
    while len(order) < teams:
        order = [seed for each in order for seed in (each, 2 * len(order) + 1 - each)]
    return order


def round_name(bracket: Bracket, at: int) -> str:
    left = len(bracket) - 1 - at
    if left < len(LAST_ROUNDS):
        return LAST_ROUNDS[left]
    return "Opening round" if any(series.bye for series in bracket[at]) else f"Round of {2 << left}"


def draw_bracket(
    playoffs: Playoffs, seeds: Sequence[str], scores: Mapping[int, Score], first_game: int = 1
) -> Bracket:
    """The bracket as far as these scores take it. With no `seeds`, it is blank."""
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
    """Each game whose teams are known, with its round, from 0, and its number."""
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
    for number, host in enumerate(BETTER_SEED_HOSTS[playoffs.best_of], first):
        home, away = (better, worse) if host == "H" else (worse, better)
        game = Game(home.team, away.team, neutral=playoffs.neutral)
        if score := scores.get(number):
            game = replace(game, home_points=score.home, away_points=score.away)
        series = replace(series, games=(*series.games, game))
        for side in (upper, lower):
            if 2 * series.wins(side.team) > playoffs.best_of:
                return replace(series, winner=side)
        if not score:
            break
    return series


def _winner(game: Game) -> str | None:
    if game.home_points is None or game.away_points is None:
        return None
    return game.home if game.home_points > game.away_points else game.away
