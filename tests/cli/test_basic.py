"""`kitgen basic`, and `--basic` for `play` and `simulate`."""

import io
import json

import pytest

from kitgen import api
from tests.helpers import kitgen
from tests.render import paper_reader as read
from tests.render.basic.table import read_pages, typed

TEAMS = ("Harbor City", "Granite Falls")
RESULTS = {"three": "+3", "two": "+2", "one": "+1", "lost": "LOST", "miss": "MISS"}


def test_the_json_is_what_was_printed_and_what_simulate_plays(demo_folder):
    printed = kitgen("basic", demo_folder, *TEAMS, "--handicap", "--json").json
    pages = read_pages((demo_folder / "basic-game.pdf").read_bytes())
    for team, page in zip(printed["teams"], pages, strict=True):
        assert team["starts"] == [int(team["start"])] * 13
        assert sorted(team["takes_out"]) == sorted(typed(page.takes_out).split())
        assert team["crunch"] == [
            row.name for row in sorted(page.rows, key=lambda row: row.alone) if row.alone
        ]
        assert team["circles"] == {"blocks": page.circles["Block"], "rebounds": page.circles["Rebound"]}
        for player, row in zip(team["players"], page.rows, strict=True):
            chart = {name: list(row.chart.values()).count(result) for name, result in RESULTS.items()}
            assert (player["name"], player["boxes"], player["chart"]) == (row.name, row.boxes, chart)
    played = kitgen("simulate", demo_folder, *TEAMS, "--basic", "--handicap", "--json").json
    assert played["points"] == pytest.approx(printed["points"], abs=0.5)
    assert played["start"] == [team["start"] for team in printed["teams"]]


def test_with_no_teams_it_prints_every_team_s_page(demo_folder, demo_kit):
    printed = kitgen("basic", demo_folder, "--json").json
    texts = read.texts((demo_folder / "team-pages.pdf").read_bytes())
    assert [team["name"] for team in printed["teams"]] == [team.name for team in demo_kit.teams]
    assert len(texts) == len(demo_kit.teams) + 1 and "Seriessheet" in texts[-1]


@pytest.mark.parametrize(("words", "told"), [([TEAMS[0]], "Name the visitors"), (["--short"], "--short")])
def test_half_a_pairing_is_refused(demo_folder, words, told):
    run = kitgen("basic", demo_folder, *words)
    assert run.status == 2 and told in run.err


def test_a_new_pairing_does_not_leave_the_old_one_s_web_page_behind(demo_folder):
    assert kitgen("basic", demo_folder, *TEAMS, "--web").status == 0
    assert (demo_folder / "basic-game.html").exists()
    assert kitgen("basic", demo_folder, *TEAMS, "--short").status == 0
    assert not (demo_folder / "basic-game.html").exists()


def test_a_team_meets_its_hand_edited_self_from_another_kit(demo_folder, tmp_path):
    kit = json.loads((demo_folder / "kit.json").read_text(encoding="utf-8"))
    kit["title"] = "Next year"
    for player in kit["teams"][0]["players"]:
        player["card"]["two"] += 3
        player["card"]["turnover"] -= 3
    (tmp_path / "next").mkdir()
    (tmp_path / "next" / "kit.json").write_text(json.dumps(kit), encoding="utf-8")
    run = kitgen(
        "basic", demo_folder, TEAMS[0], TEAMS[0], "--away-kit", tmp_path / "next", "--neutral", "--json"
    )
    assert run.json["home_wins"] < 0.35 and run.json["points"] == pytest.approx(
        run.json["full_points"], abs=1
    )
    assert "(Nextyear)" in read.texts((demo_folder / "basic-game.pdf").read_bytes())[0]


def test_a_stacked_game_stops_when_the_cards_run_out(demo_folder):
    played = kitgen("play", demo_folder, *TEAMS, "--basic", "--deck", "2C KS 7H", "--json").json
    assert (played["score"], played["finished"]) == ([3, 0], False)
    assert [turn["text"] for turn in played["turns"]] == ["2♣ MISS, rebound; K♠ +3", "7♥ LOST"]
    assert played["box_score"][0][0] == {"name": "Ilija Marković", "points": 3, "periods": [3]}


def test_a_live_coach_picks_players_and_saves_circles(demo_folder, monkeypatch):
    second = api.basic_game(demo_folder, *TEAMS).teams[0].players[1].name
    monkeypatch.setattr("sys.stdin", io.StringIO("cb?" + "2n" + "y" + "1q"))
    run = kitgen("play", demo_folder, *TEAMS, "--basic", "-i", "--deck", "2C 2S 7H 3C 4C")
    assert f"{second}: 2♣ MISS\n" in run.out and ": 2♠ +2, blocked; 7♥ LOST\n" in run.out
    assert "Stopped: Harbor City 0, Granite Falls 0." in run.out


def test_a_live_coach_who_hands_over_gets_the_solitaire_game(demo_folder, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("     a"))
    live, alone = (
        kitgen("play", demo_folder, *TEAMS, "--basic", "--seed", 5, *more) for more in (["-i"], [])
    )
    assert live.out.splitlines()[-25:] == alone.out.splitlines()[-25:] and "Final:" in live.out


@pytest.mark.parametrize("option", [["--dice", "3"], ["--plain"], ["--lesson", "1"]], ids=str)
def test_the_full_game_s_options_are_refused(demo_folder, option):
    run = kitgen("play", demo_folder, *TEAMS, "--basic", *option)
    assert run.status == 2 and option[0] in run.err
