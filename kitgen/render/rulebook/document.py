"""The rule book: a quick start, the lessons and the full rules, from templates/rules/."""

from collections.abc import Sequence

from kitgen.game.kit import Kit, kit_title
from kitgen.game.lessons import LESSONS
from kitgen.game.team import Team
from kitgen.model.printed_numbers import player_figures
from kitgen.render.cards.front import PlayerCard
from kitgen.render.look import Look
from kitgen.render.rulebook import illustrations
from kitgen.render.rulebook.chapters import Book
from kitgen.render.rulebook.facts import game_facts, lesson_facts, lesson_rules, sample_reading
from kitgen.sim.examples import game_example, lesson_example

_QUICK_START_SCALE, _FULL_GAME_SCALE = 1.08, 1.02  # of their type, so that they fill one page and two


def rule_book_pdf(kit: Kit, look: Look, teams: Sequence[Team] = (), *, lessons: bool = True) -> bytes:
    """The pictures and the full game's example show the first two of these teams, or of the printed ones."""
    home, away, *_ = {team.name: team for team in (*teams, *kit.printed_teams, *kit.teams)}.values()
    book = Book(look, "Rules", kit_title(kit))
    pdf, width = book.pdf, book.column_width
    turns = game_example(kit.rules, home, away)
    starters = map(home.player, home.plan.stretches[0].lineup)
    shown = max(
        starters, key=lambda each: (bool(each.defense.claims()), bool(each.card.called_threes), each.touches)
    )
    facts = game_facts(kit.rules, home, away, turns) | {
        "sample": sample_reading(shown),
        "has_lessons": lessons,
        "several_seasons": len(kit.eras) > 1,
    }
    figures = {
        "card": illustrations.card(pdf, width, PlayerCard(home, shown, player_figures(kit, home, shown))),
        "table": illustrations.table(pdf, width, home, away),
        "marks": illustrations.marks(pdf, width, [turn for turn in turns if not turn.keeps_ball]),
    }
    book.add("rules/quick-start.md.j2", facts, figures, _QUICK_START_SCALE)
    if lessons:
        _add_lessons(book)
    book.add("rules/full-game.md.j2", facts, figures, _FULL_GAME_SCALE)
    return book.finish()


def _add_lessons(book: Book) -> None:
    facts, figures = [], {}
    for lesson in LESSONS:
        turns = lesson_example(lesson)
        facts.append(lesson_facts(lesson, turns))
        figures[f"card-{lesson.number}"] = illustrations.lesson_card(book.pdf, lesson)
        figures[f"marks-{lesson.number}"] = illustrations.marks(
            book.pdf, book.column_width, turns, lesson.counts_bits
        )
    book.add("rules/lessons.md.j2", {"lessons": facts} | lesson_rules(), figures)
