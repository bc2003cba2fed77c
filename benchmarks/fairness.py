"""Do handicaps and dealt teams win half their games, and do untouched kits pass under many seeds?

python benchmarks/fairness.py KIT [KIT ...]
"""

import sys
from dataclasses import replace
from itertools import combinations

import numpy as np

from kitgen.check.cards import standards
from kitgen.check.verdict import check_kit
from kitgen.model.fitting.deal import deal
from kitgen.model.team_strength import ratings
from kitgen.sim.bulk import Matchup, play_games
from kitgen.store.kit_file import load_kit

GAMES = 30_000  # a pairing: its share of wins is then good to 0.6 in 100
MOST_PAIRINGS = 60
SEEDS = 20


def show_wins(label, kit, teams, starts):
    pairs = list(combinations(range(len(teams)), 2))
    pairs = pairs[:: -(-len(pairs) // MOST_PAIRINGS)]
    wins = play_games(
        kit.rules,
        teams,
        [Matchup(*pair, True, starts[pair[::-1]], starts[pair]) for pair in pairs],
        GAMES,
        99,
    ).home_wins
    inside = np.sum(np.abs(wins - 0.5) <= 0.02)
    print(f"  {label}: {wins.min():.1%} to {wins.max():.1%}; {inside} of {len(wins)} within 48% to 52%")


def edits_caught(kit):
    """Every move of one card between a miss and a basket, and every free-throw range off by three."""
    caught = []
    for standard in standards(kit):
        player, counts = standard.player, vars(standard.player.card)
        edits = [
            replace(player, free_throw=good)
            for off in (-3, 3)
            if 0 <= (good := player.free_throw + off) <= 52
        ]
        for miss, basket in (("miss", "two"), ("missed_three", "three"), ("missed_three", "two")):
            for step in (-1, 1):
                changed = {miss: counts[miss] - step, basket: counts[basket] + step}
                if min(changed.values()) >= 0:
                    edits.append(replace(player, card=replace(player.card, **changed)))
        caught += [max(standard.strains(each).values()) > 1 for each in edits]
    return f"{sum(caught):,} of {len(caught):,}"


def main(*folders):
    for folder in folders:
        kit = load_kit(folder)
        print(folder)
        print(f"  Edits caught: {edits_caught(kit)}")
        passes = sum(check_kit(kit, seed=seed, games=False).passed for seed in range(1, SEEDS + 1))
        print(f"  Seeds passed: {passes} of {SEEDS}")
        for trick in check_kit(kit).fairness.tricks:
            print(f"  Gain from {trick.name}: {trick.points}")
        rated = np.array(ratings(kit, kit.teams))
        show_wins("Head starts", kit, kit.teams, np.maximum(rated[:, None] - rated, 0))
        pool = list({player.name: player for team in kit.teams[:4] for player in team.players[:10]}.values())
        for count, size in ((2, 10), (4, 10), (7, 5)):
            dealt = deal(kit, pool[: size * count], [f"Team {number}" for number in range(count)])
            show_wins(f"Dealt into {count} teams of {size}", dealt, dealt.teams, np.zeros((count, count)))


if __name__ == "__main__":
    main(*sys.argv[1:])
