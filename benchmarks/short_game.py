"""Does the full game's short form end as the whole game does?

    python benchmarks/short_game.py KIT [KIT ...] [--pairings 40] [--runs 50000]

The baseline is the whole game between the same teams. Half of the pairings are on a neutral court.
"""

import argparse
import random

import numpy as np

from kitgen.game.meeting import Meeting, PlayTerms
from kitgen.model.meetings import table_setting
from kitgen.sim.bulk import Arena
from kitgen.store.kit_file import load_kit


def played(kit, teams, runs, **terms):
    variant, matchup = table_setting(Meeting((kit, kit), teams, PlayTerms(**terms)))
    totals = Arena.of_teams(kit.rules, teams, variant).play([matchup], runs)
    return totals.points[0].mean(), totals.margin[0], totals.margin_sd[0], 100 * totals.home_wins[0]


def measure(folder, pairings, runs):
    kit, luck = load_kit(folder), random.Random(0)
    games = [(tuple(luck.sample(kit.teams, 2)), at % 2 == 1) for at in range(pairings)]
    whole, short = (
        np.array([played(kit, teams, runs, neutral=neutral, short=short) for teams, neutral in games]).T
        for short in (False, True)
    )
    points, margin, _, wins = short - whole
    print(
        f"{folder}: points a team {points.mean():+.2f} (at worst {np.abs(points).max():.2f}); "
        f"margin, RMS {np.sqrt(np.mean(margin**2)):.2f}; SD ratio {np.mean(short[2] / whole[2]):.3f}; "
        f"wins in 100, RMS {np.sqrt(np.mean(wins**2)):.2f} (at worst {np.abs(wins).max():.1f}, "
        f"and within 2 in {np.mean(np.abs(wins) <= 2):.0%} of pairings)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kits", nargs="+")
    parser.add_argument("--pairings", type=int, default=40)
    parser.add_argument("--runs", type=int, default=50_000)
    asked = parser.parse_args()
    for kit_folder in asked.kits:
        measure(kit_folder, asked.pairings, asked.runs)
