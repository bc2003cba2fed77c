# FORWARDER
from kitgen.league.replay import FIGURES, MeanGame, MeanRecord, Scorer, ReplayedSeason, replay_season  # noqa: F401
