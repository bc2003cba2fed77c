"""How true are the cards and the replayed seasons?

    python benchmarks/accuracy.py SEASONS [NAME ...]

SEASONS holds a folder for each season, with players.csv, games.csv and perhaps teams.csv.
Each season is built as `kitgen build --season-average` would build it, which is how `kitgen season`
plays it, and replayed over a million games with a fresh seed.
"""

import sys
import time
from pathlib import Path

import numpy as np

from kitgen.api.fitting import fit_files
from kitgen.game.card import exact_output
from kitgen.model.profile import Profile
from kitgen.model.ratings import rate
from kitgen.sim.bulk import Matchup, output, play_games
from kitgen.sim.engine.state import FOUL, FOUL_OUTS, POINTS, SHOOTING_FOUL

GAMES = 1_100_000
SEED = 2026


def rms(errors):
    return float(np.sqrt(np.mean(np.square(errors))))


def card_errors(kit):
    """Against the target, for players with 300 plays or more."""
    errors = []
    for _, player in kit.players():
        rating = rate(player, kit.baseline, kit.rules)
        if rating.season.plays >= 300:
            want = rating.target(player.schedule_correction)
            got = exact_output(player.card, player.free_throw, kit.bonus)
            names = ("points_per_100", "field_goal_percent", "free_throw_percent")
            errors.append([abs(getattr(got, name) - getattr(want, name)) for name in names])
    points, field_goals, free_throws = np.array(errors).T
    return {
        "Card points per 100, mean": points.mean(),
        "Card points per 100, worst": points.max(),
        "Card FG%, mean": field_goals.mean(),
        "Card FT%, mean": free_throws.mean(),
    }


def replay(kit, results, games=GAMES):
    place = {team.name: at for at, team in enumerate(kit.teams)}
    runs = games // len(results)
    games = [game for game in results if game.home in place and game.away in place]
    matchups = [Matchup(place[game.home], place[game.away], game.neutral) for game in games]
    played = play_games(kit.rules, kit.teams, matchups, runs, SEED)
    real = np.array([(game.home_points, game.away_points) for game in games])
    teams = np.array([(each.home, each.away) for each in matchups]).ravel()
    error = played.points - real
    scored, allowed = (
        np.bincount(teams, each.ravel()) / np.bincount(teams) for each in (error, error[:, ::-1])
    )
    hosted = [not game.neutral for game in games]
    luck = error[:, 0] - error[:, 1]
    return played, {
        "Team margin, RMSE": rms(scored - allowed),
        "Team points for, RMSE": rms(scored),
        "Team points against, RMSE": rms(allowed),
        "League points, error": error.mean(),
        "Margin SD over real": rms(played.margin_sd) / rms(luck),
        "Home margin, error": luck[hosted].mean(),
    }


def team_games(kit, team):
    return sum(team.name in (game.home, game.away) for game in kit.results)


def share_error(kit, played, use):
    errors = []
    for at, team in enumerate(kit.teams):
        eight = sorted(
            team.players, key=lambda each: -getattr(rate(each, kit.baseline, kit.rules).season, use)
        )[:8]
        tallies = played.player_tallies(at, team)
        simulated = np.array([tallies[player.name][POINTS] for player in eight])
        real = np.array([player.source.points for player in eight]) / team_games(kit, team)
        errors += list(np.abs(simulated / simulated.sum() * real.sum() - real))
    return np.mean(errors)


def league_rates(kit, played):
    """Simulated over real, in percent more or less. What the file lacks is left out."""
    tally = played.tallies.sum(axis=(0, 1)) / (2 * played.runs * len(played.points))
    got = output(tally)
    total = sum((rate(player, kit.baseline, kit.rules).season for _, player in kit.players()), Profile())
    real = total * (1 / sum(team_games(kit, team) for team in kit.teams))
    line = kit.teams[0].players[0].source
    pairs = {
        "FG%": (got.field_goal_percent, real.output.field_goal_percent),
        "3P%": (got.three_percent, real.output.three_percent),
        "Free throws": (got.free_throw_attempts, real.free_throw_attempts),
        "Turnovers": (got.turnovers, line.turnovers and real.turnovers),
        "Offensive rebounds": (got.rebounds, line.offensive_rebounds and real.offensive_rebounds),
        "Team fouls": (tally[FOUL] + tally[SHOOTING_FOUL], real.fouls),
    }
    rates = {f"{name}, % off": 100 * (a / b - 1) if b else np.nan for name, (a, b) in pairs.items()}
    return rates | {"Foul-outs a team and game": tally[FOUL_OUTS]}


def measure(folder):
    teams = folder / "teams.csv"
    start = time.perf_counter()
    kit = fit_files(
        folder / "players.csv", games=folder / "games.csv", teams=teams if teams.exists() else None
    ).kit
    seconds = time.perf_counter() - start
    played, figures = replay(kit, kit.results)
    alone = fit_files(folder / "players.csv").kit
    return (
        card_errors(kit)
        | figures
        | {
            f"Share of points, top eight by {use}": share_error(kit, played, use)
            for use in ("minutes", "plays")
        }
        | league_rates(kit, played)
        | {f"Players alone: {name.lower()}": figure for name, figure in card_errors(alone).items()}
        | {"Players alone: team margin, RMSE": replay(alone, kit.results)[1]["Team margin, RMSE"]}
        | {"Seconds to read and fit": seconds}
    )


def main(seasons, *names):
    folders = sorted(path.parent for path in Path(seasons).glob("*/players.csv"))
    columns = {folder.name: measure(folder) for folder in folders if not names or folder.name in names}
    print("| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        cells = ("" if np.isnan(figures[row]) else f"{figures[row]:.2f}" for figures in columns.values())
        print(f"| {row} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
