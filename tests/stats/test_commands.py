"""`kitgen inspect` and `kitgen init`, and the files that come with kitgen."""

from collections import Counter

import pytest

from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import read_games
from kitgen.stats.teams import read_teams
from kitgen.store.bundled import DATA
from tests.helpers import kitgen
from tests.stats.samples import CLEAN


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "owls.csv"
    path.write_text(CLEAN.replace("TOV", "Oops") + "Totals,,,,40\n", encoding="utf-8")
    return path


def test_inspect_shows_the_columns_the_basis_and_each_row_dropped(sheet):
    run = kitgen("inspect", sheet)
    shown = " ".join(run.out.split())
    assert run.status == 0
    for words in (
        "season totals",
        "FGA field_goal_attempts",
        "Not used: Oops",
        'row 6: dropped "Totals"',
        "400-900",
    ):
        assert words in shown


def test_commands_that_read_tables_take_an_encoding(tmp_path):
    players, scores = tmp_path / "players.csv", tmp_path / "scores.csv"
    players.write_bytes("Name,G,PTS\nPerić,10,99\n".encode("cp1250"))
    games = "".join(f"Łódź,Plzeň,{70 + n}-60\nPlzeň,Łódź,61-{55 + n}\n" for n in range(0, 40, 4))
    scores.write_bytes(f"home,away,score\n{games}".encode("cp1250"))
    assert kitgen("inspect", players, "--encoding", "cp1250", "--json").json["players"][0]["name"] == "Perić"
    rated = kitgen("quick", scores, "--encoding", "cp1250", "--json").json
    assert {team["name"] for team in rated["teams"]} == {"Łódź", "Plzeň"}
    for command in ("build", "balance", "season", "gift", "league new"):
        assert "--encoding" in kitgen(*command.split(), "--help").out


def test_inspect_gives_season_totals_as_json(sheet):
    found = kitgen("inspect", sheet, "--json", "--map", "Oops=turnovers").json
    wanted = {"name": "Zoë Müller", "team": "Owls", "games": 40, "points": 1060, "turnovers": 110}
    assert wanted.items() <= found["players"][0].items()
    assert any("Totals" in note for note in found["notes"])


def test_bad_input_exits_with_2_and_a_message(sheet):
    for arguments, words in [
        (["nowhere.csv"], "Cannot find"),
        ([sheet, "--map", "Oops"], "a column and a field"),
    ]:
        run = kitgen("inspect", *arguments)
        assert (run.status, run.out) == (2, "") and words in run.err


@pytest.mark.parametrize(
    ("options", "row", "basis"),
    [([], "Ana,Owls,4,G,10,99", "totals"), (["--grades"], "Ana,Owls,G,4,9", "grades")],
)
def test_a_blank_sheet_reads_once_it_is_filled_in_and_is_never_overwritten(tmp_path, options, row, basis):
    path = tmp_path / "new.csv"
    assert kitgen("init", path, *options).status == 0
    assert "no players" in kitgen("inspect", path).err
    path.write_bytes(filled := path.read_bytes() + row.encode())
    found = kitgen("inspect", path, "--json").json
    assert (found["basis"], found["players"][0]["number"], found["columns"][0]["unused"]) == (basis, "4", [])
    assert kitgen("init", path, *options).status == 2 and path.read_bytes() == filled


def test_the_demo_leagues_scores_are_its_players_points():
    reading = read_players([DATA / "demo" / "players.csv"])
    by_players, scored, allowed = Counter(), Counter(), Counter()
    for entry in reading.entries:
        by_players[entry.team] += entry.source.points
    for game in read_games(DATA / "demo" / "games.csv").games:
        scored.update({game.home: game.home_points, game.away: game.away_points})
        allowed.update({game.home: game.away_points, game.away: game.home_points})
    assert by_players == scored and len(scored) == 8 and not reading.warnings
    teams = read_teams(DATA / "demo" / "teams.csv").teams
    assert {team.name: round(team.points_allowed * team.games) for team in teams} == allowed
