"""Teams' full names, colors and points allowed."""

import pytest

from kitgen.game.records import TeamFacts
from kitgen.stats.teams import read_teams
from tests.stats.samples import refusal, said, upload


@pytest.mark.parametrize(
    "content",
    [
        "team,name,games,points_allowed\nOWL,River Owls,20,1300",
        "team,name,games,points_allowed\nOWL,River Owls,20,65",
        "Team;Full name;GP;Opp PTS\nOWL;River Owls;20;1.300",
        "Abbr,Team,W,L,PA/G\nOWL,River Owls*,12,8,65.0\n,League Average,10,10,66.1",
    ],
)
def test_points_allowed_may_be_a_total_or_an_average(content):
    assert read_teams(upload(content)).teams == (TeamFacts("OWL", "River Owls", "", 20, 65),)


def test_points_allowed_that_could_be_either_are_reported():
    reading = read_teams(upload("team,games,points allowed\nOWL,3,120"))
    assert reading.teams[0].points_allowed == 40 and said(reading.warnings, "totals or averages")


@pytest.mark.parametrize(
    ("cell", "color"),
    [
        ("#1A2B3C", "#1a2b3c"),
        ("1a2b3c", "#1a2b3c"),
        ("#f00", "#ff0000"),
        ("Navy Blue / Gold", "#000080"),
        ("Forest Green", "#228b22"),
        ("", ""),
    ],
)
def test_a_color_is_hex_or_a_common_name(cell, color):
    assert read_teams(upload(f"team,color\nOWL,{cell}")).teams[0].color == color


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("team,color\nOWL,blurple", 'row 2, column "color": "blurple" is not a color'),
        ("team,points_allowed\nOWL,1300", "needs the games played"),
        ("team,color\nOWL,red\nOWL,blue", "row 3"),
        ("color,games\nred,3", "no column of teams"),
    ],
)
def test_a_fault_is_named(content, words):
    assert words in refusal(content, read_teams)
