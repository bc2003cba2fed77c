"""Work out the numbers that the pages print beside the cards."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from kitgen.game.figures import Figures, PlayerFigures, TeamFigures
from kitgen.game.kit import Kit
from kitgen.game.odds import exact_output
from kitgen.game.rules import SHORT_GAME_STRETCHES, STRETCHES
from kitgen.game.team import Player, Team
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
    return Figures(team_figures(kit, teams), _handicaps(kit, teams))


def player_figures(kit: Kit, team: Team, player: Player) -> PlayerFigures:
    return _player_figures(Yardstick.of(kit), player)


def _player_figures(yardstick: Yardstick, player: Player) -> PlayerFigures:
    kit = yardstick.kit
    rating, era = rating_of(kit, player), kit.era_of(player)
    return PlayerFigures(
        grades=rating.grades(era.baseline, era.rules),
        estimated=rating.estimated,
        points_per_100=exact_output(player.card, player.free_throw, era.bonus).points_per_100,
        draft_value=yardstick.draft_value(player),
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
            players={player.name: _player_figures(yardstick, player) for player in team.players},
            short_offense=round(early.mean() + starts.offense[at]),
            short_defense=round(starts.defense[at]),
            short_home=round(home_edge[at]),
            rating=to_half_point(strengths.offense[at] - strengths.defense[at]),
            credits=chart,
        )
        for team, chart in zip(teams, credit_charts(kit, teams), strict=True)
        for at in [place[team.name]]
    }


def _handicaps(kit: Kit, teams: Sequence[Team]) -> dict[tuple[str, str], float]:
    if len(teams) < 2:
        return {}
    starts = handicaps(kit, teams).tolist()
    pairs = (
        pair if starts[pair[0]][pair[1]] >= 0 else pair[::-1] for pair in combinations(range(len(teams)), 2)
    )
    return {(teams[strong].name, teams[weak].name): starts[strong][weak] for strong, weak in pairs}
