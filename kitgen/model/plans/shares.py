# FORWARDER
from kitgen.model.lineups import SLOTS, TUNING, Share
from kitgen.model.planner import TINY, TOUCHES, Role, apportion
