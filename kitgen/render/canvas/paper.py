"""Sizes of paper and cards, and boxes on them. Lengths are in points, from the bottom left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from kitgen.game.errors import InputError, suggest
from kitgen.store.bundled import data_table

T = TypeVar("T")
INCH = 72.0
MM = INCH / 25.4


class Size(NamedTuple):
    width: float
    height: float

    @property
    def turned(self) -> "Size":
        return Size(self.height, self.width)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def inset(self, by: float, vertically: float | None = None) -> "Box":
        """Return the box with a margin taken off every side. The top and bottom may have their own."""
        up = by if vertically is None else vertically
        return Box(self.x + by, self.y + up, self.width - 2 * by, self.height - 2 * up)

    def strip(self, up: float, height: float) -> "Box":
        """Return a strip across the box, which starts so far above its foot."""
        return Box(self.x, self.y + up, self.width, height)


class Paper(NamedTuple):
    title: str
    size: Size
    metric: bool


def find_paper(name: str, kind: str = "paper") -> Paper:
    """Return a size from paper.toml, of the kind "paper" or "card"."""
    known = data_table("paper")[kind]
    if not (found := known.get(name.casefold())):
        raise InputError(f'There is no {kind} size "{name}". {suggest(name, known)}')
    width, height = found["inches"]
    return Paper(found["title"], Size(width * INCH, height * INCH), found.get("metric", False))


def below(room: Box, height: float) -> Box:
    """Return what is left of the room under this much of its top."""
    return room._replace(height=room.height - height)


def beside(room: Box, width: float) -> Box:
    """Return what is left of the room to the right of this much of it."""
    return Box(room.x + width, room.y, room.width - width, room.height)


def top_of(room: Box, height: float) -> Box:
    """Return this much of the room's top."""
    return Box(room.x, room.top - height, room.width, height)


def across(room: Box, shares: Sequence[float], gap: float = 0) -> list[Box]:
    """Return the room cut into columns."""
    unit = (room.width - gap * (len(shares) - 1)) / sum(shares)
    return [
        Box(room.x + unit * sum(shares[:at]) + gap * at, room.y, unit * share, room.height)
        for at, share in enumerate(shares)
    ]


def down(room: Box, count: int, pitch: float = 0) -> list[Box]:
    """Return so many rows from the room's top. They fill it, unless they are `pitch` high."""
    pitch = pitch or room.height / count
    return [Box(room.x, room.top - (at + 1) * pitch, room.width, pitch) for at in range(count)]


def in_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Yield so many items at a time."""
    return (items[start : start + size] for start in range(0, len(items), size))
