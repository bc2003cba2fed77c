# FORWARDER
from kitgen.stats.players.player_tables import mend_columns
from kitgen.stats.players.player_tables import unread_threes
from kitgen.stats.players.player_tables import holds_names
