"""Colors, written "#rrggbb", and the contrast between them."""

from functools import lru_cache

WHITE = "#ffffff"
BLACK = "#000000"
LEAST_CONTRAST = 4.5  # WCAG 2, level AA, for small text
MOST_INK = 2.4  # the four inks together; DriveThruCards' limit


def rgb(color: str) -> tuple[float, float, float]:
    """Return the red, green and blue, each from 0 to 1."""
    return int(color[1:3], 16) / 255, int(color[3:5], 16) / 255, int(color[5:7], 16) / 255


def cmyk(color: str) -> tuple[float, float, float, float]:
    """Convert to inks, with no press profile. Grays take black ink only, so that small type is sharp."""
    parts = rgb(color)
    light = max(parts)
    if light - min(parts) < (0.07 if light < 0.8 else 0.02):
        return 0, 0, 0, 1 if light < 0.15 else 1 - sum(parts) / 3
    inks = [1 - part / light for part in parts]
    share = min(1, (MOST_INK - 0.005 - (1 - light)) / sum(inks))
    return inks[0] * share, inks[1] * share, inks[2] * share, 1 - light


@lru_cache(maxsize=1024)
def mix(color: str, other: str, share: float) -> str:
    """Return `color`, moved this share of the way to `other`."""
    parts = (round(255 * (a + (b - a) * share)) for a, b in zip(rgb(color), rgb(other), strict=True))
    return "#" + bytes(parts).hex()


def luminance(color: str) -> float:
    """Return how light a color looks, as WCAG measures it."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """Return WCAG's ratio between two colors, from 1 to 21."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def text_on(ground: str) -> str:
    """Return white or black, whichever reads on this ground. One of them always does."""
    return WHITE if contrast(WHITE, ground) >= LEAST_CONTRAST else BLACK


@lru_cache(maxsize=1024)
def readable(color: str, ground: str = WHITE) -> str:
    """Return the color, darkened just enough to be read on a light ground."""
    while contrast(color, ground) < LEAST_CONTRAST:
        color = mix(color, BLACK, 0.05)
    return color
