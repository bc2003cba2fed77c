"""The series sheet: up to seven games of two teams, with the boxes of a short game for each."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from kitgen.game.basic import QUARTERS, BasicGame, BasicPlayer, TeamPage
from kitgen.game.deck import RANKS
from kitgen.render.basic import words
from kitgen.render.basic.players import draw_box, side_look
from kitgen.render.basic.scorebook import draw_circle
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import prose
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.look import Colors, Look

GAMES = 7
STRIP_LINE = 10.5
_HEAD, _LINE = 19.0, 13.0
_NAME, _REAL, _GAME, _MEAN = 88, 22, 58, 24  # shares of the width
_BOXES_A_LINE = 3
_RUNNING = 0.3  # the share of a game's column that is for the running total
_BLANK_ROWS = 10
_LAST_QUARTER = QUARTERS - 1
_HOW = (
    "Best of three, five or seven: first to 2, 3 or 4 wins. For a short game, write here instead of on the "
    "team pages, and move a coin along their score tracks. The visitors start Q4. {boxes} After each game, "
    "write each player’s series points so far in the shaded column."
)
_OWN_BOXES = "A player’s last, heavier box is for crunch time. R is a Rebound and B a Block."
_NO_BOXES = "A player gets as many turns as his Q4 boxes. Tally circles as you spend them."


def series_sheet_pdf(game: BasicGame, look: Look) -> bytes:
    """Draw the sheet for a game's two teams."""
    pdf = Pdf(look, f"{game.teams[0].title} and {game.teams[1].title}: series sheet")
    draw_series_sheet(pdf, game)
    return pdf.finish()


def draw_series_sheet(pdf: Pdf, game: BasicGame | None = None) -> None:
    """Draw the sheet, which is blank without a game. Home court changes after each game."""
    subject = f"{game.teams[0].title} and {game.teams[1].title}" if game else "For any two team pages"
    room = draw_heading(pdf, "Series sheet", subject, game.teams[0].credit if game else "")
    room = prose(pdf, below(room, -4), _HOW.format(boxes=_OWN_BOXES if game else _NO_BOXES), 8)
    if game:
        lines = _starts(game)
        grid = top_of(room, (len(lines) + 1) * STRIP_LINE)
        draw_strip(pdf, grid, lines, pdf.look.colors(), label_share=4.5)
        room = below(room, grid.height + 5)
    usual, height = pdf.look, (room.height - 5) / 2
    for side, place in enumerate((top_of(room, height), room._replace(height=height))):
        pdf.look = side_look(usual, game, side) if game else usual
        _team(pdf, place, game, side)
    pdf.look = usual
    pdf.end_page()


def draw_strip(
    pdf: Pdf, box: Box, lines: Sequence[tuple[str, Sequence[int]]], colors: Colors, label_share: float = 2
) -> None:
    """Draw the ranks from the ace up, and under them some lines of starting scores."""
    with pdf.inside(box, radius=3):
        pdf.box(top_of(box, STRIP_LINE), colors.pale)
    for at, (label, cells) in enumerate([("Card flipped", RANKS), *lines]):
        line = top_of(below(box, at * STRIP_LINE), STRIP_LINE)
        first, *places = across(line, [label_share, *[1] * len(RANKS)])
        pdf.fitted(first._replace(x=first.x + 4, width=first.width - 6), label, "body", 7.5)
        for place, cell in zip(places, reversed(cells), strict=True):
            _centered(pdf, place, str(cell), 8, colors.strong if at == 0 else None)
            pdf.line(place.x, line.y, place.x, line.top, weight=0.4)
        if at:
            pdf.line(box.x, line.top, box.right, line.top, weight=0.4)
    pdf.box(box, stroke=colors.strong, weight=0.8, radius=3)


def _starts(game: BasicGame) -> list[tuple[str, Sequence[int]]]:
    """Give each team's starting scores on each court, with the other's defense and any head start in them."""
    short, lines = BasicGame(game.teams, replace(game.terms, short=True)), []
    swapped = BasicGame((game.teams[1], game.teams[0]), short.terms)
    for page, at_home, away in zip(game.teams, (short, swapped), (swapped, short), strict=True):
        if game.at_home:
            lines += [(f"{page.title}, home", at_home.starts(0)), (f"{page.title}, away", away.starts(1))]
        else:
            lines.append((page.title, at_home.starts(0)))
    return list(lines)


def _centered(pdf: Pdf, box: Box, text: str, size: float, color: str | None = None) -> None:
    y = box.middle - size * CAP_HEIGHT / 2
    pdf.text(box.center, y, text, "bold" if color else "body", size, color, "center")


def _cut(line: Box) -> list[Box]:
    return across(line, [_NAME, _REAL, _REAL, *[_GAME] * GAMES, _MEAN])


def _team(pdf: Pdf, room: Box, game: BasicGame | None, side: int) -> None:
    """Draw one team's table: its starts, its circles, its players and its final scores."""
    page = game.teams[side] if game else None
    colors = pdf.look.colors(page.team if page else None)
    at_home = [at % 2 == side for at in range(GAMES)]
    players = below(room, _HEAD + 3 * _LINE)
    players = top_of(players, players.height - _LINE - 3)
    name, real, quarter, *games, mean = _cut(room)
    for column in games:
        pdf.box(
            Box(column.right - column.width * _RUNNING, players.y, column.width * _RUNNING, players.height),
            colors.pale,
        )
    head = top_of(room, _HEAD)
    with pdf.inside(room, radius=4):
        pdf.box(head, colors.band)
    title = head._replace(x=head.x + 4, width=name.width - 6)
    pdf.fitted(title, page.title if page else "Team:", "display", 10, colors.on_band)
    headings = [(real, "REAL", "game"), (quarter, "REAL", "qtr"), (mean, "AVG", "series")]
    headings += [
        (box, f"GAME {at + 1}", "home" if at_home[at] else "visitors") for at, box in enumerate(games)
    ]
    for column, heading, note in headings:
        pdf.text(column.center, head.top - 9, heading, "display", 8, colors.on_band, "center")
        pdf.text(column.center, head.top - 16.5, note, "body", SMALLEST, colors.on_band, "center")
        whole = column in games or column is mean
        pdf.line(column.x, room.y if whole else players.y, column.x, head.y if whole else players.top)

    lines = [top_of(below(room, _HEAD + at * _LINE), _LINE) for at in range(3)]
    labels = (
        "Score after Q3, from the flip",
        "Q4 circles",
        "Crunch time circles",
        "Final score (ring a win)",
    )
    for line, label in zip([*lines, room._replace(height=_LINE + 3)], labels, strict=True):
        pdf.line(room.x, line.top, room.right, line.top, colors.strong, 0.5)
        pdf.fitted(line._replace(x=line.x + 4), label, "bold", 7.5, colors.strong)
    if game and page:
        for line, period in zip(lines[1:], (_LAST_QUARTER, QUARTERS), strict=True):
            for cell, home in zip(_cut(line)[3:], at_home, strict=False):
                rebounds = page.rebounds_in_play(home and game.at_home)[period]
                _circles(pdf, cell, [*["R"] * rebounds, *["B"] * page.blocks[period]], colors)
    _players(pdf, players, page)
    pdf.box(room, stroke=colors.strong, weight=0.8, radius=4)


def _circles(pdf: Pdf, cell: Box, letters: Sequence[str], colors: Colors) -> None:
    pitch = min(_LINE - 1, (cell.width - 2) / max(len(letters), 1))
    for at, letter in enumerate(letters):
        place = cell._replace(x=cell.x + 2 + at * pitch, width=pitch)
        draw_circle(pdf, place.center, place.middle, pitch / 2 - 0.8, colors.strong)
        _centered(pdf, place, letter, SMALLEST, pdf.look.theme.muted)


def _players(pdf: Pdf, room: Box, page: TeamPage | None) -> None:
    """Give each row as many lines as its boxes need."""
    rows: Sequence[BasicPlayer | None] = page.players if page else [None] * _BLANK_ROWS
    needs = [ceil((row.boxes[_LAST_QUARTER] + 1) / _BOXES_A_LINE) if row else 1 for row in rows]
    widest = (_cut(room)[3].width * (1 - _RUNNING) - 2) / _BOXES_A_LINE
    pitch = min((room.height - 1.5 * len(rows)) / sum(needs), widest)
    spare = (room.height - pitch * sum(needs)) / len(rows)
    for row, lines in zip(rows, needs, strict=True):
        line, room = top_of(room, lines * pitch + spare), below(room, lines * pitch + spare)
        pdf.line(line.x, line.top, line.right, line.top, pdf.look.theme.muted, 0.4)
        if row is None:
            continue
        name, real, quarter, *games, _ = _cut(line)
        shown = pdf.look.type.first_that_fits([row.name, words.surname(row.name)], "body", name.width - 6)
        pdf.fitted(name._replace(x=name.x + 4, width=name.width - 6), shown, "body", 8.5)
        if points := words.real_averages(row.player).get("PTS"):
            _centered(pdf, real, points, 7.5)
            _centered(pdf, quarter, f"{float(points) / QUARTERS:.1f}", 7.5)
        for cell in games:
            for at in range(row.boxes[_LAST_QUARTER] + 1):
                down, place = divmod(at, _BOXES_A_LINE)
                x, y = cell.x + 2 + place * widest, cell.top - spare / 2 - (down + 1) * pitch + 0.5
                crunch = pdf.look.theme.accent if at == row.boxes[_LAST_QUARTER] else None
                draw_box(pdf, x, y, pitch - 1, crunch)
