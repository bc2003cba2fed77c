"""Two teams and the terms on which they play, in the full game or the basic one."""

from dataclasses import dataclass
from statistics import NormalDist, pstdev

from kitgen.game.deck import SUIT_SIZE
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.messages import option
from kitgen.game.options import setting
from kitgen.game.team import Team

Strip = tuple[int, ...]  # a short game's starting score for each rank, from the king down
_BELL = [NormalDist().inv_cdf(1 - (rank + 0.5) / SUIT_SIZE) for rank in range(SUIT_SIZE)]
_BELL_SD = pstdev(_BELL)


@dataclass(frozen=True)
class Terms:
    """What the two coaches agree on before a game."""

    neutral: bool = setting(False, "No home court.")
    handicap: bool = setting(False, "A neutral court, and a head start for the weaker team.")
    short: bool = setting(False, "Only the last quarter, from a score that a flipped card gives.")
    kids: bool = setting(False, "The basic game for children: short, and even for everyone.")

    @property
    def at_home(self) -> bool:
        """Whether the first team has home court."""
        return not (self.neutral or self.handicap or self.kids)


@dataclass(frozen=True)
class PlayTerms(Terms):
    """The terms of a game that the computer plays, which include those that change no printed page."""

    basic: bool = setting(False, "Play the basic game, from the pages that `kitgen basic` prints.")
    plain: bool = setting(False, "Faces 1 to 5 are the positions, and 6 is the focus.")
    one_deck: bool = setting(False, "Share one deck.")

    def __post_init__(self) -> None:
        if self.plain and self.on_pages:
            raise InputError("The basic game has no use for " + option("plain") + ". Leave that out.")

    @property
    def on_pages(self) -> bool:
        """Whether it is the basic game."""
        return self.basic or self.kids


@dataclass(frozen=True)
class Meeting:
    """Two teams, each with its kit, and their terms. Home comes first, and its kit's rules apply."""

    kits: tuple[Kit, Kit]
    teams: tuple[Team, Team]
    terms: PlayTerms = PlayTerms()

    @property
    def two_kits(self) -> bool:
        return self.kits[0] != self.kits[1]

    def returned(self) -> "Meeting":
        """Return the same meeting with the other team at home."""
        return Meeting(self.kits[::-1], self.teams[::-1], self.terms)


def strip(mean: float, sd: float) -> Strip:
    """Return a score for each rank, spread along a bell curve, whose mean is true to a 13th of a point.

    >>> strip(50.5, 6)
    (62, 58, 56, 54, 53, 52, 50, 49, 48, 47, 45, 43, 39)
    """
    exact = [max(mean + sd * each / _BELL_SD, 0) for each in _BELL]
    scores = [int(each) for each in exact]
    nearest_to_rounding_up = sorted(range(SUIT_SIZE), key=lambda rank: scores[rank] - exact[rank])
    for rank in nearest_to_rounding_up[: round(sum(exact)) - sum(scores)]:
        scores[rank] += 1
    return tuple(scores)
