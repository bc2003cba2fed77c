"""Which games count, who was traded, and what no league can have."""

import pytest

from kitgen.stats.inputs import ReadOptions
from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import read_games
from tests.stats.samples import lines, read, refusal, said, upload, workbook


def game_rows(column, *marks):
    """Ana scores 1, 2, 4 and so on, so her total shows which games counted."""
    rows = (f"Ana,Owls,2024-01-0{at + 1},{mark},{2**at}\n" for at, mark in enumerate(marks))
    return f"Player,Team,Date,{column},PTS\n" + "".join(rows)


@pytest.mark.parametrize(
    "content",
    [
        game_rows("Season Type", "Pre Season", "Regular Season", "Playoffs"),
        game_rows("season_type", 1, 2, 3),
        game_rows("Phase", "Friendly", "Group A", "Semi-final"),
        game_rows("GAME_ID", "0012300001", "0022300001", "0042300101"),
        game_rows("SEASON_ID", 12023, 22023, 42023),
    ],
)
def test_the_regular_season_counts_unless_another_stage_is_asked_for(content):
    points = [lines(content, stage=stage)["Ana"].points for stage in ("regular", "playoffs", "all")]
    assert points == [2, 4, 7] and said(read(content).warnings, "Left out the playoffs and exhibitions")


def test_playoffs_count_where_they_are_all_that_was_given():
    playoffs, season = game_rows("Stage", "Playoffs", "Playoffs"), game_rows("Stage", "Regular")
    assert lines(playoffs)["Ana"].points == 3
    assert read_players([upload(playoffs), upload(season, "b.csv")]).entries[0].source.points == 1
    assert "has no playoff games" in refusal(season, stage="playoffs")


def test_a_season_line_and_a_playoff_line_add_up_to_all_games():
    content = "Player,Team,Stage,G,PTS\nAna,Owls,Regular,10,100\nAna,Owls,Playoffs,2,30\n"
    assert [(line.games, line.points) for line in lines(content, stage="all").values()] == [(12, 130)]


def test_results_lose_the_playoffs_under_their_divider_and_scores_that_are_not_final():
    content = "home,away,score,status\nA,B,70-60,Final\nB,A,30-20,In Progress\n"
    content += "A,B,,Postponed\nPlayoffs\nA,B,80-70,\n"
    assert [game.home_points for game in read_games(upload(content)).games] == [70, None]
    assert [
        game.home_points for game in read_games(upload(content), ReadOptions(stage="playoffs")).games
    ] == [80]


def left_for(rows, header="Player,Team,G,MP,PTS"):
    others = "".join(
        f"Star {name},{team},82,2000,900{',' * (header.count(',') - 4)}\n" for name, team in ("AX", "BY")
    )
    return [entry.left_for for entry in read(f"{header}\n{rows}{others}").entries if entry.name[:4] != "Star"]


def test_a_traded_player_finished_with_his_last_team_or_else_where_he_played_most():
    spells = "Ana Ruiz,X,50,1500,500\nAna Ruiz,Y,25,700,200\n"
    assert left_for("Ana Ruiz,2TM,75,2200,700\n" + spells) == ["Y", ""]
    assert left_for(spells) == ["", "X"]
    sorted_by_points = "Ana Ruiz,TOT,75,2200,700\nStar C,X,80,900,600\n" + spells
    assert left_for(sorted_by_points) == ["", "X"]
    dated = "Player,Team,Date,PTS\nAna,Y,3/1/2024,9\nAna,X,11/2/2023,8\nAna,X,12/20/2023,7\n"
    assert [entry.left_for for entry in read(dated).entries] == ["", "Y"]


def test_namesakes_are_not_trades():
    assert left_for("Al Lee,X,70,1500,500\nAl Lee,Y,60,700,200\n") == ["", ""]
    assert left_for("Al Lee,X,9,90,50,a\nAl Lee,Y,6,70,20,b\n", "Player,Team,G,MP,PTS,Player ID") == ["", ""]
    college = "Al Lee,X,70,1500,500\nAl Lee,Y,60,700,200\nBo Kim,X,5,20,8\nBo Kim,Y,9,30,6\n"
    assert left_for(college) == [""] * 4
    same_night = "Player,Team,Date,PTS\nAna,X,2024-01-01,8\nAna,Y,2024-01-01,9\nAna,Y,2024-01-05,7\n"
    assert [entry.left_for for entry in read(same_night).entries] == ["", ""]


def test_a_ratio_that_no_league_has_is_refused_by_name():
    rows = "".join(f"Ana {name}son,20,{100 + at},150\n" for at, name in enumerate("ABCDEFGH"))
    assert '"BLK" is 145% of "PTS"' in refusal("Player,G,PTS,BLK\n" + rows)


def test_a_lone_foreign_name_does_not_change_what_english_ones_mean():
    assert lines("Jogador,G,MIN,PTS,AST,TO\nAna,10,200,99,20,15")["Ana"].turnovers == 15
    assert lines("Jogador,Equipe,Jogos,Pontos,TO\nAna,Owls,10,99,15")["Ana"].blocks == 15


def test_the_passing_grade_is_read():
    assert read("Name,Passing,Defense\nAna,9,4").entries[0].grades.passing == 9


def test_a_sheet_named_for_the_playoffs_is_of_that_stage():
    header = ["Player", "Team", "G", "PTS"]
    book = workbook(Playoffs=[header, ["Ana", "Owls", 2, 30]], Season=[header, ["Ana", "Owls", 10, 100]])
    assert [lines(book, stage=stage)["Ana"].points for stage in ("regular", "playoffs")] == [100, 30]


def test_a_season_under_way_lists_most_games_as_nothing_to_nothing():
    rows = "A,B,74,70\n" + "B,A,0,0\n" * 3
    games = read_games(upload("home,away,home_score,away_score\n" + rows)).games
    assert [game.home_points for game in games] == [74, None, None, None]


def test_the_header_decides_what_a_letter_means_and_the_cells_which_column_is_the_team():
    (entry, _) = read(
        "Zawodnik,current_team,M,Min,Pkt,ZB,A,S,P\nAna,Owls,9,90,50,7,6,5,4\nBea,Owls,1,1,0,0,0,0,0", "x"
    ).entries
    assert (entry.team, entry.source.points, entry.source.turnovers, entry.source.steals) == (
        "Owls",
        50,
        5,
        4,
    )


def test_minutes_that_are_the_games_length_for_everyone_were_not_recorded():
    rows = "".join(f"Ana {name}son,{10 + at},{48 * (10 + at)},99\n" for at, name in enumerate("ABCDEFG"))
    assert {line.minutes for line in lines("Player,G,MP,PTS\n" + rows).values()} == {None}


def test_reversed_scores_on_one_date_are_one_game_and_a_doubleheader_is_two():
    content = "date,home,away,score\n2024-01-05,A,B,70-60\n2024-01-05,A,B,{}\n"
    assert [len(read_games(upload(content.format(score))).games) for score in ("60-70", "55-58")] == [1, 2]
