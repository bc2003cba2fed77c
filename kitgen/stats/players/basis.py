"""What a table's figures are counted over, and the season totals that follow."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from kitgen.game.errors import InputError
from kitgen.game.rules import POSITIONS
from kitgen.game.text.messages import option
from kitgen.game.text.words import listed
from kitgen.stats.limits import BOUNDS
from kitgen.stats.log import Log
from kitgen.stats.players.row_numbers import PAIRED, SHOT_COUNTS
from kitgen.stats.tables.columns import COUNTS
from kitgen.stats.tables.headers import Table

BASES = {
    "totals": "season totals",
    "per-game": "averages a game",
    "per-36": "averages per 36 minutes",
    "per-40": "averages per 40 minutes",
    "per-48": "averages per 48 minutes",
    "game-rows": "one row for each player in each game",
    "grades": "grades from 1 to 10",
}
_SPANS = {"per-36": 36, "per-40": 40, "per-48": 48}
_ENOUGH = 8  # figures that all come out whole, or all fit one span, by something other than chance


def has_game_rows(table: Table, people: pd.DataFrame, figures: pd.DataFrame) -> bool:
    counts = figures.filter(COUNTS)
    minutes = counts.pop("minutes") if "minutes" in counts else pd.Series(dtype=float)
    dated = any(name in table for name in ("date", "game", "opponent"))
    too_high = (counts > BOUNDS["points_a_game"]).any(axis="columns")
    too_high |= (minutes > BOUNDS["minutes_a_game"]).reindex(counts.index, fill_value=False)
    if _fractional(counts) or too_high.mean() > BOUNDS["faulty_rows"] * dated:
        return False
    repeated = people.duplicated(["name", "team", "id"], keep=False).mean() > 0.5
    if "games" not in figures:
        return bool(dated or repeated or len(minutes))
    return bool(repeated and (dated or figures["games"].max() <= 1))


def find_basis(table: Table, figures: pd.DataFrame, log: Log) -> str:
    """The basis of the columns whose names state none. The scoring columns decide it, if there are any."""
    units = _stated_units(table, figures)
    counts = figures[[name for name, unit in units.items() if not unit and name != "minutes"]]
    if counts.columns.empty:
        return units.get("points") or units.get("field_goals") or "totals"
    scoring = counts.filter(["points", *SHOT_COUNTS])
    telling = counts if scoring.columns.empty else scoring
    if "games" in figures:  # an average over one game is whole
        telling = telling[figures["games"] != 1]
    if any(telling[name].max() <= BOUNDS["average"] and _fractional(telling[[name]]) for name in telling):
        return _averages_basis(table, figures, counts, units, log)
    _check_totals(table, figures, counts, log)
    return "totals"


def without_false_units(table: Table, figures: pd.DataFrame, teams: "pd.Series[str]", log: Log) -> Table:
    """Columns with names such as APG may hold totals: all whole, and some too high for a player or a team."""
    whole = [
        name
        for name in BOUNDS["most_a_game"]
        if name in figures and name in table and table.columns[name].unit == "per-game"
        if not (figures[name] % 1 > 0).any()
    ]

    def is_too_high(name: str) -> bool:
        player, team = BOUNDS["most_a_game"][name]
        regulars = figures[name].groupby(teams).nlargest(POSITIONS)
        return bool(regulars.max() > player or regulars.groupby(level=0).sum().median() > team)

    if not (high := list(filter(is_too_high, whole))):
        return table
    totals = [name for name in whole if name in high or name not in ("points", "minutes")]
    log.warn(
        f"{table.label}: {listed([table.heading(name) for name in totals])} must be season totals, as the "
        "figures are too high for averages a game. If not, correct them."
    )
    return replace(
        table, columns=table.columns | {name: replace(table.columns[name], unit="totals") for name in totals}
    )


def _stated_units(table: Table, figures: pd.DataFrame) -> dict[str, str]:
    partner = {second: first for first, second in PAIRED.items()}
    columns = {
        name: table.columns.get(name) or table.columns[partner[name]] for name in COUNTS if name in figures
    }
    return {name: column.unit for name, column in columns.items()}


def _fractional(counts: pd.DataFrame) -> bool:
    """More than a stray typing slip has a fraction."""
    values = counts.to_numpy()
    values = values[values > 0]
    return bool(np.count_nonzero(values % 1) > len(values) / 5)


def _check_totals(table: Table, figures: pd.DataFrame, counts: pd.DataFrame, log: Log) -> None:
    """Small whole numbers could also be averages."""
    if counts.max().max() > BOUNDS["average"]:
        return
    if "games" not in figures:
        raise _needs_games(table)
    games = figures["games"].clip(lower=1)
    if "points" in counts and games.max() > 2 and (counts["points"] / games).sum() < BOUNDS["team_points"][0]:
        log.warn(
            f"{table.label}: the figures were read as season totals, but they are very low. If they are "
            "averages a game, add " + option("basis", "per-game") + "."
        )


def _needs_games(table: Table) -> InputError:
    return InputError(
        f"{table.label} has no column of games played, and without games kitgen cannot tell totals from "
        f'averages or turn one into the other. {table.listing()} Add one called "G", or say which it is: '
        + option("map", '"Their column=games"')
        + ". If the figures are totals, add "
        + option("basis", "totals")
        + "."
    )


def _averages_basis(
    table: Table, figures: pd.DataFrame, counts: pd.DataFrame, units: dict[str, str], log: Log
) -> str:
    """By the game or by the minute. The figures speak first, and then the file's title."""
    titles = " ".join([table.title, *(cell for row in table.above for cell in row.cells)]).casefold()
    found = re.search(r"per[\W_]*(36|40|48|100|game)", titles)
    stated = f"per-{found[1]}" if found else ""
    if "minutes" not in figures or "games" not in figures:
        return stated if stated in BASES else "per-game"
    in_total = _minutes_unit(figures, units, "per-game") == "totals"
    games = figures["games"].where(figures["games"] > 0)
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
            "totals, or say what these are, as in " + option("basis", "per-36") + "."
        )
    log.warn(
        f"{table.label}: 36 minutes is a guess. For 40, add "
        + option("basis", "per-40")
        + "; for a game, "
        + option("basis", "per-game")
        + "."
    )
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


def column_units(table: Table, figures: pd.DataFrame, basis: str, guessed: bool, log: Log) -> dict[str, str]:
    """Each column's own basis. A sheet may mix totals and averages without saying so."""
    units = _stated_units(table, figures)
    settled = {name: unit or ("totals" if basis == "game-rows" else basis) for name, unit in units.items()}
    if "minutes" in units:
        settled["minutes"] = _minutes_unit(figures, units, basis)
    if not guessed or basis == "game-rows" or "games" not in figures:
        return settled
    for name in (name for name, unit in units.items() if not unit and name != "minutes"):
        alike = figures.filter(SHOT_COUNTS if name in SHOT_COUNTS else [name])[figures["games"] > 2]
        large, fractions = alike.max().max() > BOUNDS["average"], (alike % 1 > 0).sum().sum()
        many = (alike > 0).any(axis="columns").sum() >= _ENOUGH
        if basis == "totals" and not large and fractions > 1 and _fractional(alike):
            settled[name] = "per-game"
        elif basis != "totals" and not fractions and (large or many):
            settled[name] = "totals"
        if settled[name] != basis:
            log.warn(
                f"{table.label}: unlike the rest, {table.heading(name)} was read as {BASES[settled[name]]}.",
                "mixed",
            )
    return settled


def to_totals(
    table: Table, figures: pd.DataFrame, units: dict[str, str], log: Log
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Season totals, and how far each may be off because the file rounded it."""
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
                log.problem(
                    f"{table.at(row, over)} is blank, and averages need it. Fill it in.", "blank games", row
                )
    return totals, slack


def _decimals(figures: pd.DataFrame) -> int:
    values = figures.fillna(0).to_numpy()
    return next((places for places in range(3) if np.allclose(values, values.round(places), rtol=0)), 3)
