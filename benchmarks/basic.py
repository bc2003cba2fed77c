"""Do any two team pages give the full game's scores, and is the basic game fair and quick to print?

    python -m benchmarks.basic KIT [KIT ...]

A sample of pairings is played in both games, with home court. Then the best scorer of some teams sits.
"""

import random
import sys
import time
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np

from kitgen.api import load_kit
from kitgen.api.printing import kit_pdfs
from kitgen.game.basic import BasicGame
from kitgen.game.meeting import Terms
from kitgen.model.basic.pages import most_used, team_page, team_pages
from kitgen.model.roster_moves import sit
from kitgen.model.team_strength import average_team
from kitgen.render.basic.page import team_pages_pdf
from kitgen.render.look import make_look
from kitgen.sim.basic import play_basic_games
from kitgen.sim.bulk import Matchup, play_games
from kitgen.sim.engine.state import POINTS

SEED = 99
PAIRINGS, GAMES = 112, 10_000  # a margin is then good to 0.13, and a share of wins to 0.5 in 100
TOP = 8  # the most-used players, whose points are compared
SITTERS = 8
LARGEST_LEAGUE = 30  # of a longer one, so many teams are taken for the stars, and no cards are drawn


def pairing_errors(kit, pages, seed):
    """Play one pairing in the full game, and in each form of the basic game."""

    def play(runs=GAMES, sharp=None, shared_deck=False, **terms):
        game = BasicGame(pages, Terms(**terms))
        return play_basic_games(game, runs, seed, sharp=sharp, shared_deck=shared_deck)

    full = play_games(kit.rules, [page.team for page in pages], [Matchup(0, 1)], GAMES, seed)
    basic, short = play(), play(2 * GAMES, short=True)
    players = []
    for side, page in enumerate(pages):
        rows = dict(zip((row.name for row in page.players), basic.player_points[side], strict=False))
        true = {name: tally[POINTS] / GAMES for name, tally in full.player_tallies(side, page.team).items()}
        players += [abs(rows.get(each.name, 0) - true[each.name]) for each in most_used(page.team)[:TOP]]
    return {
        "points": np.subtract(basic.points, full.points[0]),
        "margin": basic.margin - full.margin[0],
        "players": np.mean(players),
        "spread": basic.margin_sd / full.margin_sd[0],
        "one deck": play(GAMES // 10, shared_deck=True).margin_sd / full.margin_sd[0],
        "short": 100 * (short.home_wins - basic.home_wins),
        "handicap": 100 * play(handicap=True).home_wins,
        "short handicap": 100 * play(handicap=True, short=True).home_wins,
        "sharp": (play(GAMES // 5, sharp=0).margin - play(GAMES // 5, sharp=1).margin) / 2,
    }


def stars_errors(pages, games):
    """Set each team's two best scorers, in games against every other page, beside their real averages."""
    scored = defaultdict(list)
    for number, pair in enumerate(permutations(pages, 2)):
        played = play_basic_games(BasicGame(pair), games, SEED + number)
        for page, points in zip(pair, played.player_points, strict=True):
            for row, own in zip(page.players, points, strict=False):
                scored[page.name, row.name].append(own)
    for page in pages:
        most_games = max(player.source.games for player in page.team.players)
        regulars = [
            each for each in page.team.players if 3 * each.source.games >= most_games and not each.left_for
        ]
        for star in sorted(regulars, key=lambda each: -each.source.per_game("points"))[:2]:
            yield np.mean(scored[page.name, star.name] or 0) - star.source.per_game("points")


def sitting_costs(kit, page, games):
    """Give what a team loses without its best scorer, on its page and in the full game."""
    team, opponent = page.team, team_page(kit, average_team(kit))
    without = sit(kit, team, page.players[0].player).team(team.name)
    matchups = [Matchup(at, 2, neutral=True) for at in (0, 1)]
    full = play_games(kit.rules, [team, without, opponent.team], matchups, games, SEED).margin
    whole, short_handed = (
        play_basic_games(BasicGame((own, opponent), Terms(neutral=True)), games, SEED).margin
        for own in (page, team_page(kit, without))
    )
    return whole - short_handed, full[0] - full[1]


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def span(values, places=0):
    return f"{np.min(values):.{places}f}–{np.max(values):.{places}f}"


def measure(kit):
    began = time.process_time()
    pages = team_pages(kit, kit.teams)
    team_pages_pdf(pages, make_look(kit), kit.title)
    seconds = f"{len(pages)} in {time.process_time() - began:.1f}"
    if len(pages) <= LARGEST_LEAGUE:
        began = time.process_time()
        kit_pdfs(kit)
        seconds += f"; {time.process_time() - began:.1f}"

    sample = random.Random(SEED).sample
    pairs = list(permutations(pages, 2))
    rows = [
        pairing_errors(kit, pair, SEED + at)
        for at, pair in enumerate(sample(pairs, min(PAIRINGS, len(pairs))))
    ]
    found = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    league = sample(pages, min(LARGEST_LEAGUE, len(pages)))
    stars = np.abs(list(stars_errors(league, GAMES // 2 // len(league))))
    on_page, in_full = np.transpose([sitting_costs(kit, page, 2 * GAMES) for page in league[:SITTERS]])
    return {
        "Each team's points, RMSE": f"{rms(found['points']):.2f}",
        "Margin, RMSE": f"{rms(found['margin']):.2f}",
        "The eight most-used players' points, mean error": f"{found['players'].mean():.2f}",
        "SD of the margin, as a ratio": f"{found['spread'].mean():.2f} ({span(found['spread'], 2)})",
        "The same with one deck": f"{found['one deck'].mean():.2f}",
        "A short game's wins in 100 less the whole game's: RMS; most": (
            f"{rms(found['short']):.1f}; {np.abs(found['short']).max():.1f}"
        ),
        "Home wins in 100 with a handicap": span(found["handicap"]),
        "The same in a short game": span(found["short handicap"]),
        "Points that the sharp coach gains": f"{found['sharp'].mean():.1f} ({span(found['sharp'], 1)})",
        "Two best scorers against their real averages: mean; most": f"{stars.mean():.2f}; {stars.max():.2f}",
        "Cost of sitting the best scorer: page; full game; RMSE": (
            f"{on_page.mean():.1f}; {in_full.mean():.1f}; {rms(on_page - in_full):.2f}"
        ),
        "Boxes on a page": span([page.turns for page in pages]),
        "Most cards taken out": str(max(len(page.takes_out) for page in pages)),
        "CPU seconds: pages fitted and drawn; the whole kit": seconds,
    }


def main(*folders):
    columns = {Path(folder).name: measure(load_kit(folder)) for folder in folders}
    print("| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(figures[row] for figures in columns.values()) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
