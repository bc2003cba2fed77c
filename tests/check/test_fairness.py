from dataclasses import replace
from itertools import combinations

import pytest

from kitgen.api import balancing, editing, playing
from kitgen.check.fairness import SharpCoach
from kitgen.check.verdict import check_kit
from kitgen.game.card import Card
from kitgen.model.forecast import CardValues
from kitgen.model.team_strength import rating
from kitgen.sim.bulk import Matchup, play_games
from kitgen.store.kit_file import load_kit
from tests.helpers import kitgen


def neutral_wins(kit, matchups, games=20_000):
    return play_games(kit.rules, kit.teams, matchups, games, seed=404).home_wins


def test_the_difference_of_two_ratings_evens_a_pairing(demo_built):
    """One number a team cannot know who guards whom, so a single pairing may be about a point out."""
    place = {team.name: at for at, team in enumerate(demo_built.kit.teams)}
    matchups = [
        Matchup(place[each.favorite], place[each.underdog], True, 0, each.handicap)
        for each in demo_built.report.fairness.pairings
    ]
    assert len(matchups) == 28
    off = abs(neutral_wins(demo_built.kit, matchups, 6000) - 0.5)
    assert off.mean() < 0.025
    assert off.max() < 0.06


def test_a_head_start_is_the_same_wherever_it_is_shown(demo_built):
    kit = demo_built.kit
    for each in demo_built.report.fairness.pairings:
        favorite, underdog = kit.team(each.favorite), kit.team(each.underdog)
        in_the_studio = editing.quick_verdict(kit, underdog.name, underdog.players[0], favorite.name).pairing
        assert each.handicap == in_the_studio.handicap == rating(kit, favorite) - rating(kit, underdog)
    widest = demo_built.report.fairness.widest
    asked = kitgen("handicap", demo_built.folder, widest.favorite, widest.underdog, "--json").json
    assert (asked["handicap"], asked["given_to"]) == (widest.handicap, widest.underdog)


def test_a_win_chance_lies_within_its_uncertainty_of_fresh_games(demo_built):
    widest = max(demo_built.report.fairness.pairings, key=lambda each: each.spread.value)
    fresh = playing.simulate(
        playing.meeting(demo_built.kit, widest.favorite, widest.underdog, neutral=True), 30_000, seed=8
    )
    assert fresh.home_wins == pytest.approx(widest.win_chance.value, abs=2 * widest.win_chance.uncertainty)


def test_the_best_timeouts_are_legal_and_gain_but_no_trick_gains_three_points(demo_built):
    kit, tricks = demo_built.kit, demo_built.report.fairness.tricks
    for team in kit.teams:
        best = SharpCoach(team, team, CardValues(kit)).best()
        gained = best.plan.touches() - team.plan.touches()
        assert 0 < gained.total() <= 3
        assert max(gained.values()) == 1
        assert all(len(set(row.lineup)) == 5 for row in best.plan.stretches)
    assert tricks[0].points.value > 0.5
    assert max(trick.points.value for trick in tricks) < 3


def test_a_bench_that_three_timeouts_would_exploit_is_found_to_be_unfair(demo_kit):
    team, other = demo_kit.teams[:2]
    perfect = replace(team.players[0], card=Card(40, 0, 0, 0, 0, 0, 12, 0), positions=(1, 2, 3, 4, 5))
    stacked = replace(team, players=(*team.players, *(replace(perfect, name=name) for name in "ABC")))
    report = check_kit(replace(demo_kit, teams=(stacked, other), results=()))
    assert any("best timeouts" in finding.message for finding in report.found("warning", "fair"))


@pytest.mark.parametrize("teams", [2, 3])
def test_balanced_teams_win_half_their_games_and_pass_their_check(demo_folder, demo_kit, tmp_path, teams):
    pool = [team.name for team in demo_kit.teams[:2]]
    built = balancing.balance(demo_folder, tmp_path / "even", teams=teams, from_teams=pool, pdf=False)
    matchups = [Matchup(*pair, neutral=True) for pair in combinations(range(teams), 2)]
    assert built.report.passed
    assert neutral_wins(built.kit, matchups) == pytest.approx([0.5] * len(matchups), abs=0.02)
    assert sorted(who.name for _, who in built.kit.players()) == sorted(
        who.name for team in demo_kit.teams[:2] for who in team.players
    )


def test_a_family_of_ten_with_only_points_is_dealt_evenly(tmp_path):
    rows = "".join(
        f"Cousin {chr(65 + n)},10,{points}\n"
        for n, points in enumerate([150, 90, 60, 44, 30, 22, 14, 8, 4, 0])
    )
    (tmp_path / "family.csv").write_text("Name,Games,Points\n" + rows)
    run = kitgen(
        "balance",
        tmp_path / "family.csv",
        "-o",
        tmp_path / "kit",
        "--name",
        "Reds",
        "--name",
        "Blues",
        "--json",
    )
    assert (run.status, list(run.json["rosters"])) == (0, ["Reds", "Blues"])
    assert neutral_wins(load_kit(tmp_path / "kit"), [Matchup(0, 1, True)]) == pytest.approx([0.5], abs=0.02)
