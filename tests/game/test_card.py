from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.game.card import STANDARD_CARD, Card, Defense, Outcome, exact_output
from kitgen.game.deck import code, free_throw_misses, parse_cards, spans
from kitgen.game.errors import BrokenRule, InputError
from kitgen.game.rules import Bonus
from tests.strategies import cards


def ranges(ladder, outcome):
    return [str(span) for span in spans(card for card, each in enumerate(ladder) if each is outcome)]


def test_the_standard_counts_give_the_lesson_3_card():
    ladder = STANDARD_CARD.ladder()
    assert {outcome: ranges(ladder, outcome) for outcome in set(ladder)} == {
        Outcome.THREE: ["J–K♠"],
        Outcome.TWO: ["A–10♠"],
        Outcome.FOUL: ["A–K♦"],
        Outcome.TURNOVER: ["7–K♥"],
        Outcome.REBOUND_TWO: ["A–6♥"],
        Outcome.MISS: ["A–K♣"],
    }


@pytest.mark.parametrize(
    ("good", "misses"),
    [(52, []), (48, ["A–4♥"]), (39, ["A–K♥"]), (33, ["A–K♥", "A–6♣"]), (25, ["A♦", "A–K♥", "A–K♣"])],
)
def test_free_throw_misses_fill_hearts_from_the_ace_then_clubs(good, misses):
    assert [str(span) for span in spans(free_throw_misses(good))] == misses


@pytest.mark.parametrize("counts", [(3, 10, 0, 13, 7, 6, 12, 0), (3, 10, -1, 14, 7, 6, 13, 0)])
def test_a_card_that_is_not_52_playing_cards_does_not_exist(counts):
    with pytest.raises(BrokenRule):
        Card(*counts)


def test_a_defender_claims_from_the_ace_up_and_at_most_four_of_a_suit():
    claims = Defense(block=2, miss=1, basket=1).claims()
    assert {code(card): result.name for card, result in claims.items()} == {
        "AS": "BLOCK",
        "2S": "BLOCK",
        "3S": "MISS",
        "AC": "TWO",
    }
    with pytest.raises(BrokenRule, match="4 or fewer"):
        Defense(block=3, steal=2)


def test_cards_may_be_typed_in_any_usual_way():
    assert parse_cards("qs, TD 10♦") == parse_cards("QS 10D 10D")
    with pytest.raises(InputError, match='"1S" is not a playing card'):
        parse_cards("QS 1S")


@given(cards)
def test_a_called_three_never_beats_his_real_percentage(card):
    called = card.called_ladder()
    assert Outcome.TWO not in called
    if card.three:
        assert Fraction(called.count(Outcome.THREE), card.shots) <= Fraction(card.three, card.three_attempts)
    else:
        assert Outcome.THREE not in called


@pytest.mark.parametrize("good", [0, 1, 22, 33, 48, 52])
def test_exact_odds_equal_a_count_of_every_three_cards(good):
    card, bonus = Card(4, 14, 4, 7, 6, 4, 7, 6), Bonus(one_and_one=0.25, two_shots=0.125)
    ladder, misses = card.ladder(), set(free_throw_misses(good))
    made = attempts = 0
    for first, second, third in permutations(range(52), 3):
        one, two = second not in misses, third not in misses
        if ladder[first] is Outcome.SHOOTING_FOUL:
            made, attempts = made + one + two, attempts + 2
        elif ladder[first] is Outcome.FOUL:
            made += 0.125 * (one + two) + 0.25 * (one + one * two)
            attempts += 0.125 * 2 + 0.25 * (1 + one)
    exact = exact_output(card, good, bonus)
    assert (exact.free_throws, exact.free_throw_attempts) == pytest.approx((made / 132600, attempts / 132600))


@given(st.sets(st.integers(0, 51)))
def test_spans_name_exactly_the_cards_given(some):
    ends = [
        (parse_cards(span.high + span.suit)[0], parse_cards(span.low + span.suit)[0]) for span in spans(some)
    ]
    assert [card for top, bottom in ends for card in range(top, bottom + 1)] == sorted(some)
