"""Read our own JSON files into the game's frozen values, and name what is mistyped."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from kitgen.game.errors import BrokenRule, InputError

T = TypeVar("T")
Place = tuple[int | str, ...]
WIDEST_LINE = 200
MOST_MEGABYTES = 50  # a kit of all 351 college teams has about 6


class Misfit(InputError):
    """Data that does not fit its type. `broken` holds those problems that are well typed but unplayable."""

    def __init__(self, problems: Sequence[str], broken: Mapping[Place, str]) -> None:
        super().__init__(*problems)
        self.broken = broken


def read_versioned(
    path: Path, newest: int, upgrade: Callable[[dict[str, Any]], dict[str, Any]] = dict
) -> dict[str, Any]:
    """Read the object in a JSON file, without its "format". One of an older format goes through `upgrade`."""
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise InputError(f"{path} is over {MOST_MEGABYTES} MB, which is the limit. Is it the right file?")
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Look for a missing or extra comma, quote or bracket just before that place."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON text. If you edited it, save it again as UTF-8.") from error
    version = data.pop("format", None) if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise InputError(f'{path} has no "format" number. If kitgen wrote it, put back "format": {newest}.')
    if version > newest:
        raise InputError(
            f"{path} has format {version}, and this kitgen reads up to {newest}. Upgrade kitgen."
        )
    return upgrade(data) if version < newest else dict(data)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def parse(kind: type[T], data: object, source: object) -> T:
    """Build a dataclass from plain data, listing every problem. `source` names the file."""
    try:
        text = json.dumps(data, allow_nan=False, default=str)
    except ValueError as error:
        raise InputError(f"{source} holds NaN or Infinity. Put an ordinary number there.") from error
    try:
        value: T = _adapter(cast(Any, kind)).validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        problems, broken = [], {}
        for each in error.errors():
            cause = each.get("ctx", {}).get("error")
            if isinstance(cause, BrokenRule):
                broken[each["loc"]] = str(cause)
            problems.append(f"{source}: {describe(data, each['loc'])}: {cause or _complaint(each)}")
        raise Misfit(problems, broken) from error
    return value


def _complaint(error: Mapping[str, Any]) -> str:
    if error["type"] == "missing":
        return "this field is missing. Put it back."
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return "there is no such field. Check its spelling, or take it out."
    wanted = error["msg"].removeprefix("Input ").replace("a valid integer", "a whole number")
    return f"{wanted}, not {json.dumps(error['input'], ensure_ascii=False, default=str)[:60]}."


def describe(data: Any, place: Place) -> str:
    """A path such as `Harbor City > Ilija Marković > card`, with names in place of list indexes."""
    words: list[str] = []
    for step in place:
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            data = None
        if isinstance(step, str):
            words.append(step)
        elif words:
            name = data.get("name") if isinstance(data, dict) else None
            words[-1] = name if isinstance(name, str) and name.strip() else f"{words[-1]} {step + 1}"
    return " > ".join(words) or "the top level"


def plain(value: Any) -> Any:
    """A dataclass as JSON data, leaving out the fields that are at a default of None, blank or false."""
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if not is_dataclass(value):
        return value
    return {
        field.name: plain(each)
        for field in fields(value)
        if not (
            (each := getattr(value, field.name)) == field.default and (each in (None, "") or each is False)
        )
    }


def to_json(version: int, value: object) -> bytes:
    """JSON for a person to edit: whatever is small or flat stays on one line."""
    compact = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    return (_laid_out({"format": version} | plain(value), "", compact) + "\n").encode()


def _laid_out(data: Any, indent: str, compact: Callable[[Any], str]) -> str:
    if not isinstance(data, dict | list):
        return compact(data)
    parts = list(data.values()) if isinstance(data, dict) else data
    if indent and not any(isinstance(part, dict) for part in parts):
        line = compact(data)
        if len(line) <= WIDEST_LINE or not any(isinstance(part, list) for part in parts):
            return line
    inner = indent + "  "
    keys = [f"{compact(key)}: " for key in data] if isinstance(data, dict) else [""] * len(data)
    lines = ",\n".join(
        inner + key + _laid_out(part, inner, compact) for key, part in zip(keys, parts, strict=True)
    )
    opening, closing = "{}" if isinstance(data, dict) else "[]"
    return f"{opening}\n{lines}\n{indent}{closing}"
