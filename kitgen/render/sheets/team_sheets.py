"""A page for each team. Its game plan has a column for each position, under that position's card."""

from collections.abc import Sequence

from kitgen.game.deck import HOME_CARDS
from kitgen.game.figures import Figures
from kitgen.game.kit import Kit, kit_title
from kitgen.game.rules import FACES, POSITION_NAMES, POSITIONS, STRETCHES
from kitgen.game.team import Stretch, Team
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.heading import title_band
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.cards import words
from kitgen.render.look import Colors, Look
from kitgen.render.sheets import team_panels
from kitgen.render.sheets.shapes import centered, draw_die

_BAND = 36.0
_TABS = 19.0
_ROW = 24.5
_SUBSTITUTES = 31.0
_MARKER = 42.0
_SHARES = (0.33, *[1] * POSITIONS, 0.33)


def team_sheets_pdf(kit: Kit, look: Look, figures: Figures, teams: Sequence[Team] | None = None) -> bytes:
    """For these teams, or for all that `figures` has."""
    pdf = Pdf(look, "Team sheets", look.paper.size.turned)
    for team in teams or [kit.team(name) for name in figures.teams]:
        draw_team_sheet(pdf, kit, team, figures)
        pdf.end_page()
    return pdf.finish()


def draw_team_sheet(pdf: Pdf, kit: Kit, team: Team, figures: Figures) -> None:
    colors, page = pdf.look.colors(team), pdf.page
    _band(pdf, top_of(page, _BAND), kit, team, colors)
    plan = top_of(below(page, _BAND + 9), _TABS + STRETCHES * _ROW + _SUBSTITUTES)
    _plan(pdf, plan, team, colors)
    key = (
        "Lay the five cards along this sheet, and put each marker on the card whose column shows that "
        f"die face. Shading and dark dice show what changes. Overtime plays row {STRETCHES}."
    )
    pdf.text(plan.x, plan.y - 9.5, key, "italic", 8, pdf.look.theme.muted)
    foot = page._replace(height=_MARKER)
    middle = Box(page.x, foot.top + 13, page.width, plan.y - foot.top - 29)
    team_panels.draw_panels(pdf, middle, kit.rules, team, figures.teams[team.name])
    _markers(pdf, foot, colors)
    taken = FACES * _MARKER + 14
    beside = Box(foot.x + taken, foot.y, foot.width - taken, foot.height + 10)
    team_panels.draw_handicaps(pdf, beside, team, figures)


def _band(pdf: Pdf, band: Box, kit: Kit, team: Team, colors: Colors) -> None:
    title_band(pdf, band, team.title, team, share=0.5)
    right = band.right - 3
    for name, pace, width in (
        ("Overtime pace", kit.rules.overtime_pace(team.pace), 92),
        ("Pace", team.pace, 58),
    ):
        tile = Box(right - width, band.y + 3, width, _BAND - 6)
        pdf.box(tile, WHITE if pdf.look.theme.solid else colors.pale, radius=3)
        pdf.text(tile.x + 6, tile.middle - 3, name, "bold", 8.5)
        centered(pdf, tile._replace(x=tile.right - 32, width=30), str(pace), 18, colors.strong)
        right = tile.x - 3
    about = Box(band.x + 395, band.y + 4, right - band.x - 401, _BAND - 8)
    short_name = "Team sheet" if team.name in team.title else team.name  # as the handicaps name it
    pdf.fitted(about, f"{short_name} · {kit_title(kit)}", "body", 9, colors.on_band, "right")


def _plan(pdf: Pdf, box: Box, team: Team, colors: Colors) -> None:
    theme, rows = pdf.look.theme, team.plan.stretches
    _tabs(pdf, top_of(box, _TABS), colors)
    grid = below(box, _TABS)
    lines = [top_of(below(grid, at * _ROW), _ROW) for at in range(STRETCHES)]
    for at, line in enumerate(lines):
        _row(pdf, line, at + 1, rows[at], rows[at - 1] if at else None, colors)
    last = grid._replace(height=_SUBSTITUTES)
    pdf.box(last, theme.wash)
    label, *cells, _ = across(last, _SHARES)
    pdf.fitted(label.inset(2), "After a foul-out", "bold", 8, None, "center")
    for cell, names in zip(cells, team.plan.substitutes, strict=True):
        _substitutes(pdf, cell, names)
    for column in across(grid, _SHARES)[1:]:
        pdf.line(column.x, grid.y, column.x, grid.top)
    for number, line in enumerate(lines, 1):
        heavy = number % (STRETCHES // 2) == 0
        pdf.line(line.x, line.y, line.right, line.y, colors.strong if heavy else None, 1.2 if heavy else 0.5)
    pdf.box(grid, stroke=colors.strong, weight=0.8)


def _tabs(pdf: Pdf, row: Box, colors: Colors) -> None:
    first, *cells, last = across(row, _SHARES)
    pdf.fitted(first, "Stretch", "bold", 8.5, None, "center")
    pdf.fitted(last, f"{words.HOME} +2 at home", "bold", 8, None, "center")
    for number, (cell, name) in enumerate(zip(cells, POSITION_NAMES, strict=True), 1):
        left, right, x, top = cell.x + 1, cell.right - 1, cell.center, cell.top - 2
        corners = [(right, cell.y), (right, top), (x + 8, top), (x, top + 7), (x - 8, top), (left, top)]
        path = f"{left:.2f} {cell.y:.2f} m " + " ".join(f"{x:.2f} {y:.2f} l" for x, y in corners) + " h"
        pdf.path(path, colors.band, colors.strong)
        centered(pdf, cell._replace(height=_TABS - 2), f"{number}  {name}", 11, colors.on_band)


def _row(pdf: Pdf, line: Box, number: int, row: Stretch, before: Stretch | None, colors: Colors) -> None:
    theme = pdf.look.theme
    first, *cells, last = across(line, _SHARES)
    centered(pdf, first, str(number), 15, colors.strong)
    centered(pdf, last, words.cards_named(HOME_CARDS[: row.home_cards]) or "–", 10.5)
    for position, (cell, name) in enumerate(zip(cells, row.lineup, strict=True), 1):
        new = before is None or before.lineup[position - 1] != name
        if new:
            pdf.box(cell, mix(colors.strong, WHITE, 0.84 if theme.solid else 0.93))
        faces = [face for face, read in enumerate(row.die, 1) if read == position]
        step = min(16, 54 / max(len(faces), 1))
        x = cell.right - 2 - step * len(faces)
        room = Box(cell.x + 4, cell.y + 0.4, x - cell.x - 5, cell.height - 0.8)
        pdf.fitted(room, name, "bold" if new else "body", 10, None if new else theme.muted)
        for at, face in enumerate(faces):
            moved = before is not None and before.die[face - 1] != position
            side = step - 2.5
            draw_die(
                pdf, Box(x + at * step, cell.middle - side / 2, side, side), face, theme.ink, solid=moved
            )


def _substitutes(pdf: Pdf, cell: Box, names: Sequence[str]) -> None:
    room = Box(cell.x + 4, cell.y + 1.5, cell.width - 6, cell.height - 3)
    if not 1 <= len(names) <= 3:
        pdf.fitted(room, ", ".join(names) or "the first free player on the roster", "body", 8)
        return
    for at, name in enumerate(names):
        team_panels.draw_name(pdf, top_of(below(room, at * room.height / 3), room.height / 3), name, 8)


def _markers(pdf: Pdf, foot: Box, colors: Colors) -> None:
    theme = pdf.look.theme
    pdf.text(foot.x, foot.top + 3, "Cut out the six markers. Marker 6 is the focus.", "italic", SMALLEST + 1)
    for at in range(FACES):
        square = Box(foot.x + at * _MARKER, foot.y, _MARKER, _MARKER)
        draw_die(pdf, square.inset(5), at + 1, colors.strong, solid=theme.solid != (at + 1 == FACES))
    for at in range(FACES + 1):
        pdf.line(foot.x + at * _MARKER, foot.y, foot.x + at * _MARKER, foot.top, theme.ink, dash=2)
    for y in (foot.y, foot.top):
        pdf.line(foot.x, y, foot.x + FACES * _MARKER, y, theme.ink, dash=2)
