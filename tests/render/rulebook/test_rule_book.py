import re
from dataclasses import replace

import pytest

from kitgen.game.deck import label
from kitgen.game.lessons import LESSONS
from kitgen.render.cards.words import LABELS
from kitgen.render.layouts.box import half_size
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.render.rulebook import rule_book_pdf
from kitgen.sim.match import game_example, lesson_example
from kitgen.store.rules_file import bundled_rules, load_rules
from tests.render.sheet_reader import assert_well_printed, texts, with_long_names


@pytest.fixture(scope="module")
def book(demo_kit):
    return texts(rule_book_pdf(demo_kit, make_look(demo_kit)))


def titles(pages):
    return [re.match("Quickstart|Thelessons|Thefullgame", page)[0] for page in pages]


def test_the_book_is_a_quick_start_then_the_full_game_then_the_lessons(book):
    assert titles(book) == ["Quickstart"] + ["Thefullgame"] * 2 + ["Thelessons"] * 2
    assert "BillJames" in book[3]
    assert "Lesson3scoreslow" in book[4]


@pytest.mark.parametrize(("name", "paper"), [*((name, "letter") for name in bundled_rules()), ("nba", "a4")])
def test_every_leagues_full_rules_fit_on_two_pages_with_its_own_numbers(demo_kit, name, paper):
    rules = load_rules(name).rules
    kit = replace(demo_kit, rules=rules, teams=tuple(map(with_long_names, demo_kit.teams[:2])), printed=())
    pages = texts(rule_book_pdf(kit, make_look(kit, LookOptions(paper=paper)), lessons=False))
    assert titles(pages) == ["Quickstart", "Thefullgame", "Thefullgame"]
    full = pages[1]
    assert (f"With{rules.foul_out}foulsaplayerleaves" if rules.foul_out else "Nobodyfoulsout") in full
    assert f"{8 // rules.periods}stretchesmakea{'half' if rules.periods == 2 else 'quarter'}" in full
    assert "None" not in "".join(pages)
    assert ("+3" in full) == rules.threes
    assert ("callforathree" in full) == rules.threes
    assert f"{rules.two_shots_from}thfoul,aFOUListwofreethrows" in full
    assert ("one-and-one" in full) == bool(rules.one_and_one_from)
    assert ("Teamfoulscarryon" in full) == (rules.overtime_two_shots_from is None)
    shuffles = re.search("beforestretches(.*?),andbefore", full)[1]
    assert tuple(map(int, re.findall(r"\d", shuffles))) == rules.shuffle_before


def assert_told(page, turns):
    """Each turn's row follows the last: whose ball, the roll, the card, its result and the score."""
    rows = (
        "HV"[turn.side]
        + f"{turn.die or ''}[^♠♦♥♣]*{label(turn.card)}"
        + re.escape(LABELS[turn.outcome].replace(" ", ""))
        + f"[^–]*{turn.score[0]}–{turn.score[1]}"
        for turn in turns
    )
    assert re.search("".join(rows), page)


def test_the_lessons_examples_are_the_engines_and_end_as_the_originals_do(book):
    examples = [lesson_example(lesson) for lesson in LESSONS]
    assert [turns[-1].score for turns in examples[:3]] == [(4, 7), (7, 6), (0, 9)]
    for at, turns in enumerate(examples):
        assert_told(book[3 + at // 2], turns)


def test_the_full_games_example_is_the_engines_and_shows_a_claim_and_free_throws(book, demo_kit):
    turns = game_example(demo_kit.rules, *demo_kit.teams[:2])
    assert_told(book[2], turns)
    assert any(turn.claimed for turn in turns)
    assert any(turn.free_throws for turn in turns)


@pytest.mark.parametrize("options", [{}, {"paper": "a4", "theme": "low-ink"}, {"theme": "large-print"}])
def test_the_book_is_well_printed(demo_kit, options):
    assert_well_printed(rule_book_pdf(demo_kit, make_look(demo_kit, LookOptions(**options))))


def test_the_book_can_be_set_at_half_size(demo_kit):
    assert_well_printed(rule_book_pdf(demo_kit, half_size(make_look(demo_kit, LookOptions(paper="a4")))))


def test_a_users_template_replaces_ours(demo_kit, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "quick-start.md.j2").write_text(
        "# Début\n\nHors jeu à {{ rules.foul_out }}.", "utf-8"
    )
    first, *rest = texts(
        rule_book_pdf(demo_kit, make_look(None, LookOptions(templates=tmp_path)), lessons=False)
    )
    assert first.startswith("Début")
    assert "Horsjeuà5." in first
    assert titles(rest) == ["Thefullgame"] * 2
