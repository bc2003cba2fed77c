"""The league table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kitgen.game.records import Game

TIEBREAKS = "Point difference, then points scored, break a tie."  # `Standing.order`, in print


@dataclass(frozen=True)
class Standing:
    """A team's row of the table. Its properties also work on arrays, for many seasons at once."""

    team: str
    wins: int
    losses: int
    ties: int
    points_for: int
    points_against: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def share(self) -> float:
        """Of games won, with a tie as half a win. A team that has not played stands at one half."""
        idle = self.games == 0
        return (self.wins + (self.ties + idle) / 2) / (self.games + idle)

    @property
    def difference(self) -> int:
        return self.points_for - self.points_against

    @property
    def order(self) -> tuple[float, ...]:
        """The keys by which teams are ranked, lowest first."""
        return -self.share, -self.difference, -self.points_for


def standings(games: Iterable[Game], teams: Iterable[str] = ()) -> tuple[Standing, ...]:
    """Best first: by their `order`, and then by name.

    Unplayed games count for nothing. `teams` are listed even if no game names them.
    """
    scores: dict[str, list[tuple[int, int]]] = defaultdict(list, {team: [] for team in teams})
    for game in games:
        at_home, visiting = scores[game.home], scores[game.away]
        if game.home_points is not None and game.away_points is not None:
            at_home.append((game.home_points, game.away_points))
            visiting.append((game.away_points, game.home_points))
    table = [Standing(team, *record(played)) for team, played in scores.items()]
    return tuple(sorted(table, key=lambda row: (row.order, row.team)))


def record(scores: Iterable[Sequence[Any]]) -> list[Any]:
    """Wins, losses, ties, and points for and against, from a team's (own, other) scores."""
    games = [(own > other, own < other, own == other, own, other) for own, other in scores]
    return [sum(column) for column in zip(*games, strict=True)] or [0] * 5
