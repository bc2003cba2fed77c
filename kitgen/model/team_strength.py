"""How strong a team is: its rating, the head start that evens a game, and what a change does.

Every figure is read from the `Forecast`. A rating is measured against the kit's `average_team`, which no
change to a roster can move, so that one team's change leaves every other team's pages as they are.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist, fmean

import numpy as np

from kitgen.game.kit import Era, Kit
from kitgen.game.line import Entry, Grades
from kitgen.game.rules import POSITION_NAMES, Rules
from kitgen.game.team import Team
from kitgen.model.arrays import Floats
from kitgen.model.fitting.refit import TeamFit
from kitgen.model.fitting.seasons import team_season
from kitgen.model.forecast import Forecast
from kitgen.model.ratings import rate
from kitgen.sim import compiled
from kitgen.sim.bulk import Matchup, play_games

AVERAGE_OPPONENT = "Average opponent"
GAMES_FOR_SPREAD = 10_000  # the SD of a game's margin is then good to 0.7 in 100


@dataclass(frozen=True)
class Expected:
    """A team's means in a game."""

    points: float
    allowed: float
    players: dict[str, float]  # the points of each who is in its plan


@dataclass(frozen=True)
class Outlook:
    """A team's means against the kit's other teams, on a neutral court, and the rating on its sheet."""

    points: float
    allowed: float
    win_chance: float
    rating: float


@dataclass(frozen=True)
class Effect:
    """What a change to a kit does to one team."""

    team: str
    before: Outlook
    after: Outlook

    def __str__(self) -> str:
        old, new = self.before, self.after
        return (
            f"{self.team} scores {old.points:.1f} → {new.points:.1f} a game, "
            f"allows {old.allowed:.1f} → {new.allowed:.1f}, "
            f"and wins {old.win_chance:.1%} → {new.win_chance:.1%} against the other teams. "
            f"Its rating goes from {old.rating:+g} to {new.rating:+g}."
        )


def average_team(kit: Kit, era: Era | None = None) -> Team:
    """A team of the league's average players, at its mean pace. In a combined kit, `era` picks the league."""
    pace = round(fmean(team.pace for team in kit.teams))
    home_cards = round(fmean(sum(row.home_cards for row in team.plan.stretches) for team in kit.teams))
    return _average_team(era or Era("", kit.rules, kit.baseline, kit.bonus), pace, home_cards)


@lru_cache(maxsize=16)
def _average_team(era: Era, pace: int, home_cards: int) -> Team:
    """A team of this season's average players, with no claims. It rests on nothing but these arguments."""
    entries = average_roster(AVERAGE_OPPONENT)
    rated = [rate(entry, era.baseline, era.rules) for entry in entries]
    fit = TeamFit(entries, team_season(entries, rated, era.baseline, era.rules), era)
    fit.pace, fit.home_cards = pace, home_cards
    return replace(fit.finished_team(), generated=True)


def average_roster(team: str) -> list[Entry]:
    """A starter and a reserve at each position, each of whom is average for it."""
    return [
        Entry(f"{prefix} {title.lower()}", team, grades=Grades(playing_time=time), position=position)
        for prefix, time in (("Starting", 8), ("Reserve", 3))
        for title, position in zip(POSITION_NAMES, ("PG", "SG", "SF", "PF", "C"), strict=True)
    ]


def expected(kit: Kit, team: Team, opponent: Team, at_home: bool = False) -> Expected:
    """What `team` scores and allows under the kit's rules. Either team may come from anywhere."""
    forecast, game = Forecast([team, opponent], kit.bonus, kit.rules), [Matchup(0, 1, neutral=not at_home)]
    [[points, allowed]] = forecast.points(game).tolist()
    scored = forecast.players(game)[0]
    return Expected(points, allowed, {name: scored[name] for name in team.plan.time_on_floor()})


def margin(kit: Kit, team: Team, opponent: Team, at_home: bool = False) -> float:
    """By how many points `team` wins, on average."""
    game = expected(kit, team, opponent, at_home)
    return game.points - game.allowed


def margins(kit: Kit, teams: Sequence[Team]) -> Floats:
    """Every pairing's margin on a neutral court, as [team, opponent]."""
    firsts, seconds = np.triu_indices(len(teams), 1)
    games = [Matchup(*pair, neutral=True) for pair in zip(firsts.tolist(), seconds.tolist(), strict=True)]
    scored = np.zeros((len(teams), len(teams)))
    scored[firsts, seconds], scored[seconds, firsts] = Forecast(teams, kit.bonus, kit.rules).points(games).T
    return scored - scored.T


def strengths(kit: Kit, teams: Sequence[Team]) -> Floats:
    """Each team's rating before rounding: its margin over the `average_team`, less the kit's level."""
    games = [Matchup(at, len(teams), neutral=True) for at in range(len(teams))]
    points = Forecast([*teams, average_team(kit)], kit.bonus, kit.rules).points(games)
    above: Floats = points[:, 0] - points[:, 1] - kit.level
    return above


def with_level(kit: Kit) -> Kit:
    """A new kit, with the level that makes its teams' ratings average nothing."""
    return replace(kit, level=round(kit.level + float(strengths(kit, kit.teams).mean()), 2))


def ratings(kit: Kit, teams: Sequence[Team]) -> list[float]:
    """The numbers on these teams' sheets."""
    return [to_half_point(each) for each in strengths(kit, teams).tolist()]


def rating(kit: Kit, team: Team) -> float:
    """The number on its sheet: points a game better than the kit's average team, to the half point."""
    return ratings(kit, [team])[0]


def head_start(kit: Kit, team: Team, opponent: Team, at_home: bool = False) -> float:
    """What `team` gives for an even game: the difference of the ratings. It is negative if `team` gets it."""
    own, other = ratings(kit, [team, opponent])
    home_court = margin(kit, team, opponent, at_home=True) - margin(kit, team, opponent) if at_home else 0
    return own - other + to_half_point(home_court)


def above_own_league(kit: Kit, team: Team) -> float:
    """The team's margin over an average team of its own season, which in a combined kit is not the kit's."""
    [(era, _)] = Counter(kit.era_of(player) for player in (team.original or team).players).most_common(1)
    return margin(kit, team, average_team(kit, era if kit.eras else None)) - era.level


def to_half_point(points: float) -> float:
    """The nearest multiple of a half.

    >>> to_half_point(-1.3)
    -1.5
    """
    return round(2 * points) / 2


def margin_sd(kit: Kit, *teams: Team, seed: int = 0) -> float:
    """How far a game's margin strays from its mean, in an average game or at these teams' pace."""
    average = average_team(kit)
    pace = fmean(team.pace for team in teams or [average])
    return _played_sd(kit.rules, average, seed) * math.sqrt(pace / average.pace)


@lru_cache(maxsize=8)
def _played_sd(rules: Rules, team: Team, seed: int) -> float:
    """Only games can show it, since the shuffles set it."""
    played = play_games(
        rules, [team], [Matchup(0, 0, neutral=True)], compiled.affordable(GAMES_FOR_SPREAD), seed
    )
    return max(float(played.margin_sd[0]), 1)


def opening_pair(kit: Kit, printed: Sequence[Team] = ()) -> tuple[Team, Team]:
    """A game worth playing: the two best printed teams, or a lone one and the team nearest it in strength."""
    teams = printed or kit.printed_teams
    if len(teams) > 1:
        best, second = np.argsort(-strengths(kit, teams), kind="stable")[:2]
        return teams[best], teams[second]
    others = [team for team in kit.teams if team.name != teams[0].name]
    own, *theirs = strengths(kit, [teams[0], *others])
    return teams[0], others[np.abs(np.array(theirs) - own).argmin()]


def effects(before: Kit, after: Kit, teams: Iterable[str], seed: int = 0) -> list[Effect]:
    """What became of the named teams, against those that both kits have. Any other is left out."""
    names = sorted({team.name for team in before.teams} & {team.name for team in after.teams})
    chosen = [name for name in dict.fromkeys(teams) if name in names]
    if not chosen or len(names) < 2:
        return []
    old, new = (_outlooks(kit, names, chosen, seed) for kit in (before, after))
    return list(map(Effect, chosen, old, new))


def _outlooks(kit: Kit, names: Sequence[str], chosen: Sequence[str], seed: int) -> list[Outlook]:
    by_name = {team.name: team for team in kit.teams}
    teams = [by_name[name] for name in names]
    forecast, outlooks = Forecast(teams, kit.bonus, kit.rules), []
    for name, own_rating in zip(chosen, ratings(kit, [by_name[name] for name in chosen]), strict=True):
        at, spread = names.index(name), margin_sd(kit, by_name[name], average_team(kit), seed=seed)
        points = forecast.points(
            [Matchup(at, other, neutral=True) for other in range(len(teams)) if other != at]
        )
        wins = fmean(NormalDist(0, spread).cdf(scored - allowed) for scored, allowed in points.tolist())
        scored, allowed = points.mean(axis=0).tolist()
        outlooks.append(Outlook(scored, allowed, wins, own_rating))
    return outlooks
