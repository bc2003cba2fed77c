"""The cover: one design for a page, a booklet and the front of the box."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.game.kit import Kit, kit_title
from kitgen.game.team import Team
from kitgen.game.text.words import counted
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.heading import draw_ball
from kitgen.render.canvas.paper import INCH, Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.art import draw_court, draw_little_card
from kitgen.render.cards.front import PlayerCard, teams_of
from kitgen.render.look import Look

GAME = "Table basketball"
MARGIN = INCH / 3
_FAN = ((0, 0), (-56, 17), (56, -17))  # each little card's shift and turn; the first lies on top


class Cover(NamedTuple):
    title: str
    subtitle: str
    cards: Sequence[PlayerCard]  # the three most used are fanned out on it
    team: Team | None = None  # whose color and logo it wears


def cover_of(kit: Kit, cards: Sequence[PlayerCard]) -> Cover:
    teams = teams_of(cards)
    count = counted(len(cards), "player card")
    if len(teams) == 1:
        return Cover(teams[0].title, f"{kit_title(kit)} · {count}", cards, teams[0])
    who = " and ".join(team.title for team in teams) if len(teams) == 2 else f"{len(teams)} teams"
    return Cover(kit_title(kit), f"{who} · {count}", cards)


def draw_cover(pdf: Pdf, box: Box, cover: Cover, radius: float = 0) -> None:
    colors, unit = pdf.look.colors(cover.team), box.width / 100
    foot = box.y + box.height * 0.45  # of the picture; the words are below
    draw_court(pdf, box, colors, foot - 6 * unit, radius)
    stars = sorted(cover.cards, key=lambda card: -card.player.touches)[: len(_FAN)]
    size = min(unit * 0.3, (box.top - foot) / 190)
    with pdf.at(box.center, foot + 8 * unit, scale=size):
        for (shift, turn), card in reversed(list(zip(_FAN, stars, strict=False))):
            with pdf.at(shift, 0 if turn else 8, turn):
                draw_little_card(pdf, card.player.card.ladder(), pdf.look.colors(card.team))
    if logo := cover.team and pdf.look.logo(cover.team):
        pdf.circle(box.center, foot + 6 * unit, 10 * unit, WHITE, colors.strong)
        pdf.picture(logo, Box(box.center - 7 * unit, foot - unit, 14 * unit, 14 * unit))
    else:
        draw_ball(pdf, box.center, foot + 6 * unit, 9 * unit)
    room = Box(box.x + 7 * unit, box.y, 86 * unit, foot - 8 * unit - box.y)

    def write(text: str, style: Style, size: float, bottom: float, height: float) -> None:
        line = room._replace(y=room.y + bottom * room.height, height=height * room.height)
        pdf.fitted(line, text, style, size * unit, colors.on_band, "center")

    write(GAME.upper(), "bold", 3.6, 0.8, 0.14)
    write(cover.title, "display", 13, 0.33, 0.47)
    write(cover.subtitle, "body", 3.6, 0.08, 0.25)


def cover_pdf(cover: Cover, look: Look) -> bytes:
    pdf = Pdf(look, cover.title)
    draw_cover(pdf, Box(0, 0, *pdf.size).inset(MARGIN), cover, radius=10)
    return pdf.finish()
