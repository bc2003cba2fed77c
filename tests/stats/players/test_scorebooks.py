"""Columns whose meaning depends on the rest of the table."""

import pytest

from tests.stats.samples import lines, read, refusal, said

BOOK = "Player,Games,FG,3PT,FT,{}\nAna,10,30,5,10,85\nBo,10,20,0,4,44\nCy,9,10,8,2,46\n"


@pytest.mark.parametrize("header", ["Total", "TOT"])
def test_a_scorebooks_total_is_its_points(header):
    ana = lines(BOOK.format(header))["Ana"]
    assert (ana.points, ana.field_goals, ana.rebounds) == (85, 35, None)


def test_a_total_beside_kinds_of_rebounds_is_their_sum():
    ana = lines("Player,G,2P,FT,Off,Def,Tot\nAna,10,40,10,20,50,70")["Ana"]
    assert (ana.points, ana.rebounds) == (90, 70)


def test_field_goals_that_no_points_can_check_are_reported():
    reading = read(BOOK.format("Total"), columns={"Total": "ignore"})
    assert reading.entries[0].source.points == 75
    assert said(reading.warnings, '"FG" was taken to include the threes')


def test_makes_and_misses_give_attempts():
    sheet = "Player,GP,2pt Made,2pt Missed,3pt Made,3pt Missed,FT Made,Missed FT\nAna,10,70,80,5,15,10,{}"
    reading = read(sheet.format(""))
    ana = reading.entries[0].source
    assert not reading.columns[0].unused
    assert (ana.field_goal_attempts, ana.three_attempts, ana.free_throw_attempts) == (170, 20, 10)
    assert 'row 2, column "Missed FT": "few" is not a number' in refusal(sheet.format("few"))


def test_a_percentage_that_cannot_be_used_is_reported():
    assert said(read("Player,GP,FG%,PPG\nAna,20,.495,12.4").warnings, '"FG%" was not used')


@pytest.mark.parametrize(("first", "count", "teams"), [(101, 25, 1), (1, 6, 4)])
def test_ranks_in_a_list_of_leaders_are_not_jerseys(first, count, teams):
    rows = "".join(f"{first + at},Player {at},T{at % teams},10,{200 - at}\n" for at in range(count))
    assert {entry.number for entry in read(f"#,Player,Team,G,PTS\n{rows}").entries} == {""}


def test_one_teams_jerseys_may_count_up():
    rows = "".join(f"{4 + at},Player {at},10,{90 - at}\n" for at in range(12))
    assert read(f"#,Player,G,PTS\n{rows}").entries[-1].number == "15"


def test_a_typed_report_loses_its_total_rows_though_they_have_no_jersey():
    report = """
        ## Player       GP-GS  Min--Avg  FG-FGA  3FG-FGA  FT-FTA  Tot  Pts
        03 Ruiz, Ana... 30-30  950 31.7 150-330   50-140  80-100  110  430
        11 Lund, Bea... 30-28  850 28.3 120-250   10-40   60-90   210  310
           Team........                                            90
           Total....... 30    1800      270-580   60-180 140-190  410  740
        """
    assert {name: line.points for name, line in lines(report).items()} == {"Ana Ruiz": 430, "Bea Lund": 310}


@pytest.mark.parametrize("column", ["Game", "Date", "Opponent"])
def test_a_players_total_under_her_games_is_not_another_game(column):
    book = f"Player,{column},PTS\nAna,1,14\nAna,2,16\nAna,Total,30\nBo,1,2\nBo,2,3\nBo,Average:,2.5"
    assert [(line.games, line.points) for line in lines(book).values()] == [(2, 30), (2, 5)]


def test_a_traded_players_row_for_all_teams_is_dropped():
    entries = read("Player,Team,G,PTS\nAna,All Teams,20,200\nAna,Owls,12,120\nAna,Hawks,8,80").entries
    assert [entry.team for entry in entries] == ["Owls", "Hawks"]


def test_a_career_row_is_no_namesake():
    sheet = "Player,Season,G,PTS\nAna,2022-23,20,200\nAna,2023-24,20,220\nAna,Career,40,420"
    assert {name: line.points for name, line in lines(sheet, season="2024").items()} == {"Ana": 220}


@pytest.mark.parametrize("corner", ["Player", ""])
def test_a_sheet_with_a_column_for_each_player_is_turned(corner):
    reading = read(f"{corner},Ana,Bo,Cy\nGames,10,10,9\nPoints,85,44,46\nRebounds,20,30,10")
    assert reading.entries == read("Player,G,PTS,TRB\nAna,10,85,20\nBo,10,44,30\nCy,9,46,10").entries
    assert said(reading.warnings, "column names down the side")
