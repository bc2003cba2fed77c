"""From targets to whole-number cards: each player's ladder, and his claims.

The league's fouls are divided first. `search` then keeps each player's few nearest ladders, and `TeamLadders`
chooses among them so that a team's errors cancel. A `Defender` is a player's difference from the average, and
`TeamClaims` moves a team's defenders together until their claims fit the points that it allowed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kitgen.game.card import Card, Defense, Output
from kitgen.game.deck import DECK_SIZE, MOST_CLAIMS, free_throw_misses
from kitgen.game.kit import Era, Kit
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline, Bonus, Rules
from kitgen.game.soundness import FEWEST_ENDINGS
from kitgen.game.team import Player
from kitgen.model.arrays import Floats, Ints
from kitgen.model.profile import Profile, average, ratio
from kitgen.model.ratings import Rating
from kitgen.store.bundled import data_table

FOULS = data_table("model")["fouls"]
FOUL_ROUNDS = 8
ERRORS = data_table("model")["card_errors"]
ROUNDING = data_table("model")["rounding"]
MOST_COMMON_FOULS = 20
BLOCK = 64  # players searched at once
# Steps from the whole number nearest each exact count: three, two, shooting foul, foul, turnover, free throw.
_STEPS = np.array(list(product((-1, 0, 1), (-2, -1, 0, 1, 2), *[(-1, 0, 1)] * 3, (-1, 0)))).T
# [free_throw, n]: how many of the ladder's first n cards are missed free throws.
_MISSES_ABOVE = np.array(
    [
        np.bincount(np.array(free_throw_misses(good), int) + 1, minlength=DECK_SIZE + 1).cumsum()
        for good in range(DECK_SIZE + 1)
    ]
)
REBOUND_STEPS = (-1, 0, 1, 2)  # from the floor of the exact rebound run
REBOUND_TURNS = 0.9  # how much of a new turn a rebound brings, since it takes a little time too
CLAIMS = data_table("model")["claims"]
# Points that one claim adds to the turn in which it is drawn: a stop usually replaces +2, a lapse a miss.
STOP, BASKET, REBOUND, FOUL = -2.0, 2.0, 0.8, 1.75
NETS = np.arange(-MOST_CLAIMS, MOST_CLAIMS + 1)


@dataclass(frozen=True)
class Fouling:
    bonus: Bonus
    common_per_play: float


@lru_cache(maxsize=64)
def league_fouling(baseline: Baseline, rules: Rules) -> Fouling:
    """Common fouls are a fixed share of the real fouls. Shooting fouls supply the other free throws.

    More fouls mean more time in the bonus, and so fewer shooting fouls: go round until they agree.
    """
    team = average(baseline) * (POSITIONS * rules.minutes / BASELINE_MINUTES)
    common, fouls = FOULS["common_share"] * team.fouls, team.fouls
    first_is_good = ratio(team.free_throws, team.free_throw_attempts)
    bonus = Bonus()
    for _ in range(FOUL_ROUNDS):
        bonus = bonus_shares(fouls / rules.periods, rules)
        from_common = common * bonus.attempts(first_is_good)
        fouls = (fouls + common + max(team.free_throw_attempts - from_common, 0) / 2) / 2
    return Fouling(bonus, common / team.plays)


def kit_fouling(kit: Kit | Era) -> Fouling:
    return Fouling(kit.bonus, league_fouling(kit.baseline, kit.rules).common_per_play)


def bonus_shares(fouls: float, rules: Rules) -> Bonus:
    """From a period's mean fouls. A deck deals them more evenly than chance would: a narrow binomial."""
    trials = min(math.ceil(fouls / (1 - FOULS["variance_over_mean"])) or 1, 500)
    chance = min(fouls / trials, 1)
    odds = [math.comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1)]

    def share_from(first: int) -> float:
        return min(ratio(sum(p * max(n - first + 1, 0) for n, p in enumerate(odds)), fouls), 0.99)

    two_shots = share_from(rules.two_shots_from)
    return Bonus(round(share_from(rules.bonus_from) - two_shots, 4), round(two_shots, 4))


@dataclass(frozen=True)
class Aim:
    target: Output
    free_throw_rate: float

    @classmethod
    def of(cls, rating: Rating, correction: float) -> "Aim":
        return cls(rating.target(correction), rating.free_throw_rate)


@dataclass(frozen=True)
class CandidateLadder:
    """A ladder whose misses are not yet divided, with what one turn yields."""

    three: int
    two: int
    shooting_foul: int
    foul: int
    turnover: int
    free_throw: int
    cost: float  # how far it lies from its target
    points: float
    plays: float

    @property
    def misses(self) -> int:
        return DECK_SIZE - self.three - self.two - self.shooting_foul - self.foul - self.turnover

    @property
    def most_rebounds(self) -> int:
        return min(self.misses, DECK_SIZE - FEWEST_ENDINGS - self.foul)

    def rebounds_at(self, share: float) -> int:
        return min(round(share * self.misses), self.most_rebounds)

    def card(self, rebound: int, target: Output) -> Card:
        """Divide the misses so that his three-point percentage comes out right."""
        missed_threes = target.three_attempts - target.threes
        if self.three and target.threes:
            wanted = self.three * missed_threes / target.threes + ROUNDING["covered_missed_threes"]
        else:
            wanted = self.misses * ratio(missed_threes, target.misses)
        lost = self.misses - rebound
        missed_three = min(round(wanted * ratio(lost, self.misses)), lost)
        runs = (self.three, self.two, self.shooting_foul, self.foul, self.turnover)
        return Card(*runs, rebound, lost - missed_three, missed_three)

    def given_to(self, player: Player, rebound_share: float, target: Output) -> Player:
        card = self.card(self.rebounds_at(rebound_share), target)
        return replace(player, card=card, free_throw=self.free_throw)


def search(aims: Sequence[Aim], fouling: Fouling) -> list[list[CandidateLadder]]:
    """Each player's best few ladders, best first."""
    return [found for at in range(0, len(aims), BLOCK) for found in _search(aims[at : at + BLOCK], fouling)]


def exact_counts(aim: Aim, fouling: Fouling) -> list[float]:
    """Playing cards, unrounded, for threes, twos, shooting fouls, fouls, turnovers and free throws."""
    target = aim.target
    attempts_a_foul = fouling.bonus.attempts(aim.free_throw_rate)
    common = fouling.common_per_play * target.plays
    # Someone who seldom gets to the line draws fewer common fouls too, or the bonus alone would overpay him.
    common = min(common, ratio(target.free_throw_attempts, attempts_a_foul, common))
    shooting = (target.free_throw_attempts - common * attempts_a_foul) / 2
    turns = target.shots + target.turnovers + shooting + common
    counts = [
        DECK_SIZE * each / turns for each in (target.threes, target.twos, shooting, common, target.turnovers)
    ]
    counts[3] = min(counts[3], MOST_COMMON_FOULS)
    # The foul card is usually a good free throw, and it has left the deck. The half rounds up.
    return [*counts, min(aim.free_throw_rate * (DECK_SIZE - 1) + 1.5, DECK_SIZE)]


def _search(aims: Sequence[Aim], fouling: Fouling) -> list[list[CandidateLadder]]:
    exact = np.array([exact_counts(aim, fouling) for aim in aims]).T[:, :, None]
    counts = np.round(exact).astype(np.int16) + _STEPS[:, None, :].astype(np.int16)
    three, two, shooting_foul, foul, turnover, free_throw = counts
    shots = DECK_SIZE - shooting_foul - foul - turnover
    playable = (counts.min(axis=0) >= 0) & (shots >= three + two) & ((three == 0) | (exact[0] > 0))

    made, attempts = _free_throws(np.clip(counts, 0, DECK_SIZE), fouling)
    points = 3 * three + 2 * two + made
    plays = np.maximum(shots + turnover + attempts / 2, 1e-9)
    figures = {
        "points_per_100": 100 * points / plays,
        "field_goal_percent": 100 * (three + two) / np.maximum(shots, 1),
        "threes_per_100": 100 * three / plays,
        "free_throw_attempts_per_100": 100 * attempts / plays,
        "turnovers_per_100": 100 * turnover / plays,
    }
    errors = {name: each - [[getattr(aim.target, name)] for aim in aims] for name, each in figures.items()}
    rate = np.where(attempts > 0, made / np.maximum(attempts, 1e-9), free_throw / DECK_SIZE)
    errors["free_throw_percent"] = 100 * (rate - [[aim.free_throw_rate] for aim in aims])
    errors["common_fouls"] = foul - exact[3]
    cost = np.where(playable, sum((error / ERRORS[name]) ** 2 for name, error in errors.items()), np.inf)

    # Points come first: a ladder that is wide in points is kept only if none is nearer.
    off = np.where(playable, np.abs(errors["points_per_100"]), np.inf)
    cost[off > np.maximum(off.min(axis=1, keepdims=True), ROUNDING["widest_points_error"])] = np.inf
    best = np.argsort(cost, axis=1, kind="stable")[:, : ROUNDING["candidates"]]
    players = np.arange(len(aims))[:, None]
    ladders = np.moveaxis(counts[:, players, best], 0, -1).tolist()
    yields = np.stack([each[players, best] for each in (cost, points / DECK_SIZE, plays / DECK_SIZE)], -1)
    return [
        [
            CandidateLadder(*ladder, *rest)
            for ladder, rest in zip(own, own_yields, strict=True)
            if rest[0] < np.inf
        ]
        for own, own_yields in zip(ladders, yields.tolist(), strict=True)
    ]


def _free_throws(counts: NDArray[np.int16], fouling: Fouling) -> tuple[Floats, Floats]:
    """Free throws made and attempted over the 52 cards."""
    three, two, shooting_foul, foul, _, good = counts
    edges = np.minimum(np.cumsum([three + two, shooting_foul, foul], axis=0), DECK_SIZE)
    bad_shooting, bad_common = np.diff(_MISSES_ABOVE[good, edges], axis=0)
    # Summed over a run's cards: the chance that the first free throw is good.
    first_shooting = (shooting_foul * (good - 1) + bad_shooting) / (DECK_SIZE - 1)
    first_common = (foul * (good - 1) + bad_common) / (DECK_SIZE - 1)
    both_common = (foul * (good - 1.0) * (good - 2) + 2 * bad_common * (good - 1)) / 51 / 50
    made = 2 * first_shooting + fouling.bonus.made(first_common, both_common)
    return made, 2 * shooting_foul + fouling.bonus.attempts(first_common, foul)


def rebound_shares(team: Sequence[Profile]) -> list[float]:
    """The share of each player's misses that comes back. It is his teammates who go and get them."""
    total = sum(team, Profile())
    share = ratio(total.offensive_rebounds, total.output.misses)
    usual = ratio(total.offensive_rebounds, total.minutes)
    teammates = [
        ratio(total.offensive_rebounds - own.offensive_rebounds, total.minutes - own.minutes) for own in team
    ]
    return [min(share * ratio(rate, usual, 1), ROUNDING["most_rebound_share"]) for rate in teammates]


class TeamLadders:
    """Every player's choices of a ladder and a rebound run, as [player, choice], and the one he holds."""

    def __init__(
        self,
        aims: Sequence[Aim],
        candidates: Sequence[Sequence[CandidateLadder]],
        shares: Sequence[float],
        turns: Sequence[float],
    ) -> None:
        """`shares` are the `rebound_shares`, and `turns` is each player's turns a game."""
        width = ROUNDING["candidates"] * len(REBOUND_STEPS)
        self._choices: list[list[tuple[CandidateLadder, int]]] = [[] for _ in aims]
        self._cost = np.full((len(aims), width), np.inf)
        self._points, rebounds = np.zeros((2, len(aims), width))  # a game, beyond his target's
        for at, (aim, own, share) in enumerate(zip(aims, candidates, shares, strict=True)):
            points_a_play, misses_a_play = (
                aim.target.points_per_100 / 100,
                aim.target.misses / aim.target.plays,
            )
            for column, (ladder, step) in enumerate(product(own, REBOUND_STEPS)):
                exact, points = share * ladder.misses, ladder.plays * points_a_play
                rebound = min(max(math.floor(exact) + step, 0), ladder.most_rebounds)
                more_turns = REBOUND_TURNS * (rebound / DECK_SIZE - share * ladder.plays * misses_a_play)
                self._choices[at].append((ladder, rebound))
                self._cost[at, column] = ladder.cost + ((rebound - exact) / ERRORS["rebounds"]) ** 2
                self._points[at, column] = turns[at] * (ladder.points - points + more_turns * points)
                rebounds[at, column] = turns[at] * (rebound - exact) / DECK_SIZE
        totals = (self._points, 0, ROUNDING["team_points"]), (rebounds, 0, ROUNDING["team_rebounds"])
        self._held = _settled(self._cost.argmin(axis=1), self._cost, *totals)

    @property
    def held(self) -> list[tuple[CandidateLadder, int]]:
        return [choices[at] for choices, at in zip(self._choices, self._held, strict=True)]

    def add_points(self, points: float) -> None:
        """Choose again, for this many more points a game. Rebounds give way."""
        wanted = _chosen(self._points, self._held).sum() + points
        self._held = _settled(self._held, self._cost, (self._points, wanted, ROUNDING["team_points"]))


def _chosen(figures: Floats, held: Ints) -> Floats:
    """Of figures for each [player, choice], those of the choices that are held."""
    return figures[np.arange(len(figures)), held]


def _settled(held: Ints, cost: Floats, *totals: tuple[Floats, float, float]) -> Ints:
    """Change whichever one player's choice helps most, until none helps.

    Each of the `totals` is a figure, the team's sum that is wanted of it, and the error that costs one unit.
    """

    def sums(figures: Floats) -> Floats:
        """The team's sum, if one player took one other choice."""
        own = _chosen(figures, held)
        return figures - own[:, None] + float(own.sum())

    held = held.copy()
    while True:
        whole = sums(cost) + sum(((sums(figure) - wanted) / unit) ** 2 for figure, wanted, unit in totals)
        player, choice = np.unravel_index(whole.argmin(), whole.shape)
        if not whole[player, choice] < whole[0, held[0]] - 1e-6:
            return held
        held[player] = choice


@dataclass(frozen=True)
class Defender:
    """His difference from his position's average, each in claims. More is better."""

    steals: float
    blocks: float
    defensive_rebounds: float
    fouls: float

    @property
    def net(self) -> float:
        return self.steals + self.blocks + self.defensive_rebounds + self.fouls

    def claims(self, net: int) -> Defense:
        """This many stops, or lapses if it is negative, of the kinds that suit him."""
        kinds = (self.blocks, self.steals) if net >= 0 else (-2 * self.fouls, -self.defensive_rebounds)
        return _claims(net, round(kinds[0]), round(kinds[1]))


@cache
def _claims(net: int, first: int, second: int) -> Defense:
    """Up to so many of the first kind and the second, and plain ones for the rest."""
    first = min(max(first, 0), abs(net))
    second = min(max(second, 0), abs(net) - first)
    plain = abs(net) - first - second
    return (
        Defense(block=first, steal=second, miss=plain)
        if net >= 0
        else Defense(foul=first, rebound=second, basket=plain)
    )


def defender(season: Profile, position: str, baseline: Baseline) -> Defender:
    usual = average(baseline, position)
    blend = season + usual * (CLAIMS["prior_minutes"] / BASELINE_MINUTES)
    per_40 = blend * (BASELINE_MINUTES / blend.minutes)
    names = Defender.__dataclass_fields__
    return Defender(*(CLAIMS[name] * (getattr(per_40, name) - getattr(usual, name)) for name in names))


def points_a_turn(defense: Defense) -> float:
    """What his claims add, on average, to a turn of the player whom he guards."""
    lapses = BASKET * defense.basket + REBOUND * defense.rebound + FOUL * defense.foul
    return (STOP * defense.stops + lapses) / DECK_SIZE


class TeamClaims:
    """Every defender's choices of claims, as [player, choice]. `turns` is how many a game each defends."""

    def __init__(self, defenders: Sequence[Defender], turns: Sequence[float]) -> None:
        self._choices = [list(map(each.claims, NETS.tolist())) for each in defenders]
        self._points = np.array([list(map(points_a_turn, row)) for row in self._choices]) * np.c_[turns]
        # [shift, player]: his net claims, if every defender were so much better or worse.
        shifts = np.array(sorted(np.linspace(-2 * MOST_CLAIMS, 2 * MOST_CLAIMS, 161), key=abs))
        self._shifted = (shifts[:, None] + [each.net for each in defenders]).clip(NETS[0], NETS[-1])
        self._nearest = self._shifted.round().astype(int) - NETS[0]
        self._held = self._nearest[0]

    @property
    def held(self) -> list[Defense]:
        return [choices[at] for choices, at in zip(self._choices, self._held, strict=True)]

    @property
    def points(self) -> float:
        """What the claims now add to the points allowed, a game."""
        return float(_chosen(self._points, self._held).sum())

    def add_points(self, points: float) -> float:
        """Allow this many more a game: move every defender alike, and then single ones to get nearer.

        What four claims a player cannot carry is returned, as points for the offense.
        """
        wanted, totals = self.points + points, _chosen(self._points, self._nearest).sum(axis=1)
        carried = float(np.clip(wanted, totals.min(), totals.max()))
        shift = np.abs(totals - carried).argmin()
        cost = (NETS - self._shifted[shift][:, None]) ** 2
        self._held = _settled(self._nearest[shift], cost, (self._points, carried, CLAIMS["team_points"]))
        return carried - wanted
