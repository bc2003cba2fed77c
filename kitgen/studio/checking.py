"""The full check of a kit, which works on a broken kit too."""

import contextlib

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from kitgen.api import checking
from kitgen.api.editing import version
from kitgen.check.answers import answers, headline
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.store.kit_file import REPORT_FILE
from kitgen.studio.kit_folders import downloads
from kitgen.studio.state import folder, open_kit, start_job, studio

pages = Blueprint("checking", __name__)


@pages.get("/check")
def verdict() -> str:
    with contextlib.suppress(InputError):  # the check says what is wrong
        open_kit()
    report = studio().reports.get(version(folder()))
    return render_template(
        "check.html",
        report=report,
        headline=report and headline(report),
        answers=answers(report) if report else (),
        pdf=downloads(folder()).get(REPORT_FILE),
    )


@pages.post("/check")
def check() -> Response:
    held, own, goal = studio(), folder(), url_for(".verdict")

    def work(progress: Progress) -> str:
        checked = version(own)
        kit, report = checking.examine(own, progress=progress)
        held.reports.add(report, checked)
        checking.write_report(own, kit, report)
        return goal

    return start_job("Checking the kit", goal, work)
