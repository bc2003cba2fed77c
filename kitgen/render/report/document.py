"""report.pdf: a one-page verdict, then the pictures behind it, then a page a team."""

from kitgen.check.report import Report
from kitgen.game.kit import Kit
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.look import make_look
from kitgen.render.report.charts import draw_cards, draw_games
from kitgen.render.report.flow import Flow
from kitgen.render.report.head_to_head import draw_head_to_head
from kitgen.render.report.team_pages import draw_teams
from kitgen.render.report.verdict import draw_verdict


def report_pages(kit: Kit | None, report: Report) -> bytes:
    """With no kit, or one that cannot be played, there are only the pages that the report can fill."""
    flow = Flow(Pdf(make_look(kit), "Is this kit fair?"), kit.title if kit else "", f"seed {report.seed}")
    draw_verdict(flow, report)
    draw_cards(flow, report)
    draw_games(flow, report)
    if report.fairness:
        draw_head_to_head(flow, report.fairness)
    if kit:
        draw_teams(flow, kit, report)
    return flow.finish()
