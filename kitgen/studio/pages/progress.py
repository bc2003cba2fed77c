"""Find long work, follow it, and cancel it."""

from flask import Blueprint, redirect, render_template
from werkzeug import Response

from kitgen.studio.saved.kit_folders import summary
from kitgen.studio.state import see_other, studio

pages = Blueprint("progress", __name__, url_prefix="/jobs")


@pages.get("")
def jobs() -> str:
    titles = {name: summary(folder).title for name, folder in studio().folders.kits().items()}
    return render_template("jobs.html", titles=titles)


@pages.get("/<key>")
def job(key: str) -> Response | str:
    found = studio().jobs[key]
    return redirect(found.goal, 303) if found.goal else render_template("job.html", key=key, job=found)


@pages.post("/<key>/cancel")
def cancel(key: str) -> Response:
    studio().jobs[key].cancel()
    return see_other(".job", key=key)
