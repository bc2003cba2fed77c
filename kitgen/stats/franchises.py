"""The real teams of the NBA and the WNBA, from data/franchises.toml, and when a file is about them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from kitgen.stats.tables.columns import key
from kitgen.store.bundled import data_table

_MOST = 0.8  # of a file's teams must be one league's, or it is another league with some namesakes
_MANY = 6  # teams, all of whose codes or places are one league's by more than chance


@dataclass(frozen=True)
class Franchise:
    """A team in the seasons for which it kept one name and one main color."""

    league: str  # "nba" or "wnba", as its rules are named
    place: str
    nickname: str
    first: int
    last: int  # 0 if it still plays
    color: str
    second_color: str
    other_names: tuple[str, ...]  # its codes, in capitals, and its short names

    @property
    def name(self) -> str:
        return f"{self.place} {self.nickname}"

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.name, self.nickname, self.place, *self.other_names

    def years_from(self, season: int) -> int:
        return max(self.first - season, season - (self.last or season), 0)


@cache
def _by_spelling() -> dict[str, list[Franchise]]:
    found = defaultdict(list)
    for league, rows in data_table("franchises").items():
        for place, nickname, first, last, color, second_color, others in rows:
            franchise = Franchise(league, place, nickname, first, last, color, second_color, tuple(others))
            for spelling in set(map(key, franchise.spellings)):
                found[spelling].append(franchise)
    return dict(found)


def franchises_called(name: str) -> list[Franchise]:
    """Every team that a full name, nickname, place or code may mean, the most recent first.

    >>> franchises_called("the sonics")[0].name
    'Seattle SuperSonics'
    """
    found = _by_spelling().get(key(name.casefold().removeprefix("the ")), [])
    return sorted(found, key=lambda each: (bool(each.last), -each.last, -each.first))


def _in_season(teams: Collection[str], league: str, season: int, slack: int = 0) -> dict[str, Franchise]:
    """The teams that name just one of the league's in that season, or failing that within `slack` of it."""
    found: dict[str, Franchise] = {}
    for team in teams:
        for years in range(slack + 1):
            near = [
                f for f in franchises_called(team) if f.league == league and f.years_from(season) == years
            ]
            if len(near) == 1:
                found.setdefault(team, near[0])
    return found


def _best_fit(teams: Collection[str], league: str, season: int | None) -> dict[str, Franchise]:
    """Sites differ by a year in how they name a season. An unknown one is the latest that fits the most."""
    if season:
        return _in_season(teams, league, season, slack=1)
    known = [team for team in teams if franchises_called(team)]
    years = {year for team in known for f in franchises_called(team) for year in (f.first, f.last) if year}
    fits = (_in_season(known, league, year) for year in sorted(years, reverse=True))
    return max(fits, key=len, default={})


def recognize(
    teams: Collection[str], season: int | None = None, *, rules: str = "", full_length: bool = False
) -> dict[str, Franchise]:
    """Which of a file's teams are real ones. `full_length` says that its minutes fill a game of the `rules`.

    A full name is always believed. Colleges and youth clubs share the rest, so codes need the league's rules
    or many teams, and nicknames and places need its rules and its length of game.
    """
    fits = {league: _best_fit(teams, league, season) for league in data_table("franchises")}
    league = max(fits, key=lambda league: (len(fits[league]), league == rules))
    found, many = fits[league], len(teams) >= _MANY

    def is_believed(team: str, franchise: Franchise) -> bool:
        if key(team) == key(franchise.name):
            return True
        if len(found) < _MOST * len(teams):
            return False
        if team.isupper() and team in franchise.other_names:
            return many or league == rules
        # College games are as long as the WNBA's, and colleges are named for places.
        may_be_college = league == "wnba" and key(team) == key(franchise.place) and not many
        return league == rules and full_length and not may_be_college

    return {team: franchise for team, franchise in found.items() if is_believed(team, franchise)}
