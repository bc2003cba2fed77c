"""Statistics that have been handed in, and the corrections to how they are read."""

import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from kitgen.api.previewing import FileColumn, file_columns
from kitgen.api.reading import inspect
from kitgen.game.errors import InputError
from kitgen.stats.file_kinds import sort_files
from kitgen.stats.files.sheets import Upload, file_name
from kitgen.stats.players.basis import BASES
from kitgen.stats.players.reader import Reading
from kitgen.stats.tables.columns import IGNORE
from kitgen.stats.tables.dates import season_of_dates
from kitgen.store.atomic import writing_to
from kitgen.studio.saved.files import own_path
from kitgen.studio.saved.forms import Field, SavedForm
from kitgen.studio.words import SETTINGS

PASTED = "Your table"  # as messages call it
UNNAMED = "My Team"  # its team, until it is given a name
MOST_BUILT = 5  # that are kept after they became kits, so that Back still finds them
_UPLOADS = "uploads"
_BUILT = "built"
_FIELDS = {
    "table": Field(),
    "basis": Field(known=BASES),
    "season": Field(),
    "encoding": Field(known=SETTINGS["encodings"]),
}


@dataclass(frozen=True)
class HandedIn:
    files: tuple[Upload, ...]
    corrections: tuple[tuple[str, str], ...]  # their column and our field, the latest last
    basis: str | None
    season: str | None
    encoding: str | None

    def named(self, team: str) -> "HandedIn":
        """If it is one team without a name, it takes this one."""
        if not (team.strip() and attempt(self).names_no_team):
            return self
        return replace(self, files=tuple(replace(file, team=team.strip()) for file in self.files))

    @property
    def column_map(self) -> dict[str, str]:
        """Of two columns that were given one field, the later has it."""
        last = {ours: theirs for theirs, ours in self.corrections}
        return {theirs: ours if last[ours] == theirs else IGNORE for theirs, ours in self.corrections}


@dataclass(frozen=True)
class Attempt:
    """What came of reading it."""

    columns: list[FileColumn]
    reading: Reading | None
    problems: tuple[str, ...]
    kinds: dict[str, str]  # what each file was taken for, by its name

    @property
    def teams(self) -> dict[str, str]:
        """What to call each, by its name. Free agents are no team."""
        if not self.reading:
            return {}
        full = {each.name: f"{each.full_name} ({each.name})" for each in self.reading.teams if each.full_name}
        return {
            name: full.get(name, name)
            for name in sorted({entry.team for entry in self.reading.entries})
            if name
        }

    @property
    def names_no_team(self) -> bool:
        return len(self.teams) == 1 and not any(
            each.field == "team" and each.samples for each in self.columns
        )

    @property
    def title(self) -> str:
        """A first name for the kit."""
        if self.reading and len(self.teams) > 1:
            season = self.reading.season or season_of_dates(game.date for game in self.reading.games)
            return f"My League {season or ''}".strip()
        return "".join(team for team in self.teams if team != UNNAMED)


@lru_cache(maxsize=4)
def attempt(given: HandedIn) -> Attempt:
    columns, kinds = [], {}
    try:
        if not given.files:
            raise InputError("There is nothing to read. Add a file of players.")
        files = sort_files(given.files, given.column_map, given.encoding)
        kinds = {file_name(file): kind for kind, own in vars(files).items() for file in own}
        columns = file_columns(files.players, given.column_map, given.encoding)
        reading = inspect(
            given.files,
            season=given.season,
            columns=given.column_map,
            basis=given.basis,
            encoding=given.encoding,
        )
    except InputError as error:
        return Attempt(columns, None, error.problems, kinds)
    return Attempt(columns, reading, (), kinds)


@dataclass(frozen=True)
class PendingBuild:
    folder: Path

    @staticmethod
    def all(root: Path) -> dict[str, "PendingBuild"]:
        """By their keys, the latest first."""
        folders = [
            path for path in own_path(root, _UPLOADS).glob("*") if path.is_dir() and not path.is_symlink()
        ]
        folders.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        return {path.name: PendingBuild(path) for path in folders}

    @classmethod
    def new(cls, root: Path) -> "PendingBuild":
        for old in [each for each in cls.all(root).values() if each.built][MOST_BUILT:]:
            old.remove()
        return cls(own_path(root, _UPLOADS) / secrets.token_hex(8))

    @cached_property
    def form(self) -> SavedForm:
        return SavedForm(self.folder / "reading", _FIELDS, many_files=["players"])

    @cached_property
    def _corrections(self) -> SavedForm:
        return SavedForm(self.folder / "columns", {"corrections": Field([])})

    @property
    def label(self) -> str:
        return ", ".join(self.form.file_names().get("players", {}).values()) or "A pasted table"

    @property
    def built(self) -> bool:
        return (self.folder / _BUILT).exists()

    def mark_built(self) -> None:
        with suppress(OSError):  # it may have been removed while the kit was being made
            (self.folder / _BUILT).touch()

    def remove(self) -> None:
        with writing_to(self.folder):
            shutil.rmtree(self.folder)

    def handed_in(self) -> HandedIn:
        values = self.form.saved()
        pasted = [Upload(PASTED, values["table"].encode(), UNNAMED)] if values["table"].strip() else []
        pairs = (each.rpartition("=") for each in self._corrections.saved()["corrections"])
        return HandedIn(
            files=(*self.form.files("players"), *pasted),
            corrections=tuple((theirs, ours) for theirs, _, ours in pairs),
            basis=values["basis"] or None,
            season=values["season"].strip() or None,
            encoding=values["encoding"] or None,
        )

    def correct(self, changes: Mapping[str, str]) -> None:
        """`changes` gives columns their fields."""
        earlier = {theirs: ours for theirs, ours in self.handed_in().corrections if theirs not in changes}
        corrections = earlier | dict(changes)
        self._corrections.set({"corrections": [f"{theirs}={ours}" for theirs, ours in corrections.items()]})

    def forget_corrections(self) -> None:
        self._corrections.set({"corrections": []})
        self.form.set({"basis": [], "season": [], "encoding": []})
