"""The box score's rebounds, assists, steals and blocks. They never change the game."""

from kitgen.game.deck import SUIT_SIZE
from kitgen.sim.engine.coach import plan_row
from kitgen.sim.engine.state import (
    ASSISTS,
    BLOCK,
    BLOCKS,
    MISS,
    MISSED_THREE,
    POINTS_OF,
    REBOUND_THREE,
    REBOUND_TWO,
    REBOUNDS,
    STEAL,
    STEALS,
    TURNOVER,
    GameState,
    Side,
)


def give_credits(game: GameState, offense: Side, defense: Side) -> None:
    """For the turn that was just taken."""
    turn = game.turn
    outcome, card = turn.outcome, turn.card
    if turn.free_throws:
        card = turn.free_throw_cards[turn.free_throws - 1]
        if not offense.free_throw_good[turn.player][card]:
            credit(game, defense, REBOUNDS, card)
    elif POINTS_OF[outcome]:
        credit(game, offense, ASSISTS, card)
    elif outcome in (REBOUND_TWO, REBOUND_THREE):
        credit(game, offense, REBOUNDS, card)
    elif outcome in (MISS, MISSED_THREE, BLOCK):
        credit(game, defense, REBOUNDS, card)
    if outcome in (MISS, TURNOVER):
        credit(game, defense, BLOCKS if outcome == MISS else STEALS, card)
    elif outcome in (BLOCK, STEAL):
        defense.tally[turn.defender][BLOCKS if outcome == BLOCK else STEALS] += 1


def credit(game: GameState, side: Side, column: int, card: int) -> None:
    """The card's rank names a position, or nobody. Nobody assists himself."""
    position = side.credits[plan_row(game)][(column - REBOUNDS) * SUIT_SIZE + card % SUIT_SIZE] - 1
    if position >= 0 and not (column == ASSISTS and position == game.turn.position):
        side.tally[side.floor[position]][column] += 1
