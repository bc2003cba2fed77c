"""Themes, colors, fonts and pictures, ours and the user's."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
import reportlab
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from kitgen.game.card import Outcome
from kitgen.game.errors import InputError
from kitgen.render.canvas.color import WHITE, contrast, text_on
from kitgen.render.canvas.paper import Size
from kitgen.render.canvas.pictures import load_picture, page_pictures, pictures_in
from kitgen.render.layouts.layout import load_layout
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.store.bundled import TEMPLATES
from tests.render import paper_reader as read
from tests.render.paper_reader import cards_of, cards_pdf, changed, printed

THEMES = ["color", "low-ink", "large-print"]


@pytest.fixture(scope="module")
def card(demo_kit):
    return cards_of(demo_kit)[0]


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def front(content):
    return np.asarray(list(page_pictures(content, 198))[1]).astype(int)


def test_contrast_is_measured_as_wcag_measures_it():
    assert contrast("#000000", WHITE) == pytest.approx(21)
    assert contrast("#767676", WHITE) == pytest.approx(4.54, abs=0.01)


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.binary(min_size=3, max_size=3), st.sampled_from(THEMES))
def test_text_keeps_its_contrast_on_any_team_color(demo_kit, color, theme):
    look = make_look(None, LookOptions(theme=theme))
    colors = look.colors(replace(demo_kit.teams[0], color=f"#{color.hex()}"))
    pairs = [(colors.on_band, colors.band), (colors.strong, WHITE), (colors.strong, colors.pale)]
    assert min(contrast(*pair) for pair in [*pairs, (look.theme.muted, colors.pale)]) >= 4.5


@pytest.mark.parametrize("theme", THEMES)
def test_every_result_is_readable_on_its_ground(theme):
    grounds = map(make_look(None, LookOptions(theme=theme)).theme.ground, Outcome)
    assert min(contrast(text_on(ground), ground) for ground in grounds) >= 6


def test_neighboring_results_differ_in_gray_and_so_to_any_eye():
    grounds = list(vars(make_look().theme.results).values())
    assert min(map(contrast, grounds, grounds[1:])) >= 1.2


def test_the_best_result_and_the_worst_are_far_apart_in_gray():
    results = make_look().theme.results
    assert contrast(results.three, results.turnover) >= 2.5


def test_teams_without_a_color_get_different_ones(demo_kit):
    kit = replace(demo_kit, teams=tuple(replace(team, color="") for team in demo_kit.teams))
    assert len({make_look(kit).colors(team).band for team in kit.teams}) == len(kit.teams)


def test_the_low_ink_theme_takes_under_half_the_ink(demo_kit, card):
    color, low = ((255 - front(cards_pdf(demo_kit, [card], "shop", theme=each))).sum() for each in THEMES[:2])
    assert low < color / 2


def test_a_users_theme_lists_only_what_it_changes(demo_kit, card, tmp_path):
    write(tmp_path / "themes" / "mine.toml", '[results]\ntwo = "magenta"')
    write(tmp_path / "themes" / "low-ink.toml", 'red = "#ff0000"')
    picture = front(cards_pdf(demo_kit, [card], "shop", theme="mine", templates=tmp_path))
    assert ((picture[..., 0] - picture[..., 1]) > 100).sum() > 2000
    low_ink = make_look(None, LookOptions(theme="low-ink", templates=tmp_path)).theme
    assert (low_ink.red, low_ink.solid) == ("#ff0000", False)


def test_a_users_layout_is_data(demo_kit, card, tmp_path):
    write(tmp_path / "layouts" / "roomy.toml", 'kind = "grid"\nmargins_mm = [20, 20]')
    assert len(read.texts(cards_pdf(demo_kit, [card] * 9, "roomy", templates=tmp_path))) == 3


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("themes/color.toml", 'ink = "blak"', 'ink: "blak" is not a color'),
        ("themes/color.toml", 'inc = "#000000"', "inc: there is no such field"),
        ("themes/color.toml", "ink = ", "Mend it"),
        ("layouts/home.toml", "margins_mm = [0, 6]", "greater than or equal to 4"),
        ("layouts/home.toml", 'kind = "poster"', "should be 'grid'"),
        ("layouts/home.toml", 'services = {"../up" = 0.1}', "should match pattern"),
        ("fonts/broken.ttf", "not a font", "Use a TrueType"),
    ],
)
def test_a_users_mistake_names_the_file_and_the_fix(tmp_path, file, text, complaint):
    write(tmp_path / file, text)
    with pytest.raises(InputError) as error:
        load_layout("home", make_look(None, LookOptions(templates=tmp_path)).templates)
    assert str(tmp_path / file) in str(error.value) and complaint in str(error.value)


def test_a_users_font_supplies_what_ours_lack(demo_kit, card, tmp_path):
    """The theme is given a font with no Cyrillic, and the user's folder one that has it."""
    vera = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
    write(tmp_path / "themes" / "color.toml", '[fonts]\ndisplay = "Vera.ttf"\nbody = "Vera.ttf"')
    (tmp_path / "fonts").mkdir()
    shutil.copy(vera, tmp_path / "fonts")
    cards = [changed(card, name="Иван")]
    shutil.copy(TEMPLATES / "fonts" / "SourceSansPro-Bold.ttf", tmp_path / "fonts" / "Cyrillic.ttf")
    files, notes = printed(demo_kit, cards, templates=tmp_path)
    assert "Иван" in read.texts(files["cards.pdf"])[0]
    assert not [note for note in notes if "No font" in note]


def test_logos_and_photos_are_found_by_name_and_stored_once(demo_kit, card, tmp_path):
    for folder, name, color in (
        ("logos", card.team.name.upper(), "lime"),
        ("photos", "nikola-jokic", "blue"),
    ):
        (tmp_path / folder).mkdir()
        Image.new("RGB", (900, 600), color).save(tmp_path / folder / f"{name}.png")
    cards = [card, changed(card, name="Nikola Jokić"), card]
    content = cards_pdf(demo_kit, cards, "duplex", templates=tmp_path)
    for side in page_pictures(content, 612):
        dots = np.asarray(side).astype(int)
        logo, photo = ((abs(dots - color).sum(axis=2) < 20).sum() for color in ((0, 255, 0), (0, 0, 255)))
        assert logo > 500 and photo > 500
    assert content.count(b"/Subtype /Image") == 4
    press = PdfReader(io.BytesIO(cards_pdf(demo_kit, cards, "shop", templates=tmp_path)))
    assert {image.image.mode for page in press.pages for image in page.images} == {"CMYK"}


def test_a_picture_that_cannot_be_read_is_named(demo_kit, card, tmp_path):
    write(tmp_path / f"{card.team.name}.png", "not a picture")
    with pytest.raises(InputError, match=r"\.png\. Save it again"):
        cards_pdf(demo_kit, [card], logos=tmp_path)


def test_threads_that_print_at_once_get_the_same_bytes(demo_kit, card):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: cards_pdf(demo_kit, [card] * 3), range(12)))) == 1


@pytest.mark.parametrize("file", ["photo.heic", "photo.HEIF", "deep.png"])
def test_a_phones_photo_and_a_sixteen_bit_png_print_as_they_look(tmp_path, file):
    if file == "deep.png":
        Image.fromarray(np.full((64, 64), 0x4000, np.uint16)).save(tmp_path / file)
    else:
        pillow_heif.from_pillow(Image.new("RGB", (64, 64), (64, 64, 64))).save(tmp_path / file)
    (path,) = pictures_in(tmp_path).values()
    assert load_picture(path, Size(72, 72), False, False).getpixel((9, 9)) == pytest.approx((64,) * 3, abs=3)


def test_the_credit_is_on_whole_pages_and_not_on_a_card_that_is_one(demo_kit, card):
    kit = replace(demo_kit, credit="Statistics: Somebody")
    assert "Statistics:Somebody" in read.texts(cards_pdf(kit, [card]))[0]
    assert "Somebody" not in "".join(read.texts(cards_pdf(kit, [card], "shop")))
