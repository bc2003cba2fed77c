# FORWARDER
from kitgen.cli.leagues import Folder, GameNumber, NewFolder, GAMES_SHOWN, commands, new, enter, play, undo, standings, leaders, games, odds, print_sheets, bracket  # noqa: F401
