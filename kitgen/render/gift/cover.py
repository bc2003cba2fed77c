"""A gift's cover, from the top: the giver, the game's name, its star, the letter, and how to start."""

from typing import NamedTuple

from kitgen.game.basic import BasicGame, BasicPlayer
from kitgen.render.basic.portrait import draw_portrait
from kitgen.render.basic.words import game_name
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.page import draw_ball
from kitgen.render.canvas.paper import Box, across, below, find_paper, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.prose import Prose, paginate
from kitgen.render.cards.front import PlayerCard
from kitgen.render.layouts.faces import draw_chart_card

_MARGIN = 46.0
_CARD = find_paper("poker", "card").size
_HEAD = 62.0
_FOOT = 66.0
_GAP = 18.0
_LOGO_WIDTH = 150.0
_INDENT = 14.0  # of the letter
# The picture's height and the letter's type, which give way together to a longer letter.
_FITS = ((350, 14), (320, 13.5), (290, 13), (290, 11.5), (205, 11), (165, 10), (130, 9.5))


class Front(NamedTuple):
    """All that is one person's own."""

    title: str  # their name, if it is known
    subtitle: str
    edition: str
    giver: str
    letter: str  # Markdown
    beside_card: str  # Markdown, for the page that opens the full game
    card: PlayerCard


def star_of(game: BasicGame) -> tuple[int, BasicPlayer]:
    """The side and the row of the player whom the game was made for."""
    return next((side, row) for side, team in enumerate(game.teams) for row in team.players if row.featured)


def draw_cover(pdf: Pdf, front: Front, game: BasicGame, more_follows: bool) -> int:
    """A letter that is too long even in small type runs on. Returns the number of pages, all ended."""
    page = Box(0, 0, *pdf.size).inset(_MARGIN)
    _head(pdf, top_of(page, _HEAD), front, game_name(game, pdf.look))
    body = Box(page.x, page.y + _FOOT + _GAP, page.width, page.height - _HEAD - _FOOT - 2 * _GAP)
    for height, size in _FITS:
        room = below(body, height + _GAP)._replace(x=body.x + _INDENT, width=body.width - 2 * _INDENT)
        prose = Prose(pdf.look, room.width, size * pdf.look.theme.type_scale, as_typed=True)
        first, *later = paginate(pdf, prose.flowables(front.letter), room, room._replace(height=page.height))
        if not later:
            break
    _star(pdf, top_of(body, height), front, game)
    _foot(pdf, page._replace(height=_FOOT), game, 1 + len(later), more_follows)
    for blocks, top in ((first, room.top), *((blocks, page.top) for blocks in later)):
        for block, drop in blocks:
            block.drawOn(pdf.canvas, room.x, top - drop)
        pdf.end_page()
    return 1 + len(later)


def _head(pdf: Pdf, box: Box, front: Front, title: str) -> None:
    look, words = pdf.look, box._replace(width=box.width - _HEAD)
    if look.mark:
        words = box._replace(width=box.width - _LOGO_WIDTH - _GAP)
        pdf.picture(look.mark, box._replace(x=box.right - _LOGO_WIDTH, width=_LOGO_WIDTH), anchor="e")
    else:
        draw_ball(pdf, box.right - 26, box.middle, 26)
    pdf.fitted(top_of(words, 44), title, "display", 38, look.theme.accent)
    line = " · ".join(filter(None, (front.giver and f"A gift from {front.giver}", front.edition)))
    pdf.fitted(words._replace(height=18), line or "A game for you", "bold", 13, look.theme.muted)


def _star(pdf: Pdf, box: Box, front: Front, game: BasicGame) -> None:
    """Their name on a pale court, beside their card or, if the letter leaves no room, their portrait."""
    look, (side, row), (team, player, _) = pdf.look, star_of(game), front.card
    colors, own, other = look.colors(team), game.teams[side], game.teams[1 - side]
    pdf.box(box, colors.pale, radius=12)
    with pdf.inside(box, radius=12):
        line, unit = mix(colors.pale, colors.strong, 0.13), box.height / 50
        pdf.circle(box.x + 5 * unit, box.middle, 36 * unit, stroke=line, weight=2)
        pdf.box(Box(box.x - 2, box.middle - 9 * unit, 26 * unit, 18 * unit), stroke=line, weight=2)
        pdf.circle(box.right, box.top, 12 * unit, stroke=line, weight=2)
    pdf.box(box, stroke=look.theme.accent, weight=1.5, radius=12)
    scale = (box.height - 34) / _CARD.height
    if scale >= 1:  # any smaller, and the card's type would be under its least size
        left = box.x + 22 + scale * _CARD.width
        with pdf.at(box.x + 28, box.y + 11, turn=3, scale=scale):
            pdf.box(Box(0, 0, *_CARD), WHITE, look.theme.line, 0.6, radius=9)
            draw_chart_card(pdf, _CARD, team, player, row.chart)
    else:
        portrait = box.inset(12)._replace(width=box.height * 0.7)
        draw_portrait(pdf, portrait, team, player)
        left = portrait.right
    words = Box(left + 24, box.middle - 62, box.right - left - 42, 124)
    name = front.title or "You"
    # Only children have equal boxes. Anyone else may have a small part.
    billing = "STARRING" if game.terms.kids else "FEATURING"
    pdf.fitted(top_of(words, 16), billing, "display", 14, look.theme.accent)
    pdf.fitted(top_of(below(words, 16), 70), name, "display", 46, colors.strong)
    pdf.fitted(words._replace(y=words.y + 17, height=20), own.title, "bold", 16)
    pdf.fitted(words._replace(height=18), f"against {other.title}", "body", 14)


def _foot(pdf: Pdf, box: Box, game: BasicGame, pages: int, more_follows: bool) -> None:
    theme, (side, _) = pdf.look.theme, star_of(game)
    own, other = pages + 1 + side, pages + 2 - side
    share, alone = ("", "") if game.terms.kids else (", or one to share", ", or play alone")
    rest = " The rest is the full game, for another day." * more_follows
    steps = (
        (f"Print pages 1 to {pages + 2}", f"They are all you need.{rest or ' There is nothing to cut out.'}"),
        ("Find playing cards", f"A deck for each side{share}. And a pencil."),
        (f"Take page {own}", f"The rules are on it. Give page {other} to a friend{alone}."),
    )
    pdf.line(box.x, box.top, box.right, box.top, theme.accent, 1.5)
    for number, (heading, text) in enumerate(steps, 1):
        column = across(below(box, 10), [1] * len(steps), 14)[number - 1]
        pdf.circle(column.x + 8, column.top - 8, 8, theme.accent)
        pdf.text(column.x + 8, column.top - 12, str(number), "display", 11.5, text_on(theme.accent), "center")
        pdf.text(column.x + 22, column.top - 12.5, heading, "display", 13.5)
        for at, line in enumerate(pdf.look.type.wrap(text, "body", 10.5, column.width)):
            pdf.text(column.x, column.top - 30 - 13 * at, line, "body", 10.5)
