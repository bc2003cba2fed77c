"""Files as people really saved them, against their known readings."""

import csv

import pytest

from kitgen.game.errors import InputError
from kitgen.stats.inputs import ReadOptions
from kitgen.stats.players.reader import read_players
from tests.helpers import SEASONS, needs_seasons

pytestmark = needs_seasons

KEY = SEASONS / "as-saved.csv"
KNOWN = list(csv.DictReader(KEY.read_text(encoding="utf-8").splitlines())) if KEY.exists() else []
REFUSALS = {
    "bbref_pergame_repeated_headers_multiseason.csv": "holds the seasons 1991, .* --season",
    "ncaa_org_players_2019_ragged.tsv": "more cells than the header",
    "sr_college_roster_only.csv": "a roster with no statistics columns",
    "bbref_team_table_not_players.xlsx": "a table of teams, not of players",
    "too_few_columns.xlsx": "without games kitgen cannot tell totals from averages",
}


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["file"])
def test_a_real_file_is_read_or_refused_as_its_key_says(known):
    path = SEASONS / "as-saved" / known["file"]
    if known["or_refused_because"]:
        with pytest.raises(InputError, match=REFUSALS[path.name]):
            read_players([path])
        return
    reading = read_players([path])
    points = [entry.source.points for entry in reading.entries]
    assert len(points) == int(known["rows"])
    assert reading.entries[points.index(max(points))].name == known["top_scorer"]
    assert sum(points) == pytest.approx(int(known["total_points"]), rel=0.01 if "per" in reading.basis else 0)


def test_a_season_before_threes_and_turnovers_lacks_them():
    entries = read_players([SEASONS / "nba-1972" / "players.csv"]).entries
    assert {(entry.source.threes, entry.source.turnovers) for entry in entries} == {(None, None)}


def test_one_of_many_seasons_is_read_without_its_repeated_headers():
    path = SEASONS / "as-saved" / "bbref_pergame_repeated_headers_multiseason.csv"
    chosen = read_players([path], ReadOptions(season="2018-19")).entries
    totals = read_players([SEASONS / "nba-2019" / "players.csv"]).entries
    assert len(chosen) == len(totals)
    assert sum(entry.source.points for entry in chosen) == pytest.approx(
        sum(entry.source.points for entry in totals), rel=0.001
    )
