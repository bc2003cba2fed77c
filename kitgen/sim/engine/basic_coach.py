"""The basic game's two coaches: the solitaire coach of the printed rules, and the sharpest that we know."""

from kitgen.game.basic import CRUNCH_TURNS, QUARTERS
from kitgen.game.deck import DECK_SIZE
from kitgen.sim.engine.basic_rules import (
    cancel,
    canceller,
    counts_as,
    flip,
    in_crunch_time,
    is_rallying,
    may_cancel,
    own_deck,
    write_in,
)
from kitgen.sim.engine.basic_state import LOST, PLUS_THREE, PLUS_TWO, BasicSide, BasicState
from kitgen.sim.engine.state import NEVER, NONE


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
        for quarter in range(game.period + 1, QUARTERS):
            turns += offense.boxes[other][quarter]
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
    deck, rallying = own_deck(game), is_rallying(game)
    for card in range(DECK_SIZE + 1):
        game.better_than[card] = card > 0 and deck.left == 0  # an empty deck is about to be a whole one
    for at in range(deck.left):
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
    return DECK_SIZE * DECK_SIZE * (above[ends[0]] + above[ends[1]] + above[ends[2]]) // above[DECK_SIZE]
