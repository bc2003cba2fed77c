"""Run the engine's loops through Numba where it is installed, and as they stand where it is not."""

import hashlib
import inspect
import os
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import platformdirs

from kitgen.game import basic, card, deck, figures, rules, soundness
from kitgen.sim import engine
from kitgen.sim.engine import basic_game, chance, clock, coach, loops, turn

Job = TypeVar("Job")
Done = TypeVar("Done")
SLOWDOWN = 200  # about how much slower the engine is without Numba
JOBS_AT_ONCE = 500  # so that a billion games start at once, and take no more memory than a million
UNCOMPILED_NOTE = (
    "Numba is not available here, so the simulator is slow, and plays fewer games unless told how many. "
    "Team strengths and simulated figures are rougher than usual."
)
_compiling = threading.Lock()


@cache
def is_compiled() -> bool:
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return False
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def engine_notes() -> list[str]:
    return [] if is_compiled() else [UNCOMPILED_NOTE]


def must_compile() -> bool:
    """Whether the first games will have to wait for the compiler."""
    folder = _cache_folder()
    return is_compiled() and not (folder and any(folder.rglob("*.nbc")))


def affordable(count: float) -> int:
    """How many of `count` games or deals to play on this machine."""
    return max(1, round(count if is_compiled() else count / SLOWDOWN))


def loop(function: Callable[..., None]) -> Callable[..., None]:
    """One of `engine.loops`, to be called with values from `seated`."""
    with _compiling:
        return _compile(function) if is_compiled() else function


def seated(values: Sequence[Any]) -> Any:
    """A private copy of some of the engine's dataclasses, in the form that its loops take."""
    if not is_compiled():
        return deepcopy(list(values))
    records = np.zeros(len(values), _record_type(values[0]))
    for record, value in zip(records, values, strict=True):
        _fill(record, value)
    return records


def in_parallel(work: Callable[[Job], Done], jobs: Iterable[Job]) -> Iterator[Done]:
    """Results in the jobs' order. Compiled loops release the GIL, so threads use every core."""
    pool = ThreadPoolExecutor(os.cpu_count() if is_compiled() else 1)
    waiting = iter(jobs)
    try:
        while batch := list(islice(waiting, JOBS_AT_ONCE)):
            yield from pool.map(work, batch)
    finally:
        pool.shutdown(cancel_futures=True)


def _record_type(blank: Any) -> np.dtype[np.void]:
    """A record with the same fields as a dataclass."""
    layout: list[tuple[Any, ...]] = []
    for field in fields(blank):
        value = getattr(blank, field.name)
        if field.metadata:
            layout.append((field.name, field.metadata["kind"], field.metadata["shape"]))
        elif isinstance(value, list):
            layout.append((field.name, _record_type(value[0]), (len(value),)))
        else:
            layout.append((field.name, _record_type(value) if is_dataclass(value) else "i8"))
    return np.dtype(layout, align=True)


def _fill(record: Any, value: Any) -> None:
    for field in fields(value):
        part = getattr(value, field.name)
        if is_dataclass(part):
            _fill(record[field.name], part)
        elif not isinstance(part, list):
            record[field.name] = part
        elif part and is_dataclass(part[0]):
            for inner, each in zip(record[field.name], part, strict=True):
                _fill(inner, each)
        elif part and isinstance(part[0], bytes):
            record[field.name][: len(part)] = np.frombuffer(b"".join(part), "i1").reshape(len(part), -1)
        elif part:
            record[field.name] = part


@cache
def _register_rules() -> None:
    from numba.extending import register_jitable

    for module in (rules, chance, coach, turn, clock, loops, basic_game):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(_nrt=False, forceinline=True)(function)


@cache
def _compile(function: Callable[..., None]) -> Callable[..., None]:
    import numba

    _register_rules()
    folder = _cache_folder()
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        compiled = numba.njit(nogil=True, cache=bool(folder), _nrt=False)(function)
    finally:
        numba.config.CACHE_DIR = usual

    def run(*arguments: Any) -> None:
        with _compiling:
            if not compiled.signatures:
                types = tuple(map(numba.typeof, arguments))
                try:
                    compiled.compile(types)
                except Exception:  # a damaged cache fails in many ways; any other fault comes again
                    compiled.recompile()  # which empties the cache
                    compiled.compile(types)
        compiled(*arguments)

    return run


def _cache_folder() -> Path | None:
    """Numba notices edits only in the compiled function's own file, so the name covers all that it reads."""
    sources = sorted(Path(engine.__path__[0]).glob("*.py"))
    sources += [Path(inspect.getfile(module)) for module in (basic, card, deck, figures, rules, soundness)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in [*sources, Path(__file__)])).hexdigest()
    folder = Path(os.environ.get("KITGEN_CACHE") or platformdirs.user_cache_dir("kitgen")) / digest[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
