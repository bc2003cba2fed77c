# FORWARDER
from kitgen.stats.players.shots import Shots
from kitgen.stats.players.shots import whole_shots
