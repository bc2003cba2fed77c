# FORWARDER
from kitgen.gift.making import PROOF, UNREADY_FOLDER
