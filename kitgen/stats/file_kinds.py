# FORWARDER
from kitgen.stats.season_files import sort_files
