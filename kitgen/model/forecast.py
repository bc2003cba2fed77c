"""Expected scores from the cards' exact odds, without playing.

A forecast counts claims, home cards, teamwork cards, each side's time in the bonus and foul-outs. It leaves
out the end game and the luck of the deck, so it is usually within a third of a point of the simulator.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from statistics import fmean

import numpy as np
from numpy.polynomial.polynomial import polyval

from kitgen.game.card import CLAIMABLE, Card, Defense, Outcome, exact_output
from kitgen.game.deck import DECK_SIZE, GOOD_TEAMWORK, HOME_CARDS, POOR_TEAMWORK
from kitgen.game.kit import Kit
from kitgen.game.records import Game
from kitgen.game.rules import FACES, POSITIONS, STRETCHES, Bonus, Rules
from kitgen.game.team import GamePlan, Player, Team
from kitgen.model.arrays import Floats, Ints
from kitgen.model.cards import bonus_shares, points_a_turn
from kitgen.model.profile import average, ratio
from kitgen.sim.bulk import Matchup

# The measures of a turn. It ends the possession or it does not, and its fouls include its shooting fouls.
POINTS, BITS, ENDS, PLAYS, FOULS, SHOOTING_FOULS = range(6)
EXTRA_BITS = 0.45  # a stretch's share of the overrun of each half, and of the odd overtime
BITS_A_TURN = 1.75
USUAL_FREE_THROW = 0.75
CALLED_POINTS = 0.55  # a game, that called threes move from the closing five to their shooter; as simulated
BLOCK = 200  # matchups worked out at once
SHOT_FOULS = (Bonus(one_and_one=1), Bonus(two_shots=1))
MARKED = [*CLAIMABLE, *HOME_CARDS, *GOOD_TEAMWORK, *POOR_TEAMWORK]  # playing cards that can overrule a ladder
# How much of one slot is played by the middle of another. A slot is one position in one stretch.
PLAYED_BY = np.kron(np.tri(STRETCHES).T - np.eye(STRETCHES) / 2, np.ones((POSITIONS, POSITIONS)))


def _measures(outcome: Outcome, free_throw_rate: float, bonus: Bonus) -> tuple[float, ...]:
    if outcome is Outcome.FOUL:
        attempts = bonus.attempts(free_throw_rate)
        return attempts * free_throw_rate, outcome.bits, 1 - bonus.unshot, attempts / 2, 1, 0
    if outcome is Outcome.SHOOTING_FOUL:
        return 2 * free_throw_rate, outcome.bits, 1, 1, 1, 1
    return outcome.points, outcome.bits, not outcome.keeps_ball, 1, 0, 0


@lru_cache(maxsize=64)
def _by_outcome(bonus: Bonus) -> Floats:
    return np.divide([_measures(outcome, USUAL_FREE_THROW, bonus) for outcome in Outcome], DECK_SIZE)


@lru_cache(maxsize=1 << 14)
def _attack(card: Card, free_throw: int, bonus: Bonus) -> Floats:
    """Rows of measures: his turn, its gain from each kind of bonus, and its part from each of `MARKED`."""
    by_card = _by_outcome(bonus).take(card.ladder(), axis=0)
    whole, exact = by_card.sum(axis=0), exact_output(card, free_throw, bonus)
    whole[POINTS], whole[PLAYS] = exact.points, exact.plays
    rate = max(free_throw - 1, 0) / (DECK_SIZE - 1)
    unshot, *shot = np.array([_measures(Outcome.FOUL, rate, kind) for kind in (Bonus(), *SHOT_FOULS)])
    return np.vstack([whole, (shot - unshot) * card.foul / DECK_SIZE, by_card[MARKED]])


def _marks(results: Mapping[int, Outcome]) -> Floats:
    """Which of `MARKED` have which of these results, as [playing card, outcome]."""
    marks = np.zeros((len(MARKED), len(Outcome)))
    for card, result in results.items():
        marks[MARKED.index(card), result] = 1
    return marks


@lru_cache(maxsize=1 << 11)
def _claims(defense: Defense) -> Floats:
    return _marks(defense.claims())[: len(CLAIMABLE)]


@lru_cache(maxsize=16)
def _fouls_shot(rules: Rules) -> tuple[Floats, Floats]:
    """Some mean counts of a period's fouls, and how many of each come in each kind of bonus."""
    counts = np.append(np.linspace(0, 4 * rules.two_shots_from, 48), 40 * rules.two_shots_from)
    shares = [bonus_shares(fouls, rules) for fouls in counts]
    return counts, counts * np.array([(each.one_and_one, each.two_shots) for each in shares]).T


class Forecast:
    """Games among these teams. `bonus` is their league's. Arrays are [team, stretch, position, ...]."""

    def __init__(self, teams: Sequence[Team], bonus: Bonus, rules: Rules) -> None:
        self._rules, self._bonus, results = rules, bonus, _by_outcome(bonus)
        self._pace = np.array([team.pace for team in teams], float)
        self._shares = face_counts([team.plan for team in teams])[..., None] / FACES
        cards = {(at, each.name): each for at, team in enumerate(teams) for each in team.players}
        self._names, numbers = list(cards), {name: number for number, name in enumerate(cards)}
        floors = [[numbers[at, name] for name in _floors(team)] for at, team in enumerate(teams)]
        self._planned, self._reserves = np.reshape(floors, (len(teams), 2, STRETCHES, -1)).swapaxes(0, 1)
        self._shooters = np.array([team.plan.end_game.shooter or 0 for team in teams])[:, None]

        by_player = np.array([_attack(each.card, each.free_throw, bonus) for each in cards.values()])
        attacks = by_player[self._planned] * self._shares[..., None]
        turns, self._in_bonus, marked = np.split(attacks, [1, 1 + len(SHOT_FOULS)], axis=3)
        self._by_reserve = by_player[self._reserves, 0] * self._shares - turns[..., 0, :]

        def gains(rows: Iterable[Mapping[int, Outcome]]) -> Floats:
            """What each position's turns gain from the playing cards that each row marks."""
            marks = np.reshape(list(map(_marks, rows)), (len(teams), STRETCHES, 1, len(MARKED), -1))
            lost = marks.sum(axis=-1)[..., None, :] @ marked
            gained: Floats = self._shares * (marks.sum(axis=-2) @ results) - lost[..., 0, :]
            return gained

        rows = [row for team in teams for row in team.plan.stretches]
        self._turns = turns[..., 0, :] + gains(row.teamwork_cards for row in rows)
        self._home_court = gains(dict.fromkeys(HOME_CARDS[: row.home_cards], Outcome.TWO) for row in rows)
        claims = np.array([_claims(each.defense) for each in cards.values()])
        self._claimable, self._taken = marked[..., : len(CLAIMABLE), :], claims.sum(axis=2)[self._planned]
        self._given = (claims.sum(axis=1) @ results)[self._planned]

    def by_stretch(self, matchups: Sequence[Matchup]) -> Floats:
        """Each side's totals, as [matchup, (home, away), stretch, measure]."""
        blocks = (self._games(matchups[at : at + BLOCK])[0] for at in range(0, len(matchups), BLOCK))
        return np.concatenate([np.einsum("mxspk->mxsk", block) for block in blocks])

    def points(self, matchups: Sequence[Matchup]) -> Floats:
        """Final scores, as [matchup, (home, away)]."""
        points: Floats = self.by_stretch(matchups)[..., POINTS].sum(axis=2)
        return points

    def players(self, matchups: Sequence[Matchup]) -> dict[int, dict[str, float]]:
        """Each player's points in his team's mean game, by the team's place and his name."""
        pairs = np.array([(each.home, each.away) for each in matchups])
        totals, fouled_out = self._games(matchups)
        points = totals[..., POINTS] / np.bincount(pairs.ravel())[pairs, None, None]
        scored = np.zeros(len(self._names))
        np.add.at(scored, self._planned[pairs], points * (1 - fouled_out))
        np.add.at(scored, self._reserves[pairs], points * fouled_out)
        calls = self._shooters == np.arange(1, POSITIONS + 1)
        scored[self._planned[:, -1]] += CALLED_POINTS * (calls - calls.mean(axis=1, keepdims=True))
        by_team: dict[int, dict[str, float]] = defaultdict(dict)
        for (team, name), own in zip(self._names, scored.tolist(), strict=True):
            by_team[team][name] = own
        return by_team

    def _games(self, matchups: Sequence[Matchup]) -> tuple[Floats, Floats]:
        """Totals of the measures, and chances of having fouled out, as [matchup, side, stretch, position]."""
        offense = np.array([(each.home, each.away) for each in matchups])
        defense, lengths = offense[:, ::-1], self._pace[offense].sum(axis=1) + EXTRA_BITS
        turns = self._turns[offense] + self._shares[offense] * self._given[defense]
        turns -= (self._taken[defense][..., None, :] @ self._claimable[offense])[..., 0, :]
        hosted = [not each.neutral for each in matchups]
        turns[hosted, 0] += self._home_court[offense[hosted, 0]]

        totals = _totals(turns, lengths)
        more_shot = self._beyond_usual_bonus(totals[..., FOULS].sum(axis=-1))
        turns += (more_shot[..., None, None, :] @ self._in_bonus[offense])[..., 0, :]
        fouled_out = self._fouled_out(totals[:, ::-1], self._planned[offense])
        return _totals(turns + fouled_out[..., None] * self._by_reserve[offense], lengths), fouled_out

    def _fouled_out(self, guarded: Floats, players: Ints) -> Floats:
        """The chance that each is out by mid-stretch, from the totals of those whom he guards."""
        foul_out, trouble = self._rules.foul_out, self._rules.foul_trouble
        if not (foul_out and trouble):
            return np.zeros(players.shape)
        fouls, shooting = guarded[..., FOULS] + 1e-9, guarded[..., SHOOTING_FOULS].clip(1e-9)
        # Once he is in trouble only shooting fouls count, so his fouls come at a mean of the two rates.
        charged = foul_out / (trouble / fouls + (foul_out - trouble) / shooting)
        slots = players.reshape(-1, 1, STRETCHES * POSITIONS)
        so_far = charged.reshape(slots.shape) @ ((slots.swapaxes(1, 2) == slots) * PLAYED_BY)
        still_in = np.exp(-so_far) * polyval(so_far, [1 / math.factorial(count) for count in range(foul_out)])
        chances: Floats = 1 - still_in.reshape(players.shape)
        return chances

    def _beyond_usual_bonus(self, fouls: Floats) -> Floats:
        """From the fouls drawn in each stretch: their share in each kind of bonus, less the league's."""
        so_far = fouls.reshape(*fouls.shape[:2], self._rules.periods, -1).cumsum(axis=-1)
        counts, kinds = _fouls_shot(self._rules)
        shot = [np.diff(np.interp(so_far, counts, kind), prepend=0).reshape(fouls.shape) for kind in kinds]
        shares = np.stack(shot, axis=-1) / np.maximum(fouls, 1e-9)[..., None]
        beyond: Floats = shares - (self._bonus.one_and_one, self._bonus.two_shots)
        return beyond


def _totals(turns: Floats, lengths: Floats) -> Floats:
    """From each position's part in a mean turn to its totals. Both sides have as many possessions."""
    whole = np.einsum("mxspk->mxsk", turns)
    a_possession = 1 / np.maximum(whole[..., ENDS], 1 / DECK_SIZE)
    possessions = lengths[:, None] / (a_possession * whole[..., BITS]).sum(axis=1)
    totals: Floats = turns * (a_possession * possessions[:, None])[..., None, None]
    return totals


def _floors(team: Team) -> list[str]:
    """Who plays each position, stretch after stretch, and then who would take over from each."""
    rows, roster = [row.lineup for row in team.plan.stretches], [player.name for player in team.players]
    return [name for lineup in rows for name in lineup] + [
        next((each for each in chain(substitutes, roster) if each not in lineup), name)
        for lineup in rows
        for name, substitutes in zip(lineup, team.plan.substitutes, strict=True)
    ]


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
