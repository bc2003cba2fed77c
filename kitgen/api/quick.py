"""Quick results, from any sport's scores or from a kit."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.text.messages import option
from kitgen.league.options import PageOptions, QuickOptions, runs_within
from kitgen.league.quick_chart import chart_win_chance, deal, read_chart, tell, win_chance
from kitgen.league.quick_ratings import Rated, chart_from_kit, chart_from_scores
from kitgen.stats.inputs import ReadOptions, named_season
from kitgen.store.folder import write_files
from kitgen.store.kit_file import KitSource, as_kit, names_a_kit

MOST_RUNS = 5_000_000


@dataclass(frozen=True)
class QuickGames:
    """One pairing, played on the chart one or more times."""

    home: str
    away: str
    spread: float  # how much home is favored by
    win_chance: float  # the home team's, on the fitted curve
    chart_win_chance: float  # the same, as near as the chart's cards come
    home_wins: float  # the share of these runs
    points: tuple[float, float]  # their means
    scores: list[list[int]]  # home, away
    story: str  # the first run, card by card
    notes: tuple[str, ...]


def rate(source: KitSource, *, progress: Progress = quietly, **options: Any) -> Rated:
    """Rate the teams of a kit, a file of scores or a season by name, and make their quick-results chart.

    It takes the `ReadOptions`. A file is rated as it stands after its latest season, or after `season`.
    """
    reading = ReadOptions(**options)
    if isinstance(source, Kit) or names_a_kit(source):
        if reading.season is not None:
            raise InputError(
                "A kit is one season. Leave out " + option("season") + ", or name a file of scores."
            )
        kit = as_kit(source)
        progress("Rating the teams", 0, 1)
        return Rated(chart_from_kit(kit), kit=kit)
    from kitgen.stats.season_files import read_results  # pandas is slow to import

    if named := named_season(source, reading.season):
        found = read_results(source, reading, progress=progress)
        rated = chart_from_scores(named.title, found.games)
    else:
        found = read_results(source, replace(reading, season=None))  # earlier seasons count too
        rated = chart_from_scores(_title(Path(source)), found.games, reading.season)
    aliases = {team.name: team.spellings[1:] for team in found.teams}
    teams = tuple(replace(team, other_names=aliases.get(team.name, ())) for team in rated.chart.teams)
    chart = replace(rated.chart, teams=teams, credit=found.credit)
    return replace(rated, chart=chart, notes=(*found.warnings, *rated.notes))


def _title(file: Path) -> str:
    """Name a chart for its file, or for the folder of a file such as games.csv."""
    if file.stem.casefold() in ("games", "scores", "results"):
        return file.resolve().parent.name or file.stem
    return file.stem


def quick_games(
    rated: Rated, teams: tuple[str, str] | None = None, *, seed: int = 0, **options: Any
) -> QuickGames:
    """Play the chart for (home, away), or for two average teams.

    It takes `runs`, `neutral`, and a `spread` that overrules the ratings.
    """
    asked = QuickOptions(**options)
    chart, spread, runs, notes = rated.chart, asked.spread, runs_within(asked.runs, MOST_RUNS), []
    if spread is not None and not math.isfinite(spread):
        raise InputError(
            option("spread") + f" is {spread}. Give the points that home is favored by, such as 3 or -6.5."
        )
    names, scoring = ("Home", "Away"), 0
    if teams:
        home, away = map(chart.team, teams)
        if home == away:
            raise InputError(f"{home.title} cannot play itself. Name two different teams.")
        names, scoring = (home.short_title, away.short_title), home.scoring + away.scoring
        if spread is None and (spread := _closing_line(rated, names, asked.neutral)) is not None:
            notes.append(
                "The spread is the file's line for this unplayed game. " + option("spread") + " overrules it."
            )
        if spread is None:
            spread = chart.spread(home, away, asked.neutral)
    spread = spread or 0.0
    if abs(spread) > (widest := chart.favorite_columns[-1].spread):
        notes.append(f"The chart ends at a spread of {widest:g}, so margins grow no further.")
    cards = deal(runs, np.random.default_rng(seed))
    scores = read_chart(chart, np.full(runs, spread), scoring, cards).scores
    return QuickGames(
        *names,
        spread=spread,
        win_chance=win_chance(spread, chart.sigma),
        chart_win_chance=chart_win_chance(chart, spread),
        home_wins=float(np.mean(scores[:, 0] > scores[:, 1])),
        points=(float(scores[:, 0].mean()), float(scores[:, 1].mean())),
        scores=scores.tolist(),
        story=tell(chart, *names, spread, scoring, cards[0]),
        notes=tuple(notes),
    )


def _closing_line(rated: Rated, teams: tuple[str, str], neutral: bool) -> float | None:
    coming = (game for game in rated.season if not game.played and game.neutral == neutral)
    return next((game.home_favored_by for game in coming if (game.home, game.away) == teams), None)


def print_chart(rated: Rated, out: str | Path, **options: Any) -> tuple[list[Path], list[str]]:
    """Print the chart, and return the files written and notes. It takes `paper`, `theme` and `force`."""
    from kitgen.render.league.quick_chart import RATINGS_FILE, chart_files, league_look

    pages = PageOptions(**options)
    look = league_look(pages, rated.kit.paper if rated.kit else None, rated.chart.credit)
    files = chart_files(look, rated.chart)
    return write_files(Path(out), files, force=pages.force, outdated=[RATINGS_FILE]), look.type.take_notes()
