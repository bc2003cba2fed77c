"""A team's page, from the top: heading, rules, defense, players, score track and the short game's strip."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, sqrt
from statistics import fmean

from kitgen.game.basic import BasicGame, TeamPage
from kitgen.render.basic import words
from kitgen.render.basic.players import LEAST_BOX, draw_circles, draw_kids, draw_scorebook, run_in, side_look
from kitgen.render.basic.series import STRIP_LINE, draw_series_sheet, draw_strip
from kitgen.render.basic.words import PageRules, Rule, Seat
from kitgen.render.canvas.color import WHITE, readable, text_on
from kitgen.render.canvas.page import draw_heading, title_band
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableColumn, prose, side_by_side, signed
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.look import Colors, Look

BAND = 40.0
TRACK_WIDTH = 40  # numbers on a line of the score track
MOST_TRACK_LINES = 6
MOST_WITHOUT_CONTENTS = 8  # teams
_CONTENTS_LINES = 40
_TRACK_LINE = 13.0
_GAP = 4.0


def team_pages_pdf(pages: Sequence[TeamPage], look: Look, title: str, kids: bool = False) -> bytes:
    """Draw the pages in the order of their names, after their contents if they are many."""
    pdf = Pdf(look, f"{title}: team pages")
    pages = sorted(pages, key=lambda page: page.title.casefold())
    if len(pages) > MOST_WITHOUT_CONTENTS:
        _contents(pdf, pages, title, kids)
    for page in pages:
        pdf.bookmark(page.title)
        _draw(pdf, Seat(page, kids))
    if not kids:
        pdf.bookmark("Series sheet")
        draw_series_sheet(pdf)
    return pdf.finish()


def basic_game_pdf(game: BasicGame, look: Look, remark: str = "") -> bytes:
    """Draw the two pages of one game, each with the remark under its heading."""
    pdf = Pdf(look, f"{game.teams[0].title} and {game.teams[1].title}: {words.game_name(look)}")
    draw_basic_game(pdf, game, remark)
    return pdf.finish()


def draw_basic_game(pdf: Pdf, game: BasicGame, remark: str = "") -> None:
    """Draw the home coach's page and then the visitors', with this game's facts filled in."""
    usual = pdf.look
    for side, page in enumerate(game.teams):
        pdf.look = replace(side_look(usual, game, side), credit=page.credit)
        _draw(pdf, Seat(page, game.terms.kids, game, side), remark)
    pdf.look = usual


def _contents(pdf: Pdf, pages: Sequence[TeamPage], title: str, kids: bool) -> None:
    """List each team's rating and page number."""
    rating = TableColumn("" if kids else "Rating", 1)
    columns = [TableColumn("Team", 6, "left"), rating, TableColumn("Page", 1)]
    first = ceil(len(pages) / (2 * _CONTENTS_LINES)) + 1
    rows = [
        (page.title, "" if kids else signed(page.rating), str(at)) for at, page in enumerate(pages, first)
    ]
    pdf.bookmark("Contents")
    for part in in_batches(rows, 2 * _CONTENTS_LINES):
        room = draw_heading(pdf, "Team pages", title, "Any two pages make a game. Print them at 100%.")
        side_by_side(pdf, room, columns, part, 2, room.height / (_CONTENTS_LINES + 1), 10)
        pdf.end_page()


def _draw(pdf: Pdf, seat: Seat, remark: str = "") -> None:
    page, rules = seat.page, words.page_rules(seat.kids, seat.opponent)
    colors, size = pdf.look.colors(page.team), (9.6 if seat.kids else 8.6) * pdf.look.theme.type_scale**0.3
    _heading(pdf, top_of(pdf.page, BAND), seat)
    room = below(pdf.page, BAND + _GAP)
    if remark:
        room = prose(pdf, room, remark, size - 0.6, "italic")
    room = _steps(pdf, below(room, 2), rules.steps, colors, size)
    run_in(pdf, room._replace(height=size), rules.last, colors.strong, size - 0.6)
    room = _above(room, size + _GAP)
    if seat.kids:
        room = _score_track(pdf, _example(pdf, room, page, size), seat, rules.score, size)
        draw_kids(pdf, _kids_circles(pdf, room, page, rules, size), page)
    else:
        room = _short_game(pdf, _defense(pdf, room, seat, size), seat, size - 0.6)
        draw_scorebook(pdf, _score_track(pdf, room, seat, rules.score, size), seat, size)
    pdf.end_page()


def _heading(pdf: Pdf, band: Box, seat: Seat) -> None:
    rest = title_band(pdf, band, seat.page.title, seat.page.team, 0.55)
    color = pdf.look.colors(seat.page.team).on_band
    about = [words.game_name(pdf.look)] if seat.kids else [words.game_name(pdf.look), seat.page.league]
    pdf.fitted(top_of(rest, 19), words.meeting(seat), "display", 12, color, "right")
    pdf.fitted(rest._replace(height=14), " · ".join(about), "body", 9, color, "right")


def _steps(pdf: Pdf, room: Box, steps: Sequence[Rule], colors: Colors, size: float) -> Box:
    """Draw three numbered columns, each as wide as its words need, and return the room below."""
    accent, lowest = pdf.look.theme.accent, room.top
    columns = across(room, [pdf.look.type.width(rule.text, "body", 1) + 6 for rule in steps], gap=10)
    for number, (rule, column) in enumerate(zip(steps, columns, strict=True), 1):
        pdf.circle(column.x + 6.5, room.top - 6.5, 6.5, accent)
        pdf.text(column.x + 6.5, room.top - 9.7, str(number), "display", 9.5, text_on(accent), "center")
        pdf.text(column.x + 17, room.top - 10.6, rule.heading, "display", 12, colors.strong)
        lowest = min(lowest, prose(pdf, below(column, 15), rule.text, size).top)
    return below(room, room.top - lowest + 2)


def _example(pdf: Pdf, room: Box, team: TeamPage, size: float) -> Box:
    """Draw a playing card beside the example turn, and return the room below."""
    theme, strip = pdf.look.theme, top_of(room, 30)
    pdf.box(strip, theme.results.foul, None if theme.solid else theme.line, radius=5)
    card = Box(strip.x + 10, strip.y + 2.5, 19, 25)
    pdf.box(card, WHITE, theme.ink, 0.6, radius=2.5)
    pdf.text(card.center, card.y + 14.5, words.EXAMPLE_RANK, "display", 11, align="center")
    pdf.text(card.center, card.y + 3, words.EXAMPLE_SUIT, "body", 11, align="center")
    rest = strip._replace(x=card.right + 9, width=strip.right - card.right - 15)
    run_in(pdf, rest, words.example_turn(team), readable(theme.accent, theme.results.foul), size + 1)
    return below(room, strip.height + _GAP)


def _defense(pdf: Pdf, room: Box, seat: Seat, size: float) -> Box:
    """Draw what the page does to the other deck, and what its rating is for. Return the room below."""
    theme, colors = pdf.look.theme, pdf.look.colors(seat.page.team)
    rules = [words.defense_line(seat.page)]
    if not seat.game or seat.game.terms.handicap:
        rules.append(words.rating_line(seat))
    panel = top_of(room, len(rules) * (size + 3) + 3)
    pdf.box(panel, colors.pale, None if theme.solid else theme.line, radius=4)
    for at, rule in enumerate(rules):
        line = top_of(below(panel, 1.5 + at * (size + 3)), size + 3)
        run_in(pdf, line._replace(x=line.x + 5, width=line.width - 10), rule, colors.strong, size)
    return below(room, panel.height + _GAP)


def _short_game(pdf: Pdf, room: Box, seat: Seat, size: float) -> Box:
    """Draw the strip at the foot of the room, or at its top for a short game. Return what is left."""
    colors, lines = pdf.look.colors(seat.page.team), words.strip_lines(seat)
    height, comes_first = size + 3 + (len(lines) + 1) * STRIP_LINE, seat.game and seat.game.terms.short
    place = top_of(room, height) if comes_first else room._replace(height=height)
    run_in(pdf, top_of(place, size + 1), words.short_game_rule(seat), colors.strong, size)
    grid = below(place, size + 3)
    if not seat.game:
        grid, note = across(grid, (4, 1), _GAP)
        pdf.box(note, colors.pale, radius=4)
        pdf.fitted(top_of(note, note.height / 2), "Change their Q3 score by", "body", size, align="center")
        change = note._replace(y=note.y + 4, height=note.height / 2)
        pdf.fitted(change, signed(seat.page.allows), "display", 12, colors.strong, "center")
    draw_strip(pdf, grid, lines, colors)
    return below(room, height + _GAP) if comes_first else _above(room, height + _GAP)


def _above(room: Box, height: float) -> Box:
    return room._replace(y=room.y + height, height=room.height - height)


def _score_track(pdf: Pdf, room: Box, seat: Seat, rule: Rule, size: float) -> Box:
    """Draw whole lines of numbers, to beyond any score that is likely. Return the room above."""
    page, theme = seat.page, pdf.look.theme
    first = min(seat.game.starts(seat.side)) // 10 * 10 + 1 if seat.game else 1
    flips = page.turns + len(page.crunch) + sum(page.rebounds)
    highest = flips * fmean(row.chart.points for row in page.players) + 3.6 * sqrt(flips) + 3
    if seat.game:
        highest += seat.game.handicap(seat.side)
    lines = min(max(ceil((highest - first) / TRACK_WIDTH), 1), MOST_TRACK_LINES)
    track = room._replace(height=lines * _TRACK_LINE)

    def draw() -> None:
        for line in range(lines):
            cells = across(top_of(below(track, line * _TRACK_LINE), _TRACK_LINE), [1] * TRACK_WIDTH)
            for number, cell in enumerate(cells, first + line * TRACK_WIDTH):
                pdf.box(cell, None if number % 10 else theme.wash, theme.line, 0.4)
                pdf.fitted(cell, str(number), "body" if number % 10 else "display", SMALLEST, align="center")

    pdf.repeated(("score track", track, first), draw)
    run_in(
        pdf, track._replace(y=track.top + 2, height=size + 1), rule, pdf.look.colors(page.team).strong, size
    )
    return _above(room, track.height + size + 2 + _GAP)


def _kids_circles(pdf: Pdf, room: Box, page: TeamPage, rules: PageRules, size: float) -> Box:
    """Draw two panels under one line, and return the room below."""
    theme, colors = pdf.look.theme, pdf.look.colors(page.team)
    panels = top_of(below(room, size + 3.5), size + 26)
    kinds = ((rules.rebound, sum(page.rebounds)), (rules.block, sum(page.blocks)))
    for panel, (rule, count) in zip(across(panels, (1, 1), _GAP), kinds, strict=True):
        pdf.box(panel, colors.pale, None if theme.solid else theme.line, radius=5)
        inner = Box(panel.x + 6, panel.y + 3.5, panel.width - 12, panel.height - 7)
        run_in(pdf, top_of(inner, size + 1), rule, colors.strong, size)
        draw_circles(pdf, inner._replace(height=LEAST_BOX + 1), [""] * count, colors.strong)
    run_in(pdf, panels._replace(y=panels.top + 2, height=size + 1), rules.circles, colors.strong, size)
    return below(room, panels.height + size + 3.5 + _GAP)
