"""What differs between two kits, what that does to their teams, and what needs printing again.

A card or a sheet needs printing again when it is drawn differently, so they are compared by drawing them.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from kitgen.check.report import RANGE_NAMES
from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.model.basic.pages import opening_game
from kitgen.model.team_strength import Effect, effects
from kitgen.render.basic.page import basic_game_pdf
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.back import draw_back
from kitgen.render.cards.front import PlayerCard, draw_front
from kitgen.render.look import make_look
from kitgen.render.team_sheets import draw_team_sheets
from kitgen.store.kit_file import KitSource, as_kit


@dataclass(frozen=True)
class CardChange:
    """A card that came, went, or is drawn differently."""

    team: str
    name: str
    change: Literal["added", "removed", "changed"]
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """What differs between two kits."""

    cards: tuple[CardChange, ...]
    team_sheets: tuple[str, ...]  # teams whose plan, roster or numbers are new
    rules_changed: bool
    teams: tuple[Effect, ...] = ()  # for each team that now plays differently
    rules: tuple[str, ...] = ()  # such as "foul_out 5 → 6"
    basic_game_changed: bool = False  # the two pages that a build prints
    team_details: tuple[str, ...] = ()  # such as "Owls: pace 16 → 22"

    @property
    def to_reprint(self) -> list[tuple[str, str]]:
        """The new and changed cards, for `print_kit`'s `players`."""
        return [(card.team, card.name) for card in self.cards if card.change != "removed"]


def compare(old: KitSource, new: KitSource, *, seed: int = 0) -> Comparison:
    """Find what prints differently in two kits, and what that does to each team.

    Scores come from the cards' exact odds. The `seed` is for the games that turn them into win chances.
    """
    old, new = as_kit(old), as_kit(new)
    old = replace(old, paper=new.paper)
    if old == new:
        return Comparison((), (), False)
    rules = tuple(_differences(vars(old.rules), vars(new.rules)))
    return Comparison(
        cards=changed_cards(old, new, {team.name for team in (*old.teams, *new.teams)}),
        team_sheets=_changed_sheets(old, new),
        rules_changed=bool(rules),
        teams=team_effects(old, new, seed),
        rules=rules,
        team_details=tuple(_team_details(old, new)),
        basic_game_changed=len({basic_game_pdf(opening_game(kit), make_look(kit)) for kit in (old, new)}) > 1,
    )


def team_effects(old: Kit, new: Kit, seed: int = 0) -> tuple[Effect, ...]:
    """What became of each team that plays differently. Under other rules, every printed team does."""

    def play(team: Team) -> object:
        cards = [[(each.card, each.free_throw, each.defense) for each in row] for row in team.lineups()]
        return team.pace, cards, [replace(row, lineup=("",) * len(row.lineup)) for row in team.plan.stretches]

    before = {team.name: play(team) for team in old.teams}
    same_rules = replace(old.rules, name=new.rules.name, title=new.rules.title) == new.rules
    ruled = () if same_rules else [team.name for team in new.printed_teams]
    changed = [team.name for team in new.teams if team.name in ruled or before.get(team.name) != play(team)]
    return tuple(effects(old, new, changed, seed))


def changed_cards(old: Kit, new: Kit, teams: Collection[str]) -> tuple[CardChange, ...]:
    """The cards of these teams that came, went, or are drawn differently."""
    before, after = (
        {
            (team.name, player.name): PlayerCard.of(kit, team, player)
            for team, player in kit.players()
            if team.name in teams
        }
        for kit in (old, new)
    )
    differ, cards = _drawn_apart(old, new), []
    for key, card in after.items():
        if key not in before:
            cards.append(CardChange(*key, "added", ("is back",) if _sits(old, *key) else ()))
        elif differ(_draw_card, (before[key],), (card,)):
            cards.append(CardChange(*key, "changed", _card_details(before[key], card)))
    gone = (key for key in before if key not in after)
    return (*cards, *(CardChange(*key, "removed", ("sits out",) if _sits(new, *key) else ()) for key in gone))


def _changed_sheets(old: Kit, new: Kit) -> tuple[str, ...]:
    before, differ = {team.name: team for team in old.teams}, _drawn_apart(old, new, turned=True)
    return tuple(
        team.name
        for team in new.teams
        if team.name not in before or differ(draw_team_sheets, (old, [before[team.name]]), (new, [team]))
    )


def _drawn_apart(old: Kit, new: Kit, turned: bool = False) -> Callable[..., bool]:
    """Make a test of whether `draw` draws differently with its old arguments and with its new ones.

    Both go into one file, so that the same letter, or the same repeated part, has the same code.
    """
    looks = make_look(old), make_look(new)
    pdf = Pdf(looks[1], "", looks[1].paper.size.turned if turned else None)

    def differ(draw: Callable[..., None], *arguments: tuple[object, ...]) -> bool:
        pages = set()
        for look, own in zip(looks, arguments, strict=True):
            pdf.look = look
            draw(pdf, *own)
            pages.add(pdf.canvas.getCurrentPageContent())
            pdf.end_page()
        return len(pages) > 1

    return differ


def _draw_card(pdf: Pdf, card: PlayerCard) -> None:
    draw_front(pdf, card)
    draw_back(pdf, card)


def _sits(kit: Kit, team: str, name: str) -> bool:
    return any((own.name, player.name) == (team, name) for own in kit.teams for player in own.sitting)


def _team_details(old: Kit, new: Kit) -> Iterator[str]:
    """What has changed about each team, beyond its cards."""
    before = {team.name: team for team in old.teams}
    for team in new.teams:
        was = before.get(team.name, team)
        details = list(
            _differences(*({"pace": each.pace, "rotation": each.rotation} for each in (was, team)))
        )
        if was.plan != team.plan:
            details.append("a new game plan")
        if details:
            yield f"{team.short_title}: {', '.join(details)}"


def _card_details(old: PlayerCard, new: PlayerCard) -> tuple[str, ...]:
    details = tuple(_differences(_values(old), _values(new)))
    return details if old.player.source == new.player.source else (*details, "new statistics")


def _values(card: PlayerCard) -> dict[str, object]:
    """What can be said of a change, by the card's own words."""
    team, player, figures = card
    return {
        **{RANGE_NAMES[name]: count for name, count in vars(player.card).items()},
        RANGE_NAMES["free_throw"]: player.free_throw,
        **{f"defense {name}": count for name, count in vars(player.defense).items()},
        **{f"{name.replace('_', ' ')} grade": grade for name, grade in vars(figures.grades).items()},
        "draft value": figures.draft_value,
        "house card": player.house,
        "estimated": figures.estimated,
        "season": figures.season,
        **{name: getattr(player, name) for name in ("number", "position", "positions")},
        "team name": team.title,
        "team colors": tuple(filter(None, (team.color, team.second_color))),
        "estimated defense": team.defense_estimated,
    }


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    return (f"{name} {_shown(old[name])} → {_shown(new[name])}" for name in new if old[name] != new[name])


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "/".join(map(str, value)) or "none"
    return "none" if value in (None, "") else f"{value:g}" if isinstance(value, float) else str(value)
