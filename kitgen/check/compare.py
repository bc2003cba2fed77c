"""What differs between two kits, and so needs printing again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from kitgen.game.kit import Kit
from kitgen.game.team import Player, Team
from kitgen.model.printed_numbers import team_figures


@dataclass(frozen=True)
class CardChange:
    team: str
    name: str
    change: Literal["added", "removed", "changed"]
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    cards: tuple[CardChange, ...]
    team_sheets: tuple[str, ...]  # teams whose plan, roster or numbers are new
    rules_changed: bool

    @property
    def to_reprint(self) -> list[tuple[str, str]]:
        return [(card.team, card.name) for card in self.cards if card.change != "removed"]


def compare_kits(old: Kit, new: Kit) -> Comparison:
    before, after = (
        {(team.name, player.name): (team, player) for team, player in kit.players()} for kit in (old, new)
    )
    cards = []
    for key, (team, player) in after.items():
        if key not in before:
            cards.append(CardChange(*key, "added"))
        elif details := tuple(_differences(_printed(*before[key]), _printed(team, player))):
            cards.append(CardChange(*key, "changed", details))
    cards += [CardChange(*key, "removed") for key in before if key not in after]
    sheets = _sheets(old)
    changed = tuple(name for name, sheet in _sheets(new).items() if sheets.get(name) != sheet)
    return Comparison(tuple(cards), changed, old.rules != new.rules)


def _sheets(kit: Kit) -> dict[str, object]:
    """What each team sheet shows. The rating stands for its handicaps."""
    figures = team_figures(kit, kit.teams)
    return {
        team.name: (
            team.title,
            team.pace,
            team.plan,
            [each.name for each in team.players],
            replace(figures[team.name], players={}),
        )
        for team in kit.teams
    }


def _printed(team: Team, player: Player) -> dict[str, object]:
    """All that the kit stores and the card shows."""
    own = ("free_throw", "number", "position", "positions", "stretches", "touches")
    return {
        **vars(player.card),
        **{name: getattr(player, name) for name in own},
        **{f"defense {name}": count for name, count in vars(player.defense).items()},
        **{f"source {name}": figure for name, figure in vars(player.source).items()},
        **{f"grade {name}": grade for name, grade in (vars(player.grades) if player.grades else {}).items()},
        **{f"team {name}": getattr(team, name) for name in ("title", "color", "defense_estimated")},
    }


def _differences(old: dict[str, object], new: dict[str, object]) -> Iterator[str]:
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    for name in changed:
        if not name.startswith("source"):
            yield f"{name} {_shown(old.get(name))} → {_shown(new.get(name))}"
    if any(name.startswith("source") for name in changed):
        yield "new statistics"


def _shown(value: object) -> str:
    return "none" if value in (None, "") else f"{value:g}" if isinstance(value, float) else str(value)
