"""Each team's ledger, for off-seasons held at the table."""

from collections.abc import Sequence

from kitgen.game.leagues.dynasty import Dynasty
from kitgen.league.dynasty.careers import Member
from kitgen.league.dynasty.ledger import Ledger
from kitgen.render.canvas.heading import draw_heading, title_band
from kitgen.render.canvas.paper import Box, across, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableColumn, signed, table
from kitgen.render.look import Look

SEASONS = 4  # this one, in print, and the next three in pencil; no career is shorter
PLACE = (
    TableColumn("Player", 4.3, "left", "bold"),
    TableColumn("Size", 1.25),
    TableColumn("Touches", 1.65),
    TableColumn("Stretches", 1.85),
    TableColumn("Talent", 1.35),
)
SEASON = (TableColumn("Year", 1), TableColumn("Off.", 0.95), TableColumn("Def.", 0.95))
COLUMNS = (*PLACE, *SEASON * SEASONS, TableColumn("Rookie, and talent", 4.1, "left"))
PITCH = 21.0
HEADING = 13.0
FOOT_ROWS = 2


def ledger_sheets(look: Look, dynasty: Dynasty, ledgers: Sequence[Ledger]) -> bytes:
    pdf = Pdf(look, "Ledgers")
    room = draw_heading(pdf, "Ledgers", dynasty.title)
    for ledger in ledgers:
        pitch = min(PITCH, (look.paper.size.height - 200) / (len(ledger.rows) + FOOT_ROWS))
        height = 22 + HEADING + pitch * (len(ledger.rows) + FOOT_ROWS)
        if height > room.height:
            pdf.end_page()
            room = draw_heading(pdf, "Ledgers", dynasty.title)
        _ledger(pdf, top_of(room, height), dynasty, ledger, pitch)
        room = below(room, height + 14)
    return pdf.finish()


def _ledger(pdf: Pdf, box: Box, dynasty: Dynasty, ledger: Ledger, pitch: float) -> None:
    theme, colors = pdf.look.theme, pdf.look.colors(ledger.team)
    rows = [_cells(member, talent) for member, talent in ledger.rows]
    line = dynasty.draft_line
    place = str(line.index(ledger.team.name) + 1) if ledger.team.name in line else ""
    rows += [["Place in the line", *[""] * len(PLACE), place], ["Bust number"]]
    *_, foot, _ = table(pdf, below(box, 22), COLUMNS, rows, pitch, 8, HEADING)
    pdf.line(foot.x, foot.top, foot.right, foot.top, theme.muted)

    title_band(pdf, top_of(box, 22), ledger.team.title, ledger.team, share=0.35)
    cells = across(box, [column.share for column in COLUMNS])
    for at, cell in enumerate(cells[len(PLACE) :]):
        season, within = divmod(at, len(SEASON))
        bottom, color = (foot.top, None) if within else (box.y, theme.muted)
        pdf.line(cell.x, bottom, cell.x, box.top - 22 - HEADING, color)
        if within == 1:
            label = f"Season {dynasty.season + season}"
            pdf.text(cell.center, box.top - 14.5, label, "bold", 9, colors.on_band, "center")


def _cells(member: Member, talent: int) -> list[str]:
    career, size = member.career, "big" if member.big else "small"
    figures = (member.touches, member.stretches, talent, career.year)
    return [member.player.name, size, *map(str, figures), signed(career.offense), signed(career.defense)]
