"""Draw a gift: its cover, the two pages of the basic game, and the full game if that follows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from pypdf import PdfReader

from kitgen.game.basic import BasicGame, BasicPlayer
from kitgen.game.kit import Kit
from kitgen.game.team import Player, Team
from kitgen.model.printed_numbers import player_figures
from kitgen.render.basic.page import draw_basic_game
from kitgen.render.basic.players import draw_portrait
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.markdown import Markdown
from kitgen.render.canvas.page import Flow, draw_ball, draw_heading, height_of
from kitgen.render.canvas.paper import Box, across, below, find_paper, top_of
from kitgen.render.canvas.pdf import Pdf, bind, outline, read_pdf
from kitgen.render.cards.front import PlayerCard, draw_chart_card, draw_front
from kitgen.render.cards.words import GAME
from kitgen.render.layouts.layout import load_layout
from kitgen.render.layouts.sheets import card_sheets_pdf
from kitgen.render.look import Look
from kitgen.render.order import DEFAULT_LAYOUT
from kitgen.render.rulebook import rule_book_pdf
from kitgen.render.score_sheets import score_sheets_pdf
from kitgen.render.team_sheets import team_sheets_pdf

_MARGIN = 46.0
_CARD = find_paper("poker", "card").size
_HEAD = 62.0
_FOOT = 66.0
_GAP = 18.0
_LOGO_WIDTH = 150.0
_INDENT = 14.0  # of the letter
# The picture's height and the letter's type, which give way together to a longer letter.
_FITS = ((350, 14), (320, 13.5), (290, 13), (290, 11.5), (205, 11), (165, 10), (130, 9.5))
_MORE = "Ready for more?"


class Order(NamedTuple):
    """One gift, checked and ready to draw."""

    game: BasicGame  # in which their row is featured
    teams: tuple[Team, Team]  # theirs and its opponent, as they play the full game
    card: Player | None = None  # theirs in the full game; the public has none
    plain_game: BasicGame | None = None  # without its guest, if a phone can add the very same one
    name: str = ""  # of the person whom it is for, if that is known
    row: int = 0  # theirs in a list of subscribers
    edition: str = ""  # such as "No. 3 of 40"
    giver: str = ""
    letter: str = ""  # Markdown
    beside_card: str = ""  # Markdown, for the page that opens the full game, if that follows
    stamp: str = ""  # in hexadecimal; it changes with anything that would change the gift's pages

    @property
    def star(self) -> tuple[int, BasicPlayer]:
        """The side and the row that the cover shows: the featured one, or else the first."""
        rows = [(side, row) for side, page in enumerate(self.game.teams) for row in page.players]
        return max(rows, key=lambda each: each[1].featured)

    @property
    def names(self) -> list[str]:
        """Those of the teams and the players, who include the person whom it is for."""
        players = [row.player for page in self.game.teams for row in page.players]
        if self.beside_card:
            players += [player for team in self.teams for player in team.players]
        return [*(page.title for page in self.game.teams), *(player.name for player in players)]


class GiftDrawer:
    """Draws the gifts of one edition. What they share is drawn once, and bound into each."""

    def __init__(self, kit: Kit, look: Look, whole_teams: Sequence[str]) -> None:
        """Only the players whom a plan uses get cards, unless their team is named in `whole_teams`."""
        self._kit, self._look, self._whole_teams = kit, look, whole_teams
        self.layout = load_layout(DEFAULT_LAYOUT, look.templates)
        self.rules = self.score_sheets = b""
        self._read = cache(read_pdf)
        self._cards = lru_cache(maxsize=1)(self._draw_cards)
        self._team_sheets = lru_cache(maxsize=8)(self._draw_team_sheets)

    def add_full_game(self, teams: tuple[Team, Team], lessons: bool) -> None:
        """Draw the rule book, whose examples come from these teams, and the score sheets."""
        self.rules = rule_book_pdf(self._kit, self._look, teams, lessons=lessons)
        self.score_sheets = score_sheets_pdf(self._kit, self._look, lessons=lessons)

    def draw(self, order: Order) -> tuple[bytes, int]:
        """Return the PDF and how many pages its letter takes. One team's gifts are quickest in a row."""
        look = self._look.among(order.teams)
        pdf = Pdf(look, ": ".join(filter(None, (look.title or GAME, order.name))))
        pdf.canvas.setKeywords(order.stamp)
        letter_pages = _draw_cover(pdf, order)
        draw_basic_game(pdf, order.game)
        if not self.rules:
            return pdf.finish(), letter_pages
        parts: dict[str, bytes | PdfReader] = {
            "Letter and basic game": pdf.finish(),
            _MORE: self._draw_opening(order, look),
            "Rules": self._read(self.rules),
            "Player cards": self._cards(*(team.name for team in order.teams)),
            "Team sheets": self._team_sheets(order.teams),
            "Score sheets": self._read(self.score_sheets),
        }
        return bind(pdf.title, parts, order.stamp), letter_pages

    def _draw_opening(self, order: Order, look: Look) -> bytes:
        """The page that opens the full game, with the card of the person whom the gift is for."""
        pdf, team = Pdf(look, _MORE), order.teams[0]
        flow = Flow(pdf, lambda _: [draw_heading(pdf, _MORE, "The full game").inset(2 * _GAP)])
        flow.new_page()
        flow.pour(Markdown(look, flow.room.width, 14 * look.theme.type_scale).strips(order.beside_card))
        if order.card:
            figures_shown = player_figures(self._kit, team, order.card)
            if order.card.grades:  # the card says so itself
                figures_shown = replace(figures_shown, estimated=())
            flow.skip(2 * _GAP)
            room = flow.take(look.card.height)
            with pdf.at(room.center - look.card.width / 2, room.y):
                pdf.path(outline(Box(0, 0, *look.card)), stroke=look.theme.ink, dash=3)
                draw_front(pdf, PlayerCard(team, order.card, figures_shown))
        pdf.end_page()
        return pdf.finish()

    def _draw_cards(self, *names: str) -> PdfReader:
        teams = [self._as_printed(self._kit.team(name)) for name in names]
        cards = [PlayerCard.of(self._kit, team, player) for team in teams for player in team.players]
        return read_pdf(card_sheets_pdf(cards, self._look.among(teams), self.layout))

    def _draw_team_sheets(self, teams: tuple[Team, Team]) -> PdfReader:
        printed = list(map(self._as_printed, teams))
        return read_pdf(team_sheets_pdf(self._kit, self._look.among(teams), printed))

    def _as_printed(self, team: Team) -> Team:
        """Leave out those whom the plan never plays, so that the sheet names nobody who has no card."""
        if team.name in self._whole_teams:
            return team
        time = team.plan.time_on_floor()
        substitutes = tuple(tuple(name for name in names if time[name]) for names in team.plan.substitutes)
        players = tuple(player for player in team.players if time[player.name])
        return replace(team, players=players, plan=replace(team.plan, substitutes=substitutes))


def _draw_cover(pdf: Pdf, order: Order) -> int:
    """Draw the giver, the star, the letter and how to start. Returns the pages that the letter takes."""
    look, page = pdf.look, Box(0, 0, *pdf.size).inset(_MARGIN)
    body = Box(page.x, page.y + _FOOT + _GAP, page.width, page.height - _HEAD - _FOOT - 2 * _GAP)
    for height, size in _FITS:
        room = below(body, height + _GAP)._replace(x=body.x + _INDENT, width=body.width - 2 * _INDENT)
        strips = Markdown(look, room.width, size * look.theme.type_scale, as_typed=True).strips(order.letter)
        if height_of(strips) <= room.height:
            break

    def pour_letter(into: Pdf) -> int:
        flow = Flow(
            into, lambda number: [room if number == 1 else room._replace(y=page.y, height=page.height)]
        )
        flow.new_page()
        flow.pour(strips)
        into.end_page()
        return flow.pages

    pages = 1 if height_of(strips) <= room.height else pour_letter(Pdf(look, ""))
    _draw_head(pdf, top_of(page, _HEAD), order)
    _draw_star(pdf, top_of(body, height), order)
    _draw_steps(pdf, page._replace(height=_FOOT), order, pages)
    return pour_letter(pdf)


def _draw_head(pdf: Pdf, box: Box, order: Order) -> None:
    look, words = pdf.look, box._replace(width=box.width - _HEAD)
    if look.mark:
        words = box._replace(width=box.width - _LOGO_WIDTH - _GAP)
        pdf.picture(look.mark, box._replace(x=box.right - _LOGO_WIDTH, width=_LOGO_WIDTH), anchor="e")
    else:
        draw_ball(pdf, box.right - 26, box.middle, 26)
    pdf.fitted(top_of(words, 44), look.title or GAME, "display", 38, look.theme.accent)
    line = " · ".join(filter(None, (order.giver and f"A gift from {order.giver}", order.edition)))
    pdf.fitted(words._replace(height=18), line or "A game for you", "bold", 13, look.theme.muted)


def _draw_star(pdf: Pdf, box: Box, order: Order) -> None:
    """Their name on a pale court, beside their card or, if the letter leaves no room, their portrait."""
    look, (side, row) = pdf.look, order.star
    own, other = order.game.teams[side], order.game.teams[1 - side]
    colors = look.colors(own.team)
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
            draw_chart_card(pdf, _CARD, own.team, row.player, row.chart)
    else:
        portrait = box.inset(12)._replace(width=box.height * 0.7)
        draw_portrait(pdf, portrait, own.team, row.player)
        left = portrait.right
    words = Box(left + 24, box.middle - 62, box.right - left - 42, 124)
    billing = "STARRING" if order.game.terms.kids else "FEATURING"  # a real player may have a small part
    pdf.fitted(top_of(words, 16), billing if row.featured else "COACHED BY", "display", 14, look.theme.accent)
    pdf.fitted(top_of(below(words, 16), 70), order.name or "You", "display", 46, colors.strong)
    pdf.fitted(words._replace(y=words.y + 17, height=20), own.title, "bold", 16)
    pdf.fitted(words._replace(height=18), f"against {other.title}", "body", 14)


def _draw_steps(pdf: Pdf, box: Box, order: Order, letter_pages: int) -> None:
    theme, (side, _) = pdf.look.theme, order.star
    own, other = letter_pages + 1 + side, letter_pages + 2 - side
    share, alone = ("", "") if order.game.terms.kids else (", or one to share", ", or play alone")
    rest = (
        "The rest is the full game, for another day." if order.beside_card else "There is nothing to cut out."
    )
    steps = (
        (f"Print pages 1 to {letter_pages + 2}", f"They are all you need. {rest}"),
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
