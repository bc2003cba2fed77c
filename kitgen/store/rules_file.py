"""Rules files: a league's rules, and a baseline for what a statistics file lacks."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from kitgen.game.errors import InputError, suggest
from kitgen.game.rules import Baseline, Rules
from kitgen.game.soundness import MAKES_AND_ATTEMPTS
from kitgen.store.bundled import DATA
from kitgen.store.schema import parse

KEYS = (*(field.name for field in fields(Rules)), "baseline", "based_on")
REMOVABLE = ("one_and_one_from", "overtime_two_shots_from", "foul_out")  # TOML has no null, so `false` serves
DEEPEST = 6  # levels of tables and lists, of which a rules file needs three
SHORTEST_GAME, LONGEST_GAME = 8, 90  # minutes
LARGEST_HOME_EDGE = 30  # points a game
LARGEST_AVERAGE = 100  # of any figure, for one player in 40 minutes


@dataclass(frozen=True)
class RulesFile:
    rules: Rules
    baseline: Baseline


def bundled_rules() -> list[str]:
    return sorted(path.stem for path in (DATA / "rules").glob("*.toml"))


def load_rules(name: str | Path) -> RulesFile:
    """Bundled rules by name, or a user's file, which may be `based_on` bundled rules."""
    if str(name).lower() in bundled_rules():
        path = DATA / "rules" / f"{str(name).lower()}.toml"
    elif not (path := Path(name)).is_file():
        raise InputError(
            f'There are no rules called "{name}". {suggest(str(name), bundled_rules())} '
            "Or give the path of a rules file."
        )
    data = _read(path)
    data |= {key: None for key in REMOVABLE if data.get(key) is False}
    baseline = {"baseline": data.pop("baseline")} if "baseline" in data else {}
    loaded = parse(RulesFile, {"rules": data} | baseline, path)
    if problems := [*_absurd_lengths(loaded.rules), *_absurdities(loaded.baseline)]:
        raise InputError(*(f"{path}: {problem}" for problem in problems))
    return loaded


def _read(path: Path) -> dict[str, Any]:
    try:
        data = {"name": path.stem, "title": path.stem} | tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _refuse_nesting(data, DEEPEST)
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply for a rules file. Write one key a line.") from error
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} is not a rules file ({error}). Write it as TOML, saved as UTF-8."
        ) from error
    if unknown := [key for key in data if key not in KEYS]:
        raise InputError(*(f'{path}: there is no rule "{key}". {_instead(key)}' for key in unknown))
    base = data.pop("based_on", None)
    if base is None:
        return data
    if base not in bundled_rules():
        raise InputError(f'{path}: "based_on" is "{base}". {suggest(str(base), bundled_rules())}')
    return _merged(_read(DATA / "rules" / f"{base}.toml"), data)


def _instead(key: str) -> str:
    in_baseline = key in (field.name for field in fields(Baseline))
    return f'Write it as "baseline.{key}".' if in_baseline else suggest(key, KEYS, 20)


def _refuse_nesting(value: object, levels: int) -> None:
    if levels < 0:
        raise RecursionError
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _refuse_nesting(part, levels - 1)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`changes` laid over `base`."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _absurd_lengths(rules: Rules) -> Iterator[str]:
    if not SHORTEST_GAME <= rules.minutes <= LONGEST_GAME:
        yield f'"minutes" is {rules.minutes}. Make a whole game {SHORTEST_GAME} to {LONGEST_GAME}.'
    elif rules.overtime_minutes > rules.minutes:
        yield f'"overtime_minutes" is {rules.overtime_minutes}. Make it no longer than the game.'


def _absurdities(baseline: Baseline) -> Iterator[str]:
    if abs(baseline.home_edge) > LARGEST_HOME_EDGE:
        yield f'"home_edge" is {baseline.home_edge:g}. Make it 0 to {LARGEST_HOME_EDGE} points a game.'
    for position in ("guard", "forward", "center"):
        line = vars(getattr(baseline, position))
        for name, figure in line.items():
            if (figure or 0) > LARGEST_AVERAGE:
                yield f'the {position}\'s "{name}" is {figure:g}. Make it {LARGEST_AVERAGE} or less.'
        for part, whole in (*MAKES_AND_ATTEMPTS, ("threes", "field_goals")):
            if line[part] > line[whole]:
                yield f'the {position} has more "{part}" than "{whole}". Correct one of them.'
