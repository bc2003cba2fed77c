# FORWARDER
from kitgen.stats.players.figures import NUMBERS
from kitgen.stats.players.figures import SHOTS
from kitgen.stats.players.figures import SHOT_COUNTS
from kitgen.stats.players.figures import PAIRED
from kitgen.stats.players.figures import read_figures
from kitgen.stats.players.figures import sum_rows
