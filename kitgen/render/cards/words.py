"""The words and signs on a card."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kitgen.game.card import Defense, Outcome, percent
from kitgen.game.deck import spans
from kitgen.game.line import Line
from kitgen.game.rules import POSITION_NAMES
from kitgen.game.team import Player

GAME = "Table basketball"
LABELS = {
    Outcome.THREE: "+3",
    Outcome.TWO: "+2",
    Outcome.SHOOTING_FOUL: "2 SHOTS",
    Outcome.FOUL: "FOUL",
    Outcome.TURNOVER: "TURN",
    Outcome.REBOUND_TWO: "REBOUND",
    Outcome.REBOUND_THREE: "REBOUND",
    Outcome.MISS: "MISS",
    Outcome.MISSED_THREE: "MISS 3",
    Outcome.BLOCK: "BLOCK",
    Outcome.STEAL: "STEAL",
}
SHORT_LABELS = {Outcome.REBOUND_TWO: "REB"}  # where a run of one card has no room

KEEP_BALL = "↺"
CLAIM = "⛨"
HOME = "⌂"
CALLED_THREE = "★"
WAS_A_THREE = "⋮"

POSITION_LETTERS = ("PG", "SG", "SF", "PF", "C")  # not numbers, which would be taken for faces of the die
HOUSE_CARD = "House card: changed on purpose"
_POSITIONS = dict(zip((*POSITION_LETTERS, "G", "F"), (*POSITION_NAMES, "Guard", "Forward"), strict=True))
_WHOLE_SUIT = "A–K"
_FEWEST_ATTEMPTS = 10  # for a percentage to be worth a place on the front


class Claim(NamedTuple):
    cards: str  # A–2♠
    outcome: Outcome

    def __str__(self) -> str:
        return f"{self.cards} {LABELS[self.outcome]}"


def cards_named(cards: Iterable[int]) -> str:
    """Name playing cards in few letters, such as "any ♥, A–6♣"."""
    found = spans(cards)
    whole = "".join(span.suit for span in found if span.ranks == _WHOLE_SUIT)
    parts = [str(span) for span in found if span.ranks != _WHOLE_SUIT]
    return ", ".join([f"any\xa0{whole}", *parts] if whole else parts)


def free_throw_words(misses: Iterable[int]) -> str:
    """Say on which cards a free throw misses."""
    return f"misses on {named}" if (named := cards_named(misses)) else "never misses"


def claim_rows(defense: Defense) -> list[list[Claim]]:
    """List his claims from the ace up: a row for ♠ and a row for ♣, if he has any there."""
    claims = defense.claims()
    rows: dict[str, list[Claim]] = {}
    for outcome in dict.fromkeys(claims.values()):
        for span in spans(card for card in claims if claims[card] is outcome):
            rows.setdefault(span.suit, []).append(Claim(str(span), outcome))
    return list(rows.values())


def position_name(player: Player) -> str:
    """Return his position in full, such as Point guard."""
    return _POSITIONS.get(player.position, player.position) or POSITION_NAMES[player.positions[0] - 1]


def position_letters(position: int) -> str:
    """Return a position's letters, such as PG for 1."""
    return POSITION_LETTERS[position - 1]


def positions_shown(player: Player) -> list[int]:
    """List where he may play. His real position comes first, even if the plan prefers another."""
    return sorted(player.positions, key=lambda each: position_letters(each) != player.position)


def other_positions(positions: Sequence[int]) -> str:
    """Say where a player may go besides the first of these, in few letters.

    >>> [other_positions(each) for each in ([5], [2, 1], [2, 1, 3], [4, 5, 3, 2], [1, 2, 3, 4, 5])]
    ['', 'or PG', 'or PG, SF', 'not PG', 'or any']
    """
    others = [position_letters(each) for each in dict.fromkeys(positions)][1:]
    barred = [letters for at, letters in enumerate(POSITION_LETTERS, 1) if at not in positions]
    if len(barred) < 2:
        return f"not {barred[0]}" if barred else "or any"
    return "or " + ", ".join(others) if others else ""


def real_line(line: Line, fewest_attempts: int = 1) -> dict[str, str]:
    """Return whatever the file gave of his season, a game, by its usual heading."""
    averages = {"MIN": "minutes", "PTS": "points", "REB": "rebounds", "AST": "assists"}
    averages |= {"STL": "steals", "BLK": "blocks", "TOV": "turnovers"}
    shooting = {
        "FG%": (line.field_goals, line.field_goal_attempts),
        "3P%": (line.threes, line.three_attempts),
        "FT%": (line.free_throws, line.free_throw_attempts),
    }
    shown = {"G": f"{line.games:.0f}"} if line.games else {}
    for heading, figure in averages.items():
        if (average := line.per_game(figure)) is not None:
            shown[heading] = f"{average:.1f}"
    for heading, (made, attempts) in shooting.items():
        if made is not None and attempts and attempts >= fewest_attempts:
            shown[heading] = f"{percent(made, attempts):.0f}"
    return shown


def short_line(line: Line) -> list[tuple[str, str]]:
    """List the headings and figures that matter most, in that order."""
    shown = real_line(line, _FEWEST_ATTEMPTS)
    return [(each, shown[each]) for each in ("PTS", "REB", "AST", "FG%", "3P%", "FT%") if each in shown]
