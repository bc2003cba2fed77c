"""A grade changes only what it names, and a better one never makes a team look worse."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from kitgen.api import editing
from kitgen.check.cards import judge, standards
from kitgen.game.line import GRADES, Entry, Grades
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.team_strength import effects
from kitgen.store.rules_file import load_rules

TEAM, STAR, OPPONENT = "Harbor City", "Ilija Marković", "Granite Falls"
SKILLS = [name for name in GRADES if name not in ("range", "usage", "playing_time")]
SHOTS = {"two", "three", "miss", "missed_three"}
NAMED = {
    "twos": {"two", "miss"},
    "threes": {"three", "missed_three"},
    "range": SHOTS,
    "drawing_fouls": {"shooting_foul", "foul", *SHOTS},
    "handling": {"turnover", *SHOTS},
    "free_throws": {"free_throw"},
    "rebounding": {"defense"},
    "defense": {"defense"},
    "usage": set(),
    "playing_time": set(),
    "passing": set(),
}


def parts(player):
    return vars(player.card) | {"free_throw": player.free_throw, "defense": player.defense}


def holding(kit, team, player):
    own = kit.team(team)
    return kit.with_team(
        replace(own, players=tuple(player if each.name == player.name else each for each in own.players))
    )


def graded(kit, team=TEAM, name=STAR, **grades):
    player = editing.set_grades(kit, team, name, grades)
    return holding(kit, team, player), player


@pytest.fixture(scope="module")
def typed_kit():
    entries = [
        Entry(f"{team} {n}", team, grades=Grades(twos=3 + n, range=1 + n)) for team in "AB" for n in range(6)
    ]
    return fit_kit(entries, load_rules("ncaa-men"), effort=0)


@pytest.mark.parametrize("grade", GRADES)
def test_a_grade_changes_only_what_it_names(demo_kit, grade):
    star, shown = (
        demo_kit.team(TEAM).player(STAR),
        editing.grades_of(demo_kit, demo_kit.team(TEAM).player(STAR)),
    )
    kit, after = graded(demo_kit, **{grade: 10 if getattr(shown, grade) < 5.5 else 1})
    changed = {name for name, part in parts(after).items() if part != parts(star)[name]}
    assert changed <= NAMED[grade]
    assert bool(changed) == bool(NAMED[grade])
    assert replace(editing.grades_of(kit, after), **{grade: getattr(shown, grade)}) == shown


@pytest.mark.parametrize("seed", range(12))
def test_raising_a_grade_of_skill_never_lowers_the_win_chance_or_fails_the_check(demo_kit, typed_kit, seed):
    random = Random(seed)
    kit = demo_kit if seed % 3 else typed_kit
    kit = replace(kit, teams=kit.teams[:2], results=())
    team, opponent = (each.name for each in kit.teams)
    player = random.choice(kit.teams[0].lineups()[0])
    chances = [editing.quick_verdict(kit, team, player, opponent).win_chance]
    for grade in random.choices(SKILLS, k=10):
        higher = min(getattr(editing.grades_of(kit, player), grade) + random.choice([0.1, 0.5, 0.5, 3]), 10)
        kit, player = graded(kit, team, player.name, **{grade: higher})
        chances.append(editing.quick_verdict(kit, team, player, opponent).win_chance)
    assert all(later > earlier - 1e-9 for earlier, later in pairwise(chances))
    assert chances[-1] > chances[0]
    assert not any(map(judge, standards(kit)))


def test_the_smallest_gain_shows_as_a_gain_in_a_comparison(demo_kit):
    kit, _ = graded(demo_kit, free_throws=5)
    [effect] = effects(kit, graded(kit, free_throws=5.6)[0], [TEAM])
    assert 0 < effect.after.win_chance - effect.before.win_chance < 0.01


@pytest.mark.parametrize("grade", ["twos", "threes", "handling", "free_throws"])
def test_small_steps_add_up_and_the_way_back_restores_the_card(demo_kit, grade):
    kit, star = demo_kit, demo_kit.team(TEAM).player(STAR)
    for step in (5, 4.5, 4, 3.5, 3):
        kit, stepped = graded(kit, **{grade: step})
    assert stepped == graded(demo_kit, **{grade: 3})[1]
    assert graded(kit, **{grade: getattr(editing.grades_of(demo_kit, star), grade)})[1] == star


@pytest.mark.parametrize("grade", GRADES)
def test_a_range_that_was_set_by_hand_outlasts_a_grade(demo_kit, grade):
    star = demo_kit.team(TEAM).player(STAR)
    by_hand = {"two": star.card.two + 2, "turnover": star.card.turnover + 2, "free_throw": 20}
    kit = holding(demo_kit, TEAM, editing.set_ranges(demo_kit, TEAM, STAR, by_hand))
    after, plain = graded(kit, **{grade: 3})[1], graded(demo_kit, **{grade: 3})[1]
    own = {"twos": "two", "handling": "turnover", "free_throws": "free_throw"}.get(grade)
    for name, count in by_hand.items():
        assert parts(after)[name] == count + (parts(plain)[name] - parts(star)[name]) * (name == own)


def test_the_lowest_range_leaves_no_threes(demo_kit):
    assert graded(demo_kit, range=1)[1].card.three_attempts == 0
