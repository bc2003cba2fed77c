"""A change is worth, in games that are played, what its players are worth."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from kitgen import api
from kitgen.model import roster_moves
from kitgen.model.team_strength import average_team
from kitgen.model.worth import worth
from kitgen.sim.bulk import Matchup, play_games

GAMES = 6000  # a margin is then good to 0.15


def played_margins(kit, teams):
    matchups = [Matchup(at, len(teams), neutral=True) for at in range(len(teams))]
    return play_games(kit.rules, [*teams, average_team(kit)], matchups, GAMES, 5).margin


def starters(kit):
    return [(team, player) for team in kit.teams for player in team.lineups()[0]]


def test_sitting_a_starter_costs_his_worth(kit):
    without = [roster_moves.sit(kit, team, player).team(team.name) for team, player in starters(kit)]
    costs = np.repeat(played_margins(kit, kit.teams), 5) - played_margins(kit, without)
    worths = [worth(kit, player) for _, player in starters(kit)]
    assert max(worths) > 2.5
    assert np.sqrt(np.mean((costs - worths) ** 2)) < 0.6


def test_a_trade_of_equals_moves_neither_team_by_over_a_point(demo_kit):
    ranked = sorted(starters(demo_kit), key=lambda pair: worth(demo_kit, pair[1]))
    equals = [
        (one, other)
        for one, other in pairwise(ranked)
        if one[0] != other[0] and worth(demo_kit, one[1]) == worth(demo_kit, other[1])
    ]
    assert len(equals) > 2
    for one, other in equals[:4]:
        after = roster_moves.exchange(demo_kit, *one, *other)
        before, now = ([kit.team(team.name) for team, _ in (one, other)] for kit in (demo_kit, after))
        assert played_margins(demo_kit, now) == pytest.approx(played_margins(demo_kit, before), abs=1)


def test_a_better_passer_with_the_same_card_makes_his_new_team_better(kit):
    team, teams = kit.teams[0].name, []
    for passing in (1, 10):
        added = api.add_player(
            kit, team, "New", position="PG", grades=api.Grades(playing_time=9, passing=passing)
        )
        teams.append(added.kit.team(team))
    poor, good = (each.player("New") for each in teams)
    assert poor.card == good.card
    gain = worth(kit, good) - worth(kit, poor)
    assert gain > 1
    assert np.diff(played_margins(kit, teams))[0] == pytest.approx(gain, abs=0.8)


def test_a_better_card_is_worth_more(kit):
    player = kit.teams[0].players[0]
    better = replace(player, card=replace(player.card, two=player.card.two + 4, miss=player.card.miss - 4))
    assert worth(kit, better) > worth(kit, player) + 1
