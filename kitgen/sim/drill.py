"""Now in `bulk`."""

from kitgen.sim.bulk import Drill, drill

__all__ = ["Drill", "drill"]
