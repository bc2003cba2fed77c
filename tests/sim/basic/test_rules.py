"""The basic game's rules, on pages whose every number is known."""

from statistics import stdev

import pytest

from kitgen.game.basic import BasicGame, BasicPlayer, Flip, ShotChart, TeamPage
from kitgen.game.deck import parse_cards
from kitgen.game.errors import BrokenRule, InputError
from kitgen.game.meeting import Terms
from kitgen.model.basic.charts import Guard, early_spread, mean_points
from kitgen.sim.basic import BasicMatch, play_basic_games
from kitgen.sim.match import Stacked
from tests.makers import make_team

CHART = ShotChart(4, 18, 4, 13, 13)  # +3 on 10–K♠, +1 on A–4♦, LOST on ♥ and MISS on ♣
ONE_EACH = (1,) * 5


def page(name, boxes=(1, 1, 1), **fields):
    team = make_team(name)
    rows = [BasicPlayer(each, CHART, (count,) * 4) for each, count in zip(team.players, boxes, strict=False)]
    return TeamPage(team, tuple(rows), (2, 0, 1), **fields)


def played(cards, home=None, away=None, **terms):
    game = BasicGame((home or page("Home"), away or page("Away")), Terms(**terms))
    match = BasicMatch(game, stacked=Stacked(parse_cards(cards)))
    match.play()
    return match


def crunch_time(cards, lead=0, home=None, **terms):
    """A short game in whose last quarter nobody scored."""
    home, away = page("Home", home_strip=(20 + lead,) * 13, **home or {}), page("Away", strip=(20,) * 13)
    return played("2H " * 8 + cards, home, away, short=True, **terms)


def test_a_chart_has_52_cards():
    with pytest.raises(BrokenRule, match="sum to 52"):
        ShotChart(4, 18, 4, 13, 12)


def test_home_starts_quarters_1_and_3_and_the_coach_goes_round_the_page():
    turns = played("2H " * 40, page("Home", (3, 0, 2)), page("Away", (1, 3, 1))).turns
    assert [turn.player for turn in turns[:10:2]] == ["H1", "H3", "H1", "H3", "H1"]
    assert [turn.player for turn in turns[::10]] == ["H1", "A1", "H1", "A1"]


def test_a_coach_with_no_empty_box_is_skipped():
    turns = played("2H " * 10, page("Home", (1, 1, 3)), short=True).turns
    assert [turn.side for turn in turns] == [1, 0, 1, 0, 1, 0, 0, 0]


def test_circles_cancel_only_a_two_and_a_miss_and_run_out():
    match = played(
        "KS  2H  AD  2H  2C 2S 3C 4C", page("Home", rebounds=(2,) * 5), page("Away", blocks=ONE_EACH)
    )
    assert [turn.points for turn in match.turns] == [3, 0, 1, 0, 0]
    assert [result for _, result in match.turns[-1].flips] == [Flip.MISS, Flip.TWO, Flip.MISS, Flip.MISS]


@pytest.mark.parametrize(("behind", "points"), [(2, 0), (3, 3), (6, 3), (7, 0)])
def test_clubs_count_as_spades_only_when_behind_by_3_to_6(behind, points):
    assert [turn.points for turn in crunch_time("KC KC", behind).turns[6:]] == [0, points]


def test_there_is_no_rally_before_crunch_time():
    assert played("2H 2H KC", page("Home", home_strip=(4,) * 13), short=True).score == (4, 0)


def test_the_leader_starts_each_round_of_crunch_time_and_home_if_level():
    match = crunch_time("2H 2S  2H KS  2H 2H")
    assert [turn.player for turn in match.turns[6:]] == ["H3", "A3", "A1", "H1", "H2", "A2"]
    assert (match.score, match.winner) == ((23, 22), 0)


def test_children_keep_their_order_and_have_no_rally():
    match = played("2H KS 2H AD 2H 2H " + "KC " * 6, kids=True)
    assert ([turn.side for turn in match.turns[6:]], match.score) == ([1, 0] * 3, (4, 0))


def test_a_tie_replays_crunch_time_with_everyone_free_to_shoot_again():
    match = crunch_time("2H " * 11 + "AD")
    assert (match.turns[-1].period, match.winner, match.box_score(1)["A2"]) == (6, 1, [0, 0, 1])


def test_a_player_with_no_empty_box_cannot_shoot():
    match = BasicMatch(BasicGame((page("Home", (1, 0, 1)), page("Away"))))
    for row in (1, 3, -1):
        with pytest.raises(InputError, match="no empty box"):
            match.shoot(row)


def test_no_card_comes_twice_in_a_quarter_until_the_deck_runs_out():
    turns = BasicMatch(BasicGame((page("Home", (20, 20, 20)), page("Away", (20, 20, 20)))), seed=1).play()
    for period in (1, 2):
        cards = [turn.flips[0][0] for turn in turns if (turn.side, turn.period) == (0, period)]
        assert sorted(cards[:52]) == list(range(52)) and len(set(cards[52:])) == 8


def test_a_circle_is_lost_with_its_quarter_and_a_house_is_for_the_home_team_alone():
    both = {"rebounds": (1, 0, 0, 0, 0), "home_rebounds": (0, 1, 0, 0, 0)}
    for neutral, flips in ((False, [1, 2]), (True, [1, 1, 1])):
        match = played("2H " * 6 + "2C " * 3, page("Home", **both), page("Away", **both), neutral=neutral)
        assert [len(turn.flips) for turn in match.turns[6:]] == flips


def test_a_second_crunch_time_keeps_unspent_circles_and_gets_no_new_ones():
    match = crunch_time("2C " + "2H " * 6 + "2C 2C", home={"rebounds": (0, 0, 0, 0, 2)})
    assert [len(turn.flips) for turn in match.turns[6:]] == [2, 1, 1, 1, 1, 1, 2]


def test_children_s_circles_last_into_the_star_shots():
    match = played("2H " * 7 + "2C KS", page("Home", rebounds=(0, 0, 0, 1, 0)), kids=True)
    assert match.score == (3, 0)


def test_a_coach_passes_over_the_cards_that_the_other_page_takes_out():
    match = played("KD QD 2H KD", away=page("Away", takes_out=parse_cards("KD QD")))
    assert [turn.points for turn in match.turns] == [0, 2]


def test_a_short_game_starts_from_a_flip_on_each_strip_and_the_other_defense():
    strips = {"strip": tuple(range(62, 49, -1)), "home_strip": tuple(range(65, 52, -1))}
    home, away = (
        page("Home", allows=2, **strips),
        page("Away", allows=-1, takes_out=parse_cards("KD"), **strips),
    )
    assert played("KD AS", home, away, short=True).score == (64, 52)
    assert played("KD AS", home, away, short=True, neutral=True).score == (61, 52)
    with pytest.raises(InputError, match="a flip for each team"):
        played("KD", home, away, short=True)


def test_the_lower_rating_starts_ahead_and_its_half_point_wins_a_tie():
    match = played("KS " + "2H " * 29, page("Home", rating=2), page("Away", rating=-1.5), handicap=True)
    assert (match.start, match.score, match.winner) == ((0, 3), (3, 3), 1)


def busy_pages():
    away = page("Away", (4, 4, 2), takes_out=parse_cards("KD QD JD"), blocks=(2, 1, 1, 1, 2), rating=1.5)
    return page("Home", (9, 6, 4), rebounds=ONE_EACH, home_rebounds=(1, 0, 1, 0, 1)), away


def test_the_compiled_engine_plays_the_same_game_as_the_one_that_people_follow():
    for seed in range(20):
        game = BasicGame(busy_pages(), Terms(short=seed % 2 == 0))
        assert play_basic_games(game, 1, seed).points == BasicMatch(game, seed).play()[-1].score


def test_many_games_give_the_odds_that_pages_are_fitted_by():
    home, away = busy_pages()
    guard, games = Guard(away.takes_out, away.blocks), play_basic_games(BasicGame((home, away)), 20_000)
    exact = mean_points(home, guard, home.home_rebounds)
    assert games.player_points[0, :3] == pytest.approx(exact.sum(axis=0), abs=0.25)
    thirds = [
        sum(
            turn.points
            for turn in BasicMatch(BasicGame((home, away)), seed).play()
            if turn.period < 4 and not turn.side
        )
        for seed in range(300)
    ]
    assert stdev(thirds) == pytest.approx(early_spread(home, guard), rel=0.12)
