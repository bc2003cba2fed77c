"""The full check of a kit, which works on a broken kit too, and what any page says of it."""

import contextlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, g, render_template, url_for
from werkzeug import Response

from kitgen.api import checking
from kitgen.api.editing import current_kit
from kitgen.api.previewing import misprints
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.store.kit_file import REPORT_FILE
from kitgen.studio.saved.artwork import templates
from kitgen.studio.saved.contents import kit_digest
from kitgen.studio.saved.last_check import LastCheck, last_check, save_check
from kitgen.studio.state import folder, open_kit, start_job

pages = Blueprint("checking", __name__)


@dataclass(frozen=True)
class Readiness:
    """What someone should know before printing."""

    last: LastCheck | None
    outdated: bool  # the kit has changed since
    misprints: list[str]

    @property
    def check(self) -> LastCheck | None:
        return None if self.outdated else self.last

    @property
    def tone(self) -> str:
        if self.check and not self.check.passed:
            return "bad"
        return "doubt" if self.misprints else "good" if self.check else ""

    @property
    def headline(self) -> str:
        if self.tone == "doubt":
            return "Some names will not print as written."
        return self.check.headline if self.check else ""


@pages.app_template_global()
def readiness() -> Readiness:
    last = last_check(own := folder())
    outdated = last is not None and last.kit != kit_digest(own)
    return Readiness(last, outdated, _misprints(own, g.version) if "kit" in g else [])


@lru_cache(maxsize=8)
def _misprints(own: Path, _version: str) -> list[str]:
    return misprints(current_kit(own), templates=templates(own))


@pages.get("/check")
def verdict() -> str:
    with contextlib.suppress(InputError):  # the check says what is wrong
        open_kit()
    return render_template("check.html", report_file=REPORT_FILE)


@pages.post("/check")
def check() -> Response:
    own, goal = folder(), url_for(".verdict")

    def work(progress: Progress) -> str:
        checked = kit_digest(own)
        kit, report = checking.examine(own, progress=progress)
        save_check(own, checked, report, None)  # the verdict stands, even if its PDF cannot be written
        save_check(own, checked, report, checking.write_report(own, kit, report))
        return goal

    return start_job("Checking the kit", goal, work)
