# FORWARDER
from kitgen.stats.files.text import markup_tables
