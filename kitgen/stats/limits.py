# FORWARDER
from kitgen.stats.inputs import MEGABYTE
from kitgen.stats.inputs import LIMITS
from kitgen.stats.inputs import BOUNDS
from kitgen.stats.inputs import too_large
from kitgen.stats.inputs import check_shape
from kitgen.stats.inputs import long_cell
