"""Do the teams play like themselves? Replay the schedule and compare."""

from dataclasses import replace

import numpy as np

from kitgen.check.report import SURE, Distribution, Estimate, Finding, Report, TeamCheck
from kitgen.game.kit import Kit
from kitgen.game.messages import option
from kitgen.game.records import played_among
from kitgen.game.team import Team
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.fitting.seasons import (
    Season,
    estimate_teams,
    league_seasons,
    season_targets,
    stand_in_season,
)
from kitgen.model.ratings import moved_grades, rating_of
from kitgen.model.roster_moves import at_season_average
from kitgen.sim import compiled
from kitgen.sim.bulk import Arena
from kitgen.store.bundled import data_table

TUNING = data_table("check")


def replay_teams(kit: Kit, effort: float, seed: int) -> Report:
    """Play the schedule with every team at its season's average, and set the scores beside the real ones.

    A team is held to its season only while it, and nearly all of its opponents, are as they were.
    """
    kit = at_season_average(kit)
    seasons = _seasons(kit)
    targets = season_targets(seasons, kit.results, kit.baseline.home_edge)
    schedule = ScheduleMeans(targets.matchups)
    games = np.clip(
        TUNING["fairness"]["games_a_team"] * len(kit.teams) / 2, *TUNING["fairness"]["season_games"]
    )
    runs = max(compiled.affordable(effort * games) // len(targets.matchups), 1)
    scores = Arena.of_teams(kit.rules, kit.teams).scores(targets.matchups, runs, seed)
    means = scores.mean(axis=1)
    luck = SURE * scores.std() / np.sqrt(schedule.games * runs)

    aims, allowed_aims = schedule.own(targets.scores).tolist(), schedule.against(targets.scores).tolist()
    changed = np.array([_is_changed(team) for team in kit.teams])
    out_of_season = changed | (schedule.opponents @ changed > TUNING["teams"]["changed_opponents"])
    doubts = estimate_teams(list(seasons.values())).doubt
    checks, findings = [], []
    for at, (team, scored, allowed) in enumerate(
        zip(kit.teams, schedule.own(means), schedule.against(means), strict=True)
    ):
        points, conceded = Estimate(float(scored), float(luck[at])), Estimate(float(allowed), float(luck[at]))
        held = _is_real(team) and not out_of_season[at]
        aim = aims[at] if held else None
        allowed_aim = allowed_aims[at] if held and not team.defense_estimated else None
        findings += _findings(team.name, scores=(points, aim), allows=(conceded, allowed_aim))
        # A few teams of a large league score otherwise against each other than they did in their seasons.
        like_its_season = targets.from_results[at] or abs(aims[at] - seasons[team.name].a_game.points) < 1
        real = (aim, allowed_aim) if like_its_season else (None, None)
        doubt = float(doubts[at]) if _is_real(team) and team.defense_estimated else 0.0
        checks.append(
            TeamCheck(
                team.name, *real, points, conceded, team.defense_estimated, aim, doubt, bool(changed[at])
            )
        )

    results = [] if out_of_season.all() else played_among(kit.results, seasons)
    finals = np.array([(game.home_points, game.away_points) for game in results], int).reshape(-1, 2)
    points_seen = Distribution(_shares(scores), _shares(finals))
    margins_seen = Distribution(
        _shares(scores[..., 0] - scores[..., 1]), _shares(finals[:, 0] - finals[:, 1])
    )
    return Report(tuple(findings), teams=tuple(checks), scores=points_seen, margins=margins_seen)


def _seasons(kit: Kit) -> dict[str, Season]:
    """As the build added them up: from the rosters as they were before any change."""
    rosters = {team.name: (team.original or team).players for team in kit.teams if not kit.is_stand_in(team)}
    ratings = {name: [rating_of(kit, player) for player in roster] for name, roster in rosters.items()}
    real = {
        name: replace(season, points_allowed=kit.team(name).points_allowed)
        for name, season in league_seasons(rosters, ratings, kit.baseline, kit.rules).items()
    }
    first = next(iter(real.values()))
    return {team.name: real.get(team.name) or stand_in_season(first) for team in kit.teams}


def _is_real(team: Team) -> bool:
    return not team.generated and all(player.has_real_line for player in team.players)


def _is_changed(team: Team) -> bool:
    """On purpose: in its roster, its plan or a card, or by being taken out of its season."""
    cards = any(player.era or player.house or moved_grades(player) for player in team.players)
    return team.changed or team.rotation != "season" or cards


def _shares(values: np.ndarray) -> dict[int, float]:
    seen, counts = np.unique(values, return_counts=True)
    return dict(zip(seen.tolist(), (counts / max(values.size, 1)).tolist(), strict=True))


def _findings(team: str, **figures: tuple[Estimate, float | None]) -> list[Finding]:
    return [
        Finding(
            "true",
            "warning",
            f"{verb} {played.value:.1f} a game, where its season calls for {aim:.1f}. "
            "If you changed cards, a game plan or a pace and did not mean to, "
            + option("rebuild", spelled="build the kit again")
            + ". If you changed nothing, the season is too short to trust, or beyond what cards can show.",
            team,
        )
        for verb, (played, aim) in figures.items()
        if aim is not None and abs(played.value - aim) > TUNING["teams"]["points"] + 2 * played.uncertainty
    ]
