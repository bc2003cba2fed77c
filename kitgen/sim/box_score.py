"""A finished game's box score."""

from collections.abc import Sequence

from kitgen.game.figures import CreditChart
from kitgen.sim.engine import state
from kitgen.sim.engine.credit import give_credits
from kitgen.sim.engine.state import GameState, LastTurn, Side
from kitgen.sim.match import Match
from kitgen.sim.setup import credit_rows
from kitgen.sim.tally import credits, output

BoxLine = dict[str, int | str]


def box_score(match: Match, charts: Sequence[CreditChart] = ()) -> list[list[BoxLine]]:
    """A list of lines for each side. With the two teams' charts, it has their credits too."""
    credited = _credited(match, charts) if charts else []
    sides = []
    for side, names in enumerate(match.squads):
        appeared = {name for turn in match.turns for name in turn.floors[side]}
        appeared |= {turn.substitute for turn in match.turns if turn.substitute and turn.side != side}
        lines: list[BoxLine] = []
        for at, (name, tally) in enumerate(zip(names, match.game.sides[side].tally, strict=False)):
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
                } | (credits(credited[side].tally[at]) if charts else {})
                lines.append(
                    {"name": name or match.teams[side]} | {key: int(n) for key, n in figures.items()}
                )
        sides.append(lines)
    return sides


def _credited(match: Match, charts: Sequence[CreditChart]) -> list[Side]:
    """Credits never change a game, so the engine can give them afterwards, turn by turn."""
    game = GameState(
        sides=[
            Side(free_throw_good=side.free_throw_good, credits=credit_rows(chart))
            for side, chart in zip(match.game.sides, charts, strict=True)
        ]
    )
    for turn in match.turns:
        for side, squad, floor in zip(game.sides, match.squads, turn.floors, strict=True):
            side.floor = list(map(squad.index, floor))
        offense, defense, position = game.sides[turn.side], game.sides[1 - turn.side], turn.position - 1
        defense.floor[position] = match.squads[1 - turn.side].index(turn.substitute or turn.defender)
        game.stretch = turn.stretch - 1
        game.turn = LastTurn(
            position=position,
            player=offense.floor[position],
            defender=defense.floor[position],
            card=turn.card or 0,
            outcome=turn.outcome,
            free_throws=len(turn.free_throws),
            free_throw_cards=[card for card, _ in turn.free_throws],
        )
        give_credits(game, offense, defense)
    return game.sides
