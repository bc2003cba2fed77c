# FORWARDER
from kitgen.model.rotations import planned
