"""One off-season, step by step as the printed rules give it: age, draft, improve."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from kitgen.game.deck import DECK_SIZE, MOST_CLAIMS, SUIT_SIZE, label
from kitgen.game.kit import Kit
from kitgen.game.league import Career
from kitgen.game.rules import Rules
from kitgen.game.team import Player
from kitgen.league.schedule import Standing
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of
from kitgen.model.worth import worth_a_minute
from kitgen.store.bundled import data_table
from kitgen.store.schema import parse

FIRST_BIG = 4  # players whose own position is this or higher are drafted apart from the rest
JERSEYS = [str(number) for number in range(56) if number % 10 <= 5]
OFF_THE_LADDER = ("offensive_rebounds", "defensive_rebounds", "assists", "steals", "blocks", "fouls")
KEPT_BY_THE_PLACE = ("position", "positions", "covers", "left_for", "stretches", "touches")


@dataclass(frozen=True)
class Member:
    """One place on a roster. The player's card may lag behind the marks until the kit is made anew."""

    kit: Kit = field(compare=False, repr=False)
    player: Player
    career: Career
    touches: int  # in the game plan; these two stay with the place when he retires
    stretches: int

    @property
    def big(self) -> bool:
        return self.player.positions[0] >= FIRST_BIG

    @property
    def unmarked(self) -> Player:
        """The player with his card as it was first printed."""
        return replace(self.player, card=self.career.card, defense=self.career.claims)

    @cached_property
    def talent(self) -> int:
        """What he would be worth over a whole game with no marks, in tenths of a point."""
        return round(10 * self.kit.rules.minutes * worth_a_minute(self.kit, self.unmarked))


def rookie(place: Member, drafted: Member, name: str, number: str) -> Member:
    """Make a new player with a retired card, wiped clean, in the place and limits of the one who left.

    His line has the minutes and plays of the player who leaves, and the habits of the one who is drafted.
    """
    role, habits = (rating_of(place.kit, each.player) for each in (place, drafted))
    scale = ratio(role.topped_up.minutes, habits.topped_up.minutes)
    taken = {figure: getattr(habits.topped_up, figure) * scale for figure in OFF_THE_LADDER}
    line = replace(role.topped_up, **taken).line(role.games)
    limits = {each: getattr(place.player, each) for each in KEPT_BY_THE_PLACE}
    player = replace(drafted.player, name=name, number=number, source=line, grades=None, **limits)
    career = replace(drafted.career, team=place.career.team, name=name, year=1, offense=0, defense=0)
    return replace(place, player=player, career=career)


def _new_name(taken: Collection[str], chance: random.Random) -> str:
    names, name = data_table("rookie-names"), ""
    while not name or name in taken:
        initial = f" {chance.choice(names['last'])[0]}." if name else ""
        name = f"{chance.choice(names['first'])}{initial} {chance.choice(names['last'])}"
    return name


@dataclass(frozen=True)
class Improvement:
    """A card that a team may buy, which gives one player plus marks unless it busts."""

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
        most_offense = min(self.most_marks, career.card.miss)
        most_defense = min(self.most_marks, MOST_CLAIMS - career.claims.net)
        return career.offense + card.offense <= most_offense and career.defense + card.defense <= most_defense


def off_season_rules(rules: Rules) -> OffSeasonRules:
    """Read the off-season's numbers for a school league or a professional one."""
    table = dict(data_table("dynasty"))
    del table["balance"]
    career = table.pop("career")["school" if rules.name in table.pop("school_rules") else "professional"]
    return parse(OffSeasonRules, table | career, "data/dynasty.toml")


@dataclass(frozen=True)
class Signing:
    """A rookie's arrival."""

    team: str
    rookie: str
    replaces: str
    card_of: str  # the retired player whose card he takes
    talent: int
    move: str = "rookie"


@dataclass(frozen=True)
class Purchase:
    """An improvement that a team bought, and how it turned out."""

    team: str
    card: str
    player: str
    cost: int
    turned: str  # the playing card
    bust: bool
    move: str = "improvement"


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

    favors: Literal["offense", "defense"] | None = None

    def draft(self, leaving: Member, pile: Sequence[Member]) -> Member:
        """Choose the card of the rookie who takes this player's place."""
        return max(pile, key=lambda retired: retired.talent)

    def buy(self, market: Market) -> tuple[Improvement, Member] | None:
        """Choose a card and one of its takers, or stop buying."""
        favored = [card for card in market.hand if self.favors and getattr(card, self.favors)]
        for card in [*favored, *market.hand]:
            too_risky = card.risk and market.busts_on(card) > market.rules.worst_gamble
            if not too_risky and market.takers(card):
                return card, market.usual_taker(card)
        return None


def draft_line(
    line: Sequence[str], best_first: Sequence[str], rules: OffSeasonRules, chance: random.Random
) -> tuple[str, ...]:
    """Move the best teams to the back of the line, the very best last. The first line is drawn by lot."""
    if sorted(line) != sorted(best_first):
        line = chance.sample(best_first, len(best_first))
    sent_back = best_first[: rules.sent_back(len(line))]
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
        self.moves: list[Signing | Purchase] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, member in enumerate(roster):
            self._places[member.career.team].append(at)

    def play(self, line: Sequence[str], table: Sequence[Standing]) -> None:
        """Age everyone, draft in the order of the line, mark for age, and let each team improve."""
        for at, member in enumerate(self.roster):
            self.roster[at] = replace(member, career=replace(member.career, year=member.career.year + 1))
        self._draft(line)
        for at, member in enumerate(self.roster):
            year = member.career.year - 1
            self._mark(at, self.rules.offense[year], self.rules.defense[year])
        for record in table:
            self._improve(record)

    def _piles(self) -> Iterator[list[int]]:
        """The places of those who retire, among others of their size with about as many touches."""
        retiring = [at for at, member in enumerate(self.roster) if member.career.year > self.rules.years]
        retiring.sort(key=lambda at: (-self.roster[at].touches, -self.roster[at].stretches))
        rows = defaultdict(list)
        for at in retiring:
            rows[self.roster[at].big, self.roster[at].stretches > 0].append(at)
        for row in rows.values():
            yield from (row[start : start + self.rules.pile] for start in range(0, len(row), self.rules.pile))

    def _draft(self, line: Sequence[str]) -> None:
        names = {member.player.name for member in self.roster}
        for places in list(self._piles()):
            pile = [self.roster[at] for at in places]
            for at in sorted(places, key=lambda at: line.index(self.roster[at].career.team)):
                leaving, team = self.roster[at], self.roster[at].career.team
                chosen = self.managers[team].draft(leaving, tuple(pile))
                pile.remove(chosen)
                names.add(name := _new_name(names, self.chance))
                worn = {self.roster[place].player.number for place in self._places[team]}
                number = self.chance.choice([each for each in JERSEYS if each not in worn] or [""])
                self.roster[at] = rookie(leaving, chosen, name, number)
                self.moves.append(Signing(team, name, leaving.player.name, chosen.player.name, chosen.talent))

    def _improve(self, record: Standing) -> None:
        team = record.team
        hand, budget = self.chance.sample(self.rules.deck, self.rules.hand), self.rules.budget
        places, purchase = self._places[team], None
        for turned in self.chance.sample(range(DECK_SIZE), len(hand) + 1):
            roster = [self.roster[at] for at in places]
            market = Market(self.rules, tuple(hand), roster, budget, record, purchase)
            if (choice := self.managers[team].buy(market)) is None:
                return
            card, member = choice
            hand.remove(card)
            budget -= card.cost(member)
            bust = self.rules.busts and SUIT_SIZE - turned % SUIT_SIZE <= market.busts_on(card)
            if not bust:
                self._mark(places[roster.index(member)], card.offense, card.defense)
            purchase = Purchase(team, card.name, member.player.name, card.cost(member), label(turned), bust)
            self.moves.append(purchase)

    def _mark(self, at: int, offense: int, defense: int) -> None:
        if offense or defense:
            marked = self.roster[at].career.marked(offense, defense, self.rules.most_marks)
            self.roster[at] = replace(self.roster[at], career=marked)
