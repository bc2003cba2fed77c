"""A page's heading, and the flow of whatever runs down it and on to the next page."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from kitgen.game.errors import InputError
from kitgen.game.team import Team
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import Box, below, beside, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.pictures import picture_aspect

BAND = 34.0
HEADING = BAND + 8  # with the gap under it
_LEATHER = "#da741a"
_SEAMS = "-1 0 m 1 0 l 0 -1 m 0 1 l -.7 -.71 m -.27 -.3 -.27 .3 -.7 .71 c .7 -.71 m .27 -.3 .27 .3 .7 .71 c"


def draw_heading(pdf: Pdf, title: str, subject: str, remark: str = "", team: Team | None = None) -> Box:
    """Start a page, in the team's colors if there is one, and return the room under the heading."""
    rest, color = title_band(pdf, top_of(pdf.page, BAND), title, team), pdf.look.colors(team).on_band
    subject = " · ".join(filter(None, (pdf.look.title, subject)))
    pdf.fitted(top_of(rest, 14) if remark else rest, subject, "body", 10, color, "right")
    pdf.fitted(rest._replace(height=12), remark, "italic", 8, color, "right")
    return below(pdf.page, HEADING)


def title_band(pdf: Pdf, band: Box, title: str, team: Team | None = None, share: float = 0.7) -> Box:
    """Draw a band whose title takes this share of it at most, and return the room to the title's right."""
    colors, size = pdf.look.colors(team), max(band.height - 14, 16)
    pdf.box(band, colors.band, colors.strong, 1, radius=5)
    left = band.x + band.height
    if logo := (team and pdf.look.logo(team)) or pdf.look.mark:
        tile = band.inset(3)
        width = max(min((tile.height - 4) * picture_aspect(logo) + 4, band.width / 6), tile.height)
        tile, left = tile._replace(width=width), tile.x + width + 3
        pdf.box(tile, WHITE, radius=3)
        pdf.picture(logo, tile.inset(2))
    else:
        draw_ball(pdf, band.x + min(19, band.height * 0.6), band.middle, min(11, band.height / 3))
    words = Box(left + 3, band.y + 4, band.right - left - 13, band.height - 8)
    taken = min(pdf.look.type.width(title, "display", size), words.width * share)
    pdf.fitted(words._replace(width=taken + 0.1), title, "display", size, colors.on_band)
    return beside(words, taken + 12)


def draw_ball(pdf: Pdf, x: float, y: float, radius: float) -> None:
    """Draw a basketball around a point."""
    theme = pdf.look.theme
    with pdf.at(x, y, turn=-20, scale=radius):
        skin = _LEATHER if theme.solid else WHITE
        pdf.circle(0, 0, 1, skin, theme.ink, 0.06)
        pdf.path(_SEAMS, stroke=theme.ink, weight=0.06)


class Strip(NamedTuple):
    """Something that is laid out but not yet drawn, and is never split: a line, a table's row, a figure."""

    height: float
    draw: Callable[[Pdf, Box], None] = lambda pdf, box: None
    before: float = 0  # between two strips, the larger of the gaps that they ask for is left
    after: float = 0
    with_next: bool = False  # it stays in the same column as the next, if both fit in one
    ends_column: bool = False


def height_of(strips: Sequence[Strip]) -> float:
    """Return the room that the strips take, one under another."""
    gaps = (max(upper.after, lower.before) for upper, lower in pairwise(strips))
    return sum(strip.height for strip in strips) + sum(gaps)


class Flow:
    """Pages that are filled from the top down, and run on when they are full.

    `start_page` is given each page's number, from 1. It draws the heading, and returns the columns to fill.
    """

    def __init__(self, pdf: Pdf, start_page: Callable[[int], Sequence[Box]]) -> None:
        self.pdf, self._start_page = pdf, start_page
        self.pages = 0
        self.room = self._column = Box(0, 0, 0, 0)  # what is left of the column, and the whole of it
        self._later_columns: list[Box] = []

    def new_page(self) -> None:
        """End the page, if one was begun, and go to the top of the next."""
        self._later_columns = []
        self.turn()

    def turn(self) -> None:
        """Go to the top of the next column, which may be on a new page."""
        if not self._later_columns:
            if self.pages:
                self.pdf.end_page()
            self.pages += 1
            self._later_columns = list(self._start_page(self.pages))
        self.room = self._column = self._later_columns.pop(0)

    def keep(self, height: float) -> None:
        """Turn, unless this much room is left or the column is still empty."""
        if not self.pages or (height > self.room.height + 0.01 and self.room != self._column):
            self.turn()

    def take(self, height: float, gap: float = 0) -> Box:
        """Return the next strip of the column, or of the next column if it does not fit."""
        self.keep(height)
        if height > self.pdf.page.height:
            raise InputError("A table in a template has a row that is taller than a page. Break it up.")
        strip, self.room = top_of(self.room, height), below(self.room, height + gap)
        return strip

    def skip(self, height: float) -> None:
        """Leave a gap."""
        self.room = below(self.room, height)

    def pour(self, strips: Sequence[Strip]) -> None:
        """Draw the strips one under another."""
        previous = Strip(0)
        for at, strip in enumerate(strips):
            if previous.ends_column:
                self.turn()
            if self.room != self._column:
                self.skip(max(previous.after, strip.before))
            if not strip.ends_column:
                if not previous.with_next:
                    last = next((end for end in range(at, len(strips)) if not strips[end].with_next), at)
                    self.keep(height_of(strips[at : last + 1]))
                strip.draw(self.pdf, self.take(strip.height))
            previous = strip
        self.skip(previous.after)
