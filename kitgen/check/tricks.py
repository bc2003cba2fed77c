"""How much can a sharp coach gain? Each trick is played against the same team on its printed plan."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kitgen.check.best_plan import Planner
from kitgen.check.report import Estimate, Trick
from kitgen.check.simulator import SURE
from kitgen.game.kit import Kit
from kitgen.game.rules import END_GAME_BITS
from kitgen.game.team import Team
from kitgen.model.cards.value import Yardstick
from kitgen.sim.bulk import Arena, Matchup, Totals
from kitgen.sim.setup import Variant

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


def mean_margin(played: Totals, sign: Sequence[int] | int = 1) -> Estimate:
    luck = np.sqrt(np.mean(played.margin_sd**2) / (played.runs * len(played.margin)))
    return Estimate(float(np.mean(played.margin * np.array(sign))), float(SURE * luck))


def try_tricks(kit: Kit, teams: Sequence[Team], games: int, seed: int) -> tuple[Trick, ...]:
    yardstick = Yardstick.of(kit)
    planned, everyone = [Planner(team, team, yardstick).best() for team in teams], range(len(teams))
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
