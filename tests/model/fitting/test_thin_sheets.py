"""Teams keep their strength when the players file has few columns, and there are no results."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks import thin_sheets
from kitgen.check.report import answers
from kitgen.check.verdict import check_kit
from kitgen.game.line import FIGURES, Entry, Line
from kitgen.game.records import Game
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.fitting.seasons import league_seasons
from kitgen.model.forecast import Forecast, spread_schedule
from kitgen.model.ratings import rate
from kitgen.sim.bulk import Matchup, play_games
from kitgen.store.rules_file import load_rules
from tests.helpers import SEASONS, needs_seasons
from tests.makers import make_line, make_roster

SCHOOL = load_rules("high-school")
NEUTRAL = [Matchup(0, 1, neutral=True)]


def sheet(**teams):
    return [
        Entry(f"{team} {n}", team, Line(games=20, points=round(own)))
        for team, points in teams.items()
        for n, own in enumerate(points)
    ]


@pytest.fixture(scope="module")
def owls_and_bats():
    return fit_kit(sheet(Owls=[400, 300, 200, 160, 140], Bats=[200, 150, 100, 80, 70]), SCHOOL, effort=0.1)


def test_two_teams_score_what_their_sheets_say(owls_and_bats):
    played = play_games(owls_and_bats.rules, owls_and_bats.teams, spread_schedule(2), 1000)
    at_home, away = played.points
    assert (at_home + away[::-1]) / 2 == pytest.approx([60, 30], abs=1)


def test_the_check_holds_them_to_their_sheets_and_says_how_far_off_a_margin_may_be(owls_and_bats):
    report = check_kit(owls_and_bats, effort=0.2)
    assert [team.real_points for team in report.teams] == pytest.approx([60, 30])
    assert not report.found("warning", "true")
    assert any("margin off by about 5 points" in reason for reason in answers(report)[0].reasons)
    faster = owls_and_bats.with_team(replace(owls_and_bats.teams[0], pace=owls_and_bats.teams[0].pace + 5))
    assert "its season calls for 60.0" in check_kit(faster, effort=0.2).found("warning", "true")[0].message


@pytest.mark.parametrize("seed", range(6))
def test_scaling_up_a_team_s_points_never_lowers_its_win_chance(seed):
    random = Random(seed)
    level = random.choice([40, 120, 200])
    own, *others = (
        [level * random.uniform(0.1, 2) for _ in range(random.randint(5, 10))] for _ in range(2 + seed % 2)
    )
    wins = []
    for scale in (0.8, 1, 1.1, 1.5):
        teams = {f"Team {n}": points for n, points in enumerate([[scale * each for each in own], *others])}
        kit = fit_kit(sheet(**teams), SCHOOL, effort=0)
        wins.append(play_games(kit.rules, kit.teams, NEUTRAL, 2000).home_wins[0])
    assert wins == sorted(wins)
    assert wins[0] < wins[-1]


@pytest.mark.parametrize("columns", thin_sheets.COLUMNS.values(), ids=thin_sheets.COLUMNS)
def test_the_team_that_makes_more_shots_is_the_better_one_whatever_the_columns(columns):
    blank = dict.fromkeys(set(FIGURES) - set(columns))
    entries = [
        Entry(
            f"{team} {n}", team, replace(make_line((twos, 150), (15, 50), (30, 45), 50, minutes=600), **blank)
        )
        for team, twos in (("Good", 84), ("Poor", 66))
        for n in range(8)
    ]
    kit = fit_kit(entries, SCHOOL, effort=0)
    [(good, poor)] = Forecast(kit.teams, kit.bonus, kit.rules).points(NEUTRAL)
    assert good - poor == pytest.approx(9.6, abs=2.5)  # 8 players × 18 twos × 2 points, over 30 games


def test_results_that_are_all_from_neutral_courts_leave_the_usual_home_edge():
    kit = fit_kit(
        make_roster("A") + make_roster("B"), SCHOOL, results=[Game("A", "B", 60, 60, True)] * 30, effort=0
    )
    [(home, away)] = Forecast(kit.teams, kit.bonus, kit.rules).points([Matchup(0, 1)])
    assert home - away == pytest.approx(SCHOOL.baseline.home_edge, abs=0.8)


@needs_seasons
@pytest.mark.parametrize("season", ["nba-1972", "wnba-2024"])
def test_points_alone_give_a_real_season_s_margins_as_well_as_the_rule_of_thumb(season):
    errors = thin_sheets.measure(SEASONS / season, ["Games and points"], games=20_000)
    assert errors["Games and points"] < 1.1 * errors["Baseline"]


@pytest.mark.parametrize(
    ("last_team", "games"),
    [([75, 74, 70, 56, 52], 82), ([75, 75, 75, 75, 75], 75), ([40, 38, 35, 30, 20], 40)],
)
def test_a_team_with_nobody_in_every_game_still_played_the_whole_season(last_team, games):
    played = {f"Team {n}": [82, 80, 75, 70, 60] for n in range(5)} | {"Last": last_team}
    rosters = {
        team: [Entry("Kid", team, Line(games=own, points=900)) for own in each]
        for team, each in played.items()
    }
    ratings = {
        team: [rate(each, SCHOOL.baseline, SCHOOL.rules) for each in own] for team, own in rosters.items()
    }
    assert league_seasons(rosters, ratings, SCHOOL.baseline, SCHOOL.rules)["Last"].games == games
