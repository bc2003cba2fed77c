"""The coach's part: lineups, substitutes, the focus player and end-game orders."""

from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import FACES, POSITIONS, STRETCHES, TEAM_SPARES
from kitgen.sim.engine.chance import deck_in_play
from kitgen.sim.engine.state import (
    BY_THE_PLAN,
    CALL_THREE,
    FOCUS,
    FOUL,
    GIVE_FOUL,
    NONE,
    PLAY_ON,
    REBOUND_THREE,
    REBOUND_TWO,
    SHOOTING_FOUL,
    THREE,
    TWO,
    GameState,
    Side,
)


def plan_row(table: GameState) -> int:
    """Overtime plays the eighth stretch's row."""
    return min(table.stretch, STRETCHES - 1)


def take_the_floor(table: GameState, side: Side) -> None:
    row = plan_row(table)
    for face in range(FACES):
        side.faces[face] = side.dice[row][face]
    for position in range(POSITIONS):
        side.floor[position] = side.lineups[row][position]
        side.had_focus[position] = position == side.faces[FOCUS]
    for position in range(POSITIONS):
        if side.personal_fouls[side.floor[position]] >= table.rules.foul_out:
            substitute(table, side, position)


def substitute(table: GameState, side: Side, position: int) -> None:
    """The first free substitute comes in, and inherits the die faces. If nobody is free, nobody leaves."""
    for choice in range(side.squad):
        player = side.substitutes[position][choice]
        free = side.personal_fouls[player] < table.rules.foul_out
        for place in range(POSITIONS):
            free = free and side.floor[place] != player
        if free:
            side.floor[position] = player
            return


def may_take_focus(side: Side, position: int) -> bool:
    left = touches_left(side, side.floor[position])
    return side.had_focus[position] > 0 or left > 1 or (left == 1 and spares_used(side) < TEAM_SPARES)


def touches_left(side: Side, player: int) -> int:
    return side.unplanned_touches[player] - side.spent_touches[player]


def spares_used(side: Side) -> int:
    """A player's last touch is his spare."""
    used = 0
    for player in range(side.squad):
        used += touches_left(side, player) == 0
    return used


def move_focus(side: Side, position: int) -> None:
    """Face 6 costs a player one of his touches in each stretch in which it comes to him."""
    if not side.had_focus[position]:
        side.had_focus[position] = True
        side.spent_touches[side.floor[position]] += 1
    side.faces[FOCUS] = position


def count_cards(table: GameState, side: Side) -> None:
    """A coach with a perfect memory gives the focus to whoever does best with the cards that are left."""
    deck = deck_in_play(table)
    best, most = side.faces[FOCUS], NONE
    for position in range(POSITIONS):
        if may_take_focus(side, position):
            worth = 0
            for at in range(deck.left):
                worth += half_points(side.ladder[side.floor[position]][deck.cards[at]])
            if not side.had_focus[position]:
                worth -= 12 * deck.left // DECK_SIZE  # a touch is not spent on less than three baskets in 52
            if worth > most:
                best, most = position, worth
    move_focus(side, best)


def half_points(outcome: int) -> int:
    """About what a result is worth, counting a kept ball as one point."""
    if outcome == THREE:
        return 6
    if outcome == TWO:
        return 4
    if outcome == SHOOTING_FOUL:
        return 3
    return 2 if outcome in (FOUL, REBOUND_TWO, REBOUND_THREE) else 0


def free_throws_for_common_foul(table: GameState, team_foul: int) -> int:
    """0 outside the bonus, 1 for one-and-one, 2 for two shots."""
    rules = table.rules
    if table.stretch >= STRETCHES and rules.overtime_two_shots_from != NONE:
        return 2 if team_foul >= rules.overtime_two_shots_from else 0
    if team_foul >= rules.two_shots_from:
        return 2
    return 1 if team_foul >= rules.one_and_one_from else 0


def in_end_game(table: GameState) -> bool:
    bits = table.rules.end_game_bits
    return table.stretch >= STRETCHES - 1 and bits > 0 and table.length - table.clock <= bits


def end_game_order(table: GameState, offense: Side, defense: Side) -> int:
    """In the last bits the trailing coach may call for a three, or foul."""
    if not in_end_game(table):
        return PLAY_ON
    behind = defense.score - offense.score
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
            and defense.foul_bits[0] <= table.length - table.clock <= defense.foul_bits[1]
            and free_throws_for_common_foul(table, defense.team_fouls + 1) > 0
        ):
            return GIVE_FOUL
    return PLAY_ON
