"""The numbers of the off-season. The program plays by them, and the printed rules quote them."""

from dataclasses import dataclass

from kitgen.game.leagues.dynasty import Career
from kitgen.game.odds import exact_output
from kitgen.game.rules import Bonus, Rules
from kitgen.league.dynasty.careers import Member
from kitgen.league.season.standings import Standing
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
        return member.touches * bool(self.offense) + member.stretches * bool(self.defense)


@dataclass(frozen=True, kw_only=True)
class OffSeasonRules:
    """data/dynasty.toml says what each field is for."""

    most_marks: int
    hand: int
    pile: int
    line_share: float
    talent_a_claim: int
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

    def talent(self, member: Member, bonus: Bonus) -> int:
        """The worth of a card with no marks: its points per 100 plays, and its claims."""
        career = member.career
        points = exact_output(career.card, member.player.free_throw, bonus).points_per_100
        return round(points) + self.talent_a_claim * career.claims.net

    def fits(self, card: Improvement, career: Career) -> bool:
        """Whether the player has room for all of the card's marks."""
        after = career.marked(card.offense, card.defense, self.most_marks)
        return (after.offense, after.defense) == (
            career.offense + card.offense,
            career.defense + card.defense,
        )


def off_season_rules(rules: Rules) -> OffSeasonRules:
    table = dict(data_table("dynasty"))
    del table["balance"]
    career = table.pop("career")["school" if rules.name in table.pop("school_rules") else "professional"]
    return parse(OffSeasonRules, table | career, "data/dynasty.toml")
