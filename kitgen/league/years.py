"""Season after season: play it in full, rate it, hold the off-season, and watch the league's balance."""

import random
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kitgen.game.kit import Kit
from kitgen.game.league import Dynasty, Playoffs, Score, SeasonRecord
from kitgen.game.records import Game
from kitgen.game.team import Team
from kitgen.league.careers import members, next_kit
from kitgen.league.off_season import Manager, OffSeason, OffSeasonRules, Purchase, Signing, draft_line
from kitgen.league.schedule import (
    Standing,
    draw_bracket,
    numbered_games,
    standings,
    usual_playoff_teams,
    usual_rounds,
)
from kitgen.model.arrays import Floats
from kitgen.model.forecast import Forecast, matchups_of, spread_schedule
from kitgen.model.roster_moves import everyone_back
from kitgen.sim.bulk import Arena, Matchup
from kitgen.store.bundled import data_table

SAMPLED_OPPONENTS = 8  # a team, for the league's expected scoring; every team counts equally


@dataclass(frozen=True)
class Finish:
    table: Sequence[Standing]
    champion: str


@dataclass(frozen=True)
class NewYear:
    """A dynasty just after an off-season."""

    kit: Kit
    dynasty: Dynasty
    signings: Sequence[Signing]
    purchases: Sequence[Purchase]

    def moves_of(self, teams: Container[str]) -> list[dict[str, object]]:
        """List these teams' signings and purchases, as plain data."""
        return [
            {"season": self.dynasty.season, "move": kind} | vars(each)
            for kind, made in (("rookie", self.signings), ("improvement", self.purchases))
            for each in made
            if each.team in teams
        ]


def found_dynasty(kit: Kit, rules: OffSeasonRules) -> Dynasty:
    """Start a dynasty with this kit as its first season."""
    yardstick = kit.teams[np.argsort(_against(kit, kit.teams[0]))[len(kit.teams) // 2]]
    return Dynasty(
        title=kit.title or kit.rules.title,
        careers=tuple(member.career for member in members(everyone_back(kit), (), rules.years)),
        yardstick=yardstick,
        par=float(_against(kit, yardstick).mean()),
    )


def _against(kit: Kit, yardstick: Team) -> Floats:
    """The percentage by which each team outscores the yardstick on a neutral court, by exact odds.

    It is a log percentage, so that a strong team and an equally weak one cancel in the mean.
    """
    teams = len(kit.teams)
    points = Forecast([*kit.teams, yardstick], kit.bonus, kit.rules).points(
        [Matchup(at, teams, True) for at in range(teams)]
    )
    own, other = np.log(np.maximum(points, 1)).T
    return np.asarray(100 * (own - other))


def play_season(kit: Kit, season: int, seed: int) -> Finish:
    """Play the usual schedule and playoffs in full."""
    arena, luck = Arena.of_teams(kit.rules, kit.teams), np.random.default_rng([seed, season])
    names = [team.name for team in kit.teams]

    def finals(games: Iterable[Game]) -> Any:
        return arena.scores(matchups_of(games, names), 1, int(luck.integers(1 << 62)))[:, 0].tolist()

    games = [game for games in usual_rounds(names, int(luck.integers(1 << 30))) for game in games]
    table = standings(
        Game(game.home, game.away, *final) for game, final in zip(games, finals(games), strict=True)
    )
    playoffs = Playoffs(usual_playoff_teams(len(names)))
    scores: dict[int, Score] = {}
    while True:
        bracket = draw_bracket(playoffs, [row.team for row in table], scores)
        if winner := bracket[-1][0].winner:
            return Finish(table, winner.team)
        due = {number: game for _, number, game in numbered_games(bracket) if not game.played}
        scores |= {
            number: Score(number, *final) for number, final in zip(due, finals(due.values()), strict=True)
        }


def season_record(kit: Kit, dynasty: Dynasty, finish: Finish) -> SeasonRecord:
    """Rate the teams of a season that has been played."""
    ratings = 100 + _against(kit, dynasty.yardstick) - dynasty.par
    points = Forecast(kit.teams, kit.bonus, kit.rules).points(
        spread_schedule(len(kit.teams), SAMPLED_OPPONENTS)
    )
    return SeasonRecord(
        season=dynasty.season,
        champion=finish.champion,
        mean_rating=round(float(ratings.mean()), 3),
        rating_sd=round(float(ratings.std()), 3),
        points_per_game=round(float(points.mean()), 3),
        ratings={team.name: round(float(rating), 1) for team, rating in zip(kit.teams, ratings, strict=True)},
        wins={row.team: row.wins for row in finish.table},
    )


def new_year(
    kit: Kit,
    dynasty: Dynasty,
    finish: Finish,
    rules: OffSeasonRules,
    managers: Mapping[str, Manager],
    seed: int,
) -> NewYear:
    """Hold the off-season that follows a season, and make the next kit."""
    chance = random.Random(f"{seed} {dynasty.season}")
    line = draft_line(dynasty.draft_line, finish.table, finish.champion, rules, chance)
    record, kit = season_record(kit, dynasty, finish), everyone_back(kit)
    roster = members(kit, dynasty.careers, rules.years)
    off_season = OffSeason(roster, rules, managers, chance)
    off_season.play(line, finish.table, kit)
    after = replace(
        dynasty,
        draft_line=line,
        careers=tuple(member.career for member in off_season.roster),
        past=(*dynasty.past, record),
    )
    made = next_kit(kit, f"{dynasty.title}, season {after.season}", roster, off_season.roster)
    return NewYear(made, after, off_season.signings, off_season.purchases)


@dataclass(frozen=True)
class Gauge:
    """One figure over the seasons, and the limits that it should keep within."""

    name: str
    values: tuple[float, ...]
    low: float
    high: float
    limit_names: tuple[str, str]

    @property
    def seasons_outside(self) -> int:
        return sum(not self.low <= value <= self.high for value in self.values)


@dataclass(frozen=True)
class Balance:
    gauges: tuple[Gauge, ...]
    titles: tuple[tuple[str, int], ...]  # most first
    dominated: bool | None  # by one team; None if it is too early to say


def balance_of(past: Sequence[SeasonRecord]) -> Balance:
    """Measure whether a dynasty has stayed level, varied and open."""
    limits = data_table("dynasty")["balance"]
    drift, (least, most) = limits["drift"], limits["spread"]

    def gauge(name: str, values: list[float], low: float, high: float, names: tuple[str, str]) -> Gauge:
        return Gauge(name, tuple(values), low * values[0], high * values[0], names)

    level = (1 - drift, 1 + drift, (f"{drift:.0%} down", f"{drift:.0%} up"))
    apart = (least, most, (f"{least:g} × the start", f"{most:g} × the start"))
    titles = Counter(season.champion for season in past).most_common()
    gauges = (
        gauge("Mean rating", [season.mean_rating for season in past], *level),
        gauge("Points a game", [season.points_per_game for season in past], *level),
        gauge("Gap between teams (SD)", [season.rating_sd for season in past], *apart),
    )
    dominated = titles[0][1] > limits["titles"] * len(past)
    return Balance(gauges, tuple(titles), dominated if len(past) >= limits["fewest_seasons"] else None)
