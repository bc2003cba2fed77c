"""One off-season, step by step as the printed rules give it: age, draft, improve."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, label
from kitgen.game.kit import Kit
from kitgen.game.league import Career
from kitgen.game.rules import Rules
from kitgen.league.careers import Member, new_name, new_number, rookie
from kitgen.league.schedule import Standing
from kitgen.store.bundled import data_table
from kitgen.store.schema import parse


@dataclass(frozen=True)
class Improvement:
    name: str
    story: str
    copies: int
    offense: int = 0
    defense: int = 0
    risk: int = 0  # added to the bust number

    def cost(self, member: Member) -> int:
        return (member.touches if self.offense else 0) + (member.stretches if self.defense else 0)


@dataclass(frozen=True, kw_only=True)
class OffSeasonRules:
    """data/dynasty.toml says what each field is for."""

    most_marks: int
    hand: int
    pile: int
    line_share: float
    bust_numbers: tuple[int, ...]
    worst_gamble: int
    offense: tuple[int, ...]
    defense: tuple[int, ...]
    budget: int
    improvements: tuple[Improvement, ...]
    busts: bool = True  # without them, the league can be watched to inflate

    @property
    def years(self) -> int:
        return len(self.offense)

    @property
    def young_until(self) -> int:
        return self.years // 2

    @property
    def deck(self) -> list[Improvement]:
        return [card for card in self.improvements for _ in range(card.copies)]

    def sent_back(self, teams: int) -> int:
        """How many teams go to the back of the draft line."""
        return max(1, round(self.line_share * teams))

    def bust_number(self, record: Standing) -> int:
        bands = len(self.bust_numbers)
        band = bands * (2 * record.wins + record.ties) // (2 * record.games) if record.games else bands // 2
        return self.bust_numbers[min(band, bands - 1)]

    def fits(self, card: Improvement, career: Career) -> bool:
        """Whether the player has room for all of the card's marks."""
        after = career.marked(card.offense, card.defense, self.most_marks)
        return (after.offense, after.defense) == (
            career.offense + card.offense,
            career.defense + card.defense,
        )


def off_season_rules(rules: Rules) -> OffSeasonRules:
    """Read the off-season's numbers for a school league or a professional one."""
    table = dict(data_table("dynasty"))
    del table["balance"]
    career = table.pop("career")["school" if rules.name in table.pop("school_rules") else "professional"]
    return parse(OffSeasonRules, table | career, "data/dynasty.toml")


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


@dataclass
class Manager:
    """The solitaire manager of the printed rules. One who favors a side looks at that side's cards first."""

    favors: Side | None = None

    def draft(self, leaving: Member, pile: Sequence[Prospect]) -> Prospect:
        """Choose the card of the rookie who takes this player's place."""
        return max(pile, key=lambda prospect: prospect.talent)

    def buy(self, market: Market) -> tuple[Improvement, Member] | None:
        """Choose a card and one of its takers, or stop buying."""
        favored = [card for card in market.hand if self.favors and getattr(card, self.favors)]
        for card in [*favored, *market.hand]:
            too_risky = card.risk and market.busts_on(card) > market.rules.worst_gamble
            if not too_risky and market.takers(card):
                return card, market.usual_taker(card)
        return None


@dataclass(frozen=True)
class Signing:
    team: str
    rookie: str
    replaces: str
    card_of: str  # the retired player whose card he takes
    talent: int


def draft_line(
    line: Sequence[str],
    table: Sequence[Standing],
    champion: str,
    rules: OffSeasonRules,
    chance: random.Random,
) -> tuple[str, ...]:
    """Move the best teams to the back of the line, the champion last. The first line is drawn by lot."""
    best_first = [champion, *(row.team for row in table if row.team != champion)]
    if sorted(line) != sorted(best_first):
        line = chance.sample(best_first, len(best_first))
    sent_back = best_first[: rules.sent_back(len(table))]
    return (*(team for team in line if team not in sent_back), *reversed(sent_back))


class OffSeason:
    """`roster` is the whole league's, and each member keeps his place in it."""

    def __init__(
        self,
        roster: Sequence[Member],
        rules: OffSeasonRules,
        managers: Mapping[str, Manager],
        chance: random.Random,
    ) -> None:
        self.roster, self.rules, self.chance = list(roster), rules, chance
        self.managers: Mapping[str, Manager] = defaultdict(Manager, managers)
        self.signings: list[Signing] = []
        self.purchases: list[Purchase] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, member in enumerate(roster):
            self._places[member.career.team].append(at)

    def play(self, line: Sequence[str], table: Sequence[Standing], kit: Kit) -> None:
        self._add_a_year()
        self._draft(line, kit)
        self._mark_for_age()
        for record in table:
            self._improve(record)

    def _add_a_year(self) -> None:
        self.roster = [
            replace(each, career=replace(each.career, year=each.career.year + 1)) for each in self.roster
        ]

    def _piles(self) -> Iterator[list[int]]:
        """The places of those who retire, among others of their size with about as many touches."""
        retiring = [at for at, member in enumerate(self.roster) if member.career.year > self.rules.years]
        retiring.sort(key=lambda at: (-self.roster[at].touches, -self.roster[at].stretches))
        rows = defaultdict(list)
        for at in retiring:
            rows[self.roster[at].big, self.roster[at].stretches > 0].append(at)
        for row in rows.values():
            yield from (row[start : start + self.rules.pile] for start in range(0, len(row), self.rules.pile))

    def _draft(self, line: Sequence[str], kit: Kit) -> None:
        names = {member.player.name for member in self.roster}
        for places in list(self._piles()):
            retired = [self.roster[at] for at in places]
            pile = [Prospect(each, each.talent(kit)) for each in retired]
            for at in sorted(places, key=lambda at: line.index(self.roster[at].career.team)):
                leaving = self.roster[at]
                team = leaving.career.team
                chosen = self.managers[team].draft(leaving, tuple(pile))
                pile.remove(chosen)
                worn = {self.roster[place].player.number for place in self._places[team]}
                names.add(name := new_name(names, self.chance))
                self.roster[at] = rookie(leaving, chosen.retired, name, new_number(worn, self.chance), kit)
                self.signings.append(
                    Signing(team, name, leaving.player.name, chosen.retired.player.name, chosen.talent)
                )

    def _mark_for_age(self) -> None:
        for at, member in enumerate(self.roster):
            year = member.career.year - 1
            self._mark(at, self.rules.offense[year], self.rules.defense[year])

    def _improve(self, record: Standing) -> None:
        team = record.team
        hand, budget = self.chance.sample(self.rules.deck, self.rules.hand), self.rules.budget
        places, purchase = self._places[team], None
        for turned in self.chance.sample(range(DECK_SIZE), len(hand) + 1):
            market = Market(
                self.rules, tuple(hand), [self.roster[at] for at in places], budget, record, purchase
            )
            choice = self.managers[team].buy(market)
            if choice is None:
                return
            card, member = choice
            hand.remove(card)
            budget -= card.cost(member)
            bust = self.rules.busts and SUIT_SIZE - turned % SUIT_SIZE <= market.busts_on(card)
            if not bust:
                self._mark(places[market.roster.index(member)], card.offense, card.defense)
            purchase = Purchase(team, card.name, member.player.name, card.cost(member), label(turned), bust)
            self.purchases.append(purchase)

    def _mark(self, at: int, offense: int, defense: int) -> None:
        if offense or defense:
            member = self.roster[at]
            self.roster[at] = replace(
                member, career=member.career.marked(offense, defense, self.rules.most_marks)
            )
