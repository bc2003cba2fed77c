"""A team's page, from the top: heading, rules, defense, players, score track and the short game's strip."""

from collections.abc import Sequence
from math import ceil, sqrt

from kitgen.game.basic import BasicGame, TeamPage
from kitgen.render.basic import words
from kitgen.render.basic.players import LEAST_BOX, draw_kids, side_look
from kitgen.render.basic.scorebook import draw_circle, draw_scorebook, run_in
from kitgen.render.basic.series import STRIP_LINE, draw_series_sheet, draw_strip
from kitgen.render.basic.words import PageRules, Rule, Seat
from kitgen.render.canvas.color import WHITE, mix, readable, text_on
from kitgen.render.canvas.page import Flow, draw_ball, draw_heading, draw_logo
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import LINE, signed
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.look import Colors, Look

BAND = 46.0
TRACK_WIDTH, KIDS_TRACK_WIDTH = 40, 30  # numbers on a line of the score track
MOST_TRACK_LINES = 6
MOST_WITHOUT_CONTENTS = 8  # teams
_TRACK_LINE = 13.0
_GAP = 4.0
_STEP_LINES = 3
_WIDEST_LOGO = 90.0
_CONTENTS_LINE = 11.0


def team_pages_pdf(pages: Sequence[TeamPage], look: Look, title: str, kids: bool = False) -> bytes:
    """Draw the pages in the order of their names, after their contents if they are many."""
    pdf = Pdf(look, f"{title}: team pages")
    pages = sorted(pages, key=lambda page: page.title.casefold())
    if len(pages) > MOST_WITHOUT_CONTENTS:
        _contents(pdf, pages, title, kids)
    for page in pages:
        pdf.bookmark(page.title)
        draw_team_page(pdf, page, kids)
    if not kids:
        pdf.bookmark("Series sheet")
        draw_series_sheet(pdf)
    return pdf.finish()


def basic_game_pdf(game: BasicGame, look: Look) -> bytes:
    """Draw the two pages of one game."""
    pdf = Pdf(look, f"{game.teams[0].title} and {game.teams[1].title}: {words.game_name(look)}")
    draw_basic_game(pdf, game)
    return pdf.finish()


def draw_basic_game(pdf: Pdf, game: BasicGame) -> None:
    """Draw the home coach's page and then the visitors', with this game's facts filled in."""
    usual = pdf.look
    for side, page in enumerate(game.teams):
        pdf.look = side_look(usual, game, side)
        _draw(pdf, Seat(page, game.terms.kids, game, side))
    pdf.look = usual


def draw_team_page(pdf: Pdf, page: TeamPage, kids: bool = False) -> None:
    """Draw a page that plays any other."""
    _draw(pdf, Seat(page, kids))


def _contents(pdf: Pdf, pages: Sequence[TeamPage], title: str, kids: bool) -> None:
    """List each team's rating and page number."""
    theme, remark = pdf.look.theme, "Any two pages make a game. Print them at 100%."
    columns = 2 if len(pages) <= 60 else 3
    height = draw_heading(Pdf(pdf.look, ""), "", "").height - _CONTENTS_LINE
    lines = min(ceil(len(pages) / columns), int(height / _CONTENTS_LINE))
    pitch, first = min(height / lines, 22) - 0.01, ceil(len(pages) / (lines * columns)) + 1

    def start_page(_: int) -> list[Box]:
        places = across(draw_heading(pdf, "Team pages", title, remark), [1] * columns, 16)
        for place in places:
            for right, heading in ((place.right - 26, "" if kids else "RATING"), (place.right, "PAGE")):
                pdf.text(right, place.top - SMALLEST, heading, "bold", SMALLEST, theme.muted, "right")
        return [top_of(below(place, _CONTENTS_LINE), lines * pitch) for place in places]

    pdf.bookmark("Contents")
    flow, size = Flow(pdf, start_page), min(pitch * 0.72, 11)
    for number, page in enumerate(pages, first):
        line = flow.take(pitch)
        pdf.line(line.x, line.y, line.right, line.y, weight=0.3)
        pdf.fitted(line._replace(width=line.width - 50), page.title, "body", size)
        if not kids:
            pdf.fitted(line._replace(width=line.width - 26), signed(page.rating), size=size, align="right")
        pdf.fitted(line, str(number), "bold", size, pdf.look.colors(page.team).strong, "right")
    pdf.end_page()


def _draw(pdf: Pdf, seat: Seat) -> None:
    page, rules = seat.page, words.page_rules(seat.kids, seat.opponent)
    colors, size = pdf.look.colors(page.team), (9.6 if seat.kids else 8.6) * pdf.look.theme.type_scale**0.3
    _heading(pdf, top_of(pdf.page, BAND), seat)
    room = _steps(pdf, below(pdf.page, BAND + _GAP + 2), rules.steps, colors, size)
    if page.credit:
        pdf.fitted(room._replace(height=SMALLEST), page.credit, "italic", SMALLEST, pdf.look.theme.muted)
        room = _above(room, SMALLEST + 2)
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
    look, page = pdf.look, seat.page
    colors = look.colors(page.team)
    pdf.box(band, colors.band, colors.strong, 1, radius=6)
    logos, right = band.inset(6)._replace(width=_WIDEST_LOGO), band.right - 9
    if logo := look.logo(page.team):
        left = draw_logo(pdf, logos._replace(width=_WIDEST_LOGO * 0.6), logo)
    else:
        left = logos._replace(width=logos.height)
        draw_ball(pdf, left.center + 1, left.middle, 15)
    if look.mark:
        right = draw_logo(pdf, logos._replace(x=band.right - 6 - logos.width), look.mark, at_right=True).x - 7
    about = Box(right - 122, band.y + 3, 122, band.height - 6)
    pdf.line(about.x - 6, about.y + 4, about.x - 6, about.top - 4, mix(colors.band, colors.on_band, 0.35))
    corner = ("HOME", "VISITORS")[seat.side] if seat.game else "" if seat.kids else words.rating_name(page)
    pdf.fitted(top_of(about, 16), corner, "display", 13, colors.on_band, "right")
    name = about._replace(y=about.y + 10, height=15)
    pdf.fitted(name, words.game_name(look), "bold", 9.5, colors.on_band, "right")
    if not seat.kids:
        pdf.fitted(about._replace(height=11), page.league, "body", 8, colors.on_band, "right")
    title = Box(left.right + 8, band.y + 16, about.x - left.right - 20, 27)
    pdf.fitted(title, page.title, "display", 25, colors.on_band)
    pdf.fitted(title._replace(y=band.y + 1, height=16), words.meeting(seat), "body", 10, colors.on_band)


def _steps(pdf: Pdf, room: Box, steps: Sequence[Rule], colors: Colors, size: float) -> Box:
    """Draw three numbered columns, each as wide as its words need, and return the room below."""
    type, accent = pdf.look.type, pdf.look.theme.accent
    columns = across(room, [type.width(rule.text, "body", 1) + 6 for rule in steps], gap=10)
    for trial in (size, size - 0.3, size - 0.6, size):  # a little smaller, if that saves a line
        pairs = zip(steps, columns, strict=True)
        wrapped = [type.wrap(rule.text, "body", trial, box.width) for rule, box in pairs]
        if max(map(len, wrapped)) <= _STEP_LINES:
            size = trial
            break
    for number, (rule, column, lines) in enumerate(zip(steps, columns, wrapped, strict=True), 1):
        pdf.circle(column.x + 6.5, room.top - 6.5, 6.5, accent)
        pdf.text(column.x + 6.5, room.top - 9.7, str(number), "display", 9.5, text_on(accent), "center")
        pdf.text(column.x + 17, room.top - 10.6, rule.heading, "display", 12, colors.strong)
        for at, line in enumerate(lines):
            pdf.text(column.x, room.top - 15 - size * (0.85 + at * LINE), line, "body", size)
    return below(room, 15 + max(map(len, wrapped)) * size * LINE + _GAP + 2)


def _example(pdf: Pdf, room: Box, team: TeamPage, size: float) -> Box:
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
    if not seat.game:
        rules.append(Rule(words.rating_name(seat.page), words.EVEN_GAME))
    elif seat.game.terms.handicap:
        rules.append(Rule(words.rating_name(seat.page), words.head_start(seat.game, seat.side)))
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
        pdf.fitted(top_of(note, note.height / 2), "The other coach", "body", size, align="center")
        change = note._replace(y=note.y + 4, height=note.height / 2)
        pdf.fitted(change, words.allowance(seat.page), "display", 12, colors.strong, "center")
    draw_strip(pdf, grid, lines, colors)
    return below(room, height + _GAP) if comes_first else _above(room, height + _GAP)


def _above(room: Box, height: float) -> Box:
    return room._replace(y=room.y + height, height=room.height - height)


def _score_track(pdf: Pdf, room: Box, seat: Seat, rule: Rule, size: float) -> Box:
    """Draw whole lines of numbers, to beyond any score that is likely. Return the room above."""
    page, theme, colors = seat.page, pdf.look.theme, pdf.look.colors(seat.page.team)
    start = seat.game.head_start(seat.side) if seat.game else 0
    first = min(seat.game.starts(seat.side)) // 10 * 10 + 1 if seat.game else 1
    highest = start + page.expected + 3.6 * sqrt(page.turns + len(page.crunch)) + 3
    a_line, pitch = (KIDS_TRACK_WIDTH, LEAST_BOX) if seat.kids else (TRACK_WIDTH, _TRACK_LINE)
    lines = min(max(ceil((highest - first) / a_line), 1), MOST_TRACK_LINES)
    track, figures = room._replace(height=lines * pitch), 8 if seat.kids else SMALLEST
    width = track.width / a_line
    with pdf.inside(track, radius=4):
        for at, number in enumerate(range(first, first + lines * a_line)):
            line, place = divmod(at, a_line)
            cell, tenth = (
                Box(track.x + place * width, track.top - (line + 1) * pitch, width, pitch),
                at % 10 == 9,
            )
            if tenth:
                pdf.box(cell, colors.pale)
            y, color = cell.middle - figures * CAP_HEIGHT / 2, colors.strong if tenth else theme.ink
            pdf.text(cell.center, y, str(number), "display" if tenth else "body", figures, color, "center")
            if number <= start:
                pdf.line(cell.x + 3, cell.y + 2, cell.right - 3, cell.top - 2, theme.accent, 1)
    for place in range(1, a_line):
        pdf.line(track.x + place * width, track.y, track.x + place * width, track.top, weight=0.4)
    for line in range(1, lines):
        pdf.line(track.x, track.y + line * pitch, track.right, track.y + line * pitch, weight=0.4)
    pdf.box(track, stroke=colors.strong, weight=0.8, radius=4)
    run_in(pdf, track._replace(y=track.top + 2, height=size + 1), rule, colors.strong, size)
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
        radius = LEAST_BOX / 2
        for at in range(count):
            draw_circle(
                pdf, inner.x + radius + at * (LEAST_BOX + 1.5), inner.y + radius, radius, colors.strong
            )
    run_in(pdf, panels._replace(y=panels.top + 2, height=size + 1), rules.circles, colors.strong, size)
    return below(room, panels.height + size + 3.5 + _GAP)
