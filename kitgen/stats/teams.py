"""Teams: what a teams file and a feed's columns say of them, and how each is found under its other names.

The real teams of the NBA and the WNBA are in data/franchises.toml.
"""

import difflib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from statistics import median

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.records import Game, TeamFacts, appearances
from kitgen.stats.inputs import BOUNDS, Source, read_color
from kitgen.stats.log import Log, Reading, quoted, some
from kitgen.stats.tables.cells import is_blank, pattern, read_numbers, text
from kitgen.stats.tables.columns import Column, Vocabulary, key
from kitgen.stats.tables.headers import Table, read_tables
from kitgen.store.bundled import data_table

TEAM_NAMES = ("code", "team", "full_name")  # the first that a file has is its own name for a team
_BETWEEN_COLORS = re.compile(r"/|;|&| and |,(?! ?\d)")
_LONGEST_CODE = 4
_TEAMS_A_PLACE = 1.5  # with more, the places are where the games were played
_MOST = 0.8  # of a file's teams must be one league's, or it is another league with some namesakes
_MANY = 6  # teams, all of whose codes or places are one league's by more than chance
_NEAR_NAME = 0.85
_MANY_OUTSIDERS = 20
_SHORT_NAME = 4  # letters: in an abbreviation, one letter's difference is near
TEAM_COLUMNS = Vocabulary(("teams",), TEAM_NAMES, {})


def read_teams(source: Source) -> Reading:
    """Read a file of teams' full names, colors and points allowed."""
    log = Log()
    tables = read_tables(source, TEAM_COLUMNS, log)
    usable = [table for table in tables if table.has_any(*TEAM_NAMES)]
    if not usable:
        raise InputError(
            f'{tables[0].label} has no column of teams. {tables[0].listing()} Call one "team", and spell '
            "the teams in it as the players file does."
        )
    teams: dict[str, TeamFacts] = {}
    for table in usable:
        for row, team in _read_table(table.without_overflow()).items():
            if teams.setdefault(team.name, team) != team:
                table.problem(f"{quoted(team.name)} has an earlier row that differs. Keep one.", row)
    log.stop_at_problems()
    if not teams:
        raise usable[0].without_any("team")
    return Reading(teams=tuple(teams.values()), notes=log.notes, warnings=log.warnings)


def _read_table(table: Table) -> dict[int, TeamFacts]:
    short, *longer = (name for name in TEAM_NAMES if name in table)
    keep = []
    for row, name in zip(table.rows, table.cells(short), strict=True):
        remark = len(table.columns) > 1 and not any(row.cells[1:]) and (":" in name or name.count(" ") > 3)
        keep.append(bool(name) and not remark and not pattern("summary").fullmatch(name))
        if not keep[-1]:
            table.log.note(table.dropped(row, "it is no team"))
    table = table.keeping(keep)
    games = read_numbers(table, "games")
    if "games" not in table and "wins" in table and "losses" in table:
        records = zip(read_numbers(table, "wins"), read_numbers(table, "losses"), strict=True)
        games = [(wins or 0) + (losses or 0) for wins, losses in records]
    allowed, teams = _allowed_a_game(table, games), {}
    for at, (both, own, *cells) in enumerate(table.across("color", "second_color", short, *longer)):
        number, names = table.rows[at].number, tuple(text(cell).strip("*") for cell in cells)
        full_name = names[-1] if longer and not is_blank(names[-1]) else ""
        color, second_color = _colors(table, number, both, own)
        teams[number] = TeamFacts(names[0], full_name, color, games[at], allowed[at], second_color, names)
    return teams


def _colors(table: Table, row: int, both: str, own: str) -> tuple[str, str]:
    """A team's two, from a column each or from one of "Navy / Gold"."""
    first, second, *_ = [*_BETWEEN_COLORS.split("" if is_blank(both) else both), ""]
    for name, cell in (("color", first.strip()), ("second_color", own)):
        if not is_blank(cell) and not read_color(cell):
            table.problem(f'{quoted(cell)} is not a color. Write "navy" or "#14508c".', row, name)
    return read_color(first), read_color(own) or read_color(second)


def _allowed_a_game(table: Table, games: list[float | None]) -> list[float | None]:
    name, (least, most) = "points_allowed", BOUNDS["team_points"]
    in_thousands = any(re.fullmatch(r"\d\.\d{3}", cell) for cell in table.cells(name))
    allowed = read_numbers(table, name, decimal="," if in_thousands else "")
    in_total = any(allowed) and _are_totals(table, allowed, games)
    averages: list[float | None] = []
    for row, points, played in zip(table.numbers, allowed, games, strict=True):
        average = (points / played if points and played else None) if in_total else points or None
        if points and average is None:
            table.problem('a season total needs the games played. Give them in a column "games".', row, name)
        elif average and not least / 3 < average < most * 1.5:
            table.problem(f"that is {average:.1f} points a game. Correct it, or the games played.", row, name)
        averages.append(average)
    return averages


def _are_totals(table: Table, allowed: list[float | None], games: list[float | None]) -> bool:
    column, heading = table.columns["points_allowed"], table.heading("points_allowed")
    least, most = BOUNDS["team_points"]
    middle = median(points for points in allowed if points)
    a_game = middle / median([played for played in games if played] or [1])
    if column.unit or any(points % 1 for points in allowed if points):
        in_total = column.unit == "totals"
    elif middle > most or a_game < least or a_game == middle:
        in_total = middle > most
    else:
        usual = BOUNDS["usual_team_points"]
        in_total = abs(math.log(a_game / usual)) < abs(math.log(middle / usual))
        fix = 'To settle it, put "total" or "per game" in the column\'s name.'
        table.warn(f"{heading} could be totals or averages. {fix}")
    table.note(f"{heading} was read as {'season totals' if in_total else 'averages a game'}.")
    return in_total


def _is(kind: str, column: Column) -> bool:
    return pattern(kind).search(key(column.header)) is not None


def with_whole_names(table: Table, sides: Sequence[str]) -> Table:
    """Put each team's place or code before its name, where one mascot stands for two teams."""
    sides = [side for side in sides if side in table]
    if not sides or not all(_is("mascot_column", table.columns[side]) for side in sides):
        return table
    for kind in ("place_column", "code_column"):
        found = [[c for c in table.rivals(side) if _is(kind, c)] for side in sides]
        if not all(found):
            continue
        pairs = [
            list(zip(table.cells_at(columns[0].place), table.cells(side), strict=True))
            for side, columns in zip(sides, found, strict=True)
        ]
        teams = {pair for each in pairs for pair in each if all(pair)}
        shared = {name for name, count in Counter(name for _, name in teams).items() if count > 1}
        if shared and len(teams) < _TEAMS_A_PLACE * len(dict(teams)):
            table.note(f"several teams are {quoted(min(shared))}, and were kept apart.")
            renamed = {name for _, name in teams} if kind == "place_column" else shared
            for side, own in zip(sides, pairs, strict=True):
                whole = [f"{place} {name}".strip() if name in renamed else name for place, name in own]
                table = table.with_column(side, whole)
            break
    return table


def teams_described(table: Table, sides: Sequence[str]) -> list[TeamFacts]:
    """Gather the other names and the colors that the rows give, where each team has its own."""
    names: dict[str, set[str]] = defaultdict(set)
    full_names = {}
    for side in filter(table.__contains__, sides):
        for column in table.rivals(side):
            cells = set(zip(table.cells(side), table.cells_at(column.place), strict=True))
            pairs = {(text(team), text(other)) for team, other in cells}
            if len(pairs) > len(dict(pairs)):
                continue  # it differs within a team, as the players' colleges do
            for team, other in sorted(pair for pair in pairs if not is_blank(pair[1])):
                before_mascot = _is("place_column", column) and other not in team
                names[team] |= {other, f"{other} {team}"} if before_mascot else {other}
                if len(team) <= _LONGEST_CODE < len(other) and _is("mascot_column", column) and " " in other:
                    full_names[team] = other
    uses = Counter(other for others in names.values() for other in others)
    painted = set(table.across("team", "color", "second_color"))
    colors = {text(team): (one, two) for team, one, two in sorted(painted) if one}
    teams = []
    for team in sorted({*names, *colors} - {""}):
        color, second = map(read_color, colors.get(team, ("", "")))
        own = tuple(sorted(other for other in names[team] if uses[other] == 1))
        teams.append(TeamFacts(team, full_names.get(team, ""), color, second_color=second, other_names=own))
    return teams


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
    """List every team that a full name, nickname, place or code may mean, the most recent first.

    >>> franchises_called("the sonics")[0].name
    'Seattle SuperSonics'
    """
    found = _by_spelling().get(key(name.casefold().removeprefix("the ")), [])
    return sorted(found, key=lambda each: (bool(each.last), -each.last, -each.first))


def _in_season(teams: Collection[str], league: str, season: int, slack: int = 0) -> dict[str, Franchise]:
    """The teams that name just one of the league's in that season, or failing that within `slack` of it."""
    found: dict[str, Franchise] = {}
    for team in teams:
        called = [each for each in franchises_called(team) if each.league == league]
        for years in range(slack + 1):
            near = [each for each in called if each.years_from(season) == years]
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
    """Find the real teams among a file's. `full_length` says that its minutes fill a game of the `rules`.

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
    teams = [TeamFacts(each.name, each.full_name, other_names=each.other_names) for each in kit.teams]
    return link_games(games, teams)


def strangers(mentioned: Iterable[str], teams: Sequence[str], file: str) -> Log:
    """Tell of the names in a file that are no team's. A name that nearly matches is never merged."""
    log, counts = Log(), Counter(mentioned)
    unknown = [name for name in counts if name not in teams]
    # In the results of a far wider league, a team that is there under its own name is not misspelled.
    wider = len(unknown) > 2 * len(teams)
    known = {team.casefold(): team for team in teams if not (wider and team in counts)}
    for name in unknown:
        cutoff = _NEAR_NAME if len(name) > _SHORT_NAME else 0.65
        if near := difflib.get_close_matches(name.casefold(), known, n=1, cutoff=cutoff):
            # Among many outsiders, some are bound to be spelled like a team that is there too.
            tell = log.note if unknown[_MANY_OUTSIDERS:] and known[near[0]] in counts else log.warn
            tell(
                f'{file} names "{name}", which is not a team here, though "{known[near[0]]}" is. '
                "They were kept apart. If they are one team, spell them alike."
            )
    if unknown:
        log.note(f"{file} names teams with no players here ({some(unknown)}).")
    if absent := [team for team in teams if team not in counts]:
        log.warn(f"{file} never names some of the teams ({some(absent)}). Check their spelling.")
    return log
