# FORWARDER
from kitgen.stats.linking import Franchise
from kitgen.stats.linking import franchises_called
from kitgen.stats.linking import recognize
