"""Many basic games at once. A seed gives the same games on any number of threads."""

import math
from dataclasses import dataclass

import numpy as np

from kitgen.game.basic import MOST_ROWS, QUARTERS, BasicGame
from kitgen.game.progress import Progress, quietly
from kitgen.sim import compiled
from kitgen.sim.basic.setup import basic_state
from kitgen.sim.bulk import CHUNK, SEED_MASK, Floats
from kitgen.sim.engine import basic_loop, loops
from kitgen.sim.engine.loops import Integers


@dataclass(frozen=True)
class BasicTotals:
    """Means over `runs` games. Pairs are (home, away), and scores include the start."""

    runs: int
    points: tuple[float, float]
    regulation_points: tuple[float, float]  # after the first crunch time
    home_wins: float
    overtimes: float  # the share of games in which crunch time was played again
    margin_sd: float
    player_points: Floats  # [side, row of its page]

    @property
    def margin(self) -> float:
        return self.points[0] - self.points[1]


def play_basic_games(
    game: BasicGame,
    runs: int,
    seed: int = 0,
    *,
    shared_deck: bool = False,
    sharp: int | None = None,
    progress: Progress = quietly,
) -> BasicTotals:
    """The solitaire coach has both teams, unless the side numbered `sharp` is coached as well as we can."""
    blank = basic_state(game, shared_deck=shared_deck, sharp=sharp)
    size = min(compiled.affordable(CHUNK), math.ceil(runs / 2))
    play_games = compiled.loop(basic_loop.play_pages)

    def play_chunk(first: int) -> tuple[Integers, Integers]:
        finals = np.zeros((min(size, runs - first), loops.FINAL_COLUMNS), np.int64)
        tallies = np.zeros((2, MOST_ROWS), np.int64)
        play_games(compiled.seated([blank]), seed & SEED_MASK, first, finals, tallies)
        finals[:, loops.LAST_STRETCH] = finals[:, loops.LAST_STRETCH] > QUARTERS
        squares = (finals[:, loops.HOME_POINTS] - finals[:, loops.AWAY_POINTS]) ** 2
        return np.append(finals.sum(axis=0), squares.sum()), tallies

    sums, tallies = np.zeros(loops.FINAL_COLUMNS + 1, np.int64), np.zeros((2, MOST_ROWS), np.int64)
    for done, (more, tally) in enumerate(compiled.in_parallel(play_chunk, range(0, runs, size)), 1):
        sums, tallies = sums + more, tallies + tally
        progress("Playing games", min(done * size, runs), runs)
    means = (sums / runs).tolist()
    home, away = means[loops.HOME_POINTS], means[loops.AWAY_POINTS]
    return BasicTotals(
        runs=runs,
        points=(home, away),
        regulation_points=(means[loops.HOME_REGULATION], means[loops.AWAY_REGULATION]),
        home_wins=means[loops.HOME_WON],
        overtimes=means[loops.LAST_STRETCH],
        margin_sd=math.sqrt(max(means[-1] - (home - away) ** 2, 0) * runs / max(runs - 1, 1)),
        player_points=tallies / runs,
    )
