"""The timeouts that a sharp coach would call, knowing the other team's plan."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from kitgen.game.rules import POSITIONS, STRETCHES, TIMEOUTS
from kitgen.game.team import Stretch, Team
from kitgen.model.cards.claims import points_a_turn
from kitgen.model.cards.value import Yardstick


class Planner:
    """Each timeout in turn is the one that gains most, called at the very start of its stretch."""

    def __init__(self, team: Team, opponent: Team, yardstick: Yardstick) -> None:
        self._team = team
        self._a_touch = {player.name: yardstick.a_touch(player) for player in team.players}
        self._a_stretch = {player.name: yardstick.a_stretch(player) for player in team.players}
        self._soft_spots = [
            [yardstick.turns_a_touch * points_a_turn(opponent.player(name).defense) for name in row.lineup]
            for row in opponent.plan.stretches
        ]

    def best(self) -> Team:
        """The team, with those timeouts written into its plan."""
        rows, players = list(self._team.plan.stretches), [player.name for player in self._team.players]
        for _ in range(TIMEOUTS):
            calls = [
                (self._worth(at, changed) - self._worth(at, rows[at]), at, name, changed)
                for at, name in product(range(STRETCHES), players)
                for changed in self._timeouts(rows[at], name)
            ]
            _, at, name, rows[at] = max(calls, key=lambda call: call[0])
            players.remove(name)
        return replace(self._team, plan=replace(self._team.plan, stretches=tuple(rows)))

    def _timeouts(self, row: Stretch, name: str) -> Iterator[Stretch]:
        """What one timeout for this player can make of a row."""
        if name in row.lineup:
            for face in range(len(row.die)):
                yield replace(row, die=(*row.die[:face], row.lineup.index(name) + 1, *row.die[face + 1 :]))
            return
        for position in self._team.player(name).positions:
            if row.die.count(position) <= 1:
                yield replace(row, lineup=(*row.lineup[: position - 1], name, *row.lineup[position:]))

    def _worth(self, at: int, row: Stretch) -> float:
        touches = [self._a_touch[row.lineup[each]] + self._soft_spots[at][each] for each in range(POSITIONS)]
        return sum(touches[position - 1] for position in row.die) + sum(
            map(self._a_stretch.__getitem__, row.lineup)
        )
