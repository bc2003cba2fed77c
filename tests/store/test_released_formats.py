"""What a release saved opens whole. The files in format-1/ were written by 259dc47, and never change."""

import json
import shutil
from pathlib import Path

import pytest

from kitgen.store.kit_file import kit_json, load_kit
from kitgen.store.league_file import dynasty_json, league_json, load_dynasty, load_league
from tests.helpers import kitgen

FORMAT_1 = Path(__file__).parent / "format-1"


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "saved")


def cut_to(now, released):
    """Without the fields that later formats added."""
    if isinstance(released, dict):
        return {key: cut_to(now[key], each) for key, each in released.items()}
    if isinstance(released, list):
        return [cut_to(*pair) for pair in zip(now, released, strict=True)]
    return now


@pytest.mark.parametrize(
    ("file", "load", "save"),
    [
        ("kit.json", load_kit, kit_json),
        ("league.json", load_league, league_json),
        ("dynasty/kit.json", load_kit, kit_json),
        ("dynasty/dynasty.json", load_dynasty, dynasty_json),
    ],
)
def test_a_file_is_saved_again_with_all_that_it_held(file, load, save):
    path = FORMAT_1 / file
    released = json.loads(path.read_bytes())
    assert cut_to(json.loads(save(load(path.parent))) | {"format": 1}, released) == released


def test_a_league_keeps_its_scores_and_plays_on(saved):
    standings = kitgen("league", "standings", saved, "--json").json["standings"]
    assert {each["team"]: each["points_for"] for each in standings} == {"Owls": 125, "Average opponent": 127}
    assert kitgen("league", "play", saved, "--all", "--full", "--mine-too").status == 0
    assert kitgen("league", "standings", saved, "--json").json["champion"]


def test_a_dynasty_keeps_its_past_and_plays_on(saved):
    assert kitgen("dynasty", saved / "dynasty", "-o", saved / "more").status == 0
    past = load_dynasty(saved / "more" / "season-04").past
    assert [season.champion for season in past[:2]] == ["Average opponent", "Owls"]
    assert len(past) == 3
