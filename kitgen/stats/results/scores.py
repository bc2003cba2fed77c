# FORWARDER
from kitgen.stats.results.sides import Score
from kitgen.stats.results.sides import read_scores
