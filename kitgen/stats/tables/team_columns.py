"""Feeds give a team several columns: its place, mascot, full name and code."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kitgen.game.records import TeamFacts
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import color, is_blank, pattern, text
from kitgen.stats.tables.columns import Column, Vocabulary, key
from kitgen.stats.tables.headers import Table

_LONGEST_CODE = 4
_TEAMS_A_PLACE = 1.5  # with more, the places are where the games were played


def _other_columns(table: Table, side: str, vocabulary: Vocabulary) -> list[Column]:
    """Those that lost to the one that is read."""
    return [c for c in table.unused() if (meaning := vocabulary.meaning(c.header)) and meaning.field == side]


def _is(kind: str, column: Column) -> bool:
    return pattern(kind).search(key(column.header)) is not None


def with_whole_names(table: Table, sides: Sequence[str], vocabulary: Vocabulary, log: Log) -> Table:
    """Schools share mascots. Where one stands for two teams, each has its place or its code before it."""
    sides = [side for side in sides if side in table]
    if not sides or not all(_is("mascot_column", table.columns[side]) for side in sides):
        return table
    for kind in ("place_column", "code_column"):
        found = [[c for c in _other_columns(table, side, vocabulary) if _is(kind, c)] for side in sides]
        if not all(found):
            continue
        pairs = [
            list(zip(table.cells_at(columns[0].place), table.cells(side), strict=True))
            for side, columns in zip(sides, found, strict=True)
        ]
        teams = {pair for each in pairs for pair in each if all(pair)}
        shared = {name for name, count in Counter(name for _, name in teams).items() if count > 1}
        if shared and len(teams) < _TEAMS_A_PLACE * len(dict(teams)):
            log.note(f"{table.label}: several teams are {quoted(min(shared))}, and were kept apart.")
            renamed = {name for _, name in teams} if kind == "place_column" else shared
            names = [
                [f"{place} {name}".strip() if name in renamed else name for place, name in row]
                for row in zip(*pairs, strict=True)
            ]
            width = len(table.header)
            columns = {side: Column(width + at, table.columns[side].header) for at, side in enumerate(sides)}
            return table.widened(columns, names)
    return table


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
