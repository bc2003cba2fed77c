"""What is drawn for one player: his chart, his picture, his boxes, and a child's card of all three."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, dist

from kitgen.game.basic import BasicGame, BasicPlayer, ChartRun, Flip, ShotChart, TeamPage
from kitgen.game.deck import SUIT_SIZE, SUITS
from kitgen.game.team import Player, Team
from kitgen.render.basic.words import initials
from kitgen.render.canvas.color import WHITE, mix, rgb, text_on
from kitgen.render.canvas.paper import MM, Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST, Typesetter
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

suit_runs = lru_cache(maxsize=4096)(ShotChart.runs)  # every gift of a team draws the same charts


def ground(theme: Theme, result: Flip) -> str:
    colors = theme.results
    return {
        Flip.THREE: colors.three,
        Flip.TWO: colors.two,
        Flip.ONE: mix(colors.shooting_foul, colors.foul, 0.55),
        Flip.LOST: mix(colors.turnover, WHITE, 0.68) if theme.solid else colors.turnover,
        Flip.MISS: theme.wash if theme.solid else colors.miss,
    }[result]


def draw_chart(pdf: Pdf, box: Box, chart: ShotChart) -> None:
    draw_suits(pdf, box, chart, SUITS)


def draw_suits(pdf: Pdf, box: Box, chart: ShotChart, suits: str) -> None:
    """Draw some of a chart's lines. Each is cut into runs from the ace up, which name their own ranks."""
    theme, type = pdf.look.theme, pdf.look.type
    pitch = (box.height + _RUN_GAP) / len(suits)
    sign = min(pitch * 1.02, 16)
    for at, suit in enumerate(suits):
        line = Box(box.x + sign, box.top - (at + 1) * pitch + _RUN_GAP, box.width - sign, pitch - _RUN_GAP)
        pdf.text(box.x + sign * 0.42, line.middle - sign * 0.33, suit, size=sign * 0.96, align="center")
        runs = suit_runs(chart, suit)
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
    spare = [
        max(width * len(run.cards) / SUIT_SIZE - need, 0.01) for run, need in zip(runs, needs, strict=True)
    ]
    return size, [
        need + own * (width - sum(needs)) / sum(spare) for need, own in zip(needs, spare, strict=True)
    ]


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
    return player.number if 0 < len(player.number) <= 3 else initials(player.name)


def draw_box(pdf: Pdf, x: float, y: float, side: float, color: str | None = None) -> None:
    pdf.box(Box(x, y, side, side), WHITE, color or pdf.look.theme.muted, 1 if color else 0.6, radius=2.5)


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
