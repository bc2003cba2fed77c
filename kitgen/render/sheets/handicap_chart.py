"""Every pairing's handicap, for more teams than a team sheet can list. It reads like a mileage chart."""

from collections.abc import Sequence

from anyascii import anyascii

from kitgen.game.figures import Figures
from kitgen.game.team import Team
from kitgen.game.text.words import half_points
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.heading import draw_heading
from kitgen.render.canvas.paper import Box, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import prose
from kitgen.render.canvas.text import CAP_HEIGHT
from kitgen.render.look import Look

_COLUMNS, _ROWS = 30, 60  # on a page
_NAME = 92.0  # the room for a name, beside its row and over its column
_TALLEST_ROW = 17.0
_RULED_EVERY = 5
_HOW = (
    "Find one team’s row and the other’s column. On white, the row’s team gives that head start; on shading, "
    "it gets it. Play on a neutral court. A half point wins a tie."
)
_WHICH_ROW = " Use the row of the team that comes first in the alphabet."


def handicap_chart_pdf(look: Look, subject: str, figures: Figures, teams: Sequence[Team]) -> bytes:
    """Pages that would only mirror others are left out."""
    pdf = Pdf(look, "Handicaps")
    ordered = sorted(teams, key=lambda team: anyascii(team.title).casefold())
    for first in range(0, len(ordered), _ROWS):
        rows = ordered[first : first + _ROWS]
        for columns in in_batches(ordered[first:], _COLUMNS):
            room = draw_heading(pdf, "Handicaps", subject)
            room = prose(pdf, room, _HOW + _WHICH_ROW * (len(ordered) > _ROWS))
            _grid(pdf, room, figures, rows, columns, min(len(ordered), _COLUMNS))
            pdf.end_page()
    return pdf.finish()


def _grid(
    pdf: Pdf, room: Box, figures: Figures, rows: Sequence[Team], columns: Sequence[Team], across: int
) -> None:
    theme, shade = pdf.look.theme, mix(pdf.look.theme.accent, WHITE, 0.78)
    width, height = (room.width - _NAME) / across, min(_TALLEST_ROW, (room.height - _NAME) / len(rows))
    grid = top_of(below(room, _NAME), height * len(rows))
    grid = grid._replace(x=room.x + _NAME, width=width * len(columns))
    size = 7 if width < 20 else 9
    for at, team in enumerate(columns):
        with pdf.at(grid.x + (at + 1) * width, grid.top + 3, turn=90):
            _name(pdf, Box(0, 0, _NAME - 5, width), team)
    for place, team in enumerate(rows):
        line = top_of(below(grid, place * height), height)
        _name(pdf, line._replace(x=room.x, width=_NAME - 3), team)
        baseline = line.middle - size * CAP_HEIGHT / 2
        for at, other in enumerate(columns):
            cell = Box(grid.x + at * width, line.y, width, height)
            if other is team:
                pdf.line(cell.x, cell.top, cell.right, cell.y)
                continue
            points = figures.head_start(team.name, other.name)
            if points < 0:
                pdf.box(cell, shade)
            pdf.text(cell.center, baseline, half_points(abs(points)), size=size, align="center")
    for at in range(len(rows) + 1):
        _rule(pdf, at, Box(room.x, grid.top - at * height, _NAME + grid.width, 0))
    for at in range(len(columns) + 1):
        _rule(pdf, at, Box(grid.x + at * width, grid.y, 0, grid.height + _NAME - 2))
    pdf.box(grid, stroke=theme.muted, weight=0.8)


def _rule(pdf: Pdf, at: int, line: Box) -> None:
    """Some are heavier, to lead the eye."""
    color, weight = (None, 0.3) if at % _RULED_EVERY else (pdf.look.theme.muted, 0.6)
    pdf.line(line.x, line.y, line.right, line.top, color, weight)


def _name(pdf: Pdf, box: Box, team: Team) -> None:
    pdf.fitted(box, pdf.look.type.first_that_fits([team.title, team.name], "body", box.width), size=8.5)
