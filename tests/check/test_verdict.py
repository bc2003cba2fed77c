"""The verdict says what it found."""

import re
from dataclasses import replace

import pytest

from kitgen import api
from kitgen.api import editing
from kitgen.check.report import RANGE_NAMES, answers, headline
from kitgen.check.verdict import check_kit
from kitgen.game.card import Card
from kitgen.game.messages import worded
from kitgen.model.basic.pages import opening_game
from kitgen.render.cards.words import LABELS
from kitgen.store.kit_file import load_kit
from tests.helpers import kitgen

TEAM, STAR = "Harbor City", "Ilija Marković"


def fair(kit):
    report = check_kit(kit, effort=0.1)
    return answers(report)[2], report


def test_an_uneven_pairing_reads_as_uneven_with_the_head_start_for_the_home_game_on_its_pages(demo_built):
    widest = demo_built.report.fairness.widest
    pair = (widest.favorite, widest.underdog)
    answer, report = fair(replace(demo_built.kit, printed=pair))
    start = report.fairness.widest.handicap
    assert answer.verdict == answers(demo_built.report)[2].verdict == "Uneven"
    assert start == pytest.approx(widest.spread.value, abs=1.5)
    assert f"A head start of {start:g} for {widest.underdog} evens it." in answer.reasons[0]

    quoted = float(re.search(rf"give {widest.underdog} a head start of ([\d.]+)\.$", headline(report))[1])
    on_the_pages = api.simulate_basic(opening_game(replace(demo_built.kit, printed=pair)), 4000)
    assert quoted > start + 1
    assert quoted == pytest.approx(on_the_pages.points[0] - on_the_pages.points[1], abs=1.2)


def test_a_close_pairing_reads_as_fair(demo_built):
    nearest = min(demo_built.report.fairness.pairings, key=lambda each: each.spread.value)
    answer, report = fair(replace(demo_built.kit, printed=(nearest.favorite, nearest.underdog)))
    assert (answer.verdict, headline(report)) == ("Yes", "Ready to print.")


def test_one_printed_team_has_nobody_to_play_and_is_offered_its_nearest_match(demo_built):
    *_, next_weakest, weakest = demo_built.report.fairness.teams
    answer, report = fair(replace(demo_built.kit, printed=(weakest,)))
    assert answer.verdict == "Not tried"
    assert "nobody to play" in answer.reasons[0]
    assert not any("beats" in reason for reason in answer.reasons)
    [warning] = report.found("warning")
    assert f'--team "{weakest}" --team "{next_weakest}"' in warning.message


def test_a_house_card_passes_but_is_never_verified(demo_folder):
    two = load_kit(demo_folder).team(TEAM).player(STAR).card.two
    editing.set_ranges(demo_folder, TEAM, STAR, {"two": two + 3})
    [error] = check_kit(load_kit(demo_folder), games=False, effort=0.05).found("error")
    assert f'`kitgen house KIT "{TEAM}" "{STAR}"`' in error.message

    assert "is not a house card" in kitgen("house", demo_folder, TEAM, STAR, "--undo").out
    assert kitgen("house", demo_folder, TEAM, STAR).status == 0
    report = check_kit(load_kit(demo_folder), effort=0.1)
    assert [card.name for card in report.cards if card.status == "house"] == [STAR]
    assert not report.found("error") + report.found("warning")
    assert [team.real_points for team in report.teams if team.name == TEAM] == [None]
    assert answers(report)[0].verdict == "Mostly"

    assert kitgen("house", demo_folder, TEAM, STAR, "--undo").status == 0
    assert not check_kit(load_kit(demo_folder), games=False, effort=0.05).passed


def test_a_house_card_must_still_be_playable(demo_kit):
    team = demo_kit.teams[0]
    endless = replace(team.players[0], house=True, card=Card(0, 0, 0, 0, 0, 52, 0, 0))
    kit = demo_kit.with_team(replace(team, players=(endless, *team.players[1:])))
    assert check_kit(kit, games=False, effort=0.05).found("error", "sound")


def test_advice_uses_the_card_s_words_and_leaves_each_front_to_say_where(demo_kit):
    assert set(RANGE_NAMES.values()) - set(LABELS.values()) == {"FREE THROW"}
    player = demo_kit.team(TEAM).player(STAR)
    edited = editing.set_ranges(demo_kit, TEAM, STAR, {"two": player.card.two + 1})
    advice = editing.quick_verdict(demo_kit, TEAM, edited, "Granite Falls").finding.message
    assert 'Move 1 from +2 ("two") to ' in advice
    assert "kit.json" in advice
    assert "kit" not in worded(advice, lambda option: "")


def test_a_changed_team_is_not_held_to_its_season_nor_are_those_who_often_meet_it(demo_kit):
    report = check_kit(api.sit(demo_kit, TEAM, STAR).kit, effort=0.1)
    assert not report.found("warning")
    assert {team.real_points for team in report.teams} == {None}
    assert any(
        f"not held to real scores. Changed: {TEAM}." in reason for reason in answers(report)[0].reasons
    )
