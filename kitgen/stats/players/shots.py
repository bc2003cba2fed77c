"""Shots and points: fill in what follows from the rest of a line, and find what cannot be."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from kitgen.game.words import listed
from kitgen.stats.inputs import BOUNDS
from kitgen.stats.players.figures import SHOT_COUNTS, SHOTS
from kitgen.stats.tables.columns import map_option
from kitgen.stats.tables.headers import Table

_WORTH = {"field_goals": 2, "threes": 1, "free_throws": 1}  # a three is also a field goal
_SOME_ROWS = 0.1  # with points left over in more rows than this, they are threes and not slips
_SHARE_SLACK = 0.011  # a share may be cut to a whole percent
_SHARE_ERROR = 0.005  # a percentage is trusted to about half a point
_REACH = 5  # makes to try on either side; 82 games of averages to one decimal are within 4.1


def how_to_give_threes(column: str = "Their column") -> str:
    """Say how to supply the threes that a sheet lacks."""
    return "Add a column of points, or say which holds the threes made: " + map_option("threes", column)


def settle_shots(table: Table, totals: pd.DataFrame, slack: pd.DataFrame) -> pd.DataFrame:
    """Make each line's shots whole numbers that add up to its points, and log impossible lines."""
    lines = _Lines(table, totals.copy(), slack.copy())
    lines.fill_blanks()
    lines.count_shots_given_as_points()
    lines.join_twos_and_threes()
    lines.follow_from_points()
    lines.check()
    lines.make_whole()
    return lines.totals


class _Lines:
    def __init__(self, table: Table, totals: pd.DataFrame, slack: pd.DataFrame) -> None:
        self.table, self.totals, self.slack = table, totals, slack
        self.impossible = pd.Series(False, index=totals.index)
        self.faults: dict[int, tuple[str, str]] = {}  # by row: the first wrong column, and what is wrong

    def has(self, *names: str) -> bool:
        return all(name in self.totals for name in names)

    def column(self, name: str) -> "pd.Series[float]":
        return self.totals[name] if self.has(name) else pd.Series(np.nan, index=self.totals.index)

    def derive(self, name: str, values: "pd.Series[float]", slack: "pd.Series[float]", origin: str) -> None:
        self.totals[name], self.slack[name] = values, slack
        self.table.note(f"{name.replace('_', ' ')} follow from {origin}.")

    def scored(self, figures: pd.DataFrame) -> "pd.Series[float]":
        """The points that the known baskets come to."""
        worth = pd.Series({name: each for name, each in _WORTH.items() if self.has(name)}, dtype=float)
        return figures[worth.index].mul(worth).sum(axis="columns")

    def room(self) -> "pd.Series[float]":
        return self.scored(self.slack) + self.slack["points"] + 1e-6

    def fill_blanks(self) -> None:
        """A blank is a zero, unless the line shows that something went unrecorded."""
        table, totals = self.table, self.totals
        unrecorded = totals.filter(SHOT_COUNTS).isna().all(axis="columns") & (self.column("points") > 0)
        for made, tried, share in SHOTS:
            if self.has(tried, share) and not self.has(made):
                rounding = self.slack[tried] + totals[tried].fillna(0) * _SHARE_SLACK / 2 + 0.5
                self.derive(made, totals[tried] * totals[share], rounding, "attempts and percentages")
            elif self.has(made, share) and not self.has(tried):
                attempts = totals[made] / totals[share].where(totals[share] > 0)
                self.derive(tried, attempts, self.slack[made] + 0.5, "makes and percentages")
            elif self.has(share) and not self.has(made):
                why = "a percentage needs the makes or the attempts beside it"
                table.warn(f"{table.heading(share)} was not used, as {why}.")
            if self.has(made) or (self.has(tried) and made in table):
                totals[made] = self.column(made).fillna(0).mask(unrecorded)
            if self.has(tried):
                unknown = unrecorded | (totals[tried].isna() & (self.column(made) > 0))
                totals[tried] = totals[tried].fillna(0).mask(unknown)
                lacking = totals.index[unknown & ~unrecorded]
                table.tell_of_rows(lacking, f"{table.heading(tried)} is blank, so unknown.")

    def count_shots_given_as_points(self) -> None:
        """A column such as "3P" may hold the points from those shots. The line then adds up only so."""
        totals, slack = self.totals, self.slack
        worth = {"twos": 2, "threes": 3, "free_throws": 1} if self.has("twos") else _WORTH
        if not self.has("points", *worth):
            return
        room = slack[list(worth)].mul(pd.Series(worth)).sum(axis="columns") + slack["points"] + 1e-6

        def rows_that_add_up(divisors: Mapping[str, int]) -> int:
            scored = sum(totals[name] * each / divisors.get(name, 1) for name, each in worth.items())
            return int(((totals["points"] - scored).abs() <= room).sum())

        readings = [{}, {"threes": 3}, {"twos": 2, "threes": 3}]
        best = max(readings, key=rows_that_add_up)
        fitting = rows_that_add_up(best)
        if fitting - rows_that_add_up({}) > len(totals) / 3 and fitting > 0.9 * len(totals) > 2:
            for name, divisor in best.items():
                totals[name], slack[name] = totals[name] / divisor, slack[name] / divisor
            columns = listed([self.table.heading(name) for name in best])
            self.table.warn(f"{columns} must be the points from those shots, as they then add up.")

    def join_twos_and_threes(self) -> None:
        totals = self.totals
        if self.has("points", "field_goals", "threes", "free_throws") and not self.has("twos"):
            gap = totals["points"] - self.scored(totals)
            fits, fits_apart = (each.abs() <= self.room() for each in (gap, gap - 2 * totals["threes"]))
            if (fits_apart & ~fits).sum() > 4 * (fits & ~fits_apart).sum() + 1:
                apart = {"field_goals": "twos", "field_goal_attempts": "two_attempts"}
                totals = self.totals = totals.rename(columns=apart | {"field_goal_percent": "two_percent"})
                self.slack[list(apart.values())] = self.slack[list(apart)]
                heading = self.table.heading("field_goals")
                self.table.warn(f"{heading} was read as twos alone, since the points then add up.")
        if self.has("points", "twos", "free_throws") and not (self.has("field_goals") or self.has("threes")):
            rest = (totals["points"] - 2 * totals["twos"] - totals["free_throws"]).fillna(0).clip(lower=0)
            room = self.room() + 2 * self.slack["twos"]
            if (rest > room).mean() > _SOME_ROWS:
                self.derive("threes", rest / 3, room.round(3) / 3, "the points")
        for whole, two, three in zip(SHOTS[0][:2], SHOTS[1], SHOTS[2], strict=False):
            if self.has(two) and not self.has(whole) and (self.has(three) or not self.has("threes")):
                both = totals[two] + totals.get(three, 0)
                self.derive(whole, both, self.slack[two] + self.slack[three], "twos and threes")
            elif self.has(whole, two) and not self.has(three):
                rest = (totals[whole] - totals[two]).clip(lower=0)
                self.derive(three, rest, self.slack[whole] + self.slack[two], "field goals and twos")

    def follow_from_points(self) -> None:
        table, totals = self.table, self.totals
        scored = self.scored(totals)
        missing = [name for name in _WORTH if not self.has(name)]
        if not self.has("points"):
            self.derive("points", scored, self.scored(self.slack), "baskets and free throws")
            if not self.has("threes"):
                table.log.warn(
                    f"{table.label} has no points and no threes, so every basket was counted as two, "
                    "and the points may be too low. " + how_to_give_threes()
                )
            if "field_goals" in table and self.column("threes").sum() > 0:
                table.log.warn(
                    f"{table.label} has no points, so {table.heading('field_goals')} was "
                    'taken to include the threes. If it is twos alone, call it "2P".'
                )
        elif len(missing) == 1:
            (name,) = missing
            known = totals.filter(list(_WORTH)).notna().all(axis="columns")
            rest = (totals["points"] - scored).fillna(0).where(known)
            if name != "threes" or (rest > self.room()).mean() > _SOME_ROWS:  # some leagues have no threes
                worth = _WORTH[name]
                self.derive(name, rest.clip(lower=0) / worth, self.room().round(3) / worth, "the points")
                scored = self.scored(totals)
        exact = (self.scored(self.slack) == 0) & self.column("field_goals").notna() & self.has("free_throws")
        gap = (totals["points"] - scored).abs()
        averaged = exact & (self.slack["points"] > 0) & self.has("threes")
        other_games = averaged & (gap > self.room()) & (gap <= BOUNDS["other_games"] * scored)
        doubt = f"{table.heading('points')} seems to be an average over other games than the shots"
        table.tell_of_rows(totals.index[other_games], f"{doubt}, so the points are the shots'.")
        sharper = (exact & (gap <= self.room())) | other_games
        totals["points"] = totals["points"].mask(sharper).fillna(scored)

    def check(self) -> None:
        totals, slack = self.totals, self.slack
        for made, tried, share in SHOTS:
            self.at_most(made, tried, "made", "attempted")
            if self.has(made, tried, share):
                self.check_share(made, tried, share)
        self.at_most("threes", "field_goals", "threes", "field goals, threes included")
        self.at_most("three_attempts", "field_goal_attempts", "threes attempted", "shots, threes included")
        misses = [self.column(tried) - self.column(made) for made, tried, _ in (SHOTS[2], SHOTS[0])]
        room = slack[[*SHOTS[0][:2], *SHOTS[2][:2]]].sum(axis="columns") + 1e-6
        for row in totals.index[(misses[0] - misses[1] > room) & ~self.impossible]:
            fault = f"{misses[0][row]:g} threes missed is more than all {misses[1][row]:g} missed shots"
            self.refuse(row, "three_attempts", fault)
        self.impossible &= ~self.lack_few_attempts()
        self.check_points()
        for row, (name, fault) in self.faults.items():
            remedy = "" if self.impossible[row] else "The attempts were raised to fit."
            self.table.problem(f"{fault}. Correct the wrong figure.", row, name, remedy)

    def refuse(self, row: int, name: str, fault: str) -> None:
        self.impossible[row] = True
        self.faults[row] = name, fault

    def lack_few_attempts(self) -> "pd.Series[bool]":
        """The lines that a few more attempts would put right. One game's are few in any season."""
        goals, twos, threes, frees = ((self.column(tried) - self.column(made)) for made, tried, _ in SHOTS)
        spare = pd.concat([goals, goals - threes, twos, threes, frees], axis="columns")
        few = spare.min(axis="columns").ge(-BOUNDS["slip_attempts"]) | self.column("games").eq(1)
        return few & ~self.column("threes").gt(self.column("field_goals"))

    def at_most(self, part: str, whole: str, part_is: str, whole_is: str) -> None:
        parts, wholes = self.column(part), self.column(whole)
        over = parts - wholes > self.slack[part] + self.slack[whole] + 1e-6
        for row in self.totals.index[over & ~self.impossible]:
            other = f" (column {self.table.heading(whole)})" if whole in self.table else ""
            self.refuse(row, part, f"{parts[row]:g} {part_is} is more than {wholes[row]:g} {whole_is}{other}")

    def check_share(self, made: str, tried: str, share: str) -> None:
        totals = self.totals
        room = self.slack[made] + self.slack[tried] + _SHARE_SLACK * totals[tried]
        wrong = ((totals[made] - totals[share] * totals[tried]).abs() > room + 1e-6) & ~self.impossible
        for row in totals.index[wrong]:
            fault = f"{totals[share][row]:.1%} is not {totals[made][row]:g} of {totals[tried][row]:g}"
            self.table.warn(
                f"{fault}, and was ignored. See that the makes and attempts are right.", row, share
            )
        totals[share] = totals[share].mask(wrong)

    def check_points(self) -> None:
        points, scored = self.totals["points"], self.scored(self.totals)
        complete = self.column("field_goals").notna() & self.column("free_throws").notna()
        least = scored + 2 * self.column("threes").fillna(0) * (not self.has("field_goals"))
        gap = (points - scored).abs().where(complete, least - points) - self.room()
        slip = (points * BOUNDS["slip_share"]).clip(lower=BOUNDS["slip_points"]).where(complete, 0)
        for row in points.index[(gap > 0) & ~self.impossible]:
            baskets = ", ".join(
                f"{self.totals[name][row]:g} {name.replace('_', ' ')}" for name in _WORTH if self.has(name)
            )
            fault = f"{points[row]:g} points do not add up: {baskets} make {least[row]:g}"
            if gap[row] > slip[row]:
                self.refuse(row, "points", fault)
            else:
                self.table.warn(f"{fault}. The points were kept, and the shots mended.", row, "points")

    def make_whole(self) -> None:
        """Most totals are whole and add up already. The rest are searched for, line by line."""
        totals = self.totals
        kinds = (SHOTS[0], SHOTS[2], SHOTS[3])
        names = [name for made, tried, _ in kinds for name in (made, tried)]
        counts = totals.reindex(columns=names)
        rough = (counts % 1 > 0).any(axis="columns") | (self.slack[names] > 0).any(axis="columns")
        complete = counts["field_goals"].notna() & counts["free_throws"].notna() & ~self.impossible
        points = totals["points"].round(2).round()
        search = complete & (rough | (points != self.scored(totals)))
        # An average over ten games or more fits several totals, so the file's own product stands.
        totals["points"] = points.where(self.slack["points"] < 0.5, totals["points"].round(2))
        given = [
            map(Shots, *(self.column(name)[search] for name in kind), self.slack[kind[0]][search])
            for kind in kinds
        ]
        found = list(map(_whole_shots, map(int, points[search]), *given))
        counts = counts.round()
        if found:
            counts.loc[search] = np.array(found)
        thin = ~complete & counts["field_goals"].isna()
        counts.loc[thin, "free_throws"] = counts["free_throws"].clip(upper=totals["points"])
        counts["threes"] = counts["threes"].clip(upper=counts["field_goals"])
        for made, tried, _ in kinds:
            counts[tried] = counts[tried].clip(lower=counts[made])
        missed_threes = (counts["three_attempts"] - counts["threes"]).fillna(0)
        fewest_shots = counts["field_goals"] + missed_threes
        counts["field_goal_attempts"] = counts["field_goal_attempts"].clip(lower=fewest_shots)
        totals[names] = counts


class Shots(NamedTuple):
    """One kind of shot, as the file gives it. NaN is a figure that it lacks."""

    made: float
    tried: float
    share: float
    slack: float  # how far rounding may have moved either count

    def fit(self, made: int) -> tuple[float, float]:
        """How badly that many makes fit, and the attempts that go best with them."""
        slack = max(self.slack, 0.5)
        cost = ((made - self.made) / slack) ** 2
        if math.isnan(self.tried):
            return cost, math.nan
        sharp = self.slack > 0 and self.share >= 0
        tried = made / self.share if sharp and made and self.share else self.tried
        tried = max(round(min(max(tried, self.tried - self.slack), self.tried + self.slack)), made)
        cost += ((tried - self.tried) / slack) ** 2
        if sharp:
            cost += (((made / tried if tried else 0) - self.share) / _SHARE_ERROR) ** 2
        return cost, tried

    def choices(self) -> dict[int, tuple[float, float]]:
        reach = min(math.ceil(self.slack + 0.5), _REACH)
        near = range(max(round(self.made) - reach, 0), round(self.made) + reach + 1)
        return {made: self.fit(made) for made in (0, 1, *near)}


def _whole_shots(points: int, field_goals: Shots, threes: Shots, free_throws: Shots) -> list[float]:
    """Makes and attempts of each of the three kinds, which come to exactly `points`."""
    none_made = math.isnan(threes.made) or not (threes.made or threes.share > 0)
    three_choices = {0: (0.0, threes.fit(0)[1])} if none_made else threes.choices()
    free_choices = free_throws.choices()
    goal_fits: dict[int, tuple[float, float]] = {}
    best = (math.inf, 0, 0, 0)
    for three, (three_cost, _) in three_choices.items():
        for free, (free_cost, _) in free_choices.items():
            goals, odd = divmod(points - three - free, 2)
            if not odd and goals >= three and three_cost + free_cost < best[0]:
                if goals not in goal_fits:
                    goal_fits[goals] = field_goals.fit(goals)
                best = min(best, (goal_fits[goals][0] + three_cost + free_cost, goals, three, free))
    _, goals, three, free = best
    made_threes = math.nan if math.isnan(threes.made) else three
    return [goals, goal_fits[goals][1], made_threes, three_choices[three][1], free, free_choices[free][1]]
