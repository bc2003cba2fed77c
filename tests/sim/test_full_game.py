from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kitgen.game.card import Card, Defense, Outcome
from kitgen.game.deck import parse_cards
from kitgen.game.errors import InputError
from kitgen.game.soundness import team_faults
from kitgen.game.team import EndGame
from kitgen.sim.bulk import Matchup
from kitgen.sim.engine.state import CALL_THREE, GIVE_FOUL
from kitgen.sim.match import LiveCoach, Match, Stacked, box_score
from kitgen.sim.setup import Variant, seat_teams
from kitgen.store.rules_file import bundled_rules, load_rules
from tests.makers import COLLEGE, NBA, make_team, stacked_game
from tests.strategies import cards

SHOOTER = Card(6, 10, 2, 5, 5, 4, 10, 10)  # K♣ to J♣ are missed twos, and 10♣ down are missed threes
LAST_STRETCH = Variant(short=True)


def test_a_stretch_is_the_two_paces_added_and_its_overrun_carries_on():
    turns = stacked_game("AC " * 11, home=make_team("Home", pace=4), away=make_team("Away", pace=3)).play()
    assert [(turn.stretch, turn.clock) for turn in turns if turn.ends_stretch] == [(1, 8), (2, 7), (3, 8)]


def test_each_coach_draws_from_his_own_deck_for_free_throws_too():
    stacked = Stacked(parse_cards("9D 2H 2S"), parse_cards("KS"), (1, 1))
    match = Match(seat_teams(COLLEGE, [make_team("Home", card=SHOOTER), make_team("Away")]), 0, stacked)
    assert [turn.points for turn in match.play()] == [1, 3]


def test_no_card_comes_twice_between_shuffles_which_come_when_the_rules_say():
    match = Match(seat_teams(COLLEGE, [make_team("Home", pace=19), make_team("Away", pace=19)]), seed=5)
    drawn = Counter()
    for turn in match.play():
        drawn.update((turn.side, card) for card in (turn.card, *dict(turn.free_throws)))
        assert max(drawn.values()) == 1
        if turn.shuffle:
            drawn.clear()
    assert [turn.stretch + 1 for turn in match.turns if turn.shuffle][:3] == [3, 5, 7]


@pytest.mark.parametrize("name", bundled_rules())
def test_every_league_s_bonus_starts_at_its_own_foul(name):
    rules = load_rules(name).rules
    first, two_shots = (7, 10) if name == "ncaa-men" else (5, 5)
    deck = "2D " * (first - 1) + "2D 2H AC " * (two_shots - first) + "2D 2H 2H"
    turns = stacked_game(deck, [1, 2, 3, 4, 5] * 9, away=make_team("Away", pace=40), rules=rules).play()
    expected = [0] * (first - 1) + [1] * (two_shots - first) + [2]
    assert [len(turn.free_throws) for turn in turns if turn.team_foul] == expected


def test_team_fouls_start_again_each_quarter_in_the_nba_but_each_half_in_college():
    deck = "2D 2D " + "AC " * 20 + "2D"
    assert [stacked_game(deck, rules=rules).play()[-1].team_foul for rules in (NBA, COLLEGE)] == [1, 3]


def test_in_overtime_nba_fouls_start_again_and_are_shot_from_the_fourth_while_college_s_carry():
    deck = "2D 2D " + "AC " * 19 + "AC " + "2D " * 4 + "2S 2S"
    nba, college = (
        stacked_game(deck, [1, 2, 3] * 30, rules=each, variant=LAST_STRETCH).play() for each in (NBA, COLLEGE)
    )
    assert [(turn.stretch, turn.team_foul, turn.points) for turn in nba[-2:]] == [(9, 3, 0), (9, 4, 2)]
    assert college[22].team_foul == COLLEGE.short_game_fouls + 3
    assert (nba[-1].length, college[22].length) == (16, 20)


def test_the_defender_at_the_same_position_claims_the_card():
    away = make_team("Away", defense=Defense(steal=1, basket=1))
    for deck, die, outcome in (("AS", 1, "STEAL"), ("AC", 6, "TWO"), ("AS", 2, "TWO"), ("2S", 1, "TWO")):
        assert stacked_game(deck, [die], away=away).play()[0].outcome.name == outcome


def test_claims_never_touch_free_throws():
    away = make_team("Away", defense=Defense(block=4))
    assert stacked_game("9D AS 2S", home=make_team("Home", card=SHOOTER), away=away).play()[0].points == 2


@pytest.mark.parametrize(
    ("home_cards", "neutral", "points"), [(0, False, 0), (1, False, 2), (2, False, 4), (2, True, 0)]
)
def test_home_cards_score_only_for_the_home_team_at_home(home_cards, neutral, points):
    teams = {name.lower(): make_team(name, home_cards=home_cards) for name in ("Home", "Away")}
    match = stacked_game("5C 5C 6C 6C", **teams, matchup=Matchup(0, 1, neutral))
    match.play()
    assert match.score == (points, 0)


def test_a_defender_in_foul_trouble_is_charged_only_with_shooting_fouls():
    turns = stacked_game("7D " * 5 + "9D 2H 2H", home=make_team("Home", card=SHOOTER)).play()
    trouble = COLLEGE.foul_trouble
    assert [turn.personal_foul for turn in turns] == [
        *range(1, trouble + 1),
        *[0] * (5 - trouble),
        trouble + 1,
    ]
    assert [turn.team_foul for turn in turns] == [1, 2, 3, 4, 5, 6]


def test_the_named_substitute_inherits_the_faces_in_later_stretches_too():
    turns = stacked_game("9D 2H 2H KC " * 5 + "AC " * 12, home=make_team("Home", card=SHOOTER)).play()
    assert turns[8].substitute == "A8"
    assert {turn.player for turn in turns[9:] if turn.side == 1} == {"A8"}
    assert turns[-1].stretch == 2


@pytest.mark.parametrize("size", [5, 6, 10])
def test_a_game_with_five_foul_outs_still_finishes(size):
    hacked = make_team("Home", pace=30, card=Card(2, 8, 30, 2, 2, 2, 6, 0))
    match = Match(seat_teams(COLLEGE, [hacked, make_team("Away", size=size, pace=30)]), seed=1)
    match.play()
    assert sum(line["fouls"] >= 5 for line in box_score(match)[1]) >= 5
    assert match.game.over
    assert all(len(set(five)) == 5 for turn in match.turns for five in turn.floors)


def end_game(deck, orders, behind, **options):
    """A short game of 20-bit stretches in which the home team trails."""
    home = make_team("Home", card=SHOOTER, end_game=orders)
    matchup = Matchup(0, 1, True, 0, behind)
    return stacked_game(deck, [2] * 99, home=home, variant=LAST_STRETCH, matchup=matchup, **options)


def test_a_called_three_needs_no_roll_and_turns_twos_to_misses_and_marked_misses_to_threes():
    turns = end_game("KC " * 14 + "AS KC AS KC 10C", EndGame(3, three_behind=(3, 9)), behind=5).play()
    own = [(turn.called_three, turn.die, turn.position, turn.outcome) for turn in turns[14::2]]
    assert own == [
        (False, 2, 2, Outcome.TWO),
        (True, None, 3, Outcome.MISSED_THREE),
        (True, None, 3, Outcome.THREE),
    ]


def test_a_foul_on_purpose_takes_a_bit_and_no_card_and_is_given_only_in_the_bonus():
    orders = EndGame(foul_behind=(1, 3), foul_bits=(2, 2))
    in_bonus = replace(COLLEGE, one_and_one_from=1)
    *_, foul, last = end_game("KC " * 19 + "2H KS", orders, behind=2, rules=in_bonus).play()
    assert (foul.card, foul.clock, foul.keeps_ball, last.score) == (None, 19, False, (3, 2))
    assert all(turn.card is not None for turn in end_game("KC " * 20, orders, behind=2).play())


@pytest.mark.parametrize(("behind", "calls"), [(2, False), (2.5, True), (3, True)])
def test_a_coach_calls_for_a_three_when_a_two_would_lose_by_half_a_point(behind, calls):
    turns = end_game("KC " * 20, EndGame(3, three_behind=(3, 9)), behind).play()
    assert any(turn.called_three for turn in turns) == calls


def test_half_a_point_wins_a_tie():
    match = stacked_game("AS " + "AC " * 99, matchup=Matchup(0, 1, True, 0, 2.5))
    match.play()
    assert (match.score, match.winner, match.turns[-1].stretch) == ((2, 2.5), 1, 8)


def test_a_coach_has_three_timeouts_each_for_a_different_player():
    match = stacked_game("AC AC AC", [6, 6, 1])
    coach = LiveCoach(match, 0)
    coach.move_marker(6, 2)
    coach.move_marker(1, 3)
    with pytest.raises(InputError, match="each for a different player"):
        coach.move_marker(5, 2)
    coach.move_marker(6, 4)
    with pytest.raises(InputError, match="3 timeouts"):
        coach.move_marker(6, 5)
    assert [turn.player for turn in match.play()[::2]] == ["H4", "H3"]


def test_a_timeout_lasts_until_the_next_row_and_takes_out_only_a_player_with_one_marker():
    home = make_team("Home")
    match = stacked_game("AC " * 12, [2, 2, 3, 3] * 3, home=home)
    coach = LiveCoach(match, 0, home)
    with pytest.raises(InputError, match="more than one marker"):
        coach.substitute(1, "H7")
    coach.substitute(2, "H7")
    coach.move_marker(3, 5)
    assert [turn.player for turn in match.play()[::2]] == ["H7", "H5", "H7", "H5", "H7", "H3"]


def test_a_plain_game_has_no_timeouts_and_substitutes_between_stretches():
    home = make_team("Home")
    match = stacked_game("AC " * 12, home=home, variant=Variant(plain=True))
    coach = LiveCoach(match, 0, home)
    for position in (2, 3, 4, 5, 2, 1):
        coach.move_marker(6, position)
    coach.substitute(1, "H7")
    assert match.step().player == "H7"
    with pytest.raises(InputError, match="between stretches"):
        coach.substitute(2, "H6")
    with pytest.raises(InputError, match="Only marker 6"):
        coach.move_marker(2, 1)


def test_a_live_coach_s_end_game_orders_are_only_for_a_trailing_team_in_the_last_bits():
    match = end_game("KC " * 16 + "10C", EndGame(), behind=1)
    ours, theirs = LiveCoach(match, 0), LiveCoach(match, 1)
    with pytest.raises(InputError):
        ours.give_order(CALL_THREE, 4)
    for _ in range(16):
        match.step()
    with pytest.raises(InputError):
        theirs.give_order(GIVE_FOUL)
    ours.give_order(CALL_THREE, 4)
    assert (match.step().player, match.score) == ("H4", (3, 1))


def test_the_box_score_adds_up_to_the_game(demo_kit):
    match = Match(seat_teams(demo_kit.rules, demo_kit.teams[:2]), seed=3)
    match.play()
    for side, lines in enumerate(box_score(match)):
        assert all(
            row["points"] == 2 * row["field_goals"] + row["threes"] + row["free_throws"] for row in lines
        )
        assert sum(row["points"] for row in lines) == match.score[side]
        assert sum(row["fouls"] for row in lines) == sum(
            turn.personal_foul > 0 for turn in match.turns if turn.side != side
        )


@given(cards, cards, st.integers(1, 40), st.integers(0, 2**40))
def test_every_game_between_sound_teams_ends(one, other, pace, seed):
    teams = make_team("Home", card=one, pace=pace), make_team("Away", card=other, pace=1)
    assume(not any(fault for team in teams for fault in team_faults(team)))
    match = Match(seat_teams(NBA, teams), seed)
    match.play()
    assert match.winner in (0, 1)


@pytest.mark.parametrize("card", [Card(0, 0, 0, 0, 0, 0, 52, 0), Card(0, 52, 0, 0, 0, 0, 0, 0)])
def test_even_a_game_that_can_only_be_tied_ends(card):
    match = Match(seat_teams(NBA, [make_team("Home", card=card), make_team("Away", card=card)]))
    match.play()
    assert match.score[0] == match.score[1]
    assert match.winner in (0, 1)


def test_a_short_game_stops_before_its_first_turn_if_the_stack_has_no_card_to_flip():
    match = stacked_game("KS", variant=Variant(short=True, strips=[range(60, 47, -1)] * 2))
    assert (match.score, match.stopped) == ((60, 0), True)
