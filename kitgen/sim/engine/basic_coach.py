"""The basic game's two coaches, the printed solitaire coach and the sharpest we know, and their games."""

from collections.abc import Sequence

from kitgen.game.basic import CRUNCH_TURNS
from kitgen.game.deck import DECK_SIZE
from kitgen.sim.engine.basic_rules import (
    LOST,
    PLUS_THREE,
    PLUS_TWO,
    BasicSide,
    BasicState,
    cancel,
    canceller,
    counts_as,
    flip,
    in_crunch_time,
    is_rallying,
    may_cancel,
    own_deck,
    tip_off_basic,
    write_in,
)
from kitgen.sim.engine.chance import start_generator
from kitgen.sim.engine.loops import HOME_POINTS, HOME_REGULATION, HOME_WON, LAST_STRETCH, Integers
from kitgen.sim.engine.state import AWAY, HOME, NEVER, NONE


def play_pages(
    states: Sequence[BasicState], seed: int, first: int, finals: Integers, points: Integers
) -> None:
    """Fill `finals` with the basic games numbered from `first`, and `points` with each player's total."""
    game = states[0]
    for row in range(len(finals)):
        start_generator(game.generator, seed, first + row)
        tip_off_basic(game)
        while not game.over:
            play_turn(game)
        for at in (HOME, AWAY):
            finals[row, HOME_POINTS + at] = game.sides[at].score
            finals[row, HOME_REGULATION + at] = game.sides[at].regulation_score
        finals[row, HOME_WON] = game.winner == HOME
        finals[row, LAST_STRETCH] = game.period
    for at in (HOME, AWAY):
        for player in range(game.sides[at].rows):
            points[at, player] = game.sides[at].points[player]


def play_turn(game: BasicState) -> None:
    row = pick_player(game)
    result = flip(game, row)
    while may_cancel(game, result) and spends_circle(game, row, result):
        cancel(game, result)
        result = flip(game, row)
    write_in(game, row, result)


def pick_player(game: BasicState) -> int:
    """The solitaire coach goes down the page and round again, and takes the marked three in crunch time."""
    side = game.sides[game.ball]
    if side.sharp:
        return best_player(game, side)
    if in_crunch_time(game):
        for turn in range(CRUNCH_TURNS):
            if side.empty[side.crunch[turn]] > 0:
                return side.crunch[turn]
    row = side.last_row
    while True:
        row = row + 1 if row + 1 < side.rows else 0
        if side.empty[row] > 0:
            return row


def spends_circle(game: BasicState, row: int, result: int) -> bool:
    """The solitaire coach always does. A sharp one waits while he can expect enough better chances."""
    coach, offense = canceller(game, result), game.sides[game.ball]
    if not coach.sharp:
        return True
    count_deck(game)
    blocking = result == PLUS_TWO
    now, chances = worth_now(game, offense, row), 0
    for other in range(offense.rows):
        ends, usual = offense.run_ends[other], usual_worth(offense, other)
        turns = min(offense.empty[other] - (other == row), offense.turns_left - 1)
        if blocking and usual < now:
            chances += turns * (ends[PLUS_TWO] - ends[PLUS_THREE])
        elif not blocking and usual > now:
            chances += turns * (DECK_SIZE - ends[LOST])
    return chances < DECK_SIZE * (coach.blocks_left if blocking else coach.rebounds_left)


def best_player(game: BasicState, side: BasicSide) -> int:
    """Whoever gains most from the cards that are left.

    In crunch time it is whoever does best with them. So it is while the other team has Blocks to spend,
    since a second flip costs the best chart least.
    """
    count_deck(game)
    best, most = NONE, -NEVER
    best_chart = in_crunch_time(game) or game.sides[1 - game.ball].blocks_left > 0
    for row in range(side.rows):
        if side.empty[row] > 0:
            worth = worth_now(game, side, row) - (0 if best_chart else usual_worth(side, row))
            if worth > most:
                best, most = row, worth
    return best


def count_deck(game: BasicState) -> None:
    """Note how many cards in play are left above each card on the ladder."""
    deck, side, rallying = own_deck(game), game.sides[game.ball], is_rallying(game)
    for card in range(DECK_SIZE + 1):
        game.better_than[card] = 0
    for at in range(deck.left):
        if not side.taken_out[deck.cards[at]]:
            game.better_than[1 + counts_as(deck.cards[at], rallying)] += 1
    for card in range(DECK_SIZE):
        game.better_than[card + 1] += game.better_than[card]


def usual_worth(side: BasicSide, row: int) -> int:
    """A chart's points in 52 times 52 flips. The end of each scoring run is a point for all above."""
    ends = side.run_ends[row]
    return DECK_SIZE * (ends[0] + ends[1] + ends[2])


def worth_now(game: BasicState, side: BasicSide, row: int) -> int:
    """The same, from the cards that were last counted."""
    ends, above = side.run_ends[row], game.better_than
    if above[DECK_SIZE] == 0:  # an empty deck is about to be a whole one
        return usual_worth(side, row)
    return DECK_SIZE * DECK_SIZE * (above[ends[0]] + above[ends[1]] + above[ends[2]]) // above[DECK_SIZE]
