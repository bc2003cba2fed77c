"""The pages are true to the cards and to the full game."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kitgen.sim.basic.bulk import play_basic_games

from kitgen import api
from kitgen.game.basic import ShotChart
from kitgen.game.card import Card
from kitgen.game.errors import InputError
from kitgen.game.rules import Bonus
from kitgen.model.basic.charts import kids_charts, shot_chart
from kitgen.model.basic.fit import full_game_means
from kitgen.model.basic.kids import TUNING, kids_page
from kitgen.model.basic.pages import most_used, opening_game
from tests.makers import make_team

HOME, AWAY, WEAK = "Harbor City", "Granite Falls", "Wheatland Tech"
GAMES, SEED = 20_000, 7


def card(**counts):
    return Card(**dict.fromkeys(Card.__annotations__, 0) | counts)


def with_teams(kit, *teams):
    return replace(kit, teams=teams, printed=(), results=(), outsiders=())


def test_results_that_keep_the_ball_drop_out_and_free_throws_are_summed():
    keeps_half = card(three=2, two=8, turnover=4, miss=12, rebound=20, foul=6)
    assert shot_chart(keeps_half, 39, Bonus(0, 0)) == ShotChart(4, 16, 0, 8, 24)
    assert shot_chart(card(shooting_foul=16, miss=36), 39, Bonus(0, 0)) == ShotChart(0, 9, 6, 0, 37)


@given(st.lists(st.integers(0, 8), min_size=6, max_size=6), st.integers(0, 52))
def test_nobody_gets_a_three_that_his_card_lacks(counts, free_throw):
    own = dict(zip(("three", "two", "shooting_foul", "foul", "turnover", "rebound"), counts, strict=True))
    chart = shot_chart(card(**own, miss=52 - sum(counts)), free_throw, Bonus(0.2, 0.1))
    assert own["three"] or not chart.three


@pytest.mark.parametrize(("home", "away", "neutral"), [(HOME, AWAY, False), (WEAK, AWAY, True)])
def test_the_pages_give_the_full_game_s_scores(demo_kit, home, away, neutral):
    game = api.basic_game(demo_kit, home, away, neutral=neutral)
    teams = demo_kit.team(home), demo_kit.team(away)
    basic, full = (
        play_basic_games(game, GAMES, SEED),
        full_game_means(demo_kit.rules, teams, neutral, GAMES, SEED),
    )
    assert basic.points == pytest.approx(full.points, abs=0.7)
    assert 0.88 < basic.margin_sd / full.margin_sd < 1.15
    errors = [
        abs(points - wanted[row.name])
        for page, scored, wanted in zip(game.teams, basic.player_points, full.player_points, strict=True)
        for row, points in zip(page.players, scored, strict=False)
        if row.player in most_used(page.team)[:8]
    ]
    assert len(errors) == 16 and sum(errors) / 16 < 0.6
    quarters = [
        [sum(own) for own in zip(*(row.boxes for row in page.players), strict=True)] for page in game.teams
    ]
    assert quarters[0] == quarters[1] and max(quarters[0]) - min(quarters[0]) <= 1
    short = api.basic_game(demo_kit, home, away, neutral=neutral, short=True)
    assert play_basic_games(short, GAMES, SEED).points == pytest.approx(full.points, abs=0.7)
    for whole, last in zip(game.teams[0].players, short.teams[0].players, strict=True):
        assert abs(last.boxes[3] - sum(whole.boxes) / 4) <= 1.25
    assert {row.boxes[:3] for row in short.teams[0].players} == {(0, 0, 0)}


@pytest.mark.parametrize(
    "terms", [{"handicap": True}, {"handicap": True, "short": True}, {"kids": True}], ids=str
)
def test_an_even_game_is_even(demo_kit, terms):
    game = api.basic_game(demo_kit, WEAK, AWAY, **terms)
    assert 0.47 < play_basic_games(game, GAMES, SEED).home_wins < 0.53
    assert "short" in terms or game.teams[1].start == 0


@pytest.mark.parametrize("kids", [False, True])
def test_a_team_of_nine_plays_itself(demo_kit, kids):
    nine = make_team("Nine", size=9)
    game = api.basic_game(with_teams(demo_kit, nine, make_team("Other")), "Nine", "Nine", kids=kids)
    names = [[row.name for row in page.players] for page in game.teams]
    assert sorted(names[0] + names[1]) == [player.name for player in nine.players]
    assert sorted(map(len, names)) == [4, 5] and game.teams[0].name != game.teams[1].name
    assert 0.47 < play_basic_games(game, GAMES, SEED).home_wins < 0.53


@pytest.mark.parametrize("sizes", [(15, 15), (7, 18), (9, 11)], ids=str)
def test_every_child_has_equal_boxes_and_an_equally_good_chart(demo_kit, sizes):
    kit = with_teams(demo_kit, make_team("Owls", size=sizes[0]), make_team("Hawks", size=sizes[1]))
    game = api.basic_game(kit, "Owls", "Hawks", kids=True)
    for page, size in zip(game.teams, sizes, strict=True):
        assert len(page.players) == size and len({row.boxes for row in page.players}) == 1
        assert {(row.chart.points, row.chart.lost) for row in page.players} == {(60 / 52, 0)}
    assert 0.47 < play_basic_games(game, GAMES, SEED).home_wins < 0.53


def test_a_child_s_chart_does_not_follow_from_her_card():
    team = make_team("Owls", size=len(TUNING["charts"]))
    never_scores = replace(team, players=(replace(team.players[0], card=card(miss=52)), *team.players[1:]))
    assert kids_charts(never_scores) == kids_charts(team)


def test_children_whose_league_has_no_threes_get_none():
    charts = kids_charts(make_team("Owls", card=card(two=20, miss=32))).values()
    assert {(chart.three, chart.points) for chart in charts} == {(0, 60 / 52)}


def test_children_play_each_other_and_not_a_stand_in(demo_kit):
    kit = with_teams(demo_kit, make_team("Owls"), replace(make_team("Average"), generated=True))
    game = api.basic_game(kit, "Owls", "Average", kids=True)
    assert (
        game
        == api.basic_game(kit, "Owls", "Owls", kids=True)
        == api.basic_game(kit, "Average", "Owls", kids=True)
    )


def test_children_stand_in_the_order_of_the_alphabet():
    team = make_team("Owls")
    named = [replace(team.players[0], name=name) for name in ("Zoe", "Łucja", "ann")]
    assert [row.name for row in kids_page(replace(team, players=(*team.players, *named)), named).players] == [
        "ann",
        "Łucja",
        "Zoe",
    ]


def test_too_many_children_are_refused_with_the_way_out(demo_kit):
    kit = with_teams(demo_kit, make_team("Owls", size=19), make_team("Hawks"))
    with pytest.raises(InputError, match="Let Owls play itself"):
        api.basic_game(kit, "Owls", "Hawks", kids=True)
    assert [len(page.players) for page in api.basic_game(kit, "Owls", "Owls", kids=True).teams] == [9, 10]


def test_a_featured_player_has_a_row_and_a_box_though_the_plan_never_uses_him(demo_kit):
    kit = with_teams(demo_kit, make_team("Owls"), make_team("Hawks"))
    rows = api.basic_game(kit, "Owls", "Hawks", featured=["O8"]).teams[0].players
    assert [(row.name, sum(row.boxes) > 0) for row in rows if row.featured] == [("O8", True)]


@pytest.mark.parametrize(
    "edited", [card(miss=52), card(three=52), card(turnover=52), card(rebound=43, two=9)], ids=repr
)
def test_any_hand_edited_cards_make_a_game_that_ends(demo_kit, edited):
    kit = with_teams(demo_kit, make_team("Odd", card=edited), demo_kit.team(AWAY))
    game = api.basic_game(kit, "Odd", AWAY)
    assert api.start_basic(game).play()[-1].period >= 5
    assert api.basic_files(kit, game)[0]["basic-game.pdf"].startswith(b"%PDF")


def test_a_build_s_pairing_is_its_first_two_printed_teams(demo_kit):
    assert [page.name for page in opening_game(replace(demo_kit, printed=(WEAK,))).teams] == [WEAK, HOME]
    assert opening_game(demo_kit) == api.basic_game(demo_kit, HOME, AWAY)
