# FORWARDER
from kitgen.model.fitting.seasons import TEAM_FIGURES as TUNING
from kitgen.model.fitting.seasons import COVARIANCE
from kitgen.model.fitting.seasons import PARTS
from kitgen.model.fitting.seasons import PARTS
from kitgen.model.fitting.seasons import PLAYS
from kitgen.model.fitting.seasons import IN_POINTS
from kitgen.model.fitting.seasons import TeamEstimates
from kitgen.model.fitting.seasons import estimate_teams
