"""What a release saved opens whole. 259dc47 wrote the files in format-1/, and 07f39bd those in format-2/."""

import json
import shutil
from pathlib import Path

import pytest

from kitgen.store.kit_file import kit_json, load_kit
from kitgen.store.league_file import dynasty_json, league_json, load_dynasty, load_league
from tests.helpers import kitgen

FORMAT_1 = Path(__file__).parent / "format-1"
FORMAT_2 = Path(__file__).parent / "format-2"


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
    ("path", "load", "save"),
    [
        (FORMAT_1 / "kit.json", load_kit, kit_json),
        (FORMAT_1 / "league.json", load_league, league_json),
        (FORMAT_1 / "dynasty/kit.json", load_kit, kit_json),
        (FORMAT_1 / "dynasty/dynasty.json", load_dynasty, dynasty_json),
        (FORMAT_2 / "kit/kit.json", load_kit, kit_json),
        (FORMAT_2 / "dynasty/kit.json", load_kit, kit_json),
        (FORMAT_2 / "dynasty/dynasty.json", load_dynasty, dynasty_json),
    ],
)
def test_a_file_is_saved_again_with_all_that_it_held(path, load, save):
    released = json.loads(path.read_bytes())
    assert cut_to(json.loads(save(load(path.parent))) | {"format": released["format"]}, released) == released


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


def test_a_dynasty_of_format_2_plays_on(tmp_path):
    assert kitgen("dynasty", FORMAT_2 / "dynasty", "-o", tmp_path).status == 0
    assert load_dynasty(tmp_path / "season-04").past[:2] == load_dynasty(FORMAT_2 / "dynasty").past


def test_a_stored_real_team_is_found_by_its_fans_name_for_it(tmp_path):
    data = json.loads((FORMAT_2 / "as-built.json").read_bytes())
    data["teams"][1]["full_name"] = "Seattle SuperSonics"
    (tmp_path / "kit.json").write_text(json.dumps(data))
    assert load_kit(tmp_path).team("the Sonics").name == data["teams"][1]["name"]
