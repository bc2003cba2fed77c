"""Rate teams for a quick-results chart, from any sport's scores or from a kit's full game.

In a file of scores, margins and totals are each a ridge regression. A season starts from part of the last
one's ratings, and the scores themselves choose how large a part, and how firmly to hold to it.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product

import numpy as np

from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit, kit_title
from kitgen.game.league import Chart
from kitgen.game.records import Game, appearances, played_among
from kitgen.league.quick_chart import Outcomes, Ratings, fit_sigma, make_chart
from kitgen.model.arrays import Floats
from kitgen.model.forecast import Forecast, spread_schedule
from kitgen.model.team_strength import strengths
from kitgen.sim import compiled
from kitgen.sim.bulk import Arena
from kitgen.store.bundled import data_table

TUNING = data_table("quick")["ratings"]
GUESTS = ""  # the one name under which all occasional opponents are rated
SETTLED_GAMES = 2  # a team, on average; until then, last season's teams may yet turn up


@dataclass(frozen=True)
class Rated:
    """A quick-results chart, and what it was made from."""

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
    if (decided := sum(game.home_points != game.away_points for game in played)) < TUNING["fewest_games"]:
        raise InputError(
            f"{title} has too few games to rate teams: {decided} with a winner, and quick results need "
            f"{TUNING['fewest_games']}. Add more scores; an earlier season will do."
        )
    current = seasons[names[-1]]
    teams = _teams(current, history)
    ratings, outcomes = _rate_teams(history, teams)
    lines = sum(game.home_favored_by is not None for game in played)
    span = " to ".join(dict.fromkeys((names[-len(history)], names[-1])))
    source = f"From {len(played):,} real games" + (f", {span}" if span else "")
    source += f", and {lines:,} closing lines." if lines else "."
    title += f", season {names[-1]}" if len(seasons) > 1 else ""
    chart = make_chart(title, source, ratings, fit_sigma(outcomes), outcomes)
    return Rated(chart, tuple(_notes(chart, current, played, teams)), tuple(current), games=len(played))


def split_seasons(games: Sequence[Game]) -> dict[str, list[Game]]:
    """Sort games into seasons, oldest first. If none is named, a long gap parts them."""
    seasons: dict[str, list[Game]] = defaultdict(list)
    if any(game.season for game in games) or not all(game.date for game in games):
        for game in games:
            seasons[game.season].append(game)
        began = {name: min(game.date for game in each) for name, each in seasons.items()}
        order = began.__getitem__ if all(began.values()) else _in_number_order
        return {name: seasons[name] for name in sorted(seasons, key=order)}
    spells: list[list[Game]] = []
    last_day = date.min
    for game in sorted(games, key=lambda game: game.date):
        day = date.fromisoformat(game.date)
        if not spells or (day - last_day).days >= TUNING["off_season_days"]:
            spells.append([])
        spells[-1].append(game)
        last_day = day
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


def _teams(current: Sequence[Game], history: Sequence[Sequence[Game]]) -> list[str]:
    def regulars(games: Sequence[Game]) -> set[str]:
        return appearances(games).keys() - _guest_teams(games)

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
    if guests := _guest_teams(current) - set(teams):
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


@dataclass(frozen=True)
class _Fit:
    teams: Mapping[str, float]
    level: float  # the home edge, or the mean total
    unseen: Floats  # each game's forecast, with that game left out
    misfit: float
    log_volume: float


class _Season:
    """One season's regression, of margins (`sign` -1) or of totals (+1)."""

    def __init__(self, games: Sequence[Game], sign: int) -> None:
        guests = _guest_teams(games)
        names = {team: GUESTS if team in guests else team for team in appearances(games)}
        self.columns = {name: at for at, name in enumerate(sorted(set(names.values())))}
        self.design = np.zeros((len(games), len(self.columns) + 1))
        for row, game in zip(self.design, games, strict=True):
            row[self.columns[names[game.home]]] += 1
            row[self.columns[names[game.away]]] += sign
            row[-1] = sign > 0 or not game.neutral
        self.gram = self.design.T @ self.design
        self.seen = _scores(games, sign)
        if sign < 0:
            lines = np.array([game.home_favored_by for game in games], dtype=float)
            self.seen += TUNING["line_share"] * np.nan_to_num(lines - self.seen)

    def fit(self, last: _Fit | None, caution: float, carry: float, *, in_full: bool) -> _Fit:
        carried = {team: carry * rating for team, rating in last.teams.items()} if last else {}
        guess = np.array([*(carried.get(team, 0.0) for team in self.columns), last.level if last else 0.0])
        firmness = np.full(len(guess), float(caution))
        firmness[-1] = TUNING["level_games"] if last else 1e-6
        if GUESTS in self.columns:
            firmness[self.columns[GUESTS]] = 1e-3  # they are seldom anywhere near average
        precision = self.gram + np.diag(firmness)
        surprise = self.seen - self.design @ guess
        move = np.linalg.solve(precision, self.design.T @ surprise)
        left = surprise - self.design @ move
        leverage = (self.design @ np.linalg.inv(precision) * self.design).sum(axis=1) if in_full else 0.0
        return _Fit(
            teams=carried | dict(zip(self.columns, (guess + move).tolist(), strict=False)),
            level=float(guess[-1] + move[-1]),
            unseen=self.seen - left / np.maximum(1 - leverage, 0.05),
            misfit=float(surprise @ left),
            log_volume=float(np.linalg.slogdet(precision)[1] - np.log(firmness).sum()),
        )


def _rate_teams(seasons: Sequence[Sequence[Game]], teams: Sequence[str]) -> tuple[Ratings, Outcomes]:
    """`teams` as they stand after the last of these seasons of played games, and all the games' outcomes."""
    margins, totals = (_likeliest([_Season(games, sign) for games in seasons]) for sign in (-1, 1))
    games = [game for season in seasons for game in season]
    lines = np.array([game.home_favored_by for game in games], dtype=float)
    outcomes = Outcomes(
        spreads=np.where(np.isnan(lines), np.concatenate([fit.unseen for fit in margins]), lines),
        margins=_scores(games, -1),
        expected_totals=np.concatenate([fit.unseen for fit in totals]),
        totals=_scores(games, 1),
    )
    (strength, _), (scoring, middle) = (_centered(fits[-1].teams, teams) for fits in (margins, totals))
    return Ratings(strength, scoring, margins[-1].level, totals[-1].level + 2 * middle), outcomes


def _guest_teams(games: Sequence[Game]) -> set[str]:
    """Teams that play far fewer games than the team in a typical game, such as lower-division visitors."""
    counts = appearances(games)
    regular = np.median([counts[team] for team in counts.elements()]) if games else 0
    guests = {team for team, count in counts.items() if count <= TUNING["guest_share"] * regular}
    # In one team's own schedule, every opponent would be a guest.
    return guests if sum(counts[team] for team in guests) <= len(games) / 2 else set()


def _scores(games: Sequence[Game], sign: int) -> Floats:
    return np.array([(game.home_points or 0) + sign * (game.away_points or 0) for game in games], dtype=float)


def _centered(rated: Mapping[str, float], teams: Sequence[str]) -> tuple[dict[str, float], float]:
    """Ratings about the regular teams' mean. A guest takes the guests' rating, and a newcomer the mean."""
    middle = float(np.mean([rated[team] for team in teams if team in rated] or [0.0]))
    return {team: rated.get(team, rated.get(GUESTS, middle)) - middle for team in teams}, middle


def _likeliest(seasons: Sequence[_Season]) -> list[_Fit]:
    games = sum(len(season.seen) for season in seasons)

    def fits(caution: float, carry: float, in_full: bool = False) -> list[_Fit]:
        found: list[_Fit] = []
        for season in seasons:
            found.append(season.fit(found[-1] if found else None, caution, carry, in_full=in_full))
        return found

    def unlikeliness(choice: tuple[float, float]) -> float:
        tried = fits(*choice)
        misfit = max(sum(fit.misfit for fit in tried), 1e-9)
        return float(games * np.log(misfit) + sum(fit.log_volume for fit in tried))

    carries = TUNING["carry_shares"] if len(seasons) > 1 else [0.0]
    caution, carry = min(product(TUNING["caution_games"], carries), key=unlikeliness)
    return fits(caution, carry, in_full=True)


def chart_from_kit(kit: Kit) -> Chart:
    """Make a chart that stands in for a kit's full game. Its finals are real, if the kit has enough."""
    tuning, names = data_table("quick")["kit"], [team.name for team in kit.teams]
    matchups = spread_schedule(len(names), tuning["hosts_a_team"])
    at_home, visiting = Forecast(kit.teams, kit.bonus, kit.rules).points(matchups).T
    # Every team is host and visitor equally often, so the plain means are the home edge and the level.
    totals, playing = at_home + visiting, np.eye(len(names))[[(each.home, each.away) for each in matchups]]
    scoring = np.linalg.lstsq(playing.sum(axis=1), totals - totals.mean())[0]
    ratings = Ratings(
        strength=dict(zip(names, strengths(kit, kit.teams).tolist(), strict=True)),
        scoring=dict(zip(names, scoring.tolist(), strict=True)),
        home_edge=float(np.mean(at_home - visiting)),
        mean_total=float(totals.mean()),
    )
    runs = math.ceil(compiled.affordable(tuning["games"]) / len(matchups))
    finals = zip(matchups, Arena.of_teams(kit.rules, kit.teams).scores(matchups, runs).tolist(), strict=True)
    games = [Game(names[each.home], names[each.away], *final) for each, own in finals for final in own]
    outcomes, source = (
        _outcomes_of(games, ratings),
        f"From {len(games):,} full games played with the kit's cards",
    )
    sigma = fit_sigma(outcomes)
    if len(real := played_among(kit.results, names)) >= tuning["fewest_real_finals"]:
        outcomes, source = _outcomes_of(real, ratings), f"{source}, and the finals of {len(real):,} real ones"
    chart = make_chart(kit_title(kit), source + ".", ratings, sigma, outcomes)
    teams = []
    for rated in chart.teams:
        team = kit.team(rated.name)
        teams.append(
            replace(rated, full_name=team.full_name, short_name=team.short_name, other_names=team.other_names)
        )
    return replace(chart, teams=tuple(teams), credit=kit.credit)


def _outcomes_of(games: Sequence[Game], ratings: Ratings) -> Outcomes:
    """Set played games beside ratings that were not made from them."""
    strength, scoring = ratings.strength, ratings.scoring
    gaps = [strength[game.home] - strength[game.away] for game in games]
    edges = [0 if game.neutral else ratings.home_edge for game in games]
    totals = [ratings.mean_total + scoring[game.home] + scoring[game.away] for game in games]
    return Outcomes(np.add(gaps, edges), _scores(games, -1), np.array(totals), _scores(games, 1))
