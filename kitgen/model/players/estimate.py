"""Fill what a line lacks from the league's baseline."""

from dataclasses import replace

from kitgen.game.line import Line
from kitgen.game.rules import BASELINE_MINUTES, Baseline
from kitgen.model.players.profile import Profile, average, family, ratio
from kitgen.store.bundled import data_table

TUNING = data_table("model")["ratings"]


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
