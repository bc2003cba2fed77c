"""report.pdf: the verdict and what needs attention, the charts behind it, and if asked a page a team."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean

from kitgen.check.report import (
    MEASURE_NAMES,
    CardCheck,
    Distribution,
    Fairness,
    Finding,
    Report,
    TeamCheck,
    answers,
    headline,
)
from kitgen.game.kit import Kit, kit_title
from kitgen.game.messages import option
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.fonts import Point
from kitgen.render.canvas.markdown import Book
from kitgen.render.canvas.paper import Box, across, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import Plot, TableCell, TableColumn, padded, signed, table
from kitgen.render.look import Look
from kitgen.render.wording import as_text

_TITLE = "Is this kit fair?"
_LEVELS = {"error": "Mend", "warning": "Warning", "note": "Note"}
_MOST_FINDINGS = 8  # under one heading, unless all are asked for
_TERMS = """
> A **play** is a shot, a turnover or a pair of free throws. A **verified** card matches its player's
> statistics as nearly as 52 playing cards can. An **estimated** one rests on few plays, or the file lacks a
> figure. A **house** card was changed on purpose. **±** is the luck of the simulation: the truth lies this
> near the figure 95 times in 100.
"""
_GAP = 22.0  # between charts
_MOST_NAMED = 4  # dots on one chart
_MOST_BARS = 28
_TAIL = 0.002  # the share of games at each end that a distribution leaves out
_MOST_IN_GRID = 32  # teams, so that a cell holds two digits in the smallest type
_ROOMY_CELL = 30.0  # holds the margin too
_NAME_WIDTH = 104.0
_MOST_ROWS = 55  # of one table, which then fits on a page
_STAGES = ("Real", "Target", "Exact", "Sim.")

Names = Mapping[str, str]  # what people call the teams that the report knows by their keys


def report_pages(kit: Kit | None, report: Report, look: Look, *, every_card: bool = False) -> bytes:
    """Draw the report. It is a few pages, unless it lists every card and every finding.

    With no kit, or one that cannot be played, there are only the pages that the report can fill.
    """
    subject = " · ".join(filter(None, (kit_title(kit) if kit else "", f"seed {report.seed}")))
    book = Book(look, _TITLE, subject, columns=1)
    names = {team.name: team.short_title for team in kit.teams} if kit else {}
    _verdict(book, report, None if every_card else _MOST_FINDINGS)
    if cards := [card for card in report.cards if card.measures and card.status != "house"]:
        _card_charts(book, cards)
    if report.scores and report.margins and report.fairness:
        _game_charts(book, report.scores, report.margins, report.teams, names)
        _edges(book, report.fairness)
    if report.fairness and len(report.fairness.teams) > 2:  # the verdict tells of a lone pairing
        _head_to_head(book, report.fairness, names)
    if kit and every_card:
        _team_pages(book, kit, report)
    return book.finish()


def _verdict(book: Book, report: Report, most: int | None) -> None:
    def findings(heading: str, found: Sequence[Finding]) -> None:
        shown = found[:most]
        lines = [f"- **{_LEVELS[each.level]}.** {as_text(each)}" for each in shown]
        if more := len(found) - len(shown):
            lines.append(f"- And {more:,} more, which `kitgen check {option('all')}` lists.")
        if lines:
            book.write("\n".join([f"## {heading}", *lines]))

    book.start(_TITLE)
    _banner(book.pdf, book.flow.take(54, gap=8), report)
    findings("What needs attention", report.found("error") + report.found("warning"))
    for answer in answers(report):
        reasons = [f"- {as_text(reason)}" for reason in answer.reasons]
        book.write("\n".join([f"## {answer.question} {answer.verdict}.", *reasons]))
    findings("Good to know", report.found("note"))
    if report.cards:
        book.write(_TERMS)


def _banner(pdf: Pdf, banner: Box, report: Report) -> None:
    theme = pdf.look.theme
    color = theme.results.three if report.passed else theme.red
    pdf.box(banner, theme.wash, color, 1.5, radius=6)
    pdf.circle(banner.x + 30, banner.middle, 15, color)
    tick, cross = "-7 0 m -2 -5.5 l 7 5.5 l", "-5.5 -5.5 m 5.5 5.5 l -5.5 5.5 m 5.5 -5.5 l"
    with pdf.at(banner.x + 30, banner.middle):
        pdf.path(f"1 J 1 j {tick if report.passed else cross}", None, WHITE, 3)
    pdf.fitted(banner._replace(x=banner.x + 58, width=banner.width - 70), headline(report), "display", 21)


def _card_charts(book: Book, cards: Sequence[CardCheck]) -> None:
    counts = Counter(card.status for card in cards)
    book.start("Cards against their sources")
    book.write(
        "Each dot is a card: across is the player's real figure, and up is what the card gives by its exact "
        "odds. A player with few plays is pulled toward average, and points are corrected for the team's "
        "schedule, so some lie off the line on purpose. The first chart shows the targets, after those two "
        f"corrections. Dark dots are verified ({counts['verified']:,}), pale ones estimated "
        f"({counts['estimated']:,}), and large red ones failed ({counts['failed']:,})."
    )
    others = [name for name in MEASURE_NAMES if name not in ("rebound_percent", "threes_per_100")]
    charts = [("points_per_100", "target"), *((name, "source") for name in others)]
    height = book.flow.room.height / 3 - 12
    boxes = [box for _ in range(3) for box in across(book.flow.take(height, gap=12), [1, 1], _GAP)]
    for box, (name, against) in zip(boxes, charts, strict=True):
        _card_chart(book.pdf, box, cards, name, against)


def _card_chart(pdf: Pdf, box: Box, cards: Sequence[CardCheck], name: str, against: str) -> None:
    theme = pdf.look.theme
    dots = [
        (card, (real, card.measures[name].expected))
        for card in cards
        if (real := getattr(card.measures[name], against)) is not None
    ]
    # One lucky shot is 300 points per 100 plays, so an estimated card's source does not set the scale.
    reliable = [x for card, (x, _) in dots if card.status != "estimated"]
    span = padded([*reliable, *(card.measures[name].expected for card in cards)], 0.12)
    shown = [(card, point) for card, point in dots if span[0] <= point[0] <= span[1]]
    label = against.title() if dots else "These cards have no statistics to be compared with"
    if len(shown) < len(dots):
        label += f" ({len(dots) - len(shown):,} from few plays lie off the chart)"
    plot = _against(pdf, box, f"{_capital(MEASURE_NAMES[name])}: card against {against}", span, label)
    size = 2 if len(shown) <= 100 else 1.2
    for status, color, radius in (
        ("estimated", mix(theme.accent, WHITE, 0.55), size),
        ("verified", theme.ink, size),
        ("failed", theme.red, 4),
    ):
        plot.dots((point for card, point in shown if card.status == status), color, radius)
    _name_farthest(plot, [(card.name, point) for card, point in shown if not card.passed])


def _against(pdf: Pdf, box: Box, title: str, span: Point, x_label: str) -> Plot:
    """A square of equal ranges, with the line on which the two figures agree."""
    plot = Plot(pdf, box, title, span, span, x_label=x_label)
    plot.line([(span[0], span[0]), (span[1], span[1])], pdf.look.theme.muted, 0.6, dash=2.5)
    return plot


def _name_farthest(plot: Plot, named: Sequence[tuple[str, Point]]) -> None:
    """Label the dots that are farthest from the line, and never one label over another."""
    levels: list[float] = []
    for name, point in sorted(named, key=lambda each: -abs(each[1][0] - each[1][1]))[:_MOST_NAMED]:
        x, y = plot.place(point)
        if all(abs(y - level) > 9 for level in levels):
            levels.append(y)
            plot.label(point, name, "right" if x > plot.area.center else "left")


def _game_charts(
    book: Book, scores: Distribution, margins: Distribution, teams: Sequence[TeamCheck], names: Names
) -> None:
    book.start("Games against the real ones")
    if scores.real:
        key = (
            "The bars are the real games and the line is the kit's. With few real games the bars are ragged."
        )
    elif any(team.changed for team in teams):
        key = "These teams do not replay one real season, so no real scores are set beside theirs."
    else:
        key = "The kit has no real results to set beside them: build it with a file of games to see those."
    book.write(f"The teams played many games by the printed rules. {key}")
    left, right = across(book.flow.take(170, gap=14), [1, 1], _GAP)
    _distribution(book.pdf, left, "One team's points, in % of games", scores)
    _distribution(book.pdf, right, "Home's margin, in % of games", margins)
    figures = {
        "scored": [(team.name, team.real_points, team.points.value) for team in teams],
        "allowed": [(team.name, team.real_allowed, team.allowed.value) for team in teams],
    }
    for box, (verb, rows) in zip(across(book.flow.take(190), [1, 1], _GAP), figures.items(), strict=True):
        if named := [(names[team], (real, played)) for team, real, played in rows if real is not None]:
            low, high = padded(figure for _, point in named for figure in point)
            off = fmean(abs(real - played) for _, (real, played) in named)
            label = f"Real. A dot is a team; they are {off:.1f} off on average"
            plot = _against(
                book.pdf, box, f"Points {verb} a game: kit against real", (low - 1, high + 1), label
            )
            plot.dots(point for _, point in named)
            _name_farthest(plot, named)


def _distribution(pdf: Pdf, box: Box, title: str, games: Distribution) -> None:
    values = sorted(games.simulated)
    below = accumulate(games.simulated[value] for value in values)
    usual = [value for value, share in zip(values, below, strict=True) if _TAIL < share < 1 - _TAIL] or values
    low, high = min([usual[0], *games.real]), max([usual[-1], *games.real])
    step = next(each for each in (1, 2, 3, 5, 10, 25, 100, 1000) if (high - low) / each <= _MOST_BARS)
    starts = range(low // step * step, high + 1, step)

    def binned(shares: Mapping[int, float]) -> list[Point]:
        return [
            (start + (step - 1) / 2, 100 * sum(shares.get(start + at, 0) for at in range(step)))
            for start in starts
        ]

    def summary(shares: Mapping[int, float]) -> str:
        mean = sum(value * share for value, share in shares.items())
        spread = sum((value - mean) ** 2 * share for value, share in shares.items()) ** 0.5
        return f"mean {mean:z.1f}, SD {spread:.1f}."

    simulated, real = binned(games.simulated), binned(games.real)
    label = f"Kit: {summary(games.simulated)}" + (f" Real: {summary(games.real)}" if games.real else "")
    span, top = (starts[0] - 1, starts[-1] + step), 1.1 * max(share for _, share in simulated + real)
    plot = Plot(pdf, box, title, span, (0, top), x_label=label, whole_x=True)
    plot.bars([bar for bar in real if bar[1]], 0.85 * step)
    plot.line(simulated, pdf.look.theme.accent, 1.8)


def _edges(book: Book, fairness: Fairness) -> None:
    edges = [("Home court", fairness.home_court, ""), ("First possession", fairness.first_possession, "")]
    edges += [(trick.name.capitalize(), trick.points, f"{trick.wins:.0%}") for trick in fairness.tricks]
    rows = [
        f"| {name} | {signed(gain.value, 1)} ± {gain.uncertainty:.1f} | {wins} |"
        for name, gain, wins in edges
    ]
    book.write(
        "## What an edge is worth\nA team played itself, and only one side had the edge. If a trick gains "
        "more than you like, agree that both coaches follow their printed plans.\n\n"
        "| Edge | Points a game | Wins |\n|---|--:|--:|\n" + "\n".join(rows)
    )


def _head_to_head(book: Book, fairness: Fairness, names: Names) -> None:
    odds = {}  # the first team's win chance and margin
    for each in fairness.pairings:
        odds[each.favorite, each.underdog] = (each.win_chance.value, each.spread.value)
        odds[each.underdog, each.favorite] = (1 - each.win_chance.value, -each.spread.value)
    pdf, count = book.pdf, len(fairness.teams)
    shown = min(count, _MOST_IN_GRID)
    ranks = [round(at * (count - 1) / (shown - 1)) for at in range(shown)]
    width = min((book.column_width - _NAME_WIDTH) / shown, 2 * _ROOMY_CELL)
    height, roomy = min(width, _ROOMY_CELL), width >= _ROOMY_CELL
    sample = f"an even sample of {shown} of the {count} teams" if shown < count else "the teams"
    book.start("Head to head")
    book.write(
        f"Here are {sample}, strongest first. A cell says how often the row's team beats "
        f"the column's on a neutral court, in %"
        + (", and its average margin. " if roomy else ". ")
        + f"One game's margin strays from the average by about {fairness.margin_sd:.0f}."
    )
    head = book.flow.take(12)
    for at, rank in enumerate(ranks):
        pdf.text(
            head.x + _NAME_WIDTH + (at + 0.5) * width, head.y + 3, str(rank + 1), "bold", 8, None, "center"
        )
    for rank in ranks:
        row, team = book.flow.take(height), fairness.teams[rank]
        pdf.fitted(row._replace(width=_NAME_WIDTH - 3), f"{rank + 1} {names.get(team, team)}", "bold", 9)
        for at, other in enumerate(ranks):
            if other != rank:
                cell = Box(row.x + _NAME_WIDTH + at * width, row.y, width, height).inset(0.4)
                _odds_cell(pdf, cell, *odds[team, fairness.teams[other]], roomy)


def _odds_cell(pdf: Pdf, cell: Box, chance: float, margin: float, roomy: bool) -> None:
    ground = mix(WHITE, pdf.look.theme.accent, round(0.04 + 0.96 * chance**2, 2))
    ink, percent = text_on(ground), f"{min(max(100 * chance, 1), 99):.0f}"
    pdf.box(cell, ground)
    if roomy:
        pdf.text(cell.center, cell.middle + 0.5, f"{percent}%", "bold", 11, ink, "center")
        pdf.text(cell.center, cell.middle - 9.5, signed(margin, 1), "body", 8.5, ink, "center")
    else:
        pdf.text(cell.center, cell.middle - 2.5, percent, "body", 7.5, ink, "center")


def _team_pages(book: Book, kit: Kit, report: Report) -> None:
    """A page for each printed team, and for any other with a card that failed."""
    printed = {team.name for team in kit.printed_teams}
    for team in kit.teams:
        cards = [card for card in report.cards if card.team == team.name]
        if not cards or (team.name not in printed and all(card.passed for card in cards)):
            continue
        book.start(team.title)
        for check in (each for each in report.teams if each.name == team.name):
            for verb, played, real in (
                ("scores", check.points, check.real_points),
                ("allows", check.allowed, check.real_allowed),
            ):
                really = "" if real is None else f" (really {real:.1f})"
                book.write(f"In a game it {verb} {played.value:.1f} ± {played.uncertainty:.1f}{really}.")
        for some in in_batches(cards, _MOST_ROWS):
            for measures in in_batches(list(MEASURE_NAMES), 4):
                _cards_table(book, some, measures)
        estimated = defaultdict(list)
        for card in cards:
            for reason in card.estimated:
                estimated[reason].append(card.name)
        notes = [as_text(f"Estimated ({reason}): {', '.join(some)}.") for reason, some in estimated.items()]
        key = (
            "Real is the player's own line. Target is that line, topped up if it has few plays and "
            "corrected for the schedule. Exact is the card's own odds, with no defender. Sim. is what the "
            "simulator dealt. Rebounds are those that teammates get."
        )
        book.write("\n\n".join([*notes, key]), scale=0.8)


def _cards_table(book: Book, cards: Sequence[CardCheck], measures: Sequence[str]) -> None:
    columns = [
        TableColumn("Card", 4, "left", "bold"),
        TableColumn("Status", 1.7),
        TableColumn("Plays", 1.1, "right"),
    ]
    for name in measures:
        columns += [TableColumn(stage, 1, "right", group=_capital(MEASURE_NAMES[name])) for stage in _STAGES]
    rows = []
    for card in cards:
        row = [card.name, card.status if card.passed else "FAILED", f"{card.plays:,.0f}"]
        for measure in (card.measures[name] for name in measures if card.measures):
            stages = (measure.source, measure.target, measure.expected, measure.simulated)
            row += ["–" if figure is None else f"{figure:.1f}" for figure in stages]
        rows.append(
            [text if card.passed else TableCell(text, "bold", book.pdf.look.theme.red) for text in row]
        )
    table(book.pdf, book.flow.take(23 + 11 * len(rows), gap=10), columns, rows, 11, 7.5, 23)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
