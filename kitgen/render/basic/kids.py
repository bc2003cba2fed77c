"""The players on a page for children: equal cards, each with a large picture, a chart and a line of boxes."""

from math import ceil

from kitgen.game.basic import BasicPlayer, BasicTeam
from kitgen.render.basic.chart import draw_chart
from kitgen.render.basic.portrait import BOX_GAP, LEAST_BOX, draw_box, draw_portrait
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf

_GAP = 5.0
_MOST_IN_TWO_COLUMNS = 10
_TALLEST_SIDE_BY_SIDE = 200.0  # a taller card has its picture on top
_UNDER_PICTURE = 124.0


def draw_kids(pdf: Pdf, room: Box, team: BasicTeam) -> None:
    columns = 2 if len(team.players) <= _MOST_IN_TWO_COLUMNS else 3
    lines = ceil(len(team.players) / columns)
    pitch = (room.height + _GAP) / lines
    for line in range(lines):
        rows = team.players[line * columns : (line + 1) * columns]
        places = across(top_of(below(room, line * pitch), pitch - _GAP), [1] * columns, _GAP)
        indent = (columns - len(rows)) * (places[0].width + _GAP) / 2
        for row, place in zip(rows, places, strict=False):
            _card(pdf, place._replace(x=place.x + indent), team, row)


def _card(pdf: Pdf, box: Box, team: BasicTeam, row: BasicPlayer) -> None:
    theme, colors = pdf.look.theme, pdf.look.colors(team.team)
    if box.height > _TALLEST_SIDE_BY_SIDE:
        picture, rest = top_of(box, box.height - _UNDER_PICTURE), box._replace(height=_UNDER_PICTURE)
    else:
        picture = box._replace(width=min(box.width * 0.42, box.width - 122, box.height))
        rest = box._replace(x=picture.right, width=box.width - picture.width)
    with pdf.inside(box, radius=6):
        pdf.box(picture, colors.pale)
        width = min(picture.width, picture.height * 1.1)  # so that a face is not cropped to a strip
        picture = picture._replace(x=picture.center - width / 2, width=width)
        has_photo = pdf.look.photo(team.team, row.player)
        draw_portrait(pdf, picture if has_photo else picture.inset(width / 9), team.team, row.player)
    pdf.box(box, None, theme.accent if row.featured else colors.strong, 2.5 if row.featured else 1, radius=6)

    room = rest.inset(rest.height / 24)
    name, boxes = top_of(room, room.height * 0.2), sum(row.boxes)
    pdf.fitted(name, row.name, "display", min(name.height, 19), colors.strong)
    side = max(min(room.height * 0.2, (room.width - 4) / (boxes + 1) - BOX_GAP), LEAST_BOX)
    gap = room.height / 32
    draw_chart(
        pdf, room._replace(y=room.y + side + gap, height=name.y - room.y - side - 1.5 * gap), row.chart
    )
    for at in range(boxes):
        draw_box(pdf, room.x + at * (side + BOX_GAP), room.y, side)
    star = Box(room.right - side, room.y, side, side)
    draw_box(pdf, star.x, star.y, side, theme.accent)
    pdf.fitted(star, "★", "body", side * 0.75, mix(theme.accent, WHITE, 0.7), "center")
