"""The commands play the game that is on the table: the sheets' head starts, timeouts and box score."""

import io
import re
import sys
from dataclasses import replace
from itertools import permutations

import pytest

from kitgen.api import playing
from kitgen.game.figures import CREDITS
from kitgen.model.printed_numbers import figures
from tests.helpers import kitgen


def head_start(kit, home, away):
    matchup = playing.meeting(kit, home, away, handicap=True).matchup
    return matchup.away_start - matchup.home_start


def test_a_handicap_game_starts_from_the_printed_number_in_every_pairing(demo_kit):
    printed = figures(demo_kit)
    for home, away in permutations(printed.teams, 2):
        assert head_start(demo_kit, home, away) == printed.head_start(home, away)


def test_a_pairing_has_one_handicap_whichever_teams_are_printed_with_it(demo_kit):
    teams = demo_kit.teams[:5]
    kit = replace(demo_kit, teams=teams, results=(), printed=tuple(team.name for team in teams[:3]))
    for chosen in (None, teams, teams[1:3], teams[2:]):
        printed = figures(kit, chosen)
        for home, away in permutations(printed.teams, 2):
            assert head_start(kit, home, away) == printed.head_start(home, away)


def test_a_half_point_shows_in_every_score(demo_built):
    (strong, weak), points = next(each for each in figures(demo_built.kit).handicaps.items() if each[1] % 1)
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
