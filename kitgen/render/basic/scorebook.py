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

HEAD = 20.0
_CIRCLES_RULE, _CIRCLES_ROW = 12.0, 17.0
_ABOVE_PLAYERS = HEAD + _CIRCLES_RULE + 2 * _CIRCLES_ROW
HOUSE = "⌂"
# In a circle of radius 1, around the origin.
_HOUSE_PATH = "-.42 -.48 m .42 -.48 l .42 .05 l .64 .05 l 0 .66 l -.64 .05 l -.42 .05 l h"
_PADDING = 2.0  # the least, above and below what is in a row
_TALLEST_LINE = 17.0  # of a chart
_SEASON = 9.5  # the height of the line under a name


class Layout(NamedTuple):
    """The columns' shares of the page's width, and what goes into them."""

    names: float
    charts: float
    quarter: float
    a_line: int  # boxes
    side: float = LEAST_BOX  # of a box
    suits: tuple[str, ...] = (SUITS,)  # those in each of a chart's columns


# The first that fits is taken. The later ones are for a star with many boxes, or for a long roster.
_SPLIT = (SUITS[:2], SUITS[2:])
_WHOLE = (
    Layout(107, 165, 55.5, 3),
    Layout(88, 136, 72, 4),
    Layout(106, 232, 40, 2, suits=_SPLIT),
)
_SHORT = (Layout(138, 230, 120, 5, 19), Layout(120, 290, 78, 4, suits=_SPLIT))
_CRUNCH, _TOTAL = 38, 24


def draw_scorebook(pdf: Pdf, room: Box, seat: Seat, size: float) -> None:
    """Fill the room with the table. `size` is that of the rules beside the circles."""

    def height_of(layout: Layout) -> float:
        return max(sum(_needs(seat.page, layout)) + _ABOVE_PLAYERS, room.height)

    layout = min(_WHOLE if len(seat.quarters) > 1 else _SHORT, key=height_of)
    table = Box(0, 0, room.width, height_of(layout))
    columns = across(table, [*layout[:2], *[layout.quarter] * len(seat.quarters), _CRUNCH, _TOTAL])
    with pdf.at(room.x, room.y, scale=room.height / table.height):  # only a page of no real team is shrunk
        _frame(pdf, table, seat, columns)
        _circles(pdf, top_of(below(table, HEAD), _ABOVE_PLAYERS - HEAD), seat, columns, size)
        _rows(pdf, below(table, _ABOVE_PLAYERS), seat, columns, layout)
        pdf.box(table, stroke=pdf.look.colors(seat.page.team).strong, weight=0.8, radius=5)


def _needs(page: TeamPage, layout: Layout) -> list[float]:
    """Give the least height of each row: that of its boxes, its chart, or its marked box for crunch time."""
    needs = []
    for at, row in enumerate(page.players):
        boxes = ceil(max(row.boxes) / layout.a_line) * (layout.side + BOX_GAP) - BOX_GAP
        crunch = layout.side + SMALLEST if at in page.crunch else layout.side
        needs.append(max(boxes, LEAST_LINE * len(layout.suits[0]), crunch) + 2 * _PADDING)
    return needs


def _frame(pdf: Pdf, room: Box, seat: Seat, columns: Sequence[Box]) -> None:
    theme, colors = pdf.look.theme, pdf.look.colors(seat.page.team)
    names, charts, *quarters, crunch, total = columns
    body = below(room, HEAD)
    with pdf.inside(room, radius=5):
        for column in quarters[::2]:
            pdf.box(column, colors.pale)
        pdf.box(crunch, mix(theme.accent, WHITE, 0.88 if theme.solid else 0.96))
        pdf.box(top_of(room, HEAD), colors.band)
    for column in (*quarters, crunch, total):
        pdf.line(column.x, body.y, column.x, body.top, weight=0.4)
    pdf.line(room.x, body.top, room.right, body.top, colors.strong, 0.8)
    headings = [(names, "PLAYER", ""), (charts, "CHART", words.CHART_KEY)]
    for column, at in zip(quarters, seat.quarters, strict=True):
        headings.append((column, f"Q{at + 1}", words.starter(at, seat)))
    headings += [(crunch, "CRUNCH", f"any {CRUNCH_TURNS}"), (total, "PTS", "")]
    draw_headings(pdf, headings, colors.on_band)


def draw_headings(pdf: Pdf, headings: Sequence[tuple[Box, str, str]], color: str) -> None:
    """Write a heading at the top of each column, over its note."""
    for column, heading, note in headings:
        pdf.text(column.center, column.top - (9.5 if note else 13), heading, "display", 8.5, color, "center")
        pdf.text(column.center, column.top - 17, note, "body", SMALLEST, color, "center")


def _circles(pdf: Pdf, room: Box, seat: Seat, columns: Sequence[Box], size: float) -> None:
    """Draw a row for each kind, with its rule beside it and each circle under its own quarter."""
    page, theme, rules = seat.page, pdf.look.theme, words.page_rules()
    colors, (_, charts, *periods, _) = pdf.look.colors(page.team), columns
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
            cell = line._replace(x=column.x, width=column.width)
            draw_circles(pdf, cell, [""] * plain[period] + [HOUSE] * houses[period], colors.strong)
    pdf.line(room.x, room.y, room.right, room.y, colors.strong, 0.8)


def draw_circles(pdf: Pdf, cell: Box, marks: Sequence[str], color: str) -> None:
    """Draw a circle around each mark, which is a letter, a `HOUSE` or a blank."""
    pitch = min(LEAST_BOX + 1, cell.height, (cell.width - 2) / max(len(marks), 1))
    for at, mark in enumerate(marks):
        x, radius = cell.center + (at - (len(marks) - 1) / 2) * pitch, (pitch - 1) / 2
        pdf.circle(x, cell.middle, radius, WHITE, color, 1)
        if mark == HOUSE:
            with pdf.at(x, cell.middle, scale=radius):
                pdf.path(_HOUSE_PATH, mix(color, WHITE, 0.55))
        elif mark:
            pdf.text(x, cell.middle - SMALLEST * CAP_HEIGHT / 2, mark, "bold", SMALLEST, color, "center")


def run_in(pdf: Pdf, line: Box, rule: Rule, color: str, size: float) -> float:
    """Draw a heading with its text on the same line, and return the width that they ask for."""
    y = line.middle - size * CAP_HEIGHT / 2
    taken = pdf.text(line.x, y, rule.heading, "display", size + 1, color) + size * 0.45
    pdf.fitted(line._replace(x=line.x + taken, width=line.width - taken), rule.text, "body", size)
    return taken + pdf.look.type.width(rule.text, "body", size)


def _rows(pdf: Pdf, room: Box, seat: Seat, columns: Sequence[Box], layout: Layout) -> None:
    team, theme, body, lines = seat.page, pdf.look.theme, room, len(layout.suits[0])
    names, charts, *quarters, crunch, _ = columns
    needs = _needs(team, layout)
    # The rows are level, but for those that need more.
    tallest = sorted(needs, reverse=True)
    level = min((room.height - sum(tallest[:at])) / (len(needs) - at) for at in range(len(needs)))
    chart_height = min(level - 2 * _PADDING, lines * _TALLEST_LINE)
    chart_height = max(chart_height - 1.5, lines * LEAST_LINE)
    for at, (row, height) in enumerate(zip(team.players, (max(each, level) for each in needs), strict=True)):
        line = top_of(body, height)
        body = below(body, height)

        def cell(column: Box, line: Box = line) -> Box:
            return Box(column.x, line.middle - chart_height / 2, column.width, chart_height)

        if at:
            pdf.line(room.x, line.top, room.right, line.top, theme.muted, 0.4)
        _name(pdf, cell(names), team, row)
        runs = [max(3, *(len(suit_runs(row.chart, suit)) for suit in suits)) for suits in layout.suits]
        parts = across(cell(charts)._replace(width=charts.width - 3), runs, 3)
        for part, suits in zip(parts, layout.suits, strict=True):
            draw_suits(pdf, part, row.chart, suits)
        for column, quarter in zip(quarters, seat.quarters, strict=True):
            _boxes(pdf, cell(column), row.boxes[quarter], layout)
        _crunch_box(pdf, line._replace(x=crunch.x, width=crunch.width), team, at, layout.side)


def _crunch_box(pdf: Pdf, cell: Box, team: TeamPage, row: int, side: float) -> None:
    """The solitaire coach's three have their order under the box."""
    y = cell.middle - side / 2
    if row in team.crunch:
        y, mark = max(y, cell.y + 9), f"alone: {words.CRUNCH_MARKS[team.crunch.index(row)]}"
        pdf.text(cell.center, y - 6.8, mark, "body", SMALLEST, pdf.look.theme.muted, "center")
    draw_box(pdf, cell.center - side / 2, y, side, pdf.look.theme.accent)


def _boxes(pdf: Pdf, cell: Box, count: int, layout: Layout) -> None:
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
