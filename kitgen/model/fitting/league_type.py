"""Infer which bundled rules a statistics file was played under."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from kitgen.game.line import Entry, by_team
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS
from kitgen.model.fitting.seasons import WHOLE_ROSTER
from kitgen.model.profile import Profile, average, complete, ratio
from kitgen.store.bundled import data_table
from kitgen.store.rules_file import RulesFile, bundled_rules, load_rules

USUAL = "ncaa-men"
USUAL_ADVANTAGE = 4  # another league must be this many times nearer in style
SHORTEST, LONGEST = 0.95, 1.13  # a whole roster's minutes over the game's length; few play every game
EXACTLY = 0.97, 1.05  # the same, for a short roster to be taken as a whole one
FEW_TEAMS = 6


def infer_rules(entries: Sequence[Entry], file_names: str) -> tuple[RulesFile, str]:
    """The likeliest rules, and the reason in a few words."""
    rosters = by_team(entries).values()
    choices = {name: load_rules(name) for name in bundled_rules()}
    if any(entry.source.threes for entry in entries):
        choices = {name: each for name, each in choices.items() if each.rules.threes}
    minutes = minutes_a_game(entries)
    # Part of a roster shows only that games are at least so long.
    long_enough = {name: each for name, each in choices.items() if minutes <= LONGEST * each.rules.minutes}
    whole = median(map(len, rosters)) >= WHOLE_ROSTER
    fitting = {name: each for name, each in long_enough.items() if minutes >= SHORTEST * each.rules.minutes}
    possible = (whole and fitting) or long_enough or choices
    if len(possible) == 1:
        return _by_length(*possible.values())

    words = f" {re.sub('[^a-z]+', ' ', file_names.lower())} "
    teams = {entry.team for entry in entries}
    signs = [sign for sign in data_table("leagues")["signs"] if sign["rules"] in possible]
    for sign in signs:
        if word := next((word for word in sign["words"] if f" {word} " in words), None):
            return possible[sign["rules"]], f'the file\'s name says "{word}"'
        if len(teams) >= FEW_TEAMS and teams <= set(sign.get("teams", ())):
            return possible[sign["rules"]], "the teams are that league's"

    if not minutes:
        if not (points := median(_a_game(rosters, "points"))):
            return choices[USUAL], "nothing points elsewhere"
        limits = data_table("leagues")["by_points"]
        name = next(name for limit, name in limits if points < limit and name in choices)
        return choices[name], f"teams score about {points:.0f} a game"
    filled = [own / POSITIONS for own in _a_game(rosters, "minutes")]
    exact = {
        name: each
        for name, each in possible.items()
        if all(EXACTLY[0] <= own / each.rules.minutes <= EXACTLY[1] for own in filled)
    }
    if len(exact) == 1:
        return _by_length(*exact.values())
    possible = exact or possible
    signs = [sign for sign in signs if sign["rules"] in possible]
    by_style = {sign["rules"] for sign in signs if sign.get("by_style")} or set(possible)
    nearest = min(
        sorted(by_style),
        key=lambda name: _unlikeness(entries, possible[name]) / (USUAL_ADVANTAGE if name == USUAL else 1),
    )
    return possible[nearest], "the play is most like that league's"


def _by_length(only: RulesFile) -> tuple[RulesFile, str]:
    return only, f"games last about {only.rules.minutes} minutes"


def minutes_a_game(entries: Sequence[Entry]) -> float:
    """How long a game the players' minutes fill, for the middle team. 0 if the file does not say."""
    return median(_a_game(by_team(entries).values(), "minutes")) / POSITIONS


def _a_game(rosters: Iterable[Sequence[Entry]], figure: str) -> list[float]:
    return [
        ratio(sum(getattr(entry.source, figure) or 0 for entry in roster), games)
        for roster in rosters
        for games in [max(entry.source.games or 0 for entry in roster)]
    ]


def _unlikeness(entries: Sequence[Entry], rules_file: RulesFile) -> float:
    total = sum((complete(entry.source, entry.position, rules_file.baseline) for entry in entries), Profile())
    league, usual = total * (BASELINE_MINUTES / total.minutes), average(rules_file.baseline)
    figures = (
        "points",
        "plays",
        "turnovers",
        "assists",
        "offensive_rebounds",
        "fouls",
        "free_throw_attempts",
    )
    return sum((ratio(getattr(league, name), getattr(usual, name)) - 1) ** 2 for name in figures)
