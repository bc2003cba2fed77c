"""A quick-results chart that stands in for a kit's full game."""

from dataclasses import replace

import numpy as np

from kitgen.game.kit import Kit
from kitgen.game.leagues.chart import Chart
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import played_among
from kitgen.league.quick.chart_fit import make_chart
from kitgen.league.quick.win_curve import fit_sigma
from kitgen.model.strength.team_ratings import Outcomes, Ratings, outcomes_of
from kitgen.sim import compiled
from kitgen.sim.bulk import Matchup, final_scores
from kitgen.store.bundled import data_table


def chart_from_kit(kit: Kit, progress: Progress = quietly) -> Chart:
    """Ratings and curve come from full games. So do the finals, unless the kit has enough real ones."""
    progress("Rating the teams", 0, 1)
    ratings, outcomes = _played(kit)
    sigma = fit_sigma(outcomes)
    source = f"From {len(outcomes.margins):,} full games played with the kit's cards"
    if (
        len(real := played_among(kit.results, ratings.strength))
        >= data_table("quick")["kit"]["fewest_real_finals"]
    ):
        outcomes = outcomes_of(real, ratings)
        source += f", and the finals of {len(real):,} real ones"
    chart = make_chart(kit.title or kit.rules.title, source + ".", ratings, sigma, outcomes)
    progress("Rating the teams", 1, 1)
    full_names = {team.name: team.full_name for team in kit.teams}
    return replace(chart, teams=tuple(replace(team, full_name=full_names[team.name]) for team in chart.teams))


def _played(kit: Kit) -> tuple[Ratings, Outcomes]:
    tuning, size = data_table("quick")["kit"], len(kit.teams)
    gaps = [1, *np.random.default_rng(0).permutation(range(2, size))][: tuning["hosts_a_team"]]
    pairs = np.array([(home, (home + gap) % size) for gap in gaps for home in range(size)])
    games = compiled.affordable(max(tuning["fewest_games"], tuning["games_a_team"] * size // 2))
    runs = -(-games // len(pairs))
    scores = final_scores(kit.rules, kit.teams, [Matchup(*pair) for pair in pairs.tolist()], runs)
    margins, totals = scores[..., 0] - scores[..., 1], scores.sum(axis=2)
    # Every team is host and visitor equally often, so the plain means are the home edge and the level.
    at_home, visiting = np.eye(size)[pairs.T]
    strength, scoring = (
        np.linalg.lstsq(design, seen.mean(axis=1) - seen.mean())[0]
        for design, seen in ((at_home - visiting, margins), (at_home + visiting, totals))
    )
    names = [team.name for team in kit.teams]
    ratings = Ratings(
        strength=dict(zip(names, strength.tolist(), strict=True)),
        scoring=dict(zip(names, scoring.tolist(), strict=True)),
        home_edge=float(margins.mean()),
        mean_total=float(totals.mean()),
    )
    return ratings, Outcomes(
        spreads=((at_home - visiting) @ strength + ratings.home_edge).repeat(runs),
        margins=margins.ravel().astype(float),
        expected_totals=((at_home + visiting) @ scoring + ratings.mean_total).repeat(runs),
        totals=totals.ravel().astype(float),
    )
