"""Choose the boxes, circles and head start that bring two pages to two scores, by the charts' exact odds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from kitgen.game.basic import BasicTeam, BasicTerms
from kitgen.game.deck import DECK_SIZE
from kitgen.model.players.profile import ratio
from kitgen.store.bundled import data_table

TUNING = data_table("basic")
COSTS = TUNING["costs"]
SHORT_LIST = 40  # of each side's drafts, which are then tried in pairs


class PageDraft(NamedTuple):
    """All that makes one team's score."""

    page: BasicTeam  # with its boxes, and no circles yet
    rebounds: int = 0
    blocks_against: int = 0  # on the other team's page
    start: int = 0

    @property
    def points(self) -> float:
        rebound, block = _circle_worth(self.page)
        return sum(box_points(self.page)) + self.rebounds * rebound - self.blocks_against * block + self.start


def box_points(page: BasicTeam) -> list[float]:
    """What each row scores with no circles, crunch time included."""
    return [(sum(row.boxes) + (at in page.crunch)) * row.chart.points for at, row in enumerate(page.players)]


def _circle_worth(page: BasicTeam) -> tuple[float, float]:
    """What a Rebound gives this team, and what a Block takes from it, when each is spent at once."""
    early = [(next(filter(None, row.boxes), 0), row.chart) for row in page.players]
    rebound = ratio(
        sum(boxes * chart.miss * chart.points for boxes, chart in early),
        sum(boxes * chart.miss for boxes, chart in early),
    )
    block = ratio(
        sum(boxes * chart.two * (2 - chart.points) for boxes, chart in early),
        sum(boxes * chart.two for boxes, chart in early),
    )
    return rebound, block


def saving_gains(page: BasicTeam, circles: int) -> tuple[float, float]:
    """About what is gained by saving Rebounds for this page's best charts, and Blocks for its worst."""

    def spent(chances: list[tuple[float, float]]) -> float:
        points, left = 0.0, float(circles)
        for worth, count in sorted(chances, reverse=True):
            points, left = points + worth * min(count, left), max(left - count, 0)
        return points

    rebound, block = _circle_worth(page)
    charts = [(row.chart, sum(row.boxes) / DECK_SIZE) for row in page.players]
    misses = [(chart.points - rebound, decks * chart.miss) for chart, decks in charts]
    twos = [(2 - chart.points - block, decks * chart.two) for chart, decks in charts]
    return spent(misses), spent(twos)


def balance(
    tilted: Sequence[Mapping[float, BasicTeam]],
    scores: Sequence[float],
    terms: BasicTerms,
    head_starts: Sequence[int],
) -> tuple[float, tuple[PageDraft, PageDraft]]:
    """The best pair of drafts, after its cost. Each side offers its page at one tilt or more."""
    home, away = (
        sorted(_drafts(pages, score, terms, given), key=lambda each: each[0])[:SHORT_LIST]
        for pages, score, given in zip(tilted, scores, head_starts, strict=True)
    )
    weight = COSTS["even_margin" if terms.handicap else "margin"]
    pairs = (
        (cost + other_cost + weight * (error - other_error) ** 2, (draft, other))
        for (cost, error, draft), (other_cost, other_error, other) in product(home, away)
    )
    return min(pairs, key=lambda pair: pair[0])


def _drafts(
    pages: Mapping[float, BasicTeam], score: float, terms: BasicTerms, head_start: int
) -> Iterator[tuple[float, float, PageDraft]]:
    """Each way to come near the score, after its cost and its error."""
    fewest, most = TUNING["circles"]["kids" if terms.kids else "short" if terms.short else "whole"]
    start_cost = 0 if terms.short and not terms.kids else COSTS["head_start"]
    for tilt, page in pages.items():
        (rebound, block), lacking = _circle_worth(page), score - sum(box_points(page)) - head_start
        excess = {
            count: [max(gain - TUNING["circles"]["usual_gain"], 0) for gain in saving_gains(page, count)]
            for count in range(fewest, most + 1)
        }
        for rebounds, blocks in product(range(fewest, most + 1), repeat=2):
            left = lacking - rebounds * rebound + blocks * block
            cost = COSTS["circle"] * (rebounds + blocks) + COSTS["tilt"] * abs(tilt)
            cost += COSTS["gain"] * (excess[rebounds][0] + excess[blocks][1])
            for more in (0,) if left < 0 else sorted({0, int(left), int(left) + 1}):
                draft = PageDraft(page, rebounds, blocks, head_start + more)
                yield cost + start_cost * more + (more - left) ** 2, more - left, draft
