"""What a change to a kit does to its teams. Both kits play the same random games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kitgen.game.kit import Kit
from kitgen.model.strength.forecast import Forecast, spread_schedule
from kitgen.model.strength.head_starts import normal
from kitgen.model.strength.margins import neutral_margins
from kitgen.sim import compiled
from kitgen.sim.bulk import Matchup, final_scores, play_games

GAMES_A_TEAM = 20_000  # a win chance to about 0.7 in 100, 95 times in 100
MOST_GAMES = 200_000
CLEAR = 4  # standard errors by which the games must differ from the forecast to overrule it,
USUAL_ERRORS = (0.5, 0.5, 0.01)  # beyond its usual errors in points, points allowed and win chance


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
    """For the named teams, against the teams that both kits have. A team that either lacks is left out."""
    names = sorted({team.name for team in before.teams} & {team.name for team in after.teams})
    chosen = [name for name in dict.fromkeys(teams) if name in names]
    if not chosen or len(names) < 2:
        return []
    old, new = (
        _outlooks(replace(kit, teams=tuple(map(kit.team, names))), list(map(names.index, chosen)), seed)
        for kit in (before, after)
    )
    return list(map(Effect, chosen, old, new))


def _outlooks(kit: Kit, places: Sequence[int], seed: int) -> list[Outlook]:
    """Each depends on this kit alone, so a kit has the same figures on either side of any comparison.

    Even the same games drift apart once a card reads differently, and that luck could hide a small change
    or turn it round. So a figure is taken from the cards' exact odds, unless the games clearly say otherwise.
    """
    count, forecast, margins = len(kit.teams), Forecast(kit.teams, kit.bonus), neutral_margins(kit)
    paces = forecast.pace
    # The other teams each play themselves, to show what exact odds leave out and how far a margin strays.
    mirrors = [Matchup(at, at, neutral=True) for at in range(count)]
    mirrored = play_games(kit.rules, kit.teams, mirrors, _runs(GAMES_A_TEAM, mirrors), seed)
    left_out = (mirrored.points - forecast.points(mirrors)).sum(axis=1)
    variance_a_bit = mirrored.margin_sd**2 / (2 * paces)

    outlooks, schedule = [], spread_schedule(count)
    for at in places:
        others = np.arange(count) != at
        totals = forecast.points([Matchup(at, other, neutral=True) for other in range(count)]).sum(axis=1)
        totals += left_out[others].mean()
        spreads = np.maximum(np.sqrt(variance_a_bit[others].mean() * (paces[at] + paces)), 1)
        exact = np.array(
            [(totals + margins[at]) / 2, (totals - margins[at]) / 2, normal(margins[at] / spreads)]
        )

        games = [
            Matchup(each.home, each.away, neutral=True) for each in schedule if at in (each.home, each.away)
        ]
        runs = _runs(min(GAMES_A_TEAM, MOST_GAMES // len(places)), games)
        scores = final_scores(kit.rules, kit.teams, games, runs, seed)
        own = np.array(
            [each if game.home == at else each[:, ::-1] for game, each in zip(games, scores, strict=True)]
        )
        played = np.dstack([own, own[..., 0] > own[..., 1]]).reshape(-1, 3)
        missed = played.mean(axis=0) - exact[:, [game.home + game.away - at for game in games]].mean(axis=1)
        room = USUAL_ERRORS + CLEAR * played.std(axis=0) / np.sqrt(len(played))
        figures = exact[:, others].mean(axis=1) + missed - np.clip(missed, -room, room)
        outlooks.append(Outlook(*np.clip(figures, 0, [np.inf, np.inf, 1]).tolist()))
    return outlooks


def _runs(games: int, matchups: Sequence[Matchup]) -> int:
    return max(compiled.affordable(games) // len(matchups), 2)
