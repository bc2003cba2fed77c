"""See how a players file is read, and start a new one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.stats.files.delimited import spreadsheet_csv
from kitgen.stats.files.sheets import Source
from kitgen.stats.players.grade_sheet import grades_csv
from kitgen.stats.players.reader import Reading
from kitgen.stats.season_files import link_season, read_season
from kitgen.store.atomic import write_atomically
from kitgen.store.bundled import data_table


def inspect(
    players: Source | Sequence[Source],
    *,
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> Reading:
    """Read the players just as a build would, and build nothing.

    Results and teams files may be among them. With `strict`, one impossible row refuses its file.
    """
    files = read_season(
        players, season=season, columns=columns, basis=basis, encoding=encoding, strict=strict
    )
    if not (files.results or files.teams):
        return files.players
    linked = link_season(files)
    return replace(
        files.players,
        notes=(*files.notes, *linked.notes),
        warnings=(*files.warnings, *linked.notes),
        games=tuple(linked.results),
        teams=tuple(linked.facts),
    )


def blank_sheet(*, grades: bool = False) -> bytes:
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
