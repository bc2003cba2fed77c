from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kitgen.model.plans.shooter import shooter

from kitgen.game.card import Card
from kitgen.game.line import Entry
from kitgen.game.soundness import faults
from kitgen.game.team import Player
from kitgen.league.replay import replay_season
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.planner import Role, game_plan
from kitgen.model.plans.shares import allot, starters
from kitgen.model.rotations import planned
from kitgen.store.rules_file import load_rules
from tests.makers import make_line, make_roster

roles = st.lists(
    st.tuples(st.floats(1, 5), st.integers(20, 3000), st.floats(0.2, 0.9)), min_size=5, max_size=18
).map(
    lambda rows: [
        Role(f"P{at}", size, minutes, None, minutes * usage, 1)
        for at, (size, minutes, usage) in enumerate(rows)
    ]
)


@given(roles)
def test_everyone_gets_his_share_and_the_most_used_rest_briefly(roles):
    plan = game_plan(roles)
    time, touches = plan.time_on_floor(), plan.touches()
    assert time == {
        role.name: played for role, (played, _) in allot(roles, starters(roles)).items() if played
    }
    assert all(len(set(row.lineup)) == 5 and row.die.count(row.die[-1]) > 1 for row in plan.stretches)
    for name, _ in time.most_common(3) + touches.most_common(3):
        rests = "".join("x" if name in row.lineup else "-" for row in plan.stretches)
        assert "---" not in rests or time[name] < 4


def test_plans_move_few_cards_and_markers(demo_kit):
    def moves(part):
        rows = (pairwise(getattr(row, part) for row in team.plan.stretches) for team in demo_kit.teams)
        return sum(a != b for pairs in rows for pair in pairs for a, b in zip(*pair, strict=True))

    assert moves("lineup") / len(demo_kit.teams) < 16.5
    assert moves("die") / len(demo_kit.teams) < 6


def test_the_last_three_goes_to_the_star_and_not_to_one_who_only_stands_in_the_corner():
    star = Player(name="Star", card=Card(6, 7, 5, 3, 7, 6, 7, 11), free_throw=45, touches=16)
    corner = Player(name="Corner", card=Card(11, 4, 1, 3, 5, 7, 5, 16), free_throw=36, touches=4)
    center = Player(name="Center", card=Card(0, 25, 4, 3, 5, 4, 11, 0), free_throw=30, touches=20)
    assert shooter([corner, star, center, center, center]) == 2
    assert shooter([center] * 5) is None


def test_at_full_strength_the_best_scorers_have_their_points_a_game_played(demo_kit):
    strong = planned(demo_kit, "full-strength")
    season = replay_season(strong, strong.results, 200, seed=5)
    scored = {(each.team, each.name): each.points_a_game for each in season.players}
    assert not faults(strong)
    for team, was in zip(strong.teams, demo_kit.teams, strict=True):
        assert [(each.card, each.defense) for each in team.players] == [
            (p.card, p.defense) for p in was.players
        ]
        regulars = [each for each in team.players if each.source.games >= 10]
        for star in sorted(regulars, key=lambda each: -each.source.per_game("points"))[:2]:
            assert scored[team.name, star.name] == pytest.approx(star.source.per_game("points"), abs=1.5)


def test_at_full_strength_a_late_arrival_has_his_full_weight_and_one_who_passed_through_gives_way():
    arrival = Entry("Arrival", "Home", make_line((70, 130), (15, 40), (30, 40), 25, games=10, minutes=350))
    passing = Entry("Passing", "Home", make_line((15, 30), (4, 12), (8, 10), 6, games=5, minutes=150))
    entries = [
        *make_roster("Home"),
        arrival,
        passing,
        *make_roster("Away"),
        replace(passing, team="Away", source=make_line()),
    ]
    kit = fit_kit(entries, load_rules("ncaa-men"), effort=0)
    usual, strong = (each.team("Home").plan for each in (kit, planned(kit, "full-strength", ["Home"])))
    assert usual.stretches_of("Arrival") <= 2
    assert (strong.stretches_of("Arrival"), strong.stretches_of("Passing")) == (7, 0)


def test_a_playoff_rotation_has_eight_players_unless_everyone_must_play(demo_kit):
    assert {len(team.plan.time_on_floor()) for team in planned(demo_kit, "playoff").teams} <= {7, 8}
    youth = fit_kit(make_roster("Home", 11) + make_roster("Away"), load_rules("youth"), effort=0)
    assert len(planned(youth, "playoff").team("Home").plan.touches()) == 11
