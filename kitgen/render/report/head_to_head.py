"""Who beats whom: a grid of win chances, and every team's strength."""

from collections.abc import Mapping, Sequence

from kitgen.check.report import Fairness
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.tables import TableColumn, side_by_side, signed
from kitgen.render.report.flow import Flow

MOST_IN_GRID = 32  # so that a cell holds two digits in the smallest type
NAME_WIDTH = 104.0
LARGEST_CELL = 84.0
ROOMY_CELL = 30.0  # holds the spread too
PITCH = 11.0
TABLES = 3  # side by side
STRENGTH = (
    TableColumn("#", 2),
    TableColumn("Team", 10, "left"),
    TableColumn("Margin", 3.6, "right", "bold"),
    TableColumn("Wins", 3, "right"),
)

Odds = Mapping[tuple[str, str], tuple[float, float]]  # the first team's win chance and margin


def draw_head_to_head(flow: Flow, fairness: Fairness) -> None:
    odds = {}
    for each in fairness.pairings:
        odds[each.favorite, each.underdog] = (each.win_chance.value, each.spread.value)
        odds[each.underdog, each.favorite] = (1 - each.win_chance.value, -each.spread.value)
    count = len(fairness.teams)
    shown = min(count, MOST_IN_GRID)
    ranks = [round(at * (count - 1) / (shown - 1)) for at in range(shown)]
    cell = min((flow.room.width - NAME_WIDTH) / shown, LARGEST_CELL)
    unsure = max(each.win_chance.uncertainty for each in fairness.pairings)

    if count > 2:
        flow.start("Head to head")
    else:
        flow.skip(8)
        flow.heading("Head to head")
    flow.say(
        "How often the team of the row beats the team of the column on a neutral court, in %"
        + (", and its average margin. " if cell >= ROOMY_CELL else ". ")
        + f"Darker is likelier. Chances are good to ± {100 * unsure:.1f}, "
        f"and margins to ± {fairness.pairings[0].spread.uncertainty:.1f} points. "
        f"One game's margin strays from the average by about {fairness.margin_sd:.0f}."
        + f" The grid holds an even sample of {shown} of the {count} teams."
        * (shown < count)
    )
    _grid(flow, [(rank + 1, fairness.teams[rank]) for rank in ranks], odds, cell)
    if count > 2:
        _strengths(flow, fairness.teams, odds)


def _grid(flow: Flow, teams: Sequence[tuple[int, str]], odds: Odds, cell: float) -> None:
    pdf, theme = flow.pdf, flow.theme
    roomy, height = cell >= ROOMY_CELL, min(cell, ROOMY_CELL)
    head = flow.take(22 if roomy else 12)
    for at, (rank, name) in enumerate(teams):
        label = Box(head.x + NAME_WIDTH + at * cell, head.y, cell, head.height).inset(1)
        fits = roomy and all(pdf.look.type.width(word, "bold", 7) <= label.width for word in name.split())
        pdf.fitted(label, name if fits and len(name) < cell / 2.5 else str(rank), "bold", 8, None, "center")
    for rank, name in teams:
        row = flow.take(height)
        pdf.text(row.x + 13, row.middle - 2.6, str(rank), "body", 7.5, theme.muted, "right")
        pdf.fitted(Box(row.x + 17, row.y, NAME_WIDTH - 20, height), name, "bold", 9.5 if roomy else 8)
        for at, (_, other) in enumerate(teams):
            box = Box(row.x + NAME_WIDTH + at * cell, row.y, cell, height).inset(0.4)
            if other == name:
                pdf.line(box.x, box.top, box.right, box.y)
                continue
            chance, margin = odds[name, other]
            ground = mix(WHITE, theme.accent, round(0.04 + 0.96 * chance**2, 2))
            ink, percent = text_on(ground), f"{min(max(100 * chance, 1), 99):.0f}"
            pdf.box(box, ground)
            if roomy:
                pdf.text(box.center, box.middle + 0.5, f"{percent}%", "bold", 11, ink, "center")
                pdf.text(box.center, box.middle - 9.5, signed(margin, 1), "body", 8.5, ink, "center")
            else:
                pdf.text(box.center, box.middle - 2.5, percent, "body", 7.5, ink, "center")
    flow.skip(10)


def _strengths(flow: Flow, teams: Sequence[str], odds: Odds) -> None:
    wins, margins = dict.fromkeys(teams, 0.0), dict.fromkeys(teams, 0.0)
    for (name, _), (chance, margin) in odds.items():
        wins[name] += chance / (len(teams) - 1)
        margins[name] += margin / len(teams)
    rows = [
        (str(rank), name, signed(margins[name], 1), f"{wins[name]:.0%}") for rank, name in enumerate(teams, 1)
    ]
    flow.heading("Every team, strongest first")
    flow.say(
        "Margin is against an average team of these, and wins are against all the others. "
        "The difference between two teams' margins is about the head start that evens their game."
    )
    while rows:
        length = min(int(flow.room.height / PITCH) - 1, -(-len(rows) // TABLES))
        if length < 1:
            flow.turn()
            continue
        room = flow.take((length + 1) * PITCH)
        side_by_side(flow.pdf, room, STRENGTH, rows[: length * TABLES], TABLES, PITCH)
        rows = rows[length * TABLES :]
