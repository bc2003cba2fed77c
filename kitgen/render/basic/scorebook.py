"""The players, as in a scorebook: a row for each, with his chart, and a column for each quarter."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from kitgen.game.basic import BasicGame, BasicPlayer, BasicTeam
from kitgen.render.basic import words
from kitgen.render.basic.chart import LEAST_HEIGHT, draw_chart
from kitgen.render.basic.portrait import BOX_GAP, LEAST_BOX, draw_box, draw_portrait
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import SMALLEST

_HEAD = 21.0
_PADDING = 2.6  # above and below what is in a row
_LARGEST_BOX = 22.0


class BoxLayout(NamedTuple):
    side: float
    a_line: int
    heights: list[float]  # of each row


def draw_scorebook(pdf: Pdf, room: Box, game: BasicGame, side: int) -> None:
    team, theme = game.teams[side], pdf.look.theme
    colors = pdf.look.colors(team.team)
    shares = [138, 230, 116, 42, 32] if game.terms.short else [114, 160, *[55] * len(game.quarters), 38, 26]
    names, charts, *quarters, crunch, total = across(room, shares)
    body = below(room, _HEAD)
    layout = _lay_out([max(row.boxes) for row in team.players], quarters[0].width - 4, body.height)

    with pdf.inside(room, radius=5):
        for column in quarters[::2]:
            pdf.box(column, colors.pale)
        pdf.box(crunch, mix(theme.accent, WHITE, 0.88 if theme.solid else 0.96))
        pdf.box(top_of(room, _HEAD), colors.band)
    pdf.line(room.x, body.top, room.right, body.top, colors.strong, 0.8)
    headings = [
        (names, "PLAYER", ""),
        (charts, "CHART", ""),
        *(
            (box, f"Q{at + 1}", words.starter(at, side))
            for box, at in zip(quarters, game.quarters, strict=True)
        ),
        (crunch, "CRUNCH", "after Q4"),
        (total, "PTS", ""),
    ]
    for column, heading, note in headings:
        pdf.text(
            column.center, room.top - (10 if note else 13.6), heading, "display", 9, colors.on_band, "center"
        )
        pdf.text(column.center, room.top - 17.8, note, "body", SMALLEST, colors.on_band, "center")

    for at, (row, height) in enumerate(zip(team.players, layout.heights, strict=True)):
        line = top_of(body, height)
        body = below(body, height)

        def cell(column: Box, line: Box = line) -> Box:
            return Box(column.x, line.y + _PADDING, column.width, line.height - 2 * _PADDING)

        if at:
            pdf.line(room.x, line.top, room.right, line.top, theme.muted, 0.4)
        _name(pdf, cell(names), team, row)
        draw_chart(pdf, _at_most(cell(charts)._replace(width=charts.width - 3), 68), row.chart)
        for column, quarter in zip(quarters, game.quarters, strict=True):
            _boxes(pdf, cell(column), row.boxes[quarter], layout)
        draw_box(
            pdf, crunch.center - layout.side / 2, line.middle - layout.side / 2, layout.side, theme.accent
        )
        if at in team.crunch:
            mark, y = words.CRUNCH_MARKS[team.crunch.index(at)], line.middle - layout.side / 2 - 7
            pdf.text(crunch.center, y, mark, "body", SMALLEST, theme.muted, "center")
        pdf.line(total.x + 4, line.middle - 7, total.right - 4, line.middle - 7, theme.muted)
    pdf.box(room, stroke=colors.strong, weight=0.8, radius=5)


def _lay_out(most_boxes: Sequence[int], width: float, height: float) -> BoxLayout:
    """The largest boxes that leave the rows level, or else the smallest, with taller rows for the stars."""

    def needs(side: float, a_line: int) -> list[float]:
        lines = (ceil(boxes / a_line) * (side + BOX_GAP) - BOX_GAP for boxes in most_boxes)
        return [max(each, LEAST_HEIGHT) + 2 * _PADDING for each in lines]

    most_a_line = int((width + BOX_GAP) / (LEAST_BOX + BOX_GAP))
    for a_line in range(2, most_a_line + 1):
        side = min((width + BOX_GAP) / a_line - BOX_GAP, _LARGEST_BOX)
        a_line = int((width + BOX_GAP + 0.01) / (side + BOX_GAP))
        if max(needs(side, a_line)) <= height / len(most_boxes):
            return BoxLayout(side, a_line, [height / len(most_boxes)] * len(most_boxes))
    wanted = needs(LEAST_BOX, most_a_line)
    tallest = sorted(wanted, reverse=True)
    level = min((height - sum(tallest[:at])) / (len(wanted) - at) for at in range(len(wanted)))
    return BoxLayout(LEAST_BOX, most_a_line, [max(each, level) for each in wanted])


def _at_most(box: Box, height: float) -> Box:
    height = min(height, box.height)
    return box._replace(y=box.middle - height / 2, height=height)


def _boxes(pdf: Pdf, cell: Box, count: int, layout: BoxLayout) -> None:
    pitch = layout.side + BOX_GAP
    left = cell.center - (layout.a_line * pitch - BOX_GAP) / 2
    top = cell.middle + (ceil(count / layout.a_line) * pitch - BOX_GAP) / 2
    for at in range(count):
        line, place = divmod(at, layout.a_line)
        draw_box(pdf, left + place * pitch, top - line * pitch - layout.side, layout.side)


def _name(pdf: Pdf, cell: Box, team: BasicTeam, row: BasicPlayer) -> None:
    theme, cell = pdf.look.theme, _at_most(cell, 38)
    if row.featured:
        pdf.box(cell._replace(x=cell.x + 2, width=cell.width - 4), theme.results.foul, theme.accent, 0.8, 4)
    width = 30 if pdf.look.photo(team.team, row.player) else 23
    draw_portrait(pdf, Box(cell.x + 4, cell.y + 1, width, cell.height - 2), team.team, row.player)
    room = Box(cell.x + width + 8, cell.y, cell.width - width - 10, cell.height)
    if season := words.season_line(row.player):
        shown = pdf.look.type.first_that_fits([season, season.partition(" · ")[0]], "body", room.width)
        pdf.fitted(
            room._replace(y=room.y + 1, height=8), shown, "body", SMALLEST * theme.type_scale, theme.muted
        )
        room = room._replace(y=room.y + 9.5, height=room.height - 9.5)
    pdf.fitted(room, row.name, "display", 11 * theme.type_scale)
