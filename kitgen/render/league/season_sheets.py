"""A league's schedule and standings, filled in as far as it has gone, with room to go on in pencil."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from kitgen.game.league import League
from kitgen.league.fixtures import Fixture
from kitgen.league.schedule import TIEBREAKS, Standing
from kitgen.render.canvas.heading import draw_heading
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import GUTTER, TableColumn, signed, table
from kitgen.render.look import Look

GAME_PITCH = 17.0  # room for a pencilled score
GAME_COLUMNS = (
    TableColumn("No.", 0.62),
    TableColumn("Home", 2.3, "left"),
    TableColumn("", 0.72, style="bold"),
    TableColumn("Away", 2.3, "left"),
    TableColumn("", 0.72, style="bold"),
    TableColumn("Spread", 0.9),
    TableColumn("Scoring", 1),
)
TALLY_BOX = 9.0


def schedule_sheets(look: Look, league: League, fixtures: Sequence[Fixture]) -> bytes:
    pdf = Pdf(look, f"Schedule: {league.title}")
    remark = "Spread and Scoring are for the quick chart. A minus favors the visitors. (n) is neutral ground."
    columns = across(draw_heading(pdf, "Schedule", league.title, remark), (1, 1), GUTTER)
    whole = int(columns[0].height / GAME_PITCH) - 1
    for name, group in groupby(fixtures, lambda fixture: fixture.round):
        due = list(group)
        while due:
            if int(columns[0].height / GAME_PITCH) - 1 < (len(due) if len(due) <= whole // 3 else 3):
                columns.pop(0)
            if not columns:
                pdf.end_page()
                columns = across(draw_heading(pdf, "Schedule", league.title, remark), (1, 1), GUTTER)
            fit = int(columns[0].height / GAME_PITCH) - 1
            _round(pdf, columns[0], league, name, due[:fit])
            columns[0] = below(columns[0], (len(due[:fit]) + 1) * GAME_PITCH + 6)
            due = due[fit:]
    return pdf.finish()


def _round(pdf: Pdf, room: Box, league: League, name: str, fixtures: Sequence[Fixture]) -> None:
    chart, rows = league.chart, []
    for fixture in fixtures:
        game = fixture.game
        home, away = chart.team(game.home), chart.team(game.away)
        points = (str(game.home_points), str(game.away_points)) if game.played else ("", "")
        rows.append(
            (
                str(fixture.number),
                _starred(league, game.home, game.home) + " (n)" * game.neutral,
                points[0],
                _starred(league, game.away, game.away),
                points[1],
                signed(chart.spread(home, away, game.neutral)),
                signed(home.scoring + away.scoring),
            )
        )
    columns = [GAME_COLUMNS[0], GAME_COLUMNS[1]._replace(heading=f"{name}: home"), *GAME_COLUMNS[2:]]
    for line in table(pdf, room, columns, rows, GAME_PITCH, 8):
        for cell in across(line, [column.share for column in columns])[2:5:2]:
            pdf.box(cell.inset(1.2), stroke=pdf.look.theme.line, radius=2)


def _starred(league: League, team: str, shown: str) -> str:
    return f"★ {shown}" if team in league.mine else shown


def standings_sheets(look: Look, league: League, standings: Sequence[Standing]) -> bytes:
    """The table, and beside each team a box for each of its games still to come."""
    pdf = Pdf(look, f"Standings: {league.title}")
    games = Counter(team for games in league.rounds for game in games for team in (game.home, game.away))
    to_come = max(games[row.team] - row.games for row in standings)
    ties = [TableColumn("Tied", 0.9)] * league.chart.has_ties
    columns = [
        TableColumn("", 0.7, style="bold"),
        TableColumn("Team", 4, "left", "bold"),
        *(
            TableColumn("Won", 0.9),
            TableColumn("Lost", 0.9),
            *ties,
            TableColumn("For", 1),
            TableColumn("Against", 1.2),
        ),
        *[TableColumn("Games to come: mark each W or L", 9, "left")] * bool(to_come),
    ]
    remark = f"The top {league.playoffs.teams} go through. {TIEBREAKS}"
    start = 0
    while start < len(standings):
        room = draw_heading(pdf, "Standings", league.title, remark)
        shares = [column.share for column in columns]
        side, a_row = _tally_size(across(room, shares)[-1].width - 6, to_come)
        pitch = max(side * -(-to_come // a_row) + 4, min(44, (room.height - 19) / len(standings)), 15)
        page = standings[start : start + int((room.height - 18) / pitch)]
        rows = [(*_cells(league, start + at, row), "") for at, row in enumerate(page, 1)]
        lines = table(pdf, room, columns, rows, pitch, 10, heading_pitch=18)
        for place, (row, line) in enumerate(zip(page, lines, strict=True), start + 1):
            _tally(pdf, across(line, shares)[-1], games[row.team] - row.games, side, a_row)
            if place == league.playoffs.teams and any(row.games for row in standings):
                pdf.line(line.x, line.y, line.right, line.y, look.theme.accent, 1.5, dash=3)
        pdf.end_page()
        start += len(page)
    return pdf.finish()


def _cells(league: League, place: int, row: Standing) -> list[str]:
    figures = [row.wins, row.losses, *[row.ties] * league.chart.has_ties, row.points_for, row.points_against]
    shown = [str(each) if row.games else "" for each in (place, *figures)]
    return [shown[0], _starred(league, row.team, league.title_of(row.team)), *shown[1:]]


def _tally_size(width: float, boxes: int) -> tuple[float, int]:
    """The side of a box, and how many go in a row."""
    rows = max(1, -(-boxes // int(width / TALLY_BOX)))
    a_row = max(1, -(-boxes // rows))
    return min(2 * TALLY_BOX, width / a_row), a_row


def _tally(pdf: Pdf, cell: Box, boxes: int, side: float, a_row: int) -> None:
    room = below(cell, (cell.height - side * -(-boxes // a_row)) / 2)
    for at in range(boxes):
        row, column = divmod(at, a_row)
        box = top_of(below(room, row * side), side)._replace(x=room.x + 3 + column * side, width=side)
        pdf.box(box, fill="#ffffff", stroke=pdf.look.theme.line)
