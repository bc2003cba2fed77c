"""One league's results, as each feed gives them."""

import pytest

from kitgen.stats.results.reader import read_games
from kitgen.stats.season_files import read_results
from tests.stats.invented import GAMES, RESULTS, SIDES, TEAMS, by_game, by_player, by_side
from tests.stats.samples import refusal, said, upload

OWN = [side for side in SIDES if side.team is TEAMS[0]]
CLEAN = by_game(
    "Date,Home,Away,Home Score,Away Score,Notes", "{date},{name},{other.name},{points},{other.points},"
)


def results(content, reader=read_games):
    games = reader(upload(content, "Ashby Owls.csv")).games
    return [(game.home, game.away, game.home_points, game.away_points) for game in games]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "TEAM_ABBREVIATION,TEAM_NAME,GAME_ID,MATCHUP,PF,PTS",
            "{code},{name},{game},{matchup},{fouls},{points}",
        ),
        ("Team,Match Up,Game Date,PTS,PF,+/-", "{name},{matchup},{date},{points},{fouls},{margin}"),
        ("TEAM_NAME,GAME_ID,MATCHUP,PTS", "{name},{game},{visit},{points}"),
        (
            "game_id,team_location,team_name,team_home_away,team_score",
            "{game},{place},{mascot},{site},{points}",
        ),
        (
            "gameId,teamCity,teamName,opponentTeamCity,opponentTeamName,home,teamScore,opponentScore",
            "{game},{place},{mascot},{other.place},{other.mascot},{at_home:d},{points},{other.points}",
        ),
        (
            "match_id,home_away,name,short_name,score,opp_name,opp_score,fouls_personal,points",
            "{game},{site},{name},{mascot},{points},{other.name},{other.points},{fouls},{points}",
        ),
        (
            "match_id,tno,name,shortName,code,tot_sPoints,tot_sFoulsPersonal",
            "{game},{order},{name},{mascot},{code},{points},{fouls}",
        ),
        ("page_id,team_name,tno,points", "{game},{name},{order},{points}"),
        ("Game,Date,Team,H/A,PTS,PF", "{game},{date},{name},{site},{points},{fouls}"),
        ("Date,VH,Team,Final", "{date},{h_or_v},{name},{points}"),
        ("game_id,Team,Site,PF", "{game},{name},{site},{points}"),
    ],
)
def test_a_row_for_each_side_is_one_game(header, row):
    assert results(by_side(header, row)) == RESULTS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Date,Opponent,Site,PF,PA", "{date},{other.name},{site},{points},{other.points}"),
        ("Date,Opponent,Site,PF,Pts,PA", "{date},{other.name},{site},{fouls},{points},{other.points}"),
        ("Date,Opponent,Site,Result,PF", "{date},{other.name},{site},{won} {points}-{other.points},{fouls}"),
        ("Date,Opponent,Site,W/L,Score", "{date},{other.name},{site},{won},{final}"),
        ("G,Date,,Opp,W/L,Tm,Opp,PF", "1,{date},{at},{other.name},{won},{points},{other.points},{fouls}"),
        ("G,Date,,Opponent,,Tm,Opp,W,L", "1,{date},{at},{other.name} (12),{won},{points},{other.points},1,0"),
    ],
)
def test_one_teams_log_gives_its_games_and_never_its_fouls(header, row):
    assert results(by_side(header, row, OWN)) == [each for each in RESULTS if TEAMS[0].name in each]


def test_fouls_alone_are_not_a_score():
    log = by_side("Date,Opponent,PF,PA", "{date},{other.name},{fouls},{other.points}", OWN)
    assert "one side only" in refusal(log, read_games)


@pytest.mark.parametrize(
    "header",
    [
        "Fecha,Equipo Local,Equipo Visitante,Puntos Local,Puntos Visitante",
        "Date,Équipe domicile,Équipe extérieure,Points domicile,Points extérieur",
        "Datum,Heimteam,Auswärtsteam,Punkte Heim,Punkte Auswärts",
        "Data,Squadra casa,Squadra ospite,Punti casa,Punti ospite",
    ],
)
def test_results_may_be_in_another_language(header):
    assert results(by_game(header, "{date},{name},{other.name},{points},{other.points}")) == RESULTS


def test_a_matchup_may_stand_for_both_teams():
    content = by_game("Matchup,Away Score,Home Score", "{other.name} @ {name},{other.points},{points}")
    assert results(content) == RESULTS


def test_a_shared_mascot_is_told_apart_by_its_code():
    header = "home_name,home_abbreviation,away_name,away_abbreviation"
    games = results(by_game(header, "{mascot},{code},{other.mascot},{other.code}"))
    assert {home for home, *_ in games} == {"ASH Owls", "BIR Owls", "Foxes", "Herons"}


def test_the_place_of_a_game_is_no_part_of_a_teams_name():
    games = results(
        by_game("home_name,home_location,away_name,away_location", "{name},{place},{other.name},{place}")
    )
    assert [game[:2] for game in games] == [game[:2] for game in RESULTS]


@pytest.mark.parametrize(
    "row",
    [
        "2024-01-30,Ashby Owls,Cove City Foxes,0,20,",
        "2024-01-30,Ashby Owls,Cove City Foxes,15,0,",
        "2024-01-30,Ashby Owls,Cove City Foxes,50,40,Won by forfeit",
        "2024-01-30,TBA,To be determined,,,",
        "2024-01-30,Ashby Owls,TBD,,,",
        "Playoffs,Playoffs,Playoffs,,,",
        ",January,,,,",
    ],
)
def test_forfeits_dividers_and_undecided_games_are_left_out_and_noted(row):
    assert results(CLEAN + row) == RESULTS
    assert said(read_games(upload(CLEAN + row)).notes, f"row {len(GAMES) + 2}", "dropped")


@pytest.mark.parametrize("score", ["-1,60", "700,60", "70,", "7o,60"])
def test_one_bad_score_among_many_is_left_out_unless_strict(score):
    row = "{name},{other.name},{points},{other.points}"
    content = by_side("Home,Away,Home Score,Away Score", row) + f"Ashby Owls,Cove City Foxes,{score}"
    reading = read_games(upload(content))
    assert len(reading.games) == len(SIDES) and said(reading.warnings, "row 26", "left out")
    assert "row 26" in refusal(content, read_games, strict=True)


def test_results_without_scores_are_reported():
    content = by_game("Home,Away,Ours,Theirs", "{name},{other.name},{points},{other.points}")
    assert said(read_games(upload(content)).warnings, "has no scores", '"Ours"')


def test_players_rows_serve_as_a_results_file():
    content = by_player(
        "Date,Player,Team,Opp,Site,MIN,PTS", "{date},{player},{name},{other.name},{site},40,{scored}"
    )
    assert results(content, read_results) == RESULTS
