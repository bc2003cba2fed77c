"""Who each row of a table is about, and which rows are about nobody."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

import pandas as pd

from kitgen.stats.inputs import BOUNDS
from kitgen.stats.log import quoted
from kitgen.stats.tables.cells import (
    figure,
    full_names,
    is_blank,
    jersey,
    pattern,
    position,
    team_from_title,
    text,
)
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.sheets import Row

_FIGURE = re.compile(r"(?!(?:[\W\d]*[^\W\d]){6})\D*\d")  # a digit, and fewer than six letters
_PLAIN_NAME = re.compile(r"[^\s:]+( [^\s:]+){0,4}")  # as against a remark, such as "Source: the scorebook"
_WORD = re.compile(r"[^\W\d_]+")
_TWICE = re.compile(r"(.{5,60}?) ?#?\d{1,2} ?\1")  # college sites repeat the name after the jersey
# What some sites write in the same cell as the name. It counts only if most of the column has it.
_BESIDE_THE_NAME = {
    "number": re.compile(r"#?(?P<part>\d{1,2})[ .-]+(?P<name>\D.*)"),
    "position": re.compile(r"(?P<name>.{1,40} .{1,40}?),? (?P<part>PG|SG|SF|PF|C|G|F) ?\*?"),
    "team": re.compile(
        r"(?P<name>.{1,40} .{0,40}?(?:[a-zà-ž.]|III?|IV))(?P<part>[A-Z]{2,4}(?:/[A-Z]{2,4})*)"
    ),
}


def identify(table: Table, figures: Sequence[str], names_suffice: bool = False) -> tuple[Table, pd.DataFrame]:
    """Find the players' rows, and their name, team, position, number and id by row number."""
    table = table.without_overflow()
    headings = {} if "team" in table else _team_headings(table)
    table = table.keeping(_players_rows(table, figures, headings, names_suffice))
    names, parts = _split_from_names(table, full_names(table))
    people = {
        "name": _tidy_names(table, names),
        "team": parts.get("team") or _teams(table, headings),
        "position": _positions(table, parts.get("position") or table.cells("position")),
        "number": [jersey(cell) for cell in parts.get("number") or table.cells("number")],
        "id": ["" if is_blank(cell) else cell for cell in parts.get("id") or table.cells("id")],
    }
    return table, pd.DataFrame(people, index=table.numbers, dtype=object)


def _players_rows(
    table: Table, figures: Sequence[str], headings: dict[int, str], names_suffice: bool
) -> list[bool]:
    """A row with no figures is a player only if it has a team, a jersey or the like."""
    places = [table.columns[name].place for name in figures if name in table]
    names, labels = full_names(table), table.across("team", "position", "number", "id")
    with_own_rows = _teams_with_rows(table, names)
    reasons = dict.fromkeys(headings, "it names the team below it")
    reasons |= dict.fromkeys(_splits(table, names), "it is a part of the line above it")
    reasons |= dict.fromkeys(_subtotals(table), "it sums up other rows")
    for row, name, (team, *others) in zip(table.rows, names, labels, strict=True):
        has_figures = any(place < len(row.cells) and _FIGURE.match(row.cells[place]) for place in places)
        is_name = _PLAIN_NAME.fullmatch(name) is not None
        if _is_summary(row, name) or (name == team and team in with_own_rows):
            reasons[row.number] = "it is about a whole team or league"
        if row.number in reasons:
            table.log.note(table.dropped(row, reasons[row.number], name))
        elif not (has_figures or (is_name and (team or any(others) or names_suffice))):
            reasons[row.number] = why = "it has no figures"
            told = table.dropped(row, why, name)
            if is_name:
                table.log.warn(told, why)
            else:
                table.log.note(told)
    return [row not in reasons for row in table.numbers]


def _is_summary(row: Row, name: str) -> bool:
    """Where spaces part the cells, a total's label slips into the empty column of jerseys."""
    labels = row.cells if not name or name[0].isdigit() else [name]
    return any(pattern("summary").fullmatch(label.strip(" .:*")) for label in labels)


def _teams_with_rows(table: Table, names: Sequence[str]) -> set[str]:
    """Find the teams that have a row under their own name. A player of that name scores as a player does."""
    rows = list(zip(names, table.cells("team"), table.cells("points"), strict=True))
    points = {team: [0.0, 0.0] for name, team, _ in rows if name and name == team}  # the others', and its own
    for name, team, cell in rows:
        if team in points:
            points[team][name == team] += figure(cell) or 0
    share = BOUNDS["team_share"]
    return {team for team, (others, own) in points.items() if others and not 0 < own < share * others}


def _subtotals(table: Table) -> set[int]:
    """The rows that say "Total" where others name a game or a season."""
    found = set()
    for name in ("game", "date", "opponent", "season"):
        cells = table.cells(name)
        marks = {cell for cell in set(cells) if pattern("several_games").fullmatch(cell.strip(" .:*"))}
        if set(cells) - marks - {""}:
            found |= {row for row, cell in table.numbered(cells) if cell in marks}
    return found


def _splits(table: Table, names: Sequence[str]) -> set[int]:
    """Lines such as "Home" or "Last 5": one label under several of a team's players, with fewer games."""
    if "games" not in table:
        return set()
    games = [int(digits[0]) if (digits := re.match(r"\d{1,6}", cell)) else 0 for cell in table.cells("games")]
    numbers = table.numbers
    uses = Counter(zip(names, table.cells("team"), strict=True))
    labels = {name for (name, _), count in uses.items() if name and count > 2}
    players = list(accumulate((-1 if name in labels else at for at, name in enumerate(names)), max))
    under = defaultdict(list)
    for at, (name, player) in enumerate(zip(names, players, strict=True)):
        if name in labels:
            under[name].append((at, player))
    return {
        numbers[at]
        for lines in under.values()
        if len({player for _, player in lines} - {-1}) == len(lines)
        and all(games[at] <= games[player] for at, player in lines)
        and any(games[at] < games[player] for at, player in lines)
        for at, _ in lines
    }


def _team_headings(table: Table) -> dict[int, str]:
    """Where teams are listed one under another, the row at which each begins."""
    lone = {row.number: next(filter(None, row.cells)) for row in table.rows if sum(map(bool, row.cells)) == 1}
    if not (table.rows and table.rows[0].number in lone):
        repeats = set(table.repeats)
        lone = {number: title for number, title in lone.items() if {number + 1, number + 2} & repeats}
        if lone:
            lone = {0: table.above[-1].cells[0] if table.above else team_from_title(table.title)} | lone
    last_player = max((row.number for row in table.rows if row.number not in lone), default=0)
    headings = {
        number: re.sub(r"(?i)^team: *", "", text(title))
        for number, title in lone.items()
        if number < last_player and not pattern("summary").fullmatch(title)
    }
    return headings if len(set(headings.values())) > 1 else {}


def _teams(table: Table, headings: dict[int, str]) -> list[str]:
    cells = ["" if is_blank(cell) else text(cell) for cell in table.cells("team")]
    if headings:
        table.warn(f"the lines {', '.join(map(quoted, headings.values()))} were taken for teams.")
        return list(pd.Series(headings).reindex(table.numbers, method="ffill").fillna(table.team))
    if not any(cells):
        told = f"{table.label} names no team, so its players are on {quoted(table.team)}."
        table.log.warn(f"{told} Add a Team column to change that.", "own team")
        return [table.team] * len(cells)
    named = [cell for cell in cells if cell]
    if cells[0] and len(named) == len(set(named)) <= len(cells) / 2:
        table.warn(f"each blank in {table.heading('team')} was read as the team above it.")
        for at in range(1, len(cells)):
            cells[at] = cells[at] or cells[at - 1]
    return cells


def _positions(table: Table, cells: Sequence[str]) -> list[str]:
    known = {cell: position(cell) for cell in dict.fromkeys(cells)}
    if sum(cell.isdecimal() and not ours for cell, ours in known.items()) > 1:
        return [""] * len(cells)  # places in a ranking
    if unknown := ", ".join(
        [quoted(cell) for cell, ours in known.items() if not (ours or is_blank(cell))][:5]
    ):
        table.warn(f"left out {unknown}. The positions are PG, SG, SF, PF, C, G and F.", name="position")
    return [known[cell] for cell in cells]


def name_everyone(table: Table, people: pd.DataFrame) -> pd.DataFrame:
    """Let a jersey stand in for a missing name, and log the rows that have neither."""
    people = people.copy()
    for row in people.index[(people["name"] == "") | (people["team"] == "")]:
        name, team, number = people.loc[row, ["name", "team", "number"]]
        if not name and number:
            people.loc[row, "name"] = f"No. {number}"
            table.log.warn(f'{table.at(row)} has no name, so the player is "No. {number}".', "no name")
        elif not name:
            table.problem("the name is blank. Fill it in, or delete the row.", row, "name")
        if name and not team:
            table.log.warn(f"{table.at(row, 'team')}: {name} has no team, and is a free agent.", "free agent")
    return people


def _split_from_names(table: Table, names: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The names alone, and the ids, numbers, positions or teams that shared their cells."""
    parts = {}
    if any("\\" in name for name in names):
        parts["id"] = [name.partition("\\")[2] for name in names]
        names = _mend(table, names, lambda name: name.partition("\\")[0].strip(), "took off the site's id")
    for field, form in _BESIDE_THE_NAME.items():
        found = [form.fullmatch(name) for name in names] if field not in table else []
        if sum(map(bool, found)) > max(0.8 * len(names), 2):
            parts[field] = [each["part"] if each else "" for each in found]
            shorter = {each[0]: each["name"] for each in found if each}
            names = [shorter.get(name, name) for name in names]
            table.warn(f"each {field} was taken from the name, as in {quoted(next(iter(shorter)))}.")
    return names, parts


def _tidy_names(table: Table, names: list[str]) -> list[str]:
    """Put names as they are printed: without marks or all capitals, and with the first name first."""
    names = _mend(table, names, _without_marks, "took off a star, class year or web code")
    names = _mend(table, names, _first_name_first, "put the first name first")
    if sum(any(map(_is_shouted, _WORD.findall(name))) for name in names) > 0.8 * len(names):
        names = _mend(table, names, _without_capitals, "turned capitals into small letters")
    if lost := [name for name in names if re.search(r"\w\?|\?\w|\ufffd", name)]:
        table.warn(
            f"letters were lost from {len(set(lost))} of the names when it was saved, as in "
            f'{quoted(lost[0])}. Type them again, and save the file as "CSV UTF-8".'
        )
    return names


def _mend(table: Table, names: list[str], mend: Callable[[str], str], what: str) -> list[str]:
    mended = {name: mend(name) or name for name in set(names)}
    if changed := {row: name for row, name in table.numbered(names) if mended[name] != name}:
        first = next(iter(changed.values()))
        table.tell_of_rows(changed, f"{what}, so {quoted(first)} is {quoted(mended[first])}.", warn=False)
    return [mended[name] for name in names]


def _without_marks(name: str) -> str:
    name = re.sub(r"&#?\w{2,8};", lambda code: html.unescape(code[0]), name).strip("*†‡^ ")
    name = re.sub(r"(\[\w{1,2}\]){1,3}$", "", name).strip("*†‡^ ")  # footnotes
    if twice := _TWICE.fullmatch(name):
        name = twice[1]
    start, bracket, tag = name.removesuffix(")").rpartition("(")
    return text(re.sub(r"\.{3,}$", "", start if bracket and pattern("name_tag").fullmatch(tag) else name))


def _first_name_first(name: str) -> str:
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) < 2:
        return name
    is_suffix = pattern("name_suffix").fullmatch
    if len(parts) == 2 and parts[1] == "JR" and " " not in parts[0]:
        return f"JR {parts[0]}"  # initials
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    rest = [part for part in parts if part not in suffixes]
    if len(rest) != 2:
        return name
    last, (first, *more) = rest[0], rest[1].split()
    if more and is_suffix(more[-1]):
        suffixes.append(more.pop())
    return " ".join([first, *more, last, *suffixes])


def _is_shouted(word: str) -> bool:
    return word.isupper() and len(word) > 2 and word != "III"


def _without_capitals(name: str) -> str:
    def calm(found: re.Match[str]) -> str:
        word = found[0]
        initials = len(word) == 2 and found.start() == 0 and (word[1] == "J" or not set(word) & set("AEIOUY"))
        if not word.isupper() or initials or word in ("II", "III", "IV"):
            return word
        return "Mc" + word[2:].capitalize() if word.startswith("MC") else word.capitalize()

    return _WORD.sub(calm, name.replace("İ", "I"))
