"""Groups of options, each declared once as a frozen dataclass.

The command line makes its flags from the fields, an API call takes them as keywords, and everything below
those two passes the value.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, cast

T = TypeVar("T")


@dataclass(frozen=True)
class Flag:
    """How the command line offers a field."""

    help: str
    spelled: str
    metavar: str | None
    parse: Callable[[Any], object] | None


def setting(
    default: T,
    help: str,
    *,
    flag: str = "",
    metavar: str | None = None,
    parse: Callable[[Any], object] | None = None,
) -> T:
    """Declare a field that is also a flag, which is named for the field unless `flag` says otherwise.

    `parse` turns what was typed into the field's value. A field that holds several values may be repeated.
    """
    return field(default=default, metadata={"flag": Flag(help, flag, metavar, parse)})


def take(kind: type[T], options: dict[str, Any]) -> T:
    """Make one group's value of the keywords that belong to it, and remove those from `options`.

    >>> @dataclass(frozen=True)
    ... class Venue:
    ...     neutral: bool = setting(False, "Play without home court.")
    >>> options = {"neutral": True, "seed": 3}
    >>> take(Venue, options), options
    (Venue(neutral=True), {'seed': 3})
    """
    names = [each.name for each in fields(cast(Any, kind))]
    return kind(**{name: options.pop(name) for name in names if name in options})
