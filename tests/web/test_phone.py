"""The basic game's web page, in a real browser of a phone's size.

To run these in WebKit, install Debian's webkit2gtk-driver and xvfb, and PyPI's selenium. Then:

    KITGEN_BROWSER=webkit xvfb-run pytest tests/web
"""

import os
import random
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kitgen import api
from kitgen.game.basic import NO_CIRCLES, BasicGame, Flip, ShotChart
from kitgen.game.deck import label
from kitgen.game.meeting import Terms
from kitgen.model.basic.pages import team_pages
from kitgen.model.guest import NAMELESS, with_guest
from kitgen.render.basic import words
from kitgen.render.basic.web import Front, WebPage
from kitgen.render.look import make_look
from tests.render.basic.table import shuffled, typed
from tests.web import browsers
from tests.web.phone import Phone, Way, action

MARKUP = "</script><img src=x onerror=alert(1)>"
PLAY, PLAYER, SPEND, NO = "#play", ".player:enabled", action("answer", "spend"), action("answer", "stand")
KINGS = (["K♠"] * 9, ["K♠"] * 9)
WAYS = [Way(320), Way(390, served=False), Way(390, keyboard=True)]
in_every_way = pytest.mark.parametrize("way", WAYS, ids=str)


class Host(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        self.server.asked.add(self.path)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    in_webkit = os.environ.get("KITGEN_BROWSER") == "webkit"
    with browsers.webkit(tmp_path_factory.mktemp("webkit")) if in_webkit else browsers.chromium() as started:
        yield started


@pytest.fixture
def way():
    return Way()


@pytest.fixture
def phone(browser, tmp_path, way):
    """No test may leave an error, a request for anything but the page, or anything that is too wide."""
    (folder := tmp_path / "gifts" / "spring").mkdir(parents=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=tmp_path)) as server:
        server.asked, browser.troubles[:], browser.requests[:] = set(), [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        phone = Phone(browser, folder, f"http://127.0.0.1:{server.server_port}/gifts/spring/", way)
        yield phone
        server.shutdown()
    assert not phone.too_wide()
    assert not browser.troubles + phone.run("() => (localStorage.clear(), clock.errors)")
    assert server.asked <= {"/gifts/spring/"}
    assert all(asked.startswith((phone.site, folder.as_uri())) for asked in browser.requests)


@pytest.fixture(scope="module")
def pages(demo_kit):
    return team_pages(demo_kit, demo_kit.teams)


@pytest.fixture(scope="module")
def html(demo_kit, pages):
    """Make the demo's page, which opens on its first two teams unless it is given others."""
    site = WebPage(pages, make_look(demo_kit))
    return lambda teams=pages[:2], **front: site.html(BasicGame(tuple(teams)), Front(**front))


def plain(page, **changes):
    """Give a page with no circles and no defense, so that a stacked card is the whole of a turn."""
    bare = replace(page, takes_out=(), blocks=NO_CIRCLES, rebounds=NO_CIRCLES, home_rebounds=NO_CIRCLES)
    return replace(bare, **changes)


def renamed(page, name, row=0):
    rows = list(page.players)
    rows[row] = replace(rows[row], player=replace(rows[row].player, name=name))
    return replace(page, players=tuple(rows))


def coached(game, decks, people):
    """Play a match in which people pick at random and spend some circles. Give it, and their buttons."""
    match = api.start_basic(game, **dict(zip(("deck", "away_deck"), map(typed, decks), strict=False)))
    buttons, chance = [], random.Random(0)
    while not match.stopped:
        side, row = match.state.ball, None
        if side in people:
            row = chance.choice(rows := [row for row, empty in enumerate(match.empty_boxes(side)) if empty])
            if len(rows) > 1:
                buttons.append(action("pick", row))
        match.shoot(row)
        while (asked := match.may_cancel) is not None:
            if asked in people:
                buttons.append(chance.choice([SPEND, NO, NO]))
                if buttons[-1] == NO:
                    break
            match.cancel()
        match.write_in()
    return match, buttons


def line(turn):
    *cancelled, last = (f"{label(card)} {result.label}" for card, result in turn.flips)
    said = [each + (", Rebound" if "MISS" in each else ", Block") for each in cancelled]
    return f"{turn.score[0]}–{turn.score[1]} {turn.player}: {'; '.join([*said, last])}"


def has_every_rule(match):
    """Whether it has a tie, and a rally that changed a card if its rules have rallies."""
    rallied = any(turn.rallying and "♣" in label(turn.flips[-1][0]) for turn in match.turns)
    tied = match.turns[-1].period > 5 or match.score[0] == match.score[1]
    return match.state.over and tied and rallied != match.game.terms.kids


# "No" has no button while a pick would do as well, so this supplies one. Picking instead has its own test.
NO_BUTTON = """() => document.body.append(Object.assign(document.createElement("div"), {
  hidden: true, innerHTML: '<button data-action="answer" data-value="stand"></button>' }))"""


@pytest.mark.parametrize(
    ("terms", "people", "reader", "decks", "way"),
    [
        (Terms(), [0], "Ana Ortiz", 2, Way(320)),
        (Terms(short=True), [1], "", 2, Way(390, served=False)),
        (Terms(short=True, handicap=True), [0, 1], "", 1, Way(390)),
        (Terms(kids=True), [0, 1], "Ana", 2, Way(320, served=False)),
    ],
    ids=["whole, with the reader", "short, away", "even, with one deck", "two children"],
)
def test_it_matches_the_engine_turn_for_turn_across_a_reload(
    phone, demo_kit, pages, terms, people, reader, decks
):
    home = replace(pages[0], takes_out=(12, 13, 14, 15), home_rebounds=(1, 0, 1, 1, 0), allows=-4)
    away = replace(pages[1], takes_out=(50, 51), home_rebounds=(2, 2, 2, 2, 2), allows=3)
    if terms.kids:
        home, away = team_pages(demo_kit, demo_kit.teams[:2], kids=True)
    if terms.handicap:
        away = replace(away, rating=home.rating - 3.5)
    game = BasicGame((renamed(with_guest(home), reader, -1) if reader else home, away), terms)
    for seed in range(2000):
        stacks = [shuffled(2 * seed + side, 3) for side in range(decks)]
        match, buttons = coached(game, stacks, people)
        if has_every_rule(match):
            break
    else:
        pytest.fail("No game had both a rally and a tie.")

    front = Front(reader=reader, side=people[0])
    phone.open(WebPage((), make_look()).html(BasicGame((home, away), terms), front), decks=stacks)
    phone.choose(span="short" if terms.short else "whole", rival="friend" if len(people) > 1 else "phone")
    phone.tap(PLAY)
    for some in (buttons[:15], buttons[15:]):
        phone.reload()
        phone.run(NO_BUTTON)
        phone.click(*some)
    assert phone.log == list(map(line, match.turns))
    assert phone.text("#status").startswith(f"{game.teams[match.winner].title} win")
    points = [[*map(sum, match.box_score(side).values()), match.score[side]] for side in (0, 1)]
    assert phone.texts("#box-score tbody td:last-child") == list(map(str, points[0] + points[1]))


def test_auto_play_is_the_solitaire_coach_for_a_quarter_or_until_crunch_time(phone, html, pages):
    decks = shuffled(1), shuffled(2)
    turns = api.start_basic(
        BasicGame(tuple(pages[:2])), deck=typed(decks[0]), away_deck=typed(decks[1])
    ).play()
    phone.open(html(), decks=decks)
    phone.choose(span="whole")
    phone.tap(PLAY)
    for period in (1, 4):
        phone.tap(action("handOver", period))
        played = [line(turn) for turn in turns if turn.period <= period]
        assert phone.log[: len(played)] == played and len(phone.log) <= len(played) + 1


@pytest.mark.parametrize("spends", [True, False], ids=["spending every circle", "spending none"])
def test_a_short_game_of_the_fastest_team_takes_35_taps_or_fewer(phone, html, pages, spends):
    boxes = [5, 5, 4, 4, 3, 3, 3, 1, 1, 1]  # 120 in a whole game, which is more than any team of 1972 has
    rows = [replace(row, boxes=(count,) * 4) for row, count in zip(pages[0].players, boxes, strict=True)]
    circles = {"rebounds": (1,) * 5, "blocks": (1,) * 5, "home_rebounds": (0, 0, 0, 2, 1)}
    teams = replace(pages[0], players=tuple(rows), home_strip=(99,) * 13, **circles), pages[1]  # so no tie
    phone.open(html(teams), decks=(shuffled(3), shuffled(4)))
    phone.tap(PLAY)
    taps, offers = 1, 0
    while not phone.over:
        offers += len(offered := phone.texts(SPEND))
        if not spends and phone.texts(".running-out"):
            phone.click(None)
        else:
            phone.click(SPEND if spends and offered else PLAYER)
            taps += 1
    assert offers >= 5 and taps <= (35 if spends else 1 + 24 + 3)


def test_picking_the_next_player_passes_up_a_circle_and_loses_no_other(phone, html, pages):
    teams = plain(pages[0], rebounds=(1,) * 5, blocks=(1,) * 5), plain(pages[1])
    two, star = label(teams[1].players[0].chart.ladder().index(Flip.TWO)), teams[0].players[0].name
    phone.open(html(teams), decks=(["2♣", "K♠", "K♠"], [two, "K♠", "K♠"]))
    phone.choose(span="whole")
    phone.tap(PLAY)
    assert not phone.texts("#answers button")
    phone.tap(PLAYER)
    assert phone.texts("#answers button") == ["Rebound"]
    phone.tap(PLAYER)
    assert phone.texts("#answers button") == ["No", "Block"] and f"{star} shoots" in phone.text("#status")
    phone.click(None)
    assert [line.split(": ")[1][:2] for line in phone.log[:3]] == ["2♣", two[:2], "K♠"]
    assert phone.text("#scoreboard small") == "1 Rebound · 1 Block"


def test_a_pick_during_the_other_teams_pause_is_not_lost(phone, html, pages):
    phone.open(html(map(plain, pages[:2])), decks=KINGS)
    phone.run(
        "(selectors) => selectors.forEach((each) => document.querySelector(each).click())",
        [PLAY, PLAYER, PLAYER],
    )
    shooters = [line.split(" ", 1)[1].split(":")[0] for line in phone.log]
    assert shooters[1::2] == [pages[0].players[0].name] * 2


@in_every_way
def test_a_series_goes_on_across_reloads_with_each_average_beside_the_real_one(phone, html, pages):
    phone.open(html())
    phone.tap(action("start", "series"))
    star, points, margins = pages[0].players[0], [], []
    while True:
        phone.click(action("handOver"))
        phone.reload()
        phone.play_on()
        side = len(margins) % 2
        assert phone.texts(".team")[side] == pages[0].title
        margins.append(phone.score[side] - phone.score[1 - side])
        points.append(int(phone.text(f"#box-score table:nth-child({side + 1}) tbody td:last-child")))
        if not phone.texts(action("nextGame")):
            break
        phone.click(action("leave"), action("resume", "series"))
        phone.tap(action("nextGame"))
    won = sum(margin > 0 for margin in margins)
    assert max(won, len(margins) - won) == 4
    assert phone.text("#status") == f"{pages[won < 4].title} win the series 4–{len(margins) - 4}!"
    average, _, real = phone.texts("#series-figures tbody td")[:3]
    assert float(average) == pytest.approx(sum(points) / len(points), abs=0.051)
    assert real == words.real_averages(star.player)["PTS"]


def test_todays_game_is_the_same_for_every_reader_of_an_edition(phone, html, pages):
    def todays(page, served=True):
        phone.way = Way(served=served)
        phone.open(page)
        phone.tap(action("start", "today"))
        phone.play_on()
        return phone.log, phone.text("pre").splitlines()

    log, shared = todays(html(giver="Sam", reader="Ana Ortiz"))
    (home, away), score = phone.texts(".team"), phone.score
    assert shared[0].endswith("2030-03-14") and shared[1].endswith(f"{home} {score[0]}, {away} {score[1]}")
    assert shared[-1] == phone.site and "Ana" not in "".join(shared)
    phone.click(action("leave"), action("resume", "today"))
    phone.reload()
    assert phone.in_view("pre"), "it is played once"
    assert todays(html(pages[3:5], giver="Sam", reader="Bo"), served=False) == (log, shared[:-1])
    assert todays(html(giver="Kim"))[0] != log
    phone.date = "2030-03-15T00:01"
    assert todays(html(giver="Sam", reader="Ana Ortiz"))[0] != log


def test_a_final_score_stays_for_the_day_and_then_gives_way_to_the_menu(phone, html):
    phone.open(html())
    phone.click(PLAY, action("handOver"))
    phone.play_on()
    phone.reload()
    assert phone.in_view(action("again"))
    phone.date = "2030-03-15T08:00"
    phone.open(html())
    assert phone.in_view(PLAY)


def test_a_seed_gives_the_same_fair_shuffle_in_every_browser(phone, html):
    phone.open(html())
    deal = """(seed, count) => {
      const deck = new ShuffledDeck(seed);
      deck.shuffle(3);
      return Array.from({ length: count }, () => deck.draw());
    }"""
    cards = phone.run(deal, "2030-03-14 spring", 104)
    assert sorted(cards[:52]) == sorted(cards[52:]) == list(range(52)) and cards[:52] != cards[52:]
    assert cards[:6] == [23, 11, 45, 5, 22, 29]  # or readers with an older copy would get another game
    firsts = phone.run(f"() => Array.from({{ length: 5200 }}, (_, day) => ({deal})(day, 1)[0])")
    assert sum((firsts.count(card) - 100) ** 2 / 100 for card in range(52)) < 88  # chi-squared, at 0.1%


def test_a_new_team_meets_its_nearest_in_strength_until_the_reader_names_an_opponent(phone, html, pages):
    def choose(whose, page):
        phone.click(action("listTeams", whose), action("choose", 2 + pages.index(page)))
        return phone.text("#other b")

    weakest, *_, second, best = sorted(pages[2:], key=lambda page: page.rating)
    gaps = {page.title: abs(page.rating - best.rating) for page in pages if page is not best}
    phone.open(html([weakest, weakest], rematches=True))
    assert gaps[choose("mine", best)] == min(gaps.values()) < gaps[weakest.title]
    assert choose("other", pages[2 + (second is pages[2])]) == choose("mine", second)


@pytest.mark.parametrize(("span", "way"), [("short", Way(320, served=False)), ("whole", Way(390))], ids=str)
def test_by_keyboard_a_reader_finds_one_of_351_teams_joins_it_and_plays(phone, demo_kit, pages, span):
    names = [*(f"College {number}" for number in range(350)), "San José State"]
    league = [replace(pages[0], team=replace(pages[0].team, name=name, full_name="")) for name in names]
    phone.open(WebPage(league, make_look(demo_kit)).html(BasicGame(tuple(league[:2]))))
    keys = phone.browser
    keys.press("Tab")
    keys.press("Enter")
    assert len(phone.texts("#teams button")) == 351
    keys.type("jose st")
    assert phone.texts("#teams b") == ["San José State"]
    for key in ("Enter", "Tab", "Tab"):
        keys.press(key)
    keys.type("Ana Ortiz")
    phone.choose(span=span)
    for key in ("Tab", "Tab", "Tab", "Tab"):
        keys.press(key)
    while not phone.run("() => (clock.settle(), byId('ending').hasChildNodes())"):
        keys.press("Enter")
        assert phone.run("() => document.activeElement !== document.body")
    keys.press("Enter")
    assert phone.over and phone.texts(".team")[0] == "San José State"
    assert any("Ana Ortiz" in line for line in phone.log)


def test_nobody_joins_a_team_without_a_name(phone, html, pages):
    phone.open(page := html())
    phone.click(PLAY)
    assert phone.texts("#box-score table:first-child tbody th")[:-1] == [row.name for row in pages[0].players]
    assert NAMELESS not in page


def test_markup_stays_text(phone, html, pages):
    team = replace(renamed(pages[0], MARKUP), team=replace(pages[0].team, full_name=MARKUP))
    letter = f"**Hello** {MARKUP} ![a](http://127.0.0.1:9/a.png) [b](javascript:alert(1))"
    phone.open(html([team, pages[1]], reader=f"A{MARKUP}", giver=MARKUP, letter=letter))
    assert MARKUP in phone.text("#letter p") and phone.texts("#letter strong") == ["Hello"]
    phone.click(action("listTeams"), action("closeList"), PLAY)
    assert phone.texts(".player b")[:2] == [f"A{MARKUP}", MARKUP]
    phone.play_on()
    assert not phone.texts("img, [href^=javascript]")


@pytest.mark.parametrize("name", ["محمد صلاح", "עומרי כספי", "सतनाम सिंह", "姚明"])
def test_a_name_in_any_script_keeps_its_direction_and_its_place_in_a_line(phone, html, pages, name):
    phone.open(html(map(plain, [renamed(pages[0], name), pages[1]])), decks=KINGS)
    phone.choose(span="whole", rival="friend")
    phone.click(PLAY, PLAYER, "details:has(#log) summary")
    places = """() => [...document.querySelector("#log li").childNodes]
    .filter((part) => part.textContent).map((part) => {
      const range = document.createRange();
      range.selectNode(part);
      return range.getBoundingClientRect().x;
    })"""
    assert name in phone.log[0] and phone.run(places) == sorted(phone.run(places))
    direction = phone.run("() => getComputedStyle(document.querySelector('#log bdi')).direction")
    assert direction == ("rtl" if "\u0590" < name < "\u0700" else "ltr")


@in_every_way
def test_a_double_tap_on_a_player_is_one_shot(phone, html, pages):
    phone.open(html(map(plain, pages[:2])), decks=KINGS)
    phone.choose(rival="friend")
    phone.tap(PLAY, times=2)
    phone.tap(PLAYER, times=2)
    assert len(phone.log) == 1


@pytest.mark.parametrize(("last", "way"), [(PLAYER, Way()), *((SPEND, way) for way in WAYS)], ids=str)
def test_a_double_tap_at_the_end_leaves_the_final_score(phone, html, pages, last):
    teams = plain(pages[0], rebounds=(0, 0, 0, 0, 1)), plain(pages[1])
    turns = sum(row.boxes[3] for row in teams[0].players) + 3
    home = ["A♠", *["2♣"] * (turns - 3), "K♠", "K♠", "2♣" if last == SPEND else "K♠", "K♠"]
    phone.open(html(teams), decks=(home, ["K♠"] * 52))
    phone.click(PLAY, action("handOver"))
    phone.play_on(3 if last == SPEND else 2)
    phone.tap(last)
    final = phone.score
    assert phone.over
    again = """() => document.querySelector("#ending button").dispatchEvent(
      new MouseEvent("click", { bubbles: true, detail: 1, clientX: lastTap.x, clientY: lastTap.y }))"""
    phone.browser.press("Enter") if phone.way.keyboard else phone.run(again)  # wherever it may come to lie
    assert phone.over and phone.score == final
    phone.tap(action("again"))
    assert not phone.over


@in_every_way
def test_an_older_tab_never_replaces_a_later_game(phone, html):
    phone.open(html())
    phone.tap(PLAY)
    phone.run("() => addEventListener('storage', (asleep) => asleep.stopImmediatePropagation(), true)")
    stored = phone.run("() => localStorage[SAVED_AS]")
    with phone.browser.other_tab():
        phone.reload()
        phone.wait_for("(stored) => localStorage[SAVED_AS] === stored && (arrive(), true)", stored)
        phone.play_on(8)
        later, stored = phone.log, phone.run("() => localStorage[SAVED_AS]")
    phone.wait_for("(stored) => localStorage[SAVED_AS] === stored", stored)  # tabs share it after a moment
    phone.tap(PLAYER)
    phone.reload()
    assert len(later) > 6 and phone.log[: len(later)] == later


@in_every_way
def test_each_gift_at_one_address_has_its_own_saved_game(phone, html, demo_kit, pages):
    titled = WebPage(pages, make_look(demo_kit, title="Hoops")).html(BasicGame(tuple(pages[:2])))
    gifts, logs = [html(), html(giver="Sam"), titled, html(key="1"), html(key="2")], []
    for gift in gifts:
        phone.open(gift)
        phone.tap(PLAY)
        phone.play_on(3)
        logs.append(phone.log)
    for gift, log in zip(gifts, logs, strict=True):
        phone.open(gift)
        assert phone.log == log


def test_a_game_under_way_is_not_given_up_without_a_question(phone, html):
    phone.open(html())
    phone.run("() => { window.confirm = () => false; }")
    phone.click(PLAY, action("handOver"))
    log = phone.log
    phone.click(action("leave"), PLAY, action("resume", "single"))
    assert phone.log == log


@in_every_way
def test_the_card_and_the_question_stay_in_view_down_the_page(phone, html):
    phone.open(html())
    phone.click(PLAY, "#box summary", action("charts"))
    phone.tap(".player:last-child")
    assert phone.run("() => scrollY") > 300
    assert all(map(phone.in_view, [".lane:first-child .card", ".lane:last-child .card", "#status"]))


@in_every_way
def test_every_chart_can_be_read_before_a_pick_and_fits(phone, demo_kit, pages):
    crowded = replace(pages[0].players[0], chart=ShotChart(14, 3, 4, 3, 28))  # five in ♦
    league = [replace(pages[0], players=(crowded, *pages[0].players[1:]), half="B"), *pages]
    phone.open(WebPage(league, make_look(demo_kit)).html(BasicGame(tuple(league[:2]))))
    for at, page in enumerate(league):
        phone.click(action("listTeams", "mine"), action("choose", at if at < 2 else at + 2))
        phone.choose(span="whole")
        phone.click(PLAY)
        if not phone.texts(".player .chart"):
            phone.tap(action("charts"))
        printed = [
            f"{run.ranks}: {run.result.label}"
            for row in page.players
            if row.boxes[0]
            for suit in "♠♦♥♣"
            for run in row.chart.runs(suit)
        ]
        assert phone.texts(".player .run") == printed and not phone.log and not phone.too_wide()
        phone.tap(PLAYER)
        assert not phone.too_wide()
        phone.click(action("leave"))


@in_every_way
def test_how_to_play_has_every_printed_rule(phone, html, pages):
    phone.open(html())
    phone.tap("#rules summary")
    shown = phone.run("() => rules.innerText")
    assert all(f"{rule.heading} {rule.text}" in shown for rule in words.every_rule(pages[0], kids=False))
    assert "once" in shown.partition("Circles")[2]


@in_every_way
def test_the_sides_are_told_apart_when_a_team_plays_itself(phone, html, pages):
    phone.open(html([plain(pages[0])] * 2), decks=KINGS)
    phone.choose(span="whole")
    phone.tap(PLAY)
    phone.tap(PLAYER)
    colors = phone.run("() => [...document.querySelectorAll('#log li')].map((each) => each.style.cssText)")
    shooters = [line.partition(" ")[2] for line in phone.log]
    for pair in (phone.texts(".team"), phone.texts("#box-score thead th"), shooters, colors):
        assert len(pair) == len(set(pair)) == 2
