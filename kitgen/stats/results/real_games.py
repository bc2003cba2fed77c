# FORWARDER
from kitgen.stats.results.reader import games_only
from kitgen.stats.results.reader import without_forfeits
from kitgen.stats.results.reader import without_empty_scores
from kitgen.stats.results.reader import without_repeats
