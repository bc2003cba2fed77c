"""The series sheet: up to seven games of two teams, with the boxes of a short game for each."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from kitgen.game.basic import QUARTERS, BasicGame, BasicPlayer, TeamPage
from kitgen.game.deck import RANKS
from kitgen.render.basic import words
from kitgen.render.basic.players import HEAD, draw_box, draw_circles, draw_headings, side_look
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableColumn, prose, table
from kitgen.render.look import Colors, Look

GAMES = 7
STRIP_LINE = 10.5
_LINE = 13.0
_NAME, _REAL, _GAME, _MEAN = 88, 22, 58, 24  # shares of the width
_BOXES_A_LINE = 3
_RUNNING = 0.3  # the share of a game's column that is for the running total
_BLANK_ROWS = 10
_LAST_QUARTER = QUARTERS - 1
_LABELS = ("Score after Q3, from the flip", "Q4 circles", "Crunch time circles", "Final score (ring a win)")
_HOW = (
    "Best of three, five or seven: first to 2, 3 or 4 wins. For a short game, write here instead of on the "
    "team pages, and move a coin along their score tracks. Are cards still out of your deck? Then flip until "
    "a ♥ comes: its rank gives your score after Q3. The visitors start Q4. {boxes} After each game, "
    "write each player’s series points so far in the shaded column."
)
_OWN_BOXES = (
    "The scores below need no adjusting. A heavy box is for crunch time, R is a Rebound and B a Block."
)
_NO_BOXES = "A player gets as many turns as his Q4 boxes. Tally circles as you spend them."


def series_sheet_pdf(game: BasicGame, look: Look) -> bytes:
    """Draw the sheet for a game's two teams."""
    pdf = Pdf(look, f"{game.teams[0].title} and {game.teams[1].title}: series sheet")
    draw_series_sheet(pdf, game)
    return pdf.finish()


def draw_series_sheet(pdf: Pdf, game: BasicGame | None = None) -> None:
    """Draw the sheet, which is blank without a game. Home court changes after each game."""
    subject = f"{game.teams[0].title} and {game.teams[1].title}" if game else "For any two team pages"
    room = draw_heading(pdf, "Series sheet", subject)
    room = prose(pdf, below(room, -4), _HOW.format(boxes=_OWN_BOXES if game else _NO_BOXES), 8)
    if game:
        courts = (", home", ", visitors") if game.terms.at_home else ("",)
        lines = [
            (page.title + court, played.strip(at))
            for side, page in enumerate(game.teams)
            for court, (played, at) in zip(courts, _courts(game, side), strict=False)
        ]
        grid = top_of(room, (len(lines) + 1) * STRIP_LINE)
        draw_strip(pdf, grid, lines, pdf.look.colors())
        room = below(room, grid.height + 5)
    usual, height = pdf.look, (room.height - 5) / 2
    for side, place in enumerate((top_of(room, height), room._replace(height=height))):
        pdf.look = side_look(usual, game, side) if game else usual
        _team(pdf, place, game, side)
    pdf.look = usual
    pdf.end_page()


def draw_strip(pdf: Pdf, box: Box, lines: Sequence[tuple[str, Sequence[int]]], colors: Colors) -> None:
    """Draw the ranks from the ace up, and under them some lines of starting scores."""
    widest = max(pdf.look.type.width(label, "body", 8) for label, _ in lines)
    columns = [TableColumn("Card flipped", min(max(widest, 50), 160) + 8, "left")]
    columns += [TableColumn(rank, 30) for rank in reversed(RANKS)]
    rows = [[label, *map(str, reversed(scores))] for label, scores in lines]
    table(pdf, box, columns, rows, STRIP_LINE, colors=colors)


def _courts(game: BasicGame, side: int) -> list[tuple[BasicGame, int]]:
    """Give the game with a side at home and then away, each with the number that the side has in it."""
    own, other = game.teams[side], game.teams[1 - side]
    return [(replace(game, teams=(own, other)), 0), (replace(game, teams=(other, own)), 1)]


def _cut(line: Box) -> list[Box]:
    return across(line, [_NAME, _REAL, _REAL, *[_GAME] * GAMES, _MEAN])


def _team(pdf: Pdf, room: Box, game: BasicGame | None, side: int) -> None:
    """Draw one team's table: its starts, its circles, its players and its final scores."""
    page = game.teams[side] if game else None
    colors, head = pdf.look.colors(page.team if page else None), top_of(room, HEAD)
    lines = [top_of(below(room, HEAD + at * _LINE), _LINE) for at in range(3)]
    final = room._replace(height=_LINE + 3)
    players = Box(room.x, final.top, room.width, lines[-1].y - final.top)
    name, real, quarter, *games, mean = _cut(room)
    with pdf.inside(room, radius=4):
        pdf.box(head, colors.band)
    title = head._replace(x=head.x + 4, width=name.width - 6)
    pdf.fitted(title, page.title if page else "Team:", "display", 10, colors.on_band)
    real = real._replace(width=real.width + quarter.width)
    headings = [(real, "REAL PTS", "game · qtr"), (mean, "AVG", "series")]
    for at, column in enumerate(games):
        at_home, running = at % 2 == side, column.width * _RUNNING
        headings.append((column, f"GAME {at + 1}", "home" if at_home else "visitors"))
        pdf.box(players._replace(x=column.right - running, width=running), colors.pale)
        if game and page:
            played, own_side = _courts(game, side)[0 if at_home else 1]
            for line, period in zip(lines[1:], (_LAST_QUARTER, QUARTERS), strict=True):
                marks = ["R"] * played.rebounds(own_side)[period] + ["B"] * page.blocks[period]
                draw_circles(pdf, line._replace(x=column.x, width=column.width), marks, colors.strong)
    draw_headings(pdf, headings, colors.on_band)
    for column in (*games, mean):
        pdf.line(column.x, room.y, column.x, head.y)
    for line, label in zip([*lines, final], _LABELS, strict=True):
        pdf.line(room.x, line.top, room.right, line.top, colors.strong, 0.5)
        pdf.fitted(line._replace(x=line.x + 4), label, "bold", 7.5, colors.strong)
    _players(pdf, players, page)
    pdf.box(room, stroke=colors.strong, weight=0.8, radius=4)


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
            pdf.fitted(real, points, size=7.5, align="center")
            pdf.fitted(quarter, f"{float(points) / QUARTERS:.1f}", size=7.5, align="center")
        for cell in games:
            for at in range(row.boxes[_LAST_QUARTER] + 1):
                down, place = divmod(at, _BOXES_A_LINE)
                x, y = cell.x + 2 + place * widest, cell.top - spare / 2 - (down + 1) * pitch + 0.5
                crunch = pdf.look.theme.accent if at == row.boxes[_LAST_QUARTER] else None
                draw_box(pdf, x, y, pitch - 1, crunch)
