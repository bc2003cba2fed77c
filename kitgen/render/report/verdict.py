"""The first page: whether to print, the three answers, and what to mend."""

from collections.abc import Sequence

from kitgen.check.answers import Answer, answers, headline
from kitgen.check.report import Finding, Level, Report
from kitgen.render.canvas.color import WHITE, text_on
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.report.flow import LINE, Flow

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


def draw_verdict(flow: Flow, report: Report) -> None:
    flow.start(flow.pdf.title)
    _banner(flow, report)
    for answer in answers(report):
        _answer(flow, answer)
    findings = [finding for level in LEVELS for finding in report.found(level)]
    flow.heading("What to do")
    flow.skip(3)
    if report.passed:
        flow.say("Nothing has to be mended. Print the kit at actual size, and play.", SIZE)
    else:
        flow.say("Make each change, then check the kit again.", SIZE)

    while findings and _height(flow, findings[0]) + 2 * SIZE <= flow.room.height:
        draw_findings(flow, [findings.pop(0)])
    if findings:
        flow.say(f"{len(findings):,} more on the next page.", SIZE, "bold", indent=INDENT)
        flow.start("More findings")
        draw_findings(flow, findings)
    elif report.cards:
        _terms(flow)


def draw_findings(flow: Flow, findings: Sequence[Finding], size: float = SIZE) -> None:
    for finding in findings:
        if _height(flow, finding, size) > flow.room.height:
            flow.turn()
        tag = Box(flow.room.x, flow.room.top - size * LINE, INDENT - 12, size * LINE)
        _tag(flow.pdf, tag, LEVELS[finding.level], list(LEVELS).index(finding.level), size - 1)
        flow.say(str(finding), size, indent=INDENT)
        flow.skip(2)


def _height(flow: Flow, finding: Finding, size: float = SIZE) -> float:
    return (len(flow.lines(str(finding), size, INDENT)) * LINE + 0.4) * size + 2


def _tag(pdf: Pdf, box: Box, word: str, calm: int, size: float) -> None:
    """Solid for what must be mended, outlined for a doubt, pale for the rest: so it reads in gray."""
    theme = pdf.look.theme
    fill, stroke = ((theme.red, None), (WHITE, theme.ink), (theme.wash, None))[calm]
    pdf.box(box, fill, stroke, 1, radius=3)
    pdf.fitted(box, word, "display", size, text_on(fill), "center")


def _banner(flow: Flow, report: Report) -> None:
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


def _answer(flow: Flow, answer: Answer) -> None:
    row = flow.take(19, gap=3)
    calm = {"No": 0, "Yes": 2}.get(answer.verdict, 1)
    _tag(flow.pdf, row._replace(width=INDENT - 12), answer.verdict, calm, 12)
    flow.pdf.text(row.x + INDENT, row.y + 4.5, answer.question, "display", 15)
    for reason in answer.reasons:
        flow.say(reason, 10, indent=INDENT)
    rule = flow.take(4, gap=10)
    flow.pdf.line(rule.x, rule.y, rule.right, rule.y)


def _terms(flow: Flow) -> None:
    """At the foot of the page, if there is room."""
    height = 22 + sum((len(flow.lines(text, 8.5, INDENT)) * LINE + 0.4) * 8.5 for text in TERMS.values())
    if flow.room.height < height + 12:
        return
    flow.skip(flow.room.height - height - 4)
    flow.heading("Words used here")
    for term, meaning in TERMS.items():
        flow.pdf.text(flow.room.x, flow.room.top - 0.9 * 8.5, term, "bold", 8.5)
        flow.say(meaning, 8.5, indent=INDENT)
