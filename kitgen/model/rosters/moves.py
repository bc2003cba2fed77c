# FORWARDER
from kitgen.model.roster_moves import everyone_back
