"""The printed pages are the game that the engine plays, and they can be read."""

import io
import re
from dataclasses import replace

import pdfplumber
import pypdf
import pytest

from kitgen import api
from kitgen.game.basic import BasicGame, BasicPlayer, ShotChart, TeamPage
from kitgen.game.deck import ace_up, label
from kitgen.game.meeting import Terms
from kitgen.model.basic.pages import team_pages
from kitgen.render.basic import words
from kitgen.render.basic.page import basic_game_pdf, team_pages_pdf
from kitgen.render.basic.players import side_look
from kitgen.render.basic.series import series_sheet_pdf
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from tests.makers import make_team
from tests.render import paper_reader as read
from tests.render.basic import table

HOME, AWAY = "Harbor City", "Granite Falls"
BUSY = ShotChart(9, 18, 4, 6, 15)  # its ♥ has four runs


def look_of(**options):
    return make_look(None, LookOptions(**options))


def turns_alike(game, both, seeds, **how):
    """Play from the paper and in the engine with the same cards, and give all the turns."""
    told = []
    for seed in range(seeds):
        decks = table.shuffled(seed), table.shuffled(-seed - 1)
        turns = api.start_basic(game, deck=table.typed(decks[0]), away_deck=table.typed(decks[1])).play()
        played = [(t.side, t.player, [label(card) for card, _ in t.flips], t.score) for t in turns]
        assert played == list(table.play_alone(both, decks, **how))
        told += turns
    return told


def test_any_two_pages_of_the_league_s_pdf_play_by_their_words_as_the_engine_does(demo_kit):
    by_defense = sorted(team_pages(demo_kit, demo_kit.teams), key=lambda page: page.allows)
    pages = sorted([by_defense[0], by_defense[-1]], key=lambda page: page.title)
    both = table.read_pages(team_pages_pdf(pages, make_look(demo_kit), "Demo"))
    assert all(page.takes_out for page in both) and pages[0].turns != pages[1].turns
    told = turns_alike(BasicGame(tuple(pages)), both, 10)
    told += turns_alike(BasicGame(tuple(pages[::-1]), Terms(short=True)), both[::-1], 60, short=True)
    even = BasicGame(tuple(pages), Terms(short=True, handicap=True))
    told += turns_alike(even, both, 30, short=True, even=True)
    assert any(turn.rallying and "♣" in label(turn.flips[-1][0]) for turn in told)
    assert any(turn.period > 5 for turn in told)
    assert any(len(turn.flips) > 2 for turn in told)


@pytest.mark.parametrize("short", [False, True])
def test_a_pairing_s_pages_have_its_facts_filled_in(demo_kit, short):
    game = api.basic_game(demo_kit, HOME, AWAY, short=short)
    both = table.read_pages(basic_game_pdf(game, make_look(demo_kit)))
    turns_alike(game, both, 5, short=short)
    assert not any(both[1].circles["house"])
    for own, other in (both, both[::-1]):
        assert (
            table.cards_in(re.search(r"Take (\S.*?) out of yours|$", own.rules)[1] or "") == other.takes_out
        )


def test_a_long_pdf_has_contents_and_bookmarks_that_lead_to_each_team(demo_kit):
    page = team_pages(demo_kit, demo_kit.teams[:1])[0]
    pages = [replace(page, team=replace(page.team, full_name=f"Team {name}")) for name in "JIHGFEDCBA"]
    document = pypdf.PdfReader(io.BytesIO(team_pages_pdf(pages, make_look(demo_kit), "Demo")))
    marks = {mark.title: document.get_destination_page_number(mark) + 1 for mark in document.outline}
    listed = re.findall(r"(Team [A-J])\s+\S+\s+(\d+)", document.pages[0].extract_text())
    assert marks == {"Contents": 1, "Series sheet": 12} | {name: int(number) for name, number in listed}
    assert len(listed) == 10 and "Team C" in document.pages[marks["Team C"] - 1].extract_text()


def test_the_series_sheet_has_seven_short_games_and_the_real_averages(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY)
    (sheet,) = read.pages(series_sheet_pdf(game, make_look(demo_kit)))
    rows, text = [row for page in game.teams for row in page.players], table.drawn_text(sheet.chars)
    circles = sum(sum(page.blocks[3:] + page.rebounds[3:]) for page in game.teams)
    houses = 4 * sum(game.teams[0].home_rebounds[3:]) + 3 * sum(game.teams[1].home_rebounds[3:])
    marks = [curve for curve in sheet.curves if curve["stroke"] and curve["non_stroking_color"] == (1, 1, 1)]
    assert (
        sum(curve["width"] < 15 for curve in marks)
        == 7 * (sum(row.boxes[3] + 1 for row in rows) + circles) + houses
    )
    assert f"{rows[0].name} {rows[0].player.source.points / rows[0].player.source.games:.1f}" in text
    short = api.basic_game(demo_kit, AWAY, HOME, short=True)
    assert f"{short.teams[0].title}, home {' '.join(map(str, short.starts(0)[::-1]))}" in text


def hand_made(boxes, circles=1, **terms):
    """Each player has so many boxes a quarter, a long name and a busy chart."""
    team = make_team("Northwestern State", size=max(len(boxes), 8))
    rows = [
        BasicPlayer(replace(player, name=f"Giannis Antetokounmpo {at}"), BUSY, (count,) * 4, at < 2, at < 2)
        for at, (player, count) in enumerate(zip(team.players, boxes, strict=False))
    ]
    page = TeamPage(team, tuple(rows), (2, 1, 0), ace_up("♠")[:3] + ace_up("♦")[-4:], *[(circles,) * 5] * 3)
    page = replace(page, league="NCAA men 2016-17")
    return BasicGame((page, page), Terms(**terms))


HARD = {
    "five players": hand_made([9, 7, 6, 5, 3]),
    "a 50-point scorer on a 130-point team": hand_made([14, 5, 4, 3, 2, 2, 1, 1, 1, 1]),
    "a star and a guest": hand_made([8, 4, 3, 2, 2, 1, 1, 1, 1, 1, 4]),
    "the longest roster": hand_made([3, 2, 2] + [1] * 15),
    "the longest roster, short": hand_made([3] + [1] * 17, short=True, handicap=True),
    "three children": hand_made([6] * 3, kids=True),
    "eighteen children": hand_made([1] * 18, circles=2, kids=True),
}


@pytest.mark.parametrize("case", HARD)
def test_nothing_is_too_small_or_overlaps_even_in_large_print(case):
    game, look = HARD[case], look_of(paper="a4" if len(case) % 2 else "letter", theme="large-print")
    if game.terms == Terms():
        contents = [team_pages_pdf(game.teams[:1], look, "League"), series_sheet_pdf(game, look)]
    else:
        contents = [basic_game_pdf(game, look)]
    assert look.type.take_notes() == []
    with pdfplumber.open(io.BytesIO(contents[0]), pages=[1]) as document:
        assert min(char["size"] for char in document.chars) >= 6.99
        assert table.smallest_box_mm(document.pages[0]) >= 4
    for ink in (next(read.inked_words(content)) for content in contents):
        assert read.overlaps(ink) == []
        assert (ink[:, :2] > 20).all() and (ink[:, 2:] < [side - 20 for side in look.paper.size]).all()


@pytest.mark.parametrize("kids", [False, True])
def test_the_rules_have_190_words_at_most(demo_kit, kids):
    page = min(team_pages(demo_kit, demo_kit.teams, kids), key=lambda page: page.allows)
    steps, *others = words.page_rules(kids)
    said = [" ".join(rule) for rule in (*steps, *others)]
    if not kids:
        seat = words.Seat(page)
        said += [" ".join(words.defense_line(page)), " ".join(words.rating_line(seat)), words.HOUSES]
        said += [words.starter(quarter, seat) for quarter in seat.quarters]
    printed = read.texts(team_pages_pdf([page], look_of(theme="low-ink"), "Demo", kids))[0]
    assert all("".join(rule.split()) in printed for rule in said)
    assert len(" ".join(said).split()) <= 190


def test_a_page_that_no_layout_holds_is_shrunk_and_still_whole():
    boxes = [30, 20, 10, 1, 1, 1, 1, 1, 1, 1]
    content = basic_game_pdf(hand_made(boxes), make_look())
    assert read.overlaps(next(read.inked_words(content))) == []
    assert read.texts(content)[0].count("Antetokounmpo") >= len(boxes)


def test_the_score_track_runs_from_the_start_past_any_likely_score(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY, short=True)
    matches = [api.start_basic(game, seed=seed) for seed in range(40)]
    text = table.drawn_text(next(read.pages(basic_game_pdf(game, make_look(demo_kit)))).chars)
    numbers = list(map(int, re.search(r"((?: \d+){40,}) Score Slash", text)[1].split()))
    assert 1 < numbers[0] <= min(game.starts(0)) + 1
    assert max(match.play()[-1].score[0] for match in matches) <= numbers[-1]


def test_a_page_for_children_shows_everyone_and_grades_nobody(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY, kids=True)
    printed = read.texts(basic_game_pdf(game, make_look(demo_kit)))[0]
    assert all(player.name.replace(" ", "") in printed for player in demo_kit.team(HOME).players)
    assert "Justforfun" in printed and "Likethis" in printed
    assert not re.search(r"LOST|pts|reb\b|\d\.\d", printed)


def test_the_two_halves_of_a_team_wear_different_colors(demo_kit):
    game, look = api.basic_game(demo_kit, HOME, HOME, kids=True), make_look(demo_kit)
    assert len({side_look(look, game, side).colors(demo_kit.team(HOME)) for side in (0, 1)}) == 2


def test_the_example_for_children_names_just_one_child(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY, kids=True)
    for row, name in zip(game.teams[0].players, ("Ben Ames", "Ben Bell"), strict=False):
        game = game.with_player(0, row.name, replace(row.player, name=name))
    assert words.example_turn(game.teams[0]).text.startswith("Pick Ben Ames.")


def test_large_print_has_larger_charts():
    def chart_type(theme):
        page = next(read.pages(basic_game_pdf(hand_made([3] * 10), look_of(theme=theme))))
        return page.search("any:")[0]["chars"][0]["size"]

    assert chart_type("large-print") > 1.1 * chart_type("color")


def test_names_and_a_giver_s_title_stay_text(demo_kit):
    game = api.basic_game(demo_kit, HOME, AWAY)
    star = game.teams[0].players[0]
    game = game.with_player(0, star.name, replace(star.player, name="<b>A&M</b> {{7*7}}"))
    printed = read.texts(basic_game_pdf(game, make_look(demo_kit, title="Hoops <i>Weekly")))
    assert "<b>A&M</b>{{7*7}}" in printed[0]
    assert all("Hoops<i>Weekly" in page for page in printed)
