"""Read printed cards back, knowing only what a player with a ruler would know."""

import io
import re
from dataclasses import replace
from itertools import groupby

import numpy as np
import pdfplumber
import pypdfium2
from pypdf import PdfReader

from kitgen.api.printing import layout_files
from kitgen.render.cards.front import PlayerCard
from kitgen.render.layouts.layout import load_layout
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions

MM = 72 / 25.4
TOUCH = 0.3  # points that a letter such as j may reach under its neighbor
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
RANGE = r"(10|[2-9AJQK])(?:–(10|[2-9AJQK]))?"
RESULT = r"(\+3|\+2|2SHOTS|FOUL|TURN|REBOUND|REB|MISS3|MISS|BLOCK|STEAL)"


_CARDS = {}  # by a kit's id, with the kit itself so that the id stays its own


def cards_of(kit):
    if id(kit) not in _CARDS:
        cards = [PlayerCard.of(kit, team, player) for team, player in kit.players()]
        _CARDS[id(kit)] = kit, cards
    return list(_CARDS[id(kit)][1])


def changed(card, /, **fields):
    return card._replace(player=replace(card.player, **fields))


def printed(kit, cards, layout="home", settings=None, kids=False, **options):
    """The layout's files, and the notes."""
    look = make_look(kit, LookOptions(**options), kids=kids)
    chosen = replace(load_layout(layout, look.templates), **settings or {})
    return layout_files(kit, cards, look, chosen), look.type.take_notes()


def cards_pdf(*arguments, **options):
    return printed(*arguments, **options)[0]["cards.pdf"]


def pages(content):
    with pdfplumber.open(io.BytesIO(content)) as document:
        yield from document.pages


def texts(content):
    """Each page's text, without any spaces."""
    return ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def cuts(page):
    """Where the cut marks, which are crosses, say to cut: from the left, and from the top."""
    level = [line for line in page.lines if line["height"] == 0 and 9.9 < line["width"] < 23]
    upright = [line for line in page.lines if line["width"] == 0 and 9.9 < line["height"] < 23]
    crosses = [
        (one["x0"], other["top"])
        for one in upright
        for other in level
        if other["x0"] + 4 < one["x0"] < other["x1"] - 4 and one["top"] + 4 < other["top"] < one["bottom"] - 4
    ]
    return sorted({x for x, _ in crosses}), sorted({y for _, y in crosses})


def cut_out(page):
    """The cards on a page, in reading order."""
    xs, ys = cuts(page)
    boxes = [(xs[i], ys[j], xs[i + 1], ys[j + 1]) for j in range(len(ys) - 1) for i in range(len(xs) - 1)]
    return [card for box in boxes if (card := page.within_bbox(box)).chars]


def letters(area):
    """In the order in which they were drawn."""
    return "".join(char["text"] for char in area.chars if not char["text"].isspace())


def named(low, high, suit):
    return [rank + suit for rank in RANKS[RANKS.index(low) : RANKS.index(high or low) + 1]]


def read_ladder(card):
    """The result that is printed for each playing card. A range belongs to the suit that stands over it."""
    suits = sorted((char for char in card.chars if char["text"] in "♠♦♥♣"), key=lambda char: char["top"])[:4]
    centers = {char["text"]: (char["x0"] + char["x1"]) / 2 for char in suits}
    half = (centers["♦"] - centers["♠"]) / 2
    foot = card.search("FREE THROW")[0]["top"] - 2
    results = {}
    for suit, center in centers.items():
        column = card.within_bbox((center - half, suits[0]["bottom"] - 4, center + half, foot))
        chars = [char for char in column.chars if char["text"] not in " ↺"]
        words = [
            "".join(char["text"] for char in run) for _, run in groupby(chars, lambda char: char["fontname"])
        ]
        for label, cards in zip(words[::2], words[1::2], strict=True):
            for each in named(*re.fullmatch(RANGE, cards).groups(), suit):
                assert each not in results
                results[each] = "REBOUND" if label == "REB" else label
    return results


def read_free_throw(card):
    line = re.search("FREETHROW(.*)DEFENSE", letters(card))[1]
    whole = "".join(re.findall("any([♠♦♥♣]+)", line))
    ranges = re.findall(RANGE + "([♠♦♥♣])", line) + [("A", "K", suit) for suit in whole]
    return {each for found in ranges for each in named(*found)}


def read_claims(card):
    line = re.search("DEFENSE(.*?)Draft|DEFENSE(.*?)Plays", letters(card))[0]
    claims = re.findall(RANGE + "([♠♣])" + RESULT.replace("MISS3|", ""), line)
    return {each: result for low, high, suit, result in claims for each in named(low, high, suit)}


def inked_words(content):
    """For each page, the left, bottom, right and top of the ink of each piece of text."""
    with pypdfium2.PdfDocument(content) as document:
        for page in document:
            text = page.get_textpage()
            yield np.array([text.get_rect(at) for at in range(text.count_rects())]).reshape(-1, 4)
            text.close()
            page.close()


def overlaps(boxes):
    """Sorted from the bottom up, a box can only overlap the next ones that start below its top."""
    boxes, found = boxes[np.argsort(boxes[:, 1])], []
    for apart in range(1, len(boxes)):
        lower, upper = boxes[:-apart], boxes[apart:]
        if (upper[:, 1] >= lower[:, 3]).all():
            break
        shared = np.minimum(lower[:, 2:], upper[:, 2:]) - np.maximum(lower[:, :2], upper[:, :2])
        found += [(lower[at], upper[at]) for at in np.flatnonzero((shared > TOUCH).all(axis=1))]
    return found


def streams(content):
    """What each page draws, with the forms that it uses."""
    for page in PdfReader(io.BytesIO(content)).pages:
        forms = [each.get_object() for each in page["/Resources"].get("/XObject", {}).values()]
        drawn = [page.get_contents(), *(form for form in forms if form["/Subtype"] == "/Form")]
        yield b" ".join(each.get_data() for each in drawn if each is not None)


def smallest_type(content):
    return min(float(size) for stream in streams(content) for size in re.findall(rb"([\d.]+) Tf", stream))


def unembedded_fonts(content):
    fonts = [
        font.get_object()
        for page in PdfReader(io.BytesIO(content)).pages
        for font in page["/Resources"].get("/Font", {}).values()
    ]
    assert fonts
    return {font["/BaseFont"] for font in fonts if "/FontFile2" not in font.get("/FontDescriptor", {})}
