# FORWARDER
from kitgen.model.ratings import TUNING
from kitgen.model.ratings import LEAST_SCORING
from kitgen.model.ratings import MOST_SCORING
from kitgen.model.ratings import FEW_PLAYS
from kitgen.model.ratings import NO_STATISTICS
from kitgen.model.ratings import PROJECTED
from kitgen.model.ratings import THREES_AS_TWOS
from kitgen.model.ratings import TYPED_GRADES
from kitgen.model.ratings import Rating
from kitgen.model.ratings import rate
from kitgen.model.ratings import moved_grades
from kitgen.model.ratings import rating_of
from kitgen.model.ratings import league_baseline
