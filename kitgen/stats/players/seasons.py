"""Which rows belong to the season that is wanted."""

from collections import Counter

import pandas as pd

from kitgen.game.errors import InputError
from kitgen.game.rules import POSITIONS
from kitgen.game.text.messages import option
from kitgen.stats.limits import BOUNDS
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import is_blank, pattern
from kitgen.stats.tables.dates import season_in_name, season_year, seasons_by_date
from kitgen.stats.tables.headers import Table


def pick_season(tables: list[Table], wanted: str | None, log: Log) -> tuple[list[Table], str]:
    """One file's rows of one season, and that season's name. Sheets may be named for seasons."""
    titles = {table.title for table in tables}
    by_sheet = len(titles) > 1 and all(map(season_year, titles))
    labels = [[table.title] * len(table.rows) if by_sheet else table.cells("season") for table in tables]
    if not any(map(any, labels)):
        dated = seasons_by_date(cell for table in tables for cell in table.cells("date"))
        if len(set(dated.values())) > 1:
            labels = [[dated.get(cell, "") for cell in table.cells("date")] for table in tables]
    found = {label for each in labels for label in each if not is_blank(label)}
    seasons = sorted({label for label in found if season_year(label)} or found)
    if not seasons:
        return tables, wanted or ""
    matches = (
        seasons if wanted is None else [label for label in seasons if _is_season(label, wanted, seasons)]
    )
    if len(matches) != 1:
        trouble = (
            f"has no season {quoted(wanted)}. It holds" if wanted and not matches else "holds the seasons"
        )
        raise InputError(
            f"{tables[0].label} {trouble} {', '.join(seasons[:100])}. Choose one, as in "
            + option("season", quoted(seasons[-1]))
            + ". If these are not seasons, leave their column out with "
            + option("map", f'"{tables[0].heading("season")[1:-1]}=ignore"')
            + "."
        )
    others = set(seasons) - set(matches)
    if others:
        dropped = sum(label in others for each in labels for label in each)
        log.note(f"{tables[0].label}: dropped {dropped:,} rows of seasons other than {matches[0]}.")
    kept = [
        table.keeping(label not in others for label in each)
        for table, each in zip(tables, labels, strict=True)
    ]
    return [table for table in kept if table.rows], matches[0].removesuffix(".0")


def _is_season(label: str, wanted: str, seasons: list[str]) -> bool:
    if wanted in seasons or season_year(wanted) is None:
        return label.casefold() == wanted.casefold()
    return season_year(label) == season_year(wanted)


def year_of(table: Table, season: str) -> int:
    """A table's season, by its column of seasons, its dates or its file's name. 0 if nothing tells."""
    if "date" in table and not season:
        return int(max(seasons_by_date(table.cells("date")).values(), default=0))
    return season_year(season) or season_in_name(table.file_title) or 0


def two_seasons(found: str) -> InputError:
    return InputError(
        f"{found}, and two seasons cannot be one team. Build a kit for each season, and put their teams in "
        "one box with "
        + option("combine", spelled="`kitgen combine`")
        + ". If they are two teams of one season, give each its own name."
    )


def refuse_mixed_seasons(rows: pd.DataFrame) -> None:
    """Two files' teams of one name are one team only within a season. `rows` have their `file` and `year`."""
    rows = rows[(rows["team"] != "") & rows["grades"].isna()]
    if rows["file"].nunique() < 2:
        return
    parts = rows.groupby(["team", "file"], sort=False).agg(
        players=("key", "nunique"),
        year=("year", "max"),
        games=("games", "max"),
        appearances=("games", "sum"),
        minutes=("minutes", "sum"),
        by_game=("game", "count"),
    )
    usual_games = parts["games"].groupby("team").max().median()
    for team, own in parts[parts["players"] >= POSITIONS].groupby("team", sort=False):
        if _are_seasons(own, usual_games):
            files = " and ".join(own.index.get_level_values("file")[:2])
            raise two_seasons(f"{files} each hold a season of {quoted(str(team))}")


def _are_seasons(parts: pd.DataFrame, usual_games: float) -> bool:
    """One team's part of each file. Pages of one list, or a season and its playoffs, are one season."""
    if len(set(parts["year"]) - {0}) > 1:
        return True
    totals = parts[(parts["by_game"] == 0) & (parts["games"] > parts["games"].max() / 2)]
    figure = "minutes" if (totals["minutes"] > 0).all() else "appearances"
    least, most = BOUNDS[f"whole_team_{figure}"]
    whole = totals[figure] > least * totals["games"]
    return bool(whole.sum() > 1 and totals[figure].sum() > most * max(totals["games"].max(), usual_games))


def regular_season(table: Table, log: Log) -> Table:
    """Where a player has one line for the season and another for the playoffs, the season's."""
    stages = Counter(filter(None, table.cells("stage")))
    if len(stages) < 2:
        return table
    main = max(stages, key=lambda stage: (bool(pattern("regular_season").fullmatch(stage)), stages[stage]))
    log.warn(
        f"{table.label}: only the rows whose {table.heading('stage')} is {quoted(main)} were read. "
        f"The other {stages.total() - stages[main]:,} were dropped."
    )
    return table.keeping(stage in (main, "") for stage in table.cells("stage"))
