"""Who makes a team's choices in the off-season."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from kitgen.league.dynasty.careers import Member
from kitgen.league.dynasty.off_season_rules import Improvement, OffSeasonRules
from kitgen.league.season.standings import Standing

Side = Literal["offense", "defense"]


@dataclass(frozen=True)
class Prospect:
    """A retired player's card, up for the draft."""

    retired: Member
    talent: int


@dataclass(frozen=True)
class Purchase:
    team: str
    card: str
    player: str
    cost: int
    turned: str  # the playing card
    bust: bool


@dataclass(frozen=True)
class Market:
    """What a team can still buy."""

    rules: OffSeasonRules
    hand: Sequence[Improvement]
    roster: Sequence[Member]
    budget: int
    record: Standing  # last season's
    last: Purchase | None = None  # how its last card turned out

    def busts_on(self, card: Improvement) -> int:
        """This rank or lower."""
        return self.rules.bust_number(self.record) + card.risk

    def takers(self, card: Improvement) -> list[Member]:
        return [
            member
            for member in self.roster
            if 0 < card.cost(member) <= self.budget and self.rules.fits(card, member.career)
        ]

    def usual_taker(self, card: Improvement) -> Member:
        """The dearest young player, or else the dearest. Among equals, the one with most touches."""
        young_until = self.rules.young_until
        return max(
            self.takers(card),
            key=lambda each: (each.career.year <= young_until, card.cost(each), each.touches, each.stretches),
        )


class Manager(Protocol):
    def draft(self, leaving: Member, pile: Sequence[Prospect]) -> Prospect:
        """Choose the card of the rookie who takes this player's place."""

    def buy(self, market: Market) -> tuple[Improvement, Member] | None:
        """Choose a card and one of its takers, or stop buying."""


@dataclass(frozen=True)
class Solitaire:
    """The manager in the printed rules. One who favors a side looks at that side's cards first."""

    favors: Side | None = None

    def draft(self, leaving: Member, pile: Sequence[Prospect]) -> Prospect:
        return max(pile, key=lambda prospect: prospect.talent)

    def buy(self, market: Market) -> tuple[Improvement, Member] | None:
        favored = [card for card in market.hand if self.favors and getattr(card, self.favors)]
        for card in [*favored, *market.hand]:
            too_risky = card.risk and market.busts_on(card) > market.rules.worst_gamble
            if not too_risky and market.takers(card):
                return card, market.usual_taker(card)
        return None
