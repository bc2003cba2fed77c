"""Make a command's flags from the groups of options that it takes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, fields, is_dataclass
from functools import wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import typer

from kitgen.game.options import Flag


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command with a flag for each `setting` of each dataclass among its parameters."""
    parameters = inspect.signature(command).parameters.values()
    groups = {each.name: each.annotation for each in parameters if is_dataclass(each.annotation)}

    @wraps(command)
    def run(**typed: Any) -> None:
        values = {name: _gather(group, typed) for name, group in groups.items()}
        command(**typed, **values)

    expanded = []
    for each in parameters:
        if each.name in groups:
            hints = get_type_hints(each.annotation)
            expanded += [_parameter(field, hints[field.name]) for field in _settings(each.annotation)]
        else:
            expanded.append(each.replace(kind=inspect.Parameter.KEYWORD_ONLY))
    run.__signature__ = inspect.Signature(expanded)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in expanded}
    return run


def _settings(group: Any) -> list[Field[Any]]:
    return [field for field in fields(group) if "flag" in field.metadata]


def _gather(group: Any, typed: dict[str, Any]) -> object:
    """Make a group's value of the flags that were given, and remove them from `typed`."""
    values = {}
    for field in _settings(group):
        value, parse = typed.pop(field.name), field.metadata["flag"].parse
        if isinstance(value, list):
            value = tuple(value) or None
        if _turns_off(field):
            values[field.name] = not value
        elif value is not None:
            values[field.name] = parse(value) if parse else value
    return group(**values)


def _turns_off(field: Field[Any]) -> bool:
    """Whether the flag is such as --no-pdf, for a field that is otherwise true."""
    return field.default is True and "/" not in field.metadata["flag"].spelled


def _parameter(field: Field[Any], hint: Any) -> inspect.Parameter:
    flag: Flag = field.metadata["flag"]
    kind = _typed_as(hint)
    default = field.default if type(field.default) is kind and field.default != "" else None
    spelled = flag.spelled.split() or ["--" + field.name.replace("_", "-")]
    if _turns_off(field):
        default = False
    least = 0 if field.name == "seed" else None
    option = typer.Option(
        *spelled, help=flag.help, metavar=flag.metavar, min=least, show_default=kind is not bool
    )
    return inspect.Parameter(
        field.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind | None, option]
    )


def _typed_as(hint: Any) -> Any:
    """Return the type that the command line reads for a field, which is text unless the field says more."""
    choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = {get_origin(each) or each for each in choices} - {NoneType}
    if kinds & {tuple, list, frozenset, Sequence, Mapping, dict}:
        return list[str]
    return next((kind for kind in (bool, float, int, str, Path) if kind in kinds), str)
