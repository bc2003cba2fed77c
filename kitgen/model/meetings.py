"""The numbers that set up a meeting: the short game's start, a handicap, and how two eras compare."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

import numpy as np

from kitgen.game.card import Outcome
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.meeting import Meeting, Strip, strip
from kitgen.game.rules import SHORT_GAME_STRETCHES, STRETCHES, Baseline
from kitgen.game.team import Team
from kitgen.game.words import half_points
from kitgen.model.forecast import BITS_A_TURN, POINTS, Forecast
from kitgen.model.team_strength import above_own_league, average_team, head_start, margin, to_half_point
from kitgen.sim.bulk import Matchup
from kitgen.sim.engine.state import AWAY, HOME
from kitgen.sim.setup import Variant
from kitgen.store.bundled import data_table

EARLY = STRETCHES - SHORT_GAME_STRETCHES
TUNING = data_table("short-game")
YIELDS = np.array([TUNING["kept_ball"] if each.keeps_ball else each.points for each in Outcome])
YIELDS[Outcome.SHOOTING_FOUL] = TUNING["two_shots"]


@dataclass(frozen=True)
class ShortGame:
    """What a team's sheet says of the score before the last two stretches."""

    strip: Strip
    home_strip: Strip
    allows: int  # added to the other team's start


def short_game(kit: Kit, team: Team) -> ShortGame:
    """Work out a team's strips against the kit's average team, so that no other team's change moves them."""
    games = [Matchup(1, 1, neutral=True), Matchup(0, 1, neutral=True), Matchup(0, 1)]
    forecast = Forecast([team, average_team(kit)], kit.bonus, kit.rules)
    early = forecast.by_stretch(games)[:, :, :EARLY, POINTS].sum(axis=2)
    (usual, _), (own, allowed), (own_at_home, allowed_at_home) = early.tolist()
    allows = round(allowed - usual)
    # The strips make up for the rounding of `allows`, so that the margin stays true.
    level, spread = usual - TUNING["shared"] + allows, _early_spread(kit, team)
    return ShortGame(
        strip(level + own - allowed, spread), strip(level + own_at_home - allowed_at_home, spread), allows
    )


def _early_spread(kit: Kit, team: Team) -> float:
    """Return the SD of a team's points before the short game, for a given number of possessions.

    A deck evens out as it is used up, but only so far as its cards mean the same for every player.
    """
    touches, shuffles = team.plan.touches(), sorted({1, *kit.rules.shuffle_before})
    shares = np.array([touches[player.name] for player in team.players]) / touches.total()
    yields = YIELDS[np.array([player.card.ladder() for player in team.players])]
    by_card = shares @ yields
    by_player = shares @ ((yields - by_card) ** 2).mean(axis=1)
    variance = 0.0
    for first, last in pairwise([*(stretch for stretch in shuffles if stretch <= EARLY), EARLY + 1]):
        turns = (last - first) * team.pace / BITS_A_TURN
        drawn = turns * TUNING["cards_a_turn"] % DECK_SIZE
        variance += turns * by_player + by_card.var() * drawn * (1 - drawn / DECK_SIZE)
    return float(TUNING["spread"] * np.sqrt(variance))


def _even_start(meeting: Meeting) -> float:
    """Return what the first team gives for an even game. Ratings hold only within one kit."""
    estimate = margin if meeting.two_kits else head_start
    return to_half_point(estimate(meeting.kits[HOME], *meeting.teams))


def table_setting(meeting: Meeting) -> tuple[Variant, Matchup]:
    """Return how the engine is to play a meeting in the full game, and the points that each side has."""
    kit, terms = meeting.kits[HOME], meeting.terms
    gives = _even_start(meeting) if terms.handicap else 0
    starts = [max(-gives, 0), max(gives, 0)]
    strips: tuple[Strip, ...] = ()
    if terms.short:
        home, away = (short_game(kit, team) for team in meeting.teams)
        strips = (home.home_strip if terms.at_home else home.strip, away.strip)
        starts = [starts[HOME] + away.allows, starts[AWAY] + home.allows]
    variant = Variant(terms.short, terms.plain, terms.one_deck, strips)
    return variant, Matchup(HOME, AWAY, not terms.at_home, *starts)


@dataclass(frozen=True)
class Eras:
    """Two answers to which of two teams from different seasons was better. All are to the half point."""

    teams: tuple[str, str]
    as_played: float  # the first team's margin on a neutral court
    above_own_league: tuple[float, float]  # each one's margin over the average team of its season
    head_start: float  # for the second team, or if negative the first, that plays out the second answer

    def __str__(self) -> str:
        first, second = self.above_own_league
        high, low = map(half_points, sorted(self.above_own_league, reverse=True))
        played = self._favoring(self.as_played, "{team} by {points}", "Neither")
        stood = self._favoring(first - second, "{team} by {points}", "Neither")
        start = self._favoring(-self.head_start, "give {team} a head start of {points}", "start level")
        return (
            f"Two seasons meet here. Who would win as they played, on a neutral court? {played}. "
            f"Who stood higher above their own league? {stood} ({high} points a game to {low}). "
            f"To play out that second answer, use a neutral court and {start}."
        )

    def _favoring(self, points: float, words: str, level: str) -> str:
        """Word an edge of the first team's, or if it is negative of the second's."""
        return words.format(team=self.teams[points < 0], points=half_points(abs(points))) if points else level


def compare_eras(meeting: Meeting) -> Eras | None:
    """Compare two teams as they played and by how they stood in their leagues, or None within one season."""
    sides = list(zip(meeting.kits, meeting.teams, strict=True))
    if _league_of(*sides[HOME]) == _league_of(*sides[AWAY]):
        return None
    as_played = _even_start(meeting)
    first, second = (to_half_point(above_own_league(kit, team)) for kit, team in sides)
    home, away = (team.title for team in meeting.teams)
    if home == away:
        home, away = (f"{team.title} ({team.season or kit.title})" for kit, team in sides)
    return Eras((home, away), as_played, (first, second), as_played - (first - second))


def _league_of(kit: Kit, team: Team) -> Baseline:
    """Return the league average that most of a team's cards were made against."""
    return mode(kit.era_of(player).baseline for player in team.players)
