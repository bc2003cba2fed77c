"""One game, a turn at a time, for people to follow: its story, its box score and a live coach's choices.

It runs the engine uncompiled. The rule book's worked examples are played here too.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.game.card import Outcome
from kitgen.game.deck import label, parse_cards
from kitgen.game.errors import InputError
from kitgen.game.lessons import Lesson
from kitgen.game.messages import option
from kitgen.game.rules import FACES, STRETCHES, TIMEOUTS, Rules
from kitgen.game.team import Team
from kitgen.sim.bulk import SEED_MASK, Matchup, credits, output
from kitgen.sim.engine import clock, coach, state
from kitgen.sim.engine.loops import start_game
from kitgen.sim.engine.state import AWAY, HOME, NONE, Deck, GameState
from kitgen.sim.engine.turn import take_turn
from kitgen.sim.setup import Seating, seat_lesson, seat_teams

BoxLine = dict[str, int | str]
RESULTS = {
    Outcome.THREE: "+3",
    Outcome.TWO: "+2",
    Outcome.SHOOTING_FOUL: "two shots",
    Outcome.FOUL: "foul",
    Outcome.TURNOVER: "turnover",
    Outcome.REBOUND_TWO: "miss, and the rebound",
    Outcome.REBOUND_THREE: "missed three, and the rebound",
    Outcome.MISS: "miss",
    Outcome.MISSED_THREE: "missed three",
    Outcome.BLOCK: "block",
    Outcome.STEAL: "steal",
}
OPENING_TURNS = 9
_SEEDS_TRIED = 100
NO_TIMEOUT = f"You have {TIMEOUTS} timeouts a game, each for a different player, and none is left for this."


@dataclass(frozen=True)
class Stacked:
    """Cards and rolls in a set order. A lone `deck` is shared. Dice that run out are rolled at random."""

    deck: Sequence[int] | None = None
    away_deck: Sequence[int] | None = None
    dice: Sequence[int] = ()

    def __post_init__(self) -> None:
        if wrong := [roll for roll in self.dice if not 1 <= roll <= FACES]:
            raise InputError(f"A die cannot show {wrong[0]}. Give rolls from 1 to {FACES}.")

    @classmethod
    def typed(cls, deck: str | None = None, away_deck: str | None = None, dice: str = "") -> "Stacked":
        """Read cards and rolls as people type them: "QS AD 7S" and "3 6 1"."""
        digits = dice.replace(",", "").replace(" ", "")
        if digits and not (digits.isascii() and digits.isdigit()):
            raise InputError(f'"{dice}" is not a list of rolls. Write them like "3 6 1".')
        home, away = (None if cards is None else parse_cards(cards) for cards in (deck, away_deck))
        return cls(home, away, [int(digit) for digit in digits])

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


SHUFFLED, AT_HOME = Stacked(), Matchup(HOME, AWAY)


@dataclass(frozen=True)
class Turn:
    """What came of one turn of a `Match`."""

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
    teamwork: bool  # a teamwork card on the team's sheet gave it
    called_three: bool
    team_foul: int  # the defense's count with this foul, or 0
    personal_foul: int  # the defender's count, or 0 if it was not charged to him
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
    """A full game or a lesson, with the `turns` that have been played so far."""

    def __init__(
        self, seating: Seating, seed: int = 0, stacked: Stacked = SHUFFLED, matchup: Matchup = AT_HOME
    ) -> None:
        self.game = game = GameState(seating.rules, seating.sides)
        self.teams, self.squads, self._halves = tuple(seating.teams), seating.squads, matchup.halves
        self.turns: list[Turn] = []
        game.rules.shared_deck = stacked.lay(game.decks, bool(game.rules.shared_deck))
        game.stacked_dice, game.stacked_dice_left = list(reversed(stacked.dice)), len(stacked.dice)
        start_game(game, matchup.row, seed & SEED_MASK, 0)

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
        """Follow the game plans to the end, and return every turn."""
        while not self.stopped:
            self.step()
        return self.turns

    def step(self) -> Turn | None:
        """Play the next turn and return it, or None if no card is left for it."""
        if self.game.over:
            raise InputError("The game is over, so there is no turn to play. Start a new one.")
        game, last = self.game, self.game.turn
        side, stretch, length, shuffles = game.ball, game.stretch, game.length, game.shuffles
        offense, defense = game.sides[side], game.sides[1 - side]
        before, floors = offense.score, (tuple(self.on_floor(HOME)), tuple(self.on_floor(AWAY)))
        fouls_before = list(defense.personal_fouls)
        changes = take_turn(game, offense, defense)
        if last.card == NONE and last.order != state.GIVE_FOUL:
            return None
        used, replacement = game.clock, defense.floor[last.position]
        if changes and not game.out_of_cards:
            clock.change_possession(game)
        cards, fouls = last.free_throw_cards[: last.free_throws], defense.personal_fouls[last.defender]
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
                teamwork=last.read_from == state.FROM_TEAMWORK,
                called_three=last.order == state.CALL_THREE,
                team_foul=last.team_foul,
                personal_foul=fouls if fouls > fouls_before[last.defender] else 0,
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


def box_score(match: Match) -> list[list[BoxLine]]:
    """Return a list of lines for each side, with their credits if the game was played with charts."""
    sides = []
    for side, names in enumerate(match.squads):
        appeared = {name for turn in match.turns for name in turn.floors[side]}
        appeared |= {turn.substitute for turn in match.turns if turn.substitute and turn.side != side}
        lines: list[BoxLine] = []
        for name, tally in zip(names, match.game.sides[side].tally, strict=False):
            if name in appeared and (name or not lines):
                made = output(tally)
                figures = {
                    "points": tally[state.POINTS],
                    "field_goals": made.twos + made.threes,
                    "field_goal_attempts": made.shots,
                    "threes": made.threes,
                    "three_attempts": made.three_attempts,
                    "free_throws": made.free_throws,
                    "free_throw_attempts": made.free_throw_attempts,
                    "turnovers": made.turnovers,
                    "fouls": tally[state.FOULS_GIVEN],
                }
                if match.game.rules.gives_credits:
                    figures |= credits(tally)
                lines.append(
                    {"name": name or match.teams[side]} | {key: int(n) for key, n in figures.items()}
                )
        sides.append(lines)
    return sides


def tell(turn: Turn, counts_fouls: bool = True) -> str:
    """Say what came of the card, such as `foul (team foul 7); free throws 9♠ good, 4♥ missed`."""
    result = RESULTS[turn.outcome] if turn.card is not None else "fouled on purpose"
    if turn.claimed:
        result = f"claimed by {turn.defender}: {result}"
    elif turn.home_card:
        result = f"home card: {result}"
    elif turn.teamwork:
        result = f"teamwork card: {result}"
    if turn.called_three:
        result = f"called three: {result}"
    if turn.team_foul and counts_fouls:
        charged = f", {turn.personal_foul} on {turn.defender}" if turn.defender and turn.personal_foul else ""
        result += f" (team foul {turn.team_foul}{charged})"
    parts = [result]
    if shots := [f"{label(card)} {'good' if good else 'missed'}" for card, good in turn.free_throws]:
        parts.append(", ".join(shots))
    if turn.substitute:
        parts.append(f"{turn.defender} fouls out and {turn.substitute} comes in")
    if turn.keeps_ball:
        parts.append("keep the ball")
    return "; ".join(parts)


def stretch_name(stretch: int) -> str:
    """Name a stretch or an overtime, counted from 1."""
    return f"Stretch {stretch}" if stretch <= STRETCHES else f"Overtime {stretch - STRETCHES}"


# The cards of lessons 1 to 3 are those that Bill James drew.
LESSON_DEALS = {
    1: Stacked(parse_cards("QS AD 7S 8H 7H 4D JC 9C KC 9S 6S 3D 4S JS")),
    2: Stacked(parse_cards("3C JH 8C 4S 3D QS 7C 6S 10D 9D 9H AH 6H 9C 10S 10H 2H QH 7S 8S JC 2C")),
    3: Stacked(parse_cards("3D 4D 6C 10S JH AS AC QS 3C 5S 7H AH 8D 9C 2C")),
    4: Stacked(parse_cards("8S 5D 2H KS 9D 4D 10H 7C"), dice=(3, 5, 2, 6, 4, 4, 1, 6)),
}


def lesson_example(lesson: Lesson) -> list[Turn]:
    """Play a lesson's worked example."""
    return Match(seat_lesson(lesson), stacked=LESSON_DEALS[lesson.number]).play()


def game_example(rules: Rules, home: Team, away: Team) -> list[Turn]:
    """Play the first turns of several games, and return those that show the most rules."""
    openings = []
    for seed in range(_SEEDS_TRIED):
        match = Match(seat_teams(rules, (home, away)), seed)
        while len(match.turns) < OPENING_TURNS and match.game.stretch == 0:
            match.step()
        openings.append(match.turns)
    return max(openings, key=_rules_shown)


def _rules_shown(turns: Sequence[Turn]) -> int:
    kinds = {Outcome.REBOUND_TWO if each.outcome is Outcome.REBOUND_THREE else each.outcome for each in turns}
    claimed, at_home = any(each.claimed for each in turns), any(each.home_card for each in turns)
    shot, kept = any(each.free_throws for each in turns), any(each.keeps_ball for each in turns)
    return len(kinds) + at_home + 3 * (claimed + shot + kept)


class LiveCoach:
    """One side's choices, each refused with its reason if the rules do not allow it now."""

    def __init__(self, match: Match, side: int, team: Team | None = None) -> None:
        self._match, self._at, self._team = match, side, team
        self._side = match.game.sides[side]
        self._planned_shooter = self._side.shooter
        # A lesson or a plain game has no timeouts, and its focus moves freely.
        self._free = self._side.unplanned_touches[0] == state.NEVER

    def move_marker(self, face: int, position: int) -> None:
        """Give a die face to a position. In a full game it takes a timeout, and lasts until the next row."""
        side, turns = self._side, self._match.turns
        if not self._match.game.rules.rolls_die:
            raise InputError("There is no die, and so no focus player, before lesson 4.")
        if self._free and face != FACES:
            raise InputError(f"Only marker {FACES} moves in this game.")
        if self._free and turns and turns[-1].keeps_ball:
            raise InputError(f"Marker {FACES} moves only when the ball changes hands.")
        if side.faces[face - 1] != position - 1 and not coach.has_timeout(side, side.floor[position - 1]):
            raise InputError(NO_TIMEOUT)
        coach.move_marker(side, face - 1, position - 1)
        if not self._match.game.rules.end_game_bits:  # a lesson has no plan to put the focus back
            side.dice = [list(side.faces) for _ in side.dice]

    def choices(self, position: int) -> list[str]:
        """List who may come in at this position now."""
        team, side, turns = self._team, self._side, self._match.turns
        if team is None:
            raise InputError("In the lessons all players are alike, so there is no need to substitute.")
        if self._free and turns and not turns[-1].ends_stretch:
            raise InputError("In a plain game, substitutes come in between stretches.")
        if side.faces.count(position - 1) > 1 and not self._free:
            raise InputError("A timeout cannot take out a player who has more than one marker.")
        bench = [
            (number, name)
            for number, name in enumerate(self._match.squads[self._at])
            if number not in side.floor
            and side.personal_fouls[number] < self._match.game.rules.foul_out
            and position in team.player(name).positions
        ]
        free = [name for number, name in bench if coach.has_timeout(side, number)]
        if not free:
            raise InputError(NO_TIMEOUT if bench else "Nobody on the bench plays that position.")
        return free

    def substitute(self, position: int, name: str) -> None:
        """Send a player in until the next row. It takes a timeout, and he takes over the marker."""
        if name not in (choices := self.choices(position)):
            raise InputError(f"{name} cannot come in there. Choose from {', '.join(choices)}.")
        number = self._side.floor[position - 1] = self._match.squads[self._at].index(name)
        self._side.spent_touches[number] += 1

    def give_order(self, order: int, shooter: int | None = None) -> None:
        """Give one of the engine's end-game orders, which stands until the next. A three needs a position."""
        if order in (state.CALL_THREE, state.GIVE_FOUL):
            self._may_order(with_ball=order == state.CALL_THREE)
        self._side.order = order
        self._side.shooter = self._planned_shooter if shooter is None else shooter - 1

    def _may_order(self, with_ball: bool) -> None:
        game = self._match.game
        if not coach.in_end_game(game) or coach.points_behind(game, self._at) <= 0:
            raise InputError("Only a trailing coach may do that, in the last bits of a full game.")
        if (game.ball == self._at) != with_ball:
            raise InputError("You need the ball for that." if with_ball else "You cannot foul with the ball.")
