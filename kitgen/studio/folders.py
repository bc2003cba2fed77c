"""The folder of kits, and the studio's own files in it.

A kit's folder is what people pass on. So its subscriber list and its gifts are kept in a private folder,
which lies with the key and the deleted kits in a folder beside the kits that only its owner can open.
"""

import hashlib
import json
import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import TypeVar

from flask import abort

from kitgen.api.artwork import OWN_FOLDER, is_within, own_path, subfolder
from kitgen.api.editing import version
from kitgen.game.errors import InputError
from kitgen.store.atomic import locked, write_atomically, writing_to
from kitgen.store.folder import slug
from kitgen.store.kit_file import KIT_FILE
from kitgen.store.schema import parse, read_versioned, to_json

T = TypeVar("T")
FORMAT = 1
DELETED = "deleted"
PRIVATE = "private"
_DELETED_PRIVATE = ".private"  # beside a deleted kit
_ONCE_IN_KITS = (
    f"{OWN_FOLDER}/gift",
    *(f"gifts/{audience}-{'[0-9a-f]' * 8}" for audience in ("readers", "roster")),
    *(f"{OWN_FOLDER}/records/{audience}-*.json" for audience in ("readers", "roster")),
)


def digest(content: bytes) -> str:
    """Return a short word that stands for this content."""
    return hashlib.sha256(content).hexdigest()[:24]


def load(kind: type[T], path: Path) -> T | None:
    """Read one of the studio's own files. One that is missing or damaged holds nothing."""
    try:
        return parse(kind, read_versioned(path, FORMAT), path)
    except InputError:
        return None


def save(path: Path, value: object) -> None:
    """Write one of the studio's own files."""
    write_atomically(path, to_json(FORMAT, value), private=True)


@dataclass(frozen=True)
class KitSummary:
    """Enough to list a kit, even a broken one, without the cost of checking it."""

    title: str
    teams: dict[str, str]  # what to call each, by its name
    changed: datetime


def summary(folder: Path) -> KitSummary:
    """Sum up the kit in a folder."""
    return _summary(folder, version(folder))


@lru_cache(maxsize=256)
def _summary(folder: Path, _version: str) -> KitSummary:
    changed = datetime.fromtimestamp((folder / KIT_FILE).stat().st_mtime)
    try:
        data = json.loads((folder / KIT_FILE).read_bytes())
        teams = {str(team["name"]): str(team.get("full_name") or team["name"]) for team in data["teams"]}
        title = str(data.get("title") or folder.name)
        if not any(map(str.isalpha, title)):
            title = f"{data['rules']['title']} {title}"
        return KitSummary(title, teams, changed)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return KitSummary(folder.name, {}, changed)


class KitFolders:
    """The kits in a folder. A name from an address is looked up before it is ever joined to a path."""

    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is a file. Name a folder for the kits.")
        self.root = root.resolve()
        with writing_to(own := subfolder(self.root, OWN_FOLDER)):
            own.mkdir(parents=True, exist_ok=True)
            own.chmod(0o700)

    def key(self) -> str:
        """Return the secret that opens the studio. It is kept, so that an open tab outlasts a restart."""
        path = own_path(self.root, "key")
        with locked(path.parent), writing_to(path):
            if not (path.exists() and path.read_bytes().isalnum()):
                write_atomically(path, secrets.token_hex(16).encode(), private=True)
            return path.read_text()

    def kits(self) -> dict[str, Path]:
        """List the kits by their folders' names, last changed first."""
        files = [path for path in self.root.glob(f"*/{KIT_FILE}") if is_within(path, self.root)]
        files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        return {path.parent.name: path.parent for path in files}

    def folder(self, name: str) -> Path:
        """Return the folder of the kit that an address names."""
        return self.kits().get(name) or abort(404)

    def private(self, folder: Path) -> Path:
        """Return the folder for a kit's subscriber list and gifts."""
        return own_path(self.root, f"{PRIVATE}/{folder.name}")

    def move_lists_out_of_kits(self) -> None:
        """Move the lists and gifts that earlier releases kept inside a kit to its private folder."""
        for folder in self.kits().values():
            for pattern in _ONCE_IN_KITS:
                for part in list(folder.glob(pattern)):
                    _move_privately(part, folder, self.private(folder))
            with suppress(OSError):
                (folder / "gifts").rmdir()  # which works only if nothing else is in it

    def new_folder(self, title: str) -> Path:
        """Claim a folder that does not exist yet, so that nothing is overwritten."""
        folder = self._unused(slug(title) or "kit")
        with writing_to(folder):
            folder.mkdir()
        return folder

    def delete(self, name: str) -> None:
        """Put a kit and its private folder aside, where `restore` can find them."""
        folder, place = self.folder(name), own_path(self.root, DELETED) / secrets.token_hex(8)
        with writing_to(folder):
            place.mkdir(parents=True)
            folder.rename(place / name)
            if self.private(folder).exists():
                self.private(folder).rename(place / _DELETED_PRIVATE)

    def deleted(self) -> dict[str, Path]:
        """List the deleted kits by their keys."""
        files = own_path(self.root, DELETED).glob(f"*/*/{KIT_FILE}")
        return {path.parent.parent.name: path.parent for path in files if is_within(path, self.root)}

    def restore(self, key: str) -> None:
        """Bring a deleted kit back, under another name if its own has been taken."""
        folder = self.deleted().get(key) or abort(404)
        with writing_to(folder):
            restored = folder.rename(self._unused(folder.name))
            if (private := folder.with_name(_DELETED_PRIVATE)).exists():
                os.renames(private, self.private(restored))
            shutil.rmtree(folder.parent, ignore_errors=True)
        self.move_lists_out_of_kits()

    def erase(self, key: str) -> None:
        """Remove a deleted kit for good."""
        folder = self.deleted().get(key) or abort(404)
        with writing_to(folder):
            shutil.rmtree(folder.parent)

    def _unused(self, stem: str) -> Path:
        paths = (self.root / (stem if at == 1 else f"{stem}-{at}") for at in count(1))
        return next(path for path in paths if not (os.path.lexists(path) or self.private(path).exists()))


def _move_privately(part: Path, folder: Path, private: Path) -> None:
    """Move a file or folder from a kit to the same place in `private`. A link that leads out stays."""
    files = [path for path in (part, *part.rglob("*")) if is_within(path, folder)]
    with writing_to(part):
        for path in files:
            write_atomically(private / path.relative_to(folder), path.read_bytes(), private=True)
        for path in files:
            path.unlink()
    if files:
        shutil.rmtree(part, ignore_errors=True)
