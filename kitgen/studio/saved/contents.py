"""Whether a kit has changed, judged by what it holds. A change that was undone is no change."""

from functools import lru_cache
from pathlib import Path

from kitgen.api.editing import current_kit, version
from kitgen.game.errors import InputError
from kitgen.store.kit_file import KIT_FILE, kit_json
from kitgen.studio.saved.artwork import artwork
from kitgen.studio.saved.files import digest


def kit_digest(folder: Path) -> str:
    """Of all that a check depends on."""
    return _kit_digest(folder, version(folder))


def print_digest(folder: Path, with_artwork: bool = True) -> str:
    """Of all that a printout depends on: the kit and its artwork."""
    files = [f"{path.name} {file_digest(path)}" for path in artwork(folder) if with_artwork]
    return digest(" ".join([kit_digest(folder), *files]).encode())


def file_digest(path: Path) -> str:
    status = path.stat()
    return _file_digest(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


@lru_cache(maxsize=32)
def _kit_digest(folder: Path, _version: str) -> str:
    try:
        return digest(kit_json(current_kit(folder)))
    except InputError:  # a broken kit can be checked too
        return file_digest(folder / KIT_FILE)


@lru_cache(maxsize=1024)
def _file_digest(path: Path, _version: tuple[int, ...]) -> str:
    return digest(path.read_bytes())
