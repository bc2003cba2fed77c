# FORWARDER
from kitgen.sim.match import RESULTS, tell, stretch_name  # noqa: F401
