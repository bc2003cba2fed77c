"""The check notices basic pages that are untrue or unfair."""

from dataclasses import replace

import pytest

from kitgen import api
from kitgen.check.basic import check_basic, page_findings
from kitgen.game.basic import ShotChart
from kitgen.game.deck import ace_up
from kitgen.model.basic.pages import team_page

HOME, AWAY = "Harbor City", "Granite Falls"


@pytest.fixture(scope="module")
def game(demo_kit):
    return api.basic_game(demo_kit, HOME, AWAY)


def found(kit, game):
    return [str(finding) for finding in check_basic((kit, kit), game).findings]


def with_home(game, **fields):
    return replace(game, teams=(replace(game.teams[0], **fields), game.teams[1]))


def test_a_build_checks_the_pages_that_it_prints(demo_built):
    basic = demo_built.report.basic
    assert basic.findings == ()
    assert 1 < basic.sharp_gain.value < 3


@pytest.mark.parametrize(
    "moved", [{"two": 2, "miss": -2}, {"three": -4, "two": 6, "miss": -2}, {"lost": 4, "miss": -4}], ids=str
)
def test_a_chart_that_is_not_its_card_s_fails(demo_kit, game, moved):
    star, *others = game.teams[0].players
    wrong = replace(star.chart, **{name: getattr(star.chart, name) + more for name, more in moved.items()})
    check = check_basic((demo_kit, demo_kit), with_home(game, players=(replace(star, chart=wrong), *others)))
    assert not check.passed and check.findings[0].player == star.name


def test_scores_that_are_not_the_full_game_s_are_found(demo_kit, game):
    (finding,) = found(demo_kit, with_home(game, rebounds=(2,) * 5))
    assert HOME in finding and "in the full game" in finding


@pytest.mark.parametrize(
    ("wrong", "verb"), [({"rebounds": (2,) * 5}, "scores"), ({"takes_out": ace_up("♣")[:7]}, "allows")]
)
def test_the_league_s_check_names_just_the_team_whose_page_is_off(demo_kit, game, wrong, verb, monkeypatch):
    def spoiled(kit, team):
        return replace(game.teams[0], **wrong) if team.name == HOME else team_page(kit, team)

    monkeypatch.setattr("kitgen.model.basic.pages.team_page", spoiled)
    (finding,) = page_findings(demo_kit, demo_kit.teams, 1, 0)
    assert HOME in finding.team and f"its page {verb}" in str(finding)


def test_too_much_for_a_sharp_coach_to_gain_is_found(demo_kit, game):
    star, *others = game.teams[0].players
    poor = [replace(row, chart=ShotChart(0, 10, 0, 0, 42)) for row in others]
    page = replace(game.teams[0], players=(*poor, star), rebounds=(3,) * 5)
    assert any("saves circles" in finding for finding in found(demo_kit, replace(game, teams=(page, page))))


def test_an_even_game_that_is_not_is_found(demo_kit):
    even = api.basic_game(demo_kit, HOME, AWAY, kids=True)
    assert found(demo_kit, even) == []
    assert "meant to be even" in found(demo_kit, with_home(even, rebounds=(0, 0, 0, 7, 0)))[0]
