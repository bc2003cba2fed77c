# FORWARDER
from kitgen.render.cards.words import GAME
