"""Whatever goes wrong around a command, its user gets words and no traceback."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from kitgen.api import leagues
from kitgen.game.errors import InputError
from kitgen.render.workers import process_pool
from kitgen.sim import compiled
from kitgen.store.kit_file import kit_json
from tests.helpers import ROOT, kitgen


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_output_device_is_named():
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(
            [sys.executable, "-m", "kitgen", "--version"], cwd=ROOT, stdout=full, stderr=subprocess.PIPE
        )
    assert run.returncode == 2
    assert run.stderr.decode().splitlines() == [
        "Error: Cannot write the output: No space left on device. Make room, or send it elsewhere."
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_a_worker_that_is_just_starting_ignores_ctrl_c(capfd):
    with process_pool(1, int) as pool:
        answer = pool.submit(abs, -1)
        while not answer.done():
            os.kill(next(iter(pool._processes)), signal.SIGINT)
            time.sleep(0.01)
        assert answer.result() == 1
    assert capfd.readouterr().err == ""


def test_control_characters_in_names_do_not_reach_the_terminal(demo_kit, tmp_path):
    first, second = demo_kit.teams[:2]
    odd = replace(first, name="A\x1b]0;title\x07\x9b2J\r", full_name="A\x1b[31m\x08")
    kit = replace(demo_kit, teams=(odd, second), results=(), title="\x1b[2J")
    (tmp_path / "kit.json").write_bytes(kit_json(kit))
    for command in ("play", "simulate"):
        for run in (kitgen(command, tmp_path, odd.name, second.name), kitgen(command, tmp_path, "A", "B")):
            assert "A\N{REPLACEMENT CHARACTER}" in run.out + run.err
            assert (run.out + run.err).replace("\n", "").isprintable()


def test_absurd_counts_are_refused_at_once(demo_folder, tmp_path):
    run = kitgen("balance", demo_folder, "--teams", 10**9, "-o", tmp_path / "even")
    assert (run.status, "Make it 2 to 1,000" in run.err) == (2, True)


def test_the_limit_on_a_large_league_s_odds_is_one_that_fits_in_memory():
    league = leagues.open_league(ROOT / "tests" / "store" / "format-1")
    object.__setattr__(league, "teams", league.teams * 200)
    with pytest.raises(InputError, match="Make it 1 to 25,000"):
        leagues.league_odds(league, 100_000)


def test_endless_jobs_give_their_first_result():
    results = compiled.in_parallel(abs, range(-1, -(10**15), -1))
    assert next(results) == 1
    results.close()


def double(values):
    values[0] *= 2


@pytest.mark.skipif(not compiled.is_compiled(), reason="Numba is not installed")
@pytest.mark.parametrize("kind", ["*.nbi", "*.nbc"])
def test_a_truncated_compile_cache_is_compiled_again(tmp_path, monkeypatch, kind):
    import numpy as np

    monkeypatch.setenv("KITGEN_CACHE", str(tmp_path))
    values, fresh = np.ones(1), compiled._compile.__wrapped__
    fresh(double)(values)
    (file,) = tmp_path.rglob(kind)
    file.write_bytes(file.read_bytes()[:100])
    fresh(double)(values)
    assert values[0] == 4
    assert file.stat().st_size > 100
