"""Rates as grades from 1 to 10 against the league, and back again."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from kitgen.game.line import HIGHEST_GRADE, LOWEST_GRADE, Grades
from kitgen.game.rules import BASELINE_MINUTES, Baseline
from kitgen.model.players.profile import Profile, average, ratio
from kitgen.store.bundled import data_table

AVERAGE_GRADE = (LOWEST_GRADE + HIGHEST_GRADE) / 2
HALF_SCALE = AVERAGE_GRADE - LOWEST_GRADE
AVERAGE_PLAYING_TIME = 0.5  # of the game
HIGHEST_SHARE = 0.95
UNBOUNDED = ("drawing_fouls", "rebounding", "defense", "usage", "passing")  # the other rates are shares of a whole
BLOCK_IN_STEALS = 0.6
GRADED_GAMES: int = data_table("model")["ratings"]["graded_games"]


def _rates(profile: Profile, playing_time: float) -> dict[str, float]:
    return {
        "twos": ratio(profile.twos, profile.two_attempts),
        "threes": ratio(profile.threes, profile.three_attempts),
        "range": ratio(profile.three_attempts, profile.output.shots),
        "drawing_fouls": ratio(profile.free_throw_attempts, profile.plays),
        "handling": ratio(profile.turnovers, profile.plays),
        "free_throws": ratio(profile.free_throws, profile.free_throw_attempts),
        "rebounding": ratio(profile.rebounds, profile.minutes),
        "defense": ratio(profile.steals + BLOCK_IN_STEALS * profile.blocks, profile.minutes),
        "usage": ratio(profile.plays, profile.minutes),
        "playing_time": playing_time,
        "passing": ratio(profile.assists, profile.minutes),
    }


@lru_cache(maxsize=8)
def _scales(baseline: Baseline) -> dict[str, tuple[float, float, float]]:
    """For each grade, the rates that 1, 5.5 and 10 stand for."""
    scales = {}
    for name, middle in _rates(average(baseline), AVERAGE_PLAYING_TIME).items():
        low, high = (middle * multiple for multiple in data_table("model")["grades"][name])
        scales[name] = (low, middle, high if name in UNBOUNDED else min(high, max(HIGHEST_SHARE, middle)))
    return scales


def to_grades(profile: Profile, playing_time: float, baseline: Baseline, digits: int = 0) -> Grades:
    """`playing_time` is his share of the game's minutes."""
    grades = {}
    for name, rate in _rates(profile, playing_time).items():
        low, middle, high = _scales(baseline)[name]
        if high == middle:  # nobody in the league does this at all
            grades[name] = float(LOWEST_GRADE)
            continue
        above = (rate - middle) / (high - middle)
        reach = above if above >= 0 else -(rate - middle) / (low - middle)
        grades[name] = round(AVERAGE_GRADE + HALF_SCALE * min(max(reach, -1), 1), digits)
    return Grades(**grades)


def from_grades(grades: Grades, position: str, baseline: Baseline, game_minutes: float) -> Profile:
    """A season that earns these grades. A grade that is left out is the position's average."""
    usual = average(baseline, position)
    typed = {name: grade for name, grade in vars(grades).items() if grade is not None}
    per_40, playing_time = with_grades(usual, AVERAGE_PLAYING_TIME, typed, position, baseline)
    return per_40 * (GRADED_GAMES * playing_time * game_minutes / BASELINE_MINUTES)


def with_grades(
    own: Profile, playing_time: float, grades: Mapping[str, float], position: str, baseline: Baseline
) -> tuple[Profile, float]:
    """The same minutes' play and his playing time, with the rates that these grades name, and his others."""
    rates = _rates(own, playing_time)
    # A shot that he never took has the lowest grade.
    untried = {"twos": own.two_attempts, "threes": own.three_attempts}
    lowest = {name: LOWEST_GRADE for name, attempts in untried.items() if not attempts}
    for name, grade in {**lowest, **grades}.items():
        low, middle, high = _scales(baseline)[name]
        end = high if grade >= AVERAGE_GRADE else low
        rates[name] = middle + (end - middle) * abs(grade - AVERAGE_GRADE) / HALF_SCALE

    def scaled(name: str) -> Profile:
        """His line, or his position's if he has none of this, scaled to the rate."""
        like = own if _rates(own, 0)[name] else average(baseline, position)
        return like * ratio(rates[name] * own.minutes, _rates(like, 0)[name] * like.minutes)

    plays, boards, hands = rates["usage"] * own.minutes, scaled("rebounding"), scaled("defense")
    shots = plays * max(1 - rates["handling"] - rates["drawing_fouls"] / 2, 0.1)
    graded = replace(
        own,
        twos=shots * (1 - rates["range"]) * rates["twos"],
        two_attempts=shots * (1 - rates["range"]),
        threes=shots * rates["range"] * rates["threes"],
        three_attempts=shots * rates["range"],
        free_throws=plays * rates["drawing_fouls"] * rates["free_throws"],
        free_throw_attempts=plays * rates["drawing_fouls"],
        turnovers=plays * rates["handling"],
        offensive_rebounds=boards.offensive_rebounds,
        defensive_rebounds=boards.defensive_rebounds,
        assists=rates["passing"] * own.minutes,
        steals=hands.steals,
        blocks=hands.blocks,
    )
    return graded, rates["playing_time"]
