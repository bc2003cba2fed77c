"""The players on a page, with their charts, pictures and boxes: in a table, or on children's cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, dist
from typing import NamedTuple

from kitgen.game.basic import (
    CRUNCH_TURNS,
    QUARTERS,
    BasicGame,
    BasicPlayer,
    ChartRun,
    Flip,
    ShotChart,
    TeamPage,
)
from kitgen.game.deck import SUIT_SIZE, SUITS
from kitgen.game.team import Player, Team
from kitgen.render.basic import words
from kitgen.render.basic.words import Rule, Seat
from kitgen.render.canvas.color import WHITE, mix, rgb, text_on
from kitgen.render.canvas.paper import MM, Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, LEADING, SMALLEST, Typesetter
from kitgen.render.look import Look
from kitgen.render.theme import Theme

LEAST_BOX = 5.1 * MM
BOX_GAP = 1.6
# About 80 wide and 100 high, around the origin.
_JERSEY = (
    "-36 -50 m 36 -50 l 37 -30 37 -10 38 8 c 29 14 26 30 27 48 c 15 50 l 14 34 8 27 0 27 c "
    "-8 27 -14 34 -15 50 c -27 48 l -26 30 -29 14 -38 8 c -37 -10 -37 -30 -36 -50 c h"
)
_CARD_GAP = 5.0
_MOST_IN_TWO_COLUMNS = 10
_TALLEST_SIDE_BY_SIDE = 200.0  # a taller card has its picture on top
_UNDER_PICTURE = 124.0
LEAST_LINE = 8.2  # from one suit to the next
_RUN_GAP = 0.9  # between runs, and between lines
_LARGEST = 13.0  # type
_SPACE = 0.22  # between the ranks and their result, in type sizes
HEAD = 20.0
_CIRCLES_RULE, _CIRCLES_ROW = 11.0, 16.0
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


def ground(theme: Theme, result: Flip) -> str:
    colors = theme.results
    return {
        Flip.THREE: colors.three,
        Flip.TWO: colors.two,
        Flip.ONE: mix(colors.shooting_foul, colors.foul, 0.55),
        Flip.LOST: mix(colors.turnover, WHITE, 0.68) if theme.solid else colors.turnover,
        Flip.MISS: theme.wash if theme.solid else colors.miss,
    }[result]


def draw_chart(pdf: Pdf, box: Box, chart: ShotChart, suits: str = SUITS) -> None:
    """Draw a line for each suit, cut into runs from the ace up, which name their own ranks."""
    theme, type = pdf.look.theme, pdf.look.type
    pitch = (box.height + _RUN_GAP) / len(suits)
    sign = min(pitch * 1.02, 16)
    for at, suit in enumerate(suits):
        line = Box(box.x + sign, box.top - (at + 1) * pitch + _RUN_GAP, box.width - sign, pitch - _RUN_GAP)
        pdf.text(box.x + sign * 0.42, line.middle - sign * 0.33, suit, size=sign * 0.96, align="center")
        runs = chart.runs(suit)
        size, widths = _lay_out(type, runs, line.width, line.height * theme.type_scale**0.6)
        x, y = line.x, line.middle - size * CAP_HEIGHT / 2
        for run, width in zip(runs, widths, strict=True):
            fill = ground(theme, run.result)
            ink = text_on(fill) if run.result.points else mix(theme.muted, theme.ink, 0.4)
            edge = mix(fill, theme.ink, 0.25)  # which parts the runs in gray
            pdf.box(Box(x, line.y, width - _RUN_GAP, line.height), fill, edge, 0.35, 2)
            left = x + (width - _RUN_GAP - _words_width(type, run, size)) / 2
            left += pdf.text(left, y, f"{run.ranks}:", "body", _lesser(size), ink) + size * _SPACE
            pdf.text(left, y, run.result.label, "display", _label_size(run, size), ink)
            x += width


def _lesser(size: float) -> float:
    return max(size * 0.88, SMALLEST)


def _label_size(run: ChartRun, size: float) -> float:
    return size if run.result.points else _lesser(size * 0.92)


def _words_width(type: Typesetter, run: ChartRun, size: float) -> float:
    label = type.width(run.result.label, "display", _label_size(run, size))
    return type.width(f"{run.ranks}:", "body", _lesser(size)) + size * _SPACE + label


@lru_cache(maxsize=1024)
def _lay_out(
    type: Typesetter, runs: tuple[ChartRun, ...], width: float, height: float
) -> tuple[float, list[float]]:
    """Give the type's size, and each run's width: its share of the suit, unless its words need more."""
    size = max(min(height * 0.95, _LARGEST), SMALLEST)
    while sum(needs := [_words_width(type, run, size) + 5 for run in runs]) > width and size > SMALLEST:
        size = max(size - 0.5, SMALLEST)
    wishes = [width * run.length / SUIT_SIZE - need for run, need in zip(runs, needs, strict=True)]
    spare = across(Box(0, 0, width - sum(needs), 0), [max(wish, 0.01) for wish in wishes])
    return size, [need + own.width for need, own in zip(needs, spare, strict=True)]


def side_look(look: Look, game: BasicGame, side: int) -> Look:
    """When both sides have one color, as when a team plays itself, the visitors change their jerseys."""
    home, away = (look.colors(page.team).strong for page in game.teams)
    if not side or home != away:
        return look
    other = max(look.theme.team_colors[:2], key=lambda color: dist(rgb(color), rgb(home)))
    return replace(look, worn={game.teams[side].team.name: other})


def draw_portrait(pdf: Pdf, box: Box, team: Team, player: Player) -> None:
    if photo := pdf.look.photo(team, player):
        with pdf.inside(box, radius=4):
            pdf.picture(photo, box, crop=True)
        return
    colors, scale = pdf.look.colors(team), min(box.width / 80, box.height / 102)
    with pdf.at(box.center, box.middle, scale=scale):
        pdf.path(_JERSEY, colors.band, colors.strong, 0.7 / scale)
    sign = jersey_sign(player)
    size = max(min(48 * scale, 60 * scale / (pdf.look.type.width(sign, "display", 1) or 1)), SMALLEST)
    y = box.middle - 13 * scale - size * CAP_HEIGHT / 2
    pdf.text(box.center, y, sign, "display", size, colors.on_band, "center")


def jersey_sign(player: Player) -> str:
    """Give a player's number, or else his initials."""
    first, *others = player.name.split()
    initials = first[0] + (others[-1][0] if others else "")
    return player.number if 0 < len(player.number) <= 3 else initials.upper()


def draw_box(pdf: Pdf, x: float, y: float, side: float, color: str | None = None) -> None:
    pdf.box(Box(x, y, side, side), WHITE, color or pdf.look.theme.muted, 1 if color else 0.6, radius=2.5)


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
    kinds = ((rules.rebound, "rebounds", page.rebounds), (rules.block, "blocks", page.blocks))
    for at, (rule, kind, plain) in enumerate(kinds):
        line = top_of(below(room, _CIRCLES_RULE + at * _CIRCLES_ROW), _CIRCLES_ROW)
        pdf.line(room.x, line.top, room.right, line.top, weight=0.4)
        beside = line._replace(x=line.x + 5, width=charts.right - line.x - 9)
        spare = beside.width - run_in(pdf, beside, rule, colors.strong, size) - 8
        if (
            pdf.look.type.width(names := f"earned by {words.earners(page, kind)}", "italic", SMALLEST)
            <= spare
        ):
            pdf.text(beside.right, line.middle - 2.6, names, "italic", SMALLEST, theme.muted, "right")
        for column, period in zip(periods, (*seat.quarters, QUARTERS), strict=True):
            houses = page.home_rebounds[period] if seat.has_houses and kind == "rebounds" else 0
            cell = line._replace(x=column.x, width=column.width)
            draw_circles(pdf, cell, [""] * plain[period] + [HOUSE] * houses, colors.strong)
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
        runs = [max(3, *(len(row.chart.runs(suit)) for suit in suits)) for suits in layout.suits]
        parts = across(cell(charts)._replace(width=charts.width - 3), runs, 3)
        for part, suits in zip(parts, layout.suits, strict=True):
            draw_chart(pdf, part, row.chart, suits)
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
    real = words.real_averages(row.player) if cell.height >= _SEASON + 2 * SMALLEST * LEADING else {}
    season = " · ".join(f"{real[each]} {each.lower()}" for each in ("PTS", "REB") if each in real)
    under, largest = _SEASON if season else 0, 11 * theme.type_scale
    lines, size = type.fit(row.name, "display", largest, room.width, room.height - under)
    name = Box(room.x, 0, room.width, len(lines) * size * LEADING + 0.1)
    name = name._replace(y=room.middle - (name.height - under) / 2)
    pdf.fitted(name, row.name, "display", size)
    shown = type.first_that_fits([season, season.partition(" · ")[0]], "body", room.width)
    pdf.fitted(name._replace(y=name.y - under, height=8), shown, "body", 7.5 * theme.type_scale, theme.muted)


def draw_kids(pdf: Pdf, room: Box, team: TeamPage) -> None:
    """Draw equal cards for children, each with a large picture, a chart and a line of boxes."""
    columns = 2 if len(team.players) <= _MOST_IN_TWO_COLUMNS else 3
    lines = ceil(len(team.players) / columns)
    pitch = (room.height + _CARD_GAP) / lines
    for line in range(lines):
        rows = team.players[line * columns : (line + 1) * columns]
        places = across(top_of(below(room, line * pitch), pitch - _CARD_GAP), [1] * columns, _CARD_GAP)
        indent = (columns - len(rows)) * (places[0].width + _CARD_GAP) / 2
        for row, place in zip(rows, places, strict=False):
            _kids_card(pdf, place._replace(x=place.x + indent), team, row)


def _kids_card(pdf: Pdf, box: Box, team: TeamPage, row: BasicPlayer) -> None:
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
