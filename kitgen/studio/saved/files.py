"""The studio's own files, and paths that stay inside a folder."""

import hashlib
from pathlib import Path
from typing import TypeVar

from kitgen.game.errors import InputError
from kitgen.store.atomic import write_atomically
from kitgen.store.schema import parse, read_versioned, to_json

T = TypeVar("T")
OWN_FOLDER = ".kitgen-studio"  # within a kit's folder, and within the folder of kits
FORMAT = 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def load(kind: type[T], path: Path) -> T | None:
    """A file that is missing or damaged holds nothing."""
    try:
        return parse(kind, read_versioned(path, FORMAT), path)
    except InputError:
        return None


def save(path: Path, value: object) -> None:
    write_atomically(path, to_json(FORMAT, value))


def subfolder(folder: Path, name: str) -> Path:
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder / name} is a link to another place, so it was left alone. Move it away.")
    return folder / name


def own_path(folder: Path, name: str) -> Path:
    return subfolder(folder, f"{OWN_FOLDER}/{name}")


def is_within(path: Path, folder: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())
