# FORWARDER
from kitgen.render.look import colors_apart
from kitgen.render.look import recolored_apart as dressed_apart
