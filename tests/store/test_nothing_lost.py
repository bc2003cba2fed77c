"""Two writers at once, a kill between renames, and a file that cannot be replaced."""

import errno
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import pytest

from kitgen.api import leagues
from kitgen.game.errors import InputError
from kitgen.store import atomic
from kitgen.store.folder import write_files
from kitgen.store.kit_file import load_kit
from tests.helpers import ROOT

SAVED = Path(__file__).parent / "format-1"
PLAYS_SLOWLY = """
import sys
from kitgen.api import leagues
from kitgen.store import league_file
save = league_file.save_league
def when_told(*arguments):
    print("read", flush=True)
    sys.stdin.read()
    save(*arguments)
league_file.save_league = when_told
leagues.play_rounds(sys.argv[1], mine_too=True)
"""


def everything(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_score_entered_while_another_process_plays_is_kept(tmp_path, monkeypatch):
    folder = shutil.copytree(SAVED, tmp_path / "league")
    command = [sys.executable, "-c", PLAYS_SLOWLY, folder]
    score = (("Owls", 99), ("Average opponent", 11))
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other,
    ):
        assert other.stdout.readline().strip() == b"read"
        with monkeypatch.context() as impatient, pytest.raises(InputError, match="Another kitgen"):
            impatient.setattr(atomic, "LONGEST_WAIT", 0)
            leagues.enter_game(folder, *score)
        entering = pool.submit(leagues.enter_game, folder, *score)
    assert entering.result().games[0].number == 4
    assert [entry.how for entry in leagues.open_league(folder).log] == ["hand", "full", "quick", "hand"]


def test_threads_take_turns_too(tmp_path):
    counter = tmp_path / "count"
    counter.write_text("0")

    def add_one(_):
        with atomic.locked(tmp_path):
            write_files(tmp_path, {"count": b"%d" % (int(counter.read_text()) + 1)}, force=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(12)))
    assert counter.read_text() == "12"


def test_a_new_league_killed_at_any_rename_can_be_played_or_made_again(tmp_path, monkeypatch):
    """A copy of the folder, taken just before a rename, is what a kill there would leave."""
    folder, left, replace = tmp_path / "league", [], Path.replace
    rated = leagues.rate(SAVED / "dynasty")
    monkeypatch.setattr(leagues, "rate", lambda *_, **__: rated)

    def copy_first(staged, path):
        left.append(shutil.copytree(folder, tmp_path / f"killed-{len(left)}"))
        return replace(staged, path)

    with monkeypatch.context() as watching:
        watching.setattr(Path, "replace", copy_first)
        leagues.new_league(SAVED / "dynasty", folder)
    assert len(left) > 3
    for killed in left:
        assert list(killed.glob("*.part"))
        if not (killed / "league.json").exists():
            leagues.new_league(SAVED / "dynasty", killed)
        assert leagues.play_rounds(killed, full=True).games
        assert (killed / "dynasty.json").exists()
        assert not list(killed.glob("*.part"))


@pytest.mark.parametrize("held", ["old", "a", "images/b", "c"])
def test_when_one_file_cannot_be_replaced_the_folder_stays_as_it_was(tmp_path, monkeypatch, held):
    write_files(tmp_path, dict.fromkeys(["old", "a", "images/b", "c"], b"1"))
    monkeypatch.setattr(atomic.put.retry, "sleep", lambda seconds: None)
    before, replace, unlink = everything(tmp_path), Path.replace, Path.unlink

    def unless_open(path):
        if path == tmp_path / held:
            raise PermissionError(13, "Access is denied")
        return path

    monkeypatch.setattr(Path, "replace", lambda staged, path: replace(staged, unless_open(path)))
    monkeypatch.setattr(Path, "unlink", lambda path, **how: unlink(unless_open(path), **how))
    with pytest.raises(InputError) as refusal:
        write_files(tmp_path, dict.fromkeys(["a", "new", "images/b", "c"], b"2"), outdated=["old"])
    assert f"Cannot write {tmp_path / held}: Access is denied" in str(refusal.value)
    assert everything(tmp_path) == before


def test_a_rename_that_fails_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    replace, refusals = Path.replace, cycle([True, True, False])

    def held_by_a_scanner(staged, path):
        if next(refusals):
            raise PermissionError(13, "Access is denied")
        return replace(staged, path)

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    write_files(tmp_path, {"a": b"1"})
    assert (tmp_path / "a").read_bytes() == b"1"


@pytest.mark.parametrize("answer", [errno.ENOLCK, errno.ENOTSUP])
def test_threads_take_turns_on_a_drive_that_cannot_lock(tmp_path, monkeypatch, answer):
    def cannot_lock(*_):
        raise OSError(answer, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", cannot_lock)
    test_threads_take_turns_too(tmp_path)


def test_a_private_file_is_its_owner_s_alone(tmp_path):
    write_files(tmp_path, {"addresses.csv": b"1", "page.pdf": b"2"}, private=["addresses.csv"])
    assert (tmp_path / "addresses.csv").stat().st_mode & 0o077 == 0
    assert (tmp_path / "page.pdf").stat().st_mode == (tmp_path / ".kitgen-files.json").stat().st_mode


def test_a_kit_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "kit.json").open("wb") as file:
        file.truncate(51_000_000)
    with pytest.raises(InputError, match="over 50 MB"):
        load_kit(tmp_path)
