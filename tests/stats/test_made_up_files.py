"""Small invented files in the forms that real exports have, against their right readings."""

import csv
from functools import cache
from pathlib import Path

import pytest

from kitgen.game.errors import InputError
from kitgen.game.records import appearances
from kitgen.stats.results.reader import read_games
from kitgen.stats.season_files import read_files, read_results
from tests.stats.samples import said

FOLDER = Path(__file__).parent / "made-up"
KNOWN = [
    known | {"file": key.parent.relative_to(FOLDER) / known["file"]}
    for key in sorted(FOLDER.rglob("expected.csv"))
    for known in csv.DictReader(key.read_text(encoding="utf-8").splitlines())
]


@cache
def players(file):
    return read_files(FOLDER / file)


def total(reading, figure):
    return sum(getattr(entry.source, figure) or 0 for entry in reading.entries)


@pytest.mark.parametrize(
    "known", [each for each in KNOWN if each["rows"] != "0"], ids=lambda known: known["file"].name
)
def test_a_file_reads_as_its_key_says(known):
    if known["kind"] == "players":
        points = [entry.source.points for entry in players(known["file"].as_posix()).entries]
    else:
        points = [game.home_points for game in read_games(FOLDER / known["file"]).games if game.played]
    assert (len(points), round(sum(points))) == (int(known["rows"]), int(known["points"]))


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


@pytest.mark.parametrize(
    ("file", "figures"),
    [
        ("rebound-columns-swapped.csv", {"offensive_rebounds": 462}),
        ("f3gm-f3ga.csv", {"three_attempts": 1133}),
        ("portuguese-headers.csv", {"turnovers": 566}),
        ("points-by-kind-of-shot.csv", {"threes": 444}),
        ("french-club-sheet.csv", {"threes": 19, "free_throws": 31}),
        ("polish-box-score.html", {"turnovers": 28, "steals": 6, "free_throws": 23}),
    ],
)
def test_each_figure_is_read_from_its_own_column(file, figures):
    assert {name: total(players(f"second-set/{file}"), name) for name in figures} == figures


def test_a_stray_figure_does_not_make_a_column_of_zeros_real():
    entries = players("second-set/one-stray-turnover-figure.csv").entries
    assert {entry.source.turnovers for entry in entries} == {None}


def test_the_season_the_teams_the_results_and_the_names_are_what_the_file_means():
    assert players("second-set/season-id-as-year.csv").season == "2024-25"
    assert players("second-set/league_2022_2023.csv").year == 2023
    assert len(players("second-set/team-column-with-season.csv").teams) == 2
    assert len(players("second-set/gid-and-score.csv").games) == 3
    assert {len(each.name.split()) for each in players("second-set/audio-text-in-name.html").entries} == {2}
    assert len(appearances(read_games(FOLDER / "second-set/one-team-two-names.csv").games)) == 6


@pytest.mark.parametrize(
    ("read", "file", "cause"),
    [
        (read_files, "per-100-unlabeled.csv", "per 100 possessions"),
        (read_files, "side-letter-as-team.csv", "no team is named"),
        (read_files, "games-all-zero.csv", '"games_played": every player has 0 games'),
        (read_files, "no-header-row.csv", "has no header"),
        (read_results, "play-by-play-as-results.csv", "it is play-by-play"),
    ],
)
def test_a_file_that_cannot_be_true_is_refused_for_its_real_cause(read, file, cause):
    with pytest.raises(InputError, match=cause):
        read(FOLDER / "second-set" / file)
