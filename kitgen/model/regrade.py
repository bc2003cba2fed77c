"""Fit or change one card inside a kit that is already built.

A grade that is moved shifts its own part of the card by as much as it asks, and the rest stays.
"""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.card import Card, Defense, exact_output
from kitgen.game.deck import DECK_SIZE, MOST_CLAIMS
from kitgen.game.kit import Kit
from kitgen.game.line import GRADES, Grades, Line
from kitgen.game.team import Player, Team
from kitgen.model.cards import Aim, defender, exact_counts, kit_fouling, rebound_shares, search
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of

# The runs that each grade names, with the way that each goes when the grade rises. Plain misses make room.
RUNS_OF = {
    "twos": {"two": 1},
    "threes": {"three": 1},
    "range": {"three": 1, "missed_three": 1, "two": -1},
    "drawing_fouls": {"shooting_foul": 1, "foul": 1},
    "handling": {"turnover": -1},
    "free_throws": {"free_throw": 1},
}
# More turnovers or fouls leave fewer shots, of which as large a share go in.
SHOTS_FOLLOW = {"drawing_fouls": -1, "handling": 1}
SHOTS = ("three", "two", "missed_three")
CLAIM_GRADES = ("defense", "rebounding")
LEAST_FOUL_GAIN = 0.2  # points over the 52 cards, for each card that becomes a foul
STOPS, LAPSES = ("miss", "steal", "block"), ("basket", "rebound", "foul")


def present_grades(kit: Kit, player: Player) -> Grades:
    """His typed grades, and his statistics' where he has none, to two decimals."""
    era = kit.era_of(player)
    earned = rating_of(kit, player).grades(era.baseline, era.rules, digits=2)
    return replace(earned, **_given(player.grades or Grades()))


def regraded(kit: Kit, team: Team, player: Player, grades: Grades) -> Player:
    """The player with these grades. Each that differs moves only its own part of his card."""
    for name, grade in _given(grades).items():
        if grade != (old := getattr(present_grades(kit, player), name)):
            player = _shifted(kit, player, _with_grade(kit, player, name, grade), name, grade > old)
    return player


def _given(grades: Grades) -> dict[str, float]:
    return {name: grade for name, grade in vars(grades).items() if grade is not None}


def _with_grade(kit: Kit, player: Player, name: str, grade: float) -> Player:
    """His card is not yet changed. If every grade is back where his line puts it, he has none typed."""
    if player.source == Line():
        grades = replace(player.grades or Grades(), **{name: grade})
        return replace(player, grades=grades, by_hand=tuple(dict.fromkeys((*player.by_hand, name))))
    grades = replace(present_grades(kit, player), **{name: grade})
    earned = present_grades(kit, replace(player, grades=None))
    moved = [each for each in GRADES if getattr(grades, each) != getattr(earned, each)]
    ranges = [each for each in player.by_hand if each not in GRADES]
    return replace(player, grades=grades if moved else None, by_hand=(*ranges, *moved))


def fitted(kit: Kit, player: Player, teammates: Sequence[Player]) -> Player:
    """The player with the ladder and free throws that are nearest his target."""
    rating, *others = (rating_of(kit, each) for each in (player, *teammates))
    aim = Aim.of(rating, player.schedule_correction)
    [[nearest, *_]] = search([aim], kit_fouling(kit.era_of(player)))
    share = rebound_shares([each.season for each in (rating, *others)])[0]
    return nearest.given_to(player, share, aim.target)


def misses_on(card: Card) -> int:
    return card.rebound + card.miss + card.missed_three


def _shifted(kit: Kit, before: Player, after: Player, grade: str, raised: bool) -> Player:
    """`after` has the new grade, and still the card of `before`."""
    way = 1 if raised else -1
    if grade in CLAIM_GRADES:
        return replace(after, defense=_claims(kit, before, after, way))
    if grade not in RUNS_OF:
        return after
    old, new = _counts(kit, before), _counts(kit, after)
    following = [run for run in SHOTS if grade in SHOTS_FOLLOW and run not in before.by_hand]
    ways = RUNS_OF[grade] | dict.fromkeys(following, SHOTS_FOLLOW.get(grade, 0))
    if grade == "range" and "two" in before.by_hand:
        del ways["two"]
    # Rounding each end, and not their difference, lets small steps add up, and a step back undo one.
    moves = {
        run: way * sign * max(way * sign * (round(new[run]) - round(old[run])), 0)
        for run, sign in ways.items()
    }
    if grade == "range" and not new["three"] + new["missed_three"]:
        moves |= {"three": -before.card.three, "missed_three": -before.card.missed_three}
    if grade == "drawing_fouls":
        moves = _worth_drawing(kit, before, moves, way)
    return _moved(after, moves, "missed_three" if grade == "threes" else "miss")


def _counts(kit: Kit, player: Player) -> dict[str, float]:
    """His runs, if playing cards could be divided."""
    aim = Aim.of(rating_of(kit, player), player.schedule_correction)
    *runs, free_throw = exact_counts(aim, kit_fouling(kit.era_of(player)))
    card, target = player.card, aim.target
    lost = max(DECK_SIZE - sum(runs) - card.rebound, 0)
    missed_three = lost * ratio(target.three_attempts - target.threes, target.misses)
    return dict(zip(vars(card), runs, strict=False)) | {
        "missed_three": missed_three,
        "free_throw": free_throw,
    }


def _moved(player: Player, moves: dict[str, int], room: str) -> Player:
    """The run called `room` takes up the difference. If it is too short, the next worst ones give way."""
    counts = vars(player.card) | {"free_throw": player.free_throw}
    counts |= {run: min(max(counts[run] + more, 0), DECK_SIZE) for run, more in moves.items()}
    free_throw = counts.pop("free_throw")
    for run in (room, "miss", "missed_three", "rebound", *moves):
        if run in counts:
            counts[run] = max(counts[run] + DECK_SIZE - sum(counts.values()), 0)
    return replace(player, card=Card(**counts), free_throw=free_throw)


def _worth_drawing(kit: Kit, player: Player, moves: dict[str, int], way: int) -> dict[str, int]:
    """A poor free-throw shooter would lose by trading baskets for fouls, so he trades misses instead."""

    def points(each: Player) -> float:
        return DECK_SIZE * exact_output(each.card, each.free_throw, kit.era_of(player).bonus).points

    moves, wanted = dict(moves), LEAST_FOUL_GAIN * abs(moves["shooting_foul"] + moves["foul"])
    for run in ("two", "three"):
        while moves.get(run) and way * (points(_moved(player, moves, "miss")) - points(player)) <= wanted:
            moves[run] += way
    return moves


def _claims(kit: Kit, before: Player, after: Player, way: int) -> Defense:
    """His claims carry the team's defense too, so they move one at a time from where they are."""
    old, new = (
        defender(rating_of(kit, each).topped_up, each.position, kit.era_of(each).baseline)
        for each in (before, after)
    )
    claims = dict(vars(before.defense))
    gained, shed = (STOPS, LAPSES)[::way]
    for _ in range(way * (round(new.net) - round(old.net))):
        suited = vars(new.claims(min(max(Defense(**claims).net + way, -MOST_CLAIMS), MOST_CLAIMS)))
        if held := [kind for kind in shed if claims[kind]]:
            claims[max(held, key=lambda kind: claims[kind] - suited[kind])] -= 1
        elif sum(claims.values()) < MOST_CLAIMS:
            claims[max(gained, key=lambda kind: suited[kind] - claims[kind])] += 1
    return Defense(**claims)
