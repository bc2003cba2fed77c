"""Play one game, many games, a series, or whole seasons."""

from dataclasses import dataclass, replace
from itertools import product
from math import prod
from statistics import fmean
from typing import Any

from kitgen.game import lessons
from kitgen.game.errors import InputError
from kitgen.game.league import hosts
from kitgen.game.meeting import Meeting, PlayTerms
from kitgen.game.messages import option
from kitgen.game.progress import Progress, quietly
from kitgen.league.options import runs_within
from kitgen.league.replay import ReplayedSeason, replay_season
from kitgen.league.schedule import rounds
from kitgen.model.meetings import Eras, compare_eras, table_setting
from kitgen.model.printed_numbers import credit_charts
from kitgen.model.roster_moves import at_season_average
from kitgen.sim import compiled
from kitgen.sim.bulk import Arena, Matchup
from kitgen.sim.engine.state import AWAY, HOME
from kitgen.sim.match import Match, Stacked
from kitgen.sim.setup import Seating, seat_lesson, seat_teams
from kitgen.stats.inputs import ReadOptions, Source, file_name
from kitgen.stats.season_files import read_results
from kitgen.stats.teams import in_kit, strangers
from kitgen.store.kit_file import KitSource, as_kit

MOST_GAMES = 1_000_000_000
USUAL_GAMES = 10_000
USUAL_SEASON_GAMES = 150_000


@dataclass(frozen=True)
class Simulation:
    """Means over many games. Pairs are (home, away)."""

    teams: tuple[str, str]
    runs: int
    points: tuple[float, float]
    regulation_points: tuple[float, float]
    home_wins: float
    margin_sd: float
    overtimes: float  # the share of games
    start: tuple[float, float]  # points in hand at the tip-off, on average, which are counted in the others
    series_wins: float | None = None  # the first team's share, if a series was asked for
    eras: Eras | None = None  # if the teams are of two seasons


def meeting(
    kit: KitSource, home: str, away: str, *, away_kit: KitSource | None = None, **terms: bool
) -> Meeting:
    """Find two teams, and set the terms on which they play.

    The terms are `neutral`, `handicap`, `short`, `plain` and `one_deck`. With `basic` or `kids`, the meeting
    is one that `simulate` plays in the basic game.
    """
    first = as_kit(kit)
    second = first if away_kit is None else as_kit(away_kit)
    return Meeting((first, second), (first.team(home), second.team(away)), PlayTerms(**terms))


def start(meeting: Meeting | int, *, seed: int = 0, **stacked: Any) -> Match:
    """Lay out a full game, or a lesson by its number, ready for its first turn.

    `deck`, `away_deck` and `dice` stack the cards and the rolls, as in `deck="QS AD 7S"`.
    """
    seating, matchup = _seated(meeting, with_credits=True)
    return Match(seating, seed, Stacked.typed(**stacked), matchup)


def _seated(meeting: Meeting | int, *, with_credits: bool = False) -> tuple[Seating, Matchup]:
    if isinstance(meeting, int):
        return seat_lesson(lessons.lesson(meeting)), Matchup(HOME, AWAY, neutral=True)
    if meeting.terms.on_pages:
        raise InputError("This call plays the full game. For the basic one, call start_basic.")
    variant, matchup = table_setting(meeting)
    sides = zip(meeting.kits, meeting.teams, strict=True)
    charts = [credit_charts(kit, [team])[0] for kit, team in sides] if with_credits else []
    return seat_teams(meeting.kits[HOME].rules, meeting.teams, variant, charts), matchup


def play(meeting: Meeting | int, *, seed: int = 0, **stacked: Any) -> Match:
    """Play a full game or a lesson until it ends, or until a `deck` that was stacked runs out."""
    match = start(meeting, seed=seed, **stacked)
    match.play()
    return match


def simulate(
    meeting: Meeting | int,
    runs: int | None = None,
    *,
    best_of: int | None = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Simulation:
    """Play a meeting or a lesson many times. With `best_of`, also find the first team's chance in a series.

    In a series the first team has one more home game than the other, unless the court is neutral.
    """
    at_home = hosts(best_of) if best_of is not None else []
    found = _many_games(meeting, runs, seed, progress)
    visiting = found.home_wins
    if isinstance(meeting, Meeting):
        found = replace(found, eras=compare_eras(meeting))
        if meeting.terms.at_home and not all(at_home):
            visiting = 1 - _many_games(meeting.returned(), runs, seed, progress).home_wins
    if best_of is None:
        return found
    return replace(found, series_wins=series_chance([found.home_wins if h else visiting for h in at_home]))


def series_chance(chances: list[float]) -> float:
    """Return the chance of winning most of some games. Playing those that are not needed changes nothing.

    >>> round(series_chance([0.6] * 3), 3)
    0.648
    """
    return sum(
        prod(chance if won else 1 - chance for chance, won in zip(chances, results, strict=True))
        for results in product((True, False), repeat=len(chances))
        if 2 * sum(results) > len(chances)
    )


def _many_games(meeting: Meeting | int, runs: int | None, seed: int, progress: Progress) -> Simulation:
    if isinstance(meeting, Meeting) and meeting.terms.on_pages:
        from kitgen.api.basic import simulate_basic
        from kitgen.model.basic.pages import basic_game_of

        pages = basic_game_of(meeting)
        return simulate_basic(pages, runs, seed=seed, one_deck=meeting.terms.one_deck, progress=progress)
    seating, matchup = _seated(meeting)
    played = Arena(seating).play([matchup], checked_runs(runs, USUAL_GAMES), seed, progress)
    flipped = [fmean(side.strip) for side in seating.sides]
    return Simulation(
        teams=(seating.teams[HOME], seating.teams[AWAY]),
        runs=played.runs,
        points=tuple(played.points[0].tolist()),
        regulation_points=tuple(played.regulation_points[0].tolist()),
        home_wins=float(played.home_wins[0]),
        margin_sd=float(played.margin_sd[0]),
        overtimes=float(played.overtimes[0]),
        start=(matchup.home_start + flipped[HOME], matchup.away_start + flipped[AWAY]),
    )


def season(
    kit: KitSource,
    schedule: Source | None = None,
    runs: int | None = None,
    *,
    real: bool = False,
    seed: int = 0,
    progress: Progress = quietly,
    **options: Any,
) -> tuple[ReplayedSeason, list[str]]:
    """Replay a schedule many times, with each team planned at its season's average. Return it, and notes.

    The schedule is a file or a season by name, read with the `ReadOptions`; or the kit's `real` one; or else
    a double round robin.
    """
    kit, reading, notes = as_kit(kit), ReadOptions(**options), []
    names = [team.name for team in kit.teams]
    games = list(kit.results) if real else [game for each in rounds(names) for game in each]
    if schedule is not None:
        found = read_results(schedule, reading, scores=False, progress=progress)
        games = in_kit(found.games, kit)
        named = (name for game in games for name in (game.home, game.away))
        notes = [*found.warnings, *strangers(named, names, file_name(schedule)).notes]
    elif not games:
        ways = option("games") + ", or give one with " + option("schedule")
        raise InputError("This kit has no real schedule. Build it with " + ways + ".")
    runs = checked_runs(runs, min(USUAL_SEASON_GAMES / len(games), 1000), len(games))
    return replay_season(at_season_average(kit), games, runs, seed, progress), notes


def checked_runs(runs: int | None, usual: float, games: int = 1) -> int:
    """Return how many times to play some games: as asked, or as many of the usual as this machine affords."""
    return compiled.affordable(usual) if runs is None else runs_within(runs, MOST_GAMES // games)
