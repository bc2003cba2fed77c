"""The basic game's rules, on pages whose every number is known."""

from dataclasses import replace

import pytest

from kitgen.game.basic import BasicGame, BasicPlayer, BasicTeam, BasicTerms, Flip, ShotChart
from kitgen.game.deck import parse_cards
from kitgen.game.errors import BrokenRule, InputError
from kitgen.sim.basic.bulk import play_basic_games
from kitgen.sim.basic.match import BasicMatch
from kitgen.sim.match import Stacked
from tests.makers import make_team

CHART = ShotChart(4, 18, 4, 13, 13)  # +3 on 10–K♠, +1 on A–4♦, LOST on ♥ and MISS on ♣


def page(name, boxes=(1, 1, 1), start=0, blocks=0, rebounds=0):
    team = make_team(name)
    rows = [BasicPlayer(each, CHART, (count,) * 4) for each, count in zip(team.players, boxes, strict=False)]
    rows[-1] = replace(rows[-1], blocks=blocks, rebounds=rebounds)
    return BasicTeam(team, tuple(rows), (2, 0, 1), start)


def played(cards, home=None, away=None, **terms):
    game = BasicGame((home or page("Home"), away or page("Away")), BasicTerms(**terms))
    match = BasicMatch(game, stacked=Stacked(parse_cards(cards)))
    match.play()
    return match


def crunch_time(cards, lead=0, **terms):
    """The turns after a last quarter in which nobody scored."""
    return played(
        "2H " * 6 + cards, page("Home", start=20 + lead), page("Away", start=20), short=True, **terms
    )


def test_a_chart_has_52_cards():
    with pytest.raises(BrokenRule, match="sum to 52"):
        ShotChart(4, 18, 4, 13, 12)


def test_home_starts_quarters_1_and_3_and_the_coach_goes_round_the_page():
    turns = played("2H " * 40, page("Home", (3, 0, 2)), page("Away", (1, 3, 1))).turns
    assert [turn.player for turn in turns[:10:2]] == ["H1", "H3", "H1", "H3", "H1"]
    assert [turn.player for turn in turns[::10]] == ["H1", "A1", "H1", "A1"]


def test_a_coach_with_no_empty_box_is_skipped():
    turns = played("2H " * 8, page("Home", (1, 1, 3)), short=True).turns
    assert [turn.side for turn in turns] == [1, 0, 1, 0, 1, 0, 0, 0]


def test_circles_cancel_only_a_two_and_a_miss_and_run_out():
    match = played("KS  2H  AD  2H  2C 2S 3C 4C", page("Home", rebounds=2), page("Away", blocks=1))
    assert [turn.points for turn in match.turns] == [3, 0, 1, 0, 0]
    assert [result for _, result in match.turns[-1].flips] == [Flip.MISS, Flip.TWO, Flip.MISS, Flip.MISS]


@pytest.mark.parametrize(("behind", "points"), [(2, 0), (3, 3), (6, 3), (7, 0)])
def test_clubs_count_as_spades_only_when_behind_by_3_to_6(behind, points):
    assert [turn.points for turn in crunch_time("KC KC", behind).turns[6:]] == [0, points]


def test_there_is_no_rally_before_crunch_time():
    assert played("KC", page("Home", start=4), short=True).score == (4, 0)


def test_the_leader_starts_each_round_of_crunch_time_and_home_if_level():
    match = crunch_time("2H 2S  2H KS  2H 2H")
    assert [turn.player for turn in match.turns[6:]] == ["H3", "A3", "A1", "H1", "H2", "A2"]
    assert (match.score, match.winner) == ((23, 22), 0)


def test_children_keep_their_order_and_have_no_rally():
    match = crunch_time("KC " * 6, 4, kids=True)
    assert ([turn.side for turn in match.turns[6:]], match.score) == ([1, 0] * 3, (24, 20))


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


def test_the_compiled_engine_plays_the_same_game_as_the_one_that_people_follow():
    game = BasicGame((page("Home", (5, 3, 2), blocks=3, rebounds=4), page("Away", (4, 4, 2), 2, 5, 3)))
    for seed in range(20):
        assert play_basic_games(game, 1, seed).points == BasicMatch(game, seed).play()[-1].score


def test_many_games_give_the_charts_exact_odds():
    game = BasicGame((page("Home", (5, 3, 2)), page("Away", (5, 3, 2))), BasicTerms(short=True, kids=True))
    assert play_basic_games(game, 20_000).regulation_points == pytest.approx([13 * CHART.points] * 2, abs=0.1)
