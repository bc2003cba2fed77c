"""Refit by playing: correct pace, defense, offense and the home court until the schedule comes out right."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Era
from kitgen.game.line import Entry
from kitgen.game.progress import Progress
from kitgen.game.rules import SPARE_TOUCHES, STRETCHES
from kitgen.game.team import MOST_PACE, Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.cards import Aim, TeamClaims, TeamLadders, defender, kit_fouling, rebound_shares, search
from kitgen.model.fitting.corrections import Correction, ScheduleMeans
from kitgen.model.fitting.seasons import Season, Targets, estimate_teams
from kitgen.model.forecast import PLAYS, POINTS, Forecast
from kitgen.model.lineups import SLOTS
from kitgen.model.planner import (
    TOUCHES,
    Role,
    game_plan,
    season_wishes,
    with_marked_cards,
    with_positions,
    with_shooter,
    with_touches,
)
from kitgen.model.profile import ratio
from kitgen.model.ratings import rate
from kitgen.sim import compiled
from kitgen.sim.bulk import play_games
from kitgen.store.bundled import data_table

TUNING = data_table("model")["refit"]
FEWEST_GAMES = 1000  # the luck in fewer is larger than what the forecast leaves out
LARGEST_CORRECTION = 35  # points per 100 plays, to a card whose shots were counted
LARGEST_GUESS = 120  # and to one whose shots were guessed from its points
FEWEST_PLAYS = 30  # a team and game, if guessed: a league that scores less than these give shoots worse
SETTLED = 3  # a round that moves no guessed card by more is the last,
MOST_ROUNDS = 8  # and so is this one
SLOWEST_PACE = 5


class TeamFit:
    """The plan, ladders, claims, pace and home cards that a team holds for now. `team()` gathers them."""

    def __init__(self, entries: Sequence[Entry], season: Season, era: Era) -> None:
        self.season, self._entries, self._era, self._fouling = season, entries, era, kit_fouling(era)
        self._ratings = [rate(entry, era.baseline, era.rules) for entry in entries]
        a_game = season.a_game
        self.turns = a_game.plays * (1 + self._fouling.common_per_play * (1 - era.bonus.two_shots))
        self.pace = (2 * a_game.plays - a_game.offensive_rebounds + a_game.fouls / 4) / STRETCHES
        self.home_cards, self.correction = 0, 0.0
        self._search()
        self._roles = self._season_roles([own[0].points for own in self._candidates])
        self._plan = game_plan(self._roles, season_wishes(self._roles))
        self._choose_ladders()
        time = self._plan.time_on_floor()
        defenders = [
            defender(rating.season, entry.position, era.baseline)
            for entry, rating in zip(entries, self._ratings, strict=True)
        ]
        self.claims = TeamClaims(defenders, [self.turns * time[entry.name] / SLOTS for entry in entries])

    @property
    def whole_pace(self) -> int:
        return min(max(round(self.pace), SLOWEST_PACE), MOST_PACE)

    def correct(self, more_per_100: float) -> None:
        """Find new ladders, for so many more points per 100 plays from every player."""
        largest = LARGEST_CORRECTION if self.season.has_shots else LARGEST_GUESS
        self.correction = round(float(np.clip(self.correction + more_per_100, -largest, largest)), 2)
        self._search()
        self._choose_ladders()

    def share_touches(self, scored: Mapping[str, float]) -> None:
        """Share out the touches again, knowing what each scores a game with foul-outs and the end game."""
        touches = self._plan.touches()
        yields = [
            ratio(scored[role.name], self.turns * touches[role.name] / TOUCHES, role.points_a_turn)
            for role in self._roles
        ]
        self._plan = with_touches(self._plan, season_wishes(self._season_roles(yields)))
        self._choose_ladders()

    def _season_roles(self, points_a_turn: Sequence[float]) -> list[Role]:
        roles = []
        for entry, rating, points in zip(self._entries, self._ratings, points_a_turn, strict=True):
            line, promised = rating.season, self._era.rules.everyone_plays
            turns = ratio(line.points, points, line.plays)
            roles.append(
                Role(entry.name, rating.size, line.minutes, entry.source.starts, turns, points, promised)
            )
        return roles

    def _search(self) -> None:
        self._aims = [Aim.of(rating, self.correction) for rating in self._ratings]
        self._candidates = search(self._aims, self._fouling)

    def _choose_ladders(self) -> None:
        touches = self._plan.touches()
        turns = [self.turns * touches[entry.name] / TOUCHES for entry in self._entries]
        shares = rebound_shares([rating.season for rating in self._ratings])
        self.ladders = TeamLadders(self._aims, self._candidates, shares, turns)

    def team(self) -> Team:
        """Good enough to play: `finished_team` adds the cards' positions and stretches."""
        touches = self._plan.touches()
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
                self._entries, self._aims, self.ladders.held, self.claims.held, strict=True
            )
        ]
        plan = with_marked_cards(self._plan, "home_cards", self.home_cards)
        return with_shooter(
            Team(name=self._entries[0].team, pace=self.whole_pace, players=tuple(players), plan=plan)
        )

    def finished_team(self) -> Team:
        return with_positions(self.team(), self._roles)


class Refit:
    """The forecast steers every step. Simulation measures what it leaves out, which changes very little."""

    def __init__(self, fits: Sequence[TeamFit], targets: Targets, era: Era) -> None:
        self._fits, self._targets, self._era = fits, targets, era
        self._schedule = ScheduleMeans(targets.matchups)
        self._guessed = np.array([not fit.season.has_shots for fit in fits])
        self._plays = self._wanted_plays()
        self._left_out = 0.0  # points a game

    def _wanted_plays(self) -> Floats:
        """Each team's plays a game. A guessed tempo is the team's own, and its opponents add theirs."""
        plays = estimate_teams([fit.season for fit in self._fits]).plays
        guess = plays + self._schedule.opponents @ (plays - plays.mean())
        return np.where(self._guessed, guess * max(FEWEST_PLAYS / plays.mean(), 1), plays)

    def run(self, effort: float, seed: int, progress: Progress) -> list[Team]:
        """Fit the teams. `effort` scales the games that are played, and 0 plays none."""
        steps: list[Callable[[], object]] = [
            self._find_shooting,
            self._set_tempo,
            self._share_touches,
            lambda: self._measure(effort, seed),
            self._set_tempo,
            self._mend_shooting,
            lambda: self._trim(home_court=True),
            self._trim,
            self._trim,
        ]
        compiles = effort > 0 and compiled.must_compile()
        task = "Fitting cards (a first run also compiles the simulator)" if compiles else "Fitting cards"
        for done, step in enumerate(steps):
            progress(task, done, len(steps))
            step()
        return [fit.finished_team() for fit in self._fits]

    def _forecast(self) -> Forecast:
        return Forecast([fit.team() for fit in self._fits], self._era.bonus, self._era.rules)

    def _expected(self) -> tuple[Floats, Floats, Floats]:
        """Each side's points, the points that it lacks, and its plays, as [matchup, (home, away)]."""
        totals = self._forecast().by_stretch(self._targets.matchups).sum(axis=2)
        points = totals[..., POINTS]
        return points, self._targets.scores - self._left_out - points, totals[..., PLAYS]

    def _share_touches(self) -> None:
        for at, scored in self._forecast().players(self._targets.matchups).items():
            self._fits[at].share_touches(scored)

    def _measure(self, effort: float, seed: int) -> None:
        """Play the schedule, to see what the forecast leaves out."""
        games, matchups = compiled.affordable(effort * TUNING["games"]), self._targets.matchups
        if games >= FEWEST_GAMES:
            teams, rules = [fit.team() for fit in self._fits], self._era.rules
            played = play_games(rules, teams, matchups, math.ceil(games / len(matchups)), seed)
            # Only the league's mean is kept: one team's luck is larger than the forecast's error.
            self._left_out = float(
                np.mean(played.points - Forecast(teams, self._era.bonus, rules).points(matchups))
            )

    def _set_tempo(self) -> None:
        """The coarse step: whole-number paces and home cards, and new ladders if cards are corrected."""
        fits, schedule = self._fits, self._schedule
        points, lacking, plays = self._expected()
        paces = np.array([fit.whole_pace for fit in fits], float)
        lengths = np.array([[paces[game.home] + paces[game.away]] for game in self._targets.matchups])
        moves_cards = self._targets.uneven or self._guessed.any()
        correction = schedule.correct(
            lacking,
            home_court=True,
            claims_total=float(np.mean([fit.claims.points for fit in fits])) - self._targets.claims,
            points_a_bit=points / lengths,
            plays=(self._plays - schedule.own(plays), schedule.own(plays / lengths)) if moves_cards else None,
            spare_defense=bool(self._guessed.any()),
        )
        for fit, pace in zip(fits, _rounded_together(paces + correction.pace), strict=True):
            fit.pace = pace
        self._set_home_cards(correction.home_edge)
        self._correct_cards(correction, schedule.own(plays))

    def _correct_cards(self, correction: Correction, plays: Floats) -> None:
        """Ladders change only where the schedule was uneven, or where shots were guessed."""
        for at, fit in enumerate(self._fits):
            offense = correction.offense[at] + fit.claims.add_points(correction.defense[at])
            if self._targets.uneven or self._guessed[at]:
                fit.correct(100 * offense / plays[at])

    def _find_shooting(self) -> None:
        """Where shots were guessed, all teams start out alike. Their strength must go into their cards."""
        for _ in range(MOST_ROUNDS if self._guessed.any() else 0):
            before = np.array([fit.correction for fit in self._fits])
            self._set_tempo()
            if np.abs([fit.correction for fit in self._fits] - before).max() < SETTLED:
                return

    def _mend_shooting(self) -> None:
        """A pace is a whole number, and guessed shooting makes up for its rounding."""
        if self._guessed.any():
            _, lacking, plays = self._expected()
            self._correct_cards(
                self._schedule.correct(lacking, spare_defense=True), self._schedule.own(plays)
            )

    def _trim(self, home_court: bool = False) -> None:
        """The fine step: single claims, and each team's choice among its players' nearest ladders."""
        _, lacking, _ = self._expected()
        correction = self._schedule.correct(lacking, home_court=home_court)
        for fit, offense, defense in zip(self._fits, correction.offense, correction.defense, strict=True):
            fit.ladders.add_points(offense + fit.claims.add_points(defense))
        if home_court:
            self._set_home_cards(correction.home_edge)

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
