"""The basic game's rules, and the other words on its pages. Their numbers are the engine's."""

from typing import NamedTuple

from kitgen.game.basic import CRUNCH_TURNS, RALLY_BEHIND, RALLY_WORDS, BasicGame, BasicTeam
from kitgen.game.deck import label, place
from kitgen.game.team import Player
from kitgen.render.cards.words import real_line
from kitgen.render.layouts.cover import GAME
from kitgen.render.look import Look

CRUNCH_MARKS = ("1st", "2nd", "3rd")
CHART_KEY = "+1 = free throw · LOST = turnover"
EXAMPLE_RANK, EXAMPLE_SUIT = "7", "♦"


class Rule(NamedTuple):
    heading: str
    text: str


JUST_FOR_FUN = Rule("Just for fun!", "This is not a replay of real games. All charts are worth the same.")


class PageRules(NamedTuple):
    """Every rule of the game, as the pages word it."""

    steps: tuple[Rule, Rule, Rule]
    circles: Rule
    rebound: Rule
    block: Rule
    score: Rule
    last: Rule  # at the foot of the page


def page_rules(game: BasicGame) -> PageRules:
    if game.terms.kids:
        return _kids_rules(game)
    fewest, most = RALLY_BEHIND
    return PageRules(
        steps=(
            Rule(
                "Shuffle",
                "A deck each, or share. No jokers; ace is low. Reshuffle after every quarter, or when empty.",
            ),
            Rule(
                "Take turns",
                "Pick a player. Flip a card. Find its suit, then rank, on that chart. Write the points "
                "(LOST, MISS: 0) in that player’s box. Fill all the quarter’s boxes.",
            ),
            Rule(
                "Crunch time",
                f"After Q4: {CRUNCH_TURNS} rounds, different shooters. The current leader starts each round "
                f"(tied: home). While trailing by {fewest} to {most}, your {RALLY_WORDS}. "
                "Highest total wins. Tied? Reshuffle; add another crunch time.",
            ),
        ),
        circles=Rule("Circles", "each work once a game, for any shooter, even several a turn."),
        rebound=Rule("Rebound", "cancels your MISS. Your shooter flips again."),
        block=Rule("Block", "cancels their +2. Their shooter flips again."),
        score=Rule("Score", "Slash your new total."),
        last=Rule(
            "Alone?",
            "Each quarter, the other team loops down its page, one box a player "
            "(crunch time: as numbered). It spends circles whenever possible.",
        ),
    )


def _kids_rules(game: BasicGame) -> PageRules:
    uneven = game.teams[0].turns != game.teams[1].turns
    return PageRules(
        steps=(
            Rule(
                "Shuffle",
                "Take a deck each. No jokers. Cards go A, 2 to 10, J, Q, K. "
                f"First turn: {game.teams[1].title}.",
            ),
            Rule(
                "Take turns",
                "Pick a player. Flip a card. Find it on the chart. Write the points in one of that player’s "
                "plain boxes. MISS is 0." + " No boxes left? Skip." * uneven,
            ),
            Rule(
                "Star shots",
                f"Plain boxes all full? Shuffle. Take {CRUNCH_TURNS} more turns each, in any {CRUNCH_TURNS} "
                "★ boxes. Most points wins! A tie? Erase the ★ boxes and do this again.",
            ),
        ),
        circles=Rule("Circles", "Each works once. Cross it off to use it."),
        rebound=Rule("Rebound", "You got a MISS? Flip again instead."),
        block=Rule("Block", "They got +2? They must flip again instead."),
        score=Rule("Score", "Mark your new total."),
        last=JUST_FOR_FUN._replace(text=f"{JUST_FOR_FUN.text} Alone? Play both pages."),
    )


def example_turn(team: BasicTeam) -> Rule:
    row, card = max(team.players, key=lambda row: row.featured), place(EXAMPLE_RANK, EXAMPLE_SUIT)
    result, firsts = row.chart.ladder()[card], [each.name.split()[0] for each in team.players]
    name = first if firsts.count(first := row.name.split()[0]) == 1 else row.name
    return Rule(
        "Like this",
        f"Pick {name}. You flip {label(card)}. In the {EXAMPLE_SUIT} row, "
        f"a {EXAMPLE_RANK} is {result.label}. Write {result.points} in a box!",
    )


def game_name(game: BasicGame, look: Look) -> str:
    return look.title or GAME


def dedication(recipient: str, giver: str) -> str:
    if recipient:
        return f"For {recipient}" + f", from {giver}" * bool(giver)
    return giver and f"A gift from {giver}"


def screen_rules(game: BasicGame) -> list[Rule]:
    """For the HTML file, which does the shuffling and the writing itself."""
    printed = page_rules(game)
    turns = Rule("Take turns", "Tap a player who has an empty box. A card flips, and lands on that chart.")
    crunch = printed.steps[-1]
    if game.terms.kids:
        ending = f"come last: {CRUNCH_TURNS} more turns each. Most points wins!"
        return [turns, printed.rebound, printed.block, crunch._replace(text=ending), JUST_FOR_FUN]
    unshuffled = crunch._replace(text=crunch.text.replace("Reshuffle; add", "Add"))
    return [turns, printed.rebound, printed.block, unshuffled, Rule("Charts", CHART_KEY)]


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
