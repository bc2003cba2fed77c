"""The two sides of each game and their scores, from a row for the game or a row for each side."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from kitgen.stats.inputs import BOUNDS
from kitgen.stats.log import quoted
from kitgen.stats.tables.cells import PAIR, figure, is_unplayed, pattern, read_numbers, words
from kitgen.stats.tables.columns import Column, key, known_names
from kitgen.stats.tables.headers import Table

SITE_BEFORE_NAME = re.compile(r"(@ ?|at |vs\.? )?(.*)", re.IGNORECASE)
_MATCHUP = re.compile(r"(.{1,80}?) (@|at|vs?\.?) (.+)", re.IGNORECASE)
_POINTS_AS = {"tm": "team_points", "opp": "opponent_points"}  # Sports-Reference's names
Score = tuple[int | None, int | None]

_BOTH = re.compile(
    r"(?:([WLT]),? ?)?(\d{1,4}) ?[-–—:] ?(\d{1,4})(?:[ ,/]*(?:\(?\d?\s?[a-z]{1,3}\)?))?", re.IGNORECASE
)
_WON = re.compile(r"([WLT]|win|won|loss|lost|tie)?( ?\(?\d?OT\)?)?", re.IGNORECASE)
_LOWEST_USUAL_SCORE = 30  # for the loser: wins and losses, and shots made and tried, are mostly fewer
_GOALS = ("g", "r")  # goals or runs, if there are two such columns; one "G" numbers the games
_OVERTIME = re.compile(r"( \(?\d?| ?\(?)ot\)?$", re.IGNORECASE)


def has_game_ids(table: Table) -> bool:
    """Tell ids from numbers. Only an id joins rows, since two teams' first games are not one game."""
    return "game" in table and pattern("id_column").search(key(table.columns["game"].header)) is not None


def game_ids(table: Table) -> list[str]:
    """List each row's game, from a column of ids or because the rows come in twos."""
    if has_game_ids(table):
        return table.cells("game")
    if "opponent" not in table and len(table.rows) > 2:
        for column in table.unused():  # whatever its name, a column that changes at every second row
            cells = table.cells_at(column.place)
            if cells[::2] == cells[1::2] and 2 * len(set(cells)) == len(cells):
                return cells
    rows = list(table.across("date", "game", "team", "site"))
    in_twos = "opponent" not in table and all(
        one[:2] == other[:2] and one[2] != other[2] and (one[1] or one[3] != other[3] or one[3] == "N")
        for one, other in zip(rows[::2], rows[1::2], strict=False)
    )
    return [str(at // 2) if in_twos else "" for at in range(len(rows))]


def with_sides(table: Table) -> Table:
    """Put each row's two teams, and their points if it has them, in columns of their own."""
    if key(table.heading("team")) == "name" and not any(game_ids(table)):
        del table.columns["team"]  # only in box scores is it the team's
    table = _split_matchups(_with_named_points(_with_whole_scores(table)))
    return table if "home" in table and "away" in table else _with_both_sides(table)


def _with_both_sides(table: Table) -> Table:
    """Give each row its opponent and both scores, from the other side's row if it lacks them."""
    table = _with_own_points(table)
    others = _other_rows(table)
    teams, points = table.cells("team"), table.cells("team_points" if "team_points" in table else "score")
    opponents = table.cells("opponent")
    names = {named: teams[others[at]] for at, named in enumerate(opponents) if at in others}
    if others and not any(SITE_BEFORE_NAME.findall(named)[0][0] for named in names):  # "@ Hawks" has the site
        opponents = [named and names.get(named, named) for named in opponents]
        opponents = [teams[others[at]] if at in others else named for at, named in enumerate(opponents)]
        table = table.with_column("opponent", opponents)
    scored = any(figure(cell) is not None for cell in points)
    if scored and "opponent_points" not in table and (others or "margin" in table):
        margins = table.cells("margin")
        theirs = [
            points[others[at]] if at in others else _less(own, margins[at]) for at, own in enumerate(points)
        ]
        table = table.with_column("team_points", points).with_column("opponent_points", theirs)
    return table


def _split_matchups(table: Table) -> Table:
    """Split a matchup such as "BOS vs. NYK" or "NYK @ BOS" into both teams and the site."""
    found = [_MATCHUP.fullmatch(cell) for cell in table.cells("opponent")]
    if sum(map(bool, found)) <= 0.9 * len(found) or ("home" in table and "away" in table):
        return table
    parts = [each.groups() if each else ("", "", "") for each in found]
    games = [(two, one) if at.casefold() in ("@", "at") else (one, two) for one, at, two in parts]
    if "home_points" in table:
        homes, aways = zip(*games, strict=True)
        return table.with_column("home", homes).with_column("away", aways)
    teams = table.cells("team") if "team" in table else [one for one, _, _ in parts]
    # A team's own code is the one in most of its rows, and failing that the one that comes first.
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for team, (one, _, two) in zip(teams, parts, strict=True):
        counts[team].update((one, two))
    codes = {team: team if team in count else count.most_common(1)[0][0] for team, count in counts.items()}
    names = {code: team for team, code in codes.items()}
    at_home = [codes[team] == home for team, (home, _) in zip(teams, games, strict=True)]
    others = [game[hosts] for game, hosts in zip(games, at_home, strict=True)]
    table = table.with_column("team", teams).with_column("opponent", map(names.get, others, others))
    sites = ["home" if hosts else "away" for hosts in at_home]
    return table if "site" in table else table.with_column("site", sites)


def _other_rows(table: Table) -> dict[int, int]:
    """For each row whose game is also listed from the other side, that row."""
    games = defaultdict(list)
    teams, ids = table.cells("team"), game_ids(table)
    for at, (date, named) in enumerate(table.across("date", "opponent")):
        opponent = SITE_BEFORE_NAME.findall(named)[0][1]
        if teams[at] and (ids[at] or (date and opponent)):
            games[date, ids[at] or frozenset((teams[at], opponent))].append(at)
    pairs = [rows for rows in games.values() if len(rows) == 2 and teams[rows[0]] != teams[rows[1]]]
    return {one: other for pair in pairs for one, other in (pair, reversed(pair))}


def _with_named_points(table: Table) -> Table:
    """Take a column called Tm or Opp for points if it holds figures."""
    columns = dict(table.columns)
    for place, header in enumerate(table.header):
        cells = [cell for cell in table.cells_at(place) if cell] if key(header) in _POINTS_AS else None
        if cells is not None and sum(map(str.isdecimal, cells)) >= len(cells) / 2:
            columns = {name: column for name, column in columns.items() if column.place != place}
            columns[_POINTS_AS[key(header)]] = Column(place, header)
    return replace(table, columns=columns) if "opponent" in columns else table


def _with_own_points(table: Table) -> Table:
    """PF is points for only if no other column has the points, and if it is too high for personal fouls."""
    columns = dict(table.columns)
    if "team_points" in columns and key(columns["team_points"].header) != "pf":
        return table
    scores = [column for column in table.every_column() if _is_score(key(column.header))]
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


def _is_score(name: str) -> bool:
    meaning = known_names("games").get(name)
    return meaning is not None and meaning.field == "score"


def _usual(table: Table, place: int) -> float:
    """A column's middle figure, or 0 if it holds no figures."""
    figures = [value for cell in set(table.cells_at(place)) if (value := figure(cell)) is not None]
    return median(figures or [0])


def _less(points: str, margin: str) -> str:
    own, lead = figure(points), figure(margin)
    return "" if own is None or lead is None else f"{round(own - lead)}"


def read_scores(table: Table, sides: Sequence[str]) -> list[Score]:
    """Read each row's points for the two `sides`, in that order, or two Nones if it is unplayed."""
    names = [f"{side}_points" for side in sides]
    if not all(name in table for name in names):
        table = table.reading(**_beside_the_teams(table, sides))
    if not table.has_any(*names):
        return _in_one_column(table if "score" in table else _with_score_column(table), sides)
    if lacking := [name for name in names if name not in table]:
        fault = f"{table.label} has scores for one side only."
        table.log.problem(f'{fault} {table.listing()} Add a column "{lacking[0]}".')
        return [(None, None)] * len(table.rows)
    cells = [
        ["" if _no_score(cell) else _OVERTIME.sub("", cell) for cell in table.cells(name)] for name in names
    ]
    points = [read_numbers(table, name, each) for name, each in zip(names, cells, strict=True)]
    usual = median([value for each in points for value in each if value] or [0])
    scores: list[Score] = []
    for at, (row, first, second) in enumerate(zip(table.numbers, *points, strict=True)):
        for side, value in enumerate((first, second)):
            if value is not None and value % 1:
                fault = f"{value:g} is not a whole score. Correct it."
            elif value is not None and value > BOUNDS["usual_scores"] * usual + BOUNDS["usual_team_points"]:
                fault = f"{value:g} is far above every usual score. Correct it."
            elif not cells[side][at] and cells[1 - side][at]:
                fault = "the score is blank, but the other side's is not. Give both or neither."
            else:
                continue
            table.problem(fault, row, names[side])
        scores.append((None, None) if first is None or second is None else (int(first), int(second)))
    return scores


def _with_score_column(table: Table) -> Table:
    """Take the one column that plainly holds scores such as 74-70, whatever it is called."""
    found = []
    for column in table.unused():
        pairs = [_BOTH.fullmatch(cell) for cell in table.cells_at(column.place) if not _no_score(cell)]
        lower = [min(int(pair[2]), int(pair[3])) for pair in pairs if pair]
        if len(lower) > 0.9 * len(pairs) and median(lower) >= _LOWEST_USUAL_SCORE:
            found.append(column)
    if len(found) != 1:
        return table
    table.warn(f"{quoted(found[0].header)} was read as the scores.")
    return table.reading(score=found[0])


def _with_whole_scores(table: Table) -> Table:
    """Of two columns that are named as a side's points, pass over the one that holds averages."""
    for name in ("home_points", "away_points", "team_points", "opponent_points"):
        for column in table.rivals(name):
            if any((figure(cell) or 0) % 1 for cell in set(table.cells(name))):
                table = table.reading(**{name: column})
    return table


def _no_score(cell: str) -> bool:
    return is_unplayed(cell) or cell.casefold() in words("no_score")


def _beside_the_teams(table: Table, sides: Sequence[str]) -> dict[str, Column]:
    """Two columns with one name, as in "Visitor, PTS, Home, PTS", go to the teams in order."""
    names = {column: key(column.header) for column in table.every_column()}
    alike = [column for column, name in names.items() if _is_score(name.rstrip("12")) and name != "result"]
    alike = alike or [column for column, name in names.items() if name in _GOALS]
    if len(alike) == 2 and all(side in table for side in sides):
        in_order = sorted(sides, key=lambda side: table.columns[side].place)
        return {f"{side}_points": column for side, column in zip(in_order, alike, strict=True)}
    return {}


def _wins(table: Table, sides: Sequence[str]) -> list[str]:
    """A team's log may have its W or L in a column of its own."""
    columns = (table.cells_at(column.place) for column in table.unused() if "team" in sides)
    letters = ([cell[:1] for cell in cells] for cells in columns if all(map(_WON.fullmatch, cells)))
    return next(filter(any, letters), [""] * len(table.rows))


def _in_one_column(table: Table, sides: Sequence[str]) -> list[Score]:
    """The team in the earlier column comes first, unless a W or an L says otherwise."""
    places = [table.columns[side].place for side in sides if side in table]
    turned = places != sorted(places)
    scores: list[Score] = []
    for row, cell, letter in zip(table.numbers, table.cells("score"), _wins(table, sides), strict=True):
        found = _BOTH.fullmatch(cell)
        if found is None:
            if not _no_score(cell) and any(map(str.isdigit, cell)):
                fix = "If a spreadsheet made it a date, format the column as text and type it again."
                table.problem(f"{quoted(cell)} is not a score such as 85-72. {fix}", row, "score")
            scores.append((None, None))
            continue
        pair = [int(found[2]), int(found[3])]
        if letter := (found[1] or letter).upper():
            pair.sort(reverse=letter == "W")
        scores.append((pair[1], pair[0]) if turned else (pair[0], pair[1]))
    firsts_won = [(one > other) != turned for one, other in scores if one is not None and other is not None]
    if all(firsts_won) and len(firsts_won) > 5 and "home" in sides:
        fault = "the higher score always comes first, so it does not show who won."
        table.problem(f'{fault} Give the columns "home_pts" and "away_pts".', name="score")
    return scores
