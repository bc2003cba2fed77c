# FORWARDER
from kitgen.render.layouts.layout import Grid
from kitgen.render.layouts.layout import fit_grid
from kitgen.render.layouts.layout import draw_guides
from kitgen.render.layouts.layout import draw_ruler
