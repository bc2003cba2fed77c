# FORWARDER
from kitgen.store.atomic import LOCK_FILE, locked
