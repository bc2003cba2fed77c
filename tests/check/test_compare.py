"""`compare` says what prints differently, and what that does."""

from dataclasses import replace

import pytest
from pypdf import PdfReader

from kitgen.api import compare, sit
from kitgen.store.kit_file import kit_json
from tests.helpers import kitgen


@pytest.fixture(scope="module")
def pair(demo_kit):
    return replace(demo_kit, teams=demo_kit.teams[:2], results=())


def saved(folder, **kits):
    for name, kit in kits.items():
        (folder / name).mkdir()
        (folder / name / "kit.json").write_bytes(kit_json(kit))
    return [folder / name for name in kits]


def test_a_faster_pace_changes_no_card_and_raises_both_teams_scores(pair):
    team = pair.teams[0]
    found = compare(pair, pair.with_team(replace(team, pace=team.pace + 6)))
    assert found.cards == ()
    assert found.basic_game_changed
    assert found.team_details == (f"{team.name}: pace {team.pace} → {team.pace + 6}",)
    assert team.name in found.team_sheets
    [effect] = found.teams
    assert effect.after.points > effect.before.points + 8
    assert effect.after.allowed > effect.before.allowed + 8


def test_a_change_that_is_not_drawn_is_not_reprinted(pair):
    team = pair.teams[0]
    first, second, *rest = team.players
    unseen = replace(first, by_hand=("two",))
    kit = pair.with_team(replace(team, players=(unseen, replace(second, number="99"), *rest)))
    assert [(card.name, card.details) for card in compare(pair, kit).cards] == [
        (second.name, (f"number {second.number} → 99",))
    ]


def test_each_changed_rule_is_named_with_what_it_does(pair, tmp_path):
    stricter = replace(pair, rules=replace(pair.rules, foul_out=None, one_and_one_from=1, two_shots_from=2))
    found = kitgen("compare", *saved(tmp_path, old=pair, new=stricter), "--json").json
    assert found["rules"] == ["two_shots_from 10 → 2", "foul_out 5 → none", "one_and_one_from 7 → 1"]
    assert [each["after"]["points"] > each["before"]["points"] + 2 for each in found["teams"]] == [True, True]


def test_just_the_changed_cards_are_reprinted(pair, tmp_path):
    team = pair.teams[0]
    first, second, *rest = team.players
    edited = pair.with_team(replace(team, players=(replace(first, house=True), second, *rest)))
    said = kitgen("compare", *saved(tmp_path, old=pair, new=edited), "-o", tmp_path / "reprint").out
    assert f"{first.name} ({team.name}): house card no → yes" in said
    [page] = PdfReader(tmp_path / "reprint" / "cards.pdf").pages
    assert first.name in page.extract_text()
    assert second.name not in page.extract_text()


def test_a_player_who_sits_is_not_called_removed(pair):
    name = pair.teams[0].players[-1].name
    sat = sit(pair, pair.teams[0].name, name).kit
    changes = compare(pair, sat).cards + compare(sat, pair).cards
    said = [card.details for card in changes if card.name == name]
    assert said == [("sits out",), ("is back",)]
