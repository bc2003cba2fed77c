"""The one history of a kit."""

HISTORY_FILE = ".kitgen-history.json"
OLD_HISTORY_FILES = (".kitgen-edits.json", ".kitgen-rosters.json")
