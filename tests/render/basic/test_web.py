"""The HTML file in real Chromium, phone-sized and opened from disk."""

import random
import shutil
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from kitgen import api
from kitgen.game.basic import Flip
from kitgen.game.deck import label
from kitgen.render.basic.web import basic_game_html
from kitgen.render.look import make_look
from tests.makers import make_team
from tests.render.basic.table import shuffled, typed

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no `chromium` on PATH to play the page with")
HOME, AWAY = "Harbor City", "Granite Falls"
MARKUP = "</script><img src=x onerror=alert(1)> {{7*7}}"
# Presses each button in turn, once the solitaire coach has made its moves.
PRESS = """async (moves) => {
  for (const move of moves) {
    while (!document.querySelector("#game button:enabled")) await new Promise((done) => setTimeout(done));
    const named = [...document.querySelectorAll("#actions button")].find((each) => each.textContent === move);
    (named || document.querySelectorAll(".player")[move]).click();
  }
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, demo_kit, tmp_path):
    """No test may leave a script's error, a dialog, a request or a page wider than the phone."""
    troubles, file = [], tmp_path / "basic-game.html"
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "reduced_motion": "reduce"}
    with browser.new_context(**phone, offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda said: troubles.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(file.as_uri()) or troubles.append(asked.url))

        def open_game(game, deck="", away_deck=""):
            file.write_text(basic_game_html(game, make_look(demo_kit)), encoding="utf-8")
            assert file.stat().st_size < 300_000
            page.goto(f"{file.as_uri()}#deck={deck}&away-deck={away_deck}".replace(" ", ","))
            return page

        yield open_game
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not troubles


def coached(game, decks, people):
    """A match in which people pick the last player who may shoot, and spend every other circle on offer."""
    match, moves = api.start_basic(game, **decks), []
    while not match.stopped:
        side = match.state.ball
        if side in people:
            moves.append(max(row for row, empty in enumerate(match.empty_boxes(side)) if empty))
        match.shoot(moves[-1] if side in people else None)
        while (asked := match.may_cancel) is not None:
            if asked in people:
                circle = "Rebound" if match.flips[-1][1] is Flip.MISS else "Block"
                moves.append(circle if len(moves) % 2 else "No")
                if moves[-1] == "No":
                    break
            match.cancel()
        match.write_in()
    return match, moves


def line(turn):
    *cancelled, last = (f"{label(card)} {result.label}" for card, result in turn.flips)
    said = [each + (", rebound" if "MISS" in each else ", blocked") for each in cancelled]
    return f"{turn.score[0]}–{turn.score[1]} {turn.player}: {'; '.join([*said, last])}"


def play_by_play(page):
    return [each.replace("\ufe0e", "") for each in page.locator("#log li").all_text_contents()][::-1]


@pytest.mark.parametrize(
    ("button", "people", "terms"),
    [("0", [0], {}), ("1", [1], {"short": True}), ("both", [0, 1], {"kids": True})],
    ids=["at home", "away and short", "two children"],
)
def test_it_matches_the_engine_turn_for_turn(opened, demo_kit, button, people, terms):
    game = api.basic_game(demo_kit, HOME, AWAY, **terms)
    for seed in range(500):  # find a game with every rule in it
        decks = {"deck": typed(shuffled(seed, 2)), "away_deck": typed(shuffled(-seed - 1, 2))}
        match, moves = coached(game, decks, people)
        rallied = any(turn.rallying and "♣" in label(turn.flips[-1][0]) for turn in match.turns)
        if match.state.over and match.turns[-1].period > 5 and rallied == game.rallies:
            break
    else:
        pytest.fail("No game had both a rally and a tie.")
    page = opened(game, **decks)
    page.tap(f"#coach-{button}")
    page.evaluate(PRESS, moves[:9])
    page.reload()
    page.evaluate(PRESS, moves[9:])
    page.get_by_text(f"{game.teams[match.winner].title} win!").wait_for()
    assert play_by_play(page) == list(map(line, match.turns))
    for side, box in enumerate(page.locator("#box-score table").all()):
        points = [sum(own) for own in match.box_score(side).values()]
        assert box.locator("tbody td:last-child").all_text_contents() == [
            *map(str, points),
            str(match.score[side]),
        ]


def test_it_works_by_keyboard_and_shows_names_as_text(opened, demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY)
    star = game.teams[0].players[0]
    page = opened(game.with_player(0, star.name, replace(star.player, name=MARKUP)), "2C KS", "2C")
    for key in ("Tab", "Enter", "Enter", "Tab", "Space"):  # coach at home; the first player; Rebound
        page.keyboard.press(key)
    assert play_by_play(page)[0] == f"3–0 {MARKUP}: 2♣ MISS, rebound; K♠ +3"
    assert page.locator("img").count() == 0


def test_a_gift_names_its_recipient_its_giver_and_whose_side_is_whose(demo_kit):
    child = demo_kit.team(AWAY).players[0].name
    game, look = api.basic_game(demo_kit, HOME, AWAY, kids=True, featured=[child]), make_look(demo_kit)
    page = basic_game_html(game, look, recipient="Ann <b>", giver="Coach", back="/kits/a/")
    assert "For Ann &lt;b&gt;, from Coach" in page and 'href="/kits/a/"' in page
    assert page.count("you are on it") == 1 and f"you are on it!</small>{AWAY}" in page
    assert "<a " not in basic_game_html(game, look)


def test_the_file_is_small_with_a_photo_for_each_of_36_children(demo_kit, tmp_path):
    teams = make_team("Owls", size=18), make_team("Hawks", size=18)
    noise = Image.frombytes("RGB", (72, 72), random.Random(0).randbytes(72 * 72 * 3))  # no photo is worse
    for name in ("mark", *(player.name for team in teams for player in team.players)):
        noise.save(tmp_path / f"{name}.png")
    game = api.basic_game(replace(demo_kit, teams=teams, results=()), "Owls", "Hawks", kids=True)
    page = basic_game_html(game, make_look(photos=tmp_path, mark=tmp_path / "mark.png"))
    assert page.count("data:image/jpeg") == 37 and len(page.encode()) < 300_000


def test_an_unstacked_deck_has_each_card_once_until_it_is_shuffled(opened, demo_kit):
    page = opened(api.basic_game(demo_kit, HOME, AWAY))
    page.tap("#coach-both")
    cards = page.evaluate("Array.from({ length: 104 }, draw)")
    assert sorted(cards[:52]) == sorted(cards[52:]) == list(range(52))
    assert cards[:52] != cards[52:]
