"""Do the game plans look like a coach's, and do the stars score their points at full strength?

    python benchmarks/plans.py KIT [KIT ...]

Each KIT is built from a season with its results, at full strength. It plays its schedule with a fresh seed.
"""

import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from kitgen.api import load_kit
from kitgen.game.records import appearances, played_among
from kitgen.model.forecast import matchups_of
from kitgen.sim.bulk import play_games
from kitgen.sim.engine.state import FOUL_OUTS, POINTS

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
    """Rests of two stretches on end, among those who play six or more."""
    return sum(
        "--" in "".join("x" if name in row.lineup else "-" for row in team.plan.stretches)
        for team in kit.teams
        for name, played in team.plan.time_on_floor().items()
        if played >= 6
    )


def scorers_errors(kit, played):
    """For each team's two best scorers with a third of its games, against their points a game played."""
    games = appearances(played_among(kit.results, {team.name for team in kit.teams}))
    for at, team in enumerate(kit.teams):
        tallies = played.player_tallies(at, team)
        regulars = [
            each for each in team.players if 3 * each.source.games >= games[team.name] and not each.left_for
        ]
        for player in sorted(regulars, key=lambda each: -each.source.per_game("points"))[:2]:
            scored = tallies[player.name][POINTS] / (played.runs * games[team.name])
            yield scored - player.source.per_game("points"), player.name


def measure(kit):
    names = [team.name for team in kit.teams]
    results = played_among(kit.results, names)
    played = play_games(kit.rules, kit.teams, matchups_of(results, names), GAMES // len(results), SEED)
    errors = list(scorers_errors(kit, played))
    foul_outs = played.tallies[..., FOUL_OUTS].sum() / (2 * len(results)) / played.runs
    worst, who = max(errors, key=lambda each: abs(each[0]))
    return {
        "Cards swapped or moved, a game": f"{moves(kit, 'lineup'):.1f}",
        "Markers moved, a game": f"{moves(kit, 'die'):.1f}",
        "Rests of two stretches, for those who play six": long_rests(kit),
        "Two best scorers: mean error": f"{fmean(abs(error) for error, _ in errors):.2f}",
        "Worst": f"{worst:+.2f} ({who})",
        "Within 1.5": f"{sum(abs(error) <= 1.5 for error, _ in errors)} of {len(errors)}",
        "Foul-outs, a team and game": f"{foul_outs:.2f}",
    }


def main(*folders):
    columns = {Path(folder).name: measure(load_kit(folder)) for folder in folders}
    print("| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(str(figures[row]) for figures in columns.values()) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
