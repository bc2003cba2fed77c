"""Read a printed basic page, and play from it as a person would who knew nothing else."""

import random
import re
from dataclasses import dataclass
from itertools import cycle, pairwise

from tests.render.paper_reader import MM, RANGE, RANKS, named, pages

SUIT_NAMES = {"spades": "♠", "diamonds": "♦", "hearts": "♥", "clubs": "♣"}
LETTERS = str.maketrans("♠♦♥♣", "SDHC")


@dataclass
class Row:
    name: str
    chart: dict  # such as "Q♠": "+3"
    boxes: list  # in each quarter that is printed
    alone: str  # his number in crunch time


@dataclass
class Page:
    rules: str
    starts: list  # whether this coach starts each quarter that is printed
    start: int
    rows: list
    circles: dict


def squares(page):
    """Boxes and circles. A circle's outline has no straight side."""
    for curve in page.curves:
        if curve["stroke"] and abs(curve["width"] - curve["height"]) < 0.05 and 10 < curve["width"] < 30:
            (_, first), (_, second) = curve["path"][:2]
            if curve["non_stroking_color"] == (1, 1, 1):
                yield curve | {"round": abs(first[0] - second[0]) < 0.05}


def drawn_text(chars):
    """In the order of drawing, with a space wherever a piece of text ends."""
    text, last = "", None
    for char in chars:
        joined = last and abs(char["x0"] - last["x1"]) < 0.5 and abs(char["top"] - last["top"]) < 4
        text, last = text + " " * (not joined) + char["text"], char
    return " ".join(text.split())


def within(things, left, top, right, bottom):
    return [
        each
        for each in things
        if left <= (each["x0"] + each["x1"]) / 2 < right
        and top <= (each["top"] + each["bottom"]) / 2 < bottom
    ]


def read_page(page):
    def find(word):
        return page.search(word)[0]

    head, foot, width = find("PLAYER"), find("Score Slash"), page.width
    shapes = list(squares(page))
    columns = sorted({line["x0"] for line in page.lines if line["width"] == 0 and line["height"] > 200})
    level = [line["top"] for line in page.lines if line["height"] == 0 and line["width"] > 500]
    edges = [*sorted(top for top in level if head["top"] < top < foot["top"]), foot["top"] - 2]
    rows = []
    for top, bottom in pairwise(edges):
        name, *suits = re.split("([♠♦♥♣])", drawn_text(within(page.chars, 0, top, columns[0], bottom)))
        chart = {
            card: result
            for suit, runs in zip(suits[::2], suits[1::2], strict=True)
            for low, high, result in re.findall(RANGE + r": (\S+)", runs.replace("any:", "A–K:"))
            for card in named(low, high, suit)
        }
        *boxes, crunch = (len(within(shapes, left, top, right, bottom)) for left, right in pairwise(columns))
        assert (len(chart), crunch) == (52, 1)
        alone = drawn_text(within(page.chars, columns[-2], top, columns[-1], bottom))
        rows.append(Row(re.fullmatch(r"\S+ (.*?)( [\d.]+ pts.*)? ", name)[1], chart, boxes, alone))
    rebounds, blocks = (
        sum(each["round"] for each in within(shapes, left, find("Rebound")["top"], right, head["top"]))
        for left, right in ((0, width / 2), (width / 2, width))
    )
    above = drawn_text(within(page.chars, 0, 0, width, edges[0]))
    start = re.search(r"starting score: you (\d+)", above)
    return Page(
        rules=above + " " + drawn_text(within(page.chars, 0, find("Alone")["top"], width, page.height)),
        starts=[who == "you" for who in re.findall(r"Q\d (you|they) start", above)],
        start=int(start[1]) if start else 0,
        rows=rows,
        circles={"Rebound": rebounds, "Block": blocks},
    )


def read_pages(content):
    return [read_page(page) for page in pages(content)]


def smallest_box_mm(page):
    return min(each["width"] for each in squares(page)) / MM


def shuffled(seed, decks=6):
    """Enough cards for one coach's game."""
    cards = [rank + suit for rank in RANKS for suit in "♠♦♥♣"] * decks
    random.Random(seed).shuffle(cards)
    return cards


def typed(cards):
    return " ".join(cards).translate(LETTERS)


def play_alone(both, decks):
    """Both teams do as "Alone?" says. Yields each turn's side, player, cards and score."""
    rules, decks = both[0].rules, list(map(iter, decks))
    rounds = int(re.search(r"(\d) rounds, different shooters", rules)[1])
    rally = re.search(r"While trailing by (\d+) to (\d+), your (\w+) count as (\w+)", rules)
    missed = re.search(r"Rebound cancels your (\S+)\.", rules)[1]
    blocked = re.search(r"Block cancels their (\S+)\.", rules)[1]
    assert "The current leader starts each round (tied: home)" in rules
    assert "loops down its page, one box a player" in rules
    score, circles = [page.start for page in both], [dict(page.circles) for page in both]

    def turn(side, row, crunch):
        cards, rallying = [], crunch and int(rally[1]) <= score[1 - side] - score[side] <= int(rally[2])
        while True:
            cards.append(card := next(decks[side]))
            result = row.chart[card.replace(SUIT_NAMES[rally[3]], SUIT_NAMES[rally[4]]) if rallying else card]
            own, kind = (circles[side], "Rebound") if result == missed else (circles[1 - side], "Block")
            if result not in (missed, blocked) or not own[kind]:
                score[side] += int(result) if result.startswith("+") else 0
                return side, row.name, cards, tuple(score)
            own[kind] -= 1

    for quarter, home_starts in enumerate(both[0].starts):
        assert both[1].starts[quarter] != home_starts
        orders = [
            [row for lap in range(99) for row in page.rows if row.boxes[quarter] > lap] for page in both
        ]
        assert len(orders[0]) == len(orders[1])
        for side, _ in zip(cycle((0, 1) if home_starts else (1, 0)), orders[0] + orders[1]):
            yield turn(side, orders[side].pop(0), False)
    while True:
        for number in range(1, rounds + 1):
            for side in (0, 1) if score[0] >= score[1] else (1, 0):
                (row,) = (row for row in both[side].rows if row.alone.startswith(f"alone: {number}"))
                yield turn(side, row, True)
        if score[0] != score[1]:
            return
