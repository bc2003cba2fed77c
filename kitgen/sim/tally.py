"""Read a row of the engine's tally."""

from collections.abc import Sequence

from kitgen.game.figures import CREDITS
from kitgen.game.odds import Output
from kitgen.sim.engine import state


def credits(tally: Sequence[float]) -> dict[str, float]:
    return dict(zip(CREDITS, tally[state.REBOUNDS :], strict=True))


def output(tally: Sequence[float]) -> Output:
    missed_twos = tally[state.MISS] + tally[state.BLOCK] + tally[state.REBOUND_TWO]
    return Output(
        twos=tally[state.TWO],
        two_attempts=tally[state.TWO] + missed_twos,
        threes=tally[state.THREE],
        three_attempts=tally[state.THREE] + tally[state.MISSED_THREE] + tally[state.REBOUND_THREE],
        free_throws=tally[state.FREE_THROWS],
        free_throw_attempts=tally[state.FREE_THROW_ATTEMPTS],
        turnovers=tally[state.TURNOVER] + tally[state.STEAL],
        rebounds=tally[state.REBOUND_TWO] + tally[state.REBOUND_THREE],
    )
