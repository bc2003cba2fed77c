"""The lower half of a team sheet: roster, end-game orders, timeouts, box-score ranks and the variants."""

from kitgen.game.deck import spans
from kitgen.game.figures import CREDITS, CreditChart, Figures, Ranks, TeamFigures
from kitgen.game.rules import END_GAME_BITS, POSITIONS, STRETCHES, TIMEOUTS, Rules
from kitgen.game.team import Team
from kitgen.game.text.words import half_points
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import LINE, TableColumn, prose, signed, table
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.cards.words import POSITION_LETTERS, position_letters
from kitgen.render.sheets.shapes import draw_foul_boxes

_HEADING = 15.0
_COACHING = 76.0
_SHORTEST_ROW, _ROOMY_ROW = 9.5, 11.0
_NARROWEST_LETTER = 0.2  # in type sizes
MOST_WITHOUT_CHART = 12  # teams: beyond so many, a sheet may have no room for every pairing
_NO_LIMIT = 99  # points behind


def draw_panels(pdf: Pdf, room: Box, rules: Rules, team: Team, figures: TeamFigures) -> None:
    color = pdf.look.colors(team).strong
    short_roster = len(team.players) * _ROOMY_ROW <= room.height - _HEADING
    roster, rest = across(room, [1, 2.6 if short_roster else 1.42], 12)
    title = f"Roster and fouls: out on {rules.foul_out}" if rules.foul_out else "Roster: nobody fouls out"
    _roster(pdf, _heading(pdf, roster, title, color), rules, team, 1 if short_roster else 2)
    orders, timeouts, short = across(top_of(rest, _COACHING), [1.75, 1, 1.1], 10)
    orders = _heading(pdf, orders, f"End game: the last {END_GAME_BITS} bits", color)
    three, foul = end_game_orders(team)
    prose(pdf, prose(pdf, orders, three) if rules.threes else orders, foul)
    _timeouts(pdf, _heading(pdf, timeouts, "Timeouts, for whom", color))
    _short_game(pdf, _heading(pdf, short, "Short game", color), figures)
    title = "For a box score: the rank of the card just turned says who gets the credit"
    _credits(pdf, _heading(pdf, below(rest, _COACHING), title, color), team, figures.credits)


def end_game_orders(team: Team) -> list[str]:
    orders = team.plan.end_game
    three, foul = "With the ball, never call for a three.", "On defense, never foul on purpose."
    if orders.shooter and orders.three_behind[1]:
        name = team.plan.stretches[-1].lineup[orders.shooter - 1]
        shooter = f"the {position_letters(orders.shooter)} ({name})"
        three = f"With the ball and {_behind(orders.three_behind)}, call a three for {shooter}."
    if orders.foul_behind[1]:
        low, high = orders.foul_bits
        bits = f"{low} to {high} bits" if low < high else f"exactly {low} bit" + "s" * (low != 1)
        foul = f"On defense and {_behind(orders.foul_behind)}, with {bits} left, foul if it would be shot."
    return [three, foul]


def _behind(points: tuple[int, int]) -> str:
    low, high = max(points[0], 1), points[1]
    return f"behind by {low}" + (" or more" if high >= _NO_LIMIT else f" to {high}" * (high > low))


def _heading(pdf: Pdf, room: Box, text: str, color: str) -> Box:
    pdf.text(room.x, room.top - 9, text, "display", 10, color)
    pdf.line(room.x, room.top - 12, room.right, room.top - 12, color, 0.8)
    return below(room, _HEADING)


def name_within(pdf: Pdf, name: str, width: float) -> str:
    """With initials, if it must be."""
    parts = name.split()
    shorter = [" ".join([f"{part[0]}." for part in parts[:cut]] + parts[cut:]) for cut in range(len(parts))]
    return pdf.look.type.first_that_fits(shorter, "body", width)


def draw_name(pdf: Pdf, box: Box, name: str, size: float) -> None:
    """On one line."""
    pdf.fitted(box, name_within(pdf, name, box.width), "body", size)


def _roster(pdf: Pdf, room: Box, rules: Rules, team: Team, abreast: int) -> None:
    """In the order in which a substitute is sought. The end of a very long bench is left to its cards."""
    most = 2 * int(room.height / _SHORTEST_ROW)
    listed = team.players if len(team.players) <= most else team.players[: most - 1]
    columns = across(room, [1] * abreast, 3)
    rows = -(-min(len(team.players), most) // abreast)
    pitch = min(20, room.height / rows)
    places = [top_of(below(column, at * pitch), pitch) for column in columns for at in range(rows)]
    fouls = rules.foul_out or 0
    width = min(pitch - 1, 12, columns[0].width * 0.36 / max(fouls, 1))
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


def _timeouts(pdf: Pdf, room: Box) -> None:
    pitch = min(17, room.height / TIMEOUTS)
    for at in range(TIMEOUTS):
        row = top_of(below(room, at * pitch), pitch - 2)
        pdf.line(row.x + pdf.text(row.x, row.y, str(at + 1), "bold", 8.5) + 3, row.y, row.right, row.y)


def _short_game(pdf: Pdf, room: Box, figures: TeamFigures) -> None:
    numbers = {
        "Offense": str(figures.short_offense),
        "Defense": signed(figures.short_defense),
        "At home": signed(figures.short_home),
    }
    for (name, number), box in zip(numbers.items(), across(top_of(room, 21), [1, 1, 1]), strict=True):
        pdf.text(box.center, box.top - 7, name, size=8, align="center")
        pdf.text(box.center, box.y + 2, number, "display", 11, align="center")
    prose(
        pdf, below(room, 23), "Start from your offense plus their defense, plus the last number at home.", 8
    )


def _credits(pdf: Pdf, room: Box, team: Team, chart: CreditChart) -> None:
    columns = [TableColumn("Row", 1, style="bold")]
    columns += [
        TableColumn(each, 1, group=credit[:-1].title()) for credit in CREDITS for each in POSITION_LETTERS
    ]
    rows = [
        [str(number), *(_ranks(ranks, at + 1) for ranks in vars(row).values() for at in range(POSITIONS))]
        for number, row in enumerate(chart, 1)
    ]
    heading = 21
    table(
        pdf,
        room,
        columns,
        rows,
        (room.height - heading) / STRETCHES,
        8,
        heading,
        colors=pdf.look.colors(team),
    )


def _ranks(credited: Ranks, position: int) -> str:
    return ",".join(span.ranks for span in spans(at for at, each in enumerate(credited) if each == position))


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
