# FORWARDER
from kitgen.stats.players.figures import has_game_rows
from kitgen.stats.players.figures import find_basis
from kitgen.stats.players.figures import without_false_units
from kitgen.stats.players.figures import column_units
from kitgen.stats.players.figures import to_totals
from kitgen.stats.inputs import BASES
