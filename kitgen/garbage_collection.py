"""Tuning for a process that is ours alone: the command line's, or a worker's. Never a caller's."""

import atexit
import gc


def collect_less() -> None:
    gc.set_threshold(100_000)  # we make many small values and few cycles: collecting less saves a tenth
    atexit.register(gc.freeze)  # and a last collection, as the process ends, would only keep the user waiting
