# FORWARDER
from kitgen.model.regrade import present_grades
from kitgen.model.regrade import regraded
from kitgen.model.regrade import fitted
from kitgen.model.regrade import with_new_teammates
from kitgen.model.regrade import misses_on
from kitgen.model.regrade import with_rebounds
