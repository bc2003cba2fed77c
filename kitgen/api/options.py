"""The options of the calls that make or change a kit. `--help` reads this, so it loads no library."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.game.options import setting
from kitgen.stats.inputs import Source, Sources


@dataclass(frozen=True, kw_only=True)
class PublishOptions:
    """How a new kit is checked, printed and written."""

    title: str | None = setting(None, 'Printed on the pages, such as "NBA 2019".', metavar="TEXT")
    paper: str | None = setting(None, "letter or a4.", metavar="SIZE")
    pdf: bool = setting(True, "Write kit.json only.", flag="--no-pdf")
    seed: int = setting(0, "The same seed gives the same result.", metavar="N")
    force: bool = setting(False, "Replace another kit, an edited file or a file that is not kitgen's.")


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    """What goes into a kit beside its players."""

    rules: str | Path | None = setting(
        None,
        "ncaa-men, ncaa-women, nba, wnba, fiba, high-school, youth, or a rules file. Else inferred.",
        metavar="RULES",
    )
    games: Sources | None = setting(None, "The season's results. May be repeated.", metavar="FILE")
    teams: Source | None = setting(None, "Full names, colors and points allowed.", metavar="FILE")
    printed: Sequence[str] = setting(
        (), "Print only this team. May be repeated.", flag="--team", metavar="TEAM"
    )
    full_strength: bool = setting(
        True,
        "Plan each team as it was when healthy, which is the default, or as its whole season's average.",
        flag="--full-strength/--season-average",
    )


@dataclass(frozen=True, kw_only=True)
class SaveOptions:
    """Where a roster change is written. A kit's folder is changed in place, and a `Kit` is only returned."""

    out: str | Path | None = setting(
        None, "Write a changed copy, and leave this kit.", flag="-o --out", metavar="KIT"
    )
    force: bool = setting(False, "Replace another kit, or go back over a later edit.")
