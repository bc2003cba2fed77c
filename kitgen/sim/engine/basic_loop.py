"""The loop that plays basic games in bulk."""

from collections.abc import Sequence

from kitgen.sim.engine.basic_coach import play_turn
from kitgen.sim.engine.basic_rules import tip_off_basic
from kitgen.sim.engine.basic_state import BasicState
from kitgen.sim.engine.chance import start_generator
from kitgen.sim.engine.loops import HOME_POINTS, HOME_REGULATION, HOME_WON, LAST_STRETCH, Integers
from kitgen.sim.engine.state import AWAY, HOME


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
