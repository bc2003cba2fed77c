# FORWARDER
from kitgen.render.theme import Templates
