"""Turn basketball statistics into a printable table game. The calls are in `kitgen.api`."""

__version__ = "0.1.0"
