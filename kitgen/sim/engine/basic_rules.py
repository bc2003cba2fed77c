"""The basic game's table and its rules: quarters, turns, circles and crunch time."""

from dataclasses import dataclass, field

from kitgen.game.basic import CRUNCH_TURNS, MOST_ROWS, PERIODS, QUARTERS, RALLY_BEHIND, RALLY_SUITS, Flip
from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, SUITS
from kitgen.game.rules import MOST_OVERTIMES
from kitgen.sim.engine.chance import below, draw_from, shuffle
from kitgen.sim.engine.state import AWAY, HOME, NONE, Deck, Generator, numbers, pair

PLUS_THREE, PLUS_TWO, PLUS_ONE, LOST, MISSED = map(int, Flip)
RALLY_FROM, RALLY_TO = map(SUITS.index, RALLY_SUITS)


@dataclass(slots=True)
class BasicSide:
    """One coach's page. Players are numbered by their rows."""

    # What is printed.
    rows: int = 0
    run_ends: list[list[int]] = numbers(MOST_ROWS, len(Flip))  # the first card past each of a chart's runs
    boxes: list[list[int]] = numbers(MOST_ROWS, QUARTERS)
    crunch: list[int] = numbers(CRUNCH_TURNS)
    blocks: list[int] = numbers(PERIODS)
    rebounds: list[int] = numbers(PERIODS)
    starts: list[int] = numbers(SUIT_SIZE)  # for each rank; all the same, unless the game opens with a flip
    taken_out: list[int] = numbers(DECK_SIZE)  # whether the other team's defense names this card

    sharp: int = False  # or else the solitaire coach

    # The game so far.
    opening_card: int = NONE
    start: int = 0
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
    opens_with_flip: int = False
    wins_ties: int = NONE  # the side that has a half point in hand
    kids: int = False  # their circles last the whole game, and crunch time has no rules of its own

    period: int = 0  # the quarters from 0, then crunch time, and crunch time again after each tie
    ball: int = HOME
    over: int = False
    winner: int = NONE
    card: int = NONE  # the last one flipped
    better_than: list[int] = numbers(DECK_SIZE + 1)  # how many cards are left above each, as last counted


def tip_off_basic(game: BasicState) -> None:
    """Begin a game. A short one begins with a flip for each team, before any card is taken out."""
    game.period, game.over = game.first_quarter, False
    for at in (HOME, AWAY):
        shuffle(game.decks[at])
    for at in (HOME, AWAY):
        game.ball, side = at, game.sides[at]
        if game.opens_with_flip:
            side.opening_card = draw_from(own_deck(game), game.generator)
        side.start = side.starts[side.opening_card % SUIT_SIZE]
        side.score = side.start
    begin_period(game)


def in_crunch_time(game: BasicState) -> bool:
    return game.period >= QUARTERS


def begin_period(game: BasicState) -> None:
    """Shuffle, and lay out this period's boxes and circles.

    In crunch time every player has one box, and a coach has turns for only three of them.
    """
    keeps_circles = game.period > QUARTERS or (game.kids > 0 and in_crunch_time(game))
    for at in (HOME, AWAY):
        side = game.sides[at]
        shuffle(game.decks[at])
        side.last_row, side.turns_left = NONE, 0
        for row in range(side.rows):
            side.empty[row] = 1 if in_crunch_time(game) else side.boxes[row][game.period]
            side.turns_left += side.empty[row]
        if in_crunch_time(game):
            side.turns_left = CRUNCH_TURNS
        if not keeps_circles:
            side.blocks_left, side.rebounds_left = side.blocks[game.period], side.rebounds[game.period]
    game.ball = round_starter(game)


def round_starter(game: BasicState) -> int:
    """Home starts quarters 1 and 3. Children play crunch time in the order of the last quarter."""
    if in_crunch_time(game) and not game.kids:
        return leader(game)
    return min(game.period, QUARTERS - 1) % 2


def leader(game: BasicState) -> int:
    """Give the team that is ahead, or the home team if they are level."""
    return AWAY if game.sides[AWAY].score > game.sides[HOME].score else HOME


def own_deck(game: BasicState) -> Deck:
    return game.decks[HOME if game.shared_deck else game.ball]


def is_rallying(game: BasicState) -> bool:
    behind = game.sides[1 - game.ball].score - game.sides[game.ball].score
    return not game.kids and in_crunch_time(game) and RALLY_BEHIND[0] <= behind <= RALLY_BEHIND[1]


def counts_as(card: int, rallying: bool) -> int:
    if rallying and card // SUIT_SIZE == RALLY_FROM:
        return card + (RALLY_TO - RALLY_FROM) * SUIT_SIZE
    return card


def flip(game: BasicState, row: int) -> int:
    """Flip a card for the player on this row, and give its result, or NONE if a stacked deck has run out.

    To pass over the cards that the defense names is the same as to have taken them out.
    """
    side, card = game.sides[game.ball], draw_from(own_deck(game), game.generator)
    while card != NONE and side.taken_out[card]:
        card = draw_from(own_deck(game), game.generator)
    game.card = card
    if card == NONE:
        return NONE
    card, result = counts_as(card, is_rallying(game)), 0
    for run in range(MISSED):
        result += card >= side.run_ends[row][run]
    return result


def may_cancel(game: BasicState, result: int) -> bool:
    """The defense may Block a +2, and the offense may Rebound a MISS."""
    if result == PLUS_TWO:
        return game.sides[1 - game.ball].blocks_left > 0
    return result == MISSED and game.sides[game.ball].rebounds_left > 0


def canceller(game: BasicState, result: int) -> BasicSide:
    return game.sides[1 - game.ball if result == PLUS_TWO else game.ball]


def cancel(game: BasicState, result: int) -> None:
    if result == PLUS_TWO:
        canceller(game, result).blocks_left -= 1
    else:
        canceller(game, result).rebounds_left -= 1


def write_in(game: BasicState, row: int, result: int) -> None:
    """Fill the box, and pass the ball. A coach who has no empty box is skipped."""
    side, other = game.sides[game.ball], game.sides[1 - game.ball]
    points = max(3 - result, 0)
    side.score += points
    side.points[row] += points
    side.empty[row] -= 1
    side.turns_left -= 1
    side.last_row = row
    if side.turns_left == other.turns_left == 0:
        end_period(game)
    elif in_crunch_time(game) and side.turns_left == other.turns_left:
        game.ball = round_starter(game)
    elif other.turns_left > 0:
        game.ball = 1 - game.ball


def end_period(game: BasicState) -> None:
    home, away = game.sides[HOME], game.sides[AWAY]
    if game.period == QUARTERS:
        home.regulation_score, away.regulation_score = home.score, away.score
    if in_crunch_time(game) and home.score != away.score:
        game.over, game.winner = True, leader(game)
    elif in_crunch_time(game) and game.wins_ties != NONE:
        game.over, game.winner = True, game.wins_ties
    elif game.period == QUARTERS + MOST_OVERTIMES:
        game.over, game.winner = True, below(game.generator, 2)
    else:
        game.period += 1
        begin_period(game)
