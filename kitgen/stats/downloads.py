"""The files of a season that is given by name, downloaded once and kept in the cache."""

import datetime
import io
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.stats.inputs import LIMITS, MEGABYTE, NamedSeason, Upload
from kitgen.stats.log import Log
from kitgen.stats.tables.sheets import unpacked
from kitgen.store.atomic import write_atomically
from kitgen.store.bundled import data_table

_SETTINGS = data_table("seasons")
_CHUNK = 256 * 1024  # bytes
_HEADER_BYTES = 64 * 1024


def cache_folder() -> Path:
    """Return the folder for what can be fetched or made again."""
    return Path(os.environ.get("KITGEN_CACHE") or platformdirs.user_cache_dir("kitgen"))


def season_file(season: NamedSeason, kind: str, progress: Progress, log: Log) -> Upload:
    """Return a season's "players" or "results". If a fresh copy cannot be had, an older one serves.

    Files from another address are kept apart, so that they never pass for the publisher's own.
    """
    place = _SETTINGS["leagues"][season.league][kind].format(year=season.year)
    mirror = os.environ.get("KITGEN_SEASONS_URL")
    path = cache_folder() / ("mirrored-seasons" if mirror else "seasons") / place
    saved = datetime.datetime.fromtimestamp(path.stat().st_mtime) if path.exists() else None
    if saved is None or _is_stale(saved, season):
        url = f"{(mirror or _SETTINGS['address']).rstrip('/')}/{place}"
        try:
            write_atomically(path, _download(url, _Meter(f"the {kind} of {season}", progress), kind))
        except InputError as error:
            if saved is None:
                raise
            log.warn(f"{error} For now, the copy of {saved.date()} was read.", "older copy")
    return Upload(f"{season} ({kind})", path.read_bytes())


def _is_stale(saved: datetime.datetime, season: NamedSeason) -> bool:
    """A copy that was made while its season was under way lasts a day."""
    lasts = datetime.timedelta(hours=_SETTINGS["fresh_hours"])
    return saved.date() < season.end and datetime.datetime.now() - saved > lasts


@dataclass
class _Meter:
    """The progress bar that pooch is given. It also stops a download at the size limit."""

    what: str
    progress: Progress
    total: int = 0  # bytes, if the server says
    done: int = 0

    def update(self, more: int) -> None:
        self.done += more
        if max(self.done - _CHUNK, self.total) > LIMITS["file_mb"] * MEGABYTE:
            raise InputError(
                f"Cannot download {self.what}: the file is over the limit of {LIMITS['file_mb']} MB. "
                "Fetch it by hand, and save just the rows that you need."
            )
        self.progress(f"Downloading {self.what}", self.done, max(self.total, self.done))

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """Nothing is held open."""


def _download(url: str, meter: _Meter, kind: str) -> bytes:
    """Fetch a file. One that is cut off is refused, and so is a login page or a table of another shape."""
    import pooch  # slow to import, and seldom needed
    import requests

    fetch = pooch.HTTPDownloader(progressbar=meter, chunk_size=_CHUNK, timeout=_SETTINGS["timeout_seconds"])
    arrived, failed = io.BytesIO(), f"Cannot download {meter.what}"
    try:
        fetch(url, arrived, None)
    except requests.RequestException as error:
        status = None if error.response is None else error.response.status_code
        raise InputError(f"{failed}: {_cause(url, status, meter.total > 0 or meter.done > 0)}") from error
    content = unpacked(arrived.getvalue(), meter.what)
    header = content[:_HEADER_BYTES].decode("utf-8-sig", "replace").partition("\n")[0]
    columns = {name.strip('"\r') for name in header.split(",")}
    if lacking := [name for name in _SETTINGS["columns"][kind] if name not in columns]:
        raise InputError(
            f"{failed}: what came is not the table that kitgen knows, as it has no column "
            f'"{lacking[0]}". If this network has a login page, log in. If not, update kitgen.'
        )
    if not content.endswith(b"\n"):  # a server need not say how long a file is
        raise InputError(f"{failed}: {_cause(url, None, cut_off=True)}")
    return arrived.getvalue()


def _cause(url: str, status: int | None, cut_off: bool) -> str:
    host = urlsplit(url).hostname or url
    if status == 404:
        return f"{host} does not have that season. Name another, or if it has begun, try again in an hour."
    if status in (403, 429):
        return f"{host} is limiting downloads (status {status}). Wait a few minutes, and try again."
    if status:
        return f"{host} has a fault of its own (status {status}). Try again later."
    if cut_off:
        return "the download was cut off, and nothing of it was kept. Try again."
    return (
        f"{host} does not answer. Check your internet connection, or fetch {url} elsewhere and give the file."
    )
