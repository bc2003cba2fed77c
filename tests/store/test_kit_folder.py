"""No command destroys a kit: every command that writes one, against every kind of folder."""

import shutil
from dataclasses import replace

import pytest

from kitgen import api
from kitgen.api import building
from kitgen.store.bundled import DATA
from kitgen.store.kit_folder import write_kit
from tests.helpers import kitgen

HOME, AWAY, STAR = "Harbor City", "Granite Falls", "Ilija Marković"
COMMANDS = {
    "build": ["build", "{players}", "--rules", "ncaa-men", "--no-pdf"],
    "demo": ["demo", "--no-pdf"],
    "roster": ["roster", "sit", "{source}", HOME, STAR],
    "combine": ["combine", "{source}", HOME, "{source}", AWAY, "--no-pdf"],
    "balance": ["balance", "{source}", "--no-pdf"],
    "league": ["league", "new", "{source}", "--seed", "1"],
}


def players_of(path, *teams):
    header, *rows = (DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines()
    path.write_text(
        "\n".join([header, *(row for row in rows if row.split(",")[1] in teams)]), encoding="utf-8"
    )
    return path


def everything(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if "lock" not in path.name}


@pytest.fixture(scope="module", autouse=True)
def unchecked(demo_built):
    """What is written is the question here, so one verdict does for every kit, and each is fitted once."""
    fit, fitted = building._fit, {}

    def fit_once(players, *others):
        if str(players) not in fitted:
            fitted[str(players)] = fit(players, *others)
        return fitted[str(players)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "_fit", fit_once)
        patch.setattr(building, "examine", lambda kit, **_: (kit, demo_built.report))
        yield


@pytest.fixture(scope="module")
def run(tmp_path_factory, unchecked):
    root = tmp_path_factory.mktemp("sources")
    places = {"players": players_of(root / "players.csv", HOME, AWAY), "source": root / "source"}
    api.build(places["players"], places["source"], rules="ncaa-men", pdf=False)
    return lambda name, out, *more: kitgen(
        *(each.format(**places) for each in COMMANDS[name]), "-o", out, *more
    )


@pytest.fixture(scope="module")
def made(tmp_path_factory, run):
    """Each command's own folder, and a kit of other teams."""
    root = tmp_path_factory.mktemp("made")
    for name in COMMANDS:
        assert run(name, root / name).status == 0
    kit = api.load_kit(root / "demo")
    other = tuple(replace(team, name=f"Old {team.name}", season="1999") for team in kit.teams[-2:])
    write_kit(root / "other", replace(kit, teams=other, results=()), "build")
    return root


@pytest.mark.parametrize("command", COMMANDS)
def test_a_script_can_be_run_twice(run, made, command, tmp_path):
    folder = shutil.copytree(made / command, tmp_path / "out")
    assert run(command, folder).status == 0
    assert everything(folder) == everything(made / command)


@pytest.mark.parametrize("holding", ["another kit", "a changed copy", "an edit", "a change", "a league"])
@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_is_lost_without_force(run, made, command, holding, tmp_path):
    folder = tmp_path / "out"
    if holding == "a changed copy":
        api.sit(made / "build", HOME, "Whitlow", out=folder)
    elif holding == "a league":
        api.new_league(made / "other", folder)
    else:
        shutil.copytree(made / ("other" if holding == "another kit" else command), folder)
        team = api.load_kit(folder).teams[0]
        if holding == "an edit":
            api.set_ranges(folder, team.name, team.players[0].name, {"free_throw": 1})
        elif holding == "a change":
            api.set_player(folder, team.name, team.players[0].name, number="77")
    before = everything(folder)
    refused = run(command, folder)
    assert refused.status == 2
    assert "--force" in refused.err
    assert everything(folder) == before


@pytest.mark.parametrize("command", ["demo", "roster", "combine", "balance"])
def test_a_kit_of_the_same_players_is_not_replaced_by_one_made_another_way(run, made, command, tmp_path):
    assert run(command, shutil.copytree(made / "build", tmp_path / "out")).status == 2


@pytest.mark.parametrize("holding", ["build", "demo", "combine", "balance"])
@pytest.mark.parametrize("command", ["build", "demo", "roster", "combine", "balance"])
def test_a_folder_that_does_not_say_how_it_was_made_is_as_safe(run, made, holding, command, tmp_path):
    folder = shutil.copytree(made / holding, tmp_path / "out")
    kit = api.load_kit(folder)
    write_kit(folder, replace(kit, paper="a4"), "", force=True)
    assert run(command, folder).status == (0 if command == holding else 2)


def test_force_replaces_a_league_s_kit_and_keeps_its_scores_aside(run, made, tmp_path):
    api.new_league(made / "other", tmp_path)
    scores = (tmp_path / "league.json").read_bytes()
    assert run("build", tmp_path, "--force").status == 0
    assert not (tmp_path / "league.json").exists()
    assert (tmp_path / "earlier-league-1.json").read_bytes() == scores


@pytest.mark.parametrize(("wrong", "right"), [(STAR, "Ilija Markov"), (HOME, "Harbour City")])
def test_a_corrected_file_builds_again_and_the_same_teams_a_year_later_do_not(made, tmp_path, wrong, right):
    folder, file = shutil.copytree(made / "build", tmp_path / "out"), tmp_path / "corrected 2020.csv"
    file.write_bytes(players_of(file, HOME, AWAY).read_bytes().replace(wrong.encode(), right.encode()))
    api.build(file, folder, rules="ncaa-men", pdf=False)
    assert right in (folder / "kit.json").read_text(encoding="utf-8")
    with pytest.raises(api.InputError, match="a different kit"):
        api.build(file.rename(tmp_path / "corrected 2021.csv"), folder, rules="ncaa-men", pdf=False)
