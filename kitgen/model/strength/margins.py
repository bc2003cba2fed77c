# FORWARDER
from kitgen.model.team_strength import margins


def neutral_margins(kit):
    return margins(kit, kit.teams)
