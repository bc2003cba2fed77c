"""The chart that gives a final score from three cards, and a league's pages, to go on with in pencil."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from kitgen.game.deck import RANKS
from kitgen.game.league import Chart, League, MarginColumn, Playoffs
from kitgen.game.records import appearances
from kitgen.league.fixtures import Fixture, Leader, league_leaders, league_state
from kitgen.league.options import PageOptions
from kitgen.league.quick_chart import worked_example
from kitgen.league.schedule import TIEBREAKS, Bracket, Seeded, Series, Standing, round_name
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.page import Flow, draw_heading
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import GUTTER, TableCell, TableColumn, prose, side_by_side, signed, table
from kitgen.render.look import Look, make_look
from kitgen.render.order import LookOptions

TEAMS_ON_CHART = 32
ACE_UP = RANKS[::-1]
RATINGS = (
    TableColumn("Team", 3.3, "left"),
    TableColumn("Rating", 1, style="bold"),
    TableColumn("Scoring", 1.2),
)
WORDS = 158  # points of the page's height that go to headings, instructions and the example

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
ONE_SIDED_LINES = 16
MOST_LINES = 64  # an opening round beyond this is set apart, in the middle of the page


def league_look(options: PageOptions, paper: str | None = None, credit: str = "") -> Look:
    """Return the look of pages that need no kit. `paper` is the size unless the options name one."""
    look = make_look(options=LookOptions(paper=options.paper or paper, theme=options.theme))
    return replace(look, credit=credit)


def chart_files(look: Look, chart: Chart) -> dict[str, bytes]:
    """Draw the chart's page, and the ratings too if they overflow it."""
    files = {"quick-chart.pdf": _chart_page(look, chart)}
    if len(chart.teams) > TEAMS_ON_CHART:
        files["ratings.pdf"] = _ratings_sheet(look, chart)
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
    rows = []
    for row in chart.win_rows:
        chance = f"{min(99, 100 * row.chance):.0f}"
        rows.append((_points(row.spread, chart), ACE_UP[row.beat - 1], ACE_UP[row.then - 1], chance))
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


def league_files(look: Look, league: League) -> dict[str, bytes]:
    """Draw all of a league's pages, by the names of their files."""
    chart = replace(league.chart, teams=tuple(league.rated[name] for name in league.teams))
    files, state = chart_files(look, chart), league_state(league)
    if league.rounds:
        files["schedule.pdf"] = _schedule(look, league, state.season)
        files["standings.pdf"] = _standings(look, league, state.standings)
    if leaders := league_leaders(league):
        files["leaders.pdf"] = _leaders(look, league, leaders[:MOST_LEADERS])
    names = {name: team.short_title for name, team in league.rated.items()}
    files["bracket.pdf"] = bracket_sheet(look, league.title, league.playoffs, state.bracket, names)
    return files


def _schedule(look: Look, league: League, season: Sequence[Fixture]) -> bytes:
    pdf = Pdf(look, f"Schedule: {league.title}")
    remark = "Spread and Scoring are for the quick chart. A minus favors the visitors. (n) is neutral ground."
    flow = Flow(pdf, lambda _: across(draw_heading(pdf, "Schedule", league.title, remark), (1, 1), GUTTER))
    for name, group in groupby(season, lambda fixture: fixture.round):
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
        host, guest = _starred(league, game.home, host), _starred(league, game.away, away.short_title)
        scored, allowed = map(str, (game.home_points, game.away_points)) if game.played else ("", "")
        spread, scoring = league.chart.spread(home, away, game.neutral), home.scoring + away.scoring
        rows.append((str(fixture.number), host, scored, guest, allowed, signed(spread), signed(scoring)))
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


def _standings(look: Look, league: League, standings: Sequence[Standing]) -> bytes:
    """The table, and beside each team a box for each of its games still to come."""
    pdf = Pdf(look, f"Standings: {league.title}")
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


@dataclass(frozen=True)
class _Pen:
    pdf: Pdf
    best_of: int
    names: Mapping[str, str]  # what is printed for each team
    size: float  # of the type
    headroom: float = 0  # for a long name to take two lines

    def line(
        self, x: float, y: float, width: float, side: Seeded | None, result: str = "", won: bool = False
    ) -> None:
        """A team's line: its seed, its name and its points or wins."""
        pdf, theme = self.pdf, self.pdf.look.theme
        pdf.line(x, y, x + width, y, theme.ink, 0.8)
        if side is None:
            return
        seed, points = 1.35 * self.size, 0.55 * self.size * len(result) + 3 if result else 0
        small = max(7, 0.8 * self.size)
        pdf.text(x + seed / 2 + 1, y + 2.5, str(side.seed), "bold", small, theme.accent, "center")
        style: Style = "bold" if won else "body"
        room = width - seed - points - 3
        name = pdf.look.type.fit(self.names.get(side.team, ""), style, self.size, room, self.headroom)
        for above, words in enumerate(reversed(name.lines)):
            pdf.text(x + seed + 2, y + 2.5 + above * name.size, words, style, name.size)
        pdf.text(x + width - 2, y + 2.5, result, style, self.size, None, "right")

    def series(self, series: Series, column: Box, upper: float, lower: float, join: float) -> None:
        """Both teams' lines, joined at the side `join`."""
        for side, y in zip(series.sides, (upper, lower), strict=True):
            self.line(column.x, y, column.width, side, self._result(series, side), side == series.winner)
        self.pdf.line(join, upper + 0.4, join, lower - 0.4, self.pdf.look.theme.ink, 0.8)

    def _result(self, series: Series, side: Seeded | None) -> str:
        if side is None or not series.games or not series.games[0].played:
            return ""
        game = series.games[0]
        points = game.home_points if game.home == side.team else game.away_points
        return str(series.wins(side.team) if self.best_of > 1 else points)


def bracket_sheet(
    look: Look, title: str, playoffs: Playoffs, bracket: Bracket, names: Mapping[str, str]
) -> bytes:
    """Draw a bracket on one page. Up to 16 teams read left to right; more close in from both sides."""
    pdf = Pdf(look, f"Playoffs: {title}" if title else "Playoffs", look.paper.size.turned)
    series = f"Each series is the best of {playoffs.best_of}" if playoffs.best_of > 1 else "One game a round"
    ground = "on neutral ground" if playoffs.neutral else "and the better seed has home advantage"
    room = draw_heading(pdf, "Playoffs", title, f"{playoffs.teams} teams. {series}, {ground}.")
    lines = 2 * len(bracket[0])
    pen = _Pen(pdf, playoffs.best_of, names, 13 if lines <= 8 else {16: 11, 32: 9.5}.get(lines, 8))
    if lines <= ONE_SIDED_LINES:
        *columns, last = across(room, [1] * (len(bracket) + 1))
        y = _wing(pen, bracket, range(len(bracket)), columns, slice(0, 1), rightward=True)
        _champion(pen, bracket, last._replace(y=y))
    else:
        _two_sided(pen, room, bracket, first=int(lines > MOST_LINES))
    return pdf.finish()


def _wing(
    pen: _Pen, bracket: Bracket, rounds: range, columns: list[Box], part: slice, rightward: bool
) -> float:
    """Draw some rounds of the whole bracket, or of one half. Returns the height at which they end."""
    body, muted = below(columns[0], 16), pen.pdf.look.theme.muted
    for at, column in zip(rounds, columns, strict=True):
        pen.pdf.fitted(top_of(column, 10), round_name(bracket, at), "bold", 9, muted, "center")
        count = len(bracket[at])
        played = bracket[at][int(count * part.start) : int(count * part.stop)]
        pitch = body.height / (2 * len(played))
        for place, series in enumerate(played):
            upper = body.top - (2 * place + 0.5) * pitch - 3
            if not series.bye:
                roomy = replace(pen, headroom=min(pitch, 18))
                roomy.series(series, column, upper, upper - pitch, column.right if rightward else column.x)
    return body.middle - 3


def _two_sided(pen: _Pen, room: Box, bracket: Bracket, first: int) -> None:
    """The semifinals' lines stand far apart, so the final fits between them in the middle of the page."""
    rounds = range(first, len(bracket) - 1)
    columns = across(room, [1.15, *[1] * (len(rounds) - 1), 0.3, *[1] * (len(rounds) - 1), 1.15])
    left, right = columns[: len(rounds)], columns[: len(rounds) : -1]
    middle = _wing(pen, bracket, rounds, left, slice(0, 0.5), rightward=True)
    _wing(pen, bracket, rounds, right, slice(0.5, 1), rightward=False)
    pdf, theme = pen.pdf, pen.pdf.look.theme
    heart = Box(left[-1].x, room.y, right[-1].right - left[-1].x, room.height - 18).inset(8)
    final = heart._replace(y=middle - 62, height=124)
    pdf.box(final, fill="#ffffff", stroke=theme.ink, weight=1.2, radius=6)
    pdf.fitted(top_of(final, 22), "Final", "display", 12, None, "center")
    inner, large = final.inset(8), replace(pen, size=11)
    large.series(bracket[-1][0], inner, final.top - 38, final.top - 60, inner.right)
    _champion(large, bracket, inner._replace(y=final.y + 22))
    if first:
        games = [at for at, series in enumerate(bracket[0]) if not series.bye]
        _opening_round(pen, top_of(heart, 96), bracket, games[:2])
        _opening_round(pen, heart._replace(height=96), bracket, games[2:])


def _opening_round(pen: _Pen, room: Box, bracket: Bracket, games: list[int]) -> None:
    """Each of these games sends its winner to an empty line of an outer column."""
    if not games:
        return
    pdf, theme, column = pen.pdf, pen.pdf.look.theme, room.inset(8)
    pdf.box(top_of(room, 18 + 39 * len(games)), fill=theme.wash, radius=6)
    pdf.fitted(top_of(room, 16), round_name(bracket, 0), "bold", 9, theme.muted, "center")
    for place, at in enumerate(games):
        upper = room.top - 26 - 39 * place
        pen.series(bracket[0][at], column, upper, upper - 13, column.right)
        if waiting := bracket[0][at ^ 1].winner:
            pdf.text(column.x, upper - 22, f"The winner meets seed {waiting.seed}.", "italic", 7, theme.muted)


def _champion(pen: _Pen, bracket: Bracket, line: Box) -> None:
    pen.line(line.x, line.y, line.width, bracket[-1][0].winner, won=True)
    pen.pdf.text(line.center, line.y - 13, "★ Champion", "display", 12, pen.pdf.look.theme.accent, "center")
