"""The basic game's rules, and the other words on its pages. Their numbers are the engine's."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.game.basic import CRUNCH_TURNS, QUARTERS, RALLY_BEHIND, RALLY_WORDS, BasicGame, TeamPage
from kitgen.game.deck import ace_up, label, place, spans
from kitgen.game.team import Player
from kitgen.game.words import listed
from kitgen.render.canvas.tables import signed
from kitgen.render.cards.words import GAME, real_line
from kitgen.render.look import Look

CRUNCH_MARKS = ("1st", "2nd", "3rd")
CHART_KEY = "+1 = free throw · LOST = turnover"
EXAMPLE_RANK, EXAMPLE_SUIT = "7", "♦"


class Rule(NamedTuple):
    heading: str
    text: str


HOUSES = "Houses: home team only."
EVEN_GAME = "Handicap? Ignore houses; the lower rating starts ahead by the difference (½ wins ties)."


class PageRules(NamedTuple):
    """The rules that every page has, as it words them."""

    steps: tuple[Rule, Rule, Rule]
    circles: Rule
    rebound: Rule
    block: Rule
    score: Rule
    last: Rule  # at the foot of the page


class Seat(NamedTuple):
    """A page as it is printed: for any opponent, or for one side of a game whose facts are filled in."""

    page: TeamPage
    kids: bool = False
    game: BasicGame | None = None
    side: int = 0

    @property
    def opponent(self) -> TeamPage | None:
        return self.game.teams[1 - self.side] if self.game else None

    @property
    def quarters(self) -> range:
        return self.game.quarters if self.game else range(QUARTERS)

    @property
    def has_houses(self) -> bool:
        """Whether the Rebounds for home court are shown."""
        return any(self.page.home_rebounds) and (not self.game or self.game.at_home(self.side))


def page_rules(kids: bool = False, opponent: TeamPage | None = None) -> PageRules:
    """Word the rules. With an `opponent`, they name the cards that its defense takes out."""
    if kids:
        return _KIDS_RULES
    decks, sharing = "A deck each, no jokers, ace low.", "(sharing a deck? skip them)"
    if opponent is None:
        opening = f"Cut for home. {decks} Take out the cards in the other page’s Defense line {sharing}."
    elif opponent.takes_out:
        opening = f"{decks} Take {cards_named(opponent.takes_out)} out of yours {sharing}."
    else:
        opening = f"{decks} You take no cards out."
    fewest, most = RALLY_BEHIND
    return PageRules(
        steps=(
            Rule("Shuffle", f"{opening} Reshuffle every quarter, or when empty."),
            Rule(
                "Take turns",
                "Pick a player. Flip a card. Find its suit, then rank, on that chart. Write the points "
                "(or 0) in that player’s box. Boxes full? The other coach continues.",
            ),
            Rule(
                "Crunch time",
                f"After Q4, reshuffle. {CRUNCH_TURNS} rounds, no shooter twice. The leader starts each "
                f"round (tied: home). While trailing by {fewest} to {most}, your {RALLY_WORDS}. "
                "Highest total wins. Tied? Repeat, without new circles.",
            ),
        ),
        circles=Rule("Circles", "Use each once, on any flip, only in its column."),
        rebound=Rule("Rebound", "cancels your MISS: flip again."),
        block=Rule("Block", "cancels their +2: they flip again."),
        score=Rule("Score", "Slash your new total."),
        last=Rule(
            "Alone?",
            "Each quarter, the other team loops down its page, one box a player "
            "(crunch time: as numbered), spending circles immediately.",
        ),
    )


_KIDS_RULES = PageRules(
    steps=(
        Rule("Shuffle", "Take a deck each. No jokers. Cards go A, 2 to 10, J, Q, K. The visitors go first."),
        Rule(
            "Take turns",
            "Pick a player. Flip a card. Find it on the chart. Write the points in one of that player’s "
            "plain boxes. MISS is 0. No boxes left? Skip.",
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
    last=Rule(
        "Just for fun!", "Not a replay of real games. All charts are worth the same. Alone? Play both pages."
    ),
)


def every_rule(page: TeamPage, kids: bool) -> list[Rule]:
    """List all the rules that a page prints for any opponent, wherever on it they stand."""
    steps, *others = page_rules(kids)
    if kids:
        return [*steps, *others]
    seat = Seat(page)
    starters = ", ".join(f"Q{at + 1} {starter(at, seat)}" for at in seat.quarters)
    table = [Rule("Charts", CHART_KEY), Rule("Quarters", f"{starters}. {HOUSES}")]
    return [*steps, *others, *table, Rule("Rating", EVEN_GAME), short_game_rule(seat)]


def cards_named(cards: Sequence[int]) -> str:
    """Name cards suit by suit, as the charts do.

    >>> cards_named([13, 14, 15, 12])
    '♠A and ♦J–K'
    """
    return listed([span.suit + span.ranks for span in spans(cards)])


def earners(page: TeamPage, circles: str) -> str:
    """Name those who earned a page's "blocks" or "rebounds", the best first."""
    rows = sorted(page.players, key=lambda row: -getattr(row, circles))
    return listed([surname(row.name) for row in rows if getattr(row, circles)])


def defense_line(page: TeamPage) -> Rule:
    """Say which cards a page takes out of the other coach's deck."""
    if not page.takes_out:
        return Rule("Defense", "The other coach keeps every card.")
    reason = "Easy to score on" if page.takes_out[0] in ace_up("♣") else earners(page, "blocks")
    return Rule("Defense", f"{reason}: the other coach takes out {cards_named(page.takes_out)}.")


def rating_line(seat: Seat) -> Rule:
    """Say what a page's rating is for, or how a known game with a handicap begins."""
    game, side, heading = seat.game, seat.side, f"Rating {signed(seat.page.rating)}"
    if not game:
        return Rule(heading, EVEN_GAME)
    said = f"Head start: you {int(game.handicap(side))}, them {int(game.handicap(1 - side))}"
    said += " (already in the strips)." if game.opens_with_flip else "."
    if game.wins_ties is not None:
        said += f" {'You' if game.wins_ties == side else 'They'} win a tie."
    return Rule(heading, said)


def short_game_rule(seat: Seat) -> Rule:
    """Say how the strip is read. For a known opponent, its numbers need no correcting."""
    text = "Flip one card from a full deck: its rank gives your score after Q3."
    if not seat.game:
        text += " Adjust it as the other page says."
    return Rule("Short game", f"{text} Shuffle, and play Q4 and crunch time.")


def strip_lines(seat: Seat) -> list[tuple[str, Sequence[int]]]:
    """Give the strip's lines of scores, each after its label and from the king down."""
    if seat.game:
        return [("Your score", seat.game.strip(seat.side))]
    return [("At home", seat.page.home_strip), ("Otherwise", seat.page.strip)]


def example_turn(page: TeamPage) -> Rule:
    """Tell one turn on a child's own chart."""
    row, card = max(page.players, key=lambda row: row.featured), place(EXAMPLE_RANK, EXAMPLE_SUIT)
    result, firsts = row.chart.ladder()[card], [each.name.split()[0] for each in page.players]
    name = first if firsts.count(first := row.name.split()[0]) == 1 else row.name
    return Rule(
        "Like this",
        f"Pick {name}. You flip {label(card)}. In the {EXAMPLE_SUIT} row, "
        f"a {EXAMPLE_RANK} is {result.label}. Write {result.points} in a box!",
    )


def game_name(look: Look) -> str:
    return look.title or GAME


def dedication(recipient: str, giver: str) -> str:
    if recipient and giver:
        return f"For {recipient}, from {giver}"
    return f"For {recipient}" if recipient else giver and f"A gift from {giver}"


def meeting(seat: Seat) -> str:
    """Say whom a coach plays, and on what terms."""
    game, other = seat.game, seat.opponent
    if not game or not other:
        return "Play any other team’s page"
    league = f" ({other.league})" if other.league != seat.page.league else ""
    said = f"{'VISITORS' if seat.side else 'HOME'}, against {other.title}{league}"
    return said if game.terms.at_home or seat.kids else f"{said} · no home court"


def starter(quarter: int, seat: Seat) -> str:
    """Say who has a quarter's first turn."""
    if seat.game:
        return "you start" if quarter % 2 == seat.side else "they start"
    return "visitors start" if quarter % 2 else "home starts"


def real_averages(player: Player) -> dict[str, str]:
    """Give whatever is known of a player's real season, by its heading."""
    return real_line(player.source) if player.has_real_line else {}


def surname(name: str) -> str:
    """Give all but the first word, which keeps "Van Exel" and "Porter Jr." whole."""
    return name.strip().partition(" ")[2] or name
