# FORWARDER
from kitgen.model.profile import LISTED
from kitgen.model.profile import PRIOR_MINUTES
from kitgen.model.profile import size
