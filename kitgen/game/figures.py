"""Numbers that follow from a kit's cards. They are worked out for each printing and never stored."""

from dataclasses import dataclass, fields

from kitgen.game.deck import SUIT_SIZE
from kitgen.game.line import Grades

Ranks = tuple[int, ...]  # the position that each rank credits, from the king down; 0 is nobody


@dataclass(frozen=True)
class Credits:
    """Who gets a rebound, an assist, a steal or a block in one stretch, by the rank just turned."""

    rebounds: Ranks = (0,) * SUIT_SIZE
    assists: Ranks = (0,) * SUIT_SIZE
    steals: Ranks = (0,) * SUIT_SIZE
    blocks: Ranks = (0,) * SUIT_SIZE


CREDITS = tuple(field.name for field in fields(Credits))
CreditChart = tuple[Credits, ...]  # a row for each stretch


@dataclass(frozen=True)
class PlayerFigures:
    grades: Grades
    estimated: tuple[str, ...]  # in plain words, such as "turnovers" or "few plays"; empty if all is measured
    points_per_100: float  # the card's exact odds
    draft_value: float  # points a game that his team loses without him, in his usual minutes
    season: str = ""  # the year in which it ended, if that is known
