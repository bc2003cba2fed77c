"""The pages are true to the cards and to the full game."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen import api
from kitgen.game.basic import BasicGame, ShotChart
from kitgen.game.card import Card
from kitgen.game.errors import InputError
from kitgen.game.meeting import Terms
from kitgen.game.rules import Bonus
from kitgen.model.basic.charts import kids_charts, shot_chart
from kitgen.model.basic.pages import KIDS, basic_game_of, most_used, opening_game, team_page, team_pages
from kitgen.sim.basic import play_basic_games
from kitgen.sim.bulk import Matchup, play_games
from kitgen.sim.engine.state import POINTS
from tests.makers import make_team

HOME, AWAY, WEAK = "Harbor City", "Granite Falls", "Wheatland Tech"
GAMES, SEED = 10_000, 7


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


def test_any_two_pages_give_the_full_game_s_scores(demo_kit):
    pages, pairs = (
        team_pages(demo_kit, demo_kit.teams),
        list(permutations(range(len(demo_kit.teams)), 2))[::4],
    )
    full = play_games(demo_kit.rules, demo_kit.teams, [Matchup(*pair) for pair in pairs], GAMES // 2, SEED)
    basic = [play_basic_games(BasicGame((pages[a], pages[b])), GAMES // 2, SEED + a) for a, b in pairs]
    errors = np.array([each.points for each in basic]) - full.points
    assert np.sqrt(np.mean(errors**2)) < 0.7 and np.sqrt(np.mean((errors[:, 0] - errors[:, 1]) ** 2)) < 0.8
    assert 0.9 < np.mean([each.margin_sd for each in basic] / full.margin_sd) < 1.1


def test_a_kit_of_two_teams_that_are_far_apart_is_true_too(demo_kit):
    poor = make_team("Poor", card=card(two=10, turnover=14, miss=28))
    kit = with_teams(demo_kit, demo_kit.team("Alder Creek"), poor)
    full = play_games(kit.rules, kit.teams, [Matchup(0, 1)], GAMES // 2, SEED)
    basic = play_basic_games(api.basic_game(kit, "Alder Creek", "Poor"), GAMES // 2, SEED)
    assert full.margin[0] > 30 and basic.points == pytest.approx(full.points[0], abs=1.2)


def test_the_regulars_score_as_they_do_in_the_full_game(demo_kit):
    game, errors = api.basic_game(demo_kit, HOME, AWAY), []
    basic = play_basic_games(game, GAMES, SEED)
    full = play_games(demo_kit.rules, [page.team for page in game.teams], [Matchup(0, 1)], GAMES, SEED)
    for side, page in enumerate(game.teams):
        scored = dict(zip((row.name for row in page.players), basic.player_points[side], strict=False))
        true = full.player_tallies(side, page.team)
        errors += [scored[each.name] - true[each.name][POINTS] / GAMES for each in most_used(page.team)[:8]]
    assert np.abs(errors).mean() < 0.7


def test_every_quarter_has_its_circles_and_as_many_boxes_as_the_others(demo_kit):
    for page in team_pages(demo_kit, demo_kit.teams):
        quarters = np.sum([row.boxes for row in page.players], axis=0)
        assert (
            np.ptp(quarters) <= 1 and min(page.blocks + page.rebounds) == 1 and sum(page.home_rebounds) >= 2
        )


def test_a_short_game_has_the_whole_game_s_scores_and_upsets(demo_kit):
    whole, short = (
        play_basic_games(api.basic_game(demo_kit, HOME, WEAK, short=short), 3 * GAMES, SEED)
        for short in (False, True)
    )
    assert short.points == pytest.approx(whole.points, abs=0.8)
    assert short.home_wins == pytest.approx(whole.home_wins, abs=0.02)


@pytest.mark.parametrize(
    "terms", [{"handicap": True}, {"handicap": True, "short": True}, {"kids": True}], ids=str
)
def test_an_even_game_is_even(demo_kit, terms):
    assert (
        0.46 < play_basic_games(api.basic_game(demo_kit, WEAK, AWAY, **terms), GAMES, SEED).home_wins < 0.54
    )


def test_a_page_is_the_same_whoever_the_opponent_is(demo_kit):
    games = [
        api.basic_game(demo_kit, HOME, AWAY),
        api.basic_game(demo_kit, WEAK, HOME, handicap=True, short=True),
    ]
    assert games[0].teams[0] == games[1].teams[1] == team_page(demo_kit, demo_kit.team(HOME))


def test_the_two_best_scorers_score_their_real_averages(demo_kit):
    pages = team_pages(demo_kit, demo_kit.teams)
    for page in pages:
        games = [
            play_basic_games(BasicGame((page, other)), 500, SEED) for other in pages if other is not page
        ]
        scored = np.mean([game.player_points[0] for game in games], axis=0)
        real = [row.player.source.per_game("points") for row in page.players]
        for at in np.argsort(real)[-2:]:
            assert scored[at] == pytest.approx(real[at], abs=1.3)


def test_sitting_a_star_changes_his_team_s_page_and_nobody_else_s(demo_kit, demo_folder):
    before = team_pages(demo_kit, demo_kit.teams)
    api.sit(demo_folder, HOME, before[0].players[0].name)
    after = api.print_team_pages(demo_folder).pages
    assert [old.name for old, new in zip(before, after, strict=True) if old != new] == [HOME]
    assert after[0].rating < before[0].rating


@pytest.mark.parametrize("kids", [False, True])
def test_a_team_of_nine_plays_itself(demo_kit, kids):
    nine = make_team("Nine", size=9)
    game = api.basic_game(with_teams(demo_kit, nine, make_team("Other")), "Nine", "Nine", kids=kids)
    names = [[row.name for row in page.players] for page in game.teams]
    assert sorted(names[0] + names[1]) == [player.name for player in nine.players]
    assert sorted(map(len, names)) == [4, 5] and game.teams[0].name != game.teams[1].name
    assert 0.46 < play_basic_games(game, GAMES, SEED).home_wins < 0.54


@pytest.mark.parametrize("sizes", [(15, 15), (7, 18), (9, 11), (13, 18)], ids=str)
def test_every_child_has_equal_boxes_and_an_equally_good_chart(demo_kit, sizes):
    kit = with_teams(demo_kit, make_team("Owls", size=sizes[0]), make_team("Hawks", size=sizes[1]))
    game = api.basic_game(kit, "Owls", "Hawks", kids=True)
    for page, size in zip(game.teams, sizes, strict=True):
        assert (
            not page.takes_out and len(page.players) == size and len({row.boxes for row in page.players}) == 1
        )
        assert {(row.chart.points, row.chart.lost) for row in page.players} == {(60 / 52, 0)}
    assert 0.46 < play_basic_games(game, GAMES, SEED).home_wins < 0.54


def test_a_child_s_chart_does_not_follow_from_her_card():
    team = make_team("Owls", size=len(KIDS["charts"]))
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


def test_children_stand_in_the_order_of_the_alphabet(demo_kit):
    team = make_team("Owls")
    named = [replace(team.players[0], name=name) for name in ("Zoe", "Łucja", "ann")]
    (page,) = team_pages(demo_kit, [replace(team, players=(*team.players, *named))], kids=True)
    assert [row.name for row in page.players if row.player in named] == ["ann", "Łucja", "Zoe"]


def test_any_two_pages_of_a_children_s_league_are_equal(demo_kit):
    pages = team_pages(demo_kit, [make_team(f"Team {size}", size=size) for size in (7, 9, 10, 12)], kids=True)
    for pair in permutations(pages, 2):
        assert 0.46 < play_basic_games(BasicGame(pair, Terms(kids=True)), GAMES // 2, SEED).home_wins < 0.54


def test_too_many_children_are_refused_with_the_way_out(demo_kit):
    kit = with_teams(demo_kit, make_team("Owls", size=19), make_team("Hawks"))
    with pytest.raises(InputError, match="Let Owls play itself"):
        api.basic_game(kit, "Owls", "Hawks", kids=True)
    assert [len(page.players) for page in api.basic_game(kit, "Owls", "Owls", kids=True).teams] == [9, 10]


def test_a_featured_player_has_a_row_and_a_box_though_the_plan_never_uses_him(demo_kit):
    kit = with_teams(demo_kit, make_team("Owls"), make_team("Hawks"))
    rows = basic_game_of(api.meeting(kit, "Owls", "Hawks"), featured=["O8"]).teams[0].players
    assert [(row.name, sum(row.boxes) > 0) for row in rows if row.featured] == [("O8", True)]


@pytest.mark.parametrize(
    "edited", [card(miss=52), card(three=52), card(turnover=52), card(rebound=43, two=9)], ids=repr
)
def test_any_hand_edited_cards_make_a_game_that_ends(demo_kit, edited):
    kit = with_teams(demo_kit, make_team("Odd", card=edited), demo_kit.team(AWAY))
    game = api.basic_game(kit, "Odd", AWAY)
    assert api.start_basic(game).play()[-1].period >= 5
    assert api.basic_files(kit, game)[0]["basic-game.pdf"].startswith(b"%PDF")


def test_a_build_s_pairing_is_its_two_best_teams(demo_kit):
    ratings = sorted((page.rating for page in team_pages(demo_kit, demo_kit.teams)), reverse=True)
    assert sorted((page.rating for page in opening_game(demo_kit).teams), reverse=True) == ratings[:2]
