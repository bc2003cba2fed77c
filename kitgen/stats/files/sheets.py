"""Moved to kitgen.stats.tables.sheets."""

from kitgen.stats.tables.sheets import Row, Sheet, open_sheets

__all__ = ["Row", "Sheet", "open_sheets"]
