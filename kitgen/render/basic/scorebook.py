"""The table on a team's page: its circles and a row for each player, under a column for each quarter."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from kitgen.game.basic import CRUNCH_TURNS, NO_CIRCLES, QUARTERS, BasicPlayer, TeamPage
from kitgen.game.deck import SUITS
from kitgen.render.basic import words
from kitgen.render.basic.players import (
    BOX_GAP,
    LEAST_BOX,
    LEAST_LINE,
    draw_box,
    draw_portrait,
    draw_suits,
    suit_runs,
)
from kitgen.render.basic.words import Rule, Seat
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, LEADING, SMALLEST

_HEAD = 21.0
_CIRCLES_RULE, _CIRCLES_ROW = 12.0, 17.0
_ABOVE_PLAYERS = _HEAD + _CIRCLES_RULE + 2 * _CIRCLES_ROW
_HOUSE = (
    "-.42 -.48 m .42 -.48 l .42 .05 l .64 .05 l 0 .66 l -.64 .05 l -.42 .05 l h"  # in a circle of radius 1
)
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


def draw_scorebook(pdf: Pdf, room: Box, seat: Seat, size: float) -> None:
    """Fill the room with the table. `size` is that of the rules beside the circles."""
    tried = []
    for columns in _WHOLE if len(seat.quarters) > 1 else _SHORT:
        width = _cut(room, columns, seat)[2].width - _GUTTER
        layout = _lay_out(seat.page, width, room.height - _ABOVE_PLAYERS, LEAST_LINE * len(columns.suits[0]))
        tried.append((round(max(sum(layout.heights) + _ABOVE_PLAYERS, room.height), 2), columns, layout))
    height, columns, layout = min(tried, key=lambda each: each[0])
    # Only pages that no real team has are too tall for all of them.
    with pdf.at(room.x, room.y, scale=room.height / height):
        table = Box(0, 0, room.width, height)
        _frame(pdf, table, seat, columns)
        _circles(pdf, top_of(below(table, _HEAD), _ABOVE_PLAYERS - _HEAD), seat, columns, size)
        _rows(pdf, below(table, _ABOVE_PLAYERS), seat, columns, layout)
        pdf.box(table, stroke=pdf.look.colors(seat.page.team).strong, weight=0.8, radius=5)


def _cut(room: Box, columns: Columns, seat: Seat) -> Sequence[Box]:
    return across(room, [*columns[:2], *[columns.quarter] * len(seat.quarters), _CRUNCH, _TOTAL])


def _frame(pdf: Pdf, room: Box, seat: Seat, columns: Columns) -> None:
    theme, colors = pdf.look.theme, pdf.look.colors(seat.page.team)
    names, charts, *quarters, crunch, total = _cut(room, columns, seat)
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
            (box, f"Q{at + 1}", words.starter(at, seat))
            for box, at in zip(quarters, seat.quarters, strict=True)
        ),
        (crunch, "CRUNCH", f"any {CRUNCH_TURNS}"),
        (total, "PTS", ""),
    ]
    for column, heading, note in headings:
        pdf.text(
            column.center, room.top - (10 if note else 13.6), heading, "display", 9, colors.on_band, "center"
        )
        pdf.text(column.center, room.top - 17.8, note, "body", SMALLEST, colors.on_band, "center")


def _circles(pdf: Pdf, room: Box, seat: Seat, columns: Columns, size: float) -> None:
    """Draw a row for each kind, with its rule beside it and each circle under its own quarter."""
    page, theme, rules = seat.page, pdf.look.theme, words.page_rules()
    colors, (_, charts, *periods, _) = pdf.look.colors(page.team), _cut(room, columns, seat)
    rule = rules.circles
    if seat.has_houses:
        rule = rule._replace(text=f"{rule.text} {words.HOUSES}")
    pdf.box(top_of(room, _CIRCLES_RULE), WHITE)
    run_in(pdf, top_of(room, _CIRCLES_RULE + 1)._replace(x=room.x + 5), rule, colors.strong, size)
    kinds = (
        (rules.rebound, "rebounds", page.rebounds, page.home_rebounds if seat.has_houses else NO_CIRCLES),
        (rules.block, "blocks", page.blocks, NO_CIRCLES),
    )
    for at, (rule, kind, plain, houses) in enumerate(kinds):
        line = top_of(below(room, _CIRCLES_RULE + at * _CIRCLES_ROW), _CIRCLES_ROW)
        pdf.line(room.x, line.top, room.right, line.top, weight=0.4)
        beside = line._replace(x=line.x + 5, width=charts.right - line.x - 9)
        spare = beside.width - run_in(pdf, beside, rule, colors.strong, size) - 8
        if pdf.look.type.width(names := words.earners(page, kind), "italic", SMALLEST) <= spare:
            pdf.text(beside.right, line.middle - 2.6, names, "italic", SMALLEST, theme.muted, "right")
        for column, period in zip(periods, (*seat.quarters, QUARTERS), strict=True):
            count = plain[period] + houses[period]
            pitch = min(LEAST_BOX + 1, (column.width - 2) / max(count, 1))
            for place in range(count):
                x = column.center + (place - (count - 1) / 2) * pitch
                draw_circle(pdf, x, line.middle, (pitch - 1) / 2, colors.strong, house=place >= plain[period])
    pdf.line(room.x, room.y, room.right, room.y, colors.strong, 0.8)


def draw_circle(pdf: Pdf, x: float, y: float, radius: float, color: str, *, house: bool = False) -> None:
    pdf.circle(x, y, radius, WHITE, color, 1)
    if house:
        with pdf.at(x, y, scale=radius):
            pdf.path(_HOUSE, mix(color, WHITE, 0.55))


def run_in(pdf: Pdf, line: Box, rule: Rule, color: str, size: float) -> float:
    """Draw a heading with its text on the same line, and return the width that they ask for."""
    y = line.middle - size * CAP_HEIGHT / 2
    taken = pdf.text(line.x, y, rule.heading, "display", size + 1, color) + size * 0.45
    pdf.fitted(line._replace(x=line.x + taken, width=line.width - taken), rule.text, "body", size)
    return taken + pdf.look.type.width(rule.text, "body", size)


def _rows(pdf: Pdf, room: Box, seat: Seat, columns: Columns, layout: BoxLayout) -> None:
    team, theme, body, lines = seat.page, pdf.look.theme, room, len(columns.suits[0])
    names, charts, *quarters, crunch, _ = _cut(room, columns, seat)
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
        for column, quarter in zip(quarters, seat.quarters, strict=True):
            _boxes(pdf, cell(column), row.boxes[quarter], layout)
        _crunch_box(pdf, line._replace(x=crunch.x, width=crunch.width), team, at, layout.side)


def _lay_out(team: TeamPage, width: float, height: float, chart_height: float) -> BoxLayout:
    """Take the largest boxes that leave the rows level, or else the smallest and taller rows for stars."""
    most_boxes = [max(row.boxes) for row in team.players]

    def needs(side: float, a_line: int) -> list[float]:
        lines = (ceil(boxes / a_line) * (side + BOX_GAP) - BOX_GAP for boxes in most_boxes)
        return [
            max(each, chart_height, side + SMALLEST if at in team.crunch else side) + 2 * _PADDING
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


def _crunch_box(pdf: Pdf, cell: Box, team: TeamPage, row: int, side: float) -> None:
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


def _name(pdf: Pdf, cell: Box, team: TeamPage, row: BasicPlayer) -> None:
    theme, type = pdf.look.theme, pdf.look.type
    if row.featured:
        pdf.box(cell._replace(x=cell.x + 2, width=cell.width - 3), theme.results.foul, theme.accent, 0.8, 4)
    width = min(cell.height * 0.8, cell.width * (0.28 if pdf.look.photo(team.team, row.player) else 0.22))
    height = min(cell.height - 2, width * 1.3)
    draw_portrait(pdf, Box(cell.x + 4, cell.middle - height / 2, width, height), team.team, row.player)
    room = Box(cell.x + width + 8, cell.y, cell.width - width - 11, cell.height)
    season = words.season_line(row.player) if cell.height >= _SEASON + 2 * SMALLEST * LEADING else ""
    under, largest = _SEASON if season else 0, 11 * theme.type_scale
    lines, size = type.fit(row.name, "display", largest, room.width, room.height - under)
    name = Box(room.x, 0, room.width, len(lines) * size * LEADING + 0.1)
    name = name._replace(y=room.middle - (name.height - under) / 2)
    pdf.fitted(name, row.name, "display", size)
    shown = type.first_that_fits([season, season.partition(" · ")[0]], "body", room.width)
    pdf.fitted(name._replace(y=name.y - under, height=8), shown, "body", 7.5 * theme.type_scale, theme.muted)
