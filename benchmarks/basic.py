"""Does the basic game give the full game's scores, and is it fair?

python benchmarks/basic.py KIT [KIT ...] [--pairings N]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from itertools import permutations

import numpy as np
from kitgen.sim.basic.bulk import play_basic_games

from kitgen.game.basic import BasicTerms
from kitgen.model.basic.fit import fit_basic, full_game_means
from kitgen.model.basic.pages import most_used
from kitgen.store.kit_file import load_kit

GAMES = 20_000  # of each game, for each pairing: a difference in the margin is then good to 0.12
SHARP_GAMES = 4_000  # on each side: the gain is then good to 0.2
SEED = 99  # not the one that the fit plays


def pairings(kit, count):
    """A sample of (home, away, neutral). A small league's are filled out with games on a neutral court."""
    pairs = list(permutations(kit.teams, 2))
    random.Random(SEED).shuffle(pairs)
    return ([(pair, False) for pair in pairs] + [(pair, True) for pair in pairs])[:count]


def measure(kit, teams, neutral):
    kits = (kit, kit)
    game = fit_basic(kits, teams, BasicTerms(neutral=neutral))
    full = full_game_means(kit.rules, teams, neutral, GAMES, SEED)
    basic = play_basic_games(game, GAMES, SEED)
    short = play_basic_games(fit_basic(kits, teams, BasicTerms(neutral=neutral, short=True)), GAMES, SEED)
    sharp = [play_basic_games(game, SHARP_GAMES, SEED, sharp=side).margin for side in (0, 1)]
    players = []
    for page, scored, wanted in zip(game.teams, basic.player_points, full.player_points, strict=True):
        rows = dict(zip((row.name for row in page.players), scored, strict=False))
        players += [abs(rows.get(each.name, 0) - wanted[each.name]) for each in most_used(page.team)[:8]]
    even = {
        name: play_basic_games(fit_basic(kits, teams, terms), GAMES // 2, SEED).home_wins
        for name, terms in (
            ("handicap", BasicTerms(handicap=True)),
            ("short even", BasicTerms(True, True, True)),
        )
    }
    return even | {
        "points": np.subtract(basic.points, full.points),
        "margin": basic.margin - full.points[0] + full.points[1],
        "short margin": short.margin - full.points[0] + full.points[1],
        "players": np.mean(players),
        "sd": basic.margin_sd / full.margin_sd,
        "one deck": play_basic_games(game, SHARP_GAMES, SEED, shared_deck=True).margin_sd / full.margin_sd,
        "gain": (sharp[0] - basic.margin, basic.margin - sharp[1]),
        "circles": np.mean([page.blocks + page.rebounds for page in game.teams]),
        "start": max(page.start for page in game.teams),
    }


def command_seconds(folder, teams):
    """The whole of `kitgen basic --web`, with Python's start: on the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "kitgen", "basic", folder, *(team.name for team in teams)]
        began = os.times()
        subprocess.run([*command, "--web", "-o", out], check=True, capture_output=True)
        spent = os.times_result(np.subtract(os.times(), began))
    return spent.elapsed, spent.children_user + spent.children_system


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kits", nargs="+")
    parser.add_argument("--pairings", type=int, default=100)
    asked = parser.parse_args()
    for folder in asked.kits:
        kit = load_kit(folder)
        rows = [measure(kit, *each) for each in pairings(kit, asked.pairings)]
        found = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        print(f"{folder}: {len(rows)} pairings")
        for name, label in (
            ("points", "Each team's points"),
            ("margin", "Margin"),
            ("short margin", "Short game's"),
        ):
            print(f"  {label}, RMS: {np.sqrt(np.mean(found[name] ** 2)):.2f}")
        for name, label in (
            ("players", "Top eight's points, mean error"),
            ("sd", "SD of the margin over the full game's"),
            ("one deck", "The same with one deck"),
            ("gain", "The sharp coach's gain, on either side"),
            ("circles", "Circles on a page"),
        ):
            print(f"  {label}: {found[name].mean():.2f} ({found[name].min():.2f} to {found[name].max():.2f})")
        for name, label in (("handicap", "Home wins with a handicap"), ("short even", "The same, short")):
            print(f"  {label}: {found[name].min():.1%} to {found[name].max():.1%}")
        print(f"  Sides whose sharp coach gains over 3 points: {np.mean(found['gain'] > 3):.0%}")
        print(f"  With a head start: {np.sum(found['start'] > 0)}, of up to {found['start'].max()}")
        print(
            "  Fitted, checked and printed in {:.1f} s ({:.1f} of CPU)".format(
                *command_seconds(folder, kit.teams[:2])
            )
        )


if __name__ == "__main__":
    main()
