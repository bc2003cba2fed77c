"""How often does a game go to overtime, and what do other end-game orders make of that?

    python benchmarks/overtime.py KIT [KIT ...]

Each kit's real schedule is replayed. The real rate comes from the minutes that its players played beyond
regulation. They count overtime periods, so a double overtime counts twice there and once in the other rows.
"""

import sys
from dataclasses import replace
from pathlib import Path

from kitgen.game.records import played_among
from kitgen.game.rules import POSITIONS
from kitgen.model.forecast import matchups_of
from kitgen.sim.bulk import play_games
from kitgen.store.kit_file import as_kit

GAMES = 200_000
ORDERS = {
    "As printed": {},
    "Call a three from 2 behind": {"three_behind": (2, 12)},
    "Never foul": {"foul_behind": (0, 0)},
    "Foul from 1 to 6 behind, with 2 to 4 bits left": {"foul_behind": (1, 6), "foul_bits": (2, 4)},
    "Foul from 3 to 8 behind, with 3 to 8 bits left": {"foul_behind": (3, 8), "foul_bits": (3, 8)},
}


def real_periods(kit):
    names = [team.name for team in kit.teams]
    games = sum((game.home in names) + (game.away in names) for game in kit.results)
    minutes = sum(player.source.minutes or 0 for _, player in kit.players())
    return (minutes / POSITIONS / games - kit.rules.minutes) / kit.rules.overtime_minutes


def ordered(team, changes):
    return replace(team, plan=replace(team.plan, end_game=replace(team.plan.end_game, **changes)))


def shares(kit):
    names = [team.name for team in kit.teams]
    matchups = matchups_of(played_among(kit.results, names), names)
    for changes in ORDERS.values():
        teams = [ordered(team, changes) for team in kit.teams]
        yield play_games(kit.rules, teams, matchups, GAMES // len(matchups), seed=2026).overtimes.mean()


def main(*folders):
    columns = [[real_periods(kit), *shares(kit)] for kit in map(as_kit, folders)]
    print("| | " + " | ".join(Path(each).name for each in folders) + " |\n|---|" + "---|" * len(folders))
    for name, *cells in zip(("Real overtime periods a game", *ORDERS), *columns, strict=True):
        print(f"| {name} | " + " | ".join(f"{each:.1%}" for each in cells) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
