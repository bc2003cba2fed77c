"""The results that a file with a row for each player and game already holds."""

import pandas as pd

from kitgen.game.records import Game
from kitgen.game.rules import POSITIONS
from kitgen.stats.files.sheets import Row
from kitgen.stats.log import Log
from kitgen.stats.results.reader import games_in
from kitgen.stats.results.sides import has_game_ids
from kitgen.stats.tables.columns import Column
from kitgen.stats.tables.headers import Table

ABOUT_THE_GAME = ("game_id", "date", "opponent", "site", "score", "team_points", "opponent_points")

_MINUTES_SLACK = 0.03  # each player's minutes may be rounded


def game_columns(table: Table) -> dict[str, list[str]]:
    """What each row says of its game."""
    cells = {name: table.cells(name) for name in ABOUT_THE_GAME if name in table}
    if "game" in table:
        cells["game_id" if has_game_ids(table) else "game_number"] = table.cells("game")
    return cells


def results_of(rows: pd.DataFrame) -> tuple[Game, ...]:
    """The games whose two scores are known. One that does not say who was at home is neutral."""
    rows = rows[rows["game"].notna() & (rows["game"] != "") & (rows["team"] != "")]
    if rows.empty:
        return ()
    by_side = rows.groupby(["game", "team"], sort=False)
    sides = by_side[[name for name in ABOUT_THE_GAME if name in rows]].first().fillna("")
    if "team_points" not in sides:
        whole = (by_side.size() >= POSITIONS) & _has_all_its_minutes(by_side["minutes"].sum())
        sides["team_points"] = by_side["points"].sum().map("{:.0f}".format).where(whole, "")
    sides = sides.reset_index("team").rename(columns={"game_id": "game"})
    header = ["game id" if name == "game" else name for name in sides.columns]
    columns = {name: Column(place, header[place]) for place, name in enumerate(sides.columns)}
    lines = [Row(number, cells) for number, cells in enumerate(sides.to_numpy().tolist(), 1)]
    games = games_in(Table("", "", header, columns, rows=lines), True, Log(), usual_site="neutral")
    return tuple(game for game in games if game.home_points != game.away_points and game.home != game.away)


def _has_all_its_minutes(minutes: "pd.Series[float]") -> "pd.Series[bool]":
    """Whole teams all play as long, but for overtime. The players of a partial list do not sum to a score."""
    usual = minutes.median()
    alike = ((minutes - usual).abs() <= _MINUTES_SLACK * usual).mean() > 0.5
    return (minutes >= (1 - _MINUTES_SLACK) * usual) & alike
