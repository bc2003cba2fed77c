"""A page for each team: its game plan above, and its roster, orders and box-score ranks below."""

from collections.abc import Sequence
from functools import cache

from kitgen.game.deck import HOME_CARDS, RANKS, spans
from kitgen.game.figures import CREDITS, CreditChart, Ranks
from kitgen.game.kit import Kit, kit_title
from kitgen.game.rules import END_GAME_BITS, FACES, POSITION_NAMES, POSITIONS, STRETCHES, TIMEOUTS, Rules
from kitgen.game.team import Team
from kitgen.game.words import counted, half_points
from kitgen.model.meetings import ShortGame, short_game
from kitgen.model.printed_numbers import credit_charts
from kitgen.model.team_strength import above_own_league, ratings, to_half_point
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.page import title_band
from kitgen.render.canvas.paper import Box, across, below, beside, down, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableColumn, prose, signed, table
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.cards import words
from kitgen.render.cards.words import POSITION_LETTERS, position_letters
from kitgen.render.look import Colors, Look
from kitgen.render.score_sheets import draw_foul_boxes

_BAND = 36.0
_NOTE = 16.0
_TABS = 16.0
_ROW = 21.0
_SUBSTITUTES = 28.0
MARKER = 42.0
_HEADING = 15.0
_COACHING = 76.0
_SHORTEST_ROW, _ROOMY_ROW = 9.5, 11.0
_PAIRED_PIPS = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]
_NO_LIMIT = 99  # points behind
_PLAN_KEY = (
    "Lay the five cards from left to right, with each marker beside the card whose column shows that "
    "die face. Shading and dark dice show what changes. Claims are those on the five cards. "
    f"Overtime plays all of row {STRETCHES}."
)


def team_sheets_pdf(kit: Kit, look: Look, teams: Sequence[Team]) -> bytes:
    """Draw a page for each of these teams."""
    pdf = Pdf(look, "Team sheets", look.paper.size.turned)
    draw_team_sheets(pdf, kit, teams)
    return pdf.finish()


def draw_team_sheets(pdf: Pdf, kit: Kit, teams: Sequence[Team]) -> None:
    """Draw the sheets, and leave the last page open. Nothing on one depends on another team's roster."""
    page, numbers = pdf.page, zip(teams, ratings(kit, teams), credit_charts(kit, teams), strict=True)
    substitutes = _SUBSTITUTES if kit.rules.foul_out else 0
    plan = top_of(below(page, _BAND + _NOTE), _TABS + STRETCHES * _ROW + substitutes)
    panels = page.strip(MARKER + 13, plan.y - page.y - MARKER - 27)
    for at, (team, rating, chart) in enumerate(numbers):
        if at:
            pdf.end_page()
        colors = pdf.look.colors(team)
        _band(pdf, top_of(page, _BAND), kit, team, colors)
        _titled_line(pdf, top_of(below(page, _BAND + 2), 14), "Game plan", _note(kit, team, rating), colors)
        _plan(pdf, plan, team, colors)
        pdf.text(plan.x, plan.y - 9, _PLAN_KEY, "italic", 7.5, pdf.look.theme.muted)
        _panels(pdf, panels, kit.rules, team, rating, chart)
        _markers(pdf, page.strip(0, MARKER), colors)
        _short_game(
            pdf, beside(page.strip(0, MARKER + 10), FACES * MARKER + 14), short_game(kit, team), colors
        )


def _titled_line(pdf: Pdf, line: Box, title: str, words: str, colors: Colors) -> None:
    taken = pdf.text(line.x, line.middle - 3.3, title, "display", 10, colors.strong)
    pdf.fitted(beside(line, taken + 6), words, "body", 9)


def _note(kit: Kit, team: Team, rating: float) -> str:
    note = f"{team.plan_note}."
    if any(row.teamwork for row in team.plan.stretches):
        note += " A Teamwork card gives the result beside it, for any of the five, in every game."
    if len(kit.eras) < 2:
        return note
    own = to_half_point(above_own_league(kit, team))
    era = signed(rating - own)
    return f"{note} Rated {signed(own)} in its own league, so its era number is {era}."


def _band(pdf: Pdf, band: Box, kit: Kit, team: Team, colors: Colors) -> None:
    title_band(pdf, band, team.title, team, share=0.5)
    right = band.right - 3
    overtime = kit.rules.overtime_pace(team.pace)
    for name, pace, width in (("Overtime pace", overtime, 92), ("Pace", team.pace, 58)):
        tile = Box(right - width, band.y + 3, width, _BAND - 6)
        pdf.box(tile, WHITE if pdf.look.theme.solid else colors.pale, radius=3)
        pdf.text(tile.x + 6, tile.middle - 3, name, "bold", 8.5)
        pdf.centered(tile._replace(x=tile.right - 32, width=30), str(pace), 18, colors.strong)
        right = tile.x - 3
    about = Box(band.x + 395, band.y + 4, right - band.x - 401, _BAND - 8)
    short_name = "Team sheet" if team.short_title in team.title else team.short_title
    season = "" if team.season in team.title + kit_title(kit) else team.season
    subject = " · ".join(filter(None, (short_name, season, kit_title(kit))))
    pdf.fitted(about, subject, "body", 9, colors.on_band, "right")


def _marked_cards(team: Team) -> dict[str, list[str]]:
    """The plan's last columns, by their headings. Only a team with teamwork cards has that column."""
    rows = team.plan.stretches
    claims = [{card for player in lineup for card in player.defense.claims()} for lineup in team.lineups()]
    columns = {
        f"{words.CLAIM} Claims": [words.cards_named(cards) for cards in claims],
        "+2 at home": [words.cards_named(HOME_CARDS[: row.home_cards]) for row in rows],
    }
    if any(row.teamwork for row in rows):
        columns["Teamwork"] = [
            f"{words.cards_named(row.teamwork_cards)} {'+2' if row.teamwork > 0 else 'MISS'}"
            if row.teamwork
            else ""
            for row in rows
        ]
    return columns


def _plan(pdf: Pdf, box: Box, team: Team, colors: Colors) -> None:
    """The substitutes take whatever room is left under the rows."""
    theme, marked = pdf.look.theme, _marked_cards(team)
    shares = [0.33, *[1] * POSITIONS, *[0.45] * len(marked)]
    _tabs(pdf, top_of(box, _TABS), shares, list(marked), colors)
    grid = below(box, _TABS)
    lines = down(grid, STRETCHES, _ROW)
    for at, line in enumerate(lines):
        first, *cells = across(line, shares)
        pdf.centered(first, str(at + 1), 14, colors.strong)
        _lineup(pdf, cells[:POSITIONS], team, at, colors)
        for cell, cards in zip(cells[POSITIONS:], marked.values(), strict=True):
            pdf.fitted(cell.inset(1), cards[at] or "–", "display", 10, None, "center")
    if (foot := below(grid, STRETCHES * _ROW)).height > 1:
        pdf.box(foot, theme.wash)
        label, *cells = across(foot, shares)
        pdf.fitted(label.inset(2), "After a foul-out", "bold", 8, None, "center")
        for cell, names in zip(cells, team.plan.substitutes, strict=False):
            _substitutes(pdf, cell, names)
    for column in across(grid, shares)[1:]:
        pdf.line(column.x, grid.y, column.x, grid.top)
    for number, line in enumerate(lines, 1):
        heavy = number % (STRETCHES // 2) == 0
        pdf.line(line.x, line.y, line.right, line.y, colors.strong if heavy else None, 1.2 if heavy else 0.5)
    pdf.box(grid, stroke=colors.strong, weight=0.8)


def _tabs(pdf: Pdf, row: Box, shares: Sequence[float], marked: Sequence[str], colors: Colors) -> None:
    pdf.box(row, colors.band, colors.strong, 0.8)
    first, *cells = across(row, shares)
    for cell, heading in zip([first, *cells[POSITIONS:]], ["Stretch", *marked], strict=True):
        pdf.fitted(cell, heading, "bold", 8.5, colors.on_band, "center")
    for cell, letters, name in zip(cells, words.POSITION_LETTERS, POSITION_NAMES, strict=False):
        pdf.centered(cell, f"{name} ({letters})", 10.5, colors.on_band)


def _lineup(pdf: Pdf, cells: Sequence[Box], team: Team, stretch: int, colors: Colors) -> None:
    theme, rows = pdf.look.theme, team.plan.stretches
    row, before = rows[stretch], rows[stretch - 1] if stretch else None
    for position, (cell, name) in enumerate(zip(cells, row.lineup, strict=True), 1):
        new = before is None or before.lineup[position - 1] != name
        if new:
            pdf.box(cell, mix(colors.strong, WHITE, 0.84 if theme.solid else 0.93))
        faces = [face for face, read in enumerate(row.die, 1) if read == position]
        step = min(16, 54 / max(len(faces), 1))
        x = cell.right - 2 - step * len(faces)
        room = Box(cell.x + 4, cell.y + 0.4, x - cell.x - 5, cell.height - 0.8)
        too_long = len(pdf.look.type.wrap(name, "bold", SMALLEST, room.width)) > 2
        shown = _name_within(pdf, name, room.width) if too_long else name
        pdf.fitted(room, shown, "bold" if new else "body", 10, None if new else theme.muted)
        for at, face in enumerate(faces):
            moved = before is not None and before.die[face - 1] != position
            side = step - 2.5
            draw_die(pdf, Box(x + at * step, cell.middle - side / 2, side, side), face, theme.ink, moved)


def _substitutes(pdf: Pdf, cell: Box, names: Sequence[str]) -> None:
    room = Box(cell.x + 4, cell.y + 1.5, cell.width - 6, cell.height - 3)
    if not 1 <= len(names) <= 3:
        pdf.fitted(room, ", ".join(names) or "the first free player on the roster", "body", 8)
        return
    for name, row in zip(names, down(room, 3), strict=False):
        pdf.fitted(row, _name_within(pdf, name, row.width), "body", 8)


def _markers(pdf: Pdf, foot: Box, colors: Colors) -> None:
    theme = pdf.look.theme
    pdf.text(foot.x, foot.top + 3, "Cut out the six markers.", "italic", SMALLEST + 1)
    for at in range(FACES):
        square = Box(foot.x + at * MARKER, foot.y, MARKER, MARKER)
        draw_die(pdf, square.inset(5), at + 1, colors.strong, theme.solid)
    for at in range(FACES + 1):
        pdf.line(foot.x + at * MARKER, foot.y, foot.x + at * MARKER, foot.top, theme.ink, dash=2)
    for y in (foot.y, foot.top):
        pdf.line(foot.x, y, foot.x + FACES * MARKER, y, theme.ink, dash=2)


def _panels(pdf: Pdf, room: Box, rules: Rules, team: Team, rating: float, chart: CreditChart) -> None:
    colors = pdf.look.colors(team)

    def under(heading: str, box: Box) -> Box:
        pdf.text(box.x, box.top - 9, heading, "display", 10, colors.strong)
        pdf.line(box.x, box.top - 12, box.right, box.top - 12, colors.strong, 0.8)
        return below(box, _HEADING)

    short_roster = len(team.players) * _ROOMY_ROW <= room.height - _HEADING
    roster, rest = across(room, [1, 2.6 if short_roster else 1.42], 12)
    fouls = f"Fouls: out on {rules.foul_out}. Only 2 SHOTS fills a shaded box"
    roster = under(fouls if rules.foul_out else "Roster: nobody fouls out", roster)
    _roster(pdf, roster, rules, team, 1 if short_roster else 2)
    orders, timeouts, even = across(top_of(rest, _COACHING), [1.75, 1, 1.1], 10)
    orders = under(f"End game: the last {END_GAME_BITS} bits", orders)
    three, foul = end_game_orders(team)
    prose(pdf, prose(pdf, orders, three) if rules.threes else orders, foul)
    _timeouts(pdf, under("Timeouts, for whom", timeouts))
    how = "For an even game, play on a neutral court, and start the lower rating with the difference."
    prose(pdf, under(f"Rating {'+' if rating > 0 else ''}{half_points(rating)}", even), how)
    title = "For a box score: the rank of the card just turned says who gets the credit"
    _credits(pdf, under(title, below(rest, _COACHING)), chart, colors)


def end_game_orders(team: Team) -> list[str]:
    """Say when the plan calls for a three, and when it fouls."""
    orders = team.plan.end_game
    three, foul = "With the ball, never call for a three.", "On defense, never foul on purpose."
    if orders.shooter and orders.three_behind[1]:
        name = team.plan.stretches[-1].lineup[orders.shooter - 1]
        shooter = f"the {position_letters(orders.shooter)} ({name})"
        three = f"With the ball and {_behind(orders.three_behind)}, call a three for {shooter}."
    if orders.foul_behind[1]:
        low, high = orders.foul_bits
        bits = f"{low} to {high} bits" if low < high else f"exactly {counted(low, 'bit')}"
        foul = f"On defense and {_behind(orders.foul_behind)}, with {bits} left, foul if it would be shot."
    return [three, foul]


def _behind(points: tuple[int, int]) -> str:
    low, high = max(points[0], 1), points[1]
    if high >= _NO_LIMIT:
        return f"behind by {low} or more"
    return f"behind by {low} to {high}" if high > low else f"behind by {low}"


def _name_within(pdf: Pdf, name: str, width: float) -> str:
    """Return a name with as few of its words cut to initials as will fit."""
    parts = name.split()
    shorter = [" ".join([f"{part[0]}." for part in parts[:cut]] + parts[cut:]) for cut in range(len(parts))]
    return pdf.look.type.first_that_fits(shorter, "body", width)


def _roster(pdf: Pdf, room: Box, rules: Rules, team: Team, abreast: int) -> None:
    """In the order in which a substitute is sought. The end of a very long bench is left to its cards."""
    most = 2 * int(room.height / _SHORTEST_ROW)
    listed = team.players if len(team.players) <= most else team.players[: most - 1]
    columns = across(room, [1] * abreast, 3)
    rows = -(-min(len(team.players), most) // abreast)
    pitch = min(20, room.height / rows)
    places = [row for column in columns for row in down(column, rows, pitch)]
    fouls = rules.foul_out or 0
    boxes = min(fouls * min(pitch - 1, 12), columns[0].width * 0.36)
    for player, row in zip(listed, places, strict=False):
        name = beside(row, boxes + 3)
        pdf.fitted(name, _name_within(pdf, player.name, name.width), "body", min(9.5, pitch * 0.8))
        if fouls:
            strip = row._replace(width=boxes).inset(0, max(1.2, pitch - 13) / 2)
            draw_foul_boxes(pdf, strip, fouls, rules.foul_trouble)
    if rest := len(team.players) - len(listed):
        pdf.fitted(places[-1], f"and {rest} more, in the order of the printed cards", "italic", SMALLEST)


def _timeouts(pdf: Pdf, room: Box) -> None:
    for number, row in enumerate(down(room, TIMEOUTS, min(17, room.height / TIMEOUTS)), 1):
        y = row.y + 2
        pdf.line(row.x + pdf.text(row.x, y, str(number), "bold", 8.5) + 3, y, row.right, y)


def _short_game(pdf: Pdf, room: Box, short: ShortGame, colors: Colors) -> None:
    how = f"Flip for your score so far. The other team adds {signed(short.allows)} to its own."
    columns = [TableColumn("Your card", 3.6, "left"), *(TableColumn(rank, 1) for rank in reversed(RANKS))]
    strips = {"At home": short.home_strip, "Away or neutral": short.strip}
    rows = [[court, *map(str, reversed(scores))] for court, scores in strips.items()]
    _titled_line(pdf, top_of(room, 12), "Short game", how, colors)
    table(pdf, below(room, 13), columns, rows, (room.height - 13) / 3, 9, colors=colors)


def _credits(pdf: Pdf, room: Box, chart: CreditChart, colors: Colors) -> None:
    columns = [TableColumn("Row", 1, style="bold")]
    columns += [
        TableColumn(each, 1, group=credit[:-1].title()) for credit in CREDITS for each in POSITION_LETTERS
    ]
    rows = [
        [str(number), *(_ranks(ranks, at + 1) for ranks in vars(row).values() for at in range(POSITIONS))]
        for number, row in enumerate(chart, 1)
    ]
    heading = 21
    table(pdf, room, columns, rows, (room.height - heading) / STRETCHES, 8, heading, colors=colors)


@cache
def _ranks(credited: Ranks, position: int) -> str:
    return ",".join(span.ranks for span in spans(at for at, each in enumerate(credited) if each == position))


def draw_die(pdf: Pdf, box: Box, face: int, color: str, solid: bool) -> None:
    """Draw one face in a square box, filled with the color or outlined in it."""

    def draw() -> None:
        pdf.box(Box(-5, -5, 10, 10), color if solid else WHITE, color, 0.55, radius=2)
        for x, y in _PAIRED_PIPS[: face // 2 * 2] + ([(0, 0)] if face % 2 else []):
            pdf.circle(x * 2.4, y * (2.65 if face == FACES else 2.4), 1.05, WHITE if solid else color)

    with pdf.at(box.center, box.middle, scale=box.width / 10):
        pdf.repeated(("die", face, color, solid), draw)
