"""A whole line: every figure present, measured or else estimated from the league's baseline.

A player's size, which says where he belongs on the floor, is read from it too.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean
from typing import Self

from kitgen.game.card import Output
from kitgen.game.line import Line
from kitgen.game.rules import BASELINE_MINUTES, POSITIONS, Baseline
from kitgen.store.bundled import data_table

FREE_THROW_POSSESSIONS = 0.44  # the usual share of a possession that one free throw stands for
TUNING = data_table("model")["ratings"]
# A position's middle, and how far a player's style may move him from it.
LISTED = {
    "PG": (1, 0.4),
    "SG": (2, 0.4),
    "SF": (3, 0.4),
    "PF": (4, 0.4),
    "C": (5, 0.4),
    "G": (1.7, 1),
    "F": (3.8, 1),
}
PRIOR_MINUTES = 60


@dataclass(frozen=True)
class Profile:
    minutes: float = 0
    twos: float = 0
    two_attempts: float = 0
    threes: float = 0
    three_attempts: float = 0
    free_throws: float = 0
    free_throw_attempts: float = 0
    turnovers: float = 0
    offensive_rebounds: float = 0
    defensive_rebounds: float = 0
    assists: float = 0
    steals: float = 0
    blocks: float = 0
    fouls: float = 0

    def __add__(self, other: Self) -> "Profile":
        return Profile(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __mul__(self, factor: float) -> "Profile":
        return Profile(*(figure * factor for figure in vars(self).values()))

    @property
    def output(self) -> Output:
        return Output(
            self.twos,
            self.two_attempts,
            self.threes,
            self.three_attempts,
            self.free_throws,
            self.free_throw_attempts,
            self.turnovers,
        )

    @property
    def points(self) -> float:
        return self.output.points

    @property
    def plays(self) -> float:
        return self.output.plays

    @property
    def rebounds(self) -> float:
        return self.offensive_rebounds + self.defensive_rebounds

    @property
    def possessions(self) -> float:
        ended = self.output.shots + self.turnovers + FREE_THROW_POSSESSIONS * self.free_throw_attempts
        return max(ended - self.offensive_rebounds, ended / 2)

    def without_threes(self) -> "Profile":
        """The same shots, all taken as twos."""
        attempts = self.two_attempts + self.three_attempts
        twos = attempts * ratio(self.twos, self.two_attempts)
        return replace(self, twos=twos, two_attempts=attempts, threes=0, three_attempts=0)

    def in_twos(self) -> "Profile":
        """The same points from the same shots, where every basket is worth two."""
        twos = self.twos + 1.5 * self.threes
        attempts = max(self.two_attempts + self.three_attempts, twos)
        return replace(self, twos=twos, two_attempts=attempts, threes=0, three_attempts=0)

    def line(self, games: float | None = None, digits: int = 3) -> Line:
        figures = dict(vars(self))
        figures["field_goals"] = figures.pop("twos") + self.threes
        figures["field_goal_attempts"] = figures.pop("two_attempts") + self.three_attempts
        figures |= {"points": self.points, "rebounds": self.rebounds} | ({"games": games} if games else {})
        return Line(**{name: round(figure, digits) for name, figure in figures.items()})


def ratio(part: float, whole: float, otherwise: float = 0.0) -> float:
    return part / whole if whole > 0 else otherwise


def from_line(line: Line) -> Profile:
    """A line that is already whole. Whatever it lacks is taken as 0."""
    figures = {name: figure or 0.0 for name, figure in vars(line).items()}
    twos = max(figures["field_goals"] - figures["threes"], 0)
    figures |= {
        "twos": twos,
        "two_attempts": max(figures["field_goal_attempts"] - figures["three_attempts"], twos),
        "three_attempts": max(figures["three_attempts"], figures["threes"]),
        "free_throw_attempts": max(figures["free_throw_attempts"], figures["free_throws"]),
    }
    return Profile(**{name: figures[name] for name in Profile.__dataclass_fields__})


def family(position: str) -> str:
    """Guard, forward or center, by the first position named. Blank if there is none."""
    return {"G": "guard", "F": "forward", "C": "center"}.get(position.split("-")[0][-1:], "")


@lru_cache(maxsize=64)
def average(baseline: Baseline, position: str = "") -> Profile:
    """Forty minutes of an average player at this position, or of the average of a whole lineup."""
    if name := family(position):
        return replace(from_line(getattr(baseline, name)), minutes=BASELINE_MINUTES)
    return (average(baseline, "G") * 2 + average(baseline, "F") * 2 + average(baseline, "C")) * (1 / 5)


def baseline_in_twos(baseline: Baseline) -> Baseline:
    lines = {name: getattr(baseline, name) for name in ("guard", "forward", "center")}
    twos = {name: from_line(line).in_twos().line(line.games) for name, line in lines.items()}
    return Baseline(**twos, home_edge=baseline.home_edge)


def estimated_figures(line: Line) -> tuple[str, ...]:
    """What the ladder needs and the line lacks, in the words that are printed on the card."""
    makes = (line.points, line.field_goals, line.threes, line.free_throws)
    threes_unknown = line.three_attempts is None and _known_makes(line)[1] != 0
    gaps = {
        "shooting": makes.count(None) > 1 or line.field_goal_attempts is None or threes_unknown,
        "free throws": line.free_throw_attempts is None,
        "turnovers": line.turnovers is None,
        "rebounds": line.offensive_rebounds is None and None in (line.rebounds, line.defensive_rebounds),
    }
    return tuple(name for name, missing in gaps.items() if missing)


def complete(line: Line, position: str, baseline: Baseline) -> Profile:
    usual = average(baseline, position)
    offense = _shooting(line, usual, _touch(line, position, baseline))
    attempts = offense.plays / (usual.plays - usual.turnovers)
    offense = replace(offense, turnovers=_or(line.turnovers, usual.turnovers * attempts))
    minutes = line.minutes or _guessed_minutes(line, offense.plays / usual.plays * BASELINE_MINUTES)
    expected = usual * (minutes / BASELINE_MINUTES)
    offensive, defensive = _rebounds(line, expected, ratio(usual.offensive_rebounds, usual.rebounds))
    return replace(
        offense,
        minutes=minutes,
        offensive_rebounds=offensive,
        defensive_rebounds=defensive,
        assists=_or(line.assists, expected.assists),
        steals=_or(line.steals, expected.steals),
        blocks=_or(line.blocks, expected.blocks),
        fouls=_or(line.fouls, expected.fouls),
    )


def _or(measured: float | None, estimate: float) -> float:
    return estimate if measured is None else measured


def _known_makes(line: Line) -> tuple[float | None, float | None, float | None]:
    """Field goals, threes and free throws. Points give any one of them from the other two."""
    points, goals, threes, frees = line.points, line.field_goals, line.threes, line.free_throws
    if points is not None:
        if goals is None and threes is not None and frees is not None:
            goals = max(points - threes - frees, 2 * threes) / 2
        elif threes is None and goals is not None and frees is not None:
            left = points - 2 * goals - frees
            threes = min(left, goals) if left >= 0.5 else 0
        elif frees is None and goals is not None and threes is not None:
            frees = max(points - 2 * goals - threes, 0)
    return goals, threes, frees


def _makes(line: Line, usual: Profile) -> tuple[float, float, float]:
    """Twos, threes and free throws. Points that no column explains are shared out as usual."""
    known = _known_makes(line)
    typical = (usual.twos + usual.threes, usual.threes, usual.free_throws)
    worths = (2, 1, 1)
    unknown = sum(
        worth * each for worth, each, made in zip(worths, typical, known, strict=True) if made is None
    )
    if line.points is not None:
        explained = sum(worth * (made or 0) for worth, made in zip(worths, known, strict=True))
        scale = ratio(max(line.points - explained, 0), unknown)
    elif known[0] is not None:
        scale = ratio(known[0], typical[0])
    else:
        scale = _or(line.field_goal_attempts, 0) / usual.output.shots
    goals, threes, frees = (_or(made, each * scale) for made, each in zip(known, typical, strict=True))
    return max(goals - threes, 0), min(threes, goals), frees


def _shooting(line: Line, usual: Profile, touch: float) -> Profile:
    twos, threes, frees = _makes(line, usual)
    three_attempts = _or(line.three_attempts, threes * ratio(usual.three_attempts, usual.threes, 3) / touch)
    two_attempts = twos * ratio(usual.two_attempts, usual.twos, 2) / touch
    if line.field_goal_attempts is not None:
        three_attempts = min(three_attempts, line.field_goal_attempts - twos)
        two_attempts = line.field_goal_attempts - max(three_attempts, threes)
    free_attempts = _or(
        line.free_throw_attempts, frees * ratio(usual.free_throw_attempts, usual.free_throws, 1)
    )
    return Profile(
        twos=twos,
        two_attempts=max(two_attempts, twos),
        threes=threes,
        three_attempts=max(three_attempts, threes),
        free_throws=frees,
        free_throw_attempts=max(free_attempts, frees),
    )


def _touch(line: Line, position: str, baseline: Baseline) -> float:
    """How much better than usual he is taken to shoot, where attempts are unknown: scorers shoot better."""
    usual = getattr(baseline, family(position) or "forward").per_game("points")
    own = line.per_game("points")
    if own is None or not usual:
        return 1.0
    low, high = TUNING["scorer_limits"]
    return float(min(max((own / usual) ** TUNING["scorer_exponent"], low), high))


def _guessed_minutes(line: Line, from_plays: float) -> float:
    """Players who seldom shoot still play, so the guess leans on games too."""
    if not line.games or line.minutes == 0:
        return from_plays
    return float(2 * from_plays + line.games * TUNING["bench_minutes"]) / 3


def _rebounds(line: Line, expected: Profile, offensive_share: float) -> tuple[float, float]:
    offensive, defensive, total = line.offensive_rebounds, line.defensive_rebounds, line.rebounds
    if total is None:
        return _or(offensive, expected.offensive_rebounds), _or(defensive, expected.defensive_rebounds)
    offensive = _or(offensive, total * offensive_share if defensive is None else max(total - defensive, 0))
    return offensive, _or(defensive, max(total - offensive, 0))


def size(position: str, season: Profile, baseline: Baseline) -> float:
    """From 1, a point guard, to 5, a center: his listed position, refined by his style.

    Big men rebound and block, and guards pass and shoot.
    """
    style = _bigness(season + average(baseline, position) * (PRIOR_MINUTES / BASELINE_MINUTES), baseline)
    listed = [LISTED[name] for name in position.split("-") if name in LISTED]
    if not listed:
        return min(max(3 + 1.2 * style, 1), POSITIONS)
    reach = max(reach for _, reach in listed)
    unusual = style - _bigness(average(baseline, position), baseline)
    return fmean(middle for middle, _ in listed) + min(max(0.7 * unusual, -reach), reach)


def _bigness(profile: Profile, baseline: Baseline) -> float:
    usual = average(baseline)

    def against_usual(figure: str) -> float:
        rate = ratio(getattr(profile, figure), profile.minutes)
        return ratio(rate, getattr(usual, figure) / usual.minutes, 1) - 1

    weights = {"rebounds": 1.2, "blocks": 0.25, "assists": -0.6, "three_attempts": -0.2}
    return sum(weight * against_usual(figure) for figure, weight in weights.items())
