# FORWARDER
from kitgen.model.basic.pages import opening_game
from kitgen.model.basic.pages import fit_basic
