"""A finished game's box score."""

import random
from collections import Counter
from collections.abc import Sequence

from kitgen.game.card import Outcome
from kitgen.game.figures import ExtraRoll
from kitgen.sim.engine import state
from kitgen.sim.match import Match
from kitgen.sim.tally import output

EXTRAS = ("rebounds", "assists", "steals", "blocks")
BoxLine = dict[str, int | str]


def box_score(match: Match, rolls: Sequence[ExtraRoll] = (), seed: int = 0) -> list[list[BoxLine]]:
    """A list of lines for each side. With the team sheets' `rolls`, it includes the optional extra roll."""
    extras = _extras(match, rolls, seed) if rolls else Counter()
    sides = []
    for side, names in enumerate(match.squads):
        appeared = {name for turn in match.turns for name in turn.floors[side]}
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
                } | {extra: extras[side, name, extra] for extra in EXTRAS if rolls}
                lines.append(
                    {"name": name or match.teams[side]} | {key: int(n) for key, n in figures.items()}
                )
        sides.append(lines)
    return sides


def _extras(match: Match, rolls: Sequence[ExtraRoll], seed: int) -> Counter[tuple[int, str, str]]:
    die = random.Random(seed)
    credits: Counter[tuple[int, str, str]] = Counter()
    for turn in match.turns:
        offense, defense = turn.side, 1 - turn.side
        due = []
        if turn.outcome in (Outcome.THREE, Outcome.TWO):
            due = [(offense, "assists", rolls[offense].assist)]
        elif turn.outcome in (Outcome.REBOUND_TWO, Outcome.REBOUND_THREE):
            due = [(offense, "rebounds", rolls[offense].rebound)]
        elif turn.outcome in (Outcome.MISS, Outcome.MISSED_THREE, Outcome.BLOCK):
            due = [(defense, "rebounds", rolls[defense].rebound)]
        elif turn.outcome is Outcome.TURNOVER:
            due = [(defense, "steals", rolls[defense].steal)]
        if turn.outcome in (Outcome.MISS, Outcome.REBOUND_TWO) and not turn.claimed:
            due.append((defense, "blocks", rolls[defense].block))
        if turn.outcome in (Outcome.BLOCK, Outcome.STEAL):
            credits[defense, turn.defender, "blocks" if turn.outcome is Outcome.BLOCK else "steals"] += 1
        for side, extra, faces in due:
            position = die.choice(faces)
            if position and not (extra == "assists" and position == turn.position):
                credits[side, turn.floors[side][position - 1], extra] += 1
    return credits
