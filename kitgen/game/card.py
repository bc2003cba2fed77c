"""A player's card: the ladder that he attacks with, the claims that he defends with, and its exact odds.

The odds are counted card by card. The simulator is tested against them, and shares no code with them.
"""

from dataclasses import dataclass
from enum import IntEnum

from kitgen.game.deck import DECK_SIZE, LAPSE_CARDS, MOST_CLAIMS, STOP_CARDS, free_throw_misses
from kitgen.game.errors import BrokenRule
from kitgen.game.rules import Bonus

CLAIMABLE = STOP_CARDS + LAPSE_CARDS
CALLED_THREE_PERCENT = 90  # a three that everyone expects goes in at this share of the usual rate


class Outcome(IntEnum):
    """What a playing card can mean, in ladder order. The last two come only from a defender.

    >>> Outcome.THREE.points, Outcome.THREE.bits, Outcome.THREE.keeps_ball
    (3, 2, False)
    """

    THREE = 0
    TWO = 1
    SHOOTING_FOUL = 2
    FOUL = 3
    TURNOVER = 4
    REBOUND_TWO = 5
    REBOUND_THREE = 6
    MISS = 7
    MISSED_THREE = 8
    BLOCK = 9
    STEAL = 10

    @property
    def points(self) -> int:
        """Not counting free throws."""
        return {Outcome.THREE: 3, Outcome.TWO: 2}.get(self, 0)

    @property
    def keeps_ball(self) -> bool:
        """A foul keeps it only when it is not shot."""
        return self in (Outcome.FOUL, Outcome.REBOUND_TWO, Outcome.REBOUND_THREE)

    @property
    def bits(self) -> int:
        return 1 if self.keeps_ball or self is Outcome.SHOOTING_FOUL else 2


def _refuse_negative(counts: "Card | Defense") -> None:
    for name, count in vars(counts).items():
        if count < 0:
            raise BrokenRule(f'"{name}" is {count}. Make it 0 or more.')


@dataclass(frozen=True)
class Card:
    """Eight runs that cut the ladder of 52 playing cards."""

    three: int
    two: int
    shooting_foul: int
    foul: int
    turnover: int
    rebound: int
    miss: int
    missed_three: int

    def __post_init__(self) -> None:
        _refuse_negative(self)
        over = sum(self.counts) - DECK_SIZE
        if over:
            fix = f"Take {over} from" if over > 0 else f"Add {-over} to"
            raise BrokenRule(f"the counts sum to {sum(self.counts)}, not {DECK_SIZE}. {fix} one of them.")

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(vars(self).values())

    @property
    def shots(self) -> int:
        return self.three + self.two + self.rebound + self.miss + self.missed_three

    @property
    def rebound_threes(self) -> int:
        """How many of the rebound run were threes: the same share as among the other misses."""
        lost = self.miss + self.missed_three
        return (2 * self.rebound * self.missed_three + lost) // (2 * lost) if lost else 0

    @property
    def three_attempts(self) -> int:
        return self.three + self.rebound_threes + self.missed_three

    @property
    def called_threes(self) -> range:
        """The top of the missed threes, which read as +3 when the coach calls for a three."""
        first = DECK_SIZE - self.missed_three
        if not self.three:
            return range(first, first)
        makes = CALLED_THREE_PERCENT * self.three * self.shots // (100 * self.three_attempts)
        return range(first, first + max(0, min(makes - self.three, self.missed_three)))

    def ladder(self) -> tuple[Outcome, ...]:
        """The meaning of each playing card."""
        threes = self.rebound_threes
        runs = (*self.counts[:5], self.rebound - threes, threes, self.miss, self.missed_three)
        return tuple(outcome for outcome, run in zip(Outcome, runs, strict=False) for _ in range(run))

    def called_ladder(self) -> tuple[Outcome, ...]:
        """The meanings after a call for a three: every shot is a three, and +2 misses."""
        reread = {
            Outcome.TWO: Outcome.MISSED_THREE,
            Outcome.MISS: Outcome.MISSED_THREE,
            Outcome.REBOUND_TWO: Outcome.REBOUND_THREE,
        }
        marked = self.called_threes
        return tuple(
            Outcome.THREE if card in marked else reread.get(outcome, outcome)
            for card, outcome in enumerate(self.ladder())
        )


@dataclass(frozen=True)
class Defense:
    """How many cards a defender claims for each result: stops on low ♠, lapses on low ♣, ace up."""

    block: int = 0
    steal: int = 0
    miss: int = 0
    basket: int = 0
    rebound: int = 0
    foul: int = 0

    def __post_init__(self) -> None:
        _refuse_negative(self)
        for names, count in (
            ("block, steal and miss", self.stops),
            ("basket, rebound and foul", self.lapses),
        ):
            if count > MOST_CLAIMS:
                raise BrokenRule(f"{names} claim {count} cards together. Make it {MOST_CLAIMS} or fewer.")

    @property
    def stops(self) -> int:
        return self.block + self.steal + self.miss

    @property
    def lapses(self) -> int:
        return self.basket + self.rebound + self.foul

    @property
    def net(self) -> int:
        return self.stops - self.lapses

    def claims(self) -> dict[int, Outcome]:
        """The playing cards that he claims, and his result for each."""
        stops = [Outcome.BLOCK] * self.block + [Outcome.STEAL] * self.steal + [Outcome.MISS] * self.miss
        lapses = (
            [Outcome.TWO] * self.basket
            + [Outcome.REBOUND_TWO] * self.rebound
            + [Outcome.SHOOTING_FOUL] * self.foul
        )
        return dict(zip(STOP_CARDS, stops, strict=False)) | dict(zip(LAPSE_CARDS, lapses, strict=False))


STANDARD_CARD = Card(3, 10, 0, 13, 7, 6, 13, 0)  # lessons 3 and 4
STANDARD_FREE_THROW = 39  # ♥ misses


@dataclass(frozen=True)
class Output:
    """What an offense produces, over any span: a turn, a season or a simulation."""

    twos: float
    two_attempts: float
    threes: float
    three_attempts: float
    free_throws: float
    free_throw_attempts: float
    turnovers: float
    rebounds: float = 0.0  # misses that the offense got back

    @property
    def points(self) -> float:
        return 2 * self.twos + 3 * self.threes + self.free_throws

    @property
    def shots(self) -> float:
        return self.two_attempts + self.three_attempts

    @property
    def misses(self) -> float:
        return self.shots - self.twos - self.threes

    @property
    def plays(self) -> float:
        return self.shots + self.turnovers + self.free_throw_attempts / 2

    @property
    def points_per_100(self) -> float:
        return percent(self.points, self.plays)

    @property
    def field_goal_percent(self) -> float:
        return percent(self.twos + self.threes, self.shots)

    @property
    def three_percent(self) -> float:
        return percent(self.threes, self.three_attempts)

    @property
    def free_throw_percent(self) -> float:
        return percent(self.free_throws, self.free_throw_attempts)

    @property
    def threes_per_100(self) -> float:
        return percent(self.threes, self.plays)

    @property
    def free_throw_attempts_per_100(self) -> float:
        return percent(self.free_throw_attempts, self.plays)

    @property
    def turnovers_per_100(self) -> float:
        return percent(self.turnovers, self.plays)

    @property
    def rebound_percent(self) -> float:
        return percent(self.rebounds, self.misses)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def exact_output(card: Card, free_throw: int, bonus: Bonus) -> Output:
    """The mean of one turn with no defender, on a neutral court."""
    misses = set(free_throw_misses(free_throw))
    first_shooting_foul = card.three + card.two
    first_foul = first_shooting_foul + card.shooting_foul
    made = attempts = 0.0
    for drawn in range(first_shooting_foul, first_foul + card.foul):
        good = free_throw - (drawn not in misses)  # the foul card has left the deck
        first = good / (DECK_SIZE - 1)
        both = first * (good - 1) / (DECK_SIZE - 2)
        two_shots, one_and_one = (1.0, 0.0) if drawn < first_foul else (bonus.two_shots, bonus.one_and_one)
        made += two_shots * 2 * first + one_and_one * (first + both)
        attempts += two_shots * 2 + one_and_one * (1 + first)
    return Output(
        twos=card.two / DECK_SIZE,
        two_attempts=(card.shots - card.three_attempts) / DECK_SIZE,
        threes=card.three / DECK_SIZE,
        three_attempts=card.three_attempts / DECK_SIZE,
        free_throws=made / DECK_SIZE,
        free_throw_attempts=attempts / DECK_SIZE,
        turnovers=card.turnover / DECK_SIZE,
        rebounds=card.rebound / DECK_SIZE,
    )
