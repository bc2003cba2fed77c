"""Plans share out the game as the statistics ask, and a coach would recognize them."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy import replay
from benchmarks.plans import scorers_errors
from kitgen.game.card import Card
from kitgen.game.line import Entry
from kitgen.game.soundness import faults
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.planner import Role, game_plan, season_wishes, with_shooter
from kitgen.model.roster_moves import at_season_average
from kitgen.model.rotations import planned
from kitgen.store.rules_file import load_rules
from tests.makers import make_line, make_roster, make_team

roles = st.lists(
    st.tuples(st.floats(1, 5), st.integers(20, 3000), st.floats(0.2, 0.9)), min_size=5, max_size=18
).map(
    lambda rows: [
        Role(f"P{at}", size, minutes, None, minutes * usage, 1)
        for at, (size, minutes, usage) in enumerate(rows)
    ]
)


def on_and_off(plan, name):
    return "".join("x" if name in row.lineup else "-" for row in plan.stretches)


@given(roles)
def test_the_starters_begin_both_halves_and_finish_and_the_most_used_rest_briefly(roles):
    plan = game_plan(roles, season_wishes(roles))
    time, touches = plan.time_on_floor(), plan.touches()
    assert plan.stretches[0].lineup == plan.stretches[4].lineup == plan.stretches[7].lineup
    assert all(len(set(row.lineup)) == 5 and row.die.count(row.die[-1]) > 1 for row in plan.stretches)
    for name, _ in time.most_common(3) + touches.most_common(3):
        assert "---" not in on_and_off(plan, name) or time[name] < 4
    assert not [name for name in time if time[name] >= 6 and "--" in on_and_off(plan, name)]


def test_time_and_touches_are_in_proportion_to_the_season():
    minutes = [700, 600, 600, 500, 400, 400, 300, 300, 200]
    turns = [110, 80, 70, 60, 40, 40, 30, 30, 20]
    roles = [Role(f"P{at}", 1 + at % 5, minutes[at], None, turns[at], 1) for at in range(9)]
    plan = game_plan(roles, season_wishes(roles))
    assert [100 * plan.time_on_floor()[role.name] for role in roles] == minutes
    assert [10 * plan.touches()[role.name] for role in roles] == turns


def test_plans_move_few_cards_and_markers(demo_kit):
    def moves(part):
        rows = (pairwise(getattr(row, part) for row in team.plan.stretches) for team in demo_kit.teams)
        return sum(a != b for pairs in rows for pair in pairs for a, b in zip(*pair, strict=True))

    assert moves("lineup") / len(demo_kit.teams) < 20  # what one rest a half for each starter would take
    assert moves("die") / len(demo_kit.teams) < 6


def test_the_last_three_goes_to_the_star_and_not_to_one_who_only_stands_in_the_corner():
    centers = make_team("Home", size=5, card=Card(0, 25, 4, 3, 5, 4, 11, 0))
    corner = replace(centers.players[0], card=Card(11, 4, 1, 3, 5, 7, 5, 16), touches=4)
    star = replace(centers.players[1], card=Card(6, 7, 5, 3, 7, 6, 7, 11), touches=16)
    mixed = replace(centers, players=(corner, star, *centers.players[2:]))
    assert with_shooter(mixed).plan.end_game.shooter == 2
    assert with_shooter(centers).plan.end_game.shooter is None


def test_by_default_the_two_best_scorers_have_their_points_a_game_played(demo_kit):
    played, _ = replay(demo_kit, demo_kit.results, 20_000)
    assert {team.rotation for team in demo_kit.teams} == {"full-strength"}
    assert not faults(demo_kit)
    assert [error for error, _ in scorers_errors(demo_kit, played)] == pytest.approx([0] * 16, abs=1.5)


def test_full_strength_changes_no_card_and_keeps_the_plans_that_replay_the_season():
    fitted = fit_kit(make_roster("Home", 11) + make_roster("Away"), load_rules("ncaa-men"), effort=0)
    for was, team in zip(
        fitted.teams, at_season_average(planned(fitted, "full-strength")).teams, strict=True
    ):
        assert team.plan == was.plan
        assert [(each.card, each.defense) for each in team.players] == [
            (each.card, each.defense) for each in was.players
        ]


def test_at_full_strength_a_late_arrival_has_his_full_weight_and_one_who_left_has_none():
    line = make_line((70, 130), (15, 40), (30, 40), 25, games=10, minutes=350)
    traded = [Entry("Arrival", "Home", line), Entry("Gone", "Home", line, left_for="Away")]
    kit = fit_kit(make_roster("Home") + traded + make_roster("Away"), load_rules("ncaa-men"), effort=0)
    usual, strong = (each.team("Home").plan.time_on_floor() for each in (kit, planned(kit, "full-strength")))
    assert usual["Arrival"] == usual["Gone"] == 2
    assert (strong["Arrival"], strong["Gone"]) == (7, 0)


def test_a_playoff_rotation_has_eight_players_unless_everyone_must_play(demo_kit):
    assert {len(team.plan.time_on_floor()) for team in planned(demo_kit, "playoff").teams} <= {7, 8}
    youth = fit_kit(make_roster("Home", 11) + make_roster("Away"), load_rules("youth"), effort=0)
    assert len(planned(youth, "playoff").team("Home").plan.touches()) == 11
