"""One team under several names: the players file's, the results', a teams file's and the real one.

The real teams of the NBA and the WNBA are in data/franchises.toml.
"""

import difflib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache

from kitgen.game.kit import Kit
from kitgen.game.records import Game, TeamFacts, appearances
from kitgen.stats.log import Log, some
from kitgen.stats.tables.columns import key
from kitgen.store.bundled import data_table

_MOST = 0.8  # of a file's teams must be one league's, or it is another league with some namesakes
_MANY = 6  # teams, all of whose codes or places are one league's by more than chance
NEAR_NAME = 0.85
MANY_OUTSIDERS = 20
SHORT_NAME = 4  # letters: in an abbreviation, one letter's difference is near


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


def real_facts(real: Mapping[str, Franchise]) -> list[TeamFacts]:
    """List the names and colors of the teams that were recognized."""
    return [
        TeamFacts(team, each.name, each.color, second_color=each.second_color, other_names=each.spellings)
        for team, each in real.items()
    ]


def link_facts(listed: Sequence[TeamFacts], teams: Sequence[TeamFacts]) -> list[TeamFacts]:
    """Put each row of a teams file under the name of the team that it is about, if there is one."""
    names, owners = {team.name for team in teams}, _owners(teams)
    linked = []
    for facts in listed:
        found = [name for name in facts.spellings if name in names]
        found += [owners[key(name)] for name in facts.spellings if key(name) in owners]
        linked.append(replace(facts, name=found[0], other_names=facts.spellings) if found else facts)
    return linked


def merge_facts(teams: Collection[str], facts: Iterable[TeamFacts]) -> list[TeamFacts]:
    """Gather all that is known of each team. What comes earlier overrides what comes later."""
    known = {team: TeamFacts(team) for team in teams}
    for each in facts:
        if each.name in known:
            known[each.name] = _filled(known[each.name], each)
    return list(known.values())


def _filled(own: TeamFacts, more: TeamFacts) -> TeamFacts:
    """Two colors go together, so a second is never borrowed for another's first."""
    merged = {each.name: getattr(own, each.name) or getattr(more, each.name) for each in fields(own)}
    second = own.second_color or (more.second_color if own.color in ("", more.color) else "")
    names = tuple(dict.fromkeys(own.other_names + more.spellings))
    return replace(TeamFacts(**merged), second_color=second, other_names=names)


def _owners(teams: Iterable[TeamFacts]) -> dict[str, str]:
    """Each spelling that only one team has, and that team."""
    claims = defaultdict(set)
    for facts in teams:
        for spelling in facts.spellings:
            claims[key(spelling)].add(facts.name)
    return {spelling: owners.pop() for spelling, owners in claims.items() if spelling and len(owners) == 1}


def link_games(games: Sequence[Game], teams: Sequence[TeamFacts]) -> list[Game]:
    """Put each team under its own name. Two names in the games are never made one team."""
    owners = _owners(teams)
    names = {team.name for team in teams}
    own = {name: name if name in names else owners.get(key(name), name) for name in appearances(games)}
    uses = Counter(own.values())
    own = {name: team for name, team in own.items() if uses[team] == 1}
    return [game.renamed(own) for game in games]


def in_kit(games: Sequence[Game], kit: Kit) -> list[Game]:
    """Put a schedule under a kit's names for its teams. It may use full names, or another site's codes."""
    return link_games(
        games, [TeamFacts(each.name, each.full_name, other_names=each.other_names) for each in kit.teams]
    )


def strangers(mentioned: Iterable[str], teams: Sequence[str], file: str) -> Log:
    """Tell of the names in a file that are no team's. A name that nearly matches is never merged."""
    log, counts = Log(), Counter(mentioned)
    unknown = [name for name in counts if name not in teams]
    # In the results of a far wider league, a team that is there under its own name is not misspelled.
    wider = len(unknown) > 2 * len(teams)
    known = {team.casefold(): team for team in teams if not (wider and team in counts)}
    for name in unknown:
        cutoff = NEAR_NAME if len(name) > SHORT_NAME else 0.65
        if near := difflib.get_close_matches(name.casefold(), known, n=1, cutoff=cutoff):
            # Among many outsiders, some are bound to be spelled like a team that is there too.
            tell = log.note if unknown[MANY_OUTSIDERS:] and known[near[0]] in counts else log.warn
            tell(
                f'{file} names "{name}", which is not a team here, though "{known[near[0]]}" is. '
                "They were kept apart. If they are one team, spell them alike."
            )
    if unknown:
        log.note(f"{file} names teams with no players here ({some(unknown)}).")
    if absent := [team for team in teams if team not in counts]:
        log.warn(f"{file} never names some of the teams ({some(absent)}). Check their spelling.")
    return log
