"""The band at the head of a page, with its ball or logo and its title."""

from pathlib import Path

from kitgen.game.team import Team
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import Box, below, top_of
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
    """The title takes this share of the band at most. Returns the room to its right."""
    colors, size = pdf.look.colors(team), max(band.height - 14, 16)
    pdf.box(band, colors.band, colors.strong, 1, radius=5)
    left = band.x + band.height
    if logo := (team and pdf.look.logo(team)) or pdf.look.mark:
        left = draw_logo(pdf, band.inset(3)._replace(width=band.width / 6), logo).right + 3
    else:
        draw_ball(pdf, band.x + min(19, band.height * 0.6), band.middle, min(11, band.height / 3))
    words = Box(left + 3, band.y + 4, band.right - left - 13, band.height - 8)
    taken = min(pdf.look.type.width(title, "display", size), words.width * share)
    pdf.fitted(words._replace(width=taken + 0.1), title, "display", size, colors.on_band)
    return words._replace(x=words.x + taken + 12, width=words.width - taken - 12)


def draw_logo(pdf: Pdf, room: Box, logo: Path, *, at_right: bool = False) -> Box:
    """On a white tile at one end of the room, which is square unless the logo is wide. Returns the tile."""
    width = max(min((room.height - 4) * picture_aspect(logo) + 4, room.width), room.height)
    tile = room._replace(x=room.right - width if at_right else room.x, width=width)
    pdf.box(tile, WHITE, radius=3)
    pdf.picture(logo, tile.inset(2))
    return tile


def draw_ball(pdf: Pdf, x: float, y: float, radius: float) -> None:
    theme = pdf.look.theme
    with pdf.at(x, y, turn=-20, scale=radius):
        skin = _LEATHER if theme.solid else WHITE
        pdf.circle(0, 0, 1, skin, theme.ink, 0.06)
        pdf.path(_SEAMS, stroke=theme.ink, weight=0.06)
