# FORWARDER
from kitgen.league.schedule import TIEBREAKS, Standing, standings, record  # noqa: F401
