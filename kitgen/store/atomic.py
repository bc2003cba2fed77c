"""Writes that leave either the old file or the whole new one, and one writer at a time in a folder."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from kitgen.game.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock

STAGED = ".kitgen-*.part"
LOCK_FILE = ".kitgen-lock"
LONGEST_WAIT = 300  # seconds


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Close any program that has it open, "
            "or choose another place."
        ) from error


def stage(path: Path, content: bytes, private: bool = False) -> Path:
    """Write a hidden file beside `path`, ready to be renamed over it. A private one is its owner's alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(STAGED.replace("*", secrets.token_hex(6)))
    try:
        with open(staged, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        staged.unlink(missing_ok=True)
        raise
    return staged


@retry(
    retry=retry_if_exception_type(PermissionError),
    wait=wait_exponential(0.02),
    stop=stop_after_attempt(8),
    reraise=True,
)
def put(staged: Path | None, path: Path) -> None:
    """Rename a staged file over `path`, or with none remove `path`.

    On Windows a virus scanner or the indexer holds a new file for a moment, so this tries for 2.5 seconds.
    """
    if staged:
        staged.replace(path)
    else:
        path.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write a whole file or leave the old one. Only its owner may read a private file."""
    with writing_to(path):
        staged = stage(path, content, private)
        try:
            put(staged, path)
        finally:
            staged.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path | None) -> Iterator[None]:
    """Hold a folder from reading a file to writing it back. A thread may take it again while it holds it.

    The lock of a process that is killed comes free, and the next holder clears its staged files.
    """
    if not (folder and folder.is_dir()):  # a kit in memory, or a folder whose first write will take the lock
        yield
        return
    with writing_to(folder):
        try:
            lock = _take_lock(folder.resolve() / LOCK_FILE)
        except TimeoutError as error:
            raise InputError(
                f"Another kitgen is still at work in {folder}. Let it finish or stop it, and try again."
            ) from error
    try:
        if lock.lock_counter == 1:
            with writing_to(folder):
                for left_over in folder.glob(STAGED):
                    left_over.unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def _take_lock(path: Path) -> "BaseFileLock":
    """Take the system's lock, or on a drive that has none, such as some network drives, a marker file."""
    from filelock import FileLock, SoftFileLock

    try:
        return FileLock(path, is_singleton=True).acquire(LONGEST_WAIT).lock
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP):
            raise
        return SoftFileLock(f"{path}-held", is_singleton=True).acquire(LONGEST_WAIT).lock
