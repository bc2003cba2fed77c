"""A whole line: every figure present, whether it was measured or estimated."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from kitgen.game.line import Line
from kitgen.game.odds import Output
from kitgen.game.rules import BASELINE_MINUTES, Baseline

FREE_THROW_POSSESSIONS = 0.44  # the usual share of a possession that one free throw stands for


@dataclass(frozen=True)
class Profile:
    minutes: float = 0
    twos: float = 0
    two_attempts: float = 0
    threes: float = 0
    three_attempts: float = 0
    free_throws: float = 0
    free_throw_attempts: float = 0
    turnovers: float = 0
    offensive_rebounds: float = 0
    defensive_rebounds: float = 0
    assists: float = 0
    steals: float = 0
    blocks: float = 0
    fouls: float = 0

    def __add__(self, other: Self) -> "Profile":
        return Profile(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __mul__(self, factor: float) -> "Profile":
        return Profile(*(figure * factor for figure in vars(self).values()))

    @property
    def output(self) -> Output:
        return Output(
            self.twos,
            self.two_attempts,
            self.threes,
            self.three_attempts,
            self.free_throws,
            self.free_throw_attempts,
            self.turnovers,
        )

    @property
    def points(self) -> float:
        return self.output.points

    @property
    def plays(self) -> float:
        return self.output.plays

    @property
    def rebounds(self) -> float:
        return self.offensive_rebounds + self.defensive_rebounds

    @property
    def possessions(self) -> float:
        ended = self.output.shots + self.turnovers + FREE_THROW_POSSESSIONS * self.free_throw_attempts
        return max(ended - self.offensive_rebounds, ended / 2)

    def without_threes(self) -> "Profile":
        """The same shots, all taken as twos."""
        attempts = self.two_attempts + self.three_attempts
        twos = attempts * ratio(self.twos, self.two_attempts)
        return replace(self, twos=twos, two_attempts=attempts, threes=0, three_attempts=0)

    def in_twos(self) -> "Profile":
        """The same points from the same shots, where every basket is worth two."""
        twos = self.twos + 1.5 * self.threes
        attempts = max(self.two_attempts + self.three_attempts, twos)
        return replace(self, twos=twos, two_attempts=attempts, threes=0, three_attempts=0)

    def line(self, games: float | None = None, digits: int = 3) -> Line:
        figures = dict(vars(self))
        figures["field_goals"] = figures.pop("twos") + self.threes
        figures["field_goal_attempts"] = figures.pop("two_attempts") + self.three_attempts
        figures |= {"points": self.points, "rebounds": self.rebounds} | ({"games": games} if games else {})
        return Line(**{name: round(figure, digits) for name, figure in figures.items()})


def ratio(part: float, whole: float, otherwise: float = 0.0) -> float:
    return part / whole if whole > 0 else otherwise


def from_line(line: Line) -> Profile:
    """A line that is already whole. Whatever it lacks is taken as 0."""
    figures = {name: figure or 0.0 for name, figure in vars(line).items()}
    twos = max(figures["field_goals"] - figures["threes"], 0)
    figures |= {
        "twos": twos,
        "two_attempts": max(figures["field_goal_attempts"] - figures["three_attempts"], twos),
        "three_attempts": max(figures["three_attempts"], figures["threes"]),
        "free_throw_attempts": max(figures["free_throw_attempts"], figures["free_throws"]),
    }
    return Profile(**{name: figures[name] for name in Profile.__dataclass_fields__})


def family(position: str) -> str:
    """Guard, forward or center, by the first position named. Blank if there is none."""
    return {"G": "guard", "F": "forward", "C": "center"}.get(position.split("-")[0][-1:], "")


@lru_cache(maxsize=64)
def average(baseline: Baseline, position: str = "") -> Profile:
    """Forty minutes of an average player at this position, or of the average of a whole lineup."""
    if name := family(position):
        return replace(from_line(getattr(baseline, name)), minutes=BASELINE_MINUTES)
    return (average(baseline, "G") * 2 + average(baseline, "F") * 2 + average(baseline, "C")) * (1 / 5)


def baseline_in_twos(baseline: Baseline) -> Baseline:
    lines = {name: getattr(baseline, name) for name in ("guard", "forward", "center")}
    twos = {name: from_line(line).in_twos().line(line.games) for name, line in lines.items()}
    return Baseline(**twos, home_edge=baseline.home_edge)
