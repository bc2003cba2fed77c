"""Programs written against a release keep working: its modules import, and its calls keep their arguments."""

import inspect
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("released-names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = [line.split() for line in LINES if not line.startswith("#")]


def breaks(path, *arguments):
    module, _, name = path.partition(":")
    try:
        found = reduce(getattr, name.split(".") if name else [], import_module(module))
    except (ImportError, AttributeError) as error:
        return str(error)
    if not arguments:
        return None
    now = inspect.signature(found)
    now = now.replace(parameters=[each for each in now.parameters.values() if each.name != "self"])
    named = [each for each in arguments if not each.startswith("*")]
    in_order = [each.rstrip("=") for each in named if not each.startswith(":")]
    try:
        now.bind(**{each.strip(":="): None for each in named})
        now.bind(**{each.strip(":"): None for each in named if not each.endswith("=")})
        now.bind_partial(*in_order)
    except TypeError as error:
        return str(error)
    return None if list(now.parameters)[: len(in_order)] == in_order else "its arguments changed places"


def test_every_released_module_and_name_is_there_with_its_arguments():
    assert {line[0]: why for line in RELEASED if (why := breaks(*line))} == {}


def test_a_lost_name_or_argument_would_be_noticed():
    assert breaks("kitgen.stats.sheet:Lost")
    assert breaks("kitgen.api:build", "players", "out", ":lost=")
    assert breaks("kitgen.api:build", "out", "players")


def test_an_old_path_gives_the_very_same_things():
    from kitgen.gift import GiftOptions, Giving
    from kitgen.league import kept
    from kitgen.league.season import fixtures
    from kitgen.stats import players
    from kitgen.stats.players import reader

    assert Giving is GiftOptions
    assert kept.Fixture is fixtures.Fixture
    assert players.read_players is reader.read_players
    everything = {}
    exec("from kitgen.model.workbench import *", everything)
    assert everything["Workbench"] is everything["TeamFit"]
    with pytest.raises(ImportError):
        import_module("kitgen.stats.never_was")
