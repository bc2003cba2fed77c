"""Numbers that follow from a kit's cards. They are worked out for each printing and never stored."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import chain

from kitgen.game.deck import SUIT_SIZE
from kitgen.game.line import Grades
from kitgen.game.rules import FACES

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
    draft_value: float  # points a game over an average player, in his part of the game plan
    season: str = ""  # the year in which it ended, if that is known


@dataclass(frozen=True)
class ExtraRoll:
    """What earlier releases printed in place of a CreditChart: the position that each die face credits."""

    rebound: tuple[int, ...]
    assist: tuple[int, ...]  # nobody, if it names the scorer
    steal: tuple[int, ...]  # on a turnover that no defender claimed
    block: tuple[int, ...]  # on a missed two that no defender claimed

    @classmethod
    def like(cls, chart: CreditChart) -> "ExtraRoll":
        """The chart's ranks, all rows together, boiled down to six faces."""
        ranks = (sorted(chain(*(getattr(row, each) for row in chart))) for each in CREDITS)
        return cls(*(tuple(each[len(each) // (2 * FACES) :: len(each) // FACES]) for each in ranks))


@dataclass(frozen=True)
class TeamFigures:
    """In the short game a team starts with its own `short_offense` plus the other's `short_defense`."""

    players: Mapping[str, PlayerFigures]
    short_offense: int
    short_defense: int
    short_home: int  # added at home
    rating: float  # points a game better than the kit's average team, to the half point
    extra_roll: ExtraRoll
    credits: CreditChart = ()


@dataclass(frozen=True)
class Figures:
    teams: Mapping[str, TeamFigures]
    # (stronger, weaker) -> the weaker team's head start on a neutral court, where a half point wins a tie.
    handicaps: Mapping[tuple[str, str], float]

    def head_start(self, team: str, other: str) -> float:
        """What `team` gives `other`. It is negative if `team` gets it."""
        listed = self.handicaps
        return listed[team, other] if (team, other) in listed else -listed[other, team]
