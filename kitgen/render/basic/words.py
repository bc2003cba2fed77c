"""The basic game's rules, and the other words on its pages. Their numbers are the engine's."""

from typing import NamedTuple

from kitgen.game.basic import CRUNCH_TURNS, RALLY_BEHIND, RALLY_WORDS, BasicGame, BasicTeam
from kitgen.game.deck import label, place
from kitgen.game.team import Player
from kitgen.render.cards.words import real_line
from kitgen.render.look import Look

CRUNCH_MARKS = ("1st", "2nd", "3rd")
EXAMPLE_RANK, EXAMPLE_SUIT = "7", "♦"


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
    fewest, most = RALLY_BEHIND
    return PageRules(
        steps=(
            Rule(
                "Shuffle",
                "A deck each, or share. No jokers; ace is low. Reshuffle after every quarter, or when empty.",
            ),
            Rule(
                "Take turns",
                "Pick a player with an empty box this quarter. Flip a card. Find it on that player’s chart. "
                "Write the points in the box (LOST or MISS: 0).",
            ),
            Rule(
                "Crunch time",
                f"After Q4, play {CRUNCH_TURNS} rounds with {CRUNCH_TURNS} different players. Each round, "
                f"the leader goes first (home, if tied). Behind by {fewest}–{most}? Your {RALLY_WORDS}. "
                "Most points wins. Tied? Reshuffle; replay crunch time.",
            ),
        ),
        circles=Rule("Circles", "last all game. Cross off any, even several a turn."),
        rebound=Rule("Rebound", "cancels your MISS. Your shooter flips again."),
        block=Rule("Block", "cancels their +2. Their shooter flips again."),
        score=Rule("Score", "Slash your new total."),
        last=Rule(
            "Alone?",
            "Each quarter, the other team picks players top to bottom, round and round "
            "(crunch time: as numbered). It spends circles whenever possible.",
        ),
    )


def _kids_rules(game: BasicGame, side: int) -> PageRules:
    uneven = game.teams[0].turns != game.teams[1].turns
    return PageRules(
        steps=(
            Rule(
                "Shuffle",
                "Take a deck of cards each. No jokers. Ace is lowest. "
                + ("You go first." if side else "They go first."),
            ),
            Rule(
                "Take turns",
                "Pick a player. Flip a card. Find it on that player’s chart. Write the points in one of "
                "their plain boxes. MISS is 0." + " None left? Skip your turn." * uneven,
            ),
            Rule(
                "Star shots",
                f"Plain boxes all full? Shuffle. Take {CRUNCH_TURNS} more turns each, in any {CRUNCH_TURNS} "
                "★ boxes. Most points wins! A tie? Do this step again.",
            ),
        ),
        circles=Rule("Circles", "Each works once. Cross it off to use it."),
        rebound=Rule("Rebound", "You got a MISS? Flip again instead."),
        block=Rule("Block", "They got +2? They must flip again instead."),
        score=Rule("Score", "Cross off your new total."),
        last=Rule(
            "Just for fun!",
            "This is not a replay of real games. All charts are equally good. Alone? Play both pages.",
        ),
    )


def example_turn(team: BasicTeam) -> Rule:
    row, card = team.players[0], place(EXAMPLE_RANK, EXAMPLE_SUIT)
    run = next(run for run in row.chart.runs(EXAMPLE_SUIT) if card in run.cards)
    return Rule(
        "Like this",
        f"Pick {row.name.split()[0]}. You flip {label(card)}. In the {EXAMPLE_SUIT} row, "
        f"{EXAMPLE_RANK} is in {run.ranks}. That’s {run.result.label}. Write {run.result.points}!",
    )


def game_name(game: BasicGame, look: Look) -> str:
    return look.title or ("Card Basketball" if game.terms.kids else "Basketball: the basic game")


def screen_rules(game: BasicGame) -> list[Rule]:
    """For the HTML file, which does the shuffling and the writing itself."""
    printed = page_rules(game, 0)
    turns = Rule("Take turns", "Tap a player who has an empty box. A card flips, and lands on that chart.")
    crunch = printed.steps[-1]
    unshuffled = crunch._replace(text=crunch.text.replace("Reshuffle; r", "R").replace("Shuffle. ", ""))
    return [turns, printed.rebound, printed.block, unshuffled, *[printed.last] * game.terms.kids]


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
    start = [f"starting score: you {own.start}, them {other.start}"] * bool(own.start or other.start)
    league = f" ({other.league})" * (other.league != own.league and not game.terms.kids)
    return " · ".join([f"{where} {other.title}{league}", *terms(game), *start])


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
