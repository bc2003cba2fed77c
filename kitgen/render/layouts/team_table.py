"""A team's cards as one table on one page, for those who would rather not cut."""

from collections.abc import Sequence
from itertools import accumulate

from kitgen.game.deck import SUITS, free_throw_misses
from kitgen.render.canvas.color import text_on
from kitgen.render.canvas.page import title_band
from kitgen.render.canvas.paper import Box, across, beside, down, in_batches, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import signed
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.cards import words
from kitgen.render.cards.front import PlayerCard, by_team, chips_width, draw_chips
from kitgen.render.cards.ladder import Run, card_marks, draw_one_bit, runs
from kitgen.render.layouts.layout import Layout, draw_ruler
from kitgen.render.look import Look

# Column widths in points. The ladder takes the rest.
_PLAYER, _FREE_THROW, _MARKS = 152.0, 41.0, 54.0
_NARROWEST_DEFENSE, _WIDEST_DEFENSE = 62.0, 116.0
_DETAILS = 8.5  # the size of small words, where the rows leave room
_GUTTER = 3.0  # between suits
_BAND, _HEADINGS, _FOOT = 24.0, 14.0, 27.0
_LOWEST_ROW, _ROOMY_ROW, _HIGHEST_ROW = 16.5, 28.0, 44.0
_KEY = (
    "↺ keep the ball   ◥ takes 1 bit, not 2   ⌂ 5–6♣ may be +2 at home   ★ +3 on a called three   "
    "⋮ a missed three in the box score   * partly estimated"
)


def team_tables_pdf(cards: Sequence[PlayerCard], look: Look, layout: Layout) -> bytes:
    """Draw each team's cards as the rows of a table."""
    pdf = Pdf(look, "Player cards, a team to a page", look.paper.size.turned)
    page = layout.room_on(pdf.size)
    table = page.strip(_FOOT, page.height - _FOOT - _BAND - _HEADINGS)
    for own in by_team(cards):
        for batch in in_batches(own, int(table.height / _LOWEST_ROW)):
            _page(pdf, page, table, batch)
            pdf.end_page()
    return pdf.finish()


def _page(pdf: Pdf, page: Box, table: Box, cards: Sequence[PlayerCard]) -> None:
    team = cards[0].team
    colors = pdf.look.colors(team)
    title_band(pdf, top_of(page, _BAND), team.title, team, share=1)
    claims = (chips for card in cards for chips in words.claim_rows(card.player.defense))
    needed = max((chips_width(pdf, chips, _DETAILS) + 4 for chips in claims), default=0)
    last = [_FREE_THROW, _MARKS, min(max(needed, _NARROWEST_DEFENSE), _WIDEST_DEFENSE)]
    widths = [_PLAYER, table.width - _PLAYER - sum(last), *last]
    player, ladder, *others = across(table.strip(table.height, _HEADINGS), widths)
    defense = f"{words.CLAIM} DEFENSE est." if team.defense_estimated else f"{words.CLAIM} DEFENSE"
    headings = ("POSITION AND PLAYER", "FT MISSES", "THREES", defense)
    for column, heading in zip((player, *others), headings, strict=True):
        pdf.text(column.x + 3, column.y + 3.5, heading, "display", 8, colors.strong)
    ladders = [runs(card.player.card.ladder()) for card in cards]
    suit_widths = _suit_widths(pdf, ladders, ladder.width)
    for suit, x, width in zip(SUITS, accumulate((ladder.x, *suit_widths)), suit_widths, strict=False):
        pdf.text(x + (width - _GUTTER) / 2, ladder.y + 2.5, suit, size=13, align="center")
    for at, row in enumerate(down(table, len(cards), min(_HIGHEST_ROW, table.height / len(cards)))):
        columns = across(row, widths)
        for column in (row._replace(width=_PLAYER - _GUTTER), *columns[2:]):
            pdf.box(column, None if at % 2 else colors.pale)
        _ladder(pdf, columns[1], ladders[at], suit_widths)
        _row(pdf, columns, cards[at])
    pdf.fitted(page._replace(y=table.y - 11, height=9), _KEY, size=SMALLEST)
    draw_ruler(pdf, page.x + 2, page.y + 1)


def _least_width(pdf: Pdf, run: Run, with_suit: bool = False) -> float:
    label, cards = _run_words(run, with_suit)
    return 3 + SMALLEST * max(pdf.look.type.width(label, "display", 1), pdf.look.type.width(cards, "body", 1))


def _run_words(run: Run, with_suit: bool) -> tuple[str, str]:
    label = words.SHORT_LABELS.get(run.outcome, words.LABELS[run.outcome])
    return label, (str(run.span) if with_suit else run.span.ranks) + run.sign


def _suit_widths(pdf: Pdf, ladders: Sequence[Sequence[Run]], width: float) -> list[float]:
    """A column for each suit, wide enough for every player; or none, if the page is too narrow for that."""
    least = [
        _GUTTER
        + max(sum(_least_width(pdf, run) for run in each if run.span.suit == suit) for each in ladders)
        for suit in SUITS
    ]
    spare = (width - sum(least)) / len(SUITS)
    return [each + spare for each in least] if spare >= 0 else []


def _ladder(pdf: Pdf, box: Box, ladder: Sequence[Run], suit_widths: Sequence[float]) -> None:
    """Without suit columns, each range names its own suit."""
    theme, x, with_suit = pdf.look.theme, box.x, not suit_widths
    groups = [ladder] if with_suit else [[run for run in ladder if run.span.suit == suit] for suit in SUITS]
    for group, width in zip(groups, suit_widths or [box.width], strict=True):
        least = [_least_width(pdf, run, with_suit) for run in group]
        spare = (width - _GUTTER - sum(least)) / sum(run.length for run in group)
        for run, needed in zip(group, least, strict=True):
            cell = box._replace(x=x, width=needed + spare * run.length)
            ground = theme.ground(run.outcome)
            pdf.box(cell, ground, theme.ink, 0.3)
            if run.outcome.bits == 1:
                draw_one_bit(pdf, cell, 3, text_on(ground))
            upper, lower = _lines(cell.inset(1.4, 0.5), 2)
            label, cards = _run_words(run, with_suit)
            pdf.fitted(upper, label, "display", upper.height * 0.9, text_on(ground), "center")
            pdf.fitted(lower, cards, "body", lower.height * 0.8, text_on(ground), "center")
            x = cell.right
        x += _GUTTER


def _lines(box: Box, count: int) -> list[Box]:
    """So many lines of text, gathered at the middle of a box."""
    return down(box.inset(0, max(box.height - 12 * count, 0) / 2), count)


def _row(pdf: Pdf, columns: Sequence[Box], card: PlayerCard) -> None:
    team, player, figures = card
    name, _, free_throw, marks, defense = (beside(column.inset(1, 0), 2) for column in columns)
    muted, strong = pdf.look.theme.muted, pdf.look.colors(team).strong
    pdf.fitted(name._replace(width=15), words.position_letters(player.positions[0]), "display", 12, strong)
    name = name._replace(x=name.x + 17, width=name.width - 19)
    first, second, *third = _lines(name, 3 if name.height >= _ROOMY_ROW else 2)
    size = first.height * 0.88
    small = max(SMALLEST, min(_DETAILS, first.height * 0.72))
    pdf.fitted(first, f"{player.name}*" if figures.estimated else player.name, "display", size)
    about = (words.other_positions(player.positions), figures.season, "house card" if player.house else "")
    pdf.fitted(second, " · ".join(filter(None, about)), size=small)
    for line in third:
        season = [f"{figure} {heading}" for heading, figure in words.short_line(player.source)[:3]]
        draft = f"draft {signed(figures.draft_value, 1)}"
        pdf.fitted(line, " · ".join([*season, draft]), size=small, color=muted)
    misses = words.cards_named(free_throw_misses(player.free_throw)).split(", ")
    for line, text in zip(_lines(free_throw, len(misses)), misses, strict=True):
        pdf.fitted(line, text or "never", "bold", size)
    marked = card_marks(player.card)
    signs = [sign for sign in (words.CALLED_THREE, words.WAS_A_THREE) if marked[sign]]
    for line, sign in zip(_lines(marks, 2), signs, strict=False):
        pdf.fitted(line, f"{sign} {words.cards_named(marked[sign])}", size=small)
    claims = words.claim_rows(player.defense)
    for line, chips in zip(_lines(defense, len(claims) or 1), claims, strict=False):
        draw_chips(pdf, line, chips, _DETAILS)
