"""The one-page chart that gives a final score from three cards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kitgen.game.deck import RANKS
from kitgen.game.league import Chart, MarginColumn
from kitgen.league.options import PageOptions
from kitgen.league.quick_chart import worked_example
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import GUTTER, TableCell, TableColumn, prose, side_by_side, signed, table
from kitgen.render.look import Look, make_look
from kitgen.render.order import LookOptions

RATINGS_FILE = "ratings.pdf"
TEAMS_ON_CHART = 32
ACE_UP = RANKS[::-1]
RATINGS = (
    TableColumn("Team", 3.3, "left"),
    TableColumn("Rating", 1, style="bold"),
    TableColumn("Scoring", 1.2),
)
WORDS = 158  # points of the page's height that go to headings, instructions and the example


def league_look(options: PageOptions, paper: str | None = None, credit: str = "") -> Look:
    """Return the look of pages that need no kit. `paper` is the size unless the options name one."""
    look = make_look(options=LookOptions(paper=options.paper or paper, theme=options.theme))
    return replace(look, credit=credit)


def chart_files(look: Look, chart: Chart) -> dict[str, bytes]:
    """Draw the chart's page, and the ratings too if they overflow it."""
    files = {"quick-chart.pdf": _chart_page(look, chart)}
    if len(chart.teams) > TEAMS_ON_CHART:
        files[RATINGS_FILE] = _ratings_sheet(look, chart)
    return files


def _chart_page(look: Look, chart: Chart) -> bytes:
    pdf = Pdf(look, f"Quick results: {chart.title}")
    room = draw_heading(pdf, "Quick results", chart.title, chart.source)
    top_rows = 1 + max(-(-len(chart.win_rows) // 3), -(-min(len(chart.teams), TEAMS_ON_CHART) // 2))
    margin_rows, final_rows = 3 + len(RANKS), 1 + -(-len(chart.finals) // 2)
    pitch = min(13, (room.height - WORDS) / (top_rows + margin_rows + final_rows))
    left, right = across(room, (1.14, 1), GUTTER)
    left, right = _spread_words(pdf, left, chart), _winner_words(pdf, right)
    room = room._replace(height=min(left.height, right.height))
    _ratings(pdf, left._replace(height=room.height), chart, pitch, top_rows - 1)
    _win_rows(pdf, right._replace(height=room.height), chart, pitch)
    room = _margins(pdf, below(room, top_rows * pitch + 8), chart, pitch)
    room = _finals(pdf, below(room, margin_rows * pitch + 8), chart, pitch)
    prose(pdf, below(room, final_rows * pitch + 6), f"Example. {worked_example(chart)}", 8, "italic")
    return pdf.finish()


def _step(pdf: Pdf, room: Box, number: int, title: str, words: str) -> Box:
    pdf.circle(room.x + 6.5, room.top - 6.5, 6.5, fill=pdf.look.theme.accent)
    pdf.text(room.x + 6.5, room.top - 10, str(number), "display", 10, "#ffffff", "center")
    pdf.text(room.x + 17, room.top - 10.5, title, "display", 11.5)
    return prose(pdf, below(room, 16), words)


def _spread_words(pdf: Pdf, room: Box, chart: Chart) -> Box:
    words = (
        f"Add {_points(chart.home_edge, chart)} to the home team's rating, unless the ground is neutral. "
        "The higher team is the favorite, and the gap is the spread. If they are level, the home team is "
        "the favorite. "
    )
    more = len(chart.teams) > TEAMS_ON_CHART
    words += "The ratings sheet lists every team." if more else "A betting line will do instead."
    return _step(pdf, room, 1, "Find the spread", words)


def _winner_words(pdf: Pdf, room: Box) -> Box:
    words = (
        "Round the spread down to a row. Ace is low. The favorite wins on a rank above Beat, and "
        "loses on one below. On that very rank, turn another card: it must be Then or higher."
    )
    return _step(pdf, room, 2, "Turn a card for the winner", words)


def _points(points: float, chart: Chart) -> str:
    """Half points are written as the sports pages write them."""
    text = f"{points:zg}".replace("-", "−")
    return re.sub(r"(\b0)?\.5$", "½", text) if chart.step == 0.5 else text


def _team_rows(chart: Chart) -> list[tuple[str, ...]]:
    return [(team.title, _points(team.rating, chart), signed(team.scoring)) for team in chart.teams]


def _ratings(pdf: Pdf, room: Box, chart: Chart, pitch: float, most_rows: int) -> None:
    rows = sorted(_team_rows(chart)[:TEAMS_ON_CHART], key=lambda row: row[0].casefold())
    if len(rows) <= most_rows:
        table(pdf, room, RATINGS, rows, pitch * (most_rows + 1) / max(len(rows) + 1, most_rows / 2), 9)
    else:
        side_by_side(pdf, room, RATINGS, rows, 2, pitch)


def _win_rows(pdf: Pdf, room: Box, chart: Chart, pitch: float) -> None:
    columns = (
        TableColumn("Spread", 1.4, style="bold"),
        TableColumn("Beat", 1),
        TableColumn("Then", 1),
        TableColumn("%", 0.8, style="italic"),
    )
    rows = [
        (
            _points(row.spread, chart),
            ACE_UP[row.beat - 1],
            ACE_UP[row.then - 1],
            f"{min(99, 100 * row.chance):.0f}",
        )
        for row in chart.win_rows
    ]
    side_by_side(pdf, room, columns, rows, 3, pitch)


def _margins(pdf: Pdf, room: Box, chart: Chart, pitch: float) -> Box:
    words = "Round the spread down to a column, and read the side of it that has the card's color."
    if chart.has_ties:
        words += " A margin of 0 is a tie."
    room = _step(pdf, room, 3, "Turn a card for the margin", words)
    groups = {"After an upset": chart.upset_columns, "After the favorite wins": chart.favorite_columns}
    places = across(room, [len(columns) + 1 for columns in groups.values()], GUTTER / 2)
    for (title, columns), place in zip(groups.items(), places, strict=True):
        _margin_group(pdf, place, title, columns, chart, pitch)
    return room


def _margin_group(
    pdf: Pdf, room: Box, title: str, columns: Sequence[MarginColumn], chart: Chart, pitch: float
) -> None:
    theme, colors = pdf.look.theme, pdf.look.colors()
    pdf.box(top_of(room, pitch), fill=colors.band)
    pdf.fitted(top_of(room, pitch), title, "bold", 8, colors.on_band, "center")
    halves = [
        TableColumn(suits, 1, group=_points(column.spread, chart))
        for column in columns
        for suits in ("♥♦", "♠♣")
    ]
    rows: list[list[str | TableCell]] = [[rank] for rank in ACE_UP]
    for column in columns:
        for row, red, black in zip(rows, column.margins[::2], column.margins[1::2], strict=True):
            row += [TableCell(str(red), color=theme.red), str(black)]
    side = TableColumn("", 2, style="bold", group="Spread")
    table(pdf, below(room, pitch), [side, *halves], rows, pitch, heading_pitch=2 * pitch)


def _finals(pdf: Pdf, room: Box, chart: Chart, pitch: float) -> Box:
    words = (
        "Count its rank (A is 1, J 11, Q 12, K 13) and add both teams' scoring numbers. Read that column in "
        "the margin's row. You may play on through the deck: shuffle when fewer than four cards are left."
    )
    room = _step(pdf, room, 4, "Turn a card for the final", words)
    starts = chart.score_columns
    headings = [f"to {starts[0] - 1}", *(f"{a}–{b - 1}" for a, b in pairwise(starts)), f"{starts[-1]} up"]
    columns = [TableColumn("By", 0.55, style="bold"), *(TableColumn(heading, 1) for heading in headings)]
    rows = [
        (str(row.margin), *(f"{losing + row.margin}–{losing}" for losing in row.losing_scores))
        for row in chart.finals
    ]
    widest = max(pdf.look.type.width(cell, "body", 1) for row in rows for cell in row)
    size = max(7, min(8, 0.82 * room.width / 2 / (len(columns) - 0.45) / widest))
    side_by_side(pdf, room, columns, rows, 2, pitch, size)
    return room


def _ratings_sheet(look: Look, chart: Chart) -> bytes:
    """Every team in order of name, for a league too large for the chart's own page."""
    pdf = Pdf(look, f"Ratings: {chart.title}")
    rows = sorted(_team_rows(chart), key=lambda row: row[0].casefold())
    tables, length = 3, 60
    for page in in_batches(rows, tables * length):
        room = draw_heading(pdf, "Ratings", chart.title, chart.source)
        side_by_side(pdf, room, RATINGS, page, tables, room.height / (length + 1), 8.5)
        pdf.end_page()
    return pdf.finish()
