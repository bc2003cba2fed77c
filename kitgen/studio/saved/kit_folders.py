"""The folder of kits, and those that were deleted from it."""

import json
import secrets
import shutil
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path

from flask import abort

from kitgen.api.editing import version
from kitgen.game.errors import InputError
from kitgen.store.atomic import writing_to
from kitgen.store.folder import slug
from kitgen.store.kit_file import KIT_FILE
from kitgen.studio.saved.files import is_within, own_path

DELETED = "deleted"


@dataclass(frozen=True)
class KitSummary:
    title: str
    teams: dict[str, str]  # what to call each, by its name
    changed: datetime


def summary(folder: Path) -> KitSummary:
    """Enough to list a kit, even a broken one, without the cost of checking it."""
    return _summary(folder, version(folder))


@lru_cache(maxsize=256)
def _summary(folder: Path, _version: str) -> KitSummary:
    changed = datetime.fromtimestamp((folder / KIT_FILE).stat().st_mtime)
    try:
        data = json.loads((folder / KIT_FILE).read_bytes())
        teams = {str(team["name"]): str(team.get("full_name") or team["name"]) for team in data["teams"]}
        title = str(data.get("title") or folder.name)
        return KitSummary(
            title if any(map(str.isalpha, title)) else f"{data['rules']['title']} {title}", teams, changed
        )
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return KitSummary(folder.name, {}, changed)


class KitFolders:
    """A name from an address is only ever looked up, and never joined to a path."""

    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is a file. Name a folder for the kits.")
        self.root = root.resolve()

    def kits(self) -> dict[str, Path]:
        """By their folders' names, last changed first."""
        files = [path for path in self.root.glob(f"*/{KIT_FILE}") if is_within(path, self.root)]
        files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        return {path.parent.name: path.parent for path in files}

    def folder(self, name: str) -> Path:
        return self.kits().get(name) or abort(404)

    def new_folder(self, title: str) -> Path:
        """Claim a folder that does not exist yet, so that nothing is overwritten."""
        folder = self._unused(slug(title) or "kit")
        with writing_to(folder):
            folder.mkdir(parents=True)
        return folder

    def delete(self, name: str) -> None:
        """Put a kit's whole folder aside, where `restore` can find it."""
        folder, place = self.folder(name), own_path(self.root, DELETED) / secrets.token_hex(8)
        with writing_to(folder):
            place.mkdir(parents=True)
            folder.rename(place / name)

    def deleted(self) -> dict[str, Path]:
        files = own_path(self.root, DELETED).glob(f"*/*/{KIT_FILE}")
        return {path.parent.parent.name: path.parent for path in files if is_within(path, self.root)}

    def restore(self, key: str) -> None:
        folder = self.deleted().get(key) or abort(404)
        with writing_to(folder):
            folder.rename(self._unused(folder.name))
            folder.parent.rmdir()

    def erase(self, key: str) -> None:
        """Remove a deleted kit for good."""
        folder = self.deleted().get(key) or abort(404)
        with writing_to(folder):
            shutil.rmtree(folder.parent)

    def _unused(self, stem: str) -> Path:
        paths = (self.root / (stem if at == 1 else f"{stem}-{at}") for at in count(1))
        return next(path for path in paths if not (path.exists() or path.is_symlink()))
