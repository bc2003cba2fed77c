"""The back of a card, and the ornaments that it shares with covers: a court, and a card without words."""

from collections.abc import Sequence

from kitgen.game.card import Outcome
from kitgen.game.deck import SUIT_SIZE, SUITS
from kitgen.game.line import HIGHEST_GRADE, Grades
from kitgen.render.canvas.color import BLACK, WHITE, mix
from kitgen.render.canvas.page import draw_ball
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.cards import words
from kitgen.render.cards.front import PlayerCard, face
from kitgen.render.cards.ladder import runs
from kitgen.render.look import Colors

_GRADE_ROWS = 6
_GRADE_NAMES = {"drawing_fouls": "Draws fouls", "playing_time": "Minutes"}
_COURT_FEET = 50  # wide
_ARC_FEET = 29  # from the end line


def draw_back(pdf: Pdf, card: PlayerCard, bleed: float = 0) -> None:
    """Draw a card's back. Its color runs off the edge into a bleed, or else leaves a white edge for drift."""
    look, (team, player, figures) = pdf.look, card
    colors, (safe, scale) = look.colors(team), face(look.card)
    ground, radius = (Box(0, 0, *look.card).inset(-bleed), 0) if bleed and look.theme.solid else (safe, 5)
    if look.kids:
        pdf.repeated(("back", colors, ground), lambda: draw_court(pdf, ground, colors, safe.middle, radius))
        _kids_back(pdf, card)
        return
    inner = safe.inset(4)
    panel = inner._replace(height=120 * scale)
    name = inner.inset(3)._replace(y=panel.top + 15 * scale, height=21 * scale)
    pdf.repeated(("back", colors, ground), lambda: draw_court(pdf, ground, colors, name.top + 1, radius))
    pdf.box(panel, WHITE, radius=3)
    pdf.fitted(name, player.name, "display", 18 * scale, colors.on_band, "center")
    subtitle = look.type.first_that_fits(
        [team.title.upper(), team.title, team.short_title], "bold", name.width
    )
    pdf.fitted(
        name._replace(y=panel.top + 4 * scale, height=11 * scale),
        subtitle,
        "bold",
        8.5 * scale,
        colors.on_band,
        "center",
    )
    _emblem(
        pdf,
        card,
        colors,
        inner.center,
        (inner.top + name.top) / 2 + 3,
        min(40, (inner.top - name.top) / 2 - 6),
    )
    panel = panel.inset(4)
    season = list(words.real_line(player.source).items())
    title = panel._replace(y=panel.top - 9 * scale, height=9 * scale)
    origin = "PROJECTED" if player.projected else f"THE {figures.season or 'REAL'} SEASON"
    heading = f"{origin}, PER GAME" if season else "GRADES, 1 TO 10"
    pdf.fitted(title, heading, "display", 7.5 * scale, colors.strong, "center")
    grades = panel._replace(height=56 * scale if season else title.y - panel.y)
    if season:
        _season(pdf, panel._replace(y=grades.top + 2, height=title.y - grades.top - 2), season, colors, scale)
    _grades(pdf, grades, figures.grades, colors, scale)


def _emblem(pdf: Pdf, card: PlayerCard, colors: Colors, x: float, y: float, radius: float) -> None:
    """His photo, or else the team's logo, or else his number, or else a ball."""
    team, player, _ = card
    disc = Box(x - radius, y - radius, 2 * radius, 2 * radius)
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


def _season(pdf: Pdf, box: Box, shown: list[tuple[str, str]], colors: Colors, scale: float) -> None:
    """Two rows of figures under their headings."""
    theme = pdf.look.theme
    half = (len(shown) + 1) // 2
    height = box.height / 2
    for at, row in enumerate((shown[:half], shown[half:]), 1):
        strip = Box(box.x, box.top - at * height, box.width, height - 1.2)
        pdf.box(strip, colors.pale, radius=2)
        for column, (heading, figure) in enumerate(row):
            width = box.width / len(row)
            cell = Box(box.x + column * width, strip.y + 8.6 * scale, width, 11 * scale)
            pdf.fitted(cell.inset(2), figure, "display", 10.5 * scale, align="center")
            pdf.text(
                cell.center, strip.y + 2.4 * scale, heading, "body", SMALLEST * scale, theme.muted, "center"
            )


def _grades(pdf: Pdf, box: Box, grades: Grades, colors: Colors, scale: float) -> None:
    """A bar and a number for each grade, in two columns."""
    known = [(name, round(grade)) for name, grade in vars(grades).items() if grade is not None]
    rows, size = _GRADE_ROWS, SMALLEST * scale**0.6
    width, height = (box.width - 6) / 2, box.height / rows
    for at, (name, grade) in enumerate(known):
        column, row = divmod(at, rows)
        x, middle = box.x + column * (width + 6), box.top - (row + 0.5) * height
        y = middle - size * CAP_HEIGHT / 2
        pdf.text(x, y, _GRADE_NAMES.get(name) or name.replace("_", " ").capitalize(), "body", size)
        pdf.text(x + width, y, str(grade), "bold", size, align="right")
        bar = Box(x + 5.45 * size, middle - 2 * scale, width - 6.75 * size, 4 * scale)
        pdf.box(bar, mix(colors.strong, WHITE, 0.85))
        pdf.box(bar._replace(width=bar.width * grade / HIGHEST_GRADE), colors.strong)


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
    """Draw a card's colors without its words, 100 wide and 140 high, standing on the origin."""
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


def _kids_back(pdf: Pdf, card: PlayerCard) -> None:
    """The team's emblem, and a place for an autograph."""
    look, (team, player, _) = pdf.look, card
    colors, (safe, scale) = look.colors(team), face(look.card)
    inner = safe.inset(8)
    disc = Box(inner.center - 36 * scale, inner.top - 88 * scale, 72 * scale, 72 * scale)
    if logo := look.logo(team):
        pdf.box(disc, WHITE, colors.strong, 1, disc.width / 2)
        pdf.picture(logo, disc.inset(11 * scale))
    else:
        draw_ball(pdf, disc.center, disc.middle, disc.width / 2)
    name = inner._replace(y=inner.y + 72 * scale, height=28 * scale)
    pdf.fitted(name, player.name, "display", 20 * scale, colors.on_band, "center")
    title = name._replace(y=inner.y + 54 * scale, height=18 * scale)
    pdf.fitted(title, team.title, "bold", 10 * scale, colors.on_band, "center")
    pdf.box(inner._replace(height=48 * scale), WHITE, colors.strong, radius=4)
    pdf.line(inner.x + 8, inner.y + 13, inner.right - 8, inner.y + 13)
    pdf.text(inner.center, inner.y + 4, "My autograph", "italic", 7.5, look.theme.muted, "center")
