from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.game.card import exact_output
from kitgen.game.line import GRADES, Entry, Grades, Line
from kitgen.game.soundness import FEWEST_ENDINGS
from kitgen.model.cards import Aim, league_fouling, search
from kitgen.model.ratings import rate
from kitgen.store.rules_file import load_rules
from tests.makers import make_line
from tests.strategies import lines

LEAGUE = load_rules("ncaa-men")
FOULING = league_fouling(LEAGUE.baseline, LEAGUE.rules)


def rating_of(line=None, position="G", grades=None):
    return rate(Entry("Pat", "Team", line or Line(), grades, position), LEAGUE.baseline, LEAGUE.rules)


def fit(line, position="G"):
    rating = rating_of(line, position)
    [[draft, *_]] = search([Aim(rating.target(), rating.free_throw_rate)], FOULING)
    card = draft.card(draft.rebounds_at(0.3), rating.target())
    return draft, card, exact_output(card, draft.free_throw, FOULING.bonus)


@given(lines, st.sampled_from(["", "PG", "F", "C", "G-F"]))
def test_any_valid_line_gives_a_valid_card(line, position):
    draft, card, exact = fit(line, position)
    assert sum(card.counts) == 52
    assert 0 <= draft.free_throw <= 52
    assert card.rebound + card.foul <= 52 - FEWEST_ENDINGS
    assert (draft.points, draft.plays) == pytest.approx((exact.points, exact.plays))
    assert line.threes or not card.three


@given(st.integers(150, 900), st.floats(0.25, 0.6), st.integers(1, 40), st.integers(0, 400), st.booleans())
def test_more_makes_on_the_same_attempts_never_give_a_clearly_worse_card(
    attempts, share, more, frees, threes
):
    def points(made):
        shots = {"threes" if threes else "twos": (made, attempts)}
        return fit(make_line(**shots, frees=(frees * 3 // 4, frees)))[2].points_per_100

    made = round(share * attempts)
    assert points(made + more) > points(made) - 1.5


def test_an_ordinary_line_is_matched_closely():
    exact = fit(make_line((300, 560), (110, 290), (200, 250), 130))[2]
    assert exact.points_per_100 == pytest.approx(100 * 1130 / (850 + 130 + 125), abs=1)
    assert exact.field_goal_percent == pytest.approx(100 * 410 / 850, abs=1)
    assert exact.free_throw_percent == pytest.approx(80, abs=1.5)


def test_a_short_line_is_topped_up_to_100_plays_and_marked():
    rating = rating_of(make_line((5, 5), (0, 0), (0, 0), 0))
    assert (rating.topped_up.plays, rating.topped_up.threes) == (pytest.approx(100), 0)
    assert rating.target().points_per_100 < 100
    assert rating.estimated == ("few plays",)


def test_only_what_a_file_lacks_is_marked():
    old = replace(make_line(threes=(0, 0)), threes=None, three_attempts=None, turnovers=None)
    assert rating_of(make_line()).estimated == ()
    assert (rating_of(old).estimated, rating_of(old).season.threes) == (("turnovers",), 0)


def test_games_and_points_are_enough_and_the_points_are_kept():
    rating = rating_of(Line(games=20, points=240), "")
    assert rating.season.points == pytest.approx(240)
    assert "shooting" in rating.estimated


def test_a_schedule_correction_moves_the_target_by_that_many_points():
    rating = rating_of(make_line())
    assert rating.target(-4).points_per_100 == pytest.approx(rating.target().points_per_100 - 4)


@given(st.lists(st.integers(2, 10), min_size=len(GRADES), max_size=len(GRADES)))
def test_typed_grades_come_back_as_typed(marks):
    grades = Grades(**dict(zip(GRADES, marks, strict=True)))
    assert rating_of(grades=grades).grades(LEAGUE.baseline, LEAGUE.rules) == grades


def test_a_range_of_one_never_shoots_a_three():
    assert rating_of(grades=Grades(range=1, threes=10)).season.three_attempts == 0
