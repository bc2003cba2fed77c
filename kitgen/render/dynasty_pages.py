"""A dynasty's pages: the off-season's rules, cards and ledgers, and the report on its balance."""

from collections import Counter
from collections.abc import Mapping, Sequence

from kitgen.game.card import Outcome
from kitgen.game.deck import RANKS, label
from kitgen.game.kit import Kit
from kitgen.game.league import Dynasty, SeasonRecord
from kitgen.game.team import Team
from kitgen.game.words import counted
from kitgen.league.off_season import Improvement, Member, OffSeasonRules
from kitgen.league.years import Gauge, gauges, is_dominated, members
from kitgen.model.roster_moves import everyone_back
from kitgen.render.canvas import tables
from kitgen.render.canvas.color import WHITE, mix, readable, text_on
from kitgen.render.canvas.markdown import Book
from kitgen.render.canvas.page import Flow, draw_heading, title_band
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf, bind
from kitgen.render.canvas.tables import GUTTER, Plot, TableColumn, side_by_side, signed, table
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
MOST_LINES = 40  # teams drawn; a larger league is sampled
MOST_BARS = 13
TITLE_VERDICTS = {None: "Too early to judge", True: "Over a third of them", False: "No more than a third"}
ROLL_PITCH = 12.0
ROLL_ON_FIRST_PAGE = 30
ROLL_COLUMNS = (
    TableColumn("", 0.7, style="bold"),
    TableColumn("Champion", 3.4, "left"),
    TableColumn("Wins", 1),
    TableColumn("Rating", 1.2),
)


def off_season_pdf(look: Look, kit: Kit, dynasty: Dynasty, rules: OffSeasonRules) -> bytes:
    """Draw the off-season's rules, its cards, and a ledger for each of the kit's printed teams."""
    kit = everyone_back(kit)
    playing = [member for member in members(kit, dynasty.careers, rules.years) if member.stretches]
    playing.sort(key=lambda member: (-member.touches, -member.stretches))
    rosters = {team.name: [each for each in playing if each.career.team == team.name] for team in kit.teams}
    book = Book(look, "The off-season", dynasty.title, size=10)
    example = _example(rules, rosters[kit.printed_teams[0].name])
    book.add("league/off-season.md.j2", _facts(kit, dynasty, rules) | {"example": example})
    parts = {
        "Rules": book.finish(),
        "Improvement cards": _improvement_cards(look, rules.deck),
        "Ledgers": _ledgers(look, kit, dynasty, rosters),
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


def _example(rules: OffSeasonRules, roster: Sequence[Member]) -> dict[str, object] | None:
    card = next((each for each in rules.deck if (each.offense, each.defense, each.risk) == (1, 0, 0)), None)
    able = (each for each in roster if card and each.player.card.miss and rules.fits(card, each.career))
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
    grid = fit_grid(look, look.card, load_layout("home", look.templates))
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
    places = across(top_of(below(room, 46), 82), [1] * len(marks))
    tint = mix(color, WHITE, 0.9) if theme.solid else WHITE
    for (side, count), place in zip(marks, places, strict=True):
        pdf.circle(place.center, place.top - 33, 31, tint, strong, 1.5)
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


def _ledgers(look: Look, kit: Kit, dynasty: Dynasty, rosters: Mapping[str, Sequence[Member]]) -> bytes:
    pdf = Pdf(look, "Ledgers")
    flow = Flow(pdf, lambda _: [draw_heading(pdf, "Ledgers", dynasty.title)])
    for team in kit.printed_teams:
        _ledger(flow, dynasty, team, [_cells(member) for member in rosters[team.name]])
    return pdf.finish()


def _ledger(flow: Flow, dynasty: Dynasty, team: Team, rows: list[list[str]]) -> None:
    pdf, theme, colors = flow.pdf, flow.pdf.look.theme, flow.pdf.look.colors(team)
    line = dynasty.draft_line
    place = str(line.index(team.name) + 1) if team.name in line else ""
    rows += [["Place in the line", *[""] * len(PLACE), place], ["Bust number"]]
    pitch = min(PITCH, (pdf.look.paper.size.height - 200) / len(rows))
    box = flow.take(22 + HEADING + pitch * len(rows), 14)
    *_, foot, _ = table(pdf, below(box, 22), COLUMNS, rows, pitch, 8, HEADING)
    pdf.line(foot.x, foot.top, foot.right, foot.top, theme.muted)

    title_band(pdf, top_of(box, 22), team.title, team, share=0.35)
    cells = across(box, [column.share for column in COLUMNS])
    for at, cell in enumerate(cells[len(PLACE) :]):
        season, within = divmod(at, len(SEASON))
        bottom, color = (foot.top, None) if within else (box.y, theme.muted)
        pdf.line(cell.x, bottom, cell.x, box.top - 22 - HEADING, color)
        if within == 1:
            label = f"Season {dynasty.season + season}"
            pdf.text(cell.center, box.top - 14.5, label, "bold", 9, colors.on_band, "center")


def _cells(member: Member) -> list[str]:
    career, size = member.career, "big" if member.big else "small"
    figures = (str(member.touches), str(member.stretches), signed(member.talent), str(career.year))
    return [member.player.name, size, *figures, signed(career.offense), signed(career.defense)]


def balance_report(look: Look, dynasty: Dynasty, mine: Sequence[str]) -> bytes:
    """Draw the report on a dynasty's past seasons, with a heavy line for each team in `mine`."""
    title, past = dynasty.title, dynasty.past
    titles = Counter(season.champion for season in past).most_common()
    pdf = Pdf(look, f"Balance report: {title}")
    subject = f"{title}: {counted(len(past), 'season')}, {len(past[0].ratings)} teams"
    room = draw_heading(pdf, "Balance report", subject)
    _verdicts(pdf, top_of(room, 66), past, titles[0][1])
    room = below(room, 78)
    for gauge, place in zip(gauges(past), across(top_of(room, 140), (1, 1, 1), GUTTER), strict=True):
        _gauge(pdf, place, gauge)
    room = below(room, 150)
    _teams(pdf, room._replace(y=room.y + 250, height=room.height - 250), past, mine or [titles[0][0]])
    words = (
        "The first season's average team is rated 100, and a team rated 105 would outscore it by 5%. That "
        "yardstick never moves, and nothing is trimmed or rescaled between seasons. Points a game are one "
        "team's, from the cards' exact odds."
    )
    room = tables.prose(pdf, room._replace(height=246), words, 8, "italic")
    bars, roll = across(below(room, 6), (1, 1.75), 2 * GUTTER)
    heading = "Titles" if len(titles) <= MOST_BARS else "Most titles"
    tables.ranked_bars(pdf, bars, heading, titles[:MOST_BARS], 14.5)
    pdf.fitted(top_of(roll, 13), "Champions", "display", 11)
    rows = [
        (str(each.season), each.champion, str(each.wins[each.champion]), f"{each.ratings[each.champion]:.0f}")
        for each in past
    ]
    side_by_side(pdf, below(roll, 18), ROLL_COLUMNS, rows[:ROLL_ON_FIRST_PAGE], 2, ROLL_PITCH)
    pdf.end_page()
    for page in in_batches(rows[ROLL_ON_FIRST_PAGE:], 3 * 55):
        side_by_side(pdf, draw_heading(pdf, "Champions", subject), ROLL_COLUMNS, page, 3, ROLL_PITCH)
        pdf.end_page()
    return pdf.finish()


def _verdicts(pdf: Pdf, room: Box, past: Sequence[SeasonRecord], most_titles: int) -> None:
    tiles, seasons = [], len(past)
    for gauge in gauges(past):
        outside = gauge.seasons_outside
        words = f"Outside its limits in {outside} of {seasons}" if outside else "Within its limits throughout"
        tiles.append((gauge.name, f"{min(gauge.values):.1f} to {max(gauge.values):.1f}", words, outside > 0))
    most, dominated = f"{most_titles} of {seasons}", is_dominated(past)
    tiles.append(("Most titles for one team", most, TITLE_VERDICTS[dominated], bool(dominated)))
    theme = pdf.look.theme
    for (name, figure, words, amiss), tile in zip(tiles, across(room, [1] * len(tiles), GUTTER), strict=True):
        inner, red = tile.inset(7), theme.red if amiss else None
        pdf.box(tile, fill=theme.wash, stroke=red, weight=1.5, radius=5)
        pdf.fitted(top_of(inner, 11), name, "bold", 9, theme.muted)
        pdf.fitted(top_of(below(inner, 14), 22), figure, "display", 19)
        pdf.fitted(inner._replace(height=11), words, "bold" if amiss else "body", 8.5, red)


def _plot(pdf: Pdf, box: Box, title: str, seasons: int, values: Sequence[float], air: float = 0.08) -> Plot:
    return Plot(
        pdf, box, title, (0.5, seasons + 0.5), tables.padded(values, air), x_label="Season", whole_x=True
    )


def _gauge(pdf: Pdf, box: Box, gauge: Gauge) -> None:
    plot = _plot(pdf, box, gauge.name, len(gauge.values), [*gauge.values, *gauge.limits], 0.14)
    for limit, name in zip(gauge.limits, gauge.shares, strict=True):
        plot.level(limit, name)
    plot.line(enumerate(gauge.values, 1))
    plot.dots([(1, gauge.values[0])])


def _teams(pdf: Pdf, box: Box, past: Sequence[SeasonRecord], followed: Sequence[str]) -> None:
    theme, teams = pdf.look.theme, list(past[-1].ratings)
    title = f"Each team's rating. The heavy line is {', '.join(followed)}; dots are champions."
    ratings = [rating for season in past for rating in season.ratings.values()]
    plot = _plot(pdf, box, title, len(past), ratings)

    def course(team: str) -> list[tuple[float, float]]:
        return [(at, season.ratings[team]) for at, season in enumerate(past, 1) if team in season.ratings]

    for team in teams[:: -(-len(teams) // MOST_LINES)]:
        plot.line(course(team), theme.line, 0.7)
    for team in followed:
        plot.line(course(team), theme.accent, 2.2)
    plot.dots(((at, season.ratings[season.champion]) for at, season in enumerate(past, 1)), radius=2.4)
