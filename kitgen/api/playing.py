"""Play one game, many games, or whole seasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kitgen.game import lessons
from kitgen.game.deck import parse_cards
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game
from kitgen.game.rules import SHORT_GAME_STRETCHES
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.league.replay import ReplayedSeason, replay_season
from kitgen.league.schedule import rounds
from kitgen.model.credits import credit_charts
from kitgen.model.printed_numbers import printed_handicaps, team_figures
from kitgen.model.strength import head_starts
from kitgen.model.strength.forecast import POINTS, Forecast
from kitgen.sim import compiled
from kitgen.sim.bulk import Arena, Matchup
from kitgen.sim.engine.state import AWAY, HOME
from kitgen.sim.match import LESSON_TEAMS, BoxLine, Match, Stacked, box_score
from kitgen.sim.setup import Variant
from kitgen.store.kit_file import KitSource, as_kit

if TYPE_CHECKING:
    from kitgen.stats.files.sheets import Source

MOST_GAMES = 1_000_000_000
USUAL_GAMES = 10_000
USUAL_SEASON_GAMES = 150_000


@dataclass(frozen=True)
class Meeting:
    """Two teams and the terms on which they play. The home kit's rules apply."""

    kits: tuple[Kit, Kit]
    teams: tuple[Team, Team]
    matchup: Matchup
    variant: Variant


@dataclass(frozen=True)
class Simulation:
    teams: tuple[str, str]
    runs: int
    points: tuple[float, float]
    regulation_points: tuple[float, float]
    home_wins: float
    margin_sd: float
    overtimes: float  # the share of games
    start: tuple[float, float]  # points in hand at the tip-off, which are counted in the others


def meeting(
    kit: KitSource,
    home: str,
    away: str,
    *,
    away_kit: KitSource | None = None,
    neutral: bool = False,
    short: bool = False,
    plain: bool = False,
    one_deck: bool = False,
    handicap: bool = False,
) -> Meeting:
    """A `handicap` game is on a neutral court, with the head start that evens the two teams."""
    first = as_kit(kit)
    kits = (first, first if away_kit is None else as_kit(away_kit))
    teams = (kits[HOME].team(home), kits[AWAY].team(away))
    matchup = Matchup(HOME, AWAY, neutral)
    if handicap and short:
        raise InputError(
            "A handicap is for a whole game. Leave out " + option("short") + " or " + option("handicap") + "."
        )
    if handicap:
        matchup = head_starts.head_start(HOME, AWAY, head_start(first, *teams))
    elif short and kits[HOME] != kits[AWAY]:
        # The sheets' short-game numbers hold only within one kit.
        early = (
            Forecast(teams, first.bonus)
            .by_stretch([matchup])[0, :, :-SHORT_GAME_STRETCHES, POINTS]
            .sum(axis=1)
        )
        matchup = replace(matchup, home_start=round(early[HOME]), away_start=round(early[AWAY]))
    elif short:
        ours, theirs = (team_figures(each, [team])[team.name] for each, team in zip(kits, teams, strict=True))
        home_start = ours.short_offense + theirs.short_defense + (0 if neutral else ours.short_home)
        matchup = replace(
            matchup, home_start=home_start, away_start=theirs.short_offense + ours.short_defense
        )
    return Meeting(kits, teams, matchup, Variant(short, plain, one_deck))


def head_start(kit: KitSource, home: Team, away: Team) -> float:
    """The points that the away team needs for an even game: what the team sheets print.

    No sheet has a pairing with a team from another kit, so that is played out now.
    """
    loaded = as_kit(kit)
    table = printed_handicaps if home in loaded.teams and away in loaded.teams else head_starts.handicaps
    return float(table(loaded, (home, away))[HOME, AWAY])


def start(
    game: Meeting | int,
    *,
    seed: int = 0,
    deck: str | None = None,
    away_deck: str | None = None,
    dice: str = "",
) -> Match:
    """A meeting, or a lesson by its number, ready for its first turn."""
    decks = (None if cards is None else parse_cards(cards) for cards in (deck, away_deck))
    stacked = Stacked(next(decks), next(decks), _parse_dice(dice))
    if isinstance(game, int):
        return Match.of_lesson(lessons.lesson(game), seed, stacked)
    rules = game.kits[HOME].rules
    return Match.of_teams(rules, *game.teams, seed, stacked, variant=game.variant, matchup=game.matchup)


def play(
    game: Meeting | int,
    *,
    seed: int = 0,
    deck: str | None = None,
    away_deck: str | None = None,
    dice: str = "",
) -> Match:
    """One game, played until it ends or a stacked deck runs out."""
    match = start(game, seed=seed, deck=deck, away_deck=away_deck, dice=dice)
    match.play()
    return match


def box(game: Meeting | int, match: Match, seed: int = 0) -> list[list[BoxLine]]:
    """Each side's box score. Nothing in it is random, so `seed` is not used."""
    if isinstance(game, int):
        return box_score(match)
    pairs = zip(game.kits, game.teams, strict=True)
    return box_score(match, [chart for kit, team in pairs for chart in credit_charts(kit, [team])])


def _parse_dice(dice: str) -> list[int]:
    digits = dice.replace(",", "").replace(" ", "")
    if not (digits.isascii() and digits.isdigit()) and digits:
        raise InputError(f'"{dice}" is not a list of rolls. Write them like "3 6 1".')
    return [int(digit) for digit in digits]


def simulate(
    game: Meeting | int, runs: int | None = None, *, seed: int = 0, progress: Progress = quietly
) -> Simulation:
    runs = checked_runs(runs, USUAL_GAMES)
    if isinstance(game, int):
        arena, matchup = Arena.of_lesson(lessons.lesson(game)), Matchup(HOME, AWAY, neutral=True)
        names = LESSON_TEAMS
    else:
        arena, matchup = Arena.of_teams(game.kits[HOME].rules, game.teams, game.variant), game.matchup
        names = (game.teams[HOME].name, game.teams[AWAY].name)
    played = arena.play([matchup], runs, seed, progress=progress)
    return Simulation(
        teams=names,
        runs=runs,
        points=tuple(played.points[0].tolist()),
        regulation_points=tuple(played.regulation_points[0].tolist()),
        home_wins=float(played.home_wins[0]),
        margin_sd=float(played.margin_sd[0]),
        overtimes=float(played.overtimes[0]),
        start=(matchup.home_start, matchup.away_start),
    )


def season(
    kit: KitSource,
    schedule: "Source | None" = None,
    runs: int | None = None,
    *,
    real: bool = False,
    seed: int = 0,
    progress: Progress = quietly,
    encoding: str | None = None,
) -> tuple[ReplayedSeason, list[str]]:
    """Replay a schedule file, or the `real` schedule in the kit, or else a double round robin. With notes."""
    loaded, notes = as_kit(kit), []
    names = [team.name for team in loaded.teams]
    games: Sequence[Game] = sum(rounds(names), ()) if schedule is None and not real else loaded.results
    if schedule is not None:
        from kitgen.stats.files.sheets import file_name
        from kitgen.stats.linking import in_kit, strangers
        from kitgen.stats.results.reader import read_games

        reading = read_games(schedule, scores=False, encoding=encoding)
        games, notes = in_kit(reading.games, loaded), list(reading.warnings)
        notes += strangers(
            (name for game in games for name in (game.home, game.away)), names, file_name(schedule)
        )
    elif not games:
        raise InputError(
            "This kit has no real schedule. Build it with "
            + option("games")
            + ", or give one with "
            + option("schedule")
            + "."
        )
    runs = checked_runs(runs, min(USUAL_SEASON_GAMES / len(games), 1000), len(games))
    return replay_season(loaded, games, runs, seed, progress), notes


def checked_runs(runs: int | None, usual: float, games: int = 1) -> int:
    if runs is not None and not 1 <= runs <= MOST_GAMES // games:
        raise InputError(option("runs") + f" is {runs}. Make it 1 to {MOST_GAMES // games:,}.")
    return runs or compiled.affordable(usual)
