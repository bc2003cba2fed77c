# FORWARDER
from kitgen.stats.teams import with_whole_names
from kitgen.stats.teams import teams_described
