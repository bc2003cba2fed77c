"""A table's figures as the file gives them, what they are counted over, and the totals that follow."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.rules import POSITIONS
from kitgen.game.words import listed
from kitgen.stats.inputs import BASES, BOUNDS
from kitgen.stats.log import quoted
from kitgen.stats.tables.cells import PAIR, clocks_as_minutes, decimal_mark, is_blank, read_numbers, truth
from kitgen.stats.tables.columns import COUNTS, key, map_option
from kitgen.stats.tables.headers import Table

NUMBERS = ("games", "starts", *COUNTS)
SHOTS = (  # made, attempted, share
    ("field_goals", "field_goal_attempts", "field_goal_percent"),
    ("twos", "two_attempts", "two_percent"),
    ("threes", "three_attempts", "three_percent"),
    ("free_throws", "free_throw_attempts", "free_throw_percent"),
)
SHOT_COUNTS = [name for made, tried, _ in SHOTS for name in (made, tried)]
PAIRED = {"games": "starts"} | {made: tried for made, tried, _ in SHOTS}

_SPREADSHEET_DATES = range(36_526, 73_051)  # the years 2000 to 2099, as a spreadsheet counts days
_SPANS = {"per-36": 36, "per-40": 40, "per-48": 48}
_ENOUGH = 8  # figures that all come out whole, or all fit one span, by something other than chance


def basis_option(basis: str = "") -> str:
    """End a message with the option that says what the figures are."""
    return option("basis", basis) + "."


def read_figures(table: Table) -> pd.DataFrame:
    """Read the figures, with NaN for a blank. A bad cell is logged, and its row dropped if it is a score."""
    cells = {name: table.cells(name) for name in NUMBERS if name in table}
    shares = {share: table.cells(share) for _, _, share in SHOTS if share in table}
    decimal = decimal_mark(cell for column in (cells | shares).values() for cell in set(column))
    _report_short_rows(table)
    _report_twin_columns(table)
    if "minutes" in cells:
        cells["minutes"] = clocks_as_minutes(cells["minutes"])
    _blank_excuses(cells)
    if "starts" in cells:
        said = {cell: truth(cell) for cell in set(cells["starts"])}
        cells["starts"] = [cell if said[cell] is None else f"{said[cell]:d}" for cell in cells["starts"]]
    figures = {}
    for name, column in cells.items():
        for part, texts in _split_pairs(table, name, column).items():
            remedy = "" if name in ("points", *SHOT_COUNTS) else "It was read as blank."
            figures[part] = read_numbers(
                table, name, _without_overcorrections(table, name, texts), decimal, remedy
            )
    frame = pd.DataFrame(figures, index=table.numbers, dtype=float)
    for name, column in shares.items():
        frame[name] = _shares(table, column)
    return frame.drop(index=list(table.log.lost_rows()), errors="ignore").dropna(axis="columns", how="all")


def _blank_excuses(cells: dict[str, list[str]]) -> None:
    """Words for the minutes or across the row, with nothing counted, say why a game was missed."""
    counts = {name: column for name, column in cells.items() if name in COUNTS}
    first = counts.get("minutes") or counts.get("points", [])
    excuses = {cell for cell in set(first) if re.match(r"[^\W\d].*[^\W\d]", cell)}
    for at, excuse in enumerate(first) if excuses else ():
        if excuse in excuses:
            others = [column[at] for column in counts.values() if column[at] != excuse]
            across = "minutes" in counts or len(counts) - len(others) > 1
            if across and not any(re.search("[1-9]", cell) for cell in others):
                for column in cells.values():
                    column[at] = "" if column[at] == excuse else column[at]


def _without_overcorrections(table: Table, name: str, cells: list[str]) -> list[str]:
    """A scorer who takes back a play that was never entered leaves a count of -1."""
    slips = {cell for cell in set(cells) if re.fullmatch(r"[-−][12](\.0+)?", cell)}
    for row, cell in table.numbered(cells) if slips else ():
        if cell in slips:
            table.problem(f"{quoted(cell)} is negative. Make it 0 or more.", row, name, "It was read as 0.")
    return ["0" if cell in slips else cell for cell in cells]


def _split_pairs(table: Table, name: str, cells: list[str]) -> dict[str, list[str]]:
    """A column of "3-7" is a column of makes and a column of attempts."""
    if name not in PAIRED or PAIRED[name] in table:
        return {name: cells}
    pairs = {cell: found.groups() for cell in set(cells) if (found := PAIR.fullmatch(cell))}
    if not pairs and not key(table.columns[name].header).endswith(("ma", "fga", "fta", "pa")):
        return {name: cells}
    for row, cell in table.numbered(cells):
        if cell.isdecimal() and float(cell) > 0:
            dated = len(cell) == 5 and int(cell) in _SPREADSHEET_DATES
            what = "a date, as a spreadsheet counts them" if dated else "one figure where two are needed"
            table.problem(
                f"{quoted(cell)} is {what}. Format the column as text, and type it as 3-7.", row, name
            )
    parts = [pairs.get(cell, (cell, "")) for cell in cells]
    return {name: [made for made, _ in parts], PAIRED[name]: [tried for _, tried in parts]}


def _shares(table: Table, cells: Sequence[str]) -> "pd.Series[float]":
    """0.45, 45 and 45% are one share. Shares only check and sharpen the counts, so a bad one is a blank."""
    plain = [cell.rstrip("% ").replace(",", ".") for cell in cells]
    values = pd.to_numeric(pd.Series(plain, index=table.numbers, dtype=object), errors="coerce").astype(float)
    values = values.mask((values > 1) | np.array(["%" in cell for cell in cells], bool), values / 100)
    return values.where(values.between(0, 1))


def _report_short_rows(table: Table) -> None:
    """Blank cells at the end of a row may be left off, but a row that stops short of its points is cut."""
    places = [column.place for name, column in table.columns.items() if name in NUMBERS]
    first, last = min(places), max(places)
    for row, cells in table.rows:
        if len(cells) > last or all(is_blank(cell) or not cell.strip("0.") for cell in cells[first + 3 :]):
            continue
        short = f"{table.at(row)} has fewer cells than the header ({len(cells)} against {len(table.header)})"
        if "points" in table and len(cells) <= table.columns["points"].place:
            table.log.problem(
                f"{short}, so it is cut short or shifted. Fill in the missing cells.", "short", row
            )
        else:
            table.log.warn(
                f"{short}. The last were read as blank: see that none is missing in between.", "short"
            )


def _report_twin_columns(table: Table) -> None:
    names = {key(column.header): name for name, column in table.columns.items() if name in NUMBERS}
    for twin in table.unused():
        name = names.get(key(twin.header))
        if name and twin.header and table.cells_at(twin.place) != table.cells(name):
            table.log.warn(
                f"{table.label} has two different columns called {quoted(twin.header)}, and column "
                f"{table.columns[name].place + 1} was read. Choose the other with "
                + map_option(name, f"column {twin.place + 1}"),
                "twins",
            )


def sum_rows(table: Table, people: pd.DataFrame, figures: pd.DataFrame) -> list[int]:
    """Find the rows that are the sum of a team's others, whatever they are called."""
    added = figures.filter(["points", "field_goals", "field_goal_attempts", "free_throw_attempts"]).fillna(0)
    teams = people["team"].replace("", None).ffill().fillna("").loc[added.index]
    by_team = added.groupby(teams)
    is_sum = (2 * added == by_team.transform("sum")).all(axis="columns") & (added > 0).any(axis="columns")
    is_sum &= (added > 0).any(axis="columns").groupby(teams).transform("sum") > 3
    if len(added.columns) < 2:  # one star may well score half the points, but he is not listed last
        is_sum &= ~teams.duplicated(keep="last")
    for row in added.index[is_sum]:
        name = quoted(str(people.at[row, "name"]) or "the row")
        table.warn(f"dropped {name}, as it is the sum of the team's other rows.", row)
    return list(added.index[is_sum])


def has_game_rows(table: Table, people: pd.DataFrame, figures: pd.DataFrame) -> bool:
    """Tell whether each row is one player's game."""
    counts = figures.filter(COUNTS)
    minutes = counts.pop("minutes") if "minutes" in counts else pd.Series(dtype=float)
    dated = table.has_any("date", "game", "opponent")
    too_high = (counts > BOUNDS["points_a_game"]).any(axis="columns")
    too_high |= (minutes > BOUNDS["minutes_a_game"]).reindex(counts.index, fill_value=False)
    if _fractional(counts) or too_high.mean() > BOUNDS["faulty_rows"] * dated:
        return False
    repeated = people.duplicated(["name", "team", "id"], keep=False).mean() > 0.5
    if "games" not in figures:
        return bool(dated or repeated or len(minutes))
    return bool(repeated and (dated or figures["games"].max() <= 1))


def find_units(
    table: Table, figures: pd.DataFrame, teams: "pd.Series[str]", chosen: str | None
) -> tuple[str, dict[str, str]]:
    """Find the table's basis, and each column's own. A sheet may mix totals and averages without a word."""
    partner = {second: first for first, second in PAIRED.items()}
    counts = [name for name in COUNTS if name in figures]
    stated = {name: table.columns[name if name in table else partner[name]].unit for name in counts}
    if chosen != "game-rows":
        stated |= dict.fromkeys(_false_averages(table, figures, stated, teams), "totals")
    basis = chosen or _find_basis(table, figures, stated)
    told = f"the figures were read as {BASES[basis]}."
    if "games" not in figures:
        table.warn(f'{told} It has no games played: add a column "G" for a truer pace and rotation.')
    elif basis == "totals" or chosen:
        table.note(told)
    else:
        table.warn(f"{told} If they are not, say what they are with " + basis_option())
    units = {name: unit or ("totals" if basis == "game-rows" else basis) for name, unit in stated.items()}
    if "minutes" in stated:
        units["minutes"] = _minutes_unit(figures, stated, basis)
    for name in () if chosen or "games" not in figures else stated:
        if name != "minutes" and not stated[name] and (unit := _own_unit(figures, name, basis)) != basis:
            units[name] = unit
            table.warn(f"unlike the rest, {table.heading(name)} was read as {BASES[unit]}.")
    return basis, units


def _find_basis(table: Table, figures: pd.DataFrame, units: dict[str, str]) -> str:
    """The basis of the columns whose names state none. The scoring columns decide it, if there are any."""
    counts = figures[[name for name, unit in units.items() if not unit and name != "minutes"]]
    if counts.columns.empty:
        return units.get("points") or units.get("field_goals") or "totals"
    scoring = counts.filter(["points", *SHOT_COUNTS])
    telling = counts if scoring.columns.empty else scoring
    if "games" in figures:  # an average over one game is whole
        telling = telling[figures["games"] != 1]
    if any(telling[name].max() <= BOUNDS["average"] and _fractional(telling[[name]]) for name in telling):
        return _averages_basis(table, figures, counts, units)
    if not counts.max().max() > BOUNDS["average"]:  # small whole numbers could also be averages
        if "games" not in figures:
            raise _needs_games(table)
        games = figures["games"].clip(lower=1)
        least, _ = BOUNDS["team_points"]
        if "points" in counts and games.max() > 2 and (counts["points"] / games).sum() < least:
            told = "the figures were read as season totals, but they are very low."
            table.warn(f"{told} If they are averages a game, add " + basis_option("per-game"))
    return "totals"


def _false_averages(
    table: Table, figures: pd.DataFrame, units: dict[str, str], teams: "pd.Series[str]"
) -> list[str]:
    """A column such as APG holds totals, if it is all whole and too high for a player or a team."""
    averages = [name for name in BOUNDS["most_a_game"] if units.get(name) == "per-game"]
    whole = [name for name in averages if not (figures[name] % 1 > 0).any()]

    def is_too_high(name: str) -> bool:
        player, team = BOUNDS["most_a_game"][name]
        regulars = figures[name].groupby(teams).nlargest(POSITIONS)
        return bool(regulars.max() > player or regulars.groupby(level=0).sum().median() > team)

    if not (high := list(filter(is_too_high, whole))):
        return []
    totals = [name for name in whole if name in high or name not in ("points", "minutes")]
    table.warn(
        f"{listed([table.heading(name) for name in totals])} must be season totals, as the figures are too "
        "high for averages a game. If not, correct them."
    )
    return totals


def _fractional(counts: pd.DataFrame) -> bool:
    """More than a stray typing slip has a fraction."""
    values = counts.to_numpy()
    values = values[values > 0]
    return bool(np.count_nonzero(values % 1) > len(values) / 5)


def _needs_games(table: Table) -> InputError:
    return InputError(
        f"{table.label} has no column of games played, and without games kitgen cannot tell totals from "
        f'averages or turn one into the other. {table.listing()} Add one called "G", or say which it is: '
        + map_option("games")
        + " If the figures are totals, add "
        + basis_option("totals")
    )


def _averages_basis(table: Table, figures: pd.DataFrame, counts: pd.DataFrame, units: dict[str, str]) -> str:
    """By the game or by the minute. The figures speak first, and then the file's title."""
    titles = " ".join([table.title, *(cell for row in table.above for cell in row.cells)]).casefold()
    found = re.search(r"per[\W_]*(36|40|48|100|game)", titles)
    stated = f"per-{found[1]}" if found else ""
    if "minutes" not in figures or "games" not in figures:
        return stated if stated in BASES else "per-game"
    in_total = _minutes_unit(figures, units, "per-game") == "totals"
    games = figures["games"].where(figures["games"] > 0)
    regulars = figures["minutes"][games > 2]
    if not in_total and len(regulars) >= _ENOUGH and regulars.quantile(0.25) > BOUNDS["minutes_of_most"]:
        raise InputError(
            f"{table.at(name='minutes')}: nearly everyone plays {regulars.median():.0f} minutes a game, so "
            "these are figures per 100 possessions or the like, which give no totals. Export the table of "
            "totals. If they do play so long, add " + basis_option("per-game")
        )
    minutes = figures["minutes"] if in_total else figures["minutes"] * games
    points = counts["points"] if "points" in counts else pd.Series(np.nan, index=counts.index)
    too_fast = (points > BOUNDS["points_a_minute"] * minutes / games + 1).mean() > 0.1
    by_game = _grows_with_minutes(counts, minutes / games)
    if by_game is None:
        by_game = not too_fast and (stated == "per-game" if stated else not in_total)
    if by_game or not (in_total or too_fast or stated in _SPANS):
        return "per-game"
    if span := _span_that_fits(counts, minutes) or (stated if stated in _SPANS else ""):
        return span
    if stated == "per-100" or (points * minutes).sum() > BOUNDS["points_per_100_possessions"] * minutes.sum():
        raise InputError(
            f"{table.label} may hold figures per 100 possessions, which give no totals. Export the table of "
            "totals, or say what these are, as in " + basis_option("per-36")
        )
    guess = "36 minutes is a guess. For 40, add " + option("basis", "per-40")
    table.warn(guess + "; for a game, " + basis_option("per-game"))
    return "per-36"


def _grows_with_minutes(counts: pd.DataFrame, minutes_a_game: "pd.Series[float]") -> bool | None:
    """A game's averages grow in line with minutes, and a minute's do not. None if all play about as much."""
    doings = counts.sum(axis="columns")
    played = (doings > 0) & (minutes_a_game > 0)
    doings, minutes = doings[played], minutes_a_game[played]
    if len(minutes) < 3 or minutes.max() < 2 * minutes.min():
        return None
    slope = np.polyfit(np.log(minutes), np.log(doings), 1, w=np.sqrt(minutes))[0]
    return bool(slope > 0.55)  # about 1.05 by the game, and 0.05 by the minute


def _span_that_fits(counts: pd.DataFrame, minutes: "pd.Series[float]") -> str:
    """With the right span, the lines of those who played little come out as whole numbers."""
    few = minutes.between(5, 100)
    rates, played = counts[few].to_numpy(), minutes[few].to_numpy()[:, None]
    fitting = []
    for basis, span in _SPANS.items():
        totals = rates * played / span
        whole = np.abs(totals - totals.round()) <= 0.051 * played / span + 0.5 * rates / span
        telling = (rates > 0) & (rates < span / 3)
        if telling.sum() >= _ENOUGH and whole[telling].mean() > 0.95:
            fitting.append(basis)
    return fitting[0] if len(fitting) == 1 else ""


def _minutes_unit(figures: pd.DataFrame, units: dict[str, str], basis: str) -> str:
    """Minutes go their own way: a table of totals may give them by the game, and the reverse."""
    most = figures["minutes"].max()
    if units["minutes"] in ("totals", "per-game"):
        return units["minutes"]
    if most > BOUNDS["minutes_a_game"] or basis == "game-rows":
        return "totals"
    if basis == "totals":
        return "per-game" if "games" in figures and most < 8 * figures["games"].max() else "totals"
    return "per-game"


def _own_unit(figures: pd.DataFrame, name: str, basis: str) -> str:
    """A column of fractions among totals is averages, and one of whole numbers among averages is totals."""
    alike = figures.filter(SHOT_COUNTS if name in SHOT_COUNTS else [name])[figures["games"] > 2]
    large, fractions = alike.max().max() > BOUNDS["average"], (alike % 1 > 0).sum().sum()
    if basis == "totals":
        return "per-game" if not large and fractions > 1 and _fractional(alike) else basis
    many = (alike > 0).any(axis="columns").sum() >= _ENOUGH
    return "totals" if not fractions and (large or many) else basis


def to_totals(
    table: Table, figures: pd.DataFrame, units: dict[str, str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Work out the season totals, and how far each may be off because the file rounded it."""
    totals, slack = figures.copy(), pd.DataFrame(0.0, index=figures.index, columns=list(COUNTS))
    rates = [name for name, unit in units.items() if unit != "totals" and name != "minutes"]
    least_decimals = min(_decimals(figures[rates]), 1)
    for name in sorted(units, key=lambda name: name != "minutes"):
        if units[name] == "totals":
            continue
        over = "games" if units[name] == "per-game" else "minutes"
        if over not in totals and over == "games":
            raise _needs_games(table)
        if over not in totals:
            raise InputError(
                f'{table.label} holds {BASES[units[name]]}, so it needs minutes played. Add a column "MP".'
            )
        times = totals[over] / _SPANS.get(units[name], 1)
        totals[name] = figures[name] * times
        slack[name] = times.fillna(0) * 0.5 / 10 ** max(_decimals(figures[[name]]), least_decimals)
        if name == "points":
            for row in figures.index[times.isna() & (figures[name] > 0)]:
                table.problem("it is blank, and averages need it. Fill it in.", row, over)
    _check_whole(table, figures, units, slack)
    return totals, slack


def _check_whole(table: Table, figures: pd.DataFrame, units: dict[str, str], slack: pd.DataFrame) -> None:
    """A stray fraction among counts is a slip. Where fractions are the rule, the totals are projections."""
    counted = [name for name, unit in units.items() if unit == "totals" and name != "minutes"]
    if (figures[counted] % 1 > 0).to_numpy().sum() > max((figures[counted] > 0).to_numpy().sum() / 5, 1):
        slack[counted] = 0.5
        counted = []
    fault = "is not a whole number. Correct it, or if the figures are averages, add " + basis_option(
        "per-game"
    )
    for name in [*counted, "games"] if "games" in figures else counted:
        remedy = "" if name in ("games", "points", *SHOT_COUNTS) else "It was rounded."
        for row in figures.index[figures[name] % 1 > 0]:
            table.problem(f"{figures[name][row]:g} " + fault, row, name, remedy)


def _decimals(figures: pd.DataFrame) -> int:
    values = figures.fillna(0).to_numpy()
    return next((places for places in range(3) if np.allclose(values, values.round(places), rtol=0)), 3)
