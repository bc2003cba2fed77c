"""What is known about teams and games, in any sport."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace

from kitgen.game.errors import BrokenRule

HIGHEST_SCORE = 100_000


@dataclass(frozen=True)
class Game:
    """A game on a schedule. It has no points until it is played."""

    home: str
    away: str
    home_points: int | None = None
    away_points: int | None = None
    neutral: bool = False
    date: str = ""  # YYYY-MM-DD
    season: str = ""
    home_favored_by: float | None = None  # the closing line

    def __post_init__(self) -> None:
        for points in (self.home_points, self.away_points):
            if points is not None and not 0 <= points <= HIGHEST_SCORE:
                raise BrokenRule(f"{self.home} against {self.away} has a score of {points}. Correct it.")

    @property
    def played(self) -> bool:
        return self.home_points is not None and self.away_points is not None

    def renamed(self, names: Mapping[str, str]) -> "Game":
        """Return the same game, with each team that is in `names` under its new name."""
        return replace(self, home=names.get(self.home, self.home), away=names.get(self.away, self.away))


def appearances(games: Iterable[Game]) -> Counter[str]:
    """How many of these games each team is in. Teams are in the order in which they first appear."""
    return Counter(team for game in games for team in (game.home, game.away))


def played_among(games: Iterable[Game], teams: Container[str]) -> list[Game]:
    """List the games that were played between two of these teams."""
    return [game for game in games if game.played and game.home in teams and game.away in teams]


@dataclass(frozen=True)
class TeamFacts:
    """A row of a teams file."""

    name: str
    full_name: str = ""
    color: str = ""  # #rrggbb
    games: float | None = None
    points_allowed: float | None = None  # a game
    second_color: str = ""
    other_names: tuple[str, ...] = field(default=(), compare=False)  # by which other files may call it

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.full_name, *self.other_names)))
