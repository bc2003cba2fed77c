# FORWARDER
from kitgen.gift.making import MAIL_MERGE
