"""What a check finds. These are plain values, for the terminal, JSON and the printed report alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from kitgen.store.bundled import data_table

Question = Literal["true", "sound", "fair"]
Level = Literal["error", "warning", "note"]  # only an error fails the kit
Status = Literal["verified", "estimated", "failed", "house"]

LOPSIDED: float = data_table("check")["fairness"]["lopsided"]
MEASURE_NAMES = {
    "points_per_100": "points per 100 plays",
    "field_goal_percent": "FG%",
    "threes_per_100": "threes per 100 plays",
    "free_throw_percent": "FT%",
    "free_throw_attempts_per_100": "free throws per 100 plays",
    "turnovers_per_100": "turnovers per 100 plays",
    "rebound_percent": "rebounds per 100 misses",
}
RANGE_NAMES = {  # as a card prints them
    "three": "+3",
    "two": "+2",
    "shooting_foul": "2 SHOTS",
    "foul": "FOUL",
    "turnover": "TURN",
    "rebound": "REBOUND",
    "miss": "MISS",
    "missed_three": "MISS 3",
    "free_throw": "FREE THROW",
}


@dataclass(frozen=True)
class Finding:
    question: Question
    level: Level
    message: str
    team: str = ""
    player: str = ""
    team_title: str = ""  # as the team is printed, where that is known

    def __str__(self) -> str:
        team = self.team_title or self.team
        who = f"{self.player} ({team})" if self.player else team
        return f"{who}: " + self.message if who else self.message


@dataclass(frozen=True)
class Measure:
    source: float | None  # the raw line; None if it has nothing to measure
    target: float  # after topping up and schedule correction
    expected: float  # the card's exact odds
    simulated: float


@dataclass(frozen=True)
class CardCheck:
    name: str
    team: str
    status: Status
    estimated: tuple[str, ...]  # why it cannot be called verified
    plays: float  # in the source line
    measures: Mapping[str, Measure]  # by the keys of MEASURE_NAMES; empty for a card that breaks the rules
    uncertainty: float  # of the simulated points per 100 plays, 95 times in 100
    draft_value: float

    @property
    def passed(self) -> bool:
        return self.status != "failed"


@dataclass(frozen=True)
class Estimate:
    """A simulated or forecast figure. The truth lies within `uncertainty` of it 95 times in 100."""

    value: float
    uncertainty: float

    def __str__(self) -> str:
        return f"{self.value:z.1f} ± {self.uncertainty:.1f}"


@dataclass(frozen=True)
class TeamCheck:
    """Points a game: on the real schedule if the kit has results, or else against the whole league."""

    name: str
    real_points: float | None
    real_allowed: float | None
    points: Estimate
    allowed: Estimate
    defense_estimated: bool
    target_points: float | None = None  # what it is held to, if anything
    margin_doubt: float = 0.0  # how far an estimated defense usually leaves its margin from the real one
    changed: bool = False  # on purpose, so that its season no longer says what it should score


@dataclass(frozen=True)
class Distribution:
    """The share of games with each whole value. `real` is empty when the kit has no results."""

    simulated: Mapping[int, float]
    real: Mapping[int, float]


@dataclass(frozen=True)
class Pairing:
    """On a neutral court."""

    favorite: str
    underdog: str
    spread: Estimate
    win_chance: Estimate  # the favorite's, 0 to 1
    handicap: float  # the underdog's head start; a half point wins a tie
    titles: tuple[str, str]  # the favorite's and the underdog's, as they are printed

    @property
    def lopsided(self) -> bool:
        return self.win_chance.value > LOPSIDED

    def __str__(self) -> str:
        share = f"{self.win_chance.value:.0%}".replace("100%", "over 99%")
        return f"{self.titles[0]} beats {self.titles[1]} {share} of the time, by {self.spread} on average."


@dataclass(frozen=True)
class Trick:
    """What a coach gains against the same team played by its printed plan."""

    name: str
    points: Estimate
    wins: float  # his share of the games


@dataclass(frozen=True)
class Fairness:
    teams: tuple[str, ...]  # those that were paired, strongest first
    pairings: tuple[Pairing, ...]
    margin_sd: float
    home_court: Estimate  # points a game
    first_possession: Estimate
    tricks: tuple[Trick, ...]
    alone: str = ""  # the team, if only one is printed; the pairings are then those of the whole kit

    @property
    def widest(self) -> Pairing:
        return max(self.pairings, key=lambda each: (each.lopsided, each.spread.value))


@dataclass(frozen=True)
class BasicCheck:
    """One pairing of the basic game, played by its solitaire coach. Pairs are (home, away)."""

    teams: tuple[str, str]
    points: tuple[float, float]
    full_points: tuple[float, float] | None  # in the full game; None if the pages were evened instead
    home_wins: float
    margin_sd: float
    worst_chart: float  # its distance from its card, in points per 100 possessions
    sharp_gain: Estimate  # points a game, from the best use of circles, order and crunch time that we know
    findings: tuple[Finding, ...]

    @property
    def passed(self) -> bool:
        return all(finding.level != "error" for finding in self.findings)

    def __str__(self) -> str:
        full = " (full game: {:.1f}–{:.1f})".format(*self.full_points) if self.full_points else ""
        score = "{:.1f}–{:.1f}".format(*self.points)
        return f"In the basic game {self.teams[0]} and {self.teams[1]} average {score}{full}."


@dataclass(frozen=True)
class Report:
    """A kit that is not sound cannot be played, so it has no teams, distributions or fairness."""

    findings: tuple[Finding, ...]
    cards: tuple[CardCheck, ...] = ()
    teams: tuple[TeamCheck, ...] = ()
    scores: Distribution | None = None  # one team's points
    margins: Distribution | None = None  # home minus away
    fairness: Fairness | None = None
    seed: int = 0
    basic: BasicCheck | None = None  # for the pairing that a build prints

    @property
    def passed(self) -> bool:
        return not self.found("error")

    def found(self, level: Level, question: Question | None = None) -> list[Finding]:
        return [each for each in self.findings if each.level == level and question in (None, each.question)]
