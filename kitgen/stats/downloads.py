"""The files of a season that is given by name, downloaded once and kept in the cache."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.stats.inputs import LIMITS, MEGABYTE, NamedSeason, Upload
from kitgen.stats.log import Log
from kitgen.stats.tables.sheets import GZIP_MARK, gunzipped
from kitgen.store.atomic import writing_to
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
        address = (mirror or _SETTINGS["address"]).rstrip("/")
        try:
            _download(f"{address}/{place}", path, _Meter(f"the {kind} of {season}", progress), kind)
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


def _download(url: str, path: Path, meter: _Meter, kind: str) -> None:
    """Fetch a file, and put it at `path` only once it is whole and has the right columns."""
    import pooch  # slow to import, and seldom needed
    import requests

    pooch.get_logger().setLevel("WARNING")
    fetch = pooch.HTTPDownloader(progressbar=meter, chunk_size=_CHUNK, timeout=_SETTINGS["timeout_seconds"])
    arriving = path.with_suffix(f".{os.urandom(8).hex()}.part")
    with writing_to(path):
        try:
            pooch.retrieve(url, None, arriving.name, path.parent, downloader=fetch)
            _check_shape(arriving, _SETTINGS["columns"][kind], meter.what)
            arriving.replace(path)
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            cut_off = meter.total > 0 or meter.done > 0
            raise InputError(f"Cannot download {meter.what}: {_cause(url, status, cut_off)}") from error
        finally:
            arriving.unlink(missing_ok=True)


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


def _check_shape(path: Path, needed: Sequence[str], what: str) -> None:
    """A login page, or a file that its publisher has changed, must not be kept as the season."""
    content = path.read_bytes()
    if content.startswith(GZIP_MARK):
        content = gunzipped(content, what, LIMITS["file_mb"] * MEGABYTE)
    header = content[:_HEADER_BYTES].decode("utf-8-sig", "replace").partition("\n")[0]
    columns = {name.strip('"\r') for name in header.split(",")}
    if lacking := [name for name in needed if name not in columns]:
        raise InputError(
            f"Cannot download {what}: what came is not the table that kitgen knows, as it has no column "
            f'"{lacking[0]}". If this network has a login page, log in. If not, update kitgen.'
        )
    if not content.endswith(b"\n"):  # a server need not say how long a file is
        raise InputError(f"Cannot download {what}: {_cause('', None, cut_off=True)}")
