"""What the rules' templates may print: plain data, taken from the rules and from turns that were played."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from kitgen.game.card import CLAIMABLE, Outcome
from kitgen.game.deck import HOME_CARDS, label, place
from kitgen.game.lessons import LESSON_RULES, Lesson
from kitgen.game.rules import (
    END_GAME_BITS,
    MOST_OVERTIMES,
    SHORT_GAME_STRETCHES,
    STRETCHES,
    TIMEOUTS,
    Rules,
)
from kitgen.game.team import Player, Team
from kitgen.game.text.words import listed, ordinal
from kitgen.render.cards.words import LABELS, cards_named
from kitgen.render.sheets.shapes import SIDE_LETTERS
from kitgen.sim.match import Turn

_SAMPLE_CARD = place("9", "♦")

Facts = dict[str, object]


def rules_facts(rules: Rules) -> Facts:
    return {
        "rules": asdict(rules),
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
        "team_spares": TIMEOUTS,  # for templates that were written for earlier releases
        "short_game_from": STRETCHES - SHORT_GAME_STRETCHES + 1,
        "short_game_fouls": rules.short_game_fouls,
        "claimable": cards_named(CLAIMABLE).replace(",", " or"),
        "home_cards": [label(card) for card in HOME_CARDS],
    }


def game_facts(rules: Rules, home: Team, away: Team, turns: Sequence[Turn]) -> Facts:
    return rules_facts(rules) | {
        "home": {"name": home.title, "pace": home.pace},
        "away": {"name": away.title, "pace": away.pace},
        "length": turns[0].length,
        "turns": [_turn(_by_surname(turn)) for turn in turns],
    }


def sample_reading(player: Player) -> Facts:
    return {"card": label(_SAMPLE_CARD), "result": LABELS[player.card.ladder()[_SAMPLE_CARD]]}


def lesson_rules() -> Facts:
    return rules_facts(LESSON_RULES)


def lesson_facts(lesson: Lesson, turns: Sequence[Turn]) -> Facts:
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
