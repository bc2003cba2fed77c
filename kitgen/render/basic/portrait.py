# FORWARDER
from kitgen.render.basic.players import draw_portrait, jersey_sign, side_look
