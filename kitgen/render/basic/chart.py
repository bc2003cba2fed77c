# FORWARDER
from kitgen.render.basic.players import draw_chart, ground, suit_runs
