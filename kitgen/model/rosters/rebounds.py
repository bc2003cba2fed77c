"""A card's rebound run is his teammates' work, so it follows who plays. As few cards change as can be."""

import math
from collections.abc import Collection
from dataclasses import replace

from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.model.cards.regrade import misses_on, with_rebounds
from kitgen.model.cards.rounding import rebound_shares
from kitgen.model.cards.value import REBOUND_CREDIT
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of
from kitgen.store.bundled import data_table

WIDEST = data_table("check")["tolerances"]["rebounds"]  # playing cards from a true run


def with_rebounds_refitted(kit: Kit, team: Team, original: Team, stayed: Collection[str]) -> Team:
    """`team` has its new plan, and its cards as they came."""
    change = 1 + REBOUND_CREDIT * (ratio(_rebounding(kit, team), _rebounding(kit, original), 1) - 1)
    before, touches = original.plan.touches(), team.plan.touches()
    usual = ratio(
        sum(before[each.name] * each.card.rebound for each in original.players),
        sum(before[each.name] * misses_on(each.card) for each in original.players),
    )
    shares = rebound_shares([rating_of(kit, each).season for each in team.players])
    wanted, allowed, held = {}, {}, {}
    for player, share in zip(team.players, shares, strict=True):
        name, misses = player.name, misses_on(player.card)
        wanted[name] = change * (player.card.rebound if name in stayed else usual * misses)
        low, high = math.ceil(share * misses - WIDEST), math.floor(share * misses + WIDEST)
        allowed[name] = range(max(low, 0), min(high, misses) + 1)
        if player.house:
            wanted[name], allowed[name] = (
                player.card.rebound,
                range(player.card.rebound, player.card.rebound + 1),
            )
        start = player.card.rebound if name in stayed else round(wanted[name])
        held[name] = min(allowed[name], key=lambda count: abs(count - start))

    # Move one playing card at a time, on whichever card needs it most, while that brings the team nearer.
    while True:
        lacking = sum(touches[name] * (wanted[name] - held[name]) for name in held)
        step = 1 if lacking > 0 else -1
        useful = [
            n for n in held if 0 < touches[n] < 2 * abs(lacking) - 1e-9 and held[n] + step in allowed[n]
        ]
        if not useful:
            break
        held[max(useful, key=lambda name: touches[name] * step * (wanted[name] - held[name]))] += step
    players = (
        each
        if held[each.name] == each.card.rebound
        else replace(each, card=with_rebounds(each.card, held[each.name]))
        for each in team.players
    )
    return replace(team, players=tuple(players))


def _rebounding(kit: Kit, team: Team) -> float:
    """Offensive rebounds a minute, summed over the plan's lineups."""
    lines = [rating_of(kit, player).topped_up for lineup in team.lineups() for player in lineup]
    return sum(ratio(line.offensive_rebounds, line.minutes) for line in lines)
