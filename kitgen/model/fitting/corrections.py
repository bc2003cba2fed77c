"""Share out, among the teams, what is left between a forecast and the scores that are wanted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kitgen.model.arrays import Floats
from kitgen.sim.bulk import Matchup

RIDGE = 1e-4  # keeps the answer small where the schedule cannot tell two causes apart
SPARING = 100  # times the ridge, for a cause that is to be the last resort


@dataclass(frozen=True)
class Correction:
    """For each team: points a game to add to what it scores and allows, and bits to add to its pace."""

    offense: Floats
    defense: Floats
    pace: Floats
    home_edge: float


class ScheduleMeans:
    """Each team's means over a schedule in which all play, and how they answer to a correction."""

    def __init__(self, matchups: Sequence[Matchup]) -> None:
        self._pairs = np.array([(game.home, game.away) for game in matchups])
        self._at_home = np.array([not game.neutral for game in matchups], float)
        self.games = np.bincount(self._pairs.ravel())
        self.teams = len(self.games)
        meetings = np.zeros((self.teams, self.teams))
        np.add.at(meetings, tuple(self._pairs.T), 1)
        self.opponents: Floats = (meetings + meetings.T) / self.games[:, None]

    def own(self, figures: Floats) -> Floats:
        """Each team's mean of a figure given as [matchup, (home, away)]."""
        means: Floats = np.bincount(self._pairs.ravel(), figures.ravel(), self.teams) / self.games
        return means

    def against(self, figures: Floats) -> Floats:
        return self.own(figures[:, ::-1])

    def correct(
        self,
        lacking: Floats,
        *,
        home_court: bool = False,
        claims_total: float | None = None,
        points_a_bit: Floats | None = None,
        plays: tuple[Floats, Floats] | None = None,
        spare_defense: bool = False,
    ) -> Correction:
        """The correction that supplies the `lacking` points, which are given for each matchup.

        Offense and defense move, and the `home_court` if asked. Given `points_a_bit` for each matchup,
        pace moves too: in place of offense, or beside it if `plays` gives each team's lacking plays
        and its plays a bit.
        `claims_total` is the mean that the league's claims should lose. Where the schedule cannot
        tell one team's offense from another's defense, they share alike, unless told to `spare_defense`.
        """
        n, same, met = self.teams, np.eye(self.teams), self.opponents
        hosting = np.column_stack([self._at_home, 0 * self._at_home])
        rate = 0 * lacking if points_a_bit is None else points_a_bit
        both = same + met
        rows = [
            np.hstack([same, met, self.own(rate)[:, None] * both, self.own(hosting)[:, None]]),
            np.hstack([met, same, self.against(rate)[:, None] * both, self.against(hosting)[:, None]]),
        ]
        wanted = [self.own(lacking), self.against(lacking)]

        league_weight = np.sqrt(n)  # an equation for the whole league counts as much as one for each team
        hosted = max(self._at_home.sum(), 1)
        home_more = self.own(hosting - hosting[:, ::-1]) * self.games / hosted
        if home_court:
            rows.append(
                league_weight * np.hstack([home_more, -home_more, np.zeros(n), [self._at_home.any()]])[None]
            )
            wanted.append(
                league_weight * np.array([(lacking[:, 0] - lacking[:, 1]) @ self._at_home / hosted])
            )
        if plays is not None:
            rows.append(np.hstack([np.zeros((n, 2 * n)), plays[1][:, None] * both, np.zeros((n, 1))]))
            wanted.append(plays[0])
        if claims_total is not None:
            rows.append(league_weight * np.hstack([np.zeros(n), np.full(n, 1 / n), np.zeros(n + 1)])[None])
            wanted.append(league_weight * np.array([-claims_total]))

        moves_pace = points_a_bit is not None
        free = np.repeat([not moves_pace or plays is not None, True, moves_pace, home_court], [n, n, n, 1])
        system = np.vstack(rows)[:, free]
        answer = np.zeros(3 * n + 1)
        ridge = RIDGE * np.repeat([1, SPARING if spare_defense else 1, 1, 1], [n, n, n, 1])
        normal = system.T @ system + np.diag(ridge[free])
        answer[free] = np.linalg.solve(normal, system.T @ np.concatenate(wanted))
        return Correction(answer[:n], answer[n : 2 * n], answer[2 * n : -1], float(answer[-1]))
