"""Coach the home team at the terminal, a key a turn."""

import sys
from collections.abc import Callable, Sequence
from itertools import groupby

import typer

from kitgen.api import playing
from kitgen.cli.console import say
from kitgen.cli.play import scoreboard
from kitgen.game import lessons
from kitgen.game.card import Outcome
from kitgen.game.deck import DECK_SIZE, spans
from kitgen.game.errors import InputError
from kitgen.game.rules import FACES, POSITIONS, TIMEOUTS
from kitgen.sim.engine.coach import bits_left, in_end_game, points_behind
from kitgen.sim.engine.state import HOME
from kitgen.sim.live_coach import LiveCoach
from kitgen.sim.match import Match
from kitgen.sim.story import RESULTS

NEXT_TURN = (" ", "\r", "\n", "n")
QUIT = ("q", "", "\x03", "\x04")
POSITION_KEYS = tuple(str(position) for position in range(1, POSITIONS + 1))
KEYS = "Space: next turn   c: the card just read   b: box score   a: play to the end   q: quit   ?: keys"
DIE_KEYS = "1-5: give face 6 to that position   l: who is on the floor"
FULL_GAME_KEYS = (
    f"m: move another face   s: substitute   (each takes one of your {TIMEOUTS} timeouts, as 1-5 do)\n"
    "Behind in the end game, t: call a three   f: foul   p: play on"
)
COLUMNS = "Each line gives the clock, the score, the team with the ball, its roll and card, and the result."


def read_key() -> str:
    return (typer.getchar() if sys.stdin.isatty() else sys.stdin.read(1)).lower()


def coach(game: playing.Meeting | int, match: Match, seed: int) -> None:
    """Until the game ends or the coach quits. Without an order, the printed plan is followed."""
    InteractiveGame(game, match, seed).run()


class InteractiveGame:
    def __init__(self, game: playing.Meeting | int, match: Match, seed: int) -> None:
        self._game, self._match = game, match
        self._team = None if isinstance(game, int) else game.teams[HOME]
        self._coach = LiveCoach(match, HOME, self._team)
        self._actions: dict[str, Callable[[], None]] = {
            "a": lambda: scoreboard.show_rest(match),
            "b": lambda: scoreboard.show_box(match, playing.box(game, match, seed)),
            "c": self._show_card,
            "l": self._show_floor,
            "m": self._move_marker,
            "s": self._substitute,
            "t": lambda: self._order(lambda: self._coach.call_three(self._position("Who shoots?"))),
            "f": lambda: self._order(self._coach.give_foul),
            "p": lambda: self._order(self._coach.play_on),
        } | dict.fromkeys(NEXT_TURN, self._next_turn)

    def run(self) -> None:
        say(f"You coach {self._match.teams[HOME]}. {COLUMNS}")
        self._show_keys()
        while not self._match.stopped and (key := read_key()) not in QUIT:
            try:
                if key in POSITION_KEYS:
                    self._give(FACES, int(key))
                else:
                    self._actions.get(key, self._show_keys)()
            except InputError as refusal:
                say(str(refusal))

    def _show_keys(self) -> None:
        say(KEYS)
        if self._match.game.rules.rolls_die:
            say(DIE_KEYS)
        if self._team:
            say(FULL_GAME_KEYS)

    def _next_turn(self) -> None:
        game = self._match.game
        turn = scoreboard.show_next(self._match)
        if turn is None or self._match.stopped:
            return
        if turn.ends_stretch and self._team:
            self._show_floor()
        if in_end_game(game) and points_behind(game, HOME) > 0:
            order = "t: call a three" if game.ball == HOME else "f: foul"
            say(f"    Behind, with {bits_left(game)} bits left. {order}   p: play on   Space: as planned")

    def _order(self, give: Callable[[], None]) -> None:
        give()
        self._next_turn()
        self._coach.follow_plan()

    def _position(self, question: str) -> int:
        self._show_floor()
        say(f"{question} Press a position, 1 to {POSITIONS}.")
        if (key := read_key()) not in POSITION_KEYS:
            raise InputError("Never mind.")
        return int(key)

    def _show_floor(self) -> None:
        side = self._match.game.sides[HOME]
        for position, name in enumerate(
            self._match.on_floor(HOME) if self._match.game.rules.rolls_die else ()
        ):
            faces = " ".join(str(face) for face, at in enumerate(side.faces, 1) if at == position) or "none"
            say(
                f"    {position + 1} {name}: faces {faces}, fouls {side.personal_fouls[side.floor[position]]}"
            )

    def _move_marker(self) -> None:
        say(f"Which face? Press 1 to {FACES}.")
        if (face := read_key()) not in (*POSITION_KEYS, str(FACES)):
            raise InputError("Never mind.")
        self._give(int(face), self._position("Who gets it?"))

    def _give(self, face: int, position: int) -> None:
        self._coach.move_marker(face, position)
        say(f"Face {face} now reads {self._match.on_floor(HOME)[position - 1]}.")

    def _substitute(self) -> None:
        self._coach.may_substitute()
        position = self._position("Who comes out?")
        bench = self._coach.choices(position)[:9]
        say("   ".join(f"{number}: {name}" for number, name in enumerate(bench, 1)))
        choice = dict(zip("123456789", bench, strict=False)).get(read_key())
        if choice is None:
            raise InputError("Never mind.")
        self._coach.substitute(position, choice)
        say(f"{choice} comes in.")

    def _show_card(self) -> None:
        turn = self._match.turns[-1] if self._match.turns else None
        ladder: Sequence[Outcome]
        if isinstance(self._game, int):
            ladder = lessons.lesson(self._game).table
        else:
            player = self._game.teams[turn.side if turn else HOME].player(
                turn.player if turn else self._match.on_floor(HOME)[0]
            )
            say(f"    {player.name}")
            ladder = player.card.ladder()
        for outcome, run in groupby(range(DECK_SIZE), ladder.__getitem__):
            say(f"    {RESULTS[outcome]:30}{', '.join(map(str, spans(run)))}")
