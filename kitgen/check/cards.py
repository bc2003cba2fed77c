"""Is each card true? Its exact odds against its target, and the change that would mend it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from itertools import permutations

from kitgen.check.report import MEASURE_NAMES, RANGE_NAMES, Finding, Level
from kitgen.game.card import Card, Output, exact_output
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.messages import joined, option
from kitgen.game.team import Player, Team
from kitgen.model.cards import Aim, Fouling, kit_fouling, rebound_shares, search
from kitgen.model.profile import ratio
from kitgen.model.ratings import NO_STATISTICS, Rating, moved_grades, rating_of
from kitgen.model.regrade import RUNS_OF, misses_on
from kitgen.store.bundled import data_table

TOLERANCES: Mapping[str, float] = data_table("check")["tolerances"]
WIDER: Mapping[str, float] = data_table("check")["regraded"]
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
        strains["rebound_percent"] = abs(card.rebound - self.rebound_share * misses) / TOLERANCES["rebounds"]
        if any(map(moved_grades, self.team.players)):
            strains["rebound_percent"] /= WIDER["rebounds"]
        only_regraded = moved_grades(player).keys() & RUNS_OF.keys() and set(player.by_hand).isdisjoint(
            RANGE_NAMES
        )
        return (
            {name: strain / WIDER["ladder"] for name, strain in strains.items()} if only_regraded else strains
        )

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
        regrouped = team.changed or team.generated or any(player.projected for player in team.players)
        for player, rating, share in zip(team.players, ratings, shares, strict=True):
            aim = Aim.of(rating, player.schedule_correction)
            if regrouped:  # his rebound run is still that of his old teammates
                share = ratio(player.card.rebound, misses_on(player.card))
            found.append(Standard(team, player, rating, aim, share, kit_fouling(kit.era_of(player))))
    return found


def judge(standard: Standard) -> Finding | None:
    player = standard.player
    wide = [name for name, strain in standard.strains(player).items() if strain > 1]
    if not wide or player.house or NO_STATISTICS in standard.rating.estimated:  # with no line, none is missed
        return None
    expected, targets = standard.expected(player), standard.targets
    gaps = "; ".join(f"{MEASURE_NAMES[name]} {expected[name]:.1f}, not {targets[name]:.1f}" for name in wide)
    level: Level = "error"
    if _as_near_as_can_be(standard, wide):
        level, advice = "warning", "No ladder of 52 cards comes nearer to this line."
    else:
        advice = mend(standard) + " If you changed it on purpose, " + _declare_house(standard) + "."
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
        steps.append("Set " + _range("free_throw") + f" to {best.free_throw} good cards")
    if max(standard.strains(player).values()) > 1:
        differing = [name for name in RUNS if getattr(best.card, name) != getattr(player.card, name)]
        counts = joined(", ", [_range(name) + f" to {getattr(best.card, name)}" for name in differing])
        steps.append(_shortest_move(standard, player) or "Set " + counts)
    return joined(". ", steps) + option("kit-json", spelled=" in kit.json") + "."


def _range(name: str) -> str:
    """As the card prints it, and then as kit.json spells it."""
    return option(name, spelled=f'{RANGE_NAMES[name]} ("{name}")')


def _declare_house(standard: Standard) -> str:
    names = " ".join(f'"{name}"' for name in (standard.team.short_title, standard.player.name))
    return option("house", names, spelled=f"declare it a house card, with `kitgen house KIT {names}`")


def _shortest_move(standard: Standard, player: Player) -> str | None:
    counts = vars(player.card)
    for moved in range(1, MOST_MOVED + 1):
        mends = []
        for source, goal in permutations(RUNS, 2):
            if counts[source] >= moved and (standard.aim.target.threes or goal != "three"):
                card = Card(**counts | {source: counts[source] - moved, goal: counts[goal] + moved})
                tried = replace(player, card=card)
                strains = standard.strains(tried).values()
                threes_off = abs(standard.exact(tried).three_percent - standard.aim.target.three_percent)
                if max(strains) <= 1:
                    mends.append((sum(each**2 for each in strains) + threes_off / 1000, source, goal))
        if mends:
            _, source, goal = min(mends)
            return f"Move {moved} from " + _range(source) + " to " + _range(goal)
    return None
