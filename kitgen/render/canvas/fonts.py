"""Which font prints each character, and in what order and shape.

ReportLab embeds the theme's fonts. Any other font is set by HarfBuzz, which joins and places the letters of
every script and reads every kind of font file, and its letters are drawn as outlines.
"""

import re
import struct
import sysconfig
import threading
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from os.path import expandvars
from pathlib import Path
from typing import Any, Literal, NamedTuple

import uharfbuzz as harfbuzz
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from kitgen.game.errors import InputError
from kitgen.render.theme import FontFiles, Templates
from kitgen.store.bundled import TEMPLATES, data_table

Style = Literal["display", "body", "bold", "italic"]
Point = tuple[float, float]

SIGNS_FONT = "KitgenSigns.ttf"  # ♠♦♥♣ ↺ ⛨ ⌂ ★ ◥ ⋮ ● ○ □ and the die faces ⚀ to ⚅
RED_SUITS = "♦♥"
MISSING = "□"  # printed in place of a character that no font has
MOST_MEGABYTES = 64  # a font with all of Chinese, Japanese and Korean, in every weight, has about 35
UNITS = 1000  # of an outline, to the type size
_NEEDS_SHAPING = re.compile("[\u0590-\u18af\ufb1d-\ufefc]")  # Hebrew to Mongolian, and their ligatures
_JOINERS = "\u200c\u200d"
_DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "9", "AN": "9"}  # Unicode's classes; the rest are neutral
_PHRASE = re.compile(r"^R[^L]*$|R(?:[^LR(]*R| ?\([^L()]*\))*(?: 9+)?|[^R]+")  # of those directions
_PHRASE_PART = re.compile(r"R+|9+(?:[.,:/-]9+)*|.")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_EMBEDDING = threading.Lock()


class EmbeddedFont(TTFont):
    """A plain TrueType font, for letters that stand side by side."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"font-{str(path).encode().hex()}", str(path), asciiReadable=False)
        characters = (chr(code) for code, glyph in self.face.charToGlyph.items() if glyph)
        self.characters = frozenset(
            each for each in characters if each.isprintable() and not _NEEDS_SHAPING.match(each)
        )
        pdfmetrics.registerFont(self)

    def addObjects(self, doc: Any) -> None:
        """Embedding moves a cursor in the font's file, so threads take turns."""
        with _EMBEDDING:
            super().addObjects(doc)

    def run(self, text: str, right_to_left: bool) -> "TextRun":
        """Set text that this font has."""
        return TextRun(self, text, sum(map(self.face.charWidths.__getitem__, map(ord, text))) / UNITS)

    def operators(self, text: str, size: float, canvas: Any) -> str:
        """Return the PDF operators that show the text. ReportLab's text objects take three times as long."""
        return " ".join(
            f"{self.getSubsetInternalName(subset, canvas._doc)} {size:.3f} Tf <{codes.hex()}> Tj"
            for subset, codes in self.splitString(text, canvas._doc)
        )


class OutlinedFont:
    """Any font, at a regular or a bold weight."""

    def __init__(self, face: Any, bold: bool) -> None:
        self.characters = frozenset(map(chr, face.unicodes))
        self._font = harfbuzz.Font(face)
        self._font.scale = (UNITS, UNITS)
        self._font.set_variations({"wght": 700 if bold else 400})
        if bold and self._font.get_style_value(harfbuzz.StyleTag.WEIGHT) < 600:
            self._font.synthetic_bold = (0.035, 0.03, False)

    def run(self, text: str, right_to_left: bool) -> "TextRun":
        """Shape text that this font has."""
        glyphs, pen, x = harfbuzz.Buffer(), _PathPen(), 0
        glyphs.add_str(text)
        glyphs.direction = "rtl" if right_to_left else "ltr"
        glyphs.guess_segment_properties()
        harfbuzz.shape(self._font, glyphs)
        for glyph, place in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
            pen.origin = (x + place.x_offset, place.y_offset)
            self._font.draw_glyph_with_pen(glyph.codepoint, pen)
            x += place.x_advance
        # A PDF holds its text from left to right, and whatever reads it turns it round again.
        return TextRun(
            _unseen_font(text), text[::-1] if right_to_left else text, x / UNITS, " ".join(pen.path)
        )


class _PathPen:
    """Writes outlines as PDF operators. HarfBuzz names the methods."""

    def __init__(self) -> None:
        self.path: list[str] = []
        self.origin: Point = (0, 0)
        self._last: Point = (0, 0)

    def _add(self, operator: str, *points: Point) -> None:
        self.path += [f"{self.origin[0] + x:.0f} {self.origin[1] + y:.0f}" for x, y in points] + [operator]
        self._last = points[-1]

    def moveTo(self, point: Point) -> None:
        self._add("m", point)

    def lineTo(self, point: Point) -> None:
        self._add("l", point)

    def curveTo(self, *points: Point) -> None:
        self._add("c", *points)

    def qCurveTo(self, handle: Point, end: Point) -> None:
        handles = [((x + 2 * handle[0]) / 3, (y + 2 * handle[1]) / 3) for x, y in (self._last, end)]
        self._add("c", *handles, end)

    def closePath(self) -> None:
        self.path.append("h")


Font = EmbeddedFont | OutlinedFont


class FontChain(NamedTuple):
    """The fonts to try in turn for one style. After them come those of data/fonts.toml."""

    fonts: tuple[Font, ...]
    bold: bool


class TextRun(NamedTuple):
    """Text in one font and color."""

    font: EmbeddedFont
    text: str
    width: float  # at a size of 1
    outline: str | None = None  # the path that is seen in place of the text, which can still be searched


class Setting(NamedTuple):
    """A text, ready to print from left to right."""

    runs: tuple[TextRun, ...]
    width: float  # at a size of 1
    missing: str  # the characters that no font has


@cache
def _load(path: Path, bold: bool = False, embed: bool = False) -> Font:
    """A font is embedded if that is asked for, and ReportLab can do it at the right weight."""
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1e6:
            raise InputError(f"The font {path} is over {MOST_MEGABYTES} MB. Use a file of one typeface.")
        face = harfbuzz.Face(path.read_bytes())
        if not {"glyf", "CFF ", "CFF2"} & set(face.table_tags) or not face.unicodes:
            raise ValueError("it holds no letters")
        if embed and "glyf" in face.table_tags and not face.has_var_data:
            return _embedded(path)
        return OutlinedFont(face, bold)
    except (TTFError, OSError, struct.error, LookupError, ValueError) as error:
        raise InputError(f"Cannot use the font {path}: {error}. Use a TrueType or OpenType font.") from error


_embedded = cache(EmbeddedFont)


def signs_font() -> EmbeddedFont:
    """Return our font of suits and signs."""
    return _embedded(TEMPLATES / "fonts" / SIGNS_FONT)


@cache
def sign_outline(sign: str) -> TextRun:
    """Return one of our signs as a shape, for a place that is too small for type."""
    return _load(TEMPLATES / "fonts" / SIGNS_FONT).run(sign, False)


def _unseen_font(text: str) -> EmbeddedFont:
    """Return the font for the invisible text under outlines: the signs font, taught to take these letters."""
    font = signs_font()
    for table in (font.face.charToGlyph, font.face.charWidths):
        table.update({ord(each): table[ord(MISSING)] for each in text if ord(each) not in table})
    return font


def font_chains(files: FontFiles, templates: Templates) -> dict[str, FontChain]:
    """List each style's fonts in turn: its own, our signs, the user's others, the other styles'."""
    main = {style: templates.find(f"fonts/{name}") for style, name in vars(files).items()}
    chains = {}
    for style, path in main.items():
        bold = style in ("display", "bold")
        own = [_load(each, bold) for each in templates.own_fonts]
        first, *others = (_load(each, bold, embed=True) for each in (path, main["body"], main["display"]))
        chains[style] = FontChain((first, signs_font(), *own, *others), bold)
    return chains


@cache
def _spare_files(bold: bool) -> list[Path]:
    table, places = data_table("fonts"), {"templates": TEMPLATES, "packages": sysconfig.get_path("purelib")}
    folders = [Path(expandvars(each).format(**places)).expanduser() for each in table["folders"]]
    files = [path for folder in folders for path in sorted(folder.rglob("*.[ot]t[fc]"))]
    patterns = [*table["bold"], *table["regular"]] if bold else table["regular"]
    return [path for pattern in patterns for path in files if path.match(pattern)]


@lru_cache(maxsize=4096)
def _font_for(character: str, fonts: FontChain) -> Font | None:
    for font in fonts.fonts:
        if character in font.characters:
            return font
    for path in _spare_files(fonts.bold):
        with suppress(InputError):  # one of the computer's fonts, which the user did not ask for
            if character in (font := _load(path, fonts.bold)).characters:
                return font
    return None


@lru_cache(maxsize=16384)
def set_text(text: str, fonts: FontChain) -> Setting:
    """Find each character's font, and put the text in the order and the shapes in which it is printed."""
    main = fonts.fonts[0]
    main_has_all = isinstance(main, EmbeddedFont) and main.characters.issuperset(text)
    if text and main_has_all and unicodedata.is_normalized("NFC", text) and set(RED_SUITS).isdisjoint(text):
        run = main.run(text, False)
        return Setting((run,), run.width, "")
    runs, missing = [], ""
    for piece, right_to_left in left_to_right(_printable(text)):
        letters: list[tuple[Font, str]] = []
        for character in piece:
            if character in _JOINERS:
                if letters and isinstance(letters[-1][0], OutlinedFont):
                    letters.append((letters[-1][0], character))
            elif font := _font_for(character, fonts):
                letters.append((font, character))
            else:
                missing += character
                letters.append((signs_font(), MISSING))
        own = [
            font.run("".join(character for _, character in group), right_to_left)
            for (font, _), group in groupby(letters, lambda letter: (letter[0], letter[1] in RED_SUITS))
        ]
        runs += own[::-1] if right_to_left else own
    return Setting(tuple(runs), sum(run.width for run in runs), "".join(dict.fromkeys(missing)))


def _printable(text: str) -> str:
    """Make every space a plain one, and drop direction marks and variation selectors, which have no shape."""
    text = re.sub("[\ufe00-\ufe0f]", "", re.sub(r"\s", " ", unicodedata.normalize("NFC", text)))
    return "".join(each for each in text if each in _JOINERS or unicodedata.category(each) != "Cf")


def left_to_right(text: str) -> list[tuple[str, bool]]:
    """Cut a line into pieces as they stand on the page, and say whether each is read from the right.

    Our pages run from the left. So only a phrase in a right-to-left script is turned round, with the numbers
    that follow its words, unless the line begins in such a script and has no other.

    >>> [piece for piece, _ in left_to_right("#7 עומרי כספי 23, Haifa")]
    ['#7 ', '23', ' ', 'כספי', ' ', 'עומרי', ', Haifa']
    """
    if not _NEEDS_SHAPING.search(text):
        return [(text, False)]
    kinds = ""
    for character in text:
        direction = unicodedata.bidirectional(character)
        kinds += kinds[-1] if kinds and direction in ("NSM", "BN") else _DIRECTIONS.get(direction, character)
    pieces = []
    for phrase in _PHRASE.finditer(kinds):
        if "R" not in phrase[0]:
            pieces.append((text[phrase.start() : phrase.end()], False))
            continue
        for part in reversed(list(_PHRASE_PART.finditer(kinds, *phrase.span()))):
            pieces.append((text[part.start() : part.end()].translate(_MIRRORED), "R" in part[0]))
    return pieces
