"""Small invented files in the forms that real exports have, against their right readings."""

import csv
from pathlib import Path

import pytest

from kitgen.game.records import appearances
from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import read_games
from tests.stats.samples import said

FOLDER = Path(__file__).parent / "made-up"
KNOWN = list(csv.DictReader((FOLDER / "expected.csv").read_text(encoding="utf-8").splitlines()))


def players(file):
    return read_players([FOLDER / file])


def total(reading, figure):
    return sum(getattr(entry.source, figure) for entry in reading.entries)


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["file"])
def test_a_file_reads_as_its_key_says(known):
    if known["kind"] == "players":
        points = [entry.source.points for entry in players(known["file"]).entries]
    else:
        points = [game.home_points for game in read_games(FOLDER / known["file"]).games if game.played]
    assert (len(points), sum(points)) == (int(known["rows"]), int(known["points"]))


def test_totals_under_the_name_of_an_average_are_not_multiplied():
    reading = players("per-game-name-holds-totals.csv")
    assert total(reading, "assists") == 235 and said(reading.warnings, '"APG"', "season totals")


@pytest.mark.parametrize("file", ["mascot-as-team.csv", "mascot-as-team-silent.csv"])
def test_schools_that_share_a_mascot_stay_apart(file):
    assert len(appearances(read_games(FOLDER / file).games)) == 6


def test_no_minutes_for_a_scorer_are_unknown():
    assert said(players("zero-minutes-with-points.csv").warnings, "0 minutes for a player who scored")


def test_spanish_rebounds_and_steals_are_read():
    reading = players("spanish-long-names.csv")
    assert (total(reading, "rebounds"), total(reading, "steals")) == (131, 25)
