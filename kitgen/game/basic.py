"""The basic game: each team has one page, any two pages make a game, and a turn is one card."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import chain, groupby, repeat
from math import floor
from operator import add
from typing import NamedTuple

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, place, spans
from kitgen.game.errors import BrokenRule
from kitgen.game.meeting import Terms
from kitgen.game.team import Player, Team

QUARTERS = 4
PERIODS = QUARTERS + 1  # and crunch time
NO_CIRCLES = (0,) * PERIODS
CRUNCH_TURNS = 3  # for each coach, with a different player each time
RALLY_BEHIND = (3, 6)  # a team so many points behind in crunch time, ends included, has a rally:
RALLY_SUITS = ("♣", "♠")  # a card of the first suit counts as the same rank of the second
RALLY_WORDS = "clubs count as spades"  # in small type the two signs look too much alike
MOST_ROWS = 18  # players on a page


class Flip(IntEnum):
    """What a flipped card can mean, in ladder order."""

    THREE = 0
    TWO = 1
    ONE = 2
    LOST = 3
    MISS = 4

    @property
    def points(self) -> int:
        return max(3 - self, 0)

    @property
    def label(self) -> str:
        return f"+{self.points}" if self.points else self.name


class ChartRun(NamedTuple):
    """Neighboring cards of one suit that mean the same."""

    result: Flip
    ranks: str  # such as "A–9", or "any" for a whole suit
    length: int


@dataclass(frozen=True)
class ShotChart:
    """Five runs that cut the ladder of 52 playing cards. Each is how a whole possession ends."""

    three: int
    two: int
    one: int
    lost: int
    miss: int

    def __post_init__(self) -> None:
        if min(self.counts) < 0 or sum(self.counts) != DECK_SIZE:
            raise BrokenRule(f"a chart has the counts {list(self.counts)}. Make them sum to {DECK_SIZE}.")

    @property
    def counts(self) -> tuple[int, ...]:
        return self.three, self.two, self.one, self.lost, self.miss

    @property
    def points(self) -> float:
        """The mean of one flip."""
        return (3 * self.three + 2 * self.two + self.one) / DECK_SIZE

    def ladder(self) -> tuple[Flip, ...]:
        """Give the meaning of each playing card."""
        return tuple(chain.from_iterable(map(repeat, Flip, self.counts)))

    def runs(self, suit: str) -> tuple[ChartRun, ...]:
        """Cut one suit into its runs, from the ace up."""
        return _runs(self.ladder()[place("K", suit) : place("A", suit) + 1])


@lru_cache(maxsize=1024)  # a league's charts have few suits that differ
def _runs(from_the_king: tuple[Flip, ...]) -> tuple[ChartRun, ...]:
    runs = (list(run) for _, run in groupby(range(SUIT_SIZE), from_the_king.__getitem__))
    return tuple(
        ChartRun(from_the_king[run[0]], "any" if len(run) == SUIT_SIZE else spans(run)[0].ranks, len(run))
        for run in reversed(list(runs))
    )


@dataclass(frozen=True)
class BasicPlayer:
    """One row of a page."""

    player: Player
    chart: ShotChart
    boxes: tuple[int, ...] = (0,) * QUARTERS  # his turns in each quarter
    blocks: int = 0  # how many of the page's circles he earned; any teammate may use them
    rebounds: int = 0
    featured: bool = False  # the page was made for him

    @property
    def name(self) -> str:
        return self.player.name


@dataclass(frozen=True)
class TeamPage:
    """One team's page, whoever the opponent is. Circles are counted for each quarter and crunch time."""

    team: Team
    players: tuple[BasicPlayer, ...]  # from the top of the page
    crunch: tuple[int, ...]  # the rows that the solitaire coach uses in crunch time, in order
    takes_out: tuple[int, ...] = ()  # the cards that the other coach plays without
    blocks: tuple[int, ...] = NO_CIRCLES
    rebounds: tuple[int, ...] = NO_CIRCLES
    home_rebounds: tuple[int, ...] = NO_CIRCLES  # those marked with a house, on top of the others
    strip: tuple[int, ...] = (0,) * SUIT_SIZE  # the score after three quarters, from the king down
    home_strip: tuple[int, ...] = (0,) * SUIT_SIZE
    allows: int = 0  # what its defense adds to the number on the other team's strip
    rating: float = 0
    league: str = ""  # the title of the kit that the team comes from
    credit: str = ""  # for that kit's statistics
    half: str = ""  # this side's own name, when a team plays itself

    @property
    def name(self) -> str:
        return f"{self.team.name} {self.half}".strip()

    @property
    def title(self) -> str:
        return f"{self.team.title} {self.half}".strip()

    @property
    def turns(self) -> int:
        """Its boxes before crunch time."""
        return sum(sum(row.boxes) for row in self.players)


@dataclass(frozen=True)
class BasicGame:
    """Any two pages, and the terms on which they meet. A side is 0 for the home team and 1 for the other."""

    teams: tuple[TeamPage, TeamPage]
    terms: Terms = Terms()

    @property
    def quarters(self) -> range:
        """Those that are played, from 0."""
        return range(QUARTERS - 1 if self.terms.short or self.terms.kids else 0, QUARTERS)

    @property
    def opens_with_flip(self) -> bool:
        """Whether the strips give the starting score."""
        return self.terms.short and not self.terms.kids

    @property
    def wins_ties(self) -> int | None:
        """The side whose handicap ends in a half point, if either's does."""
        return next((side for side in (0, 1) if self.handicap(side) % 1), None)

    def handicap(self, side: int) -> float:
        """Give what a side's rating is lower by, in a game with a handicap."""
        return max(self.teams[1 - side].rating - self.teams[side].rating, 0) if self.terms.handicap else 0

    def at_home(self, side: int) -> bool:
        """Say whether a side has home court."""
        return self.terms.at_home and side == 0

    def strip(self, side: int) -> tuple[int, ...]:
        """Give a side's scores after three quarters, with the other's defense and any head start in them."""
        own, other = self.teams[side], self.teams[1 - side]
        scores = own.home_strip if self.at_home(side) else own.strip
        return tuple(max(score + other.allows, 0) + floor(self.handicap(side)) for score in scores)

    def starts(self, side: int) -> tuple[int, ...]:
        """Give a side's starting score for each rank that it may flip, from the king down."""
        return self.strip(side) if self.opens_with_flip else (floor(self.handicap(side)),) * SUIT_SIZE

    def rebounds(self, side: int) -> tuple[int, ...]:
        """Count a side's Rebounds in each period, with those that bear a house if it is at home."""
        page = self.teams[side]
        return tuple(map(add, page.rebounds, page.home_rebounds)) if self.at_home(side) else page.rebounds

    def with_player(self, side: int, name: str, player: Player) -> "BasicGame":
        """Put `player` on the row that was `name`'s, on one side's page. Its chart and boxes stay."""
        page = self.teams[side]
        rows = tuple(replace(row, player=player) if row.name == name else row for row in page.players)
        page = replace(page, players=rows)
        return replace(self, teams=(self.teams[0], page) if side else (page, self.teams[1]))
