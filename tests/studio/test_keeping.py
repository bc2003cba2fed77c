"""The studio keeps what was typed and made, and hands over what its page said."""

import csv
import io
import json
import re
import threading

import pytest

from kitgen.api import checking, editing
from kitgen.store.bundled import TEMPLATES
from kitgen.store.kit_file import load_kit
from tests.studio.tab import Tab, paper, picture, unzipped, upload, words

TEAM, STAR = "Harbor City", "Ilija Marković"
CARD = f"/kits/small/card?team={TEAM}&player={STAR}"
NINE = [
    "Ana Ruiz",
    "Jo Okafor",
    "Mei Lin",
    "Zoë Brandt",
    "Pat Doyle",
    "Kim Vo",
    "Lu Reyes",
    "Bea Holt",
    "Di Roy",
]
ROWS = "\n".join(f"{name}\t12\t{120 - 13 * at}" for at, name in enumerate(NINE))


def readers(name, file="list.csv"):
    return upload(file, f"email,name\n{name.lower()}@example.com,{name}\n")


def the_gift(tab):
    (pdf,) = (file for name, file in unzipped(tab.download("Download all")).items() if name.endswith(".pdf"))
    return pdf


def star(folder):
    return load_kit(folder).team(TEAM).player(STAR)


def test_gifts_have_the_words_and_paper_that_the_form_shows_and_not_the_proofs(tab):
    tab.follow("Gift").press("Make a proof", message="Thank you for reeding.")
    assert "reeding" in words(tab.download("Download the proof"))
    assert "from before your latest changes" in tab.enter(message="Thank you for reading.").text
    gift = the_gift(tab.press("Make the gifts", paper="a4", audience="readers", subscribers=readers("Ada")))
    assert "Thank you for reading." in words(gift)
    assert paper(gift) == "A4"


def test_a_letter_and_its_files_are_there_after_another_page_and_a_restart(tab):
    tab.follow("Gift").enter(message="\nOne line,\r\nand another.", giver="The Baseline", logo=picture())
    tab.follow("Cards").follow("Gift")
    for page in (tab, tab.restarted()):
        assert page.value("message") == ["\nOne line,\nand another."]
        assert page.value("giver") == ["The Baseline"]
        assert "crest.png" in page.text
    assert "crest.png" not in tab.enter(**{"remove:logo": tab.value("kept:logo")}).text


def test_each_run_of_gifts_keeps_its_own_files_and_is_found_again_after_a_restart(tab):
    for name in ("Ada", "Bo"):
        tab.follow("Gift").press(
            "Make the gifts", audience="readers", subscribers=readers(name, f"{name}s-list.csv")
        )
    files = unzipped(tab.restarted().follow("Gift").follow("Adas-list.csv").download("Download all"))
    (row,) = csv.DictReader(io.StringIO(files.pop("mail-merge.csv").decode("utf-8-sig")))
    assert (row["email"], [row["file"]]) == ("ada@example.com", list(files))
    assert "Dear Ada" in words(files[row["file"]])


def test_gifts_are_not_made_for_a_list_that_another_tab_put_in_place(tab):
    tab.follow("Gift").enter(audience="readers", subscribers=readers("Ada"))
    tab.another().enter(audience="readers", subscribers=readers("Bo"))
    assert "changed on another page" in tab.press("Make the gifts").text


def test_printing_two_teams_leaves_the_whole_kit_as_it_was(tab):
    whole = tab.download("Download the kit")
    tab.follow("Print").press("Make the printout", teams=[TEAM, "Juniper Mesa"], paper="a4", theme="low-ink")
    assert "Teams Harbor City and Juniper Mesa Paper A4 Theme Low ink" in tab.text
    cards = tab.download("Player cards")
    assert paper(cards) == "A4"
    assert "Granite Falls" not in words(cards)
    assert tab.follow("Cards").download("Download the kit") == whole
    again = tab.restarted().follow("Print")
    assert (again.value("teams"), again.value("paper")) == ([TEAM, "Juniper Mesa"], ["a4"])


def test_whether_a_printout_is_current_is_judged_by_content(tab, small):
    stale = "The kit has changed since"
    whole = tab.download("Download the kit")
    card = tab.another().open(CARD).enter(free_throw="1")
    assert "Download the kit" not in tab.follow("Cards").text
    assert f"The whole kit {stale}" in tab.follow("Print").text
    assert stale not in tab.follow("Print").press("Make the printout", layout="sheet", teams=TEAM).text
    card.press("Undo")
    assert stale in tab.open(tab.address).text
    assert tab.follow("Cards").download("Download the kit") == whole
    (small / "kit.json").write_text(json.dumps(json.loads((small / "kit.json").read_bytes())))
    assert "Ready to print" in tab.follow("Cards").text


def test_a_download_gives_what_its_page_said_or_nothing(tab, small):
    (small / "kit.pdf").write_bytes((small / "cards.pdf").read_bytes())
    assert "Download the kit" not in tab.open(tab.address).text
    link = tab.follow("Basic").press("Print a page for each team").link("Download the PDF")
    next(small.glob("printouts/*/team-pages.pdf")).write_text("something else")
    assert "team-pages.pdf has been changed or removed" in tab.open(link).text


def test_a_second_tab_or_an_old_page_saves_only_what_was_changed_in_it(tab, small):
    second = tab.open(CARD).another()
    tab.enter(twos="10")
    second.enter(threes="2")
    assert (star(small).grades.twos, star(small).grades.threes) == (10, 2)

    back = tab.open(CARD).another()
    tab.press("Yes, undo them all")
    back.enter(handling="9")
    assert star(small).grades.twos < 10
    assert star(small).grades.threes > 2

    stale = tab.open(CARD).another()
    tab.enter(free_throw="20")
    stale.enter(turnover="9")
    assert (star(small).free_throw, star(small).card.turnover) == (20, 9)


def test_two_tabs_of_one_form_keep_each_others_words(tab):
    second = tab.follow("Gift").another()
    tab.enter(message="From the first tab")
    assert second.enter(giver="The second").value("message") == ["From the first tab"]


def test_a_range_that_was_set_by_hand_outlasts_a_grade(tab, small):
    turnovers = star(small).card.turnover + 2
    tab.open(CARD).enter(free_throw="20", turnover=str(turnovers))
    before = star(small).card.two
    tab.enter(twos="10")
    assert star(small).card.two > before
    assert (star(small).free_throw, star(small).card.turnover) == (20, turnovers)


def test_nine_rows_with_no_header_make_a_youth_team_that_has_its_own_name_and_the_kids_gifts(tmp_path):
    tab = Tab(tmp_path).open("/").press("Read the table", table=ROWS)
    tab.enter(**{f"column:column {at}": field for at, field in enumerate(("name", "games", "points"), 1)})
    assert "9 players on 1 team" in tab.text
    tab.press("Make the kit", title="Owls 2024", rules="youth", paper="a4")
    team = load_kit(tmp_path / "owls-2024").teams[0]
    assert (team.title, sorted(player.name for player in team.players)) == ("Owls 2024", sorted(NINE))
    assert (load_kit(tmp_path / "owls-2024").rules.name, paper(tab.download("Download the kit"))) == (
        "youth",
        "A4",
    )
    cards = words(tmp_path / "owls-2024" / "cards.pdf")
    assert cards.count("Owls 2024") >= len(NINE)
    assert "My Team" not in cards
    assert "There is only one team" in tab.restarted().text

    tab.follow("Gift").press("Make a proof", audience="roster")
    assert not re.search("pts|LOST", words(tab.download("Download the proof")))
    assert "LOST" in words(tab.press("Make a proof", roster_game="basic").download("Download the proof"))
    assert "Owls 2024 against itself, for kids" in tab.follow("Basic").enter(game="kids").follow("Cards").text


def test_a_wrong_column_a_failed_build_and_a_restart_wipe_nothing(tmp_path):
    table = "Player,Team,Games,Points\n" + "".join(f"{name},T{at % 3},9,50\n" for at, name in enumerate(NINE))
    chosen = {"title": ["Spring league"], "rules": ["fiba"], "paper": ["a4"], "teams": ["T1"]}
    tab = Tab(tmp_path).open("/").press("Read the table", table=table).enter(**chosen)
    assert "needs a hand" in tab.enter(**{"column:Player": "ignore"}).text
    tab.enter(**{"column:Player": "name"})
    assert "has only 3 of the 5 players" in tab.press("Make the kit").text
    for page in (tab.follow("Go back"), Tab(tmp_path).open("/").follow("A pasted table")):
        assert {name: page.value(name) for name in chosen} == chosen
        assert page.value("table") == [table]
    assert [path.name for path in tmp_path.iterdir()] == [".kitgen-studio"]
    assert "A pasted table" not in tab.open("/").press("Yes, discard it").text


def test_a_name_that_prints_as_boxes_is_never_called_ready(tab, small):
    (small / "kit.json").write_text((small / "kit.json").read_text("utf-8").replace(STAR, "𓀀𓀁"), "utf-8")
    assert "Ready to print" not in tab.follow("Cards").text
    assert "𓀀𓀁" in tab.follow("Check").press("Check the kit").text
    assert "Do not print yet" in tab.follow("Cards").text
    font = next((TEMPLATES / "fonts").glob("*.ttf"))
    tab.follow("Teams").enter(font=upload(font.name, font.read_bytes()))
    assert "The last check is out of date" in tab.follow("Check").text


def test_a_failed_check_is_told_wherever_one_prints_and_outlasts_a_restart(tab, small):
    editing.set_ranges(small, TEAM, STAR, {"two": star(small).card.two + 3})
    assert "last check is out of date" in tab.follow("Print").text
    assert "Do not print yet" in tab.follow("Check").press("Check the kit").text
    tab = tab.restarted()
    for page in ("Basic", "Print", "Gift"):
        assert "This kit failed its check" in tab.follow(page).text
    assert "tick “House card”" in tab.follow("Check").text
    assert "It is marked as a house card" in tab.follow("Open the card").enter(house="on").text
    assert star(small).house


@pytest.fixture
def other_work(tab):
    """A job that holds up all others until it is released."""
    begun, released = threading.Event(), threading.Event()
    tab.client.application.extensions["studio"].worker.submit(lambda: (begun.set(), released.wait()))
    begun.wait()
    yield released
    released.set()


def test_jobs_are_counted_on_every_page_and_a_canceled_one_leaves_nothing(tab, small, other_work):
    for team in (TEAM, "Juniper Mesa"):
        tab.open("/kits/small/print").press("Make the printout", wait=False, layout="sheet", teams=team)
    for address in ("/", "/kits/small/gift"):
        assert "Jobs 2" in tab.open(address).text
    assert "has a job that is not finished" in tab.follow("Small").press("Delete this kit").text
    assert "Canceled" in tab.follow("Jobs").press("Cancel").text
    other_work.set()
    assert "Teams Harbor City" in tab.follow("Jobs").wait().follow(TEAM).text
    assert len(list((small / "printouts").iterdir())) == 1


def test_a_running_job_shows_its_count_and_stops_when_it_is_canceled(tab, monkeypatch):
    begun = threading.Event()

    def endless(kit, progress):
        while True:
            progress("Playing", 12, 500)
            begun.set()
            threading.Event().wait(0.01)

    monkeypatch.setattr(checking, "examine", endless)
    tab.client.post("/kits/small/check")
    begun.wait()
    assert "12 of 500" in tab.open("/").follow("Jobs").text
    assert "Canceled" in tab.press("Cancel").text
