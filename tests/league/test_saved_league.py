import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pdfplumber
import pytest

from kitgen import api
from kitgen.api import leagues
from kitgen.game.errors import InputError
from kitgen.game.league import Playoffs, Score
from kitgen.league import fixtures
from kitgen.league.fixtures import league_leaders, league_odds, league_state
from kitgen.league.schedule import draw_bracket, numbered_games
from tests.helpers import kitgen


@pytest.fixture(scope="module")
def new_folder(games_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    assert kitgen("league", "new", games_file, "-o", folder, "--mine", "owls", "--seed", 1).status == 0
    return folder


@pytest.fixture
def folder(new_folder, tmp_path):
    return shutil.copytree(new_folder, tmp_path / "league")


def words(path):
    with pdfplumber.open(path) as pdf:
        return [word["text"] for page in pdf.pages for word in page.extract_words(x_tolerance=1.5)]


def favorites_win(playoffs):
    seeds, scores = [str(seed) for seed in range(1, playoffs.teams + 1)], {}
    while not (bracket := draw_bracket(playoffs, seeds, scores))[-1][0].winner:
        for _, number, game in numbered_games(bracket):
            scores[number] = Score(number, *((2, 1) if int(game.home) < int(game.away) else (1, 2)))
    return bracket, scores


def test_every_size_of_bracket_gives_byes_to_the_best_and_keeps_the_top_two_apart():
    for teams in range(2, 69):
        bracket, scores = favorites_win(Playoffs(teams))
        assert len(scores) == teams - 1
        assert [side.seed for side in bracket[-1][0].sides] == [1, 2]
        byes = sorted(series.winner.seed for series in bracket[0] if series.bye)
        assert byes == list(range(1, 2 ** len(bracket) - teams + 1))


def test_a_series_stops_when_it_is_won_and_changes_courts():
    [[final]], _ = favorites_win(Playoffs(2, best_of=7))
    assert [game.home for game in final.games] == ["1", "1", "2", "2"]


@pytest.mark.parametrize("teams", [11, 24, 68])
def test_a_blank_bracket_shows_every_seed_on_one_page(teams, tmp_path):
    assert kitgen("league", "bracket", teams, "-o", tmp_path).status == 0
    with pdfplumber.open(tmp_path / f"bracket-{teams}.pdf") as pdf:
        [page] = pdf.pages
        seeds = [word["text"] for word in page.crop((0, 81, page.width, page.height)).extract_words()]
    assert sorted(int(word) for word in seeds if word.isdigit()) == list(range(1, teams + 1))


def test_my_games_wait_for_me_and_the_rest_are_played(folder):
    state = kitgen("league", "play", folder, "--all", "--json").json
    assert len(state["games"]) == 56 - 14
    assert "Owls" in (state["next"]["home"], state["next"]["away"])
    assert state["champion"] is None
    assert {row["team"]: row["wins"] + row["losses"] for row in state["standings"]}["Owls"] == 0


def test_a_hand_played_game_goes_to_the_next_meeting_whichever_team_is_named_first(folder):
    first, second = (
        kitgen("league", "enter", folder, "owls", 80, "moles", 61, "--json").json["games"][0] for _ in "12"
    )
    assert first["game"] < second["game"]
    assert {(game["home"], game["home_pts"]) for game in (first, second)} == {("Owls", 80), ("Moles", 61)}
    third = kitgen("league", "enter", folder, "owls", 80, "moles", 61)
    assert third.status == 2
    assert f"--game {second['game']}" in third.err


def test_undo_leaves_the_league_exactly_as_it_was(folder):
    kitgen("league", "play", folder, "--rounds", 3)
    before = (folder / "league.json").read_bytes()
    kitgen("league", "enter", folder, "Owls", 8, "Moles", 61)
    assert "Took back 1 game" in kitgen("league", "undo", folder).out
    assert (folder / "league.json").read_bytes() == before


def test_an_early_game_can_be_taken_back_until_the_playoffs_rest_on_it(folder):
    kitgen("league", "play", folder, "--rounds", 14, "--mine-too")
    assert [
        game["game"] for game in kitgen("league", "undo", folder, "--game", 3, "--json").json["games"]
    ] == [3]
    assert kitgen("league", "play", folder, "--all", "--mine-too", "--json").json["champion"]
    refused = kitgen("league", "undo", folder, "--game", 3)
    assert refused.status == 2
    assert "Playoff games rest on game 3" in refused.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["enter", "Owls", 70, "Moles", 70], "cannot end 70-70"),
        (["enter", "Owls", 70, "Owls", 60], "cannot play itself"),
        (["enter", "Owls", 70, "Mules", 60], 'Did you mean "Moles"'),
        (["enter", "Owls", 70, "Moles", 60, "--game", 999], "do not meet in game 999"),
        (["undo"], "nothing to undo"),
        (["play", "--full"], "has no kit"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(folder, arguments, message):
    before = (folder / "league.json").read_bytes()
    run = kitgen("league", arguments[0], folder, *arguments[1:])
    assert run.status == 2
    assert message in run.err
    assert (folder / "league.json").read_bytes() == before


def test_a_new_league_replaces_only_itself_and_only_before_it_is_played(games_file, tmp_path):
    new = ("league", "new", games_file, "-o", tmp_path / "league")
    assert kitgen(*new).status == 0
    made = (tmp_path / "league" / "league.json").read_bytes()
    assert kitgen(*new).status == 0
    assert "already holds a league" in kitgen(*new, "--meetings", 1).err
    assert (tmp_path / "league" / "league.json").read_bytes() == made
    kitgen("league", "play", tmp_path / "league")
    assert "already holds a league" in kitgen(*new).err
    assert leagues.open_league(tmp_path / "league").log
    assert kitgen(*new, "--force").status == 0
    assert not leagues.open_league(tmp_path / "league").log


def test_a_league_may_start_in_its_kits_folder_but_never_over_another_kit(demo_kit, demo_folder):
    before = (demo_folder / "kit.json").read_bytes()
    with pytest.raises(InputError, match="different kit"):
        leagues.new_league(replace(demo_kit, teams=demo_kit.teams[:3], results=()), demo_folder)
    leagues.new_league(demo_folder, demo_folder)
    assert (demo_folder / "kit.json").read_bytes() == before


@pytest.fixture(scope="module")
def new_kits_league(demo_kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    leagues.new_league(replace(demo_kit, credit="Counted by Ana"), folder, meetings=1)
    return folder


@pytest.fixture
def with_kit(new_kits_league, tmp_path):
    return shutil.copytree(new_kits_league, tmp_path / "league")


def test_the_chart_follows_a_roster_change_and_its_undoing(with_kit):
    before = api.open_league(with_kit)
    (effect,) = api.sit(with_kit, "Harbor City", "Marković").effects
    after = api.open_league(with_kit)
    lost = before.rated["Harbor City"].rating - after.rated["Harbor City"].rating
    assert lost == pytest.approx(effect.before.rating - effect.after.rating, abs=0.5) and lost > 1
    assert [name for name in before.teams if before.rated[name] != after.rated[name]] == ["Harbor City"]
    api.undo_change(with_kit)
    assert api.open_league(with_kit) == before


@pytest.mark.parametrize("game", ["--full", "--basic"])
def test_played_games_keep_each_players_points_and_the_leaders_are_printed(with_kit, demo_kit, game):
    state = kitgen("league", "play", with_kit, "--rounds", 7, game, "--json").json
    leaders = kitgen("league", "leaders", with_kit, "--json").json["leaders"]
    for row in state["standings"]:
        assert sum(each["points"] for each in leaders if each["team"] == row["team"]) == row["points_for"]
    best = leaders[0]
    assert (best["games"], best["points_a_game"]) == (7, pytest.approx(best["points"] / 7))
    real = demo_kit.team(best["team"]).player(best["name"]).source.per_game("points")
    assert real > 15 and best["points_a_game"] == pytest.approx(real, rel=0.3)
    pages = kitgen("league", "print", with_kit, "--json").json["files"]
    assert f"1 {best['name']}" in " ".join(words(with_kit / "leaders.pdf"))
    assert all("Counted by Ana" in " ".join(words(page)) for page in pages)
    kitgen("league", "undo", with_kit)
    kitgen("league", "print", with_kit)
    assert not (with_kit / "leaders.pdf").exists()


def test_entered_points_go_to_the_players_who_are_meant(with_kit, demo_kit):
    home, away = demo_kit.teams[:2]
    ours, theirs = home.players[0].name, away.players[0].name
    enter = ("league", "enter", with_kit, away.name, 64, home.name, 71, "--player")
    for typed, message in [(f"{theirs}=65", "scored 64"), ("Nobody=3", "no player"), (ours, "and points")]:
        assert message in kitgen(*enter, typed).err
    assert kitgen(*enter, f"{ours.lower()}=70", "--player", f"{away.name} {theirs} = 0").status == 0
    leaders = league_leaders(leagues.open_league(with_kit))
    assert [(each.name, each.team, each.points) for each in leaders] == [
        (ours, home.name, 70),
        (theirs, away.name, 0),
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "Upgrade kitgen"),
        ({"teams": ["Owls"]}, "not one of the league's teams"),
        ({"seed": "x"}, "seed"),
    ],
)
def test_a_newer_or_broken_file_is_explained(folder, change, message):
    path = folder / "league.json"
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")) | change))
    run = kitgen("league", "standings", folder)
    assert run.status == 2
    assert message in run.err


def test_a_league_survives_being_killed_halfway_through_a_write(folder):
    kitgen("league", "play", folder)
    before = kitgen("league", "standings", folder, "--json").json
    dies_writing = (
        "import os, sys; from kitgen.api.leagues import play_rounds\n"
        "os.fsync = lambda file: (os.ftruncate(file, 100), os._exit(9))\n"
        "play_rounds(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", dies_writing, folder], check=False).returncode == 9
    assert kitgen("league", "standings", folder, "--json").json == before
    assert kitgen("league", "play", folder).status == 0


def test_title_odds_match_playing_the_league_out(games_file, tmp_path):
    league, _ = leagues.new_league(games_file, tmp_path, meetings=1, playoff_teams=3, best_of=3)
    league = fixtures.play(league, "quick", None, rounds=5)
    champions = [
        league_state(fixtures.play(replace(league, seed=seed), "quick", None, None)).champion
        for seed in range(200)
    ]
    odds = league_odds(league, 4000)
    assert sum(each.title for each in odds) == pytest.approx(1)
    assert sum(each.playoffs for each in odds) == pytest.approx(3)
    assert [each.title for each in odds] == pytest.approx(
        [champions.count(each.team) / 200 for each in odds], abs=0.09
    )


def test_once_it_is_over_the_odds_know_the_champion(folder):
    champion = kitgen("league", "play", folder, "--all", "--mine-too", "--json").json["champion"]
    best = kitgen("league", "odds", folder, "--json").json["teams"][0]
    assert (best["team"], best["title"]) == (champion, 1)


def test_a_tournament_is_seeded_by_rating(games_file, chart, tmp_path):
    state = kitgen(
        "league", "new", games_file, "-o", tmp_path, "--meetings", 0, "--playoffs", 8, "--json"
    ).json
    assert (state["next"]["home"], state["next"]["away"]) == (chart.teams[0].name, chart.teams[-1].name)


def test_a_kits_league_plays_full_games_and_prints_its_state(with_kit, demo_kit):
    state = kitgen("league", "play", with_kit, "--all", "--full", "--json").json
    assert len(state["games"]) == 28 + 3
    assert kitgen("league", "print", with_kit).status == 0
    schedule, bracket = (" ".join(words(with_kit / name)) for name in ("schedule.pdf", "bracket.pdf"))
    for game in state["games"][:28]:
        assert (
            f"{game['game']} {game['home']} {game['home_pts']} {game['away']} {game['away_pts']}" in schedule
        )
    assert bracket.count(state["champion"]) == 3
    assert demo_kit.team(state["standings"][0]["team"]).title in " ".join(
        words(with_kit / "standings.pdf")[:40]
    )


def test_a_league_cannot_meet_fewer_than_no_times(games_file, tmp_path):
    assert "Make it 0 or more" in kitgen("league", "new", games_file, "-o", tmp_path, "--meetings", -1).err
