# FORWARDER
from kitgen.stats.tables.cells import grades_csv
from kitgen.stats.tables.cells import grades_in
from kitgen.stats.tables.cells import read_grades
