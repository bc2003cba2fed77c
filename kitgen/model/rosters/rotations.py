"""Plan teams afresh from their players' statistics: over the season, at full strength, or for playoffs."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from kitgen.game.kit import Kit
from kitgen.game.records import appearances, played_among
from kitgen.game.rules import POSITIONS
from kitgen.game.team import Rotation, Team
from kitgen.model.plans.rotation import game_plan, plan_of
from kitgen.model.plans.shares import TOUCHES, Role
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of
from kitgen.model.rosters.usual import BY_THE_GAME, filling, shares_of, usual_roles, with_plan
from kitgen.model.strength.forecast import matchups_of, spread_schedule
from kitgen.sim import compiled
from kitgen.sim.bulk import play_games
from kitgen.sim.engine.state import POINTS

TRIALS = 4


def planned(kit: Kit, rotation: Rotation, names: Collection[str] = ()) -> Kit:
    """With new plans for the named teams, or for all. The cards stay as they are, but for their limits."""
    played, longest_stays = appearances(kit.results), Counter[str]()
    for _, player in kit.players():
        longest_stays[player.name] = max(longest_stays[player.name], round(player.source.games or 0))
    planners = [
        _Planner(kit, replace(team, rotation=rotation), played[team.name], longest_stays)
        for team in kit.teams
        if not names or team.name in names
    ]
    plans = [each.over_season() if rotation == "season" else each.by_the_game() for each in planners]
    kit = _with_teams(kit, plans)
    # Against teams of other seasons, a star has no real figure to be near.
    return _tried(kit, planners) if rotation == "full-strength" and not kit.eras else kit


class _Planner:
    def __init__(self, kit: Kit, team: Team, played: int, longest_stays: Mapping[str, int]) -> None:
        """`played` is the team's games in the results, and `longest_stays` each player's most anywhere."""
        self.team, self._roles = team, usual_roles(kit, team.players, team.players)
        ratings = {each.name: rating_of(kit, each) for each in team.players}
        season = max(played, *(rating.games or 1 for rating in ratings.values()))
        self._games = games = {name: rating.games or season for name, rating in ratings.items()}
        self._passing = {
            name
            for name in games
            if games[name] < min(BY_THE_GAME["passing_share"] * season, longest_stays[name])
        }
        regulars = [name for name in games if games[name] >= BY_THE_GAME["regular_share"] * season]
        a_game = Counter({name: ratings[name].season.points / games[name] for name in regulars})
        least = min((points for _, points in a_game.most_common(BY_THE_GAME["stars"])), default=0)
        # The best scorers' points a game played. They keep their touches, and the others give way.
        self.stars = {
            name: points
            for name, points in a_game.most_common(BY_THE_GAME["stars"] + 1)
            if points >= least - BY_THE_GAME["near_star"]
        }

    def over_season(self) -> Team:
        # A dealt team's players never shared a season, and typed grades have none.
        apart = self.team.generated or any(each.grades for each in self.team.players)
        roles = [_times(role, 1 if apart else self._games[role.name]) for role in self._roles]
        return with_plan(self.team, roles, game_plan(roles))

    def by_the_game(self, touches: Mapping[str, int] | None = None) -> Team:
        """`touches` are the stars', if a trial has shown what they need."""
        ranked = sorted(
            self._roles,
            key=lambda role: (role.name not in self.stars, role.name in self._passing, -role.minutes),
        )
        if self.team.rotation == "playoff" and not ranked[0].promised:
            ranked = ranked[: BY_THE_GAME["playoff_rotation"]]
        elif touches is None:
            touches = {role.name: round(role.turns) for role in ranked if role.name in self.stars}
        shares = shares_of(_bench_giving_way(filling(ranked)), set_touches=touches)
        return with_plan(self.team, self._roles, plan_of(shares, self._roles))


def _times(role: Role, games: float) -> Role:
    starts = (role.starts or 0) * games
    return replace(role, minutes=role.minutes * games, turns=role.turns * games, starts=starts)


def _bench_giving_way(roles: Sequence[Role]) -> list[Role]:
    """A healthy team wants more shots than a game has."""
    first, bench = roles[:POSITIONS], roles[POSITIONS:]
    left = ratio(TOUCHES - sum(role.turns for role in first), sum(role.turns for role in bench), 1)
    kept = min(max(left, BY_THE_GAME["least_bench_share"]), 1)
    return [*first, *(replace(role, turns=kept * role.turns) for role in bench)]


def _tried(kit: Kit, planners: Sequence[_Planner]) -> Kit:
    """Play the season, and give the stars a touch more or fewer where that brings them nearer.

    Foul-outs, the end game and the opponents all count.
    """
    best: dict[str, tuple[float, Team]] = {}
    for trial in range(TRIALS):
        retried = []
        for planner, scored in _trial(kit, planners, trial):
            team = kit.team(planner.team.name)
            error = max((abs(scored[name] - real) for name, real in planner.stars.items()), default=0)
            if team.name not in best or error < best[team.name][0]:
                best[team.name] = (error, team)
            held = {name: team.plan.touches_of(name) for name in planner.stars}
            wanted = {name: round(held[name] * ratio(planner.stars[name], scored[name], 1)) for name in held}
            if wanted != held and trial + 1 < TRIALS:
                retried.append((planner, planner.by_the_game(wanted)))
        planners, kit = [planner for planner, _ in retried], _with_teams(kit, [team for _, team in retried])
    return _with_teams(kit, [team for _, team in best.values()])


def _trial(kit: Kit, planners: Sequence[_Planner], seed: int) -> Iterator[tuple[_Planner, dict[str, float]]]:
    """Each team's stars' points a game."""
    wanted = min(BY_THE_GAME["trial_games"] * len(planners), BY_THE_GAME["most_trial_games"])
    if not planners or compiled.affordable(wanted) < wanted // 2:
        return
    places = {team.name: at for at, team in enumerate(kit.teams)}
    results = played_among(kit.results, places)
    played, tried = appearances(results), {places[each.team.name] for each in planners}
    unproven = {at for at in tried if played[kit.teams[at].name] < BY_THE_GAME["trial_results"]}
    matchups = [game for game in matchups_of(results, list(places)) if {game.home, game.away} & tried]
    matchups += [game for game in spread_schedule(len(places)) if {game.home, game.away} & unproven]
    runs = math.ceil(wanted / len(matchups))
    totals = play_games(kit.rules, kit.teams, matchups, runs, seed)
    games = Counter(at for game in matchups for at in (game.home, game.away))
    for planner in planners:
        at = places[planner.team.name]
        points = {name: tally[POINTS] for name, tally in totals.player_tallies(at, kit.teams[at]).items()}
        yield planner, {star: points.get(star, 0) / (runs * games[at]) for star in planner.stars}


def _with_teams(kit: Kit, teams: Sequence[Team]) -> Kit:
    new = {team.name: team for team in teams}
    return replace(kit, teams=tuple(new.get(team.name, team) for team in kit.teams))
