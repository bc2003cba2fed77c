# FORWARDER
from kitgen.game.card import Output
from kitgen.game.card import percent
from kitgen.game.card import exact_output
