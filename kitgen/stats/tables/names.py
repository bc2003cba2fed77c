# FORWARDER
from kitgen.stats.tables.cells import UNNAMED_TEAM
from kitgen.stats.tables.cells import position
from kitgen.stats.tables.cells import jersey
from kitgen.stats.tables.cells import team_from_title
from kitgen.stats.tables.cells import full_names
from kitgen.stats.tables.cells import split_from_names
from kitgen.stats.tables.cells import tidy_names
