"""Do the game plans look like a coach's, and do the stars score their points at full strength?

    python benchmarks/plans.py KIT [KIT ...]

Each KIT is built from a season with its results. Its plans are measured as they stand. Then it is planned at
full strength, and replays its schedule with a fresh seed. Up to 30 teams also play without their best scorer.
"""

import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from kitgen.model.cards.value import Yardstick

from kitgen.api import load_kit
from kitgen.league.replay import replay_season
from kitgen.model.rosters.moves import sit
from kitgen.model.rotations import planned
from kitgen.model.team_strength import effects

GAMES = 300_000
SEED = 2026


def moves(kit, part):
    """A game, for both teams."""
    return 2 * fmean(
        sum(
            was != now
            for before, after in pairwise(team.plan.stretches)
            for was, now in zip(getattr(before, part), getattr(after, part), strict=True)
        )
        for team in kit.teams
    )


def long_rests(kit):
    return sum(
        "---" in "".join("x" if name in row.lineup else "-" for row in team.plan.stretches)
        for team in kit.teams
        for name, played in team.plan.time_on_floor().most_common(3)
        if played >= 4
    )


def scorers_errors(kit):
    """For each team's two best scorers with a third of its games, against their points a game played."""
    games = Counter(name for game in kit.results for name in (game.home, game.away))
    season = replay_season(kit, kit.results, GAMES // len(kit.results), SEED)
    scored = {(each.team, each.name): each.points_a_game for each in season.players}
    for team in kit.teams:
        regulars = [each for each in team.players if 3 * each.source.games >= games[team.name]]
        for player in sorted(regulars, key=lambda each: -each.source.per_game("points"))[:2]:
            yield scored[team.name, player.name] - player.source.per_game("points"), player.name


def sitting_errors(kit):
    """The margin that a team loses without its best scorer, and what its cards' draft values lose."""
    value = Yardstick.of(kit).draft_value
    for team in kit.teams[:30]:
        changed = sit(kit, team, max(team.players, key=lambda each: each.source.points))
        [effect] = effects(kit, changed, [team.name])
        margins = [each.points - each.allowed for each in (effect.before, effect.after)]
        values = [
            sum(value(each.player(name)) for name in each.plan.time_on_floor())
            for each in (team, changed.team(team.name))
        ]
        yield margins[0] - margins[1], values[0] - values[1]


def measure(kit):
    costs = list(sitting_errors(kit))
    gaps = [abs(played - valued) for played, valued in costs]
    strong = planned(kit, "full-strength")
    errors = list(scorers_errors(strong))
    worst, who = max(errors, key=lambda each: abs(each[0]))
    return {
        "Cards swapped or moved, a game": f"{moves(kit, 'lineup'):.1f}",
        "Markers moved, a game": f"{moves(kit, 'die'):.1f}",
        "Rests of over two stretches, among each team's top three": long_rests(kit),
        "At full strength: cards; markers": f"{moves(strong, 'lineup'):.1f}; {moves(strong, 'die'):.1f}",
        "At full strength: long rests": long_rests(strong),
        "Two best scorers: mean error": f"{fmean(abs(error) for error, _ in errors):.2f}",
        "Bias": f"{fmean(error for error, _ in errors):+.2f}",
        "Worst": f"{worst:+.2f} ({who})",
        "Within 1.5": f"{sum(abs(error) <= 1.5 for error, _ in errors)} of {len(errors)}",
        "Sitting the best scorer costs, mean": f"{fmean(played for played, _ in costs):.2f}",
        "His draft value over his replacements'": f"{fmean(valued for _, valued in costs):.2f}",
        "The gap: mean; worst": f"{fmean(gaps):.2f}; {max(gaps):.2f}",
    }


def main(*folders):
    columns = {Path(folder).name: measure(load_kit(folder)) for folder in folders}
    print("| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(str(figures[row]) for figures in columns.values()) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
