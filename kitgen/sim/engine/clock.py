"""The course of a game: stretches, halftime, overtime and the final whistle."""

from kitgen.game.deck import SUIT_SIZE
from kitgen.game.rules import MOST_OVERTIMES, STRETCHES
from kitgen.sim.engine.chance import below, draw, shuffle
from kitgen.sim.engine.coach import count_cards, take_the_floor
from kitgen.sim.engine.state import AWAY, HOME, NONE, GameState

HALFTIME = STRETCHES // 2


def tip_off(game: GameState, home_start: int, away_start: int) -> None:
    game.ball = HOME
    game.stretch = game.rules.first_stretch
    game.clock = game.bits = game.shuffles = 0
    game.over = game.out_of_cards = False
    for at in (HOME, AWAY):
        side = game.sides[at]
        side.score = home_start if at == HOME else away_start
        side.team_fouls = game.rules.first_team_fouls
        for player in range(side.squad):
            side.personal_fouls[player] = side.spent_touches[player] = 0
        shuffle(game.decks[at])
    if game.rules.flips_for_start:
        for at in (HOME, AWAY):
            game.ball = at
            card = draw(game)
            if card != NONE:
                game.sides[at].score += game.sides[at].strip[card % SUIT_SIZE]
        game.ball = AWAY if SUIT_SIZE <= card < 3 * SUIT_SIZE else HOME  # the visitors' card is red
    begin_stretch(game)


def change_possession(game: GameState) -> None:
    """A stretch can end only when the ball changes hands."""
    game.ball = 1 - game.ball
    while game.clock >= game.length and not game.over:
        end_stretch(game)
    if game.sides[game.ball].counts_cards:
        count_cards(game, game.sides[game.ball])


def end_stretch(game: GameState) -> None:
    home, away = game.sides[HOME], game.sides[AWAY]
    if game.stretch == STRETCHES - 1:
        home.regulation_score, away.regulation_score = home.score, away.score
    if game.stretch == STRETCHES - 1 + MOST_OVERTIMES:
        game.tie_goes_to = below(game.generator, 2)
    if game.stretch >= STRETCHES - 1 and (home.score != away.score or game.tie_goes_to != NONE):
        game.over = True
        return

    game.stretch += 1
    overtime = game.stretch >= STRETCHES
    if game.stretch == HALFTIME:
        game.ball = AWAY
    # Overrun carries on, but each half and each overtime starts with a clean clock.
    game.clock = 0 if overtime or game.stretch == HALFTIME else game.clock - game.length
    rules = game.rules
    if rules.overtime_two_shots_from != NONE if overtime else game.stretch % rules.period_stretches == 0:
        home.team_fouls = away.team_fouls = 0
    if overtime or rules.shuffle_before[game.stretch]:
        shuffle(game.decks[HOME])
        shuffle(game.decks[AWAY])
        game.shuffles += 1
    begin_stretch(game)


def begin_stretch(game: GameState) -> None:
    home, away = game.sides[HOME], game.sides[AWAY]
    overtime = game.stretch >= STRETCHES
    game.length = home.overtime_pace + away.overtime_pace if overtime else home.pace + away.pace
    take_the_floor(game, home)
    take_the_floor(game, away)


def winner(game: GameState) -> int:
    margin = game.sides[HOME].score - game.sides[AWAY].score
    return HOME if margin > 0 else AWAY if margin < 0 else game.tie_goes_to
