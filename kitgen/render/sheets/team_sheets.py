"""A page for each team. Its game plan has a row for each stretch, and a column for each position."""

from collections.abc import Sequence

from kitgen.game.deck import HOME_CARDS
from kitgen.game.figures import Figures
from kitgen.game.kit import Kit, kit_title
from kitgen.game.rules import FACES, POSITION_NAMES, POSITIONS, STRETCHES
from kitgen.game.team import Team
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
_NOTE = 16.0
_TABS = 16.0
_ROW = 21.0
_SUBSTITUTES = 28.0
MARKER = 42.0
_SHARES = (0.33, *[1] * POSITIONS, 0.46, 0.4)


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
    note = top_of(below(page, _BAND + 2), _NOTE - 2)
    taken = pdf.text(note.x, note.y + 3.6, "Game plan", "display", 10, colors.strong) + 6
    pdf.fitted(note._replace(x=note.x + taken, width=note.width - taken), f"{team.plan_note}.", "body", 9.5)
    plan = top_of(
        below(page, _BAND + _NOTE), _TABS + STRETCHES * _ROW + _SUBSTITUTES * bool(kit.rules.foul_out)
    )
    _plan(pdf, plan, team, colors)
    key = (
        "Lay the five cards from left to right, with each marker beside the card whose column shows that "
        "die face. Shading and dark dice show what changes. Claims are those on the five cards. "
        f"Overtime plays all of row {STRETCHES}."
    )
    pdf.text(plan.x, plan.y - 9, key, "italic", 7.5, pdf.look.theme.muted)
    foot = page._replace(height=MARKER)
    middle = Box(page.x, foot.top + 13, page.width, plan.y - foot.top - 27)
    team_panels.draw_panels(pdf, middle, kit.rules, team, figures.teams[team.name])
    _markers(pdf, foot, colors)
    taken = FACES * MARKER + 14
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
    season = team.season * (team.season not in team.title + kit_title(kit))
    pdf.fitted(
        about,
        " · ".join(filter(None, (short_name, season, kit_title(kit)))),
        "body",
        9,
        colors.on_band,
        "right",
    )


def _plan(pdf: Pdf, box: Box, team: Team, colors: Colors) -> None:
    """The substitutes take whatever room is left under the rows."""
    theme = pdf.look.theme
    _tabs(pdf, top_of(box, _TABS), colors)
    grid = below(box, _TABS)
    lines = [top_of(below(grid, at * _ROW), _ROW) for at in range(STRETCHES)]
    for at, line in enumerate(lines):
        _row(pdf, line, team, at, colors)
    if (foot := below(grid, STRETCHES * _ROW)).height > 1:
        pdf.box(foot, theme.wash)
        label, *cells, _, _ = across(foot, _SHARES)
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
    pdf.box(row, colors.band, colors.strong, 0.8)
    first, *cells, claims, home = across(row, _SHARES)
    for cell, heading in ((first, "Stretch"), (claims, f"{words.CLAIM} Claims"), (home, "+2 at home")):
        pdf.fitted(cell, heading, "bold", 8.5, colors.on_band, "center")
    for cell, letters, name in zip(cells, words.POSITION_LETTERS, POSITION_NAMES, strict=True):
        centered(pdf, cell, f"{name} ({letters})", 10.5, colors.on_band)


def _row(pdf: Pdf, line: Box, team: Team, stretch: int, colors: Colors) -> None:
    theme, rows = pdf.look.theme, team.plan.stretches
    row, before = rows[stretch], rows[stretch - 1] if stretch else None
    first, *cells, claims, home = across(line, _SHARES)
    centered(pdf, first, str(stretch + 1), 14, colors.strong)
    claimed = {card for name in row.lineup for card in team.player(name).defense.claims()}
    pdf.fitted(claims.inset(1), words.cards_named(claimed) or "–", "display", 10, None, "center")
    centered(pdf, home, words.cards_named(HOME_CARDS[: row.home_cards]) or "–", 10)
    for position, (cell, name) in enumerate(zip(cells, row.lineup, strict=True), 1):
        new = before is None or before.lineup[position - 1] != name
        if new:
            pdf.box(cell, mix(colors.strong, WHITE, 0.84 if theme.solid else 0.93))
        faces = [face for face, read in enumerate(row.die, 1) if read == position]
        step = min(16, 54 / max(len(faces), 1))
        x = cell.right - 2 - step * len(faces)
        room = Box(cell.x + 4, cell.y + 0.4, x - cell.x - 5, cell.height - 0.8)
        too_long = len(pdf.look.type.wrap(name, "bold", SMALLEST, room.width)) > 2
        shown = team_panels.name_within(pdf, name, room.width) if too_long else name
        pdf.fitted(room, shown, "bold" if new else "body", 10, None if new else theme.muted)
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
    pdf.text(foot.x, foot.top + 3, "Cut out the six markers.", "italic", SMALLEST + 1)
    for at in range(FACES):
        square = Box(foot.x + at * MARKER, foot.y, MARKER, MARKER)
        draw_die(pdf, square.inset(5), at + 1, colors.strong, solid=theme.solid)
    for at in range(FACES + 1):
        pdf.line(foot.x + at * MARKER, foot.y, foot.x + at * MARKER, foot.top, theme.ink, dash=2)
    for y in (foot.y, foot.top):
        pdf.line(foot.x, y, foot.x + FACES * MARKER, y, theme.ink, dash=2)
