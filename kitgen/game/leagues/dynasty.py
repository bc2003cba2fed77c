"""What a dynasty remembers beside its kit: each player's year and marks, the draft line, and the past."""

from dataclasses import dataclass, replace

from kitgen.game.card import Card, Defense
from kitgen.game.deck import MOST_CLAIMS
from kitgen.game.errors import BrokenRule
from kitgen.game.team import Team


@dataclass(frozen=True, kw_only=True)
class Career:
    """A player's card as it was first printed, and the marks pencilled on it since."""

    team: str
    name: str
    year: int  # from 1
    card: Card
    claims: Defense
    offense: int = 0  # each turns a missed two into +2, or the other way about
    defense: int = 0  # each adds a stop or takes away a lapse, or the other way about

    def __post_init__(self) -> None:
        if self.year < 1:
            raise BrokenRule(f'"year" is {self.year}. Make it 1 or more.')

    def marked(self, offense: int, defense: int, most: int) -> "Career":
        """With these marks added. One that goes past `most`, or that the card has no room for, is lost."""
        net = self.claims.net
        return replace(
            self,
            offense=max(min(self.offense + offense, most, self.card.miss), -most, -self.card.two),
            defense=max(min(self.defense + defense, most, MOST_CLAIMS - net), -most, -MOST_CLAIMS - net),
        )

    @property
    def marked_card(self) -> Card:
        return replace(self.card, two=self.card.two + self.offense, miss=self.card.miss - self.offense)

    @property
    def marked_claims(self) -> Defense:
        """A mark crosses out the highest claim of the other kind, and only failing that adds one."""
        counts = dict(vars(self.claims))
        others, own = (
            (("foul", "rebound", "basket"), "miss")
            if self.defense > 0
            else (("miss", "steal", "block"), "basket")
        )
        for _ in range(abs(self.defense)):
            if crossed := next((name for name in others if counts[name]), None):
                counts[crossed] -= 1
            else:
                counts[own] += 1
        return Defense(**counts)


@dataclass(frozen=True, kw_only=True)
class SeasonRecord:
    """The first season's average team is rated 100, and one that would outscore it by 5% is rated 105."""

    season: int
    champion: str
    mean_rating: float
    rating_sd: float
    points_per_game: float  # a team
    ratings: dict[str, float]
    wins: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Dynasty:
    title: str
    draft_line: tuple[str, ...] = ()  # drawn up after the first season
    careers: tuple[Career, ...]
    past: tuple[SeasonRecord, ...] = ()
    yardstick: Team  # a middling team of the first season, which never changes
    par: float  # the first season's mean percentage over the yardstick

    @property
    def season(self) -> int:
        """The one that is next to be played."""
        return len(self.past) + 1
