"""What is impossible or ambiguous is refused, with its row, its column and the fix."""

import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest

from kitgen.game.errors import InputError
from kitgen.stats.inputs import LIMITS
from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import read_games
from kitgen.stats.subscribers import read_subscribers
from kitgen.stats.teams import read_teams
from kitgen.store.bundled import DATA
from tests.stats.samples import CLEAN, ROWS, delimited, ods, read, refusal, said, upload, workbook, zipped


def edited(**cells):
    """The clean file, with these cells of row 4 changed."""
    changed = [cells.get(name.replace("3P", "T"), cell) for name, cell in zip(ROWS[0], ROWS[3], strict=True)]
    return delimited([*ROWS[:3], changed, *ROWS[4:]])


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        ({"FGA": "20"}, "FG", '22 made is more than 20 attempted (column "FGA")'),
        ({"FTA": "5"}, "FT", "6 made is more than 5"),
        ({"T": "23", "TA": "30"}, "3P", "23 threes is more than 22 field goals"),
        ({"TA": "50"}, "3PA", "46 threes missed is more than all 38"),
        ({"PTS": "84"}, "PTS", "84 points do not add up"),
        ({"TOV": "-3"}, "TOV", "is negative"),
        ({"AST": "ten"}, "AST", "is not a number"),
        ({"STL": "1e99"}, "STL", "far too large"),
        ({"BLK": "2.5"}, "BLK", "not a whole number"),
        ({"PTS": "=SUM(A1)"}, "PTS", "is a formula"),
        ({"MP": "2100"}, "MP", "2100 minutes in 20 games"),
        ({"G": "0"}, "G", "in 0 games"),
        ({"Player": "", "No": ""}, "Player", "the name is blank"),
    ],
)
def test_an_impossible_cell_is_named(cells, column, words):
    message = refusal(edited(**cells))
    assert message.startswith(f'owls.csv, row 4, column "{column}": ') and words in message


def test_all_problems_in_all_files_are_listed_at_once():
    bad = edited(FGA="20").replace(",57,114,", ",-57,114,").replace(",620", ",720")
    with pytest.raises(InputError) as caught:
        read_players([upload(bad), upload("", "hawks.csv")])
    assert sorted(re.findall(r"row (\d)", str(caught.value))) == ["3", "4", "5"]
    assert said(caught.value.problems, "hawks.csv is empty")


def test_a_scorers_slip_keeps_the_points_and_is_reported():
    reading = read(edited(PTS="55"))
    line = reading.entries[2].source
    assert line.points == 2 * line.field_goals + line.threes + line.free_throws == 55
    assert said(reading.warnings, "row 4", "do not add up")


def test_a_percentage_that_disagrees_is_reported():
    reading = read("Name,G,FG,FGA,FG%,FT,PTS\nAna,9,40,200,.400,0,80\n")
    assert said(reading.warnings, 'row 2, column "FG%"', "not 40 of 200")


@pytest.mark.parametrize(
    "date", ["7-Mar", "Mar-07", "3/7/2024", "2024-03-07", "45358", datetime.date(2024, 3, 7)]
)
def test_a_pair_that_a_spreadsheet_made_a_date_is_refused(date):
    rows = [["Name", "G", "FG", "FT", "PTS"], ["Ana", 1, "0-4", "0-0", 0], ["Bea", 1, date, "0-0", 6]]
    message = refusal(workbook(Box=rows))
    assert 'row 3, column "FG"' in message and "a date" in message and "as text" in message


def test_a_row_with_a_cell_too_many_or_too_few_is_never_read_shifted():
    assert "row 4 has more cells than the header" in refusal(CLEAN.replace("Bea Lund", "Lund, Bea"))
    assert "row 4 has fewer cells than the header" in refusal(CLEAN.replace(",8,24,", ",24,"))


def test_columns_shifted_throughout_get_one_explanation():
    rows = [[f"P{at}", *ROWS[1][1:5], *ROWS[1][4:-1]] for at in range(50)]
    message = refusal(delimited([ROWS[0], *rows]))
    assert "columns are shifted" in message.splitlines()[0] and len(message.splitlines()) < 12


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Player,Pos,Height\nAna,G,5-9\n", "a roster with no statistics"),
        ("Team,G,PTS\nOwls,10,700\nHawks,10,650\n", "teams, not of players"),
        ("Name,G,MP,PTS\nOwls,10,2000,700\nHawks,10,2000,650\n", "teams, not of players"),
        ("Player,PTS,REB\nAna,21.5,4.2\n", "without games"),
        ("Player,G,REB\nAna,10,42\n", "no column of points"),
        ("Ana,10,42\nBea,10,40\n", "has no header"),
        ("Player,G,PTS\n", "no players"),
    ],
)
def test_a_table_of_something_else_is_refused_for_what_it_is(content, words):
    assert words in refusal(content)


def test_a_missing_file_is_named_with_its_nearest_neighbor(tmp_path):
    (tmp_path / "players.csv").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(InputError, match=r'Cannot find .*player\.csv\. Did you mean "players\.csv"'):
        read_players([tmp_path / "player.csv"])
    with pytest.raises(InputError, match="is a folder"):
        read_players([tmp_path])


def test_each_limit_is_stated_when_it_is_passed():
    assert LIMITS["rows"] >= 250_000
    assert f"{LIMITS['rows']:,} rows" in refusal(b"Name,G,PTS\n" + b"A,1,2\n" * (LIMITS["rows"] + 1))
    assert f"{LIMITS['columns']:,} columns" in refusal("Name,G,PTS" + ",x" * LIMITS["columns"])
    assert f"{LIMITS['file_mb']} MB" in refusal(bytes(LIMITS["file_mb"] * 1_000_000 + 1))
    for cell in ("x" * (LIMITS["cell_characters"] + 1), '"' + "x" * 200_000 + '"'):
        assert "row 4: a cell is longer than the limit" in refusal(CLEAN.replace("Bea Lund", cell))


def test_a_workbook_that_unpacks_to_something_huge_is_refused():
    content = io.BytesIO(workbook(Stats=ROWS))
    with (
        zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("pad", "w") as pad,
    ):
        for _ in range(LIMITS["unpacked_mb"] + 1):
            pad.write(bytes(1_000_000))
    assert "unpacks to more than" in refusal(content.getvalue())


def test_a_workbook_with_one_far_cell_is_refused_before_memory_is_set_aside():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["ZZ400000"] = "Player", 1
    book.save(content)
    far = '<table:table-row table:number-rows-repeated="900000">'
    far += '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    assert "which is the limit" in refusal(content.getvalue())
    assert "which is the limit" in refusal(ods(ROWS, far))


ODD_CELLS = [
    *[
        "",
        " ",
        "0",
        "-1",
        "0.5",
        "1,5",
        "99999",
        "1e308",
        "nan",
        "inf",
        "²",
        "٣",
        "3-7",
        "7-3",
        "1.2.3-4",
        "12:34",
    ],
    *[
        "45%",
        "7-Mar",
        "TOT",
        "Total",
        '"',
        "\n",
        "\0",
        "=A1",
        "\\",
        ",",
        "*",
        "(So)",
        "2019",
        "a@b.co",
        "@",
        "Jr., Jr.",
    ],
    *[
        "Player",
        "Team",
        "G",
        "MP",
        "PPG",
        "FG",
        "2P",
        "3PA",
        "FG%",
        "Date",
        "Season",
        "usage",
        "Opponent",
        "Score",
    ],
]


def mangled(chance, text):
    rows = [line.split(",") for line in text.splitlines()][: chance.randint(2, 9)]
    for _ in range(chance.randint(1, 4)):
        row, place, odd = chance.choice(rows), chance.randrange(len(rows[0]) + 1), chance.choice(ODD_CELLS)
        match chance.randrange(6):
            case 0:
                rows = [
                    each[:place] + each[place + chance.choice([1, 1, 9]) :] if each is row else each
                    for each in rows
                ]
            case 1:
                rows = [each[:place] + each[place + 1 :] for each in rows]
            case 2:
                rows = rows[:1] + [[*each[:place], odd, *each[place + 1 :]] for each in rows[1:]]
            case 3:
                rows.insert(chance.randrange(len(rows)), list(row))
            case _:
                row[place : place + 1] = [odd]
    content = bytearray("\n".join(map(",".join, rows)).encode())
    if chance.random() < 0.15:
        content = bytearray(chance.choice([ods(rows), zipped({"a.csv": bytes(content)}), content + b" "]))
        content[chance.randrange(len(content))] = chance.randrange(256)
    return bytes(content)


def sound_players(source):
    entries = read_players([source]).entries
    assert len({(entry.name, entry.team) for entry in entries}) == len(entries) > 0
    for entry in entries:
        line = entry.source
        assert entry.name
        for part, whole in [
            (line.field_goals, line.field_goal_attempts),
            (line.threes, line.three_attempts),
            (line.free_throws, line.free_throw_attempts),
            (line.threes, line.field_goals),
            (line.three_attempts, line.field_goal_attempts),
        ]:
            assert part is None or whole is None or part <= whole
        if None not in (line.field_goals, line.free_throws):
            assert 2 * line.field_goals + (line.threes or 0) + line.free_throws == pytest.approx(
                line.points, abs=0.6
            )


SAMPLES = [
    (sound_players, CLEAN),
    (
        sound_players,
        "Name,GP,MIN,FG,FG%,3P,FT,PTS\nAna,30,30.1,5.1-10.2,50,1.0-3.1,2.0-2.5,13.2\nBea,9,4.0,0.3-1.0,33,0-0,0.1-0.2,0.8",
    ),
    (sound_players, "Date,Name,MIN,2PM,3PM,FTM,PTS\n1/5/24,Ana,30:10,4,1,2,13\n1/6/24,Ana,12:00,1,0,0,2"),
    (sound_players, "name,team,threes,usage\nAna,Owls,9,4\nBea,Owls,2,7"),
    *(
        (reader, (DATA / "demo" / f"{name}.csv").read_text(encoding="utf-8"))
        for reader, name in [(read_games, "games"), (read_teams, "teams"), (read_subscribers, "subscribers")]
    ),
]


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_a_mangled_file_is_read_soundly_or_refused_and_never_crashes(sample):
    reader, text = SAMPLES[sample]
    chance, refused, tries = random.Random(sample), 0, 12
    for _ in range(tries):
        try:
            reader(upload(mangled(chance, text)))
        except InputError:
            refused += 1
    assert 0 < refused < tries


def test_one_row_with_many_faults_is_not_taken_for_shifted_columns():
    header = "Player,G,MP,ORB,DRB,TRB,AST,STL,BLK,TOV,PTS\n"
    rows = "".join(f"Ana {letter * 3},20,400,20,40,60,30,15,5,25,150\n" for letter in "abcdefghijklmnopqrst")
    reading = read(header + rows + "Bea Lund,0,900,60,90,150,80,50,45,70,400\n")
    assert len(reading.entries) == 20 and said(reading.warnings, "row 22", "left out")
