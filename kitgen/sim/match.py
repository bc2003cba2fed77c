"""One game, a turn at a time, for people to follow. It runs the engine uncompiled."""

from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.game.card import Outcome
from kitgen.game.errors import InputError
from kitgen.game.lessons import Lesson
from kitgen.game.rules import FACES, Rules
from kitgen.game.soundness import LARGEST_SQUAD
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.sim.bulk import SEED_MASK, Matchup
from kitgen.sim.engine import clock, state
from kitgen.sim.engine.loops import start_game
from kitgen.sim.engine.state import AWAY, HOME, NONE, Deck, GameState
from kitgen.sim.engine.turn import take_turn
from kitgen.sim.setup import Variant, house_rules, lesson_rules, lesson_sides, squad, team_side

LESSON_TEAMS = ("Home", "Visitors")


@dataclass(frozen=True)
class Stacked:
    """Cards and rolls in a set order. A lone `deck` is shared. Dice that run out are rolled at random."""

    deck: Sequence[int] | None = None
    away_deck: Sequence[int] | None = None
    dice: Sequence[int] = ()

    def __post_init__(self) -> None:
        if wrong := [roll for roll in self.dice if not 1 <= roll <= FACES]:
            raise InputError(f"A die cannot show {wrong[0]}. Give rolls from 1 to {FACES}.")

    def lay(self, decks: list[Deck], shared: bool) -> bool:
        """Put the stacked decks in the place of these, and say whether the two coaches now share one."""
        if self.away_deck is not None and shared:
            raise InputError(
                "This game is played with one shared deck. Give all the cards with " + option("deck") + "."
            )
        for at, cards in enumerate((self.deck, self.away_deck)):
            if cards is not None:
                decks[at] = Deck(list(reversed(cards)), len(cards), stacked=True)
        return shared or (self.deck is not None and self.away_deck is None)


@dataclass(frozen=True)
class Turn:
    side: int  # who had the ball: 0 home, 1 away
    stretch: int  # from 1; overtimes are 9 and up
    die: int | None  # None without a roll
    position: int  # 1 to 5
    player: str  # blank in lessons 1 to 3
    defender: str
    floors: tuple[tuple[str, ...], ...]  # both sides' five as the turn began
    card: int | None  # None for a foul given on purpose
    outcome: Outcome
    claimed: bool  # the defender's card gave the result
    home_card: bool
    called_three: bool
    team_foul: int  # the defense's count with this foul, or 0
    personal_foul: int
    substitute: str  # who came in, if the defender fouled out
    free_throws: tuple[tuple[int, bool], ...]  # each card, and whether it was good
    points: int
    keeps_ball: bool
    score: tuple[float, float]  # whole numbers, but for a head start's half point
    clock: int  # bits used in this stretch after the turn, or possessions in lessons 1 and 2
    length: int  # of this stretch
    bits: int  # in the whole game
    ends_stretch: bool
    shuffle: bool  # before the next turn


class Match:
    def __init__(
        self,
        table: GameState,
        teams: tuple[str, str],
        squads: Sequence[Sequence[str]],
        matchup: Matchup,
        seed: int,
        stacked: Stacked,
    ) -> None:
        self.game = self.table = game = table  # `table` is its name in earlier releases
        self.teams, self.squads, self._halves = teams, squads, matchup.halves
        self.turns: list[Turn] = []
        game.rules.shared_deck = stacked.lay(game.decks, bool(game.rules.shared_deck))
        game.stacked_dice, game.stacked_dice_left = list(reversed(stacked.dice)), len(stacked.dice)
        start_game(game, matchup.row, seed & SEED_MASK, 0)

    @classmethod
    def of_lesson(cls, lesson: Lesson, seed: int = 0, stacked: Stacked | None = None) -> "Match":
        names = [f"No. {number}" if lesson.rolls_die else "" for number in range(1, LARGEST_SQUAD + 1)]
        game = GameState(lesson_rules(lesson), lesson_sides(lesson))
        return cls(game, LESSON_TEAMS, (names, names), Matchup(HOME, AWAY, True), seed, stacked or Stacked())

    @classmethod
    def of_teams(
        cls,
        rules: Rules,
        home: Team,
        away: Team,
        seed: int = 0,
        stacked: Stacked | None = None,
        *,
        variant: Variant | None = None,
        matchup: Matchup | None = None,
    ) -> "Match":
        variant = variant or Variant()
        game = GameState(
            house_rules(rules, variant), [team_side(team, rules, variant) for team in (home, away)]
        )
        squads = [[player.name for player in squad(team)] for team in (home, away)]
        matchup = matchup or Matchup(HOME, AWAY)
        return cls(game, (home.name, away.name), squads, matchup, seed, stacked or Stacked())

    @property
    def score(self) -> tuple[float, float]:
        home, away = self.game.sides
        return home.score + self._halves[HOME], away.score + self._halves[AWAY]

    @property
    def stopped(self) -> bool:
        """The game is over, or a stacked deck has run out."""
        return bool(self.game.over or self.game.out_of_cards)

    @property
    def winner(self) -> int | None:
        return clock.winner(self.game) if self.game.over else None

    def on_floor(self, side: int) -> list[str]:
        return [self.squads[side][player] for player in self.game.sides[side].floor]

    def play(self) -> list[Turn]:
        while not self.stopped:
            self.step()
        return self.turns

    def step(self) -> Turn | None:
        """The next turn, or None if no card is left for it."""
        if self.game.over:
            raise InputError("The game is over, so there is no turn to play. Start a new one.")
        game, last = self.game, self.game.turn
        side, stretch, length, shuffles = game.ball, game.stretch, game.length, game.shuffles
        offense, defense = game.sides[side], game.sides[1 - side]
        before, floors = offense.score, (tuple(self.on_floor(HOME)), tuple(self.on_floor(AWAY)))
        changes = take_turn(game, offense, defense)
        if last.card == NONE and last.order != state.GIVE_FOUL:
            return None
        used, replacement = game.clock, defense.floor[last.position]
        if changes and not game.out_of_cards:
            clock.change_possession(game)
        cards = last.free_throw_cards[: last.free_throws]
        self.turns.append(
            Turn(
                side=side,
                stretch=stretch + 1,
                die=last.die or None,
                position=last.position + 1,
                player=self.squads[side][last.player],
                defender=self.squads[1 - side][last.defender],
                floors=floors,
                card=None if last.card == NONE else last.card,
                outcome=Outcome(last.outcome),
                claimed=last.read_from == state.FROM_DEFENDER,
                home_card=last.read_from == state.FROM_HOME_COURT,
                called_three=last.order == state.CALL_THREE,
                team_foul=last.team_foul,
                personal_foul=defense.personal_fouls[last.defender] if last.team_foul else 0,
                substitute=self.squads[1 - side][replacement] if replacement != last.defender else "",
                free_throws=tuple((card, bool(offense.free_throw_good[last.player][card])) for card in cards),
                points=offense.score - before,
                keeps_ball=not changes,
                score=self.score,
                clock=used,
                length=length,
                bits=game.bits,
                ends_stretch=bool(game.stretch != stretch or game.over),
                shuffle=game.shuffles != shuffles,
            )
        )
        return self.turns[-1]
