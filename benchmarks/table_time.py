"""How long does the full game take at the table?

    python benchmarks/table_time.py KIT [KIT ...]

It counts the actions of a game by the rule book, one after another, and leaves out setting up. The prices are
estimates: nobody was timed.
"""

import random
import sys
from collections import Counter
from itertools import pairwise

from kitgen.game.card import Outcome
from kitgen.game.figures import CREDITS
from kitgen.game.rules import END_GAME_BITS, STRETCHES
from kitgen.model.printed_numbers import credit_charts
from kitgen.sim.match import Match, box_score
from kitgen.sim.setup import seat_teams
from kitgen.store.kit_file import as_kit

GAMES = 1000
ROLL = LOOK = 2.5  # seconds
CARD, MARK, SHUFFLE, SWAP, MARKER = 1.5, 3, 25, 5, 2
GAME = {
    "Rolls": ROLL,
    "Cards turned and read": CARD + LOOK,
    "Looks at the defender": LOOK,
    "Marks on the clock": MARK,
    "Foul ticks": MARK,
    "Shuffles": SHUFFLE,
    "Player cards swapped or moved": SWAP,
    "Markers moved": MARKER,
}
SHOOTING = {"Shooting marks": MARK}
CREDITING = {"Look-ups for credits": LOOK, "Credit marks": MARK}
FOULS = (Outcome.FOUL, Outcome.SHOOTING_FOUL)


def on_the_table(match):
    """What happens to the cards. The shuffle before the game is counted."""
    turns = match.turns
    free_throws = sum(len(turn.free_throws) for turn in turns)
    floors = [turn.floors for turn in turns]
    return Counter(
        {
            "Turns": len(turns),
            "Dice read": sum(turn.die is not None for turn in turns),
            "Claims that come up": sum(turn.claimed for turn in turns),
            "Cards turned and read": sum(turn.card is not None for turn in turns) + free_throws,
            "Shuffles": 1 + sum(turn.shuffle for turn in turns),
            "Player cards swapped or moved": sum(
                old != new
                for one, two in pairwise(floors)
                for side in (0, 1)
                for old, new in zip(one[side], two[side], strict=True)
            ),
            "Shooting marks": sum(turn.outcome not in FOULS for turn in turns) + free_throws,
            "Credit marks": sum(
                line[each] for lines in box_score(match) for line in lines for each in CREDITS
            ),
        }
    )


def markers(teams):
    return sum(
        old != new
        for team in teams
        for one, two in pairwise(team.plan.stretches)
        for old, new in zip(one.die, two.die, strict=True)
    )


def credits_sought(turns):
    """One for each basket, miss or turnover, and one more for a miss that may have been blocked."""
    return sum(
        (turn.outcome not in (*FOULS, Outcome.STEAL)) + (turn.outcome is Outcome.MISS) for turn in turns
    )


def by_the_book(match, teams, rules):
    """Two dice at once, a mark a possession, a look only for a listed card, and credits by rank."""
    counts, unused = Counter(), set()
    for turn in match.turns:
        end_game = turn.stretch >= STRETCHES and turn.length - turn.clock + turn.outcome.bits <= END_GAME_BITS
        if turn.die and (end_game or turn.side not in unused):
            counts["Rolls"] += 1
            unused = {0, 1}
        unused.discard(turn.side)
        defenders = map(teams[1 - turn.side].player, turn.floors[1 - turn.side])
        counts["Looks at the defender"] += any(turn.card in each.defense.claims() for each in defenders)
        counts["Marks on the clock"] += not turn.keeps_ball or end_game
        # A team's boxes end with the first foul that brings two shots.
        counts["Foul ticks"] += 0 < turn.team_foul <= rules.two_shots_from
    counts["Foul ticks"] += sum(sum(side.personal_fouls) for side in match.game.sides)
    missed_last = sum(not good for turn in match.turns for _, good in turn.free_throws[-1:])
    counts["Look-ups for credits"] = credits_sought(match.turns) + missed_last
    return {"Markers moved": markers(teams), **counts}


def count(folder):
    kit, luck, total = as_kit(folder), random.Random(2026), Counter()
    charts = dict(zip((team.name for team in kit.teams), credit_charts(kit, kit.teams), strict=True))
    for seed in range(GAMES):
        teams = luck.sample(kit.teams, 2)
        match = Match(seat_teams(kit.rules, teams, charts=[charts[team.name] for team in teams]), seed)
        match.play()
        total += on_the_table(match) + Counter(by_the_book(match, teams, kit.rules))
    counts = Counter({name: each / GAMES for name, each in total.items()})

    def minutes(prices):
        return sum(price * counts[name] for name, price in prices.items()) / 60

    return {name: counts[name] for name in ("Turns", "Claims that come up", *GAME, *SHOOTING, *CREDITING)} | {
        "Minutes": minutes(GAME),
        "Minutes with one die": minutes(GAME) + ROLL * (counts["Dice read"] - counts["Rolls"]) / 60,
        "Added by the shooting box score": minutes(SHOOTING),
        "Added by rebounds, assists, steals and blocks": minutes(CREDITING),
    }


def main(*folders):
    columns = [count(folder) for folder in folders]
    print("| A game | " + " | ".join(folders) + " |\n|---|" + "---|" * len(columns))
    for name in columns[0]:
        print(f"| {name} | " + " | ".join(f"{each[name]:.1f}" for each in columns) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
