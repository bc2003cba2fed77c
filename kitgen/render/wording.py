"""Fill a Jinja template with plain data, to make Markdown.

A template has no loader and is given no objects, so it can neither read nor write a file, and its work is
counted, so it cannot run away. Whatever `{{ }}` prints is text, and never Markdown: the punctuation of the
template's own words is swapped for stand-ins while it runs. So whatever punctuation comes out is from a
value, by whichever macro or block it came, and is escaped exactly once.
"""

import json
import re
import string
import traceback
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import lru_cache, wraps
from math import prod
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, nodes, pass_context
from jinja2.runtime import Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from kitgen.game.errors import InputError

LONGEST = 50_000  # characters of Markdown: about fifteen pages
_LARGEST_FILE = 200_000  # bytes
_MOST_BITS = 1000
_MOST_WORK = 10_000_000  # in characters handled; the rule book takes under a twentieth of it
_STEP, _ITEM = 100, 10  # the work of one expression, and of one item of a list
_STAND_INS = "".join(map(chr, range(0xFDD0, 0xFDF0)))  # Unicode keeps these for a program's own use
_ESCAPES = {ord(mark): "\\" + mark for mark in string.punctuation}
_HIDE, _SHOW = str.maketrans(string.punctuation, _STAND_INS), str.maketrans(_STAND_INS, string.punctuation)
_WATCHED = (nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Getitem, nodes.Concat, nodes.BinExpr)

_work: ContextVar[float] = ContextVar("work")


def from_text(markdown: str) -> str:
    """Undo `as_text`, where Markdown itself would not."""
    return re.sub(r"\\(.)", r"\1", markdown)


class Wording:
    """One template file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > _LARGEST_FILE:
                raise InputError(
                    f"{path} is over {_LARGEST_FILE // 1000} kB, the most for a text. Shorten it."
                )
            source = path.read_text(encoding="utf-8-sig")
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
            raise InputError(f"Cannot read {path}: {reason}. Name a text file, saved as UTF-8.") from error
        # A tag that has a line to itself leaves no blank line behind, which would end a list or a table.
        self.source = re.sub(r"^([ \t]*\{[%#](?:(?![%#]\}).)*)([%#]\})\n", r"\1\n\2", source, flags=re.M)
        try:
            self._template = _compile(self.source)
        except TemplateSyntaxError as error:
            problem = str(error.message).rstrip(".")
            fix = "Mend the template."
            if "end of comment" in problem:
                fix = 'A comment begins with "{#". To print those signs, put a space between them.'
            raise InputError(f"{path}, line {error.lineno}: {problem}. {fix}") from error

    def fill(self, data: Mapping[str, object]) -> str:
        """Run the template on plain data, and return its Markdown."""
        plain = json.loads(json.dumps(data))
        try:
            return _run(self._template, plain)
        except Exception as error:  # a template is a program, and may fail in any way
            frames = traceback.extract_tb(error.__traceback__)
            line = next(
                (f", line {each.lineno}" for each in frames[::-1] if each.filename == "<template>"), ""
            )
            fix = (
                f"It may use {', '.join(data)}."
                if isinstance(error, UndefinedError)
                else "Mend the template."
            )
            problem = "a template cannot include other files" if "no loader" in str(error) else error
            kind = Runaway if isinstance(error, Runaway | RecursionError | OverflowError) else InputError
            raise kind(f"{self.path}{line}: {str(problem).rstrip('.')}. {fix}") from error


class Runaway(InputError):
    """A template that would take too long or too much memory."""


def as_text(value: object) -> str:
    """Return markdown that prints as this value, on one line."""
    return _one_line("" if value is None else str(value)).translate(_ESCAPES)


def _run(template: Template, data: Mapping[str, object]) -> str:
    _work.set(0)
    markdown = template.render(_flattened(data))
    if len(markdown) > LONGEST:
        raise Runaway(f"it makes more than {LONGEST:,} characters")
    return markdown.translate(_ESCAPES | _SHOW)


@lru_cache(maxsize=32)
def _compile(source: str) -> Template:
    return _SANDBOX.from_string(_Watch().visit(_SANDBOX.parse(source)).set_environment(_SANDBOX))


def _one_line(text: str) -> str:
    return re.sub(rf"(?:[^\S\xa0]|[{_STAND_INS}])+", " ", text)


def _flattened(value: object) -> Any:
    if isinstance(value, Mapping):
        return {key: _flattened(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_flattened(each) for each in value]
    return _one_line(value) if isinstance(value, str) else value


def _spend(work: float) -> None:
    _work.set(_work.get() + work)
    if _work.get() > _MOST_WORK:
        raise Runaway("it loops too long, or builds a huge number or text")


def _size(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return sum(_ITEM + _size(each) for each in value)
    if isinstance(value, int):
        return _MOST_WORK if value.bit_length() > _MOST_BITS else 0
    return (
        len(value) * (_ITEM if isinstance(value, range) else 1)
        if isinstance(value, str | bytes | range)
        else 0
    )


@pass_context  # so that Jinja does not work anything out while it compiles
def _count(_: Context, value: object) -> object:
    _spend(_STEP + _size(value))
    return value


def _foresee(*operands: object, formats: bool = False) -> None:
    """Pay first for what repeating, padding or replacing could make. A format's widths are in its text."""
    sizes = [abs(each) if isinstance(each, int) else _size(each) for each in operands]
    sizes += [int(width[:12]) for width in re.findall(r"\d{7,}", repr(operands))] if formats else []
    _spend(prod(sorted(filter(None, sizes))[-2:]))


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**", "%"))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            _spend(abs(right) * _MOST_BITS)
        elif not (isinstance(left, int | float) and isinstance(right, int | float)):
            _foresee(left, right, formats=operator == "%")
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, called: Any, /, *args: Any, **kwargs: Any) -> Any:
        _spend(_STEP)
        if not isinstance(called, Macro):
            owner = getattr(getattr(called, "__wrapped__", called), "__self__", None)
            given = [each for name, each in kwargs.items() if not name.startswith("_")]
            _foresee(owner, *args, *given, formats=hasattr(called, "__wrapped__"))
        return _count(context, super().call(context, called, *args, **kwargs))


def _foreseen(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        _foresee(*args, *kwargs.values(), formats=name == "format")
        return function(*args, **kwargs)

    return checked


class _Watch(NodeTransformer):
    """Hides the template's own punctuation, and has every value counted."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.TemplateData):
            node.data = node.data.translate(_HIDE)
        if isinstance(node, (*_WATCHED, nodes.Filter)) and getattr(node, "ctx", "load") == "load":
            return nodes.Filter(node, "counted", [], [], None, None, lineno=node.lineno)
        return node


_SANDBOX = _Sandbox(
    undefined=StrictUndefined,
    finalize=lambda value: "" if value is None else value,
    lstrip_blocks=True,
    optimized=False,
)
_SANDBOX.filters = {name: _foreseen(name, each) for name, each in _SANDBOX.filters.items()}
_SANDBOX.filters["counted"] = _count
del _SANDBOX.globals["lipsum"]
