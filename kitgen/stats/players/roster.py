"""Rows from every table, brought down to one line for each player on each team."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any

import pandas as pd

from kitgen.game.errors import InputError
from kitgen.game.line import FIGURES, Entry, Grades, Line
from kitgen.game.rules import POSITIONS
from kitgen.stats.inputs import BOUNDS
from kitgen.stats.log import Log, command, quoted, some
from kitgen.stats.players.figures import SHOT_COUNTS, basis_option
from kitgen.stats.tables.cells import pattern
from kitgen.stats.tables.columns import map_option
from kitgen.stats.tables.seasons import days_of

Spell = dict[Hashable, Any]  # one player's line for one team

_WHO = ["team", "key", "id"]
_OTHER_COUNTS = [name for name in FIGURES if name not in (*SHOT_COUNTS, "points")]
_NEVER_NONE = [name for name in _OTHER_COUNTS if name not in ("games", "starts", "minutes", "blocks")]


def distinct_rows(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop the rows that count something a second time."""
    needed = ("game", "date", "stage", "grades", *FIGURES)
    rows = rows.reindex(columns=list(dict.fromkeys([*rows.columns, *needed])))
    rows["team"] = _usual_spellings(rows["team"], rows["team"].map(str.casefold), log)
    rows["name"] = _usual_spellings(rows["name"], _same_player(rows), log)
    rows["key"] = rows["name"].map(str.casefold)
    return _on_one_team_a_game(_without_copies(_without_season_sums(rows, log), log), log)


def roster(rows: pd.DataFrame, log: Log) -> tuple[Entry, ...]:
    """Add rows up into entries. Each has who, `where`, a `game` if it is of one, and figures or `grades`."""
    rows = _add_up(rows, _players_of(rows, log))
    _fill_blanks(rows, log)
    _drop_uncounted_misses(rows, log)
    rows["left_for"] = _last_teams(rows, log)
    _tell_namesakes_apart(rows, log)
    lines = rows[list(FIGURES)].astype(object).where(rows[list(FIGURES)].notna(), None).to_numpy().tolist()
    people = rows[["name", "team", "grades", "position", "number", "left_for"]].to_numpy().tolist()
    return tuple(
        Entry(name, team, Line(*line), grades if isinstance(grades, Grades) else None, *labels)
        for (name, team, grades, *labels), line in zip(people, lines, strict=True)
    )


def _usual_spellings(spellings: "pd.Series[str]", same: "pd.Series[str]", log: Log) -> "pd.Series[str]":
    """Spell alike whatever has one value of `same`, as most of its rows do."""
    usual: dict[str, str] = {}
    for (one, spelled), _ in Counter(zip(same, spellings, strict=True)).most_common():
        if usual.setdefault(one, spelled) != spelled:
            log.warn(f"{quoted(spelled)} was read as {quoted(usual[one])}.", "spelling")
    return same.map(usual)


def _same_player(rows: pd.DataFrame) -> "pd.Series[str]":
    """In rows for each game, an id is one player however he is spelled, unless two have it in one game."""
    listed = rows.drop_duplicates(["team", "id", "game", "name"])
    shared = listed["id"][listed.duplicated(["team", "id", "game"])]
    by_id = (rows["id"] != "") & rows["game"].notna() & ~rows["id"].isin(shared)
    return rows["name"].mask(by_id, rows["team"] + "\n" + rows["id"])


def _without_season_sums(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A traded player has a row for each team, and one more (TOT, 2TM) that sums them."""
    marks = [team for team in rows["team"].unique() if pattern("several_teams").fullmatch(team)]
    marked = rows["team"].isin(marks)
    repeats = marked & (~marked).groupby([rows["key"], rows["id"]]).transform("any")
    for where, name, team in rows.loc[repeats, ["where", "name", "team"]].to_numpy():
        log.note(f"{where}: dropped the {team} row of {name}, as it sums the rows for each team.")
    _warn(
        rows[marked & ~repeats],
        '{name} has only the row "{team}", which is no team, and is a free agent.',
        log,
    )
    # His rows are in the order in which he played only while they stand together with their sum.
    runs = (rows["key"] != rows["key"].shift()).cumsum()
    together = runs.groupby([rows["key"], rows["id"]]).transform("nunique") == 1
    in_order = together & repeats.groupby(runs).transform("any")
    return rows.assign(team=rows["team"].mask(marked, ""), in_order=in_order)[~repeats]


def _without_copies(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Two game rows may well be alike, so they are copies only if they name the same game."""
    copies = rows.duplicated([*_WHO, "number", "game", "grades", *FIGURES]) & (rows["game"] != "")
    _warn(rows[copies], "dropped {name}, as the same row came earlier.", log)
    return rows[~copies]


def _on_one_team_a_game(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A feed may list a player under the opponent too. His team is the one for which he has more games."""
    when = [name for name in ("game_id", "game_number", "date") if name in rows and rows[name].notna().any()]
    if not when:
        return rows
    dated = rows[(rows[when].fillna("") != "").any(axis="columns")]
    dated = dated.assign(listings=dated.groupby(_WHO)["team"].transform("size"))
    dated = dated.sort_values("listings", ascending=False, kind="stable")
    game = ["key", "id", *when]
    own = dated.groupby(game, dropna=False)[["team", "listings"]].transform("first")
    # Namesakes may well have the same line on one day, but not in every game that one of them plays.
    copied = dated.duplicated([*game, *FIGURES]).groupby([dated[name] for name in _WHO]).transform("all")
    certain = (dated["id"] != "") & (when != ["game_number"])
    extra = (dated["team"] != own["team"]) & (certain | (copied & (dated["listings"] < own["listings"])))
    extra = extra.reindex(rows.index, fill_value=False)
    _warn(rows[extra], "dropped {name}, who is also under the other team in that game.", log)
    return rows[~extra]


def _players_of(rows: pd.DataFrame, log: Log) -> "pd.Series[int]":
    """A number for each row, shared by one player's games or stages, or by his spells under one id."""
    by_game = rows["game"].notna()
    in_known_game = by_game & (rows["game"] != "")
    twice = in_known_game & rows.duplicated([*_WHO, "number", "game"])
    _warn(rows[twice], "{name} has two rows for one game, and both were counted.", log)
    # A jersey may change, so it tells players apart only if both were in one game.
    together = in_known_game & rows.duplicated([*_WHO, "game"], keep=False)
    jersey = rows["number"].where(together.groupby([rows[name] for name in _WHO]).transform("any"), "")
    by_stage = rows["stage"].notna() & ~rows.duplicated([*_WHO, "stage"], keep=False)
    apart = jersey.where(by_game | by_stage | (rows["id"] != ""), rows.index.astype(str))
    players = rows.groupby([*_WHO, apart.rename("apart")], sort=False).ngroup()
    spells = players.duplicated() & ~by_game & ~by_stage
    _warn(rows[spells], "added to the earlier row of {name}, which has the same id and team.", log)
    return players


def _add_up(rows: pd.DataFrame, players: "pd.Series[int]") -> pd.DataFrame:
    """Shots that are unknown in one game are unknown for the season, or they would not match the points."""
    figures = rows[list(FIGURES)].astype(float)
    sums = figures.groupby(players).sum(min_count=1).round(2)
    # A game whose minutes are unknown is taken to be as long as the player's others.
    untimed = (
        figures["games"].where(figures["minutes"].isna() & rows["game"].notna(), 0).groupby(players).sum()
    )
    scale = (sums["games"] / (sums["games"] - untimed)).where(untimed > 0, 1)
    sums["minutes"] = (sums["minutes"] * scale).round(2)
    shots = [name for name in SHOT_COUNTS if name in FIGURES]
    sums[shots] = sums[shots].mask(figures[shots].isna().groupby(players).any())
    labels = rows[["where", "name", *_WHO, "position", "number", "grades", "year", "in_order"]]
    firsts = labels.replace("", None).groupby(players).first()
    firsts = firsts.fillna({"team": "", "id": "", "position": "", "number": ""})
    known = {cell: day.toordinal() for cell, day in days_of(rows["date"].dropna()).items()}
    days = rows["date"].map(known).astype(float).groupby(players)
    firsts["first_day"], firsts["last_day"] = days.min(), days.max()
    return pd.concat([firsts, sums], axis="columns")


def _warn(rows: pd.DataFrame, text: str, log: Log) -> None:
    """Give each row a warning, in which its {name} and {team} are filled in."""
    for where, name, team in rows[["where", "name", "team"]].to_numpy():
        log.warn(f"{where}: {text.format(name=name, team=team)}", text)


def _fill_blanks(rows: pd.DataFrame, log: Log) -> None:
    """A blank is a zero if the team's other players have that figure, and if a zero is believable.

    A column that nobody kept is all zeros, but for a stray figure or two.
    """
    teams, points = rows["team"], rows["points"]
    counts = rows[_OTHER_COUNTS]
    expected = pd.DataFrame(False, counts.index, counts.columns)
    expected.loc[points >= BOUNDS["regular_points"], _NEVER_NONE] = True
    expected.loc[points > 0, ["games", "minutes"]] = True
    recorded = counts.notna().groupby(teams).any()
    zeros, figures = ((expected & each).groupby(teams).sum() for each in (counts.fillna(0) == 0, counts > 0))
    empty = (counts.groupby(teams).sum() == 0) | ((zeros > 2) & (zeros > 2 * figures))
    not_kept = recorded & empty & expected.groupby(teams).any()
    known = (recorded & ~not_kept).loc[teams].set_axis(rows.index)
    known.loc[points.isna()] = False
    unknown = known & expected & counts.isna()
    unknown[["assists", "steals"]] = False  # one regular may have none, though not most of them
    for name in _OTHER_COUNTS:
        words = name.replace("_", " ")
        if without := list(not_kept.index[not_kept[name]]):
            told = f"the {words} are all or nearly all 0, so they were taken as not recorded."
            log.warn(f"{some(without)}: {told}", "zeros")
        _warn(rows[unknown[name]], f"{{name}} has a blank for {words}, which was read as unknown.", log)
    rows[_OTHER_COUNTS] = counts.fillna(0).where(known & ~unknown)


def _drop_uncounted_misses(rows: pd.DataFrame, log: Log) -> None:
    """Some scoring apps count only baskets, and export them as attempts too."""
    made, tried = (rows.groupby("team")[name].sum() for name in ("field_goals", "field_goal_attempts"))
    perfect = made.index[(made == tried) & (made > BOUNDS["regular_points"] / 2)]
    for team in perfect:
        log.warn(f"{team} never missed a shot, so its attempts were taken as not recorded.", "perfect")
    rows.loc[rows["team"].isin(perfect), ["field_goal_attempts", "three_attempts"]] = float("nan")


def _last_teams(rows: pd.DataFrame, log: Log) -> list[str]:
    """For each line of a traded player but his last, name the team with which he finished the season."""
    longest = rows["games"].max() + BOUNDS["traded_games"]
    spells = defaultdict(list)
    for spell in rows[(rows["team"] != "") & (rows["games"] > 0)].to_dict("records"):
        spells[spell["key"], spell["id"], spell["year"]].append(spell)
    shared = {who: own for who, own in spells.items() if len({each["team"] for each in own}) == len(own) > 1}
    sure = [who for who, own in shared.items() if own[0]["id"] or own[0]["in_order"]]
    possible = [who for who, own in shared.items() if _could_be_one_player(own, longest)]
    # Where many names on two teams cannot be trades, the file is one of namesakes, as a college's is.
    are_trades = len(possible) >= BOUNDS["trades_among_namesakes"] * len(shared)
    traded = {*sure, *possible} if are_trades else set(sure)
    last_teams = {who: _last_spell(shared[who])["team"] for who in traded}
    for who in sorted(traded):
        log.note(f"{shared[who][0]['name']} was taken to be traded, and to finish with {last_teams[who]}.")
    lasts = (last_teams.get(who, "") for who in zip(rows["key"], rows["id"], rows["year"], strict=True))
    return ["" if last == team else last for last, team in zip(lasts, rows["team"], strict=True)]


def _could_be_one_player(spells: Sequence[Spell], longest: float) -> bool:
    """His spells fit in one season, one after another, and he is not both a guard and a center."""
    by_day = sorted(spells, key=lambda spell: spell["first_day"])
    at_once = any(later["first_day"] <= earlier["last_day"] for earlier, later in pairwise(by_day))
    positions = {spell["position"][-1:] for spell in spells}
    return sum(spell["games"] for spell in spells) <= longest and not at_once and not {"G", "C"} <= positions


def _last_spell(spells: Sequence[Spell]) -> Spell:
    """Go by the dates, or by the order of the rows, or else by where he played most."""
    if all(spell["last_day"] > 0 for spell in spells):
        return max(spells, key=lambda spell: spell["last_day"])
    if spells[0]["in_order"]:
        return spells[-1]
    return max(spells, key=lambda spell: (spell["minutes"] if spell["minutes"] > 0 else 0, spell["games"]))


def _tell_namesakes_apart(rows: pd.DataFrame, log: Log) -> None:
    namesakes = rows[rows.duplicated(["team", "key"], keep=False)]
    if len(namesakes) > max(len(rows) / 2, 5):
        where, name = namesakes[namesakes.duplicated(["team", "key"])].iloc[0][["where", "name"]]
        log.problem(
            f"{where}: {name} comes a second time, and so do most players. Keep one table of one season, or "
            "name the seasons with "
            + map_option("season")
            + " If each row is a game, add "
            + basis_option("game-rows")
        )
        return
    taken = set(zip(rows["team"], rows["key"], strict=True))
    by_jersey = (namesakes["number"] != "") & ~namesakes.duplicated(["team", "key", "number"], keep=False)
    counts = Counter[tuple[str, str]]()
    later = namesakes.duplicated(["team", "key"])
    for index in namesakes.index[by_jersey | later]:
        where, name, team, number = rows.loc[index, ["where", "name", "team", "number"]]
        own = f"{name} #{number}" if by_jersey[index] else name
        while (team, own.casefold()) in taken:
            counts[team, name] += 1
            own = f"{name} ({counts[team, name] + 1})"
        taken.add((team, own.casefold()))
        rows.loc[index, "name"] = own
        log.warn(f"{where}: {team} has more than one {name}, so this one is {quoted(own)}.", "namesake")


def two_seasons(found: str) -> InputError:
    """Make the refusal of two seasons under one team's name."""
    return InputError(
        f"{found}, and two seasons cannot be one team. Build a kit for each season, and put their teams in "
        "one box with "
        + command("combine")
        + ". If they are two teams of one season, give each its own name."
    )


def refuse_mixed_seasons(rows: pd.DataFrame) -> None:
    """Refuse a team of which two files each hold a season. `rows` have their `file` and `year`."""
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
