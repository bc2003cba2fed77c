"""A kit is fitted to what its rules say."""

from dataclasses import replace

import pytest

from kitgen.check.verdict import check_kit
from kitgen.game.errors import InputError
from kitgen.game.line import Entry, Line
from kitgen.game.soundness import faults
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.fitting.league_type import infer_rules
from kitgen.model.forecast import Forecast, spread_schedule
from kitgen.sim.bulk import play_games
from kitgen.sim.engine.state import FOUL_OUTS
from kitgen.store.rules_file import load_rules
from tests.makers import make_roster


def rules_with(tmp_path, text):
    (tmp_path / "own.toml").write_text(f'based_on = "ncaa-men"\n{text}')
    return load_rules(tmp_path / "own.toml")


def scorers(team, points, **others):
    return [Entry(f"{team} {n}", team, Line(games=20, points=own, **others)) for n, own in enumerate(points)]


def test_without_the_rule_nobody_fouls_out(tmp_path):
    kit = fit_kit(make_roster("A") + make_roster("B"), rules_with(tmp_path, "foul_out = false"), effort=0)
    usual, without = (
        play_games(rules, kit.teams, spread_schedule(2), 100).tallies[..., FOUL_OUTS].sum()
        for rules in (replace(kit.rules, foul_out=5), kit.rules)
    )
    assert usual > without == 0


def test_without_threes_the_same_points_come_from_twos(tmp_path):
    entries = make_roster("A") + make_roster("B")
    usual, kit = (fit_kit(entries, rules_with(tmp_path, text), effort=0) for text in ("", "threes = false"))
    assert {player.card.three_attempts for _, player in kit.players()} == {0}
    with_threes, without = (
        Forecast(each.teams, each.bonus, each.rules).points(spread_schedule(2)) for each in (usual, kit)
    )
    assert without == pytest.approx(with_threes, abs=0.5)
    assert check_kit(kit, games=False, effort=0.02).passed


@pytest.mark.parametrize("size", [5, 9, 15, 24, 35])
def test_under_youth_rules_everyone_plays_and_gets_the_ball(size):
    points = [200, 60, 30, 10, *[2] * (size - 5), 0]
    kit = fit_kit(scorers("Owls", points) + scorers("Bats", [50] * 8), load_rules("youth"), effort=0)
    assert not faults(kit)
    for team, player in kit.players():
        assert team.plan.touches()[player.name] >= 1
        assert player.card.two > player.card.three == player.card.missed_three == 0


@pytest.mark.parametrize(
    ("figures", "rules"),
    [
        ({"minutes": 32 * 5 * 20 / 9}, "high-school"),
        ({"minutes": 24 * 5 * 20 / 9}, "youth"),
        ({"minutes": 48 * 5 * 20 / 9}, "nba"),
    ],
)
def test_a_short_roster_whose_minutes_fill_a_game_gets_rules_of_that_length(figures, rules):
    assert infer_rules(scorers("Owls", [120] * 9, **figures), "a.csv")[0].rules.name == rules


@pytest.mark.parametrize(
    ("a_game", "threes", "rules"),
    [
        (26, None, "youth"),
        (45, None, "high-school"),
        (12, 1, "high-school"),
        (70, None, "ncaa-men"),
        (110, None, "nba"),
    ],
)
def test_without_minutes_the_scores_suggest_the_rules(a_game, threes, rules):
    assert infer_rules(scorers("Owls", [2 * a_game] * 10, threes=threes), "a.csv")[0].rules.name == rules


@pytest.mark.parametrize("text", ["minutes = 1", "minutes = 200", "overtime_minutes = 41"])
def test_a_length_that_no_game_has_is_refused(tmp_path, text):
    with pytest.raises(InputError, match='"{}" is {}'.format(*text.split(" = "))):
        rules_with(tmp_path, text)
