"""Quick results, from any sport's scores or from a kit."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import Chart
from kitgen.game.progress import Progress, quietly
from kitgen.game.text.messages import option
from kitgen.league.quick_chart import chart_win_chance, deal, read_chart, tell, win_chance
from kitgen.league.quick_ratings import Rated, chart_from_scores
from kitgen.store.folder import write_files
from kitgen.store.kit_file import KitSource, as_kit, names_a_kit

if TYPE_CHECKING:
    from kitgen.render.look import Look

MOST_RUNS = 5_000_000


@dataclass(frozen=True)
class QuickGames:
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


def rate(
    source: KitSource,
    *,
    season: str | None = None,
    progress: Progress = quietly,
    encoding: str | None = None,
    strict: bool = False,
) -> Rated:
    """The ratings and chart of a kit, or of a file of scores as it stands after `season`."""
    if isinstance(source, Kit) or names_a_kit(source):
        from kitgen.league.quick_ratings import chart_from_kit

        if season is not None:
            raise InputError(
                "A kit is one season. Leave out " + option("season") + ", or name a file of scores."
            )
        kit = as_kit(source)
        return Rated(chart_from_kit(kit, progress), kit=kit)
    from kitgen.stats.season_files import read_results  # and so is pandas

    reading = read_results(path := Path(source), encoding=encoding, strict=strict)
    name = path.resolve().parent.name if path.stem.casefold() in ("games", "scores", "results") else path.stem
    rated = chart_from_scores(name or path.stem, reading.games, season)
    return replace(rated, notes=reading.warnings + rated.notes)


def quick_games(
    rated: Rated,
    teams: tuple[str, str] | None = None,
    *,
    spread: float | None = None,
    neutral: bool = False,
    runs: int = 1,
    seed: int = 0,
) -> QuickGames:
    """Play the chart for (home, away), or for two average teams. A given spread overrules the ratings."""
    if not 1 <= runs <= MOST_RUNS:
        raise InputError(option("runs") + f" is {runs}. Make it 1 to {MOST_RUNS:,}.")
    if spread is not None and not math.isfinite(spread):
        raise InputError(
            option("spread") + f" is {spread}. Give the points that home is favored by, such as 3 or -6.5."
        )
    chart, notes = rated.chart, []
    names, scoring = ("Home", "Away"), 0
    if teams:
        home, away = map(chart.team, teams)
        if home == away:
            raise InputError(f"{home.title} cannot play itself. Name two different teams.")
        names, scoring = (home.name, away.name), home.scoring + away.scoring
        if spread is None and (spread := _closing_line(rated, names, neutral)) is not None:
            notes.append(
                "The spread is the file's line for this unplayed game. " + option("spread") + " overrules it."
            )
        if spread is None:
            spread = chart.spread(home, away, neutral)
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


def win_curve(chart: Chart) -> list[dict[str, float]]:
    """The favorite's chance at each of the chart's spreads, on the curve and by the cards."""
    return [
        {
            "spread": row.spread,
            "win_chance": win_chance(row.spread, chart.sigma),
            "chart_win_chance": row.chance,
        }
        for row in chart.win_rows
    ]


def chart_files(look: "Look", chart: Chart) -> dict[str, bytes]:
    """The chart's page, and the ratings too if they overflow it."""
    from kitgen.render.league.quick_chart import TEAMS_ON_CHART, quick_chart, ratings_sheet

    files = {"quick-chart.pdf": quick_chart(look, chart, _example(chart))}
    if len(chart.teams) > TEAMS_ON_CHART:
        files["ratings.pdf"] = ratings_sheet(look, chart)
    return files


def print_chart(
    rated: Rated,
    folder: str | Path,
    *,
    paper: str | None = None,
    theme: str | None = None,
    force: bool = False,
) -> tuple[list[Path], list[str]]:
    """The files written, and what could not be printed as it was spelled."""
    from kitgen.render.look import make_look

    look = make_look(rated.kit, paper=paper, theme=theme)
    files = chart_files(look, rated.chart)
    return write_files(Path(folder), files, force=force, outdated=["ratings.pdf"]), look.type.take_notes()


def _example(chart: Chart) -> str:
    home, away = chart.teams[len(chart.teams) // 4], chart.teams[len(chart.teams) // 2]
    spread, scoring = chart.spread(home, away), home.scoring + away.scoring
    cards = deal(1, np.random.default_rng(0))[0]
    return (
        f"{away.title} at {home.title}. The spread is {spread:g}, and their scoring numbers add "
        f"to {scoring}. {tell(chart, home.title, away.title, spread, scoring, cards)}"
    )
