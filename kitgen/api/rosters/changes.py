"""Moved to `roster_changes`."""

from kitgen.api.roster_changes import add_player as add_player
from kitgen.api.roster_changes import bring_back as bring_back
from kitgen.api.roster_changes import move as move
from kitgen.api.roster_changes import plan_team as plan_team
from kitgen.api.roster_changes import remove_player as remove_player
from kitgen.api.roster_changes import set_player as set_player
from kitgen.api.roster_changes import set_team as set_team
from kitgen.api.roster_changes import sit as sit
from kitgen.api.roster_changes import trade as trade
