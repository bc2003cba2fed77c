# FORWARDER
from kitgen.model.forecast import POINTS
from kitgen.model.forecast import BITS
from kitgen.model.forecast import ENDS
from kitgen.model.forecast import PLAYS
from kitgen.model.forecast import EXTRA_BITS
from kitgen.model.forecast import USUAL_FREE_THROW
from kitgen.model.forecast import BLOCK
from kitgen.model.forecast import Forecast
from kitgen.model.forecast import on_floor
from kitgen.model.forecast import face_counts
from kitgen.model.forecast import matchups_of
from kitgen.model.forecast import spread_schedule
from kitgen.model.forecast import _attack as attack
