"""The rule book, and the facts that its templates may print: plain data from the rules and played turns."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from kitgen.game.card import CLAIMABLE, Outcome
from kitgen.game.deck import HOME_CARDS, label, place
from kitgen.game.kit import Kit, kit_title
from kitgen.game.lessons import LESSON_RULES, LESSONS, Lesson
from kitgen.game.rules import END_GAME_BITS, MOST_OVERTIMES, SHORT_GAME_STRETCHES, STRETCHES, TIMEOUTS, Rules
from kitgen.game.team import Player, Team
from kitgen.game.text.words import listed, ordinal
from kitgen.model.printed_numbers import player_figures
from kitgen.render.canvas.markdown import Book
from kitgen.render.cards.front import PlayerCard
from kitgen.render.cards.words import LABELS, cards_named
from kitgen.render.look import Look
from kitgen.render.rulebook import illustrations
from kitgen.render.sheets.shapes import SIDE_LETTERS
from kitgen.sim.match import Turn, game_example, lesson_example

_QUICK_START_SCALE, _FULL_GAME_SCALE = 1.05, 1.02  # of their type, so that they fill one page and two
_SAMPLE_CARD = place("9", "♦")

Facts = dict[str, object]


def rule_book_pdf(kit: Kit, look: Look, teams: Sequence[Team] = (), *, lessons: bool = True) -> bytes:
    """Draw the rule book. Its examples show the first two of these teams, or of the printed ones."""
    home, away, *_ = {team.name: team for team in (*teams, *kit.printed_teams, *kit.teams)}.values()
    book = Book(look, "Rules", kit_title(kit))
    pdf, width = book.pdf, book.column_width
    turns = game_example(kit.rules, home, away)
    starters = map(home.player, home.plan.stretches[0].lineup)
    shown = max(
        starters, key=lambda each: (bool(each.defense.claims()), bool(each.card.called_threes), each.touches)
    )
    facts = game_facts(kit.rules, home, away, turns) | {
        "sample": _sample_reading(shown),
        "has_lessons": lessons,
        "several_seasons": len(kit.eras) > 1,
    }
    figures = {
        "card": illustrations.card(pdf, width, PlayerCard(home, shown, player_figures(kit, home, shown))),
        "table": illustrations.table(pdf, width, home, away),
        "marks": illustrations.marks(pdf, width, [turn for turn in turns if not turn.keeps_ball]),
    }
    book.add("rules/quick-start.md.j2", facts, figures, _QUICK_START_SCALE)
    book.add("rules/full-game.md.j2", facts, figures, _FULL_GAME_SCALE)
    if lessons:
        _add_lessons(book)
    return book.finish()


def _add_lessons(book: Book) -> None:
    facts, figures = [], {}
    for lesson in LESSONS:
        turns = lesson_example(lesson)
        facts.append(_lesson_facts(lesson, turns))
        figures[f"card-{lesson.number}"] = illustrations.lesson_card(book.pdf, lesson)
        figures[f"marks-{lesson.number}"] = illustrations.marks(
            book.pdf, book.column_width, turns, lesson.counts_bits
        )
    book.add("rules/lessons.md.j2", {"lessons": facts} | rules_facts(LESSON_RULES), figures)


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


def game_facts(rules: Rules, home: Team, away: Team, turns: Sequence[Turn]) -> Facts:
    """Return the rules' facts, with the teams and turns of the full game's example."""
    return rules_facts(rules) | {
        "home": {"name": home.title, "pace": home.pace},
        "away": {"name": away.title, "pace": away.pace},
        "length": turns[0].length,
        "turns": [_turn(_by_surname(turn)) for turn in turns],
    }


def _sample_reading(player: Player) -> Facts:
    return {"card": label(_SAMPLE_CARD), "result": LABELS[player.card.ladder()[_SAMPLE_CARD]]}


def _lesson_facts(lesson: Lesson, turns: Sequence[Turn]) -> Facts:
    return {
        "stretch": lesson.stretch_length,
        "free_throw_misses": cards_named(lesson.free_throw_misses),
        "threes": cards_named(card for card, each in enumerate(lesson.table) if each is Outcome.THREE),
        "turns": [_turn(turn) for turn in turns],
    }


def _by_surname(turn: Turn) -> Turn:
    player, defender = (name.split(maxsplit=1)[-1] for name in (turn.player, turn.defender))
    return replace(turn, player=player, defender=defender)


def _turn(turn: Turn) -> Facts:
    return asdict(turn) | {
        "ball": SIDE_LETTERS[turn.side],
        "card": "" if turn.card is None else label(turn.card),
        "result": LABELS[turn.outcome],
        "free_throws": ", ".join(
            f"{label(card)}\xa0{'in' if good else 'out'}" for card, good in turn.free_throws
        ),
        "score": "–".join(map(str, turn.score)),
    }
