"""Do rebounds, assists, steals and blocks go to the right players?

    python benchmarks/credits.py KIT [KIT ...]

Each kit's real schedule is replayed as `kitgen season --real` replays it. The error is the mean, over each
team's eight players with the most minutes, of the difference from the real figure, a team game.
"""

import sys
from pathlib import Path
from statistics import fmean

from kitgen.game.figures import CREDITS
from kitgen.league.replay import replay_season
from kitgen.model.roster_moves import at_season_average
from kitgen.store.kit_file import as_kit

GAMES = 60_000


def errors(kit):
    played = replay_season(at_season_average(kit), kit.results, max(GAMES // len(kit.results), 1), seed=2026)
    lines = {(each.team, each.name): each for each in played.players}
    regulars = [
        lines[team.name, player.name]
        for team in kit.teams
        for player in sorted(team.players, key=lambda each: -(each.source.minutes or 0))[:8]
    ]
    for credit in CREDITS:
        known = [each for each in regulars if each.real_a_game[credit] is not None]
        off = [abs(each.a_game(credit) - each.real_a_game[credit]) for each in known]
        yield f"{fmean(off):.2f} (worst {max(off):.1f})" if off else ""


def main(*folders):
    columns = [list(errors(as_kit(folder))) for folder in folders]
    print("| | " + " | ".join(Path(each).name for each in folders) + " |\n|---|" + "---|" * len(folders))
    for credit, *cells in zip(CREDITS, *columns, strict=True):
        print(f"| {credit.title()} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
