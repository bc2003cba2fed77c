"""kitgen quick"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, fresh_seed, progress_bar, say, say_json, say_table, warn
from kitgen.game.errors import InputError
from kitgen.game.league import Chart
from kitgen.league.options import PageOptions, QuickOptions
from kitgen.stats.inputs import ReadOptions

SCORES_SHOWN = 10

Source = Annotated[
    str, typer.Argument(metavar="GAMES|KIT", help="A file of scores, a season such as wnba:2024, or a kit.")
]
FreshSeed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same result.")]
Output = Annotated[Path | None, typer.Option("-o", "--out", metavar="DIR", help="Print into this folder.")]


def quick(
    source: Source,
    game: QuickOptions,
    pages: PageOptions,
    reading: ReadOptions,
    home: Annotated[str | None, typer.Argument(metavar="HOME", help="The home team.")] = None,
    away: Annotated[str | None, typer.Argument(metavar="AWAY", help="The visitors.")] = None,
    seed: FreshSeed = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Get a final score from three cards, in any sport.

    With no teams or spread, it shows the ratings. -o prints the chart that does the same at the table.
    """
    if home is not None and away is None:
        raise InputError(f'"{home}" has no opponent. Name the home team and then the visitors.')
    if seed is None:
        seed = fresh_seed() if game.runs == 1 else 0
    with progress_bar() as progress:
        rated = api.rate(source, progress=progress, **vars(reading))
    chart, games = rated.chart, None
    teams = None if home is None or away is None else (home, away)
    if teams or game.spread is not None:
        games = api.quick_games(rated, teams, seed=seed, **vars(game))
    files, notes = api.print_chart(rated, output, **vars(pages)) if output else ([], [])
    notes = [*rated.notes, *(games.notes if games else ()), *notes]
    warn(notes)
    if as_json:
        from kitgen.league.quick_chart import win_chance

        curve = [
            {
                "spread": row.spread,
                "win_chance": win_chance(row.spread, chart.sigma),
                "chart_win_chance": row.chance,
            }
            for row in chart.win_rows
        ]
        ratings = {
            "games": rated.games,
            "sigma": chart.sigma,
            "home_edge": chart.home_edge,
            "teams": list(map(asdict, chart.teams)),
        }
        played = vars(games) | {"seed": seed} if games else {"home_wins": None, "scores": []}
        say_json(played | ratings | {"curve": curve, "files": files, "notes": notes})
        return
    if games:
        _say_games(games)
    elif not output:
        _say_ratings(chart)
    for path in files:
        say(f"Wrote {path}")


def _say_games(games: "api.QuickGames") -> None:
    favorite = games.home if games.spread >= 0 else games.away
    chance = max(games.win_chance, 1 - games.win_chance)
    say(f"Favorite: {favorite}, by {abs(games.spread):g}, to win {chance:.0%} of the time.")
    if len(games.scores) == 1:
        say(games.story)
        return
    say(
        f"In {len(games.scores):,} games, {games.home} won {games.home_wins:.1%}. The mean score was "
        f"{games.home} {games.points[0]:.1f}, {games.away} {games.points[1]:.1f}."
    )
    more = " ..." if len(games.scores) > SCORES_SHOWN else ""
    say("  ".join(f"{home}-{away}" for home, away in games.scores[:SCORES_SHOWN]) + more)


def _say_ratings(chart: Chart) -> None:
    say(f"{chart.title}. {chart.source}\n")
    places = max(1, len(f"{chart.step:g}".partition(".")[2]))
    say_table(
        ("Team", "Rating", "Offense", "Defense"),
        (
            (team.title, *(f"{each:+z.{places}f}" for each in (team.rating, team.offense, team.defense)))
            for team in chart.teams
        ),
    )
    say(f"\nIn points a game better than average. Home advantage is {chart.home_edge:g}.")
    say("Name two teams, or give --spread, to play a game. Add -o DIR to print the chart.")
