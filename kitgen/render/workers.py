"""Other processes to draw in, since one Python process draws on only one core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from kitgen.garbage_collection import collect_less


def process_pool(processes: int, set_up: Callable[..., object], *arguments: Any) -> ProcessPoolExecutor:
    """Each worker begins by calling `set_up`. Scripts that use one need an `if __name__ == "__main__"`."""
    return ProcessPoolExecutor(
        processes, multiprocessing.get_context("spawn"), partial(_start, set_up, *arguments)
    )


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
