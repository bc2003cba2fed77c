"""See how a players file is read, and start a new one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen.game.errors import InputError
from kitgen.game.progress import Progress, quietly
from kitgen.stats.inputs import AS_USUAL, IGNORE, ReadOptions, Source, Sources
from kitgen.stats.log import Log, Reading
from kitgen.stats.players.player_tables import mend_columns, players_vocabulary
from kitgen.stats.season_files import SeasonFiles, read_files
from kitgen.stats.tables.cells import grades_csv
from kitgen.stats.tables.columns import is_unnamed, key
from kitgen.stats.tables.headers import read_tables
from kitgen.stats.tables.text import spreadsheet_csv
from kitgen.store.atomic import write_atomically
from kitgen.store.bundled import data_table

_SAMPLES = 3


def inspect(files: Sources, *, progress: Progress = quietly, **options: Any) -> Reading:
    """Read players just as a build would, and build nothing.

    Results and teams files may be among them. The `options` are the fields of `ReadOptions`.
    """
    return read_files(files, ReadOptions(**options), progress=progress)


@dataclass(frozen=True)
class FileColumn:
    """A column of a players file, and what it is read as."""

    name: str  # as a build's `columns` would name it: its header, or "column 7" if that is not its own
    header: str
    field: str  # or "ignore"
    samples: tuple[str, ...]


@dataclass(frozen=True)
class Attempt:
    """What came of reading some files: a reading, or else the problems."""

    columns: list[FileColumn]
    kinds: dict[str, str]  # "players", "results" or "teams", by the file's name
    reading: Reading | None = None
    problems: tuple[str, ...] = ()


def try_reading(
    sources: Sources, options: ReadOptions = AS_USUAL, *, progress: Progress = quietly
) -> Attempt:
    """Read as `inspect` does, but list the columns even of files that are refused until one is named."""
    columns, kinds = [], {}
    try:
        files = SeasonFiles(sources, options, progress=progress)
        sorted_files = {"players": files.players, "results": files.results, "teams": files.teams}
        kinds = {file.name: kind for kind, own in sorted_files.items() for file in own}
        columns = _columns_of(files.players, options)
        return Attempt(columns, kinds, files.linked())
    except InputError as error:
        return Attempt(columns, kinds, problems=error.problems)


def _columns_of(files: Sequence[Source], options: ReadOptions) -> list[FileColumn]:
    vocabulary = players_vocabulary(options.columns)
    found: dict[str, FileColumn] = {}
    for table in (table for file in files for table in read_tables(file, vocabulary, Log())):
        mended = mend_columns(table, vocabulary, Log())
        fields = {column.place: field for field, column in mended.columns.items()}
        uses = Counter(map(key, table.header))
        for place, header in enumerate(table.header):
            name = f"column {place + 1}" if is_unnamed(header) or uses[key(header)] > 1 else header
            samples = tuple(filter(None, table.cells_at(place)))[:_SAMPLES]
            if header or samples:
                found.setdefault(key(name), FileColumn(name, header, fields.get(place, IGNORE), samples))
    return list(found.values())


def blank_sheet(*, grades: bool = False) -> bytes:
    """Return a CSV file with only the column names, for statistics or for grades."""
    return grades_csv(()) if grades else spreadsheet_csv([data_table("columns")["blank"]["columns"]])


def init(file: str | Path, *, grades: bool = False) -> Path:
    """Write a blank sheet for statistics or for grades. An existing file is never replaced."""
    path = Path(file)
    if path.suffix.lower() != ".csv":
        raise InputError(
            f"The blank sheet is a CSV file, so {path} will not do. Give it a name ending in .csv."
        )
    if path.exists() or path.is_symlink():
        raise InputError(f"{path} already exists, so it was left alone. Give the new sheet another name.")
    write_atomically(path, blank_sheet(grades=grades))
    return path
