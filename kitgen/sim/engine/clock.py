"""The course of a game: stretches, halftime, overtime and the final whistle."""

from kitgen.game.rules import MOST_OVERTIMES, STRETCHES
from kitgen.sim.engine.chance import below, shuffle
from kitgen.sim.engine.coach import count_cards, take_the_floor
from kitgen.sim.engine.state import AWAY, HOME, NONE, GameState
from kitgen.sim.engine.turn import take_turn

HALFTIME = STRETCHES // 2


def tip_off(table: GameState, home_start: int, away_start: int) -> None:
    table.ball = HOME
    table.stretch = table.rules.first_stretch
    table.clock = table.bits = table.shuffles = 0
    table.over = table.out_of_cards = False
    for at in (HOME, AWAY):
        side = table.sides[at]
        side.score = home_start if at == HOME else away_start
        side.team_fouls = table.rules.first_team_fouls
        for player in range(side.squad):
            side.personal_fouls[player] = side.spent_touches[player] = 0
        shuffle(table.decks[at])
    begin_stretch(table)


def step(table: GameState) -> None:
    if take_turn(table, table.sides[table.ball], table.sides[1 - table.ball]):
        change_possession(table)


def change_possession(table: GameState) -> None:
    """A stretch can end only when the ball changes hands."""
    table.ball = 1 - table.ball
    while table.clock >= table.length and not table.over:
        end_stretch(table)
    if table.sides[table.ball].counts_cards:
        count_cards(table, table.sides[table.ball])


def end_stretch(table: GameState) -> None:
    home, away = table.sides[HOME], table.sides[AWAY]
    if table.stretch == STRETCHES - 1:
        home.regulation_score, away.regulation_score = home.score, away.score
    if table.stretch == STRETCHES - 1 + MOST_OVERTIMES:
        table.tie_goes_to = below(table.generator, 2)
    if table.stretch >= STRETCHES - 1 and (home.score != away.score or table.tie_goes_to != NONE):
        table.over = True
        return

    table.stretch += 1
    overtime = table.stretch >= STRETCHES
    if table.stretch == HALFTIME:
        table.ball = AWAY
    # Overrun carries on, but each half and each overtime starts with a clean clock.
    table.clock = 0 if overtime or table.stretch == HALFTIME else table.clock - table.length
    rules = table.rules
    if rules.overtime_two_shots_from != NONE if overtime else table.stretch % rules.period_stretches == 0:
        home.team_fouls = away.team_fouls = 0
    if overtime or rules.shuffle_before[table.stretch]:
        shuffle(table.decks[HOME])
        shuffle(table.decks[AWAY])
        table.shuffles += 1
    begin_stretch(table)


def begin_stretch(table: GameState) -> None:
    home, away = table.sides[HOME], table.sides[AWAY]
    overtime = table.stretch >= STRETCHES
    table.length = home.overtime_pace + away.overtime_pace if overtime else home.pace + away.pace
    take_the_floor(table, home)
    take_the_floor(table, away)


def winner(table: GameState) -> int:
    margin = table.sides[HOME].score - table.sides[AWAY].score
    return HOME if margin > 0 else AWAY if margin < 0 else table.tie_goes_to
