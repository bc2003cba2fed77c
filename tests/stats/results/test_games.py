"""Results and schedules."""

import datetime

import pytest

from kitgen.game.records import Game
from kitgen.stats.results.reader import read_games
from tests.stats.samples import refusal, said, upload, workbook

TWO_GAMES = (
    Game("Owls", "Hawks", 70, 65, date="2024-01-13"),
    Game("Hawks", "Owls", 80, 58, date="2024-02-01"),
)


def games(content, **options):
    return read_games(upload(content), **options).games


@pytest.mark.parametrize(
    "content",
    [
        "date,home,away,home_pts,away_pts\n2024-01-13,Owls,Hawks,70,65\n2024-02-01,Hawks,Owls,80,58",
        "Date,Visitor/Neutral,PTS,Home/Neutral,PTS,,Notes\n"
        "Sat Jan 13 2024,Hawks,65,Owls,70,OT,\nThu Feb 1 2024,Owls,58,Hawks,80,,",
        "Datum;Heim;Gast;Result\n13.01.2024;Owls;Hawks;70:65\n01.02.2024;Hawks;Owls;80:58 (OT)",
        "Date,Away Team,Home Team,Score\n1/13/24,Hawks,Owls,65-70\n2/1/24,Owls,Hawks,58-80",
        ",Home,,Away,\nDate,Team,Score,Team,Score\n13-Jan-24,Owls,70,Hawks,65\n1-Feb-24,Hawks,80,Owls,58",
        "Date,Winner/tie,,Loser/tie,PtsW,PtsL\n20240113,Owls,,Hawks,70,65\n20240201,Hawks,,Owls,80,58",
        'Date,Opponent,Result\n"January 13th, 2024",vs Hawks,W 70-65\n"Feb 1, 2024",@ Hawks,L 80-58',
        "Date,,Opponent,Tm,Opp\n2024-01-13T19:00:00Z,,Hawks,70,65\n2024-02-01 7:30 PM,@,Hawks,58,80",
        """
        date,team,opponent,site,team_score,opp_score
        45304,Owls,Hawks,H,70,65
        45323,Owls,Hawks,A,58,80
        45304,Hawks,Owls,A,65,70
        45323,Hawks,Owls,H,80,58
        """,
        workbook(
            Games=[
                ["Results"],
                ["Date", "Home", "Away", "Home Score", "Away Score"],
                [datetime.date(2024, 1, 13), "Owls", "Hawks", 70, 65],
                ["February"],
                [datetime.datetime(2024, 2, 1, 19), "Hawks", "Owls", 80, 58],
            ]
        ),
    ],
    ids=range(10),
)
def test_results_are_read_in_any_usual_layout(content):
    found = games(content)
    if "Winner" in str(content):  # which does not say who was at home
        assert all(game.neutral for game in found)
        found = tuple(Game(**vars(game) | {"neutral": False}) for game in found)
    assert found == TWO_GAMES


def test_a_schedule_needs_no_scores():
    assert games("home,away\nOwls,Hawks\nOwls,Hawks\nOwls,BYE") == (Game("Owls", "Hawks"),) * 2


def test_teams_whose_names_look_like_column_names_are_teams():
    assert games("Team,Opponent,Site\nTeam A,Team B,H\nTeam A,Team B,A") == (
        Game("Team A", "Team B"),
        Game("Team B", "Team A"),
    )


def test_unplayed_games_keep_their_places():
    found = games("home,away,home_pts,away_pts\nA,B,,\nA,C,70,60\nB,C,PPD,PPD\nC,A,0,0\nC,B")
    assert [game.played for game in found] == [False, True, False, False, False]


def test_nil_nil_is_a_result_in_a_sport_of_low_scores():
    assert games("home,away,home goals,away goals\nA,B,0,0\nB,A,2,1")[0].played


def test_scores_that_are_not_wanted_are_not_looked_at():
    assert games("home,away,home_pts,away_pts\nA,B,lots,-4", scores=False) == (Game("A", "B"),)


def test_the_whole_column_settles_whether_the_day_comes_first():
    def dates(*cells):
        reading = read_games(
            upload("date,home,away\n" + "".join(f"{cell},A,B\n" for cell in cells)), scores=False
        )
        return reading.games[0].date, reading.warnings

    assert dates("01/02/2024", "13/02/2024") == ("2024-02-01", ())
    assert dates("01/02/2024", "01/13/2024") == ("2024-01-02", ())
    date, warnings = dates("01/02/2024", "03/02/2024")
    assert date == "2024-02-01" and said(warnings, "row 2", "could be 2024-01-02")
    date, warnings = dates("2024-02-30")
    assert date == "" and said(warnings, "row 2", "not a whole date")


def test_season_neutral_and_closing_line_are_read():
    found = games("season,home,away,neutral,home_favored_by\n2023,A,B,TRUE,-3.5\n2024,B,A,,PK")
    assert [(game.season, game.neutral, game.home_favored_by) for game in found] == [
        ("2023", True, -3.5),
        ("2024", False, 0),
    ]


def test_a_bookmakers_minus_means_the_favorite():
    reading = read_games(upload("home,away,home_pts,away_pts,spread\nA,B,80,60,-9\nB,A,60,70,+4"))
    assert [game.home_favored_by for game in reading.games] == [9, -4]
    assert said(reading.warnings, "a minus")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("A,B,70,,0", 'column "away_pts": the score is blank'),
        ("A,B,-7,60,0", 'column "home_pts": "-7" is negative'),
        ("A,B,70.5,60,0", "not a whole score"),
        ("A,A,70,60,0", "on both sides"),
        ("A,,70,60,0", "the team is blank"),
        ("A,B,70,60,maybe", "neither yes nor no"),
    ],
)
def test_an_impossible_game_names_its_row(row, words):
    message = refusal(f"home,away,home_pts,away_pts,neutral\n{row}", read_games)
    assert message.startswith("owls.csv, row 2") and words in message


def test_scores_that_always_put_the_winner_first_are_refused():
    assert "does not show who won" in refusal("home,away,score\n" + "A,B,70-60\n" * 9, read_games)


def test_a_file_with_no_sides_says_what_to_call_them():
    assert '"home" and "away"' in refusal("Player,G,PTS\nAna,1,2", read_games)


def test_two_columns_of_goals_go_to_the_teams_beside_them():
    assert games("Date,Visitor,G,Home,G\n2024-01-13,Hawks,65,Owls,70") == TWO_GAMES[:1]


def test_a_team_is_one_team_whatever_its_place_in_the_polls():
    assert games("Home,Away\n(13) Owls,**Hawks**\n#2 Hawks,No. 9 Owls\n49ers,1. FC Owl") == (
        Game("Owls", "Hawks"),
        Game("Hawks", "Owls"),
        Game("49ers", "1. FC Owl"),
    )
