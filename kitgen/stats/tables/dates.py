# FORWARDER
from kitgen.stats.tables.seasons import season_year
from kitgen.stats.tables.seasons import season_of_dates
from kitgen.stats.tables.seasons import season_in_name
from kitgen.stats.tables.seasons import seasons_by_date
from kitgen.stats.tables.seasons import read_dates
