"""What a card says, read back from the PDF."""

import csv
import json
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from kitgen.game.card import Card, Defense
from kitgen.game.lessons import LESSONS
from kitgen.game.line import Line
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.pictures import page_pictures
from kitgen.render.cards.front import draw_lesson_card
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.store.kit_file import kit_json
from tests.helpers import SEASONS, needs_seasons
from tests.render import paper_reader as read
from tests.render.paper_reader import RANKS, cards_of, cards_pdf, changed

THEMES = ["color", "low-ink", "large-print"]
LADDER = [rank + suit for suit in "♠♦♥♣" for rank in reversed(RANKS)]
WORDS = {"three": "+3", "two": "+2", "shooting_foul": "2SHOTS", "foul": "FOUL", "turnover": "TURN"}
WORDS |= {"rebound": "REBOUND", "miss": "MISS", "missed_three": "MISS3"}
CLAIMS = {
    "♠": {"block": "BLOCK", "steal": "STEAL", "miss": "MISS"},
    "♣": {"basket": "+2", "rebound": "REBOUND", "foul": "2SHOTS"},
}
FORTY_LETTERS = "Maximiliano Wolfeschlegelsteinhausen-Berg"


def crowded(card):
    """Cards with as much on them as there can be."""
    busy = card._replace(figures=replace(card.figures, estimated=("turnovers", "offensive rebounds") * 3))
    busy = busy._replace(team=replace(card.team, defense_estimated=True))
    return [
        changed(busy, card=Card(1, 1, 1, 1, 1, 1, 45, 1), free_throw=3, defense=Defense(2, 1, 1, 1, 2, 1)),
        changed(busy, card=Card(30, 16, 1, 1, 1, 1, 1, 1), free_throw=52, name=FORTY_LETTERS, source=Line()),
        changed(busy, card=Card(0, 0, 0, 0, 0, 0, 52, 0), free_throw=0, positions=(5, 4, 3, 2), number="00"),
    ]


def assert_fit(content, corner=(9, 9), size=(180, 252)):
    """No text is small, overlaps or is within an eighth of an inch of a cut. The cards start at `corner`."""
    assert read.smallest_type(content) >= 7
    for boxes in read.inked_words(content):
        assert not read.overlaps(boxes)
        on_cards = boxes[boxes[:, 2] > corner[0]]  # the ruler is to their left
        start = (on_cards[:, :2] - corner) % size
        assert start.min() >= 9
        assert (start + on_cards[:, 2:] - on_cards[:, :2] <= np.subtract(size, 9)).all()


@pytest.mark.parametrize("theme", ["color", "large-print"])
def test_every_range_free_throw_and_claim_reads_back_as_kit_json(demo_kit, theme):
    cards = cards_of(demo_kit)[:: 4 if theme == "color" else 24]
    cards += crowded(cards[0])
    kit = replace(demo_kit, teams=(replace(demo_kit.teams[0], players=tuple(card.player for card in cards)),))
    written = json.loads(kit_json(kit))["teams"][0]["players"]
    cut = (card for page in read.pages(cards_pdf(kit, cards, theme=theme)) for card in read.cut_out(page))
    for card, player in zip(cut, written, strict=True):
        allowed = [("PG", "SG", "SF", "PF", "C")[each - 1] for each in player["positions"]]
        assert read.letters(card).startswith(
            player["position"] if player["position"] in allowed else allowed[0]
        )
        assert player["name"].replace(" ", "") in read.letters(card)
        results = [WORDS[name] for name in WORDS for _ in range(player["card"][name])]
        assert read.read_ladder(card) == dict(zip(LADDER, results, strict=True))
        misses = [rank + suit for suit in "♥♣♦♠" for rank in RANKS][: 52 - player["free_throw"]]
        assert read.read_free_throw(card) == set(misses)
        claims = {}
        for suit, words in CLAIMS.items():
            claimed = [words[name] for name in words for _ in range(player["defense"][name])]
            claims |= {rank + suit: word for rank, word in zip(RANKS, claimed, strict=False)}
        assert read.read_claims(card) == claims


def test_the_lessons_cards_read_as_the_lessons_tables():
    look = make_look()
    pdf = Pdf(look, "Lessons", look.card)
    for lesson in LESSONS[:3]:
        draw_lesson_card(pdf, lesson)
        pdf.end_page()
    first, second, third = ([read.read_ladder(page), read.letters(page)] for page in read.pages(pdf.finish()))
    assert [first[0]["K" + suit] for suit in "♠♦♥♣"] == ["+2", "2SHOTS", "TURN", "MISS"]
    assert first[1].endswith("missesonany♦♥")
    assert [second[0][card] for card in ("J♠", "10♠")] == ["+3", "+2"]
    assert [third[0][card] for card in ("A♦", "7♥", "6♥")] == ["FOUL", "TURN", "REBOUND"]
    assert third[1].endswith("missesonany♥")


@pytest.mark.parametrize("home_cards", [[], ["5♣"], ["5♣", "6♣"]])
def test_marks_lie_only_on_the_teams_home_cards_and_the_called_and_rebounded_threes(demo_kit, home_cards):
    shooter = changed(cards_of(demo_kit)[0], card=Card(11, 8, 3, 3, 6, 4, 3, 14))
    plan = shooter.team.plan
    rows = tuple(
        replace(row, home_cards=len(home_cards) * (at == 3)) for at, row in enumerate(plan.stretches)
    )
    shooter = shooter._replace(team=replace(shooter.team, plan=replace(plan, stretches=rows)))
    (card,) = (card for page in read.pages(cards_pdf(demo_kit, [shooter])) for card in read.cut_out(page))
    grid = max((curve for curve in card.curves if not curve["fill"]), key=lambda curve: curve["height"])
    marked = {}
    for mark in (curve for curve in card.curves if curve["height"] < 6):
        column = int(4 * ((mark["x0"] + mark["x1"]) / 2 - grid["x0"]) / grid["width"])
        row = int(13 * ((mark["top"] + mark["bottom"]) / 2 - grid["top"]) / grid["height"])
        marked.setdefault(min(len(set(mark["pts"])), 11) if mark["height"] > 2 else 0, set()).add(
            LADDER[13 * column + row]
        )
    houses, stars, dots, corners = (marked.pop(corners, set()) for corners in (11, 10, 0, 3))
    assert not marked
    assert houses == set(home_cards)
    assert stars == {LADDER[at] for at in shooter.player.card.called_threes} == {"A♥", "K♣", "Q♣"}
    assert dots == {"5♥", "6♥", "7♥"}
    assert corners == {"7♦", "4♦", "8♥"}  # the tops of 2 SHOTS, FOUL and REBOUND


@pytest.mark.parametrize(
    "name",
    ["Nikola Jokić", unicodedata.normalize("NFD", "Alperen Şengün"), "Nguyễn <b>Иван</b>", FORTY_LETTERS],
)
def test_names_print_as_they_are_written(demo_kit, name):
    card = changed(cards_of(demo_kit)[0], name=name)
    card = card._replace(team=replace(card.team, name="Texas A&M", full_name=""))
    files, notes = read.printed(demo_kit, [card], "shop")
    back, front = read.texts(files["cards.pdf"])
    whole = unicodedata.normalize("NFC", name).replace(" ", "")
    assert whole in front and whole in back
    assert "TexasA&M" in front and "TEXASA&M" in back
    assert not notes
    assert_fit(files["cards.pdf"])


def test_a_name_too_long_for_any_card_is_cut_short_and_reported(demo_kit):
    files, notes = read.printed(demo_kit, [changed(cards_of(demo_kit)[0], name="W" * 300)], "shop")
    assert_fit(files["cards.pdf"])
    assert "W…" in read.texts(files["cards.pdf"])[1]
    assert len(notes) == 1 and "cut short" in notes[0]


def test_a_card_says_what_was_estimated(demo_kit):
    card = cards_of(demo_kit)[0]
    card = card._replace(
        team=replace(card.team, defense_estimated=False), figures=replace(card.figures, estimated=())
    )
    unsure = card._replace(
        team=replace(card.team, defense_estimated=True),
        figures=replace(card.figures, estimated=("turnovers",)),
    )
    _, measured, _, estimated = read.texts(cards_pdf(demo_kit, [card, unsure], "shop"))
    assert "Estimated:turnovers" in estimated and "DEFENSEest." in estimated
    assert "Estimated" not in measured and "est." not in measured


def test_a_house_card_says_so(demo_kit):
    card = cards_of(demo_kit)[0]
    _, usual, _, house = read.texts(cards_pdf(demo_kit, [card, changed(card, house=True)], "shop"))
    assert "Housecard:changedonpurpose" in house and "House" not in usual


@pytest.mark.parametrize("theme", ["color", "low-ink"])
def test_both_sides_show_the_season_and_both_team_colors(demo_kit, theme):
    team = replace(demo_kit.teams[0], season="1996", color="#0000ff", second_color="#ffff00")
    kit = replace(demo_kit, teams=(team, *demo_kit.teams[1:]))
    for side in read.pages(cards_pdf(kit, cards_of(kit)[:1], "shop", theme=theme)):
        assert "1996" in read.letters(side)
    content = cards_pdf(kit, cards_of(kit)[:1], "shop", theme=theme)
    for picture in page_pictures(content, 800):
        red, green, blue = np.asarray(picture.convert("RGB"), int).T
        assert (blue - np.maximum(red, green) > 50).sum() > 200
        assert (np.minimum(red, green) - blue > 190).sum() > 200


@pytest.mark.parametrize("theme", THEMES)
def test_no_text_overlaps_or_leaves_the_safe_area_on_the_most_crowded_cards(demo_kit, theme):
    cards = cards_of(demo_kit)[:10]
    content = cards_pdf(demo_kit, cards + crowded(cards[0]), "shop", theme=theme)
    size = make_look(None, LookOptions(theme=theme)).card
    assert_fit(content, size=size)
    for front in list(page_pictures(content, 2 * int(size.width + 18)))[1::2]:
        inked = np.argwhere(np.asarray(front.convert("L")) < 250)
        assert (
            inked.min() >= 35 and (inked.max(axis=0) < np.array(front.size[::-1]) - 35).all()
        )  # 2 dots a point


def test_any_ladder_fits_its_card(demo_kit):
    dice, card = np.random.default_rng(0), cards_of(demo_kit)[0]
    ladders = [Card(*dice.multinomial(52, dice.dirichlet([0.4] * 8)).tolist()) for _ in range(106)]
    cards = [changed(card, card=ladder, free_throw=at % 53) for at, ladder in enumerate(ladders)]
    assert_fit(cards_pdf(demo_kit, cards), (36, 18))


def test_the_measuring_finds_text_that_overlaps():
    pdf = Pdf(make_look(), "Overlap")
    pdf.text(50, 50, "REBOUND", "display", 6.5)
    pdf.text(60, 52, "7–K")
    pdf.end_page()
    content = pdf.finish()
    assert read.overlaps(next(read.inked_words(content)))
    assert read.smallest_type(content) == 6.5


@needs_seasons
def test_both_sides_fit_for_a_college_season_s_longest_names(demo_kit):
    with (SEASONS / "ncaa-men-2017" / "players.csv").open(encoding="utf-8") as file:
        names = [row[:2] for row in csv.reader(file)]
    longest = sorted(names, key=lambda pair: -len("".join(pair)))
    cards = [
        changed(card, name=name)._replace(team=replace(card.team, name=team, full_name=""))
        for card, (name, team) in zip(cards_of(demo_kit), longest, strict=False)
    ]
    files, notes = read.printed(demo_kit, cards, "duplex")
    assert len(names) > 4000 and not notes
    assert_fit(files["cards.pdf"], (36, 18))
