"""One full game at the terminal: its play-by-play and box score, and the keys that coach the home team."""

import sys
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import typer

from kitgen.cli.console import say, say_json, say_table
from kitgen.game import lessons
from kitgen.game.card import Outcome
from kitgen.game.deck import DECK_SIZE, code, label, spans
from kitgen.game.errors import InputError
from kitgen.game.figures import CREDITS
from kitgen.game.meeting import Meeting
from kitgen.game.rules import FACES, POSITIONS, STRETCHES, TIMEOUTS
from kitgen.game.words import half_points
from kitgen.sim.engine.coach import bits_left, in_end_game, points_behind
from kitgen.sim.engine.state import BY_THE_PLAN, CALL_THREE, GIVE_FOUL, HOME, PLAY_ON
from kitgen.sim.match import RESULTS, BoxLine, LiveCoach, Match, Turn, box_score, stretch_name, tell

SHOTS = {
    "FG": ("field_goals", "field_goal_attempts"),
    "3P": ("threes", "three_attempts"),
    "FT": ("free_throws", "free_throw_attempts"),
}
COUNTS = {"TO": "turnovers", "PF": "fouls"} | dict(zip(("REB", "AST", "STL", "BLK"), CREDITS, strict=True))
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


def play(game: Meeting | int, match: Match, seed: int, interactive: bool, as_json: bool) -> None:
    """Play a game that has been laid out, and show it."""
    if as_json:
        match.play()
        say_json(_match_json(match) | {"box_score": box_score(match), "seed": seed})
        return
    if interactive:
        InteractiveGame(game, match).run()
    else:
        _show_rest(match)
    _show_box(match)
    state = "Final" if match.game.over else "The stacked cards have run out" if match.stopped else "Stopped"
    tossed = match.winner is not None and match.score[0] == match.score[1]
    toss = f" {match.teams[match.winner or 0]} wins the toss of a coin." if tossed else ""
    say(f"\n{state}: {_score(match)}.{toss} (--seed {seed})")


def _match_json(match: Match) -> dict[str, Any]:
    return {
        "teams": match.teams,
        "score": match.score,
        "bits": match.game.bits,
        "finished": bool(match.game.over),
        "winner": None if match.winner is None else match.teams[match.winner],
        "turns": [
            {name: value for name, value in vars(turn).items() if name != "floors"}
            | {
                "team": match.teams[turn.side],
                "card": None if turn.card is None else code(turn.card),
                "outcome": turn.outcome.name.lower(),
                "free_throws": [{"card": code(card), "good": good} for card, good in turn.free_throws],
                "text": tell(turn, bool(match.game.rules.counts_bits)),
            }
            for turn in match.turns
        ],
    }


def _show_rest(match: Match) -> None:
    while not match.stopped:
        _show_next(match)


def _show_next(match: Match) -> Turn | None:
    rules = match.game.rules
    if not match.turns and any(match.score):
        say(f"The game starts at {_score(match)}.")
    if not match.turns or match.turns[-1].ends_stretch:
        unit = "bits" if rules.counts_bits else "possessions"
        say(f"\n{stretch_name(match.game.stretch + 1)}: {match.game.length} {unit}")
    if turn := match.step():
        width = max(map(len, match.teams))
        who = f"{'rolls ' + str(turn.die) if turn.die else 'named':7} {turn.player}, " if turn.player else ""
        card = "" if turn.card is None else f"{label(turn.card)}: "
        home, away = map(half_points, turn.score)
        say(
            f"{turn.clock:3} {home:>4}–{away:<4} {match.teams[turn.side]:{width}}  "
            f"{who}{card}{tell(turn, bool(rules.counts_bits))}"
        )
        if turn.ends_stretch and turn.stretch == STRETCHES // 2:
            say(f"Halftime. {match.teams[1]} will have the ball.")
        if turn.shuffle:
            say("Shuffle.")
    return turn


def _show_box(match: Match) -> None:
    for team, lines in zip(match.teams, box_score(match), strict=True):
        if len(lines) > 1:
            total = {key: sum(int(line[key]) for line in lines) for key in lines[0] if key != "name"}
            lines.append({"name": "Total", **total})
        if lines:
            say()
            say_table(
                (team, *_box_row(lines[0])), ([line["name"], *_box_row(line).values()] for line in lines)
            )


def _box_row(line: BoxLine) -> dict[str, object]:
    shots = {heading: f"{line[made]}-{line[tried]}" for heading, (made, tried) in SHOTS.items()}
    return {"PTS": line["points"], **shots} | {head: line[key] for head, key in COUNTS.items() if key in line}


def _score(match: Match) -> str:
    sides = zip(match.teams, match.score, strict=True)
    return ", ".join(f"{team} {half_points(points)}" for team, points in sides)


def read_key() -> str:
    return (typer.getchar() if sys.stdin.isatty() else sys.stdin.read(1)).lower()


class InteractiveGame:
    """Runs until the game ends or the coach quits. Without an order, the printed plan is followed."""

    def __init__(self, game: Meeting | int, match: Match) -> None:
        self._game, self._match = game, match
        self._team = None if isinstance(game, int) else game.teams[HOME]
        self._coach = LiveCoach(match, HOME, self._team)
        self._actions: dict[str, Callable[[], None]] = {
            "a": lambda: _show_rest(match),
            "b": lambda: _show_box(match),
            "c": self._show_card,
            "l": self._show_floor,
            "m": lambda: self._give(self._number("Which face?", FACES), self._position("Who gets it?")),
            "s": self._substitute,
            "t": lambda: self._order(CALL_THREE, self._position("Who shoots?")),
            "f": lambda: self._order(GIVE_FOUL),
            "p": lambda: self._order(PLAY_ON),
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
        turn = _show_next(self._match)
        if turn is None or self._match.stopped:
            return
        if turn.ends_stretch and self._team:
            self._show_floor()
        if in_end_game(game) and points_behind(game, HOME) > 0:
            order = "t: call a three" if game.ball == HOME else "f: foul"
            say(f"    Behind, with {bits_left(game)} bits left. {order}   p: play on   Space: as planned")

    def _order(self, order: int, shooter: int | None = None) -> None:
        self._coach.give_order(order, shooter)
        self._next_turn()
        self._coach.give_order(BY_THE_PLAN)

    def _number(self, question: str, most: int) -> int:
        say(f"{question} Press 1 to {most}.")
        if (key := read_key()) not in map(str, range(1, most + 1)):
            raise InputError("Never mind.")
        return int(key)

    def _position(self, question: str) -> int:
        self._show_floor()
        return self._number(question, POSITIONS)

    def _show_floor(self) -> None:
        game = self._match.game
        side, names = game.sides[HOME], self._match.on_floor(HOME) if game.rules.rolls_die else ()
        for position, name in enumerate(names):
            faces = " ".join(str(face) for face, at in enumerate(side.faces, 1) if at == position) or "none"
            fouls = side.personal_fouls[side.floor[position]]
            say(f"    {position + 1} {name}: faces {faces}, fouls {fouls}")

    def _give(self, face: int, position: int) -> None:
        self._coach.move_marker(face, position)
        say(f"Face {face} now reads {self._match.on_floor(HOME)[position - 1]}.")

    def _substitute(self) -> None:
        position = self._position("Who comes out?")
        bench = self._coach.choices(position)[:9]
        say("   ".join(f"{number}: {name}" for number, name in enumerate(bench, 1)))
        choice = bench[self._number("Who comes in?", len(bench)) - 1]
        self._coach.substitute(position, choice)
        say(f"{choice} comes in.")

    def _show_card(self) -> None:
        turn = self._match.turns[-1] if self._match.turns else None
        ladder: Sequence[Outcome]
        if isinstance(self._game, int):
            ladder = lessons.lesson(self._game).table
        else:
            side, name = (turn.side, turn.player) if turn else (HOME, self._match.on_floor(HOME)[0])
            player = self._game.teams[side].player(name)
            say(f"    {player.name}")
            ladder = player.card.ladder()
        for outcome, run in groupby(range(DECK_SIZE), ladder.__getitem__):
            say(f"    {RESULTS[outcome]:30}{', '.join(map(str, spans(run)))}")
