"""Two pages of charts: the cards against their sources, and the games against the real ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean

from kitgen.check.report import MEASURE_NAMES, CardCheck, Distribution, Estimate, Fairness, Report, Status
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.paper import Box, across
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.plots import Plot, Point, padded
from kitgen.render.canvas.tables import signed
from kitgen.render.report.flow import Flow

GAP = 22.0
STATUSES: tuple[Status, ...] = ("estimated", "verified", "failed")  # the last is drawn on top
MOST_NAMED = 4  # dots on one chart
MOST_BARS = 28
TAIL = 0.002  # the share of games at each end that a distribution leaves out
NO_RESULTS = "The kit has no real results to set beside them: build it with a file of games to see those."
NOT_ONE_SEASON = "These teams do not replay one real season, so no real scores are set beside theirs."


def draw_cards(flow: Flow, report: Report) -> None:
    cards = [card for card in report.cards if card.measures and card.status != "house"]
    if not cards:
        return
    flow.start("Cards against their sources")
    flow.say(
        "Each mark is a card: across is the player's real figure, and up is what the card gives by its exact "
        "odds. A card on the line is true to its source. A player with few plays is pulled toward average, "
        "and points are corrected for the team's schedule, so some lie off the line on purpose. "
        "The first chart shows the cards against their targets, after those two corrections."
    )
    _legend(flow.pdf, flow.take(12, gap=8), Counter(card.status for card in cards))
    charts = [("points_per_100", "target")] + [
        (name, "source") for name in MEASURE_NAMES if name not in ("rebound_percent", "threes_per_100")
    ]
    height = (flow.room.height - 2 * 12) / 3
    boxes = [box for _ in range(3) for box in across(flow.take(height, gap=12), [1, 1], GAP)]
    for box, (name, against) in zip(boxes, charts, strict=True):
        _card_chart(flow.pdf, box, cards, name, against)


def _card_chart(pdf: Pdf, box: Box, cards: Sequence[CardCheck], name: str, against: str) -> None:
    title = MEASURE_NAMES[name][0].upper() + MEASURE_NAMES[name][1:]
    marks = [
        (card, (real, card.measures[name].expected))
        for card in cards
        if (real := getattr(card.measures[name], against)) is not None
    ]
    if not marks:
        _nothing(pdf, box, title, "These cards have no statistics to be compared with.")
        return
    # One lucky shot is 300 points per 100 plays, so an estimated card's source does not set the scale.
    span = padded(
        [y for _, (_, y) in marks] + [x for card, (x, _) in marks if card.status != "estimated"], 0.12
    )
    shown = [(card, point) for card, point in marks if span[0] <= point[0] <= span[1]]
    beyond = f" ({len(marks) - len(shown):,} from few plays lie off the chart)" * (len(shown) < len(marks))
    plot = _against(pdf, box, f"{title}: card against {against}", span, against.title() + beyond)
    for status in STATUSES:
        points = [plot.place(point) for card, point in shown if card.status == status]
        _marks(pdf, points, status, _mark_size(len(shown)))
    _name(plot, [(card.name, point) for card, point in shown if not card.passed], span)


def _mark_size(count: int) -> float:
    return 4 if count <= 100 else 2.8 if count <= 1000 else 1.6


def _marks(pdf: Pdf, points: Sequence[Point], status: Status, size: float) -> None:
    """Dark dots, pale crosses and large rings. Each kind is one path, since there may be thousands."""
    theme, arm = pdf.look.theme, size / 2
    places = sorted({(round(x, 1), round(y, 1)) for x, y in points})
    if status == "failed":
        for x, y in places:
            pdf.circle(x, y, 4, WHITE, theme.red, 1.8)
    elif status == "estimated" and places:
        crosses = (
            f"{x - arm:.1f} {y} m {x + arm:.1f} {y} l {x} {y - arm:.1f} m {x} {y + arm:.1f} l"
            for x, y in places
        )
        pdf.path(" ".join(crosses), None, mix(theme.accent, WHITE, 0.25), size / 6)
    elif places:
        pdf.path(
            "1 J " + " ".join(f"{x} {y} m {x + 0.01:.2f} {y} l" for x, y in places), None, theme.ink, size
        )


def _legend(pdf: Pdf, row: Box, counts: Mapping[Status, int]) -> None:
    x = row.x + 5
    for status in sorted(STATUSES, key=("verified", "estimated", "failed").index):
        _marks(pdf, [(x, row.middle)], status, 5)
        x += pdf.text(x + 8, row.middle - 3, f"{counts[status]:,} {status}", "bold", 9) + 28


def _against(pdf: Pdf, box: Box, title: str, span: Point, x_label: str) -> Plot:
    plot = Plot(pdf, box, title, span, span, x_label=x_label)
    plot.line([(span[0], span[0]), (span[1], span[1])], pdf.look.theme.muted, 0.6, dash=2.5)
    return plot


def _name(plot: Plot, named: Sequence[tuple[str, Point]], span: Point) -> None:
    """Label those farthest from the line, away from it if there is room, and never one over another."""
    levels: list[float] = []
    for name, point in sorted(named, key=lambda each: -abs(each[1][0] - each[1][1]))[:MOST_NAMED]:
        x, y = plot.place(point)
        if all(abs(y - level) > 9 for level in levels):
            levels.append(y)
            along = (point[0] - span[0]) / (span[1] - span[0])
            left = along > 0.7 or (along > 0.3 and point[1] > point[0])
            room = Box(
                plot.area.x if left else x + 7,
                y - 4.5,
                (x - plot.area.x if left else plot.area.right - x) - 7,
                9,
            )
            plot.pdf.fitted(room, name, "bold", 7.5, None, "right" if left else "left")


def _nothing(pdf: Pdf, box: Box, title: str, why: str) -> None:
    pdf.fitted(Box(box.x, box.top - 13, box.width, 13), title, "display", 11)
    room = box._replace(height=box.height - 18)
    pdf.box(room, pdf.look.theme.wash, radius=4)
    pdf.fitted(room.inset(24), why, "italic", 9, pdf.look.theme.muted, "center")


def draw_games(flow: Flow, report: Report) -> None:
    if not (report.scores and report.margins and report.fairness):
        return
    pdf = flow.pdf
    flow.start("Games against the real ones")
    changed = NOT_ONE_SEASON * any(team.changed for team in report.teams)
    flow.say(
        "The teams played many games by the printed rules. "
        + (
            "The bars are the real games and the line is the kit's. With few real games the bars are ragged."
            if report.scores.real
            else changed or NO_RESULTS
        )
    )
    flow.skip(5)
    left, right = across(flow.take(158, gap=14), [1, 1], GAP)
    _distribution(pdf, left, "Scores, in % of games", "One team's points", report.scores)
    _distribution(pdf, right, "Margins, in % of games", "Home minus away", report.margins)
    left, right = across(flow.take(172, gap=12), [1, 1], GAP)
    scored = [(team.name, team.real_points, team.points) for team in report.teams]
    allowed = [(team.name, team.real_allowed, team.allowed) for team in report.teams]
    for box, verb, teams in ((left, "scored", scored), (right, "allowed", allowed)):
        _team_chart(
            pdf,
            box,
            verb,
            teams,
            changed or f"The kit does not know how many points its teams really {verb}.",
        )
    _edges(flow, report.fairness)


def _distribution(pdf: Pdf, box: Box, title: str, x_label: str, games: Distribution) -> None:
    values = sorted(games.simulated)
    below = accumulate(games.simulated[value] for value in values)
    usual = [value for value, share in zip(values, below, strict=True) if TAIL < share < 1 - TAIL] or values
    low, high = min([usual[0], *games.real]), max([usual[-1], *games.real])
    step = next(each for each in (1, 2, 3, 5, 10, 25, 100, 1000) if (high - low) / each <= MOST_BARS)
    starts = range(low // step * step, high + 1, step)

    def binned(shares: Mapping[int, float]) -> list[Point]:
        return [
            (start + (step - 1) / 2, 100 * sum(shares.get(start + at, 0) for at in range(step)))
            for start in starts
        ]

    simulated, real = binned(games.simulated), binned(games.real)
    top = 1.25 * max(share for _, share in simulated + real)
    span = (starts[0] - 1, starts[-1] + step)
    plot = Plot(pdf, box, title, span, (0, top), x_label=f"{x_label}, in steps of {step}", whole_x=True)
    plot.bars([bar for bar in real if bar[1]], 0.85 * step)
    plot.line(simulated, pdf.look.theme.accent, 1.8)
    for at, (name, shares) in enumerate((("Kit", games.simulated), ("Real", games.real))):
        if shares:
            mean = sum(value * share for value, share in shares.items())
            spread = sum((value - mean) ** 2 * share for value, share in shares.items()) ** 0.5
            key = Box(plot.area.x + at * plot.area.width / 2, plot.area.top - 9, plot.area.width / 2, 11)
            pdf.box(key, WHITE)
            swatch = Box(key.x, key.middle - 3, 10, 6) if at else Box(key.x, key.middle - 0.9, 10, 1.8)
            pdf.box(swatch, pdf.look.theme.line if at else pdf.look.theme.accent)
            pdf.text(key.x + 13, key.middle - 2.5, f"{name}: mean {mean:z.1f}, SD {spread:.1f}", "body", 8)


def _team_chart(
    pdf: Pdf, box: Box, verb: str, teams: Sequence[tuple[str, float | None, Estimate]], otherwise: str
) -> None:
    title = f"Points {verb} a game: kit against real"
    named = [(name, (real, played.value)) for name, real, played in teams if real is not None]
    if not named:
        _nothing(pdf, box, title, otherwise)
        return
    low, high = padded(figure for _, point in named for figure in point)
    span, off = (low - 1, high + 1), fmean(abs(x - y) for _, (x, y) in named)
    plot = _against(pdf, box, title, span, f"Real. A dot is a team; they are {off:.1f} off on average")
    _marks(pdf, [plot.place(point) for _, point in named], "verified", _mark_size(len(named)))
    _name(plot, named, span)


def _edges(flow: Flow, fairness: Fairness) -> None:
    pdf, theme = flow.pdf, flow.theme
    flow.heading("What an edge is worth, in points a game")
    flow.say(
        "A team played itself, and only one side had the edge. The thin line is the luck of the simulation. "
        "If a trick gains more than you like, agree that both coaches follow their printed plans."
    )
    rows = [("Home court", fairness.home_court, ""), ("First possession", fairness.first_possession, "")]
    rows += [
        (trick.name.capitalize(), trick.points, f", and wins {trick.wins:.0%}") for trick in fairness.tricks
    ]
    low = min(0, *(gain.value - gain.uncertainty for _, gain, _ in rows))
    high = max(1, *(gain.value + gain.uncertainty for _, gain, _ in rows))
    for name, gain, wins in rows:
        label, chart, words = across(flow.take(19), [3, 5, 2.2], 10)
        unit = chart.width / (high - low)
        zero, end, luck = chart.x - low * unit, chart.x + (gain.value - low) * unit, gain.uncertainty * unit
        pdf.fitted(label, name, size=9.5, align="right")
        pdf.box(Box(zero, chart.y + 3.5, end - zero, 12), mix(theme.accent, WHITE, 0.5 if wins else 0.8))
        pdf.line(zero, chart.y, zero, chart.top, theme.muted)
        pdf.line(end - luck, chart.middle, end + luck, chart.middle, theme.ink, 0.9)
        pdf.fitted(words, f"{signed(gain.value, 1)} ± {gain.uncertainty:.1f}{wins}", "bold", 9.5)
