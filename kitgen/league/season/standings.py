"""The league table."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kitgen.game.records import Game


@dataclass(frozen=True)
class Standing:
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
        return (self.wins + self.ties / 2) / self.games if self.games else 0.5

    @property
    def difference(self) -> int:
        return self.points_for - self.points_against


def standings(games: Iterable[Game], teams: Iterable[str] = ()) -> tuple[Standing, ...]:
    """Best first: by share of games won, then point difference, then points scored, then name.

    Unplayed games count for nothing. `teams` are listed even if no game names them.
    """
    scores: dict[str, list[tuple[int, int]]] = defaultdict(list, {team: [] for team in teams})
    for game in games:
        at_home, visiting = scores[game.home], scores[game.away]
        if game.home_points is not None and game.away_points is not None:
            at_home.append((game.home_points, game.away_points))
            visiting.append((game.away_points, game.home_points))
    table = [_standing(team, played) for team, played in scores.items()]
    return tuple(sorted(table, key=lambda row: (-row.share, -row.difference, -row.points_for, row.team)))


def _standing(team: str, scores: list[tuple[int, int]]) -> Standing:
    return Standing(
        team=team,
        wins=sum(own > other for own, other in scores),
        losses=sum(own < other for own, other in scores),
        ties=sum(own == other for own, other in scores),
        points_for=sum(own for own, _ in scores),
        points_against=sum(other for _, other in scores),
    )
