"""The folder of kits, and what the studio keeps for each: its printouts, proofs, gifts and last check.

Each of these records a digest of what it was made from, so a change that was undone is no change.

A kit's folder is what people pass on. So its subscriber list and its gifts are kept in a private folder,
which lies with the key and the deleted kits in a folder beside the kits that only its owner can open.
"""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from flask import abort

from kitgen.api import editing
from kitgen.api.artwork import OWN_FOLDER, artwork, is_within, own_path, subfolder
from kitgen.check.report import Answer, Finding, Report, answers, headline
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.render.order import LookOptions
from kitgen.store.atomic import locked, write_atomically, writing_to
from kitgen.store.folder import KIT_FILE, our_pages, slug
from kitgen.store.kit_file import kit_json
from kitgen.store.schema import parse, read_versioned, to_json
from kitgen.studio.words import in_page_words

T = TypeVar("T")
Kind = Literal["printout", "gifts", "proof"]
Making = Callable[[Path, Progress], Iterable[str]]  # writes files into a folder, and returns notes on them
FORMAT = 1
FOLDERS = {"printout": "printouts", "gifts": "gifts", "proof": f"{OWN_FOLDER}/proofs"}
BUILT = "built"  # the key of the record that holds the notes from making a kit
_ONCE_IN_KITS = (
    f"{OWN_FOLDER}/gift",
    *(f"gifts/{audience}-{'[0-9a-f]' * 8}" for audience in ("readers", "roster")),
    *(f"{OWN_FOLDER}/records/{audience}-*.json" for audience in ("readers", "roster")),
)


def digest(content: bytes) -> str:
    """Return a short word that stands for this content."""
    return hashlib.sha256(content).hexdigest()[:24]


def file_digest(path: Path) -> str:
    """Return the digest of a file, which is read again only when it has changed."""
    status = path.stat()
    return _file_digest(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


@lru_cache(maxsize=1024)
def _file_digest(path: Path, _version: tuple[int, ...]) -> str:
    return digest(path.read_bytes())


def is_intact(home: Path, name: str, made: str) -> bool:
    """Whether a file still has the digest that it was made with."""
    return is_within(home / name, home) and file_digest(home / name) == made


def load(kind: type[T], path: Path) -> T | None:
    """Read one of the studio's own files. One that is missing or damaged holds nothing."""
    try:
        return parse(kind, read_versioned(path, FORMAT), path)
    except InputError:
        return None


def save(path: Path, value: object) -> None:
    """Write one of the studio's own files."""
    write_atomically(path, to_json(FORMAT, value), private=True)


class Summary(NamedTuple):
    """Enough to list a kit, even a broken one, without the cost of checking it."""

    title: str
    teams: dict[str, str]  # what to call each, by its name
    changed: datetime


@dataclass(frozen=True)
class Record:
    """A printout, a proof or a run of gifts."""

    kind: Kind
    style: str  # a printout's layout, or whom gifts are for
    holds: dict[str, str]  # such as "Paper": "A4"
    kit: str = ""  # the digest of the kit and artwork that it was made from
    form: str = ""  # and of the form, for a proof
    made: str = ""  # when: this is shown, and never compared
    files: dict[str, str] = field(default_factory=dict)  # their digests, by their paths from its home
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class LastCheck:
    """What a kit's last check found, as its pages tell it."""

    kit: str  # the digest of the kit and fonts that were checked
    report: str  # and of the PDF that was written
    headline: str
    passed: bool
    answers: tuple[Answer, ...]
    findings: tuple[Finding, ...]  # the gravest first
    more: int = 0  # findings that an earlier release left to the PDF


@dataclass(frozen=True)
class KitFolder:
    """One kit, and all that was made from it. Each request has its own, which reads the kit once."""

    path: Path
    private: Path  # the folder for its subscriber list and gifts

    @cached_property
    def kit(self) -> Kit:
        return editing.current_kit(self.path)

    @property
    def is_broken(self) -> bool:
        return not _content_digests(self.path, editing.version(self.path))[0]

    @property
    def summary(self) -> Summary:
        return _summary(self.path, editing.version(self.path))

    @cached_property
    def version(self) -> str:
        """A word that changes whenever the kit or its artwork does."""
        return self.digests()[0]

    def digests(self, kind: str = "*") -> list[str]:
        """Return the digests that stand for the kit together with its artwork, or with one kind of that."""
        files = [f"{path.name} {file_digest(path)}" for path in artwork(self.path, kind)]
        contents = filter(None, _content_digests(self.path, editing.version(self.path)))
        return [digest(" ".join([each, *files]).encode()) for each in contents]

    def look(self, chosen: Mapping[str, str]) -> LookOptions:
        """Return the theme, paper and card size that a form shows, with the kit's artwork."""
        named = {name: chosen.get(name) or None for name in ("theme", "paper", "card")}
        return LookOptions(**named).beside(self.path)

    def home(self, record: Record) -> Path:
        """Return the folder from which a record's files are named. Gifts are kept out of the kit's."""
        return self.private if record.kind == "gifts" else self.path

    def place(self, key: str, record: Record) -> Path:
        """Return the folder that holds a record's files."""
        return subfolder(self.home(record), f"{FOLDERS[record.kind]}/{key}")

    def records(self, kind: Kind | None = None) -> dict[str, Record]:
        """List the records by their keys, newest first."""
        homes = (own_path(self.path, "records"), own_path(self.private, "records"))
        paths = [path for home in homes for path in home.glob("*.json") if path.stem != BUILT]
        found = {path.stem: record for path in paths if (record := load(Record, path))}
        newest = sorted(found.items(), key=lambda pair: pair[1].made, reverse=True)
        return {key: record for key, record in newest if kind in (None, record.kind)}

    def record(self, key: str) -> Record:
        """Return the record that an address names."""
        return self.records().get(key) or abort(404)

    def build_notes(self) -> tuple[str, ...]:
        """Return the notes from making the kit."""
        built = load(Record, _record_file(self.path, BUILT))
        return built.notes if built else ()

    def make(self, key: str, record: Record, making: Making, progress: Progress) -> None:
        """Make a record's files in a folder of their own. Work that fails or is canceled leaves nothing."""
        out, home = self.place(key, record), self.home(record)
        for run in (self.private / FOLDERS["gifts"]).glob("*"):
            if not _record_file(self.private, run.name).exists():
                shutil.rmtree(run, ignore_errors=True)  # the studio was killed as it made them
        try:
            notes = making(out, progress)
            progress("Saving", 0, 1)  # the last chance to cancel
            paths = [out / name for name in our_pages(out)]
            files = {path.relative_to(home).as_posix(): file_digest(path) for path in paths}
            self.save_record(key, replace(record, files=files), notes)
        except BaseException:
            shutil.rmtree(out, ignore_errors=True)
            raise

    def save_record(self, key: str, record: Record, notes: Iterable[str]) -> None:
        """Keep a record with its notes. A picture that waits for its player's return needs no note."""
        told = (in_page_words(note) for note in notes if not note.startswith(str(self.path / OWN_FOLDER)))
        made = replace(record, made=datetime.now().isoformat(), notes=tuple(told))
        save(_record_file(self.home(record), key), made)

    def remove(self, key: str) -> None:
        """Delete a record and its files."""
        place = self.place(key, record := self.record(key))
        with writing_to(place):
            if place.exists():
                shutil.rmtree(place)
            _record_file(self.home(record), key).unlink()

    @cached_property
    def last_check(self) -> LastCheck | None:
        return load(LastCheck, own_path(self.path, "check.json"))

    @property
    def current_check(self) -> LastCheck | None:
        """The last check, unless the kit or its fonts have changed since."""
        return self.last_check if self.last_check and self.last_check.kit in self.digests("fonts") else None

    def save_check(self, checked: str, report: Report, pdf: Path) -> None:
        """Keep what a check found in the kit whose digest is `checked`."""
        findings = [*report.found("error"), *report.found("warning"), *report.found("note")]
        told = LastCheck(
            kit=checked,
            report=file_digest(pdf),
            headline=headline(report),
            passed=report.passed,
            answers=tuple(
                replace(each, reasons=tuple(map(in_page_words, each.reasons))) for each in answers(report)
            ),
            findings=tuple(replace(each, message=in_page_words(each.message)) for each in findings),
        )
        save(own_path(self.path, "check.json"), told)

    def move_to(self, other: "KitFolder") -> None:
        """Move the kit's folder, and its private one with it."""
        with writing_to(self.path):
            os.renames(self.path, other.path)
            if self.private.exists():
                os.renames(self.private, other.private)

    def move_lists_out(self) -> None:
        """Move the lists and gifts that earlier releases kept inside the kit to its private folder."""
        for part in [part for pattern in _ONCE_IN_KITS for part in self.path.glob(pattern)]:
            files = [path for path in (part, *part.rglob("*")) if is_within(path, self.path)]
            with writing_to(part):
                for path in files:
                    moved = self.private / path.relative_to(self.path)
                    write_atomically(moved, path.read_bytes(), private=True)
                    path.unlink()
            if files:
                shutil.rmtree(part, ignore_errors=True)
        with suppress(OSError):
            (self.path / "gifts").rmdir()  # which works only if nothing else is in it


def _record_file(home: Path, key: str) -> Path:
    return own_path(home, "records") / f"{key}.json"


@lru_cache(maxsize=32)
def _content_digests(folder: Path, _version: str) -> tuple[str, str]:
    """Return the digest of a kit as we would write it (blank if it is broken), and as its file stands.

    The second is the one that an earlier release recorded, when it wrote that file in its own format.
    """
    try:
        return digest(kit_json(editing.current_kit(folder))), file_digest(folder / KIT_FILE)
    except InputError:
        return "", file_digest(folder / KIT_FILE)


@lru_cache(maxsize=256)
def _summary(folder: Path, _version: str) -> Summary:
    changed = datetime.fromtimestamp((folder / KIT_FILE).stat().st_mtime)
    try:
        data = json.loads((folder / KIT_FILE).read_bytes())
        teams = {str(team["name"]): str(team.get("full_name") or team["name"]) for team in data["teams"]}
        title = str(data.get("title") or folder.name)
        if not any(map(str.isalpha, title)):
            title = f"{data['rules']['title']} {title}"
        return Summary(title, teams, changed)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Summary(folder.name, {}, changed)


class KitFolders:
    """The kits in a folder. A name from an address is looked up before it is ever joined to a path."""

    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is a file. Name a folder for the kits.")
        self.root = root.resolve()
        with writing_to(own := subfolder(self.root, OWN_FOLDER)):
            own.mkdir(parents=True, exist_ok=True)
            own.chmod(0o700)
            with locked(own):
                if not ((own / "key").exists() and (own / "key").read_bytes().isalnum()):
                    write_atomically(own / "key", secrets.token_hex(16).encode(), private=True)
            self.key = (own / "key").read_text()  # it is kept, so that an open tab outlasts a restart
        for folder in self.kits().values():
            folder.move_lists_out()

    def kits(self) -> dict[str, KitFolder]:
        """List the kits by their folders' names, last changed first."""
        files = [path for path in self.root.glob(f"*/{KIT_FILE}") if is_within(path, self.root)]
        files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        return {path.parent.name: self._named(path.parent.name) for path in files}

    def __getitem__(self, name: str) -> KitFolder:
        return self.kits().get(name) or abort(404)

    def new_folder(self, title: str) -> KitFolder:
        """Claim a folder that does not exist yet, so that nothing is overwritten."""
        folder = self._unused(slug(title) or "kit")
        with writing_to(folder.path):
            folder.path.mkdir()
        return folder

    def delete(self, folder: KitFolder) -> None:
        """Put a kit aside, where `restore` can find it."""
        folder.move_to(_put_aside(own_path(self.root, "deleted") / secrets.token_hex(8) / folder.path.name))

    def deleted(self) -> dict[str, KitFolder]:
        """List the deleted kits by their keys."""
        files = own_path(self.root, "deleted").glob(f"*/*/{KIT_FILE}")
        return {path.parts[-3]: _put_aside(path.parent) for path in files if is_within(path, self.root)}

    def restore(self, deleted: KitFolder) -> None:
        """Bring a deleted kit back, under another name if its own has been taken."""
        deleted.move_to(restored := self._unused(deleted.path.name))
        restored.move_lists_out()

    def _named(self, name: str) -> KitFolder:
        return KitFolder(self.root / name, own_path(self.root, f"private/{name}"))

    def _unused(self, stem: str) -> KitFolder:
        folders = (self._named(stem if at == 1 else f"{stem}-{at}") for at in count(1))
        return next(each for each in folders if not (os.path.lexists(each.path) or each.private.exists()))


def _put_aside(path: Path) -> KitFolder:
    """A deleted kit has its private folder next to it."""
    return KitFolder(path, path.with_name(".private"))
