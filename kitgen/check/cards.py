"""Is each card true? Its exact odds against its target, and the change that would mend it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from itertools import permutations

from kitgen.check.report import MEASURE_NAMES, Finding, Level
from kitgen.game.card import Card
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.messages import joined, option
from kitgen.game.odds import Output, exact_output
from kitgen.game.team import Player, Team
from kitgen.model.cards.fouls import Fouling, kit_fouling
from kitgen.model.cards.ladders import Aim, search
from kitgen.model.cards.regrade import misses_on
from kitgen.model.cards.rounding import rebound_shares
from kitgen.model.players.ratings import NO_STATISTICS, Rating, rating_of
from kitgen.store.bundled import data_table

TOLERANCES: Mapping[str, float] = data_table("check")["tolerances"]
RUNS = [field.name for field in fields(Card)]
MOST_MOVED = 3  # a longer mend is given as a whole new ladder


@dataclass(frozen=True)
class Standard:
    """What one card is held to."""

    team: Team
    player: Player
    rating: Rating
    aim: Aim
    rebound_share: float
    fouling: Fouling

    @property
    def targets(self) -> dict[str, float]:
        return figures(self.aim.target, self.aim.free_throw_rate) | {
            "rebound_percent": 100 * self.rebound_share
        }

    def exact(self, player: Player) -> Output:
        return exact_output(player.card, player.free_throw, self.fouling.bonus)

    def expected(self, player: Player) -> dict[str, float]:
        return figures(self.exact(player), player.free_throw / DECK_SIZE)

    def strains(self, player: Player) -> dict[str, float]:
        """Each error as a share of its tolerance."""
        card, expected, targets = player.card, self.expected(player), self.targets
        strains = {
            name: abs(expected[name] - targets[name]) / TOLERANCES[name]
            for name in TOLERANCES
            if name in targets
        }
        misses = misses_on(card)
        return strains | {
            "rebound_percent": abs(card.rebound - self.rebound_share * misses) / TOLERANCES["rebounds"]
        }

    def nearest(self) -> list[Player]:
        """The player with each of the ladders that a build would choose from, best first."""
        [ladders] = search([self.aim], self.fouling)
        return [ladder.given_to(self.player, self.rebound_share, self.aim.target) for ladder in ladders]


def figures(output: Output, free_throw_rate: float) -> dict[str, float]:
    """`free_throw_rate` serves when there are no free throws to count."""
    found = {name: getattr(output, name) for name in MEASURE_NAMES}
    return found if output.free_throw_attempts else found | {"free_throw_percent": 100 * free_throw_rate}


def standards(kit: Kit) -> list[Standard]:
    found = []
    for team in kit.teams:
        ratings = [rating_of(kit, player) for player in team.players]
        shares = rebound_shares([rating.season for rating in ratings])
        for player, rating, share in zip(team.players, ratings, shares, strict=True):
            aim = Aim.of(rating, player.schedule_correction)
            found.append(Standard(team, player, rating, aim, share, kit_fouling(kit.era_of(player))))
    return found


def judge(standard: Standard) -> Finding | None:
    player = standard.player
    wide = [name for name, strain in standard.strains(player).items() if strain > 1]
    if not wide or NO_STATISTICS in standard.rating.estimated:  # a card added by hand has no line to miss
        return None
    expected, targets = standard.expected(player), standard.targets
    gaps = "; ".join(f"{MEASURE_NAMES[name]} {expected[name]:.1f}, not {targets[name]:.1f}" for name in wide)
    level: Level = "error"
    if _as_near_as_can_be(standard, wide):
        level, advice = "warning", "No ladder of 52 cards comes nearer to this line."
    else:
        advice = mend(standard)
    return Finding("true", level, f"the card gives {gaps}. " + advice, standard.team.name, player.name)


def _as_near_as_can_be(standard: Standard, wide: list[str]) -> bool:
    """Whether one of the ladders that a build would choose from is as wide, wherever this card is."""
    own = standard.strains(standard.player)
    nearest = map(standard.strains, standard.nearest())
    return any(all(each[name] >= own[name] - 1e-9 for name in wide) for each in nearest)


def mend(standard: Standard) -> str:
    player, best = standard.player, standard.nearest()[0]
    steps = []
    if standard.strains(player)["free_throw_percent"] > 1:
        player = replace(player, free_throw=best.free_throw)
        steps.append("Set " + _range("free_throw") + f" to {best.free_throw}.")
    if max(standard.strains(player).values()) > 1:
        counts = joined(", ", [_range(name) + f": {count}" for name, count in vars(best.card).items()])
        steps.append(_shortest_move(standard, player) or "Set the card to " + counts + ".")
    return joined(" ", steps)


def _range(name: str) -> str:
    return option(name, spelled=f'"{name}"')


def _shortest_move(standard: Standard, player: Player) -> str | None:
    counts = vars(player.card)
    for moved in range(1, MOST_MOVED + 1):
        mends = []
        for source, goal in permutations(RUNS, 2):
            if counts[source] >= moved:
                card = Card(**counts | {source: counts[source] - moved, goal: counts[goal] + moved})
                tried = replace(player, card=card)
                strains = standard.strains(tried).values()
                threes_off = abs(standard.exact(tried).three_percent - standard.aim.target.three_percent)
                if max(strains) <= 1:
                    mends.append((sum(each**2 for each in strains) + threes_off / 1000, source, goal))
        if mends:
            _, source, goal = min(mends)
            return f"Move {moved} from " + _range(source) + " to " + _range(goal) + "."
    return None
