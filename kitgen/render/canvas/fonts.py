"""Which font prints each character, and how wide a text is."""

import struct
import threading
import unicodedata
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from kitgen.game.errors import InputError
from kitgen.render.theme import FontFiles, Templates

Style = Literal["display", "body", "bold", "italic"]

SIGNS_FONT = "KitgenSigns.ttf"  # ♠♦♥♣ ↺ ⛨ ⌂ ★ ◥ ⋮ ● ○ □ and the die faces ⚀ to ⚅
RED_SUITS = "♦♥"
MISSING = "□"  # printed in place of a character that no font has
_SHAPED = (("\u0900", "\u109f"), ("\u1780", "\u18af"))  # Devanagari to Myanmar; Khmer and Mongolian
_EMBEDDING = threading.Lock()


class Font(TTFont):
    def addObjects(self, doc: Any) -> None:
        """Embedding moves a cursor in the font's file, so threads take turns."""
        with _EMBEDDING:
            super().addObjects(doc)

    def has(self, character: str) -> bool:
        return bool(self.face.charToGlyph.get(ord(character)))

    @cached_property
    def plain(self) -> frozenset[str]:
        """Its commonest characters, which need no special care."""
        return frozenset(filter(self.has, map(chr, range(ord(" "), ord("~") + 1)))) | set(
            filter(self.has, "–·±")
        )


class FontSpan(NamedTuple):
    font: str  # its name in ReportLab
    text: str
    red: bool


class Setting(NamedTuple):
    """A text, ready to print."""

    runs: tuple[FontSpan, ...]
    width: float  # at a size of 1
    missing: str  # the characters that no font has
    right_to_left: bool
    needs_shaping: bool  # its letters join or change places, as in the scripts of India


@cache
def _load(path: Path) -> Font:
    try:
        font = Font(f"font-{str(path).encode().hex()}", str(path))
    except (TTFError, OSError, struct.error, LookupError, ValueError) as error:
        raise InputError(
            f"Cannot use the font {path}: {error}. Use a TrueType (.ttf) font that may be embedded."
        ) from error
    pdfmetrics.registerFont(font)
    return font


def font_chains(files: FontFiles, templates: Templates) -> dict[str, tuple[Font, ...]]:
    """For each style, the fonts to try in turn: its own, our signs, the user's others, the other styles'."""
    main = {style: templates.find(f"fonts/{name}") for style, name in vars(files).items()}
    own = templates.own_fonts
    spare = [templates.find(f"fonts/{SIGNS_FONT}"), *own, main["body"], main["display"]]
    return {style: tuple(map(_load, dict.fromkeys([path, *spare]))) for style, path in main.items()}


@lru_cache(maxsize=8192)
def set_text(text: str, chain: tuple[Font, ...]) -> Setting:
    if text and (main := chain[0]).plain.issuperset(text):
        return Setting((FontSpan(main.fontName, text, False),), main.stringWidth(text, 1), "", False, False)
    letters, missing = [], ""
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
            continue  # joiners, direction marks and variation selectors have no shape of their own
        if character.isspace() and character != "\xa0":
            character = " "
        font = next((font for font in chain if font.has(character)), None)
        if font is None:
            missing += character
            character = MISSING
            font = next(font for font in chain if font.has(MISSING))
        letters.append((font.fontName, character))
    runs = tuple(
        FontSpan(name, "".join(character for _, character in run), red)
        for (name, red), run in groupby(letters, lambda letter: (letter[0], letter[1] in RED_SUITS))
    )
    return Setting(
        runs,
        width=sum(pdfmetrics.stringWidth(run.text, run.font, 1) for run in runs),
        missing="".join(dict.fromkeys(missing)),
        right_to_left=any(unicodedata.bidirectional(character) in ("R", "AL") for character in text),
        needs_shaping=any(first <= character <= last for character in text for first, last in _SHAPED),
    )
