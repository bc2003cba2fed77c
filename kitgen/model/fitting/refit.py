"""Refit by playing: correct pace, defense, offense and the home court until the schedule comes out right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from kitgen.game.deck import DECK_SIZE
from kitgen.game.line import Entry
from kitgen.game.progress import Progress
from kitgen.game.rules import FACES, SPARE_TOUCHES, STRETCHES, Baseline, Rules
from kitgen.game.team import MOST_PACE, GamePlan, Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.claims import TeamClaims, defender
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.fitting.seasons import Season, Targets, estimate_teams
from kitgen.model.forecast import PLAYS, POINTS, Forecast, face_counts
from kitgen.model.ladders import Aim, CandidateLadder, Fouling, TeamRounding, rebound_shares, search
from kitgen.model.planner import (
    Role,
    game_plan,
    season_wishes,
    with_marked_cards,
    with_positions,
    with_shooter,
)
from kitgen.model.profile import Profile, ratio, size
from kitgen.model.ratings import Rating
from kitgen.sim import compiled
from kitgen.sim.bulk import play_games
from kitgen.store.bundled import data_table

TUNING = data_table("model")["refit"]
FEWEST_GAMES = 1000  # the luck in fewer is larger than what the forecast leaves out
TRIMS = 3
LARGEST_CORRECTION = 35  # points per 100 plays, to a card whose shots were counted
LARGEST_GUESS = 120  # and to one whose shots were guessed from its points
FEWEST_PLAYS = 30  # a team and game, if guessed: a league that scores less than these give shoots worse
SETTLED = 3  # a round that moves no guessed card by more is the last,
MOST_ROUNDS = 8  # and so is this one
SLOWEST_PACE = 5


class TeamFit:
    """The ladders, claims, pace and home cards that a team holds for now. `team()` gathers them."""

    def __init__(
        self,
        entries: Sequence[Entry],
        ratings: Sequence[Rating],
        season: Season,
        baseline: Baseline,
        fouling: Fouling,
        everyone_plays: bool = False,
    ) -> None:
        self.entries, self.ratings, self.season = entries, ratings, season
        self._baseline, self._fouling, self._everyone_plays = baseline, fouling, everyone_plays
        a_game = season.a_game
        self.turns = a_game.plays * (1 + fouling.common_per_play * (1 - fouling.bonus.two_shots))
        self.pace = (2 * a_game.plays - a_game.offensive_rebounds + a_game.fouls / 4) / STRETCHES
        self.aim(0.0)
        self.home_cards = 0
        self._roles: list[Role] = []
        self.plan: GamePlan
        self.rounding: TeamRounding
        self.claims: TeamClaims

    @property
    def whole_pace(self) -> int:
        return min(max(round(self.pace), SLOWEST_PACE), MOST_PACE)

    def aim(self, correction: float) -> None:
        self.correction = correction
        self.aims = [Aim.of(rating, correction) for rating in self.ratings]

    def make_plan(self, candidates: Sequence[Sequence[CandidateLadder]]) -> None:
        self._roles = [
            self._role(entry, rating.season, own[0].points)
            for entry, rating, own in zip(self.entries, self.ratings, candidates, strict=True)
        ]
        self.plan = game_plan(self._roles, season_wishes(self._roles))

    def _role(self, entry: Entry, season: Profile, points_a_turn: float) -> Role:
        own_size = size(entry.position, season, self._baseline)
        turns = ratio(season.points, points_a_turn, season.plays)
        role = Role(entry.name, own_size, season.minutes, entry.source.starts, turns, points_a_turn)
        return replace(role, promised=self._everyone_plays)

    def round_ladders(self, candidates: Sequence[Sequence[CandidateLadder]]) -> None:
        touches = self.plan.touches()
        turns = [self.turns * touches[entry.name] / (STRETCHES * FACES) for entry in self.entries]
        shares = rebound_shares([rating.season for rating in self.ratings])
        self.rounding = TeamRounding(self.aims, candidates, shares, turns, self._fouling.bonus)

    def set_out_claims(self, attacked: np.ndarray) -> None:
        """`attacked` is the league's share of turns at each [stretch, position]."""
        guarded = dict.fromkeys((entry.name for entry in self.entries), 0.0)
        for row, shares in zip(self.plan.stretches, attacked, strict=True):
            for name, share in zip(row.lineup, shares, strict=True):
                guarded[name] += self.turns * share / STRETCHES
        defenders = [
            defender(rating.season, entry.position, self._baseline)
            for entry, rating in zip(self.entries, self.ratings, strict=True)
        ]
        self.claims = TeamClaims(defenders, list(guarded.values()))

    def team(self) -> Team:
        """Good enough to play: `finished_team` adds the cards' positions and stretches."""
        touches = self.plan.touches()
        players = [
            Player(
                name=entry.name,
                number=entry.number,
                position=entry.position,
                card=ladder.card(rebound, aim.target),
                free_throw=ladder.free_throw,
                defense=defense,
                touches=touches[entry.name] + SPARE_TOUCHES,
                source=entry.source,
                left_for=entry.left_for,
                grades=entry.grades,
                schedule_correction=self.correction,
            )
            for entry, aim, (ladder, rebound), defense in zip(
                self.entries, self.aims, self.rounding.held, self.claims.held, strict=True
            )
        ]
        plan = with_marked_cards(self.plan, "home_cards", self.home_cards)
        return with_shooter(
            Team(name=self.entries[0].team, pace=self.whole_pace, players=tuple(players), plan=plan)
        )

    def finished_team(self) -> Team:
        return with_positions(self.team(), self._roles)


class Refit:
    """The forecast steers every step. Simulation measures what it leaves out, which changes very little."""

    def __init__(self, fits: Sequence[TeamFit], targets: Targets, rules: Rules, fouling: Fouling) -> None:
        self._fits, self._targets, self._rules, self._fouling = fits, targets, rules, fouling
        self._schedule = ScheduleMeans(targets.matchups)
        self._guessed = np.array([not fit.season.has_shots for fit in fits])
        self._plays = self._wanted_plays()
        self._left_out = 0.0  # points a game
        self._candidates: list[Sequence[Sequence[CandidateLadder]]] = []

    def _wanted_plays(self) -> Floats:
        """Each team's plays a game. A guessed tempo is the team's own, and its opponents add theirs."""
        plays = estimate_teams([fit.season for fit in self._fits]).plays
        guess = plays + self._schedule.opponents @ (plays - plays.mean())
        return np.where(self._guessed, guess * max(FEWEST_PLAYS / plays.mean(), 1), plays)

    def run(self, effort: float, seed: int, progress: Progress) -> list[Team]:
        """Fit the teams. `effort` scales the games that are played, and 0 plays none."""
        steps: list[Callable[[], object]] = [
            self._make_plans,
            self._find_shooting,
            self._set_tempo,
            lambda: self._measure(effort, seed),
            self._set_tempo,
            self._mend_shooting,
            self._trim,
            self._set_home_court,
            *[self._trim] * TRIMS,
        ]
        compiles = effort > 0 and compiled.must_compile()
        task = "Fitting cards (a first run also compiles the simulator)" if compiles else "Fitting cards"
        for done, step in enumerate(steps):
            progress(task, done, len(steps))
            step()
        return [fit.finished_team() for fit in self._fits]

    def _teams(self) -> list[Team]:
        return [fit.team() for fit in self._fits]

    def _search(self) -> list[Sequence[Sequence[CandidateLadder]]]:
        candidates = search([aim for fit in self._fits for aim in fit.aims], self._fouling)
        edges = accumulate((len(fit.entries) for fit in self._fits), initial=0)
        return [candidates[start:end] for start, end in pairwise(edges)]

    def _make_plans(self) -> None:
        self._candidates = self._search()
        self._plan()

    def _plan(self) -> None:
        for fit, candidates in zip(self._fits, self._candidates, strict=True):
            fit.make_plan(candidates)
        # Ladders and claims are chosen afresh, since their weights come from the plans.
        attacked = face_counts([fit.plan for fit in self._fits]).sum(axis=0) / (FACES * len(self._fits))
        for fit, candidates in zip(self._fits, self._candidates, strict=True):
            fit.round_ladders(candidates)
            fit.set_out_claims(attacked)

    def _forecast(self, teams: Sequence[Team]) -> Floats:
        """[matchup, (home, away), measure]"""
        totals: Floats = (
            Forecast(teams, self._fouling.bonus, self._rules).by_stretch(self._targets.matchups).sum(axis=2)
        )
        return totals

    def _measure(self, effort: float, seed: int) -> None:
        """Play the schedule, to see what the forecast leaves out."""
        games = compiled.affordable(effort * TUNING["games"])
        if games < FEWEST_GAMES:
            return
        teams, runs = self._teams(), math.ceil(games / len(self._targets.matchups))
        played = play_games(self._rules, teams, self._targets.matchups, runs, seed)
        # Only the league's mean is kept: one team's luck is larger than the forecast's error.
        self._left_out = float(np.mean(played.points - self._forecast(teams)[..., POINTS]))

    def _set_tempo(self) -> None:
        """The coarse step: whole-number paces and home cards, and new ladders if cards are corrected."""
        fits, schedule = self._fits, self._schedule
        forecast = self._forecast(self._teams())
        paces = np.array([fit.whole_pace for fit in fits], float)
        lengths = np.array([[paces[game.home] + paces[game.away]] for game in self._targets.matchups])
        plays = schedule.own(forecast[..., PLAYS])
        moves_cards = self._targets.uneven or self._guessed.any()
        correction = schedule.correct(
            self._targets.scores - self._left_out - forecast[..., POINTS],
            home_court=True,
            claims_total=float(np.mean([fit.claims.points for fit in fits])) - self._targets.claims,
            points_a_bit=forecast[..., POINTS] / lengths,
            plays=(self._plays - plays, schedule.own(forecast[..., PLAYS] / lengths))
            if moves_cards
            else None,
            spare_defense=bool(self._guessed.any()),
        )
        offense = correction.offense + self._move_claims(correction.defense)
        for fit, pace in zip(fits, _rounded_together(paces + correction.pace), strict=True):
            fit.pace = pace
        self._set_home_cards(correction.home_edge)
        if moves_cards:
            self._correct_cards(100 * offense / plays)

    def _correct_cards(self, more_per_100: Floats) -> None:
        for fit, more, guessed in zip(self._fits, more_per_100, self._guessed, strict=True):
            if guessed or self._targets.uneven:
                largest = LARGEST_GUESS if guessed else LARGEST_CORRECTION
                fit.aim(round(float(np.clip(fit.correction + more, -largest, largest)), 2))
        self._candidates = self._search()
        for fit, candidates in zip(self._fits, self._candidates, strict=True):
            fit.round_ladders(candidates)

    def _find_shooting(self) -> None:
        """Where shots were guessed, all teams start out alike. Their strength must go into their cards."""
        for _ in range(MOST_ROUNDS * self._guessed.any()):
            before = np.array([fit.correction for fit in self._fits])
            self._set_tempo()
            self._plan()
            if np.abs([fit.correction for fit in self._fits] - before).max() < SETTLED:
                return

    def _mend_shooting(self) -> None:
        """A pace is a whole number, and guessed shooting makes up for its rounding."""
        if self._guessed.any():
            correction = self._schedule.correct(self._lacking(), spare_defense=True)
            plays = self._schedule.own(self._forecast(self._teams())[..., PLAYS])
            self._correct_cards(100 * (correction.offense + self._move_claims(correction.defense)) / plays)

    def _lacking(self) -> Floats:
        return self._targets.scores - self._left_out - self._forecast(self._teams())[..., POINTS]

    def _set_home_court(self) -> None:
        self._set_home_cards(self._schedule.correct(self._lacking(), home_court=True).home_edge)

    def _trim(self) -> None:
        """The fine step: single claims, and each team's choice among its players' nearest ladders."""
        correction = self._schedule.correct(self._lacking())
        offense = correction.offense + self._move_claims(correction.defense)
        for fit, more in zip(self._fits, offense, strict=True):
            fit.rounding.add_points(more)

    def _move_claims(self, more_allowed: Floats) -> Floats:
        """What four claims a player cannot carry is returned, as points for the offense."""
        overflow = []
        for fit, more in zip(self._fits, more_allowed, strict=True):
            wanted = fit.claims.points + more
            carried = float(np.clip(wanted, *fit.claims.limits))
            fit.claims.allow(carried)
            overflow.append(carried - wanted)
        return np.array(overflow)

    def _set_home_cards(self, more_edge: float) -> None:
        """Teams get the same number, but for the odd card, which goes to those who were best at home."""
        a_card = np.mean([fit.turns for fit in self._fits]) * 2 / DECK_SIZE / STRETCHES
        held = float(np.mean([fit.home_cards for fit in self._fits]))
        if all(game.neutral for game in self._targets.matchups):
            held, more_edge = 0.0, self._targets.home_edge
        each = float(np.clip(held + more_edge / a_card, 0, 2 * STRETCHES))
        margins = self._targets.scores[:, :1] - self._targets.scores[:, 1:]
        better_at_home = np.argsort(-self._schedule.own(np.hstack([margins, margins])), kind="stable")
        for rank, at in enumerate(better_at_home):
            self._fits[at].home_cards = int(each) + (rank < round(each % 1 * len(self._fits)))


def _rounded_together(paces: Floats) -> list[int]:
    """Whole numbers with the same total, as near as can be."""
    floors = np.floor(paces).astype(int)
    floors[np.argsort(floors - paces, kind="stable")[: round(float((paces - floors).sum()))]] += 1
    return [int(pace) for pace in floors]
