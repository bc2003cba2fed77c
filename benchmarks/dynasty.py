"""Do dynasties stay balanced, and how long do they take?

    python benchmarks/dynasty.py KIT [KIT ...] [--seeds 20] [--seasons 30]

The baseline for balance is the same league with no busts. The baseline for time is the games alone.
"""

import argparse
import time
from collections import Counter

import numpy as np

from kitgen.api.dynasty import run_dynasty
from kitgen.league.years import play_season


def measure(folder, seeds, seasons, busts):
    start = time.process_time()
    runs = [run_dynasty(folder, seasons, seed=seed, busts=busts) for seed in range(seeds)]
    took = (time.process_time() - start) / seeds
    figures = np.array(
        [[(each.mean_rating, each.points_per_game, each.rating_sd) for each in run.seasons] for run in runs]
    )
    rating, scoring, spread = np.moveaxis(figures / figures[:, :1], 2, 0)
    titles = [max(Counter(each.champion for each in run.seasons).values()) / seasons for run in runs]
    print(f"{folder}, {seeds} seeds of {seasons} seasons, {'with' if busts else 'without'} busts")
    for name, change in (("Mean rating", rating - 1), ("Scoring", scoring - 1)):
        print(
            f"  {name:12} last season {change[:, -1].mean():+.1%}; any season {change.min():+.1%} to "
            f"{change.max():+.1%}; past 3% in {np.mean(np.abs(change) > 0.03):.1%} of seasons"
        )
    print(
        f"  {'Rating SD':12} last season {spread[:, -1].mean():.2f} of the start; any season "
        f"{spread.min():.2f} to {spread.max():.2f}; "
        f"past half or twice in {np.mean((spread < 0.5) | (spread > 2)):.1%} of seasons"
    )
    print(f"  {'Most titles':12} mean {np.mean(titles):.0%}; at worst {max(titles):.0%}")
    return runs[0].kit, took


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kits", nargs="+")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--seasons", type=int, default=30)
    asked = parser.parse_args()
    for kit_folder in asked.kits:
        run_dynasty(kit_folder, 1)  # loads the compiled engine
        kit, seconds = measure(kit_folder, asked.seeds, asked.seasons, busts=True)
        began = time.process_time()
        for season in range(asked.seasons):
            play_season(kit, season, 0)
        print(f"  {'CPU time':12} {seconds:.1f} s each; games alone {time.process_time() - began:.1f} s")
        measure(kit_folder, max(1, asked.seeds // 10), asked.seasons, busts=False)
