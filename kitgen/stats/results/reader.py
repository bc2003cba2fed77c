"""Files of results and schedules, in any sport."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kitgen.game.errors import InputError
from kitgen.game.records import Game, TeamFacts
from kitgen.stats.files.sheets import Source
from kitgen.stats.log import Log, quoted
from kitgen.stats.results.real_games import (
    games_only,
    without_empty_scores,
    without_forfeits,
    without_repeats,
)
from kitgen.stats.results.scores import read_scores
from kitgen.stats.results.sides import (
    SITE_BEFORE_NAME,
    game_ids,
    split_matchups,
    with_both_sides,
    with_named_points,
)
from kitgen.stats.tables.cells import BadCell, is_blank, signed_number, text, truth, words
from kitgen.stats.tables.columns import Column, Vocabulary, is_unnamed, key
from kitgen.stats.tables.dates import read_dates
from kitgen.stats.tables.headers import Table, read_tables
from kitgen.stats.tables.names import team_from_title
from kitgen.stats.tables.team_columns import teams_described, with_whole_names
from kitgen.store.bundled import data_table

_RANK_OR_FOOTNOTE = re.compile(
    r"^\*{1,3}|^(\(\d{1,2}\)|#\d{1,2}|No\. ?\d{1,2}) (?=\D)| \(\d{1,2}\)$|(?<=[\w.)]) ?[*†^]{1,3}$"
)


@dataclass(frozen=True)
class GamesReading:
    games: tuple[Game, ...]  # in the file's order
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # those of the notes that could be a misreading
    teams: tuple[TeamFacts, ...] = ()  # the teams' other names and colors, where the rows give them


def games_vocabulary() -> Vocabulary:
    return Vocabulary(("games",), ("home", "opponent", "game"))


def has_sides(table: Table) -> bool:
    ids = list(filter(None, game_ids(table))) if "team" in table else []
    in_pairs = len(set(ids)) < len(ids)
    return in_pairs or "opponent" in table or ("home" in table and "away" in table)


def _sides(table: Table) -> tuple[str, str]:
    return ("home", "away") if "home" in table and "away" in table else ("team", "opponent")


def read_games(
    source: Source,
    *,
    scores: bool = True,
    encoding: str | None = None,
    strict: bool = False,
    own_team: str = "",
) -> GamesReading:
    """Read results or a schedule. Without `scores`, no score is ever looked at.

    `own_team` is whose games these are, if the file names only opponents. With `strict`, one impossible row
    refuses the file.
    """
    log, vocabulary = Log(strict), games_vocabulary()
    tables = read_tables(source, vocabulary, log, encoding)
    usable = [with_whole_names(each, _sides(each), vocabulary, log) for each in tables if has_sides(each)]
    if not usable:
        raise InputError(
            f"{tables[0].label} needs a column for each side. {tables[0].listing()} Call two of them "
            '"home" and "away", and the scores "home_pts" and "away_pts".'
        )
    games = [game for table in usable for game in games_in(table, scores, log, own_team)]
    log.stop_at_problems()
    if not games:
        raise InputError(f"{usable[0].label} has column names but no games. Add a row for each game.")
    if scores and not any(game.played for game in games):
        log.warn(
            f"{usable[0].label} has no scores. {usable[0].listing()} If two of them hold the points, call "
            'them "home_pts" and "away_pts".'
        )
    teams = [team for table in usable for team in teams_described(table, _sides(table), vocabulary)]
    return GamesReading(tuple(games), log.notes, log.warnings, tuple(teams))


def games_in(
    table: Table, scores: bool, log: Log, own_team: str = "", usual_site: str = "home"
) -> list[Game]:
    """`usual_site` is the first-named team's, if a table of opponents does not say."""
    rows, table = len(table.rows), table.without_overflow(log)
    if key(table.heading("team")) == "name" and not any(game_ids(table)):
        del table.columns["team"]  # only in box scores is it the team's
    table = split_matchups(with_named_points(table))
    sides = _sides(table)
    one_sided = "team" in sides
    table = with_both_sides(table) if one_sided else table
    table = games_only(without_forfeits(table, sides, log) if scores else table, sides, scores, log)
    firsts, seconds = ([text(cell) for cell in table.cells(side)] for side in sides)
    sites = _sites(table)
    if one_sided and "team" not in table:
        tell, own = (log.note, own_team) if own_team else (log.warn, team_from_title(table.title))
        tell(f"{table.label} names only opponents, so these are the games of {quoted(own)}.")
        firsts = [own] * len(seconds)
    if one_sided:
        seconds, sites = _from_one_side(table, seconds, sites, usual_site, log)
    firsts, seconds = _without_ranks(table, firsts, seconds, log)
    points = read_scores(table, sides, log) if scores else [(None, None)] * len(table.rows)
    columns = (
        firsts,
        seconds,
        points,
        sites,
        _neutrals(table, log),
        read_dates(table, log),
        table.cells("season"),
    )
    games = {}
    for row, line, (first, second, pair, site, neutral, date, season) in zip(
        table.numbers, _lines(table, points, log), zip(*columns, strict=True), strict=True
    ):
        if first == second:
            log.problem(
                f"{table.at(row)}: {quoted(first)} is on both sides. Correct one of them.", "itself", row
            )
        game = Game(
            first,
            second,
            pair[0],
            pair[1],
            neutral or site == "neutral",
            date,
            season.removesuffix(".0"),
            line,
        )
        if one_sided and site == "away":
            game = replace(game, home=second, away=first, home_points=pair[1], away_points=pair[0])
        games[row] = game
    left_out = log.forgive(table.label, rows)
    games = {row: game for row, game in games.items() if row not in left_out}
    return without_repeats(table, without_empty_scores(table, games, log), one_sided, log)


def _sites(table: Table) -> list[str]:
    """Where the first-named team played: "home", "away", "neutral", or "" if the file does not say."""
    known = {word: site for site, each in data_table("reading")["sites"].items() for word in each}
    unnamed = [column for column in table.unused() if is_unnamed(column.header)]
    candidates: list[Column] = [table.columns[name] for name in ("site", "home") if name in table] + unnamed
    for column in candidates:
        cells = [cell.casefold() for cell in table.cells_at(column.place)]
        if re.match("(is|at)home|home$", key(column.header)):
            cells = [{True: "home", False: "away", None: cell}[truth(cell)] for cell in cells]
        elif not is_unnamed(column.header) and {"1", "2"} == set(cells):
            cells = ["home" if cell == "1" else "away" for cell in cells]
        elif "h" in cells:  # beside which V is the visitor, and not "versus"
            cells = ["away" if cell == "v" else cell for cell in cells]
        if any(cells) and all(cell in known or not cell for cell in cells):
            blank = "home" if "@" in cells else ""
            return [known.get(cell, blank) for cell in cells]
    return ["neutral" if cell.casefold() == "neutral" else "" for cell in table.cells("site")]


def _from_one_side(
    table: Table, opponents: list[str], sites: list[str], usual_site: str, log: Log
) -> tuple[list[str], list[str]]:
    marked = [found.groups("") for cell in opponents if (found := SITE_BEFORE_NAME.match(cell))]
    if any(mark for mark, _ in marked):
        opponents = [name for _, name in marked]
        away = [mark.strip().casefold() in ("@", "at") for mark, _ in marked]
        sites = [site or ("away" if each else "home") for site, each in zip(sites, away, strict=True)]
    if not any(sites):
        by_result = "team" in table and key(table.columns["team"].header).startswith("w")
        sites = ["neutral" if by_result else usual_site] * len(sites)
        taken = "every game was read as neutral" if by_result else "the first-named team was taken as home"
        log.warn(
            f'{table.label} does not say who was at home, so {taken}. Add a column "site" with H, A or N.'
        )
    return opponents, sites


def _without_ranks(
    table: Table, firsts: list[str], seconds: list[str], log: Log
) -> tuple[list[str], list[str]]:
    """A place in the polls changes by the week, and would make several teams of one."""
    plain = {name: _RANK_OR_FOOTNOTE.sub("", name) for name in dict.fromkeys(firsts + seconds)}
    if marked := next((name for name in plain if plain[name] != name), None):
        log.warn(f"{table.label}: took off ranks and stars, so {quoted(marked)} is {quoted(plain[marked])}.")
    return [plain[name] for name in firsts], [plain[name] for name in seconds]


def _neutrals(table: Table, log: Log) -> list[bool]:
    cells = [cell.casefold() for cell in table.cells("neutral")]
    n_is_neutral = set(cells) - {"", "h", "a"} == {"n"} and len(set(cells)) > 1  # and not "no"
    meanings = {"neutral": True, "n": n_is_neutral, "h": False, "a": False, "home": False}
    said = [not is_blank(cell) and meanings.get(cell, truth(cell)) for cell in cells]
    for row, cell, answer in zip(table.numbers, table.cells("neutral"), said, strict=True):
        if answer is None:
            log.problem(
                f"{table.at(row, 'neutral')}: {quoted(cell)} is neither yes nor no. Write 1 or 0.",
                "neutral",
                row,
                "It was read as no.",
            )
    return [bool(answer) for answer in said]


def _lines(table: Table, points: Sequence[tuple[int | None, int | None]], log: Log) -> list[float | None]:
    """How much home is favored by."""
    name = "home_favored_by" if "home_favored_by" in table else "spread"
    lines: list[float | None] = []
    for row, cell in zip(table.numbers, table.cells(name), strict=True):
        even = cell.casefold() in ("pk", "pick", "even")
        try:
            unset = is_blank(cell) or cell.casefold() in words("unplayed")
            lines.append(None if unset else 0.0 if even else signed_number(cell.replace("½", ".5")))
        except BadCell as fault:
            lines.append(None)
            log.problem(
                f"{table.at(row, name)}: {quoted(cell)} {fault}.", "line", row, "It was read as blank."
            )
    given = [line for line in lines if line]
    if name == "home_favored_by" or not given:
        return lines
    if "home" not in table or (len(given) > 20 and len({line > 0 for line in given}) == 1):
        log.warn(
            f"{table.label}: {table.heading(name)} was left out, as it does not show the favorite. "
            'Add a column "home_favored_by".'
        )
        return [None] * len(lines)
    margins = [None if home is None or away is None else home - away for home, away in points]
    lean = sum(
        line * (1 if margin is None else margin) for line, margin in zip(lines, margins, strict=True) if line
    )
    sign = 1 if lean > 0 else -1
    log.warn(
        f"{table.label}: {'a plus' if sign > 0 else 'a minus'} in {table.heading(name)} was read as home "
        'being favored. To be sure, call the column "home_favored_by" and give the home favorite a plus.'
    )
    return [line and sign * line for line in lines]
