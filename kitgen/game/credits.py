"""Who gets a rebound, an assist, a steal or a block: the rank of the card just turned says."""

from dataclasses import dataclass, fields

from kitgen.game.deck import SUIT_SIZE

Ranks = tuple[int, ...]  # the position that each rank credits, from the king down; 0 is nobody


@dataclass(frozen=True)
class Credits:
    """One row of a game plan, as the box score reads it."""

    rebounds: Ranks = (0,) * SUIT_SIZE
    assists: Ranks = (0,) * SUIT_SIZE
    steals: Ranks = (0,) * SUIT_SIZE
    blocks: Ranks = (0,) * SUIT_SIZE


CREDITS = tuple(field.name for field in fields(Credits))
CreditChart = tuple[Credits, ...]  # a row for each stretch
