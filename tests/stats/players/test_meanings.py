"""What the figures mean: totals, averages, games, pairs, clocks and grades."""

import random

import pytest

from kitgen.game.line import GRADES, Entry, Grades, Line
from kitgen.stats.tables.cells import grades_csv
from tests.stats.samples import CLEAN, delimited, lines, read, refusal, said


def league():
    """Sixty invented lines of totals, from stars to the end of the bench."""
    chance = random.Random(1)
    for number in range(60):
        games = chance.randint(3, 30)
        minutes = games * chance.choice([3, 5, 8, 15, 25, 33])
        tried = [round(minutes * rate * chance.uniform(0.6, 1.4)) + 1 for rate in (0.22, 0.1, 0.1)]
        two, three, free = (
            round(n * share * chance.uniform(0.8, 1.2))
            for n, share in zip(tried, (0.5, 0.35, 0.7), strict=True)
        )
        counts = [
            two + three,
            tried[0] + tried[1],
            three,
            tried[1],
            free,
            tried[2],
            2 * two + 3 * three + free,
        ]
        yield f"Player {number}", games, minutes, counts


def averaged(span=None, shares=True):
    rows = [["Player", "G", "MP", "FG", "FGA", "3P", "3PA", "FT", "FTA", "PTS", "FG%", "3P%", "FT%"]]
    for name, games, minutes, counts in league():
        over = minutes / span if span else games
        played = minutes if span else f"{minutes / games:.1f}"
        percents = [f"{counts[at] / counts[at + 1]:.3f}" for at in (0, 2, 4)]
        rows.append([name, games, played, *(f"{count / over:.1f}" for count in counts), *percents])
    return [row if shares else row[:-3] for row in rows]


@pytest.mark.parametrize(
    ("span", "basis"), [(None, "per-game"), (36, "per-36"), (40, "per-40"), (48, "per-48")]
)
def test_averages_are_told_apart_reported_and_turned_into_totals_that_add_up(span, basis):
    reading = read(delimited(averaged(span)))
    assert reading.basis == basis
    assert said(reading.warnings, "read as averages")
    for entry, (_, _, minutes, counts) in zip(reading.entries, league(), strict=True):
        line = entry.source
        assert (line.minutes, line.points) == pytest.approx((minutes, counts[-1]), abs=1.6)
        assert 2 * line.field_goals + line.threes + line.free_throws == round(line.points)


def test_one_teams_averages_by_the_minute_are_not_taken_for_a_games():
    head, *rows = averaged(span=36)
    regulars = [row for row in rows if row[2] / row[1] >= 15][:10]
    reading = read(delimited([head, *regulars]))
    assert reading.basis == "per-36" and said(reading.warnings, "a guess", "--basis per-40")
    assert read(delimited([["Per 40 Minutes"], head, *regulars])).basis == "per-40"


def test_figures_per_100_possessions_are_refused():
    assert "per 100 possessions" in refusal(delimited(averaged(span=57)))


def test_percentages_sharpen_rounded_averages():
    def error(shares):
        pairs = zip(lines(delimited(averaged(shares=shares))).values(), league(), strict=True)
        return sum(
            abs(line.free_throws / (line.free_throw_attempts or 1) - true[4] / true[5])
            for line, (*_, true) in pairs
        )

    assert error(shares=True) < error(shares=False) / 2


@pytest.mark.parametrize(
    "spell", [lambda x: f"{100 * x:.1f}", lambda x: f"{x:.1%}", lambda x: f"{x:.3f}".lstrip("0")]
)
def test_a_percentage_may_be_spelled_in_any_usual_way(spell):
    head, *rows = averaged()
    spelled = [[*row[:-3], *(spell(float(share)) for share in row[-3:])] for row in rows]
    assert lines(delimited([head, *spelled])) == lines(delimited(averaged()))


def test_decimal_commas_are_decimals():
    assert lines(delimited(averaged(), ";").replace(".", ",")) == lines(delimited(averaged()))


def test_the_basis_can_be_given_where_whole_numbers_hide_it():
    sheet = "Name,Games,Points\nAna,12,14\nBea,12,8\nCy,10,3\n"
    assert said(read(sheet).warnings, "very low", "--basis per-game")
    assert lines(sheet, basis="per game")["Ana"].points == 168
    assert 'Did you mean "per-game"' in refusal(sheet, basis="pergam")


def test_totals_and_averages_may_share_a_sheet():
    stated = lines("Name,GP,PPG,Reb/G,Total assists,MIN\nAna,10,12.5,4,30,28.5\n")["Ana"]
    assert stated == Line(games=10, minutes=285, points=125, rebounds=40, assists=30)
    reading = read("Name,GP,PTS,REB\nAna,10,125,4.5\nBea,10,80,2.1\n")
    assert reading.entries[0].source == Line(games=10, points=125, rebounds=45)
    assert said(reading.warnings, '"REB" was read as averages')


def test_total_shots_beside_average_points_stay_totals():
    line = lines("Name,GP,FGM,FGA,3PM,FTM,PTS\nAna,30,150,301,20,51,12.4\nBea,30,50,120,0,10,3.7\n")["Ana"]
    assert (line.field_goal_attempts, line.points) == (301, 371)


def test_game_rows_are_summed_and_a_game_missed_is_not_a_game():
    reading = read("""
        Date,Player,Starter,MIN,FG,3PT,FT,PTS
        1/5/24,Ana,TRUE,30:30,5-9,1-2,2-2,13
        1/5/24,Bea,FALSE,Did Not Play,,,,
        1/9/24,ana,FALSE,20:30,2-8,0-3,0-0,4
        1/9/24,Bea,TRUE,4:00,0-0,0-0,0-0,0
        1/9/24,Bea,TRUE,4:00,0-0,0-0,0-0,0
    """)
    ana, bea = (entry.source for entry in reading.entries)
    assert reading.basis == "game-rows"
    assert ana == Line(2, 1, 51, 17, 7, 17, 1, 5, 2, 2)
    assert (bea.games, bea.minutes) == (1, 4)


def test_a_scorebook_may_have_a_column_for_each_game():
    reading = read("Name,Game 1,Game 2,vs Hawks,Total\nAna,10,,7,17\nBea,0,2,4,6\n")
    assert [entry.source for entry in reading.entries] == [Line(games=2, points=17), Line(games=3, points=6)]


@pytest.mark.parametrize("pair", ["{}-{}", "{}/{}", "{} of {}", "{}–{}"])
def test_made_and_attempted_may_share_a_cell(pair):
    cells = ",".join(pair.format(*each) for each in [(10, 8), (40, 100), (10, 40), (15, 20)])
    line = lines(f"Player,GP-GS,FGM-A,3FG-FGA,FT-FTA,PTS\nAna,{cells},105\n")["Ana"]
    assert line == Line(10, 8, None, 105, 40, 100, 10, 40, 15, 20)


@pytest.mark.parametrize("clock", ["310:30", "5:10:30", "310:30:00", "PT310M30.00S", "310.5"])
def test_minutes_may_be_a_clock(clock):
    assert lines(f"Name,G,Min,PTS\nAna,10,{clock},99\n")["Ana"].minutes == 310


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,G,2PM,2PA,3PM,3PA,FTM,FTA\nAna,10,30,60,10,40,15,20\n",
        "Name,G,FG,FGA,2P,2PA,FT,FTA,PTS\nAna,10,40,100,30,60,15,20,105\n",
        "Name,G,FG,FGA,3PA,FT,FTA,PTS\nAna,10,40,100,40,15,20,105\n",
        "Name,G,FG,FG%,3P,3P%,FT,FT%,PTS\nAna,10,40,40,10,25,15,75,105\n",
        "Name,G,FGA,FG%,3PA,3P%,FTA,FT%,PTS\nAna,10,100,.4,40,.25,20,.75,105\n",
        "Name,G,FG,FGA,3P,3PA,FT,FTA,PTS\nAna,10,30,60,10,40,15,20,105\nBea,10,5,9,5,9,0,0,25\n",
    ],
)
def test_what_follows_from_the_rest_of_a_line_is_worked_out(sheet):
    assert lines(sheet)["Ana"] == Line(10, None, None, 105, 40, 100, 10, 40, 15, 20)


def test_points_left_over_from_twos_and_free_throws_are_threes():
    line = lines("Name,G,2PM,FTM,PTS\nAna,10,30,15,105\n")["Ana"]
    assert (line.field_goals, line.threes) == (40, 10)


def test_name_games_and_points_are_enough_and_nothing_is_estimated():
    reading = read("Name,Games,Points\nAna,12,140\nBea,11,\n")
    assert [entry.source for entry in reading.entries] == [
        Line(games=12, points=140),
        Line(games=11, points=0),
    ]
    assert said(reading.warnings, "gives no minutes, field goals")


def test_a_blank_is_zero_only_where_it_plainly_means_zero():
    ana, bea, cy = lines("""
        Name,G,FG,FGA,3P,3PA,FT,FTA,STL,BLK,TOV,PTS
        Ana,20,100,200,,,10,20,,,,210
        Bea,20,10,,,,,,4,,5,20
        Cy,20,,,,,,,1,,,30
    """).values()
    assert (ana.steals, cy.turnovers, bea.free_throw_attempts) == (0, 0, 0)
    assert (ana.threes, ana.blocks, ana.turnovers, bea.field_goal_attempts, cy.field_goals) == (None,) * 5


def test_what_an_app_never_counted_is_unknown_and_not_zero():
    reading = read("Name,G,MIN,FGM,FGA,FTM,FTA,TO,PTS\nAna,20,0,100,100,10,20,0,210\nBea,20,0,9,9,0,0,0,18\n")
    line = reading.entries[0].source
    assert (line.minutes, line.turnovers, line.field_goal_attempts) == (None, None, None)
    assert said(reading.warnings, "never missed")


def test_a_column_can_be_named_or_ignored_by_hand():
    sheet = CLEAN.replace("Player", "Kid").replace("TOV", "Oops")
    assert '--map "Kid=name"' in refusal(sheet)
    assert said(read(sheet, columns={"Kid": "name"}).warnings, "no turnovers", '"Oops"', "--map")
    line = lines(sheet, columns={"kid": "name", "Oops": "TOV", "BLK": "ignore"})["Bea Lund"]
    assert (line.turnovers, line.blocks) == (14, None)
    assert 'Did you mean "turnovers"' in refusal(sheet, columns={"Oops": "turnoverz"})
    assert 'Did you mean "Oops"' in refusal(sheet, columns={"Kid": "name", "Ops": "turnovers"})


def test_of_two_columns_with_one_name_the_first_is_read_and_the_second_can_be_asked_for():
    sheet = "Name,G,PTS,PTS\nAna,10,100,200\n"
    assert said(read(sheet).warnings, '--map "column 4=points"')
    assert lines(sheet, columns={"column 4": "points"})["Ana"].points == 200


SEASONS = "Season,Name,G,3P,PTS\n2017-18,Ana,10,,100\n2018-19,Ana,10,5,150\n"


def test_several_seasons_are_listed_and_one_must_be_chosen():
    assert "2017-18, 2018-19" in refusal(SEASONS) and "--season" in refusal(SEASONS)
    assert 'no season "2001"' in refusal(SEASONS, season="2001")
    for wanted in ("2017-18", "2018", "2017/2018"):
        reading = read(SEASONS, season=wanted)
        assert (reading.season, reading.entries[0].source) == ("2017-18", Line(games=10, points=100))


def test_class_years_are_not_seasons():
    assert len(lines("Name,Year,G,PTS\nAna,Fr,10,100\nBea,Sr,10,90\n")) == 2


def test_playoff_lines_are_not_mixed_with_the_regular_season():
    reading = read("Name,Stage,G,PTS\nAna,Playoffs,3,30\nAna,Regular Season,10,100\n")
    assert [entry.source.points for entry in reading.entries] == [100]
    assert said(reading.warnings, "Left out the playoffs")


def test_any_of_the_grades_make_a_grade_sheet():
    reading = read('Name,Pos,Threes,Drawing fouls\nAna,PG,9,"6,5"\nBea,,,\n')
    assert reading.basis == "grades"
    assert reading.entries[0] == Entry("Ana", "Owls", Line(), Grades(threes=9, drawing_fouls=6.5), "PG")
    assert reading.entries[1].grades == Grades()


def test_baskets_are_never_taken_for_grades():
    entry = read("Name,Games,Twos,Threes,Free throws\nAna,2,9,3,4\n").entries[0]
    assert (entry.grades, entry.source.points) == (None, 31)
    assert said(read("Name,Twos,Threes\nAna,9,3\n").warnings, "read as grades")


def test_a_grade_out_of_range_names_its_cell():
    assert 'row 2, column "usage": "11" is not a grade' in refusal("name,usage\nAna,11\n")


def test_exported_grades_read_back_the_same_and_run_no_formula():
    grades = Grades(*(1.25 + at * 0.75 for at in range(len(GRADES))))
    entries = tuple(
        Entry(name, "@Home", Line(), grades, "G-F", "00")
        for name in ("=1+1", "Ilija Marković", "Ana (2)", "<b>")
    )
    content = grades_csv((entry, grades) for entry in entries)
    assert b"\n'=1+1,'@Home," in content
    assert read(content).entries == entries
