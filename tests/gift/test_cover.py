"""The cover: the giver's own look, the letter as it was typed, and names that cannot be printed."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.game.errors import InputError
from kitgen.gift import GiftOptions, gift_proof, make_gifts, public_gift
from tests.gift.lists import as_list, listing, merge_rows
from tests.render.paper_reader import streams
from tests.render.sheet_reader import assert_well_printed, texts

TYPED = "Hi all,\nthe news:\n\n- one\n- two\n\n3) three\n7) seven\n\nBest,\nSam"


def lines(proof):
    with pypdfium2.PdfDocument(proof.pdf) as document:
        return [line.strip() for line in document[0].get_textpage().get_text_bounded().splitlines()]


def letter_of(proof, first):
    shown = lines(proof)
    return shown[shown.index(first) :]


def test_a_basic_gift_is_three_light_pages_in_the_givers_own_look(small_kit, tmp_path):
    Image.new("RGB", (900, 300), "navy").save(tmp_path / "logo.png")
    giving = GiftOptions(
        "Us", tmp_path / "logo.png", basic=True, web=True, title="Baseline <Ball>", color="7a1f5c"
    )
    proof = gift_proof(small_kit, "Ada Sample", giving)
    pdf, notes = proof.pdf, proof.notes
    assert (notes, len(pdf) < 200_000) == ([], True)
    assert ["Baseline<Ball>" in page for page in texts(pdf)] == [True] * 3
    assert [len(page.images) for page in PdfReader(io.BytesIO(pdf)).pages] == [1] * 3
    assert sum(b"0.478 0.122 0.361 rg" in stream for stream in streams(pdf)) == 3
    assert all(each in proof.web for each in (b"Baseline &lt;Ball&gt;", b"#7a1f5c", b"data:image/jpeg"))
    with pypdfium2.PdfDocument(pdf) as document:
        assert document[0].render(scale=0.3, grayscale=True).to_numpy().mean() > 0.85 * 255
    assert_well_printed(pdf, margin=11)


def test_a_letter_keeps_its_line_breaks_and_lists(small_kit, tmp_path):
    (tmp_path / "letter.md").write_text(TYPED + " {% set me %}{{ name }}{% endset %}{{ me }}")
    proof = gift_proof(small_kit, "O'Neal-Smith", GiftOptions(letter=tmp_path / "letter.md", basic=True))
    expected = ["Hi all,", "the news:", "• one", "• two", "3) three", "7) seven", "Best,", "Sam O'Neal-Smith"]
    assert letter_of(proof, "Hi all,") == expected


@pytest.mark.parametrize(
    ("message", "printed"),
    [
        (TYPED, list(filter(None, TYPED.splitlines()))),
        ("A *fine* {{ year }}.", ["Dear Kim,", "A *fine* {{ year }}.", "Us"]),
    ],
)
def test_a_plain_message_prints_as_it_was_typed(small_kit, message, printed):
    proof = gift_proof(small_kit, "Kim", GiftOptions("Us", basic=True, message=message))
    assert letter_of(proof, printed[0]) == printed
    assert ("Dear Kim," in lines(proof)) == ("Dear Kim," in printed)


def test_a_letter_of_2500_characters_stays_on_the_cover(small_kit):
    proof = gift_proof(small_kit, "Kim", GiftOptions(basic=True, message=("Some words. " * 35 + "\n\n") * 6))
    assert [page.count("Somewords.") for page in texts(proof.pdf)] == [210, 0, 0]
    assert_well_printed(proof.pdf, margin=11)


@pytest.mark.parametrize("start", ["> ", "- ", "|a|\n|-|\n|"])
def test_a_block_that_is_longer_than_a_page_prints_whole_or_is_refused(small_kit, tmp_path, start):
    (tmp_path / "letter.md").write_text(start + "word " * 2500)
    giving = GiftOptions(letter=tmp_path / "letter.md", basic=True)
    if start.startswith("|"):
        with pytest.raises(InputError, match="Break it up"):
            gift_proof(small_kit, "Kim", giving)
    else:
        assert "".join(texts(gift_proof(small_kit, "Kim", giving).pdf)).count("word") == 2500


def test_a_letter_that_runs_away_stops_the_run_at_its_first_row(small_kit, tmp_path):
    (tmp_path / "letter.md").write_text("{{ 9 ** (9 ** 9) }}")
    giving, checked = GiftOptions(letter=tmp_path / "letter.md", basic=True), []
    with pytest.raises(InputError, match="huge number"):
        make_gifts(small_kit, listing(9), tmp_path, giving, progress=lambda task, at, _: checked.append(at))
    assert max(checked) == 0


def test_a_missing_glyph_is_said_once_and_a_boxed_name_is_not_ready(small_kit, tmp_path):
    def run(*names):
        rows = [(f"r{at}@example.com", name, "active") for at, name in enumerate(names)]
        giving = GiftOptions("Hoops 🏀", basic=True)
        return make_gifts(small_kit, as_list(("email", "name", "status"), *rows), tmp_path, giving)

    gifts = run("ሰላም", "Ann", "ሰ")
    names, everyone = gifts.notes
    assert all(each in names for each in ("ሰ (U+1230)", "rows 2, 4", "2 gifts are not ready"))
    assert "U+1F3C0" in everyone
    assert (
        [row["file"] for row in merge_rows(tmp_path)]
        == gifts.files
        == [path.name for path in tmp_path.glob("*.pdf")]
    )
    assert (len(gifts.files), len(gifts.unready)) == (1, 2)
    assert all((tmp_path / file).is_file() for file in gifts.unready)
    again = run("Selam", "Ann", "Se")
    assert (len(again.files), again.unready, again.kept, again.notes) == (3, [], 1, [everyone])


@pytest.mark.parametrize(
    ("giving", "advice"), [({"color": "plaid"}, "not a color"), ({"lessons": True}, "Leave it out")]
)
def test_a_choice_that_cannot_be_met_is_refused(small_kit, giving, advice):
    with pytest.raises(InputError, match=advice):
        gift_proof(small_kit, "", GiftOptions(basic=True, **giving))


def test_a_comment_that_was_not_meant_is_explained(small_kit, tmp_path):
    (tmp_path / "letter.md").write_text("You are our {#1 fan}.")
    with pytest.raises(InputError, match=r"comment tag\. A comment begins .* put a space"):
        gift_proof(small_kit, basic=True, letter=tmp_path / "letter.md")


def test_a_gift_on_which_any_name_prints_wrongly_is_not_ready(small_kit, tmp_path):
    kit = replace(small_kit, teams=(small_kit.teams[0], replace(small_kit.teams[1], full_name="ሰላም")))
    gifts = public_gift(kit, tmp_path, basic=True)
    assert (gifts.files, gifts.unready, gifts.written) == ([], ["not-ready/gift.pdf"], ["not-ready/gift.pdf"])
