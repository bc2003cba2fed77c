# FORWARDER
from kitgen.render.wording import LONGEST
from kitgen.render.wording import Runaway
from kitgen.render.wording import as_text
from kitgen.render.wording import run
from kitgen.render.wording import compile_template
