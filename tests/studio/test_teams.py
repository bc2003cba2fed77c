"""The basic game, rosters, pictures and whole kits, as the pages offer them."""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import kitgen
from kitgen.api import basic
from kitgen.api.printing import print_kit
from kitgen.store.bundled import DATA
from kitgen.store.kit_file import load_kit
from kitgen.studio.words import SETTINGS
from tests.studio.tab import Tab, paper, picture, text_of, unzipped, upload, words

TEAM, OTHER, STAR = "Harbor City", "Granite Falls", "Ilija Marković"


def row(tab, name):
    return next(at for at in range(20) if tab.value(f"name:{at}") == [name])


def pictures_in(pdf):
    return sum(len(page.images) for page in PdfReader(io.BytesIO(pdf)).pages)


def test_the_basic_game_is_offered_first_and_printed_for_the_chosen_pairing(tab, small):
    assert tab.text.index("Print the two pages") < tab.text.index("Download the kit")
    tab.follow("Basic").enter(home=TEAM, away="Juniper Mesa", court="neutral", paper="a4")
    tab.restarted().follow("Cards").press("Print the two pages")
    tab.follow("Basic").follow("Harbor City against Juniper Mesa")
    game = basic.basic_game(small, TEAM, "Juniper Mesa", neutral=True)
    files, _ = basic.basic_files(small, game, web=True, paper="a4")
    pdf = tab.download("Download the PDF")
    assert (words(pdf), paper(pdf)) == (words(files["basic-game.pdf"]), "A4")
    assert tab.download("for a phone") == files["basic-game.html"]


def test_names_numbers_and_colors_are_saved_and_undone(tab, small):
    original, at = (small / "kit.json").read_bytes(), row(tab.follow("Teams"), STAR)
    stale = tab.another()
    tab.enter(**{f"name:{at}": "Ili Marko", f"number:{at}": "7"}).enter(color="#ff0000")
    stale.enter(title="Mariners")
    team = load_kit(small).team(TEAM)
    assert (team.title, team.color, team.player("Ili Marko").number) == ("Mariners", "#ff0000", "7")
    assert "no longer the one that this page shows" in tab.press("Undo").text
    for _ in range(4):
        stale.press("Undo")
    assert (small / "kit.json").read_bytes() == original


def test_a_row_means_the_player_that_it_showed_though_the_list_has_changed(tab, small):
    stale = tab.follow("Teams").another()
    first, second = (tab.value(f"name:{at}")[0] for at in (0, 1))
    assert f"{first} sits out" in tab.press(f"Sit {first}").text
    stale.enter(**{"number:1": "99"})
    team = load_kit(small).team(TEAM)
    assert ([each.name for each in team.sitting], team.player(second).number) == ([first], "99")
    assert "sitting" not in tab.press(f"Bring back {first}").text
    assert not load_kit(small).team(TEAM).sitting


def test_players_are_added_and_traded_and_a_team_is_put_at_full_strength(tab, small):
    tab = tab.follow("Teams").enter(name="Newt Comer", position="C").restarted()
    assert (tab.value("name"), tab.value("position")) == (["Newt Comer"], ["C"])
    assert tab.press("Add the player", number="5").value("name") == [""]
    tab.enter(**{f"minutes:{row(tab, 'Newt Comer')}": "10"})
    assert load_kit(small).team(TEAM).plan.stretches_of("Newt Comer") == 2
    theirs = load_kit(small).team(OTHER).players[0].name
    assert "Reprint" in tab.press("Make the trade", player=STAR, received=theirs).text
    tab.enter(rotation="full-strength")
    kit = load_kit(small)
    assert STAR in [each.name for each in kit.team(OTHER).players]
    assert theirs in [each.name for each in kit.team(TEAM).players]
    assert kit.team(TEAM).rotation == "full-strength"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"minutes:0": "lots"}, "“Minutes” needs a number"),
        ({"photo:0": ("me.png", "words")}, "Cannot read the picture me.png"),
        ({"font": ("serif.ttf", "words")}, "serif.ttf"),
    ],
)
def test_a_bad_change_to_a_team_gets_a_message_and_changes_nothing(tab, typed, message):
    typed = {name: value if isinstance(value, str) else upload(*value) for name, value in typed.items()}
    assert message in tab.follow("Teams").enter(**typed).text
    assert "Download the kit" in tab.follow("Cards").text


def test_a_photo_is_printed_and_follows_its_player_to_a_new_name(tab):
    at = row(tab.follow("Teams"), STAR)
    tab.enter(**{f"photo:{at}": picture()}).enter(**{f"name:{at}": "Ili Marko"})
    tab.follow("Basic").press("Print the two pages", game="kids")
    assert "For kids" in tab.text
    assert "note" not in tab.text
    assert pictures_in(tab.download("Download the PDF")) == 1
    printout = tab.another()
    tab.follow("Teams").press("Yes, remove the picture")
    assert "The kit has changed since" in printout.another().text


def test_a_gift_is_the_basic_game_unless_more_is_asked_for(tab):
    tab.follow("Gift").press(
        "Make the gifts", audience="readers", web="yes", subscribers=upload("a.csv", "email\nada@example.com")
    )
    files = {name.rpartition(".")[2]: file for name, file in unzipped(tab.download("Download all")).items()}
    assert (sorted(files), len(PdfReader(io.BytesIO(files["pdf"])).pages)) == (["csv", "html", "pdf"], 3)


def test_a_teams_players_get_gifts_with_no_list(tab, small):
    tab.follow("Gift").press(
        "Make the gifts", audience="roster", roster_game="kids", team=OTHER, title="Stone Ball"
    )
    gifts = unzipped(tab.download("Download all"))
    assert len(gifts) == len(load_kit(small).team(OTHER).players)
    assert "Stone Ball".casefold() in words(gifts.popitem()[1]).casefold()


def test_the_flip_and_offset_reach_the_backs(tab, small, tmp_path):
    chosen = {"layout": "duplex", "teams": [TEAM], "flip": "short"}
    tab.follow("Print").press("Make the printout", right="1.5", up="-2", edition="kids", **chosen)
    assert "Flip Short edge Offset 1.5, -2 mm" in tab.text
    print_kit(small, tmp_path / "direct", offset=(1.5, -2), kids=True, **chosen)
    assert tab.download("Player cards") == (tmp_path / "direct" / "cards.pdf").read_bytes()
    assert "The offset is 99,-2" in tab.follow("Print").press("Make the printout", right="99").text


def test_files_that_are_dropped_together_are_told_apart_and_only_ticked_teams_are_printed(tmp_path):
    header, *rows = (DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines()
    players = upload("b.csv", "\n".join([header, *(row for row in rows if TEAM in row or OTHER in row)]))
    games, teams = (upload(name, (DATA / "demo" / name).read_bytes()) for name in ("games.csv", "teams.csv"))
    tab = Tab(tmp_path).open("/").enter(players=[games, players, teams])
    assert all(each in tab.text for each in ("games.csv results", "b.csv players", "teams.csv teams"))
    tab.press("Make the kit", title="Two", teams=[OTHER], plan="full-strength")
    kit = load_kit(tmp_path / "two")
    assert (kit.printed, kit.team(TEAM).title) == ((OTHER,), "Harbor City Mariners")
    assert kit.results
    assert kit.team(TEAM).rotation == "full-strength"


def test_a_kit_is_listed_by_its_title_and_can_be_renamed_deleted_and_brought_back(tab, small):
    tab.follow("Gift").enter(message="Still here")
    tab.follow("Small").press("Rename", title="Spring league")
    assert load_kit(small).title == "Spring league"
    tab.open("/").follow("Rename or delete").press("Delete this kit")
    assert not small.exists()
    tab = tab.restarted().press("Bring it back")
    assert tab.follow("Spring league").follow("Gift").value("message") == ["Still here"]
    tab.follow("Spring league").press("Delete this kit").press("Yes, erase it")
    assert not list(small.parent.rglob("kit.json"))


def test_a_refused_field_does_not_stop_the_others(tab, small):
    first, second = (tab.follow("Teams").value(f"name:{at}")[0] for at in (0, 1))
    tab.enter(**{"name:0": second, "number:1": "77"})
    assert (tab.status, tab.value("name:0")) == (400, [first])
    assert second in text_of(tab.page.find(".//*[@id='problems']"))
    assert load_kit(small).team(TEAM).player(second).number == "77"


def test_every_option_that_a_message_names_has_words_or_no_control():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(kitgen.__file__).parent.rglob("*.py"))
    wordless = set(re.findall(r'\boption\("([a-z-]+)"', sources)) - {*SETTINGS["options"], "layout"}
    no_control = "all balance deck force full game lessons meetings out port quick runs schedule seasons seed"
    never_at_fault = "basic handicap plain short"  # the pages offer only what goes together
    assert wordless <= {*no_control.split(), "player", "spread", "top", *never_at_fault.split()}


def test_a_season_by_name_becomes_a_kit_whose_teams_meet_another_seasons(tab, small):
    tab.follow("Teams").enter(logo=picture())
    tab.open("/").press("Get the season", league="nba", year="2019")
    assert (tab.value("title"), tab.value("rules"), tab.value("plan")) == (
        ["NBA 2019"],
        ["nba"],
        ["full-strength"],
    )
    regular = text_of(tab.page.find(".//tbody"))
    assert text_of(tab.enter(stage="all").page.find(".//tbody")) != regular
    first = tab.value("teams")[0]
    tab.press("Make the kit", teams=first, plan="season")
    kit = load_kit(small.with_name("nba-2019"))
    assert ("SportsDataverse" in kit.credit, kit.team(first).rotation) == (True, "season")
    assert "Two seasons meet" not in tab.follow("Basic").text
    tab.open("/combine").press("Make the kit", teams=[f"small/{TEAM}", f"nba-2019/{first}"])
    assert all("Two seasons meet" in tab.follow(page).text for page in ("Basic", "Play"))
    assert [team.name for team in load_kit(small.with_name("greatest-teams")).teams] == [TEAM, "2019 Celtics"]
    assert "/logos/harborcity.jpg" in tab.follow("Teams").html


def test_each_team_gets_a_page_and_the_folder_for_a_link_has_the_letter_as_typed(tab):
    pages = words(tab.follow("Basic").press("Print a page for each team").download("Download the PDF"))
    assert all(team in pages for team in (TEAM, OTHER, "Juniper Mesa"))
    tab.follow("Gift").press("Make the folder", message="Enjoy.", greeting="Hi all!", signature="Coach Kim")
    files = unzipped(tab.download("Download all"))
    assert sorted(files) == ["gift.pdf", "index.html", "team-pages.pdf"]
    assert "Hi all! Enjoy. Coach Kim" in words(files["gift.pdf"])


def test_a_column_can_be_ignored_and_a_list_and_its_gifts_stay_out_of_the_kit(tab, small):
    listed = upload("a.csv", "email,Status\nada@example.com,active\nbo@example.com,gold")
    assert "bo@example.com" in tab.follow("Gift").enter(audience="readers", subscribers=listed).text
    assert "1 gift " in tab.another().press("Make the gifts").text
    assert "2 readers will get a gift" in tab.enter(ignore="Status").text
    with_addresses = [
        path for path in tab.kits.rglob("*") if path.is_file() and b"@example" in path.read_bytes()
    ]
    assert with_addresses
    assert not [path for path in with_addresses if path.is_relative_to(small) or path.stat().st_mode & 0o077]


def test_a_photo_follows_a_trade_and_its_undo_and_goes_when_its_player_is_removed(tab, small):
    tab.follow("Teams").enter(**{f"photo:{row(tab, STAR)}": picture()})
    tab.another().open("/kits/small/roster?team=Juniper Mesa").press("Add the player", name=STAR)
    tab.open(tab.address).press("Make the trade", player=STAR)
    assert [path.stem for path in small.rglob("*.jpg")] == ["granitefallsilijamarkovic"]
    tab.press("Undo").press("Undo")
    assert [path.stem for path in small.rglob("*.jpg")] == ["ilijamarkovic"]
    tab.press("Add the player", name="Newt").press("Yes, remove both")
    assert not list(small.rglob("*.jpg"))
