"""Refit by playing: correct pace, defense, offense and the home court until the schedule comes out right."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from kitgen.game.deck import DECK_SIZE
from kitgen.game.progress import Progress
from kitgen.game.rules import POSITIONS, STRETCHES, Rules
from kitgen.game.team import Team
from kitgen.model.cards.fouls import Fouling
from kitgen.model.cards.ladders import CandidateLadder, search
from kitgen.model.fitting.corrections import ScheduleMeans
from kitgen.model.fitting.targets import Targets
from kitgen.model.fitting.team_fit import TeamFit
from kitgen.model.strength.forecast import PLAYS, POINTS, Floats, Forecast
from kitgen.sim import compiled
from kitgen.sim.bulk import play_games
from kitgen.sim.engine import state
from kitgen.store.bundled import data_table

TUNING = data_table("model")["refit"]
FEWEST_GAMES = 300  # a team: the luck in fewer is larger than what the forecast leaves out
TRIMS = 3
LARGEST_CORRECTION = 35  # points per 100 plays


class Refit:
    """The forecast steers every step. Simulation measures what it leaves out, which changes very little."""

    def __init__(self, benches: Sequence[TeamFit], targets: Targets, rules: Rules, fouling: Fouling) -> None:
        self._benches, self._targets, self._rules, self._fouling = benches, targets, rules, fouling
        self._ledger = ScheduleMeans(targets.matchups)
        self._left_out = np.zeros_like(targets.scores)
        self._drafts: list[Sequence[Sequence[CandidateLadder]]] = []

    def run(self, effort: float, seed: int, progress: Progress) -> list[Team]:
        first, second = self._games_a_team(effort)
        steps: list[Callable[[], object]] = [
            self._draft,
            self._set_tempo,
            lambda: self._mend_plans(self._measure(first, seed)),
            self._set_tempo,
            self._trim,
            lambda: self._measure(second, seed + 1),
            self._set_home_court,
            *[self._trim] * TRIMS,
        ]
        task = "Fitting cards" + " (a first run also compiles the simulator)" * (
            effort > 0 and compiled.must_compile()
        )
        for done, step in enumerate(steps):
            progress(task, done, len(steps))
            step()
        return [bench.finished_team() for bench in self._benches]

    def _games_a_team(self, effort: float) -> list[int]:
        wanted = TUNING["games_a_team"]
        # A few teams can afford many more games, and a great many must make do with fewer.
        scale = effort * min(
            max(10 / len(self._benches), 1), 2 * TUNING["most_games"] / sum(wanted) / len(self._benches)
        )
        return [compiled.affordable(games * scale) for games in wanted]

    def _teams(self) -> list[Team]:
        return [bench.team() for bench in self._benches]

    def _search(self) -> list[Sequence[Sequence[CandidateLadder]]]:
        drafts = search([aim for bench in self._benches for aim in bench.aims], self._fouling)
        edges = accumulate((len(bench.entries) for bench in self._benches), initial=0)
        return [drafts[start:end] for start, end in pairwise(edges)]

    def _draft(self) -> None:
        self._drafts = self._search()
        for bench, drafts in zip(self._benches, self._drafts, strict=True):
            bench.make_plan(drafts)
        self._follow_plans()

    def _follow_plans(self) -> None:
        """Choose ladders and claims afresh, since their weights come from the plans."""
        dice = np.array([[row.die for row in bench.plan.stretches] for bench in self._benches])
        attacked = (dice[..., None] == np.arange(1, POSITIONS + 1)).mean(axis=(0, 2))
        for bench, drafts in zip(self._benches, self._drafts, strict=True):
            bench.round_ladders(drafts)
            bench.set_out_claims(attacked)

    def _mend_plans(self, scored: Sequence[Mapping[str, float]]) -> None:
        if scored:
            allowed = [bench.claims.points for bench in self._benches]
            for bench, own in zip(self._benches, scored, strict=True):
                bench.mend_plan(own)
            self._follow_plans()
            for bench, points in zip(self._benches, allowed, strict=True):
                bench.claims.allow(points)

    def _forecast(self, teams: Sequence[Team]) -> Floats:
        """[matchup, (home, away), measure]"""
        totals: Floats = Forecast(teams, self._fouling.bonus).by_stretch(self._targets.matchups).sum(axis=2)
        return totals

    def _measure(self, games_a_team: int, seed: int) -> list[dict[str, float]]:
        """Play the schedule, and return each team's players' points."""
        if games_a_team < FEWEST_GAMES:
            return []
        teams = self._teams()
        runs = max(round(games_a_team / self._ledger.games.mean()), 1)
        played = play_games(self._rules, teams, self._targets.matchups, runs, seed)
        self._left_out = played.points - self._forecast(teams)[..., POINTS]
        return [
            {name: tally[state.POINTS] for name, tally in played.player_tallies(at, team).items()}
            for at, team in enumerate(teams)
        ]

    def _set_tempo(self) -> None:
        """The coarse step: whole-number paces and home cards, and new ladders if cards are corrected."""
        benches, ledger = self._benches, self._ledger
        forecast = self._forecast(self._teams())
        paces = np.array([bench.whole_pace for bench in benches], float)
        lengths = np.array([[paces[game.home] + paces[game.away]] for game in self._targets.matchups])
        plays = ledger.own(forecast[..., PLAYS])
        real_plays = np.array([bench.season.a_game.plays for bench in benches])
        correction = ledger.correct(
            self._targets.scores - self._left_out - forecast[..., POINTS],
            home_court=True,
            claims_total=float(np.mean([bench.claims.points for bench in benches])) - self._targets.claims,
            points_a_bit=forecast[..., POINTS] / lengths,
            plays=(real_plays - plays, ledger.own(forecast[..., PLAYS] / lengths))
            if self._targets.uneven
            else None,
        )
        offense = correction.offense + self._move_claims(correction.defense)
        for bench, pace in zip(benches, _rounded_together(paces + correction.pace), strict=True):
            bench.pace = pace
        self._set_home_cards(correction.home_edge)
        if self._targets.uneven:
            for bench, more, own_plays in zip(benches, offense, plays, strict=True):
                wanted = bench.correction + 100 * more / own_plays
                bench.aim(round(float(np.clip(wanted, -LARGEST_CORRECTION, LARGEST_CORRECTION)), 2))
            self._drafts = self._search()
            for bench, drafts in zip(benches, self._drafts, strict=True):
                bench.round_ladders(drafts)

    def _lacking(self) -> Floats:
        return self._targets.scores - self._left_out - self._forecast(self._teams())[..., POINTS]

    def _set_home_court(self) -> None:
        self._set_home_cards(self._ledger.correct(self._lacking(), home_court=True).home_edge)

    def _trim(self) -> None:
        """The fine step: single claims, and each team's choice among its players' nearest ladders."""
        correction = self._ledger.correct(self._lacking())
        offense = correction.offense + self._move_claims(correction.defense)
        for bench, more in zip(self._benches, offense, strict=True):
            bench.rounding.add_points(more)

    def _move_claims(self, more_allowed: Floats) -> Floats:
        """What four claims a player cannot carry is returned, as points for the offense."""
        overflow = []
        for bench, more in zip(self._benches, more_allowed, strict=True):
            wanted = bench.claims.points + more
            carried = float(np.clip(wanted, *bench.claims.limits))
            bench.claims.allow(carried)
            overflow.append(carried - wanted)
        return np.array(overflow)

    def _set_home_cards(self, more_edge: float) -> None:
        """Teams get the same number, but for the odd card, which goes to those who were best at home."""
        a_card = np.mean([bench.turns for bench in self._benches]) * 2 / DECK_SIZE / STRETCHES
        held = np.mean([bench.home_cards for bench in self._benches])
        each = float(np.clip(held + more_edge / a_card, 0, 2 * STRETCHES))
        margins = self._targets.scores[:, :1] - self._targets.scores[:, 1:]
        better_at_home = np.argsort(-self._ledger.own(np.hstack([margins, margins])), kind="stable")
        for rank, at in enumerate(better_at_home):
            self._benches[at].home_cards = int(each) + (rank < round(each % 1 * len(self._benches)))


def _rounded_together(paces: Floats) -> list[int]:
    """Whole numbers with the same total, as near as can be."""
    floors = np.floor(paces).astype(int)
    floors[np.argsort(floors - paces, kind="stable")[: round(float((paces - floors).sum()))]] += 1
    return [int(pace) for pace in floors]
