"""The studio's labels and limits, and the API's messages put into the words of its pages."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from kitgen.game.kit import Kit
from kitgen.game.messages import Option, worded
from kitgen.game.team import Team
from kitgen.game.words import listed
from kitgen.render import order
from kitgen.render.canvas.paper import find_paper
from kitgen.render.theme import Templates
from kitgen.stats.inputs import BASES, STAGES
from kitgen.store.bundled import TEMPLATES, data_table

_NO_CONTROL = "\0"
PAGES = TEMPLATES / "studio"
SETTINGS: dict[str, Any] = tomllib.loads((PAGES / "studio.toml").read_text(encoding="utf-8"))
SETTINGS["files"] |= {
    page.file: page.title for page in (*order.PAGES, *order.IN_AN_ORDER, order.SERIES_SHEET)
}
SETTINGS["encodings"] = data_table("reading")["encodings"]["choices"] | SETTINGS["encodings"]
THEMES = {name: SETTINGS["themes"].get(name, name) for name in Templates().names("theme")}
PAPERS = {name: find_paper(name).title for name in data_table("paper")["paper"]}
_CHOICES = {
    "basis": BASES,
    "stage": STAGES,
    "encoding": SETTINGS["encodings"],
    "card": SETTINGS["card_sizes"],
    "theme": THEMES,
    "layout": {name: layout["title"] for name, layout in SETTINGS["layouts"].items()},
}


def in_page_words(message: object) -> str:
    """Where a message names an option, name the control that sets it. Advice that has none is left out."""
    text = worded(message if isinstance(message, str) else str(message), _control)
    sentences = [each for each in re.split(r"(?<=[.?])\s(?=[A-Z\0])", text) if _NO_CONTROL not in each]
    plain = " ".join(sentences) or text.replace(_NO_CONTROL, "that option")
    return re.sub(r"^.*[/\\]kit\.json\b", "The kit's data", plain.replace(" add “", " choose “")).replace(
        "± ", "±\xa0"
    )


def _control(option: Option) -> str:
    if option.name in SETTINGS["ranges"]:
        return f"“{label(option.name, 'ranges')}”"
    if choice := _CHOICES.get(option.name, {}).get(option.value):
        return f"“{choice}” under {SETTINGS['options'][option.name]}"
    words: str = SETTINGS["options"].get(option.name, _NO_CONTROL)
    return words.format(value=option.value.strip('"'))


def label(name: str, kind: str) -> str:
    """Return what the pages call a range, a grade or a field."""
    known: str = SETTINGS[kind].get(name, name.replace("_", " ").capitalize())
    return known


def teams_in_words(kit: Kit, teams: Sequence[Team]) -> str:
    """Name some of a kit's teams."""
    everyone = len(teams) == len(kit.teams) > 2
    return f"All {len(teams)} teams" if everyone else listed([team.title for team in teams])


def look_in_words(chosen: Mapping[str, str]) -> dict[str, str]:
    """Name the paper and theme that a form shows, as a record lists them."""
    return {"Paper": PAPERS.get(chosen["paper"], chosen["paper"]), "Theme": THEMES[chosen["theme"]]}


def when(moment: datetime | str) -> str:
    """Write a moment as the pages show it."""
    time = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return f"{time.day} {time:%b %Y, %H:%M}"
