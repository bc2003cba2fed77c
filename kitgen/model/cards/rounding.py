"""Round by team: choose among each player's best few ladders so that the team's errors cancel."""

import math
from collections.abc import Sequence

import numpy as np

from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import Bonus
from kitgen.model.cards.ladders import ERRORS, ROUNDING, Aim, CandidateLadder
from kitgen.model.players.profile import Profile, ratio

REBOUND_STEPS = (-1, 0, 1, 2)  # from the floor of the exact rebound run
POSSESSION_BITS = 2.1  # about what the other team's possession takes
MOST_MOVES = 60


def rebound_shares(team: Sequence[Profile]) -> list[float]:
    """The share of each player's misses that comes back. It is his teammates who go and get them."""
    total = sum(team, Profile())
    share = ratio(total.offensive_rebounds, total.output.misses)
    usual = ratio(total.offensive_rebounds, total.minutes)
    teammates = [
        ratio(total.offensive_rebounds - own.offensive_rebounds, total.minutes - own.minutes) for own in team
    ]
    return [min(share * ratio(rate, usual, 1), ROUNDING["most_rebound_share"]) for rate in teammates]


class TeamRounding:
    """Every player's choices, as [player, choice], and the one that each now holds."""

    def __init__(
        self,
        aims: Sequence[Aim],
        candidates: Sequence[Sequence[CandidateLadder]],
        shares: Sequence[float],
        turns: Sequence[float],
        bonus: Bonus,
    ) -> None:
        """`turns` is each player's turns a game."""
        width = ROUNDING["candidates"] * len(REBOUND_STEPS)
        self._choices: list[list[tuple[CandidateLadder, int]]] = []
        self._cost = np.full((len(aims), width), np.inf)
        self._points, self._rebounds = np.zeros((2, len(aims), width))
        for at, (aim, own, share) in enumerate(zip(aims, candidates, shares, strict=True)):
            choices = [
                (ladder, min(max(math.floor(share * ladder.misses) + step, 0), ladder.most_rebounds))
                for ladder in own
                for step in REBOUND_STEPS
            ]
            self._choices.append(choices)
            for column, (ladder, rebound) in enumerate(choices):
                extra = rebound - share * ladder.misses
                self._cost[at, column] = ladder.cost + (extra / ERRORS["rebounds"]) ** 2
                self._rebounds[at, column] = turns[at] * extra / DECK_SIZE
                self._points[at, column] = turns[at] * _gain(ladder, rebound, aim, share, bonus)
        self._held = self._cost.argmin(axis=1)
        self._wanted = 0.0
        self._settle(ROUNDING["team_rebounds"])

    @property
    def held(self) -> list[tuple[CandidateLadder, int]]:
        """Each player's ladder and rebound run."""
        return [choices[at] for choices, at in zip(self._choices, self._held, strict=True)]

    def add_points(self, points: float) -> None:
        """Choose again, for this many more points a game. Rebounds give way."""
        self._wanted = self._points[np.arange(len(self._held)), self._held].sum() + points
        self._settle(math.inf)

    def _settle(self, rebounds_a_unit: float) -> None:
        """Change whichever one player's choice helps most, until none helps."""
        players = np.arange(len(self._held))
        for _ in range(MOST_MOVES):
            cost, points, rebounds = (
                each - each[players, self._held][:, None] + each[players, self._held].sum()
                for each in (self._cost, self._points, self._rebounds)
            )
            total = (
                cost
                + ((points - self._wanted) / ROUNDING["team_points"]) ** 2
                + (rebounds / rebounds_a_unit) ** 2
            )
            player, choice = np.unravel_index(total.argmin(), total.shape)
            if total[player, choice] > total[0, self._held[0]] - 1e-9:
                return
            self._held[player] = choice


def _gain(ladder: CandidateLadder, rebound: int, aim: Aim, share: float, bonus: Bonus) -> float:
    """What a turn with this ladder adds to the team's score, beyond a turn of the exact target.

    Points are counted net of the time that they take, the other team's answer included.
    """
    unshot = ladder.foul * bonus.unshot
    time = _time(DECK_SIZE, ladder.shooting_foul + ladder.foul + rebound, unshot + rebound) / DECK_SIZE
    target = aim.target
    exact_rebounds = share * ladder.plays * target.misses / target.plays
    one_bit = (ladder.shooting_foul + ladder.foul) / DECK_SIZE + exact_rebounds
    exact_time = _time(1, one_bit, unshot / DECK_SIZE + exact_rebounds)
    exact_points = ladder.plays * target.points_per_100 / 100
    return ladder.points - exact_points - (time - exact_time) * exact_points / exact_time


def _time(turns: float, one_bit: float, ball_kept: float) -> float:
    return 2 * turns - one_bit + POSSESSION_BITS * (turns - ball_kept)
