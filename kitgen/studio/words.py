"""The studio's labels and limits, and the API's messages put into the words of its pages."""

import tomllib
from typing import Any

from kitgen.game.messages import Option, worded
from kitgen.store.bundled import TEMPLATES

PAGES = TEMPLATES / "studio"
SETTINGS: dict[str, Any] = tomllib.loads((PAGES / "studio.toml").read_text(encoding="utf-8"))


def in_page_words(message: object) -> str:
    """Where a message names an option, name the control that sets it."""
    return worded(message if isinstance(message, str) else str(message), _control).replace("± ", "±\xa0")


def _control(option: Option) -> str:
    if option.name in SETTINGS["ranges"]:
        return f"“{label(option.name, 'ranges')}”"
    words: str = SETTINGS["options"].get(option.name, SETTINGS["command_line_only"])
    return words.format(name=option.name, value=option.value.strip('"'))


def label(name: str, kind: str) -> str:
    known: str = SETTINGS[kind].get(name, name.replace("_", " ").capitalize())
    return known


def file_size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(round(size / 1e3), 1)} KB"
