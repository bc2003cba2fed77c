"""Other processes to draw in, since one Python process draws on only one core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any

from kitgen.garbage_collection import collect_less


class _Worker(SpawnProcess):
    def start(self) -> None:
        """Ctrl-C waits until the worker has started, and the worker is born deaf to it."""
        with ExitStack() as later:
            if threading.current_thread() is threading.main_thread():
                presses = later.enter_context(ExitStack())
                usual = signal.signal(
                    signal.SIGINT, lambda *_: presses.callback(signal.raise_signal, signal.SIGINT)
                )
                later.callback(signal.signal, signal.SIGINT, usual)
            if sys.platform != "win32":
                blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                later.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
            super().start()


class _Workers(SpawnContext):
    Process = _Worker


def process_pool(processes: int, set_up: Callable[..., object], *arguments: Any) -> ProcessPoolExecutor:
    """Start workers that each call `set_up`. A script that uses them needs `if __name__ == "__main__"`."""
    return ProcessPoolExecutor(processes, _Workers(), partial(_start, set_up, *arguments))


def _start(set_up: Callable[..., object], *arguments: Any) -> None:
    """Ctrl-C is for the parent to handle. If the parent is killed, the worker ends too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_less()
    set_up(*arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
