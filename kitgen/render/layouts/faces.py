"""The two faces of a card: the full game's, or in a look for children a portrait over a chart."""

from kitgen.game.basic import ShotChart
from kitgen.game.team import Player, Team
from kitgen.model.basic.kids import kids_charts
from kitgen.render.basic.chart import draw_chart
from kitgen.render.basic.portrait import draw_portrait
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.page import draw_ball
from kitgen.render.canvas.paper import Box, Size, below, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards import back, front
from kitgen.render.cards.back import draw_court
from kitgen.render.cards.front import PlayerCard, face


def draw_front(pdf: Pdf, card: PlayerCard) -> None:
    if pdf.look.kids:
        draw_chart_card(pdf, pdf.look.card, card.team, card.player, kids_charts(card.team)[card.player.name])
    else:
        front.draw_front(pdf, card)


def draw_back(pdf: Pdf, card: PlayerCard, bleed: float = 0) -> None:
    (_draw_kids_back if pdf.look.kids else back.draw_back)(pdf, card, bleed)


def draw_chart_card(pdf: Pdf, size: Size, team: Team, player: Player, chart: ShotChart) -> None:
    """A player's picture, name and chart in the basic game, and no figure by which to judge anyone."""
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
    words = band.inset(5)
    name = words._replace(y=band.y + 12.5 * scale, height=19 * scale)
    pdf.fitted(name, player.name, "display", 17 * scale, colors.on_band, "center")
    number = f"#{player.number} · " * bool(player.number)
    under = look.type.first_that_fits([number + team.title, number + team.name], "bold", words.width)
    pdf.fitted(
        words._replace(y=band.y + 3, height=9 * scale), under, "bold", 8 * scale, colors.on_band, "center"
    )


def _draw_kids_back(pdf: Pdf, card: PlayerCard, bleed: float) -> None:
    """The team's court, and a place for an autograph."""
    look, (team, player, _) = pdf.look, card
    colors, (safe, scale) = look.colors(team), face(look.card)
    ground, radius = (Box(0, 0, *look.card).inset(-bleed), 0) if bleed and look.theme.solid else (safe, 5)
    inner = safe.inset(8)
    pdf.repeated(("back", colors, ground), lambda: draw_court(pdf, ground, colors, inner.middle, radius))
    disc = Box(inner.center - 36 * scale, inner.top - 88 * scale, 72 * scale, 72 * scale)
    if logo := look.logo(team):
        pdf.box(disc, WHITE, colors.strong, 1, disc.width / 2)
        pdf.picture(logo, disc.inset(11 * scale))
    else:
        draw_ball(pdf, disc.center, disc.middle, disc.width / 2)
    name = inner._replace(y=inner.y + 72 * scale, height=28 * scale)
    pdf.fitted(name, player.name, "display", 20 * scale, colors.on_band, "center")
    title = name._replace(y=inner.y + 54 * scale, height=18 * scale)
    pdf.fitted(title, team.title, "bold", 10 * scale, colors.on_band, "center")
    pdf.box(inner._replace(height=48 * scale), WHITE, colors.strong, radius=4)
    pdf.line(inner.x + 8, inner.y + 13, inner.right - 8, inner.y + 13)
    pdf.text(inner.center, inner.y + 4, "My autograph", "italic", 7.5, look.theme.muted, "center")
