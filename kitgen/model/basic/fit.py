# FORWARDER
from kitgen.model.basic.pages import opening_game
