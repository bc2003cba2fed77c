"""The one estimator agrees with played games, and with itself."""

from dataclasses import replace

import numpy as np
import pytest

from kitgen.game.card import Card
from kitgen.model.forecast import spread_schedule
from kitgen.model.team_strength import head_start, margins, rating
from kitgen.sim.bulk import Matchup, play_games
from tests.makers import make_team


def played_margins(kit, runs):
    """As [team, opponent], with first possession shared."""
    games = [Matchup(game.home, game.away, neutral=True) for game in spread_schedule(len(kit.teams))]
    table = np.zeros((len(kit.teams), len(kit.teams)))
    table[[game.home for game in games], [game.away for game in games]] = play_games(
        kit.rules, kit.teams, games, runs, seed=3
    ).margin
    return (table - table.T) / 2


def test_margins_are_near_those_of_played_games(demo_kit):
    assert np.std(margins(demo_kit, demo_kit.teams) - played_margins(demo_kit, 4000)) < 0.3


def test_a_head_start_is_the_difference_of_the_ratings_on_the_two_sheets(demo_kit):
    first, *others = demo_kit.teams
    for other in others:
        assert head_start(demo_kit, first, other) == rating(demo_kit, first) - rating(demo_kit, other)
    assert np.mean([rating(demo_kit, team) for team in demo_kit.teams]) == pytest.approx(0, abs=0.25)


def test_a_star_who_keeps_fouling_out_costs_points(demo_kit):
    fouled, away = (
        make_team("Home", pace=18, card=Card(3, 10, 8, 12, 5, 4, 10, 0)),
        make_team("Away", pace=18),
    )
    star = replace(away.players[0], card=Card(20, 10, 0, 5, 5, 2, 10, 0))
    kit = replace(demo_kit, teams=(fouled, replace(away, players=(star, *away.players[1:]))))
    no_limit = replace(kit, rules=replace(kit.rules, foul_out=None))
    cost = played_margins(kit, 4000)[0, 1] - played_margins(no_limit, 4000)[0, 1]
    assert cost > 5
    assert margins(kit, kit.teams)[0, 1] - margins(no_limit, kit.teams)[0, 1] == pytest.approx(cost, rel=0.3)
