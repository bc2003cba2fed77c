"""Each printout, proof and run of gifts is a record of its own, which says what it holds."""

import secrets
import shutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from flask import abort

from kitgen.game.progress import Progress
from kitgen.store.atomic import writing_to
from kitgen.studio.saved.contents import file_digest, print_digest
from kitgen.studio.saved.files import OWN_FOLDER, is_within, load, own_path, save, subfolder
from kitgen.studio.words import in_page_words

Kind = Literal["printout", "gifts", "proof"]
FOLDERS: Mapping[Kind, str] = {"printout": "printouts", "gifts": "gifts", "proof": f"{OWN_FOLDER}/proofs"}
BUILT = "built"  # the key of the pages that a build writes into the kit's folder itself
Making = Callable[[Path, Progress], tuple[Iterable[Path], Iterable[str]]]  # gives its files and its notes


@dataclass(frozen=True)
class Record:
    kind: Kind
    style: str  # a printout's layout, or whom gifts are for
    holds: dict[str, str]  # such as "Paper": "A4"
    kit: str  # the digest of the kit and artwork that it was made from
    form: str = ""  # and of the form, for a proof
    made: str = ""  # when: this is shown, and never compared
    files: dict[str, str] = field(default_factory=dict)  # their digests, by their names in the kit's folder
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Records:
    folder: Path  # the kit's

    def all(self, kind: Kind | None = None, style: str | None = None) -> dict[str, Record]:
        """By their keys, newest first."""
        paths = own_path(self.folder, "records").glob("*.json")
        found = {path.stem: record for path in paths if (record := load(Record, path))}
        newest = sorted(found.items(), key=lambda pair: pair[1].made, reverse=True)
        return {
            key: record
            for key, record in newest
            if kind in (None, record.kind) and style in (None, record.style)
        }

    def __getitem__(self, key: str) -> Record:
        return self.all().get(key) or abort(404)

    def new_key(self, style: str) -> str:
        """Never one that was used before, so that an old link cannot lead to other files."""
        return f"{style}-{secrets.token_hex(4)}"

    def place(self, key: str, kind: Kind) -> Path:
        return self.folder if key == BUILT else subfolder(self.folder, f"{FOLDERS[kind]}/{key}")

    def make(self, key: str, record: Record, making: Making, progress: Progress) -> None:
        """Work that fails or is canceled leaves nothing."""
        out = self.place(key, record.kind)
        try:
            made = making(out, progress)
            progress("Saving", 0, 1)  # the last chance to cancel
            self.add(key, record, *made)
        except BaseException:
            shutil.rmtree(out, ignore_errors=True)
            raise

    def add(self, key: str, record: Record, paths: Iterable[Path], notes: Iterable[str]) -> None:
        files = {path.relative_to(self.folder).as_posix(): file_digest(path) for path in paths}
        # The picture of a player who sits or has left is kept for his return, and needs no remark.
        told = (in_page_words(note) for note in notes if not note.startswith(str(self.folder / OWN_FOLDER)))
        made = datetime.now().isoformat()
        save(self._path(key), replace(record, made=made, files=files, notes=tuple(told)))

    def remove(self, key: str) -> None:
        place = self.place(key, self[key].kind)
        with writing_to(place):
            if key != BUILT and place.exists():
                shutil.rmtree(place)
            self._path(key).unlink()

    def is_current(self, record: Record) -> bool:
        return record.kit == print_digest(self.folder)

    def is_intact(self, name: str, digest: str) -> bool:
        """Whether a file is still as it was made."""
        return is_within(self.folder / name, self.folder) and file_digest(self.folder / name) == digest

    def whole(self, kind: Kind) -> dict[str, Record]:
        """Without the build's own pages, if the command line has since printed over them."""
        return {
            key: record
            for key, record in self.all(kind).items()
            if key != BUILT or all(self.is_intact(*file) for file in record.files.items())
        }

    def _path(self, key: str) -> Path:
        return own_path(self.folder, "records") / f"{key}.json"
