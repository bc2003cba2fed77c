"""Counts and lists, as a sentence gives them."""

from collections.abc import Sequence


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Sequence[object]) -> str:
    """Such as "1, 3 and 5"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def ordinal(number: int | None) -> str:
    if number is None:
        return ""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


def half_points(points: float) -> str:
    """Write a score or a head start, with ½ for a half point.

    >>> [half_points(each) for each in (72, 72.5, 0.5, -2.5)]
    ['72', '72½', '½', '−2½']
    """
    whole, half = divmod(abs(points), 1)
    size = f"{whole:.0f}½".removeprefix("0") if half else f"{whole:.0f}"
    return f"−{size}" if points < 0 else size
