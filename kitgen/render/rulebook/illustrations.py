"""The rule book's pictures. Its cards and its score sheet are drawn by the code that draws the real ones."""

from collections.abc import Sequence

from kitgen.game.lessons import Lesson
from kitgen.game.rules import POSITIONS
from kitgen.game.team import Team
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.markdown import Figure
from kitgen.render.canvas.paper import INCH, MM, Box, Size, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import prose
from kitgen.render.cards.back import draw_little_card
from kitgen.render.cards.front import SAFE, PlayerCard, areas, draw_front, draw_lesson_card
from kitgen.render.look import Colors
from kitgen.render.sheets.shapes import draw_clock_line, draw_die
from kitgen.render.sheets.team_sheets import MARKER
from kitgen.sim.match import Turn

_TRIM = SAFE / 2  # of the white edge of a card
_SHEET, _PLAYING_CARD = Size(11 * INCH, 8.5 * INCH), Size(2.5 * INCH, 3.5 * INCH)
_GAP = INCH / 5  # between things on the table
_SIGNS = (
    "↺ keep the ball",
    "◥ takes 1 bit",
    "⌂ may be +2 at home",
    "★ ⋮ not needed yet",
)


def _edge(pdf: Pdf) -> Box:
    return Box(0, 0, *pdf.look.card).inset(_TRIM)


def _frame(pdf: Pdf) -> None:
    pdf.box(_edge(pdf), stroke=pdf.look.theme.muted, weight=0.7, radius=7)


def lesson_card(pdf: Pdf, lesson: Lesson) -> Figure:
    """Show a lesson's card at its true size."""

    def draw() -> None:
        with pdf.at(-_TRIM, -_TRIM):
            _frame(pdf)
            draw_lesson_card(pdf, lesson)

    return Figure(_edge(pdf).width, _edge(pdf).height, draw)


def card(pdf: Pdf, width: float, shown: PlayerCard) -> Figure:
    """Show a real card at its true size, with a note beside each part."""
    place, edge, accent = areas(pdf.look.card), _edge(pdf), pdf.look.theme.accent
    notes = {
        place.band.middle + 8: "The player’s position.",
        place.ladder.top
        - 10: "The ladder. The suit picks the column, and the rank picks the row. Ace is low.",
        place.ladder.y + 56 * place.scale: "\n".join(_SIGNS),
        place.panel.top - 7: "Free throws, and the cards claimed on defense.",
        place.footer.y + 14: "The real season, per game.",
    }

    def draw() -> None:
        with pdf.at(-_TRIM, -_TRIM):
            _frame(pdf)
            draw_front(pdf, shown)
            for y, note in notes.items():
                pdf.line(place.band.right + 1, y, edge.right + 7, y, accent, 0.8)
                pdf.circle(edge.right + 7, y, 1.6, accent)
                room = Box(edge.right + 12, 0, width - edge.width - 12, y + 4.5)
                for line in note.split("\n"):
                    room = prose(pdf, room, line, 8 * pdf.look.theme.type_scale)

    return Figure(width, edge.height, draw)


def table(pdf: Pdf, width: float, home: Team, away: Team) -> Figure:
    """Show the table from above, all to one scale. Lengths are the real ones until they are drawn."""
    theme, size = pdf.look.theme, pdf.look.card
    cards_end = 2 * (_SHEET.width + _GAP)
    cards_start = cards_end - POSITIONS * (size.width + _GAP / 2)
    middle = MARKER + size.height + 2 * _GAP  # where the two rows meet
    whole = Size(cards_end + _SHEET.height + 2 * _GAP, 2 * middle + _SHEET.height + _GAP)
    scale, caption = width / whole.width, 12.0

    def drawn(x: float, y: float, size: Size) -> Box:
        return Box(x * scale, caption + y * scale, size.width * scale, size.height * scale)

    def sheet(box: Box, colors: Colors, title: str) -> None:
        pdf.box(box, WHITE, theme.muted)
        pdf.box(top_of(box.inset(2), 5), colors.band, colors.strong, radius=1)
        pdf.fitted(box.inset(3), title, "display", 8.5, None, "center")

    def side(team: Team, name: str, far: bool) -> None:
        colors, row = pdf.look.colors(team), team.plan.stretches[0]
        sheet(
            drawn(_SHEET.width + 2 * _GAP if far else _GAP, 2 * middle, _SHEET), colors, f"{name} team sheet"
        )
        y = middle + _GAP / 4 if far else middle - _GAP / 4 - size.height
        piles = [
            drawn(cards_start - at * (_PLAYING_CARD.width + 2 * _GAP), y, _PLAYING_CARD) for at in (1, 2)
        ]
        for pile, ground in zip(piles, (WHITE, colors.band), strict=True):
            pdf.box(pile, ground, theme.ink, radius=1.5)
        pdf.fitted(piles[1]._replace(x=1, width=piles[1].x - 3), f"{name} deck", "bold", 7, None, "right")
        for at, player in enumerate(row.lineup):
            x = cards_start + at * (size.width + _GAP / 2)
            card = drawn(x, y, size)
            with pdf.at(card.center, card.y, scale=min(card.width / 100, card.height / 140)):
                draw_little_card(pdf, team.player(player).card.ladder(), colors)
            faces = [face for face, read in enumerate(row.die, 1) if read == at + 1]
            beside = y + size.height + _GAP / 2 if far else y - _GAP / 2 - MARKER
            for place, face in enumerate(faces):
                left = x + size.width / 2 + (place - len(faces) / 2) * MARKER
                draw_die(
                    pdf, drawn(left, beside, Size(MARKER, MARKER)), face, colors.strong, solid=theme.solid
                )

    def draw() -> None:
        pdf.box(drawn(0, 0, whole), theme.wash, theme.line, radius=3)
        side(home, "Home’s", far=False)
        side(away, "Visitors’", far=True)
        sheet(drawn(cards_end + _GAP, _GAP, _SHEET.turned), pdf.look.colors(), "Score sheet")
        inches, centimeters = (" × ".join(f"{each / unit:.0f}" for each in whole) for unit in (INCH, 10 * MM))
        words = f"Both coaches sit along this edge. To scale: about {inches} inches, or {centimeters} cm."
        pdf.fitted(Box(0, 0, width, caption - 1), words, "italic", 8, theme.muted, "center")

    return Figure(width, caption + whole.height * scale, draw)


def marks(pdf: Pdf, width: float, turns: Sequence[Turn], counts_bits: bool = True) -> Figure:
    """Show the first boxes of a score sheet, as they stand after these turns."""
    boxes = [turn.clock if counts_bits else (turn.clock + 1) // 2 for turn in turns]
    pencilled = {
        (turn.side, box): str(turn.score[turn.side]) if turn.points else "–"
        for turn, box in zip(turns, boxes, strict=True)
    }
    numbers = range(1, min(max([*boxes, 9]), int(width / 12)) + 1)
    return Figure(width, 32, lambda: draw_clock_line(pdf, Box(0, 1, width, 30), numbers, pencilled))
