"""All that is on the table during a basic game."""

from dataclasses import dataclass, field

from kitgen.game.basic import CRUNCH_TURNS, MOST_ROWS, QUARTERS, Flip
from kitgen.game.deck import DECK_SIZE
from kitgen.sim.engine.state import HOME, NONE, Deck, Generator, numbers, pair

PLUS_THREE, PLUS_TWO, PLUS_ONE, LOST, MISSED = map(int, Flip)


@dataclass(slots=True)
class BasicSide:
    """One coach's page. Players are numbered by their rows."""

    # What is printed.
    rows: int = 0
    run_ends: list[list[int]] = numbers(MOST_ROWS, len(Flip))  # the first card past each of a chart's runs
    boxes: list[list[int]] = numbers(MOST_ROWS, QUARTERS)
    crunch: list[int] = numbers(CRUNCH_TURNS)
    blocks: int = 0
    rebounds: int = 0
    start: int = 0

    sharp: int = False  # or else the solitaire coach

    # The game so far.
    empty: list[int] = numbers(MOST_ROWS)  # boxes in this period
    turns_left: int = 0  # in this period
    last_row: int = NONE
    blocks_left: int = 0
    rebounds_left: int = 0
    score: int = 0
    regulation_score: int = 0
    points: list[int] = numbers(MOST_ROWS)  # summed over every game that this table has played


@dataclass(slots=True)
class BasicState:
    sides: list[BasicSide] = pair(BasicSide)
    decks: list[Deck] = pair(Deck)
    generator: Generator = field(default_factory=Generator)
    shared_deck: int = False
    first_quarter: int = 0
    rallies: int = True  # whether crunch time has rallies, and its leader goes first

    period: int = 0  # the quarters from 0, then crunch time, and crunch time again after each tie
    ball: int = HOME
    over: int = False
    winner: int = NONE
    card: int = NONE  # the last one flipped
    better_than: list[int] = numbers(DECK_SIZE + 1)  # how many cards are left above each, as last counted
