# FORWARDER
from kitgen.sim.bulk import credits
from kitgen.sim.bulk import output
