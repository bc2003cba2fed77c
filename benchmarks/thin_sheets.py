"""How well do teams keep their strength when the players file lacks columns, and there are no results?

    python -m benchmarks.thin_sheets SEASONS [NAME ...]
    python -m benchmarks.thin_sheets SEASONS --covariance

SEASONS is as for accuracy.py. Each season is built from each set of columns, and replays its real schedule.
The baseline takes three quarters of a team's real scoring above the average for its margin.
Each season is also tried with a covariance that was made without it.
The second form prints the covariance that data/team-figures.toml holds.
"""

import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.accuracy import replay, rms
from kitgen.game.line import FIGURES, by_team
from kitgen.league.schedule import standings
from kitgen.model.fitting import seasons as estimating
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.fitting.league_type import infer_rules
from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import read_games

GAMES = 100_000
THIN = ("games", "points")
MAKES = (*THIN, "field_goals", "threes", "free_throws")
SHOTS = (*MAKES, "field_goal_attempts", "three_attempts", "free_throw_attempts")
COUNTS = ("rebounds", "assists", "steals", "blocks")
COLUMNS = {
    "Games and points": THIN,
    "With minutes": (*THIN, "minutes"),
    "With rebounds, assists, steals and blocks": (*THIN, *COUNTS),
    "A scorebook: makes, free throws tried and fouls": (*MAKES, "free_throw_attempts", "fouls"),
    "Makes and attempts": SHOTS,
    "With rebounds and turnovers too": (*SHOTS, "rebounds", "turnovers"),
    "Every column": FIGURES,
}
LEFT_OUT = ("Games and points", "Every column")
WEIGHTS = {"nba-1996": 1, "nba-2019": 1, "ncaa-men-2017": 1, "wnba-2024": 0.6}


def read(folder):
    entries, results = read_players([folder / "players.csv"]).entries, read_games(folder / "games.csv").games
    rosters = by_team(entries)
    return entries, results, [(row, rosters[row.team]) for row in standings(results) if row.team in rosters]


def measure(folder, titles=COLUMNS, games=GAMES):
    entries, results, teams = read(folder)
    scored, margins = np.array(
        [(row.points_for / row.games, row.difference / row.games) for row, _ in teams]
    ).T
    errors = {"Baseline": rms(0.75 * (scored - scored.mean()) - (margins - margins.mean()))}
    for title in titles:
        blank = dict.fromkeys(set(FIGURES) - set(COLUMNS[title]))
        thin = [replace(entry, source=replace(entry.source, **blank), position="") for entry in entries]
        kit = fit_kit(thin, infer_rules(thin, "players.csv")[0])
        errors[title] = replay(kit, results, games)[1]["Team margin, RMSE"]
    return errors


def covariance(folder):
    names = estimating.TEAM_FIGURES["figures"]
    totals = [
        [sum(getattr(each.source, name) or 0 for each in roster) for name in names[:-1]]
        + [row.points_against]
        for row, roster in read(folder)[2]
    ]
    figures = np.array(totals) / [[row.games] for row, _ in read(folder)[2]]
    mean = dict(zip(names, figures.mean(axis=0), strict=True))
    plays = mean["field_goal_attempts"] + mean["free_throw_attempts"] / 2 + mean["turnovers"]
    return np.cov(
        (figures * [1 if name in estimating.IN_POINTS else mean["points"] / plays for name in names]).T
    )


def pooled(seasons, without=""):
    weights = {name: weight for name, weight in WEIGHTS.items() if name != without}
    return np.average([covariance(Path(seasons, name)) for name in weights], 0, list(weights.values()))


def left_out(folder):
    with mock.patch.object(estimating, "COVARIANCE", pooled(folder.parent, without=folder.name)):
        errors = measure(folder, LEFT_OUT)
    return {f"{title}, with this season left out": errors[title] for title in LEFT_OUT}


def main(seasons, *names):
    if names == ("--covariance",):
        print(pooled(seasons).round(2))
        return
    folders = sorted(path.parent for path in Path(seasons).glob("*/players.csv"))
    columns = {
        folder.name: measure(folder) | left_out(folder)
        for folder in folders
        if not names or folder.name in names
    }
    print("| Team margin, RMSE | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(f"{errors[row]:.2f}" for errors in columns.values()) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
