"""Colors as people write them, in a file, an option or a form."""

import re

from PIL import ImageColor

from kitgen.game.errors import InputError
from kitgen.store.bundled import data_table


def read_color(written: str) -> str | None:
    """Return the color as "#rrggbb", or None if the text is not one.

    >>> [read_color(each) for each in ("Cardinal", "dark green", "0B6B4F", "#fc0", "rgb(0, 0, 128)", "123")]
    ['#a6192e', '#006400', '#0b6b4f', '#ffcc00', '#000080', None]
    """
    plain = re.sub(r"[\s_-]", "", written).casefold()
    if digits := re.fullmatch("(?:0x)?([0-9a-f]{6})", plain):
        return f"#{digits[1]}"
    try:
        return "#" + bytes(ImageColor.getrgb(data_table("colors").get(plain, plain))[:3]).hex()
    except ValueError:
        return None


def parse_color(written: str) -> str:
    """Return the color as "#rrggbb", or refuse it."""
    if color := read_color(written):
        return color
    raise InputError(f'"{written}" is not a color. Give a name such as navy, or digits such as "#1d428a".')
