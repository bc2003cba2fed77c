"""Is the game fair? Pairings, the home court, first possession, tricks, and cards that stand out.

Each trick of a sharp coach is played against the same team on its printed plan.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from statistics import NormalDist, fmean, pstdev
from typing import Any

import numpy as np

from kitgen.check.report import SURE, CardCheck, Estimate, Fairness, Finding, Pairing, Trick, first_few
from kitgen.game.kit import Kit
from kitgen.game.messages import option
from kitgen.game.rules import END_GAME_BITS, FACES, POSITIONS, STRETCHES, TIMEOUTS
from kitgen.game.team import Stretch, Team
from kitgen.model.forecast import CardValues
from kitgen.model.ratings import FEW_PLAYS
from kitgen.model.team_strength import head_start, margin_sd, margins, opening_pair, strengths, to_half_point
from kitgen.sim import compiled
from kitgen.sim.bulk import Arena, Matchup, Totals
from kitgen.sim.setup import Variant
from kitgen.store.bundled import data_table

TUNING = data_table("check")["fairness"]
NEVER = (0, 0)
ALWAYS = (1, 99)
# Other end-game orders that a coach might give, as changes to the printed ones.
OTHER_ORDERS: tuple[dict[str, tuple[int, int]], ...] = (
    {"three_behind": NEVER},
    {"three_behind": ALWAYS},
    {"three_behind": (2, 99)},
    {"three_behind": (5, 99)},
    {"foul_behind": NEVER},
    {"foul_behind": ALWAYS, "foul_bits": (2, END_GAME_BITS)},
    {"foul_behind": (3, 99), "foul_bits": (2, 6)},
)


def weigh(kit: Kit, effort: float, seed: int) -> Fairness:
    """Pair off the printed teams, and play the home court, the first possession and the tricks."""
    alone = kit.printed_teams[0].name if len(kit.printed_teams) == 1 else ""
    order, paired = pair_off(kit, kit.teams if alone else kit.printed_teams)
    games = compiled.affordable(effort * TUNING["trial_games"])
    count = min(max(games // TUNING["trial_games_a_team"], 2), len(order))
    sample = [kit.team(order[at]) for at in np.linspace(0, len(order) - 1, count).round().astype(int)]
    # A team that plays itself shows what the court, or the first possession, is worth.
    arena, runs = Arena.of_teams(kit.rules, sample), max(games // count, 2)
    home_court, first_possession = (
        mean_margin(arena.play([Matchup(at, at, neutral) for at in range(count)], runs, seed + neutral))
        for neutral in (False, True)
    )
    tricks = try_tricks(kit, sample, games, seed + 2)
    on_the_pages = head_start(kit, *opening_pair(kit), at_home=True)
    return Fairness(order, paired, margin_sd(kit), home_court, first_possession, tricks, on_the_pages, alone)


def pair_off(kit: Kit, teams: Sequence[Team]) -> tuple[tuple[str, ...], tuple[Pairing, ...]]:
    """Return the teams' names, strongest first, and every pairing. Its favorite has the higher rating."""
    exact = strengths(kit, teams)
    order, rated = np.argsort(-exact, kind="stable").tolist(), list(map(to_half_point, exact.tolist()))
    spreads, unsure = margins(kit, teams).tolist(), TUNING["forecast_doubt"]
    variances = [margin_sd(kit, team) ** 2 for team in teams]
    paired = []
    for strong, weak in combinations(order, 2):
        if rated[strong] == rated[weak] and spreads[strong][weak] < 0:
            strong, weak = weak, strong
        favorite, underdog, points = teams[strong], teams[weak], spreads[strong][weak]
        curve = NormalDist(0, math.sqrt((variances[strong] + variances[weak]) / 2))
        spread, chance = Estimate(points, unsure), Estimate(curve.cdf(points), unsure * curve.pdf(points))
        handicap, titles = rated[strong] - rated[weak], (favorite.short_title, underdog.short_title)
        paired.append(Pairing(favorite.name, underdog.name, spread, chance, handicap, titles))
    return tuple(teams[at].name for at in order), tuple(paired)


def game_findings(kit: Kit, fairness: Fairness) -> Iterator[Finding]:
    """Find tricks that gain too much, and a printed team that has nobody to play."""
    for trick in fairness.tricks:
        if trick.points.value - trick.points.uncertainty > TUNING["most_trick_gain"]:
            yield Finding(
                "fair",
                "warning",
                f"With {trick.name}, a coach gains {trick.points} points a game on the printed plan. "
                "Agree that both coaches follow their game plans, or that neither has to.",
            )
    if fairness.alone:
        alone, other = (team.short_title for team in opening_pair(kit))
        both = " ".join(option("team", f'"{team}"') for team in (alone, other))
        message = f"{alone} needs an opponent. To print its nearest match too, use "
        yield Finding("fair", "warning", message + option("team", other, spelled=both) + ".")


def card_findings(kit: Kit, cards: Sequence[CardCheck]) -> Iterator[Finding]:
    """Find the printed teams' cards that are far above the rest, or that rest on few plays."""
    rates = [card.measures["points_per_100"].expected for card in cards]
    usual, spread = fmean(rates), pstdev(rates)
    printed, thin = {team.name: team for team in kit.printed_teams}, Counter[str]()
    for card, rate in zip(cards, rates, strict=True):
        if not (team := printed.get(card.team)):
            continue
        if card.status != "house" and rate > usual + TUNING["standout_sds"] * spread:
            message = (
                f"scores {rate:.0f} per 100 plays, far above the kit's {usual:.0f}. "
                "For a closer game, call no timeouts for this player."
            )
            yield Finding("fair", "note", message, card.team, card.name)
        if FEW_PLAYS in card.estimated and (touches := team.plan.touches_of(card.name)):
            thin[f"{card.name} ({team.short_title})"] = touches
    if share := thin.total() / (len(printed) * STRETCHES * FACES):
        yield Finding(
            "fair",
            "warning" if share > TUNING["most_thin_touches"] else "note",
            f"Cards from tiny samples, topped up with average play and marked, have {max(share, 0.01):.0%} "
            "of the die faces in the game plans. Statistics from more games would make them truer. "
            f"The most used are {first_few([name for name, _ in thin.most_common()])}.",
        )


def mean_margin(played: Totals, sign: Sequence[int] | int = 1) -> Estimate:
    """Average the matchups' margins. A `sign` of -1 takes the away team's view of one."""
    luck = np.sqrt(np.mean(played.margin_sd**2) / (played.runs * len(played.margin)))
    return Estimate(float(np.mean(played.margin * np.array(sign))), float(SURE * luck))


def try_tricks(kit: Kit, teams: Sequence[Team], games: int, seed: int) -> tuple[Trick, ...]:
    """Measure what each trick gains, with the sharp team taking the first possession half the time."""
    values = CardValues(kit)
    planned, everyone = [SharpCoach(team, team, values).best() for team in teams], range(len(teams))
    pairs = [(at, len(teams) + at) for at in everyone]
    matchups = [Matchup(*sides, neutral=True) for pair in pairs for sides in (pair, pair[::-1])]

    def against_print(
        name: str, sharp: Sequence[Team], seed: int, counting: Collection[int] = (), short: bool = False
    ) -> Trick:
        arena = Arena.of_teams(kit.rules, [*sharp, *teams], Variant(short=short), counting)
        played = arena.play(matchups, max(games // len(matchups), 2), seed)
        wins = (played.home_wins[::2].mean() + 1 - played.home_wins[1::2].mean()) / 2
        return Trick(name, mean_margin(played, [1, -1] * len(teams)), float(wins))

    # End games are compared in short games from a level score, where they matter most. The winner is
    # then measured afresh, so that its luck is not counted.
    orders = max(
        OTHER_ORDERS, key=lambda each: against_print("", _ordered(teams, each), seed, short=True).wins
    )
    return (
        against_print("the best timeouts", planned, seed + 1),
        against_print("the best other end-game orders", _ordered(teams, orders), seed + 2),
        against_print("counting cards to move the focus", teams, seed + 3, everyone),
        against_print("the best timeouts and orders together", _ordered(planned, orders), seed + 4),
    )


def _ordered(teams: Sequence[Team], changes: dict[str, Any]) -> list[Team]:
    return [
        replace(team, plan=replace(team.plan, end_game=replace(team.plan.end_game, **changes)))
        for team in teams
    ]


class SharpCoach:
    """Each timeout in turn is the one that gains most, called at the very start of its stretch."""

    def __init__(self, team: Team, opponent: Team, values: CardValues) -> None:
        self._team = team
        self._a_touch = {player.name: values.a_touch(player) for player in team.players}
        self._a_stretch = {
            player.name: -values.against(player) * FACES / POSITIONS for player in team.players
        }
        self._soft_spots = [
            [values.against(opponent.player(name)) for name in row.lineup] for row in opponent.plan.stretches
        ]

    def best(self) -> Team:
        """Return the team, with those timeouts written into its plan."""
        rows, players = list(self._team.plan.stretches), [player.name for player in self._team.players]
        for _ in range(TIMEOUTS):
            calls = [
                (self._worth(at, changed) - self._worth(at, rows[at]), at, name, changed)
                for at, name in product(range(STRETCHES), players)
                for changed in self._timeouts(rows[at], name)
            ]
            _, at, name, rows[at] = max(calls, key=lambda call: call[0])
            players.remove(name)
        return replace(self._team, plan=replace(self._team.plan, stretches=tuple(rows)))

    def _timeouts(self, row: Stretch, name: str) -> Iterator[Stretch]:
        """What one timeout for this player can make of a row."""
        if name in row.lineup:
            for face in range(len(row.die)):
                yield replace(row, die=(*row.die[:face], row.lineup.index(name) + 1, *row.die[face + 1 :]))
            return
        for position in self._team.player(name).positions:
            if row.die.count(position) <= 1:
                yield replace(row, lineup=(*row.lineup[: position - 1], name, *row.lineup[position:]))

    def _worth(self, at: int, row: Stretch) -> float:
        touches = [self._a_touch[row.lineup[each]] + self._soft_spots[at][each] for each in range(POSITIONS)]
        return sum(touches[position - 1] for position in row.die) + sum(
            map(self._a_stretch.__getitem__, row.lineup)
        )
