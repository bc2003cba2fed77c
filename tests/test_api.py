"""The API is one thing: it exports its values, and every call takes a kit in the same ways."""

import inspect
from dataclasses import is_dataclass, replace
from functools import partial
from typing import get_args

import pytest

from kitgen import api
from kitgen.api import editing
from kitgen.store.kit_file import kit_json

HOME, AWAY = "Harbor City", "Granite Falls"


def kit_arguments():
    for name in api.__all__:
        if inspect.isfunction(call := getattr(api, name)) and call is not api.check:
            for argument in inspect.signature(call).parameters.values():
                if api.Kit in (argument.annotation, *get_args(argument.annotation)):
                    yield pytest.param(call, argument.name, id=f"{name}-{argument.name}")


@pytest.fixture(scope="module")
def pair(demo_kit):
    return replace(demo_kit, teams=(demo_kit.team(HOME), demo_kit.team(AWAY)), results=())


@pytest.fixture(scope="module")
def broken(pair):
    home = pair.team(HOME)
    return pair.with_team(replace(home, players=home.players[1:]))


def test_the_exports_are_listed_and_hold_what_the_calls_return():
    assert dir(api) == api.__all__
    exported = [getattr(api, name) for name in api.__all__]
    assert {api.Kit, api.Team, api.Player} < set(exported)
    returned = {inspect.signature(each).return_annotation for each in exported if inspect.isfunction(each)}
    assert {each for each in returned if is_dataclass(each)} <= set(exported)
    assert not hasattr(api, "never_was")


@pytest.mark.parametrize(("call", "argument"), list(kit_arguments()))
def test_every_call_takes_a_folder_or_a_kit_and_checks_it(call, argument, pair, broken, tmp_path):
    assert str in get_args(inspect.signature(call).parameters[argument].annotation)
    (tmp_path / "kit.json").write_bytes(kit_json(broken))
    (tmp_path / "list.csv").write_text("email\nann@example.com\n")
    usual = {"seasons": 1, "subscribers": tmp_path / "list.csv", "kit": pair, "old": pair, "new": pair}
    usual |= dict.fromkeys(("out", "folder", "file"), tmp_path / "out")
    needed = {
        name: usual.get(name, HOME)
        for name, each in inspect.signature(call).parameters.items()
        if name in ("out", "name") or (each.default is each.empty and each.kind is not each.VAR_KEYWORD)
    }
    for kit in (broken, str(tmp_path)):
        with pytest.raises(api.InputError, match="who is not on the team"):
            call(**needed | {argument: kit})
    assert not (tmp_path / "out").exists()


def test_a_check_reports_a_missing_player(broken):
    assert "who is not on the team" in str(api.check(broken).found("error")[0])


def test_a_kit_in_memory_does_what_its_folder_does(pair, tmp_path):
    (tmp_path / "kit.json").write_bytes(kit_json(pair))
    star = pair.team(HOME).players[0].name

    def printed(kit):
        return api.print_kit(kit, tmp_path / "cards", players=[star]).paths[0].read_bytes()

    for call in (
        printed,
        partial(api.run_dynasty, seasons=1),
        partial(api.new_league, folder=tmp_path / "league", force=True),  # which rates it too
        partial(editing.set_ranges, team=HOME, player=star, counts={"free_throw": 1}),
    ):
        assert call(pair) == call(tmp_path)
    with pytest.raises(api.InputError, match="no folder of its own"):
        api.print_kit(pair)


def test_an_error_names_its_option_as_data(pair):
    with pytest.raises(api.InputError) as refused:
        api.simulate(api.meeting(pair, HOME, AWAY), runs=0)
    assert refused.value.options == ["runs"]
