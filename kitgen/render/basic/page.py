"""A coach's page, from the top: heading, rules, circles, players, score track, and a last line."""

from collections.abc import Sequence
from math import ceil, sqrt

from kitgen.game.basic import BasicGame, BasicTeam
from kitgen.render.basic import words
from kitgen.render.basic.kids import draw_kids
from kitgen.render.basic.portrait import LEAST_BOX, side_look
from kitgen.render.basic.scorebook import draw_scorebook
from kitgen.render.basic.words import PageRules, Rule
from kitgen.render.canvas.color import WHITE, mix, readable, text_on
from kitgen.render.canvas.heading import draw_ball, draw_logo
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import LINE
from kitgen.render.canvas.text import CAP_HEIGHT
from kitgen.render.look import Colors, Look

BAND = 50.0
TRACK_WIDTH = 30  # numbers on a line of the score track
MOST_TRACK_LINES = 6
_GAP = 5.0
_STEP_LINES = 3
_WIDEST_LOGO = 90.0
_EARNER = 8.0  # the type of the names beside the circles


def basic_game_pdf(game: BasicGame, look: Look) -> bytes:
    pdf = Pdf(look, f"{game.teams[0].title} and {game.teams[1].title}: {words.game_name(game, look)}")
    draw_basic_game(pdf, game)
    return pdf.finish()


def draw_basic_game(pdf: Pdf, game: BasicGame) -> None:
    """The home coach's page, and then the visitors'."""
    rules, usual = words.page_rules(game), pdf.look
    for side, team in enumerate(game.teams):
        pdf.look = side_look(usual, game, side)
        colors = pdf.look.colors(team.team)
        size = (9.6 if game.terms.kids else 8.8) * pdf.look.theme.type_scale**0.3
        _heading(pdf, top_of(pdf.page, BAND), game, side)
        room = _steps(pdf, below(pdf.page, BAND + _GAP + 3), rules.steps, colors, size)
        if game.terms.kids:
            room = _example(pdf, room, team, size)
        room = _last_line(pdf, room, rules.last, colors, size if game.terms.kids else size - 0.8)
        room = _score_track(pdf, room, team, rules.score, colors, size)
        room = _circles(pdf, room, game, side, rules, size)
        if game.terms.kids:
            draw_kids(pdf, room, team)
        else:
            draw_scorebook(pdf, room, game, side)
        pdf.end_page()
    pdf.look = usual


def _heading(pdf: Pdf, band: Box, game: BasicGame, side: int) -> None:
    look, team = pdf.look, game.teams[side]
    colors = look.colors(team.team)
    pdf.box(band, colors.band, colors.strong, 1, radius=6)
    logos, right = band.inset(6)._replace(width=_WIDEST_LOGO), band.right - 9
    if logo := look.logo(team.team):
        left = draw_logo(pdf, logos._replace(width=_WIDEST_LOGO * 0.6), logo)
    else:
        left = logos._replace(width=logos.height)
        draw_ball(pdf, left.center + 1, left.middle, 16)
    if look.mark:
        right = draw_logo(pdf, logos._replace(x=band.right - 6 - logos.width), look.mark, at_right=True).x - 7
    about = Box(right - 122, band.y + 4, 122, band.height - 8)
    pdf.line(about.x - 6, about.y + 4, about.x - 6, about.top - 4, mix(colors.band, colors.on_band, 0.35))
    if not game.terms.kids:
        where = "VISITORS" if side else "HOME"
        pdf.fitted(top_of(about, 16), where, "display", 13, colors.on_band, "right")
        pdf.fitted(about._replace(height=11), team.league, "body", 8, colors.on_band, "right")
        about = about._replace(y=about.y + 10.5, height=16)
    name_size = 15 if game.terms.kids else 9.5
    pdf.fitted(about, words.game_name(game, look), "bold", name_size, colors.on_band, "right")
    title = Box(left.right + 8, band.y + 18, about.x - left.right - 20, 28)
    pdf.fitted(title, team.title, "display", 26, colors.on_band)
    pdf.fitted(title._replace(y=band.y + 2, height=16), words.meeting(game, side), "body", 10, colors.on_band)


def _steps(pdf: Pdf, room: Box, steps: Sequence[Rule], colors: Colors, size: float) -> Box:
    """Three numbered columns, each as wide as its words need. Returns the room below."""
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


def _example(pdf: Pdf, room: Box, team: BasicTeam, size: float) -> Box:
    theme, strip = pdf.look.theme, top_of(room, 30)
    pdf.box(strip, theme.results.foul, None if theme.solid else theme.line, radius=5)
    card = Box(strip.x + 10, strip.y + 2.5, 19, 25)
    pdf.box(card, WHITE, theme.ink, 0.6, radius=2.5)
    pdf.text(card.center, card.y + 14.5, words.EXAMPLE_RANK, "display", 11, align="center")
    pdf.text(card.center, card.y + 3, words.EXAMPLE_SUIT, "body", 11, align="center")
    rest = strip._replace(x=card.right + 9, width=strip.right - card.right - 15)
    _run_in(pdf, rest, words.example_turn(team), readable(theme.accent, theme.results.foul), size + 1)
    return below(room, strip.height + _GAP)


def _run_in(pdf: Pdf, line: Box, rule: Rule, color: str, size: float) -> None:
    """A heading, and its text on the same line."""
    y = line.middle - size * CAP_HEIGHT / 2
    taken = pdf.text(line.x, y, rule.heading, "display", size + 1, color) + size * 0.45
    pdf.fitted(line._replace(x=line.x + taken, width=line.width - taken), rule.text, "body", size)


def _above(room: Box, height: float) -> Box:
    return room._replace(y=room.y + height, height=room.height - height)


def _last_line(pdf: Pdf, room: Box, rule: Rule, colors: Colors, size: float) -> Box:
    _run_in(pdf, room._replace(height=size), rule, colors.strong, size)
    return _above(room, size + _GAP)


def score_numbers(team: BasicTeam) -> range:
    """Whole lines of the track, from the team's start to beyond any score that it is likely to reach."""
    first = team.start // 10 * 10 + 1
    highest = team.expected + 4 * sqrt(team.turns + len(team.crunch)) + 3
    return range(first, first + TRACK_WIDTH * min(ceil((highest - first) / TRACK_WIDTH), MOST_TRACK_LINES))


def _score_track(pdf: Pdf, room: Box, team: BasicTeam, rule: Rule, colors: Colors, size: float) -> Box:
    theme, numbers = pdf.look.theme, score_numbers(team)
    track = room._replace(height=len(numbers) // TRACK_WIDTH * LEAST_BOX)
    width, figures = track.width / TRACK_WIDTH, 8 * theme.type_scale**0.5
    with pdf.inside(track, radius=4):
        for at, number in enumerate(numbers):
            line, place = divmod(at, TRACK_WIDTH)
            cell = Box(track.x + place * width, track.top - (line + 1) * LEAST_BOX, width, LEAST_BOX)
            tenth = number % 10 == 0
            if tenth:
                pdf.box(cell, colors.pale)
            y, color = cell.middle - figures * CAP_HEIGHT / 2, colors.strong if tenth else theme.ink
            pdf.text(cell.center, y, str(number), "display" if tenth else "body", figures, color, "center")
            if number <= team.start:
                pdf.line(cell.x + 3, cell.y + 2, cell.right - 3, cell.top - 2, theme.accent, 1)
    for place in range(1, TRACK_WIDTH):
        pdf.line(track.x + place * width, track.y, track.x + place * width, track.top, weight=0.4)
    for line in range(1, len(numbers) // TRACK_WIDTH):
        pdf.line(track.x, track.y + line * LEAST_BOX, track.right, track.y + line * LEAST_BOX, weight=0.4)
    pdf.box(track, stroke=colors.strong, weight=0.8, radius=4)
    _run_in(pdf, track._replace(y=track.top + 2, height=size + 1), rule, colors.strong, size)
    return _above(room, track.height + size + 3 + _GAP)


def _circles(pdf: Pdf, room: Box, game: BasicGame, side: int, rules: PageRules, size: float) -> Box:
    """Two panels under one line. The circles stand beside the names of those who earned them."""
    team, theme = game.teams[side], pdf.look.theme
    colors, panels = pdf.look.colors(team.team), top_of(below(room, size + 3.5), size + 26)
    kinds = (
        (rules.rebound, [(row.name, row.rebounds) for row in team.players]),
        (rules.block, [(row.name, row.blocks) for row in team.players]),
    )
    for panel, (rule, earned) in zip(across(panels, (1, 1), _GAP), kinds, strict=True):
        pdf.box(panel, colors.pale, None if theme.solid else theme.line, radius=5)
        inner = Box(panel.x + 6, panel.y + 3.5, panel.width - 12, panel.height - 7)
        _run_in(pdf, top_of(inner, size + 1), rule, colors.strong, size)
        groups = [("", sum(count for _, count in earned))] if game.terms.kids else earned
        _circle_groups(pdf, inner._replace(height=LEAST_BOX), [each for each in groups if each[1]], colors)
    _run_in(pdf, panels._replace(y=panels.top + 2, height=size + 1), rules.circles, colors.strong, size)
    return below(room, panels.height + size + 3.5 + _GAP)


def _circle_groups(pdf: Pdf, line: Box, groups: Sequence[tuple[str, int]], colors: Colors) -> None:
    pitch, x = line.height + 1.5, line.x
    for_names = line.width - pitch * sum(count for _, count in groups) - 8 * len(groups)
    names = [words.surname(name) for name, _ in groups]
    if sum(pdf.look.type.width(name, "body", _EARNER) for name in names) > for_names:
        names = [words.initials(name) for name, _ in groups]
    for name, (_, count) in zip(names, groups, strict=True):
        for _ in range(count):
            pdf.circle(x + line.height / 2, line.middle, line.height / 2, WHITE, colors.strong, 1)
            x += pitch
        x += 8 + pdf.text(x + 0.5, line.middle - 2.6, name, "body", _EARNER, pdf.look.theme.muted)
