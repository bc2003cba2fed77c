"""The rule book: the facts that its templates may print, and its pictures.

The facts are plain data from the rules and from played turns. The cards and the score sheet in the pictures
are drawn by the code that draws the real ones.
"""

from collections.abc import Sequence
from dataclasses import asdict

from kitgen.game.card import CLAIMABLE, Outcome
from kitgen.game.deck import HOME_CARDS, label, place
from kitgen.game.kit import Kit, kit_title
from kitgen.game.lessons import LESSON_RULES, LESSONS, Lesson
from kitgen.game.rules import (
    END_GAME_BITS,
    MOST_OVERTIMES,
    POSITIONS,
    SHORT_GAME_STRETCHES,
    STRETCHES,
    TIMEOUTS,
    Rules,
)
from kitgen.game.team import Team
from kitgen.game.words import listed, ordinal
from kitgen.render.canvas.color import WHITE
from kitgen.render.canvas.markdown import Book
from kitgen.render.canvas.page import Strip
from kitgen.render.canvas.paper import INCH, MM, Box, Size, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import prose
from kitgen.render.cards.front import SAFE, PlayerCard, areas, draw_front, draw_lesson_card
from kitgen.render.cards.ladder import draw_little_card
from kitgen.render.cards.words import LABELS, cards_named
from kitgen.render.look import Colors, Look
from kitgen.render.score_sheets import SIDE_LETTERS, draw_clock_line
from kitgen.render.team_sheets import MARKER, draw_die
from kitgen.sim.match import Turn, game_example, lesson_example

_QUICK_START_SCALE, _FULL_GAME_SCALE = 1.05, 1.02  # of their type, so that they fill one page and two
_SAMPLE_CARD = place("9", "♦")
_TRIM = SAFE / 2  # of the white edge of a card
_SHEET, _PLAYING_CARD = Size(11 * INCH, 8.5 * INCH), Size(2.5 * INCH, 3.5 * INCH)
_GAP = INCH / 5  # between things on the table
_SIGNS = "↺ keep the ball\n◥ takes 1 bit\n⌂ may be +2 at home\n★ ⋮ not needed yet"

Facts = dict[str, object]


def rule_book_pdf(kit: Kit, look: Look, teams: Sequence[Team] = (), *, lessons: bool = True) -> bytes:
    """Draw the rule book. Its examples show the first two of these teams, or of the printed ones."""
    home, away, *_ = {team.name: team for team in (*teams, *kit.printed_teams, *kit.teams)}.values()
    book = Book(look, "Rules", kit_title(kit))
    turns = game_example(kit.rules, home, away)
    starters = map(home.player, home.plan.stretches[0].lineup)
    shown = max(
        starters, key=lambda each: (bool(each.defense.claims()), bool(each.card.called_threes), each.touches)
    )
    facts = rules_facts(kit.rules) | {
        "home": {"name": home.title, "pace": home.pace},
        "away": {"name": away.title, "pace": away.pace},
        "length": turns[0].length,
        "turns": [_turn_facts(turn) for turn in turns],
        "sample": {"card": label(_SAMPLE_CARD), "result": LABELS[shown.card.ladder()[_SAMPLE_CARD]]},
        "has_lessons": lessons,
        "several_seasons": len(kit.eras) > 1,
    }
    book.figures = {
        "card": _labeled_card(look, PlayerCard.of(kit, home, shown)),
        "table": _table_from_above(look, book.column_width, home, away),
        "marks": _marks([turn for turn in turns if not turn.keeps_ball]),
    }
    book.add("rules/quick-start.md.j2", facts, _QUICK_START_SCALE)
    book.add("rules/full-game.md.j2", facts, _FULL_GAME_SCALE)
    if lessons:
        add_lessons(book)
    return book.finish()


def add_lessons(book: Book) -> None:
    """Add the chapter of lessons, which is the same for every kit."""
    facts = []
    for lesson in LESSONS:
        turns = lesson_example(lesson)
        facts.append(_lesson_facts(lesson, turns))
        book.figures[f"card-{lesson.number}"] = _lesson_card(book.pdf.look, lesson)
        book.figures[f"marks-{lesson.number}"] = _marks(turns, lesson.counts_bits)
    book.add("rules/lessons.md.j2", {"lessons": facts} | rules_facts(LESSON_RULES))


def rules_facts(rules: Rules) -> Facts:
    """Return what any template may print of the rules."""
    return {
        "rules": asdict(rules) | {"foul_trouble": rules.foul_trouble},
        "nth": {name: ordinal(number) for name, number in vars(rules).items() if name.endswith("_from")},
        "period": rules.period_name,
        "period_stretches": rules.period_stretches,
        "period_starts": listed(range(1, STRETCHES + 1, rules.period_stretches)),
        "shuffles": listed(sorted({1, *rules.shuffle_before})),
        "stretches": STRETCHES,
        "second_half": STRETCHES // 2 + 1,
        "bits": {outcome.name.lower(): outcome.bits for outcome in Outcome},
        "end_game_bits": END_GAME_BITS,
        "most_overtimes": MOST_OVERTIMES,
        "timeouts": TIMEOUTS,
        "short_game_from": STRETCHES - SHORT_GAME_STRETCHES + 1,
        "short_game_fouls": rules.short_game_fouls,
        "claimable": cards_named(CLAIMABLE).replace(",", " or"),
        "home_cards": [label(card) for card in HOME_CARDS],
    }


def _lesson_facts(lesson: Lesson, turns: Sequence[Turn]) -> Facts:
    return {
        "stretch": lesson.stretch_length,
        "free_throw_misses": cards_named(lesson.free_throw_misses),
        "threes": cards_named(card for card, each in enumerate(lesson.table) if each is Outcome.THREE),
        "turns": [_turn_facts(turn) for turn in turns],
    }


def _turn_facts(turn: Turn) -> Facts:
    return asdict(turn) | {
        "player": turn.player.split(" ", 1)[-1],
        "defender": turn.defender.split(" ", 1)[-1],
        "ball": SIDE_LETTERS[turn.side],
        "card": "" if turn.card is None else label(turn.card),
        "result": LABELS[turn.outcome],
        "free_throws": ", ".join(
            f"{label(card)}\xa0{'in' if good else 'out'}" for card, good in turn.free_throws
        ),
        "score": "–".join(map(str, turn.score)),
    }


def _lesson_card(look: Look, lesson: Lesson) -> Strip:
    """Show a lesson's card at its true size."""
    edge = Box(0, 0, *look.card).inset(_TRIM)

    def draw(pdf: Pdf, box: Box) -> None:
        with pdf.at(box.center - edge.center, box.y - _TRIM):
            pdf.box(edge, stroke=look.theme.muted, weight=0.7, radius=7)
            draw_lesson_card(pdf, lesson)

    return Strip(edge.height, draw)


def _labeled_card(look: Look, shown: PlayerCard) -> Strip:
    """Show a real card at its true size, with a note beside each part."""
    (band, ladder, panel, footer, scale), edge = areas(look.card), Box(0, 0, *look.card).inset(_TRIM)
    notes = {
        band.middle + 8: "The player’s position.",
        ladder.top - 10: "The ladder. The suit picks the column, and the rank picks the row. Ace is low.",
        ladder.y + 56 * scale: _SIGNS,
        panel.top - 7: "Free throws, and the cards claimed on defense.",
        footer.y + 14: "The real season, per game.",
    }

    def draw(pdf: Pdf, box: Box) -> None:
        with pdf.at(box.x - _TRIM, box.y - _TRIM):
            pdf.box(edge, stroke=look.theme.muted, weight=0.7, radius=7)
            draw_front(pdf, shown)
            for y, note in notes.items():
                pdf.line(band.right + 1, y, edge.right + 7, y, look.theme.accent, 0.8)
                pdf.circle(edge.right + 7, y, 1.6, look.theme.accent)
                room = Box(edge.right + 12, 0, box.width - edge.width - 12, y + 4.5)
                for line in note.split("\n"):
                    room = prose(pdf, room, line, 8 * look.theme.type_scale)

    return Strip(edge.height, draw)


def _table_from_above(look: Look, width: float, home: Team, away: Team) -> Strip:
    """Show the table, all to one scale. Lengths are the real ones until they are drawn."""
    theme, size = look.theme, look.card
    cards_end = 2 * (_SHEET.width + _GAP)
    cards_start = cards_end - POSITIONS * (size.width + _GAP / 2)
    middle = MARKER + size.height + 2 * _GAP  # where the two rows meet
    whole = Size(cards_end + _SHEET.height + 2 * _GAP, 2 * middle + _SHEET.height + _GAP)
    scale, caption = width / whole.width, 12.0

    def drawn(x: float, y: float, size: Size) -> Box:
        return Box(x * scale, y * scale, size.width * scale, size.height * scale)

    def sheet(pdf: Pdf, box: Box, colors: Colors, title: str) -> None:
        pdf.box(box, WHITE, theme.muted)
        pdf.box(top_of(box.inset(2), 5), colors.band, colors.strong, radius=1)
        pdf.fitted(box.inset(3), title, "display", 8.5, None, "center")

    def side(pdf: Pdf, team: Team, name: str, far: bool) -> None:
        colors, row = pdf.look.colors(team), team.plan.stretches[0]
        left = _SHEET.width + 2 * _GAP if far else _GAP
        sheet(pdf, drawn(left, 2 * middle, _SHEET), colors, f"{name} team sheet")
        y = middle + _GAP / 4 if far else middle - _GAP / 4 - size.height
        for at, ground in enumerate((WHITE, colors.band), 1):  # the discards, and the deck
            pile = drawn(cards_start - at * (_PLAYING_CARD.width + 2 * _GAP), y, _PLAYING_CARD)
            pdf.box(pile, ground, theme.ink, radius=1.5)
        pdf.fitted(pile._replace(x=1, width=pile.x - 3), f"{name} deck", "bold", 7, None, "right")
        for at, player in enumerate(row.lineup):
            x = cards_start + at * (size.width + _GAP / 2)
            card = drawn(x, y, size)
            with pdf.at(card.center, card.y, scale=min(card.width / 100, card.height / 140)):
                draw_little_card(pdf, team.player(player).card.ladder(), colors)
            faces = [face for face, read in enumerate(row.die, 1) if read == at + 1]
            beside = y + size.height + _GAP / 2 if far else y - _GAP / 2 - MARKER
            for nth, face in enumerate(faces):
                left = x + size.width / 2 + (nth - len(faces) / 2) * MARKER
                draw_die(pdf, drawn(left, beside, Size(MARKER, MARKER)), face, colors.strong, theme.solid)

    def draw(pdf: Pdf, box: Box) -> None:
        inches, centimeters = (" × ".join(f"{each / unit:.0f}" for each in whole) for unit in (INCH, 10 * MM))
        words = f"Both coaches sit along this edge. To scale: about {inches} inches, or {centimeters} cm."
        pdf.fitted(box.strip(0, caption - 1), words, "italic", 8, theme.muted, "center")
        with pdf.at(box.x, box.y + caption):
            pdf.box(drawn(0, 0, whole), theme.wash, theme.line, radius=3)
            side(pdf, home, "Home’s", far=False)
            side(pdf, away, "Visitors’", far=True)
            sheet(pdf, drawn(cards_end + _GAP, _GAP, _SHEET.turned), look.colors(), "Score sheet")

    return Strip(caption + whole.height * scale, draw)


def _marks(turns: Sequence[Turn], counts_bits: bool = True) -> Strip:
    """Show the first boxes of a score sheet, as they stand after these turns."""
    boxes = [turn.clock if counts_bits else (turn.clock + 1) // 2 for turn in turns]
    pencilled = {
        (turn.side, box): str(turn.score[turn.side]) if turn.points else "–"
        for turn, box in zip(turns, boxes, strict=True)
    }

    def draw(pdf: Pdf, box: Box) -> None:
        numbers = range(1, min(max([*boxes, 9]), int(box.width / 12)) + 1)
        draw_clock_line(pdf, box.inset(0, 1), numbers, pencilled)

    return Strip(32, draw)
