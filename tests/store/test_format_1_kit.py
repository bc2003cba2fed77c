"""A kit of the first release is checked, printed and played with its own cards and plans."""

import json
import re
import shutil
from pathlib import Path

import pytest

from kitgen.game.deck import parse_cards
from tests.helpers import kitgen
from tests.render import paper_reader as read
from tests.render.sheets.test_sheets import read_plan

SAVED = Path(__file__).parent / "format-1" / "kit.json"
HOME, AWAY = json.loads(SAVED.read_bytes())["teams"]
RESULTS = ("+3", "+2", "2SHOTS", "FOUL", "TURN", "REBOUND", "MISS", "MISS3")


@pytest.fixture
def folder(tmp_path):
    shutil.copy(SAVED, tmp_path)
    yield tmp_path
    assert (tmp_path / "kit.json").read_bytes() == SAVED.read_bytes()


def ladder(player):
    return [
        result for result, count in zip(RESULTS, player["card"].values(), strict=True) for _ in range(count)
    ]


def test_it_passes_its_check(folder):
    assert kitgen("check", folder, "--json").json["passed"]


def test_it_prints_its_own_cards_and_plan(folder):
    assert kitgen("print", folder).status == 0
    in_order = [rank + suit for suit in "♠♦♥♣" for rank in reversed(read.RANKS)]
    cards = (card for page in read.pages((folder / "cards.pdf").read_bytes()) for card in read.cut_out(page))
    for player, card in zip(HOME["players"], cards, strict=False):
        assert read.read_ladder(card) == dict(zip(in_order, ladder(player), strict=True))
    [(rows, words)] = (
        (read_plan(page), read.letters(page))
        for page in read.pages((folder / "team-sheets.pdf").read_bytes())
    )
    assert [row[:2] for row in rows] == [
        ([name.replace(" ", "") for name in row["lineup"]], tuple(row["die"]))
        for row in HOME["plan"]["stretches"]
    ]
    assert "behindby2to12" in words  # today's plans call for a three from 3 behind


def test_it_plays_its_own_cards_and_plan(folder):
    played = kitgen("play", folder, HOME["name"], AWAY["name"], "--seed", 1, "--json").json
    fouled_out, checked = set(), 0
    for turn in played["turns"]:
        team = (HOME, AWAY)[turn["side"]]
        row = team["plan"]["stretches"][min(turn["stretch"], 8) - 1]
        fouled_out |= {turn["defender"]} if turn["substitute"] else set()
        if not (turn["die"] and turn["card"]) or turn["claimed"] or turn["home_card"]:
            continue
        planned = row["lineup"][row["die"][turn["die"] - 1] - 1]
        assert turn["player"] == planned or planned in fouled_out
        [player] = (each for each in team["players"] if each["name"] == turn["player"])
        runs = [name for name, count in player["card"].items() for _ in range(count)]
        assert runs[parse_cards(turn["card"])[0]] == re.sub("rebound_.*", "rebound", turn["outcome"])
        checked += 1
    assert played["finished"] and checked > 80
