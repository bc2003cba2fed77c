# FORWARDER
from kitgen.sim.match import LESSON_DEALS, OPENING_TURNS, lesson_example, game_example  # noqa: F401
