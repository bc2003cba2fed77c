"""The rule book's pictures. Its cards and its score sheet are drawn by the code that draws the real ones."""

from collections.abc import Sequence

from kitgen.game.lessons import Lesson
from kitgen.game.rules import POSITIONS
from kitgen.game.team import Team
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.prose import Figure
from kitgen.render.canvas.tables import prose
from kitgen.render.cards.art import draw_little_card
from kitgen.render.cards.front import SAFE, PlayerCard, areas, draw_front, draw_lesson_card
from kitgen.render.sheets.shapes import centered, draw_clock_line, draw_die
from kitgen.sim.match import Turn

_TRIM = SAFE / 2  # of the white edge of a card
_PITCH = 36.0  # from one little card to the next
_SIGNS = (
    "↺ keep the ball",
    "◥ takes 1 bit",
    "⛨ ask the defender",
    "⌂ may be +2 at home",
    "★ ⋮ not needed yet",
)


def _edge(pdf: Pdf) -> Box:
    return Box(0, 0, *pdf.look.card).inset(_TRIM)


def _frame(pdf: Pdf) -> None:
    pdf.box(_edge(pdf), stroke=pdf.look.theme.muted, weight=0.7, radius=7)


def lesson_card(pdf: Pdf, lesson: Lesson) -> Figure:
    def draw() -> None:
        with pdf.at(-_TRIM, -_TRIM):
            _frame(pdf)
            draw_lesson_card(pdf, lesson)

    return Figure(_edge(pdf).width, _edge(pdf).height, draw)


def card(pdf: Pdf, width: float, shown: PlayerCard) -> Figure:
    """A real card at its true size, with a note beside each part."""
    place, edge, accent = areas(pdf.look.card), _edge(pdf), pdf.look.theme.accent
    notes = {
        place.band.middle + 8: "Position, and others that are allowed.",
        place.ladder.top
        - 10: "The ladder. The suit picks the column, and the rank picks the row. Ace is low.",
        place.ladder.y + 56 * place.scale: "\n".join(_SIGNS),
        place.panel.top - 7: "Free throws, and the cards claimed on defense.",
        place.footer.y + 13: "The real season, and limits for coaches.",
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
    """Two team sheets, and between them the ten cards with their markers, position against position."""
    theme, height = pdf.look.theme, 122.0

    def side(team: Team, name: str, up: int) -> None:
        colors, row = pdf.look.colors(team), team.plan.stretches[0]
        sheet = Box(-2.3 * _PITCH, up * 52 - 7, 4.6 * _PITCH, 14)
        pdf.box(sheet, colors.band, colors.strong, radius=2)
        centered(pdf, sheet, f"{name} team sheet", 8, colors.on_band)
        deck = Box(-up * 3.05 * _PITCH - 13, up * 24 - 18, 26, 36)
        for lift in (-2, 0):
            pdf.box(deck._replace(x=deck.x - lift, y=deck.y + lift), WHITE, theme.ink, radius=3)
        centered(pdf, deck, "Deck", 8)
        for position, player in enumerate(row.lineup, 1):
            x = (position - (POSITIONS + 1) / 2) * _PITCH
            with pdf.at(x, up * 22 - 20.3, scale=0.29):
                draw_little_card(pdf, team.player(player).card.ladder(), colors)
            faces = [face for face, read in enumerate(row.die, 1) if read == position]
            step = min(12, 32 / max(len(faces), 1))
            for at, face in enumerate(faces):
                marker = Box(x + (at - len(faces) / 2) * step + 0.5, up * 22 - 19, step - 1, step - 1)
                draw_die(pdf, marker, face, theme.ink)

    def draw() -> None:
        with pdf.at(width / 2, height / 2):
            side(home, "Home", -1)
            side(away, "Visitors’", 1)

    return Figure(width, height, draw)


def marks(pdf: Pdf, width: float, turns: Sequence[Turn], counts_bits: bool = True) -> Figure:
    """The first boxes of a score sheet, as they stand after these turns."""
    boxes = [turn.clock if counts_bits else (turn.clock + 1) // 2 for turn in turns]
    pencilled = {
        (turn.side, box): str(turn.score[turn.side]) if turn.points else "–"
        for turn, box in zip(turns, boxes, strict=True)
    }
    numbers = range(1, min(max(max(boxes), 9), int(width / 12)) + 1)
    return Figure(width, 32, lambda: draw_clock_line(pdf, Box(0, 1, width, 30), numbers, pencilled))
