"""The two loops that are run in bulk: whole games, and one card drilled by itself."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import FACES, POSITIONS
from kitgen.sim.engine.chance import WORD, next_word, shuffle, start_generator
from kitgen.sim.engine.clock import step, tip_off, winner
from kitgen.sim.engine.state import AWAY, COLUMNS, HOME, POINTS, GameState, Side
from kitgen.sim.engine.turn import take_turn

Integers = NDArray[np.int64]

# A row of `matchups`, and a row of `finals`.
HOME_TEAM, AWAY_TEAM, HOME_COURT, HOME_START, AWAY_START, TIE_GOES_TO = range(6)
HOME_POINTS, AWAY_POINTS, HOME_REGULATION, AWAY_REGULATION, HOME_WON, LAST_STRETCH, FINAL_COLUMNS = range(7)

# A drill's measures of one deal: the tally's columns up to the free throws, and then these.
BITS, BALL_CHANGES, MEASURES = range(POINTS + 3, POINTS + 6)
DEAL_TURNS = DECK_SIZE // 3  # a turn takes three cards at most, so a deal never empties the deck
# A drill's counts of chance itself: each playing card, each die face, and cards seen twice in a deal.
REPEATS = DECK_SIZE + FACES


def play_games(
    tables: Sequence[GameState],
    homes: Sequence[Side],
    aways: Sequence[Side],
    matchups: Integers,
    runs: int,
    seed: int,
    first: int,
    finals: Integers,
    tallies: Integers,
) -> None:
    """Fill `finals` with the games numbered from `first`. Game n belongs to matchup n // runs."""
    table = tables[0]
    for row in range(len(finals)):
        number = first + row
        matchup = matchups[number // runs]
        if row == 0 or number % runs == 0:
            table.sides[HOME] = homes[matchup[HOME_TEAM]]
            table.sides[AWAY] = aways[matchup[AWAY_TEAM]]
            table.home_court = int(matchup[HOME_COURT])

        table.tie_goes_to = int(matchup[TIE_GOES_TO])
        start_generator(table.generator, seed, number)
        tip_off(table, int(matchup[HOME_START]), int(matchup[AWAY_START]))
        while not table.over:
            step(table)

        home, away = table.sides[HOME], table.sides[AWAY]
        finals[row, HOME_POINTS], finals[row, AWAY_POINTS] = home.score, away.score
        finals[row, HOME_REGULATION], finals[row, AWAY_REGULATION] = (
            home.regulation_score,
            away.regulation_score,
        )
        finals[row, HOME_WON] = winner(table) == HOME
        finals[row, LAST_STRETCH] = table.stretch
        if row == len(finals) - 1 or (number + 1) % runs == 0:
            hand_in(home, tallies[matchup[HOME_TEAM]])
            hand_in(away, tallies[matchup[AWAY_TEAM]])


def hand_in(side: Side, total: Integers) -> None:
    for player in range(side.squad):
        for column in range(COLUMNS):
            total[player, column] += side.tally[player][column]
            side.tally[player][column] = 0


def drill_cards(
    tables: Sequence[GameState],
    sides: Sequence[Side],
    deals: int,
    one_and_one: int,
    two_shots: int,
    seed: int,
    first: int,
    sums: Integers,
    products: Integers,
    chance: Integers,
    deal: Integers,
) -> None:
    """Give each player of one side every turn of `deals` fresh decks, against no defender.

    A deal is a fixed number of turns, so each turn's odds are exactly those of a full deck.
    `one_and_one` and `two_shots` are the shares of deals played in each bonus, out of 2**32.
    """
    table = tables[0]
    table.sides[HOME] = sides[0]
    offense, defense = table.sides[HOME], table.sides[AWAY]
    for face in range(FACES):
        offense.faces[face] = 0
    for player in range(offense.squad):
        start_generator(table.generator, seed, first + player)
        for position in range(POSITIONS):
            offense.floor[position] = player
        for _ in range(deals):
            shuffle(table.decks[HOME])
            luck = next_word(table.generator)
            team_fouls = 2 if luck < two_shots else 1 if WORD - luck < one_and_one else 0
            offense.score = table.bits = changes = seen = 0
            for _ in range(DEAL_TURNS):
                defense.team_fouls = team_fouls
                changes += take_turn(table, offense, defense)
                chance[table.turn.card] += 1
                chance[DECK_SIZE + table.turn.die - 1] += 1
                chance[REPEATS] += (seen >> table.turn.card) & 1
                seen |= 1 << table.turn.card

            for column in range(BITS):
                deal[column] = offense.tally[player][column]
                offense.tally[player][column] = 0
            deal[POINTS], deal[BITS], deal[BALL_CHANGES] = offense.score, table.bits, changes
            for row in range(MEASURES):
                sums[player, row] += deal[row]
                for column in range(MEASURES):
                    products[player, row, column] += deal[row] * deal[column]
