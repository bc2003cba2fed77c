"""Whom a coach would pick to take the last three."""

import math
from collections.abc import Sequence

from kitgen.game.team import Player


def shooter(closing: Sequence[Player]) -> int | None:
    """The position of someone who is used to the ball, takes threes and makes them. None if nobody can."""

    def trust(player: Player) -> float:
        good = player.card.three + len(player.card.called_threes)
        return math.sqrt(player.card.three) * (max(player.touches, 1) * good) ** 2

    best = max(closing, key=trust)
    return closing.index(best) + 1 if trust(best) else None
