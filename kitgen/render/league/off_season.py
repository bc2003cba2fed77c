"""All that an off-season needs at the table: its rules, its cards and the teams' ledgers."""

from collections.abc import Sequence

from kitgen.game.card import Outcome
from kitgen.game.deck import RANKS, label
from kitgen.game.kit import Kit
from kitgen.game.league import Dynasty
from kitgen.league.careers import Member
from kitgen.league.off_season import Improvement, Ledger, OffSeasonRules, team_ledgers
from kitgen.render.canvas.color import WHITE, mix, readable, text_on
from kitgen.render.canvas.markdown import Book
from kitgen.render.canvas.page import Flow, draw_heading, title_band
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf, bind
from kitgen.render.canvas.tables import TableColumn, signed, table
from kitgen.render.layouts.layout import draw_guides, fit_grid, load_layout
from kitgen.render.look import Look

EDGE = 9.0  # of white, so that a crooked cut does no harm
COSTS = {(True, False): "touches", (False, True): "stretches", (True, True): "touches + stretches"}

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


def off_season_pdf(look: Look, kit: Kit, dynasty: Dynasty, rules: OffSeasonRules) -> bytes:
    """Draw the off-season's rules, its cards, and a ledger for each of the kit's printed teams."""
    ledgers = team_ledgers(kit, dynasty, rules)
    book = Book(look, "The off-season", dynasty.title, size=10)
    book.add(
        "league/off-season.md.j2", _facts(kit, dynasty, rules) | {"example": _example(rules, ledgers[0])}
    )
    parts = {
        "Rules": book.finish(),
        "Improvement cards": _improvement_cards(look, rules.deck),
        "Ledgers": _ledger_sheets(look, dynasty, ledgers),
    }
    return bind(f"The off-season: {dynasty.title}", parts)


def _facts(kit: Kit, dynasty: Dynasty, rules: OffSeasonRules) -> dict[str, object]:
    quoted = ("years", "young_until", "pile", "hand", "budget", "most_marks", "worst_gamble")
    return {name: getattr(rules, name) for name in quoted} | {
        "deck": len(rules.deck),
        "line": bool(dynasty.draft_line),
        "reprinted": bool(dynasty.past),
        "sent_back": rules.sent_back(len(kit.teams)),
        "offense": [signed(marks) for marks in rules.offense],
        "defense": [signed(marks) for marks in rules.defense],
        "bands": [100 * at // len(rules.bust_numbers) for at in range(len(rules.bust_numbers))],
        "busts": [RANKS[-number] for number in rules.bust_numbers],
    }


def _example(rules: OffSeasonRules, ledger: Ledger) -> dict[str, object] | None:
    card = next((each for each in rules.deck if (each.offense, each.defense, each.risk) == (1, 0, 0)), None)
    able = (
        each for each, _ in ledger.rows if card and each.player.card.miss and rules.fits(card, each.career)
    )
    if not (card and (member := next(able, None))):
        return None
    return {
        "name": member.player.name,
        "touches": member.touches,
        "card": card.name,
        "bust": rules.bust_numbers[len(rules.bust_numbers) // 2],
        "first_miss": label(member.player.card.ladder().index(Outcome.MISS)),
    }


def _improvement_cards(look: Look, deck: Sequence[Improvement]) -> bytes:
    grid = fit_grid(look, look.card, load_layout("home", look.templates).margins_mm)
    pdf = Pdf(look, "Improvement cards", grid.page)
    for page in in_batches(deck, grid.cells):
        for at, card in enumerate(page):
            _card(pdf, grid.slot(at).inset(EDGE), card)
        draw_guides(pdf, grid, len(page))
        pdf.end_page()
    return pdf.finish()


def _card(pdf: Pdf, face: Box, card: Improvement) -> None:
    theme = pdf.look.theme
    color = theme.accent if card.offense else theme.team_colors[0]
    if card.offense and card.defense:
        color = theme.neutral
    band, strong = color if theme.solid else WHITE, readable(color)
    ink = text_on(band) if theme.solid else strong
    with pdf.inside(face, 7):
        pdf.box(top_of(face, 46), fill=band, stroke=strong)
    pdf.box(face, stroke=strong, weight=1.2, radius=7)
    room = face.inset(8)
    pdf.fitted(top_of(room, 9), "GAMBLE" if card.risk else "IMPROVEMENT", "bold", 7.5, ink)
    pdf.fitted(top_of(below(room, 11), 22), card.name, "display", 19, ink)

    marks = [(side, count) for side, count in (("Offense", card.offense), ("Defense", card.defense)) if count]
    for (side, count), place in zip(
        marks, across(top_of(below(room, 46), 82), [1] * len(marks)), strict=True
    ):
        pdf.circle(
            place.center, place.top - 33, 31, mix(color, WHITE, 0.9 if theme.solid else 1), strong, 1.5
        )
        pdf.text(place.center, place.top - 45.5, f"{count:+}", "display", 36, strong, "center")
        pdf.text(place.center, place.y + 3, side, "display", 13, strong, "center")
    pdf.fitted(top_of(below(room, 133), 26), card.story, "italic", 9.5, theme.muted, "center")

    terms = {
        "Costs": COSTS[bool(card.offense), bool(card.defense)],
        "Busts on": f"your number + {card.risk}" if card.risk else "your number",
    }
    for at, (name, words) in enumerate(terms.items()):
        row = Box(room.x, room.y + 24 * (1 - at), room.width, 24)
        pdf.line(row.x, row.top, row.right, row.top)
        pdf.fitted(row, name, "body", 9, theme.muted)
        pdf.fitted(row._replace(x=row.x + 38, width=row.width - 38), words, "bold", 11, None, "right")


def _ledger_sheets(look: Look, dynasty: Dynasty, ledgers: Sequence[Ledger]) -> bytes:
    pdf = Pdf(look, "Ledgers")
    flow = Flow(pdf, lambda _: [draw_heading(pdf, "Ledgers", dynasty.title)])
    for ledger in ledgers:
        rows = len(ledger.rows) + FOOT_ROWS
        pitch = min(PITCH, (look.paper.size.height - 200) / rows)
        _ledger(pdf, flow.take(22 + HEADING + pitch * rows, 14), dynasty, ledger, pitch)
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
