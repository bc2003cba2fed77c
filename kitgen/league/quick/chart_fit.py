"""Make the quick-results chart from ratings and played games."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from kitgen.game.deck import SUIT_SIZE
from kitgen.game.leagues.chart import MARGIN_CELLS, Chart, ChartTeam, FinalsRow, MarginColumn, WinRow
from kitgen.league.quick.win_curve import LEAST_NOISE, margin_noise, win_chance
from kitgen.model.arrays import Floats, Ints
from kitgen.model.strength.team_ratings import Outcomes, Ratings
from kitgen.store.bundled import data_table

LAYOUT = data_table("quick")["chart"]
_RANKS = range(1, SUIT_SIZE + 1)


def make_chart(title: str, source: str, ratings: Ratings, sigma: float, outcomes: Outcomes) -> Chart:
    """Its winners follow the curve, its mean margin is the spread, and its finals are among `outcomes`."""
    step = min(LAYOUT["steps"], key=lambda each: abs(np.log(each * LAYOUT["steps_in_sigma"] / sigma)))
    total_noise = max(float(np.std(outcomes.totals - outcomes.expected_totals)), LEAST_NOISE)
    rank_points = LAYOUT["points_a_rank"] * total_noise
    # The finals may span several seasons, so this season's level is shared out among the teams.
    level = (ratings.mean_total - float(outcomes.totals.mean())) / 2
    teams = [
        ChartTeam(
            name=name,
            rating=_in_steps(strength, step),
            scoring=round((ratings.scoring[name] + level) / rank_points),
            offense=round((strength + ratings.scoring[name]) / 2, 2),
            defense=round((strength - ratings.scoring[name]) / 2, 2),
        )
        for name, strength in sorted(ratings.strength.items(), key=lambda item: (-item[1], item[0]))
    ]
    margins = _Margins(outcomes, sigma, step)
    upsets, favorites = margins.columns(LAYOUT["upset_columns"], LAYOUT["favorite_columns"])
    used = sorted({margin for column in upsets + favorites for margin in column.margins})
    shifts = np.rint((outcomes.expected_totals - outcomes.totals.mean()) / rank_points)
    places = _column_places(shifts, LAYOUT["score_columns"])
    return Chart(
        title=title,
        source=source,
        step=step,
        sigma=round(sigma, 3),
        home_edge=_in_steps(ratings.home_edge, step),
        teams=tuple(teams),
        win_rows=_win_rows(LAYOUT["win_rows"], step, sigma),
        upset_columns=upsets,
        favorite_columns=favorites,
        score_columns=tuple(LAYOUT["score_columns"]),
        finals=tuple(_finals_row(outcomes, margin, places) for margin in used),
    )


def _in_steps(points: float, step: float) -> float:
    return round(round(points / step) * step, 6)


def _bands(starts: Sequence[int]) -> list[range]:
    """The spreads that each row or column stands for, in steps."""
    return [range(low, high) for low, high in pairwise([*starts, 2 * starts[-1] - starts[-2]])]


def _win_rows(starts: Sequence[int], step: float, sigma: float) -> tuple[WinRow, ...]:
    """The rows end at the longest odds that two cards can give: an upset is always possible."""
    rows = []
    for band in _bands(starts):
        wanted = win_chance(float(np.mean(band)) * step, sigma)
        choices = [WinRow(round(band[0] * step, 6), *ranks) for ranks in product(_RANKS, _RANKS)][1:]
        rows.append(min(choices, key=lambda row: abs(row.chance - wanted)))
        if rows[-1] == choices[0]:
            break
    return tuple(rows)


class _Margins:
    """Columns of winning margins. Each is a bell curve, bent to the sport's own likely numbers."""

    def __init__(self, outcomes: Outcomes, sigma: float, step: float) -> None:
        self.sigma, self.step, self.noise = sigma, step, margin_noise(outcomes)
        self.steps = np.rint(np.abs(outcomes.spreads) / step).astype(np.int64)
        real = np.abs(outcomes.margins).astype(np.int64)
        if np.mean(real == 0) < LAYOUT["tie_share"]:
            real = real[real > 0]
        self.real, counts = np.unique(real, return_counts=True)
        expected = sum(
            games * (self._bell(steps * step) + self._bell(-steps * step))
            for steps, games in Counter(self.steps.tolist()).items()
        )
        self.liking = counts / (expected + LAYOUT["rare_margin_games"])  # high for football's 3 and 7
        self.shown = _thinned(self.real, counts, LAYOUT["most_margins"])
        self.nearest = np.abs(self.real[:, None] - self.shown).argmin(axis=1)
        self.owed = np.zeros(len(self.shown))  # games by which earlier columns' rounding cheated each margin

    def _bell(self, center: float) -> Floats:
        height: Floats = np.exp(-(((self.real - center) / self.noise) ** 2) / 2) + 1e-200
        return height / (self.noise * float(np.sqrt(2 * np.pi)))

    def columns(
        self, upset_starts: Sequence[int], favorite_starts: Sequence[int]
    ) -> tuple[tuple[MarginColumn, ...], tuple[MarginColumn, ...]]:
        upsets = [self._column(band, -1, None) for band in _bands(upset_starts)]
        lost_by = np.array([np.mean(column.margins) for column in upsets])
        favorites = []
        for band in _bands(favorite_starts):
            steps = np.array(band)
            wins = np.array([win_chance(each * self.step, self.sigma) for each in band])
            losses = (1 - wins) * lost_by[np.searchsorted(upset_starts, steps, side="right") - 1]
            favorites.append(self._column(band, 1, float((steps * self.step + losses).sum() / wins.sum())))
        return tuple(upsets), tuple(favorites)

    def _column(self, band: range, side: int, mean: float | None) -> MarginColumn:
        """The favorite's margins (`side` 1) or the underdog's (-1), moved to this mean if one is given."""
        spread = side * float(np.mean(band)) * self.step
        games = np.isin(self.steps, band).sum() * win_chance(spread, self.sigma) + 1e-9
        amends = np.clip(self.owed / games, -0.5 / MARGIN_CELLS, 0.5 / MARGIN_CELLS)
        center = spread
        if mean is not None:
            center = min(
                spread + self.noise * np.linspace(-1, 1, 161),
                key=lambda each: (abs(self._cells(each, amends).mean() - mean), abs(each - spread)),
            )
        cells = self._cells(center, amends)
        self.owed += games * (self._shares(center) - (cells[:, None] == self.shown).mean(axis=0))
        return MarginColumn(round(band[0] * self.step, 6), tuple(cells.tolist()))

    def _shares(self, center: float) -> Floats:
        weights = np.bincount(self.nearest, self.liking * self._bell(center))
        return np.asarray(weights / weights.sum())

    def _cells(self, center: float, amends: Floats) -> Ints:
        shares = self._shares(center)
        running = np.cumsum(shares + np.clip(amends, -shares, shares))
        cells = self.shown[
            np.searchsorted(running / running[-1], (np.arange(MARGIN_CELLS) + 0.5) / MARGIN_CELLS)
        ]
        cells[-1] = max(cells[-1], self.shown[self.shown > 0][0])  # so that a playoff can always be settled
        return cells


def _thinned(margins: Ints, counts: Ints, most: int) -> Ints:
    """Drop the margins that are rare and close to another, until the rest fit on the page."""
    counts = counts.copy()
    while len(margins) > most:
        gaps = np.diff(margins).astype(float)
        below, above = np.r_[np.inf, gaps], np.r_[gaps, np.inf]
        least = int(np.argmin(counts * np.minimum(below, above) ** 2))
        counts[least + (1 if above[least] < below[least] else -1)] += counts[least]
        margins, counts = np.delete(margins, least), np.delete(counts, least)
    return margins


def _column_places(shifts: Floats, starts: Sequence[int]) -> Floats:
    """Where each column of finals stands among all games, from 0, the lowest scoring, to 1."""
    draws = (shifts[:, None] + np.array(_RANKS)).ravel()
    edges = np.array([0, *(np.mean(draws < start) for start in starts), 1])
    return np.asarray((edges[:-1] + edges[1:]) / 2)


def _finals_row(outcomes: Outcomes, margin: int, places: Floats) -> FinalsRow:
    losing = (outcomes.totals[np.abs(outcomes.margins) == margin] - margin) / 2
    return FinalsRow(margin, tuple(int(each) for each in np.quantile(losing, places, method="inverted_cdf")))
