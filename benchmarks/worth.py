"""Does a team lose what a player is worth when he sits?

    python benchmarks/worth.py KIT [KIT ...]

Each KIT is an NBA season with every column. Every regular (20 minutes a game, in 20 games or more)
sits in turn, and his team plays the kit's average team. The cost is set beside the weights in model.toml,
which are applied here straight to his line. Then pairs of regulars of equal worth are traded.
"""

import sys
from pathlib import Path
from statistics import fmean

import numpy as np

from kitgen.api import load_kit
from kitgen.model.roster_moves import exchange, sit
from kitgen.model.team_strength import average_team
from kitgen.sim.bulk import Matchup, play_games
from kitgen.store.bundled import data_table

GAMES = 8000  # a margin is then good to 0.14
TRADES = 40
WEIGHTS = data_table("model")["worth"]


def by_the_weights(kit):
    """Each regular's worth, by team and name."""
    lines = [player.source for _, player in kit.players()]

    def shots(line):
        return line.field_goal_attempts + 0.44 * line.free_throw_attempts

    def league(figure):
        return sum(map(figure, lines))

    minutes, all_shots = league(lambda line: line.minutes), league(shots)
    a_shot = league(lambda line: line.points) / all_shots
    rates = {name: sum(getattr(line, name) for line in lines) / minutes for name in WEIGHTS["above_average"]}

    def worth(line):
        total = WEIGHTS["minute"] * line.minutes + WEIGHTS["extra_points"] * (
            line.points - a_shot * shots(line)
        )
        total += WEIGHTS["shots"] * (shots(line) - line.minutes * all_shots / minutes)
        for name, weight in WEIGHTS["above_average"].items():
            total += weight * (getattr(line, name) - rates[name] * line.minutes)
        return total / line.games

    return {
        (team.name, player.name): worth(player.source)
        for team, player in kit.players()
        if player.source.games >= 20 and player.source.per_game("minutes") >= 20
    }


def played_margins(kit, teams, games=GAMES):
    matchups = [Matchup(at, len(teams), neutral=True) for at in range(len(teams))]
    return play_games(kit.rules, [*teams, average_team(kit)], matchups, games, 2026).margin


def measure(kit):
    worths = by_the_weights(kit)
    whole = dict(
        zip((team.name for team in kit.teams), played_margins(kit, kit.teams, 4 * GAMES), strict=True)
    )
    players = [(kit.team(team), kit.team(team).player(name)) for team, name in worths]
    without = [sit(kit, team, player).team(team.name) for team, player in players]
    costs = np.array([whole[team.name] for team in without]) - played_margins(kit, without)
    errors = costs - list(worths.values())
    playing = np.array([team.plan.stretches_of(player.name) > 0 for team, player in players])
    scorers = np.array([player.source.per_game("points") >= 22 for _, player in players])
    passers = np.array([player.source.per_game("assists") >= 7.5 for _, player in players])

    ranked = sorted((at for at in range(len(players)) if playing[at]), key=list(worths.values()).__getitem__)
    traded = []
    for at in np.linspace(0, len(ranked) - 6, TRADES).astype(int):
        one, other = players[ranked[at]], players[ranked[at + 1]]
        teammates = [each.name for team, _ in (one, other) for each in team.players]
        if teammates.count(one[1].name) == teammates.count(other[1].name) == 1:
            after = exchange(kit, *one, *other)
            traded += [after.team(team.name) for team, _ in (one, other)]
    moved = np.abs(played_margins(kit, traded) - [whole[team.name] for team in traded])
    best = np.argsort(-costs)[:3]
    return {
        "Regulars; those with a place in the plan": f"{len(players)}; {playing.sum()}",
        "Cost of sitting against the weights, RMSE": f"{np.sqrt(np.mean(errors**2)):.2f}",
        "The same, with a place in the plan": f"{np.sqrt(np.mean(errors[playing] ** 2)):.2f}",
        "Scorers of 22 a game (real: 3.4 ± 0.4)": f"{costs[scorers].mean():.1f}",
        "Passers of 7.5 assists (real: 2.4 ± 0.4)": f"{costs[passers].mean():.1f}",
        "Other regulars (real: 0.6 ± 0.1)": f"{costs[~scorers & ~passers].mean():.1f}",
        "The costliest": ", ".join(f"{players[at][1].name} {costs[at]:.1f}" for at in best),
        "A trade of equals moves a team: mean; most": f"{fmean(moved):.2f}; {moved.max():.2f}",
    }


def main(*folders):
    columns = {Path(folder).name: measure(load_kit(folder)) for folder in folders}
    print("| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(figures[row] for figures in columns.values()) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
