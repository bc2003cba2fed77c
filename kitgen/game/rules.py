"""A league's rules, and the numbers that every league shares."""

from dataclasses import dataclass
from typing import Any

from kitgen.game.errors import BrokenRule
from kitgen.game.line import FIGURES, Line

STRETCHES = 8
POSITIONS = 5
FACES = 6
POSITION_NAMES = ("Point guard", "Shooting guard", "Small forward", "Power forward", "Center")
END_GAME_BITS = 8
SHORT_GAME_STRETCHES = 2
MOST_OVERTIMES = 20  # then a coin decides; only cards that can never break a tie get so far
SPARE_TOUCHES = 1  # how many more touches than its own a plan that is edited by hand may give a player
TIMEOUTS = 3  # a game, for a live coach, each for a different player
BASELINE_MINUTES = 40
Chance = Any  # a number, or an array of them


def bonus_shots(team_foul: int, one_and_one_from: int, two_shots_from: int) -> int:
    """What a common foul gives: 0 outside the bonus, 1 for one-and-one, 2 for two shots.

    >>> [bonus_shots(team_foul, 7, 10) for team_foul in (6, 7, 9, 10)]
    [0, 1, 1, 2]
    """
    return 2 if team_foul >= two_shots_from else 1 if team_foul >= one_and_one_from else 0


@dataclass(frozen=True)
class Rules:
    """Team fouls are counted within a period, and each threshold names the first foul that is shot so."""

    name: str
    title: str
    minutes: int
    periods: int
    overtime_minutes: int
    two_shots_from: int
    foul_out: int | None  # None: nobody fouls out
    shuffle_before: tuple[int, ...]  # stretches, from 1; every overtime also starts with a shuffle
    one_and_one_from: int | None = None
    overtime_two_shots_from: int | None = None  # None: team fouls carry into overtime
    threes: bool = True  # False: every basket is worth two
    everyone_plays: bool = False  # a game plan gives each player on the roster a stretch and a touch

    def __post_init__(self) -> None:
        for name in ("minutes", "overtime_minutes", "two_shots_from", "foul_out", "overtime_two_shots_from"):
            if (number := getattr(self, name)) is not None and not 1 <= number <= 200:
                raise BrokenRule(f'"{name}" is {number}. Make it 1 to 200.')
        if self.periods not in (2, 4, 8):
            raise BrokenRule(f'"periods" is {self.periods}. Eight stretches make 2, 4 or 8 periods.')
        if self.one_and_one_from is not None and not 1 <= self.one_and_one_from < self.two_shots_from:
            raise BrokenRule('"one_and_one_from" must be from 1 to just under "two_shots_from", or left out.')
        if not all(1 <= stretch <= STRETCHES for stretch in self.shuffle_before):
            raise BrokenRule(f'"shuffle_before" may list only stretches 1 to {STRETCHES}.')

    @property
    def period_stretches(self) -> int:
        return STRETCHES // self.periods

    @property
    def period_name(self) -> str:
        return {2: "half", 4: "quarter", STRETCHES: "stretch"}[self.periods]

    @property
    def bonus_from(self) -> int:
        return self.one_and_one_from or self.two_shots_from

    @property
    def foul_trouble(self) -> int | None:
        """With this many fouls, two thirds of those that put him out, a player takes care."""
        return self.foul_out and max(round(self.foul_out * 2 / 3), 1)

    @property
    def short_game_fouls(self) -> int:
        """The team fouls that each side starts with when the short game opens in mid-period."""
        return self.bonus_from * 2 // 3 if self.period_stretches > SHORT_GAME_STRETCHES else 0

    def overtime_pace(self, pace: int) -> int:
        """A team's pace number, scaled from a stretch's minutes to an overtime's."""
        return max(1, round(pace * STRETCHES * self.overtime_minutes / self.minutes))


@dataclass(frozen=True)
class Baseline:
    """A league's average players, each as a whole line for 40 minutes on the floor."""

    guard: Line
    forward: Line
    center: Line
    home_edge: float  # points a game

    def __post_init__(self) -> None:
        for name in ("guard", "forward", "center"):
            line = getattr(self, name)
            needed = [
                each for each in FIGURES if each not in ("games", "starts", "minutes", "points", "rebounds")
            ]
            if missing := [each for each in needed if getattr(line, each) is None]:
                raise BrokenRule(f"the {name} lacks {', '.join(missing)}. Give each for 40 minutes.")
            if not line.field_goal_attempts:
                raise BrokenRule(f'the {name} takes no shots. Make "field_goal_attempts" more than 0.')


@dataclass(frozen=True)
class Bonus:
    """The shares of a league's common fouls that are shot, and so what such a foul is worth.

    >>> bonus = Bonus(one_and_one=0.25, two_shots=0.25)
    >>> bonus.unshot, bonus.attempts(0.5), bonus.made(0.5, 0.25)
    (0.5, 0.875, 0.4375)
    """

    one_and_one: float = 0.0
    two_shots: float = 0.0

    def __post_init__(self) -> None:
        if not (self.one_and_one >= 0 and self.two_shots >= 0 and self.one_and_one + self.two_shots <= 1):
            raise BrokenRule("the two shares must be 0 or more, and together at most 1.")

    @property
    def unshot(self) -> float:
        return 1 - self.one_and_one - self.two_shots

    def attempts(self, first: Chance, fouls: Chance | int = 1) -> Chance:
        """Free throws taken. `first` is the chance that the first is good, summed over the `fouls`."""
        return 2 * self.two_shots * fouls + self.one_and_one * (fouls + first)

    def made(self, first: Chance, both: Chance) -> Chance:
        """Free throws made. `both` is the chance that two running are good."""
        return 2 * self.two_shots * first + self.one_and_one * (first + both)
