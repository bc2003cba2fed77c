import json
import os
import subprocess
import sys

import numpy as np
import pytest

from kitgen.sim import compiled
from kitgen.sim.bulk import Arena, Matchup
from kitgen.sim.match import Match
from kitgen.sim.setup import Variant, seat_teams
from tests.helpers import kitgen

MATCHUPS = [Matchup(0, 1), Matchup(2, 2, neutral=True), Matchup(3, 0, away_start=3.5)]


@pytest.fixture(scope="module")
def arena(demo_kit):
    return Arena.of_teams(demo_kit.rules, demo_kit.teams)


def test_a_seed_gives_the_same_games_on_any_number_of_threads(arena, monkeypatch):
    def played_on(threads):
        monkeypatch.setattr(os, "cpu_count", lambda: threads)
        return arena.play(MATCHUPS, 4001, seed=9)

    one, *others = map(played_on, (1, 2, 5))
    for other in others:
        assert all(np.array_equal(vars(one)[name], vars(other)[name]) for name in vars(one))
    assert not np.array_equal(one.points, arena.play(MATCHUPS, 4001, seed=10).points)


def test_totals_are_those_of_the_single_games(arena):
    scores, totals = arena.scores(MATCHUPS, 333, seed=2), arena.play(MATCHUPS, 333, seed=2)
    assert totals.points == pytest.approx(np.add(scores.mean(axis=1), [(0, 0), (0, 0), (0, 0.5)]))
    assert totals.margin_sd == pytest.approx((scores[..., 0] - scores[..., 1]).std(axis=1, ddof=1))


@pytest.mark.parametrize("variant", [Variant(), Variant(short=True), Variant(plain=True, shared_deck=True)])
def test_the_compiled_engine_plays_the_very_games_that_are_told_turn_by_turn(demo_kit, variant):
    arena = Arena.of_teams(demo_kit.rules, demo_kit.teams, variant)
    for seed in range(25):
        match = Match(seat_teams(demo_kit.rules, demo_kit.teams[:2], variant), seed)
        match.play()
        assert match.score == tuple(arena.scores([Matchup(0, 1)], 1, seed)[0, 0])


def test_without_numba_the_results_are_the_same_and_the_user_is_told(demo_folder):
    arguments = [
        "simulate",
        str(demo_folder),
        "Harbor City",
        "Harbor City",
        "--runs",
        "60",
        "--seed",
        "4",
        "--json",
    ]
    hide_numba = "import sys; sys.modules['numba'] = None; from kitgen.cli import main; main()"
    slow = subprocess.run(
        [sys.executable, "-c", hide_numba, *arguments], capture_output=True, text=True, check=True
    )
    assert json.loads(slow.stdout) == kitgen(*arguments).json
    assert "Numba is not available" in slow.stderr


def test_a_cache_folder_that_cannot_be_made_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setitem(os.environ, "KITGEN_CACHE", str(tmp_path / "file"))
    assert compiled._cache_folder() is None
    monkeypatch.setitem(os.environ, "KITGEN_CACHE", str(tmp_path))
    assert compiled._cache_folder().parent == tmp_path


def test_one_shared_deck_brings_more_upsets(demo_kit, arena):
    shared = Arena.of_teams(demo_kit.rules, demo_kit.teams, Variant(shared_deck=True))
    assert shared.play(MATCHUPS[:1], 5000).margin_sd > arena.play(MATCHUPS[:1], 5000).margin_sd + 1
