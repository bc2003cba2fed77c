"""Card stock fed by hand, cards for sleeves, Tabletop Simulator, and the user's own files."""

import json

import pytest
from PIL import Image

from kitgen.game.errors import InputError
from kitgen.render.canvas.paper import Size
from kitgen.render.canvas.pictures import load_picture, picture_key, pictures_in
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.store.folder import slug
from tests.render import paper_reader as read
from tests.render.paper_reader import MM, cards_of, cards_pdf, printed
from tests.render.sheet_reader import texts


def test_by_hand_the_same_pages_come_as_all_the_fronts_and_then_all_the_backs(demo_kit):
    cards = cards_of(demo_kit)[:19]
    alternate, by_hand = (
        texts(cards_pdf(demo_kit, cards, layout)) for layout in ("duplex", "duplex-by-hand")
    )
    assert len(set(by_hand)) == 6
    assert by_hand == alternate[::2] + alternate[1::2]


def test_a_card_for_a_sleeve_is_two_millimeters_smaller_and_loses_nothing(demo_kit):
    files, notes = printed(demo_kit, cards_of(demo_kit)[:2], "home", card="sleeve")
    assert notes == []
    for page in read.pages(files["cards.pdf"]):
        sizes = {(round(card.width / MM, 1), round(card.height / MM, 1)) for card in read.cut_out(page)}
        assert sizes == {(61.5, 86.9)}
        assert min(char["size"] for char in page.chars if char["upright"]) >= 6.99


def test_tabletop_cards_show_their_backs_and_the_set_says_how_to_load_it(demo_kit):
    settings = {"dots_per_inch": 50, "image_url": "file:///games/tts"}
    files, _ = printed(demo_kit, cards_of(demo_kit)[:2], "tts", settings)
    [deck] = json.loads(files["tts/decks.json"])["ObjectStates"]
    assert [each["HideWhenFaceDown"] for each in (deck, *deck["ContainedObjects"])] == [False] * 3
    assert all(words in files["tts/README.txt"] for words in (b"Saved Objects", b"file:///games/tts"))


def test_the_hidden_files_that_macos_leaves_are_passed_over(tmp_path):
    for name in ("fonts/._Font.ttf", "themes/._club.toml", "photos/._7 Ann.jpg"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(b"\0\5\x16\7 Mac OS X")
    assert make_look(None, LookOptions(templates=tmp_path)).templates.names(
        "theme"
    ) == make_look().templates.names("theme")
    assert pictures_in(tmp_path / "photos") == {}


@pytest.mark.parametrize("side", [9_000, 10_000, 14_000])  # Pillow itself is silent, warns, and refuses
def test_a_huge_picture_is_refused_for_its_size(tmp_path, side):
    (tmp_path / "huge.png").write_bytes(b"P4 %d %d " % (side, side))
    with pytest.raises(InputError, match="too large, at over 80 million pixels"):
        load_picture(tmp_path / "huge.png", Size(72, 72), crop=False, press=False)


def test_a_large_photo_is_still_fine_enough_for_print(tmp_path):
    Image.new("RGB", (3000, 2000)).save(tmp_path / "photo.jpg")
    assert load_picture(tmp_path / "photo.jpg", Size(72, 72), crop=False, press=False).size == (300, 200)


def test_names_of_files_keep_a_letter_for_each_letter():
    assert slug("Łukasz Søren Straße") == "lukasz-soren-strasse"
    assert picture_key("Łukasz Bjørn") == picture_key("lukasz-bjorn")
    assert picture_key("李") != picture_key("黎")


def test_a_cropped_portrait_keeps_the_top_of_its_head(tmp_path):
    portrait = Image.new("RGB", (90, 120), "white")
    portrait.paste("black", (0, 3, 90, 120))
    portrait.save(tmp_path / "photo.png")
    cropped = load_picture(tmp_path / "photo.png", Size(72, 48), crop=True, press=False)
    assert [cropped.getpixel((150, y)) for y in (0, 30)] == [(255, 255, 255), (0, 0, 0)]
