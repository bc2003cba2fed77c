"""Work out the numbers that the pages print beside the cards."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from kitgen.game.figures import ExtraRoll, Figures, PlayerFigures, TeamFigures
from kitgen.game.kit import Kit
from kitgen.game.odds import exact_output
from kitgen.game.rules import SHORT_GAME_STRETCHES, STRETCHES
from kitgen.game.team import Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.cards.value import Yardstick
from kitgen.model.credits import credit_charts
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.players.ratings import rating_of
from kitgen.model.strength.forecast import POINTS, Forecast, spread_schedule
from kitgen.model.strength.head_starts import handicaps, to_half_point
from kitgen.sim.bulk import Matchup


def figures(kit: Kit, teams: Sequence[Team] | None = None) -> Figures:
    """For these teams, or for those that the kit prints."""
    teams = kit.printed_teams if teams is None else teams
    return Figures(team_figures(kit, teams), handicap_pairs(kit, teams))


def player_figures(kit: Kit, team: Team, player: Player) -> PlayerFigures:
    return _player_figures(Yardstick.of(kit), team, player)


def _player_figures(yardstick: Yardstick, team: Team, player: Player) -> PlayerFigures:
    kit = yardstick.kit
    rating, era = rating_of(kit, player), kit.era_of(player)
    return PlayerFigures(
        grades=rating.grades(era.baseline, era.rules),
        estimated=rating.estimated,
        points_per_100=exact_output(player.card, player.free_throw, era.bonus).points_per_100,
        draft_value=yardstick.draft_value(player),
        season="" if player.projected else kit.season_of(team, player),
    )


def team_figures(kit: Kit, teams: Sequence[Team]) -> dict[str, TeamFigures]:
    """Each team against the whole kit, from the forecast alone."""
    forecast, yardstick = Forecast(kit.teams, kit.bonus), Yardstick.of(kit)
    hosted = spread_schedule(len(kit.teams), 12)
    neutral = [Matchup(game.home, game.away, neutral=True) for game in hosted]
    points = forecast.by_stretch(neutral)[..., POINTS]
    whole, early = (points[..., :last].sum(axis=2) for last in (STRETCHES, -SHORT_GAME_STRETCHES))
    schedule = ScheduleMeans(neutral)
    strengths, starts = schedule.correct(whole - whole.mean()), schedule.correct(early - early.mean())
    early_at_home = forecast.by_stretch(hosted)[:, 0, :-SHORT_GAME_STRETCHES, POINTS].sum(axis=1)
    homes = [game.home for game in hosted]
    home_edge = np.bincount(homes, early_at_home - early[:, 0]) / np.bincount(homes)
    place = {team.name: at for at, team in enumerate(kit.teams)}
    return {
        team.name: TeamFigures(
            players={player.name: _player_figures(yardstick, team, player) for player in team.players},
            short_offense=round(early.mean() + starts.offense[at]),
            short_defense=round(starts.defense[at]),
            short_home=round(home_edge[at]),
            rating=to_half_point(strengths.offense[at] - strengths.defense[at]),
            extra_roll=ExtraRoll.like(chart),
            credits=chart,
        )
        for team, chart in zip(teams, credit_charts(kit, teams), strict=True)
        for at in [place[team.name]]
    }


def printed_handicaps(kit: Kit, teams: Sequence[Team]) -> Floats:
    """[team, opponent]: the head start to give the opponent, the same whichever other teams are asked for.

    Two of the teams that the kit prints take it from those teams' table, and any others from the whole kit's.
    """
    starts = np.zeros((len(teams), len(teams)))
    printed = {team.name for team in kit.printed_teams}
    for league in [kit.teams] * any(team.name not in printed for team in teams) + [kit.printed_teams]:
        place = {team.name: at for at, team in enumerate(league)}
        found = {at: place[team.name] for at, team in enumerate(teams) if team.name in place}
        if len(set(found.values())) > 1:
            ours, theirs = list(found), list(found.values())
            starts[np.ix_(ours, ours)] = handicaps(kit, league)[np.ix_(theirs, theirs)]
    return starts


def handicap_pairs(kit: Kit, teams: Sequence[Team]) -> dict[tuple[str, str], float]:
    """The head start for each (stronger, weaker) pair of names."""
    starts = printed_handicaps(kit, teams).tolist()
    pairs = (
        pair if starts[pair[0]][pair[1]] >= 0 else pair[::-1] for pair in combinations(range(len(teams)), 2)
    )
    return {(teams[strong].name, teams[weak].name): starts[strong][weak] for strong, weak in pairs}


def extra_roll(kit: Kit, team: Team) -> ExtraRoll:
    return ExtraRoll.like(*credit_charts(kit, [team]))
