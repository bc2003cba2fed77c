# FORWARDER
from kitgen.stats.files.text import HeaderScore
from kitgen.stats.files.text import spreadsheet_csv
from kitgen.stats.files.text import split_text
