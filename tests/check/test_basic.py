"""The check notices basic pages that are untrue or unfair."""

from dataclasses import replace

import pytest

from kitgen import api
from kitgen.check.basic import check_basic

HOME, AWAY = "Harbor City", "Granite Falls"


@pytest.fixture(scope="module")
def game(demo_kit):
    return api.basic_game(demo_kit, HOME, AWAY)


def found(kit, game):
    return [str(finding) for finding in check_basic((kit, kit), game).findings]


def with_star(game, **fields):
    star, *others = game.teams[0].players
    return game.with_page(0, replace(game.teams[0], players=(replace(star, **fields), *others)))


def test_a_build_checks_the_pages_that_it_prints(demo_built):
    basic = demo_built.report.basic
    assert (basic.teams, basic.findings) == ((HOME, AWAY), ())
    assert 0.5 < basic.sharp_gain.value < 3


@pytest.mark.parametrize(
    "moved", [{"two": 2, "miss": -2}, {"three": -4, "two": 6, "miss": -2}, {"lost": 4, "miss": -4}], ids=str
)
def test_a_chart_that_is_not_its_card_s_fails(demo_kit, game, moved):
    star = game.teams[0].players[0]
    wrong = replace(star.chart, **{name: getattr(star.chart, name) + more for name, more in moved.items()})
    check = check_basic((demo_kit, demo_kit), with_star(game, chart=wrong))
    assert not check.passed and check.findings[0].player == star.name


def test_scores_that_are_not_the_full_game_s_are_found(demo_kit, game):
    (finding,) = found(demo_kit, game.with_page(1, replace(game.teams[1], start=3)))
    assert AWAY in finding and "in the full game" in finding


def test_too_much_for_a_sharp_coach_to_gain_is_found(demo_kit, game):
    rows = [
        replace(row, chart=replace(row.chart, three=0, two=10, one=0, lost=0, miss=42))
        for row in game.teams[0].players
    ]
    lopsided = game.with_page(0, replace(game.teams[0], players=(*rows[:-1], game.teams[0].players[0])))
    lopsided = lopsided.with_page(1, lopsided.teams[0])
    lopsided = with_star(lopsided, rebounds=12, blocks=12)
    assert any("saves circles" in finding for finding in found(demo_kit, lopsided))


def test_an_even_game_that_is_not_is_found(demo_kit):
    even = api.basic_game(demo_kit, HOME, AWAY, kids=True)
    assert found(demo_kit, even) == []
    assert "meant to be even" in found(demo_kit, even.with_page(0, replace(even.teams[0], start=2)))[0]
