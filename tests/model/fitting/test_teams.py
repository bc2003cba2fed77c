from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.check.verdict import check_kit
from kitgen.game.errors import InputError
from kitgen.game.line import Entry, Grades, Line
from kitgen.game.records import Game
from kitgen.game.soundness import faults
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.fitting.league_type import infer_rules
from kitgen.model.forecast import Forecast, spread_schedule
from kitgen.model.regrade import regraded
from kitgen.model.roster_moves import at_season_average
from kitgen.sim.bulk import Matchup, play_games
from kitgen.sim.engine import state
from kitgen.store.rules_file import load_rules
from tests.makers import make_roster
from tests.strategies import lines

COLLEGE = load_rules("ncaa-men")


@pytest.fixture(scope="module")
def replayed(demo_kit):
    place = {team.name: at for at, team in enumerate(demo_kit.teams)}
    matchups = [Matchup(place[game.home], place[game.away], game.neutral) for game in demo_kit.results]
    return matchups, play_games(demo_kit.rules, at_season_average(demo_kit).teams, matchups, 600, seed=77)


def test_the_replayed_season_comes_out_like_the_real_one(demo_kit, replayed):
    matchups, played = replayed
    error = played.points - [(game.home_points, game.away_points) for game in demo_kit.results]
    teams = np.array([(each.home, each.away) for each in matchups]).ravel()
    for side in (error, error[:, ::-1]):
        assert np.abs(np.bincount(teams, side.ravel()) / np.bincount(teams)).max() < 0.6
    assert abs((error[:, 0] - error[:, 1]).mean()) < 0.3


def test_players_score_their_share(demo_kit, replayed):
    errors = []
    for at, team in enumerate(at_season_average(demo_kit).teams):
        eight = sorted(team.players, key=lambda player: -player.source.minutes)[:8]
        real = np.array([player.source.points for player in eight]) / 28
        tallies = replayed[1].player_tallies(at, team)
        scored = np.array([tallies[player.name][state.POINTS] for player in eight])
        errors += list(np.abs(scored / scored.sum() * real.sum() - real))
    assert np.mean(errors) < 0.6


def test_the_kit_s_bonus_shares_are_those_that_games_give(demo_kit, replayed):
    tally = replayed[1].tallies.sum(axis=(0, 1))
    shares = tally[[state.ONE_AND_ONES, state.BONUS_TWO_SHOTS]] / tally[state.FOUL]
    assert shares == pytest.approx([demo_kit.bonus.one_and_one, demo_kit.bonus.two_shots], abs=0.05)


def test_the_forecast_is_near_the_simulator(demo_kit, replayed):
    matchups, played = replayed
    forecast = Forecast(at_season_average(demo_kit).teams, demo_kit.bonus, demo_kit.rules)
    assert np.abs(forecast.points(matchups) - played.points).mean() < 0.5


def test_the_starters_start_and_finish_with_guards_before_big_men(demo_kit):
    for team in demo_kit.teams:
        first, *_, last = team.plan.stretches
        most_starts = sorted(team.players, key=lambda player: -player.source.starts)[:5]
        assert first.lineup == last.lineup
        assert len({player.name for player in most_starts} & set(first.lineup)) >= 4
        assert all("C" not in team.player(row.lineup[0]).position for row in team.plan.stretches)
        assert all("PG" not in team.player(row.lineup[4]).position for row in team.plan.stretches)


def test_strong_opponents_raise_a_team_s_cards():
    """Four teams with the same lines, of which the two in the East met better opponents."""
    names = ["East 1", "East 2", "West 1", "West 2"]
    level = [Game(*pair, 70, 70, True) for pair in (names[:2], names[2:])] * 24
    across = [Game(east, west, 78, 62, True) for east in names[:2] for west in names[2:]] * 3
    kit = fit_kit(
        [each for name in names for each in make_roster(name)], COLLEGE, results=level + across, effort=0
    )
    east, west = (kit.team(name).players[0].schedule_correction for name in ("East 1", "West 1"))
    assert east > west + 4


def test_two_teams_that_never_met_are_rated_by_the_wider_league():
    """Both won by ten, but one did so in a conference that is twelve points better."""
    strong, weak = ([f"{name} {n}" for n in range(4)] for name in ("Strong", "Weak"))
    games = [Game(one, other, 76, 64, True) for one in strong[1:] for other in weak[1:]] * 2
    games += [Game(group[0], other, 75, 65, True) for group in (strong, weak) for other in group[1:]] * 10
    kit = fit_kit(make_roster(strong[0]) + make_roster(weak[0]), COLLEGE, results=games)
    assert play_games(kit.rules, kit.teams, [Matchup(0, 1, True)], 8000).margin[0] == pytest.approx(12, abs=1)


def test_one_team_gets_an_average_opponent_and_scores_like_itself():
    entries = [
        Entry(f"Kid {n}", "Owls", Line(games=12, points=points))
        for n, points in enumerate([120, 84, 60, 36, 24, 12, 0])
    ]
    kit = fit_kit(entries, load_rules("high-school"))
    assert [team.generated for team in kit.teams] == [False, True]
    played = play_games(kit.rules, kit.teams, [Matchup(0, 1, neutral=True)], 4000)
    assert played.points[0] == pytest.approx([28, 28], abs=1.5)
    assert {card.status for card in check_kit(kit, games=False).cards} == {"estimated"}


@pytest.mark.parametrize(("size", "position"), [(5, ""), (9, "PG"), (60, "C")])
def test_odd_rosters_still_finish_games(size, position):
    odd = [replace(make_roster("Odd", 8, position)[n % 8], name=f"Odd {n}") for n in range(size)]
    kit = fit_kit(make_roster("Usual") + odd, COLLEGE, effort=0)
    assert not faults(kit)
    assert play_games(kit.rules, kit.teams, spread_schedule(2), 50).points.min() > 30


def test_a_team_of_four_gets_a_clear_message():
    with pytest.raises(InputError, match="Few has only 4 of the 5 players"):
        fit_kit(make_roster("Usual") + make_roster("Few", 4), COLLEGE)


@settings(max_examples=25)
@given(st.lists(lines, min_size=5, max_size=14), st.booleans())
def test_any_roster_gives_a_sound_kit_that_passes_its_check(roster, alone):
    entries = [Entry(f"Player {n}", "Wild", line) for n, line in enumerate(roster)]
    kit = fit_kit(entries + ([] if alone else make_roster("Usual")), COLLEGE, effort=0)
    assert not check_kit(kit, games=False, effort=0.02).found("error")


def test_better_grades_give_a_better_card_that_passes(demo_kit):
    team = demo_kit.teams[0]
    old = team.players[0]
    new = regraded(demo_kit, team, old, Grades(twos=10, threes=10, defense=10))
    kit = demo_kit.with_team(replace(team, players=(new, *team.players[1:])))
    assert new.card.two + new.card.three > old.card.two + old.card.three
    assert check_kit(kit, games=False, effort=0.05).passed


@pytest.mark.parametrize(
    ("minutes", "file", "rules"),
    [
        (900, "ncaa.csv", "nba"),
        (600, "a.csv", "high-school"),
        (750, "euroleague.csv", "fiba"),
        (750, "nba college.csv", "ncaa-men"),
    ],
)
def test_rules_are_inferred_from_the_minutes_and_then_from_the_name(minutes, file, rules):
    entries = [
        replace(each, source=replace(each.source, minutes=minutes * 8 / 12))
        for each in make_roster("Team", 12)
    ]
    assert infer_rules(entries, file)[0].rules.name == rules
