"""Change one card in kit.json, take the change back, and see at once what it did.

These are hand edits: a later build does not overwrite them unasked. Given a `Kit` in place of a
folder, a call returns the changed player, and saves nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.check.cards import judge, standards
from kitgen.check.fairness import pair_off
from kitgen.check.report import Finding, Pairing
from kitgen.game.card import Card
from kitgen.game.deck import DECK_SIZE
from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.line import Grades
from kitgen.game.soundness import team_faults
from kitgen.game.team import Player, Team
from kitgen.model.regrade import present_grades, regraded
from kitgen.model.worth import worth
from kitgen.store.atomic import locked
from kitgen.store.history import History, before_edits, load_history, save_in_place
from kitgen.store.kit_file import KitSource, as_kit, folder_of, kit_path, load_kit

_last_kit: dict[str, Kit] = {}  # by its version


@dataclass(frozen=True)
class QuickVerdict:
    """One card against its target, and its team against one opponent on a neutral court."""

    finding: Finding | None  # with its mend, if the card is not true
    estimated: tuple[str, ...]
    expected: Mapping[str, float]  # by the keys of MEASURE_NAMES
    targets: Mapping[str, float]
    draft_value: float
    pairing: Pairing
    win_chance: float  # of the card's own team

    @property
    def even(self) -> bool:
        return not self.pairing.lopsided


def version(folder: str | Path) -> str:
    """Return a word that changes whenever kit.json does."""
    status = kit_path(Path(folder)).stat()
    return "-".join(
        f"{part:x}" for part in (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
    )


def current_kit(folder: KitSource) -> Kit:
    """Return the kit as it now stands. kit.json is read again only when it has changed."""
    if isinstance(folder, Kit):
        return as_kit(folder)
    now = version(folder)
    return _last_kit.get(now) or _remember(now, load_kit(Path(folder)))


def _remember(its_version: str, kit: Kit) -> Kit:
    _last_kit.clear()
    _last_kit[its_version] = kit
    return kit


def grades_of(kit: KitSource, player: Player) -> Grades:
    """Return his typed grades, and his statistics' where he has none, to two decimals."""
    return present_grades(current_kit(kit), player)


def set_grades(folder: KitSource, team: str, player: str, changes: Mapping[str, float]) -> Player:
    """Set some of a player's grades. Each moves only its own part of his card, from where that now stands."""
    with locked(folder_of(folder)):
        kit, own, before = _find(folder, team, player)
        _refuse_unknown(changes, vars(Grades()), "grade")
        return _save(folder, kit, own, before, regraded(kit, own, before, Grades(**changes)))


def set_ranges(folder: KitSource, team: str, player: str, counts: Mapping[str, int]) -> Player:
    """Set runs of his ladder, or his "free_throw". Unless it is given, "miss" takes the cards left over."""
    with locked(folder_of(folder)):
        kit, own, before = _find(folder, team, player)
        wanted = vars(before.card) | {"free_throw": before.free_throw}
        _refuse_unknown(counts, wanted, "range")
        by_hand = [name for name, count in counts.items() if count != wanted[name] and name != "miss"]
        wanted |= counts
        free_throw = wanted.pop("free_throw")
        if "miss" not in counts:
            wanted["miss"] += DECK_SIZE - sum(wanted.values())
            if wanted["miss"] < 0:
                raise InputError(
                    f"That needs {DECK_SIZE - wanted['miss']} playing cards, and the deck has {DECK_SIZE}. "
                    f"Take {-wanted['miss']} from another range."
                )
        by_hand = [*before.by_hand, *(name for name in by_hand if name not in before.by_hand)]
        after = replace(before, card=Card(**wanted), free_throw=free_throw, by_hand=tuple(by_hand))
        return _save(folder, kit, own, before, after)


def set_house(folder: KitSource, team: str, player: str, house: bool = True) -> Player:
    """Declare that his card was changed on purpose. It is marked, and is no longer held to his statistics."""
    with locked(folder_of(folder)):
        kit, own, before = _find(folder, team, player)
        return _save(folder, kit, own, before, replace(before, house=house))


def set_title(folder: KitSource, title: str) -> Kit:
    """Rename the kit. Its folder keeps its name."""
    with locked(folder_of(folder)):
        kit = current_kit(folder)
        renamed = replace(kit, title=" ".join(title.split()))
        _write(folder, renamed, load_history(folder_of(folder), kit))
        return renamed


def earlier(folder: Path, team: str, player: str) -> list[Player]:
    """List the card as it was before each edit that can be undone, oldest first."""
    kit, own, now = _find(folder, team, player)
    steps = load_history(folder, kit).card_steps(own, now)
    return [before_edits(now, steps[at:]) for at in range(len(steps))]


def undo(folder: KitSource, team: str, player: str, *, everything: bool = False) -> Player:
    """Take back this card's last edit, or all of them. Roster changes that were made since stay."""
    with locked(folder_of(folder)):
        kit, own, now = _find(folder, team, player)
        history = load_history(folder_of(folder), kit)
        if not (steps := history.card_steps(own, now)):
            raise InputError(f"{now.name}'s card has no edit to undo.")
        undone = steps if everything else steps[-1:]
        restored = before_edits(now, undone)
        _write(folder, kit.with_team(_with_player(own, restored)), history.without(undone), undoing=True)
        return restored


def edited(folder: Path, team: str) -> set[str]:
    """Return the names of the team's players who have an edit to undo."""
    kit = current_kit(folder)
    own, history = kit.team(team), load_history(folder, kit)
    return {player.name for player in own.players if history.card_steps(own, player)}


def quick_verdict(kit: KitSource, team: str, player: Player, opponent: str) -> QuickVerdict:
    """Judge one card and its team's chances. `player` stands in for the card of that name."""
    kit = current_kit(kit)
    own = _with_player(kit.team(team), player)
    standard = next(each for each in standards(replace(kit, teams=(own,))) if each.player is player)
    if (other := kit.team(opponent)).name == own.name:
        raise InputError(f"{own.name} cannot be its own opponent. Choose another team.")
    _, [pairing] = pair_off(kit, [own, other])
    chance = pairing.win_chance.value
    return QuickVerdict(
        finding=judge(standard),
        estimated=standard.rating.estimated,
        expected=standard.expected(player),
        targets=standard.targets,
        draft_value=worth(kit, player),
        pairing=pairing,
        win_chance=chance if pairing.favorite == own.name else 1 - chance,
    )


def _find(folder: KitSource, team: str, player: str) -> tuple[Kit, Team, Player]:
    kit = current_kit(folder)
    own = kit.team(team)
    return kit, own, own.player(player)


def _refuse_unknown(given: Mapping[str, object], known: Mapping[str, object], kind: str) -> None:
    if unknown := [name for name in given if name not in known]:
        raise InputError(*(f'There is no {kind} "{name}". {suggest(name, known)}' for name in unknown))


def _with_player(team: Team, player: Player) -> Team:
    return replace(team, players=tuple(player if each.name == player.name else each for each in team.players))


def _save(folder: KitSource, kit: Kit, team: Team, before: Player, after: Player) -> Player:
    changed = _with_player(team, after)
    if faults := list(team_faults(changed)):
        raise InputError(*map(str, faults))
    if after != before:
        history = load_history(folder_of(folder), kit).with_edit(team, before, after)
        _write(folder, kit.with_team(changed), history)
    return after


def _write(source: KitSource, kit: Kit, history: History, undoing: bool = False) -> None:
    if folder := folder_of(source):
        save_in_place(folder, kit, history, undoing=undoing)
        _remember(version(folder), kit)
