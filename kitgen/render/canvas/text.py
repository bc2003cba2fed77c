"""Measure, wrap and fit text, and note whatever cannot be printed as it was written."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kitgen.game.messages import option
from kitgen.game.words import listed
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.fonts import MISSING, Setting, Style, font_chains, set_text
from kitgen.render.theme import FontFiles, Templates

SMALLEST = 7.0  # points: no type is smaller
LEADING = 1.12  # from one line to the next, in type sizes
CAP_HEIGHT = 0.68  # in type sizes
_MOST_NAMED = 12  # characters, in one note


def no_font_has(characters: str, outcome: str) -> str:
    """Say which characters cannot be printed, what comes of it, and how to get a font for them."""
    named = [f"{each if each.isprintable() else ''} (U+{ord(each):04X})" for each in characters[:_MOST_NAMED]]
    if len(characters) > _MOST_NAMED:
        named.append(f"{len(characters) - _MOST_NAMED} more")
    if any(re.match("CJK|HIRAGANA|KATAKANA|HANGUL", unicodedata.name(each, "")) for each in characters):
        fix = 'Run pip install "kitgen[cjk]" for Chinese, Japanese and Korean'
    else:
        fix = "Install a Noto Sans font that has it. " + option(
            "templates",
            spelled="Or put any font that has it in the kit's templates/fonts, or under --templates",
        )
    return f"No font has {listed(named)}, so {outcome}. " + fix + ". Or spell it in other letters."


class Fitted(NamedTuple):
    lines: list[str]
    size: float


class Pen(NamedTuple):
    """How words are written."""

    style: Style
    size: float
    color: str | None = None
    ground: str = WHITE
    link: str = ""


Line = list[tuple[str, Pen]]


def words_in(text: str, pen: Pen) -> Line:
    """Cut a text into its words and spaces."""
    return [(piece, pen) for piece in re.findall(" |[^ ]+", text)]


class Typesetter:
    """Measures text in a look's fonts, and remembers what it could not print."""

    def __init__(self, files: FontFiles, templates: Templates) -> None:
        self._chains = font_chains(files, templates)
        self._notes: list[str] = []
        self._missing: set[str] = set()  # the characters that are in the notes already

    def take_notes(self) -> list[str]:
        """Return what could not be printed as written, since the last call."""
        notes, self._notes, self._missing = self._notes, [], set()
        return list(dict.fromkeys(notes))

    def lacking(self, text: str) -> str:
        """Return the characters of a text that no font has, and so whether it would print wrongly."""
        return set_text(text, self._chains["body"]).missing

    def setting(self, text: str, style: Style) -> Setting:
        """Set a text for printing, and note the characters that no font has."""
        setting = set_text(text, self._chains[style])
        if setting.missing and not self._missing.issuperset(setting.missing):
            new = "".join(each for each in setting.missing if each not in self._missing)
            self._missing.update(new)
            self._notes.append(no_font_has(new, f'"{text}" prints with {MISSING}'))
        return setting

    def width(self, text: str, style: Style, size: float) -> float:
        """Measure a text, in points."""
        return self.setting(text, style).width * size

    def first_that_fits(self, texts: Sequence[str], style: Style, width: float) -> str:
        """Return the first wording that fits on a line in the smallest type, or else the last."""
        return next((text for text in texts if self.width(text, style, SMALLEST) <= width), texts[-1])

    def line_width(self, line: Line) -> float:
        """Measure words that stand side by side. There is no kerning, so widths add up."""
        return sum(self.width(text, pen.style, pen.size) for text, pen in line)

    def lines(self, pieces: Iterable[tuple[str, Pen]], width: float) -> list[Line]:
        """Break at spaces and newlines, and inside a word only if it is wider than a line."""
        lines: list[Line] = [[]]
        space: Line = []
        used = 0.0
        for is_space, group in groupby(pieces, lambda piece: piece[0].isspace()):
            word = list(group)
            if is_space:
                breaks: list[Line] = [[] for text, _ in word if text == "\n"]
                lines += breaks
                space, used = ([], 0) if breaks else (word[:1], used)
                continue
            too_wide = self.line_width(word) > width
            for part in [[(letter, pen)] for text, pen in word for letter in text] if too_wide else [word]:
                needed = self.line_width(space + part)
                if used and used + needed > width:
                    lines.append(part)
                    used = self.line_width(part)
                else:
                    lines[-1] += space + part
                    used += needed
                space = []
        return lines

    def wrap(self, text: str, style: Style, size: float, width: float) -> list[str]:
        """Break a plain text into lines."""
        if self.width(text, style, size) <= width:
            return [text]
        lines = self.lines(words_in(text, Pen(style, size)), width)
        return ["".join(piece for piece, _ in line) for line in lines]

    def fit(self, text: str, style: Style, size: float, width: float, height: float = 0) -> Fitted:
        """Find the largest type, up to `size`, that puts the text in this room, or on one line of it.

        What does not fit even in the smallest type ends in "…", and is noted.
        """
        natural, size = self.width(text, style, 1), max(size, SMALLEST)
        one_line = min(size, width / natural) if natural else size
        trial = min(size, height / (2 * LEADING))
        while trial > one_line and trial >= SMALLEST:
            lines = self.wrap(text, style, trial, width)
            whole_words = " ".join(lines).split() == text.split()
            if len(lines) * trial * LEADING <= height + 0.01 and (whole_words or trial == SMALLEST):
                return Fitted(lines, trial)
            trial = max(trial - 0.5, SMALLEST) if trial > SMALLEST else 0
        if one_line >= SMALLEST:
            return Fitted([text], one_line)
        return Fitted(self._cut_short(text, style, width, max(1, int(height / SMALLEST / LEADING))), SMALLEST)

    def _cut_short(self, text: str, style: Style, width: float, most_lines: int) -> list[str]:
        self._notes.append(f'"{text}" is too long for its place, and was cut short. Shorten it.')
        lines = self.wrap(text, style, SMALLEST, width)
        kept, rest = lines[: most_lines - 1], " ".join(lines[most_lines - 1 :])
        while rest and self.width(rest + "…", style, SMALLEST) > width:
            rest = rest[: min(len(rest) - 1, int(width))]
        return [*kept, rest + "…"]
