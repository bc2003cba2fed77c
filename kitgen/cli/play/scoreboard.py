"""One game on the terminal: play-by-play, box score and result."""

from collections.abc import Mapping, Sequence
from typing import Any

from kitgen.cli.console import say, say_table
from kitgen.game.deck import code, label
from kitgen.game.figures import CREDITS
from kitgen.game.rules import STRETCHES
from kitgen.game.text.words import half_points
from kitgen.sim.box_score import BoxLine
from kitgen.sim.match import Match, Turn
from kitgen.sim.story import stretch_name, tell

SHOTS = {
    "FG": ("field_goals", "field_goal_attempts"),
    "3P": ("threes", "three_attempts"),
    "FT": ("free_throws", "free_throw_attempts"),
}
COUNTS = {"TO": "turnovers", "PF": "fouls"} | dict(zip(("REB", "AST", "STL", "BLK"), CREDITS, strict=True))


def match_json(match: Match) -> dict[str, Any]:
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


def show_rest(match: Match) -> None:
    while not match.stopped:
        show_next(match)


def show_next(match: Match) -> Turn | None:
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


def show_box(match: Match, box: Sequence[Sequence[BoxLine]]) -> None:
    for team, lines in zip(match.teams, box, strict=True):
        if not lines:
            continue
        total: BoxLine = {"name": "Total"} | {
            key: sum(int(line[key]) for line in lines) for key in lines[0] if key != "name"
        }
        counts = {head: key for head, key in COUNTS.items() if key in total}
        rows = [_row(line, counts) for line in ([*lines, total] if len(lines) > 1 else [total])]
        say()
        say_table((team, "PTS", *SHOTS, *counts), rows)


def _row(line: BoxLine, counts: Mapping[str, str]) -> list[object]:
    shots = (f"{line[made]}-{line[tried]}" for made, tried in SHOTS.values())
    return [line["name"], line["points"], *shots, *(line[key] for key in counts.values())]


def show_result(match: Match, seed: int) -> None:
    state = "Final" if match.game.over else "The stacked cards have run out" if match.stopped else "Stopped"
    tossed = match.winner is not None and match.score[0] == match.score[1]
    toss = f" {match.teams[match.winner or 0]} wins the toss of a coin." if tossed else ""
    say(f"\n{state}: {_score(match)}.{toss} (--seed {seed})")


def _score(match: Match) -> str:
    sides = zip(match.teams, match.score, strict=True)
    return ", ".join(f"{team} {half_points(points)}" for team, points in sides)
