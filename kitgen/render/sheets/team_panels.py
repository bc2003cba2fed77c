"""The lower half of a team sheet: roster, end-game orders, spare touches, extra roll and the variants."""

from kitgen.game.figures import Figures, TeamFigures
from kitgen.game.rules import END_GAME_BITS, TIMEOUTS, Rules
from kitgen.game.team import Team
from kitgen.game.words import half_points
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import LINE, prose, signed
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.sheets.shapes import centered, draw_foul_boxes

_HEADING = 15.0
_SHORTEST_ROW = 9.5
_NARROWEST_LETTER = 0.2  # in type sizes
MOST_WITHOUT_CHART = 12  # teams: beyond so many, a sheet may have no room for every pairing
_NO_LIMIT = 99  # points behind


def draw_panels(pdf: Pdf, room: Box, rules: Rules, team: Team, figures: TeamFigures) -> None:
    color = pdf.look.colors(team).strong
    roster, coaching, extras = across(room, [2.15, 1.05, 0.9], 12)
    title = f"Roster and fouls: out on {rules.foul_out}" if rules.foul_out else "Roster: nobody fouls out"
    _roster(pdf, _heading(pdf, roster, title, color), rules, team)
    coaching = _heading(pdf, coaching, f"End game: the last {END_GAME_BITS} bits", color)
    for order in end_game_orders(team):
        coaching = prose(pdf, coaching, order)
    _spares(pdf, _heading(pdf, below(coaching, 3), "Spare touches", color), team)
    extras = _heading(pdf, below(extras, 5), "Short game", color)
    numbers = {
        "Offense": str(figures.short_offense),
        "Defense": signed(figures.short_defense),
        "At home": signed(figures.short_home),
    }
    for (name, number), box in zip(numbers.items(), across(top_of(extras, 14), [1, 1, 1]), strict=True):
        taken = pdf.text(box.x, box.y + 3, name, size=8.5)
        pdf.text(box.x + taken + 3, box.y + 3, number, "display", 11)
    prose(
        pdf, below(extras, 15), "Start from your offense plus their defense, plus the last number at home.", 8
    )


def end_game_orders(team: Team) -> list[str]:
    orders = team.plan.end_game
    three, foul = "With the ball, never call for a three.", "Without it, never foul on purpose."
    if orders.shooter and orders.three_behind[1]:
        three = (
            f"With the ball and {_behind(orders.three_behind)}, call a three for position {orders.shooter}."
        )
    if orders.foul_behind[1]:
        low, high = orders.foul_bits
        bits = f"{low} to {high} bits" if low < high else f"exactly {low} bit" + "s" * (low != 1)
        foul = f"Without it and {_behind(orders.foul_behind)}, with {bits} left, foul if it would be shot."
    return [three, foul]


def _behind(points: tuple[int, int]) -> str:
    low, high = max(points[0], 1), points[1]
    return f"behind by {low}" + (" or more" if high >= _NO_LIMIT else f" to {high}" * (high > low))


def _heading(pdf: Pdf, room: Box, text: str, color: str) -> Box:
    pdf.text(room.x, room.top - 9, text, "display", 10, color)
    pdf.line(room.x, room.top - 12, room.right, room.top - 12, color, 0.8)
    return below(room, _HEADING)


def draw_name(pdf: Pdf, box: Box, name: str, size: float) -> None:
    """On one line, with initials if it must be."""
    parts = name.split()
    shorter = [" ".join([f"{part[0]}." for part in parts[:cut]] + parts[cut:]) for cut in range(len(parts))]
    pdf.fitted(box, pdf.look.type.first_that_fits(shorter, "body", box.width), "body", size)


def _roster(pdf: Pdf, room: Box, rules: Rules, team: Team) -> None:
    """In the order in which a substitute is sought. The end of a very long bench is left to its cards."""
    most = 2 * int(room.height / _SHORTEST_ROW)
    listed = team.players if len(team.players) <= most else team.players[: most - 1]
    rows = max(-(-min(len(team.players), most) // 2), 5)
    pitch = min(22, room.height / rows)
    places = [
        top_of(below(column, at * pitch), pitch) for column in across(room, [1, 1], 3) for at in range(rows)
    ]
    fouls = rules.foul_out or 0
    width = min(pitch - 1, 12, 64 / max(fouls, 1))
    boxes, height = width * fouls, min(pitch - 1.2, 13)
    for player, row in zip(listed, places, strict=False):
        draw_name(
            pdf,
            row._replace(x=row.x + boxes + 3, width=row.width - boxes - 3),
            player.name,
            min(9.5, pitch * 0.8),
        )
        if fouls:
            draw_foul_boxes(pdf, Box(row.x, row.middle - height / 2, width, height), fouls)
    if rest := len(team.players) - len(listed):
        pdf.fitted(places[-1], f"and {rest} more, in the order of the printed cards", "italic", SMALLEST)


def _spares(pdf: Pdf, room: Box, team: Team) -> None:
    room = prose(pdf, room, "For a live coach: one a player at most.", 8)
    touches = team.plan.touches()
    used = [player.name for player in team.players if 0 < player.touches == touches[player.name]]
    pitch = min(16, room.height / TIMEOUTS)
    for at in range(TIMEOUTS):
        row = top_of(below(room, at * pitch), pitch)
        box = Box(row.x, row.y + 1, pitch - 4, pitch - 4)
        pdf.box(box, WHITE, pdf.look.theme.ink)
        pdf.line(box.right + 4, box.y, row.right, box.y)
        if at < len(used):
            centered(pdf, box, "×", 10)
            draw_name(pdf, row._replace(x=box.right + 4, width=row.right - box.right - 4), used[at], 8)


def draw_handicaps(pdf: Pdf, room: Box, team: Team, figures: Figures) -> None:
    """The pairings, if there is room for them, and the rating that roughly serves for teams not printed."""
    room = _heading(pdf, room, "Handicap: a head start on a neutral court", pdf.look.colors(team).strong)
    pairs = [(points, *pair) for pair, points in figures.handicaps.items() if team.name in pair]
    lists = {
        "Gives": [(points, weak) for points, strong, weak in pairs if points and strong == team.name],
        "Gets": [(points, strong) for points, strong, weak in pairs if points and weak == team.name],
    }
    parts = [
        f"{verb} "
        + ", ".join(f"{half_points(points)}\xa0{word}\xa0{name}" for points, name in sorted(each))
        + "."
        for (verb, each), word in zip(lists.items(), ("to", "from"), strict=True)
        if each
    ]
    if level := [weak if strong == team.name else strong for points, strong, weak in pairs if not points]:
        parts.append(f"Level with {', '.join(level)}.")
    rating = figures.teams[team.name].rating
    rated = f"Rating {'+' * (rating > 0)}{half_points(rating)}: against an unlisted team of this kit, "
    rated += "the lower rating gets about the difference."
    text = " ".join([*parts, rated])
    # Measuring hundreds of names is slow, and so many cannot fit even in the narrowest letters.
    hopeless = len(text) * _NARROWEST_LETTER * SMALLEST**2 > room.width * room.height
    for size in () if hopeless else (9, 8, SMALLEST):
        if len(pdf.look.type.wrap(text, "body", size, room.width)) * size * LINE <= room.height + 1:
            prose(pdf, room, text, size)
            return
    charted = len(figures.teams) > MOST_WITHOUT_CHART
    prose(pdf, room, "The handicap chart gives every printed pairing. " * charted + rated, 9)
