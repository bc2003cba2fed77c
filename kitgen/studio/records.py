"""What was made from a kit: its printouts, proofs and runs of gifts, and its last check.

Each says what it was made from, as a digest of the kit's content. So a change that was undone is no change.
"""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal

from flask import abort

from kitgen.api.artwork import OWN_FOLDER, artwork, is_within, own_path, subfolder
from kitgen.api.editing import current_kit, version
from kitgen.check.answers import Answer, answers, headline
from kitgen.check.report import Finding, Report
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.store.atomic import writing_to
from kitgen.store.kit_file import KIT_FILE, kit_json
from kitgen.studio.folders import digest, load, save
from kitgen.studio.words import in_page_words

Kind = Literal["printout", "gifts", "proof"]
FOLDERS = {"printout": "printouts", "gifts": "gifts", "proof": f"{OWN_FOLDER}/proofs"}
BUILT = "built"  # the key of the pages that a build writes into the kit's folder itself
Making = Callable[[Path, Progress], tuple[Iterable[Path], Iterable[str]]]  # gives its files and its notes


def file_digest(path: Path) -> str:
    """Return the digest of a file, which is read again only when it has changed."""
    status = path.stat()
    return _file_digest(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


@lru_cache(maxsize=1024)
def _file_digest(path: Path, _version: tuple[int, ...]) -> str:
    return digest(path.read_bytes())


def kit_digests(folder: Path) -> tuple[str, ...]:
    """Return the digest of a kit as we would write it, and then as its file stands.

    The second is the one that an earlier release recorded, when it wrote that file in its own format.
    """
    return _kit_digests(folder, version(folder))


@lru_cache(maxsize=32)
def _kit_digests(folder: Path, _version: str) -> tuple[str, ...]:
    as_it_stands = file_digest(folder / KIT_FILE)
    try:
        return digest(kit_json(current_kit(folder))), as_it_stands
    except InputError:  # a broken kit can be checked too
        return (as_it_stands,)


def print_digests(folder: Path, pictures: Iterable[Path]) -> list[str]:
    """Return the digests of a kit together with the artwork that is printed with it."""
    files = [f"{path.name} {file_digest(path)}" for path in pictures]
    return [digest(" ".join([each, *files]).encode()) for each in kit_digests(folder)]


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

    kit: str  # the digest of the kit that was checked
    report: str  # and of the PDF that was written, if one was
    headline: str
    passed: bool
    answers: tuple[Answer, ...]
    findings: tuple[Finding, ...]  # the gravest first
    more: int = 0  # findings that an earlier release left to the PDF


@dataclass(frozen=True)
class Records:
    """All that was made from one kit."""

    folder: Path
    private: Path

    def home(self, record: Record) -> Path:
        """Return the folder from which a record's files are named. Gifts are kept out of the kit's."""
        return self.private if record.kind == "gifts" else self.folder

    def place(self, key: str, record: Record) -> Path:
        """Return the folder that holds a record's files."""
        return self.folder if key == BUILT else subfolder(self.home(record), f"{FOLDERS[record.kind]}/{key}")

    def all(self, kind: Kind | None = None) -> dict[str, Record]:
        """List the records by their keys, newest first, less a build's pages that were printed over."""
        paths = [
            path for home in (self.folder, self.private) for path in own_path(home, "records").glob("*.json")
        ]
        found = {path.stem: record for path in paths if (record := load(Record, path))}
        if BUILT in found and not all(is_intact(self.folder, *file) for file in found[BUILT].files.items()):
            del found[BUILT]
        newest = sorted(found.items(), key=lambda pair: pair[1].made, reverse=True)
        return {key: record for key, record in newest if kind in (None, record.kind)}

    def __getitem__(self, key: str) -> Record:
        return self.all().get(key) or abort(404)

    def make(self, key: str, record: Record, making: Making, progress: Progress) -> None:
        """Make a record's files in a folder of their own. Work that fails or is canceled leaves nothing."""
        out = self.place(key, record)
        if record.kind == "gifts":
            for earlier in out.parent.glob("*"):
                if not self._path(earlier.name, record).exists():  # the studio was killed as it made them
                    shutil.rmtree(earlier, ignore_errors=True)
        try:
            made = making(out, progress)
            progress("Saving", 0, 1)  # the last chance to cancel
            self.add(key, record, *made)
        except BaseException:
            shutil.rmtree(out, ignore_errors=True)
            raise

    def add(self, key: str, record: Record, paths: Iterable[Path], notes: Iterable[str]) -> None:
        """Record files that have been made."""
        files = {path.relative_to(self.home(record)).as_posix(): file_digest(path) for path in paths}
        # The picture of a player who sits is kept for his return, and needs no remark.
        told = (in_page_words(note) for note in notes if not note.startswith(str(self.folder / OWN_FOLDER)))
        done = replace(record, made=datetime.now().isoformat(), files=files, notes=tuple(told))
        save(self._path(key, record), done)

    def remove(self, key: str) -> None:
        """Delete a record and its files."""
        place = self.place(key, record := self[key])
        with writing_to(place):
            if key != BUILT and place.exists():
                shutil.rmtree(place)
            self._path(key, record).unlink()

    def is_current(self, record: Record) -> bool:
        """Whether the kit and its artwork are as they were when this was made."""
        return record.kit in print_digests(self.folder, artwork(self.folder))

    def _path(self, key: str, record: Record) -> Path:
        return own_path(self.home(record), "records") / f"{key}.json"


def is_intact(home: Path, name: str, made: str) -> bool:
    """Whether a file still has the digest that it was made with."""
    return is_within(home / name, home) and file_digest(home / name) == made


def last_check(folder: Path) -> LastCheck | None:
    """Return what the studio last found in a kit."""
    return load(LastCheck, own_path(folder, "check.json"))


def save_check(folder: Path, checked: str, report: Report, pdf: Path | None) -> None:
    """Keep what a check found in the kit whose digest is `checked`."""
    findings = [*report.found("error"), *report.found("warning"), *report.found("note")]
    told = LastCheck(
        kit=checked,
        report=file_digest(pdf) if pdf else "",
        headline=headline(report),
        passed=report.passed,
        answers=tuple(
            replace(each, reasons=tuple(map(in_page_words, each.reasons))) for each in answers(report)
        ),
        findings=tuple(replace(each, message=in_page_words(each.message)) for each in findings),
    )
    save(own_path(folder, "check.json"), told)
