"""Sheets, press files, images and the box, measured."""

import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.game.card import Card
from kitgen.game.errors import InputError
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.layouts.box import booklet_pdf, dividers_pdf, half_size, reference_pdf, tuck_box_pdf
from kitgen.render.layouts.layout import Layout
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from tests.render import paper_reader as read
from tests.render.paper_reader import MM, cards_of, cards_pdf, changed, printed

BOX = Layout("box", margins_mm=(6, 6))
PAPERS = {"letter": (215.9, 279.4), "a4": (210, 297)}


@pytest.fixture(scope="module")
def cards(demo_kit):
    return cards_of(demo_kit)


def squeezed(card):
    return card.player.name.replace(" ", "")


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("theme", "size", "a_page"), [("color", (63.5, 88.9), 9), ("large-print", (69.85, 120.65), 4)]
)
def test_the_cut_marks_give_cards_of_true_size(demo_kit, cards, paper, theme, size, a_page):
    counts = []
    for page in read.pages(cards_pdf(demo_kit, cards[: a_page + 1], paper=paper, theme=theme)):
        assert (page.width / MM, page.height / MM) == pytest.approx(PAPERS[paper], abs=0.1)
        counts.append(len(cut := read.cut_out(page)))
        for card in cut:
            assert (card.width / MM, card.height / MM) == pytest.approx(size, abs=0.1)
    assert counts == [a_page, 1]


@pytest.mark.parametrize(("paper", "ruler"), [("letter", 76.2), ("a4", 70)])
@pytest.mark.parametrize("layout", ["home", "duplex", "fold", "sheet"])
def test_a_sheet_has_a_true_ruler_and_keeps_its_words_where_a_printer_reaches(
    demo_kit, cards, layout, paper, ruler
):
    for page in read.pages(cards_pdf(demo_kit, cards[:1], layout, paper=paper)):
        assert any(
            max(line["width"], line["height"]) / MM == pytest.approx(ruler, abs=0.05) for line in page.lines
        )
        assert "100%" in read.letters(page)
        assert len(
            page.within_bbox((4 * MM, 4 * MM, page.width - 4 * MM, page.height - 4 * MM)).chars
        ) == len(page.chars)
        break


@pytest.mark.parametrize(("flip", "paper"), [("long", "letter"), ("short", "a4")])
def test_each_back_lies_behind_its_own_front_the_same_way_up(demo_kit, cards, flip, paper):
    sides = read.pages(cards_pdf(demo_kit, cards[:11], "duplex", {"flip": flip}, paper=paper))
    expected = iter(cards[:11])
    for front in sides:
        fronts, back = read.cut_out(front), next(sides)
        for cut in fronts:
            left, top, right, bottom = cut.bbox
            if flip == "long":
                behind = back.within_bbox((back.width - right, top, back.width - left, bottom))
            else:
                behind = back.within_bbox((left, back.height - bottom, right, back.height - top))
            name = squeezed(next(expected))
            assert name in read.letters(cut) and name in read.letters(behind)
            assert {np.sign(char["matrix"][3]) for char in behind.chars} == {1 if flip == "long" else -1}
            panel = max(behind.curves, key=lambda curve: curve["width"])
            assert panel["x0"] - behind.bbox[0] == pytest.approx(behind.bbox[2] - panel["x1"], abs=0.1 * MM)
            assert panel["top"] - behind.bbox[1] == pytest.approx(
                behind.bbox[3] - panel["bottom"], abs=0.1 * MM
            )
    assert next(expected, None) is None


@pytest.mark.parametrize("flip", ["long", "short"])
def test_an_offset_moves_the_backs_and_the_calibration_ring_and_not_the_fronts(demo_kit, cards, flip):
    def places(offset):
        files, _ = printed(demo_kit, cards[:1], "duplex", {"flip": flip, "offset_mm": offset})
        front, back = ((page.chars[0]["x0"], page.chars[0]["y0"]) for page in read.pages(files["cards.pdf"]))
        _, (ring,) = (page.curves for page in read.pages(files["calibration.pdf"]))
        return np.array([front, back, (ring["x0"], ring["y0"])]) / MM

    assert places((1.5, -2)) - places((0, 0)) == pytest.approx(
        np.array([(0, 0), (1.5, -2), (1.5, -2)]), abs=0.02
    )


def test_a_fold_over_sheet_has_four_backs_upside_down_above_their_fronts(demo_kit, cards):
    for page in read.pages(cards_pdf(demo_kit, cards[:4], "fold")):
        for pair, card in zip(read.cut_out(page), cards[:4], strict=True):
            left, top, right, bottom = pair.bbox
            assert (pair.width / MM, pair.height / MM) == pytest.approx((63.5, 2 * 88.9), abs=0.1)
            for half, way_up in (((left, top, right, top + 252), -1), ((left, top + 252, right, bottom), 1)):
                side = pair.within_bbox(half)
                assert squeezed(card) in read.letters(side)
                assert {np.sign(char["matrix"][3]) for char in side.chars} == {way_up}


def test_the_sheet_layout_gives_each_team_one_page_with_every_range(demo_kit, cards):
    found = read.texts(cards_pdf(demo_kit, cards, "sheet"))
    assert len(found) == len(demo_kit.teams)
    for text, team in zip(found, demo_kit.teams, strict=True):
        assert all(player.name.replace(" ", "") in text for player in team.players)
    (one,) = read.texts(
        cards_pdf(demo_kit, [changed(cards[0], card=Card(11, 8, 3, 3, 6, 4, 3, 14))], "sheet")
    )
    assert "+33–K+2A–2+28–K2SHOTS5–7FOUL2–4↺TURNATURN9–KREB5–8↺MISS2–4MISS3AMISS3A–K" in one
    assert "★A♥,Q–K♣⋮5–7♥" in one


def test_ladders_too_unlike_to_share_suit_columns_name_their_suits(demo_kit, cards):
    unlike = [changed(cards[0], card=Card(1 + 13 * at, 1, 1, 1, 1, 1, 1, 45 - 13 * at)) for at in range(4)]
    content = cards_pdf(demo_kit, unlike * 7, "sheet")
    (text,) = read.texts(content)
    assert "+3K♠+2Q♠2SHOTSJ♠FOUL10♠↺" in text
    assert not read.overlaps(next(read.inked_words(content)))


def test_the_shop_file_has_bleed_a_trim_box_and_only_cmyk_within_the_ink_limit(demo_kit, cards):
    dark = cards[1]._replace(team=replace(cards[1].team, name="Dark", color="#00004a"))
    content = cards_pdf(demo_kit, [cards[0], dark], "shop")
    for page in PdfReader(io.BytesIO(content)).pages:
        assert list(page.mediabox) == list(page.bleedbox) == [0, 0, 198, 270]
        assert list(page.trimbox) == [9, 9, 189, 261]
    assert ["FREETHROW" in text for text in read.texts(content)] == [False, True, False, True]
    drawn = b" ".join(read.streams(content))
    assert not re.search(rb"[\d.] (rg|RG|g|G)\s", drawn)
    inks = [sum(map(float, each.split())) for each in re.findall(rb"((?:[\d.]+ ){4})[kK]\s", drawn)]
    assert 2.3 < max(inks) <= 2.4


def test_images_have_each_services_size_and_backs_that_bleed(demo_kit, cards):
    files, _ = printed(demo_kit, [changed(cards[0], name="../CON Jokić")], "images")
    assert len(files) == 4
    for name, content in files.items():
        _, service, side, file = name.split("/")
        picture = Image.open(io.BytesIO(content))
        assert picture.size == {"the-game-crafter": (825, 1125), "makeplayingcards": (822, 1122)}[service]
        assert (picture.getpixel((0, 0)) == (255, 255, 255)) == (side == "fronts")
        assert re.fullmatch(r"001-[a-z-]+-con-jokic\.png", file)


def test_the_saved_object_loads_every_card_from_sheets_that_exist(demo_kit, cards):
    many = [changed(cards[0], name=f"Player {at}") for at in range(70)] + cards[-2:]
    files, _ = printed(demo_kit, many, "tts", {"image_url": "file:///kit/tts/", "sheet_pixels": 1024})
    full, single, small = json.loads(files["tts/decks.json"])["ObjectStates"]
    held = [*full["ContainedObjects"], single, *small["ContainedObjects"]]
    assert [each["Nickname"] for each in held] == [card.player.name for card in many]
    assert full["DeckIDs"] == list(range(100, 169))
    for each in held:
        number, cell = divmod(each["CardID"], 100)
        sheet = each["CustomDeck"][str(number)]
        columns, rows = sheet["NumWidth"], sheet["NumHeight"]
        assert cell < columns * rows - 1 and 2 <= columns <= 10 and 2 <= rows <= 7
        for url in (sheet["FaceURL"], sheet["BackURL"]):
            picture = Image.open(io.BytesIO(files[url.removeprefix("file:///kit/")]))
            assert picture.mode == "RGB" and max(picture.size) <= 1024
            assert picture.width / columns / (picture.height / rows) == pytest.approx(2.5 / 3.5, abs=0.002)


def box_sizes(page):
    """The widths of the side, front and side, between the folds that stand upright."""
    folds = [line for line in page.lines if line["width"] == 0 and line["height"] > 200]
    return np.diff(sorted({round(line["x0"], 1) for line in folds})) / MM


@pytest.mark.parametrize("count", [5, 30])
def test_the_tuck_box_is_as_deep_as_what_goes_in_it(demo_kit, cards, count):
    box = tuck_box_pdf(demo_kit, cards[:count], make_look(), BOX)
    pieces = count + len({card.team.name for card in cards[:count]}) + 2
    (sizes,) = (box_sizes(page) for page in read.pages(box))
    depth = 0.3 * pieces + 2 + 2 * 0.3
    assert sizes == pytest.approx([depth, 63.5 + 2.6, depth], abs=0.1)
    dividers = "".join(read.texts(dividers_pdf(cards[:count], make_look(), BOX)))
    assert all(squeezed(card) in dividers for card in cards[:count])


def test_a_set_too_thick_for_one_box_gets_several_that_each_fit_the_page(demo_kit, cards):
    box = tuck_box_pdf(demo_kit, cards, make_look(), replace(BOX, card_mm=0.6))
    held = [int(re.search(r"(\d+)playercards", text)[1]) for text in read.texts(box)]
    assert len(held) > 1 and sum(held) == len(cards)
    for page in read.pages(box):
        for cut in (each for each in page.curves + page.lines if each["stroking_color"] == (0, 0, 0)):
            assert min(cut["x0"], cut["top"], page.width - cut["x1"], page.height - cut["bottom"]) > 4 * MM


def test_the_reference_cards_take_their_numbers_from_the_kits_rules(demo_kit):
    rules = replace(demo_kit.rules, foul_out=9, two_shots_from=14)
    (text,) = read.texts(reference_pdf(rules, make_look(), BOX))
    assert text.count("Outon9.") == text.count("twoshotsfromfoul14") == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("# One", "two sides"), ("# A\n# B\n" + "long " * 999, "Shorten it")],
    ids=["one side", "long"],
)
def test_a_users_reference_card_that_cannot_be_printed_is_refused(demo_kit, tmp_path, text, complaint):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "reference-card.md.j2").write_text(text)
    with pytest.raises(InputError, match=complaint):
        reference_pdf(demo_kit.rules, make_look(None, LookOptions(templates=tmp_path)), BOX)


def test_a_booklets_pages_come_in_order_once_it_is_folded():
    pdf = Pdf(half_size(make_look()), "Pages")
    for number in range(1, 7):
        pdf.text(100, 100, str(number))
        pdf.end_page()
    sides = [
        [read.letters(page.within_bbox((x, 0, x + 396, 612))) for x in (0, 396)]
        for page in read.pages(booklet_pdf([pdf.finish()]))
    ]
    assert sides == [["", "1"], ["2", ""], ["6", "3"], ["4", "5"]]


@pytest.mark.parametrize(
    ("layout", "theme", "paper"),
    [
        *((layout, "color", "letter") for layout in ("fold", "sheet", "box")),
        *((layout, "low-ink", "a4") for layout in ("home", "sheet")),
        *((layout, "large-print", "a4") for layout in ("shop", "box")),
    ],
)
def test_every_page_embeds_its_fonts_and_has_no_small_or_overlapping_text(
    demo_kit, cards, layout, theme, paper
):
    files, notes = printed(demo_kit, cards[9:13], layout, theme=theme, paper=paper)
    assert not notes
    for name, content in files.items():
        assert not read.unembedded_fonts(content), name
        assert read.smallest_type(content) >= 7, name
        assert not [pair for boxes in read.inked_words(content) for pair in read.overlaps(boxes)], name
        assert PdfReader(io.BytesIO(content)).viewer_preferences["/PrintScaling"] == "/None"
