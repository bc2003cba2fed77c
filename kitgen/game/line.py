"""What is known about a player before he has a card: his line of statistics, or his grades."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from kitgen.game.errors import BrokenRule

LOWEST_GRADE, HIGHEST_GRADE = 1, 10
LARGEST_FIGURE = 1_000_000_000


@dataclass(frozen=True)
class Line:
    """Season totals. None is a figure that the file lacks. Field goals include threes."""

    games: float | None = None
    starts: float | None = None
    minutes: float | None = None
    points: float | None = None
    field_goals: float | None = None
    field_goal_attempts: float | None = None
    threes: float | None = None
    three_attempts: float | None = None
    free_throws: float | None = None
    free_throw_attempts: float | None = None
    offensive_rebounds: float | None = None
    defensive_rebounds: float | None = None
    rebounds: float | None = None
    assists: float | None = None
    steals: float | None = None
    blocks: float | None = None
    turnovers: float | None = None
    fouls: float | None = None

    def __post_init__(self) -> None:
        for name, figure in vars(self).items():
            if figure is not None and not 0 <= figure <= LARGEST_FIGURE:
                raise BrokenRule(f'"{name}" is {figure}. Make it 0 to {LARGEST_FIGURE:,}.')

    def per_game(self, figure: str) -> float | None:
        total = getattr(self, figure)
        return total / self.games if total is not None and self.games else None


FIGURES = tuple(field.name for field in fields(Line))


@dataclass(frozen=True)
class Grades:
    """Ratings from 1 to 10 against the league, where 5.5 is average. None is left to his position."""

    twos: float | None = None  # how many go in
    threes: float | None = None  # how many go in
    range: float | None = None  # how many of his shots are threes; 1 is never
    drawing_fouls: float | None = None
    handling: float | None = None  # keeping the ball
    free_throws: float | None = None
    rebounding: float | None = None
    defense: float | None = None
    usage: float | None = None  # his share of the offense while he is on the floor
    playing_time: float | None = None
    passing: float | None = None  # assists; it counts when he joins or leaves a team

    def __post_init__(self) -> None:
        for name, grade in vars(self).items():
            if grade is not None and not LOWEST_GRADE <= grade <= HIGHEST_GRADE:
                raise BrokenRule(f'the grade "{name}" is {grade}. Make it {LOWEST_GRADE} to {HIGHEST_GRADE}.')


GRADES = tuple(field.name for field in fields(Grades))


@dataclass(frozen=True)
class Entry:
    """One player on one team, as a file gives him. Names are unique within a team."""

    name: str
    team: str
    source: Line = Line()
    grades: Grades | None = None  # typed grades stand in for statistics
    position: str = ""  # PG, SG, SF, PF, C, G or F, or two of them joined by "-"
    number: str = ""
    left_for: str = ""  # if he was traded away, the team with which he finished the season


def by_team(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    rosters: dict[str, list[Entry]] = {}
    for entry in entries:
        rosters.setdefault(entry.team, []).append(entry)
    return rosters
