"""Is the basic game's ending tense, and does the choice of shooter matter? With other rallies for comparison.

python benchmarks/basic_crunch.py KIT [KIT ...] [--pairings N]

The odds are exact for a whole deck at each flip, with no circles left. A tie counts as half a win.
"""

import argparse
import random
from collections import Counter
from functools import cache
from itertools import permutations
from statistics import NormalDist, fmean

import numpy as np

from kitgen.game.basic import CRUNCH_TURNS, RALLY_BEHIND, BasicGame
from kitgen.game.deck import DECK_SIZE
from kitgen.model.basic.pages import team_pages
from kitgen.sim.basic import play_basic_games
from kitgen.sim.engine.basic_game import counts_as
from kitgen.store.kit_file import load_kit

SHOTS = 2 * CRUNCH_TURNS
CLOSE = range(-6, 7)  # home's lead after the last quarter
RALLIES = {"none": (0, -1), "printed": RALLY_BEHIND, "behind by 1 to 6": (1, 6), "behind at all": (1, 999)}
HEADINGS = (
    "Last card decides",
    "Tie",
    "Win from -3",
    "from -5",
    "Best over worst",
    "over marked",
    "Worst step",
)


def measure(game, played, fewest, most):
    """Home has the live coach, and the visitors the solitaire coach."""

    @cache
    def odds(side, row, rallying):
        ladder = game.teams[side].players[row].chart.ladder()
        counts = Counter(ladder[counts_as(card, rallying)].points for card in range(DECK_SIZE))
        return [(-points if side else points, count / DECK_SIZE) for points, count in counts.items()]

    def shooting(lead, shot, last):
        return 1 - last if shot % 2 else int(lead < 0)

    def outcomes(side, row, lead):
        return odds(side, row, fewest <= (lead if side else -lead) <= most)

    @cache
    def wins(choose, lead, shot=0, last=0, used=frozenset()):
        if shot == SHOTS:
            return (np.sign(lead) + 1) / 2
        side = shooting(lead, shot, last)
        rows = [game.teams[side].crunch[shot // 2]]
        if choose and not side:
            rows = set(range(len(game.teams[side].players))) - used
        return (choose or max)(
            sum(
                chance * wins(choose, lead + more, shot + 1, side, used if side else used | {row})
                for more, chance in outcomes(side, row, lead)
            )
            for row in rows
        )

    leads = NormalDist(played.margin, played.margin_sd)
    chances, open_at_last = {(lead, 0): leads.pdf(lead) for lead in range(-99, 100)}, 0
    for shot in range(SHOTS):
        before, chances = chances, Counter()
        for (lead, last), weight in before.items():
            side = shooting(lead, shot, last)
            open_at_last += weight * (shot == SHOTS - 1 and 0 <= (lead if side else -lead) <= 3)
            for more, chance in outcomes(side, game.teams[side].crunch[shot // 2], lead):
                chances[lead + more, side] += weight * chance
    best, worst, marked = (fmean(wins(choose, lead) for lead in CLOSE) for choose in (max, min, None))
    # Below zero, a team would rather have one point fewer.
    step = min(
        wins(None, lead + 1, shot) - wins(None, lead, shot) for lead in CLOSE for shot in range(0, SHOTS, 2)
    )
    tie = chances[0, 0] + chances[0, 1]
    return open_at_last, tie, wins(max, -3), wins(max, -5), best - worst, best - marked, step


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kits", nargs="+")
    parser.add_argument("--pairings", type=int, default=10)
    asked = parser.parse_args()
    for folder in asked.kits:
        kit = load_kit(folder)
        pairs = random.Random(0).sample(list(permutations(kit.teams, 2)), asked.pairings)
        games = [BasicGame(tuple(team_pages(kit, pair))) for pair in pairs]
        played = [play_basic_games(game, 4000) for game in games]
        print(f"{folder}\n  {'Rally':17}", *HEADINGS, sep="  ")
        for name, behind in RALLIES.items():
            means = np.mean([measure(*each, *behind) for each in zip(games, played, strict=True)], axis=0)
            cells = (f"{mean:{len(heading)}.1%}" for mean, heading in zip(means, HEADINGS, strict=True))
            print(f"  {name:17}", *cells, sep="  ")


if __name__ == "__main__":
    main()
