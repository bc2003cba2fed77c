"""Turn basketball statistics into a printable table game. The calls are in `kitgen.api`."""

import sys

from kitgen.moved import MovedModules

__version__ = "0.1.0"

sys.meta_path.insert(0, MovedModules())
