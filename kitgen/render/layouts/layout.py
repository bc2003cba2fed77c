"""A layout: the settings in one file of templates/layouts/."""

import re
from dataclasses import dataclass, field
from typing import Literal

from kitgen.game.errors import BrokenRule
from kitgen.render.templates import Templates
from kitgen.store.schema import parse

DEFAULT_LAYOUT = "home"
MOST_OFFSET_MM = 8
_LIMITS = {
    "margins_mm": (4, 50),
    "offset_mm": (-MOST_OFFSET_MM, MOST_OFFSET_MM),
    "bleed_inches": (0, 0.5),
    "services": (0, 0.5),
    "dots_per_inch": (50, 1200),
    "sheet_cells": (2, 10),
    "sheet_pixels": (512, 10000),
    "card_mm": (0.05, 2),
    "board_mm": (0, 2),
    "slack_mm": (0, 10),
    "tab_mm": (4, 15),
}


@dataclass(frozen=True)
class Layout:
    """Each kind reads only some of the settings. The bundled file of that kind says what they are for."""

    kind: Literal["grid", "duplex", "fold", "sheet", "shop", "images", "tts", "box"]
    whole_set: bool = False
    margins_mm: tuple[float, float] = (9, 6)
    flip: Literal["long", "short"] = "long"
    offset_mm: tuple[float, float] = (0, 0)
    bleed_inches: float = 0.125
    services: dict[str, float] = field(default_factory=lambda: {"cards": 0.125})
    dots_per_inch: int = 300
    sheet_cells: tuple[int, int] = (10, 7)
    sheet_pixels: int = 4096
    image_url: str = ""
    card_mm: float = 0.3
    board_mm: float = 0.3
    slack_mm: float = 2
    tab_mm: float = 6
    by_hand: bool = False

    def __post_init__(self) -> None:
        for name, (least, most) in _LIMITS.items():
            value = getattr(self, name)
            numbers = (
                value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            )
            for number in numbers:
                if not least <= number <= most:
                    raise BrokenRule(f'"{name}" holds {number:g}. Make it {least} to {most}.')
        for service in self.services:
            if not re.fullmatch(r"[\w-]+", service):
                raise BrokenRule(f'The service "{service}" names a folder. Use letters, digits and hyphens.')


def load_layout(name: str, templates: Templates) -> Layout:
    return parse(Layout, *templates.settings("layout", name))
