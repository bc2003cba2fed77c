"""The coach's part: lineups, substitutes, timeouts and end-game orders."""

from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import FACES, POSITIONS, STRETCHES, TIMEOUTS, bonus_shots
from kitgen.sim.engine import state
from kitgen.sim.engine.chance import deck_in_play
from kitgen.sim.engine.state import BY_THE_PLAN, CALL_THREE, GIVE_FOUL, NEVER, NONE, PLAY_ON, GameState, Side

FOCUS = FACES - 1  # the die face that a coach may give to anyone


def plan_row(game: GameState) -> int:
    """Overtime plays the eighth stretch's row."""
    return min(game.stretch, STRETCHES - 1)


def take_the_floor(game: GameState, side: Side) -> None:
    row = plan_row(game)
    for face in range(FACES):
        side.faces[face] = side.dice[row][face]
    for position in range(POSITIONS):
        side.floor[position] = side.lineups[row][position]
    for position in range(POSITIONS):
        if side.personal_fouls[side.floor[position]] >= game.rules.foul_out:
            substitute(game, side, position)


def substitute(game: GameState, side: Side, position: int) -> None:
    """The first free substitute comes in, and inherits the die faces. If nobody is free, nobody leaves."""
    for choice in range(side.squad):
        player = side.substitutes[position][choice]
        free = side.personal_fouls[player] < game.rules.foul_out
        for place in range(POSITIONS):
            free = free and side.floor[place] != player
        if free:
            side.floor[position] = player
            return


def has_timeout(side: Side, player: int) -> bool:
    """Whether one may still be called for this player. Where markers move freely, none is ever used up."""
    used = 0
    for each in range(side.squad):
        used += side.spent_touches[each] == side.unplanned_touches[each]
    return used < TIMEOUTS and side.spent_touches[player] < side.unplanned_touches[player]


def move_marker(side: Side, face: int, position: int) -> None:
    """It takes a timeout, and lasts until the next row."""
    side.spent_touches[side.floor[position]] += side.faces[face] != position
    side.faces[face] = position


def count_cards(game: GameState, side: Side) -> None:
    """A coach with a perfect memory gives the focus to whoever does best with the cards that are left."""
    deck = deck_in_play(game)
    best, most = side.faces[FOCUS], NONE
    for position in range(POSITIONS):
        holds_it = position == side.faces[FOCUS]
        if holds_it or has_timeout(side, side.floor[position]):
            worth = 0
            for at in range(deck.left):
                worth += half_points(side.ladder[side.floor[position]][deck.cards[at]])
            if not holds_it:
                worth -= 12 * deck.left // DECK_SIZE  # no timeout for less than three baskets in 52
            if worth > most:
                best, most = position, worth
    move_marker(side, FOCUS, best)


def half_points(outcome: int) -> int:
    """About what a result is worth, counting a kept ball as one point."""
    return 3 if outcome == state.SHOOTING_FOUL else 2 * (state.POINTS_OF[outcome] + state.KEEPS_BALL[outcome])


def free_throws_for_common_foul(game: GameState, team_foul: int) -> int:
    rules = game.rules
    if game.stretch >= STRETCHES and rules.overtime_two_shots_from != NONE:
        return bonus_shots(team_foul, NEVER, rules.overtime_two_shots_from)
    return bonus_shots(team_foul, rules.one_and_one_from, rules.two_shots_from)


def bits_left(game: GameState) -> int:
    return max(game.length - game.clock, 0)


def in_end_game(game: GameState) -> bool:
    bits = game.rules.end_game_bits
    return game.stretch >= STRETCHES - 1 and bits > 0 and bits_left(game) <= bits


def points_behind(game: GameState, at: int) -> int:
    """Less than 0 for a side that leads. A handicap's half point rounds the gap up."""
    gap = game.sides[1 - at].score - game.sides[at].score
    if game.tie_goes_to == at:
        return gap - (gap <= 0)
    return gap + (gap >= 0 and game.tie_goes_to != NONE)


def end_game_order(game: GameState, offense: Side, defense: Side) -> int:
    """In the last bits the trailing coach may call for a three, or foul."""
    if not in_end_game(game):
        return PLAY_ON
    behind = points_behind(game, game.ball)
    if behind > 0:
        if offense.order != BY_THE_PLAN:
            return CALL_THREE if offense.order == CALL_THREE else PLAY_ON
        if offense.shooter != NONE and offense.three_behind[0] <= behind <= offense.three_behind[1]:
            return CALL_THREE
    elif behind < 0:
        if defense.order != BY_THE_PLAN:
            return GIVE_FOUL if defense.order == GIVE_FOUL else PLAY_ON
        if (
            defense.foul_behind[0] <= -behind <= defense.foul_behind[1]
            and defense.foul_bits[0] <= bits_left(game) <= defense.foul_bits[1]
            and free_throws_for_common_foul(game, defense.team_fouls + 1) > 0
        ):
            return GIVE_FOUL
    return PLAY_ON
