"""The one rule by which a reader joins a team."""

import pytest

from kitgen.game.basic import BasicGame, ShotChart
from kitgen.game.line import Grades
from kitgen.game.meeting import Terms
from kitgen.game.soundness import team_faults
from kitgen.model.basic.pages import team_pages
from kitgen.model.guest import guest_player, with_guest
from kitgen.model.team_strength import head_start
from kitgen.sim.basic import play_basic_games
from kitgen.sim.bulk import Matchup, play_games

SHOOTER, BRICKLAYER = ShotChart(20, 4, 2, 4, 22), ShotChart(0, 1, 6, 15, 30)


def points(page):
    return sum(sum(row.boxes) * row.chart.points for row in page.players)


def quarters(page):
    return [sum(column) for column in zip(*(row.boxes for row in page.players), strict=True)]


@pytest.mark.parametrize("style", [None, SHOOTER, BRICKLAYER])
def test_a_guest_has_a_good_starters_share_and_the_score_stays(demo_kit, style):
    for page in team_pages(demo_kit, demo_kit.teams):
        joined = with_guest(page, style)
        *teammates, guest = joined.players
        assert [row.player for row in teammates] == [row.player for row in page.players]
        assert all(min(row.boxes) >= 0 and sum(row.boxes) for row in teammates)
        assert sum(guest.boxes) >= sorted(sum(row.boxes) for row in teammates)[-3]
        assert min(guest.boxes) >= 2
        assert quarters(joined) == quarters(page)
        assert points(joined) == pytest.approx(points(page), abs=0.2)
        assert (guest.chart.three > guest.chart.two) == (style == SHOOTER)


def test_the_game_with_a_guest_plays_to_the_same_score(demo_kit):
    home, away = team_pages(demo_kit, demo_kit.teams[:2])
    plain, joined = (
        play_basic_games(BasicGame((page, away)), 20_000, 1) for page in (home, with_guest(home))
    )
    assert list(joined.points) == pytest.approx(list(plain.points), abs=0.5)


def test_among_children_nobody_gives_up_a_box_and_the_game_stays_even(demo_kit):
    home, away = team_pages(demo_kit, demo_kit.teams[:2], kids=True)
    *teammates, guest = (joined := with_guest(home)).players
    assert tuple(teammates) == home.players
    assert guest.boxes == teammates[0].boxes
    played = play_basic_games(BasicGame((joined, away), Terms(kids=True)), 20_000, 1)
    assert played.home_wins == pytest.approx(0.5, abs=0.03)


def test_in_the_full_game_the_head_start_allows_for_the_guests_card(demo_kit):
    team, other = demo_kit.teams[:2]
    assert guest_player(demo_kit, team, position="C")[0].name == team.plan.stretches[0].lineup[4]
    joined = guest_player(demo_kit, team, Grades(twos=10, threes=10, free_throws=10, handling=10))[1]
    assert not list(team_faults(joined))
    edges = [head_start(demo_kit, each, other) for each in (joined, team)]
    starts = [Matchup(0, 1, True, max(-edge, 0), max(edge, 0)) for edge in edges]
    with_card, without = play_games(demo_kit.rules, [joined, other], starts, 20_000, seed=5).home_wins
    assert with_card == pytest.approx(0.5, abs=0.03)
    assert without > with_card + 0.03
