# FORWARDER
from kitgen.model.fitting.refit import TeamFit
from types import SimpleNamespace as _S


def orders(closing):
    return _S(shooter=max(range(5), key=lambda at: closing[at].card.three) + 1)
