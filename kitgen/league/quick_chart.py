"""Make the quick-results chart from ratings and played games, and play it with a real deck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, SUITS, label
from kitgen.game.league import MARGIN_CELLS, Chart, ChartTeam, FinalsRow, MarginColumn, WinRow
from kitgen.model.arrays import Floats, Ints
from kitgen.store.bundled import data_table

LEAST_NOISE = 0.25  # points; keeps a file in which nothing ever varies from dividing by zero
_GRID = np.linspace(-5, 5, 1001)
_NORMAL = np.array([NormalDist().cdf(each) for each in _GRID])
LAYOUT = data_table("quick")["chart"]
_RANKS = range(1, SUIT_SIZE + 1)
MOST_CARDS = 4  # the winner, a second card if that one is level, the margin and the final
_RANK = SUIT_SIZE - np.arange(DECK_SIZE) % SUIT_SIZE
_BLACK = np.array([suit in "♠♣" for suit in SUITS]).repeat(SUIT_SIZE)


@dataclass(frozen=True)
class Ratings:
    """In points a game. A team's offense is half of strength plus scoring, and its defense the rest."""

    strength: Mapping[str, float]  # its margin over an average team, on neutral ground
    scoring: Mapping[str, float]  # how much it adds to both teams' points together
    home_edge: float
    mean_total: float


@dataclass(frozen=True)
class Outcomes:
    """Played games, beside what was expected of each by someone who had not seen it."""

    spreads: Floats
    margins: Floats
    expected_totals: Floats
    totals: Floats


def win_chance(spread: float, sigma: float) -> float:
    """Return the chance that a team so much favored wins. A tie counts as half a win."""
    return NormalDist(0, sigma).cdf(spread)


def margin_noise(outcomes: Outcomes) -> float:
    """Return how far a margin usually falls from its spread, in points."""
    return max(float(np.sqrt(np.mean((outcomes.margins - outcomes.spreads) ** 2))), LEAST_NOISE)


def fit_sigma(outcomes: Outcomes) -> float:
    """Find the width of the normal curve that best explains who won."""
    spreads, which, games = np.unique(outcomes.spreads, return_inverse=True, return_counts=True)
    won = np.bincount(which, (np.sign(outcomes.margins) + 1) / 2)
    noise, doubt = margin_noise(outcomes), data_table("quick")["curve"]["doubt"]

    def surprise(stretch: float) -> float:
        chances = np.interp(spreads / (noise * np.exp(stretch)), _GRID, _NORMAL)
        return float((stretch / doubt) ** 2 / 2 - won @ np.log(chances) - (games - won) @ np.log1p(-chances))

    rough = min(np.linspace(-1, 1, 21), key=surprise)
    return float(noise * np.exp(min(rough + np.linspace(-0.1, 0.1, 41), key=surprise)))


def make_chart(title: str, source: str, ratings: Ratings, sigma: float, outcomes: Outcomes) -> Chart:
    """Make a chart whose winners follow the curve, with the spread as its mean margin, and real finals."""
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


def deal(games: int, random: np.random.Generator) -> Ints:
    """Turn the top cards of a freshly shuffled deck for each game."""
    cards = np.empty((games, MOST_CARDS), dtype=np.int64)
    for turn in range(MOST_CARDS):
        card = random.integers(DECK_SIZE - turn, size=games)
        for gone in np.sort(cards[:, :turn], axis=1).T:
            card += card >= gone
        cards[:, turn] = card
    return cards


def read_chart(chart: Chart, spreads: ArrayLike, scoring: ArrayLike, cards: Ints) -> Ints:
    """Read each game's cards into a [home, away] score.

    `spreads` favor the home team, and `scoring` is both teams' numbers added.
    """
    spread = np.asarray(spreads, dtype=float)
    ranks = _RANK[cards]

    # The winner.
    needs = np.array([(row.beat, row.then) for row in chart.win_rows])
    beat, then = needs[_look_up(chart, chart.win_rows, spread)].T
    level = ranks[:, 0] == beat
    favorite_wins = np.where(level, ranks[:, 1] >= then, ranks[:, 0] > beat)
    margin_card, final_card = np.where(level[:, None], cards[:, 2:], cards[:, 1:3]).T

    # The margin.
    cell = 2 * (_RANK[margin_card] - 1) + _BLACK[margin_card]
    as_favorite, as_underdog = (
        np.array([column.margins for column in columns])[_look_up(chart, columns, spread), cell]
        for columns in (chart.favorite_columns, chart.upset_columns)
    )
    margin = np.where(favorite_wins, as_favorite, as_underdog)

    # The final.
    row = np.searchsorted([each.margin for each in chart.finals], margin)
    column = np.searchsorted(chart.score_columns, _RANK[final_card] + np.asarray(scoring), side="right")
    losing = np.array([each.losing_scores for each in chart.finals])[row, column]
    home_wins = favorite_wins == (spread >= 0)
    return np.stack([losing + margin * home_wins, losing + margin * ~home_wins], axis=1)


def quick_scores(chart: Chart, spreads: ArrayLike, scoring: ArrayLike, random: np.random.Generator) -> Ints:
    """Deal and read a [home, away] score for each spread."""
    return read_chart(chart, spreads, scoring, deal(np.size(spreads), random))


def tell(chart: Chart, home: str, away: str, spread: float, scoring: int, cards: Ints) -> str:
    """Tell one game, card by card."""
    home_points, away_points = read_chart(chart, [spread], scoring, cards[None])[0].tolist()
    level = _RANK[cards[0]] == _win_row(chart, spread).beat
    *first, margin, final = map(label, cards if level else cards[:-1])
    winner = home if home_points > away_points else away
    verdict = f"a win for {winner}" if home_points != away_points else "a win, unless the margin is 0"
    return (
        f"{', then '.join(first)}: {verdict}. {margin}: by {abs(home_points - away_points)}. "
        f"{final}: {home} {home_points}, {away} {away_points}."
    )


def worked_example(chart: Chart) -> str:
    """Tell one game between two of the chart's teams, for its printed page."""
    home, away = chart.teams[len(chart.teams) // 4], chart.teams[len(chart.teams) // 2]
    spread, scoring = chart.spread(home, away), home.scoring + away.scoring
    cards = deal(1, np.random.default_rng(0))[0]
    return (
        f"{away.title} at {home.title}. The spread is {spread:g}, and their scoring numbers add "
        f"to {scoring}. {tell(chart, home.title, away.title, spread, scoring, cards)}"
    )


def chart_win_chance(chart: Chart, spread: float) -> float:
    """Return the exact chance that the first cards go to the home team."""
    chance = _win_row(chart, spread).chance
    return chance if spread >= 0 else 1 - chance


def _win_row(chart: Chart, spread: float) -> WinRow:
    return chart.win_rows[int(_look_up(chart, chart.win_rows, np.asarray(spread)))]


def _look_up(chart: Chart, rows: Sequence[WinRow | MarginColumn], spread: Floats) -> Ints:
    """Round to a whole step, and take the last row that starts at or below it."""
    return np.searchsorted([row.spread for row in rows], np.abs(spread) + chart.step / 2, side="right") - 1
