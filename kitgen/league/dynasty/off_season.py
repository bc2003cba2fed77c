"""One off-season, step by step as the printed rules give it: age, draft, improve."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, label
from kitgen.game.kit import Kit
from kitgen.league.dynasty.careers import Member, new_name, new_number, rookie
from kitgen.league.dynasty.managers import Manager, Market, Prospect, Purchase, Solitaire
from kitgen.league.dynasty.off_season_rules import OffSeasonRules
from kitgen.league.season.standings import Standing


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
    """The line is drawn by lot and keeps its order, but the best teams go to the back, the champion last."""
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
        self.managers: Mapping[str, Manager] = defaultdict(Solitaire, managers)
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
            pile = [Prospect(each, self.rules.talent(each, kit.bonus)) for each in retired]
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
