# FORWARDER
from kitgen.model.profile import TUNING
from kitgen.model.profile import estimated_figures
from kitgen.model.profile import complete
