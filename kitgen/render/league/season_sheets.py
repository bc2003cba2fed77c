"""A league's schedule, standings and leaders as far as it has gone, with room to go on in pencil."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from kitgen.game.league import League
from kitgen.game.records import appearances
from kitgen.league import fixtures
from kitgen.league.fixtures import Fixture, Leader
from kitgen.league.schedule import TIEBREAKS, Standing
from kitgen.render.canvas.page import Flow, draw_heading
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import GUTTER, TableColumn, signed, table
from kitgen.render.league.bracket import bracket_sheet
from kitgen.render.league.quick_chart import chart_files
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
WHOLE_ROUND = 13  # games; a longer round may be split between columns
STANDINGS_COLUMNS = {
    "wins": TableColumn("Won", 0.9),
    "losses": TableColumn("Lost", 0.9),
    "ties": TableColumn("Tied", 0.9),
    "points_for": TableColumn("For", 1),
    "points_against": TableColumn("Against", 1.2),
}
TALLY_BOX = 9.0
MOST_LEADERS = 40
LEADER_COLUMNS = (
    TableColumn("", 0.6, style="bold"),
    TableColumn("Player", 4, "left", "bold"),
    TableColumn("Team", 4, "left"),
    *(TableColumn(heading, 1.2) for heading in Leader.HEADINGS),
)


def league_files(look: Look, league: League) -> dict[str, bytes]:
    """Draw all of a league's pages, by the names of their files."""
    chart = replace(league.chart, teams=tuple(league.rated[name] for name in league.teams))
    files = chart_files(look, chart)
    if league.rounds:
        files["schedule.pdf"] = _schedule(look, league)
        files["standings.pdf"] = _standings(look, league)
    if leaders := fixtures.leaders(league):
        files["leaders.pdf"] = _leaders(look, league, leaders[:MOST_LEADERS])
    names = {name: team.short_title for name, team in league.rated.items()}
    files["bracket.pdf"] = bracket_sheet(look, league.title, league.playoffs, fixtures.bracket(league), names)
    return files


def _schedule(look: Look, league: League) -> bytes:
    pdf = Pdf(look, f"Schedule: {league.title}")
    remark = "Spread and Scoring are for the quick chart. A minus favors the visitors. (n) is neutral ground."
    flow = Flow(pdf, lambda _: across(draw_heading(pdf, "Schedule", league.title, remark), (1, 1), GUTTER))
    for name, group in groupby(fixtures.season_fixtures(league), lambda fixture: fixture.round):
        due = list(group)
        while due:
            flow.keep(GAME_PITCH * (1 + (len(due) if len(due) <= WHOLE_ROUND else 3)))
            fit = min(len(due), int(flow.room.height / GAME_PITCH) - 1)
            _round(pdf, flow.take(GAME_PITCH * (1 + fit), 6), league, name, due[:fit])
            due = due[fit:]
    return pdf.finish()


def _round(pdf: Pdf, room: Box, league: League, name: str, due: Sequence[Fixture]) -> None:
    rows = []
    for fixture in due:
        game = fixture.game
        home, away = league.rated[game.home], league.rated[game.away]
        host = f"{home.short_title} (n)" if game.neutral else home.short_title
        rows.append(
            (
                str(fixture.number),
                _starred(league, game.home, host),
                str(game.home_points) if game.played else "",
                _starred(league, game.away, away.short_title),
                str(game.away_points) if game.played else "",
                signed(league.chart.spread(home, away, game.neutral)),
                signed(home.scoring + away.scoring),
            )
        )
    columns = [GAME_COLUMNS[0], GAME_COLUMNS[1]._replace(heading=f"{name}: home"), *GAME_COLUMNS[2:]]
    for line in table(pdf, room, columns, rows, GAME_PITCH, 8):
        for cell in across(line, [column.share for column in columns])[2:5:2]:
            pdf.box(cell.inset(1.2), stroke=pdf.look.theme.line, radius=2)


def _starred(league: League, team: str, shown: str) -> str:
    return f"★ {shown}" if team in league.mine else shown


def _leaders(look: Look, league: League, leaders: Sequence[Leader]) -> bytes:
    pdf = Pdf(look, f"Leaders: {league.title}")
    room = draw_heading(pdf, "Leaders", league.title, "In the games for which players' points were kept.")
    rows = [
        (str(place), each.name, _starred(league, each.team, league.rated[each.team].title), *each.figures)
        for place, each in enumerate(leaders, 1)
    ]
    table(pdf, room, LEADER_COLUMNS, rows, room.height / (MOST_LEADERS + 1), 10)
    return pdf.finish()


def _standings(look: Look, league: League) -> bytes:
    """The table, and beside each team a box for each of its games still to come."""
    pdf, standings = Pdf(look, f"Standings: {league.title}"), fixtures.table(league)
    games = appearances(game for games in league.rounds for game in games)
    to_come = max(games[row.team] - row.games for row in standings)
    figures = dict(STANDINGS_COLUMNS)
    if not league.chart.has_ties:
        del figures["ties"]
    columns = [TableColumn("", 0.7, style="bold"), TableColumn("Team", 4, "left", "bold"), *figures.values()]
    if to_come:
        columns.append(TableColumn("Games to come: mark each W or L", 9, "left"))
    shares = [column.share for column in columns]

    def cells(place: int, row: Standing) -> list[str]:
        team = _starred(league, row.team, league.rated[row.team].title)
        return [str(place), team, *(str(getattr(row, each)) for each in figures)] if row.games else ["", team]

    remark = f"The top {league.playoffs.teams} go through. {TIEBREAKS}"
    start = 0
    while start < len(standings):
        room = draw_heading(pdf, "Standings", league.title, remark)
        side, a_row = _tally_size(across(room, shares)[-1].width - 6, to_come)
        pitch = max(side * -(-to_come // a_row) + 4, min(44, (room.height - 19) / len(standings)), 15)
        page = list(enumerate(standings[start : start + int((room.height - 18) / pitch)], start + 1))
        lines = table(pdf, room, columns, [cells(*each) for each in page], pitch, 10, heading_pitch=18)
        for (place, row), line in zip(page, lines, strict=True):
            _tally(pdf, across(line, shares)[-1], games[row.team] - row.games, side, a_row)
            if place == league.playoffs.teams and any(row.games for row in standings):
                pdf.line(line.x, line.y, line.right, line.y, look.theme.accent, 1.5, dash=3)
        pdf.end_page()
        start += len(page)
    return pdf.finish()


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
