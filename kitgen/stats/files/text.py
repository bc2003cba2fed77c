"""Moved to kitgen.stats.tables.text."""

from kitgen.stats.tables.text import spreadsheet_csv

__all__ = ["spreadsheet_csv"]
