"""How true are quick results?

    python benchmarks/quick.py GAMES [KIT ...]

GAMES is a file of several seasons' scores, with dates and closing lines. The chart is made from all but
the last season, and tried on the last. Each KIT's chart is tried against its own full game.
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from kitgen.api.leagues import rate
from kitgen.league.quick_chart import chart_win_chance, quick_scores, win_chance
from kitgen.league.quick_ratings import chart_from_scores, split_seasons
from kitgen.model.forecast import spread_schedule
from kitgen.sim.bulk import play_games
from kitgen.stats.results.reader import read_games

BANDS = (0, 3, 6, 9, 99)
LUCK = np.random.default_rng(2026)


def won(games):
    return np.array([(np.sign(game.home_points - game.away_points) + 1) / 2 for game in games])


def brier(chances, games):
    return float(np.mean((np.array(chances) - won(games)) ** 2))


def week_ahead(earlier, trial):
    """Each game's chance from a chart that has seen only the weeks before it."""
    chances, seen = [], []
    for _, week in groupby(trial, lambda game: (date.fromisoformat(game.date).toordinal() - 3) // 7):
        week = list(week)
        coming = [replace(game, home_points=None, away_points=None) for game in trial[len(seen) :]]
        chart = chart_from_scores("", earlier + seen + coming).chart
        spreads = [chart.spread(chart.team(game.home), chart.team(game.away), game.neutral) for game in week]
        chances += [chart_win_chance(chart, spread) for spread in spreads]
        seen += week
    return chances


def without_lines(games):
    return [replace(game, home_favored_by=None) for game in games]


def try_forecasts(chart, earlier, trial):
    lines = np.array([game.home_favored_by for game in trial])
    by_chart = np.array([chart_win_chance(chart, line) for line in lines])
    best = min(
        np.arange(0.5, 2, 0.01) * chart.sigma,
        key=lambda sigma: brier([win_chance(line, sigma) for line in lines], trial),
    )
    print(f"Brier score on {len(trial)} games")
    for name, chances in {
        f"normal curve, sigma {chart.sigma:.1f}, closing line": [
            win_chance(line, chart.sigma) for line in lines
        ],
        f"best normal curve in hindsight, sigma {best:.1f}": [win_chance(line, best) for line in lines],
        "chart, closing line": by_chart,
        "chart, ratings from earlier scores and lines": week_ahead(earlier, trial),
        "chart, ratings from earlier scores alone": week_ahead(without_lines(earlier), without_lines(trial)),
    }.items():
        print(f"  {name:48}{brier(chances, trial):.4f}")
    print("Favorites' wins: spread, games, real, chart, standard errors apart")
    favorite_won, favorite_chance = (np.where(lines >= 0, each, 1 - each) for each in (won(trial), by_chart))
    for low, high in pairwise(BANDS):
        inside = (low <= np.abs(lines)) & (np.abs(lines) < high)
        real, told = favorite_won[inside].mean(), favorite_chance[inside].mean()
        apart = (real - told) / np.sqrt(told * (1 - told) / inside.sum())
        print(f"  {low:2} to {high:2} {inside.sum():5} {real:7.1%} {told:7.1%} {apart:+5.1f}")


def try_scores(chart, earlier, trial):
    errors = [
        np.subtract(*quick_scores(chart, np.full(100_000, spread), 0, LUCK).T).mean() - spread
        for spread in np.arange(0, 14.5, 0.5)
    ]
    print(f"Mean margin less the spread, 0 to 14: at worst {max(errors, key=abs):+.2f}")
    start = time.process_time()
    finals = quick_scores(chart, np.tile([game.home_favored_by for game in trial], 2000), 0, LUCK)
    print(f"Games a second: {len(finals) / (time.process_time() - start):,.0f}")
    commonest = Counter(np.abs(np.subtract(*finals.T)).tolist()).most_common(4)
    print(
        "Commonest margins:",
        ", ".join(f"{margin} ({count / len(finals):.1%})" for margin, count in commonest),
    )
    real = {tuple(sorted((game.home_points, game.away_points))) for game in earlier}
    printed = {(losing, losing + row.margin) for row in chart.finals for losing in row.losing_scores}
    print(f"Finals on the chart that never occurred: {len(printed - real)} of {len(printed)}")
    ends = [pick(chart.teams, key=lambda team: team.offense - team.defense) for pick in (max, min)]
    for team in ends:
        mean = quick_scores(chart, np.full(100_000, 3), team.scoring, LUCK)[:, 0].mean()
        print(
            f"{team.name} (offense {team.offense:+.1f}), favored by 3 over an average team, score {mean:.1f}"
        )


def try_kit(folder):
    rated = rate(folder)
    kit, chart = rated.kit, rated.chart
    matchups = spread_schedule(len(kit.teams), max(1, 900 // len(kit.teams)))
    full = play_games(kit.rules, kit.teams, matchups, 2000, seed=2026).home_wins
    teams = [chart.team(team.name) for team in kit.teams]
    errors = 100 * np.abs(
        [chart_win_chance(chart, chart.spread(teams[each.home], teams[each.away])) for each in matchups]
        - full
    )
    print(
        f"{folder}: against the full game, points in 100: mean {errors.mean():.1f}, worst {errors.max():.1f}"
    )


if __name__ == "__main__":
    *before, last = split_seasons(read_games(Path(sys.argv[1])).games).values()
    past, tried = [game for season in before for game in season], sorted(last, key=lambda game: game.date)
    made = chart_from_scores("", past).chart
    try_forecasts(made, past, tried)
    try_scores(made, past, tried)
    for kit_folder in sys.argv[2:]:
        try_kit(kit_folder)
