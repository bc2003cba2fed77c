from dataclasses import replace

import numpy as np
import pytest
from kitgen.model.strength.margins import neutral_margins

from kitgen.game.card import Card
from kitgen.model.forecast import Forecast, spread_schedule
from kitgen.sim.bulk import Matchup, play_games
from tests.makers import make_team


def played_and_forecast(kit, runs):
    """Each as [team, opponent], with first possession shared."""
    games = [Matchup(game.home, game.away, neutral=True) for game in spread_schedule(len(kit.teams))]
    points = Forecast(kit.teams, kit.bonus).points(games)
    tables = np.zeros((2, len(kit.teams), len(kit.teams)))
    tables[:, [game.home for game in games], [game.away for game in games]] = (
        play_games(kit.rules, kit.teams, games, runs, seed=3).margin,
        points[:, 0] - points[:, 1],
    )
    return (tables - tables.transpose(0, 2, 1)) / 2


def test_margins_are_near_those_of_played_games(demo_kit):
    played, _ = played_and_forecast(demo_kit, 8000)
    assert np.std(neutral_margins(demo_kit) - played) < 0.3


def test_a_star_who_keeps_fouling_out_costs_points(demo_kit):
    drawing_fouls = Card(3, 10, 8, 12, 5, 4, 10, 0)
    teams = (
        make_team("Home", pace=18, card=drawing_fouls),
        make_team("Away", pace=18),
    )
    star = replace(teams[1].players[0], card=Card(20, 10, 0, 5, 5, 2, 10, 0))
    kit = replace(demo_kit, teams=(teams[0], replace(teams[1], players=(star, *teams[1].players[1:]))))
    played, plain = played_and_forecast(kit, 4000)[:, 0, 1]
    assert played - plain > 5
    assert neutral_margins(kit)[0, 1] - plain == pytest.approx(played - plain, rel=0.3)
