"""A folder of kits that the studio of format 1 left opens whole. It is frozen in format-1.tar.xz."""

import shutil
import tarfile
from pathlib import Path

import pytest

from kitgen.store.kit_file import load_kit
from tests.studio.tab import Tab, paper, unzipped, words

ADDRESS = b"ada@example.com"


@pytest.fixture
def kits(tmp_path):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def files_with_an_address(folder):
    return [path for path in folder.rglob("*") if path.is_file() and ADDRESS in path.read_bytes()]


def test_its_list_and_gifts_move_out_of_the_kit_and_are_the_owners_alone(kits):
    (kits / "small" / "gifts" / "mine.txt").write_text("not the studio's")
    tab = Tab(kits).open("/kits/small/gift")
    assert not files_with_an_address(kits / "small")
    assert [path.name for path in (kits / "small" / "gifts").iterdir()] == ["mine.txt"]
    assert [path.stat().st_mode & 0o077 for path in files_with_an_address(kits)] == [0, 0]
    assert (tab.value("message"), tab.value("audience")) == (["Thank you for reading."], ["readers"])
    assert "crest.png" in tab.text
    assert "1 reader will get a gift" in tab.text
    gifts = unzipped(tab.restarted().follow("Gifts for readers").download("Download all"))
    assert ADDRESS in gifts.pop("mail-merge.csv")
    assert "Dear Ada" in words(gifts.popitem()[1])


def test_a_list_goes_with_its_kit_when_that_is_deleted_brought_back_and_erased(kits):
    tab = Tab(kits).open("/kits/small/about").press("Delete this kit")
    shutil.copytree(next(kits.glob(".kitgen-studio/deleted/*/small")), kits / "small")
    assert "readers.csv" not in tab.another().open("/kits/small/gift").text
    assert "readers.csv" in tab.press("Bring it back").open("/kits/small-2/gift").text
    tab.open("/kits/small-2/about").press("Delete this kit").press("Yes, erase it")
    assert not files_with_an_address(kits)


def test_its_printouts_check_artwork_and_forms_are_as_they_were(kits):
    (kits / "small" / "printouts" / "fold").mkdir()
    (kits / "small" / "printouts" / "fold" / "tuck-box.pdf").write_text("from before there were records")
    tab = Tab(kits).open("/kits/small/print")
    assert (tab.value("layout"), tab.value("teams")) == (["sheet"], ["Harbor City"])
    assert tab.download("The box") == b"from before there were records"
    assert "changed since" not in tab.follow("No scissors").text
    assert paper(tab.download("Download the PDF")) == "A4"
    assert words(tab.follow("Check").download("Download the earlier report"))
    assert (tab.follow("Basic").value("game"), tab.value("court")) == (["short"], ["neutral"])
    assert tab.follow("Teams").value("name") == ["Newt"]
    assert all(name in tab.html for name in ("photos/ilijamarkovic.jpg", "logos/harborcity.jpg"))
    assert tab.open("/combine").value("title") == ["Best of all"]


def test_its_drafts_are_read_with_their_corrections_and_files(kits):
    tab = Tab(kits).open("/").follow("A pasted table")
    assert "2 players on 1 team" in tab.text
    assert (tab.value("column:Tally"), tab.value("title"), tab.value("paper")) == (
        ["points"],
        ["Owls"],
        ["a4"],
    )
    assert all(each in tab.open("/").follow("spring.csv").text for each in ("Mei Lin", "colors.csv"))


def test_its_card_edits_and_roster_change_can_be_undone(kits):
    tab = Tab(kits).open("/kits/small/card?team=Granite Falls&player=Cal Dunleary")
    assert "2 edits saved" in tab.text
    assert tab.press("Yes, undo them all").value("free_throw") != ["20"]
    tab.follow("Teams").press("Undo")
    assert not load_kit(kits / "small").team("Harbor City").sitting
