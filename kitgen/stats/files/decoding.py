# FORWARDER
from kitgen.stats.files.text import decode
