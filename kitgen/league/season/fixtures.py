# FORWARDER
from kitgen.league.fixtures import Referee, Fixture, season_fixtures, table, bracket, fixtures, champion, is_mine, enter, quick_referee, play, undo  # noqa: F401
