"""The basic game's table, its rules, and its two coaches: the page's solitaire coach and a sharp one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kitgen.game.basic import CRUNCH_TURNS, MOST_ROWS, PERIODS, QUARTERS, RALLY_BEHIND, RALLY_SUITS, Flip
from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, SUITS
from kitgen.game.rules import MOST_OVERTIMES
from kitgen.sim.engine.chance import below, draw_from, shuffle, start_generator
from kitgen.sim.engine.loops import Integers
from kitgen.sim.engine.state import AWAY, HOME, NEVER, NONE, Deck, Generator, numbers, pair

PLUS_THREE, PLUS_TWO, PLUS_ONE, LOST, MISSED = map(int, Flip)
RALLY_FROM, RALLY_TO = map(SUITS.index, RALLY_SUITS)
# The columns of a side's totals, which begin with the points of each row of its page.
SCORE, REGULATION_SCORE, WINS, OVERTIMES, SQUARED_MARGIN, TOTALS = range(MOST_ROWS, MOST_ROWS + 6)


@dataclass(slots=True)
class BasicSide:
    """One coach's page. Players are numbered by their rows."""

    # What is printed.
    rows: int = 0
    run_ends: list[list[int]] = numbers(MOST_ROWS, len(Flip))  # the first card past each of a chart's runs
    boxes: list[list[int]] = numbers(MOST_ROWS, QUARTERS)
    crunch: list[int] = numbers(CRUNCH_TURNS)
    circles: list[list[int]] = numbers(len(Flip), PERIODS)  # by the result that they cancel
    starts: list[int] = numbers(SUIT_SIZE)  # for each rank; all the same, unless the game opens with a flip
    taken_out: list[int] = numbers(DECK_SIZE)  # whether the other team's defense names this card

    sharp: int = False  # or else the solitaire coach

    # The game so far.
    opening_card: int = NONE
    start: int = 0
    empty: list[int] = numbers(MOST_ROWS)  # boxes in this period
    turns_left: int = 0  # in this period
    last_row: int = NONE
    circles_left: list[int] = numbers(len(Flip))
    score: int = 0
    regulation_score: int = 0
    points: list[int] = numbers(MOST_ROWS)  # summed over every game that this table has played


@dataclass(slots=True)
class BasicState:
    sides: list[BasicSide] = pair(BasicSide)
    decks: list[Deck] = pair(Deck)
    generator: Generator = field(default_factory=Generator)
    shared_deck: int = False
    first_quarter: int = 0
    opens_with_flip: int = False
    wins_ties: int = NONE  # the side that has a half point in hand
    kids: int = False  # their circles last the whole game, and crunch time has no rules of its own

    period: int = 0  # the quarters from 0, then crunch time, and crunch time again after each tie
    ball: int = HOME
    over: int = False
    winner: int = NONE
    card: int = NONE  # the last one flipped
    better_than: list[int] = numbers(DECK_SIZE + 1)  # how many cards are left above each, as last counted


def tip_off(game: BasicState) -> None:
    """Begin a game. A short one begins with a flip for each team, before any card is taken out."""
    game.period, game.over = game.first_quarter, False
    for at in (HOME, AWAY):
        shuffle(game.decks[at])
    for at in (HOME, AWAY):
        game.ball, side = at, game.sides[at]
        if game.opens_with_flip:
            side.opening_card = draw_from(own_deck(game), game.generator)
        side.start = side.starts[side.opening_card % SUIT_SIZE]
        side.score = side.start
    begin_period(game)


def in_crunch_time(game: BasicState) -> bool:
    return game.period >= QUARTERS


def begin_period(game: BasicState) -> None:
    """Shuffle, and lay out this period's boxes and circles.

    In crunch time every player has one box, and a coach has turns for only three of them.
    """
    keeps_circles = game.period > QUARTERS or (game.kids > 0 and in_crunch_time(game))
    for at in (HOME, AWAY):
        side = game.sides[at]
        shuffle(game.decks[at])
        side.last_row, side.turns_left = NONE, 0
        for row in range(side.rows):
            side.empty[row] = 1 if in_crunch_time(game) else side.boxes[row][game.period]
            side.turns_left += side.empty[row]
        if in_crunch_time(game):
            side.turns_left = CRUNCH_TURNS
        if not keeps_circles:
            for result in (PLUS_TWO, MISSED):
                side.circles_left[result] = side.circles[result][game.period]
    game.ball = round_starter(game)


def round_starter(game: BasicState) -> int:
    """Home starts quarters 1 and 3. Children play crunch time in the order of the last quarter."""
    if in_crunch_time(game) and not game.kids:
        return leader(game)
    return min(game.period, QUARTERS - 1) % 2


def leader(game: BasicState) -> int:
    """Give the team that is ahead, or the home team if they are level."""
    return AWAY if game.sides[AWAY].score > game.sides[HOME].score else HOME


def own_deck(game: BasicState) -> Deck:
    return game.decks[HOME if game.shared_deck else game.ball]


def is_rallying(game: BasicState) -> bool:
    behind = game.sides[1 - game.ball].score - game.sides[game.ball].score
    return not game.kids and in_crunch_time(game) and RALLY_BEHIND[0] <= behind <= RALLY_BEHIND[1]


def counts_as(card: int, rallying: bool) -> int:
    if rallying and card // SUIT_SIZE == RALLY_FROM:
        return card + (RALLY_TO - RALLY_FROM) * SUIT_SIZE
    return card


def flip(game: BasicState, row: int) -> int:
    """Flip a card for the player on this row, and give its result, or NONE if a stacked deck has run out.

    To pass over the cards that the defense names is the same as to have taken them out.
    """
    side, card = game.sides[game.ball], draw_from(own_deck(game), game.generator)
    while card != NONE and side.taken_out[card]:
        card = draw_from(own_deck(game), game.generator)
    game.card = card
    if card == NONE:
        return NONE
    card, result = counts_as(card, is_rallying(game)), 0
    for run in range(MISSED):
        result += card >= side.run_ends[row][run]
    return result


def canceller(game: BasicState, result: int) -> int:
    """Give the side that has a circle for this result, or NONE. Only a Block is the defense's."""
    at = 1 - game.ball if result == PLUS_TWO else game.ball
    return at if game.sides[at].circles_left[result] > 0 else NONE


def cancel(game: BasicState, result: int) -> None:
    game.sides[canceller(game, result)].circles_left[result] -= 1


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
    if in_crunch_time(game) and (home.score != away.score or game.wins_ties != NONE):
        game.over, game.winner = True, game.wins_ties if home.score == away.score else leader(game)
    elif game.period == QUARTERS + MOST_OVERTIMES:
        game.over, game.winner = True, below(game.generator, 2)
    else:
        game.period += 1
        begin_period(game)


def play_pages(states: Sequence[BasicState], seed: int, first: int, end: int, totals: Integers) -> None:
    """Play the games numbered from `first` up to `end`, and sum each side's figures in `totals`."""
    game = states[0]
    for number in range(first, end):
        start_generator(game.generator, seed, number)
        tip_off(game)
        while not game.over:
            play_turn(game)
        for at in (HOME, AWAY):
            side = game.sides[at]
            totals[at, SCORE] += side.score
            totals[at, REGULATION_SCORE] += side.regulation_score
            totals[at, WINS] += game.winner == at
            totals[at, OVERTIMES] += game.period > QUARTERS
            totals[at, SQUARED_MARGIN] += (side.score - game.sides[1 - at].score) ** 2
            for row in range(side.rows):
                totals[at, row] = side.points[row]


def play_turn(game: BasicState) -> None:
    row = pick_player(game)
    result = flip(game, row)
    while canceller(game, result) != NONE and spends_circle(game, row, result):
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
    coach, offense = game.sides[canceller(game, result)], game.sides[game.ball]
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
    return chances < DECK_SIZE * coach.circles_left[result]


def best_player(game: BasicState, side: BasicSide) -> int:
    """Whoever gains most from the cards that are left.

    In crunch time it is whoever does best with them. So it is while the other team has Blocks to spend,
    since a second flip costs the best chart least.
    """
    count_deck(game)
    best, most = NONE, -NEVER
    best_chart = in_crunch_time(game) or game.sides[1 - game.ball].circles_left[PLUS_TWO] > 0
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
