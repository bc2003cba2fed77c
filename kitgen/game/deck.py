"""The 52 playing cards, numbered by their place on the ladder: ♠ K to A, ♦, ♥, then ♣."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from kitgen.game.errors import InputError

DECK_SIZE = 52
SUIT_SIZE = 13
SUITS = "♠♦♥♣"
SUIT_LETTERS = "SDHC"
MOST_CLAIMS = 4  # in each black suit, from the ace up
RANKS = ("K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A")


class Span(NamedTuple):
    """Neighboring ranks of one suit. Ace is low, so `low` lies further down the ladder."""

    suit: str
    low: str
    high: str

    @property
    def ranks(self) -> str:
        return self.low if self.low == self.high else f"{self.low}–{self.high}"

    def __str__(self) -> str:
        return self.ranks + self.suit


def place(rank: str, suit: str) -> int:
    return SUITS.index(suit) * SUIT_SIZE + RANKS.index(rank)


def ace_up(suit: str) -> tuple[int, ...]:
    return tuple(place(rank, suit) for rank in reversed(RANKS))


def label(card: int) -> str:
    """As it is printed: Q♠."""
    return RANKS[card % SUIT_SIZE] + SUITS[card // SUIT_SIZE]


def code(card: int) -> str:
    """As it is typed: QS."""
    return RANKS[card % SUIT_SIZE] + SUIT_LETTERS[card // SUIT_SIZE]


def spans(cards: Iterable[int]) -> list[Span]:
    """The fewest ranges that name exactly these cards, in ladder order.

    >>> [str(span) for span in spans(range(11, 16))]
    ['A–2♠', 'J–K♦']
    """
    found = []
    for _, run in groupby(enumerate(sorted(cards)), lambda at: (at[1] - at[0], at[1] // SUIT_SIZE)):
        places = [card for _, card in run]
        top, bottom = places[0], places[-1]
        found.append(Span(SUITS[top // SUIT_SIZE], RANKS[bottom % SUIT_SIZE], RANKS[top % SUIT_SIZE]))
    return found


def parse_cards(text: str) -> tuple[int, ...]:
    """Read cards such as "QS 10D 7♥"."""
    known = {name(card): card for card in range(DECK_SIZE) for name in (code, label)}
    cards = []
    for word in re.findall(r"[^\s,]+", text):
        spelled = re.sub("^T", "10", word.upper())
        if spelled not in known:
            raise InputError(
                f'"{word}" is not a playing card. Write a rank (A, 2 to 10, J, Q, K) and a suit '
                '(S, D, H, C), as in "QS 10D 7H".'
            )
        cards.append(known[spelled])
    return tuple(cards)


FREE_THROW_MISS_ORDER = ace_up("♥") + ace_up("♣") + ace_up("♦") + ace_up("♠")
STOP_CARDS, LAPSE_CARDS = (ace_up(suit)[:MOST_CLAIMS] for suit in "♠♣")  # those that a defender may claim
HOME_CARDS = ace_up("♣")[MOST_CLAIMS:][:2]  # the lowest misses that no defender can claim
# A changed team's sheet can make the next misses +2, or the lowest baskets that cannot be claimed a miss.
GOOD_TEAMWORK = ace_up("♣")[MOST_CLAIMS + len(HOME_CARDS) :][:4]
POOR_TEAMWORK = ace_up("♠")[MOST_CLAIMS:][:4]


def free_throw_misses(good: int) -> tuple[int, ...]:
    """The cards that miss, for a shooter who scores on `good` of the 52.

    >>> [str(span) for span in spans(free_throw_misses(37))]
    ['A–K♥', 'A–2♣']
    """
    return FREE_THROW_MISS_ORDER[: DECK_SIZE - good]
