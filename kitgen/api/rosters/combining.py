# FORWARDER
from kitgen.api.balancing import combine
