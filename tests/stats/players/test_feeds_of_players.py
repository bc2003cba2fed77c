"""One league's players, as each feed gives them, with the slips that feeds have."""

import gzip

import openpyxl
import pytest

from kitgen.stats.inputs import LIMITS
from tests.stats.invented import LINES, OTHER_COUNTS, RESULTS, by_player, by_season, totals
from tests.stats.samples import read, refusal, said

HEADER = "Date,Player,Team,MIN,FGM,FGA,3PM,3PA,FTM,AST,PTS"
ROW = (
    "{date},{player},{name},40,{field_goals},{field_goal_attempts},{threes},{three_attempts},{free_throws},"
    "{assists},{scored}"
)
GAME_ROWS = by_player(HEADER, ROW)
TOTALS = by_season("Player,Team,GP,PTS", "{player},{name},6,{scored}")
POINTS = totals("scored")


def figure(reading, name="points"):
    return {entry.name: getattr(entry.source, name) for entry in reading.entries}


def with_cell(column, cell, rows=(9,)):
    lines = [line.split(",") for line in GAME_ROWS.splitlines()]
    for row in rows:
        lines[row - 1][lines[0].index(column)] = cell
    return "\n".join(map(",".join, lines))


@pytest.mark.parametrize(
    "header",
    [
        "Equipo,Nombre del jugador,PJ,Puntos,T2C,T2I,Triples anotados,T3I,Tiros libres anotados,TLI,Reb of,"
        "Rebotes defensivos,Asistencias,Robos,Tapones,Pérdidas",
        "Équipe,Joueuse,MJ,Points marqués,2R,2T,3 pts réussis,Tirs à 3 pts tentés,LFR,LF tentés,Reb. off.,"
        "Rebonds défensifs,Passes décisives,Interceptions,Contres,Balles perdues",
        "Verein,Spielername,Spiele,Punkte,Zweier getroffen,2er Würfe,3er Treffer,Dreier Versuche,Freiwürfe,"
        "Freiwurfversuche,Offensivrebounds,Defensivrebounds,Vorlagen,Ballgewinne,Geblockte Würfe,"
        "Ballverluste",
        "Squadra,Giocatore,Partite,Punti,T2R,T2T,Tiri da 3 realizzati,Tiri da 3 tentati,TLR,TLT,"
        "Rimb Off,Rimbalzi difensivi,Assist,Palle recuperate,Stoppate,Palle perse",
    ],
    ids=["Spanish", "French", "German", "Italian"],
)
def test_columns_may_be_in_another_language(header):
    shots = ("twos", "two_attempts", "threes", "three_attempts", "free_throws", "free_throw_attempts")
    row = "{name},{player},6,{scored}," + ",".join(f"{{{name}}}" for name in (*shots, *OTHER_COUNTS))
    reading = read(by_season(header, row))
    for name in ("field_goal_attempts", *shots[2:], *OTHER_COUNTS):
        assert figure(reading, name) == totals(name)


@pytest.mark.parametrize(
    ("column", "cell", "remedy"),
    [
        ("AST", "-1", "read as 0"),
        ("AST", "400", "read as blank"),
        ("AST", "2.5", "rounded"),
        ("MIN", "400", "read as blank"),
        ("FGA", "0", "raised to fit"),
    ],
)
def test_one_slip_among_many_rows_is_mended_and_listed_unless_strict(column, cell, remedy):
    reading = read(with_cell(column, cell))
    assert figure(reading) == POINTS and set(figure(reading, "minutes").values()) == {240}
    assert said(reading.warnings, "row 9", remedy)
    assert "row 9" in refusal(with_cell(column, cell), strict=True)


def test_a_row_that_cannot_be_mended_is_left_out_and_many_are_refused():
    reading, line = read(with_cell("PTS", "1000")), LINES[7]
    assert figure(reading) == POINTS | {line["player"]: POINTS[line["player"]] - line["scored"]}
    assert said(reading.warnings, "row 9", "left out")
    assert "is negative" in refusal(with_cell("AST", "-1", range(2, 12)))


@pytest.mark.parametrize("cells", ["Illness (COVID-19),,,,,,,", "G League,0,0,0,0,0,0,0", "No jugó," * 8])
def test_any_reason_for_missing_a_game_is_a_game_missed(cells):
    reading = read(GAME_ROWS + by_player("", "2024-01-30,{player},{name}," + cells, LINES[:10]))
    assert figure(reading) == POINTS and set(figure(reading, "games").values()) == {6}


@pytest.mark.parametrize(("game", "who"), [("game_id", "athlete_id"), ("Game", "Notes")])
def test_a_player_listed_under_the_opponent_too_stays_on_her_own_team(game, who):
    astray = [line | {"name": line["other"].name} for line in LINES[:2]]
    reading = read(
        by_player(f"{game},{who},Player,Team,PTS", "{game},{id},{player},{name},{scored}", astray + LINES)
    )
    assert len(reading.entries) == len(POINTS) and figure(reading) == POINTS
    assert said(reading.warnings, "also under the other team")


def test_namesakes_with_the_same_line_on_one_day_are_two_players():
    rows = "1/6/24,Em,Owls,2\n1/6/24,Em,Foxes,2\n1/13/24,Em,Owls,4\n1/13/24,Em,Foxes,6\n1/20/24,Em,Owls,1"
    assert [entry.source.points for entry in read("Date,Player,Team,PTS\n" + rows).entries] == [7, 8]


def test_totals_under_names_of_averages_are_found_by_the_teams_sum():
    row = "{player},{name},6,{scored},{defensive_rebounds},{assists}"
    reading = read(by_season("Player,Team,GP,PTS,RPG,APG", row))
    assert figure(reading, "rebounds") == totals("defensive_rebounds")
    assert figure(reading, "assists") == totals("assists")


def test_averages_rounded_to_whole_numbers_are_still_averages():
    reading = read(by_season("Player,Team,GP,PPG,RPG", "{player},{name},6,14,6"))
    assert (reading.entries[0].source.points, reading.entries[0].source.rebounds) == (84, 36)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Player,Team,GP,PTS", "{player},{name},6,{scored}\nBig Sky games,,2,9\nHome,,3,9"),
        ("Player,Team,GP,PTS", "{player},{name},6,{scored}\n{player} (Conference Only),{name},3,9"),
        ("Player,Team,Split,GP,PTS", "{player},{name},Overall,6,{scored}\n{player},{name},Conf,3,9"),
    ],
)
def test_a_part_of_a_players_season_is_no_player(header, row):
    assert figure(read(by_season(header, row))) == POINTS


def test_a_player_with_short_spells_on_three_teams_is_no_part_of_another():
    spells = "".join(f"Fay {team},{team},9,50\nGil Roamer,{team},2,4\n" for team in "ABC")
    assert sum(entry.name == "Gil Roamer" for entry in read(TOTALS + spells).entries) == 3


@pytest.mark.parametrize("column", ["Downtown", "3ptrs"])
def test_points_are_never_worked_out_past_a_column_that_may_be_threes(column):
    row = "{player},6,{field_goals},{threes},{free_throws}"
    content = by_season(f"Player,GP,FGM,{column},FTM", row)
    assert f'"{column}=threes"' in refusal(content)
    assert figure(read(content, columns={column: "threes"})) == POINTS
    assert said(read(content, columns={column: "ignore"}).warnings, "points may be too low")


def test_players_with_no_one_team_are_free_agents():
    reading = read(TOTALS + "Fay,,2,4\nGil,2TM,2,4\nHal,FA,2,4\nIda,ASH/COV,2,4\n")
    assert [entry.name for entry in reading.entries if not entry.team] == ["Fay", "Gil", "Hal", "Ida"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("GAME_ID,PLAYER_NAME,TEAM_NAME,MATCHUP,MIN,PTS", "{game},{player},{name},{matchup},40,{scored}"),
        (
            "game_id,Player,team_name,team_location,points,home_away,team_score",
            "{game},{player},{mascot},{place},{scored},{site},{points}",
        ),
    ],
)
def test_rows_for_each_game_hold_the_results(header, row):
    games = read(by_player(header, row)).games
    assert [(game.home, game.away, game.home_points, game.away_points) for game in games] == RESULTS


def test_some_of_a_teams_players_do_not_make_its_score():
    leaders = [line for line in LINES if line["scored"] > 10]
    row = "{date},{player},{name},{other.name},40,{scored}"
    found = read(by_player("Date,Player,Team,Opp,MIN,PTS", row, leaders)).games
    finals = {frozenset(result[2:]) for result in RESULTS}
    assert len(found) < len(RESULTS) and all({g.home_points, g.away_points} in finals for g in found)


def test_a_gzipped_file_is_read_within_the_size_limit():
    packed = gzip.compress(TOTALS.encode())
    assert figure(read(packed, "owls.csv.gz")) == POINTS
    assert "damaged" in refusal(packed[:-20])
    assert f"{LIMITS['file_mb']} MB" in refusal(gzip.compress(bytes(1_000_000)) * (LIMITS["file_mb"] + 1))


@pytest.mark.parametrize("form", ["[mm]:ss", "mm:ss"])
def test_long_times_are_minutes_in_a_workbook_with_1904_dates(form, tmp_path):
    book = openpyxl.Workbook()
    book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    book.active.append(["Player", "G", "MIN", "PTS"])
    book.active.append(["Ana", 82, (3000 + 1 / 60) / 1440, 900])
    book.active["C2"].number_format = form
    book.save(tmp_path / "owls.xlsx")
    assert figure(read((tmp_path / "owls.xlsx").read_bytes()), "minutes") == {"Ana": 3000}


@pytest.mark.parametrize(
    ("header", "cells", "field", "right"),
    [
        ("PG", ("20", "18"), "games", [20, 18]),
        ("PG,PJ", ("12,20", "11,18"), "games", [20, 18]),  # games won
        ("G,PR,SD", ("20,9,4", "18,7,12"), "blocks", [4, 12]),
        ("G,TAP", ("20,4", "18,12"), "blocks", [4, 12]),
    ],
)
def test_a_short_foreign_name_is_read_in_the_headers_language(header, cells, field, right):
    sheet = f"Giocatore,MIN,PT,{header}\nAda Neri,600,300,{cells[0]}\nEva Riva,400,100,{cells[1]}\n"
    assert list(figure(read(sheet), field).values()) == right


def test_a_total_row_does_not_hide_the_games_under_a_short_foreign_name():
    rows = "".join(f"Ada {name},20,400,100\n" for name in ("Neri", "Riva", "Sala", "Conti", "Greco"))
    assert list(figure(read(f"Giocatore,PG,MIN,PT\n{rows}Total,,2000,500\n"), "games").values()) == [20] * 5


def test_a_jersey_may_be_in_any_digits():
    sheet = "Player,No,G,PTS\nAda Neri,２３,20,300\nEva Riva,＃００,18,100\nIda Sala,٧,18,90\n"
    assert [entry.number for entry in read(sheet).entries] == ["23", "00", "7"]
