"""The basic game: a page for each coach, fitted to one pairing, and played with one card a turn."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, ace_up, spans
from kitgen.game.errors import BrokenRule
from kitgen.game.team import Player, Team

QUARTERS = 4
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
    cards: tuple[int, ...]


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
        """The meaning of each playing card."""
        return tuple(flip for flip, count in zip(Flip, self.counts, strict=True) for _ in range(count))

    def runs(self, suit: str) -> tuple[ChartRun, ...]:
        """One suit, from the ace up."""
        runs = ((result, tuple(cards)) for result, cards in groupby(ace_up(suit), self.ladder().__getitem__))
        return tuple(
            ChartRun(result, "any" if len(cards) == SUIT_SIZE else spans(cards)[0].ranks, cards)
            for result, cards in runs
        )


@dataclass(frozen=True)
class BasicPlayer:
    """One row of a page. The circles bear his name, and any teammate may use them."""

    player: Player
    chart: ShotChart
    boxes: tuple[int, ...] = (0,) * QUARTERS  # his turns in each quarter
    blocks: int = 0
    rebounds: int = 0
    featured: bool = False  # the page was made for him

    @property
    def name(self) -> str:
        return self.player.name


@dataclass(frozen=True)
class BasicTeam:
    """One coach's page."""

    team: Team
    players: tuple[BasicPlayer, ...]  # from the top of the page
    crunch: tuple[int, ...]  # the rows that the solitaire coach uses in crunch time, in order
    start: int = 0  # points in hand before the first card
    expected: float = 0  # the final score that the page was fitted to
    league: str = ""  # the title of the kit that the team comes from
    half: str = ""  # this side's own name, when a team plays itself

    @property
    def name(self) -> str:
        return f"{self.team.name} {self.half}".strip()

    @property
    def title(self) -> str:
        return f"{self.team.title} {self.half}".strip()

    @property
    def blocks(self) -> int:
        return sum(row.blocks for row in self.players)

    @property
    def rebounds(self) -> int:
        return sum(row.rebounds for row in self.players)

    @property
    def turns(self) -> int:
        """Before crunch time."""
        return sum(sum(row.boxes) for row in self.players)


@dataclass(frozen=True)
class BasicTerms:
    neutral: bool = False
    handicap: bool = False  # a neutral court, and an even chance
    short: bool = False  # only the last quarter and crunch time
    kids: bool = False  # short and even, with everyone on equal terms


@dataclass(frozen=True)
class BasicGame:
    teams: tuple[BasicTeam, BasicTeam]  # home first
    terms: BasicTerms = BasicTerms()

    @property
    def quarters(self) -> range:
        """Those that are played, from 0."""
        return range(QUARTERS - 1 if self.terms.short else 0, QUARTERS)

    @property
    def rallies(self) -> bool:
        """Whether crunch time has rallies, and its leader goes first. Children are spared both rules."""
        return not self.terms.kids

    def with_player(self, side: int, name: str, player: Player) -> "BasicGame":
        """The same game, with `player` on the row that was `name`'s. Its chart and boxes stay."""
        own = self.teams[side]
        rows = tuple(replace(row, player=player) if row.name == name else row for row in own.players)
        return self.with_page(side, replace(own, players=rows))

    def with_page(self, side: int, page: BasicTeam) -> "BasicGame":
        return replace(self, teams=(self.teams[0], page) if side else (page, self.teams[1]))
