# FORWARDER
from kitgen.model.printed_numbers import TUNING
from kitgen.model.printed_numbers import credit_charts
