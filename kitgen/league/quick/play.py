"""Play the printed quick-results chart with a real deck, for one game or a million."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, SUITS, label
from kitgen.game.leagues.chart import Chart, MarginColumn, WinRow
from kitgen.model.arrays import Floats, Ints

MOST_CARDS = 4  # the winner, a second card if that one is level, the margin and the final
_RANK = SUIT_SIZE - np.arange(DECK_SIZE) % SUIT_SIZE
_BLACK = np.array([suit in "♠♣" for suit in SUITS]).repeat(SUIT_SIZE)


@dataclass(frozen=True)
class ChartResult:
    """A row for each game."""

    scores: Ints  # home, away
    cards_turned: Ints


def deal(games: int, random: np.random.Generator) -> Ints:
    """The top cards of a freshly shuffled deck for each game."""
    cards = np.empty((games, MOST_CARDS), dtype=np.int64)
    for turn in range(MOST_CARDS):
        card = random.integers(DECK_SIZE - turn, size=games)
        for gone in np.sort(cards[:, :turn], axis=1).T:
            card += card >= gone
        cards[:, turn] = card
    return cards


def read_chart(chart: Chart, spreads: ArrayLike, scoring: ArrayLike, cards: Ints) -> ChartResult:
    """`spreads` favor the home team, and `scoring` is both teams' scoring numbers added."""
    spread = np.asarray(spreads, dtype=float)
    ranks = _RANK[cards]

    # The winner.
    needs = np.array([(row.beat, row.then) for row in chart.win_rows])[
        _look_up(chart, chart.win_rows, spread)
    ]
    level = ranks[:, 0] == needs[..., 0]
    favorite_wins = np.where(level, ranks[:, 1] >= needs[..., 1], ranks[:, 0] > needs[..., 0])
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
    return ChartResult(
        np.stack([losing + margin * home_wins, losing + margin * ~home_wins], axis=1), 3 + level
    )


def quick_scores(chart: Chart, spreads: ArrayLike, scoring: ArrayLike, random: np.random.Generator) -> Ints:
    """A [home, away] score for each spread."""
    return read_chart(chart, spreads, scoring, deal(np.size(spreads), random)).scores


def tell(chart: Chart, home: str, away: str, spread: float, scoring: int, cards: Ints) -> str:
    """One game, card by card."""
    result = read_chart(chart, [spread], scoring, cards[None])
    home_points, away_points = result.scores[0].tolist()
    *first, margin, final = (label(card) for card in cards[: result.cards_turned[0]])
    winner = home if home_points > away_points else away
    verdict = f"a win for {winner}" if home_points != away_points else "a win, unless the margin is 0"
    return (
        f"{', then '.join(first)}: {verdict}. {margin}: by {abs(home_points - away_points)}. "
        f"{final}: {home} {home_points}, {away} {away_points}."
    )


def chart_win_chance(chart: Chart, spread: float) -> float:
    """The exact chance that the first cards go to the home team."""
    chance = chart.win_rows[int(_look_up(chart, chart.win_rows, np.asarray(spread)))].chance
    return chance if spread >= 0 else 1 - chance


def _look_up(chart: Chart, rows: Sequence[WinRow | MarginColumn], spread: Floats) -> Ints:
    """Round to a whole step, and take the last row that starts at or below it."""
    return np.searchsorted([row.spread for row in rows], np.abs(spread) + chart.step / 2, side="right") - 1
