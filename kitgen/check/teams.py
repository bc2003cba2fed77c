"""Do the teams play like themselves? Replay the schedule and compare."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from kitgen.check.cards import Standard
from kitgen.check.report import Distribution, Estimate, Finding, TeamCheck
from kitgen.check.simulator import SURE
from kitgen.game.kit import Kit
from kitgen.game.records import played_among
from kitgen.game.team import Team
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.fitting.targets import season_targets
from kitgen.model.fitting.team_seasons import stand_in_season, team_season
from kitgen.sim import compiled
from kitgen.sim.bulk import final_scores
from kitgen.store.bundled import data_table

TUNING = data_table("check")


@dataclass(frozen=True)
class Replay:
    teams: tuple[TeamCheck, ...]
    scores: Distribution
    margins: Distribution
    findings: list[Finding]


def replay_teams(kit: Kit, cards: Sequence[Standard], effort: float, seed: int) -> Replay:
    ratings = [[card.rating for card in own] for _, own in groupby(cards, lambda card: card.team.name)]
    seasons = {
        team.name: replace(
            team_season(team.players, own, kit.baseline, kit.rules), points_allowed=team.points_allowed
        )
        for team, own in zip(kit.teams, ratings, strict=True)
    }
    seasons |= {
        team.name: stand_in_season(seasons[kit.teams[0].name]) for team in kit.teams if kit.is_stand_in(team)
    }
    targets = season_targets(seasons, kit.results, kit.baseline.home_edge)
    schedule = ScheduleMeans(targets.matchups)
    games = np.clip(
        TUNING["fairness"]["games_a_team"] * len(kit.teams) / 2, *TUNING["fairness"]["season_games"]
    )
    runs = max(compiled.affordable(effort * games) // len(targets.matchups), 1)
    scores = final_scores(kit.rules, kit.teams, targets.matchups, runs, seed)
    means = scores.mean(axis=1)
    luck = SURE * scores.std() / np.sqrt(schedule.games * runs)

    aims, allowed_aims = schedule.own(targets.scores).tolist(), schedule.against(targets.scores).tolist()
    checks, findings = [], []
    for at, (team, scored, allowed) in enumerate(
        zip(kit.teams, schedule.own(means), schedule.against(means), strict=True)
    ):
        points, conceded = Estimate(float(scored), float(luck[at])), Estimate(float(allowed), float(luck[at]))
        held = kit.replays_season and _is_real(team)
        aim = aims[at] if held else None
        allowed_aim = allowed_aims[at] if held and not team.defense_estimated else None
        findings += _findings(team.name, scores=(points, aim), allows=(conceded, allowed_aim))
        # A few teams of a large league score otherwise against each other than they did in their seasons.
        like_its_season = targets.from_results[at] or abs(aims[at] - seasons[team.name].a_game.points) < 1
        real = (aim, allowed_aim) if like_its_season else (None, None)
        checks.append(TeamCheck(team.name, *real, points, conceded, team.defense_estimated))

    results = played_among(kit.results, seasons)
    finals = np.array([(game.home_points, game.away_points) for game in results], int).reshape(-1, 2)
    return Replay(
        tuple(checks),
        Distribution(_shares(scores), _shares(finals)),
        Distribution(_shares(scores[..., 0] - scores[..., 1]), _shares(finals[:, 0] - finals[:, 1])),
        findings,
    )


def _is_real(team: Team) -> bool:
    return not team.generated and all(player.has_real_line for player in team.players)


def _shares(values: np.ndarray) -> dict[int, float]:
    seen, counts = np.unique(values, return_counts=True)
    return dict(zip(seen.tolist(), (counts / max(values.size, 1)).tolist(), strict=True))


def _findings(team: str, **figures: tuple[Estimate, float | None]) -> list[Finding]:
    return [
        Finding(
            "true",
            "warning",
            f"{verb} {played.value:.1f} a game, where its season calls for {aim:.1f}. "
            'If you edited its cards, claims, plan or "pace", building again puts them back. '
            "If not, the season is too short to trust, or beyond what cards can show.",
            team,
        )
        for verb, (played, aim) in figures.items()
        if aim is not None and abs(played.value - aim) > TUNING["teams"]["points"] + 2 * played.uncertainty
    ]
