"""Is the game fair? Pairings, the home court, first possession, tricks, and cards that stand out."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from statistics import NormalDist, fmean, pstdev

import numpy as np

from kitgen.check.report import CardCheck, Estimate, Fairness, Finding, Pairing
from kitgen.check.simulator import SURE
from kitgen.check.tricks import mean_margin, try_tricks
from kitgen.game.kit import Kit
from kitgen.game.rules import Rules
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.model.players.ratings import FEW_PLAYS
from kitgen.model.strength.head_starts import handicaps, pairings, to_half_point, usual_games
from kitgen.model.strength.margins import neutral_margins
from kitgen.sim import compiled
from kitgen.sim.bulk import Arena, Matchup
from kitgen.store.bundled import data_table

TUNING = data_table("check")["fairness"]
NAMES_SHOWN = 5


def weigh(kit: Kit, effort: float, seed: int) -> Fairness:
    teams = kit.printed_teams if len(kit.printed_teams) > 1 else kit.teams
    order, paired, margin_sd = pair_off(kit, teams, effort)
    places = np.linspace(0, len(teams) - 1, min(len(teams), TUNING["trial_teams"])).round().astype(int)
    sample = [kit.team(order[at]) for at in places]
    games = compiled.affordable(
        effort * min(TUNING["trial_games"] * len(sample) / 2, TUNING["most_trial_games"])
    )
    # A team that plays itself shows what the court, or the first possession, is worth.
    arena, runs = Arena.of_teams(kit.rules, sample), max(games // len(sample), 2)
    home_court, first_possession = (
        mean_margin(arena.play([Matchup(at, at, neutral) for at in range(len(sample))], runs, seed + neutral))
        for neutral in (False, True)
    )
    tricks = try_tricks(kit, sample, games, seed + 2)
    alone = kit.printed_teams[0].name if len(kit.printed_teams) == 1 else ""
    return Fairness(order, paired, margin_sd, home_court, first_possession, tricks, alone)


def pair_off(
    kit: Kit, teams: Sequence[Team], effort: float = 1.0
) -> tuple[tuple[str, ...], tuple[Pairing, ...], float]:
    """The teams' names from strongest to weakest, every pairing, and the SD of a game's margin.

    These take no seed, so that the handicaps are those on the team sheets.
    """
    table = pairings(kit, teams, round(effort * usual_games(len(teams))), 0)
    starts = handicaps(kit, teams, effort).tolist()
    margins, wins = table.margins.tolist(), table.wins.tolist()
    order = np.argsort(-table.margins.sum(axis=1), kind="stable").tolist()
    curve, unsure = NormalDist(0, max(table.margin_sd, 1)), SURE * table.error
    paired = []
    for pair in combinations(order, 2):
        strong, weak = pair if margins[pair[0]][pair[1]] >= 0 else reversed(pair)
        margin = margins[strong][weak]
        # A share of wins is about a quarter less sure than the mean margin behind it.
        chance = Estimate(
            wins[strong][weak], math.hypot(1.25 * unsure * curve.pdf(margin), SURE * table.curve_error)
        )
        paired.append(
            Pairing(
                teams[strong].name,
                teams[weak].name,
                Estimate(margin, unsure),
                chance,
                max(starts[strong][weak], 0),
            )
        )
    return tuple(teams[at].name for at in order), tuple(paired), table.margin_sd


def forecast_pairing(kit: Kit, team: Team, opponent: Team, games: int) -> Pairing:
    """From the cards' exact odds, so that no luck can hide a small change to `team`, or turn it round."""
    margin = float(neutral_margins(replace(kit, teams=(team, opponent)))[0, 1])
    curve = NormalDist(0, _margin_sd(kit.rules, opponent, games))
    unsure = TUNING["forecast_doubt"]
    return Pairing(
        *((team.name, opponent.name) if margin >= 0 else (opponent.name, team.name)),
        Estimate(abs(margin), unsure),
        Estimate(curve.cdf(abs(margin)), unsure * curve.pdf(margin)),
        to_half_point(abs(margin)),
    )


@lru_cache(maxsize=32)
def _margin_sd(rules: Rules, team: Team, games: int) -> float:
    played = Arena.of_teams(rules, [team]).play([Matchup(0, 0, True)], compiled.affordable(games), 0)
    return max(float(played.margin_sd[0]), 1)


def game_findings(fairness: Fairness) -> Iterator[Finding]:
    for trick in fairness.tricks:
        if trick.points.value - trick.points.uncertainty > TUNING["most_trick_gain"]:
            yield Finding(
                "fair",
                "warning",
                f"With {trick.name}, a coach gains {trick.points} points a game on the printed plan. "
                "Agree that both coaches follow their game plans, or that neither has to.",
            )
    if alone := fairness.alone:
        own = [each for each in fairness.pairings if alone in (each.favorite, each.underdog)]
        nearest = min(own, key=lambda each: each.spread.value)
        other = nearest.underdog if nearest.favorite == alone else nearest.favorite
        yield Finding(
            "fair",
            "warning",
            f"{alone} needs an opponent, and its nearest match is {other}. To print both, use "
            + option(
                "team",
                other,
                spelled=f'--team "{alone}" --team "{other}" with `kitgen build` or `kitgen print`',
            )
            + ".",
        )


def card_findings(kit: Kit, cards: Sequence[CardCheck]) -> Iterator[Finding]:
    """Among the printed teams: cards far above the rest, and cards that rest on few plays."""
    rates = [card.measures["points_per_100"].expected for card in cards]
    usual, spread = fmean(rates), pstdev(rates)
    touches = {team.name: team.plan.touches() for team in kit.printed_teams}
    for card, rate in zip(cards, rates, strict=True):
        if card.team in touches and card.status != "house" and rate > usual + TUNING["standout_sds"] * spread:
            yield Finding(
                "fair",
                "note",
                f"scores {rate:.0f} per 100 plays, far above the kit's {usual:.0f}. "
                "For a closer game, call no timeouts for this player.",
                card.team,
                card.name,
            )
    thin = [
        card
        for card in cards
        if FEW_PLAYS in card.estimated and touches.get(card.team, Counter()).get(card.name)
    ]
    if thin:
        thin.sort(key=lambda card: -touches[card.team][card.name])
        share = sum(touches[card.team][card.name] for card in thin) / sum(
            map(Counter.total, touches.values())
        )
        names = ", ".join(f"{card.name} ({card.team})" for card in thin[:NAMES_SHOWN])
        yield Finding(
            "fair",
            "warning" if share > TUNING["most_thin_touches"] else "note",
            "Cards from tiny samples, topped up with average play and marked, "
            f"have {max(share, 0.01):.0%} of the die faces in the game plans. "
            f"Statistics from more games would make them truer. The most used: {names}.",
        )
