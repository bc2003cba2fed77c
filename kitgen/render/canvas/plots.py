# FORWARDER
from kitgen.render.canvas.tables import Point
from kitgen.render.canvas.tables import Range
from kitgen.render.canvas.tables import LABEL_SIZE
from kitgen.render.canvas.tables import ticks
from kitgen.render.canvas.tables import padded
from kitgen.render.canvas.tables import Plot
from kitgen.render.canvas.tables import ranked_bars
