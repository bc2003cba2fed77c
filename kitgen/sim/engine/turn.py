"""One turn: a roll, a card, a look at a player's card, and a mark on the sheet."""

from kitgen.game.deck import HOME_CARDS
from kitgen.sim.engine.chance import draw, roll
from kitgen.sim.engine.coach import end_game_order, free_throws_for_common_foul, plan_row, substitute
from kitgen.sim.engine.state import (
    BONUS_TWO_SHOTS,
    CALL_THREE,
    FOUL,
    FOUL_OUTS,
    FOULS_GIVEN,
    FREE_THROW_ATTEMPTS,
    FREE_THROWS,
    FROM_DEFENDER,
    FROM_HOME_COURT,
    FROM_LADDER,
    GIVE_FOUL,
    HOME,
    NONE,
    ONE_AND_ONES,
    POINTS,
    REBOUND_THREE,
    REBOUND_TWO,
    SHOOTING_FOUL,
    THREE,
    TWO,
    GameState,
    Side,
)


def take_turn(table: GameState, offense: Side, defense: Side) -> bool:
    """Play one turn, and say whether the ball changes hands."""
    turn = table.turn
    turn.order = end_game_order(table, offense, defense)
    turn.team_foul = turn.free_throws = 0
    turn.read_from = FROM_LADDER
    choose_player(table, offense, defense)

    if turn.order == GIVE_FOUL:
        turn.card, turn.outcome = NONE, FOUL
    else:
        turn.card = draw(table)
        if turn.card == NONE:
            return False
        turn.outcome = read_card(table, offense, defense)
    outcome = turn.outcome
    offense.tally[turn.player][outcome] += 1

    if outcome in (SHOOTING_FOUL, FOUL):
        run_clock(table, 1)
        return foul(table, offense, defense)
    if outcome in (REBOUND_TWO, REBOUND_THREE):
        run_clock(table, 1)
        return False
    run_clock(table, 2)
    score(offense, turn.player, 3 if outcome == THREE else 2 if outcome == TWO else 0)
    return True


def choose_player(table: GameState, offense: Side, defense: Side) -> None:
    """The die picks a position, unless the coach has named his shooter. The defender plays the same one."""
    turn = table.turn
    if turn.order == CALL_THREE:
        turn.die, turn.position = 0, offense.shooter
    elif table.rules.rolls_die:
        turn.die = roll(table)
        turn.position = offense.faces[turn.die - 1]
    turn.player = offense.floor[turn.position]
    turn.defender = defense.floor[turn.position]


def read_card(table: GameState, offense: Side, defense: Side) -> int:
    """A defender's claim or a home card comes before the player's own ladder."""
    turn = table.turn
    if defense.claimed[turn.defender][turn.card]:
        turn.read_from = FROM_DEFENDER
        return defense.claim[turn.defender][turn.card]
    if (turn.card == HOME_CARDS[0] or turn.card == HOME_CARDS[1]) and table.home_court and table.ball == HOME:
        needed = 1 if turn.card == HOME_CARDS[0] else 2
        if offense.home_cards[plan_row(table)] >= needed:
            turn.read_from = FROM_HOME_COURT
            return TWO
    if turn.order == CALL_THREE:
        return offense.called_ladder[turn.player][turn.card]
    return offense.ladder[turn.player][turn.card]


def run_clock(table: GameState, bits: int) -> None:
    if table.rules.counts_bits:
        table.clock += bits
        table.bits += bits
    else:
        table.clock += 1  # a possession


def score(side: Side, player: int, points: int) -> None:
    side.score += points
    side.tally[player][POINTS] += points


def foul(table: GameState, offense: Side, defense: Side) -> bool:
    """Charge the foul and take any free throws. The ball changes hands only after free throws."""
    turn = table.turn
    defense.team_fouls += 1
    turn.team_foul = defense.team_fouls
    defense.tally[turn.defender][FOULS_GIVEN] += 1
    defense.personal_fouls[turn.defender] += 1
    if defense.personal_fouls[turn.defender] >= table.rules.foul_out:
        defense.tally[turn.defender][FOUL_OUTS] += (
            defense.personal_fouls[turn.defender] == table.rules.foul_out
        )
        substitute(table, defense, turn.position)

    shots = 2
    if turn.outcome == FOUL:
        shots = free_throws_for_common_foul(table, defense.team_fouls)
        if shots == 0:
            return False
        offense.tally[turn.player][BONUS_TWO_SHOTS if shots == 2 else ONE_AND_ONES] += 1
    if free_throw(table, offense) or shots == 2:
        free_throw(table, offense)
    return True


def free_throw(table: GameState, offense: Side) -> bool:
    turn = table.turn
    card = draw(table)
    if card == NONE:
        return False
    turn.free_throw_cards[turn.free_throws] = card
    turn.free_throws += 1
    good = offense.free_throw_good[turn.player][card]
    offense.tally[turn.player][FREE_THROW_ATTEMPTS] += 1
    offense.tally[turn.player][FREE_THROWS] += good
    score(offense, turn.player, good)
    return good > 0
