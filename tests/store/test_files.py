import pytest

from kitgen.game.errors import InputError
from kitgen.store import folder
from kitgen.store.atomic import LOCK_FILE
from kitgen.store.kit_file import kit_json, load_kit
from kitgen.store.rules_file import bundled_rules, load_rules
from tests.helpers import kitgen


def contents(path):
    return {
        each.name: each.read_bytes()
        for each in path.iterdir()
        if each.name not in (folder.MANIFEST, LOCK_FILE)
    }


def test_a_kit_comes_back_from_its_file_unchanged(demo_built):
    assert load_kit(demo_built.folder) == demo_built.kit


def test_a_kit_saved_by_notepad_opens(demo_kit, tmp_path):
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "kit.json").write_bytes(
            kit_json(demo_kit).decode().replace("\n", "\r\n").encode(encoding)
        )
        assert load_kit(tmp_path) == demo_kit


def test_our_own_files_are_replaced_but_edited_and_foreign_ones_only_by_force(tmp_path):
    folder.write_files(tmp_path, {"a": b"1", "b": b"1"})
    folder.write_files(tmp_path, {"a": b"2"})
    (tmp_path / "b").write_bytes(b"edited")
    (tmp_path / "c").write_bytes(b"theirs")
    with pytest.raises(InputError) as refusal:
        folder.write_files(tmp_path, dict.fromkeys("abc", b"3"))
    assert ["edited" in each for each in refusal.value.problems] == [True, False]
    assert contents(tmp_path) == {"a": b"2", "b": b"edited", "c": b"theirs"}
    folder.write_files(tmp_path, dict.fromkeys("abc", b"3"), force=True)
    assert set(contents(tmp_path).values()) == {b"3"}


def test_without_the_manifest_our_pdfs_are_still_known_but_a_kit_is_never_presumed_unedited(demo_folder):
    kitgen("check", demo_folder)
    (demo_folder / "cards.pdf").write_bytes(b"%PDF somebody else's")
    (demo_folder / folder.MANIFEST).unlink()
    assert folder.foreign_files(demo_folder, ["kit.json", "cards.pdf", "report.pdf"]) == [
        "kit.json",
        "cards.pdf",
    ]


def test_only_our_untouched_files_are_removed_as_outdated(tmp_path):
    folder.write_files(tmp_path, {"a": b"1", "b": b"1"})
    (tmp_path / "b").write_bytes(b"edited")
    folder.write_files(tmp_path, {"c": b"1"}, outdated="abd")
    assert set(contents(tmp_path)) == {"b", "c"}


def test_a_write_that_is_interrupted_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    folder.write_files(tmp_path, {"a": b"1", "b": b"1"})
    stage = folder.stage

    def interrupted(path, *content):
        if path.name == "b":
            raise KeyboardInterrupt
        return stage(path, *content)

    monkeypatch.setattr(folder, "stage", interrupted)
    with pytest.raises(KeyboardInterrupt):
        folder.write_files(tmp_path, {"a": b"2", "b": b"2"})
    assert contents(tmp_path) == {"a": b"1", "b": b"1"}


def test_the_seven_leagues_are_bundled():
    assert bundled_rules() == ["fiba", "high-school", "nba", "ncaa-men", "ncaa-women", "wnba", "youth"]
    assert [load_rules(name).rules.foul_out for name in bundled_rules()] == [5, 5, 6, 5, 5, 6, None]


def test_a_user_s_rules_may_change_bundled_ones(tmp_path):
    path = tmp_path / "under-12.toml"
    path.write_text(
        'based_on = "ncaa-men"\nminutes = 24\none_and_one_from = false\n[baseline.guard]\nsteals = 3\n'
    )
    own = load_rules(path)
    assert (own.rules.name, own.rules.minutes, own.rules.bonus_from, own.rules.foul_out) == (
        "under-12",
        24,
        10,
        5,
    )
    assert (own.baseline.guard.steals, own.baseline.center) == (3, load_rules("ncaa-men").baseline.center)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('based_on = "nba"\nperiods = 3', "2, 4 or 8"),
        ('based_on = "nba"\nfoulout = 3', 'no rule "foulout". Did you mean "foul_out"'),
        ('based_on = "nba"\nbanana = false', 'no rule "banana"'),
        ('based_on = "nba"\n[baseline.guard]\nbanana = false', "banana: there is no such field"),
        ('based_on = "nba"\nminutes = false', "minutes: should be a whole number, not false"),
        ('based_on = "nba"\nfoul_out = true', "foul_out: should be a whole number, not true"),
        ('based_on = "nba"\nbaseline.home_edge = 1e30', "Make it 0 to 30"),
        ('based_on = "nba"\nbaseline.guard.steals = 1e8', "Make it 100 or less"),
        ('based_on = "nba"\nbaseline.guard.field_goals = 60', 'more "field_goals" than'),
        pytest.param("title = " + "[" * 5000 + "]" * 5000, "nested too deeply", id="brackets"),
        pytest.param("baseline" + ".a" * 1500 + " = 1", "nested too deeply", id="dots"),
        pytest.param("title = " + "[" * 300 + "]" * 300, "nested too deeply", id="fewer brackets"),
        ('based_on = "nbaa"', 'Did you mean "nba"'),
        ("minutes = 40", "missing"),
        ("minutes: 40", "TOML"),
    ],
)
def test_a_wrong_rules_file_names_its_fault(tmp_path, text, words):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(InputError, match=words):
        load_rules(tmp_path / "own.toml")
