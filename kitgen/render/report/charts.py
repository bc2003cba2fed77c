"""The report's charts: cards against their sources, games against real ones, and teams head to head."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean

from kitgen.check.report import MEASURE_NAMES, CardCheck, Distribution, Estimate, Fairness, Report, Status
from kitgen.game.kit import Kit, kit_title
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.page import Flow
from kitgen.render.canvas.paper import Box, across, below
from kitgen.render.canvas.pdf import MARGIN, Pdf
from kitgen.render.canvas.tables import Plot, Point, TableColumn, padded, side_by_side, signed

GAP = 22.0
STATUSES: tuple[Status, ...] = ("estimated", "verified", "failed")  # the last is drawn on top
MOST_NAMED = 4  # dots on one chart
MOST_BARS = 28
TAIL = 0.002  # the share of games at each end that a distribution leaves out
NO_RESULTS = "The kit has no real results to set beside them: build it with a file of games to see those."
NOT_ONE_SEASON = "These teams do not replay one real season, so no real scores are set beside theirs."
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


LINE = 1.25  # from one line of prose to the next, in type sizes


class ReportFlow(Flow):
    """The report's pages, with their titles and plain paragraphs."""

    def __init__(self, pdf: Pdf, kit: Kit | None, remark: str) -> None:
        super().__init__(pdf, self._draw_title)
        self.theme, self._title, self._remark = pdf.look.theme, "", remark
        self._subject = kit_title(kit) if kit else ""
        self._teams = {team.name: team.short_title for team in kit.teams} if kit else {}

    def name_of(self, team: str) -> str:
        """Return what people call the team that the report knows by this key."""
        return self._teams.get(team, team)

    def start(self, title: str) -> None:
        """Turn to a new page. The title is also a bookmark."""
        self._title = title
        self.new_page()
        self.pdf.bookmark(title)

    def _draw_title(self, number: int) -> list[Box]:
        pdf, page = self.pdf, below(self.pdf.page, 33)
        pdf.line(page.x, page.top + 7, page.right, page.top + 7, self.theme.ink, 1.2)
        pdf.fitted(Box(page.x, page.top + 10, 0.64 * page.width, 24), self._title, "display", 24)
        beside = Box(page.x + 0.66 * page.width, page.top + 10, 0.34 * page.width, 17)
        pdf.fitted(beside, self._subject, "display", 12, self.theme.accent, "right")
        pdf.text(page.x, MARGIN, f"kitgen check · {self._remark}", "body", 7.5, self.theme.muted)
        pdf.text(page.right, MARGIN, str(number), "body", 7.5, self.theme.muted, "right")
        return [Box(page.x, page.y + 12, page.width, page.height - 15)]

    def heading(self, text: str) -> None:
        """Write a heading, on the next page if little could follow it on this one."""
        self.keep(70)
        strip = self.take(22)
        self.pdf.text(strip.x, strip.y + 6, text, "display", 13)

    def lines(self, text: str, size: float, indent: float = 0, style: Style = "body") -> tuple[str, ...]:
        """Break a text into lines as wide as the page."""
        return self.pdf.look.type.wrap(text.replace("± ", "±\xa0"), style, size, self.room.width - indent)

    def say(
        self, text: str, size: float = 9, style: Style = "body", color: str | None = None, indent: float = 0
    ) -> None:
        """Write a paragraph."""
        for line in self.lines(text, size, indent, style):
            strip = self.take(size * LINE)
            self.pdf.text(strip.x + indent, strip.top - 0.9 * size, line, style, size, color)
        self.skip(0.4 * size)


def draw_cards(flow: ReportFlow, report: Report) -> None:
    """Draw a page of charts that set every card against its source."""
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
    beyond = (
        f" ({len(marks) - len(shown):,} from few plays lie off the chart)" if len(shown) < len(marks) else ""
    )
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


def draw_games(flow: ReportFlow, report: Report) -> None:
    """Draw a page that sets the kit's games against the real ones."""
    if not (report.scores and report.margins and report.fairness):
        return
    pdf = flow.pdf
    flow.start("Games against the real ones")
    changed = NOT_ONE_SEASON if any(team.changed for team in report.teams) else ""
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
    scored = [(flow.name_of(team.name), team.real_points, team.points) for team in report.teams]
    allowed = [(flow.name_of(team.name), team.real_allowed, team.allowed) for team in report.teams]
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


def _edges(flow: ReportFlow, fairness: Fairness) -> None:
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


def draw_head_to_head(flow: ReportFlow, fairness: Fairness, every_team: bool) -> None:
    """Draw a grid of the teams' chances against each other, and list the teams by strength."""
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
    )
    if shown < count:
        flow.say(f"The grid holds an even sample of {shown} of the {count} teams.")
    _grid(flow, [(rank + 1, fairness.teams[rank]) for rank in ranks], odds, cell)
    if count > 2:
        _strengths(flow, fairness.teams, odds, every_team)


def _grid(flow: ReportFlow, teams: Sequence[tuple[int, str]], odds: Odds, cell: float) -> None:
    pdf, theme = flow.pdf, flow.theme
    roomy, height = cell >= ROOMY_CELL, min(cell, ROOMY_CELL)
    head = flow.take(22 if roomy else 12)
    for at, (rank, team) in enumerate(teams):
        name = flow.name_of(team)
        label = Box(head.x + NAME_WIDTH + at * cell, head.y, cell, head.height).inset(1)
        fits = roomy and all(pdf.look.type.width(word, "bold", 7) <= label.width for word in name.split())
        pdf.fitted(label, name if fits and len(name) < cell / 2.5 else str(rank), "bold", 8, None, "center")
    for rank, name in teams:
        row = flow.take(height)
        pdf.text(row.x + 13, row.middle - 2.6, str(rank), "body", 7.5, theme.muted, "right")
        pdf.fitted(
            Box(row.x + 17, row.y, NAME_WIDTH - 20, height), flow.name_of(name), "bold", 9.5 if roomy else 8
        )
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


def _strengths(flow: ReportFlow, teams: Sequence[str], odds: Odds, every_team: bool) -> None:
    """Every team, or else as many as the page has room for."""
    wins, margins = dict.fromkeys(teams, 0.0), dict.fromkeys(teams, 0.0)
    for (name, _), (chance, margin) in odds.items():
        wins[name] += chance / (len(teams) - 1)
        margins[name] += margin / len(teams)
    rows = [
        (str(rank), flow.name_of(name), signed(margins[name], 1), f"{wins[name]:.0%}")
        for rank, name in enumerate(teams, 1)
    ]
    flow.heading("The teams, strongest first")
    flow.say("In these games, margin is against an average team, and wins are against all the others.")
    while rows:
        flow.keep(2 * PITCH)
        length = min(int(flow.room.height / PITCH) - 1, -(-len(rows) // TABLES))
        room = flow.take((length + 1) * PITCH)
        side_by_side(flow.pdf, room, STRENGTH, rows[: length * TABLES], TABLES, PITCH)
        rows = rows[length * TABLES :] if every_team else []
