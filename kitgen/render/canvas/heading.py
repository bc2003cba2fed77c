# FORWARDER
from kitgen.render.canvas.page import BAND
from kitgen.render.canvas.page import HEADING
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.page import title_band
from kitgen.render.canvas.page import draw_logo
from kitgen.render.canvas.page import draw_ball
