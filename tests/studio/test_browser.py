"""The whole path in real Chromium, against a studio that these tests start."""

import re
import shutil
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from kitgen.api import playing
from kitgen.api.roster_changes import changes_made
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.store.bundled import DATA
from kitgen.store.kit_file import load_kit
from kitgen.studio.app import serve
from tests.studio.tab import picture as a_picture
from tests.studio.tab import words

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="there is no `chromium` on PATH to drive the studio with"
)

PATIENCE_MS = 45_000  # a first run compiles the engine, perhaps on a busy computer
MARKUP = "<img src=x onerror=alert(1)> {{7*7}}"
STAR = "Ilija Marković"


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    return tmp_path_factory.mktemp("kits")


@pytest.fixture(scope="module")
def address(kits):
    """The server runs in this process, whose engine and fonts are loaded already, until that ends."""
    announced = Queue()
    Thread(target=serve, args=[kits, 0, announced.put], kwargs={"browser": False}, daemon=True).start()
    return announced.get(timeout=PATIENCE_MS / 1000)


@pytest.fixture(scope="module")
def window(address):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        context = browser.new_context(base_url=address, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(address)
        yield page


@pytest.fixture
def page(window, address):
    """No test may leave a script's error, a refused resource, a dialog or a request to another place."""
    troubles, own = [], address.partition("?")[0]
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "dialog": lambda dialog: (troubles.append(dialog.message), dialog.dismiss()),
        "console": lambda said: "Security Policy" in said.text and troubles.append(said.text),
        "request": lambda asked: asked.url.startswith(own) or troubles.append(asked.url),
        "response": lambda answer: answer.status >= 500 and troubles.append(answer.url),
    }
    for event, listener in listeners.items():
        window.on(event, listener)
    window.set_viewport_size({"width": 1000, "height": 600})
    yield window
    window.unroute_all(behavior="wait")
    window.goto("/static/ball.svg")  # which has no script, so that nothing unsent reaches the next test
    window.evaluate("sessionStorage.clear()")
    for event, listener in listeners.items():
        window.remove_listener(event, listener)
    assert not troubles


@pytest.fixture
def kit(page, kits, small_built, request):
    """The test's own copy of the small kit, open in the browser."""
    folder = shutil.copytree(small_built, kits / request.node.originalname)
    page.goto(f"/kits/{folder.name}/")
    return folder


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def download(page, name):
    with page.expect_download() as coming:
        follow(page, name)
    return Path(coming.value.path())


def drawn(picture):
    return picture.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 0


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"the keyboard never reaches {selector}")


def test_columns_are_named_by_slow_typing_and_choices_outlast_an_instant_reload(page):
    names = [MARKUP, "Ana Ruiz", "Jo Okafor", "Mei Lin", "Zoë Brandt", "Pat Doyle"]
    rows = [f"{name}\t12\t{150 - 17 * at}" for at, name in enumerate(names)]
    page.goto("/")
    page.get_by_label("Or paste a table").fill("\n".join(["Kid\tGames\tTally", *rows]))
    press(page, "Read the table")
    expect(page.locator("h1")).to_have_text("This file needs a hand")
    page.get_by_label("Kid").select_option(label="Player's name")
    page.get_by_label("Tally").focus()
    page.keyboard.type("Po")
    page.wait_for_timeout(1100)  # longer than a browser remembers the letters
    page.keyboard.type("ints", delay=100)
    expect(page.get_by_label("Tally")).to_have_value("points")
    expect(page.locator("h1")).to_have_text("6 players on 1 team")
    expect(page.get_by_role("row", name=MARKUP)).to_contain_text("150")

    page.locator("[name=title]").fill("<b>Owls</b>")
    page.locator("[name=rules]").select_option(label="FIBA")
    page.get_by_text("A4").click()
    page.reload()
    expect(page.get_by_role("radio", name="A4")).to_be_checked()
    expect(page.locator("[name=rules]")).to_have_value("fiba")
    expect(page.get_by_role("row", name=MARKUP)).to_contain_text("<b>Owls</b>")


def test_a_dropped_file_is_read_and_a_team_must_be_ticked(page):
    header, *rows = (DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines()
    page.goto("/")
    files = page.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'a.csv')); return all }",
        "\n".join([header, *(row for row in rows if "Juniper Mesa" in row or "Harbor City" in row)]),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})
    expect(page.locator("h1")).to_contain_text("on 2 teams")
    for team in ("Harbor City", "Juniper Mesa"):
        page.get_by_role("checkbox", name=team).uncheck()
    press(page, "Make the kit")
    expect(page.get_by_role("alert")).to_contain_text("No team is ticked")


def test_the_demo_is_one_key_away_and_its_report_can_be_downloaded(page):
    page.goto("/")
    tab_to(page, ".aside button")
    page.keyboard.press("Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    follow(page, "See what the check found")
    expect(page.locator(".thirds h2")).to_have_count(3)
    assert "Is the game fair?" in words(download(page, "Download the full report"))


def test_a_card_is_edited_and_undone_by_keyboard_and_the_verdicts_follow(page, kit):
    original = (kit / "kit.json").read_bytes()
    follow(page, f"{STAR}'s card")
    points, picture = page.locator("#points"), page.locator("#picture img")
    before, first_picture = points.inner_text(), page.request.get(picture.get_attribute("src")).body()
    chance = int(page.locator("#chance").inner_text().rstrip("%"))

    tab_to(page, "#grade-twos")
    page.keyboard.press("End")
    expect(page.locator("#truth h2")).to_contain_text("Yes True to the grades?")
    assert float(points.inner_text()) > float(before) + 3
    assert int(page.locator("#chance").inner_text().rstrip("%")) > chance
    assert page.request.get(picture.get_attribute("src")).body() != first_picture
    regraded = load_kit(kit).team("Harbor City").player(STAR)
    assert regraded.grades.twos == 10
    expect(page.locator("#count-two")).to_have_value(str(regraded.card.two))

    tab_to(page, "#count-two")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#count-miss")).to_have_text(str(regraded.card.miss + 2))
    expect(page.locator("#truth")).to_contain_text(re.compile(r"Move \d from “Miss.*” to “\+"))
    expect(page.locator("#count-two")).to_be_focused()
    page.locator("#count-two").fill("52")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the deck has 52")

    press(page, "Undo")
    expect(page.locator("#count-miss")).not_to_have_text(str(regraded.card.miss + 2))
    page.reload()
    press(page, "Undo all")
    press(page, "Yes, undo them all")
    expect(points).to_have_text(before)
    assert (kit / "kit.json").read_bytes() == original


def test_a_game_is_stepped_through_as_the_engine_plays_it(page, kit):
    follow(page, "Play")
    page.get_by_label("Visitors").select_option("Juniper Mesa")
    expect(page.locator(".scoreboard")).to_contain_text("Juniper Mesa")
    match = playing.play(playing.meeting(kit, page.input_value("#pick-home"), "Juniper Mesa"), seed=1)
    press(page, "Next turn")
    for _ in range(7):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile("turn=7"))
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator(".told b")).to_have_text(match.turns[6].player)
    ring, card = (page.locator(f".read {part}").bounding_box() for part in (".ring", "img"))
    suit = match.turns[6].card // 13
    assert not match.turns[6].claimed
    assert int(4 * (ring["x"] + ring["width"] / 2 - card["x"]) / card["width"]) == suit
    assert ring["height"] < card["height"] / 13
    press(page, "Final")
    expect(page.locator("#score")).to_have_text("{} – {}".format(*match.score))
    expect(page.get_by_role("group", name="Box score")).to_have_count(2)


def test_a_printout_has_the_chosen_layout_theme_paper_and_team(page, kit):
    page.get_by_text("Large print").click()
    expect(page.locator(".gallery img").first).to_have_attribute("src", re.compile("large-print"))
    follow(page, "Print the kit")
    page.get_by_text("Print shop").click()
    expect(page.get_by_alt_text("The first page")).to_have_attribute("src", re.compile("shop.*large-print"))
    press(page, "None")
    page.get_by_role("checkbox", name="Harbor City").check()
    press(page, "Make the printout")
    pages = PdfReader(download(page, "Player cards")).pages
    assert len(pages) == 2 * len(load_kit(kit).team("Harbor City").players)
    assert pages[0].trimbox.height == pytest.approx(4.75 * 72)


def test_a_choice_made_as_soon_as_the_page_shows_is_followed(page, kit):
    def slowly(route):
        page.wait_for_timeout(1500)
        route.continue_()

    page.route("**/*.js*", slowly)
    page.goto(f"/kits/{kit.name}/print", wait_until="commit")
    page.get_by_text("Print shop").click()
    expect(page.get_by_alt_text("The first page")).to_have_attribute("src", re.compile("shop"))


def test_on_a_phone_a_letter_outlasts_a_click_away_and_its_proof_comes_into_view(page, kit):
    page.set_viewport_size({"width": 375, "height": 667})
    follow(page, "Gift")
    page.get_by_label("From").fill("The Baseline")
    page.get_by_label("Your message").press_sequentially(f"Thanks, **all** {MARKUP}")
    follow(page, "Check")
    expect(page.locator(".thirds")).to_be_visible()
    page.go_back()
    press(page, "Make a proof")
    assert drawn(page.get_by_alt_text("Page 2 of the proof"))
    expect(page.get_by_alt_text("Page 1 of the proof")).to_be_in_viewport()
    assert f"Thanks, **all** {MARKUP}" in words(download(page, "Download the proof"))


def test_a_name_stays_text_and_a_double_click_makes_one_trade(page, kit):
    follow(page, "Teams")
    page.get_by_label(f"Name of {STAR}").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#undoing")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Make the trade").dblclick()
    expect(page.locator("#undoing")).to_contain_text("goes to")
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    assert len(changes_made(kit)) == 2


def test_typing_on_the_teams_page_outlasts_a_refusal_and_a_reload(page, kit):
    follow(page, "Teams")
    first, second = (page.locator(f"#name-{at}").input_value() for at in (0, 1))
    page.fill("#new-name", "Newt")
    page.fill("#name-0", second)
    page.keyboard.press("Enter")
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#alert")).to_contain_text(second)
    expect(page.locator("#name-0")).to_have_value(first)
    page.fill("#number-1", "77")
    page.fill("#name-0", "Half Typed")
    page.reload()
    expect(page.locator("#name-0")).to_have_value("Half Typed")
    expect(page.locator("#number-1")).to_have_value("77")
    expect(page.locator("#new-name")).to_have_value("Newt")
    press(page, "Add the player")
    expect(page.get_by_label("Name of Newt")).to_be_visible()
    expect(page.locator("#new-name")).to_have_value("")


def test_the_basic_game_is_played_in_the_studio_and_outlasts_a_reload(page, kit):
    press(page, "Play it on this screen")
    page.locator("#play").click()
    page.reload()
    expect(page.locator("#scoreboard")).to_contain_text("Q4")
    press(page, "Menu")
    follow(page, "Back to the studio")
    expect(page.locator("h1")).to_have_text("The basic game")


def test_every_screen_fits_a_narrow_window_and_names_its_controls(page, kit):
    page.set_viewport_size({"width": 320, "height": 640})
    table = {"table": (DATA / "demo" / "players.csv").read_text(encoding="utf-8")}
    screens = [
        "",
        f"card?team=Harbor City&player={STAR}",
        "basic",
        "roster",
        "check",
        "play?turn=999",
        "print",
        "gift",
    ]
    for screen in [
        "/",
        page.request.post("/drafts", form=table).url,
        *(f"/kits/{kit.name}/{each}" for each in screens),
    ]:
        assert page.goto(screen).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, screen
        unnamed = page.locator("input:visible, select, textarea").evaluate_all(
            "all => all.filter(field => !field.labels.length && !field.ariaLabel).map(field => field.name)"
        )
        assert not unnamed, screen
        if "/drafts/" in screen:
            lowest = max(menu.bounding_box()["y"] for menu in page.locator("select:visible").all())
            assert page.get_by_role("button", name="Make the kit").bounding_box()["y"] > lowest


def settle(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def choose_file(field, name, content):
    content = content.encode() if isinstance(content, str) else content
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
    settle(field.page)


def test_a_save_leaves_the_next_field_ready_to_be_typed_over(page, kit):
    follow(page, f"{STAR}'s card")
    page.locator("#count-foul").fill("6")
    page.keyboard.press("Tab")
    expect(page.locator("#undoing")).to_contain_text("1 edit saved")
    page.keyboard.type("1")
    page.keyboard.press("Tab")
    expect(page.locator("#undoing")).to_contain_text("2 edits saved")
    card = load_kit(kit).team("Harbor City").player(STAR).card
    assert (card.foul, card.turnover) == (6, 1)


def test_a_key_in_an_old_tab_does_not_wipe_a_letter_from_a_newer_one(page, kit):
    follow(page, "Gift")
    second = page.context.new_page()
    second.goto(page.url)
    second.get_by_label("Your message").fill("A long letter, written with care.")
    settle(second)
    page.get_by_label("Your message").press_sequentially("PS")
    expect(page.get_by_label("Your message")).to_have_value("A long letter, written with care.PS")
    settle(page)
    second.reload()
    expect(second.get_by_label("Your message")).to_have_value("A long letter, written with care.PS")
    second.close()


def test_a_pasted_table_and_a_kits_new_name_outlast_a_reload(page, kit):
    for address, field in (("/", "#table"), (f"/kits/{kit.name}/about", "#title")):
        page.goto(address)
        page.locator(field).clear()
        page.locator(field).press_sequentially("Half typed")
        page.reload()
        expect(page.locator(field)).to_have_value("Half typed")
    assert load_kit(kit).title == "Small"


def test_a_corrected_file_replaces_the_one_of_its_name_and_discarding_it_asks_first(page):
    page.goto("/")
    page.locator("[name=players]").set_input_files(
        {"name": "owls.csv", "mimeType": "text/csv", "buffer": b"Player,Games,Points\nAna,10,90\nBo,10,50"}
    )
    expect(page.locator("h1")).to_have_text("2 players on 1 team")
    choose_file(page.get_by_label("Add files"), "owls.csv", "Player,Games,Points\nAnna,10,91\nBo,10,50")
    expect(page.get_by_role("row")).to_have_text([re.compile(each) for each in ("Player", "Anna", "Bo")])

    page.goto("/")
    row = page.get_by_role("listitem").filter(has_text="owls.csv")
    for answer, left in (("No, keep it", 1), ("Yes, discard it", 0)):
        row.get_by_role("button", name="Discard", exact=True).click()
        press(page, answer)
        expect(row).to_have_count(left)


def test_a_renamed_team_has_its_new_name_everywhere_and_deleting_its_printout_asks_first(page, kit):
    follow(page, "Teams")
    page.get_by_label("Team's name").fill("Bayview and Outer Islands Community College Sharks")
    page.keyboard.press("Enter")
    follow(page, "Check")
    press(page, "Check the kit")
    report = words(download(page, "Download the full report"))
    assert "Harbor City" not in page.locator("main").inner_text()
    follow(page, "Print")
    press(page, "Make the printout")
    for text in (report, words(download(page, "Download the PDF"))):
        assert "bayview" in text.casefold()
        assert "harbor city" not in text.casefold()

    press(page, "Delete these files")
    press(page, "No, keep it")
    assert list(kit.glob("printouts/*"))
    press(page, "Delete these files")
    press(page, "Yes, delete them")
    expect(page).to_have_url(re.compile("/print$"))
    assert not list(kit.glob("printouts/*"))


def test_a_photo_stays_with_its_player_when_a_namesake_joins_another_team(page, kit):
    follow(page, "Teams")
    choose_file(page.get_by_label(f"Photo of {STAR}"), "him.png", a_picture()[0].read())
    page.locator("#pick-team").select_option("Granite Falls")
    settle(page)
    page.fill("#new-name", STAR)
    press(page, "Add the player")
    expect(page.get_by_label(f"Name of {STAR}")).to_be_visible()
    expect(page.locator(".photos img")).to_have_count(0)
    page.locator("#pick-team").select_option("Harbor City")
    expect(page.locator(".photos img")).to_have_count(1)
    now = load_kit(kit)
    look = make_look(now, LookOptions(templates=kit / ".kitgen-studio" / "templates"))
    teams = (now.team("Harbor City"), now.team("Granite Falls"))
    assert [bool(look.photo(team, team.player(STAR))) for team in teams] == [True, False]


def test_a_cards_undo_outlasts_a_new_number(page, kit):
    before = load_kit(kit).team("Harbor City").player(STAR)
    follow(page, f"{STAR}'s card")
    page.locator("#grade-twos").press("End")
    follow(page, "Change the name, number, photo or minutes")
    page.get_by_label(f"Number of {STAR}").fill("77")
    page.keyboard.press("Enter")
    settle(page)
    follow(page, f"Card of {STAR}")
    expect(page.locator("#undoing")).to_contain_text("1 edit saved")
    press(page, "Undo")
    settle(page)
    after = load_kit(kit).team("Harbor City").player(STAR)
    assert (after.card, after.number) == (before.card, "77")


def test_whom_to_give_is_kept_when_the_other_team_changes(page, kit):
    follow(page, "Teams")
    given = page.get_by_label("Give").select_option(index=3)[0]
    page.get_by_label("With").select_option("Juniper Mesa")
    expect(page.locator("#received")).to_contain_text(load_kit(kit).team("Juniper Mesa").players[0].name)
    expect(page.get_by_label("Give")).to_have_value(given)


def test_going_back_to_play_shows_the_same_teams(page, kit, kits, small_built):
    other = shutil.copytree(small_built, kits / "another")
    follow(page, "Play")
    page.locator("#pick-away").select_option("Juniper Mesa")
    settle(page)
    page.locator("#pick-home").select_option("Harbor City")
    expect(page.locator(".odds")).to_contain_text("Harbor City")
    page.goto(f"/kits/{other.name}/play")
    page.go_back(wait_until="load")
    expect(page.locator(".odds span")).to_have_text(["Harbor City", "Juniper Mesa"])
    assert [page.input_value(f"#pick-{side}") for side in ("home", "away")] == ["Harbor City", "Juniper Mesa"]


def test_all_bad_addresses_can_be_read_and_one_who_was_held_back_can_be_accepted(page, kit):
    rows = ["email,status", "ada@example.com,active", "bo@example.com,vip"]
    follow(page, "Gift")
    page.get_by_text("Subscribers", exact=True).click()
    choose_file(
        page.get_by_label("Your list"), "list.csv", "\n".join(rows + [f"bad{at}x,active" for at in range(60)])
    )
    expect(page.locator("#readers")).to_contain_text("1 reader will get a gift")
    page.get_by_label("Accept “vip”").check()
    expect(page.locator("#readers")).to_contain_text("2 readers will get a gift")
    press(page, "Make the gifts")
    expect(page.locator("h1")).to_have_text("2 gifts")
    assert set(re.findall(r"bad\d+x", page.locator("main").inner_text())) == {f"bad{at}x" for at in range(60)}


def test_an_annotated_report_is_left_alone_and_a_new_one_is_given(page, kit):
    annotated = (kit / "report.pdf").read_bytes() + b"\n% my notes\n"
    (kit / "report.pdf").write_bytes(annotated)
    follow(page, "Check")
    press(page, "Check again, and write the report")
    assert b"my notes" not in download(page, "Download the full report").read_bytes()
    assert (kit / "report.pdf").read_bytes() == annotated
