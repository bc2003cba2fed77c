"""The three questions, answered in plain words."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from kitgen.check.report import Question, Report
from kitgen.game.words import counted
from kitgen.model.players.ratings import NO_STATISTICS


@dataclass(frozen=True)
class Answer:
    question: str
    verdict: Literal["Yes", "Mostly", "No", "Not tried"]
    reasons: tuple[str, ...]


def headline(report: Report) -> str:
    errors, warnings = len(report.found("error")), len(report.found("warning"))
    if errors:
        return f"Do not print yet: {counted(errors, 'problem')} to mend."
    return (
        f"Ready to print, with {counted(warnings, 'warning')} to read first."
        if warnings
        else "Ready to print."
    )


def answers(report: Report) -> tuple[Answer, Answer, Answer]:
    def answer(question: Question, wording: str, reasons: list[str]) -> Answer:
        if report.found("error", question):
            return Answer(wording, "No", tuple(reasons))
        if not reasons:
            return Answer(wording, "Not tried", ("This needs a kit that can be played.",))
        doubts = report.found("warning", question) or (question == "true" and _mostly_estimated(report))
        return Answer(wording, "Mostly" if doubts else "Yes", tuple(reasons))

    broken = len(report.found("error", "sound"))
    sound = (
        f"It breaks the game's rules in {counted(broken, 'place')}."
        if broken
        else "Every card has 52 places, every plan keeps to its cards' limits, and every possession can end."
    )
    return (
        answer("true", "Is each card true?", _truth(report)),
        answer("sound", "Is the kit sound?", [sound]),
        answer("fair", "Is the game fair?", _fairness(report)),
    )


def _mostly_estimated(report: Report) -> bool:
    plays = [(card.plays, card.status) for card in report.cards]
    return sum(each for each, status in plays if status == "estimated") > sum(each for each, _ in plays) / 2


def _truth(report: Report) -> list[str]:
    if not report.cards:
        return []
    statuses = Counter(card.status for card in report.cards)
    reasons = [
        f"Of {counted(len(report.cards), 'card')}: {statuses['verified']:,} verified, "
        f"{statuses['estimated']:,} estimated, {statuses['failed']:,} failed."
    ]
    points = [
        card.measures["points_per_100"]
        for card in report.cards
        if card.measures and NO_STATISTICS not in card.estimated
    ]
    if gaps := [abs(each.expected - each.target) for each in points]:
        reasons.append(
            f"In 100 plays a card scores within {fmean(gaps):.1f} points of its target on average, "
            f"and {max(gaps):.1f} at worst."
        )
    if why := Counter(reason for card in report.cards for reason in card.estimated):
        reasons.append(f"Estimated: {', '.join(f'{name} ({count:,})' for name, count in why.most_common())}.")
    if gaps := [
        abs(team.points.value - team.real_points) for team in report.teams if team.real_points is not None
    ]:
        reasons.append(f"Teams score within {fmean(gaps):.1f} points a game of the real ones, on average.")
    if any(team.defense_estimated for team in report.teams):
        reasons.append("Defense is an estimate, since there were no results to fit it to.")
    if report.basic:
        reasons.append(str(report.basic))
    return reasons


def _fairness(report: Report) -> list[str]:
    if not (fairness := report.fairness):
        return []
    widest = max(fairness.pairings, key=lambda pairing: pairing.spread.value)
    sharpest = max(fairness.tricks, key=lambda trick: trick.points.value)
    return [
        f"{'The widest gap: ' * (len(fairness.pairings) > 1)}{widest.favorite} beats {widest.underdog} "
        f"{widest.win_chance.value:.0%} of the time, by {widest.spread} on average. "
        + (f"A head start of {widest.handicap:g} evens it." if widest.handicap else "That is even."),
        f"Home court is worth {fairness.home_court} points, "
        f"and first possession {fairness.first_possession}.",
        f"The most that a sharp coach gained was {sharpest.points} points a game, with {sharpest.name}."
        + (f" In the basic game it was {report.basic.sharp_gain}." if report.basic else ""),
    ]
