# FORWARDER
from kitgen.model.fitting.seasons import OVERTIME_ALLOWANCE
from kitgen.model.fitting.seasons import WHOLE_ROSTER
from kitgen.model.fitting.seasons import UNLISTED_SCORING
from kitgen.model.fitting.seasons import FEWEST_RESULTS
from kitgen.model.fitting.seasons import LEAST_COVER
from kitgen.model.fitting.seasons import FASTEST_SCORING
from kitgen.model.fitting.seasons import MOST_USED
from kitgen.model.fitting.seasons import LEAST_ATTENDANCE
from kitgen.model.fitting.seasons import GAMES_TO_A_COINCIDENCE
from kitgen.model.fitting.seasons import MANY_TEAMS
from kitgen.model.fitting.seasons import Season
from kitgen.model.fitting.seasons import league_seasons
from kitgen.model.fitting.seasons import team_season
from kitgen.model.fitting.seasons import stand_in_season
