"""What a check finds, as plain values and in plain words, for the terminal, JSON and the printed report."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, get_args

from kitgen.game.words import counted, listed
from kitgen.model.ratings import NO_STATISTICS
from kitgen.store.bundled import data_table

Question = Literal["true", "sound", "fair"]
Level = Literal["error", "warning", "note"]  # only an error fails the kit
Status = Literal["verified", "estimated", "house", "failed"]
Verdict = Literal["Yes", "Mostly", "No", "Uneven", "Not tried"]

LOPSIDED: float = data_table("check")["fairness"]["lopsided"]
SURE = 1.96  # standard errors either side, for 95 times in 100
NAMES_SHOWN = 4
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
    printed_head_start: float = 0  # the visitors', in the home game whose two pages a build prints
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


@dataclass(frozen=True)
class Answer:
    question: str
    verdict: Verdict
    reasons: tuple[str, ...]


def headline(report: Report) -> str:
    """Give the verdict in one line."""
    errors, warnings = len(report.found("error")), len(report.found("warning"))
    if errors:
        return f"Do not print yet: {counted(errors, 'problem')} to mend."
    ready = (
        f"Ready to print, with {counted(warnings, 'warning')} to read first."
        if warnings
        else "Ready to print."
    )
    fairness = report.fairness
    if fairness and not fairness.alone and len(fairness.teams) == 2 and (only := fairness.widest).lopsided:
        return (
            f"{ready} It is an uneven game: with {only.titles[0]} at home, "
            f"give {only.titles[1]} a head start of {fairness.printed_head_start:g}."
        )
    return ready


def answers(report: Report) -> list[Answer]:
    """Answer whether each card is true, the kit sound and the game fair."""
    questions: dict[Question, tuple[str, Iterator[str]]] = {
        "true": ("Is each card true?", _truth(report)),
        "sound": ("Is the kit sound?", _soundness(report)),
        "fair": ("Is the game fair?", _fairness(report)),
    }
    return [
        Answer(
            wording, _verdict(report, question), tuple(reasons) or ("This needs a kit that can be played.",)
        )
        for question, (wording, reasons) in questions.items()
    ]


def _verdict(report: Report, question: Question) -> Verdict:
    if report.found("error", question):
        return "No"
    if question == "fair":
        if not report.fairness or report.fairness.alone:
            return "Not tried"
        if report.fairness.widest.lopsided:
            return "Uneven"
    if question == "true":
        if not report.cards:
            return "Not tried"
        estimated = sum(card.plays for card in report.cards if card.status == "estimated")
        mostly_estimated = 2 * estimated > sum(card.plays for card in report.cards)
        if mostly_estimated or any(card.status == "house" for card in report.cards):
            return "Mostly"
    return "Mostly" if report.found("warning", question) else "Yes"


def first_few(names: Sequence[str]) -> str:
    """List the first few names, and count the rest."""
    more = len(names) - NAMES_SHOWN
    return listed([*names[:NAMES_SHOWN], f"{more:,} more"] if more > 1 else list(names))


def _soundness(report: Report) -> Iterator[str]:
    if faults := report.found("error", "sound"):
        yield f"It has {counted(len(faults), 'fault')} that would spoil a game or a page."
    else:
        yield "Every card has 52 places, every plan keeps to its cards' limits, and every possession can end."


def _truth(report: Report) -> Iterator[str]:
    if not report.cards:
        return
    statuses = Counter(card.status for card in report.cards)
    counts = [f"{statuses[each]:,} {each}" for each in get_args(Status) if statuses[each] or each != "house"]
    yield f"Of {counted(len(report.cards), 'card')}: {', '.join(counts)}."
    if house := [f"{card.name} ({card.team})" for card in report.cards if card.status == "house"]:
        yield f"House cards were changed on purpose, and are not held to statistics: {first_few(house)}."
    points = [
        card.measures["points_per_100"]
        for card in report.cards
        if card.measures and card.status != "house" and NO_STATISTICS not in card.estimated
    ]
    if gaps := [abs(each.expected - each.target) for each in points]:
        yield (
            f"In 100 plays a card scores within {fmean(gaps):.1f} points of its target on average, "
            f"and {max(gaps):.1f} at worst."
        )
    if why := Counter(reason for card in report.cards for reason in card.estimated):
        yield f"Estimated: {', '.join(f'{name} ({count:,})' for name, count in why.most_common())}."
    yield from _team_truth(report.teams)
    if report.basic:
        yield str(report.basic)


def _team_truth(teams: Sequence[TeamCheck]) -> Iterator[str]:
    if held := [(team, team.target_points) for team in teams if team.target_points is not None]:
        gap = fmean(abs(team.points.value - target) for team, target in held)
        guessed = all(team.defense_estimated for team, _ in held)
        source = "what their players' lines add up to" if guessed else "the real ones"
        if any(team.real_points is None for team, _ in held):
            source += ", allowing for the defenses that they meet here"
        yield f"On average, teams score within {gap:.1f} points a game of {source}."
    if changed := [team.name for team in teams if team.changed]:
        yield (
            "Teams that were changed or taken out of their season, and those who often meet them, "
            f"are not held to real scores. Changed: {first_few(changed)}."
        )
    if doubts := [team.margin_doubt for team in teams if team.margin_doubt]:
        yield (
            f"Defense is an estimate for {counted(len(doubts), 'team')}, for lack of results. In "
            f"professional and college leagues, that leaves a team's margin off by about {fmean(doubts):.0f} "
            "points a game, and now and then by twice that."
        )
    elif any(team.defense_estimated for team in teams):
        yield "Defense is an estimate, since there were no results to fit it to."


def _fairness(report: Report) -> Iterator[str]:
    if not (fairness := report.fairness):
        return
    yield from _evenness(fairness)
    yield f"Home court gives {fairness.home_court} points, and first possession {fairness.first_possession}."
    sharpest = max(fairness.tricks, key=lambda trick: trick.points.value)
    in_basic = f" In the basic game it was {report.basic.sharp_gain}." if report.basic else ""
    yield f"A sharp coach gained at most {sharpest.points} points a game, with {sharpest.name}.{in_basic}"


def _evenness(fairness: Fairness) -> Iterator[str]:
    if fairness.alone:
        yield f"Only one team, {fairness.alone}, is printed, so its cards have nobody to play."
        return
    widest, pairings = fairness.widest, fairness.pairings
    opening = "The widest gap on a neutral court:" if len(pairings) > 1 else "On a neutral court,"
    start = f"A head start of {widest.handicap:g} for {widest.titles[1]} evens it."
    yield f"{opening} {widest} {start if widest.handicap else 'That is even.'}"
    if len(pairings) > 1 and (lopsided := sum(each.lopsided for each in pairings)):
        yield (
            f"In {lopsided:,} of {len(pairings):,} pairings the favorite wins over {LOPSIDED:.0%} of the "
            "time. The difference between two teams' printed ratings is the head start that evens them."
        )
