"""One team while it is being fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from kitgen.game.deck import HOME_CARDS
from kitgen.game.line import Entry
from kitgen.game.rules import FACES, SPARE_TOUCHES, STRETCHES, Baseline
from kitgen.game.team import MOST_PACE, EndGame, GamePlan, Player, Team
from kitgen.model.cards.claims import TeamClaims, defender
from kitgen.model.cards.fouls import Fouling
from kitgen.model.cards.ladders import Aim, CandidateLadder
from kitgen.model.cards.rounding import TeamRounding, rebound_shares
from kitgen.model.fitting.team_seasons import Season
from kitgen.model.plans.rotation import game_plan
from kitgen.model.plans.shares import Role
from kitgen.model.plans.shooter import shooter
from kitgen.model.players import positions
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import Rating
from kitgen.store.bundled import data_table

SLOWEST_PACE = 5
HOME_STRETCHES = (0, 4, 2, 6, 1, 5, 3, 7)  # the order in which stretches get a home card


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
        self._sizes = [
            positions.size(entry.position, rating.season, baseline)
            for entry, rating in zip(entries, ratings, strict=True)
        ]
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
            replace(_role(entry, rating, size, own[0].points), promised=self._everyone_plays)
            for entry, rating, size, own in zip(
                self.entries, self.ratings, self._sizes, candidates, strict=True
            )
        ]
        self.plan = game_plan(self._roles)

    def mend_plan(self, scored: Mapping[str, float]) -> None:
        """Plan again, knowing what each player really scored in play under the last plan."""
        touches = self.plan.touches()
        planned = sum(touches[each.name] * each.points_a_turn for each in self._roles)
        scale = ratio(planned, sum(scored.values()))
        earned = {
            each.name: ratio(scale * scored.get(each.name, 0), each.points_a_turn) for each in self._roles
        }
        self.plan = game_plan(
            [replace(each, windfall=earned[each.name] - touches[each.name]) for each in self._roles],
            earlier=self.plan,
        )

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
                grades=entry.grades,
                schedule_correction=self.correction,
            )
            for entry, aim, (ladder, rebound), defense in zip(
                self.entries, self.aims, self.rounding.held, self.claims.held, strict=True
            )
        ]
        plan = with_home_cards(self.plan, self.home_cards)
        return with_orders(
            Team(name=self.entries[0].team, pace=self.whole_pace, players=tuple(players), plan=plan)
        )

    def finished_team(self) -> Team:
        team = self.team()
        return finished(team.name, team.pace, team.players, self._sizes, team.plan)


def _role(entry: Entry, rating: Rating, size: float, points_a_turn: float) -> Role:
    season = rating.season
    turns = ratio(season.points, points_a_turn, season.plays)
    return Role(entry.name, size, season.minutes, entry.source.starts, turns, points_a_turn)


def with_home_cards(plan: GamePlan, count: int) -> GamePlan:
    """Spread `count` home cards over the stretches."""
    marked = (HOME_STRETCHES * len(HOME_CARDS))[: max(count, 0)]
    return replace(
        plan,
        stretches=tuple(replace(row, home_cards=marked.count(at)) for at, row in enumerate(plan.stretches)),
    )


def finished(name: str, pace: int, players: Sequence[Player], sizes: Sequence[float], plan: GamePlan) -> Team:
    """A team whose cards carry the plan's limits, and whose plan has its end-game orders."""
    played: dict[str, list[int]] = {player.name: [] for player in players}
    for row in plan.stretches:
        for position, each in enumerate(row.lineup, 1):
            played[each].append(position)
    touches = plan.touches()
    limited = tuple(
        replace(
            player,
            positions=positions.playable(size, played[player.name]),
            stretches=max(len(played[player.name]), 1),
            touches=touches[player.name] + SPARE_TOUCHES,
        )
        for player, size in zip(players, sizes, strict=True)
    )
    return with_orders(Team(name=name, pace=pace, players=limited, plan=plan))


def with_orders(team: Team) -> Team:
    return replace(team, plan=replace(team.plan, end_game=orders(team.lineups()[-1])))


def orders(closing: Sequence[Player]) -> EndGame:
    usual = {name: (low, high) for name, (low, high) in data_table("model")["end_game"].items()}
    return EndGame(shooter(closing), **usual)
