"""Read a printed basic page, and play from it as a person would who knew nothing else."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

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
    starters: list  # who starts each quarter that is printed
    rows: list
    circles: dict  # Rebounds, Blocks and houses, for each of those quarters and for crunch time
    takes_out: list
    strip: dict  # for each line's label, a score for each rank


def squares(page):
    """Boxes and circles."""
    white = (curve for curve in page.curves if curve["stroke"] and curve["non_stroking_color"] == (1, 1, 1))
    return [each for each in white if abs(each["width"] - each["height"]) < 0.05 and 10 < each["width"] < 30]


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

    head, foot, width = find("Block cancels"), find("Score Slash"), page.width
    shapes = list(squares(page))
    columns = sorted({line["x0"] for line in page.lines if line["width"] == 0 and line["height"] > 200})
    level = [line["top"] for line in page.lines if line["height"] == 0 and line["width"] > 500]
    edges = [*sorted(top for top in level if head["bottom"] < top < foot["top"]), foot["top"] - 2]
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
    houses = [curve for curve in page.curves if not curve["stroke"] and len(curve["pts"]) in (7, 8)]
    circles = {}
    for kind, label, marks in (
        ("Rebound",) * 2 + (shapes,),
        ("Block",) * 2 + (shapes,),
        ("house", "Rebound", houses),
    ):
        line = find(f"{label} cancels")
        cells = (
            within(marks, left, line["top"] - 2, right, line["bottom"] + 2)
            for left, right in pairwise(columns)
        )
        circles[kind] = [len(cell) for cell in cells]
    rules = drawn_text(
        within(page.chars, 0, 0, width, edges[0]) + within(page.chars, 0, foot["top"], width, 999)
    )
    ranks = re.search(r"Card flipped((?: \w+){13})", rules)[1].split()
    lines = re.findall(r"(At home|Otherwise|Your score)((?: \d+){13})", rules)
    return Page(
        rules=rules,
        starters=re.findall(r"Q\d (\w+) start", rules),
        rows=rows,
        circles=circles,
        takes_out=cards_in(re.search(r"the other coach takes out (.*?)\.|$", rules)[1] or ""),
        strip={label: dict(zip(ranks, map(int, scores.split()), strict=True)) for label, scores in lines},
    )


def cards_in(text):
    return [
        card for suit, low, high in re.findall("([♠♦♥♣])" + RANGE, text) for card in named(low, high, suit)
    ]


def read_pages(content):
    return [read_page(page) for page in pages(content) if page.search("PLAYER")]


def smallest_box_mm(page):
    return min(each["width"] for each in squares(page)) / MM


def shuffled(seed, decks=6):
    """Enough cards for one coach's game."""
    cards = [rank + suit for rank in RANKS for suit in "♠♦♥♣"] * decks
    random.Random(seed).shuffle(cards)
    return cards


def typed(cards):
    return " ".join(cards).translate(LETTERS)


def opening(both, decks, short, even):
    """The score before the first turn, and the side that wins a tie."""
    score, wins_ties = [0, 0], None
    if even:
        assert "the lower rating starts ahead by the difference (½ wins ties)" in both[0].rules
        ratings = [float(re.search(r"Rating (\S+)", page.rules)[1].replace("−", "-")) for page in both]
        lower, difference = ratings.index(min(ratings)), max(ratings) - min(ratings)
        score[lower], wins_ties = int(difference), lower if difference % 1 else None
    for side, page in enumerate(both if short else ()):
        line = page.strip.get("Your score") or page.strip["Otherwise" if side or even else "At home"]
        change = re.search(r"Change their Q3 score by ([+−]\d+)", both[1 - side].rules)
        score[side] += line[next(decks[side])[:-1]] + (int(change[1].replace("−", "-")) if change else 0)
    return score, wins_ties


def play_alone(both, decks, short=False, even=False):
    """Both teams do as "Alone?" says. Yields each turn's side, player, cards and score."""
    rules, decks = both[0].rules, list(map(iter, decks))
    rounds = int(re.search(r"(\d) rounds, no shooter twice", rules)[1])
    rally = re.search(r"While trailing by (\d+) to (\d+), your (\w+) count as (\w+)", rules)
    missed = re.search(r"Rebound cancels your (\S+):", rules)[1]
    blocked = re.search(r"Block cancels their (\S+):", rules)[1]
    for rule in ("leader starts each round (tied: home)", "one box a player", "only in its column"):
        assert rule in rules
    score, wins_ties = opening(both, decks, short, even)

    def circles_of(period):
        left = [{kind: counts[period] for kind, counts in page.circles.items()} for page in both]
        for side in (0, 1) if even else (1,):
            left[side]["Rebound"] -= left[side]["house"]
        return left

    def turn(side, row, circles, crunch=False):
        cards, rallying = [], crunch and int(rally[1]) <= score[1 - side] - score[side] <= int(rally[2])
        while True:
            cards.append(card := next(each for each in decks[side] if each not in both[1 - side].takes_out))
            result = row.chart[card.replace(SUIT_NAMES[rally[3]], SUIT_NAMES[rally[4]]) if rallying else card]
            own, kind = (circles[side], "Rebound") if result == missed else (circles[1 - side], "Block")
            if result not in (missed, blocked) or not own[kind]:
                score[side] += int(result) if result.startswith("+") else 0
                return side, row.name, cards, tuple(score)
            own[kind] -= 1

    for quarter, starter in list(enumerate(both[0].starters))[-1 if short else 0 :]:
        circles, sides = circles_of(quarter), (0, 1) if starter in ("home", "you") else (1, 0)
        orders = [
            [(side, row) for lap in range(99) for row in both[side].rows if row.boxes[quarter] > lap]
            for side in sides
        ]
        for pair in zip_longest(*orders):
            yield from (turn(side, row, circles) for side, row in filter(None, pair))
    circles = circles_of(-1)
    while True:
        for number in range(1, rounds + 1):
            for side in (0, 1) if score[0] >= score[1] else (1, 0):
                (row,) = (row for row in both[side].rows if row.alone.startswith(f"alone: {number}"))
                yield turn(side, row, circles, crunch=True)
        if score[0] != score[1] or wins_ties is not None:
            return
