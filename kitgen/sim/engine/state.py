"""The state of a game: all that the cards, the sheets and the coaches know."""

from dataclasses import dataclass, field
from typing import Any

from kitgen.game.card import Outcome
from kitgen.game.deck import DECK_SIZE, SUIT_SIZE
from kitgen.game.figures import CREDITS
from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.soundness import LARGEST_SQUAD as SQUAD

NONE = -1
HOME, AWAY = 0, 1
NEVER = 1 << 30

THREE, TWO, SHOOTING_FOUL, FOUL, TURNOVER, REBOUND_TWO, REBOUND_THREE, MISS, MISSED_THREE, BLOCK, STEAL = map(
    int, Outcome
)
POINTS_OF = tuple(outcome.points for outcome in Outcome)
BITS_OF = tuple(outcome.bits for outcome in Outcome)
KEEPS_BALL = tuple(outcome.keeps_ball for outcome in Outcome)
# A player's tally has a column for each outcome of his turns, and then these.
POINTS, FREE_THROWS, FREE_THROW_ATTEMPTS, ONE_AND_ONES, BONUS_TWO_SHOTS, FOULS_GIVEN, FOUL_OUTS = range(
    len(Outcome), len(Outcome) + 7
)
REBOUNDS, ASSISTS, STEALS, BLOCKS, COLUMNS = range(FOUL_OUTS + 1, FOUL_OUTS + 6)  # in the order of CREDITS

BY_THE_PLAN, PLAY_ON, CALL_THREE, GIVE_FOUL = range(4)  # a coach's orders for the end game
FROM_LADDER, FROM_DEFENDER, FROM_HOME_COURT, FROM_TEAMWORK = range(4)  # what gave a card its meaning


def numbers(*shape: int, kind: str = "i8") -> Any:
    """A list, or a list of lists, of zeros. Its shape and kind are those of the compiled record."""

    def zeros() -> Any:
        return [0] * shape[0] if len(shape) == 1 else [[0] * shape[1] for _ in range(shape[0])]

    return field(default_factory=zeros, metadata={"shape": shape, "kind": kind})


def by_player() -> Any:
    """A row of 52 for each player in the squad."""
    return field(default_factory=list, metadata={"shape": (SQUAD, DECK_SIZE), "kind": "i1"})


@dataclass(slots=True)
class Generator:
    a: int = 0
    b: int = 0
    c: int = 0
    counter: int = 0


@dataclass(slots=True)
class Deck:
    """Cards not yet drawn are `cards[:left]`. A stacked deck is drawn from its end, and never shuffled."""

    cards: list[int] = numbers(DECK_SIZE, kind="i1")
    left: int = 0
    stacked: int = False


@dataclass(slots=True)
class Side:
    """One team. Players are numbered by their place in the squad, and positions from 0."""

    # The players' cards.
    squad: int = 0
    ladder: list[bytes] = by_player()
    called_ladder: list[bytes] = by_player()
    claimed: list[bytes] = by_player()
    claim: list[bytes] = by_player()
    free_throw_good: list[bytes] = by_player()

    # The team sheet.
    pace: int = 0
    overtime_pace: int = 0
    lineups: list[list[int]] = numbers(STRETCHES, POSITIONS, kind="i1")
    dice: list[list[int]] = numbers(STRETCHES, FACES, kind="i1")
    home_cards: list[int] = numbers(STRETCHES)
    teamwork: list[int] = numbers(STRETCHES)
    strip: list[int] = numbers(SUIT_SIZE)  # a short game's starting score, by the rank that is flipped
    substitutes: list[list[int]] = numbers(POSITIONS, SQUAD, kind="i1")  # everyone, in the order tried
    shooter: int = NONE
    three_behind: list[int] = numbers(2)
    foul_behind: list[int] = numbers(2)
    foul_bits: list[int] = numbers(2)

    # The coach.
    order: int = BY_THE_PLAN
    counts_cards: int = False
    unplanned_touches: list[int] = numbers(SQUAD)  # how many timeouts may be called for each player

    # The game so far.
    floor: list[int] = numbers(POSITIONS)
    faces: list[int] = numbers(FACES)
    score: int = 0
    regulation_score: int = 0
    team_fouls: int = 0
    personal_fouls: list[int] = numbers(SQUAD)
    spent_touches: list[int] = numbers(SQUAD)  # how many have been
    tally: list[list[int]] = numbers(SQUAD, COLUMNS)

    # For the box score: each row's Credits, end to end.
    credits: list[list[int]] = numbers(STRETCHES, len(CREDITS) * SUIT_SIZE, kind="i1")


@dataclass(slots=True)
class HouseRules:
    """What a lesson, or a league's rules file, settles before the game."""

    counts_bits: int = True
    rolls_die: int = True
    end_game_bits: int = 0
    period_stretches: int = 0
    shuffle_before: list[int] = numbers(STRETCHES)
    one_and_one_from: int = NEVER
    two_shots_from: int = NEVER
    overtime_two_shots_from: int = NONE
    foul_out: int = NEVER
    foul_trouble: int = NEVER  # with so many fouls, a player is charged with no more common ones
    flips_for_start: int = False
    shared_deck: int = False
    first_stretch: int = 0
    first_team_fouls: int = 0
    gives_credits: int = False


@dataclass(slots=True)
class LastTurn:
    """What just happened, for whoever is telling the story."""

    order: int = PLAY_ON
    die: int = 0
    position: int = 0
    player: int = 0
    defender: int = 0
    card: int = NONE
    outcome: int = NONE
    read_from: int = FROM_LADDER
    team_foul: int = 0
    free_throws: int = 0
    free_throw_cards: list[int] = numbers(2)


def pair(kind: type) -> Any:
    return field(default_factory=lambda: [kind(), kind()])


@dataclass(slots=True)
class GameState:
    rules: HouseRules = field(default_factory=HouseRules)
    sides: list[Side] = pair(Side)
    decks: list[Deck] = pair(Deck)
    generator: Generator = field(default_factory=Generator)
    stacked_dice: list[int] = numbers(1)  # rolled from the end
    stacked_dice_left: int = 0
    home_court: int = False
    tie_goes_to: int = NONE  # the side with half a point in hand

    ball: int = HOME
    stretch: int = 0  # from 0; overtimes follow on from the eighth
    length: int = 0
    clock: int = 0  # within the stretch
    bits: int = 0  # in the whole game
    shuffles: int = 0
    over: int = False
    out_of_cards: int = False
    turn: LastTurn = field(default_factory=LastTurn)
