"""Has a dynasty stayed level, varied and open?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.game.leagues.dynasty import SeasonRecord
from kitgen.store.bundled import data_table


@dataclass(frozen=True)
class Gauge:
    """One figure over the seasons, and the limits that it should keep within."""

    name: str
    values: tuple[float, ...]
    low: float
    high: float
    limit_names: tuple[str, str]

    @property
    def seasons_outside(self) -> int:
        return sum(not self.low <= value <= self.high for value in self.values)


@dataclass(frozen=True)
class Balance:
    rating: Gauge
    scoring: Gauge
    spread: Gauge
    titles: tuple[tuple[str, int], ...]  # most first
    dominated: bool | None  # by one team; None if it is too early to say

    @property
    def gauges(self) -> tuple[Gauge, ...]:
        return self.rating, self.scoring, self.spread


def balance(past: Sequence[SeasonRecord]) -> Balance:
    limits = data_table("dynasty")["balance"]
    drift, (least, most) = limits["drift"], limits["spread"]

    def gauge(name: str, values: list[float], low: float, high: float, names: tuple[str, str]) -> Gauge:
        return Gauge(name, tuple(values), low * values[0], high * values[0], names)

    level = (1 - drift, 1 + drift, (f"{drift:.0%} down", f"{drift:.0%} up"))
    apart = (least, most, (f"{least:g} × the start", f"{most:g} × the start"))
    titles = Counter(season.champion for season in past).most_common()
    return Balance(
        rating=gauge("Mean rating", [season.mean_rating for season in past], *level),
        scoring=gauge("Points a game", [season.points_per_game for season in past], *level),
        spread=gauge("Gap between teams (SD)", [season.rating_sd for season in past], *apart),
        titles=tuple(titles),
        dominated=titles[0][1] > limits["titles"] * len(past)
        if len(past) >= limits["fewest_seasons"]
        else None,
    )
