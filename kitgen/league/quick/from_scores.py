# FORWARDER
from kitgen.league.quick_ratings import SETTLED_GAMES, Rated, chart_from_scores, split_seasons  # noqa: F401
