"""Moved to `roster_changes` and `options`."""

from kitgen.api.options import SaveOptions as SaveOptions
