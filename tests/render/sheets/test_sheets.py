import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from kitgen.game.deck import RANKS, label
from kitgen.game.team import MOST_PACE, EndGame
from kitgen.model.meetings import short_game
from kitgen.model.printed_numbers import credit_charts
from kitgen.model.team_strength import rating
from kitgen.render.cards.words import cards_named
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.render.score_sheets import VISITORS_PACE, score_sheets_pdf
from kitgen.render.team_sheets import end_game_orders, team_sheets_pdf
from kitgen.store.rules_file import bundled_rules, load_rules
from tests.render.paper_reader import MM, letters, named, pages
from tests.render.sheet_reader import assert_well_printed, texts, with_long_names


def sheets_of(kit, teams):
    return team_sheets_pdf(kit, make_look(), teams)


def read_plan(page):
    """Each row's five names, the position under which each die face lies, its claims and its home cards."""
    upright = [line for line in page.lines if line["width"] == 0 and line["height"] > 190]
    xs = sorted(line["x0"] for line in upright)
    level = [line["top"] for line in page.lines if line["width"] > 700]
    ys = sorted([upright[0]["top"], *level])
    rows = []
    for top, bottom in pairwise(ys):
        cells = [page.within_bbox((left, top, right, bottom)) for left, right in pairwise(xs)]
        faces, claims = {}, letters(cells.pop())
        for position, cell in enumerate(cells, 1):
            for die in (curve for curve in cell.curves if curve["width"] > 5):
                pips = [each for each in cell.curves if die["x0"] < each["x0"] < each["x1"] < die["x1"]]
                faces[len(pips)] = position
        home = letters(page.within_bbox((xs[-1], top, page.width, bottom)))
        die = tuple(faces[face] for face in range(1, 7))
        listed = {card for span in re.findall(r"(\w)(?:–(\w))?([♠♣])", claims) for card in named(*span)}
        rows.append(([letters(cell) for cell in cells], die, listed, home))
    return rows


def test_the_printed_plan_is_the_kits(demo_kit):
    teams = demo_kit.teams[:3]
    for team, page in zip(teams, pages(sheets_of(demo_kit, teams)), strict=True):
        assert read_plan(page) == [
            (
                [name.replace(" ", "") for name in row.lineup],
                row.die,
                {label(card) for name in row.lineup for card in team.player(name).defense.claims()},
                ["–", "5♣", "5–6♣"][row.home_cards],
            )
            for row in team.plan.stretches
        ]


def test_the_printed_ranks_are_those_that_the_box_score_reads(demo_kit):
    team = demo_kit.teams[0]
    for page in pages(sheets_of(demo_kit, [team])):
        words = page.extract_words()
    [corner] = (word for word in words if word["text"] == "Row")
    heads = [word for word in words if abs(word["top"] - corner["top"]) < 1 and word["x0"] > corner["x1"]]
    assert [word["text"] for word in heads] == ["PG", "SG", "SF", "PF", "C"] * 4
    under = [word for word in words if word["top"] > corner["bottom"]]
    numbers_at = [word["top"] for word in under if corner["x0"] < word["x0"] < word["x1"] < corner["x1"]]
    for top, row in zip(numbers_at[:8], credit_charts(demo_kit, [team])[0], strict=True):
        read = [[0] * 13 for _ in range(4)]
        for word in under:
            if abs(word["top"] - top) < 2 and word["x0"] > corner["x1"]:
                middle = word["x0"] + word["x1"]
                at = min(range(20), key=lambda at: abs(heads[at]["x0"] + heads[at]["x1"] - middle))
                low, _, high = word["text"].partition("–")
                for card in named(low, high, ""):
                    read[at // 5][RANKS.index(card)] = at % 5 + 1
        assert list(map(tuple, read)) == [row.rebounds, row.assists, row.steals, row.blocks]


@pytest.mark.parametrize(
    ("rotation", "words"), [("season", "atitsseason"), ("full-strength", "atfullstrength")]
)
def test_a_team_sheet_says_which_kind_of_plan_it_has(demo_kit, rotation, words):
    team = replace(demo_kit.teams[0], rotation=rotation)
    assert f"Planned{words}" in texts(sheets_of(demo_kit, [team]))[0]


def test_a_team_sheet_gives_pace_substitutes_and_short_game(demo_kit):
    kit = replace(demo_kit, rules=load_rules("nba").rules)
    for team, text in zip(kit.teams, texts(sheets_of(kit, kit.teams)), strict=True):
        own = short_game(kit, team)
        assert f"Pace{team.pace}Overtimepace{kit.rules.overtime_pace(team.pace)}" in text
        assert "".join(name for names in team.plan.substitutes for name in names).replace(" ", "") in text
        assert "".join(player.name for player in team.players).replace(" ", "") in text
        home, away = ("".join(map(str, reversed(strip))) for strip in (own.home_strip, own.strip))
        assert f"Athome{home}Awayorneutral{away}" in text
        assert int(re.search(r"adds(.?\d+)to", text.replace("−", "-"))[1]) == own.allows


def test_a_sheet_has_one_rating_and_no_other_teams_name(demo_kit):
    for team, text in zip(demo_kit.teams, texts(sheets_of(demo_kit, demo_kit.teams)), strict=True):
        (printed,) = re.findall(r"Rating([+−]?[\d½]+)", text)
        assert float(printed.replace("−", "-").replace("½", ".5")) == rating(demo_kit, team)
        assert [each for each in demo_kit.teams if each.name.replace(" ", "") in text] == [team]


@pytest.mark.parametrize(("count", "result"), [(2, "+2"), (-1, "MISS")])
def test_only_a_changed_team_has_teamwork_cards_and_its_sheet_says_what_they_are(demo_kit, count, result):
    team = demo_kit.teams[0]
    rows = (replace(team.plan.stretches[0], teamwork=count), *team.plan.stretches[1:])
    changed = replace(team, plan=replace(team.plan, stretches=rows))
    usual, text = texts(sheets_of(demo_kit, [team, changed]))
    assert "Teamwork" not in usual and "ATeamworkcard" in text
    assert cards_named(rows[0].teamwork_cards).replace(" ", "") + result in text


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        (
            EndGame(2, (3, 12), (1, 6), (2, 2)),
            ["behind by 3 to 12", "for the SG", "1 to 6", "exactly 2 bits"],
        ),
        (EndGame(5, (0, 999), (4, 4), (1, 8)), ["behind by 1 or more", "behind by 4,", "1 to 8 bits"]),
        (EndGame(), ["never call", "never foul"]),
    ],
)
def test_end_game_orders_are_worded_from_the_plan(demo_kit, orders, words):
    team = demo_kit.teams[0]
    printed = " ".join(end_game_orders(replace(team, plan=replace(team.plan, end_game=orders))))
    assert [each for each in words if each not in printed] == []


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_team_sheets_cope_with_five_players_or_sixty_and_with_long_names(demo_kit, paper):
    team = with_long_names(demo_kit.teams[0])
    row = team.plan.stretches[0]
    plan = replace(team.plan, stretches=(replace(row, die=(3,) * 6),) * 8, substitutes=((),) * 5)
    five = replace(team, players=tuple(map(team.player, row.lineup)), plan=plan)
    bench = tuple(replace(team.players[0], name=f"Bench Player {at}") for at in range(49))
    teams = [five, *(replace(team, players=(team.players + bench)[:size]) for size in (28, 60))]
    look = make_look(None, LookOptions(paper=paper))
    content = team_sheets_pdf(demo_kit, look, teams)
    assert_well_printed(content)
    assert look.type.take_notes() == []
    assert all(name.split()[-1] in texts(content)[0] for name in row.lineup)
    assert [("BenchPlayer16" in text, "more,intheorder" in text) for text in texts(content)] == [
        (False, False),
        (True, False),
        (True, True),
    ]


@pytest.mark.parametrize("name", bundled_rules())
def test_the_score_sheet_marks_each_leagues_shuffles_and_bonus(demo_kit, name):
    rules = load_rules(name).rules
    sheet, box = texts(
        score_sheets_pdf(
            replace(demo_kit, rules=rules), make_look(None, LookOptions(paper="a4")), lessons=False
        )
    )
    assert tuple(map(int, re.findall(r"Stretch(\d)SHUFFLE", sheet))) == rules.shuffle_before
    free = "".join(map(str, range(1, rules.bonus_from)))
    track = f"FoulsbyH{free}{'1+1' * (rules.two_shots_from - rules.bonus_from)}2shots"
    assert sheet.count(track) == rules.periods
    starts = re.findall(rf"Stretch(\d)(?:SHUFFLE)?(\d)..{rules.period_name}", sheet)
    assert starts == [(str(1 + at * 8 // rules.periods), str(1 + at)) for at in range(rules.periods)]
    assert ("Teamfoulscarryon" in box) == (rules.overtime_two_shots_from is None)


@pytest.mark.parametrize(("pace", "paper"), [(20, "letter"), (32, "a4"), (MOST_PACE, "letter")])
def test_every_stretch_has_boxes_enough_and_big_enough_for_a_pencil(demo_kit, pace, paper):
    kit = replace(demo_kit, teams=tuple(replace(team, pace=pace) for team in demo_kit.teams))
    content = score_sheets_pdf(kit, make_look(None, LookOptions(paper=paper)), lessons=False)
    *sheets, _ = [(page.extract_words(), page.lines) for page in pages(content)]
    printed = Counter(word["text"] for words, _ in sheets for word in words)
    assert printed[str(pace + max(pace, VISITORS_PACE))] == 2 * 8  # two rows a stretch
    for _, lines in sheets:
        upright = [line for line in lines if line["width"] == 0]
        assert min(line["height"] for line in upright) / 2 > 5.4 * MM
        assert upright[1]["x0"] - upright[0]["x0"] > 5.5 * MM
    assert_well_printed(content)


def test_the_lessons_have_a_sheet_for_each_clock(demo_kit):
    content = score_sheets_pdf(demo_kit, make_look())
    *_, possessions, bits = texts(content)
    assert possessions.count("646566676869707172") == 2
    assert bits.count("9899100") == 4
    assert bits.count("FoulsbyV12345" + "1+1" * 5 + "2shots") == 2
    assert_well_printed(content)
