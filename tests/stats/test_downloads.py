"""Seasons by name, from a server on this computer."""

import csv
import datetime
import gzip
import io
import os

import pytest

from kitgen.api.fitting import fit_files
from kitgen.game.errors import InputError
from kitgen.stats.inputs import LIMITS, NamedSeason, ReadOptions, named_season, offered_seasons
from kitgen.stats.season_files import read_files, read_results
from tests.helpers import SEASONS, needs_seasons
from tests.stats.publisher import SCHEDULE, published, publisher
from tests.stats.samples import said


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("kitgen.stats.downloads.cache_folder", lambda: tmp_path)
    return tmp_path


@pytest.fixture
def server(cache):
    with publisher() as server:
        yield server


def files_in(cache):
    return sorted(path for path in cache.rglob("*") if path.is_file())


def save_on(cache, day):
    moment = datetime.datetime.fromisoformat(day).timestamp()
    for path in files_in(cache):
        os.utime(path, (moment, moment))


def test_a_named_season_has_its_rules_results_names_and_credit(server):
    fitted = fit_files("wnba:2024", printed=["liberty"])
    kit = fitted.kit
    assert (kit.title, kit.rules.name, kit.printed) == ("WNBA 2024", "wnba", ("New York Liberty",))
    assert len(kit.results) == 48 and sum(game.neutral for game in kit.results) == 1
    assert "SportsDataverse" in kit.credit and "ESPN" in kit.credit
    assert kit.team("LVA").name == "Las Vegas Aces" and kit.team("Storm").color
    assert not any(team.defense_estimated for team in kit.teams)
    assert len(" ".join([fitted.summary, *fitted.doubts]).split()) < 30


@pytest.mark.parametrize(("stage", "games"), [("regular", 48), ("playoffs", 1), ("all", 50)])
def test_the_box_scores_and_the_schedule_are_of_one_stage(server, stage, games):
    reading = read_files("nba:2020", ReadOptions(stage=stage))
    assert len(reading.games) == games == sum(entry.source.games for entry in reading.entries) / 16
    assert sum(entry.source.points for entry in reading.entries) == sum(
        game.home_points + game.away_points for game in reading.games
    )


def test_results_need_only_the_schedule_and_leagues_do_not_share_files(server):
    assert len(read_results("ncaa-men:2020").games) == 48 and len(server.asked) == 1
    assert read_files("nba:2020").entries[0].team != read_files("wnba:2020").entries[0].team


def test_a_finished_season_is_fetched_once_and_then_works_offline(cache):
    with publisher() as server:
        first = read_files("wnba:2024")
        save_on(cache, "2024-12-01")
        server.shutdown()
        server.server_close()
        assert read_files("wnba:2024") == first and len(server.asked) == 2


def test_a_copy_of_a_season_under_way_lasts_a_day_and_serves_when_the_server_fails(server, cache):
    read_files("wnba:2024")
    save_on(cache, "2024-08-01")
    server.answer = lambda path: 503
    assert said(read_files("wnba:2024").warnings, "status 503", "the copy of 2024-08-01")
    server.answer, server.asked = published, []
    read_files("wnba:2024")
    read_files("wnba:2024")
    assert len(server.asked) == 2


def partly(length, copies=1):
    def send(handler):
        content = published(handler.path)
        handler.send_response(200)
        if length:
            handler.send_header("Content-Length", str(length))
        handler.end_headers()
        handler.wfile.write(content[:1500] * copies)

    return send


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (404, "does not have that season"),
        (429, "limiting downloads"),
        (500, "Try again later"),
        (b"<html>Log in</html>\n", "not the table that kitgen knows"),
        (partly(90_000), "cut off"),
        (partly(None), "cut off"),
        (partly(LIMITS["file_mb"] * 2_000_000, copies=200), "over the limit"),
        (lambda handler: None, "does not answer"),
    ],
    ids=["missing", "limited", "broken", "other shape", "cut", "cut with no length", "too large", "silent"],
)
def test_a_failed_download_names_its_cause_and_keeps_nothing(server, cache, answer, cause):
    server.answer = lambda path: answer
    with pytest.raises(InputError, match=cause):
        read_files("wnba:2024")
    assert files_in(cache) == []


def test_box_scores_that_cover_little_of_the_schedule_are_doubted_or_refused(server):
    def with_games(count):
        return lambda path: b"".join(
            published(path).splitlines(True)[: 1 + 16 * count if "box" in path else None]
        )

    server.answer = with_games(40)
    assert said(read_files("nba:2020").warnings, "only 40 of its 48 games")
    server.answer = with_games(10)
    with pytest.raises(InputError, match="only 10 of its 48 games"):
        read_files("nba:2021")


def test_only_a_seasons_name_is_fetched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wnba").touch()
    assert [named_season(each) for each in ("wnba", "players", "nba.csv", r"C:\nba")] == [None] * 4
    latest = NamedSeason("nba", offered_seasons()["nba"][1][0])
    assert named_season("nba:") == named_season("NBA") == latest and latest.end <= datetime.date.today()
    assert named_season("nba:", "2018-19").year == 2019
    for typed, cause in (("nba:1960", "from nba:2002"), ("nba:last", "the year"), ("wbna:2024", "wnba")):
        with pytest.raises(InputError, match=cause):
            named_season(typed)


def real_wnba_season(path):
    """The real box scores, with a schedule made from them that marks the cup final and the all-star game."""
    box = gzip.decompress((SEASONS / "sportsdataverse" / "wnba_player_box_2024.csv.gz").read_bytes())
    if "box" in path:
        return box
    kinds = {"2024-06-25": "CC", "2024-07-20": "ALLSTAR"}
    row = (
        "{game_id},2024,{season_type},{game_date},false,{kind},STATUS_FINAL,{team_display_name},{team_score},"
        "{opponent_team_display_name},{opponent_team_score}\n"
    )
    games = {
        row.format(**line, kind=kinds.get(line["game_date"], "STD"))
        for line in csv.DictReader(io.StringIO(box.decode()))
        if line["home_away"] == "home"
    }
    return "".join([SCHEDULE, "\n", *sorted(games)]).encode()


@needs_seasons
def test_the_real_wnba_season_is_its_regular_season_by_name_or_as_a_lone_file(server):
    server.answer = real_wnba_season
    named = read_files("wnba:2024")
    alone = read_files(SEASONS / "sportsdataverse" / "wnba_player_box_2024.csv.gz")
    assert (len(named.teams), len(named.games), len(alone.games)) == (12, 240, 241)
    for reading in (named, alone):
        (wilson,) = (entry for entry in reading.entries if entry.name == "A'ja Wilson")
        assert (wilson.team, wilson.source.points) == ("Las Vegas Aces", 1021)
    moved = {entry.team: entry.left_for for entry in named.entries if entry.name == "Marina Mabrey"}
    assert moved == {"Chicago Sky": "Connecticut Sun", "Connecticut Sun": ""}
