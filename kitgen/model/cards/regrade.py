"""Fit one card at a time, inside a kit that is already built."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.card import Card
from kitgen.game.deck import DECK_SIZE, MOST_CLAIMS
from kitgen.game.kit import Kit
from kitgen.game.line import Grades
from kitgen.game.soundness import FEWEST_ENDINGS
from kitgen.game.team import Player, Team
from kitgen.model.cards.claims import defender
from kitgen.model.cards.fouls import kit_fouling
from kitgen.model.cards.ladders import Aim, search
from kitgen.model.cards.rounding import rebound_shares
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of


def regraded(kit: Kit, team: Team, player: Player, grades: Grades) -> Player:
    """The player with a new card, made from these grades. His place in the plan stays as it is."""
    before, era = rating_of(kit, player), kit.era_of(player)
    shown = before.grades(era.baseline, era.rules)
    changed = fitted(
        kit, replace(player, grades=grades), [each for each in team.players if each.name != player.name]
    )
    if (grades.defense, grades.rebounding) == (shown.defense, shown.rebounding):
        return changed
    # His claims carry the team's defense too, so they move by what the grades have changed.
    old, new = (
        defender(rating.season, player.position, era.baseline) for rating in (before, rating_of(kit, changed))
    )
    net = player.defense.net + round(new.net) - round(old.net)
    return replace(changed, defense=new.claims(min(max(net, -MOST_CLAIMS), MOST_CLAIMS)))


def fitted(kit: Kit, player: Player, teammates: Sequence[Player]) -> Player:
    """The player with the ladder and free throws that are nearest his target."""
    rating, *others = (rating_of(kit, each) for each in (player, *teammates))
    aim = Aim.of(rating, player.schedule_correction)
    [[nearest, *_]] = search([aim], kit_fouling(kit.era_of(player)))
    share = rebound_shares([each.season for each in (rating, *others)])[0]
    return nearest.given_to(player, share, aim.target)


def with_new_teammates(kit: Kit, players: Sequence[Player]) -> list[Player]:
    """The same cards with new rebound runs, which come from the teammates."""
    shares = rebound_shares([rating_of(kit, player).season for player in players])
    return [
        replace(player, card=with_rebounds(player.card, round(share * misses_on(player.card))))
        for player, share in zip(players, shares, strict=True)
    ]


def misses_on(card: Card) -> int:
    return card.rebound + card.miss + card.missed_three


def with_rebounds(card: Card, count: int) -> Card:
    """The same misses, of which so many come back."""
    misses = misses_on(card)
    rebound = max(min(count, misses, DECK_SIZE - FEWEST_ENDINGS - card.foul), 0)
    missed_three = round((misses - rebound) * ratio(card.missed_three + card.rebound_threes, misses))
    return replace(card, rebound=rebound, miss=misses - rebound - missed_three, missed_three=missed_three)
