"""What stands beside a player's chart: his photo or his jersey, and the boxes that a pencil fills."""

from dataclasses import replace
from math import dist

from kitgen.game.basic import BasicGame
from kitgen.game.team import Player, Team
from kitgen.render.basic.words import initials
from kitgen.render.canvas.color import WHITE, rgb
from kitgen.render.canvas.paper import MM, Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.look import Look

LEAST_BOX = 5.1 * MM
BOX_GAP = 1.6
# About 80 wide and 100 high, around the origin.
_JERSEY = (
    "-36 -50 m 36 -50 l 37 -30 37 -10 38 8 c 29 14 26 30 27 48 c 15 50 l 14 34 8 27 0 27 c "
    "-8 27 -14 34 -15 50 c -27 48 l -26 30 -29 14 -38 8 c -37 -10 -37 -30 -36 -50 c h"
)


def side_look(look: Look, game: BasicGame, side: int) -> Look:
    """When both sides have one color, as when a team plays itself, the visitors change their jerseys."""
    home, away = (look.colors(page.team).strong for page in game.teams)
    if not side or home != away:
        return look
    other = max(look.theme.team_colors[:2], key=lambda color: dist(rgb(color), rgb(home)))
    return replace(look, worn={game.teams[side].team.name: other})


def draw_portrait(pdf: Pdf, box: Box, team: Team, player: Player) -> None:
    if photo := pdf.look.photo(team, player):
        with pdf.inside(box, radius=4):
            pdf.picture(photo, box, crop=True)
        return
    colors, scale = pdf.look.colors(team), min(box.width / 80, box.height / 102)
    with pdf.at(box.center, box.middle, scale=scale):
        pdf.path(_JERSEY, colors.band, colors.strong, 0.7 / scale)
    sign = jersey_sign(player)
    size = max(min(48 * scale, 60 * scale / (pdf.look.type.width(sign, "display", 1) or 1)), SMALLEST)
    y = box.middle - 13 * scale - size * CAP_HEIGHT / 2
    pdf.text(box.center, y, sign, "display", size, colors.on_band, "center")


def jersey_sign(player: Player) -> str:
    return player.number if 0 < len(player.number) <= 3 else initials(player.name)


def draw_box(pdf: Pdf, x: float, y: float, side: float, color: str | None = None) -> None:
    pdf.box(Box(x, y, side, side), WHITE, color or pdf.look.theme.muted, 1 if color else 0.6, radius=2.5)
