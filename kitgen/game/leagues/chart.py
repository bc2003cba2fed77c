"""The quick-results chart, exactly as it is printed. Ranks count from ace, 1, to king, 13."""

from dataclasses import dataclass

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, SUITS
from kitgen.game.errors import BrokenRule
from kitgen.game.text.naming import meant

MARGIN_CELLS = 2 * SUIT_SIZE  # each rank in red, then in black, from the ace up


@dataclass(frozen=True)
class ChartTeam:
    name: str
    rating: float  # points better than an average team, in whole steps
    scoring: int  # added to the rank of the card that picks the final
    offense: float  # points a game scored above the average
    defense: float  # points a game allowed below it
    full_name: str = ""

    @property
    def title(self) -> str:
        return self.full_name or self.name


@dataclass(frozen=True)
class WinRow:
    """The favorite wins on a rank above `beat`. On that very rank it needs `then` or higher, next card."""

    spread: float  # and up to the next row's
    beat: int
    then: int

    @property
    def chance(self) -> float:
        suits = len(SUITS)
        second = (suits * (SUIT_SIZE + 1 - self.then) - (self.beat >= self.then)) / (DECK_SIZE - 1)
        return (SUIT_SIZE - self.beat + second) / SUIT_SIZE


@dataclass(frozen=True)
class MarginColumn:
    spread: float  # and up to the next column's
    margins: tuple[int, ...]


@dataclass(frozen=True)
class FinalsRow:
    """Real finals with one margin, from low scoring to high."""

    margin: int
    losing_scores: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    source: str  # where its numbers came from, in a sentence
    step: float  # points; every spread is a multiple of it
    sigma: float  # points; the width of the normal curve that the win rows follow
    home_edge: float
    teams: tuple[ChartTeam, ...]  # best first
    win_rows: tuple[WinRow, ...]
    upset_columns: tuple[MarginColumn, ...]
    favorite_columns: tuple[MarginColumn, ...]
    score_columns: tuple[int, ...]  # where each column of finals starts, after the first
    finals: tuple[FinalsRow, ...]

    def __post_init__(self) -> None:
        listed = {row.margin for row in self.finals}
        columns = self.upset_columns + self.favorite_columns
        if not (
            all(
                rows and rows[0].spread == 0
                for rows in (self.win_rows, self.upset_columns, self.favorite_columns)
            )
            and all(len(each.margins) == MARGIN_CELLS and set(each.margins) <= listed for each in columns)
            and all(len(row.losing_scores) == len(self.score_columns) + 1 for row in self.finals)
            and all(max(each.margins) > 0 for each in columns)
        ):
            raise BrokenRule("its tables do not fit together. Undo your edit, or make the chart again.")

    @property
    def has_ties(self) -> bool:
        return any(row.margin == 0 for row in self.finals)

    def team(self, name: str) -> ChartTeam:
        """Find a team by its name or full name, or by words that only one has, such as its nickname."""
        return self.teams[meant(name, [(each.name, each.title) for each in self.teams], self.title, "team")]

    def spread(self, home: ChartTeam, away: ChartTeam, neutral: bool = False) -> float:
        """How much the home team is favored by."""
        return round(home.rating - away.rating + (0 if neutral else self.home_edge), 6)
