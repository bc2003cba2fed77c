"""The calls that a Python user, the command line and the studio share.

Each is loaded when it is first used, so that checking a kit does not wait for pandas or the printer.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kitgen.api.balancing import balance, compare, export_grades
    from kitgen.api.building import build, demo, publish
    from kitgen.api.checking import check
    from kitgen.api.dynasty import run_dynasty
    from kitgen.api.playing import meeting, play, season, simulate
    from kitgen.api.printing import card_png, print_kit
    from kitgen.api.quick import quick_games, rate
    from kitgen.api.reading import inspect
    from kitgen.game.errors import InputError
    from kitgen.gift.making import make_gifts
    from kitgen.store.kit_file import load_kit

_HOMES = {
    "api.balancing": ("balance", "compare", "export_grades"),
    "api.building": ("build", "demo", "publish"),
    "api.checking": ("check",),
    "api.dynasty": ("run_dynasty",),
    "api.playing": ("meeting", "play", "season", "simulate"),
    "api.printing": ("card_png", "print_kit"),
    "api.quick": ("quick_games", "rate"),
    "api.reading": ("inspect",),
    "game.errors": ("InputError",),
    "gift": ("make_gifts",),
    "store.kit_file": ("load_kit",),
}
__all__ = [
    "InputError",
    "balance",
    "build",
    "card_png",
    "check",
    "compare",
    "demo",
    "export_grades",
    "inspect",
    "load_kit",
    "make_gifts",
    "meeting",
    "play",
    "print_kit",
    "publish",
    "quick_games",
    "rate",
    "run_dynasty",
    "season",
    "simulate",
]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"kitgen.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
