"""Defense: each player's difference from an average defender, moved together to fit the points allowed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kitgen.game.card import Defense
from kitgen.game.deck import DECK_SIZE, MOST_CLAIMS
from kitgen.game.rules import BASELINE_MINUTES, Baseline
from kitgen.model.profile import Profile, average
from kitgen.store.bundled import data_table

TUNING = data_table("model")["claims"]
# Points that one claim adds to the turn in which it is drawn: a stop usually replaces +2, a lapse a miss.
STOP, BASKET, REBOUND, FOUL = -2.0, 2.0, 0.8, 1.75
NETS = range(-MOST_CLAIMS, MOST_CLAIMS + 1)
TEAM_POINTS = 0.03  # an error of this many points a game weighs as much as one player's being one claim off


@dataclass(frozen=True)
class Defender:
    """His difference from his position's average, each in claims. More is better."""

    steals: float
    blocks: float
    defensive_rebounds: float
    fouls: float

    @property
    def net(self) -> float:
        return self.steals + self.blocks + self.defensive_rebounds + self.fouls

    def claims(self, net: int) -> Defense:
        """This many stops, or lapses if it is negative, of the kinds that suit him."""
        kinds = (self.blocks, self.steals) if net >= 0 else (-2 * self.fouls, -self.defensive_rebounds)
        return _claims(net, round(kinds[0]), round(kinds[1]))


@cache
def _claims(net: int, first: int, second: int) -> Defense:
    """Up to so many of the first kind and the second, and plain ones for the rest."""
    first = min(max(first, 0), abs(net))
    second = min(max(second, 0), abs(net) - first)
    plain = abs(net) - first - second
    return (
        Defense(block=first, steal=second, miss=plain)
        if net >= 0
        else Defense(foul=first, rebound=second, basket=plain)
    )


def defender(season: Profile, position: str, baseline: Baseline) -> Defender:
    usual = average(baseline, position)
    blend = season + usual * (TUNING["prior_minutes"] / BASELINE_MINUTES)
    per_40 = blend * (BASELINE_MINUTES / blend.minutes)
    names = Defender.__dataclass_fields__
    return Defender(*(TUNING[name] * (getattr(per_40, name) - getattr(usual, name)) for name in names))


def points_a_turn(defense: Defense) -> float:
    """What his claims add, on average, to a turn of the player whom he guards."""
    lapses = BASKET * defense.basket + REBOUND * defense.rebound + FOUL * defense.foul
    return (STOP * defense.stops + lapses) / DECK_SIZE


class TeamClaims:
    """Every defender's choices, as [player, choice]. `turns` is how many a game each one defends."""

    def __init__(self, defenders: Sequence[Defender], turns: Sequence[float]) -> None:
        self._choices = [[each.claims(net) for net in NETS] for each in defenders]
        self._natural = np.array([each.net for each in defenders])
        self._points = np.array([[points_a_turn(choice) for choice in row] for row in self._choices])
        self._points *= np.array(turns)[:, None]
        self._players = np.arange(len(defenders))
        self._held = self._nearest(0)

    @property
    def held(self) -> list[Defense]:
        return [choices[at] for choices, at in zip(self._choices, self._held, strict=True)]

    @property
    def points(self) -> float:
        """What the claims now add to the points allowed, a game."""
        return float(self._points[self._players, self._held].sum())

    @property
    def limits(self) -> tuple[float, float]:
        return float(self._points[:, -1].sum()), float(self._points[:, 0].sum())

    def allow(self, points: float) -> None:
        """Move every defender alike until the team is near `points`, then single ones to get nearer."""
        shifts = np.linspace(-2 * MOST_CLAIMS, 2 * MOST_CLAIMS, 161)
        totals = self._points[self._players, self._nearest(shifts[:, None])].sum(axis=1)
        shift = shifts[(np.abs(totals - points) + 1e-6 * np.abs(shifts)).argmin()]
        self._held = self._nearest(shift)
        cost = (np.array(NETS) - np.clip(self._natural + shift, -MOST_CLAIMS, MOST_CLAIMS)[:, None]) ** 2
        while True:
            # Try every change to one or two players at once.
            changes = [
                (each - each[self._players, self._held][:, None]).ravel() for each in (cost, self._points)
            ]
            near = np.flatnonzero(np.abs(np.arange(len(NETS)) - self._held[:, None]).ravel() <= 1)
            extra, moved = (each[near][:, None] + each[near] for each in changes)
            players, choices = np.divmod(near, len(NETS))
            total = 4 * extra + ((self.points + moved - points) / TEAM_POINTS) ** 2
            total[players[:, None] == players] = np.inf
            best = np.unravel_index(total.argmin(), total.shape)
            if total[best] > ((self.points - points) / TEAM_POINTS) ** 2 - 1e-9:
                return
            self._held[players[list(best)]] = choices[list(best)]

    def _nearest(self, shift: float | np.ndarray) -> np.ndarray:
        nets: np.ndarray = np.clip(
            np.round(self._natural + shift).astype(int) + MOST_CLAIMS, 0, len(NETS) - 1
        )
        return nets
