"""All that an off-season needs at the table: its rules, its cards and the teams' ledgers."""

from collections.abc import Sequence

from kitgen.game.card import Outcome
from kitgen.game.deck import RANKS, label
from kitgen.game.kit import Kit
from kitgen.game.leagues.dynasty import Dynasty
from kitgen.league.dynasty.ledger import Ledger
from kitgen.league.dynasty.off_season_rules import OffSeasonRules
from kitgen.render.canvas.binding import bind
from kitgen.render.canvas.tables import signed
from kitgen.render.league.improvement_cards import improvement_cards
from kitgen.render.league.ledger_sheets import ledger_sheets
from kitgen.render.look import Look
from kitgen.render.rulebook.chapters import Book


def off_season_pdf(
    look: Look, kit: Kit, dynasty: Dynasty, rules: OffSeasonRules, ledgers: Sequence[Ledger]
) -> bytes:
    book = Book(look, "The off-season", dynasty.title, size=10)
    book.add(
        "league/off-season.md.j2", _facts(kit, dynasty, rules) | {"example": _example(rules, ledgers[0])}
    )
    parts = {
        "Rules": book.finish(),
        "Improvement cards": improvement_cards(look, rules.deck),
        "Ledgers": ledger_sheets(look, dynasty, ledgers),
    }
    return bind(f"The off-season: {dynasty.title}", parts)


def _facts(kit: Kit, dynasty: Dynasty, rules: OffSeasonRules) -> dict[str, object]:
    quoted = ("years", "young_until", "pile", "hand", "budget", "most_marks", "worst_gamble")
    return {name: getattr(rules, name) for name in quoted} | {
        "deck": len(rules.deck),
        "line": bool(dynasty.draft_line),
        "reprinted": bool(dynasty.past),
        "sent_back": rules.sent_back(len(kit.teams)),
        "offense": [signed(marks) for marks in rules.offense],
        "defense": [signed(marks) for marks in rules.defense],
        "bands": [100 * at // len(rules.bust_numbers) for at in range(len(rules.bust_numbers))],
        "busts": [RANKS[-number] for number in rules.bust_numbers],
    }


def _example(rules: OffSeasonRules, ledger: Ledger) -> dict[str, object] | None:
    card = next((each for each in rules.deck if (each.offense, each.defense, each.risk) == (1, 0, 0)), None)
    able = (
        each for each, _ in ledger.rows if card and each.player.card.miss and rules.fits(card, each.career)
    )
    if not (card and (member := next(able, None))):
        return None
    return {
        "name": member.player.name,
        "touches": member.touches,
        "card": card.name,
        "bust": rules.bust_numbers[len(rules.bust_numbers) // 2],
        "first_miss": label(member.player.card.ladder().index(Outcome.MISS)),
    }
