"""However a table was saved, it reads the same."""

import datetime
import io
import sys

import pytest

from kitgen.game.line import Entry, Line
from kitgen.stats.inputs import ReadOptions
from kitgen.stats.log import Log
from kitgen.stats.players.reader import read_players
from kitgen.stats.tables.text import decode
from kitgen.store.bundled import DATA
from tests.stats.samples import (
    CLEAN,
    ROWS,
    clean_entries,
    delimited,
    lines,
    ods,
    read,
    refusal,
    said,
    upload,
    workbook,
    zipped,
)


def typed(rows):
    return [[int(cell) if cell.isdigit() and cell != "00" else cell for cell in row] for row in rows]


def thousands(mark):
    return [[f"{c[0]}{mark}{c[1:]}" if c.isdigit() and len(c) == 4 else c for c in row] for row in ROWS]


def tagged(row_tag, cell):
    return "".join(f"<{row_tag}>{''.join(map(cell.format, row))}</{row_tag}>" for row in ROWS)


HEAD, *BODY = CLEAN.splitlines(keepends=True)
FORMS = {
    "Excel's UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old line ends": CLEAN.replace("\n", "\r").encode() + b"\x1a",
    "UTF-8 and Windows mixed": CLEAN.encode().replace("ñ".encode(), "ñ".encode("cp1252")),
    "Unicode text": delimited(ROWS, "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "garbled UTF-8": CLEAN.encode().decode("cp1252"),
    "accents apart": CLEAN.replace("ë", "e\u0308"),
    "European": delimited(thousands("."), ";").encode("cp1252"),
    "French": delimited(thousands("\u202f"), ";"),
    "thousands": delimited(thousands(",")),
    "separator line": "sep=;\n" + delimited(ROWS, ";"),
    "Markdown": "|" + "|\n|".join("|".join(row) for row in [ROWS[0], ["---"] * 20, *ROWS[1:]]) + "|",
    "lined up": "\n".join("".join(cell.ljust(13) for cell in row) for row in ROWS),
    "padded": CLEAN.replace(",", " , "),
    "all in one column": delimited([line] for line in CLEAN.splitlines()),
    "titles and citation": f'Season stats\n"Owls, Hawks"\n\n{CLEAN}\nSource: a site\n',
    "blank rows and repeated header": HEAD + BODY[0] + "\n,,,\n" + HEAD + "".join(BODY[1:]),
    "gathered by a program": delimited(
        [at, *row, "2019" if at else "Year"] for at, row in enumerate([*ROWS[:3], ROWS[0], *ROWS[3:]])
    ),
    "a million empty rows": CLEAN + ",,,\r\n" * 1_000_000,
    "sort arrows and case": HEAD.lower().replace("pts", "PTS▼") + "".join(BODY),
    "unnamed and twin columns": delimited([str(at or ""), *row, row[-1], ""] for at, row in enumerate(ROWS)),
    "R's row names": HEAD + "".join(f"{at},{line}" for at, line in enumerate(BODY, 1)),
    "text guards": CLEAN.replace(",00,", ',"=""00""",'),
    "totals": CLEAN + "Team Totals,,,,40,3540,852,1862,164,488,303,405,153,424,348,115,73,251,306,2171\n",
    "xlsx": workbook(Stats=typed(ROWS)),
    "xlsx, away from the corner": workbook(Notes=[], Stats=[[], [], *([None, *row] for row in typed(ROWS))]),
    "ods": ods(ROWS),
    "HTML": f"<html><body><table>{tagged('tr', '<td><a>{}</a></td>')}</table>",
    "Excel's XML": f"<?xml?><Workbook><Table>{tagged('Row', '<Cell><Data>{}</Data></Cell>')}</Table>",
    "ZIP": zipped({"stats.csv": CLEAN, "__MACOSX/._stats.csv": "\0\0"}),
}


def test_a_clean_file_is_read_cell_for_cell_without_warnings():
    reading = read(CLEAN)
    line = Line(38, None, 950, 437, 190, 342, 0, 0, 57, 95, 95, 190, 285, 38, 19, 57, 57, 114)
    assert reading.entries[1] == Entry("Ana Peña", "Owls", line, None, "C", "00")
    assert [entry.number for entry in reading.entries] == ["0", "00", "12", "5"]
    assert (reading.basis, reading.warnings) == ("totals", ())


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_entries(form):
    assert read(FORMS[form], "any.xls").entries == clean_entries()


def test_standard_input_is_a_file_too(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert read_players(["-"]).entries == clean_entries()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_unicode_and_windows_1252_are_read_right_and_only_a_guess_is_reported(encoding):
    for name in (
        "Søren Kjær",
        "Peña",
        "Gonçalves",
        "Niccolò",
        "Lebœuf",
        "Þór Ægisson",
        "Šaric",
        "Éloïse Weiß",
    ):
        content, log = f"Name\tG\tPTS\n{name}\t10\t99\n", Log()
        assert decode(content.encode(encoding), "owls.csv", log) == content
        assert said(log.warnings, "Windows-1252", name.split()[0], "--encoding") == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Perić", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Zoë", "mac_roman"),
        ("Müller", "cp850"),
        ("八村", "cp932"),
    ],
)
def test_a_named_encoding_reads_the_files_that_are_not_unicode(name, encoding):
    files = [upload(f"Name,G,PTS\n{name},10,99\n".encode(each), each) for each in (encoding, "utf-8")]
    reading = read_players(files, ReadOptions(encoding=encoding))
    assert [entry.name for entry in reading.entries] == [name, name]
    assert not said(reading.notes, "not UTF-8")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Dvořák", "cp1250"),
        ("Vojtěch", "cp1250"),
        ("Michał", "cp1250"),
        ("Петров", "cp1251"),
        ("易建联", "gbk"),
    ],
)
def test_another_alphabet_is_refused_with_a_name_in_each_encoding_to_choose_from(name, encoding):
    choices = refusal(f"Name,G,PTS\nAnn Lee,9,80\n{name},10,99\n".encode(encoding)).splitlines()
    assert said(choices, f'"{name}"', f"--encoding {encoding}") and said(choices, "--encoding cp1252")


def test_utf_8_is_utf_8_however_rare_a_name():
    content = (DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines(keepends=True)[:14]
    assert "歌富匪茨" * 10 in lines("".join(content).replace("Andre Whitlow", "歌富匪茨" * 10))


def test_an_unknown_encoding_is_refused():
    assert 'no encoding "klingon"' in refusal(CLEAN.encode("cp1252"), encoding="klingon")


def test_single_spaces_may_separate_columns_as_well_as_names():
    assert lines("Name GP PTS\nAna de la Cruz 10 120\nBea Lund 9 80\n")["Ana de la Cruz"].points == 120


def test_a_quotation_mark_left_open_does_not_swallow_the_rows_below():
    reading = read(CLEAN.replace("Ana", '"Ana'))
    assert len(reading.entries) == 4
    assert said(reading.warnings, "row 3", "never closed")


TWO_ROW_HEADERS = [
    ",,Field goals,,,3PT,,,Free throws,,,,\nPlayer,GP,M,A,%,M,A,%,M,A,%,A,PTS\n",
    "Player,GP,FG,,,3PT,,,FT,,,AST,PTS\n,,Made,Att,Pct,Made,Att,Pct,Made,Att,Pct,,\n",
    ",,FG,,,3PT,,,FT,,,,\nPlayer,GP,FG,FGA,FG%,FG,FGA,FG%,FT,FTA,FT%,AST,PTS\n",
    "Player,GP,FG,Att,%,3PT,Att,%,FT,Att,%,A,PTS\n",
]


@pytest.mark.parametrize("header", TWO_ROW_HEADERS)
def test_a_column_takes_its_meaning_from_the_one_above_or_before(header):
    line = lines(header + "Ana,10,40,100,40,10,40,25,15,20,75,33,105\n")["Ana"]
    assert (line.field_goal_attempts, line.threes, line.three_attempts) == (100, 10, 40)
    assert (line.free_throw_attempts, line.assists) == (20, 33)


def test_merged_header_cells_in_a_web_page_keep_their_columns():
    page = """<table><tr><th rowspan=2>Player<th rowspan=2>GP<th colspan=2>Per Game<th colspan=2>Totals
        <tr><th>PTS<th>AST<th>PTS<th>AST<tr><td>Ana<sup>1</sup><td>3<td>33.3<td>1.3<td>100<td>4</table>"""
    assert lines(page) == {"Ana": Line(games=3, points=100, assists=4)}


def test_minutes_that_a_workbook_took_for_hours_are_minutes():
    rows = [["Name", "G", "MPG", "PTS"], ["Ana", 10, datetime.timedelta(hours=31, minutes=30), 99]]
    rows.append(["Bea", 10, datetime.time(8, 6), 20])
    assert [line.minutes for line in lines(workbook(Stats=rows)).values()] == [315, 81]


def teams_of(reading):
    return [entry.team for entry in reading.entries]


def test_each_of_several_files_is_a_team_named_for_the_file():
    files = [
        upload("Name,G,PTS\nAna,9,90\n", name) for name in ("river_owls-stats (2).csv", "LSU.csv", "LSU.txt")
    ]
    assert teams_of(read_players(files)) == ["River Owls", "LSU", "LSU 2"]


def test_each_sheet_of_a_workbook_is_a_team():
    head = ["Name", "G", "PTS"]
    reading = read(
        workbook(Owls=[head, ["Ana", 9, 90]], Hawks=[head, ["Bea", 9, 80]], Notes=[["Hi"], ["all"]])
    )
    assert teams_of(reading) == ["Owls", "Hawks"]
    assert said(reading.warnings, "Notes", "left out")


def test_a_scorebook_may_have_a_sheet_for_each_game():
    sheets = {name: [["Name", "PTS"], ["Ana", points]] for name, points in [("Game 1", 9), ("vs Hawks", 9)]}
    assert read(workbook(**sheets)).entries == (Entry("Ana", "Owls", Line(games=2, points=18)),)


def test_figures_split_over_several_tables_are_joined():
    sheet = "Name,GP,PTS,RPG\nAna,10,99,3.3\nBea,9,50,1.0\n\nName,Reb,Ast\nBea,9,7\nAna,33,20\n"
    assert lines(sheet)["Ana"] == Line(games=10, points=99, rebounds=33, assists=20)


def test_a_group_heading_reaches_only_the_columns_that_it_fits():
    line = lines("""
        ,,Minutes,,Scoring,,Rebounds,,,
        Player,GP,TOT,AVG,PTS,AVG,OFF,TOT,+/-,A
        Ana,10,300,30.0,99,9.9,5,20,-3,7
        Glossary,GP=Games played,,,3PM=3 pointers made
    """)["Ana"]
    assert (line.minutes, line.points, line.rebounds, line.assists) == (300, 99, 20, 7)


def test_a_second_table_of_the_same_players_is_not_counted_again():
    averages = [["Player", "Team", "G", "PTS"], *([*row[:2], 40, 9.5] for row in ROWS[1:])]
    for content in (workbook(Averages=averages, Totals=ROWS), delimited([*averages, [], *ROWS])):
        reading = read(content)
        assert reading.entries == clean_entries()
        assert said(reading.warnings, "left out", "another table")


@pytest.mark.parametrize(
    "content",
    [
        "Name,G,PTS\nOwls\nAna,9,90\nBea,9,70\nHawks\nCy,9,80\n",
        "Owls\nName,G,PTS\nAna,9,90\nBea,9,70\n\nHawks\nName,G,PTS\nCy,9,80\n",
        "Owls\nName,G,PTS,AST\nAna,9,90,1\nBea,9,70,1\n\nHawks\nName,PTS,G\nCy,80,9\n",
        "Team,Name,G,PTS\nOwls,Ana,9,90\n,Bea,9,70\nHawks,Cy,9,80\n,Di,9,10\n",
    ],
)
def test_teams_listed_one_under_another_stay_apart(content):
    assert teams_of(read(content, "league.csv"))[:3] == ["Owls", "Owls", "Hawks"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7 ...", "Save the table as CSV"),
        (b'{"players": []}', "JSON"),
        (b"<html><p>Not found", "no table"),
        (workbook(Stats=ROWS)[:900], "damaged"),
        (zipped({"photo.png": "x"}), "holds no CSV"),
    ],
)
def test_what_is_no_table_is_refused_by_name(content, words):
    message = refusal(content)
    assert message.startswith("owls.csv") and words in message


def test_a_stray_zero_byte_is_no_part_of_a_name():
    assert read(CLEAN.replace("Bea Lund", "Bea\0 Lund")).entries == clean_entries()
