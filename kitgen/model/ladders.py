from kitgen.model.cards import Aim as Aim
from kitgen.model.cards import Fouling as Fouling
from kitgen.model.cards import exact_counts as exact_counts
from kitgen.model.cards import kit_fouling as kit_fouling
from kitgen.model.cards import league_fouling as league_fouling
from kitgen.model.cards import rebound_shares as rebound_shares
from kitgen.model.cards import search as search
