"""A page a team: every figure of every card, from its source to the simulation."""

from collections import defaultdict
from collections.abc import Sequence

from kitgen.check.report import MEASURE_NAMES, CardCheck, Estimate, Finding, Report, TeamCheck
from kitgen.game.kit import Kit
from kitgen.render.canvas.paper import Box, across, in_batches
from kitgen.render.canvas.tables import signed
from kitgen.render.report.flow import Flow
from kitgen.render.report.verdict import draw_findings

SIZE = 7.5
HEAD = 23.0
NAME_WIDTH = 98.0
PITCHES = (8.6, 15.0)  # the least and the most
MOST_ROWS = 60  # in one table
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


def draw_teams(flow: Flow, kit: Kit, report: Report) -> None:
    """The printed teams, and any other with a card that failed."""
    cards: dict[str, list[CardCheck]] = defaultdict(list)
    for card in report.cards:
        cards[card.team].append(card)
    printed = {name.casefold() for name in kit.printed}
    checks = {check.name: check for check in report.teams}
    for team in kit.teams:
        own = cards[team.name]
        wanted = not printed or printed & {team.name.casefold(), team.title.casefold()}
        if own and (wanted or not all(card.passed for card in own)):
            flow.start(team.title)
            findings = [finding for finding in report.findings if finding.team == team.name]
            _team(flow, own, checks.get(team.name), findings)


def _team(
    flow: Flow, cards: Sequence[CardCheck], check: TeamCheck | None, findings: Sequence[Finding]
) -> None:
    if check:
        scores = _beside(check.points, check.real_points)
        allows = _beside(check.allowed, check.real_allowed)
        estimate = " Its defense is an estimate." * check.defense_estimated
        flow.say(f"In a game it scores {scores} and allows {allows}.{estimate}", 10.5)
        flow.skip(3)
    notes = [*_estimates(cards), KEY]
    spoken = sum(10 * len(flow.lines(note, 8)) + 4 for note in notes) + 26 * min(len(findings), 3)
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
    draw_findings(flow, findings, 8.5)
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
    flow: Flow,
    groups: Sequence[Group],
    cards: Sequence[CardCheck],
    rows: Sequence[Sequence[str]],
    pitch: float,
) -> None:
    """Figures are set straight on their baselines, with no fitting, since a league has over 100,000."""
    pdf, theme = flow.pdf, flow.theme
    box = flow.take(HEAD + pitch * len(rows), gap=10)
    headings = [heading for _, own in groups for heading in own]
    shares = [{"Status": 1.5, "±": 0.7}.get(heading, 1) for heading in headings]
    columns = across(box._replace(x=box.x + NAME_WIDTH, width=box.width - NAME_WIDTH), shares)
    ends = [column.right - 3 for column in columns]
    for at, (card, row) in enumerate(zip(cards, rows, strict=True)):
        line = Box(box.x, box.top - HEAD - (at + 1) * pitch, box.width, pitch)
        if at % 2:
            pdf.box(line, theme.wash)
        color, baseline = None if card.passed else theme.red, line.middle - 0.34 * SIZE
        pdf.fitted(line._replace(x=line.x + 3, width=NAME_WIDTH - 3), card.name, "bold", 8, color)
        for heading, end, figure in zip(headings, ends, row, strict=True):
            strong = heading == "Exact" or not card.passed
            pdf.text(end, baseline, figure, "bold" if strong else "body", SIZE, color, "right")

    colors = pdf.look.colors()
    pdf.box(Box(box.x, box.top - HEAD, box.width, HEAD), colors.band)
    pdf.text(box.x + 3, box.top - HEAD + 3.5, "Card", "body", 7, colors.on_band)
    for heading, end in zip(headings, ends, strict=True):
        pdf.text(end, box.top - HEAD + 3.5, heading, "body", 7, colors.on_band, "right")
    for title, own in groups:
        left, right, columns = columns[0].x, columns[len(own) - 1].right, columns[len(own) :]
        if title:
            words = title[0].upper() + title[1:]
            pdf.text((left + right) / 2, box.top - 9.5, words, "bold", 8, colors.on_band, "center")
            pdf.line(left, box.y, left, box.top, theme.line)
    pdf.box(box, stroke=theme.line)
