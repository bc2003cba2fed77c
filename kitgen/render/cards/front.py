"""The front of a card: name band, ladder, free throws and defense, and his real line."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kitgen.game.basic import ShotChart
from kitgen.game.deck import free_throw_misses
from kitgen.game.figures import PlayerFigures
from kitgen.game.kit import Kit
from kitgen.game.lessons import Lesson
from kitgen.game.team import Player, Team
from kitgen.model.basic.charts import kids_charts
from kitgen.model.printed_numbers import player_figures
from kitgen.render.basic.players import draw_chart, draw_portrait
from kitgen.render.canvas.color import WHITE, readable, text_on
from kitgen.render.canvas.paper import INCH, Box, Size, below, beside, down, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import signed
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST
from kitgen.render.cards import words
from kitgen.render.cards.ladder import card_marks, cell_of, draw_ladder
from kitgen.render.look import Colors

SAFE = INCH / 8  # nothing is printed nearer to the cut, but on a card for a sleeve
POKER_HEIGHT = 3.5 * INCH  # the card that the lengths here are given for
_CORNER = 30.0


class PlayerCard(NamedTuple):
    team: Team
    player: Player
    figures: PlayerFigures

    @classmethod
    def of(cls, kit: Kit, team: Team, player: Player) -> "PlayerCard":
        """Work out what a player's card prints."""
        return cls(team, player, player_figures(kit, team, player))


def by_team(cards: Iterable[PlayerCard]) -> list[list[PlayerCard]]:
    """Group the cards by team, in the order in which the teams first come."""
    teams: dict[str, list[PlayerCard]] = {}
    for card in cards:
        teams.setdefault(card.team.name, []).append(card)
    return list(teams.values())


def teams_of(cards: Iterable[PlayerCard]) -> list[Team]:
    """List the teams that these cards belong to."""
    return [own[0].team for own in by_team(cards)]


class Areas(NamedTuple):
    band: Box
    ladder: Box
    panel: Box
    footer: Box
    scale: float  # of heights and type


def face(card: Size) -> tuple[Box, float]:
    """Return the printed part of a card, and its scale. A card under poker size loses only white edge."""
    short = max(POKER_HEIGHT - card.height, 0)
    return Box(0, 0, *card).inset(SAFE + 0.5 - short / 2), (card.height + short) / POKER_HEIGHT


@cache
def areas(card: Size) -> Areas:
    """Divide the front of a card of this size into its parts."""
    safe, scale = face(card)
    footer = safe._replace(height=19 * scale)
    panel = safe._replace(y=footer.top + 1.5 * scale, height=31 * scale)
    band = safe._replace(y=safe.top - 32 * scale, height=32 * scale)
    bottom = panel.top + 3 * scale
    return Areas(band, safe._replace(y=bottom, height=band.y - bottom), panel, footer, scale)


def place_of(card: Size, playing_card: int) -> Box:
    """Return that playing card's cell on the front of a player's card of this size."""
    return cell_of(areas(card).ladder, playing_card)


def draw_front(pdf: Pdf, card: PlayerCard) -> None:
    """Draw a card's front. In a look for children it is a portrait over a chart."""
    team, player, figures = card
    if pdf.look.kids:
        draw_chart_card(pdf, pdf.look.card, team, player, kids_charts(team)[player.name])
        return
    look, place = pdf.look, areas(pdf.look.card)
    colors = look.colors(team)
    number = f"#{player.number}" if player.number else ""
    subtitles = [
        " · ".join(filter(None, (shown, title, "" if figures.season in title else figures.season)))
        for title in (team.title, team.short_title)
        for shown in (number, "")
    ]
    photo = look.photo(team, player)
    picture, trim = photo or look.logo(team), team.second_color
    positions = words.positions_shown(player)
    draw_band(pdf, colors, player.name, subtitles, positions, picture, crop=bool(photo), trim=trim)
    home_cards = max(row.home_cards for row in team.plan.stretches)
    draw_ladder(pdf, place.ladder, player.card.ladder(), card_marks(player.card, home_cards))
    pdf.box(place.panel, colors.pale, radius=3)
    _defense(pdf, place, colors, card)
    _footer(pdf, place, card)


def draw_lesson_card(pdf: Pdf, lesson: Lesson) -> None:
    """Draw the one card that both teams read in a lesson."""
    place, colors = areas(pdf.look.card), pdf.look.colors()
    if lesson.counts_bits:
        draw_band(pdf, colors, "Standard player", ["The one card of lessons 3 and 4"])
    else:
        draw_band(pdf, colors, f"Lesson {lesson.number}", ["One card for both teams"])
    panel = place.footer._replace(height=17 * place.scale)
    bottom = panel.top + 3 * place.scale
    ladder = place.ladder._replace(y=bottom, height=place.band.y - bottom)
    draw_ladder(pdf, ladder, lesson.table, {}, bits=lesson.counts_bits)
    pdf.box(panel, colors.pale, radius=3)
    _free_throw(pdf, panel, place.scale, colors, lesson.free_throw_misses)


def draw_band(
    pdf: Pdf,
    colors: Colors,
    name: str,
    subtitles: Sequence[str],
    positions: Sequence[int] = (),
    picture: Path | None = None,
    *,
    crop: bool = False,
    trim: str = "",
) -> None:
    """Draw the head of a card. The first of the subtitles that fits is used. `trim` colors the corner."""
    band, *_, scale = areas(pdf.look.card)
    pdf.box(band, colors.band, None if pdf.look.theme.solid else colors.strong, 1, radius=4)
    left, right = band.x + 6, band.right - 5
    inner = band.inset(2.5)
    if picture:
        tile = inner._replace(width=27)
        with pdf.inside(tile, radius=2):
            pdf.box(tile, WHITE)
            pdf.picture(picture, tile if crop else tile.inset(1.5), crop=crop)
        left = tile.right + 4
    if positions:
        tile = inner._replace(x=inner.right - _CORNER * scale**0.5, width=_CORNER * scale**0.5)
        _positions(pdf, tile, colors, positions, trim)
        right = tile.x - 3
    room = band._replace(x=left, width=right - left)
    pdf.fitted(room.strip(12 * scale, 18 * scale), name, "display", 15.5 * scale, colors.on_band)
    subtitle = pdf.look.type.first_that_fits(subtitles, "body", room.width)
    pdf.fitted(room.strip(2.6 * scale, 9 * scale), subtitle, "body", 7.8 * scale, colors.on_band)


def _positions(pdf: Pdf, tile: Box, colors: Colors, positions: Sequence[int], trim: str) -> None:
    """His own position, large, over the others that he may play."""
    _, scale = face(pdf.look.card)
    if pdf.look.theme.solid:
        pdf.box(tile, trim or WHITE, radius=2)
        ink = readable(colors.band, trim or WHITE) if text_on(trim or WHITE) != WHITE else WHITE
    else:
        pdf.box(tile, colors.pale, trim or None, 1.2, radius=2)
        ink = colors.strong
    also = words.other_positions(positions)
    own = top_of(tile, tile.height - 9 * scale) if also else tile
    pdf.fitted(own, words.position_letters(positions[0]), "display", 14 * scale, ink, "center")
    under = tile.inset(0.3, 0).strip(1.6 * scale, 8 * scale)
    pdf.fitted(under, also, "display", SMALLEST * scale**0.5, ink, "center")


def _heading(pdf: Pdf, row: Box, scale: float, colors: Colors, text: str) -> Box:
    """Start a row of the panel, and return the room that is left in it."""
    size = SMALLEST * scale**0.5
    pdf.text(row.x + 3, row.middle - size * CAP_HEIGHT / 2, text, "display", size, colors.strong)
    return beside(row.inset(1.5, 0), 6.1 * size - 1.5)


def _free_throw(pdf: Pdf, row: Box, scale: float, colors: Colors, misses: Iterable[int]) -> None:
    room = _heading(pdf, row, scale, colors, "FREE THROW")
    pdf.fitted(room, words.free_throw_words(misses), "bold", min(9 * scale, row.height * 0.82))


def _defense(pdf: Pdf, place: Areas, colors: Colors, card: PlayerCard) -> None:
    """The panel's rows: free throws, then his claims, on one row if they fit."""
    panel, scale = place.panel.inset(0.8), place.scale
    claims = words.claim_rows(card.player.defense)
    together = [claim for row in claims for claim in row]
    if chips_width(pdf, together, SMALLEST * scale) <= panel.width * 0.7:
        claims = [together]
    rows = down(panel, 1 + len(claims))
    _free_throw(pdf, rows[0], scale, colors, free_throw_misses(card.player.free_throw))
    heading = "DEFENSE est." if card.team.defense_estimated else f"DEFENSE {words.CLAIM}"
    room = _heading(pdf, rows[1], scale, colors, heading)
    if not together:
        pdf.fitted(room, "no claims", "body", 9 * scale, pdf.look.theme.muted)
        return
    for row, chips in zip(rows[1:], claims, strict=True):
        draw_chips(pdf, room._replace(y=row.y), chips, 8.5 * scale)


def chips_width(pdf: Pdf, claims: Sequence[words.Claim], size: float) -> float:
    """Measure claims that stand side by side."""
    return size * sum(pdf.look.type.width(str(claim), "display", 1) + 0.9 for claim in claims)


def draw_chips(pdf: Pdf, row: Box, claims: Sequence[words.Claim], largest: float) -> None:
    """Draw one or more claims side by side, each in its result's color."""
    size = max(SMALLEST, min(largest, row.height * 0.76, row.width / chips_width(pdf, claims, 1)))
    widths = [pdf.look.type.width(str(claim), "display", size) for claim in claims]
    spare = min(0.9 * size, (row.width - sum(widths)) / len(claims))
    x, height = row.x, min(row.height - 1, size * 1.35)
    for claim, width in zip(claims, widths, strict=True):
        ground = pdf.look.theme.ground(claim.outcome)
        chip = Box(x, row.middle - height / 2, width + spare * 0.7, height)
        pdf.box(chip, ground, pdf.look.theme.ink, 0.3, radius=2)
        pdf.centered(chip, str(claim), size, text_on(ground))
        x += width + spare


def _footer(pdf: Pdf, place: Areas, card: PlayerCard) -> None:
    footer, muted = place.footer, pdf.look.theme.muted
    estimated, step = card.figures.estimated, footer.height / 2
    size = max(SMALLEST, min(step * 0.84, 7.8 * place.scale, footer.width / 20))
    y = footer.top - (step + size * CAP_HEIGHT) / 2
    _real_line(pdf, footer, y, size, card.player)
    draft = signed(card.figures.draft_value, 1)
    width = pdf.text(footer.right, y - step, draft, "bold", size, align="right")
    width += pdf.text(footer.right - width, y - step, "Draft ", "body", size, muted, "right")
    room = footer._replace(width=footer.width - width - 4, height=step)
    if card.player.house:
        pdf.fitted(room, words.HOUSE_CARD, "bold", size)
    elif estimated:
        shorter = [
            f"Estimated: {', '.join(estimated[:shown])} and {len(estimated) - shown} more"
            for shown in range(len(estimated) - 1, 0, -1)
        ]
        whole = f"Estimated: {', '.join(estimated)}"
        text = pdf.look.type.first_that_fits([whole, *shorter, "Partly estimated"], "italic", room.width)
        pdf.fitted(room, text, "italic", size, muted)


def _real_line(pdf: Pdf, footer: Box, y: float, size: float, player: Player) -> None:
    """As many of his figures as there is room for, spread across the card."""
    type, muted = pdf.look.type, pdf.look.theme.muted
    shown = words.short_line(player.source)
    if not shown:
        pdf.text(footer.x, y, "Made from grades" if player.grades else "No statistics", "body", size, muted)
    widths = [
        type.width(figure, "bold", size) + type.width(f" {name}", "body", SMALLEST) for name, figure in shown
    ]
    while sum(widths) + 6 * (len(widths) - 1) > footer.width:
        widths.pop()
    gap = min(14, (footer.width - sum(widths)) / max(1, len(widths) - 1))
    x = footer.x
    for (name, figure), width in zip(shown, widths, strict=False):
        pdf.text(x + pdf.text(x, y, figure, "bold", size), y, f" {name}", "body", SMALLEST, muted)
        x += width + gap


def draw_chart_card(pdf: Pdf, size: Size, team: Team, player: Player, chart: ShotChart) -> None:
    """Draw a player's picture, name and chart in the basic game, and no figure by which to judge anyone."""
    look, (safe, scale) = pdf.look, face(size)
    colors = look.colors(team)
    draw_chart(pdf, safe._replace(height=48 * scale), chart)
    poster = top_of(safe, safe.height - 52 * scale)
    picture = top_of(poster, poster.height - 33 * scale)
    band = below(poster, picture.height)
    with pdf.inside(poster, radius=6):
        pdf.box(poster, colors.pale)
        # The portrait's own round corners lie under the band.
        photo = picture._replace(y=picture.y - 4, height=picture.height + 4)
        draw_portrait(pdf, photo if look.photo(team, player) else picture.inset(12 * scale), team, player)
        pdf.box(band, colors.band, colors.strong, 1)
    pdf.box(poster, stroke=colors.strong, weight=1, radius=6)
    room = band.inset(5, 0)
    name = room.strip(12.5 * scale, 19 * scale)
    pdf.fitted(name, player.name, "display", 17 * scale, colors.on_band, "center")
    number = f"#{player.number} · " if player.number else ""
    under = look.type.first_that_fits([number + team.title, number + team.short_title], "bold", room.width)
    pdf.fitted(room.strip(3, 9 * scale), under, "bold", 8 * scale, colors.on_band, "center")
