import io
import json
import subprocess
import sys

import pytest
from typer.main import get_command

from kitgen.api import building
from kitgen.cli import app
from kitgen.render.order import PAGE_FILES
from kitgen.store.bundled import DATA
from kitgen.store.kit_file import load_kit
from tests.helpers import kitgen

HOME, AWAY = "Harbor City", "Granite Falls"


@pytest.fixture
def players(tmp_path):
    """Two of the demo's teams."""
    header, *rows = (DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines()
    path = tmp_path / "players.csv"
    path.write_text(
        "\n".join([header, *(row for row in rows if HOME in row or AWAY in row)]), encoding="utf-8"
    )
    return path


def test_help_loads_none_of_the_heavy_libraries():
    heavy = {"numpy", "pandas", "reportlab", "pydantic", "flask"}
    code = f"import sys, kitgen.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_build_writes_the_whole_kit_and_the_same_bytes_each_time(players, tmp_path):
    runs = [
        kitgen("build", players, "-o", tmp_path / name, "--team", "harbor city", "--paper", "a4")
        for name in "ab"
    ]
    files = [{path.name: path.read_bytes() for path in (tmp_path / name).glob("[!.]*")} for name in "ab"]
    assert set(files[0]) == {"kit.json", *PAGE_FILES}
    assert files[0] == files[1]
    assert str(tmp_path / "a" / "basic-game.pdf") in runs[0].out
    assert len((runs[0].out + runs[0].err).split()) <= 120
    assert "Using ncaa-men rules" in runs[0].err
    kit = load_kit(tmp_path / "a")
    assert (kit.printed, len(kit.teams), kit.teams[0].defense_estimated) == ((HOME,), 2, True)


def test_without_a_folder_a_build_names_one_for_its_input_and_plans_at_full_strength(players, monkeypatch):
    monkeypatch.chdir(players.parent)
    players.rename("Owls 2025.csv")
    for more, rotation in (([], "full-strength"), (["--season-average"], "season")):
        assert kitgen("build", "Owls 2025.csv", "--no-pdf", *more).status == 0
        assert {team.rotation for team in load_kit("output/owls-2025").teams} == {rotation}


def test_the_help_lists_every_command_once_under_a_heading():
    lines = kitgen("--help").out.partition("Make a kit:")[2].splitlines()
    listed = [line.split()[0] for line in lines if line.startswith("  ") and not line.startswith("   ")]
    assert sorted(listed) == sorted(get_command(app).commands)
    assert len(listed) == 22


def test_a_failed_build_leaves_the_earlier_kit_whole(players, demo_folder, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    before = {path.name: path.read_bytes() for path in demo_folder.iterdir()}
    monkeypatch.setattr(building, "report_pdf", fail)
    assert kitgen("build", players, "-o", demo_folder, "--force").status == 130
    assert {path.name: path.read_bytes() for path in demo_folder.iterdir()} == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--team", "Harbor Cty"], 'Did you mean "Harbor City"'),
        (["--rules", "nbba"], 'Did you mean "nba"'),
        (["--games", "nothing.csv"], "nothing.csv"),
        (["--paper", "a9"], "a9"),
    ],
)
def test_bad_input_gets_one_clear_message_and_writes_nothing(players, tmp_path, options, words):
    run = kitgen("build", players, "-o", tmp_path / "kit", *options)
    assert (run.status, run.err.count("Error:"), (tmp_path / "kit").exists()) == (2, 1, False)
    assert words in run.err


def test_a_near_name_in_the_results_is_a_warning_and_a_stranger_is_no_error(players, tmp_path):
    games = tmp_path / "games.csv"
    games.write_text(f"home,away,home_pts,away_pts\n{HOME},Granite Fals,150,50\n{AWAY},Elsewhere,80,60\n")
    run = kitgen("build", players, "-o", tmp_path / "kit", "--games", games, "--no-pdf")
    assert run.status == 0
    assert '"Granite Fals", which is not a team here, though "Granite Falls" is' in run.err
    assert [team.name for team in load_kit(tmp_path / "kit").teams] == [HOME, AWAY]


def test_check_gives_every_card_s_four_figures(demo_folder):
    run = kitgen("check", demo_folder, "--json")
    card = next(card for card in run.json["cards"] if card["name"] == "Ilija Marković")
    assert (run.status, run.json["passed"], card["status"], card["team"]) == (0, True, "verified", HOME)
    assert [card[name] for name in ("target", "expected", "simulated")] == pytest.approx(
        [card["source"]] * 3, abs=2
    )
    assert (demo_folder / "report.pdf").is_file()


def test_play_repeats_for_a_seed_and_its_turns_add_up(demo_folder):
    first, again, other = (
        kitgen("play", demo_folder, HOME, AWAY, "--seed", seed, "--json").json for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first["score"] == [
        sum(turn["points"] for turn in first["turns"] if turn["team"] == team) for team in (HOME, AWAY)
    ]
    assert f"Final: {HOME} {first['score'][0]}," in kitgen("play", demo_folder, HOME, AWAY, "--seed", 1).out


def test_play_at_the_terminal_takes_a_key_a_turn(demo_folder, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("5 cfbq"))
    run = kitgen("play", demo_folder, HOME, AWAY, "-i", "--deck", "AS AS", "--dice", "6")
    center = load_kit(demo_folder).team(HOME).plan.stretches[0].lineup[4]
    assert f"rolls 6 {center}, A♠" in run.out
    assert "Only a trailing coach" in run.out
    assert "Stopped" in run.out


def test_teams_from_different_kits_meet_under_the_home_kit_s_rules(demo_folder, players, tmp_path):
    kitgen("build", players, "-o", tmp_path / "pro", "--rules", "nba", "--no-pdf")
    turns = kitgen(
        "play", tmp_path / "pro", HOME, HOME, "--away-kit", demo_folder, "--seed", 0, "--json"
    ).json["turns"]
    assert (
        turns[0]["length"]
        == load_kit(tmp_path / "pro").team(HOME).pace + load_kit(demo_folder).team(HOME).pace
    )
    assert [turn["stretch"] + 1 for turn in turns if turn["shuffle"]][:5] == [3, 5, 6, 7, 8]
    meeting = ("simulate", tmp_path / "pro", HOME, AWAY, "--away-kit", demo_folder, "--json")
    assert kitgen(*meeting, "--short").json["points"] == pytest.approx(kitgen(*meeting).json["points"], abs=3)


def test_a_season_keeps_the_schedule_s_order_skips_strangers_and_never_reads_scores(demo_folder, tmp_path):
    def season(scores):
        rows = [f"{AWAY},{HOME},{scores}", f"{HOME},Elsewhere,{scores}"]
        (tmp_path / "games.csv").write_text("\n".join(["home,away,home_pts,away_pts", *rows]))
        return kitgen(
            "season", demo_folder, "--schedule", tmp_path / "games.csv", "--runs", 200, "--json"
        ).json

    found = season("100,0")
    played, skipped = found["games"]
    assert found == season("x,-5")
    assert (played["home"], skipped["home_pts"], skipped["home_wins"]) == (AWAY, None, None)
    assert sum(each["points"] for each in found["players"] if each["team"] == AWAY) == pytest.approx(
        played["home_pts"]
    )


def test_a_season_is_a_double_round_robin_shown_beside_the_real_one(demo_folder):
    out = kitgen("season", demo_folder, "--runs", 20).out
    assert "Games: 56." in out
    assert "Real record" in out


def test_exported_grades_build_a_kit_of_like_cards_that_are_never_called_verified(demo_built, tmp_path):
    assert kitgen("grades", demo_built.folder, "-o", tmp_path / "grades.csv").status == 0
    run = kitgen("build", tmp_path / "grades.csv", "-o", tmp_path / "kit", "--no-pdf", "--json")
    before = {card.name: card.measures["points_per_100"].expected for card in demo_built.report.cards}
    gaps = [abs(card["expected"] - before[card["name"]]) for card in run.json["cards"]]
    assert (run.status, {card["status"] for card in run.json["cards"]}) == (0, {"estimated"})
    assert sum(gaps) / len(gaps) < 4


@pytest.mark.parametrize(
    "arguments",
    [
        ["play"],
        ["simulate", "--runs", "x"],
        ["play", "--lesson", 5],
        ["simulate", "--lesson", 1, "--runs", 0],
        ["check", "nowhere"],
    ],
)
def test_with_json_even_an_error_is_one_object(arguments):
    run = kitgen(*arguments, "--json")
    assert (run.status, list(json.loads(run.out))) == (2, ["errors"])
