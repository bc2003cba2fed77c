"""Many games at once, or many turns of each card by itself, and what the engine has counted in them.

A seed gives the same games on any number of threads.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kitgen.game.card import Output
from kitgen.game.deck import DECK_SIZE
from kitgen.game.figures import CREDITS
from kitgen.game.progress import Progress, quietly
from kitgen.game.rules import STRETCHES, Bonus, Rules
from kitgen.game.soundness import LARGEST_SQUAD
from kitgen.game.team import Player, Team
from kitgen.sim import compiled
from kitgen.sim.engine import loops, state
from kitgen.sim.engine.loops import MEASURES, REPEATS, Integers
from kitgen.sim.engine.state import AWAY, COLUMNS, HOME, NONE, GameState, HouseRules, Side
from kitgen.sim.setup import USUAL, Seating, Variant, cards_side, seat_teams, squad

Floats = NDArray[np.float64]
CHUNK = 10_000  # games a job: about a tenth of a second
FEWEST_JOBS = 8  # of a drill, so that every core has some
SEED_MASK = (1 << 63) - 1


@dataclass(frozen=True)
class Matchup:
    """Two teams, by their places in a list. A start is points in hand, and a half point wins a tie."""

    home: int
    away: int
    neutral: bool = False
    home_start: float = 0
    away_start: float = 0

    @property
    def halves(self) -> tuple[float, float]:
        """What the engine's whole-number scores leave out."""
        return self.home_start % 1 or 0, self.away_start % 1 or 0

    @property
    def tie_goes_to(self) -> int:
        home, away = self.halves
        return HOME if home > away else AWAY if away > home else NONE

    @property
    def row(self) -> tuple[int, ...]:
        """As the engine takes it."""
        starts = math.floor(self.home_start), math.floor(self.away_start)
        return self.home, self.away, not self.neutral, *starts, self.tie_goes_to


@dataclass(frozen=True)
class Totals:
    """Means over `runs` games. Each array has a row for each matchup, and pairs are (home, away)."""

    runs: int
    points: Floats
    regulation_points: Floats
    home_wins: Floats
    overtimes: Floats  # the share of games that had any
    margin_sd: Floats
    tallies: Integers  # [team, place in its squad, column of engine.state], summed over every game

    @property
    def margin(self) -> Floats:
        return self.points[:, 0] - self.points[:, 1]

    def player_tallies(self, at: int, team: Team) -> dict[str, Integers]:
        return {player.name: self.tallies[at, place] for place, player in enumerate(squad(team))}


class Arena:
    """Teams seated once, to play any matchups among them."""

    def __init__(self, seating: Seating) -> None:
        self._game = compiled.seated([GameState(seating.rules)])
        self._homes = compiled.seated(seating.sides)
        # Uncompiled sides are played on in place, so a team that meets itself needs a double.
        self._aways = self._homes if compiled.is_compiled() else compiled.seated(seating.sides)

    @classmethod
    def of_teams(
        cls,
        rules: Rules,
        teams: Sequence[Team],
        variant: Variant = USUAL,
        counting: Collection[int] = (),
        charts: Any = (),
    ) -> "Arena":
        """Seat teams for the full game. Those at the places in `counting` have coaches who count cards."""
        seating = seat_teams(rules, teams, variant, charts)
        for at in counting:
            seating.sides[at].counts_cards = True
        return cls(seating)

    def play(
        self, matchups: Sequence[Matchup], runs: int, seed: int = 0, progress: Progress = quietly
    ) -> Totals:
        """Play each matchup so many times, and return the means."""
        sums = np.zeros((len(matchups), loops.FINAL_COLUMNS + 1), np.int64)
        tallies = self._blank_tallies()
        for first, finals, tally in self._chunks(matchups, runs, seed):
            finals[:, loops.LAST_STRETCH] = finals[:, loops.LAST_STRETCH] >= STRETCHES
            squared_margins = (finals[:, loops.HOME_POINTS] - finals[:, loops.AWAY_POINTS]) ** 2
            owners, starts = np.unique(np.arange(first, first + len(finals)) // runs, return_index=True)
            sums[owners] += np.add.reduceat(np.column_stack([finals, squared_margins]), starts)
            tallies += tally
            progress("Playing games", first + len(finals), len(matchups) * runs)
        means = sums / runs
        margin = means[:, loops.HOME_POINTS] - means[:, loops.AWAY_POINTS]
        halves = np.reshape([each.halves for each in matchups], (-1, 2))
        return Totals(
            runs=runs,
            points=means[:, [loops.HOME_POINTS, loops.AWAY_POINTS]] + halves,
            regulation_points=means[:, [loops.HOME_REGULATION, loops.AWAY_REGULATION]] + halves,
            home_wins=means[:, loops.HOME_WON],
            overtimes=means[:, loops.LAST_STRETCH],
            margin_sd=np.sqrt(np.maximum(means[:, -1] - margin**2, 0) * runs / max(runs - 1, 1)),
            tallies=tallies,
        )

    def scores(self, matchups: Sequence[Matchup], runs: int, seed: int = 0) -> Integers:
        """Every game's final score in whole points, as [matchup, run, (home, away)]."""
        columns = [loops.HOME_POINTS, loops.AWAY_POINTS]
        chunks = [finals[:, columns] for _, finals, _ in self._chunks(matchups, runs, seed)]
        return np.concatenate([np.zeros((0, 2), np.int64), *chunks]).reshape(len(matchups), runs, 2)

    def _blank_tallies(self) -> Integers:
        return np.zeros((len(self._homes), LARGEST_SQUAD, COLUMNS), np.int64)

    def _chunks(
        self, matchups: Sequence[Matchup], runs: int, seed: int
    ) -> Iterator[tuple[int, Integers, Integers]]:
        schedule = np.array([each.row for each in matchups], np.int64)
        games = len(matchups) * runs
        size = max(1, min(compiled.affordable(CHUNK), math.ceil(games / 4)))
        play_games = compiled.loop(loops.play_games)

        def play_chunk(first: int) -> tuple[int, Integers, Integers]:
            finals = np.zeros((min(size, games - first), loops.FINAL_COLUMNS), np.int64)
            tallies = self._blank_tallies()
            seated = self._game.copy(), self._homes, self._aways
            play_games(*seated, schedule, runs, seed & SEED_MASK, first, finals, tallies)
            return first, finals, tallies

        return compiled.in_parallel(play_chunk, range(0, games, size))


def play_games(
    rules: Rules, teams: Sequence[Team], matchups: Sequence[Matchup], runs: int, seed: int = 0
) -> Totals:
    """Play each matchup among these teams so many times, and return the means."""
    return Arena.of_teams(rules, teams).play(matchups, runs, seed)


def credits(tally: Sequence[float]) -> dict[str, float]:
    """Read the rebounds, assists, steals and blocks in a player's tally."""
    return dict(zip(CREDITS, tally[state.REBOUNDS :], strict=True))


def output(tally: Sequence[float]) -> Output:
    """Read the shots, turnovers and kept rebounds in a player's tally."""
    missed_twos = tally[state.MISS] + tally[state.BLOCK] + tally[state.REBOUND_TWO]
    return Output(
        twos=tally[state.TWO],
        two_attempts=tally[state.TWO] + missed_twos,
        threes=tally[state.THREE],
        three_attempts=tally[state.THREE] + tally[state.MISSED_THREE] + tally[state.REBOUND_THREE],
        free_throws=tally[state.FREE_THROWS],
        free_throw_attempts=tally[state.FREE_THROW_ATTEMPTS],
        turnovers=tally[state.TURNOVER] + tally[state.STEAL],
        rebounds=tally[state.REBOUND_TWO] + tally[state.REBOUND_THREE],
    )


@dataclass(frozen=True)
class Drill:
    """For each player, the sum over `deals` deals of each measure, and of each product of two."""

    deals: int
    sums: Integers
    products: Integers
    cards_drawn: Integers  # how often each playing card opened a turn, over all players
    faces_rolled: Integers
    repeats: int  # cards seen twice between shuffles


def drill(
    players: Sequence[Player], bonus: Bonus, deals: int, seed: int, progress: Progress = quietly
) -> Drill:
    """Play each card by itself for so many deals, to set beside its exact odds."""
    # The drill sets the defense's team fouls to 0, 1 or 2 before each turn, to choose the bonus.
    rules = HouseRules(one_and_one_from=2, two_shots_from=3)
    nobody = Side(squad=1, claimed=[bytes(DECK_SIZE)])
    shares = round(bonus.one_and_one * 2**32), round(bonus.two_shots * 2**32)
    sums = np.zeros((len(players), MEASURES), np.int64)
    products = np.zeros((len(players), MEASURES, MEASURES), np.int64)
    drill_cards = compiled.loop(loops.drill_cards)

    size = min(math.ceil(len(players) / FEWEST_JOBS), LARGEST_SQUAD)
    blank = compiled.seated([GameState(rules, sides=[nobody, nobody])])
    jobs = range(0, len(players), size)
    sides = compiled.seated([cards_side(tuple(players[first : first + size])) for first in jobs])

    def drill_some(first: int) -> Integers:
        some, side = slice(first, first + size), sides[first // size :]
        chance, deal = np.zeros(REPEATS + 1, np.int64), np.zeros(MEASURES, np.int64)
        totals = sums[some], products[some], chance, deal
        drill_cards(blank.copy(), side, deals, shares, seed & SEED_MASK, first, totals)
        return chance

    chance = np.zeros(REPEATS + 1, np.int64)
    for done, counts in enumerate(compiled.in_parallel(drill_some, jobs), 1):
        chance += counts
        progress("Checking cards", done, len(jobs))
    return Drill(deals, sums, products, chance[:DECK_SIZE], chance[DECK_SIZE:REPEATS], int(chance[REPEATS]))
