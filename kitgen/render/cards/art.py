"""Ornament, drawn as paths: a court, and ladders without words."""

from collections.abc import Sequence

from kitgen.game.card import Outcome
from kitgen.game.deck import SUIT_SIZE, SUITS
from kitgen.render.canvas.color import BLACK, WHITE, mix
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.ladder import runs
from kitgen.render.look import Colors

_COURT_FEET = 50  # wide
_ARC_FEET = 29  # from the end line


def draw_court(pdf: Pdf, box: Box, colors: Colors, arc: float, radius: float = 0) -> None:
    """Fill a box with the band's color and a court's lines. The three-point line dips to the height `arc`."""
    solid, foot = pdf.look.theme.solid, box.width / _COURT_FEET
    line = mix(colors.band, colors.on_band, 0.2)
    paint = mix(colors.band, BLACK if colors.on_band == WHITE else WHITE, 0.16) if solid else None
    pdf.box(box, colors.band, radius=radius)
    with pdf.inside(box, radius), pdf.at(box.center, arc + _ARC_FEET * foot, scale=foot):
        pdf.path(
            "-22 50 m -22 -14 l -18.4 -23 -9.7 -29 0 -29 c 9.7 -29 18.4 -23 22 -14 c 22 50 l",
            paint,
            line,
            0.4,
        )
        pdf.box(Box(-8, -19, 16, 69), colors.band, line, 0.4)
        pdf.circle(0, -19, 6, stroke=line, weight=0.4)
    if radius and not solid:  # square corners lie on a cut or a fold, which needs no line of ours
        pdf.box(box, stroke=colors.strong, weight=1, radius=radius)


def draw_little_card(pdf: Pdf, table: Sequence[Outcome], colors: Colors) -> None:
    """A card's colors without its words, 100 wide and 140 high, standing on the origin."""
    theme = pdf.look.theme
    pdf.box(Box(-50, 0, 100, 140), WHITE, theme.ink, 0.6, radius=6)
    pdf.box(Box(-44, 117, 88, 17), colors.band, colors.strong, 0.6, radius=2.5)
    pdf.box(Box(-39, 123, 46, 5), colors.on_band, radius=2.5)
    pdf.circle(35, 125.5, 4.5, colors.on_band)
    grid = Box(-44, 22, 88, 90)
    row, column = grid.height / SUIT_SIZE, grid.width / len(SUITS)
    for run in runs(table):
        suit, rank = divmod(run.first, SUIT_SIZE)
        cell = Box(grid.x + suit * column, grid.top - (rank + run.length) * row, column, run.length * row)
        pdf.box(cell, theme.ground(run.outcome), theme.ink, 0.4)
    pdf.box(Box(-44, 6, 88, 12), colors.pale, radius=2)
