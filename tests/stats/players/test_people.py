"""Each player comes once a team, under a name fit to print."""

import pytest

from kitgen.stats.players.reader import read_players
from tests.stats.samples import CLEAN, clean_entries, delimited, lines, read, refusal, said, upload


def names(*spellings):
    return list(
        lines(
            delimited([["Player", "G", "PTS"], *([name, 10, 70 + at] for at, name in enumerate(spellings))])
        )
    )


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Ana Ruiz\\ruizan01", "Ana Ruiz"),
        ("Ana Ruiz*\\ruizan01", "Ana Ruiz"),
        ("A. Ruiz (So)", "A. Ruiz"),
        ("Ruiz, Ana", "Ana Ruiz"),
        ("Ana Ruiz†[a][12]", "Ana Ruiz"),
        ("Ruiz, Ana 03 Ruiz, Ana", "Ana Ruiz"),
        ("MCCOY-O'HARA, TJ", "TJ McCoy-O'Hara"),
        ("WEBSTER III, AL", "Al Webster III"),
        ("Ruiz, Jr., Leo", "Leo Ruiz Jr."),
        ("Ruiz, Leo Jr.", "Leo Ruiz Jr."),
        ("Leo Ruiz, Jr.", "Leo Ruiz, Jr."),
        ("Ruiz, JR", "JR Ruiz"),
        ("Luka PeriÄ‡", "Luka Perić"),
        ("Al O&#39;Hara", "Al O'Hara"),
        ("Al O’Hara", "Al O'Hara"),
        ("DeShawn van der Berg", "DeShawn van der Berg"),
        ("Joe Average", "Joe Average"),
        ("Nan", "Nan"),
        ("<b>R&D</b>", "<b>R&D</b>"),
    ],
)
def test_names_are_cleaned(spelling, name):
    assert names(spelling) == [name]


def test_first_and_last_names_may_have_a_column_each():
    assert list(lines("Last,First,G,PTS\nRuiz,Ana,10,99\n")) == ["Ana Ruiz"]


def test_a_column_with_no_name_may_hold_the_names():
    assert list(lines("Rk,,G,PTS\n1,Ana Ruiz,10,99\n")) == ["Ana Ruiz"]


@pytest.mark.parametrize(
    ("form", "field", "value"),
    [("{}DAL", "team", "DAL"), ("{} SF", "position", "SF"), ("#23 {}", "number", "23")],
)
def test_what_a_site_writes_beside_each_name_is_taken_from_it(form, field, value):
    people = ["Ana Ruiz", "Leo Lund Jr.", "Cy Okoro"]
    entries = read("Name,G,PTS\n" + "".join(f"{form.format(name)},10,99\n" for name in people)).entries
    assert [(entry.name, getattr(entry, field)) for entry in entries] == [(name, value) for name in people]


def test_positions_come_in_many_spellings():
    cells = ["Point Guard", "g/f", "5", "Forward-Center", "SG-PG-SF", "GF", "coach"]
    reading = read("Name,Pos,G,PTS\n" + "".join(f"P{at},{cell},9,99\n" for at, cell in enumerate(cells)))
    assert [entry.position for entry in reading.entries] == ["PG", "G-F", "C", "F-C", "SG-PG", "G-F", ""]
    assert said(reading.warnings, '"coach"')


@pytest.mark.parametrize("mark", ["TOT", "2TM"])
def test_a_traded_player_comes_once_a_team(mark):
    reading = read(f"Player,Tm,G,PTS\nAna,{mark},30,300\nAna,OWL,10,100\nAna,HWK,20,200\n")
    assert [(entry.team, entry.source.points) for entry in reading.entries] == [("OWL", 100), ("HWK", 200)]
    assert said(reading.notes, "row 2", "dropped", mark)


def test_a_traded_player_with_only_his_sum_is_kept_and_reported():
    reading = read("Player,Tm,G,PTS\nAna,2TM,30,300\nBea,OWL,10,100\n")
    assert len(reading.entries) == 2 and said(reading.warnings, "Ana", "2TM")


def test_namesakes_on_one_team_stay_apart():
    assert names("Ana Ruiz", "Ana Ruiz", "Ana Ruiz (2)") == ["Ana Ruiz", "Ana Ruiz (3)", "Ana Ruiz (2)"]
    assert list(lines("Name,#,G,PTS\nAna,4,9,99\nAna,00,9,99\n")) == ["Ana #4", "Ana #00"]


def test_namesakes_in_game_rows_are_told_apart_by_id_or_jersey():
    for column in ("Player ID", "Jersey"):
        sheet = f"Game,Name,{column},PTS\n1,Ana,4,10\n1,Ana,5,1\n2,Ana,4,20\n2,Ana,5,2\n"
        assert [line.points for line in lines(sheet).values()] == [30, 3]


def test_a_row_or_a_file_given_twice_counts_once():
    reading = read_players([upload(CLEAN), upload(CLEAN)])
    assert reading.entries == clean_entries()
    assert said(reading.warnings, "same row")


def test_a_file_in_which_everyone_comes_twice_is_refused():
    rows = "".join(f"P{at % 5},{10 + at},{100 + at}\n" for at in range(10))
    assert "comes a second time" in refusal("Name,G,PTS\n" + rows)


def test_a_player_who_never_played_or_shot_is_no_error():
    found = lines(CLEAN + "Eve Bench,Owls,9,G,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0\nFay Late,Owls\n")
    for name in ("Eve Bench", "Fay Late"):
        assert (found[name].games, found[name].points, found[name].field_goal_attempts) == (0, 0, 0)


@pytest.mark.parametrize(
    "label", ["Total", "TEAM", "Opponents", "School Totals", "League Average", "", "Season"]
)
def test_a_row_about_the_whole_team_is_dropped_and_reported(label):
    reading = read(f"Name,G,PTS\nAna,9,90\nBea,9,50\nCy,9,20\n{label},9,160\n")
    assert [entry.name for entry in reading.entries] == ["Ana", "Bea", "Cy"]
    assert said(reading.notes, "row 5", "dropped")


def test_a_star_with_half_the_points_is_not_taken_for_the_total():
    assert len(lines("Name,G,PTS\nAna,9,160\nBea,9,90\nCy,9,50\nDi,9,20\n")) == 4


def test_a_team_typed_in_another_case_is_the_same_team():
    reading = read(CLEAN.replace("Lund,Owls", "Lund,owls"))
    assert reading.entries == clean_entries() and said(reading.warnings, '"owls"')
