"""Lines and rebound runs for players whose cards the off-season has changed."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.card import Card
from kitgen.game.kit import Kit
from kitgen.game.line import Line
from kitgen.game.odds import exact_output
from kitgen.game.team import Player
from kitgen.model.cards.regrade import with_new_teammates
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rate

OFF_THE_LADDER = ("offensive_rebounds", "defensive_rebounds", "assists", "steals", "blocks", "fouls")
REBOUND_SLACK = 1  # playing cards by which a rebound run may miss his teammates' rate before it is recut


def rookie_line(leaving: Player, drafted: Player, kit: Kit) -> Line:
    """The minutes and plays of the player who leaves, with the habits of the one whose card he takes."""
    place, habits = (rate(player, kit.baseline, kit.rules) for player in (leaving, drafted))
    scale = ratio(place.topped_up.minutes, habits.topped_up.minutes)
    taken = {name: getattr(habits.topped_up, name) * scale for name in OFF_THE_LADDER}
    return replace(place.topped_up, **taken).line(place.games)


def projected(player: Player, kit: Kit) -> Player:
    """With a line that is what his card does, in a season of about as many plays as before."""
    rating = rate(player, kit.baseline, kit.rules)
    turn = exact_output(player.card, player.free_throw, kit.bonus)
    plays = round(rating.topped_up.plays, -1) + 1  # safely over the fewest that are trusted
    turns = ratio(plays, turn.plays)
    made = {name: figure * turns for name, figure in vars(turn).items() if name != "rebounds"}
    line = replace(rating.topped_up, **made).line(rating.games, digits=2)
    return replace(player, source=line, projected=True, grades=None, schedule_correction=0.0)


def with_teammates(players: Sequence[Player], kit: Kit) -> list[Player]:
    """A card's rebound run is his teammates' work, so it follows them."""
    pairs = zip(players, with_new_teammates(kit, players), strict=True)
    return [new if abs(new.card.rebound - old.card.rebound) > REBOUND_SLACK else old for old, new in pairs]


def scores_alike(one: Card, other: Card) -> bool:
    """Whether they differ only in which of their misses come back."""
    return all(
        getattr(one, run) == getattr(other, run)
        for run in ("three", "two", "shooting_foul", "foul", "turnover")
    )
