"""Messages that carry the options that they name, so that each front can word those in its own terms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Option:
    name: str  # the command line's flag, without its dashes
    value: str  # the value that the message suggests, if any
    spelled: str  # as the command line says it


class Message(str):
    """A string in the command line's words, which remembers where it names an option.

    Join it to other text with `+`. An f-string keeps its words, but forgets the options.

    >>> note = "If these are averages, add " + option("basis", "per-game") + "."
    >>> note
    'If these are averages, add --basis per-game.'
    >>> worded(note, lambda named: f"{named.name}={named.value!r}")
    "If these are averages, add basis='per-game'."
    """

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        message = super().__new__(cls, "".join(p.spelled if isinstance(p, Option) else p for p in parts))
        message.parts = parts
        return message

    def __add__(self, after: str) -> str:
        return Message(self, after)

    def __radd__(self, before: str) -> str:
        return Message(before, self)


def option(name: str, value: object = "", *, spelled: str = "") -> str:
    """Such as `--basis per-game`. `spelled` is for whatever is no long flag: `-o`, a command, a field."""
    return Message(Option(name, str(value), spelled or f"--{name} {value}".rstrip()))


def joined(separator: str, texts: Iterable[str]) -> str:
    """As `separator.join(texts)`, but with their options."""
    return Message(*[part for text in texts for part in (separator, text)][1:])


def options_in(text: str | Option) -> list[Option]:
    if isinstance(text, Message):
        return [named for part in text.parts for named in options_in(part)]
    return [text] if isinstance(text, Option) else []


def worded(text: str | Option, name_option: Callable[[Option], str]) -> str:
    """The text with its options in a front's own words. Nothing else changes, whatever it looks like."""
    if isinstance(text, Message):
        return "".join(worded(part, name_option) for part in text.parts)
    return name_option(text) if isinstance(text, Option) else text
