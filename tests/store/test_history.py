"""One history holds edits to cards and changes to rosters, and neither kind blocks or wipes the other."""

import json
import shutil
from pathlib import Path

import pytest

from kitgen import api
from kitgen.api import editing

FORMAT_2 = Path(__file__).parent / "format-2"
HOME, AWAY, THIRD = "Harbor City", "Granite Falls", "Copper Ridge"
STAR, GUARD = "Ilija Marković", "Andre Whitlow"


@pytest.fixture
def folder(tmp_path):
    shutil.copy(FORMAT_2 / "as-built.json", tmp_path / "kit.json")
    return tmp_path


@pytest.fixture
def released(tmp_path):
    """A grade was moved, a player sat, two were traded, one was removed, and two cards were edited."""
    return shutil.copytree(FORMAT_2 / "kit", tmp_path / "kit")


def free_throws(folder, team, name):
    return api.load_kit(folder).team(team).member(name).free_throw


def edit_by_hand(folder, **changes):
    data = json.loads((folder / "kit.json").read_bytes())
    data["teams"][[team["name"] for team in data["teams"]].index(AWAY)].update(changes)
    (folder / "kit.json").write_text(json.dumps(data))


@pytest.mark.parametrize(
    ("change", "team", "name"),
    [
        (lambda kit: api.set_player(kit, HOME, GUARD, number="99"), HOME, GUARD),
        (lambda kit: api.set_player(kit, HOME, GUARD, name="Dre"), HOME, "Dre"),
        (lambda kit: api.sit(kit, HOME, STAR), HOME, GUARD),
        (lambda kit: api.trade(kit, HOME, GUARD, AWAY, "Rochefort"), AWAY, GUARD),
    ],
)
def test_an_edit_and_a_change_are_undone_in_either_order(folder, change, team, name):
    as_built = api.load_kit(folder)
    usual = as_built.team(HOME).player(GUARD).free_throw

    api.set_ranges(folder, HOME, GUARD, {"free_throw": 3})
    summary = change(folder).summary
    assert editing.undo(folder, team, name).free_throw == usual
    assert api.changes_made(folder) == [summary]
    assert api.undo_change(folder).kit == as_built

    change(folder)
    api.set_ranges(folder, team, name, {"free_throw": 3})
    api.undo_change(folder)
    assert free_throws(folder, HOME, GUARD) == 3
    editing.undo(folder, HOME, GUARD)
    assert api.load_kit(folder) == as_built


def test_undo_keeps_a_team_that_was_edited_by_hand_unless_forced(folder):
    as_built = api.load_kit(folder)
    api.sit(folder, AWAY, "Dunleary")
    edit_by_hand(folder, pace=30)
    with pytest.raises(api.InputError, match="--force"):
        api.undo_change(folder)
    assert api.undo_change(folder, force=True).kit == as_built


@pytest.mark.parametrize("rosters_first", [True, False])
def test_both_histories_of_format_2_are_undone_to_the_kit_as_it_was_built(released, rosters_first):
    def undo_rosters():
        assert len(api.changes_made(released)) == 3
        for _ in range(3):
            api.undo_change(released)

    if rosters_first:
        undo_rosters()
        assert free_throws(released, AWAY, "Stallard") == 20
    editing.undo(released, AWAY, "Stallard")
    assert not editing.undo(released, THIRD, "Pruitt").house
    editing.undo(released, THIRD, "Pruitt")
    if not rosters_first:
        undo_rosters()
    editing.undo(released, HOME, STAR)
    assert api.load_kit(released) == api.load_kit(FORMAT_2 / "as-built.json")
    assert [path.name for path in released.glob(".kitgen-[erh]*")] == [".kitgen-history.json"]


def test_a_history_of_format_2_still_guards_a_hand_edit(released):
    edit_by_hand(released, pace=30)
    with pytest.raises(api.InputError, match="--force"):
        api.undo_change(released)
