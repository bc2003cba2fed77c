"""Names in any script, with our fonts, the user's and the computer's."""

import shutil
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from kitgen.api.checking import misprints
from kitgen.game.errors import InputError
from kitgen.render.canvas import fonts
from kitgen.render.canvas.markdown import Markdown
from kitgen.render.canvas.page import Flow
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.pictures import page_pictures
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from tests.render import paper_reader as read

NO_FONT_HAS = "\U0010fffd"
ONLY_OURS_HAS = "\U000f0001"
NAMES = ["محمد عبد الله", "עומרי כספי", "सतनाम सिंह", "ทิโมธี ลี"]


def runs(text, style="body"):
    return make_look().type.setting(text, style).runs


def ink(look, text, style):
    pdf = Pdf(look, "")
    pdf.text(50, 400, text, style, 100)
    (picture,) = page_pictures(pdf.finish(), 612)
    return (np.asarray(picture.convert("L")) < 128).sum()


def write_variable_font(path):
    """One letter: a bar that is 10 units thick by default, 85 at a regular weight and 160 in bold."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 10), (1000, 10), (1000, 0)):
        pen.lineTo(point)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "bar"])
    font.setupCharacterMap({ord(ONLY_OURS_HAS): "bar"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "bar": (1000, 0)})
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": "Bar", "styleName": "Thin"})
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    moves = [(0, 0), (0, 200), (0, 200), (0, 0), *[(0, 0)] * 4]
    font.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    path.parent.mkdir(parents=True, exist_ok=True)
    font.save(path)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_prints_on_a_card_with_no_note_and_can_be_searched_for(demo_kit, name):
    files, notes = read.printed(demo_kit, [read.changed(read.cards_of(demo_kit)[0], name=name)])
    assert not notes and not read.unembedded_fonts(files["cards.pdf"])
    with pypdfium2.PdfDocument(files["cards.pdf"]) as document:
        text = document[0].get_textpage().get_text_range()
    assert all(word in text for word in name.split())


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("עומרי כספי", ["כספי", " ", "עומרי"]),
        ("עומרי 23", ["23", " ", "עומרי"]),
        ("Dear עומרי כספי, hi", ["Dear ", "כספי", " ", "עומרי", ", hi"]),
        ("#7 · מכבי (חיפה) · 2025", ["#7 · ", "(", "חיפה", ")", " ", "מכבי", " · 2025"]),
        ("علي ٢٣", ["٢٣", " ", "علي"]),
    ],
)
def test_words_run_from_the_right_and_numbers_from_the_left(text, pieces):
    assert [piece for piece, _ in fonts.left_to_right(text)] == pieces


def test_a_hebrew_word_has_its_first_letter_on_the_right():
    (word,), (last,) = runs("אב"), runs("ב")
    assert word.outline.startswith(last.outline)


@pytest.mark.parametrize("word", ["سلم", "क्ष"])
def test_letters_join(word):
    assert runs(word)[0].width < 0.85 * sum(runs(letter)[0].width for letter in word)


def test_a_paragraph_sets_a_name_as_a_card_does():
    look = make_look()
    plain, poured = Pdf(look, ""), Pdf(look, "")
    plain.text(plain.page.x, plain.page.top - 20, f"Dear {NAMES[0]}, hello", size=20)
    Flow(poured, lambda _: [poured.page]).pour(Markdown(look, 500, 20).strips(f"Dear {NAMES[0]}, hello"))
    assert plain.finish() == poured.finish()


def test_a_variable_font_prints_at_the_weight_of_its_style(tmp_path):
    write_variable_font(tmp_path / "fonts" / "Bar.ttf")
    look = make_look(None, LookOptions(templates=tmp_path))
    thickness = [ink(look, ONLY_OURS_HAS, style) / 10 for style in ("body", "display")]
    assert thickness == pytest.approx([85, 160], abs=10)


def test_a_font_of_the_computers_is_used(tmp_path, monkeypatch, request):
    def forget():
        fonts._spare_files.cache_clear()
        fonts._font_for.cache_clear()
        fonts.set_text.cache_clear()

    request.addfinalizer(forget)
    assert make_look().type.lacking(ONLY_OURS_HAS)
    write_variable_font(tmp_path / "Fonts" / "NotoSansBar-VF.ttf")
    (tmp_path / "Fonts" / "NotoSansBroken-Regular.ttf").write_text("not a font")
    monkeypatch.setenv("WINDIR", str(tmp_path))
    forget()
    assert not make_look().type.lacking(ONLY_OURS_HAS)


def test_a_character_that_no_font_has_leaves_a_box_and_one_note(demo_kit):
    card = read.changed(read.cards_of(demo_kit)[0], name=f"Yao {NO_FONT_HAS}")
    files, (note,) = read.printed(demo_kit, [card] * 2, "duplex")
    assert all("Yao□" in text for text in read.texts(files["cards.pdf"]))
    assert "U+10FFFD" in note and "--templates" in note


def test_a_name_that_would_print_wrongly_is_an_error_until_a_font_has_it(demo_kit, tmp_path):
    kit = demo_kit.with_team(replace(demo_kit.teams[0], full_name=f"{NAMES[0]} {ONLY_OURS_HAS}"))
    (finding,) = misprints(kit, LookOptions())
    assert finding.level == "error" and "U+F0001" in finding.message
    write_variable_font(tmp_path / "templates" / "fonts" / "Bar.ttf")
    assert misprints(kit, LookOptions().beside(tmp_path)) == []
    shutil.rmtree(tmp_path / "templates")
    assert misprints(demo_kit, LookOptions().beside(tmp_path)) == []


def test_a_huge_font_is_refused_unread(tmp_path):
    (tmp_path / "fonts").mkdir()
    with (tmp_path / "fonts" / "Huge.ttf").open("wb") as file:
        file.truncate(65_000_000)
    with pytest.raises(InputError, match=r"Huge\.ttf is over 64 MB"):
        make_look(None, LookOptions(templates=tmp_path))
