"""Files of results and schedules, in any sport, without the rows that are no games."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from kitgen.game.errors import InputError
from kitgen.game.records import Game
from kitgen.stats.inputs import AS_USUAL, ReadOptions, Source, Sources, listed_sources
from kitgen.stats.log import Log, Reading, quoted
from kitgen.stats.results.sides import SITE_BEFORE_NAME, game_ids, has_game_ids, read_scores, with_sides
from kitgen.stats.tables.cells import (
    is_blank,
    is_unplayed,
    pattern,
    read_numbers,
    team_from_title,
    text,
    truth,
)
from kitgen.stats.tables.columns import Vocabulary, is_unnamed, key
from kitgen.stats.tables.headers import Table, read_tables
from kitgen.stats.tables.seasons import pick_season, pick_stage, read_dates, season_names, stages
from kitgen.stats.teams import teams_described, with_whole_names
from kitgen.store.bundled import data_table

_RANK_OR_FOOTNOTE = re.compile(
    r"^\*{1,3}|^(\(\d{1,2}\)|#\d{1,2}|No\. ?\d{1,2}) (?=\D)| \(\d{1,2}\)$|(?<=[\w.)]) ?[*†^]{1,3}$"
)
_EVEN = re.compile("^(pk|pick|even)$", re.IGNORECASE)
_MOST_ROWS_A_GAME = 4  # both sides, and both again if the file was pasted twice
_HIGH_SCORING = 20  # points a game for both sides, above which no game ends 0-0
_NO_SHUTOUTS = 80  # and above which both sides always score
_MOST_FOR_A_FORFEIT = 30  # to 0: rule books record one as 1, 2 or 20, and local leagues as they like
GAME_COLUMNS = Vocabulary(("games",), ("home", "opponent", "game"), {})


def has_sides(table: Table) -> bool:
    """Tell whether a table names both sides of its games."""
    ids = list(filter(None, game_ids(table))) if "team" in table else []
    in_pairs = len(set(ids)) < len(ids)
    return in_pairs or "opponent" in table or ("home" in table and "away" in table)


def _sides(table: Table) -> tuple[str, str]:
    return ("home", "away") if "home" in table and "away" in table else ("team", "opponent")


def read_games(
    sources: Sources, options: ReadOptions = AS_USUAL, *, scores: bool = True, players_of: Sequence[str] = ()
) -> Reading:
    """Read results or a schedule. Without `scores`, no score is ever looked at.

    A game in two files counts once. Results that go with the `players_of` some teams are of one season, and
    if there is one team, a file may name only its opponents.
    """
    log = Log(options.strict)
    usable, own_team = [], players_of[0] if len(players_of) == 1 else ""
    for source in listed_sources(sources):
        tables = read_tables(source, GAME_COLUMNS, log, options.encoding)
        if not any(map(has_sides, tables)):
            raise InputError(
                f"{tables[0].label} needs a column for each side. {tables[0].listing()} Call two of them "
                '"home" and "away", and the scores "home_pts" and "away_pts".'
            )
        for table in filter(has_sides, tables):
            _refuse_plays(table)
            usable.append(replace(with_whole_names(table, _sides(table)), team=own_team))
    if players_of:
        usable, _ = pick_season(usable, options.season, any_one=True)
    games: list[Game] = []
    for table in pick_stage(usable, options.stage)[0]:
        earlier = set(games)
        games += [game for game in games_in(table, scores) if not (game.date and game in earlier)]
    log.stop_at_problems()
    if not games:
        raise usable[0].without_any("game")
    if scores and not any(game.played for game in games):
        log.warn(
            f"{usable[0].label} has no scores. {usable[0].listing()} If two of them hold the points, call "
            'them "home_pts" and "away_pts".'
        )
    teams = [team for table in usable for team in teams_described(table, _sides(table))]
    return Reading(notes=log.notes, warnings=log.warnings, games=tuple(games), teams=tuple(teams))


def game_stages(files: Sequence[Source]) -> dict[str, str]:
    """Map the id of each game to its stage, where results files mark one."""
    tables = (table for file in files for table in read_tables(file, GAME_COLUMNS, Log()))
    marks = (zip(table.cells("game"), stages(table), strict=True) for table in filter(has_game_ids, tables))
    return {game: stage for each in marks for game, stage in each if game and stage not in ("", "regular")}


def _refuse_plays(table: Table) -> None:
    """A game has one row, or one for each side."""
    meetings = table.across("date", *_sides(table))
    ids = Counter(filter(None, game_ids(table))) or Counter(" ".join(each) for each in meetings if all(each))
    if ids and median(ids.values()) > _MOST_ROWS_A_GAME:
        game, rows = ids.most_common(1)[0]
        raise InputError(
            f"{table.label} has {rows:,} rows for the game {quoted(game)}, so it is play-by-play, "
            "and not results. Give a file with one row for each game, or for each side."
        )


def games_in(table: Table, scores: bool = True, usual_site: str = "home") -> list[Game]:
    """Read a table's games. `usual_site` is the first-named team's, if a table of opponents does not say."""
    rows, log, table = len(table.rows), table.log, with_sides(table.without_overflow())
    sides = _sides(table)
    one_sided = "team" in sides
    table = _games_only(_without_forfeits(table, sides) if scores else table, sides, scores)
    firsts, seconds = ([text(cell) for cell in table.cells(side)] for side in sides)
    sites = _sites(table)
    if one_sided and "team" not in table:
        tell, own = (log.note, table.team) if table.team else (log.warn, team_from_title(table.title))
        tell(f"{table.label} names only opponents, so these are the games of {quoted(own)}.")
        firsts = [own] * len(seconds)
    if one_sided:
        seconds, sites = _from_one_side(table, seconds, sites, usual_site)
    firsts, seconds = _without_ranks(table, firsts, seconds)
    points = read_scores(table, sides) if scores else [(None, None)] * len(table.rows)
    for at, status in enumerate(table.cells("status")):
        if pattern("unfinished").search(status):
            points[at] = None, None
    neutrals = [said or site == "neutral" for said, site in zip(_neutrals(table), sites, strict=True)]
    facts = zip(neutrals, read_dates(table), season_names(table), _lines(table, points), strict=True)
    games = {}
    for at, (row, rest) in enumerate(zip(table.numbers, facts, strict=True)):
        teams = firsts[at], seconds[at]
        if teams[0] == teams[1]:
            table.problem(f"{quoted(teams[0])} is on both sides. Correct one of them.", row)
        home, away = (1, 0) if one_sided and sites[at] == "away" else (0, 1)
        games[row] = Game(teams[home], teams[away], points[at][home], points[at][away], *rest)
    left_out = log.forgive(table.label, rows)
    games = _without_empty_scores(table, {row: game for row, game in games.items() if row not in left_out})
    return _without_repeats(table, _one_name_a_team(table, games) if one_sided else games)


def _sites(table: Table) -> list[str]:
    """Where the first-named team played: "home", "away", "neutral", or "" if the file does not say."""
    known = {word: site for site, each in data_table("reading")["sites"].items() for word in each}
    unnamed = [column for column in table.unused() if is_unnamed(column.header)]
    candidates = [table.columns[name] for name in ("site", "home") if name in table] + unnamed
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
    table: Table, opponents: list[str], sites: list[str], usual_site: str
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
        told = f"{table.label} does not say who was at home, so {taken}."
        table.log.warn(f'{told} Add a column "site" with H, A or N.')
    return opponents, sites


def _without_ranks(table: Table, firsts: list[str], seconds: list[str]) -> tuple[list[str], list[str]]:
    """A place in the polls changes by the week, and would make several teams of one."""
    plain = {name: _RANK_OR_FOOTNOTE.sub("", name) for name in dict.fromkeys(firsts + seconds)}
    if marked := next((name for name in plain if plain[name] != name), None):
        table.warn(f"took off ranks and stars, so {quoted(marked)} is {quoted(plain[marked])}.")
    return [plain[name] for name in firsts], [plain[name] for name in seconds]


def _neutrals(table: Table) -> list[bool]:
    cells = [cell.casefold() for cell in table.cells("neutral")]
    n_is_neutral = set(cells) - {"", "h", "a"} == {"n"} and len(set(cells)) > 1  # and not "no"
    meanings = {"neutral": True, "n": n_is_neutral, "h": False, "a": False, "home": False}
    said = [not is_blank(cell) and meanings.get(cell, truth(cell)) for cell in cells]
    for row, cell, answer in zip(table.numbers, table.cells("neutral"), said, strict=True):
        if answer is None:
            fault = f"{quoted(cell)} is neither yes nor no. Write 1 or 0."
            table.problem(fault, row, "neutral", "It was read as no.")
    return [bool(answer) for answer in said]


def _lines(table: Table, points: Sequence[tuple[int | None, int | None]]) -> list[float | None]:
    """How much home is favored by."""
    name = "home_favored_by" if "home_favored_by" in table else "spread"
    cells = ["" if is_unplayed(cell) else _EVEN.sub("0", cell) for cell in table.cells(name)]
    cells = [cell.replace("½", ".5") for cell in cells]
    lines = read_numbers(table, name, cells, remedy="It was read as blank.")
    given = [line for line in lines if line]
    if name == "home_favored_by" or not given:
        return lines
    if "home" not in table or (len(given) > 20 and len({line > 0 for line in given}) == 1):
        told = f"{table.heading(name)} was left out, as it does not show the favorite."
        table.warn(f'{told} Add a column "home_favored_by".')
        return [None] * len(lines)
    margins = [1 if home is None or away is None else home - away for home, away in points]
    lean = sum(line * margin for line, margin in zip(lines, margins, strict=True) if line)
    sign = 1 if lean > 0 else -1
    table.warn(
        f"{'a plus' if sign > 0 else 'a minus'} in {table.heading(name)} was read as home "
        'being favored. To be sure, call the column "home_favored_by" and give the home favorite a plus.'
    )
    return [line and sign * line for line in lines]


def _games_only(table: Table, sides: Sequence[str], scores: bool) -> Table:
    """A schedule keeps the place of a game whose other side is not yet known."""
    keep = []
    for row, status, first, second in zip(table.rows, *map(table.cells, ("status", *sides)), strict=True):
        undecided = sum(pattern("undecided").fullmatch(team) is not None for team in (first, second))
        called_off = pattern("called_off").search(status)
        no_game = key(second) == "bye" or undecided > (0 if scores else 1) or called_off
        is_game = bool(second and (first or sides[0] not in table)) and not no_game
        if not (is_game or no_game) and (first or second) and sum(map(bool, row.cells)) > 2:
            side = sides[1] if first else sides[0]
            table.problem("the team is blank. Fill it in, or delete the row.", row.number, side)
        elif not is_game:
            table.log.note(table.dropped(row, "it is no game"))
        keep.append(is_game)
    return table.keeping(keep)


def _without_forfeits(table: Table, sides: Sequence[str]) -> Table:
    """A forfeit's score says nothing of how good either team is."""
    teams = {table.columns[side].place for side in sides if side in table}
    marks = {cell for row in table.rows for at, cell in enumerate(row.cells) if at not in teams}
    marks = set(filter(pattern("forfeit").search, marks))
    marked = [
        bool(truth(flag) or marks.intersection(row.cells))
        for row, flag in zip(table.rows, table.cells("forfeit"), strict=True)
    ]
    table.tell_of_rows(table.keeping(marked).numbers, "dropped, as a forfeit.")
    return table.keeping(not each for each in marked)


def _without_empty_scores(table: Table, games: dict[int, Game]) -> dict[int, Game]:
    scores = {
        row: (game.home_points or 0, game.away_points or 0) for row, game in games.items() if game.played
    }
    usual = median([sum(score) for score in scores.values() if any(score)] or [_HIGH_SCORING])
    empty = [row for row, score in scores.items() if not any(score) and usual >= _HIGH_SCORING]
    table.tell_of_rows(empty, "a score of 0-0 was read as not yet played.")
    shut_out = [row for row, score in scores.items() if min(score) == 0 < max(score) <= _MOST_FOR_A_FORFEIT]
    forfeits = shut_out if usual >= _NO_SHUTOUTS else []
    table.tell_of_rows(forfeits, "dropped, as such a score is a forfeit.")
    games = games | {row: replace(games[row], home_points=None, away_points=None) for row in empty}
    return {row: game for row, game in games.items() if row not in forfeits}


def _one_name_a_team(table: Table, games: dict[int, Game]) -> dict[int, Game]:
    """Opponents may list a team under an old name. The same day's game from its own side gives that away."""
    listers, names = set(table.cells("team")), {}
    opponents: dict[object, str] = {}
    for game in games.values():
        sides = [(game.home, game.home_points), (game.away, game.away_points)]
        for own, (other, points) in (sides, sides[::-1]) if game.date and game.played else ():
            both = {other, opponents.setdefault((game.date, own, points), other)}
            if len(both & listers) == len(both - listers) == 1:
                names[(both - listers).pop()] = (both & listers).pop()
    for old, name in names.items():
        table.warn(f"{quoted(old)} was read as {quoted(name)}, as both have the same games.")
    return {row: game.renamed(names) for row, game in games.items()}


def _without_repeats(table: Table, games: dict[int, Game]) -> list[Game]:
    """A game may be listed from each team's side, or pasted twice."""
    listers = dict(table.numbered(table.cells("team")))
    listed_by: dict[object, str] = {}
    kept, mirrored = {}, []
    for row, game in games.items():
        same = (game.date, frozenset({(game.home, game.home_points), (game.away, game.away_points)}))
        if same in listed_by and listed_by[same] != listers[row] and (game.date or game.played):
            mirrored.append(row)
        elif same in listed_by and game.date and game.played:
            table.warn("dropped, as the same game with the same score came earlier.", row)
        else:
            listed_by[same] = listers[row]
            kept[row] = game
    table.tell_of_rows(mirrored, "dropped, as the same games from the other side.", warn=False)
    disputed = _disputed(table, kept, listers)
    table.tell_of_rows(disputed, "dropped, as the same game has another score elsewhere.")
    return [game for row, game in kept.items() if row not in disputed]


def _disputed(table: Table, games: dict[int, Game], listers: dict[int, str]) -> list[int]:
    """Find the second rows of games that have two scores. A doubleheader is listed twice by one side.

    The side that disagrees with more of its opponents is not believed.
    """
    ids = dict(table.numbered(table.cells("game"))) if has_game_ids(table) else {}
    listings = defaultdict(list)
    for row, game in games.items():
        if game.played and (game.date or ids.get(row)):
            listings[game.date, ids.get(row), frozenset((game.home, game.away))].append(row)

    def is_one_game(one: int, other: int) -> bool:
        scores = [{games[row].home_points, games[row].away_points} for row in (one, other)]
        return bool(ids.get(one)) or listers[one] != listers[other] or scores[0] == scores[1]

    disputes = [rows for rows in listings.values() if len(rows) == 2 and is_one_game(*rows)]
    quarrels = Counter(listers[row] for rows in disputes for row in rows)
    return sorted(max(reversed(rows), key=lambda row: quarrels[listers[row]]) for rows in disputes)
