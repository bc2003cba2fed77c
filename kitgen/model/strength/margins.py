"""Every pairing's margin on a neutral court, without playing.

The forecast treats all games' fouls alike. This adds what depends on the pairing: who fouls out, and how
much of the game is spent in the bonus. Arrays are [team, slot], where a slot is a position in a stretch.
"""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np

from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.rules import POSITIONS, STRETCHES, Bonus
from kitgen.game.team import Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.cards.claims import points_a_turn
from kitgen.model.cards.fouls import bonus_shares
from kitgen.model.cards.value import Yardstick
from kitgen.model.strength.forecast import Forecast, on_floor
from kitgen.sim.bulk import Matchup

_STRETCH = np.arange(STRETCHES).repeat(POSITIONS)
# [slot, other slot]: how much of the other has been played by the middle of this one.
_PLAYED = (np.sign(_STRETCH[:, None] - _STRETCH) + 1) / 2
_BONUS_STEPS = 48  # counts of fouls at which the bonus is worked out; it is smooth between them


def neutral_margins(kit: Kit) -> Floats:
    """[team, opponent]"""
    count, forecast = len(kit.teams), Forecast(kit.teams, kit.bonus)
    points = forecast.points([Matchup(*pair, neutral=True) for pair in combinations(range(count), 2)])
    scored = np.zeros((count, count))
    firsts, seconds = np.triu_indices(count, 1)
    scored[firsts, seconds], scored[seconds, firsts] = points.T
    fouls = _Fouls(kit, forecast)
    gained = scored + np.array([fouls.foul_outs(at) + fouls.bonus(at) for at in range(count)])
    margins: Floats = gained - gained.T
    return margins


class _Fouls:
    """What fouls add to one team's margin against each opponent, beyond the forecast."""

    def __init__(self, kit: Kit, forecast: Forecast) -> None:
        self._kit, self._yardstick = kit, Yardstick.of(kit)
        self._shares = forecast.shares.reshape(len(kit.teams), -1)
        planned, reserves = list(map(on_floor, kit.teams)), list(map(_reserves, kit.teams))

        def each(figure: Callable[[Player], float], slots: list[list[Player]] = planned) -> Floats:
            return np.array([list(map(figure, players)) for players in slots])

        def change(figure: Callable[[Player], float]) -> Floats:
            return each(figure, reserves) - each(figure)

        self._names = np.array([[player.name for player in players] for players in planned])
        self._common = each(lambda player: player.card.foul / DECK_SIZE)
        self._drawn = self._common + each(lambda player: player.card.shooting_foul / DECK_SIZE)
        self._given = each(lambda player: player.defense.foul / DECK_SIZE)
        self._good = each(lambda player: max(player.free_throw - 1, 0) / (DECK_SIZE - 1))
        # In points a turn, when the substitute plays.
        self._more_scored = change(self._yardstick.a_touch) / self._yardstick.turns_a_touch
        self._more_allowed = change(lambda player: points_a_turn(player.defense))
        # [team, opponent]: each side's turns in a stretch.
        lengths = forecast.pace[:, None] + forecast.pace
        self._turns = lengths / lengths.mean() * self._yardstick.turns / STRETCHES

        self._period_fouls = np.linspace(0, 4 * kit.rules.two_shots_from, _BONUS_STEPS)
        self._bonuses = [bonus_shares(fouls, kit.rules) for fouls in self._period_fouls]

    def foul_outs(self, team: int) -> Floats:
        if not (foul_out := self._kit.rules.foul_out):
            return np.zeros(len(self._turns))
        turns, names = self._turns[team][:, None], self._names[team]
        charged = turns * self._shares * (self._drawn + self._given[team])
        so_far = charged @ (_PLAYED * (names[:, None] == names)).T
        still_in = sum(_poisson(so_far, fouls) for fouls in range(foul_out))
        change = self._shares[team] * self._more_scored[team] - self._shares * self._more_allowed[team]
        points: Floats = ((1 - still_in) * turns * change).sum(axis=1)
        return points

    def bonus(self, team: int) -> Floats:
        kit, good, a_possession = self._kit, self._good[team], self._yardstick.points_a_possession
        turns = self._turns[team][:, None] * self._shares[team]

        def by_period(slots: Floats) -> Floats:
            totals: Floats = slots.reshape(len(kit.teams), kit.rules.periods, -1).sum(axis=2)
            return totals

        fouls = by_period(turns * (self._drawn[team] + self._given))
        points = np.zeros(len(kit.teams))
        for kind in vars(kit.bonus):
            made = Bonus(**{kind: 1}).made(good, good**2)
            shot = np.interp(fouls, self._period_fouls, [getattr(each, kind) for each in self._bonuses])
            gain = by_period(turns * self._common[team] * (made - a_possession))
            points += ((shot - getattr(kit.bonus, kind)) * gain).sum(axis=1)
        return points


def _poisson(means: Floats, count: int) -> Floats:
    chances: Floats = np.exp(count * np.log(means + 1e-12) - means - math.lgamma(count + 1))
    return chances


def _reserves(team: Team) -> list[Player]:
    """Who would take over each slot after a foul-out."""
    players = {player.name: player for player in team.players}
    return [
        players[next((each for each in (*substitutes, *players) if each not in row.lineup), name)]
        for row in team.plan.stretches
        for name, substitutes in zip(row.lineup, team.plan.substitutes, strict=True)
    ]
