"""The small marks on a ladder's cells. They are shapes, since no type may be so small."""

from functools import lru_cache
from math import cos, pi, sin

from kitgen.render.cards.words import CALLED_THREE, HOME, ONE_BIT, WAS_A_THREE

Polygon = list[tuple[float, float]]


def _star(points: int, outer: float, inner: float, y: float = 0) -> Polygon:
    radii = enumerate((outer, inner) * points)
    return [(r * sin(at * pi / points), y + r * cos(at * pi / points)) for at, r in radii]


def _mirrored(*half: tuple[float, float]) -> Polygon:
    return [*half, *((-x, y) for x, y in reversed(half))]


# Each is about one unit high, around the origin. The corner hangs from it.
_SHAPES = {
    HOME: [_mirrored((0, 0.5), (0.5, 0), (0.35, 0), (0.35, -0.48), (0.11, -0.48), (0.11, -0.14))],
    CALLED_THREE: [_star(5, 0.56, 0.25)],
    WAS_A_THREE: [_star(4, 0.13, 0.13, y) for y in (-0.4, 0, 0.4)],
    ONE_BIT: [[(0, 0), (-0.75, 0), (0, -0.75)]],
}


@lru_cache(maxsize=1024)
def mark_path(sign: str, x: float, y: float, size: float) -> str:
    return " ".join(
        f"{x + size * dx:.2f} {y + size * dy:.2f} {'l' if at else 'm'}"
        for polygon in _SHAPES[sign]
        for at, (dx, dy) in enumerate(polygon)
    )
