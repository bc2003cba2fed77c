# FORWARDER
from kitgen.model.team_strength import rating
