"""The printed pages are the game that the engine plays, and they can be read."""

import io
import re
from dataclasses import replace

import pdfplumber
import pytest

from kitgen import api
from kitgen.game.basic import BasicGame, BasicPlayer, BasicTeam, BasicTerms, ShotChart
from kitgen.game.deck import label
from kitgen.render.basic import words
from kitgen.render.basic.page import basic_game_pdf, score_numbers
from kitgen.render.basic.players import side_look
from kitgen.render.look import make_look
from tests.makers import make_team
from tests.render import paper_reader as read
from tests.render.basic import table

HOME, AWAY = "Harbor City", "Granite Falls"
BUSY = ShotChart(9, 18, 4, 6, 15)  # its ♥ has four runs


@pytest.mark.parametrize("terms", [{}, {"short": True, "handicap": True}], ids=["whole", "short and even"])
def test_playing_from_the_pdf_by_its_words_matches_the_engine(demo_kit, terms):
    game = api.basic_game(demo_kit, HOME, AWAY, **terms)
    both = table.read_pages(basic_game_pdf(game, make_look(demo_kit)))
    told = []
    for seed in range(60):
        decks = table.shuffled(seed), table.shuffled(-seed - 1)
        turns = api.start_basic(game, deck=table.typed(decks[0]), away_deck=table.typed(decks[1])).play()
        played = [(t.side, t.player, [label(card) for card, _ in t.flips], t.score) for t in turns]
        assert played == list(table.play_alone(both, decks))
        told += turns
    assert any(turn.rallying and "♣" in label(turn.flips[-1][0]) for turn in told)
    assert any(turn.period > 5 for turn in told)
    assert any(len(turn.flips) > 2 for turn in told)


def hand_made(boxes, points, start=0, circles=3, **terms):
    """Each player has so many boxes a quarter, a long name and a busy chart."""
    team = make_team("Northwestern State", size=max(len(boxes), 8))
    rows = [
        BasicPlayer(replace(player, name=f"Giannis Antetokounmpo {at}"), BUSY, (count,) * 4)
        for at, (player, count) in enumerate(zip(team.players, boxes, strict=False))
    ]
    rows[:3] = [replace(row, blocks=circles // 3, rebounds=circles // 3) for row in rows[:3]]
    page = BasicTeam(team, tuple(rows), (2, 1, 0), start, points, "NCAA men 2016-17")
    return BasicGame((page, page), BasicTerms(**terms))


HARD = {
    "five players": hand_made([9, 7, 6, 5, 3], 130),
    "a 50-point scorer on a 130-point team": hand_made([14, 5, 4, 3, 2, 2, 1, 1, 1, 1], 130),
    "a youth roster": hand_made([3, 2, 2] + [1] * 12, 45),
    "the longest roster": hand_made([3, 2, 2] + [1] * 15, 45),
    "the longest roster, short": hand_made([3] + [1] * 17, 45, start=30, short=True),
    "very uneven": hand_made([4, 3, 3, 2, 2, 1, 1, 1, 1, 1], 100, start=23, circles=9),
    "three children": hand_made([6] * 3, 25, kids=True, short=True),
    "nine children": hand_made([2] * 9, 25, kids=True, short=True),
    "eighteen children": hand_made([1] * 18, 25, kids=True, short=True),
}


@pytest.mark.parametrize("case", HARD)
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_nothing_is_too_small_or_overlaps_even_in_large_print(case, paper):
    look = make_look(paper=paper, theme="large-print")
    content = basic_game_pdf(HARD[case], look)
    assert look.type.take_notes() == []
    with pdfplumber.open(io.BytesIO(content), pages=[1]) as document:
        assert min(char["size"] for char in document.chars) >= 6.99
        assert table.smallest_box_mm(document.pages[0]) >= 5
    for ink in read.inked_words(content):
        assert read.overlaps(ink) == []
        assert (ink[:, :2] > 20).all() and (ink[:, 2:] < [side - 20 for side in look.paper.size]).all()


@pytest.mark.parametrize("terms", [{}, {"short": True}, {"kids": True}], ids=str)
def test_the_rules_have_150_words_at_most(demo_kit, terms):
    game = api.basic_game(demo_kit, HOME, AWAY, **terms)
    steps, *others = words.page_rules(game)
    said = [" ".join(rule) for rule in (*steps, *others)]
    printed = read.texts(basic_game_pdf(game, make_look(demo_kit, theme="low-ink")))[0]
    assert all("".join(rule.split()) in printed for rule in said)
    starters = [words.starter(quarter, 0) for quarter in game.quarters]
    assert len(" ".join(said + starters).split()) <= 150


def test_the_screen_never_asks_for_a_shuffle(demo_kit):
    rules = words.screen_rules(api.basic_game(demo_kit, HOME, AWAY))
    assert "shuffle" not in " ".join(rule.text for rule in rules).lower()


def test_a_page_that_no_layout_holds_is_shrunk_and_still_whole():
    boxes = [30, 20, 10, 1, 1, 1, 1, 1, 1, 1]
    content = basic_game_pdf(hand_made(boxes, 250), make_look())
    assert read.overlaps(next(read.inked_words(content))) == []
    assert read.texts(content)[0].count("Antetokounmpo") >= len(boxes)


def test_the_score_track_runs_from_the_start_past_any_likely_score(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY, short=True)
    finals = [api.start_basic(game, seed=seed).play()[-1].score[0] for seed in range(40)]
    numbers = score_numbers(game.teams[0])
    assert 1 < numbers[0] <= game.teams[0].start + 1 and max(finals) <= numbers[-1]


def test_a_page_for_children_shows_everyone_and_grades_nobody(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY, kids=True)
    printed = read.texts(basic_game_pdf(game, make_look(demo_kit)))[0]
    assert all(player.name.replace(" ", "") in printed for player in demo_kit.team(HOME).players)
    assert "Justforfun" in printed and "Likethis" in printed
    assert not re.search(r"LOST|pts|reb\b|\d\.\d", printed)


def test_the_two_halves_of_a_team_wear_different_colors(demo_kit):
    game, look = api.basic_game(demo_kit, HOME, HOME, kids=True), make_look(demo_kit)
    assert len({side_look(look, game, side).colors(demo_kit.team(HOME)) for side in (0, 1)}) == 2


def test_children_s_rules_name_the_team_in_full_and_an_example_names_one_child(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY, kids=True)
    for row, name in zip(game.teams[0].players, ("Ben Ames", "Ben Bell"), strict=False):
        game = game.with_player(0, row.name, replace(row.player, name=name))
    assert "First turn: Granite Falls Quarrymen." in words.page_rules(game).steps[0].text
    assert words.example_turn(game.teams[0]).text.startswith("Pick Ben Ames.")


def test_large_print_has_larger_charts():
    def chart_type(theme):
        page = next(read.pages(basic_game_pdf(hand_made([3] * 10, 75), make_look(theme=theme))))
        return page.search("any:")[0]["chars"][0]["size"]

    assert chart_type("large-print") > 1.1 * chart_type("color")


def test_names_and_a_giver_s_title_stay_text(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY)
    star = game.teams[0].players[0]
    game = game.with_player(0, star.name, replace(star.player, name="<b>A&M</b> {{7*7}}"))
    printed = read.texts(basic_game_pdf(game, make_look(demo_kit, title="Hoops <i>Weekly")))
    assert "<b>A&M</b>{{7*7}}" in printed[0]
    assert all("Hoops<i>Weekly" in page for page in printed)
