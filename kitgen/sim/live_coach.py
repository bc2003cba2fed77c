# FORWARDER
from kitgen.sim.match import NO_TIMEOUT, LiveCoach  # noqa: F401
