"""Statistics that have been handed in, and the corrections to how they are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kitgen.api.previewing import FileColumn, file_columns
from kitgen.api.reading import inspect
from kitgen.game.errors import InputError
from kitgen.stats.files.sheets import Upload
from kitgen.stats.players.reader import Reading
from kitgen.stats.tables.columns import IGNORE


@dataclass
class PendingBuild:
    files: list[Upload]
    corrections: dict[str, str] = field(default_factory=dict)  # their column -> our field
    basis: str | None = None
    season: str | None = None
    # What follows from those:
    columns: list[FileColumn] = field(default_factory=list)
    reading: Reading | None = None
    problems: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """A first name for the kit."""
        teams = {entry.team for entry in self.reading.entries} if self.reading else set()
        if self.reading and len(teams) > 1:
            return f"My League {self.reading.season}".strip()
        return teams.pop() if teams else ""

    def read(self) -> None:
        try:
            self.columns = file_columns(self.files, self.column_map)
            self.reading = inspect(self.files, season=self.season, columns=self.column_map, basis=self.basis)
            self.problems = ()
        except InputError as error:
            self.reading, self.problems = None, error.problems

    def correct(self, form: Mapping[str, str]) -> None:
        """A field that still shows an earlier reading is no correction."""
        for column in self.columns:
            wanted, was = (form.get(f"{part}:{column.name}", column.field) for part in ("column", "was"))
            if wanted != column.field and (wanted != was or column.name in self.corrections):
                self.corrections.pop(column.name, None)
                self.corrections[column.name] = wanted

    @property
    def column_map(self) -> dict[str, str]:
        """Of two columns that were given one field, the later has it."""
        last = {ours: theirs for theirs, ours in self.corrections.items()}
        return {theirs: ours if last[ours] == theirs else IGNORE for theirs, ours in self.corrections.items()}
