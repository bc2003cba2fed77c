"""The deck and the die."""

from kitgen.game.deck import DECK_SIZE
from kitgen.game.rules import FACES
from kitgen.sim.engine.state import NONE, Deck, GameState, Generator

WORD = 0xFFFFFFFF


def next_word(generator: Generator) -> int:
    """Chris Doty-Humphrey's SFC32. Masked 32-bit words are the same in Python and in a 64-bit register."""
    word = (generator.a + generator.b + generator.counter) & WORD
    generator.counter += 1
    generator.a = generator.b ^ (generator.b >> 9)
    generator.b = (generator.c + (generator.c << 3)) & WORD
    generator.c = ((generator.c << 21 | generator.c >> 11) + word) & WORD
    return word


def start_generator(generator: Generator, seed: int, game_number: int) -> None:
    """Each game has its own stream, so it does not matter which thread plays it."""
    generator.a = game_number & WORD
    generator.b = seed & WORD
    generator.c = (seed >> 32) & WORD
    generator.counter = 1 + (game_number >> 32)
    for _ in range(15):
        next_word(generator)


def below(generator: Generator, count: int) -> int:
    return (next_word(generator) * count) >> 32


def shuffle(deck: Deck) -> None:
    """Put every card back. The mixing is done by `draw`, which takes any card that is left."""
    if not deck.stacked:
        for card in range(DECK_SIZE):
            deck.cards[card] = card
        deck.left = DECK_SIZE


def deck_in_play(game: GameState) -> Deck:
    return game.decks[0 if game.rules.shared_deck else game.ball]


def draw(game: GameState) -> int:
    """The next card for the team with the ball, or NONE when a stacked deck has run out."""
    card = draw_from(deck_in_play(game), game.generator)
    if card == NONE:
        game.out_of_cards = True
    return card


def draw_from(deck: Deck, generator: Generator) -> int:
    if deck.left == 0:
        if deck.stacked:
            return NONE
        shuffle(deck)
    pick = deck.left - 1 if deck.stacked else below(generator, deck.left)
    card = deck.cards[pick]
    deck.left -= 1
    deck.cards[pick] = deck.cards[deck.left]
    return card


def roll(game: GameState) -> int:
    if game.stacked_dice_left:
        game.stacked_dice_left -= 1
        return game.stacked_dice[game.stacked_dice_left]
    return 1 + below(game.generator, FACES)
