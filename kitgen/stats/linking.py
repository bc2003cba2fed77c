"""Moved to kitgen.stats.teams."""

from kitgen.stats.teams import franchises_called, in_kit, recognize, strangers

__all__ = ["franchises_called", "in_kit", "recognize", "strangers"]
