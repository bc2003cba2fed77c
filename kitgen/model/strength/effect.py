"""What a change to a kit does to its teams. Both kits play the same random games."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kitgen.game.kit import Kit
from kitgen.model.arrays import Floats
from kitgen.model.strength.forecast import Forecast, spread_schedule
from kitgen.model.strength.head_starts import normal
from kitgen.sim import compiled
from kitgen.sim.bulk import Matchup, final_scores

GAMES_A_TEAM = 20_000  # a win chance to about 0.7 in 100, 95 times in 100
MOST_GAMES = 200_000
CLEAR = 4  # standard errors by which the games must differ from the forecast to overrule it


@dataclass(frozen=True)
class Outlook:
    """A team's means against the kit's other teams, on a neutral court."""

    points: float
    allowed: float
    win_chance: float


@dataclass(frozen=True)
class Effect:
    team: str
    before: Outlook
    after: Outlook

    def __str__(self) -> str:
        old, new = self.before, self.after
        return (
            f"{self.team} scores {old.points:.1f} → {new.points:.1f} a game, "
            f"allows {old.allowed:.1f} → {new.allowed:.1f}, "
            f"and wins {old.win_chance:.1%} → {new.win_chance:.1%} against the other teams."
        )


def effects(before: Kit, after: Kit, teams: Iterable[str], seed: int = 0) -> list[Effect]:
    """For the named teams, against the teams that both kits have. A team that either lacks is left out.

    Even the same games drift apart once a card reads differently, and that luck could hide a small change
    or turn it round. So a change is taken from the cards' exact odds, unless the games clearly say otherwise.
    """
    old, new = ({team.name: team for team in kit.teams} for kit in (before, after))
    names = [name for name in new if name in old]
    places = {names.index(name): name for name in teams if name in names}
    if not places or len(names) < 2:
        return []
    schedule = spread_schedule(len(names))
    pairs = np.array([(each.home, each.away) for each in schedule if {each.home, each.away} & places.keys()])
    matchups = [Matchup(home, away, neutral=True) for home, away in pairs.tolist()]
    runs = max(compiled.affordable(min(GAMES_A_TEAM * len(places), MOST_GAMES)) // len(matchups), 2)
    sides = [(before, [old[name] for name in names]), (after, [new[name] for name in names])]
    scores = np.array([final_scores(kit.rules, own, matchups, runs, seed) for kit, own in sides], float)
    exact = np.array([Forecast(own, kit.bonus).points(matchups) for kit, own in sides])

    def own_games(points: Floats, at: int) -> Floats:
        return np.concatenate([points[:, pairs[:, 0] == at], points[:, pairs[:, 1] == at][..., ::-1]], axis=1)

    return [_effect(name, own_games(scores, at), own_games(exact, at)) for at, name in places.items()]


def _effect(team: str, scores: Floats, exact: Floats) -> Effect:
    """`scores` is [kit, matchup, run, (own, other)], and `exact` is its forecast, without the runs."""
    margins = scores[..., 0] - scores[..., 1]
    spread = max(float(np.sqrt(margins[0].var(axis=1, ddof=1).mean())), 1)
    played = np.concatenate([scores, margins[..., None] > 0], axis=-1).reshape(2, -1, 3)
    forecast = np.concatenate([exact, normal((exact[..., :1] - exact[..., 1:]) / spread)], axis=-1)

    before, gains, expected = played[0].mean(axis=0), played[1] - played[0], forecast[1] - forecast[0]
    seen, foreseen = gains.mean(axis=0), expected.mean(axis=0)
    clear = np.abs(seen - foreseen) > CLEAR * gains.std(axis=0) / np.sqrt(len(gains))
    after = np.clip(before + np.where(clear, seen, foreseen), 0, [np.inf, np.inf, 1])
    return Effect(team, Outlook(*before.tolist()), Outlook(*after.tolist()))
