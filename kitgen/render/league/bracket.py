"""A seeded bracket on one page. Up to 16 teams read left to right; more close in from both sides."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kitgen.game.league import Playoffs
from kitgen.league.schedule import Bracket, Seeded, Series, round_name
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.look import Look

ONE_SIDED_LINES = 16
MOST_LINES = 64  # an opening round beyond this is set apart, in the middle of the page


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
        pdf.text(
            x + seed / 2 + 1, y + 2.5, str(side.seed), "bold", max(7, 0.8 * self.size), theme.accent, "center"
        )
        style: Style = "bold" if won else "body"
        name = pdf.look.type.fit(
            self.names.get(side.team, ""), style, self.size, width - seed - points - 3, self.headroom
        )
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
    """Draw a bracket as far as it is known. `names` has what to print for each team."""
    pdf = Pdf(look, f"Playoffs: {title}" if title else "Playoffs", look.paper.size.turned)
    series = f"Each series is the best of {playoffs.best_of}" if playoffs.best_of > 1 else "One game a round"
    ground = "on neutral ground" if playoffs.neutral else "and the better seed has home advantage"
    room = draw_heading(pdf, "Playoffs", title, f"{playoffs.teams} teams. {series}, {ground}.")
    lines = 2 * len(bracket[0])
    pen = _Pen(
        pdf, playoffs.best_of, names, 13 if lines <= 8 else 11 if lines <= 16 else 9.5 if lines <= 32 else 8
    )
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
    body = below(columns[0], 16)
    for at, column in zip(rounds, columns, strict=True):
        pen.pdf.fitted(
            top_of(column, 10), round_name(bracket, at), "bold", 9, pen.pdf.look.theme.muted, "center"
        )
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
