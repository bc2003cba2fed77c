"""The commands play the game that is on the table: the sheets' head starts, timeouts and box score."""

import io
import re
import sys
from itertools import permutations

import numpy as np
import pandas
import pytest

from kitgen import api
from kitgen.api import playing
from kitgen.game.figures import CREDITS
from kitgen.model.meetings import short_game
from kitgen.model.team_strength import rating
from kitgen.store.bundled import DATA
from tests.helpers import kitgen


def test_a_handicap_game_starts_from_the_difference_of_the_sheets_ratings(demo_kit):
    for home, away in permutations(demo_kit.teams[:4], 2):
        ours, theirs = playing.start(playing.meeting(demo_kit, home.name, away.name, handicap=True)).score
        assert theirs - ours == rating(demo_kit, home) - rating(demo_kit, away)


def test_a_half_point_shows_in_every_score(demo_built):
    rated = {team.name: rating(demo_built.kit, team) for team in demo_built.kit.teams}
    gaps = ((one, other, rated[one] - rated[other]) for one, other in permutations(rated, 2))
    strong, weak, points = next(each for each in gaps if each[2] > 0 and each[2] % 1)
    game = (demo_built.folder, strong, weak, "--handicap", "--seed", 1)
    told = kitgen("play", *game).out
    assert f"The game starts at {strong} 0, {weak} {int(points) or ''}½." in told
    scores = re.findall(r"(?m)^ *\d+ +\d+–(\S+)", told)
    assert len(scores) > 100 and all(each.endswith("½") for each in scores)
    assert re.search(rf"Final: {strong} \d+, {weak} \d+½\.", told)
    played = kitgen("play", *game, "--json").json
    assert {(turn["score"][0] % 1, turn["score"][1] % 1) for turn in played["turns"]} == {(0, 0.5)}
    assert played["score"][1] == points + sum(line["points"] for line in played["box_score"][1])
    assert kitgen("simulate", *game, "--runs", 1, "--json").json["points"] == played["score"]


def test_timeouts_at_the_terminal_move_a_marker_and_run_out(demo_built, monkeypatch):
    home, away = demo_built.kit.teams[:2]
    row = home.plan.stretches[0]
    *allowed, refused = (position for position in range(1, 6) if position != row.die[0])
    monkeypatch.setattr(
        sys, "stdin", io.StringIO("".join(f"m1{each}" for each in (*allowed, refused)) + " q")
    )
    run = kitgen("play", demo_built.folder, home.name, away.name, "-i", "--deck", "KS", "--dice", "1")
    assert run.out.count("You have 3 timeouts a game") == 1
    assert f"rolls 1 {row.lineup[allowed[-1] - 1]}, K♠" in run.out


def test_a_season_reports_rebounds_assists_steals_and_blocks_with_their_leaders(demo_built):
    season = ("season", demo_built.folder, "--real", "--runs", 20)
    players, told = kitgen(*season, "--json").json["players"], kitgen(*season).out
    for credit in CREDITS:
        best = max(players, key=lambda each: each[credit])
        real = getattr(demo_built.kit.team(best["team"]).player(best["name"]).source, credit)
        assert best[credit] == pytest.approx(real, rel=0.2)
        assert re.search(rf"{credit.title()} a team game .*\n{best['name']} ", told)


def test_a_season_counts_missed_games_however_its_teams_are_planned(demo_kit):
    replayed, _ = api.season(demo_kit, real=True, runs=40)
    for each in replayed.players[:15]:
        assert each.points_a_game == pytest.approx(each.real_a_game["points"], abs=1.5)


def test_a_short_game_starts_from_the_cards_that_are_flipped(demo_kit):
    home, away = (short_game(demo_kit, team) for team in demo_kit.teams[:2])
    names = [team.name for team in demo_kit.teams[:2]]
    at_home = playing.start(api.meeting(demo_kit, *names, short=True), deck="KS", away_deck="AH")
    assert at_home.score == (home.home_strip[0] + away.allows, away.strip[12] + home.allows)
    neutral = playing.start(
        api.meeting(demo_kit, *names, short=True, neutral=True), deck="QS", away_deck="2C"
    )
    assert neutral.score == (home.strip[1] + away.allows, away.strip[11] + home.allows)
    assert (at_home.game.ball, neutral.game.ball) == (1, 0)


@pytest.mark.parametrize("neutral", [False, True])
def test_a_short_game_has_the_whole_games_points_and_upsets(demo_kit, neutral):
    names, gaps, more = [team.name for team in demo_kit.teams], [], []
    for pair in zip(names[::2], names[1::2], strict=True):
        whole, short = (
            api.simulate(api.meeting(demo_kit, *pair, neutral=neutral, short=short), 20_000)
            for short in (False, True)
        )
        more += [own - true for own, true in zip(short.points, whole.points, strict=True)]
        gaps.append(abs(short.home_wins - whole.home_wins))
    assert sum(gaps) / len(gaps) < 0.02
    assert abs(sum(more) / len(more)) < 0.5 and max(map(abs, more)) < 1.5  # a strip has whole numbers


@pytest.mark.parametrize("game", [[], ["--basic"]])
def test_a_series_has_three_of_its_five_games_at_home(demo_built, game):
    def simulate(*arguments):
        return kitgen("simulate", demo_built.folder, *arguments, *game, "--runs", 4000, "--json").json

    first, second = (team.name for team in demo_built.kit.teams[:2])
    series, returned = simulate(first, second, "--best-of", 5), simulate(second, first)
    chances = [series["home_wins"]] * 3 + [1 - returned["home_wins"]] * 2
    played = np.random.default_rng(0).random((100_000, 5)) < chances
    assert series["series_wins"] == pytest.approx(np.mean(played.sum(axis=1) >= 3), abs=0.006)
    assert "1, 3, 5 or 7" in simulate(first, second, "--best-of", 4)["errors"][0]


def test_two_seasons_get_both_answers_and_one_season_neither(demo_built, tmp_path):
    kit, files = demo_built.kit, pandas.read_csv(DATA / "demo" / "players.csv")
    missed = files["FGA"] // 8
    files.assign(FGA=files["FGA"] + missed).to_csv(tmp_path / "cold.csv", index=False)
    cold = api.build(tmp_path / "cold.csv", tmp_path / "cold", rules=kit.rules.name, pdf=False).kit
    best = max(cold.teams, key=lambda team: rating(cold, team))
    middling = sorted(kit.teams, key=lambda team: rating(kit, team))[3]
    game = (demo_built.folder, middling.name, best.name, "--away-kit", tmp_path / "cold")

    eras = kitgen("simulate", *game, "--runs", 10, "--json").json["eras"]
    assert eras["above_own_league"] == [rating(kit, middling), rating(cold, best)]
    as_played = kitgen("simulate", *game, "--neutral", "--runs", 10_000, "--json").json["points"]
    margin = as_played[0] - as_played[1]
    assert eras["as_played"] == pytest.approx(margin, abs=1.2)
    assert margin - eras["head_start"] == pytest.approx(rating(kit, middling) - rating(cold, best), abs=1.2)
    assert f"give {best.title} a head start" in kitgen("play", *game, "--basic").out

    combined = api.combine([(kit, middling.name), (cold, best.name)], tmp_path / "both", pdf=False).kit
    together = api.simulate(api.meeting(combined, *(team.name for team in combined.teams)), 10).eras
    assert together.above_own_league == pytest.approx(eras["above_own_league"], abs=1)
    assert api.simulate(api.meeting(kit, middling.name, kit.teams[0].name), 10).eras is None
