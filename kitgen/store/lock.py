"""One writer at a time in a folder, among threads and among processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.store.atomic import STAGED, writing_to

LOCK_FILE = ".kitgen-lock"
LONGEST_WAIT = 300  # seconds


@contextmanager
def locked(folder: Path | None) -> Iterator[None]:
    """Hold this from reading a file to writing it back. A thread may take it again while it holds it.

    The system frees the lock of a process that is killed, and the next holder clears its staged files.
    """
    from filelock import FileLock, Timeout

    if not (folder and folder.is_dir()):  # a kit in memory, or a folder whose first write will take the lock
        yield
        return
    lock = FileLock(folder.resolve() / LOCK_FILE, is_singleton=True)
    with writing_to(folder):
        try:
            lock.acquire(LONGEST_WAIT)
        except Timeout as error:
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
