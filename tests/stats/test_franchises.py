"""Real teams get their names and colors, their namesakes do not, and other spellings are linked."""

import csv
import re

import pytest

from kitgen.game.records import Game, TeamFacts
from kitgen.stats.tables.seasons import season_in_name, season_of_dates
from kitgen.stats.teams import franchises_called, link_facts, link_games, merge_facts, real_facts, recognize
from kitgen.store.bundled import data_table
from tests.helpers import SEASONS, needs_seasons


def names(teams, season=None, **known):
    return {team: each.name for team, each in recognize(teams.split(","), season, **known).items()}


@pytest.mark.parametrize(
    ("league", "season", "count"),
    [("nba", 1950, 17), ("nba", 1961, 8), ("nba", 1977, 22), ("nba", 2003, 29), ("nba", 2025, 30),
     ("wnba", 1997, 8), ("wnba", 2002, 16), ("wnba", 2024, 12), ("wnba", 2026, 15)],
)  # fmt: skip
def test_the_table_has_each_team_of_a_season_once_with_two_colors(league, season, count):
    rows = [row for row in data_table("franchises")[league] if row[2] <= season <= (row[3] or season)]
    assert len(rows) == len({row[6][0] for row in rows}) == count
    assert all(re.fullmatch("(#[0-9a-f]{6}){2}", row[4] + row[5]) and row[4] != row[5] for row in rows)


@pytest.mark.parametrize("league", ["nba", "wnba"])
def test_no_two_teams_of_a_season_have_one_color(league):
    for season in range(1947, 2028):
        rows = [row for row in data_table("franchises")[league] if row[2] <= season <= (row[3] or season)]
        assert len({row[4] for row in rows}) == len(rows), season


@needs_seasons
@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("season", [1972, 1996, 2019])
def test_a_real_seasons_codes_give_its_names_even_if_the_year_is_unknown(season, known):
    rows = csv.DictReader((SEASONS / f"nba-{season}" / "teams.csv").read_text(encoding="utf-8").splitlines())
    real = {row["team"]: row["name"] for row in rows}
    assert names(",".join(real), season if known else None) == real


def test_a_name_is_the_one_of_its_season_and_league():
    nba = {"rules": "nba", "full_length": True}
    assert names("CHA,WAS", 1996, **nba) == {"CHA": "Charlotte Hornets", "WAS": "Washington Bullets"}
    assert names("CHA,Washington", 2010, **nba) == {
        "CHA": "Charlotte Bobcats",
        "Washington": "Washington Wizards",
    }
    assert names("Grizzlies", 1999, **nba) == {"Grizzlies": "Vancouver Grizzlies"}
    assert names("CHI,MIN", 2024, rules="wnba") == {"CHI": "Chicago Sky", "MIN": "Minnesota Lynx"}
    assert names("Los Angeles", 2019, **nba) == {}


@pytest.mark.parametrize(
    ("teams", "rules", "full_length"),
    [
        ("Houston", "ncaa-men", True),
        ("Houston", "nba", False),
        ("Hawks,Bulls,Kings,Suns,Heat,Magic", "high-school", True),
        ("Houston,Memphis,Utah,Indiana,Minnesota,Washington", "ncaa-men", True),
        ("Hawks,Owls,Foxes", "nba", True),
        ("Connecticut", "wnba", True),
        ("HOU,MEM", "ncaa-men", True),
    ],
)
def test_a_college_or_youth_team_is_not_taken_for_its_namesake(teams, rules, full_length):
    assert names(teams, 2024, rules=rules, full_length=full_length) == {}


def test_a_favorite_is_found_by_any_of_its_names():
    assert {franchises_called(name)[0].name for name in ("the lakers", "LAL", "L.A. Lakers")} == {
        "Los Angeles Lakers"
    }
    assert franchises_called("Owls") == []


def test_a_teams_file_overrides_the_table_and_games_are_linked_through_both():
    teams = ["PHO", "CHI", "BOS", "UTA", "OWL"]
    known = merge_facts(teams, real_facts(recognize(teams, 2019, rules="nba")))
    given = link_facts([TeamFacts("Chicago Bulls", color="#123456"), TeamFacts("OWL", "River Owls")], known)
    suns, bulls, *_ = facts = merge_facts(teams, given + known)
    assert (suns.full_name, suns.color, suns.second_color) == ("Phoenix Suns", "#1d1160", "#e56020")
    assert bulls == TeamFacts("CHI", "Chicago Bulls", "#123456")
    games = [Game("PHX", "Chicago Bulls"), Game("River Owls", "Celtics"), Game("UTA", "Utah")]
    assert link_games(games, facts) == [Game("PHO", "CHI"), Game("OWL", "BOS"), Game("UTA", "Utah")]


def test_a_season_is_named_for_the_year_in_which_it_ends():
    assert (
        season_of_dates(["2025-11-04", "2025-12-07"]) == season_of_dates(["2025-09-28", "2026-05-01"]) == 2026
    )
    assert season_of_dates(["2024-05-14", "2024-10-20"]) == 2024
    assert season_of_dates(["2022-11-01", "2024-03-01"]) is None
    files = ("nba-1996 players.csv", "owls 2018-19", "export_2024-05-01")
    assert list(map(season_in_name, files)) == [1996, 2019, None]
