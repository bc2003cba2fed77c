"""What is kept of play beyond one game: the quick-results chart, a league and a dynasty.

The chart is exactly as it is printed, and its ranks count from ace, 1, to king, 13. Of a league only the log
changes, and everything else follows from it. A dynasty is what is remembered beside its kit.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from kitgen.game.card import Card, Defense
from kitgen.game.deck import DECK_SIZE, MOST_CLAIMS, SUIT_SIZE, SUITS
from kitgen.game.errors import BrokenRule
from kitgen.game.naming import meant
from kitgen.game.records import Game
from kitgen.game.team import Team
from kitgen.game.words import listed

MARGIN_CELLS = 2 * SUIT_SIZE  # each rank in red, then in black, from the ace up
MOST_PLAYOFF_TEAMS = 68
HOSTS = {1: "H", 3: "HAH", 5: "HHAAH", 7: "HHAAHAH"}  # where the better seed plays each game of a series
MOST_POINTS = 9999
How = Literal["hand", "quick", "full", "basic"]


@dataclass(frozen=True)
class ChartTeam:
    name: str
    rating: float  # points better than an average team, in whole steps
    scoring: int  # added to the rank of the card that picks the final
    offense: float  # points a game scored above the average
    defense: float  # points a game allowed below it
    full_name: str = ""
    short_name: str = ""  # if it has been renamed, so that `name` is only its key
    other_names: tuple[str, ...] = ()  # that it answers to

    @property
    def title(self) -> str:
        return self.full_name or self.name

    @property
    def short_title(self) -> str:
        return self.short_name or self.name


@dataclass(frozen=True)
class WinRow:
    """The favorite wins on a rank above `beat`. On that very rank it needs `then` or higher, next card."""

    spread: float  # and up to the next row's
    beat: int
    then: int

    @property
    def chance(self) -> float:
        suits = len(SUITS)
        second = (suits * (SUIT_SIZE + 1 - self.then) - (self.beat >= self.then)) / (DECK_SIZE - 1)
        return (SUIT_SIZE - self.beat + second) / SUIT_SIZE


@dataclass(frozen=True)
class MarginColumn:
    spread: float  # and up to the next column's
    margins: tuple[int, ...]


@dataclass(frozen=True)
class FinalsRow:
    """Real finals with one margin, from low scoring to high."""

    margin: int
    losing_scores: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    source: str  # where its numbers came from, in a sentence
    credit: str = ""  # for the statistics, where their license asks for it
    step: float  # points; every spread is a multiple of it
    sigma: float  # points; the width of the normal curve that the win rows follow
    home_edge: float
    teams: tuple[ChartTeam, ...]  # best first, when the chart was made
    win_rows: tuple[WinRow, ...]
    upset_columns: tuple[MarginColumn, ...]
    favorite_columns: tuple[MarginColumn, ...]
    score_columns: tuple[int, ...]  # where each column of finals starts, after the first
    finals: tuple[FinalsRow, ...]

    def __post_init__(self) -> None:
        shown = {row.margin for row in self.finals}
        columns = self.upset_columns + self.favorite_columns
        if not (
            all(
                rows and rows[0].spread == 0
                for rows in (self.win_rows, self.upset_columns, self.favorite_columns)
            )
            and all(len(each.margins) == MARGIN_CELLS and set(each.margins) <= shown for each in columns)
            and all(len(row.losing_scores) == len(self.score_columns) + 1 for row in self.finals)
            and all(max(each.margins) > 0 for each in columns)
        ):
            raise BrokenRule("its tables do not fit together. Undo your edit, or make the chart again.")

    @property
    def has_ties(self) -> bool:
        return any(row.margin == 0 for row in self.finals)

    def team(self, name: str) -> ChartTeam:
        """Find a team by its name or full name, or by words that only one has, such as its nickname."""
        names = [(each.name, *each.other_names, each.short_title, each.title) for each in self.teams]
        return self.teams[meant(name, names, self.title, "team")]

    def with_gains(self, gains: Mapping[str, float]) -> "Chart":
        """Return the chart with these teams better by so many points, to the nearest step."""
        steps = {name: round(points / self.step) for name, points in gains.items()}
        return replace(
            self,
            teams=tuple(replace(t, rating=t.rating + self.step * steps.get(t.name, 0)) for t in self.teams),
        )

    def spread(self, home: ChartTeam, away: ChartTeam, neutral: bool = False) -> float:
        """How much the home team is favored by."""
        return round(home.rating - away.rating + (0 if neutral else self.home_edge), 6)


def hosts(best_of: int) -> list[bool]:
    """Return whether the better seed is at home, for each game that a series may have."""
    if best_of not in HOSTS:
        raise BrokenRule(f"A series cannot be the best of {best_of}. Make it 1, 3, 5 or 7.")
    return [court == "H" for court in HOSTS[best_of]]


@dataclass(frozen=True)
class Playoffs:
    """A seeded knockout. The better seed is at home first, and for the deciding game."""

    teams: int
    best_of: int = 1
    neutral: bool = False

    def __post_init__(self) -> None:
        if not 2 <= self.teams <= MOST_PLAYOFF_TEAMS:
            raise BrokenRule(f"A bracket cannot hold {self.teams} teams. Make it 2 to {MOST_PLAYOFF_TEAMS}.")
        hosts(self.best_of)


@dataclass(frozen=True)
class Score:
    game: int  # its number on the schedule, from 1; the playoffs' numbers follow
    home: int
    away: int
    home_players: dict[str, int] | None = None  # each one's points, as far as they are known
    away_players: dict[str, int] | None = None

    def __post_init__(self) -> None:
        for points in (self.home, self.away):
            if not 0 <= points <= MOST_POINTS:
                raise BrokenRule(f"A team cannot score {points}. Give points from 0 to {MOST_POINTS}.")
        for points, players in ((self.home, self.home_players), (self.away, self.away_players)):
            if players and (min(players.values()) < 0 or sum(players.values()) > points):
                given = listed([f"{name} {scored}" for name, scored in players.items()])
                raise BrokenRule(f"A team that scored {points} cannot have {given}. Correct the points.")


@dataclass(frozen=True)
class LogEntry:
    """The scores that one command added, and that one undo takes back."""

    how: How
    scores: tuple[Score, ...]


@dataclass(frozen=True, kw_only=True)
class League:
    """A league that is kept between sittings."""

    title: str
    paper: str = "letter"
    seed: int = 0
    teams: tuple[str, ...]  # best rated first
    mine: tuple[str, ...] = ()  # the teams whose games wait to be played by hand
    playoffs: Playoffs
    log: tuple[LogEntry, ...] = ()
    rounds: tuple[tuple[Game, ...], ...]  # with none, the playoffs are seeded by rating
    chart: Chart

    def __post_init__(self) -> None:
        named = {team for games in self.rounds for game in games for team in (game.home, game.away)}
        if strangers := (named | set(self.mine)) - set(self.teams) | set(self.teams) - set(self.rated):
            raise BrokenRule(f'"{min(strangers)}" is not one of the league\'s teams. Check its spelling.')
        if self.playoffs.teams > len(set(self.teams)):
            raise BrokenRule(
                f"A league of {len(self.teams)} teams cannot send {self.playoffs.teams} to the playoffs. "
                f"Make it {len(self.teams)} or fewer."
            )
        if self.seed < 0:
            raise BrokenRule(f'"seed" is {self.seed}. Make it 0 or more.')

    @property
    def scheduled(self) -> int:
        return sum(map(len, self.rounds))

    def scores(self) -> dict[int, Score]:
        return {score.game: score for entry in self.log for score in entry.scores}

    @cached_property
    def rated(self) -> dict[str, ChartTeam]:
        """The chart's teams, by name."""
        return {team.name: team for team in self.chart.teams}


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
