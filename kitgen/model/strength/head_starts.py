# FORWARDER
from kitgen.model.team_strength import to_half_point
from kitgen.sim.bulk import Matchup

head_start = Matchup.with_head_start

from kitgen.model.printed_numbers import printed_handicaps as handicaps
