"""An output folder that remembers what kitgen wrote, so that it never overwrites anything else."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from anyascii import anyascii

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.store.atomic import locked, put, stage, write_atomically, writing_to

KIT_FILE = "kit.json"
MANIFEST = ".kitgen-files.json"
ORIGINS = "/origins"  # a key of the manifest that no file can have
OUR_PDF = b"/Creator (kitgen)"


@dataclass(frozen=True)
class Manifest:
    """What kitgen wrote in a folder, by file name."""

    digests: dict[str, list[str]] = field(default_factory=dict)  # of the versions that we may replace
    origins: dict[str, str] = field(default_factory=dict)  # how kit.json was made; a page's kit's digest

    @classmethod
    def of(cls, folder: Path) -> "Manifest":
        """Read a folder's manifest. One that is missing or damaged knows no files."""
        try:
            recorded = json.loads((folder / MANIFEST).read_bytes())
            origins = dict(recorded.pop(ORIGINS, {}))
            inside = [name for name in recorded if not Path(name).anchor and ".." not in Path(name).parts]
            return cls({name: list(recorded[name]) for name in inside}, origins)
        except (OSError, ValueError, AttributeError, TypeError):
            return cls()

    def save(self, folder: Path) -> None:
        origins = {name: origin for name, origin in self.origins.items() if origin and name in self.digests}
        recorded = self.digests | ({ORIGINS: origins} if origins else {})
        write_atomically(folder / MANIFEST, json.dumps(recorded, indent=1, sort_keys=True).encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def foreign_files(folder: Path, names: Iterable[str]) -> list[str]:
    """List those of `names` that exist and are not as kitgen left them."""
    ours = Manifest.of(folder).digests
    with writing_to(folder):
        return [
            name for name in names if (folder / name).exists() and not _is_ours(folder / name, ours.get(name))
        ]


def _is_ours(path: Path, digests: list[str] | None) -> bool:
    """A copied folder may have lost its manifest. Then our PDFs are known by their mark."""
    if path.is_dir():
        return False
    content = path.read_bytes()
    return OUR_PDF in content and path.suffix == ".pdf" if digests is None else digest(content) in digests


def our_pages(folder: Path) -> list[str]:
    """List what kitgen printed into a folder: all that it wrote, except the JSON files that hold data."""
    names = [name for name in Manifest.of(folder).digests if (folder / name).exists()]
    return [name for name in names if "/" in name or not name.endswith(".json")]


def outdated_pages(folder: Path) -> list[str]:
    """List the pages in a kit's folder that were drawn before its kit.json last changed."""
    if not (now := _kit_digest(folder)):
        return []
    manifest = Manifest.of(folder)
    as_built = manifest.digests.get(KIT_FILE, [""])[-1]
    return [name for name in our_pages(folder) if manifest.origins.get(name, as_built) != now]


def _kit_digest(folder: Path) -> str:
    with writing_to(folder):
        return digest((folder / KIT_FILE).read_bytes()) if (folder / KIT_FILE).is_file() else ""


def not_replaced(reason: str) -> str:
    """Say why something was left alone, and the two ways forward."""
    return (
        f"{reason}, so it was left alone. Choose another folder with "
        + option("out", spelled="-o")
        + ", or add "
        + option("force")
        + " to replace it."
    )


def refuse_to_overwrite(folder: Path, names: Iterable[str]) -> None:
    """Raise an InputError if any of these files is somebody's own, or the folder is a file."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder to write into.")
    ours = Manifest.of(folder).digests
    problems = [
        not_replaced(f"{folder / name} {'has been edited' if name in ours else 'was not written by kitgen'}")
        for name in foreign_files(folder, names)
    ]
    if problems:
        raise InputError(*problems)


def write_files(
    folder: Path,
    files: Mapping[str, bytes],
    *,
    force: bool = False,
    outdated: Iterable[str] = (),
    private: Collection[str] = (),
    recipe: str = "",
) -> list[Path]:
    """Write all the files or none. Untouched files of ours that are named in `outdated` are removed.

    Only their owner may read the files named in `private`. `recipe` says how a kit.json among them was made.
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

        def staged(name: str, content: bytes) -> Path:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            path = stage(folder / Path(name).name, content, name in private)
            clean_up.callback(path.unlink, missing_ok=True)
            return path

        old: dict[str, Path | None] = {}
        new: dict[str, Path | None] = {}
        for name in (*stale, *files):
            with writing_to(folder / name):
                old[name] = staged(name, (folder / name).read_bytes()) if (folder / name).exists() else None
                new[name] = staged(name, files[name]) if name in files else None

        before = Manifest.of(folder)
        written = {name: [digest(content)] for name, content in files.items()}
        drawn_from = written[KIT_FILE][0] if KIT_FILE in files else _kit_digest(folder)
        origins = before.origins | {name: recipe if name == KIT_FILE else drawn_from for name in files}
        # Both versions count as ours until the renames are over, in case we are killed among them.
        both = {name: before.digests.get(name, []) + each for name, each in written.items()}
        Manifest(before.digests | both, origins).save(folder)
        with ExitStack() as undo:
            undo.callback(before.save, folder)
            for name in new:
                _put(new[name], folder / name)
                undo.callback(_put, old[name], folder / name)
            undo.pop_all()
        kept = {name: each for name, each in before.digests.items() if name not in stale}
        Manifest(kept | written, origins).save(folder)
    return [folder / name for name in files]


def _put(staged: Path | None, path: Path) -> None:
    with writing_to(path):
        put(staged, path)


def slug(name: str) -> str:
    """Return the part of a name that is safe in any file name or address. It may be empty."""
    return "-".join(re.findall("[a-z0-9]+", anyascii(name).lower()))[:60]
