"""The two loops that are run in bulk: whole games, and one card drilled by itself."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import FACES, POSITIONS
from kitgen.sim.engine.chance import WORD, next_word, shuffle, start_generator
from kitgen.sim.engine.clock import change_possession, tip_off, winner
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


def start_game(game: GameState, matchup: Sequence[int], seed: int, number: int) -> None:
    game.home_court, game.tie_goes_to = int(matchup[HOME_COURT]), int(matchup[TIE_GOES_TO])
    start_generator(game.generator, seed, number)
    tip_off(game, int(matchup[HOME_START]), int(matchup[AWAY_START]))


def play_games(
    games: Sequence[GameState],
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
    game = games[0]
    for row in range(len(finals)):
        number = first + row
        matchup = matchups[number // runs]
        if row == 0 or number % runs == 0:
            game.sides[HOME] = homes[matchup[HOME_TEAM]]
            game.sides[AWAY] = aways[matchup[AWAY_TEAM]]
        start_game(game, matchup, seed, number)
        while not game.over:
            if take_turn(game, game.sides[game.ball], game.sides[1 - game.ball]):
                change_possession(game)

        home, away = game.sides[HOME], game.sides[AWAY]
        finals[row, HOME_POINTS], finals[row, AWAY_POINTS] = home.score, away.score
        finals[row, HOME_REGULATION] = home.regulation_score
        finals[row, AWAY_REGULATION] = away.regulation_score
        finals[row, HOME_WON] = winner(game) == HOME
        finals[row, LAST_STRETCH] = game.stretch
        if row == len(finals) - 1 or (number + 1) % runs == 0:
            hand_in(home, tallies[matchup[HOME_TEAM]])
            hand_in(away, tallies[matchup[AWAY_TEAM]])


def hand_in(side: Side, total: Integers) -> None:
    for player in range(side.squad):
        for column in range(COLUMNS):
            total[player, column] += side.tally[player][column]
            side.tally[player][column] = 0


def drill_cards(
    games: Sequence[GameState],
    sides: Sequence[Side],
    deals: int,
    bonus: tuple[int, int],
    seed: int,
    first: int,
    totals: tuple[Integers, Integers, Integers, Integers],
) -> None:
    """Give each player of one side every turn of `deals` fresh decks, against no defender.

    A deal is a fixed number of turns, so each turn's odds are exactly those of a full deck.
    `bonus` has the shares of deals played with one-and-one and with two shots, out of 2**32.
    """
    game, (one_and_one, two_shots), (sums, products, chance, deal) = games[0], bonus, totals
    game.sides[HOME] = sides[0]
    offense, defense = game.sides[HOME], game.sides[AWAY]
    for face in range(FACES):
        offense.faces[face] = 0
    for player in range(offense.squad):
        start_generator(game.generator, seed, first + player)
        for position in range(POSITIONS):
            offense.floor[position] = player
        for _ in range(deals):
            shuffle(game.decks[HOME])
            luck = next_word(game.generator)
            team_fouls = 2 if luck < two_shots else 1 if WORD - luck < one_and_one else 0
            offense.score = game.bits = changes = seen = 0
            for _ in range(DEAL_TURNS):
                defense.team_fouls = team_fouls
                changes += take_turn(game, offense, defense)
                chance[game.turn.card] += 1
                chance[DECK_SIZE + game.turn.die - 1] += 1
                chance[REPEATS] += (seen >> game.turn.card) & 1
                seen |= 1 << game.turn.card

            for column in range(BITS):
                deal[column] = offense.tally[player][column]
                offense.tally[player][column] = 0
            deal[POINTS], deal[BITS], deal[BALL_CHANGES] = offense.score, game.bits, changes
            for row in range(MEASURES):
                sums[player, row] += deal[row]
                for column in range(MEASURES):
                    products[player, row, column] += deal[row] * deal[column]
