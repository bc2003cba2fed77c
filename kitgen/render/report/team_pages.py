"""A page a team: every figure of every card, from its source to the simulation."""

from collections import defaultdict
from collections.abc import Sequence

from kitgen.check.report import MEASURE_NAMES, CardCheck, Estimate, Finding, Report, TeamCheck
from kitgen.game.kit import Kit
from kitgen.render.canvas.paper import in_batches
from kitgen.render.canvas.tables import TableCell, TableColumn, signed, table
from kitgen.render.report.flow import Flow
from kitgen.render.report.verdict import draw_findings

SIZE = 7.5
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
    table(flow.pdf, box, [names, *columns], cells, pitch, SIZE, HEAD, padding=3)
