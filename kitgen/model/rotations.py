"""Plan teams afresh from their players' statistics: at full strength, for playoffs, or over the season."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from kitgen.game.card import exact_output
from kitgen.game.kit import Kit
from kitgen.game.records import appearances, played_among
from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.team import Player, Rotation, Team
from kitgen.model.forecast import matchups_of, spread_schedule
from kitgen.model.planner import (
    TINY,
    TOUCHES,
    Role,
    game_plan,
    game_wishes,
    season_wishes,
    with_plan,
    with_positions,
)
from kitgen.model.profile import ratio, size
from kitgen.model.ratings import moved_grades, rating_of
from kitgen.model.team_strength import with_level
from kitgen.sim import compiled
from kitgen.sim.bulk import play_games
from kitgen.sim.engine.state import POINTS
from kitgen.store.bundled import data_table

TUNING = data_table("plans")["by_the_game"]
TRIALS = 4


def planned(kit: Kit, rotation: Rotation) -> Kit:
    """A new kit with every team planned in this way, and with those plans' positions on its cards."""
    teams = replanned(kit, rotation, kit.teams).teams
    teams = tuple(with_positions(team, usual_roles(kit, team.players)) for team in teams)
    return with_level(replace(kit, teams=teams))


def replanned(kit: Kit, rotation: Rotation, teams: Sequence[Team]) -> Kit:
    """The kit with new plans for these teams. Nothing on a card changes."""
    if rotation == "season":
        return _with_teams(kit, [over_the_season(kit, team) for team in teams])
    played = appearances(kit.results)
    coaches = [_Coach(kit, team, rotation, played[team.name]) for team in teams]
    kit = _with_teams(kit, [coach.planned() for coach in coaches])
    # Against teams of other seasons, a star has no real figure to be near.
    return _tried(kit, coaches) if rotation == "full-strength" and not kit.eras else kit


def over_the_season(kit: Kit, team: Team) -> Team:
    """The team at its season's average: with the plan that its cards were fitted to, if it still has that."""
    plan = team.season_plan
    names = {player.name for player in team.players}
    if not (plan and plan.names() <= names) or any(map(moved_grades, team.players)):
        # A dealt team's players never shared a season, and typed grades have none.
        apart = team.generated or any(each.grades for each in team.players)
        games = _games(kit, team.players)
        roles = [_times(role, 1 if apart else games[role.name]) for role in usual_roles(kit, team.players)]
        plan = game_plan(roles, season_wishes(roles))
    return with_plan(replace(team, rotation="season", season_plan=None, plan_digest=""), plan)


def usual_roles(kit: Kit, players: Sequence[Player], among: Sequence[Player] = ()) -> list[Role]:
    """How each is used in a game that he plays: in stretches, and in the touches of the team `among`."""
    among = among or players
    seasons = [(rating_of(kit, each).season, _points_a_turn(kit, each)) for each in among]
    turns = sum(ratio(season.points, points, season.plays) for season, points in seasons)
    minutes = sum(season.minutes for season, _ in seasons)
    most_games = max(_games(kit, among).values())
    roles = []
    for player in players:
        rating, era, points = rating_of(kit, player), kit.era_of(player), _points_a_turn(kit, player)
        games, line = rating.games or most_games, rating.topped_up
        # A game or two of long minutes is no place in the rotation.
        proven = min(games / (TUNING["proving_share"] * most_games), 1)
        time = min(max(proven * rating.season.minutes / games / era.rules.minutes, TINY), 1) * STRETCHES
        usage = ratio(ratio(line.points, points, line.plays) * minutes, line.minutes * turns, 1)
        starts = time / STRETCHES if player.source.starts is None else player.source.starts / games
        own_size = size(player.position, rating.season, era.baseline)
        role = Role(player.name, own_size, time, proven * starts, time * usage * FACES / POSITIONS, points)
        roles.append(
            replace(role.with_time(max(time, 1)), promised=True) if kit.rules.everyone_plays else role
        )
    return roles


def _points_a_turn(kit: Kit, player: Player) -> float:
    return exact_output(player.card, player.free_throw, kit.bonus).points


def _games(kit: Kit, players: Sequence[Player]) -> dict[str, float]:
    """How many each played. Where his line does not say, he played as many as anyone."""
    games = {each.name: rating_of(kit, each).games for each in players}
    most = max(each or 1 for each in games.values())
    return {name: each or most for name, each in games.items()}


def _times(role: Role, games: float) -> Role:
    starts = (role.starts or 0) * games
    return replace(role, minutes=role.minutes * games, turns=role.turns * games, starts=starts)


class _Coach:
    """Plans one team by the game, from those who finished the season with it."""

    def __init__(self, kit: Kit, team: Team, rotation: Rotation, played: int) -> None:
        """`played` is the team's games in the results."""
        fitted = team.plan if team.rotation == "season" else team.season_plan
        self.team = replace(team, rotation=rotation, season_plan=fitted)
        present = [player for player in team.players if not self.team.has_left(player)]
        self._roles = usual_roles(kit, present, team.players)
        games = _games(kit, team.players)
        fewest = TUNING["regular_share"] * max(played, *games.values())
        regulars = [each for each in present if games[each.name] >= fewest]
        a_game = Counter(
            {each.name: rating_of(kit, each).season.points / games[each.name] for each in regulars}
        )
        least = min((points for _, points in a_game.most_common(TUNING["stars"])), default=0)
        # The best scorers' points a game played. They keep their touches, and the others give way.
        self.stars = {
            name: points
            for name, points in a_game.most_common(TUNING["stars"] + 1)
            if points >= least - TUNING["near_star"]
        }

    def planned(self, touches: Mapping[str, int] | None = None) -> Team:
        """The team with its new plan. `touches` are the stars', if a trial has shown what they need."""
        ranked = sorted(self._roles, key=lambda role: (role.name not in self.stars, -role.minutes))
        if ranked[0].promised:
            touches = {}
        elif self.team.rotation == "playoff":
            ranked, touches = ranked[: TUNING["playoff_rotation"]], {}
        elif touches is None:
            touches = {role.name: round(role.turns) for role in ranked if role.name in self.stars}
        wishes = game_wishes([replace(role, set_touches=touches.get(role.name)) for role in ranked])
        leading = {role.name for role in ranked[:POSITIONS]}
        return with_plan(self.team, game_plan(self._roles, _bench_giving_way(wishes, leading))).as_planned()


def _bench_giving_way(wishes: Sequence[Role], leading: Collection[str]) -> list[Role]:
    """A healthy team wants more shots than a game has, so all but its leading players take fewer."""
    theirs = sum(role.turns for role in wishes if role.name in leading)
    left = ratio(TOUCHES - theirs, sum(role.turns for role in wishes) - theirs, 1)
    kept = min(max(left, TUNING["least_bench_share"]), 1)
    return [role if role.name in leading else replace(role, turns=kept * role.turns) for role in wishes]


def _tried(kit: Kit, coaches: Sequence[_Coach]) -> Kit:
    """Play the season, and give the stars a touch more or fewer where that brings them nearer.

    Foul-outs, the end game and the opponents all count.
    """
    best: dict[str, tuple[float, Team]] = {}
    for trial in range(TRIALS):
        retried = {}
        for coach, scored in _trial(kit, coaches, trial):
            team = kit.team(coach.team.name)
            error = max((abs(scored[name] - real) for name, real in coach.stars.items()), default=0)
            if team.name not in best or error < best[team.name][0]:
                best[team.name] = (error, team)
            held = {name: team.plan.touches_of(name) for name in coach.stars}
            wanted = {name: round(held[name] * ratio(coach.stars[name], scored[name], 1)) for name in held}
            if wanted != held and trial + 1 < TRIALS:
                retried[coach] = coach.planned(wanted)
        coaches, kit = list(retried), _with_teams(kit, list(retried.values()))
    return _with_teams(kit, [team for _, team in best.values()])


def _trial(kit: Kit, coaches: Sequence[_Coach], seed: int) -> Iterator[tuple[_Coach, dict[str, float]]]:
    """Each team's stars' points a game."""
    wanted = min(TUNING["trial_games"] * len(coaches), TUNING["most_trial_games"])
    if not coaches or compiled.affordable(wanted) < wanted // 2:
        return
    places = {team.name: at for at, team in enumerate(kit.teams)}
    results = played_among(kit.results, places)
    played, tried = appearances(results), {places[each.team.name] for each in coaches}
    unproven = {at for at in tried if played[kit.teams[at].name] < TUNING["trial_results"]}
    matchups = [game for game in matchups_of(results, list(places)) if {game.home, game.away} & tried]
    matchups += [game for game in spread_schedule(len(places)) if {game.home, game.away} & unproven]
    runs = math.ceil(wanted / len(matchups))
    totals = play_games(kit.rules, kit.teams, matchups, runs, seed)
    games = Counter(at for game in matchups for at in (game.home, game.away))
    for coach in coaches:
        at = places[coach.team.name]
        points = {name: tally[POINTS] for name, tally in totals.player_tallies(at, kit.teams[at]).items()}
        yield coach, {star: points.get(star, 0) / (runs * games[at]) for star in coach.stars}


def _with_teams(kit: Kit, teams: Sequence[Team]) -> Kit:
    new = {team.name: team for team in teams}
    return replace(kit, teams=tuple(new.get(team.name, team) for team in kit.teams))
