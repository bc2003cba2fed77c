"""Rate teams for a quick-results chart, from any sport's scores or from a kit's full game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.league import Chart
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, appearances, played_among
from kitgen.league.quick_chart import fit_sigma, make_chart
from kitgen.model.strength.team_ratings import TUNING, Outcomes, Ratings, guest_teams, outcomes_of, rate_teams
from kitgen.sim import compiled
from kitgen.sim.bulk import Matchup, final_scores
from kitgen.store.bundled import data_table

SETTLED_GAMES = 2  # a team, on average; until then, last season's teams may yet turn up


@dataclass(frozen=True)
class Rated:
    chart: Chart
    notes: tuple[str, ...] = ()
    season: tuple[Game, ...] = ()  # the season that the ratings are for, played or not
    kit: Kit | None = None  # if the chart is a kit's
    games: int = 0  # the played games that were rated


def chart_from_scores(title: str, games: Sequence[Game], season: str | None = None) -> Rated:
    """Rate the latest season, or the one named. Later seasons are never read."""
    seasons = split_seasons(games)
    if season is not None and season not in seasons:
        raise InputError(f'{title} has no season "{season}". {suggest(season, seasons)}')
    names = list(seasons)[: None if season is None else list(seasons).index(season) + 1]
    history = _history([[game for game in seasons[name] if game.played] for name in names])
    played = [game for games in history for game in games]
    _refuse_too_few(title, played)
    current = seasons[names[-1]]
    teams = _teams(current, history)
    ratings, outcomes = rate_teams(history, teams)
    lines = sum(game.home_favored_by is not None for game in played)
    span = " to ".join(dict.fromkeys((names[-len(history)], names[-1])))
    source = f"From {len(played):,} real games" + (f", {span}" if span else "")
    source += f", and {lines:,} closing lines." if lines else "."
    title += f", season {names[-1]}" if len(seasons) > 1 else ""
    chart = make_chart(title, source, ratings, fit_sigma(outcomes), outcomes)
    return Rated(chart, tuple(_notes(chart, current, played, teams)), tuple(current), games=len(played))


def split_seasons(games: Sequence[Game]) -> dict[str, list[Game]]:
    """Oldest first. Where none are named, a long gap parts them and each is named by its last year."""
    seasons: dict[str, list[Game]] = defaultdict(list)
    if any(game.season for game in games) or not all(game.date for game in games):
        for game in games:
            seasons[game.season].append(game)
        began = {name: min(game.date for game in each) for name, each in seasons.items()}
        order = began.__getitem__ if all(began.values()) else _in_number_order
        return {name: seasons[name] for name in sorted(seasons, key=order)}
    gap = TUNING["off_season_days"]
    spells: list[list[Game]] = []
    for game in sorted(games, key=lambda game: game.date):
        if (
            not spells
            or (date.fromisoformat(game.date) - date.fromisoformat(spells[-1][-1].date)).days >= gap
        ):
            spells.append([])
        spells[-1].append(game)
    for spell in spells:
        seasons[spell[-1].date[:4]] += spell
    return dict(seasons)


def _in_number_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def _history(seasons: list[list[Game]]) -> list[list[Game]]:
    """The latest seasons, enough of them to fill the chart, and always the one before the last."""
    while len(seasons) > 2 and sum(map(len, seasons[1:])) >= TUNING["history_games"]:
        seasons = seasons[1:]
    while seasons and not seasons[0]:
        seasons = seasons[1:]
    return seasons


def _refuse_too_few(title: str, played: Sequence[Game]) -> None:
    fewest = TUNING["fewest_games"]
    decided = sum(game.home_points != game.away_points for game in played)
    if decided < fewest:
        raise InputError(
            f"{title} has too few games to rate teams: {decided} with a winner, and quick results need "
            f"{fewest}. Add more scores; an earlier season will do."
        )


def _teams(current: Sequence[Game], history: Sequence[Sequence[Game]]) -> list[str]:
    def regulars(games: Sequence[Game]) -> set[str]:
        return appearances(games).keys() - guest_teams(games)

    earlier = regulars(history[-2]) if len(history) > 1 else set()
    just_begun = 2 * len(current) < SETTLED_GAMES * len(earlier)
    return sorted(regulars(current) | (earlier if just_begun else set()))


def _notes(
    chart: Chart, current: Sequence[Game], played: Sequence[Game], teams: Sequence[str]
) -> Iterator[str]:
    if len(played) < TUNING["thin_games"]:
        yield f"With only {len(played)} games, the ratings are rough and the same finals will come up often."
    if unplayed := sum(not game.played for game in current):
        yield f"Unplayed games ({unplayed:,}) are left out of the ratings."
    if ties := sum(game.home_points == game.away_points for game in played):
        treatment = "A margin of 0 on the chart is a tie" if chart.has_ties else "The chart gives no ties"
        yield f"Ties ({ties:,}) count in the ratings, and as half a win in the curve. {treatment}."
    if guests := guest_teams(current) - set(teams):
        yield (
            f"Teams with very few games ({len(guests):,}, such as {min(guests)}) are rated together, "
            "and left off the chart."
        )
    groups = _groups(played)
    if idle := [team for team in teams if not any(team in group for group in groups)]:
        yield f"Teams with no scores yet ({len(idle):,}, such as {idle[0]}) are rated as newcomers."
    if len(apart := [min(group.intersection(teams)) for group in groups if group.intersection(teams)]) > 1:
        yield (
            f"The teams fall into {len(apart)} groups that never met, even through other teams "
            f"({apart[0]} and {apart[1]}, for one). The groups are taken to be equally strong."
        )


def _groups(games: Sequence[Game]) -> list[set[str]]:
    """The sets of teams that are linked by games."""
    group_of: dict[str, set[str]] = {}
    for game in games:
        one, other = (group_of.setdefault(team, {team}) for team in (game.home, game.away))
        if one is not other:
            one |= other
            group_of |= dict.fromkeys(other, one)
    return list({id(group): group for group in group_of.values()}.values())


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
