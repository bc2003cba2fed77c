"""A table of statistics as checked lines of totals, one for each row."""

import pandas as pd

from kitgen.game.errors import InputError
from kitgen.game.line import FIGURES
from kitgen.game.rules import POSITIONS
from kitgen.stats.inputs import BOUNDS
from kitgen.stats.log import quoted, some
from kitgen.stats.players.figures import NUMBERS, find_units, has_game_rows, read_figures, sum_rows, to_totals
from kitgen.stats.players.people import identify, name_everyone
from kitgen.stats.players.player_tables import TEAMS_NOT_PLAYERS
from kitgen.stats.players.shots import settle_shots
from kitgen.stats.results.sides import has_game_ids
from kitgen.stats.tables.columns import COUNTS, map_option
from kitgen.stats.tables.headers import Table
from kitgen.stats.tables.seasons import main_split
from kitgen.store.bundled import data_table

ABOUT_THE_GAME = ("game_id", "date", "opponent", "site", "score", "team_points", "opponent_points")

_REBOUND_KINDS = ["offensive_rebounds", "defensive_rebounds"]
_NOT_NEEDED = ("games", "starts", "assists")  # the lack of games has a warning of its own
_SHOWN_OF_A_SHIFT = 3
_RATIOS = data_table("reading")["ratios"]


def read_lines(table: Table, chosen: str | None) -> tuple[pd.DataFrame, str]:
    """Read people and their totals by row number, and name the basis that the file had."""
    rows, log = len(table.rows), table.log
    table, people = identify(table, NUMBERS)
    figures = read_figures(table)
    _stop_if_shifted(table)
    if not any(name in figures for name in ("points", "field_goals", "twos")):
        log.stop_at_problems()
        raise InputError(f"{table.label} has no players with points. Fill in a row for each player.")
    _refuse_sites_as_teams(table, people)
    figures = figures.drop(index=sum_rows(table, people, figures))
    if chosen == "game-rows" or (chosen is None and has_game_rows(table, people.loc[figures.index], figures)):
        chosen = "game-rows"
        figures["games"] = _played(figures)
        people = people.assign(**_game_columns(table))
    else:
        figures = figures[figures.index.isin(main_split(table).numbers)]
        people["stage"] = [cell or None for cell in table.cells("stage")]
        if "games" in figures and not figures["games"].any():
            raise InputError(
                f"{table.at(name='games')}: every player has 0 games. Fill them in, or say which column "
                "holds them: " + map_option("games")
            )
    basis, units = find_units(table, figures, people["team"], chosen)
    totals = _checked(table, *to_totals(table, figures, units))
    minutes = totals["minutes"].round(2 if basis == "game-rows" else 0)
    totals = totals.round().assign(points=totals["points"], minutes=minutes)
    lines = pd.concat([name_everyone(table, people.loc[totals.index]), totals], axis="columns")
    return lines.drop(index=list(log.forgive(table.label, rows)), errors="ignore"), basis


def _refuse_sites_as_teams(table: Table, people: pd.DataFrame) -> None:
    sites = {word for each in data_table("reading")["sites"].values() for word in each}
    teams = set(people["team"].unique())
    if {team.casefold() for team in teams} <= sites and people.groupby("name")["team"].nunique().max() > 1:
        raise InputError(
            f"{table.at(name='team')}: {some(sorted(map(quoted, teams)))} say only "
            "who was at home, so no team is named. Add a column with each team's name."
        )


def _played(figures: pd.DataFrame) -> "pd.Series[float]":
    """A line of zeros is a game played, unless its minutes are among the zeros."""
    counts = figures.filter(COUNTS)
    return (counts > 0 if "minutes" in counts else counts.notna()).any(axis="columns").astype(float)


def _game_columns(table: Table) -> dict[str, list[str]]:
    """What each row says of its game. An opponent alone does not tell games apart, as teams meet again."""
    cells = {name: table.cells(name) for name in ABOUT_THE_GAME if name in table}
    if "game" in table:
        cells["game_id" if has_game_ids(table) else "game_number"] = table.cells("game")
    labels = [" ".join(each) if any(each[:2]) else "" for each in table.across("game", "date", "opponent")]
    return cells | {"game": labels}


def _checked(table: Table, totals: pd.DataFrame, slack: pd.DataFrame) -> pd.DataFrame:
    totals = settle_shots(table, totals, slack).reindex(columns=FIGURES)
    _check_games(table, totals)
    _drop_the_unbelievable(table, totals)
    _settle_rebounds(table, totals, slack)
    _check_ratios(table, totals)
    _stop_if_shifted(table)
    _tell_what_is_lacking(table, totals)
    return totals


def _tell_what_is_lacking(table: Table, totals: pd.DataFrame) -> None:
    lacking = [name for name in FIGURES if name not in _NOT_NEEDED and totals[name].isna().all()]
    if not lacking:
        return
    told = f"{table.label} gives no {', '.join(lacking).replace('_', ' ')}."
    read = {"", *(column.header for column in table.columns.values())}
    spare = [quoted(column.header) for column in table.unused() if column.header not in read]
    if spare and any(name not in table for name in lacking):
        told += f" If one of {', '.join(spare[:12])} holds them, say so: " + map_option(lacking[0])
    table.log.warn(told, "lacking")


def _stop_if_shifted(table: Table) -> None:
    if table.log.most_rows_of_a_kind > max(len(table.rows) / 3, 8):
        raise InputError(
            f"{table.label}: too many rows cannot be right as they stand. Perhaps the columns are shifted, "
            "because rows have more cells than the header has names for, or fewer. See that each name is "
            "over its own figures, or say what a column holds: " + map_option("our_field"),
            *table.log.take_problems(_SHOWN_OF_A_SHIFT),
        )


def _check_games(table: Table, totals: pd.DataFrame) -> None:
    games = totals["games"]
    usual = totals[["minutes", "points"]].div(games.clip(lower=1), axis="index").median()
    if usual["minutes"] > BOUNDS["team_minutes"] and usual["points"] > BOUNDS["usual_team_points"] / 2:
        raise InputError(f"{table.label} {TEAMS_NOT_PLAYERS}")
    most = {
        name: best * games + BOUNDS["one_great_game"] for name, (best, _) in BOUNDS["most_a_game"].items()
    }
    most |= {name: BOUNDS[f"{name}_a_game"] * games for name in ("minutes", "points")}
    del most["fouls"]
    for name, limit in most.items():
        remedy = "" if name == "points" else "It was read as blank."
        for row in totals.index[totals[name] > limit]:
            found = f"{totals[name][row]:g} {name.replace('_', ' ')} in {games[row]:g} games"
            fault = f"{found} is more than anyone can have. Correct the wrong figure."
            table.problem(fault, row, name if games[row] else "games", remedy)
        totals[name] = totals[name].mask((totals[name] > limit) & (name != "points"))


def _drop_the_unbelievable(table: Table, totals: pd.DataFrame) -> None:
    games, minutes, points = totals["games"], totals["minutes"], totals["points"]
    for row in totals.index[totals["starts"] > games]:
        table.warn(f"more starts than games were cut to {games[row]:g}.", row, "starts")
    totals["starts"] = totals["starts"].clip(upper=games)
    too_few = (points > BOUNDS["points_in_a_burst"] + 3 * minutes) & (minutes > 0)
    for row in totals.index[too_few]:
        fault = f"{minutes[row]:g} minutes are too few for {points[row]:g} points"
        table.warn(f"{fault}, and were left out. Give minutes as 34 or 34:12.", row, "minutes")
    untimed = (minutes == 0) & (points > 0) & bool(minutes.max() > 0)
    table.tell_of_rows(totals.index[untimed], "0 minutes for a player who scored was read as unknown.")
    totals["minutes"] = minutes.mask(too_few | untimed)
    too_many = totals["fouls"] > BOUNDS["fouls_a_game"] * games
    for row in totals.index[too_many]:
        table.warn("nobody may foul so often, so the fouls were left out.", row, "fouls")
    totals["fouls"] = totals["fouls"].mask(too_many)


def _settle_rebounds(table: Table, totals: pd.DataFrame, slack: pd.DataFrame) -> None:
    """Any two of the three columns give the third."""
    whole = totals["rebounds"]
    for kind, other in (_REBOUND_KINDS, _REBOUND_KINDS[::-1]):
        if totals[kind].isna().all() and totals[other].notna().any():
            totals[kind] = (whole - totals[other].fillna(0)).clip(lower=0)
    kinds = totals[_REBOUND_KINDS]
    if kinds.isna().all().any():
        return
    summed = kinds.sum(axis="columns", min_count=1)
    room = slack[[*_REBOUND_KINDS, "rebounds"]].sum(axis="columns")
    for row in totals.index[(summed - whole).abs() > room + 1e-6]:
        fault = f"{whole[row]:g} is not the {summed[row]:g} that offensive and defensive rebounds make"
        table.warn(f"{fault}, and the sum was used. See that all three are right.", row, "rebounds")
    totals["rebounds"] = kinds.round().sum(axis="columns", min_count=1).fillna(whole)


def _check_ratios(table: Table, totals: pd.DataFrame) -> None:
    """Hold the whole table to what basketball can have. Too many offensive rebounds have just one cause."""

    def ratio(part: str, whole: str) -> float | None:
        parts, wholes = totals[[part, whole]].dropna().to_numpy().sum(axis=0)
        return float(parts / wholes) if wholes >= _RATIOS["enough"] else None

    if len(totals) < _RATIOS["players"]:
        return
    a_game = (totals["minutes"] / totals["games"])[totals["games"] > 2]
    has_substitutes = len(a_game) > POSITIONS * len(set(table.cells("team")))
    if has_substitutes and a_game.min() == a_game.max() > BOUNDS["minutes_of_most"]:
        totals["minutes"] = float("nan")
        table.warn(f"all play {a_game.max():g} minutes a game, so minutes were taken as not recorded.")
    if (share := ratio("offensive_rebounds", "rebounds") or 0) > BOUNDS["offensive_share"]:
        totals[_REBOUND_KINDS] = totals[_REBOUND_KINDS[::-1]].to_numpy()
        one, other = map(table.heading, _REBOUND_KINDS)
        table.warn(
            f"{one} has {share:.0%} of the rebounds, which no league has, so it was swapped with {other}."
        )
    for part, whole, least, most in _RATIOS["ranges"]:
        found = ratio(part, whole)
        never_missed = found == 1 and most < 1 and whole != "points"  # the attempts were not recorded
        if found is not None and not least <= found <= most and not never_missed:
            table.problem(
                f"{table.heading(part)} is {found:.0%} of {table.heading(whole)}, which no league has. See "
                "that each name is over its own figures, or say what a column holds, as in "
                + map_option("ignore", table.heading(part)[1:-1])
            )
