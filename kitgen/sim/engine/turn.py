"""One turn: a roll, a card, a look at a player's card, and a mark on the sheet."""

from kitgen.game.deck import GOOD_TEAMWORK, HOME_CARDS, POOR_TEAMWORK, SUIT_SIZE
from kitgen.sim.engine import state
from kitgen.sim.engine.chance import draw, roll
from kitgen.sim.engine.coach import end_game_order, free_throws_for_common_foul, plan_row, substitute
from kitgen.sim.engine.state import FOUL, HOME, MISS, NONE, SHOOTING_FOUL, TWO, GameState, Side


def take_turn(game: GameState, offense: Side, defense: Side) -> bool:
    """Play one turn, and say whether the ball changes hands."""
    turn = game.turn
    turn.order = end_game_order(game, offense, defense)
    turn.team_foul = turn.free_throws = 0
    turn.read_from = state.FROM_LADDER
    choose_player(game, offense, defense)

    if turn.order == state.GIVE_FOUL:
        turn.card, turn.outcome = NONE, FOUL
    else:
        turn.card = draw(game)
        if turn.card == NONE:
            return False
        turn.outcome = read_card(game, offense, defense)
    outcome = turn.outcome
    offense.tally[turn.player][outcome] += 1
    run_clock(game, state.BITS_OF[outcome])
    if outcome in (SHOOTING_FOUL, FOUL):
        changes_hands = foul(game, offense, defense)
    else:
        score(offense, turn.player, state.POINTS_OF[outcome])
        changes_hands = not state.KEEPS_BALL[outcome]
    if game.rules.gives_credits:
        give_credits(game, offense, defense)
    return changes_hands


def choose_player(game: GameState, offense: Side, defense: Side) -> None:
    """The die picks a position, unless the coach has named his shooter. The defender plays the same one."""
    turn = game.turn
    if turn.order == state.CALL_THREE:
        turn.die, turn.position = 0, offense.shooter
    elif game.rules.rolls_die:
        turn.die = roll(game)
        turn.position = offense.faces[turn.die - 1]
    turn.player = offense.floor[turn.position]
    turn.defender = defense.floor[turn.position]


def read_card(game: GameState, offense: Side, defense: Side) -> int:
    """A defender's claim, a home card or a teamwork card comes before the player's own ladder."""
    turn = game.turn
    if defense.claimed[turn.defender][turn.card]:
        turn.read_from = state.FROM_DEFENDER
        return defense.claim[turn.defender][turn.card]
    # The marked cards of each kind are neighbors, counted up the ladder from the first.
    marked = 0 <= HOME_CARDS[0] - turn.card < offense.home_cards[plan_row(game)]
    if marked and game.home_court and game.ball == HOME:
        turn.read_from = state.FROM_HOME_COURT
        return TWO
    teamwork = offense.teamwork[plan_row(game)]
    if 0 <= GOOD_TEAMWORK[0] - turn.card < teamwork or 0 <= POOR_TEAMWORK[0] - turn.card < -teamwork:
        turn.read_from = state.FROM_TEAMWORK
        return TWO if teamwork > 0 else MISS
    if turn.order == state.CALL_THREE:
        return offense.called_ladder[turn.player][turn.card]
    return offense.ladder[turn.player][turn.card]


def run_clock(game: GameState, bits: int) -> None:
    if game.rules.counts_bits:
        game.clock += bits
        game.bits += bits
    else:
        game.clock += 1  # a possession


def score(side: Side, player: int, points: int) -> None:
    side.score += points
    side.tally[player][state.POINTS] += points


def foul(game: GameState, offense: Side, defense: Side) -> bool:
    """Charge the foul and take any free throws. The ball changes hands only after free throws."""
    turn = game.turn
    defense.team_fouls += 1
    turn.team_foul = defense.team_fouls
    charge_defender(game, defense)

    shots = 2
    if turn.outcome == FOUL:
        shots = free_throws_for_common_foul(game, defense.team_fouls)
        if shots == 0:
            return False
        offense.tally[turn.player][state.BONUS_TWO_SHOTS if shots == 2 else state.ONE_AND_ONES] += 1
    if free_throw(game, offense) or shots == 2:
        free_throw(game, offense)
    return True


def charge_defender(game: GameState, defense: Side) -> None:
    """A player in foul trouble takes care: only a shooting foul is still charged to him."""
    turn, limit = game.turn, game.rules.foul_out
    if turn.outcome == FOUL and defense.personal_fouls[turn.defender] >= game.rules.foul_trouble:
        return
    fouls = defense.personal_fouls[turn.defender] + 1
    defense.personal_fouls[turn.defender] = fouls
    defense.tally[turn.defender][state.FOULS_GIVEN] += 1
    defense.tally[turn.defender][state.FOUL_OUTS] += fouls == limit
    if fouls >= limit:
        substitute(game, defense, turn.position)


def free_throw(game: GameState, offense: Side) -> bool:
    turn = game.turn
    card = draw(game)
    if card == NONE:
        return False
    turn.free_throw_cards[turn.free_throws] = card
    turn.free_throws += 1
    good = offense.free_throw_good[turn.player][card]
    offense.tally[turn.player][state.FREE_THROW_ATTEMPTS] += 1
    offense.tally[turn.player][state.FREE_THROWS] += good
    score(offense, turn.player, good)
    return good > 0


def give_credits(game: GameState, offense: Side, defense: Side) -> None:
    """Count the turn's rebound, assist, steal or block for the box score. They never change the game."""
    turn = game.turn
    outcome, card = turn.outcome, turn.card
    if turn.free_throws:
        card = turn.free_throw_cards[turn.free_throws - 1]
        if not offense.free_throw_good[turn.player][card]:
            credit(game, defense, state.REBOUNDS, card)
    elif state.POINTS_OF[outcome]:
        credit(game, offense, state.ASSISTS, card)
    elif outcome in (state.REBOUND_TWO, state.REBOUND_THREE):
        credit(game, offense, state.REBOUNDS, card)
    elif outcome in (MISS, state.MISSED_THREE, state.BLOCK):
        credit(game, defense, state.REBOUNDS, card)
    if outcome in (MISS, state.TURNOVER):
        credit(game, defense, state.BLOCKS if outcome == MISS else state.STEALS, card)
    elif outcome in (state.BLOCK, state.STEAL):
        defense.tally[turn.defender][state.BLOCKS if outcome == state.BLOCK else state.STEALS] += 1


def credit(game: GameState, side: Side, column: int, card: int) -> None:
    """The card's rank names a position, or nobody. Nobody assists himself."""
    position = side.credits[plan_row(game)][(column - state.REBOUNDS) * SUIT_SIZE + card % SUIT_SIZE] - 1
    if position >= 0 and not (column == state.ASSISTS and position == game.turn.position):
        side.tally[side.floor[position]][column] += 1
