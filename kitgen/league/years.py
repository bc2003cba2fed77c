"""Season after season: play it in full, rate it, hold the off-season, and make the next kit."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from kitgen.game.card import Card, exact_output
from kitgen.game.kit import Kit
from kitgen.game.league import Career, Dynasty, Playoffs, Score, SeasonRecord
from kitgen.game.records import Game
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Player, Team
from kitgen.league import schedule
from kitgen.league.off_season import Manager, Member, OffSeason, OffSeasonRules, Purchase, Signing, draft_line
from kitgen.league.schedule import Standing, draw_bracket, numbered_games, standings
from kitgen.model.arrays import Floats
from kitgen.model.forecast import Forecast, matchups_of, spread_schedule
from kitgen.model.planner import with_marked_cards, with_shooter
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of
from kitgen.model.roster_moves import everyone_back
from kitgen.model.team_strength import average_team, strengths
from kitgen.model.worth import MOST_TEAMWORK
from kitgen.sim.bulk import Arena, Matchup
from kitgen.store.bundled import data_table

BALANCE = data_table("dynasty")["balance"]
CLASSMATES = 2  # neighbors on a roster who start in the same year, so that a team's core ages together
SAMPLED_OPPONENTS = 8  # a team, for the league's expected scoring; every team counts equally


@dataclass(frozen=True)
class Finish:
    """How a season ended."""

    table: Sequence[Standing]
    champion: str


@dataclass(frozen=True)
class NewYear:
    """A dynasty just after an off-season."""

    kit: Kit
    dynasty: Dynasty
    moves: Sequence[Signing | Purchase]


def found_dynasty(kit: Kit, rules: OffSeasonRules) -> Dynasty:
    """Start a dynasty with this kit as its first season."""
    yardstick = kit.teams[np.argsort(strengths(kit, kit.teams))[len(kit.teams) // 2]]
    return Dynasty(
        title=kit.title or kit.rules.title,
        careers=tuple(member.career for member in members(everyone_back(kit), (), rules.years)),
        yardstick=yardstick,
        par=float(_measured(kit, yardstick)[0].mean()),
    )


def _measured(kit: Kit, yardstick: Team) -> tuple[Floats, float]:
    """Return the percentage by which each team outscores the yardstick, and the league's points a game.

    It is a log percentage, so that a strong team and an equally weak one cancel in the mean.
    """
    forecast, teams = Forecast([*kit.teams, yardstick], kit.bonus, kit.rules), len(kit.teams)
    points = forecast.points([Matchup(at, teams, neutral=True) for at in range(teams)])
    own, other = np.log(np.maximum(points, 1)).T
    return 100 * (own - other), float(forecast.points(spread_schedule(teams, SAMPLED_OPPONENTS)).mean())


def play_season(kit: Kit, season: int, seed: int) -> Finish:
    """Play the usual schedule and playoffs in full."""
    arena, luck = Arena.of_teams(kit.rules, kit.teams), np.random.default_rng([seed, season])
    names = [team.name for team in kit.teams]

    def finals(games: Iterable[Game]) -> Any:
        return arena.scores(matchups_of(games, names), 1, int(luck.integers(1 << 62)))[:, 0].tolist()

    games = list(chain(*schedule.usual_rounds(names, int(luck.integers(1 << 30)))))
    played = zip(games, finals(games), strict=True)
    table = standings(Game(game.home, game.away, *final) for game, final in played)
    playoffs = Playoffs(schedule.usual_playoff_teams(len(names)))
    scores: dict[int, Score] = {}
    while True:
        bracket = draw_bracket(playoffs, [row.team for row in table], scores)
        if winner := bracket[-1][0].winner:
            return Finish(table, winner.team)
        due = {number: game for _, number, game in numbered_games(bracket) if not game.played}
        for number, final in zip(due, finals(due.values()), strict=True):
            scores[number] = Score(number, *final)


def _season_record(kit: Kit, dynasty: Dynasty, finish: Finish) -> SeasonRecord:
    """Rate the teams of a season that has been played."""
    percentages, points = _measured(kit, dynasty.yardstick)
    ratings = 100 + percentages - dynasty.par
    return SeasonRecord(
        season=dynasty.season,
        champion=finish.champion,
        mean_rating=round(float(ratings.mean()), 3),
        rating_sd=round(float(ratings.std()), 3),
        points_per_game=round(points, 3),
        ratings={team.name: round(float(rating), 1) for team, rating in zip(kit.teams, ratings, strict=True)},
        wins={row.team: row.wins for row in finish.table},
    )


def new_year(
    kit: Kit, dynasty: Dynasty, finish: Finish, rules: OffSeasonRules, mine: Mapping[str, Manager], seed: int
) -> NewYear:
    """Hold the off-season that follows a season, where `mine` manage their teams. Make the next kit."""
    chance = random.Random(f"{seed} {dynasty.season}")
    best_first = [finish.champion, *(row.team for row in finish.table if row.team != finish.champion)]
    line = draft_line(dynasty.draft_line, best_first, rules, chance)
    past, kit = (*dynasty.past, _season_record(kit, dynasty, finish)), everyone_back(kit)
    roster = members(kit, dynasty.careers, rules.years)
    off_season = OffSeason(roster, rules, mine, chance)
    off_season.play(line, finish.table)
    careers = tuple(member.career for member in off_season.roster)
    dynasty = replace(dynasty, draft_line=line, careers=careers, past=past)
    made = next_kit(kit, f"{dynasty.title}, season {dynasty.season}", roster, off_season.roster)
    return NewYear(made, dynasty, off_season.moves)


def members(kit: Kit, known: Iterable[Career], years: int) -> list[Member]:
    """List every player with his career. A card that was edited by hand counts as newly printed.

    Newcomers are given years in turn down the roster, so that no team and no class has all the stars.
    """
    careers = _followed(kit, known)
    found = []
    for at, team in enumerate(kit.teams):
        touches, stretches = team.plan.touches(), team.plan.time_on_floor()
        by_use = sorted(team.players, key=lambda player: (-touches[player.name], -stretches[player.name]))
        for player in team.players:
            old = careers.get((team.name, player.name))
            year = old.year if old else (at + by_use.index(player) // CLASSMATES) % years + 1
            if not (old and _has_card(old, player)):
                old = Career(
                    team=team.name, name=player.name, year=year, card=player.card, claims=player.defense
                )
            found.append(Member(kit, player, old, touches[player.name], stretches[player.name]))
    return found


def _followed(kit: Kit, known: Iterable[Career]) -> dict[tuple[str, str], Career]:
    """By team and name. A career follows a player who was traded or renamed."""
    left = {(career.team, career.name): career for career in known}
    players = {(team.name, player.name): player for team, player in kit.players()}
    careers = {key: left.pop(key) for key in players if key in left}
    for (team, name), player in players.items():
        his = [key for key in left if key[1] == name] or [key for key in left if _has_card(left[key], player)]
        if his and (team, name) not in careers:
            careers[team, name] = replace(left.pop(his[0]), team=team, name=name)
    return careers


def _has_card(career: Career, player: Player) -> bool:
    return career.marked_claims == player.defense and _scores_alike(career.marked_card, player.card)


def next_kit(kit: Kit, title: str, before: Sequence[Member], after: Sequence[Member]) -> Kit:
    """Make next season's kit. The rosters before and after the off-season follow the kit's players' order.

    As after a trade, teamwork cards make up what the draft is worth beyond what the cards show.
    """
    old, new = (_teams(kit, [member.unmarked for member in roster]) for roster in (before, after))
    gained = dict.fromkeys((team.name for team in kit.teams), 0.0)
    for was, now in zip(before, after, strict=True):
        if now.career.year == 1:
            gained[now.career.team] += (now.talent - was.talent) / 10 * now.stretches / STRETCHES
    missing = np.array(list(gained.values())) - (strengths(kit, new) - strengths(kit, old))
    average = average_team(kit)
    poor, good = strengths(kit, [_with_more_teamwork(average, count) for count in (-STRETCHES, STRETCHES)])
    more_cards = np.rint(missing / (good - poor) * 2 * STRETCHES).astype(int).tolist()
    teams = map(_with_more_teamwork, _teams(kit, [_as_marked(member) for member in after]), more_cards)
    unplayed: dict[str, Any] = dict.fromkeys(("original", "season_plan", "points_allowed"))
    made = tuple(replace(with_shooter(team), defense_estimated=True, **unplayed) for team in teams)
    return replace(kit, title=title, teams=made, results=())


def _teams(kit: Kit, everyone: Sequence[Player]) -> list[Team]:
    """Put these players in the places of the kit's, in order."""
    places, teams = iter(everyone), []
    for team in kit.teams:
        heirs = {player.name: next(places) for player in team.players}
        plan = team.plan.renamed({name: heir.name for name, heir in heirs.items()})
        teams.append(replace(team, players=tuple(heirs.values()), plan=plan))
    return teams


def _with_more_teamwork(team: Team, cards: int) -> Team:
    count = min(max(sum(row.teamwork for row in team.plan.stretches) + cards, -MOST_TEAMWORK), MOST_TEAMWORK)
    return replace(team, plan=with_marked_cards(team.plan, "teamwork", count))


def _as_marked(member: Member) -> Player:
    """Return a member's next card. If it is new, his line becomes what it does in about as many plays."""
    kit, career = member.kit, member.career
    player = replace(member.player, card=career.marked_card, defense=career.marked_claims, minutes=None)
    if career.year > 1 and _scores_alike(player.card, member.player.card):
        return player
    rating = rating_of(kit, player)
    turn = exact_output(player.card, player.free_throw, kit.bonus)
    plays = round(rating.topped_up.plays, -1) + 1  # safely over the fewest that are trusted
    turns = ratio(plays, turn.plays)
    made = {name: figure * turns for name, figure in vars(turn).items() if name != "rebounds"}
    line = replace(rating.topped_up, **made).line(rating.games, digits=2)
    return replace(player, source=line, projected=True, era="", grades=None, schedule_correction=0.0)


def _scores_alike(one: Card, other: Card) -> bool:
    """Say whether two cards differ only in which of their misses come back."""
    return one.counts[:5] == other.counts[:5]


@dataclass(frozen=True)
class Gauge:
    """One figure over the seasons, and the limits that it should keep within."""

    name: str
    values: Sequence[float]
    shares: Mapping[str, float]  # of the first value, at which the named limits lie; the lower comes first

    @property
    def limits(self) -> list[float]:
        return [share * self.values[0] for share in self.shares.values()]

    @property
    def seasons_outside(self) -> int:
        low, high = self.limits
        return sum(not low <= value <= high for value in self.values)


def gauges(past: Sequence[SeasonRecord]) -> list[Gauge]:
    """Measure whether a dynasty has stayed level and varied."""
    drift = BALANCE["drift"]
    level = {f"{drift:.0%} down": 1 - drift, f"{drift:.0%} up": 1 + drift}
    apart = {f"{times:g} × the start": times for times in BALANCE["spread"]}
    return [
        Gauge("Mean rating", [season.mean_rating for season in past], level),
        Gauge("Points a game", [season.points_per_game for season in past], level),
        Gauge("Gap between teams (SD)", [season.rating_sd for season in past], apart),
    ]


def is_dominated(past: Sequence[SeasonRecord]) -> bool | None:
    """Say whether one team has won too many of the titles, or None if it is too early to say."""
    most = max(Counter(season.champion for season in past).values())
    return most > BALANCE["titles"] * len(past) if len(past) >= BALANCE["fewest_seasons"] else None
