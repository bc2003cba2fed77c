"""From a league's players, and its results if there are any, to a kit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from kitgen.game.errors import InputError
from kitgen.game.kit import Era, Kit
from kitgen.game.line import Entry, by_team
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, TeamFacts, appearances
from kitgen.game.rules import POSITIONS, Baseline
from kitgen.model.cards import league_fouling
from kitgen.model.fitting.refit import Refit, TeamFit
from kitgen.model.fitting.seasons import league_seasons, season_targets, stand_in_season
from kitgen.model.profile import baseline_in_twos
from kitgen.model.ratings import league_baseline, rate
from kitgen.model.team_strength import AVERAGE_OPPONENT, average_roster, with_level
from kitgen.store.rules_file import RulesFile


def fit_kit(
    entries: Sequence[Entry],
    rules_file: RulesFile,
    *,
    results: Sequence[Game] = (),
    facts: Sequence[TeamFacts] = (),
    baseline: Baseline | None = None,
    effort: float = 1.0,
    seed: int = 0,
    progress: Progress = quietly,
) -> Kit:
    """`baseline` fixes the league's average players. `effort` scales the simulation, and 0 plays no games."""
    rules = rules_file.rules
    baseline = baseline or league_baseline(entries, rules_file.baseline)
    baseline = baseline if rules.threes else baseline_in_twos(baseline)
    era = Era("", rules, baseline, league_fouling(baseline, rules).bonus)
    rosters = _rosters(entries)
    ratings = {name: [rate(entry, baseline, rules) for entry in roster] for name, roster in rosters.items()}
    known = {each.name: each for each in facts}
    conceded = defaultdict(list)
    for game in results:
        if game.played:
            conceded[game.home].append(game.away_points or 0)
            conceded[game.away].append(game.home_points or 0)
    seasons = league_seasons(rosters, ratings, baseline, rules)
    for name, season in seasons.items():
        listed = known[name].points_allowed if name in known else None
        allowed = fmean(conceded[name]) if season.is_covered_by(len(conceded[name])) else None
        seasons[name] = replace(season, points_allowed=listed or allowed)

    real = set(rosters)
    if len(real) == 1:
        [season] = seasons.values()
        name = AVERAGE_OPPONENT if AVERAGE_OPPONENT not in real else f"{AVERAGE_OPPONENT} 2"
        rosters[name] = average_roster(name)
        seasons[name] = stand_in_season(season)

    fits = []
    for done, name in enumerate(rosters):
        progress("Making game plans", done, len(rosters))
        fits.append(TeamFit(rosters[name], seasons[name], era))
    targets = season_targets(seasons, results, baseline.home_edge)
    teams = []
    for team in Refit(fits, targets, era).run(effort, seed, progress):
        about, allowed = known.get(team.name, TeamFacts(team.name)), seasons[team.name].points_allowed
        teams.append(
            replace(
                team,
                full_name=about.full_name,
                color=about.color,
                second_color=about.second_color,
                defense_estimated=allowed is None,
                points_allowed=round(allowed, 2) if allowed and team.name in real else None,
                generated=team.name not in real,
            )
        )
    outsiders = sorted(appearances(results).keys() - rosters.keys())
    kit = Kit(
        rules=rules,
        baseline=baseline,
        bonus=era.bonus,
        teams=tuple(teams),
        results=tuple(results),
        outsiders=tuple(outsiders),
    )
    return with_level(kit)


def _rosters(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    rosters = by_team(entries)
    short = [too_few(name, roster) for name, roster in rosters.items() if len(roster) < POSITIONS]
    if short or not rosters:
        raise InputError(*short or [f"There are no players. A team needs at least {POSITIONS}."])
    return rosters


def too_few(team: str, roster: Sequence[Entry]) -> str:
    return (
        f"{team} has only {len(roster)} of the {POSITIONS} players that a game needs "
        f"({', '.join(entry.name for entry in roster)}). Add players, or check the team's spelling."
    )
