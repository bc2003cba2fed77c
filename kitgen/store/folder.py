"""An output folder that remembers what kitgen wrote, so that it never overwrites anything else."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from anyascii import anyascii

from kitgen.game.errors import InputError
from kitgen.game.text.messages import option
from kitgen.store.atomic import stage, write_atomically, writing_to
from kitgen.store.lock import locked

MANIFEST = ".kitgen-files.json"  # file name -> digests of the versions that we may replace
OUR_PDF = b"/Creator (kitgen)"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _manifest(folder: Path) -> dict[str, list[str]]:
    try:
        recorded = json.loads((folder / MANIFEST).read_bytes())
        return {name: list(digests) for name, digests in recorded.items()}
    except (OSError, ValueError, AttributeError, TypeError):
        return {}


def _record(folder: Path, manifest: Mapping[str, list[str]]) -> None:
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1, sort_keys=True).encode())


def foreign_files(folder: Path, names: Iterable[str]) -> list[str]:
    """Those of `names` that exist and are not as kitgen left them."""
    ours = _manifest(folder)
    with writing_to(folder):
        return [
            name for name in names if (folder / name).exists() and not _is_ours(folder / name, ours.get(name))
        ]


def _is_ours(path: Path, digests: list[str] | None) -> bool:
    """A copied folder may have lost its manifest. Then our PDFs are known by their mark."""
    if path.is_dir():
        return False
    content = path.read_bytes()
    return OUR_PDF in content and path.suffix == ".pdf" if digests is None else _digest(content) in digests


def refuse_to_overwrite(folder: Path, names: Iterable[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder to write into.")
    ours = _manifest(folder)
    problems = [
        f"{folder / name} {'has been edited' if name in ours else 'was not written by kitgen'}, so it was "
        "left alone. Choose another folder with "
        + option("out", spelled="-o")
        + ", or add "
        + option("force")
        + " to replace it."
        for name in foreign_files(folder, names)
    ]
    if problems:
        raise InputError(*problems)


def write_files(
    folder: Path, files: Mapping[str, bytes], *, force: bool = False, outdated: Iterable[str] = ()
) -> list[Path]:
    """Write all the files or none. Untouched files of ours that are named in `outdated` are removed.

    The last of `files` is put in place last, so that a run that is killed has either written it or can
    be run again.
    """
    refuse_to_overwrite(folder, ())
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with locked(folder), ExitStack() as clean_up:
        if not force:
            refuse_to_overwrite(folder, files)
        stale = {name for name in outdated if name not in files and (folder / name).exists()}
        stale -= set(foreign_files(folder, stale))
        before = _manifest(folder)
        digests = {name: [_digest(content)] for name, content in files.items()}

        def staged(name: str, content: bytes) -> Path:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            path = stage(folder / Path(name).name, content)
            clean_up.callback(path.unlink, missing_ok=True)
            return path

        old: dict[str, Path | None] = {}
        new: dict[str, Path | None] = {}
        for name in (*stale, *files):
            with writing_to(folder / name):
                old[name] = staged(name, (folder / name).read_bytes()) if (folder / name).exists() else None
                new[name] = staged(name, files[name]) if name in files else None
        # Both versions count as ours until the renames are over, in case we are killed among them.
        _record(folder, before | {name: before.get(name, []) + each for name, each in digests.items()})
        with ExitStack() as undo:
            undo.callback(_record, folder, before)
            for name in new:
                _put(new[name], folder / name)
                undo.callback(_put, old[name], folder / name)
            undo.pop_all()
        _record(folder, {name: each for name, each in (before | digests).items() if name not in stale})
    return [folder / name for name in files]


def _put(staged: Path | None, path: Path) -> None:
    with writing_to(path):
        if staged:
            staged.replace(path)
        else:
            path.unlink()


def slug(name: str) -> str:
    """The part of a name that is safe in any file name or address. It may be empty."""
    return "-".join(re.findall("[a-z0-9]+", anyascii(name).lower()))[:60]
