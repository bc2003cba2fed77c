"""What differs between two kits, what that does to their teams, and what needs printing again."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from kitgen.check.report import RANGE_NAMES
from kitgen.game.kit import Kit
from kitgen.game.rules import Rules
from kitgen.game.team import Player, Team
from kitgen.model.printed_numbers import player_figures, team_figures
from kitgen.model.strength.effect import Effect, effects

CardKey = tuple[str, str]  # a team and a name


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
    teams: tuple[Effect, ...] = ()  # for each team that now plays differently
    rules: tuple[str, ...] = ()  # such as "foul_out 5 → 6"
    basic_game_changed: bool = False  # the two pages that a build prints
    team_details: tuple[str, ...] = ()  # such as "Owls: pace 16 → 22"

    @property
    def to_reprint(self) -> list[tuple[str, str]]:
        return [(card.team, card.name) for card in self.cards if card.change != "removed"]


def compare_kits(old: Kit, new: Kit) -> Comparison:
    """By the kits' values alone. `api.compare` goes by what is drawn, and plays the games too."""
    before, after = (
        {
            team.name: (team.title, team.pace, team.plan, replace(figures[team.name], players={}))
            for team in kit.teams
        }
        for kit in (old, new)
        for figures in [team_figures(kit, kit.teams)]
    )
    sheets = tuple(name for name in after if before.get(name) != after[name])
    rules = changed_rules(old.rules, new.rules)
    return Comparison(card_changes(old, new), sheets, bool(rules), rules=rules)


def card_changes(old: Kit, new: Kit, redrawn: Collection[CardKey] | None = None) -> tuple[CardChange, ...]:
    """Cards that came or went, and those that are `redrawn`, or else those in which a value differs."""
    before, after = (
        {(team.name, player.name): (kit, team, player) for team, player in kit.players()}
        for kit in (old, new)
    )
    cards = []
    for key in after:
        if key not in before:
            cards.append(CardChange(*key, "added", ("is back",) * _sits(old, key)))
        elif redrawn is None or key in redrawn:
            details = tuple(_card_differences(_values(*before[key]), _values(*after[key])))
            cards += [CardChange(*key, "changed", details)] * bool(details or redrawn)
    return (
        *cards,
        *(CardChange(*key, "removed", ("sits out",) * _sits(new, key)) for key in before if key not in after),
    )


def _sits(kit: Kit, key: CardKey) -> bool:
    return any((team.name, player.name) == key for team in kit.teams for player in team.sitting)


def team_details(old: Kit, new: Kit) -> tuple[str, ...]:
    """What has changed about each team, beyond its cards."""
    before, said = {team.name: team for team in old.teams}, []
    for team in new.teams:
        was = before.get(team.name, team)
        details = list(
            _differences(*({"pace": each.pace, "rotation": each.rotation} for each in (was, team)))
        )
        details += ["a new game plan"] * (was.plan != team.plan)
        said += [f"{team.name}: {', '.join(details)}"] * bool(details)
    return tuple(said)


def changed_rules(old: Rules, new: Rules) -> tuple[str, ...]:
    """By their keys in a rules file."""
    return tuple(_differences(vars(old), vars(new)))


def team_effects(old: Kit, new: Kit, seed: int = 0) -> tuple[Effect, ...]:
    """For each team that plays differently. Under other rules, every printed team does."""
    before = {team.name: _play(team) for team in old.teams}
    same_rules = replace(old.rules, name=new.rules.name, title=new.rules.title) == new.rules
    ruled = () if same_rules else [team.name for team in new.printed_teams]
    changed = [team.name for team in new.teams if team.name in ruled or before.get(team.name) != _play(team)]
    return tuple(effects(old, new, changed, seed))


def _play(team: Team) -> object:
    return (
        team.pace,
        team.plan,
        {each.name: (each.card, each.free_throw, each.defense) for each in team.players},
    )


def _values(kit: Kit, team: Team, player: Player) -> dict[str, object]:
    """What can be said of a change, by the card's own words."""
    figures = player_figures(kit, team, player)
    return {
        **{RANGE_NAMES[name]: count for name, count in vars(player.card).items()},
        RANGE_NAMES["free_throw"]: player.free_throw,
        **{f"defense {name}": count for name, count in vars(player.defense).items()},
        **{f"{name.replace('_', ' ')} grade": grade for name, grade in vars(figures.grades).items()},
        "draft value": figures.draft_value,
        "house card": player.house,
        "estimated": figures.estimated,
        "season": figures.season,
        **{name: getattr(player, name) for name in ("number", "position", "positions", "source")},
        "team name": team.title,
        "team colors": tuple(filter(None, (team.color, team.second_color))),
        "estimated defense": team.defense_estimated,
    }


def _card_differences(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    yield from _differences({**old, "source": None}, {**new, "source": None})
    if old["source"] != new["source"]:
        yield "new statistics"


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    return (f"{name} {_shown(old[name])} → {_shown(new[name])}" for name in new if old[name] != new[name])


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "/".join(map(str, value)) or "none"
    return "none" if value in (None, "") else f"{value:g}" if isinstance(value, float) else str(value)
