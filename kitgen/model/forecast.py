"""Expected scores from the cards' exact odds, without playing.

A forecast counts claims, home cards, teamwork cards and each side's time in the bonus. It leaves out
foul-outs, the end game and the luck of the deck, so it is usually within a third of a point of the simulator.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean

import numpy as np

from kitgen.game.card import CLAIMABLE, Card, Defense, Outcome, exact_output
from kitgen.game.deck import DECK_SIZE, HOME_CARDS
from kitgen.game.kit import Kit
from kitgen.game.records import Game
from kitgen.game.rules import FACES, POSITIONS, STRETCHES, Bonus, Rules
from kitgen.game.team import GamePlan, Player, Team
from kitgen.model.arrays import Floats, Ints
from kitgen.model.claims import points_a_turn
from kitgen.model.ladders import bonus_shares
from kitgen.model.profile import average, ratio
from kitgen.sim.bulk import Matchup

POINTS, BITS, ENDS, PLAYS, FOULS = range(5)  # the measures of a turn; it ends the possession or it does not
EXTRA_BITS = 0.45  # a stretch's share of the overrun of each half, and of the odd overtime
BITS_A_TURN = 1.75
USUAL_FREE_THROW = 0.75
BLOCK = 2000  # matchups worked out at once
SHOT_FOULS = (Bonus(one_and_one=1), Bonus(two_shots=1))


def _measures(outcome: Outcome, free_throw_rate: float, bonus: Bonus) -> tuple[float, ...]:
    if outcome is Outcome.FOUL:
        attempts = bonus.attempts(free_throw_rate)
        return attempts * free_throw_rate, outcome.bits, 1 - bonus.unshot, attempts / 2, 1
    if outcome is Outcome.SHOOTING_FOUL:
        return 2 * free_throw_rate, outcome.bits, 1, 1, 1
    return outcome.points, outcome.bits, not outcome.keeps_ball, 1, 0


@lru_cache(maxsize=64)
def _by_outcome(bonus: Bonus) -> Floats:
    return np.divide([_measures(outcome, USUAL_FREE_THROW, bonus) for outcome in Outcome], DECK_SIZE)


@lru_cache(maxsize=1 << 14)
def _attack(card: Card, free_throw: int, bonus: Bonus) -> Floats:
    """Rows of measures: his turn, its gain from each kind of bonus, and its part from each of `CLAIMABLE`."""
    by_card = _by_outcome(bonus)[np.array(card.ladder())]
    whole, exact = by_card.sum(axis=0), exact_output(card, free_throw, bonus)
    whole[POINTS], whole[PLAYS] = exact.points, exact.plays
    rate = max(free_throw - 1, 0) / (DECK_SIZE - 1)
    unshot, *shot = np.array([_measures(Outcome.FOUL, rate, kind) for kind in (Bonus(), *SHOT_FOULS)])
    return np.vstack([whole, (shot - unshot) * card.foul / DECK_SIZE, by_card[list(CLAIMABLE)]])


@lru_cache(maxsize=1 << 14)
def _reread(card: Card, marked: tuple[tuple[int, Outcome], ...], bonus: Bonus) -> Floats:
    """What his turn gains when each marked playing card has this result."""
    ladder, measures = card.ladder(), _by_outcome(bonus)
    gains: Floats = sum((measures[result] - measures[ladder[at]] for at, result in marked), 0 * measures[0])
    return gains


@lru_cache(maxsize=1 << 11)
def _guard(defense: Defense, bonus: Bonus) -> tuple[Floats, Floats]:
    """Which claimable cards he takes, and the measures that he puts in their place."""
    claims = defense.claims()
    taken = np.array([card in claims for card in CLAIMABLE], float)
    return taken, _by_outcome(bonus)[list(claims.values())].sum(axis=0)


@lru_cache(maxsize=16)
def _fouls_shot(rules: Rules) -> tuple[Floats, Floats]:
    """Some mean counts of a period's fouls, and how many of each come in each kind of bonus."""
    counts = np.append(np.linspace(0, 4 * rules.two_shots_from, 48), 40 * rules.two_shots_from)
    shares = [bonus_shares(fouls, rules) for fouls in counts]
    return counts, counts * np.array([(each.one_and_one, each.two_shots) for each in shares]).T


class Forecast:
    """Games among these teams. `bonus` is their league's. Arrays are [team, stretch, ...]."""

    def __init__(self, teams: Sequence[Team], bonus: Bonus, rules: Rules) -> None:
        self._rules, self._bonus = rules, bonus
        players = [player for team in teams for player in on_floor(team)]
        shape = (len(teams), STRETCHES, POSITIONS)
        self._shares = face_counts([team.plan for team in teams]) / FACES
        self._pace = np.array([team.pace for team in teams], float)

        def weighted(figures: Sequence[Floats]) -> Floats:
            """As [team, stretch, position, row, measure], by each position's share of the die."""
            by_slot: Floats = np.reshape(figures, (*shape, -1, FOULS + 1)) * self._shares[..., None, None]
            return by_slot

        def marked(cards: Iterable[dict[int, Outcome]]) -> Floats:
            slots = [tuple(row.items()) for row in cards for _ in range(POSITIONS)]
            gains = [_reread(each.card, own, bonus) for each, own in zip(players, slots, strict=True)]
            return weighted(gains)[:, :, :, 0]

        rows = [row for team in teams for row in team.plan.stretches]
        attacks = weighted([_attack(each.card, each.free_throw, bonus) for each in players])
        self._by_position = attacks[:, :, :, 0] + marked(row.teamwork_cards for row in rows)
        self._turn = self._by_position.sum(axis=2)
        self._in_bonus = attacks[:, :, :, 1:3].sum(axis=2)
        self._claimable = attacks[:, :, :, 3:].reshape(*shape[:2], -1, FOULS + 1)
        at_home = (dict.fromkeys(HOME_CARDS[: row.home_cards], Outcome.TWO) for row in rows)
        self._home_court = marked(at_home).sum(axis=2)

        guards = [_guard(each.defense, bonus) for each in players]
        self._taken = np.array([taken for taken, _ in guards]).reshape(*shape[:2], 1, -1)
        self._given = np.array([given for _, given in guards]).reshape(*shape, -1)

    def by_stretch(self, matchups: Sequence[Matchup]) -> Floats:
        """Each side's totals, as [matchup, (home, away), stretch, measure]."""
        pairs = np.array([(each.home, each.away) for each in matchups])
        home, away = pairs.T
        turns = np.stack([self._against(home, away), self._against(away, home)], axis=1)
        turns[:, 0] += (
            self._home_court[home] * np.array([not each.neutral for each in matchups])[:, None, None]
        )
        lengths = self._pace[home] + self._pace[away] + EXTRA_BITS
        more_shot = self._beyond_usual_bonus(_totals(turns, lengths)[..., FOULS])
        return _totals(turns + (more_shot[..., None, :] @ self._in_bonus[pairs])[..., 0, :], lengths)

    def points(self, matchups: Sequence[Matchup]) -> Floats:
        """Final scores, as [matchup, (home, away)]."""
        blocks = (matchups[at : at + BLOCK] for at in range(0, len(matchups), BLOCK))
        return np.concatenate([self.by_stretch(block)[..., POINTS].sum(axis=2) for block in blocks])

    def scoring_shares(self, team: int) -> Floats:
        """Each position's share of the team's points, as [stretch, position]."""
        points = self._by_position[team, ..., POINTS]
        shares: Floats = points / np.maximum(points.sum(axis=1, keepdims=True), 1e-9)
        return shares

    def _against(self, offense: Ints, defense: Ints) -> Floats:
        lost = self._taken[defense] @ self._claimable[offense]
        given = self._shares[offense][:, :, None] @ self._given[defense]
        turn: Floats = self._turn[offense] + (given - lost)[:, :, 0]
        return turn

    def _beyond_usual_bonus(self, fouls: Floats) -> Floats:
        """From the fouls drawn in each stretch: their share in each kind of bonus, less the league's."""
        so_far = fouls.reshape(*fouls.shape[:2], self._rules.periods, -1).cumsum(axis=-1)
        counts, kinds = _fouls_shot(self._rules)
        shot = [np.diff(np.interp(so_far, counts, kind), prepend=0).reshape(fouls.shape) for kind in kinds]
        shares = np.stack(shot, axis=-1) / np.maximum(fouls, 1e-9)[..., None]
        beyond: Floats = shares - (self._bonus.one_and_one, self._bonus.two_shots)
        return beyond


def _totals(turns: Floats, lengths: Floats) -> Floats:
    """From each side's mean turn to its totals over a stretch, in which both have as many possessions."""
    a_possession = turns / np.maximum(turns[..., ENDS, None], 1 / DECK_SIZE)
    possessions = lengths[:, None] / a_possession[..., BITS].sum(axis=1)
    totals: Floats = a_possession * possessions[:, None, :, None]
    return totals


class CardValues:
    """What a card by itself adds in the kit's average game, in points: what a coach weighs within a team."""

    def __init__(self, kit: Kit) -> None:
        self._bonus, usual = kit.bonus, average(kit.baseline)
        self._points_a_possession = ratio(usual.points, usual.possessions)
        self.turns_a_touch = fmean(team.pace for team in kit.teams) / BITS_A_TURN / FACES

    def a_touch(self, player: Player) -> float:
        """From one of his touches, net of the possessions that it uses."""
        turn = _attack(player.card, player.free_throw, self._bonus)[0]
        return float(self.turns_a_touch * (turn[POINTS] - self._points_a_possession * turn[ENDS]))

    def against(self, defender: Player) -> float:
        """What his claims add to one touch of the player whom he guards."""
        return self.turns_a_touch * points_a_turn(defender.defense)


def on_floor(team: Team) -> list[Player]:
    """Who plays each position, stretch after stretch."""
    return [player for lineup in team.lineups() for player in lineup]


def face_counts(plans: Sequence[GamePlan]) -> Ints:
    """[plan, stretch, position]: how many of the die's faces read that position."""
    dice = np.array([[row.die for row in plan.stretches] for plan in plans])
    return np.asarray((dice[..., None] == np.arange(1, POSITIONS + 1)).sum(axis=2))


def matchups_of(games: Iterable[Game], teams: Iterable[str]) -> list[Matchup]:
    place = {name: at for at, name in enumerate(teams)}
    return [Matchup(place[game.home], place[game.away], game.neutral) for game in games]


def spread_schedule(teams: int, most_opponents: int = 30) -> list[Matchup]:
    """Home and away against every other team, or against an even sample of them in a large league."""
    gaps = np.unique(np.linspace(1, teams - 1, min(teams - 1, most_opponents)).round().astype(int))
    return [Matchup(home, (home + int(gap)) % teams) for gap in gaps for home in range(teams)]
