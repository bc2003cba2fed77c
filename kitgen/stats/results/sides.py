"""Tables with a row for each side of a game, such as team box scores and a team's own log."""

import re
from collections import defaultdict
from dataclasses import replace
from statistics import median

from kitgen.stats.tables.cells import PAIR, BadCell, pattern, signed_number
from kitgen.stats.tables.columns import Column, key, known_names
from kitgen.stats.tables.headers import Table

SITE_BEFORE_NAME = re.compile(r"(@ ?|at |vs\.? )?(.*)", re.IGNORECASE)
_MATCHUP = re.compile(r"(.{1,80}?) (@|at|vs?\.?) (.+)", re.IGNORECASE)


def has_game_ids(table: Table) -> bool:
    """Two teams' first games are not one game, so only an id joins rows, and never a game's number."""
    return "game" in table and pattern("id_column").search(key(table.columns["game"].header)) is not None


def with_both_sides(table: Table) -> Table:
    """Each row with its opponent and both scores, from its matchup and from the other side's row."""
    table = _with_own_points(_split_matchups(table))
    others = _other_rows(table)
    teams, points = table.cells("team"), table.cells("team_points" if "team_points" in table else "score")
    added = {}
    if others:
        names = {named: teams[others[at]] for at, named in enumerate(table.cells("opponent")) if at in others}
        added["opponent"] = [
            teams[others[at]] if at in others else named and names.get(named, named)
            for at, named in enumerate(table.cells("opponent"))
        ]
        if any(SITE_BEFORE_NAME.findall(named)[0][0] for named in names):
            del added["opponent"]  # "@ Hawks" already names the team, and also the site
    scored = any(_figure(cell) is not None for cell in points)
    if scored and "opponent_points" not in table and (others or "margin" in table):
        added["team_points"] = points
        added["opponent_points"] = [
            points[others[at]] if at in others else _less(own, margin)
            for at, (own, margin) in enumerate(zip(points, table.cells("margin"), strict=True))
        ]
    return _with_columns(table, added)


def _with_columns(table: Table, added: dict[str, list[str]]) -> Table:
    if not added:
        return table
    columns = {
        name: Column(len(table.header) + at, table.heading(name).strip('"')) for at, name in enumerate(added)
    }
    return table.widened(columns, [list(cells) for cells in zip(*added.values(), strict=True)])


def _split_matchups(table: Table) -> Table:
    """A matchup such as "BOS vs. NYK" or "NYK @ BOS" names the row's team, its site and its opponent."""
    found = [_MATCHUP.fullmatch(cell) for cell in table.cells("opponent")]
    if sum(map(bool, found)) <= 0.9 * len(found):
        return table
    parts = [each.groups() if each else ("", "", "") for each in found]
    teams = table.cells("team") if "team" in table else [team for team, _, _ in parts]
    names = {code: team for (code, _, _), team in zip(parts, teams, strict=True)}
    added = {"team": teams, "opponent": [names.get(code, code) for _, _, code in parts]}
    return _with_columns(table, added if "site" in table else added | {"site": [at for _, at, _ in parts]})


def _other_rows(table: Table) -> dict[int, int]:
    """For each row whose game is also listed from the other side, that row."""
    games = defaultdict(list)
    teams, ids = table.cells("team"), table.cells("game" if has_game_ids(table) else "")
    for at, (game, date, named) in enumerate(
        zip(ids, table.cells("date"), table.cells("opponent"), strict=True)
    ):
        opponent = SITE_BEFORE_NAME.findall(named)[0][1]
        if teams[at] and (game or (date and opponent)):
            games[date, game or frozenset((teams[at], opponent))].append(at)
    pairs = [rows for rows in games.values() if len(rows) == 2 and teams[rows[0]] != teams[rows[1]]]
    return {one: other for pair in pairs for one, other in (pair, reversed(pair))}


def _with_own_points(table: Table) -> Table:
    """PF is points for or personal fouls. The points are the column that is most like the opponent's."""
    columns, names = dict(table.columns), known_names("games")
    if "team_points" in columns and key(columns["team_points"].header) != "pf":
        return table
    scores = [
        Column(place, header)
        for place, header in enumerate(table.header)
        if (meaning := names.get(key(header))) and meaning.field == "score"
    ]
    plain = [each for each in scores if _usual(table, each.place)]
    choices = [*plain, *filter(None, [columns.pop("team_points", None)])]
    if "opponent_points" in columns and choices:
        theirs = _usual(table, columns["opponent_points"].place)
        own = min(choices, key=lambda column: abs(_usual(table, column.place) - theirs))
        beside_pa = key(columns["opponent_points"].header) == "pa"
        if own in plain or beside_pa or _usual(table, own.place) > theirs / 2:
            columns["team_points"] = own
    elif results := [each for each in scores if any(map(PAIR.search, table.cells_at(each.place)))]:
        columns["score"] = results[0]
    elif len(plain) == 1:
        columns["score"] = plain[0]
    return replace(table, columns=columns)


def _usual(table: Table, place: int) -> float:
    """A column's middle figure, or 0 if it holds no figures."""
    figures = [figure for cell in set(table.cells_at(place)) if (figure := _figure(cell)) is not None]
    return median(figures or [0])


def _figure(cell: str) -> float | None:
    try:
        return signed_number(cell)
    except BadCell:
        return None


def _less(points: str, margin: str) -> str:
    own, lead = _figure(points), _figure(margin)
    return "" if own is None or lead is None else f"{round(own - lead)}"
