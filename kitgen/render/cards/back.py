"""The back of a card, and the court on it, which covers have too."""

from kitgen.game.line import HIGHEST_GRADE, Grades
from kitgen.render.canvas.color import BLACK, WHITE, mix
from kitgen.render.canvas.page import draw_ball
from kitgen.render.canvas.paper import Box, across, below, down, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.cards import words
from kitgen.render.cards.front import PlayerCard, face
from kitgen.render.look import Colors

_GRADE_ROWS = 6
_GRADE_NAMES = {"drawing_fouls": "Draws fouls", "playing_time": "Minutes"}
_COURT_FEET = 50  # wide
_ARC_FEET = 29  # from the end line
_THREE_POINT_LINE = "-22 50 m -22 -14 l -18.4 -23 -9.7 -29 0 -29 c 9.7 -29 18.4 -23 22 -14 c 22 50 l"


def draw_back(pdf: Pdf, card: PlayerCard, bleed: float = 0) -> None:
    """Draw a card's back. Its color runs off the edge into a bleed, or else leaves a white edge for drift."""
    look, (team, player, _) = pdf.look, card
    colors, (safe, scale) = look.colors(team), face(look.card)
    ground, radius = (Box(0, 0, *look.card).inset(-bleed), 0) if bleed and look.theme.solid else (safe, 5)
    inner = safe.inset(4)
    panel = inner.strip(0, (52 if look.kids else 120) * scale)
    name = inner.inset(3, 0).strip(panel.height + 15 * scale, 21 * scale)
    pdf.repeated(("back", colors, ground), lambda: draw_court(pdf, ground, colors, name.top + 1, radius))
    pdf.box(panel, WHITE, radius=3)
    pdf.fitted(name, player.name, "display", 18 * scale, colors.on_band, "center")
    title = look.type.first_that_fits([team.title.upper(), team.title, team.short_title], "bold", name.width)
    pdf.fitted(name.strip(-11 * scale, 11 * scale), title, "bold", 8.5 * scale, colors.on_band, "center")
    _emblem(pdf, card, inner.center, (inner.top + name.top) / 2 + 3, min(40, (inner.top - name.top) / 2 - 6))
    if look.kids:
        pdf.line(panel.x + 10, panel.y + 13, panel.right - 10, panel.y + 13)
        pdf.text(panel.center, panel.y + 4, "My autograph", "italic", 7.5, look.theme.muted, "center")
    else:
        _figures(pdf, panel.inset(4), card, scale)


def _emblem(pdf: Pdf, card: PlayerCard, x: float, y: float, radius: float) -> None:
    """His photo, or else the team's logo, or else his number, or else a ball."""
    team, player, _ = card
    colors, disc = pdf.look.colors(team), Box(x, y, 0, 0).inset(-radius)
    photo, logo = pdf.look.photo(team, player), pdf.look.logo(team)
    pdf.circle(x, y, radius, WHITE, None if pdf.look.theme.solid else colors.strong, 1)
    if team.second_color:
        pdf.circle(x, y, radius + 1.5, stroke=team.second_color, weight=3 if pdf.look.theme.solid else 1)
    if photo:
        with pdf.inside(disc.inset(2), radius - 2):
            pdf.picture(photo, disc.inset(2), crop=True)
    elif logo:
        pdf.picture(logo, disc.inset(radius * 0.3))
    elif player.number:
        pdf.circle(x, y, radius - 3, stroke=colors.strong, weight=1)
        pdf.fitted(disc.inset(radius * 0.3), player.number, "display", radius * 1.15, colors.strong, "center")
    else:
        draw_ball(pdf, x, y, radius - 3)


def _figures(pdf: Pdf, room: Box, card: PlayerCard, scale: float) -> None:
    """His season in two rows of figures, if he has one, and his grades under them."""
    team, player, figures = card
    colors, season = pdf.look.colors(team), list(words.real_line(player.source).items())
    origin = "PROJECTED" if player.projected else f"THE {figures.season or 'REAL'} SEASON"
    heading = f"{origin}, PER GAME" if season else "GRADES, 1 TO 10"
    pdf.fitted(top_of(room, 9 * scale), heading, "display", 7.5 * scale, colors.strong, "center")
    room, half = below(room, 9 * scale), (len(season) + 1) // 2
    grades = room.strip(0, 56 * scale) if season else room
    rows = down(top_of(room, room.height - grades.height - 2), 2)
    for shown, row in zip(filter(None, (season[:half], season[half:])), rows, strict=False):
        pdf.box(below(row, 1.2), colors.pale, radius=2)
        for (name, figure), cell in zip(shown, across(row, [1] * len(shown)), strict=True):
            place = cell.strip(8.6 * scale, 11 * scale).inset(2)
            pdf.fitted(place, figure, "display", 10.5 * scale, align="center")
            y = cell.y + 2.4 * scale
            pdf.text(cell.center, y, name, "body", SMALLEST * scale, pdf.look.theme.muted, "center")
    _grades(pdf, grades, figures.grades, colors, scale)


def _grades(pdf: Pdf, box: Box, grades: Grades, colors: Colors, scale: float) -> None:
    """A bar and a number for each grade, in two columns."""
    known = [(name, round(grade)) for name, grade in vars(grades).items() if grade is not None]
    size = SMALLEST * scale**0.6
    rows = [row for column in across(box, [1, 1], 6) for row in down(column, _GRADE_ROWS)]
    for (name, grade), row in zip(known, rows, strict=False):
        y = row.middle - size * CAP_HEIGHT / 2
        pdf.text(row.x, y, _GRADE_NAMES.get(name) or name.replace("_", " ").capitalize(), "body", size)
        pdf.text(row.right, y, str(grade), "bold", size, align="right")
        bar = Box(row.x + 5.45 * size, row.middle - 2 * scale, row.width - 6.75 * size, 4 * scale)
        pdf.box(bar, mix(colors.strong, WHITE, 0.85))
        pdf.box(bar._replace(width=bar.width * grade / HIGHEST_GRADE), colors.strong)


def draw_court(pdf: Pdf, box: Box, colors: Colors, arc: float, radius: float = 0) -> None:
    """Fill a box with the band's color and a court's lines. The three-point line dips to the height `arc`."""
    solid, foot = pdf.look.theme.solid, box.width / _COURT_FEET
    line = mix(colors.band, colors.on_band, 0.2)
    paint = mix(colors.band, BLACK if colors.on_band == WHITE else WHITE, 0.16) if solid else None
    pdf.box(box, colors.band, radius=radius)
    with pdf.inside(box, radius), pdf.at(box.center, arc + _ARC_FEET * foot, scale=foot):
        pdf.path(_THREE_POINT_LINE, paint, line, 0.4)
        pdf.box(Box(-8, -19, 16, 69), colors.band, line, 0.4)
        pdf.circle(0, -19, 6, stroke=line, weight=0.4)
    if radius and not solid:  # square corners lie on a cut or a fold, which needs no line of ours
        pdf.box(box, stroke=colors.strong, weight=1, radius=radius)
