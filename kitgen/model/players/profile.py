# FORWARDER
from kitgen.model.profile import FREE_THROW_POSSESSIONS
from kitgen.model.profile import Profile
from kitgen.model.profile import ratio
from kitgen.model.profile import from_line
from kitgen.model.profile import family
from kitgen.model.profile import average
from kitgen.model.profile import baseline_in_twos
