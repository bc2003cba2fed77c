# FORWARDER
from kitgen.league.fixtures import Odds, title_odds  # noqa: F401
