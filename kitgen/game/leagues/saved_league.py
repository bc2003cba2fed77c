# FORWARDER
from kitgen.game.league import MOST_PLAYOFF_TEAMS, LONGEST_SERIES, MOST_POINTS, How, Playoffs, Score, LogEntry, League  # noqa: F401
