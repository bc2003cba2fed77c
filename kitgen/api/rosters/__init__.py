"""The teams that a fan wants.

`changes` has a call for each change to a roster. `saving` writes a change, describes it and takes it back.
Their options are here, where the command line can read them without loading either.
"""

from dataclasses import dataclass
from pathlib import Path

from kitgen.game.options import setting


@dataclass(frozen=True, kw_only=True)
class SaveOptions:
    """Where a roster change is written. A kit's folder is changed in place, and a `Kit` is only returned."""

    out: str | Path | None = setting(
        None, "Write a changed copy, and leave this kit.", flag="-o --out", metavar="KIT"
    )
    force: bool = setting(False, "Replace another kit, or go back over a later edit.")
