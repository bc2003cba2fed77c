"""The letter's greeting, signature and grammar."""

import pytest

from kitgen.game.errors import InputError
from kitgen.gift import gift_proof, make_gifts
from kitgen.gift.edition import message_markdown, with_article
from tests.gift.lists import as_list
from tests.render.sheet_reader import texts

FACTS = {"greeting": "Dear Kim", "signature": "The Baseline", "giver": "The Baseline"}


@pytest.mark.parametrize(
    ("message", "greeted", "signed"),
    [
        ("Here is what is inside:\nA game.\nSee you in the fall", True, True),
        ("High scores await.\nThanks for reading The Baseline", True, True),
        ("You get:\n- a game\n- a card", True, True),
        ("Enjoy.\nYours,", True, True),
        ("As promised,\nA game.\nAt last,\nHere it is.", True, True),
        ("Dear all,\nEnjoy.\n\nP.S. Have fun", False, True),
        ("Hi everyone! Enjoy.\n\nthe baseline", False, False),
        ("Friends,\nEnjoy.\nBest, Sam", False, False),
        ("Enjoy.\n— Dana", True, False),
        ("Enjoy.\nSee you courtside,\nDana Smith\nEditor, The Baseline\n\nP.S. Print at 100%.", True, False),
        ("Enjoy.\n\nYours,\nDana Smith Jr.\nPS: print it.\nP.P.S. And play it.", True, False),
    ],
)
def test_a_message_is_greeted_and_signed_unless_it_surely_is_already(message, greeted, signed):
    written = message_markdown(message, FACTS)
    assert written.startswith("Dear Kim") == greeted
    assert (
        written.count("**The Baseline**") == written.partition("P\\.S")[0].count("**The Baseline**") == signed
    )


@pytest.mark.parametrize("message", ["", "Enjoy."])
def test_the_greeting_and_the_signature_can_be_changed_or_emptied(small_kit, message):
    def cover(**options):
        return texts(
            gift_proof(small_kit, "Ana Ortiz", basic=True, giver="Us", message=message, **options).pdf
        )[0]

    assert all(
        each in cover(greeting="Hola {name}:", signature="*{giver}*") for each in ("HolaAnaOrtiz:", "*Us*")
    )
    emptied = cover(greeting="", signature="")
    assert ("Dear" in emptied, emptied.count("Us")) == (False, 1)  # only in "A gift from Us"


def test_our_letter_uses_the_first_name_and_the_article(small_kit, tmp_path):
    rows = [("email", "First Name", "Last Name"), ("m@example.com", "Mary Ann", "Ortiz")]
    [file] = make_gifts(small_kit, as_list(*rows), tmp_path, basic=True).files
    cover = texts((tmp_path / file).read_bytes())[0]
    assert all(each in cover for each in ("DearMaryAnn,", "YoucoachtheHarborCityMarinersagainstthe"))


def test_a_nickname_takes_the_article_and_a_place_does_not():
    assert with_article("Port Solace Squall", "Port Solace") == "the Port Solace Squall"
    assert with_article("Duke University", "Duke") == "Duke University"
    nicknames = [
        "Owls",
        "Philadelphia 76ers",
        "Miami Heat",
        "Minnesota Lynx",
        "Georgetown Hoyas",
        "NC State Wolfpack",
    ]
    places = [
        "Duke",
        "Kansas",
        "Illinois",
        "Los Angeles",
        "Real Madrid",
        "St. John's",
        "Liberty",
        "DAL",
        "The Owls",
    ]
    assert [with_article(title) for title in nicknames + places] == [
        f"the {each}" for each in nicknames
    ] + places


@pytest.mark.parametrize(("blank", "notes"), [("*|FNAME|*", 1), ("{{ first_name }}", 1), ("[sic] {#1}", 0)])
def test_a_placeholder_in_a_plain_message_is_warned_of(small_kit, blank, notes):
    assert len(gift_proof(small_kit, "Kim", basic=True, message=f"For {blank}.").notes) == notes


def test_a_letter_has_a_size_limit(small_kit, tmp_path):
    (tmp_path / "letter.md").write_text("word " * 1_000_000)
    with pytest.raises(InputError, match="200"):
        gift_proof(small_kit, basic=True, letter=tmp_path / "letter.md")
    with pytest.raises(InputError, match="50,000"):
        gift_proof(small_kit, basic=True, message="word " * 20_000)
