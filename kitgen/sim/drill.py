"""Play each card by itself, many thousands of times, to set beside its exact odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kitgen.game.deck import DECK_SIZE
from kitgen.game.progress import Progress, quietly
from kitgen.game.rules import Bonus
from kitgen.game.soundness import LARGEST_SQUAD
from kitgen.game.team import Player
from kitgen.sim import compiled
from kitgen.sim.bulk import SEED_MASK
from kitgen.sim.engine import loops
from kitgen.sim.engine.loops import MEASURES, REPEATS, Integers
from kitgen.sim.engine.state import GameState, HouseRules, Side
from kitgen.sim.setup import cards_side

FEWEST_JOBS = 8


@dataclass(frozen=True)
class Drill:
    """For each player, the sum over `deals` deals of each measure, and of each product of two."""

    deals: int
    sums: Integers
    products: Integers
    cards_drawn: Integers  # how often each playing card opened a turn, over all players
    faces_rolled: Integers
    repeats: int  # cards seen twice between shuffles


def drill(
    players: Sequence[Player], bonus: Bonus, deals: int, seed: int, progress: Progress = quietly
) -> Drill:
    # The drill sets the defense's team fouls to 0, 1 or 2 before each turn, to choose the bonus.
    rules = HouseRules(one_and_one_from=2, two_shots_from=3)
    nobody = Side(squad=1, claimed=[bytes(DECK_SIZE)])
    shares = round(bonus.one_and_one * 2**32), round(bonus.two_shots * 2**32)
    sums = np.zeros((len(players), MEASURES), np.int64)
    products = np.zeros((len(players), MEASURES, MEASURES), np.int64)
    drill_cards = compiled.loop(loops.drill_cards)

    size = min(math.ceil(len(players) / FEWEST_JOBS), LARGEST_SQUAD)
    blank = compiled.seated([GameState(rules, sides=[nobody, nobody])])
    jobs = range(0, len(players), size)
    sides = compiled.seated([cards_side(tuple(players[first : first + size])) for first in jobs])

    def drill_some(first: int) -> Integers:
        some, side = slice(first, first + size), sides[first // size :]
        chance, deal = np.zeros(REPEATS + 1, np.int64), np.zeros(MEASURES, np.int64)
        totals = sums[some], products[some], chance, deal
        drill_cards(blank.copy(), side, deals, *shares, seed & SEED_MASK, first, *totals)
        return chance

    chance = np.zeros(REPEATS + 1, np.int64)
    for done, counts in enumerate(compiled.in_parallel(drill_some, jobs), 1):
        chance += counts
        progress("Checking cards", done, len(jobs))
    return Drill(deals, sums, products, chance[:DECK_SIZE], chance[DECK_SIZE:REPEATS], int(chance[REPEATS]))
