"""The basic game's rules, and the other words on its pages. Their numbers are the engine's."""

from typing import NamedTuple

from kitgen.game.basic import CRUNCH_TURNS, RALLY_BEHIND, BasicGame, BasicTeam
from kitgen.game.deck import label, place
from kitgen.game.team import Player
from kitgen.render.cards.words import real_line
from kitgen.render.look import Look

CRUNCH_MARKS = ("1st", "2nd", "3rd")
EXAMPLE_CARD = place("2", "♠")


class Rule(NamedTuple):
    heading: str
    text: str


class PageRules(NamedTuple):
    """Every rule of the game, as one coach's page words it."""

    steps: tuple[Rule, Rule, Rule]
    circles: Rule
    rebound: Rule
    block: Rule
    score: Rule
    last: Rule  # at the foot of the page


def page_rules(game: BasicGame, side: int) -> PageRules:
    if game.terms.kids:
        return _kids_rules(game, side)
    short, (fewest, most) = game.terms.short, RALLY_BEHIND
    return PageRules(
        steps=(
            Rule(
                "Shuffle",
                "a deck each, or share one. No jokers; ace is low. "
                f"Reshuffle after {'the' if short else 'each'} quarter, and if it runs out.",
            ),
            Rule(
                "Take turns",
                "Pick a player with an empty box this quarter. Flip a card and find it on that chart. "
                "Write the points (LOST, MISS: 0) in the box.",
            ),
            Rule(
                "Crunch time",
                f"{CRUNCH_TURNS} rounds, {CRUNCH_TURNS} different players. Each round, the leader shoots "
                f"first (level: home). Down {fewest} to {most}? Read ♦ as ♠. Ends tied? "
                "Shuffle and replay it.",
            ),
        ),
        circles=Rule("Circles", "last all game. Cross off anyone’s, even several in one turn."),
        rebound=Rule("Rebound", "cancels your MISS. Same shooter flips again."),
        block=Rule("Block", "cancels their +2. Same shooter flips again."),
        score=Rule("Score", "Slash your new total."),
        last=Rule(
            "Alone?",
            "Each quarter, the other team goes down its page, one box a player, and round again. "
            f"It spends circles at once. Crunch time: {', '.join(CRUNCH_MARKS)}.",
        ),
    )


def _kids_rules(game: BasicGame, side: int) -> PageRules:
    uneven = game.teams[0].turns != game.teams[1].turns
    return PageRules(
        steps=(
            Rule(
                "Shuffle",
                "a deck of cards each. No jokers. Ace counts as 1. Out of cards? Shuffle again. "
                + ("You go first." if side else "They go first."),
            ),
            Rule(
                "Take turns",
                "Pick a player. Flip a card. Find it on their chart. Write the points in an empty box."
                + " No boxes left? Skip." * uneven,
            ),
            Rule(
                "Star shots",
                f"All full? Shuffle. Play {CRUNCH_TURNS} more rounds, in any {CRUNCH_TURNS} ★ boxes. Whoever "
                "leads starts each round (tied: home). Most points wins! A tie? Do it again.",
            ),
        ),
        circles=Rule("Circles", "Cross one off whenever you like."),
        rebound=Rule("Rebound", "Got a MISS? Flip again."),
        block=Rule("Block", "They got +2? They must flip again instead."),
        score=Rule("Score", "Cross off your new total."),
        last=Rule("Just for fun!", "The teams are even. This is not a replay of real games."),
    )


def example_turn(team: BasicTeam) -> Rule:
    row = team.players[0]
    result = row.chart.ladder()[EXAMPLE_CARD]
    return Rule(
        "Like this",
        f"Pick {row.name}. You flip {label(EXAMPLE_CARD)}. The ♠ row says {result.label}. "
        f"Write {result.points} in a box!",
    )


def game_name(game: BasicGame, look: Look) -> str:
    return look.title or ("Card Basketball" if game.terms.kids else "Basketball: the basic game")


def screen_rules(game: BasicGame) -> list[Rule]:
    """For the HTML file, which does the shuffling and the writing itself."""
    printed = page_rules(game, 0)
    turns = Rule("Take turns", "Tap a player who has an empty box. A card flips, and lands on that chart.")
    return [turns, printed.rebound, printed.block, printed.steps[-1], *[printed.last] * game.terms.kids]


def terms(game: BasicGame) -> list[str]:
    """How this game differs from a whole one at home."""
    if game.terms.kids:
        return []
    court = ["evenly matched"] if game.terms.handicap else ["neutral court"] * game.terms.neutral
    return court + ["last quarter only"] * game.terms.short


def meeting(game: BasicGame, side: int) -> str:
    """Whom this coach plays, and on what terms."""
    own, other = game.teams[side], game.teams[1 - side]
    where = "Against" if game.terms.neutral else "Away at" if side else "At home to"
    start = [f"you start with {own.start}, they with {other.start}"] * bool(own.start or other.start)
    return " · ".join([f"{where} {other.title}", *terms(game), *start])


def starter(quarter: int, side: int) -> str:
    return "you start" if quarter % 2 == side else "they start"


def season_line(player: Player) -> str:
    """Such as "17.2 pts · 4.1 reb", from whatever is known of his real season."""
    shown = real_line(player.source) if player.has_real_line else {}
    return " · ".join(f"{shown[each]} {each.lower()}" for each in ("PTS", "REB") if each in shown)


def initials(name: str) -> str:
    words = name.split()
    return (words[0][0] + words[-1][0] * (len(words) > 1)).upper()


def surname(name: str) -> str:
    """All but the first word, which keeps "Van Exel" and "Porter Jr." whole."""
    return name.strip().partition(" ")[2] or name
