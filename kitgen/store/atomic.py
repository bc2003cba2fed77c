"""Writes that leave either the old file or the whole new one, whenever they are interrupted."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kitgen.game.errors import InputError

STAGED = ".kitgen-*.part"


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


def stage(path: Path, content: bytes) -> Path:
    """Write a hidden file beside `path`, ready to be renamed over it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(STAGED.replace("*", secrets.token_hex(6)))
    try:
        with staged.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write_atomically(path: Path, content: bytes) -> None:
    with writing_to(path):
        staged = stage(path, content)
        try:
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
