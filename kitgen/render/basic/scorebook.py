"""The players, as in a scorebook: a row for each, with his chart, and a column for each quarter."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from kitgen.game.basic import CRUNCH_TURNS, BasicGame, BasicPlayer, BasicTeam
from kitgen.game.deck import SUITS
from kitgen.render.basic import words
from kitgen.render.basic.chart import LEAST_LINE, draw_suits, suit_runs
from kitgen.render.basic.portrait import BOX_GAP, LEAST_BOX, draw_box, draw_portrait
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import LEADING, SMALLEST

_HEAD = 21.0
_PADDING = 2.0  # the least, above and below what is in a row
_GUTTER = 8.0  # between one quarter's boxes and the next's
_LARGEST_BOX = 19.0
_TALLEST_LINE = 17.0  # of a chart
_SEASON = 9.5  # the height of the line under a name


class Columns(NamedTuple):
    """Shares of the page's width."""

    names: float
    charts: float
    quarter: float
    suits: tuple[str, ...] = (SUITS,)  # those in each of a chart's columns


# The first that fits is taken: the usual one, one for a star with many boxes, and one for a long roster.
_WHOLE = (Columns(107, 165, 55.5), Columns(88, 136, 72), Columns(106, 232, 40, (SUITS[:2], SUITS[2:])))
_SHORT = (Columns(138, 230, 120), Columns(120, 290, 78, (SUITS[:2], SUITS[2:])))
_CRUNCH, _TOTAL = 38, 24


class BoxLayout(NamedTuple):
    side: float
    a_line: int
    heights: list[float]  # of each row


def draw_scorebook(pdf: Pdf, room: Box, game: BasicGame, side: int) -> None:
    tried = []
    for columns in _SHORT if game.terms.short else _WHOLE:
        width = _cut(room, columns, game)[2].width - _GUTTER
        layout = _lay_out(game.teams[side], width, room.height - _HEAD, LEAST_LINE * len(columns.suits[0]))
        tried.append((round(max(sum(layout.heights) + _HEAD, room.height), 2), columns, layout))
    height, columns, layout = min(tried, key=lambda each: each[0])
    # Only pages that no real team has are too tall for all of them.
    with pdf.at(room.x, room.y, scale=room.height / height):
        _draw(pdf, Box(0, 0, room.width, height), game, side, columns, layout)


def _cut(room: Box, columns: Columns, game: BasicGame) -> Sequence[Box]:
    return across(room, [*columns[:2], *[columns.quarter] * len(game.quarters), _CRUNCH, _TOTAL])


def _draw(pdf: Pdf, room: Box, game: BasicGame, side: int, columns: Columns, layout: BoxLayout) -> None:
    team, theme = game.teams[side], pdf.look.theme
    colors = pdf.look.colors(team.team)
    names, charts, *quarters, crunch, total = _cut(room, columns, game)
    body = below(room, _HEAD)
    with pdf.inside(room, radius=5):
        for column in quarters[::2]:
            pdf.box(column, colors.pale)
        pdf.box(crunch, mix(theme.accent, WHITE, 0.88 if theme.solid else 0.96))
        pdf.box(top_of(room, _HEAD), colors.band)
    for column in (*quarters, crunch, total):
        pdf.line(column.x, body.y, column.x, body.top, weight=0.4)
    pdf.line(room.x, body.top, room.right, body.top, colors.strong, 0.8)
    headings = [
        (names, "PLAYER", ""),
        (charts, "CHART", words.CHART_KEY),
        *(
            (box, f"Q{at + 1}", words.starter(at, side))
            for box, at in zip(quarters, game.quarters, strict=True)
        ),
        (crunch, "CRUNCH", f"any {CRUNCH_TURNS}"),
        (total, "PTS", ""),
    ]
    for column, heading, note in headings:
        pdf.text(
            column.center, room.top - (10 if note else 13.6), heading, "display", 9, colors.on_band, "center"
        )
        pdf.text(column.center, room.top - 17.8, note, "body", SMALLEST, colors.on_band, "center")

    lines = len(columns.suits[0])
    chart_height = min(min(layout.heights) - 2 * _PADDING, lines * _TALLEST_LINE)
    chart_height = max(chart_height - 1.5, lines * LEAST_LINE)
    for at, (row, height) in enumerate(zip(team.players, layout.heights, strict=True)):
        line = top_of(body, height)
        body = below(body, height)

        def cell(column: Box, line: Box = line) -> Box:
            return Box(column.x, line.middle - chart_height / 2, column.width, chart_height)

        if at:
            pdf.line(room.x, line.top, room.right, line.top, theme.muted, 0.4)
        _name(pdf, cell(names), team, row)
        runs = [max(3, *(len(suit_runs(row.chart, suit)) for suit in suits)) for suits in columns.suits]
        parts = across(cell(charts)._replace(width=charts.width - 3), runs, 3)
        for part, suits in zip(parts, columns.suits, strict=True):
            draw_suits(pdf, part, row.chart, suits)
        for column, quarter in zip(quarters, game.quarters, strict=True):
            _boxes(pdf, cell(column), row.boxes[quarter], layout)
        _crunch_box(pdf, line._replace(x=crunch.x, width=crunch.width), team, at, layout.side)
    pdf.box(room, stroke=colors.strong, weight=0.8, radius=5)


def _lay_out(team: BasicTeam, width: float, height: float, chart_height: float) -> BoxLayout:
    """The largest boxes that leave the rows level, or else the smallest, with taller rows for the stars."""
    most_boxes = [max(row.boxes) for row in team.players]

    def needs(side: float, a_line: int) -> list[float]:
        lines = (ceil(boxes / a_line) * (side + BOX_GAP) - BOX_GAP for boxes in most_boxes)
        return [
            max(each, chart_height, side + SMALLEST * (at in team.crunch)) + 2 * _PADDING
            for at, each in enumerate(lines)
        ]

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


def _crunch_box(pdf: Pdf, cell: Box, team: BasicTeam, row: int, side: float) -> None:
    """The solitaire coach's three have their order under the box."""
    y = cell.middle - side / 2
    if row in team.crunch:
        y, mark = max(y, cell.y + 9), f"alone: {words.CRUNCH_MARKS[team.crunch.index(row)]}"
        pdf.text(cell.center, y - 6.8, mark, "body", SMALLEST, pdf.look.theme.muted, "center")
    draw_box(pdf, cell.center - side / 2, y, side, pdf.look.theme.accent)


def _boxes(pdf: Pdf, cell: Box, count: int, layout: BoxLayout) -> None:
    pitch = layout.side + BOX_GAP
    left = cell.center - (layout.a_line * pitch - BOX_GAP) / 2
    top = cell.middle + (ceil(count / layout.a_line) * pitch - BOX_GAP) / 2
    for at in range(count):
        line, place = divmod(at, layout.a_line)
        draw_box(pdf, left + place * pitch, top - line * pitch - layout.side, layout.side)


def _name(pdf: Pdf, cell: Box, team: BasicTeam, row: BasicPlayer) -> None:
    theme, type = pdf.look.theme, pdf.look.type
    if row.featured:
        pdf.box(cell._replace(x=cell.x + 2, width=cell.width - 3), theme.results.foul, theme.accent, 0.8, 4)
    width = min(cell.height * 0.8, cell.width * (0.28 if pdf.look.photo(team.team, row.player) else 0.22))
    height = min(cell.height - 2, width * 1.3)
    draw_portrait(pdf, Box(cell.x + 4, cell.middle - height / 2, width, height), team.team, row.player)
    room = Box(cell.x + width + 8, cell.y, cell.width - width - 11, cell.height)
    season = words.season_line(row.player) if cell.height >= _SEASON + 2 * SMALLEST * LEADING else ""
    under, largest = _SEASON * bool(season), 11 * theme.type_scale
    lines, size = type.fit(row.name, "display", largest, room.width, room.height - under)
    name = Box(room.x, 0, room.width, len(lines) * size * LEADING + 0.1)
    name = name._replace(y=room.middle - (name.height - under) / 2)
    pdf.fitted(name, row.name, "display", size)
    shown = type.first_that_fits([season, season.partition(" · ")[0]], "body", room.width)
    pdf.fitted(name._replace(y=name.y - under, height=8), shown, "body", 7.5 * theme.type_scale, theme.muted)
