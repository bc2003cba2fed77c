# FORWARDER
from kitgen.api.comparing import CardChange, Comparison
