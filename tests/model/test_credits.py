from dataclasses import replace
from statistics import fmean

import pytest

from kitgen import api
from kitgen.game.card import Card, Defense
from kitgen.game.figures import CREDITS, Credits
from kitgen.model.printed_numbers import credit_charts
from kitgen.sim.bulk import Arena, Matchup, credits
from kitgen.sim.match import Match, box_score
from kitgen.sim.setup import seat_teams
from tests.makers import make_team, stacked_game

SHOOTER = Card(6, 10, 2, 5, 5, 4, 10, 10)


def credited(deck, dice, **teams):
    """Kings credit the point guard, queens the shooting guard, and so on. An 8 or less credits nobody."""
    ranks = (1, 2, 3, 4, 5, *[0] * 8)
    match = stacked_game(deck, dice, charts=[(Credits(*[ranks] * 4),) * 8] * 2, **teams)
    match.play()
    box = box_score(match)
    return {(line["name"], each) for lines in box for line in lines for each in CREDITS if line[each]}


@pytest.mark.parametrize(
    ("card", "die", "expected"),
    [
        ("QS", 1, {("H2", "assists")}),
        ("QS", 2, set()),  # nobody assists himself
        ("8S", 1, set()),
        ("KH", 1, {("A1", "steals")}),
        ("KC", 1, {("A1", "rebounds"), ("A1", "blocks")}),
        ("10C", 1, {("A4", "rebounds")}),  # a three is never blocked
        ("JH", 1, {("H3", "rebounds")}),
        ("10D QH JS", 1, set()),  # two free throws, of which only the first misses
        ("10D JS QH", 1, {("A2", "rebounds")}),
    ],
)
def test_the_rank_of_the_card_just_turned_gives_the_credit(card, die, expected):
    assert credited(card, [die], home=make_team("Home", card=SHOOTER)) == expected


def test_a_claimed_block_or_steal_goes_to_the_defender():
    away = make_team("Away", defense=Defense(block=1, steal=1))
    assert credited("AS", [1], away=away) | credited("2S", [1], away=away) == {
        ("A1", "blocks"),
        ("A1", "steals"),
    }


@pytest.mark.parametrize("seed", range(5))
def test_many_games_credit_what_one_games_box_score_does(demo_kit, seed):
    teams = demo_kit.teams[:2]
    charts = credit_charts(demo_kit, teams)
    rules = replace(demo_kit.rules, foul_out=2)  # so that substitutes take their share
    played = Arena.of_teams(rules, teams, charts=charts).play([Matchup(0, 1)], 1, seed)
    match = Match(seat_teams(rules, teams, charts=charts), seed)
    match.play()
    for at, lines in enumerate(box_score(match)):
        tallies = played.player_tallies(at, teams[at])
        assert [credits(tallies[line["name"]]) for line in lines] == [
            {each: line[each] for each in CREDITS} for line in lines
        ]


def test_a_season_gives_the_regulars_their_real_figures(demo_kit):
    season, _ = api.season(demo_kit, runs=200, real=True)
    lines = {(each.team, each.name): each for each in season.players}
    regulars = [
        lines[team.name, player.name]
        for team in demo_kit.teams
        for player in sorted(team.players, key=lambda each: -each.source.minutes)[:8]
    ]
    for credit, most in zip(CREDITS, (0.18, 0.1, 0.09, 0.09), strict=True):
        assert fmean(abs(each.a_game(credit) - each.real_a_game[credit]) for each in regulars) < most


def test_ranks_follow_the_player_when_he_changes_position(demo_kit):
    team = demo_kit.teams[0]
    guard, center = team.plan.stretches[0].lineup[::4]
    swapped = replace(team, plan=team.plan.renamed({guard: center, center: guard}))
    usual, changed = (chart[0].assists for chart in credit_charts(demo_kit, [team, swapped]))
    assert usual.count(1) > usual.count(5)
    assert changed.count(1) < changed.count(5)
