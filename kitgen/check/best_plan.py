"""The plan that a sharp coach would write, within the limits on the cards, knowing the other team's plan."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from kitgen.game.rules import FACES, POSITIONS, STRETCHES, TEAM_SPARES
from kitgen.game.team import Player, Team
from kitgen.model.cards.claims import points_a_turn
from kitgen.model.cards.value import Yardstick

Lineups = list[list[Player]]
Faces = list[list[int]]
MOST_REFUSALS = 3  # swaps that looked good and were not, before the search ends
SLOTS = list(product(range(STRETCHES), range(POSITIONS)))


class Planner:
    """Faces are dealt out exactly. Lineups are improved a swap at a time."""

    def __init__(self, team: Team, opponent: Team, yardstick: Yardstick) -> None:
        self._team = team
        self._a_touch = {player.name: yardstick.a_touch(player) for player in team.players}
        self._a_stretch = {player.name: yardstick.a_stretch(player) for player in team.players}
        self._soft_spots = [
            [yardstick.turns_a_touch * points_a_turn(player.defense) for player in lineup]
            for lineup in opponent.lineups()
        ]

    def best(self) -> Team:
        plan, lineups = self._team.plan, self._team.lineups()
        worth, faces = self._deal(lineups)
        refused: set[tuple[int, int, str]] = set()
        while len(refused) < MOST_REFUSALS and (swap := self._likeliest_swap(lineups, faces, refused)):
            stretch, position, player = swap
            tried = [list(lineup) for lineup in lineups]
            tried[stretch][position] = player
            if (result := self._deal(tried))[0] > worth + 1e-9:
                lineups, (worth, faces) = tried, result
            else:
                refused.add((stretch, position, player.name))
        stretches = tuple(
            replace(
                row,
                lineup=tuple(player.name for player in lineup),
                die=tuple(at + 1 for at, count in enumerate(counts) for _ in range(count)),
            )
            for row, lineup, counts in zip(plan.stretches, lineups, faces, strict=True)
        )
        return replace(self._team, plan=replace(plan, stretches=stretches))

    def _likeliest_swap(
        self, lineups: Lineups, faces: Faces, refused: set[tuple[int, int, str]]
    ) -> tuple[int, int, Player] | None:
        played = [player.name for lineup in lineups for player in lineup]
        poorest = min(self._a_touch[lineups[row][at].name] for row, at in SLOTS if faces[row][at])
        poorest_spare = self._a_touch[self._spared(lineups)[-1]]

        def gain(player: Player, others: int) -> float:
            """What one more stretch of his brings. His touches come with his first."""
            own = self._a_touch[player.name]
            touches = player.regular_touches * max(own - poorest, 0) + max(own - poorest_spare, 0)
            return self._a_stretch[player.name] + (0 if others else touches)

        rested = [player for player in self._team.players if played.count(player.name) < player.stretches]
        swaps = [
            (gain(new, played.count(new.name)) - gain(old, played.count(old.name) - 1), row, at, new)
            for row, at in SLOTS
            for old in [lineups[row][at]]
            for new in rested
            if at + 1 in new.positions
            and (row, at, new.name) not in refused
            and all(new.name != each.name for each in lineups[row])
        ]
        best = max(swaps, key=lambda swap: swap[0], default=None)
        return best[1:] if best and best[0] > 1e-9 else None

    def _spared(self, lineups: Lineups) -> list[str]:
        """Whose spare touches to use, best first."""
        names = {player.name for lineup in lineups for player in lineup if player.touches}
        return sorted(names, key=lambda name: (-self._a_touch[name], name))[:TEAM_SPARES]

    def _deal(self, lineups: Lineups) -> tuple[float, Faces]:
        """The best faces for these lineups, and their worth: a maximum-weight flow, a face at a time."""
        worths = [
            [self._a_touch[player.name] + soft for player, soft in zip(lineup, spots, strict=True)]
            for lineup, spots in zip(lineups, self._soft_spots, strict=True)
        ]
        names = [[player.name for player in lineup] for lineup in lineups]
        spared = self._spared(lineups)
        left = {
            player.name: player.touches if player.name in spared else player.regular_touches
            for lineup in lineups
            for player in lineup
        }
        faces = [[0] * POSITIONS for _ in lineups]
        for row in list(range(STRETCHES)) * FACES:
            if not _add_face(row, names, worths, faces, left):
                return -float("inf"), faces
        defense = sum(self._a_stretch[name] for lineup in names for name in lineup)
        return defense + sum(worths[row][at] * faces[row][at] for row, at in SLOTS), faces


def _add_face(
    start: int,
    names: Sequence[Sequence[str]],
    worths: Sequence[Sequence[float]],
    faces: Faces,
    left: dict[str, int],
) -> bool:
    """Give one more face in stretch `start`. Its taker may hand on a face elsewhere, and so on."""
    Chain = tuple[float, list[tuple[int, int, int]]]  # the gain, and changes to [stretch][position]
    to_player: dict[str, Chain] = {}
    waiting: list[tuple[int, Chain]] = [(start, (0, []))]
    best_to_row = {start: 0.0}
    while waiting:
        row, (gain, chain) = waiting.pop(0)
        for at, name in enumerate(names[row]):
            reach = gain + worths[row][at]
            if name in to_player and reach <= to_player[name][0] + 1e-9:
                continue
            to_player[name] = (reach, [*chain, (row, at, 1)])
            for other, lineup in enumerate(names):
                if name in lineup and faces[other][place := lineup.index(name)]:
                    onward = reach - worths[other][place]
                    if onward > best_to_row.get(other, -float("inf")) + 1e-9:
                        best_to_row[other] = onward
                        waiting.append((other, (onward, [*to_player[name][1], (other, place, -1)])))
    takers = [name for name in to_player if left[name]]
    if not takers:
        return False
    taker = max(takers, key=lambda name: to_player[name][0])
    left[taker] -= 1
    for row, at, change in to_player[taker][1]:
        faces[row][at] += change
    return True
