"""The options of quick results, a new league, a dynasty and their pages. This module is quick to import."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.options import setting


def runs_within(runs: int, most: int) -> int:
    """Return a number of runs that is from 1 to `most`, and refuse any other."""
    if not 1 <= runs <= most:
        raise InputError(option("runs") + f" is {runs}. Make it 1 to {most:,}.")
    return runs


@dataclass(frozen=True, kw_only=True)
class QuickOptions:
    """How a game is played on the quick-results chart."""

    spread: float | None = setting(None, "How much home is favored by; below 0 for an underdog.")
    neutral: bool = setting(False, "No home advantage.")
    runs: int = setting(1, "How many times to play the game.")

    def __post_init__(self) -> None:
        if self.spread is not None and not math.isfinite(self.spread):
            raise InputError(option("spread") + f" is {self.spread}. Give points, such as 3 or -6.5.")


@dataclass(frozen=True, kw_only=True)
class LeagueOptions:
    """Who is in a new league, and what they play."""

    mine: Sequence[str] = setting((), "A team that you play by hand.", metavar="TEAM")
    teams: Sequence[str] = setting(
        (), "A team to include. All, if none is named.", flag="--team", metavar="TEAM"
    )
    meetings: int | None = setting(None, "Times that each pair meets; 0 for just a tournament.")
    schedule_file: str | Path | None = setting(
        None, "Take the schedule from this file of games.", flag="--schedule", metavar="FILE"
    )
    playoff_teams: int | None = setting(None, "Teams in the playoffs, 2 to 68.", flag="--playoffs")
    best_of: int = setting(1, "Games in a playoff series: 1, 3, 5 or 7.")
    neutral_playoffs: bool = setting(False, "Hold the playoffs on neutral ground.", flag="--neutral")

    def __post_init__(self) -> None:
        if self.meetings is not None and self.meetings < 0:
            raise InputError(option("meetings") + f" is {self.meetings}. Make it 0 or more.")
        if self.meetings is not None and self.schedule_file is not None:
            both = option("meetings") + " and " + option("schedule")
            raise InputError(both + " each make a schedule. Give only one.")


@dataclass(frozen=True, kw_only=True)
class PageOptions:
    """How the pages of a chart, a league or a dynasty are written."""

    paper: str | None = setting(None, "Paper size.", metavar="letter|a4")
    theme: str | None = setting(None, "color or low-ink.", metavar="THEME")
    force: bool = setting(False, "Replace edited files and files that are not kitgen's.")


@dataclass(frozen=True, kw_only=True)
class DynastyOptions(PageOptions):
    """How a dynasty is played, and where it is kept."""

    output: str | Path | None = setting(
        None, "Write each new kit, the report and the off-season's pages.", flag="-o --out", metavar="DIR"
    )
    busts: bool = setting(True, "Every card works. Watch the league inflate.", flag="--no-busts")
