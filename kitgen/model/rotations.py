"""Plan teams afresh from their players' statistics: at full strength, for playoffs, or over the season."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kitgen.game.card import exact_output
from kitgen.game.kit import Kit
from kitgen.game.records import appearances, played_among
from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.team import Player, Rotation, Team
from kitgen.model.fitting.seasons import FEWEST_RESULTS
from kitgen.model.forecast import Forecast, matchups_of, spread_schedule
from kitgen.model.planner import (
    TINY,
    TOUCHES,
    Role,
    game_plan,
    game_wishes,
    season_wishes,
    with_plan,
    with_positions,
    with_touches,
)
from kitgen.model.profile import ratio
from kitgen.model.ratings import moved_grades, rating_of
from kitgen.model.team_strength import with_level
from kitgen.store.bundled import data_table

TUNING = data_table("plans")["by_the_game"]
TRIALS = 3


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
    kit = _with_teams(kit, [coach.team for coach in coaches])
    # Against other seasons' teams, a star has no real figure to be near.
    if rotation == "playoff" or kit.eras:
        return kit
    trying = coaches
    for _ in range(TRIALS):
        scored = _points_a_game(kit, [coach.team.name for coach in trying])
        if not (trying := [coach for coach in trying if coach.try_again(scored[coach.team.name])]):
            break
        kit = _with_teams(kit, [coach.team for coach in trying])
    return _with_teams(kit, [coach.best for coach in coaches])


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
        rating, points = rating_of(kit, player), _points_a_turn(kit, player)
        length = kit.era_of(player).rules.minutes
        games, line = rating.games or most_games, rating.topped_up
        # A game or two of long minutes is no place in the rotation.
        proven = min(games / (TUNING["proving_share"] * most_games), 1)
        time = min(max(proven * rating.season.minutes / games / length, TINY), 1) * STRETCHES
        usage = ratio(ratio(line.points, points, line.plays) * minutes, line.minutes * turns, 1)
        starts = time / STRETCHES if player.source.starts is None else player.source.starts / games
        role = Role(player.name, rating.size, time, proven * starts, time * usage * FACES / POSITIONS, points)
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
    """Plans one team by the game, from those who finished the season with it.

    Its stars are its best scorers. They keep their points a game played, and the others give way.
    """

    def __init__(self, kit: Kit, team: Team, rotation: Rotation, played: int) -> None:
        """`played` is the team's games in the results."""
        fitted = team.plan if team.rotation == "season" else team.season_plan
        team = replace(team, rotation=rotation, season_plan=fitted)
        present = [player for player in team.players if not team.has_left(player)]
        roles, games = usual_roles(kit, present, team.players), _games(kit, team.players)
        fewest = TUNING["regular_share"] * max(played, *games.values())
        regulars = [each for each in present if games[each.name] >= fewest]
        a_game = {each.name: rating_of(kit, each).season.points / games[each.name] for each in regulars}
        self._stars = dict(Counter(a_game).most_common(TUNING["stars"]))
        self._wishes, self._least_error = _wishes(roles, self._stars, rotation), math.inf
        self.team = self.best = with_plan(team, game_plan(roles, self._wishes)).as_planned()

    def try_again(self, scored: Mapping[str, float]) -> bool:
        """Give the stars a touch more or fewer, by what they score now. Return whether the plan changed."""
        error = sum((scored[name] - real) ** 4 for name, real in self._stars.items())  # the worst counts most
        if error < self._least_error:
            self.best, self._least_error = self.team, error
        plan, touches = self.team.plan, self.team.plan.touches()
        wanted = {
            name: round(touches[name] * ratio(real, scored[name], 1)) for name, real in self._stars.items()
        }
        wishes = [
            each if each.promised else replace(each, set_touches=wanted.get(each.name))
            for each in self._wishes
        ]
        self.team = with_plan(self.team, with_touches(plan, wishes)).as_planned()
        return self.team.plan != plan


def _wishes(roles: Sequence[Role], stars: Mapping[str, float], rotation: Rotation) -> list[Role]:
    """A healthy team wants more shots than a game has, so all but its leading players take fewer."""
    ranked = sorted(roles, key=lambda role: (role.name not in stars, -role.minutes))
    if not ranked[0].promised:
        fixed = [
            replace(role, set_touches=round(role.turns)) if role.name in stars else role for role in ranked
        ]
        ranked = ranked[: TUNING["playoff_rotation"]] if rotation == "playoff" else fixed
    wishes, leading = game_wishes(ranked), {role.name for role in ranked[:POSITIONS]}
    theirs = sum(role.turns for role in wishes if role.name in leading)
    left = ratio(TOUCHES - theirs, sum(role.turns for role in wishes) - theirs, 1)
    kept = min(max(left, TUNING["least_bench_share"]), 1)
    return [role if role.name in leading else replace(role, turns=kept * role.turns) for role in wishes]


def _points_a_game(kit: Kit, teams: Sequence[str]) -> dict[str, dict[str, float]]:
    """What these teams' players score against their real opponents, or the whole kit if few are known."""
    places = {team.name: at for at, team in enumerate(kit.teams)}
    results = played_among(kit.results, places)
    played, tried = appearances(results), {places[name] for name in teams}
    unproven = {places[name] for name in teams if played[name] < FEWEST_RESULTS}
    matchups = [game for game in matchups_of(results, places) if {game.home, game.away} & tried]
    matchups += [game for game in spread_schedule(len(places)) if {game.home, game.away} & unproven]
    scored = Forecast(kit.teams, kit.bonus, kit.rules).players(matchups)
    return {name: scored[places[name]] for name in teams}


def _with_teams(kit: Kit, teams: Sequence[Team]) -> Kit:
    new = {team.name: team for team in teams}
    return replace(kit, teams=tuple(new.get(team.name, team) for team in kit.teams))
