"""kit.json: the one source for printing and simulating."""

from itertools import chain
from pathlib import Path
from typing import Any

from kitgen.game.card import STANDARD_CARD, STANDARD_FREE_THROW
from kitgen.game.deck import DECK_SIZE
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.soundness import Fault, faults
from kitgen.store.bundled import data_table
from kitgen.store.folder import KIT_FILE as KIT_FILE
from kitgen.store.schema import Misfit, Place, describe, parse, plain, read_versioned, to_json

FORMAT = 3  # each format only adds fields to the one before, and gives them defaults
KitSource = Kit | str | Path  # a kit in memory, or its folder


def kit_path(folder: Path) -> Path:
    """The kit.json in a kit's folder. The file itself may be named too."""
    path = folder if folder.is_file() and folder.suffix == ".json" else folder / KIT_FILE
    if not path.is_file():
        raise InputError(
            f"There is no {KIT_FILE} in {folder}. Name a folder made by `kitgen build` or `kitgen demo`."
        )
    return path


def kit_json(kit: Kit) -> bytes:
    return to_json(FORMAT, kit)


def load_kit(folder: str | Path) -> Kit:
    """A kit that can be played. Anything else is bad input."""
    kit, found = examine_kit(Path(folder))
    if kit is None or found:
        raise InputError(*(f"{kit_path(Path(folder))}: {fault}" for fault in found))
    return kit


def as_kit(kit: KitSource) -> Kit:
    """A kit that can be played, wherever it comes from."""
    if not isinstance(kit, Kit):
        return load_kit(kit)
    if found := faults(kit):
        raise InputError(*map(str, found))
    return kit


def folder_of(kit: KitSource) -> Path | None:
    return None if isinstance(kit, Kit) else kit_path(Path(kit)).parent


def print_folder(kit: KitSource, out: str | Path | None) -> Path:
    """`out`, or else the kit's own folder."""
    if (folder := Path(out) if out else folder_of(kit)) is None:
        raise InputError("A Kit in memory has no folder of its own. Give `out`, the folder to print into.")
    return folder


def names_a_kit(source: str | Path) -> bool:
    """Rather than a file of statistics or scores."""
    return Path(source).is_dir() or Path(source).suffix == ".json"


def examine_kit(folder: Path) -> tuple[Kit | None, list[Fault]]:
    """A kit and the rules that it breaks. Only what is mistyped is bad input.

    A broken card is read as the standard card, so that the others can still be checked. When
    anything larger is broken there is no kit.
    """
    path = kit_path(folder)
    data = read_versioned(path, FORMAT, upgrade=_upgrade_kit)
    found: list[Fault] = []
    while True:
        try:
            kit = parse(Kit, data, path)
        except Misfit as misfit:
            if len(misfit.broken) < len(misfit.problems):
                raise
            found += [_fault(data, place, message) for place, message in misfit.broken.items()]
            replaced = [_stand_in(data, place) for place in misfit.broken]
            if not all(replaced):
                return None, found
        else:
            return kit, found + faults(kit)


def _upgrade_kit(data: dict[str, Any]) -> dict[str, Any]:
    teams = data.get("teams")
    return data | {"teams": list(map(upgrade_team, teams))} if isinstance(teams, list) else data


def upgrade_team(team: Any) -> Any:
    """Give a real team of format 1 or 2 the other names by which its fans know it."""
    if not isinstance(team, dict):
        return team
    rows = (row for league in data_table("franchises").values() for row in league)
    known = ([row[0], row[1], *row[-1]] for row in rows if f"{row[0]} {row[1]}" == team.get("full_name"))
    upgraded = {"other_names": list(dict.fromkeys(chain.from_iterable(known)))} | team
    return upgraded | {"original": upgrade_team(team["original"])} if "original" in team else upgraded


def _fault(data: dict[str, Any], place: Place, message: str) -> Fault:
    team = player = ""
    inside: Any = data
    if place[:1] == ("teams",):
        inside, place = data["teams"][place[1]], place[2:]
        team = inside["name"]
        if place[:1] == ("players",):
            inside, place = inside["players"][place[1]], place[2:]
            player = inside["name"]
    return Fault(f"{describe(inside, place)}: {message}" if place else message, team, player, unreadable=True)


def _stand_in(data: dict[str, Any], place: Place) -> bool:
    """Replace the broken part of a player's card, if that is what is broken."""
    match place:
        case ("teams", team, "players", at, *part):
            player = data["teams"][team]["players"][at]
            if part == ["card"]:
                player["card"] = plain(STANDARD_CARD)
            elif part:
                del player[part[0]]
            elif not 0 <= player["free_throw"] <= DECK_SIZE:
                player["free_throw"] = STANDARD_FREE_THROW
            else:
                return False
            return True
    return False
