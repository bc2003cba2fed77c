"""Moved to `roster_changes`."""

from kitgen.api.roster_changes import RosterChange as RosterChange
from kitgen.api.roster_changes import changes_made as changes_made
from kitgen.api.roster_changes import undo_change as undo_change
