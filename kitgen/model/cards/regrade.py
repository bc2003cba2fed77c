"""Fit one card at a time, inside a kit that is already built."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.card import Card
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.line import GRADES, Grades, Line
from kitgen.game.soundness import FEWEST_ENDINGS
from kitgen.game.team import Player, Team
from kitgen.model.cards.fouls import kit_fouling
from kitgen.model.cards.ladders import Aim, search
from kitgen.model.cards.rounding import rebound_shares
from kitgen.model.cards.shifts import shifted
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of


def present_grades(kit: Kit, player: Player) -> Grades:
    """His typed grades, and his statistics' where he has none, to two decimals."""
    era = kit.era_of(player)
    earned = rating_of(kit, player).grades(era.baseline, era.rules, digits=2)
    return replace(earned, **_given(player.grades or Grades()))


def regraded(kit: Kit, team: Team, player: Player, grades: Grades) -> Player:
    """The player with these grades. Each that differs moves only its own part of his card."""
    for name, grade in _given(grades).items():
        if grade != (old := getattr(present_grades(kit, player), name)):
            player = shifted(kit, player, _with_grade(kit, player, name, grade), name, grade > old)
    return player


def _given(grades: Grades) -> dict[str, float]:
    return {name: grade for name, grade in vars(grades).items() if grade is not None}


def _with_grade(kit: Kit, player: Player, name: str, grade: float) -> Player:
    """His card is not yet changed. If every grade is back where his line puts it, he has none typed."""
    if player.source == Line():
        grades = replace(player.grades or Grades(), **{name: grade})
        return replace(player, grades=grades, by_hand=tuple(dict.fromkeys((*player.by_hand, name))))
    grades = replace(present_grades(kit, player), **{name: grade})
    earned = present_grades(kit, replace(player, grades=None))
    moved = [each for each in GRADES if getattr(grades, each) != getattr(earned, each)]
    ranges = [each for each in player.by_hand if each not in GRADES]
    return replace(player, grades=grades if moved else None, by_hand=(*ranges, *moved))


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
