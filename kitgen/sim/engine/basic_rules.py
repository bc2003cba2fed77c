"""The basic game's rules: quarters, turns, circles and crunch time."""

from kitgen.game.basic import CRUNCH_TURNS, QUARTERS, RALLY_BEHIND, RALLY_SUITS
from kitgen.game.deck import SUIT_SIZE, SUITS
from kitgen.game.rules import MOST_OVERTIMES
from kitgen.sim.engine.basic_state import MISSED, PLUS_TWO, BasicSide, BasicState
from kitgen.sim.engine.chance import below, draw_from, shuffle
from kitgen.sim.engine.state import AWAY, HOME, NONE, Deck

RALLY_FROM, RALLY_TO = map(SUITS.index, RALLY_SUITS)


def tip_off_basic(game: BasicState) -> None:
    game.period, game.over = game.first_quarter, False
    for at in (HOME, AWAY):
        side = game.sides[at]
        side.score, side.blocks_left, side.rebounds_left = side.start, side.blocks, side.rebounds
    begin_period(game)


def in_crunch_time(game: BasicState) -> bool:
    return game.period >= QUARTERS


def begin_period(game: BasicState) -> None:
    """In crunch time every player has one box, and a coach has turns for only three of them."""
    for at in (HOME, AWAY):
        side = game.sides[at]
        shuffle(game.decks[at])
        side.last_row, side.turns_left = NONE, 0
        for row in range(side.rows):
            side.empty[row] = 1 if in_crunch_time(game) else side.boxes[row][game.period]
            side.turns_left += side.empty[row]
        if in_crunch_time(game):
            side.turns_left = CRUNCH_TURNS
    game.ball = round_starter(game)


def round_starter(game: BasicState) -> int:
    """Home starts quarters 1 and 3. Children play crunch time in the order of the last quarter."""
    if in_crunch_time(game) and game.rallies:
        return leader(game)
    return min(game.period, QUARTERS - 1) % 2


def leader(game: BasicState) -> int:
    """The home team, if they are level."""
    return AWAY if game.sides[AWAY].score > game.sides[HOME].score else HOME


def own_deck(game: BasicState) -> Deck:
    return game.decks[HOME if game.shared_deck else game.ball]


def is_rallying(game: BasicState) -> bool:
    behind = game.sides[1 - game.ball].score - game.sides[game.ball].score
    return game.rallies > 0 and in_crunch_time(game) and RALLY_BEHIND[0] <= behind <= RALLY_BEHIND[1]


def counts_as(card: int, rallying: bool) -> int:
    return card + (RALLY_TO - RALLY_FROM) * SUIT_SIZE * (rallying and card // SUIT_SIZE == RALLY_FROM)


def flip(game: BasicState, row: int) -> int:
    """Flip a card for the player on this row, and give its result, or NONE if a stacked deck has run out."""
    card = game.card = draw_from(own_deck(game), game.generator)
    if card == NONE:
        return NONE
    card, result = counts_as(card, is_rallying(game)), 0
    for run in range(MISSED):
        result += card >= game.sides[game.ball].run_ends[row][run]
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
    elif game.period == QUARTERS + MOST_OVERTIMES:
        game.over, game.winner = True, below(game.generator, 2)
    else:
        game.period += 1
        begin_period(game)
