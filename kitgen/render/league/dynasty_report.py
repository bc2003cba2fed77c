"""A dynasty on one page: its ratings, scoring and champions over the years."""

from collections.abc import Sequence

from kitgen.game.league import Dynasty, SeasonRecord
from kitgen.game.text.words import counted
from kitgen.league.years import Balance, Gauge, balance_of
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.paper import Box, across, below, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import GUTTER, Plot, TableColumn, padded, prose, ranked_bars, side_by_side
from kitgen.render.look import Look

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


def balance_report(look: Look, dynasty: Dynasty, mine: Sequence[str]) -> bytes:
    """Draw the report on a dynasty's past seasons, with a heavy line for each team in `mine`."""
    title, past, balance = dynasty.title, dynasty.past, balance_of(dynasty.past)
    pdf = Pdf(look, f"Balance report: {title}")
    subject = f"{title}: {counted(len(past), 'season')}, {len(past[0].ratings)} teams"
    room = draw_heading(pdf, "Balance report", subject)
    _verdicts(pdf, top_of(room, 66), balance, len(past))
    room = below(room, 78)
    for gauge, place in zip(balance.gauges, across(top_of(room, 140), (1, 1, 1), GUTTER), strict=True):
        _gauge(pdf, place, gauge)
    room = below(room, 150)
    _teams(pdf, room._replace(y=room.y + 250, height=room.height - 250), past, mine or [balance.titles[0][0]])
    words = (
        "The first season's average team is rated 100, and a team rated 105 would outscore it by 5%. That "
        "yardstick never moves, and nothing is trimmed or rescaled between seasons. Points a game are one "
        "team's, from the cards' exact odds."
    )
    bars, roll = across(
        below(prose(pdf, room._replace(height=246), words, 8, "italic"), 6), (1, 1.75), 2 * GUTTER
    )
    heading = "Titles" if len(balance.titles) <= MOST_BARS else "Most titles"
    ranked_bars(pdf, bars, heading, balance.titles[:MOST_BARS], 14.5)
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


def _verdicts(pdf: Pdf, room: Box, balance: Balance, seasons: int) -> None:
    tiles = []
    for gauge in balance.gauges:
        outside = gauge.seasons_outside
        words = f"Outside its limits in {outside} of {seasons}" if outside else "Within its limits throughout"
        tiles.append((gauge.name, f"{min(gauge.values):.1f} to {max(gauge.values):.1f}", words, outside > 0))
    most, dominated = f"{balance.titles[0][1]} of {seasons}", balance.dominated
    tiles.append(("Most titles for one team", most, TITLE_VERDICTS[dominated], bool(dominated)))
    theme = pdf.look.theme
    for (name, figure, words, amiss), tile in zip(tiles, across(room, [1] * len(tiles), GUTTER), strict=True):
        pdf.box(tile, fill=theme.wash, stroke=theme.red if amiss else None, weight=1.5, radius=5)
        inner = tile.inset(7)
        pdf.fitted(top_of(inner, 11), name, "bold", 9, theme.muted)
        pdf.fitted(top_of(below(inner, 14), 22), figure, "display", 19)
        pdf.fitted(
            inner._replace(height=11), words, "bold" if amiss else "body", 8.5, theme.red if amiss else None
        )


def _plot(pdf: Pdf, box: Box, title: str, seasons: int, values: Sequence[float], air: float = 0.08) -> Plot:
    return Plot(pdf, box, title, (0.5, seasons + 0.5), padded(values, air), x_label="Season", whole_x=True)


def _gauge(pdf: Pdf, box: Box, gauge: Gauge) -> None:
    plot = _plot(pdf, box, gauge.name, len(gauge.values), [*gauge.values, gauge.low, gauge.high], 0.14)
    for limit, name in zip((gauge.low, gauge.high), gauge.limit_names, strict=True):
        plot.level(limit, name)
    plot.line(enumerate(gauge.values, 1))
    plot.dots([(1, gauge.values[0])])


def _teams(pdf: Pdf, box: Box, past: Sequence[SeasonRecord], followed: Sequence[str]) -> None:
    theme, teams = pdf.look.theme, list(past[-1].ratings)
    title = f"Each team's rating. The heavy line is {', '.join(followed)}; dots are champions."
    plot = _plot(
        pdf, box, title, len(past), [rating for season in past for rating in season.ratings.values()]
    )

    def course(team: str) -> list[tuple[float, float]]:
        return [(at, season.ratings[team]) for at, season in enumerate(past, 1) if team in season.ratings]

    for team in teams[:: -(-len(teams) // MOST_LINES)]:
        plot.line(course(team), theme.line, 0.7)
    for team in followed:
        plot.line(course(team), theme.accent, 2.2)
    plot.dots(((at, season.ratings[season.champion]) for at, season in enumerate(past, 1)), radius=2.4)
