"""Tables with a row for each side of a game, such as team box scores and a team's own log."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

from kitgen.stats.limits import BOUNDS
from kitgen.stats.tables.cells import PAIR, BadCell, pattern, signed_number
from kitgen.stats.tables.columns import Column, key, known_names
from kitgen.stats.tables.headers import Table

SITE_BEFORE_NAME = re.compile(r"(@ ?|at |vs\.? )?(.*)", re.IGNORECASE)
_MATCHUP = re.compile(r"(.{1,80}?) (@|at|vs?\.?) (.+)", re.IGNORECASE)
_POINTS_AS = {"tm": "team_points", "opp": "opponent_points"}  # Sports-Reference's names


def has_game_ids(table: Table) -> bool:
    """Two teams' first games are not one game, so only an id joins rows, and never a game's number."""
    return "game" in table and pattern("id_column").search(key(table.columns["game"].header)) is not None


def game_ids(table: Table) -> list[str]:
    """From their column, or because the rows come in twos: one date, two teams and two sites or a number."""
    if has_game_ids(table):
        return table.cells("game")
    rows = list(zip(*map(table.cells, ("date", "game", "team", "site")), strict=True))
    in_twos = "opponent" not in table and all(
        one[:2] == other[:2] and one[2] != other[2] and (one[1] or one[3] != other[3] or one[3] == "N")
        for one, other in zip(rows[::2], rows[1::2], strict=False)
    )
    return [str(at // 2) if in_twos else "" for at in range(len(rows))]


def with_both_sides(table: Table) -> Table:
    """Each row with its opponent and both scores, from the other side's row if it lacks them."""
    table = _with_own_points(table)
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


def split_matchups(table: Table) -> Table:
    """A matchup such as "BOS vs. NYK" or "NYK @ BOS" names both teams, and says who was at home."""
    found = [_MATCHUP.fullmatch(cell) for cell in table.cells("opponent")]
    if sum(map(bool, found)) <= 0.9 * len(found) or ("home" in table and "away" in table):
        return table
    parts = [each.groups() if each else ("", "", "") for each in found]
    games = [(two, one) if at.casefold() in ("@", "at") else (one, two) for one, at, two in parts]
    if "home_points" in table:
        return _with_columns(
            table, {"home": [home for home, _ in games], "away": [away for _, away in games]}
        )
    teams = table.cells("team") if "team" in table else [one for one, _, _ in parts]
    # A team's own code is the one in most of its rows, and failing that the one that comes first.
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for team, (one, _, two) in zip(teams, parts, strict=True):
        counts[team].update((one, two))
    codes = {team: team if team in count else count.most_common(1)[0][0] for team, count in counts.items()}
    names = {code: team for team, code in codes.items()}
    at_home = [codes[team] == home for team, (home, _) in zip(teams, games, strict=True)]
    others = [game[hosts] for game, hosts in zip(games, at_home, strict=True)]
    added = {"team": teams, "opponent": [names.get(code, code) for code in others]}
    sites = {"site": ["home" if hosts else "away" for hosts in at_home]}
    return _with_columns(table, added if "site" in table else added | sites)


def _other_rows(table: Table) -> dict[int, int]:
    """For each row whose game is also listed from the other side, that row."""
    games = defaultdict(list)
    teams, ids = table.cells("team"), game_ids(table)
    for at, (game, date, named) in enumerate(
        zip(ids, table.cells("date"), table.cells("opponent"), strict=True)
    ):
        opponent = SITE_BEFORE_NAME.findall(named)[0][1]
        if teams[at] and (game or (date and opponent)):
            games[date, game or frozenset((teams[at], opponent))].append(at)
    pairs = [rows for rows in games.values() if len(rows) == 2 and teams[rows[0]] != teams[rows[1]]]
    return {one: other for pair in pairs for one, other in (pair, reversed(pair))}


def with_named_points(table: Table) -> Table:
    """A column called Tm or Opp holds points if it holds figures, and names if it does not."""
    columns = dict(table.columns)
    for place, header in enumerate(table.header):
        cells = [cell for cell in table.cells_at(place) if cell] if key(header) in _POINTS_AS else None
        if cells is not None and sum(map(str.isdecimal, cells)) >= len(cells) / 2:
            columns = {name: column for name, column in columns.items() if column.place != place}
            columns[_POINTS_AS[key(header)]] = Column(place, header)
    return replace(table, columns=columns) if "opponent" in columns else table


def _with_own_points(table: Table) -> Table:
    """PF is points for only if no other column has the points, and if it is too high for personal fouls."""
    columns, names = dict(table.columns), known_names("games")
    if "team_points" in columns and key(columns["team_points"].header) != "pf":
        return table
    scores = [
        Column(place, header)
        for place, header in enumerate(table.header)
        if (meaning := names.get(key(header))) and meaning.field == "score"
    ]
    plain = [each for each in scores if _usual(table, each.place)]
    results = [each for each in scores if any(map(PAIR.search, table.cells_at(each.place)))]
    theirs = _usual(table, columns["opponent_points"].place) if "opponent_points" in columns else None
    pf = columns.pop("team_points", None)
    least = BOUNDS["team_fouls"] if theirs is None else theirs / 3
    choices = [*plain, *([pf] if pf and _usual(table, pf.place) >= least else [])]
    if theirs is not None and choices:
        columns["team_points"] = min(choices, key=lambda column: abs(_usual(table, column.place) - theirs))
    elif results or (choices and not plain[1:]):
        columns.pop("opponent_points", None)
        columns["score"] = [*results, *choices][0]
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
