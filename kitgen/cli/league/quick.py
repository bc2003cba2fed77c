"""kitgen quick"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, Force, Paper, fresh_seed, progress_bar, say, say_json, say_table, warn
from kitgen.cli.reading import Encoding, Strict
from kitgen.game.errors import InputError
from kitgen.game.league import Chart

SCORES_SHOWN = 10

Source = Annotated[
    Path, typer.Argument(metavar="GAMES|KIT", help="A file of scores, or a kit's folder.", show_default=False)
]
Season = Annotated[str | None, typer.Option(help="The file's season to rate. The latest, if left out.")]
FreshSeed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same result.")]
Output = Annotated[Path | None, typer.Option("-o", "--out", metavar="DIR", help="Print into this folder.")]
Theme = Annotated[str | None, typer.Option(help="color or low-ink.", show_default=False)]


def quick(
    source: Source,
    home: Annotated[str | None, typer.Argument(metavar="HOME", help="The home team.")] = None,
    away: Annotated[str | None, typer.Argument(metavar="AWAY", help="The visitors.")] = None,
    spread: Annotated[
        float | None, typer.Option(help="How much home is favored by; below 0 for an underdog.")
    ] = None,
    runs: Annotated[int, typer.Option(help="How many times to play the game.")] = 1,
    seed: FreshSeed = None,
    neutral: Annotated[bool, typer.Option("--neutral", help="No home advantage.")] = False,
    season: Season = None,
    output: Output = None,
    paper: Paper = None,
    theme: Theme = None,
    force: Force = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
    strict: Strict = False,
) -> None:
    """Get a final score from three cards, in any sport.

    With no teams or spread, it shows the ratings. -o prints the chart that does the same at the table.
    """
    if home is not None and away is None:
        raise InputError(f'"{home}" has no opponent. Name the home team and then the visitors.')
    if seed is None:
        seed = fresh_seed() if runs == 1 else 0
    with progress_bar() as progress:
        rated = api.rate(source, season=season, encoding=encoding, strict=strict, progress=progress)
    chart, games = rated.chart, None
    teams = None if home is None or away is None else (home, away)
    if teams or spread is not None:
        games = api.quick_games(rated, teams, spread=spread, neutral=neutral, runs=runs, seed=seed)
    files, notes = (
        api.print_chart(rated, output, paper=paper, theme=theme, force=force) if output else ([], [])
    )
    notes = [*rated.notes, *(games.notes if games else ()), *notes]
    warn(notes)
    if as_json:
        from kitgen.api.quick import win_curve

        ratings = {
            "games": rated.games,
            "sigma": chart.sigma,
            "home_edge": chart.home_edge,
            "teams": list(map(asdict, chart.teams)),
        }
        played = vars(games) | {"seed": seed} if games else {"home_wins": None, "scores": []}
        say_json(played | ratings | {"curve": win_curve(chart), "files": files, "notes": notes})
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
