"""report.pdf: the verdict and what needs attention, then the charts behind it, and tables of cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kitgen.check.answers import Answer, answers, headline
from kitgen.check.report import MEASURE_NAMES, CardCheck, Estimate, Finding, Level, Report, TeamCheck
from kitgen.game.kit import Kit
from kitgen.render.canvas.color import WHITE, text_on
from kitgen.render.canvas.paper import Box, in_batches
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableCell, TableColumn, signed, table
from kitgen.render.look import Look
from kitgen.render.report.charts import LINE, ReportFlow, draw_cards, draw_games, draw_head_to_head

LEVELS: dict[Level, str] = {"error": "Mend", "warning": "Warning", "note": "Note"}
INDENT = 66.0
SIZE = 9.5
TERMS = {
    "Play": "A shot, a turnover or a pair of free throws. Cards are compared in points per 100 plays.",
    "Verified": "The card matches its player's statistics as nearly as 52 playing cards can.",
    "Estimated": "Usable, but partly filled in: it rests on few plays, or the file lacks a figure.",
    "House": "A card that was changed on purpose. It is marked, and is not held to any statistics.",
    "±": "The luck of the simulation. The truth lies this near the figure 95 times in 100.",
}
TABLE_SIZE = 7.5
HEAD = 23.0
NAME_WIDTH = 98.0
PITCHES = (8.6, 15.0)  # the least and the most
MOST_ROWS = 60  # in one table
SHARES = {"Status": 1.5, "±": 0.7}  # of the columns that are not as wide as the others
STAGES = ("Source", "Target", "Exact", "Sim.")
# The measures in each of the two tables. The first also has the card's status and worth.
FIRST = ("points_per_100", "field_goal_percent", "threes_per_100")
SECOND = tuple(name for name in MEASURE_NAMES if name not in FIRST)
KEY = (
    "Source is the player's real line. Target is that line, topped up if it has few plays and corrected for "
    "the schedule. Exact is the card's own odds, with no defender. Sim. is what the simulator dealt. "
    "Draft is the card's worth in points a game. Rebounds are those that teammates get."
)

Group = tuple[str, Sequence[str]]  # a heading over several columns, and theirs


def report_pages(kit: Kit | None, report: Report, look: Look, *, every_card: bool = False) -> bytes:
    """Draw the report. It is five pages at most, unless it lists every card and every finding.

    With no kit, or one that cannot be played, there are only the pages that the report can fill.
    """
    flow = ReportFlow(Pdf(look, "Is this kit fair?"), kit, f"seed {report.seed}")
    _verdict(flow, report, every_card)
    draw_cards(flow, report)
    draw_games(flow, report)
    if report.fairness:
        draw_head_to_head(flow, report.fairness, every_card)
    if kit and every_card:
        _teams(flow, kit, report)
    return flow.pdf.finish()


def _verdict(flow: ReportFlow, report: Report, every_finding: bool) -> None:
    flow.start(flow.pdf.title)
    _banner(flow, report)
    if urgent := report.found("error") + report.found("warning"):
        flow.heading("What needs attention")
        if not report.passed:
            flow.say("Make each change, then check the kit again.", SIZE)
        _findings(flow, urgent, every_finding)
        flow.skip(10)
    for answer in answers(report):
        _answer(flow, answer)
    if notes := report.found("note"):
        flow.heading("Good to know")
        _findings(flow, notes, every_finding)
    if report.cards:
        _terms(flow)


def _findings(flow: ReportFlow, findings: Sequence[Finding], every_one: bool) -> None:
    """Every one, or else as many as the page has room for."""
    for shown, finding in enumerate(replace(each, team=flow.name_of(each.team)) for each in findings):
        height = (len(flow.lines(str(finding), SIZE, INDENT)) * LINE + 0.4) * SIZE + 2
        if not every_one and height + 2 * SIZE > flow.room.height:
            more = f"And {len(findings) - shown:,} more, which kitgen check --all lists."
            flow.say(more, SIZE, "bold", indent=INDENT)
            return
        flow.keep(height)
        tag = Box(flow.room.x, flow.room.top - SIZE * LINE, INDENT - 12, SIZE * LINE)
        _tag(flow.pdf, tag, LEVELS[finding.level], finding.level, SIZE - 1)
        flow.say(str(finding), SIZE, indent=INDENT)
        flow.skip(2)


def _tag(pdf: Pdf, box: Box, word: str, level: Level, size: float) -> None:
    """Solid for what must be mended, outlined for a doubt, pale for the rest: so it reads in gray."""
    theme = pdf.look.theme
    fill, stroke = {"error": (theme.red, None), "warning": (WHITE, theme.ink), "note": (theme.wash, None)}[
        level
    ]
    pdf.box(box, fill, stroke, 1, radius=3)
    pdf.fitted(box, word, "display", size, text_on(fill), "center")


def _banner(flow: ReportFlow, report: Report) -> None:
    pdf, theme = flow.pdf, flow.theme
    banner = flow.take(54, gap=16)
    color = theme.results.three if report.passed else theme.red
    pdf.box(banner, theme.wash, color, 1.5, radius=6)
    pdf.circle(banner.x + 30, banner.middle, 15, color)
    tick, cross = "-7 0 m -2 -5.5 l 7 5.5 l", "-5.5 -5.5 m 5.5 5.5 l -5.5 5.5 m 5.5 -5.5 l"
    with pdf.at(banner.x + 30, banner.middle):
        pdf.path(f"1 J 1 j {tick if report.passed else cross}", None, WHITE, 3)
    words = banner._replace(x=banner.x + INDENT, width=banner.width - INDENT - 12)
    pdf.fitted(words, headline(report), "display", 21)


def _answer(flow: ReportFlow, answer: Answer) -> None:
    flow.keep(50)
    row = flow.take(19, gap=3)
    levels: dict[str, Level] = {"No": "error", "Yes": "note"}
    _tag(flow.pdf, row._replace(width=INDENT - 12), answer.verdict, levels.get(answer.verdict, "warning"), 12)
    flow.pdf.text(row.x + INDENT, row.y + 4.5, answer.question, "display", 15)
    for reason in answer.reasons:
        flow.say(reason, 10, indent=INDENT)
    rule = flow.take(4, gap=10)
    flow.pdf.line(rule.x, rule.y, rule.right, rule.y)


def _terms(flow: ReportFlow) -> None:
    """At the foot of the page, if there is room."""
    height = 22 + sum((len(flow.lines(text, 8.5, INDENT)) * LINE + 0.4) * 8.5 for text in TERMS.values())
    if flow.room.height < height + 12:
        return
    flow.skip(flow.room.height - height - 4)
    flow.heading("Words used here")
    for term, meaning in TERMS.items():
        flow.pdf.text(flow.room.x, flow.room.top - 0.9 * 8.5, term, "bold", 8.5)
        flow.say(meaning, 8.5, indent=INDENT)


def _teams(flow: ReportFlow, kit: Kit, report: Report) -> None:
    """A page for each printed team, and for any other with a card that failed."""
    cards: dict[str, list[CardCheck]] = defaultdict(list)
    for card in report.cards:
        cards[card.team].append(card)
    printed = {team.name for team in kit.printed_teams}
    checks = {check.name: check for check in report.teams}
    for team in kit.teams:
        own = cards[team.name]
        if own and (team.name in printed or not all(card.passed for card in own)):
            flow.start(team.title)
            _team(flow, own, checks.get(team.name))


def _team(flow: ReportFlow, cards: Sequence[CardCheck], check: TeamCheck | None) -> None:
    if check:
        scores = _beside(check.points, check.real_points)
        allows = _beside(check.allowed, check.real_allowed)
        estimate = " Its defense is an estimate." if check.defense_estimated else ""
        flow.say(f"In a game it scores {scores} and allows {allows}.{estimate}", 10.5)
        flow.skip(3)
    notes = [*_estimates(cards), KEY]
    spoken = sum(10 * len(flow.lines(note, 8)) + 4 for note in notes)
    pitch = (flow.room.height - spoken - 2 * (HEAD + 10)) / (2 * len(cards))
    pitch = min(max(pitch, PITCHES[0]), PITCHES[1])

    about: Group = ("", ("Status", "Plays", "Draft"))
    first = [
        about,
        (MEASURE_NAMES[FIRST[0]], (*STAGES, "±")),
        *((MEASURE_NAMES[name], STAGES) for name in FIRST[1:]),
    ]
    for some in in_batches(cards, MOST_ROWS):
        _table(flow, first, some, [_first_row(card) for card in some], pitch)
        rows = [[figure for name in SECOND for figure in _figures(card, name)] for card in some]
        _table(flow, [(MEASURE_NAMES[name], STAGES) for name in SECOND], some, rows, pitch)
    for note in notes:
        flow.say(note, 8, color=flow.theme.muted)


def _beside(played: Estimate, real: float | None) -> str:
    return f"{played.value:.1f} ± {played.uncertainty:.1f}" + (
        "" if real is None else f" (really {real:.1f})"
    )


def _estimates(cards: Sequence[CardCheck]) -> list[str]:
    names = defaultdict(list)
    for card in cards:
        for reason in card.estimated:
            names[reason].append(card.name)
    return [
        f"Estimated ({reason}): {'every card' if len(some) == len(cards) else ', '.join(some)}."
        for reason, some in names.items()
    ]


def _figures(card: CardCheck, name: str) -> list[str]:
    if not (measure := card.measures.get(name)):
        return ["–"] * len(STAGES)
    stages = (measure.source, measure.target, measure.expected, measure.simulated)
    return ["–" if figure is None else f"{figure:.1f}" for figure in stages]


def _first_row(card: CardCheck) -> list[str]:
    draft, luck = (signed(card.draft_value, 1), f"{card.uncertainty:.1f}") if card.measures else ("–", "–")
    points, *others = (_figures(card, name) for name in FIRST)
    status = card.status if card.passed else card.status.upper()
    return [status, f"{card.plays:,.0f}", draft, *points, luck, *(each for some in others for each in some)]


def _table(
    flow: ReportFlow,
    groups: Sequence[Group],
    cards: Sequence[CardCheck],
    rows: Sequence[Sequence[str]],
    pitch: float,
) -> None:
    box = flow.take(HEAD + pitch * len(rows), gap=10)
    columns = [
        TableColumn(name, SHARES.get(name, 1), "right", "bold" if name == "Exact" else "body", group=group)
        for title, own in groups
        for group in [title[:1].upper() + title[1:]]
        for name in own
    ]
    share = NAME_WIDTH / (box.width - NAME_WIDTH) * sum(column.share for column in columns)
    cells = [
        [text if card.passed else TableCell(text, "bold", flow.theme.red) for text in (card.name, *row)]
        for card, row in zip(cards, rows, strict=True)
    ]
    names = TableColumn("Card", share, "left", "bold", 8)
    table(flow.pdf, box, [names, *columns], cells, pitch, TABLE_SIZE, HEAD, padding=3)
