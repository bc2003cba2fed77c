"""The one way to write a whole kit into a folder, which never destroys another kit or anybody's work."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from statistics import fmean

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.store.atomic import locked, put, writing_to
from kitgen.store.folder import (
    KIT_FILE,
    Manifest,
    not_replaced,
    our_pages,
    outdated_pages,
    refuse_to_overwrite,
    write_files,
)
from kitgen.store.history import HISTORY_FILE, OLD_HISTORY_FILES
from kitgen.store.kit_file import kit_json, load_kit
from kitgen.store.league_file import DYNASTY_FILE, LEAGUE_FILE, load_league

DEMO_TITLE = "Demo league (fictional)"
SAME_FIGURES = 0.5  # shares of a kit's players
SAME_NAMES = 0.8  # from one season to the next, about half of a league's players keep their teams


def write_kit(
    folder: Path, kit: Kit, recipe: str, files: Mapping[str, bytes] | None = None, *, force: bool = False
) -> list[Path]:
    """Write a kit and the files that go with it, and remove the pages and history of the kit it replaces.

    `recipe` says how the kit was made, such as "build". See `refuse_to_lose` for what needs `force`.
    """
    files = dict(files or {})
    league = {LEAGUE_FILE: files.pop(LEAGUE_FILE)} if LEAGUE_FILE in files else {}
    files |= {KIT_FILE: kit_json(kit)} | league  # until the last is there, the command can be run again
    with locked(folder):
        if not force:
            refuse_to_lose(folder, kit, recipe)
        if _holds(folder, files[KIT_FILE]):
            printing = any(name.endswith(".pdf") for name in files)
            outdated = our_pages(folder) if printing else outdated_pages(folder)
            return write_files(folder, files, force=force, outdated=outdated, recipe=recipe_of(folder))
        paths = write_files(
            folder, files, force=force, outdated=[*our_pages(folder), DYNASTY_FILE], recipe=recipe
        )
        with writing_to(folder):
            for name in {HISTORY_FILE, *OLD_HISTORY_FILES} - set(files):
                put(None, folder / name)
            _set_aside_other_teams_league(folder, kit)
    return paths


def refuse_to_lose(folder: Path, kit: Kit, recipe: str) -> None:
    """Raise an InputError unless the folder has no kit, or this kit in an earlier and unedited version."""
    refuse_to_overwrite(folder, [KIT_FILE])
    there = (folder / KIT_FILE).is_file()
    if there and (old := load_kit(folder)) == kit:
        return
    if (folder / LEAGUE_FILE).exists():
        raise InputError(not_replaced(f"{folder} holds a league"))
    if not there:
        return
    if not _has_the_same_teams(old, kit):
        raise InputError(not_replaced(f"{folder} holds a different kit"))
    if (old_recipe := recipe_of(folder) or _likely_recipe(old)) != recipe:
        raise InputError(not_replaced(f"{folder} holds a kit that was made another way ({old_recipe})"))


def _holds(folder: Path, saved_kit: bytes) -> bool:
    with writing_to(folder):
        return (folder / KIT_FILE).is_file() and (folder / KIT_FILE).read_bytes() == saved_kit


def recipe_of(folder: Path) -> str:
    """Return how the folder's kit was made. A folder from before recipes were kept shows it by its files."""
    manifest = Manifest.of(folder)
    if recipe := manifest.origins.get(KIT_FILE):
        return recipe
    if DYNASTY_FILE in manifest.digests:
        return "dynasty"
    return "with roster changes" if set(OLD_HISTORY_FILES) & set(manifest.digests) else ""


def _likely_recipe(kit: Kit) -> str:
    """Tell how a kit was made from the kit itself, if its folder does not say."""
    if kit.eras:
        return "combine"
    if all(team.generated for team in kit.teams):
        return "balance"
    return "demo" if kit.title == DEMO_TITLE else "build"


def _has_the_same_teams(old: Kit, new: Kit) -> bool:
    """A corrected file keeps its season, and either most of its statistics or nearly all of its names."""
    old_years, new_years = ({team.season for team in kit.teams if team.season} for kit in (old, new))
    if old_years and new_years and old_years != new_years:
        return False
    picked = old.eras or all(team.generated for team in old.teams)  # combined or dealt, so from no file
    if picked and [team.name for team in old.teams] != [team.name for team in new.teams]:
        return False
    figures = {(player.source, player.grades) for _, player in new.players()}
    names = {(team.name, player.name) for team, player in new.players()}
    were = [(team, player) for team, player in old.players() if not old.is_stand_in(team)]
    same_figures = fmean((player.source, player.grades) in figures for _, player in were)
    same_names = fmean((team.name, player.name) in names for team, player in were)
    return same_figures > SAME_FIGURES or same_names >= SAME_NAMES


def _set_aside_other_teams_league(folder: Path, kit: Kit) -> None:
    """Keep the scores of a league whose kit was replaced by force, where they cannot be played on wrongly."""
    try:
        if set(load_league(folder).teams) <= {team.name for team in kit.teams}:
            return
    except InputError:  # there is no league, or none that could be played
        return
    aside = next(path for at in count(1) if not (path := folder / f"earlier-league-{at}.json").exists())
    put(folder / LEAGUE_FILE, aside)
