"""Do any two team pages give the full game's scores, and is the basic game fair?

python benchmarks/basic.py KIT [KIT ...] [--pairings N] [--games N]
"""

import argparse
import random
import time
from itertools import permutations

import numpy as np

from kitgen.game.basic import BasicGame
from kitgen.game.meeting import Terms
from kitgen.model.basic.pages import most_used, team_pages
from kitgen.render.basic.page import team_pages_pdf
from kitgen.render.look import make_look
from kitgen.sim.basic import play_basic_games
from kitgen.sim.bulk import Matchup, play_games
from kitgen.sim.engine.state import POINTS
from kitgen.store.kit_file import load_kit

SEED = 99
TOP = 8  # the most-used players, whose points are compared


def measure(kit, pages, games, seed):
    """Play one pairing in the full game, and in each form of the basic game."""

    def play(runs=games, sharp=None, shared_deck=False, **terms):
        game = BasicGame(pages, Terms(**terms))
        return play_basic_games(game, runs, seed, sharp=sharp, shared_deck=shared_deck)

    full = play_games(kit.rules, [page.team for page in pages], [Matchup(0, 1)], games, seed)
    basic, short = play(), play(short=True)
    players = []
    for side, page in enumerate(pages):
        rows = dict(zip((row.name for row in page.players), basic.player_points[side], strict=False))
        true = {name: tally[POINTS] / games for name, tally in full.player_tallies(side, page.team).items()}
        players += [abs(rows.get(each.name, 0) - true[each.name]) for each in most_used(page.team)[:TOP]]
    return {
        "Each team's points": np.subtract(basic.points, full.points[0]),
        "Margin": basic.margin - full.margin[0],
        "Short game's points, against the whole game's": np.subtract(short.points, basic.points),
        "Its wins in 100, against the whole game's": 100 * (short.home_wins - basic.home_wins),
        "Top eight's points, mean error": np.mean(players),
        "SD of the margin over the full game's": basic.margin_sd / full.margin_sd[0],
        "The same with one deck": play(games // 5, shared_deck=True).margin_sd / full.margin_sd[0],
        "The sharp coach's gain": (play(games // 5, sharp=0).margin - play(games // 5, sharp=1).margin) / 2,
        "Home wins in 100 with a handicap": 100 * play(handicap=True).home_wins,
        "The same in a short game": 100 * play(handicap=True, short=True).home_wins,
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kits", nargs="+")
    parser.add_argument("--pairings", type=int, default=100)
    parser.add_argument("--games", type=int, default=20_000, help="20,000 give a margin to about 0.12")
    asked = parser.parse_args()
    for folder in asked.kits:
        kit, began = load_kit(folder), time.process_time()
        pages, fitted = team_pages(kit, kit.teams), time.process_time()
        team_pages_pdf(pages, make_look(kit), kit.title)
        print(f"{folder}: {len(pages)} pages fitted in {fitted - began:.2f} s of CPU,", end=" ")
        print(f"and drawn in {time.process_time() - fitted:.2f}")
        pairs = list(permutations(pages, 2))
        pairs = random.Random(SEED).sample(pairs, min(asked.pairings, len(pairs)))
        rows = [measure(kit, pair, asked.games, SEED + at) for at, pair in enumerate(pairs)]
        found = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        found["Boxes on a page"] = np.array([page.turns for page in pages])
        found["Cards taken out"] = np.array([len(page.takes_out) for page in pages])
        for name, values in found.items():
            rms, spread = np.sqrt(np.mean(values**2.0)), f"{values.min():.2f} to {values.max():.2f}"
            print(f"  {name}: mean {values.mean():.2f}, RMS {rms:.2f}, {spread}")


if __name__ == "__main__":
    main()
