"""The folder of kits. Every path that the studio reads or writes comes from here."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from flask import abort

from kitgen.api.editing import HISTORY_FILE
from kitgen.game.errors import InputError
from kitgen.store.atomic import writing_to
from kitgen.store.folder import slug
from kitgen.store.kit_file import KIT_FILE

PRINTOUTS = "printouts"  # within a kit's folder: a folder for each layout but the usual one
GIFTS = "gifts"
BUILD_SECONDS = 30  # a build writes kit.json last, so its pages may be this much older


@dataclass(frozen=True)
class Download:
    name: str  # within the kit's folder
    size: int
    outdated: bool  # kit.json has changed since


class KitFolders:
    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is a file. Name a folder for the kits.")
        self.root = root.resolve()

    def kits(self) -> dict[str, Path]:
        """By their folders' names, last changed first."""
        files = [path for path in self.root.glob(f"*/{KIT_FILE}") if _is_within(path, self.root)]
        files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        return {path.parent.name: path.parent for path in files}

    def folder(self, name: str) -> Path:
        """A name from an address is only ever looked up, and never joined to a path."""
        return self.kits().get(name) or abort(404)

    def new_folder(self, title: str) -> Path:
        """Claim a folder that does not exist yet, so that nothing is overwritten."""
        stem = slug(title) or "kit"
        names = (stem if at == 1 else f"{stem}-{at}" for at in count(1))
        folder = next(
            path for path in map(self.root.joinpath, names) if not (path.exists() or path.is_symlink())
        )
        with writing_to(folder):
            folder.mkdir(parents=True)
        return folder


def subfolder(folder: Path, name: str) -> Path:
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder / name} is a link to another place, so it was left alone. Move it away.")
    return folder / name


def files_in(folder: Path, pattern: str) -> dict[str, Path]:
    """By their names within the folder. Hidden files are left out, as are links that lead outside it."""
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.glob(pattern))}
    return {name: path for name, path in found.items() if "/." not in f"/{name}" and _is_within(path, folder)}


def downloadable(folder: Path) -> dict[str, Path]:
    patterns = ("kit.pdf", "*.pdf", f"{PRINTOUTS}/*/*.pdf", KIT_FILE)  # in the order of the list
    return {name: path for pattern in patterns for name, path in files_in(folder, pattern).items()}


def downloads(folder: Path) -> dict[str, Download]:
    changed = (folder / KIT_FILE).stat().st_mtime - (0 if (folder / HISTORY_FILE).exists() else BUILD_SECONDS)
    return {
        name: Download(name, status.st_size, status.st_mtime < changed)
        for name, path in downloadable(folder).items()
        for status in [path.stat()]
    }


def _is_within(path: Path, folder: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())
