# FORWARDER
from kitgen.sim.match import BoxLine, box_score  # noqa: F401
