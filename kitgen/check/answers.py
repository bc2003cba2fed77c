"""The three questions, answered in plain words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from kitgen.check.report import LOPSIDED, Fairness, Question, Report, TeamCheck
from kitgen.game.text.words import counted, listed
from kitgen.model.ratings import NO_STATISTICS

NAMES_SHOWN = 4


@dataclass(frozen=True)
class Answer:
    question: str
    verdict: Literal["Yes", "Mostly", "No", "Uneven", "Not tried"]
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
    pairings = report.fairness.pairings if report.fairness and not report.fairness.alone else ()
    if len(pairings) == 1 and (only := pairings[0]).lopsided:
        return f"{ready} It is an uneven game: give {only.underdog} a head start of {only.handicap:g}."
    return ready


def answers(report: Report) -> tuple[Answer, Answer, Answer]:
    """Answer whether each card is true, the kit sound and the game fair."""

    def answer(question: Question, wording: str, reasons: list[str]) -> Answer:
        if report.found("error", question):
            return Answer(wording, "No", tuple(reasons))
        if not reasons:
            return Answer(wording, "Not tried", ("This needs a kit that can be played.",))
        doubts = report.found("warning", question) or (question == "true" and _partly_unproved(report))
        return Answer(wording, "Mostly" if doubts else "Yes", tuple(reasons))

    broken = len(report.found("error", "sound"))
    sound = (
        f"It has {counted(broken, 'fault')} that would spoil a game or a page."
        if broken
        else "Every card has 52 places, every plan keeps to its cards' limits, and every possession can end."
    )
    fair = answer("fair", "Is the game fair?", _fairness(report))
    if (
        report.fairness
        and fair.verdict != "No"
        and (report.fairness.alone or report.fairness.widest.lopsided)
    ):
        fair = replace(fair, verdict="Not tried" if report.fairness.alone else "Uneven")
    return (
        answer("true", "Is each card true?", _truth(report)),
        answer("sound", "Is the kit sound?", [sound]),
        fair,
    )


def _partly_unproved(report: Report) -> bool:
    """Whether there is a house card, or most of the plays are on estimated ones."""
    estimated = sum(card.plays for card in report.cards if card.status == "estimated")
    return 2 * estimated > sum(card.plays for card in report.cards) or any(
        card.status == "house" for card in report.cards
    )


def _some(names: Sequence[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return listed([*names[:NAMES_SHOWN], f"{more:,} more"] if more > 1 else list(names))


def _truth(report: Report) -> list[str]:
    if not report.cards:
        return []
    statuses = Counter[str](card.status for card in report.cards)
    shown = [
        each for each in ("verified", "estimated", "house", "failed") if statuses[each] or each != "house"
    ]
    counts = ", ".join(f"{statuses[each]:,} {each}" for each in shown)
    reasons = [f"Of {counted(len(report.cards), 'card')}: {counts}."]
    if house := [f"{card.name} ({card.team})" for card in report.cards if card.status == "house"]:
        reasons.append(
            f"House cards were changed on purpose, and are not held to statistics: {_some(house)}."
        )
    points = [
        card.measures["points_per_100"]
        for card in report.cards
        if card.measures and card.status != "house" and NO_STATISTICS not in card.estimated
    ]
    if gaps := [abs(each.expected - each.target) for each in points]:
        reasons.append(
            f"In 100 plays a card scores within {fmean(gaps):.1f} points of its target on average, "
            f"and {max(gaps):.1f} at worst."
        )
    if why := Counter(reason for card in report.cards for reason in card.estimated):
        reasons.append(f"Estimated: {', '.join(f'{name} ({count:,})' for name, count in why.most_common())}.")
    reasons += _team_truth(report.teams)
    if report.basic:
        reasons.append(str(report.basic))
    return reasons


def _team_truth(teams: Sequence[TeamCheck]) -> list[str]:
    reasons = []
    if held := [(team, team.target_points) for team in teams if team.target_points is not None]:
        gap = fmean(abs(team.points.value - target) for team, target in held)
        guessed = all(team.defense_estimated for team, _ in held)
        source = "what their players' lines add up to" if guessed else "the real ones"
        if any(team.real_points is None for team, _ in held):
            source += ", allowing for the defenses that they meet here"
        reasons.append(f"On average, teams score within {gap:.1f} points a game of {source}.")
    if teams and all(team.changed for team in teams):
        reasons.append("These teams do not replay one season, so none is held to real scores.")
    elif changed := [team.name for team in teams if team.changed]:
        reasons.append(
            f"A team that no longer replays its season is not held to real scores: {_some(changed)}."
        )
        if any(team.target_points is None and not team.changed for team in teams):
            reasons[-1] += " Nor is a team that often meets one."
    if doubts := [team.margin_doubt for team in teams if team.margin_doubt]:
        which = (
            "" if all(team.defense_estimated for team in teams) else f" for {counted(len(doubts), 'team')}"
        )
        reasons.append(
            f"Defense is an estimate{which}, for lack of results. In professional and college leagues, that "
            f"leaves a team's margin off by about {fmean(doubts):.0f} points a game, "
            "and now and then by twice that."
        )
    elif any(team.defense_estimated for team in teams):
        reasons.append("Defense is an estimate, since there were no results to fit it to.")
    return reasons


def _fairness(report: Report) -> list[str]:
    if not (fairness := report.fairness):
        return []
    sharpest = max(fairness.tricks, key=lambda trick: trick.points.value)
    return [
        *_evenness(fairness),
        f"Home court is worth {fairness.home_court} points, "
        f"and first possession {fairness.first_possession}.",
        f"The most that a sharp coach gained was {sharpest.points} points a game, with {sharpest.name}."
        + (f" In the basic game it was {report.basic.sharp_gain}." if report.basic else ""),
    ]


def _evenness(fairness: Fairness) -> list[str]:
    if fairness.alone:
        return [f"Only one team, {fairness.alone}, is printed, so its cards have nobody to play."]
    widest, pairings = fairness.widest, fairness.pairings
    start = f"A head start of {widest.handicap:g} for {widest.underdog} evens it."
    gap = f"{widest} {start if widest.handicap else 'That is even.'}"
    if len(pairings) == 1:
        return [gap]
    reasons = [f"The widest gap: {gap}"]
    if lopsided := sum(each.lopsided for each in pairings):
        reasons.append(
            f"In {lopsided:,} of {len(pairings):,} pairings the favorite wins over {LOPSIDED:.0%} of the "
            "time. The difference between two teams' printed ratings is the head start that evens them."
        )
    return reasons
