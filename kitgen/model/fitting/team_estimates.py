"""What teams allow and how fast they play, estimated from whichever of their figures were measured.

Each estimate is a regression on just those figures, taken from one covariance of real teams. With points
alone, about three tenths of a team's scoring above the average is given back, and the rest is margin.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from kitgen.model.arrays import Floats
from kitgen.model.fitting.team_seasons import Season
from kitgen.store.bundled import data_table

TUNING = data_table("team-figures")
COVARIANCE = np.array(TUNING["covariance"])
# Each figure as a sum of those in the covariance.
PARTS = dict(zip(TUNING["figures"], np.eye(len(COVARIANCE)), strict=True))
PARTS["rebounds"] = PARTS["offensive_rebounds"] + PARTS["defensive_rebounds"]
PLAYS = PARTS["field_goal_attempts"] + PARTS["free_throw_attempts"] / 2 + PARTS["turnovers"]
IN_POINTS = ("points", "allowed")


@dataclass(frozen=True)
class TeamEstimates:
    """A figure a game for each team. One that was measured is given as it stands."""

    allowed: Floats
    plays: Floats
    doubt: Floats  # how far such an estimate of points allowed is usually off; 0 if they are known


def estimate_teams(seasons: Sequence[Season]) -> TeamEstimates:
    measured = list(map(_measured, seasons))
    means = {
        name: fmean(own[name] for own in measured if name in own) for name in set[str]().union(*measured)
    }
    points, plays = means["points"], fmean(season.a_game.plays for season in seasons)
    rows = []
    for season, own in zip(seasons, measured, strict=True):
        seen = np.array([PARTS[name] for name in own])
        unusual = [(own[name] - means[name]) * (1 if name in IN_POINTS else points / plays) for name in own]
        slopes = np.linalg.solve(seen @ COVARIANCE @ seen.T + TUNING["ridge"] * np.eye(len(own)), seen)
        expected = unusual @ slopes @ COVARIANCE
        unexplained = COVARIANCE - COVARIANCE @ seen.T @ slopes @ COVARIANCE
        allowed, tempo = 1 + np.clip(
            np.array([PARTS["allowed"], PLAYS]) @ expected / points, -TUNING["widest"], TUNING["widest"]
        )
        rows.append(
            (
                season.points_allowed or allowed * points,
                season.a_game.plays if season.has_shots else tempo * plays,
                0 if season.points_allowed else np.sqrt(PARTS["allowed"] @ unexplained @ PARTS["allowed"]),
            )
        )
    return TeamEstimates(*np.array(rows).T)


def _measured(season: Season) -> dict[str, float]:
    line = vars(season.a_game.line())
    known = {name: line[name] for name in PARTS if name in season.measured or name == "points"}
    return known | ({"allowed": season.points_allowed} if season.points_allowed else {})
