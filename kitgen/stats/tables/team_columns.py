"""Feeds give a team several columns: its place, mascot, full name and code."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kitgen.game.records import TeamFacts
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import color, is_blank, pattern, text
from kitgen.stats.tables.columns import Column, Vocabulary, key
from kitgen.stats.tables.headers import Table

_LONGEST_CODE = 4


def _other_columns(table: Table, side: str, vocabulary: Vocabulary) -> list[Column]:
    """Those that lost to the one that is read."""
    return [c for c in table.unused() if (meaning := vocabulary.meaning(c.header)) and meaning.field == side]


def _is(kind: str, column: Column) -> bool:
    return pattern(kind).search(key(column.header)) is not None


def with_whole_names(table: Table, sides: Sequence[str], vocabulary: Vocabulary, log: Log) -> Table:
    """Schools share mascots, so where one stands for two places, each team is its place and its mascot."""
    pairs = {}
    for side in sides:
        places = [each for each in _other_columns(table, side, vocabulary) if _is("place_column", each)]
        if not places or side not in table or not _is("mascot_column", table.columns[side]):
            return table
        pairs[side] = list(zip(table.cells_at(places[0].place), table.cells(side), strict=True))
    teams = {pair for each in pairs.values() for pair in each if all(pair)}
    shared = sorted(name for name, count in Counter(name for _, name in teams).items() if count > 1)
    if not shared:
        return table
    log.note(f"{table.label}: several teams are {quoted(shared[0])}, so each team's name has its place too.")
    columns = {
        side: Column(len(table.header) + at, table.columns[side].header) for at, side in enumerate(sides)
    }
    names = [[" ".join(pair).strip() for pair in row] for row in zip(*pairs.values(), strict=True)]
    return table.widened(columns, names)


def teams_described(table: Table, sides: Sequence[str], vocabulary: Vocabulary) -> list[TeamFacts]:
    """The other names and the colors that the rows give, where each team has its own."""
    names: dict[str, set[str]] = defaultdict(set)
    full_names = {}
    for side in filter(table.__contains__, sides):
        teams = table.cells(side)
        for column in _other_columns(table, side, vocabulary):
            pairs = {
                (text(a), text(b)) for a, b in set(zip(teams, table.cells_at(column.place), strict=True))
            }
            if len(pairs) > len(dict(pairs)):
                continue  # it differs within a team, as the players' colleges do
            for team, other in sorted(pair for pair in pairs if not is_blank(pair[1])):
                before_mascot = _is("place_column", column) and other not in team
                names[team] |= {other, f"{other} {team}"} if before_mascot else {other}
                if len(team) <= _LONGEST_CODE < len(other) and _is("mascot_column", column) and " " in other:
                    full_names[team] = other
    uses = Counter(other for others in names.values() for other in others)
    painted = set(zip(*map(table.cells, ("team", "color", "second_color")), strict=True))
    colors = {text(team): (color(one) or "", color(two) or "") for team, one, two in sorted(painted) if one}
    return [
        TeamFacts(
            team,
            full_names.get(team, ""),
            colors.get(team, ("", ""))[0],
            second_color=colors.get(team, ("", ""))[1],
            other_names=tuple(sorted(other for other in names[team] if uses[other] == 1)),
        )
        for team in sorted({*names, *colors} - {""})
    ]
