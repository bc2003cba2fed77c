"""Offense, defense and home advantage from any sport's scores, a season at a time.

Margins and totals are each a ridge regression. A season starts from part of the last one's ratings,
and the scores themselves choose how large a part, and how firmly to hold to it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from kitgen.game.records import Game, appearances
from kitgen.model.arrays import Floats
from kitgen.store.bundled import data_table

GUESTS = ""  # the one name under which all occasional opponents are rated
TUNING = data_table("quick")["ratings"]


@dataclass(frozen=True)
class Ratings:
    """In points a game. A team's offense is half of strength plus scoring, and its defense the rest."""

    strength: Mapping[str, float]  # its margin over an average team, on neutral ground
    scoring: Mapping[str, float]  # how much it adds to both teams' points together
    home_edge: float
    mean_total: float

    def spread(self, game: Game) -> float:
        return self.strength[game.home] - self.strength[game.away] + (0 if game.neutral else self.home_edge)

    def total(self, game: Game) -> float:
        return self.mean_total + self.scoring[game.home] + self.scoring[game.away]


@dataclass(frozen=True)
class Outcomes:
    """Played games, beside what was expected of each by someone who had not seen it."""

    spreads: Floats
    margins: Floats
    expected_totals: Floats
    totals: Floats


@dataclass(frozen=True)
class _Fit:
    teams: Mapping[str, float]
    level: float  # the home edge, or the mean total
    unseen: Floats  # each game's forecast, with that game left out
    misfit: float
    log_volume: float


class _Season:
    """One season's regression, of margins (`sign` -1) or of totals (+1)."""

    def __init__(self, games: Sequence[Game], sign: int) -> None:
        guests = guest_teams(games)
        names = {team: GUESTS if team in guests else team for team in appearances(games)}
        self.columns = {name: at for at, name in enumerate(sorted(set(names.values())))}
        self.design = np.zeros((len(games), len(self.columns) + 1))
        for row, game in zip(self.design, games, strict=True):
            row[self.columns[names[game.home]]] += 1
            row[self.columns[names[game.away]]] += sign
            row[-1] = sign > 0 or not game.neutral
        self.gram = self.design.T @ self.design
        self.seen = _scores(games, sign)
        if sign < 0:
            lines = np.array([game.home_favored_by for game in games], dtype=float)
            self.seen += TUNING["line_share"] * np.nan_to_num(lines - self.seen)

    def fit(self, last: _Fit | None, caution: float, carry: float, *, in_full: bool) -> _Fit:
        carried = {team: carry * rating for team, rating in last.teams.items()} if last else {}
        guess = np.array([*(carried.get(team, 0.0) for team in self.columns), last.level if last else 0.0])
        firmness = np.full(len(guess), float(caution))
        firmness[-1] = TUNING["level_games"] if last else 1e-6
        if GUESTS in self.columns:
            firmness[self.columns[GUESTS]] = 1e-3  # they are seldom anywhere near average
        precision = self.gram + np.diag(firmness)
        surprise = self.seen - self.design @ guess
        move = np.linalg.solve(precision, self.design.T @ surprise)
        left = surprise - self.design @ move
        leverage = (self.design @ np.linalg.inv(precision) * self.design).sum(axis=1) if in_full else 0.0
        return _Fit(
            teams=carried | dict(zip(self.columns, (guess + move).tolist(), strict=False)),
            level=float(guess[-1] + move[-1]),
            unseen=self.seen - left / np.maximum(1 - leverage, 0.05),
            misfit=float(surprise @ left),
            log_volume=float(np.linalg.slogdet(precision)[1] - np.log(firmness).sum()),
        )


def rate_teams(seasons: Sequence[Sequence[Game]], teams: Sequence[str]) -> tuple[Ratings, Outcomes]:
    """`teams` as they stand after the last of these seasons of played games, and all the games' outcomes."""
    margins, totals = (_likeliest([_Season(games, sign) for games in seasons]) for sign in (-1, 1))
    games = [game for season in seasons for game in season]
    lines = np.array([game.home_favored_by for game in games], dtype=float)
    outcomes = Outcomes(
        spreads=np.where(np.isnan(lines), np.concatenate([fit.unseen for fit in margins]), lines),
        margins=_scores(games, -1),
        expected_totals=np.concatenate([fit.unseen for fit in totals]),
        totals=_scores(games, 1),
    )
    (strength, _), (scoring, middle) = (_centered(fits[-1].teams, teams) for fits in (margins, totals))
    return Ratings(strength, scoring, margins[-1].level, totals[-1].level + 2 * middle), outcomes


def outcomes_of(games: Sequence[Game], ratings: Ratings) -> Outcomes:
    """Played games beside ratings that were not made from them."""
    spreads, totals = np.array([(ratings.spread(game), ratings.total(game)) for game in games]).T
    return Outcomes(spreads, _scores(games, -1), totals, _scores(games, 1))


def guest_teams(games: Sequence[Game]) -> set[str]:
    """Teams that play far fewer games than the team in a typical game, such as lower-division visitors."""
    counts = appearances(games)
    regular = np.median([counts[team] for team in counts.elements()]) if games else 0
    guests = {team for team, count in counts.items() if count <= TUNING["guest_share"] * regular}
    # In one team's own schedule, every opponent would be a guest.
    return guests if sum(counts[team] for team in guests) <= len(games) / 2 else set()


def _scores(games: Sequence[Game], sign: int) -> Floats:
    return np.array([(game.home_points or 0) + sign * (game.away_points or 0) for game in games], dtype=float)


def _centered(rated: Mapping[str, float], teams: Sequence[str]) -> tuple[dict[str, float], float]:
    """Ratings about the regular teams' mean. A guest takes the guests' rating, and a newcomer the mean."""
    middle = float(np.mean([rated[team] for team in teams if team in rated] or [0.0]))
    return {team: rated.get(team, rated.get(GUESTS, middle)) - middle for team in teams}, middle


def _likeliest(seasons: Sequence[_Season]) -> list[_Fit]:
    games = sum(len(season.seen) for season in seasons)

    def fits(caution: float, carry: float, in_full: bool = False) -> list[_Fit]:
        found: list[_Fit] = []
        for season in seasons:
            found.append(season.fit(found[-1] if found else None, caution, carry, in_full=in_full))
        return found

    def unlikeliness(choice: tuple[float, float]) -> float:
        tried = fits(*choice)
        misfit = max(sum(fit.misfit for fit in tried), 1e-9)
        return float(games * np.log(misfit) + sum(fit.log_volume for fit in tried))

    carries = TUNING["carry_shares"] if len(seasons) > 1 else [0.0]
    caution, carry = min(product(TUNING["caution_games"], carries), key=unlikeliness)
    return fits(caution, carry, in_full=True)
