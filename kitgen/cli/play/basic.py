"""The basic game at the terminal: `play --basic`, with or without a live coach, and `simulate --basic`."""

from typing import Any

from kitgen.cli.console import say, say_json, say_table
from kitgen.cli.play.interactive import NEXT_TURN, QUIT, read_key
from kitgen.game.basic import QUARTERS, RALLY_SUITS, RALLY_WORDS, Flip
from kitgen.game.deck import SUITS, code, label, spans
from kitgen.sim.basic import BasicMatch, BasicTurn
from kitgen.sim.engine.state import AWAY, HOME

ROW_KEYS = "1234567890rstuvwxz"  # one for each row that a page can have
KEYS = (
    "A player's key: shoot   Space: as the solitaire coach would   l: list the players   c: their charts\n"
    "b: box score   a: play to the end   q: quit   ?: keys"
)


def play(match: BasicMatch, seed: int, interactive: bool, as_json: bool) -> None:
    if as_json:
        match.play()
        say_json(_match_json(match) | {"seed": seed})
        return
    Commentary(match, live=interactive).run()
    _show_box(match)
    state = "Final" if match.state.over else "The stacked cards have run out" if match.stopped else "Stopped"
    (home, away), (home_points, away_points) = match.teams, match.score
    say(f"\n{state}: {home} {home_points}, {away} {away_points}. (--seed {seed})")


def _match_json(match: BasicMatch) -> dict[str, Any]:
    return {
        "teams": match.teams,
        "score": match.score,
        "start": match.start,
        "bits": 0,  # the basic game has no clock
        "finished": bool(match.state.over),
        "winner": None if match.winner is None else match.teams[match.winner],
        "turns": [
            vars(turn)
            | {
                "team": match.teams[turn.side],
                "card": code(turn.flips[-1][0]),
                "outcome": turn.flips[-1][1].name.lower(),
                "flips": [{"card": code(card), "outcome": each.name.lower()} for card, each in turn.flips],
                "points": turn.points,
                "text": _tell(turn),
            }
            for turn in match.turns
        ],
        "box_score": [
            [
                {"name": name, "points": sum(own), "periods": own}
                for name, own in match.box_score(side).items()
            ]
            for side in (HOME, AWAY)
        ],
    }


def _tell(turn: BasicTurn) -> str:
    """Such as `9♠ +2, blocked; 4♣ MISS, rebound; K♠ +3`."""
    *cancelled, last = (f"{label(card)} {result.label}" for card, result in turn.flips)
    circles = ("rebound" if result is Flip.MISS else "blocked" for _, result in turn.flips)
    told = "; ".join([*(f"{each}, {circle}" for each, circle in zip(cancelled, circles, strict=False)), last])
    rallied = turn.rallying and RALLY_SUITS[0] in told
    return f"{told} ({RALLY_WORDS})" if rallied else told


def _show_box(match: BasicMatch) -> None:
    headings = [
        f"Q{at + 1}" if at < QUARTERS else "OT" if at > QUARTERS else "CRUNCH" for at in match.periods
    ]
    for side, page in enumerate(match.game.teams):
        lines, start = match.box_score(side), match.start[side]
        totals = [sum(column) for column in zip(*lines.values(), strict=True)]
        total = [f"Total, from {start}" if start else "Total", *totals, match.score[side]]
        say()
        rows = [[name, *own, sum(own)] for name, own in lines.items()]
        say_table((page.name, *headings, "PTS"), [*rows, total])


class Commentary:
    """Tells a game turn by turn. While it is `live`, the home team waits for a key."""

    def __init__(self, match: BasicMatch, live: bool) -> None:
        self._match, self._live = match, live
        self._players = dict(zip(ROW_KEYS, match.game.teams[HOME].players, strict=False))

    def run(self) -> None:
        match, period = self._match, None
        if self._live:
            say(f"You coach {match.teams[HOME]}.\n{KEYS}")
        for side, page in enumerate(match.game.teams):
            if match.game.opens_with_flip:
                say(f"{page.title} flips {label(match.opening_cards[side])}: start at {match.start[side]}.")
            if taken := match.game.teams[1 - side].takes_out:
                say(f"{page.title} plays without {', '.join(map(str, spans(taken)))}.")
        try:
            while not match.stopped:
                if period != match.state.period:
                    period = match.state.period
                    say(f"\n{f'Quarter {period + 1}' if period < QUARTERS else 'Crunch time'}")
                    if self._live:
                        self._list_players()
                self._turn()
        except EOFError:
            return

    def _turn(self) -> None:
        match = self._match
        match.shoot(self._pick() if match.state.ball == HOME else None)
        while (side := match.may_cancel) is not None and (side != HOME or self._spends_circle()):
            match.cancel()
        if turn := match.write_in():
            team = match.teams[turn.side].ljust(max(map(len, match.teams)))
            say(f"{turn.score[HOME]:3}–{turn.score[AWAY]:<3} {team}  {turn.player}: {_tell(turn)}")

    def _pick(self) -> int | None:
        if self._live and self._match.state.period >= QUARTERS:
            say(f"    Who shoots? Your {RALLY_WORDS}." if self._match.rallying else "    Who shoots?")
        while (key := self._answer(*self._players)) in self._players:
            if self._match.empty_boxes(HOME)[ROW_KEYS.index(key)]:
                return ROW_KEYS.index(key)
            say(f"    {self._players[key].name} has no empty box. Pick another.")
            self._list_players()
        return None

    def _spends_circle(self) -> bool:
        if self._live:
            card, result = self._match.flips[-1]
            kind = "Rebound" if result is Flip.MISS else "Block"
            left = self._match.state.sides[HOME].circles_left[result]
            say(f"    {self._match.shooter}: {label(card)} {result.label}. Spend a {kind} ({left} left)? y/n")
        return self._answer("y", "n") != "n"

    def _answer(self, *choices: str) -> str:
        """One of these keys, or a blank to do as the solitaire coach would."""
        asides = {"b": lambda: _show_box(self._match), "c": self._show_charts, "l": self._list_players}
        while self._live and (key := read_key()) not in choices:
            if key in QUIT:
                raise EOFError
            if key in NEXT_TURN or key == "a":
                self._live = key != "a"
                return ""
            asides.get(key, lambda: say(KEYS))()
        return key if self._live else ""

    def _list_players(self) -> None:
        for (key, row), empty in zip(self._players.items(), self._match.empty_boxes(HOME), strict=False):
            if empty:
                say(f"    {key} {row.name} {'□' * empty}")

    def _show_charts(self) -> None:
        rows = []
        for key, row in self._players.items():
            suits = ([f"{run.ranks} {run.result.label}" for run in row.chart.runs(suit)] for suit in SUITS)
            rows.append([f"{key} {row.name}", *map(", ".join, suits)])
        say_table(("", *SUITS), rows, left=1 + len(SUITS))
